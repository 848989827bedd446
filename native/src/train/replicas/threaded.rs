//! Replicas that a program feeds.

use std::num::NonZeroU64;
use std::sync::{Mutex, mpsc};
use std::thread::{self, JoinHandle};

use leveret_core::{
    Batch, ConfigError, Error, Input, ParseStats, PredictState, Scratch, Training, Use, Workspace,
};
use serde::Serialize;

use super::dispatcher::Dispatcher;
use super::input::{LocatedBatch, Pause};
use super::threads::{ReplicaParts, Replicas};
use crate::learner::{Learner, ThreadScratch, record};
use crate::parallel::JobError;
use crate::train::options::FitOptions;
use crate::util::best_level;
use crate::util::sync::lock;

/// The features that are gathered for each replica before they are woken.
const FEATURES_PER_REPLICA: usize = 1 << 13;

/// Several copies of a learner, each on a thread, that share the events and are averaged from time to time.
///
/// Any number of threads can feed it, and each parses its own events. They wait while the replicas' queues are full.
///
/// ```
/// use leveret::replicas::{Distribute, Replicas};
/// use leveret::{Learner, ThreadedLearner};
///
/// let replicas = Replicas { count: 2.try_into()?, distribute: Distribute::RoundRobin };
/// let threaded = ThreadedLearner::start(Learner::new("")?, replicas, Some(100.try_into()?))?;
/// threaded.learn("1 | sunny\n-1 | rainy")?;
///
/// let model = threaded.save()?;
/// for _ in 0..49 {
///     threaded.learn_value(&serde_json::json!({ "_label": 1, "sunny": true }))?;
///     threaded.learn("-1 | rainy")?;
/// }
/// // That was the 100th event, so the replicas have been averaged and the model has come.
/// assert_eq!(Learner::load(&model.wait()?)?.totals().events, 100);
///
/// let (learner, _) = threaded.finish()?;
/// assert!(learner.predict("| sunny")?.value() > learner.predict("| rainy")?.value());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ThreadedLearner {
    /// A learner that never learns, and only checks that events suit the replicas.
    checker: leveret_core::Learner,
    /// The state that the checks have come to.
    checker_state: Mutex<PredictState>,
    /// The memory of the threads that are not parsing at the moment.
    idle: Mutex<Vec<ThreadScratch>>,
    queue: Mutex<Queue>,
    job: JoinHandle<Result<(Learner, Training), Error>>,
}

/// The events on their way to the replicas.
struct Queue {
    dispatcher: Dispatcher,
    gathered: LocatedBatch,
    /// The number of events that have been queued since the start.
    events: u64,
    sync_every: Option<NonZeroU64>,
    replicas: usize,
}

/// An answer of a [`ThreadedLearner`], which comes at its next sync.
#[derive(Debug)]
pub struct Pending<T>(mpsc::Receiver<T>);

impl<T> Pending<T> {
    /// Waits for that sync. It comes with more events, [`ThreadedLearner::sync`] or [`ThreadedLearner::finish`].
    pub fn wait(self) -> Result<T, Error> {
        self.0.recv().map_err(|_| JobError::Stopped.into())
    }

    /// The answer, if it has come.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

impl ThreadedLearner {
    /// Starts the replicas as copies of `learner`. They are averaged after every `sync_every` events, and at the end.
    pub fn start(
        mut learner: Learner,
        replicas: Replicas,
        sync_every: Option<NonZeroU64>,
    ) -> Result<Self, Error> {
        if learner.config().passes.unwrap_or(1) > 1 {
            return Err(
                ConfigError::OutOfRange { flag: "passes", range: "1 for a learner that is fed" }.into()
            );
        }
        if replicas.count.get() > 1 && !learner.config().testonly {
            learner.config().check_use(Use::Averaging)?;
        }
        let copies = learner.with_engine(|engine| replicas.copy(engine))?;
        let checker = leveret_core::Learner::new(learner.config().clone(), best_level())?;
        let checker_state = Mutex::new(learner.engine().predict_state());
        let (dispatcher, inboxes) = Dispatcher::new(replicas.count.get(), None);
        let job = thread::Builder::new().name("replicas".into()).spawn(move || {
            let options = FitOptions { sync_every, ..FitOptions::default() };
            let parts = ReplicaParts { copies, inboxes };
            let training = learner.with_engine(|engine| {
                replicas.run(engine, parts, &options, &mut (), &mut Scratch::default())
            })?;
            Ok((learner, training))
        });
        let job = job.map_err(|error| JobError::Thread(error.to_string()))?;
        let queue = Queue {
            dispatcher,
            gathered: LocatedBatch::default(),
            events: 0,
            sync_every,
            replicas: replicas.count.get(),
        };
        Ok(Self { checker, checker_state, idle: Mutex::default(), queue: Mutex::new(queue), job })
    }

    /// Queues the events of a text, as [`Learner::learn`] takes it. After an error, none of them is queued.
    pub fn learn(&self, events: impl AsRef<[u8]>) -> Result<(), Error> {
        self.with_scratch(|scratch| self.add(&mut scratch.workspace, Input::Text(events.as_ref())))
    }

    /// Queues one event from a typed value, as [`Learner::learn_value`] takes it.
    pub fn learn_value<T: Serialize + ?Sized>(&self, event: &T) -> Result<(), Error> {
        self.with_scratch(|scratch| self.add(&mut scratch.workspace, record(&mut scratch.tape, event)?))
    }

    /// Asks for the totals of all replicas.
    pub fn statistics(&self) -> Result<Pending<Training>, Error> {
        self.request(|training, _| training.clone())
    }

    /// Asks for the averaged model, as `.lvr`.
    pub fn save(&self) -> Result<Pending<Vec<u8>>, Error> {
        self.request(|_, learner| learner.save())
    }

    /// Has the replicas averaged once they have learned what is queued now. It does not wait for that.
    pub fn sync(&self) -> Result<(), Error> {
        lock(&self.queue).pause(Pause::Sync)
    }

    /// Waits for all events to be learned, and returns the average of the replicas with their totals.
    pub fn finish(self) -> Result<(Learner, Training), Error> {
        // If the replicas are gone, their own error says why.
        _ = lock(&self.queue).pause(Pause::PassEnd);
        self.job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn with_scratch<R>(&self, work: impl FnOnce(&mut ThreadScratch) -> R) -> R {
        let idle = lock(&self.idle).pop();
        let mut scratch = idle.unwrap_or_else(|| ThreadScratch::new(&self.checker));
        let result = work(&mut scratch);
        lock(&self.idle).push(scratch);
        result
    }

    fn add(&self, workspace: &mut Workspace, events: Input) -> Result<(), Error> {
        let mut state = *lock(&self.checker_state);
        let (batch, parsed) = workspace.check(&self.checker, events, &mut state)?;
        *lock(&self.checker_state) = state;
        lock(&self.queue).add(batch, parsed)
    }

    fn request<T: Send + 'static>(
        &self,
        answer: fn(&Training, &leveret_core::Learner) -> T,
    ) -> Result<Pending<T>, Error> {
        let (sender, receiver) = mpsc::channel();
        let mut queue = lock(&self.queue);
        queue.flush()?;
        queue
            .dispatcher
            .request(Box::new(move |training, learner| _ = sender.send(answer(training, learner))))?;
        Ok(Pending(receiver))
    }
}

impl Queue {
    /// Gathers events, and sends them on once they are many or a sync is due among them.
    fn add(&mut self, batch: &Batch, parsed: ParseStats) -> Result<(), Error> {
        self.gathered.batch.append(batch);
        self.gathered.parsed.append(parsed);
        let before = self.events;
        self.events += batch.len() as u64;
        let is_sync_due = self.sync_every.is_some_and(|every| before / every < self.events / every);
        let size = self.gathered.batch.indices().len() + self.gathered.batch.len();
        if is_sync_due || size >= FEATURES_PER_REPLICA * self.replicas {
            self.flush()?;
        }
        Ok(())
    }

    fn pause(&mut self, pause: Pause) -> Result<(), Error> {
        self.flush()?;
        self.dispatcher.pause(pause)
    }

    /// Sends on what has been gathered.
    fn flush(&mut self) -> Result<(), Error> {
        let mut spare = self.dispatcher.spare_batch();
        spare.batch.clear();
        spare.parsed = ParseStats::default();
        self.dispatcher.dispatch(std::mem::replace(&mut self.gathered, spare))?;
        self.dispatcher.flush()
    }
}

impl std::fmt::Debug for ThreadedLearner {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "ThreadedLearner({})", self.checker.config())
    }
}

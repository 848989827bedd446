//! Replicas that a program feeds.

use std::num::NonZeroU64;
use std::sync::{Mutex, mpsc};
use std::thread::{self, JoinHandle};

use leveret_core::{ConfigError, Input, PredictState, Scratch, Tape, Training, Workspace};
use serde::Serialize;

use super::dealer::Dealer;
use super::trainee::Pause;
use super::{Plan, Replicas};
use crate::Error;
use crate::io::Piece;
use crate::learner::record;
use crate::parallel::JobError;
use crate::train::online::Silent;
use crate::util::sync::lock;
use crate::{Learner, best_level};

/// Features that are gathered for each replica before they are woken.
const GATHERED: usize = 1 << 13;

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
    /// It never learns, and only checks that events suit the replicas.
    checker: leveret_core::Learner,
    desks: Mutex<Vec<(Workspace, Tape)>>,
    checked: Mutex<PredictState>,
    queue: Mutex<Queue>,
    job: JoinHandle<Result<(leveret_core::Learner, Training), Error>>,
}

struct Queue {
    dealer: Dealer,
    gathered: Piece,
    events: u64,
    sync_every: Option<NonZeroU64>,
    replicas: usize,
}

/// What was asked of a [`ThreadedLearner`], and comes at its next sync.
#[derive(Debug)]
pub struct Pending<T>(mpsc::Receiver<T>);

impl<T> Pending<T> {
    /// Waits for that sync. It takes more events, [`ThreadedLearner::sync`] or [`ThreadedLearner::finish`].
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
        learner: Learner,
        replicas: Replicas,
        sync_every: Option<NonZeroU64>,
    ) -> Result<Self, Error> {
        let mut learner = leveret_core::Learner::from(learner);
        if learner.config().passes.unwrap_or(1) > 1 {
            return Err(
                ConfigError::OutOfRange { flag: "passes", range: "1 for a learner that is fed" }.into()
            );
        }
        let copies = replicas.copies(&learner)?;
        let (checker, checked) =
            (leveret_core::Learner::new(learner.config().clone(), best_level())?, learner.predict_state());
        let (dealer, hands) = Dealer::new(replicas.count.get(), None);
        let job = thread::Builder::new().name("replicas".into()).spawn(move || {
            let plan = Plan { sync_every, bfgs: None };
            let training =
                replicas.run((&mut learner, &mut Scratch::default()), &mut Silent, (copies, hands), &plan)?;
            Ok((learner, training))
        });
        let job = job.map_err(|error| JobError::Thread(error.to_string()))?;
        let queue = Queue {
            dealer,
            gathered: Piece::default(),
            events: 0,
            sync_every,
            replicas: replicas.count.get(),
        };
        Ok(Self {
            checker,
            desks: Mutex::default(),
            checked: Mutex::new(checked),
            queue: Mutex::new(queue),
            job,
        })
    }

    /// Queues the events of a text, as [`Learner::learn`] takes it. After an error, none of them is queued.
    pub fn learn(&self, events: impl AsRef<[u8]>) -> Result<(), Error> {
        self.at_desk(|workspace, _| self.add(workspace, Input::Text(events.as_ref())))
    }

    /// Queues one event from a typed value, as [`Learner::learn_value`] takes it.
    pub fn learn_value<T: Serialize + ?Sized>(&self, event: &T) -> Result<(), Error> {
        self.at_desk(|workspace, tape| self.add(workspace, record(tape, event)?))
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
        lock(&self.queue).flush()?.pause(Pause::Sync)
    }

    /// Waits for all events to be learned, and returns the average of the replicas with their totals.
    pub fn finish(self) -> Result<(Learner, Training), Error> {
        // If the replicas are gone, their own error says why.
        _ = lock(&self.queue).flush().and_then(|dealer| dealer.pause(Pause::PassEnd));
        let (learner, training) = self.job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok((learner.into(), training))
    }

    fn at_desk<R>(&self, work: impl FnOnce(&mut Workspace, &mut Tape) -> R) -> R {
        let idle = lock(&self.desks).pop();
        let mut desk = idle.unwrap_or_else(|| (Workspace::new(&self.checker), Tape::default()));
        let result = work(&mut desk.0, &mut desk.1);
        lock(&self.desks).push(desk);
        result
    }

    fn add(&self, workspace: &mut Workspace, events: Input) -> Result<(), Error> {
        let mut state = *lock(&self.checked);
        let (batch, parsed) = workspace.check(&self.checker, events, &mut state)?;
        *lock(&self.checked) = state;
        let queue = &mut *lock(&self.queue);
        queue.gathered.batch.append(batch);
        queue.gathered.parsed.append(parsed);
        let before = queue.events;
        queue.events += batch.len() as u64;
        let is_sync_due = queue.sync_every.is_some_and(|every| before / every < queue.events / every);
        let size = queue.gathered.batch.indices().len() + queue.gathered.batch.len();
        if is_sync_due || size >= GATHERED * queue.replicas { queue.flush().map(drop) } else { Ok(()) }
    }

    fn request<T: Send + 'static>(
        &self,
        answer: fn(&Training, &leveret_core::Learner) -> T,
    ) -> Result<Pending<T>, Error> {
        let (sender, receiver) = mpsc::channel();
        lock(&self.queue)
            .flush()?
            .request(Box::new(move |training, learner| _ = sender.send(answer(training, learner))))?;
        Ok(Pending(receiver))
    }
}

impl Queue {
    /// Sends on what has been gathered.
    fn flush(&mut self) -> Result<&mut Dealer, Error> {
        let mut spare = self.dealer.spare_piece();
        spare.batch.clear();
        spare.parsed = Default::default();
        self.dealer.deal(std::mem::replace(&mut self.gathered, spare))?;
        Ok(&mut self.dealer)
    }
}

impl std::fmt::Debug for ThreadedLearner {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "ThreadedLearner({})", self.checker.config())
    }
}

//! Replicas on the threads of one process.

use std::num::NonZeroUsize;
use std::thread;

use leveret_core::{Callback, ConfigError, Error, Learner, Scratch, Training};

use super::dispatcher::{Dispatcher, Inbox};
use super::input::BatchReader;
use super::predictions::SharedCallback;
use super::replica::{Assignment, Replica};
use super::run_jobs;
use crate::io::LogNeeds;
use crate::parallel::{JobError, Threads};
use crate::train::options::FitOptions;
use crate::train::source::{DataSource, OpenSource};
use crate::util::best_level;

/// Learners on the threads of one process. A callback is told of the first one's events, and of the predictions of all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Replicas {
    /// How many there are, which is at most [`Self::MOST`].
    pub count: NonZeroUsize,
    /// How the events are shared among them.
    pub distribute: Distribute,
}

/// The rule for which learner gets an event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Distribute {
    /// Of N learners, number i mod N gets event i.
    #[default]
    RoundRobin,
    /// Any may get it, by a draw that `--random_seed` fixes.
    Random,
}

/// What the replicas of one process are made of, but for the first one's learner.
pub(super) struct ReplicaParts<'a> {
    /// A copy of the learner for each replica but the first.
    pub copies: Vec<Learner>,
    pub inboxes: Vec<Inbox<'a>>,
}

impl Replicas {
    /// The most replicas that there can be.
    pub const MOST: usize = 1024;

    pub(in crate::train) const ONE: Self = Self::new(NonZeroUsize::MIN);

    /// Asks for `count` replicas, which get the events round-robin.
    pub const fn new(count: NonZeroUsize) -> Self {
        Self { count, distribute: Distribute::RoundRobin }
    }

    /// Learns `source` on a thread for each replica, and leaves their average in `learner`.
    pub(in crate::train) fn fit(
        &self,
        learner: &mut Learner,
        source: &DataSource,
        options: &FitOptions,
        callback: &mut (dyn Callback + Send),
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        let copies = self.copy(learner)?;
        let needs = LogNeeds { learners: self.count.get(), names: scratch.audit().is_some(), shard: None };
        let reader = BatchReader::new(OpenSource::open(source, learner, needs)?);
        let run = |prediction_sink, callback: &mut (dyn Callback + Send)| {
            let (dispatcher, inboxes) = Dispatcher::new(self.count.get(), prediction_sink);
            thread::scope(|scope| {
                let builder = thread::Builder::new().name("dispatcher".into());
                let spawned = builder.spawn_scoped(scope, move || dispatcher.dispatch_passes(reader));
                spawned.map_err(|error| JobError::Thread(error.to_string()))?;
                self.run(learner, ReplicaParts { copies, inboxes }, options, callback, scratch)
            })
        };
        if callback.prediction_formats().any() {
            let mut shared = SharedCallback::new(callback);
            run(Some(shared.clone()), &mut shared)
        } else {
            run(None, callback)
        }
    }

    /// Makes a copy of `learner` for each replica but the first.
    pub(super) fn copy(&self, learner: &Learner) -> Result<Vec<Learner>, Error> {
        if self.count.get() > Self::MOST {
            return Err(ConfigError::OutOfRange { flag: "replicas", range: "at most 1024" }.into());
        }
        let snapshot = if self.count.get() > 1 { learner.snapshot() } else { Vec::new() };
        (1..self.count.get()).map(|_| Learner::load(&snapshot, learner.config(), best_level())).collect()
    }

    /// Runs the jobs on a thread for each inbox. `learner`, `callback` and `scratch` go with the first replica.
    pub(super) fn run(
        &self,
        learner: &mut Learner,
        parts: ReplicaParts,
        options: &FitOptions,
        callback: &mut (dyn Callback + Send),
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        let ReplicaParts { mut copies, mut inboxes } = parts;
        let count = self.count.get();
        let assignment = match self.distribute {
            Distribute::RoundRobin => Assignment::RoundRobin,
            Distribute::Random => Assignment::Random { seed: learner.config().random_seed.unwrap_or(0) },
        };
        let mut own_scratch = Scratch::default();
        own_scratch.prediction_form = scratch.prediction_form;
        let mut scratches = vec![own_scratch; count - 1];
        let mut no_callbacks = vec![(); count - 1];

        let learners = [learner].into_iter().chain(&mut copies);
        let scratches = [scratch].into_iter().chain(&mut scratches);
        let mut callbacks: Vec<&mut (dyn Callback + Send)> = vec![callback];
        callbacks.extend(no_callbacks.iter_mut().map(|none| none as _));

        let mut replicas = Vec::new();
        for (((learner, scratch), callback), inbox) in
            learners.zip(scratches).zip(callbacks).zip(&mut inboxes)
        {
            let share = assignment.share(replicas.len(), count);
            replicas.push(Replica::new(learner, scratch, inbox, callback, share, options)?);
        }
        run_jobs(&mut Threads(count), replicas, options.bfgs(), None)
    }
}

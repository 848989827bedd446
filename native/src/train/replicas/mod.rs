//! Several learners that share the data and are averaged as they go: on threads, or on the nodes of a cluster.
//!
//! Over the same partition, threads, sockets and MPI give the same model, byte for byte. `docs/clusters.md` is the
//! guide.

mod averaging;
mod bfgs;
mod checkpoint;
mod dealer;
mod node;
mod threaded;
mod trainee;
mod transcript;

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::{Arc, Mutex};
use std::thread;

pub use leveret_core::bfgs::Bfgs;
use leveret_core::{Learner, Scratch, Training};
pub use node::{Node, train_node};
pub use threaded::{Pending, ThreadedLearner};
pub use transcript::Transcript;

use crate::Error;
use crate::io::{InputSpec, Log};
use crate::parallel::{Collective, JobError, Threads};
use crate::train::online::Listener;
use crate::train::online::Silent;
use crate::util::sync::lock;
use checkpoint::Checkpoints;
use dealer::{Dealer, Hand};
use trainee::{Picker, Seat, Trainee};

/// In bytes. It has a few numbers for each class, of which there can be a million.
const LARGEST_SUMMARY: usize = 128 << 20;

/// How the learners work together.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Plan {
    /// The events, of all learners together, after which they are averaged. They also are at the end of a pass.
    pub sync_every: Option<NonZeroU64>,
    /// Makes the passes steps of L-BFGS. If the model knows nothing yet, the first is learned online, for a start.
    pub bfgs: Option<Bfgs>,
}

/// Which learner gets an event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Distribute {
    /// Of N learners, number i mod N gets event i.
    #[default]
    RoundRobin,
    /// Any, by a draw that `--random_seed` fixes.
    Random,
}

/// Learners on the threads of one process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Replicas {
    /// How many, at most [`Self::MOST`].
    pub count: NonZeroUsize,
    /// Which gets an event.
    pub distribute: Distribute,
}

impl Replicas {
    /// The most that there can be.
    pub const MOST: usize = 1024;

    /// Copies of `learner` for all but the first.
    fn copies(&self, learner: &Learner) -> Result<Vec<Learner>, Error> {
        if self.count.get() > Self::MOST {
            return Err(
                leveret_core::ConfigError::OutOfRange { flag: "replicas", range: "at most 1024" }.into()
            );
        }
        let snapshot = if self.count.get() > 1 { learner.snapshot() } else { Vec::new() };
        let copy = |_| Learner::load(&snapshot, learner.config(), crate::best_level());
        Ok((1..self.count.get()).map(copy).collect::<Result<_, _>>()?)
    }

    /// Runs the job on a thread for each hand. The listener follows the first learner.
    fn run(
        &self,
        first: (&mut Learner, &mut Scratch),
        listener: &mut (dyn Listener + Send),
        (copies, mut hands): (Vec<Learner>, Vec<Hand>),
        plan: &Plan,
    ) -> Result<Training, Error> {
        let seed = (self.distribute == Distribute::Random).then(|| first.0.config().random_seed.unwrap_or(0));
        let size = hands.len();
        let mut others: Vec<_> = copies.into_iter().map(|copy| (copy, Scratch::default(), Silent)).collect();
        let mut parts: Vec<(_, &mut (dyn Listener + Send))> =
            vec![((&mut *first.0, &mut *first.1), &mut *listener)];
        parts.extend(others.iter_mut().map(|(copy, scratch, silent)| ((copy, scratch), silent as _)));
        let seats =
            parts.into_iter().zip(&mut hands).enumerate().map(|(rank, ((learner, listener), hand))| {
                (Trainee::new(learner, hand, Picker::Shared { rank, size, seed }, plan), listener)
            });
        train(&mut Threads(size), seats.collect(), plan, None)
    }
}

/// Learns the data on a thread for each replica, in as many passes as the flags ask for, and leaves their average in
/// `learner`. `scratch` and `listener` go with the first replica, and so see its events alone.
pub fn train_replicas(
    (learner, scratch): (&mut Learner, &mut Scratch),
    data: &InputSpec,
    (replicas, plan): (Replicas, &Plan),
    listener: &mut (impl Listener + Send),
    transcript: &mut Transcript,
) -> Result<Training, Error> {
    let (size, copies) = (replicas.count.get(), replicas.copies(learner)?);
    let log = Log::open(data, learner, size, scratch.audit().is_some())?;
    let shared = transcript.is_wanted().then(|| Arc::new(Mutex::new(std::mem::take(transcript))));
    let (dealer, hands) = Dealer::new(size, shared.as_ref());
    // It is never joined: after an error, it may be waiting on a pipe that stays open.
    let spawned = thread::Builder::new().name("dealer".into()).spawn(move || dealer.deal_log(log));
    spawned.map_err(|error| JobError::Thread(error.to_string()))?;
    let training = replicas.run((learner, scratch), listener, (copies, hands), plan);
    shared.iter().for_each(|shared| std::mem::swap(transcript, &mut lock(shared)));
    training
}

/// Runs the plan's jobs with this process's learners, and returns the totals of all.
fn train<'a>(
    collective: &mut impl Collective,
    learners: Vec<(Trainee<'a>, &'a mut (dyn Listener + Send))>,
    plan: &Plan,
    checkpoints: Option<&Checkpoints>,
) -> Result<Training, Error> {
    let learner = &learners[0].0.learner;
    plan.bfgs.map_or(Ok(()), |bfgs| bfgs.check(learner.config()))?;
    if collective.size() > 1 && !learner.config().testonly {
        learner.check_averaging()?;
    }
    let seats: Vec<Seat> = learners.into_iter().map(Mutex::new).collect();
    averaging::run(collective, &seats, checkpoints)?;
    if let Some(settings) = plan.bfgs {
        bfgs::run(collective, &seats, settings, checkpoints)?;
    }
    let mut training = lock(&seats[0]).0.place.total.clone();
    training.input.first_malformed =
        seats.iter().find_map(|seat| lock(seat).0.place.training.input.first_malformed.clone());
    Ok(training)
}

//! A job on the threads of one process, which share its messages and so need no codec.

use std::fmt::Display;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::{Collective, Job, JobError, Mapper, Mapping, Partition, Progress, tree};
use crate::util::sync::lock;

/// Up to this many threads, of which the caller's is one. With more mappers than threads, each runs several in turn.
#[derive(Debug, Clone, Copy)]
pub struct Threads(pub usize);

impl Default for Threads {
    /// One for each core.
    fn default() -> Self {
        Self(thread::available_parallelism().map_or(1, usize::from))
    }
}

impl Collective for Threads {
    fn size(&self) -> usize {
        self.0.max(1)
    }

    fn run<I, O, R, E>(&mut self, job: &Job<I, O, R, E>) -> Result<Option<R>, E>
    where
        I: Default + Send + Sync,
        O: Default + Send,
        E: From<JobError> + Display + Send,
    {
        let count = job.mappers().unwrap_or(self.size());
        let team = Team {
            mapping: job.mapping(),
            threads: self.size().min(count),
            input: RwLock::default(),
            places: (0..count).map(|_| Place::default()).collect(),
            started: AtomicU64::new(0),
            reduced: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
            error: Mutex::new(None),
            leader: thread::current(),
        };
        let result = thread::scope(|scope| {
            let (team, mut end) = (&team, End { team: &team, waiting: Vec::new() });
            for worker in 1..team.threads {
                let builder = thread::Builder::new().name(format!("mapper {worker}"));
                let spawned = builder.spawn_scoped(scope, move || team.follow(worker));
                let handle = spawned.map_err(|error| team.fail(JobError::Thread(error.to_string()).into()));
                end.waiting.push(handle.ok()?.thread().clone());
            }
            team.lead(job, &end.waiting).map_err(|error| team.fail(error)).ok()
        });
        let error = lock(&team.error).take();
        result.map(Some).ok_or_else(|| error.unwrap_or_else(|| JobError::Stopped.into()))
    }
}

struct Team<'j, 'a, I, O, E> {
    mapping: &'j Mapping<'a, I, O, E>,
    threads: usize,
    input: RwLock<I>,
    places: Vec<Place<O>>,
    /// The rounds whose input is ready, and those whose output is.
    started: AtomicU64,
    reduced: AtomicU64,
    is_over: AtomicBool,
    /// The first, which is the cause of any others.
    error: Mutex<Option<E>>,
    leader: Thread,
}

/// A mapper's place in the tree, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Place<O> {
    output: Mutex<O>,
    /// How many of the mapper and its children have finished this round.
    arrived: AtomicUsize,
}

type Mappers<'a, I, O, E> = Vec<(usize, Mapper<'a, I, O, E>)>;

impl<'a, I, O, E: From<JobError>> Team<'_, 'a, I, O, E> {
    fn lead<R>(&self, job: &Job<I, O, R, E>, workers: &[Thread]) -> Result<R, E> {
        let (mut mappers, mut driver) = (self.start(0)?, job.driver());
        let mut round = 0;
        loop {
            let mut input = self.input.write().unwrap_or_else(PoisonError::into_inner);
            let mut reduced = lock(&self.places[0].output);
            if let Some(result) = driver.step((round > 0).then_some(&mut reduced), &mut input)? {
                return Ok(result);
            }
            drop((input, reduced));
            round += 1;
            self.started.store(round, Release);
            workers.iter().for_each(Thread::unpark);
            self.map(&mut mappers)?;
            self.wait_for(&self.reduced, round)?;
        }
    }

    fn follow(&self, worker: usize) {
        let _end = End { team: self, waiting: vec![self.leader.clone()] };
        let rounds = self.start(worker).and_then(|mut mappers| {
            (1..).try_for_each(|round| {
                self.wait_for(&self.started, round)?;
                self.map(&mut mappers)
            })
        });
        rounds.unwrap_or_else(|error| self.fail(error));
    }

    /// Leaves come first, so that reducing starts early.
    fn start(&self, worker: usize) -> Result<Mappers<'a, I, O, E>, E> {
        let count = self.places.len();
        let start = |index| Ok((index, self.mapping.start(Partition { index, count })?));
        (worker..count).step_by(self.threads).rev().map(start).collect()
    }

    fn map(&self, mappers: &mut Mappers<I, O, E>) -> Result<(), E> {
        for (index, map) in mappers {
            let input = self.input.read().unwrap_or_else(PoisonError::into_inner);
            map(&input, &mut lock(&self.places[*index].output), &mut Progress(&mut || self.check()))?;
            drop(input);
            self.arrive(*index);
        }
        Ok(())
    }

    /// Whoever comes last to a place reduces it and goes on up, so no thread waits for another.
    fn arrive(&self, mut index: usize) {
        loop {
            let (place, children) = (&self.places[index], tree::children(index, self.places.len()));
            if place.arrived.fetch_add(1, AcqRel) < children.len() {
                return;
            }
            place.arrived.store(0, Relaxed);
            for child in children {
                self.mapping.reduce(&mut lock(&place.output), &mut lock(&self.places[child].output));
            }
            let Some(parent) = tree::parent(index) else { break };
            index = parent;
        }
        self.reduced.fetch_add(1, Release);
        self.leader.unpark();
    }

    /// A round of a small job is shorter than waking a thread, so it sleeps only after a while.
    fn wait_for(&self, rounds: &AtomicU64, round: u64) -> Result<(), JobError> {
        const PATIENCE: Duration = Duration::from_micros(200);
        let start = Instant::now();
        while rounds.load(Acquire) < round {
            self.check()?;
            if start.elapsed() < PATIENCE { thread::yield_now() } else { thread::park() }
        }
        Ok(())
    }

    fn check(&self) -> Result<(), JobError> {
        if self.is_over.load(Acquire) { Err(JobError::Stopped) } else { Ok(()) }
    }

    fn fail(&self, error: E) {
        lock(&self.error).get_or_insert(error);
    }
}

/// Ends the job when a thread leaves it, even by a panic, and wakes those that wait for that thread.
struct End<'t, 'j, 'a, I, O, E> {
    team: &'t Team<'j, 'a, I, O, E>,
    waiting: Vec<Thread>,
}

impl<I, O, E> Drop for End<'_, '_, '_, I, O, E> {
    fn drop(&mut self) {
        self.team.is_over.store(true, Release);
        self.waiting.iter().for_each(Thread::unpark);
    }
}

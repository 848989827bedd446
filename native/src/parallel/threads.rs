//! A job on the threads of one process, which share its messages and so need no codec.

use std::fmt::Display;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use leveret_core::parallel::{MapReduce, Mapper, tree};

use super::{Collective, Job, JobError, Partition, Progress};
use crate::util::sync::lock;

/// Up to this many threads, of which the caller's is one. With more mappers than threads, each runs several in turn.
#[derive(Debug, Clone, Copy)]
pub struct Threads(pub usize);

impl Default for Threads {
    /// Takes one thread for each core.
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
        let mappers = job.mappers().unwrap_or(self.size());
        let run = &SharedRun {
            map_reduce: job.map_reduce(),
            threads: self.size().min(mappers),
            input: RwLock::default(),
            nodes: (0..mappers).map(|_| TreeNode::default()).collect(),
            rounds_started: AtomicU64::new(0),
            rounds_reduced: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
            error: Mutex::new(None),
            leader: thread::current(),
        };
        let result = thread::scope(|scope| {
            let mut guard = StopGuard { is_over: &run.is_over, waiting: Vec::new() };
            for worker in 1..run.threads {
                let builder = thread::Builder::new().name(format!("mapper {worker}"));
                match builder.spawn_scoped(scope, move || run.follow(worker)) {
                    Ok(handle) => guard.waiting.push(handle.thread().clone()),
                    Err(error) => {
                        run.fail(JobError::Thread(error.to_string()).into());
                        return None;
                    }
                }
            }
            run.lead(job, &guard.waiting).map_err(|error| run.fail(error)).ok()
        });
        match result {
            Some(result) => Ok(Some(result)),
            None => Err(lock(&run.error).take().unwrap_or_else(|| JobError::Stopped.into())),
        }
    }
}

/// What the threads share in one run of a job. The caller's thread leads: it maps too, and runs the update function.
struct SharedRun<'j, 'a, I, O, E> {
    map_reduce: &'j MapReduce<'a, I, O, E>,
    threads: usize,
    input: RwLock<I>,
    nodes: Vec<TreeNode<O>>,
    /// The number of rounds whose input is ready.
    rounds_started: AtomicU64,
    /// The number of rounds whose output is ready.
    rounds_reduced: AtomicU64,
    is_over: AtomicBool,
    /// The first error, which is the cause of any others.
    error: Mutex<Option<E>>,
    leader: Thread,
}

/// A mapper's node in the tree, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct TreeNode<O> {
    output: Mutex<O>,
    /// How many of the mapper and its children have finished this round.
    finished: AtomicUsize,
}

/// One of the mappers that a thread runs.
struct LocalMapper<'a, I, O, E> {
    index: usize,
    map: Mapper<'a, I, O, E>,
}

impl<'a, I, O, E: From<JobError>> SharedRun<'_, 'a, I, O, E> {
    fn lead<R>(&self, job: &Job<I, O, R, E>, workers: &[Thread]) -> Result<R, E> {
        let mut mappers = self.start_mappers(0)?;
        let mut updater = job.updater();
        let mut round = 0;
        loop {
            let mut input = self.input.write().unwrap_or_else(PoisonError::into_inner);
            let mut reduced = lock(&self.nodes[0].output);
            if let Some(result) = updater.step((round > 0).then_some(&mut reduced), &mut input)? {
                return Ok(result);
            }
            drop(input);
            drop(reduced);
            round += 1;
            self.rounds_started.store(round, Release);
            for worker in workers {
                worker.unpark();
            }
            self.map(&mut mappers)?;
            self.wait_for(&self.rounds_reduced, round)?;
        }
    }

    /// Runs a worker's thread. The end of the job reaches it as [`JobError::Stopped`].
    fn follow(&self, worker: usize) {
        let _guard = StopGuard { is_over: &self.is_over, waiting: vec![self.leader.clone()] };
        if let Err(error) = self.map_every_round(worker) {
            self.fail(error);
        }
    }

    fn map_every_round(&self, worker: usize) -> Result<(), E> {
        let mut mappers = self.start_mappers(worker)?;
        for round in 1.. {
            self.wait_for(&self.rounds_started, round)?;
            self.map(&mut mappers)?;
        }
        Ok(())
    }

    /// Starts a thread's share of the mappers. The leaves come first, so that reducing starts early.
    fn start_mappers(&self, worker: usize) -> Result<Vec<LocalMapper<'a, I, O, E>>, E> {
        let count = self.nodes.len();
        let start =
            |index| Ok(LocalMapper { index, map: self.map_reduce.start(Partition { index, count })? });
        (worker..count).step_by(self.threads).rev().map(start).collect()
    }

    fn map(&self, mappers: &mut [LocalMapper<I, O, E>]) -> Result<(), E> {
        for LocalMapper { index, map } in mappers {
            let input = self.input.read().unwrap_or_else(PoisonError::into_inner);
            map(&input, &mut lock(&self.nodes[*index].output), &mut Progress(&mut || self.check()))?;
            drop(input);
            self.reduce_from(*index);
        }
        Ok(())
    }

    /// Counts a mapper as finished. Whoever comes last to a node reduces it and goes on up, so no thread waits for
    /// another.
    fn reduce_from(&self, mut index: usize) {
        loop {
            let node = &self.nodes[index];
            let children = tree::children(index, self.nodes.len());
            if node.finished.fetch_add(1, AcqRel) < children.len() {
                return;
            }
            node.finished.store(0, Relaxed);
            for child in children {
                self.map_reduce.reduce(&mut lock(&node.output), &mut lock(&self.nodes[child].output));
            }
            let Some(parent) = tree::parent(index) else { break };
            index = parent;
        }
        self.rounds_reduced.fetch_add(1, Release);
        self.leader.unpark();
    }

    /// Waits until the counter reaches `round`. A round of a small job is shorter than waking a thread, so it spins
    /// for a while before it sleeps.
    fn wait_for(&self, counter: &AtomicU64, round: u64) -> Result<(), JobError> {
        const SPIN_TIME: Duration = Duration::from_micros(200);
        let start = Instant::now();
        while counter.load(Acquire) < round {
            self.check()?;
            if start.elapsed() < SPIN_TIME { thread::yield_now() } else { thread::park() }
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

/// A guard that ends the job when a thread leaves it, even by a panic, and wakes those that wait for that thread.
struct StopGuard<'a> {
    is_over: &'a AtomicBool,
    waiting: Vec<Thread>,
}

impl Drop for StopGuard<'_> {
    fn drop(&mut self) {
        self.is_over.store(true, Release);
        for thread in &self.waiting {
            thread.unpark();
        }
    }
}

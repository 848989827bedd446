//! A job, as a collective sees it.

use alloc::{boxed::Box, string::String};
use core::ops::Range;

use super::{JobBuilder, JobError, Progress, Transports};

/// Work in rounds, with input `I` to the mappers, output `O` from them, result `R` and error `E`.
///
/// A job never changes, and can be run any number of times. Inputs and outputs start as their `Default`, and are
/// then written over round after round, so a steady job allocates nothing.
pub struct Job<'a, I, O, R, E = JobError> {
    pub(super) name: String,
    pub(super) mappers: Option<usize>,
    pub(super) memory: usize,
    pub(super) map_reduce: MapReduce<'a, I, O, E>,
    pub(super) update: NewUpdate<'a, I, O, R, E>,
    pub(super) on_result: OnResult<'a, R, E>,
    pub(super) transports: Option<Transports<'a, I, O>>,
}

/// A job's map and reduce functions, which the mappers' threads share.
pub struct MapReduce<'a, I, O, E> {
    pub(super) start: NewMapper<'a, I, O, E>,
    pub(super) reduce: Reduce<'a, O>,
}

/// One partition's map function, which writes over its last output.
pub type Mapper<'a, I, O, E> = Box<dyn FnMut(&I, &mut O, &mut Progress) -> Result<(), E> + 'a>;

type NewMapper<'a, I, O, E> = Box<dyn Fn(Partition) -> Result<Mapper<'a, I, O, E>, E> + Sync + 'a>;
pub(super) type Reduce<'a, O> = Box<dyn Fn(&mut O, &mut O) + Sync + 'a>;
type UpdateFn<'a, I, O, R, E> = Box<dyn FnMut(Option<&mut O>, &mut I) -> Result<Next<R>, E> + 'a>;
pub(super) type NewUpdate<'a, I, O, R, E> = Box<dyn Fn() -> UpdateFn<'a, I, O, R, E> + 'a>;
pub(super) type OnResult<'a, R, E> = Box<dyn Fn(&R) -> Result<(), E> + 'a>;

/// What the update function answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next<R> {
    /// The job goes on for another round, with the input that it has written.
    Again,
    /// The job goes on for another round, and this is its result so far.
    AgainWith(R),
    /// The job is over, and this is its result.
    Done(R),
}

/// Which mapper this is. It has the same part of the data on every collective.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Partition {
    /// The number of this mapper, from 0.
    pub index: usize,
    /// How many mappers there are.
    pub count: usize,
}

impl Partition {
    /// Returns this mapper's run of `items` things. The runs' lengths differ by at most 1.
    pub fn of(self, items: usize) -> Range<usize> {
        let start = |index: usize| (items as u128 * index as u128 / self.count as u128) as usize;
        start(self.index)..start(self.index + 1)
    }
}

impl<'a, I, O, R, E> Job<'a, I, O, R, E> {
    /// Starts to describe a job. Nodes check that they run jobs of one name, so put in it whatever they must agree on.
    pub fn builder(name: impl Into<String>) -> JobBuilder<'a, I, O, R, E> {
        JobBuilder::new(name.into())
    }

    /// Returns the name that the job was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the number of mappers, if the job does not leave that to the collective.
    pub fn mappers(&self) -> Option<usize> {
        self.mappers
    }

    /// Returns the bytes that a mapper may use.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Returns the map and reduce functions.
    #[doc(hidden)]
    pub fn map_reduce(&self) -> &MapReduce<'a, I, O, E> {
        &self.map_reduce
    }

    /// Makes a fresh update function, for one run.
    #[doc(hidden)]
    pub fn updater(&self) -> Updater<'_, I, O, R, E> {
        Updater { update: (self.update)(), on_result: &*self.on_result }
    }

    /// Returns how inputs and outputs pass between processes, or an error if the job has no codecs.
    #[doc(hidden)]
    pub fn transports(&self) -> Result<&Transports<'a, I, O>, JobError> {
        self.transports.as_ref().ok_or_else(|| JobError::Incomplete("codecs".into()))
    }
}

impl<'a, I, O, E> MapReduce<'a, I, O, E> {
    /// Loads a partition, and makes its mapper.
    pub fn start(&self, partition: Partition) -> Result<Mapper<'a, I, O, E>, E> {
        (self.start)(partition)
    }

    /// Adds `other`, which may be left in any state, to `sum`.
    pub fn reduce(&self, sum: &mut O, other: &mut O) {
        (self.reduce)(sum, other);
    }
}

/// The update function and the result handler, in one run.
pub struct Updater<'a, I, O, R, E> {
    update: UpdateFn<'a, I, O, R, E>,
    on_result: &'a dyn Fn(&R) -> Result<(), E>,
}

impl<I, O, R, E> Updater<'_, I, O, R, E> {
    /// Writes the next round's input, or returns the job's result. Before the first round, nothing is `reduced`.
    pub fn step(&mut self, reduced: Option<&mut O>, input: &mut I) -> Result<Option<R>, E> {
        match (self.update)(reduced, input)? {
            Next::Again => Ok(None),
            Next::AgainWith(result) => {
                (self.on_result)(&result)?;
                Ok(None)
            }
            Next::Done(result) => {
                (self.on_result)(&result)?;
                Ok(Some(result))
            }
        }
    }
}

impl<I, O, R, E> core::fmt::Debug for Job<'_, I, O, R, E> {
    fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
        write!(out, "Job({})", self.name)
    }
}

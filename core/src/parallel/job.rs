//! A job, as a collective sees it.

use alloc::{boxed::Box, string::String};
use core::ops::Range;

use super::{JobBuilder, JobError, Progress, Wire};

/// Work in rounds, with input `I` to the mappers, output `O` from them, result `R` and error `E`.
///
/// A job never changes, and can be run any number of times. Inputs and outputs start as their `Default`, and are
/// then written over round after round, so a steady job allocates nothing.
pub struct Job<'a, I, O, R, E = JobError> {
    pub(super) name: String,
    pub(super) mappers: Option<usize>,
    pub(super) memory: usize,
    pub(super) mapping: Mapping<'a, I, O, E>,
    pub(super) update: NewUpdate<'a, I, O, R, E>,
    pub(super) on_result: OnResult<'a, R, E>,
    pub(super) wires: Option<(Wire<'a, I>, Wire<'a, O>)>,
}

/// The part of a job that the mappers' threads share.
pub struct Mapping<'a, I, O, E> {
    pub(super) start: NewMapper<'a, I, O, E>,
    pub(super) reduce: Reduce<'a, O>,
}

/// One partition's map function, which writes over its last output.
pub type Mapper<'a, I, O, E> = Box<dyn FnMut(&I, &mut O, &mut Progress) -> Result<(), E> + 'a>;

type NewMapper<'a, I, O, E> = Box<dyn Fn(Partition) -> Result<Mapper<'a, I, O, E>, E> + Sync + 'a>;
pub(super) type Reduce<'a, O> = Box<dyn Fn(&mut O, &mut O) + Sync + 'a>;
type Update<'a, I, O, R, E> = Box<dyn FnMut(Option<&mut O>, &mut I) -> Result<Next<R>, E> + 'a>;
pub(super) type NewUpdate<'a, I, O, R, E> = Box<dyn Fn() -> Update<'a, I, O, R, E> + 'a>;
pub(super) type OnResult<'a, R, E> = Box<dyn Fn(&R) -> Result<(), E> + 'a>;

/// What the update function answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next<R> {
    /// Another round, with the input that it has written.
    Again,
    /// The same, with a result so far.
    AgainWith(R),
    /// The job is over.
    Done(R),
}

/// Which mapper this is. It has the same part of the data on every collective.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Partition {
    /// From 0.
    pub index: usize,
    /// How many mappers there are.
    pub count: usize,
}

impl Partition {
    /// Its run of `items` things. The runs' lengths differ by at most 1.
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

    /// What it was called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of mappers, if the job does not leave that to the collective.
    pub fn mappers(&self) -> Option<usize> {
        self.mappers
    }

    /// The bytes that a mapper may use.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Map and reduce.
    pub fn mapping(&self) -> &Mapping<'a, I, O, E> {
        &self.mapping
    }

    /// A fresh update function, for one run.
    pub fn driver(&self) -> Driver<'_, I, O, R, E> {
        Driver { update: (self.update)(), on_result: &*self.on_result }
    }

    /// How inputs and outputs pass between processes.
    pub fn wires(&self) -> Result<(&Wire<'a, I>, &Wire<'a, O>), JobError> {
        self.wires
            .as_ref()
            .map(|(input, output)| (input, output))
            .ok_or_else(|| JobError::Incomplete("codecs".into()))
    }
}

impl<'a, I, O, E> Mapping<'a, I, O, E> {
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
pub struct Driver<'a, I, O, R, E> {
    update: Update<'a, I, O, R, E>,
    on_result: &'a dyn Fn(&R) -> Result<(), E>,
}

impl<I, O, R, E> Driver<'_, I, O, R, E> {
    /// Writes the next round's input, or returns the job's result. Before the first round, nothing is `reduced`.
    pub fn step(&mut self, reduced: Option<&mut O>, input: &mut I) -> Result<Option<R>, E> {
        match (self.update)(reduced, input)? {
            Next::Again => Ok(None),
            Next::AgainWith(result) => (self.on_result)(&result).map(|()| None),
            Next::Done(result) => (self.on_result)(&result).map(|()| Some(result)),
        }
    }
}

impl<I, O, R, E> core::fmt::Debug for Job<'_, I, O, R, E> {
    fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
        write!(out, "Job({})", self.name)
    }
}

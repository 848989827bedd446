//! Describing a job, a part at a time.

use alloc::{boxed::Box, string::String};

use super::job::{NewUpdate, OnResult, Reduce};
use super::{Chunking, Codec, Job, JobError, Mapper, Mapping, Next, Partition, Progress, Whole, Wire};

/// What a mapper starts with.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Setup<D, C> {
    /// Which mapper it is.
    pub partition: Partition,
    /// Its part of the data, from [`JobBuilder::partitions`].
    pub data: D,
    /// Its own settings, from [`JobBuilder::configure`].
    pub config: C,
    /// The threads that it may use.
    pub threads: usize,
    /// The bytes that it may use.
    pub memory: usize,
}

/// See [`Job::builder`]. A job needs [`Self::map`], [`Self::reduce`] and [`Self::update`]; to run on several
/// processes, also [`Self::codecs`].
#[must_use]
pub struct JobBuilder<'a, I, O, R, E, D = (), C = ()> {
    load: PerMapper<'a, Result<D, E>>,
    configure: PerMapper<'a, C>,
    map: Option<FromSetup<'a, I, O, E, D, C>>,
    rest: Rest<'a, I, O, R, E>,
}

type PerMapper<'a, T> = Box<dyn Fn(Partition) -> T + Sync + 'a>;
type FromSetup<'a, I, O, E, D, C> = Box<dyn Fn(Setup<D, C>) -> Result<Mapper<'a, I, O, E>, E> + Sync + 'a>;
type Codecs<'a, I, O> = (Box<dyn Codec<I> + 'a>, Box<dyn Codec<O> + 'a>);

/// What does not depend on the types of a mapper's data and settings.
struct Rest<'a, I, O, R, E> {
    name: String,
    mappers: Option<usize>,
    threads: usize,
    memory: usize,
    reduce: Option<Reduce<'a, O>>,
    update: Option<NewUpdate<'a, I, O, R, E>>,
    on_result: OnResult<'a, R, E>,
    codecs: Option<Codecs<'a, I, O>>,
    chunking: (Box<dyn Chunking<I> + 'a>, Box<dyn Chunking<O> + 'a>),
}

impl<I, O, R, E> JobBuilder<'_, I, O, R, E> {
    pub(super) fn new(name: String) -> Self {
        let rest = Rest {
            name,
            mappers: None,
            threads: 1,
            memory: 512 << 20,
            reduce: None,
            update: None,
            on_result: Box::new(|_| Ok(())),
            codecs: None,
            chunking: (Box::new(Whole), Box::new(Whole)),
        };
        Self { load: Box::new(|_| Ok(())), configure: Box::new(|_| ()), map: None, rest }
    }
}

impl<'a, I: 'a, O: 'a, R, E: 'a, D: 'a, C: 'a> JobBuilder<'a, I, O, R, E, D, C> {
    /// How a mapper loads its part of the data, on its own thread. It comes before [`Self::map`].
    pub fn partitions<Data>(
        self,
        load: impl Fn(Partition) -> Result<Data, E> + Sync + 'a,
    ) -> JobBuilder<'a, I, O, R, E, Data, C> {
        JobBuilder { load: Box::new(load), configure: self.configure, map: None, rest: self.rest }
    }

    /// Each mapper's own settings. It comes before [`Self::map`].
    pub fn configure<Config>(
        self,
        configure: impl Fn(Partition) -> Config + Sync + 'a,
    ) -> JobBuilder<'a, I, O, R, E, D, Config> {
        JobBuilder { load: self.load, configure: Box::new(configure), map: None, rest: self.rest }
    }

    /// Makes a mapper: a function that each round reads the input and writes over its last output. It stays on the
    /// thread that made it, and keeps its state from round to round.
    pub fn map<M>(mut self, start: impl Fn(Setup<D, C>) -> Result<M, E> + Sync + 'a) -> Self
    where
        M: FnMut(&I, &mut O, &mut Progress) -> Result<(), E> + 'a,
    {
        self.map = Some(Box::new(move |setup| Ok(Box::new(start(setup)?))));
        self
    }

    /// Adds the second output to the first. With [`Self::chunking`], it must also work on their chunks.
    pub fn reduce(mut self, reduce: impl Fn(&mut O, &mut O) + Sync + 'a) -> Self {
        self.rest.reduce = Some(Box::new(reduce));
        self
    }

    /// Makes the update function, which reads a round's reduced output and writes the next input. It is first called
    /// with no output. It runs on the calling thread, of the first process if there are several.
    pub fn update<U>(mut self, start: impl Fn() -> U + 'a) -> Self
    where
        U: FnMut(Option<&mut O>, &mut I) -> Result<Next<R>, E> + 'a,
    {
        self.rest.update = Some(Box::new(move || Box::new(start())));
        self
    }

    /// Is given each result, the last too, where the update function runs.
    pub fn on_result(mut self, handle: impl Fn(&R) -> Result<(), E> + 'a) -> Self {
        self.rest.on_result = Box::new(handle);
        self
    }

    /// How inputs and outputs become bytes. Threads share them, and need none.
    pub fn codecs(mut self, input: impl Codec<I> + 'a, output: impl Codec<O> + 'a) -> Self {
        self.rest.codecs = Some((Box::new(input), Box::new(output)));
        self
    }

    /// How inputs and outputs are cut up, so that all levels of the tree work at once. By default they go whole.
    pub fn chunking(mut self, input: impl Chunking<I> + 'a, output: impl Chunking<O> + 'a) -> Self {
        self.rest.chunking = (Box::new(input), Box::new(output));
        self
    }

    /// The number of mappers, and so of partitions. With it, the result does not depend on the number of threads.
    /// By default there is one for each thread or process.
    pub fn mappers(mut self, count: usize) -> Self {
        self.rest.mappers = Some(count);
        self
    }

    /// The threads that each mapper is told it may use. The default is 1.
    pub fn threads(mut self, count: usize) -> Self {
        self.rest.threads = count.max(1);
        self
    }

    /// The bytes that each mapper is told it may use; a larger message from another process is refused. The default
    /// is 512 MiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.rest.memory = bytes;
        self
    }

    /// The job, if it has all that it needs.
    pub fn build(self) -> Result<Job<'a, I, O, R, E>, JobError> {
        let Self { load, configure, map, rest } = self;
        let Rest { name, mappers, threads, memory, reduce, update, on_result, codecs, chunking } = rest;
        if mappers == Some(0) {
            return Err(JobError::Incomplete("mapper".into()));
        }
        let map = map.ok_or_else(|| JobError::Incomplete("map function".into()))?;
        let start = Box::new(move |partition| {
            map(Setup { partition, data: load(partition)?, config: configure(partition), threads, memory })
        });
        Ok(Job {
            name,
            mappers,
            memory,
            mapping: Mapping {
                start,
                reduce: reduce.ok_or_else(|| JobError::Incomplete("reduce function".into()))?,
            },
            update: update.ok_or_else(|| JobError::Incomplete("update function".into()))?,
            on_result,
            wires: codecs.map(|(input, output)| {
                (Wire { codec: input, chunking: chunking.0 }, Wire { codec: output, chunking: chunking.1 })
            }),
        })
    }
}

//! Describing a job, a part at a time.

use alloc::{boxed::Box, string::String};

use super::job::{NewUpdate, OnResult, Reduce};
use super::{
    Chunking, Codec, Job, JobError, MapReduce, Mapper, Next, Partition, Progress, Transport, Transports,
    Whole,
};

/// What a mapper starts with.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Setup<D, C> {
    /// Which mapper this is.
    pub partition: Partition,
    /// The mapper's part of the data, from [`JobBuilder::partitions`].
    pub data: D,
    /// The mapper's own settings, from [`JobBuilder::configure`].
    pub config: C,
    /// The number of threads that the mapper may use.
    pub threads: usize,
    /// The bytes that the mapper may use.
    pub memory: usize,
}

/// A job that is being described, from [`Job::builder`]. A job needs [`Self::map`], [`Self::reduce`] and [`Self::update`]; to run on several
/// processes, also [`Self::codecs`].
#[must_use]
pub struct JobBuilder<'a, I, O, R, E, D = (), C = ()> {
    load: PerMapper<'a, Result<D, E>>,
    configure: PerMapper<'a, C>,
    map: Option<FromSetup<'a, I, O, E, D, C>>,
    common: CommonParts<'a, I, O, R, E>,
}

type PerMapper<'a, T> = Box<dyn Fn(Partition) -> T + Sync + 'a>;
type FromSetup<'a, I, O, E, D, C> = Box<dyn Fn(Setup<D, C>) -> Result<Mapper<'a, I, O, E>, E> + Sync + 'a>;

struct Codecs<'a, I, O> {
    input: Box<dyn Codec<I> + 'a>,
    output: Box<dyn Codec<O> + 'a>,
}

/// The parts of a job that do not depend on the types of a mapper's data and settings.
struct CommonParts<'a, I, O, R, E> {
    name: String,
    mappers: Option<usize>,
    threads: usize,
    memory: usize,
    reduce: Option<Reduce<'a, O>>,
    update: Option<NewUpdate<'a, I, O, R, E>>,
    on_result: OnResult<'a, R, E>,
    codecs: Option<Codecs<'a, I, O>>,
    input_chunking: Box<dyn Chunking<I> + 'a>,
    output_chunking: Box<dyn Chunking<O> + 'a>,
}

impl<I, O, R, E> JobBuilder<'_, I, O, R, E> {
    pub(super) fn new(name: String) -> Self {
        let common = CommonParts {
            name,
            mappers: None,
            threads: 1,
            memory: 512 << 20,
            reduce: None,
            update: None,
            on_result: Box::new(|_| Ok(())),
            codecs: None,
            input_chunking: Box::new(Whole),
            output_chunking: Box::new(Whole),
        };
        Self { load: Box::new(|_| Ok(())), configure: Box::new(|_| ()), map: None, common }
    }
}

impl<'a, I: 'a, O: 'a, R, E: 'a, D: 'a, C: 'a> JobBuilder<'a, I, O, R, E, D, C> {
    /// Sets how a mapper loads its part of the data, on its own thread. It comes before [`Self::map`].
    pub fn partitions<Data>(
        self,
        load: impl Fn(Partition) -> Result<Data, E> + Sync + 'a,
    ) -> JobBuilder<'a, I, O, R, E, Data, C> {
        JobBuilder { load: Box::new(load), configure: self.configure, map: None, common: self.common }
    }

    /// Sets how each mapper gets its own settings. It comes before [`Self::map`].
    pub fn configure<Config>(
        self,
        configure: impl Fn(Partition) -> Config + Sync + 'a,
    ) -> JobBuilder<'a, I, O, R, E, D, Config> {
        JobBuilder { load: self.load, configure: Box::new(configure), map: None, common: self.common }
    }

    /// Sets how a mapper is made. That is a function that each round reads the input and writes over its last output. It stays on the
    /// thread that made it, and keeps its state from round to round.
    pub fn map<M>(mut self, start: impl Fn(Setup<D, C>) -> Result<M, E> + Sync + 'a) -> Self
    where
        M: FnMut(&I, &mut O, &mut Progress) -> Result<(), E> + 'a,
    {
        self.map = Some(Box::new(move |setup| Ok(Box::new(start(setup)?))));
        self
    }

    /// Sets the function that adds its second output to its first. With [`Self::chunking`], it must also work on their chunks.
    pub fn reduce(mut self, reduce: impl Fn(&mut O, &mut O) + Sync + 'a) -> Self {
        self.common.reduce = Some(Box::new(reduce));
        self
    }

    /// Sets how the update function is made, which reads a round's reduced output and writes the next input. It is
    /// first called with no output. It runs on the calling thread, of the first process if there are several.
    pub fn update<U>(mut self, start: impl Fn() -> U + 'a) -> Self
    where
        U: FnMut(Option<&mut O>, &mut I) -> Result<Next<R>, E> + 'a,
    {
        self.common.update = Some(Box::new(move || Box::new(start())));
        self
    }

    /// Sets a function that is given each result, the last too, where the update function runs.
    pub fn on_result(mut self, handle: impl Fn(&R) -> Result<(), E> + 'a) -> Self {
        self.common.on_result = Box::new(handle);
        self
    }

    /// Sets how inputs and outputs become bytes. Threads share them, and need none.
    pub fn codecs(mut self, input: impl Codec<I> + 'a, output: impl Codec<O> + 'a) -> Self {
        self.common.codecs = Some(Codecs { input: Box::new(input), output: Box::new(output) });
        self
    }

    /// Sets how inputs and outputs are cut up, so that all levels of the tree work at once. By default they go whole.
    pub fn chunking(mut self, input: impl Chunking<I> + 'a, output: impl Chunking<O> + 'a) -> Self {
        self.common.input_chunking = Box::new(input);
        self.common.output_chunking = Box::new(output);
        self
    }

    /// Sets the number of mappers, and so of partitions. With it, the result does not depend on the number of threads.
    /// By default there is one for each thread or process.
    pub fn mappers(mut self, count: usize) -> Self {
        self.common.mappers = Some(count);
        self
    }

    /// Sets the threads that each mapper is told it may use. The default is 1.
    pub fn threads(mut self, count: usize) -> Self {
        self.common.threads = count.max(1);
        self
    }

    /// Sets the bytes that each mapper is told it may use; a larger message from another process is refused. The default
    /// is 512 MiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.common.memory = bytes;
        self
    }

    /// Returns the job, if it has all that it needs.
    pub fn build(self) -> Result<Job<'a, I, O, R, E>, JobError> {
        let Self { load, configure, map, common } = self;
        let CommonParts { name, mappers, threads, memory, on_result, .. } = common;
        let lacks = |part: &str| JobError::Incomplete(part.into());
        if mappers == Some(0) {
            return Err(lacks("mapper"));
        }
        let map = map.ok_or_else(|| lacks("map function"))?;
        let reduce = common.reduce.ok_or_else(|| lacks("reduce function"))?;
        let update = common.update.ok_or_else(|| lacks("update function"))?;
        let start = Box::new(move |partition| {
            map(Setup { partition, data: load(partition)?, config: configure(partition), threads, memory })
        });
        let transports = common.codecs.map(|codecs| Transports {
            input: Transport { codec: codecs.input, chunking: common.input_chunking },
            output: Transport { codec: codecs.output, chunking: common.output_chunking },
        });
        Ok(Job {
            name,
            mappers,
            memory,
            map_reduce: MapReduce { start, reduce },
            update,
            on_result,
            transports,
        })
    }
}

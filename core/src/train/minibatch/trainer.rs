//! A learner's training on any backend.

use alloc::vec::Vec;

use super::schedule::Schedule;
use super::{Backend, Chunk, Feed, Source, Step};
use crate::learner::{Learner, Totals};
use crate::train::Training;
use crate::util::error::Error;

/// Trains a copy of a learner's weights. The learner is as it was until [`Self::store`] is called, and so stays a
/// good model whatever becomes of the backend. It must learn nothing else meanwhile.
#[derive(Debug)]
pub struct Trainer<B> {
    backend: B,
    size: usize,
    schedule: Schedule,
    /// For each chunk whose losses have not come back.
    waiting: Vec<[Totals; 2]>,
}

/// Events that stay with a backend, to be learned any number of times.
pub type Prepared<B> = Vec<Chunk<<B as super::Store>::Loaded>>;

impl<B: Backend> Trainer<B> {
    /// For minibatches of `size` examples, on a backend that was made from the same learner.
    pub fn new(learner: &Learner, size: usize, backend: B) -> Result<Self, Error> {
        learner.config().check_minibatch(size)?;
        Ok(Self { backend, size, schedule: Schedule::new(learner), waiting: Vec::new() })
    }

    /// Where it trains.
    pub fn backend(&mut self) -> &mut B {
        &mut self.backend
    }

    /// The examples in a minibatch.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Learns the data in as many passes as the flags ask for, and leaves the result in the learner. If events are
    /// held out, it is left there after each best pass too. `watch` is told of the run as it goes, and by
    /// answering `false` ends it with what has been learned so far.
    pub async fn train<E: From<Error> + From<B::Error>>(
        &mut self,
        learner: &mut Learner,
        mut source: impl Source<E>,
        mut watch: impl FnMut(&Training) -> bool,
    ) -> Result<Training, E> {
        /// With the data resident, waiting for each chunk would leave a device idle.
        const MOST_WAITING: usize = 64;
        let config = learner.config().clone();
        let room = if config.passes.unwrap_or(1) > 1 { self.backend.room().min(usize::MAX / 4) } else { 0 };
        let (mut training, mut feed) = (Training::new(learner), self.feed(room));
        loop {
            let most_waiting = if feed.is_resident() { MOST_WAITING } else { 1 };
            let (mut is_over, mut is_stopped) = (false, false);
            while !is_over && !is_stopped {
                let chunk = feed.next((learner, &mut training), &mut source, &mut self.backend).await?;
                is_over = chunk.map(|chunk| self.submit(chunk)).transpose()?.is_none();
                if is_over || self.waiting.len() >= most_waiting {
                    self.collect(&mut training).await?;
                    is_stopped = !watch(&training);
                }
            }
            (self.schedule.sketch, self.schedule.seen) = feed.marks();
            if is_stopped {
                return Ok(self.store(learner).await.map(|()| training)?);
            }
            let (is_best, goes_on) = training.judge_pass(&config);
            self.schedule.decay *= config.decay_learning_rate.unwrap_or(1.0);
            if is_best || !goes_on && !training.has_stopped_improving(&config) {
                self.store(learner).await?;
            }
            if !goes_on {
                self.schedule.decay = 1.0;
                return Ok(training);
            }
        }
    }

    /// Hands one pass of the data to the backend, with nothing held out, and learns none of it.
    pub async fn prepare<E: From<Error> + From<B::Error>>(
        &mut self,
        learner: &Learner,
        mut source: impl Source<E>,
    ) -> Result<Prepared<B>, E> {
        let (mut training, mut feed) = (Training::default(), self.feed(usize::MAX));
        while feed.next((learner, &mut training), &mut source, &mut self.backend).await?.is_some() {}
        (self.schedule.sketch, self.schedule.seen) = feed.marks();
        Ok(feed.kept)
    }

    /// Learns prepared events once. Their loss is that of the predictions made before each step.
    pub async fn learn(&mut self, chunks: &[Chunk<B::Loaded>]) -> Result<Totals, B::Error> {
        let mut training = Training::default();
        chunks.iter().try_for_each(|chunk| self.submit(chunk))?;
        self.collect(&mut training).await?;
        Ok(training.totals)
    }

    /// Brings the learner up to date. After an error it is as it was.
    pub async fn store(&mut self, learner: &mut Learner) -> Result<(), B::Error> {
        let mut changed = Vec::new();
        let mut compare = |first: usize, cells: &[super::Cell]| {
            let differs = |(slot, cell): &(usize, &super::Cell)| **cell != learner.cell(*slot);
            let cells = (first..learner.slots()).zip(cells).filter(differs);
            changed.extend(cells.map(|(slot, cell)| (slot as u32, *cell)));
        };
        self.backend.read(&mut compare).await?;
        learner.set_cells(&changed);
        self.schedule.store(learner);
        Ok(())
    }

    fn feed(&self, room: usize) -> Feed<B::Loaded> {
        let Schedule { logged, sketch, seen, .. } = &self.schedule;
        Feed::resuming((*logged, sketch.clone(), *seen), self.size, room)
    }

    fn submit(&mut self, chunk: &Chunk<B::Loaded>) -> Result<(), B::Error> {
        let steps: Vec<Step> = chunk.extents.iter().map(|extent| self.schedule.next(extent)).collect();
        self.backend.learn(&chunk.loaded, &steps)?;
        self.waiting.push(chunk.totals());
        Ok(())
    }

    async fn collect(&mut self, training: &mut Training) -> Result<(), B::Error> {
        let waiting = core::mem::take(&mut self.waiting);
        for (totals, losses) in waiting.into_iter().zip(self.backend.losses().await?) {
            self.schedule.totals.combine(&Totals { loss: losses[0], ..totals[0] });
            training.count(totals, losses);
        }
        Ok(())
    }
}

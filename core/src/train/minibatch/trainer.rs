//! A learner's training in minibatches, on any backend.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::backend::{Backend, Store};
use super::feed::{Chunk, Feed, Residency};
use super::schedule::{Schedule, Step};
use super::table::{Cell, set_cells};
use crate::config::{Config, Use};
use crate::learner::{Learner, Totals};
use crate::train::callback::{Callback, ProgressInfo};
use crate::train::pass_loop::{TrainingMethod, fit};
use crate::train::source::BatchSource;
use crate::train::tally::Split;
use crate::train::training::{PassVerdict, Training};
use crate::util::error::{ConfigError, Error};

/// The most examples in a minibatch.
const MOST_EXAMPLES: usize = 1 << 24;

/// The most chunks whose losses may be outstanding. With the data resident, waiting for each would leave a device idle.
const MOST_OUTSTANDING: usize = 64;

/// Trains a copy of a learner's weights. The learner is as it was until [`Self::store`] is called, and so stays a
/// good model whatever becomes of the backend. It must learn nothing else meanwhile.
#[derive(Debug)]
pub struct Trainer<B> {
    backend: B,
    size: usize,
    schedule: Schedule,
    /// The totals of each chunk whose losses have not come back.
    outstanding: Vec<Split<Totals>>,
}

/// Events that stay with a backend, to be learned any number of times.
pub type Prepared<B> = Vec<Chunk<<B as Store>::Loaded>>;

impl<B: Backend> Trainer<B> {
    /// Makes a trainer for minibatches of `size` examples, on a backend that was made from the same learner.
    pub fn new(learner: &Learner, size: usize, backend: B) -> Result<Self, Error> {
        learner.config().check_minibatch(size)?;
        Ok(Self { backend, size, schedule: Schedule::new(learner)?, outstanding: Vec::new() })
    }

    /// The backend that it trains on.
    pub fn backend(&mut self) -> &mut B {
        &mut self.backend
    }

    /// The number of examples in a minibatch.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Learns the data in as many passes as the flags ask for, and leaves the result in the learner. If events are
    /// held out, it is left there after each best pass too.
    pub async fn fit(
        &mut self,
        learner: &mut Learner,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<Training, Error> {
        let room = if learner.config().passes.unwrap_or(1) > 1 { self.backend.room() } else { 0 };
        let feed = self.feed(learner, Residency::UpTo(room));
        let mut training = Training::new(learner);
        fit(&mut Minibatches { trainer: self, feed }, learner, &mut training, source, callback).await?;
        Ok(training)
    }

    /// Hands one pass of the data to the backend, with nothing held out, and learns none of it.
    pub async fn load(
        &mut self,
        learner: &Learner,
        source: &mut (impl BatchSource + ?Sized),
    ) -> Result<Prepared<B>, Error> {
        let mut training = Training::default();
        let mut feed = self.feed(learner, Residency::All);
        while feed.next(learner, &mut training, source, &mut self.backend, &mut ()).await?.is_some() {}
        self.schedule.seen.clone_from(feed.seen());
        Ok(feed.into_resident())
    }

    /// Learns prepared events once. Their loss is that of the predictions made before each step.
    pub async fn learn(&mut self, chunks: &[Chunk<B::Loaded>]) -> Result<Totals, Error> {
        for chunk in chunks {
            self.submit(chunk)?;
        }
        let mut training = Training::default();
        self.collect_losses(&mut training).await?;
        Ok(training.totals)
    }

    /// Brings the learner up to date. After an error it is as it was.
    pub async fn store(&mut self, learner: &mut Learner) -> Result<(), Error> {
        let table = learner.weights()?;
        let mut changed = Vec::new();
        let mut note_changes = |first: usize, cells: &[Cell]| {
            for (slot, cell) in (first..table.slots()).zip(cells) {
                if *cell != table.cell(slot) {
                    changed.push((slot as u32, *cell));
                }
            }
        };
        self.backend.read(&mut note_changes).await?;
        set_cells(&mut learner.weight_table_mut()?.weights, &changed);
        self.schedule.store(learner)
    }

    fn feed(&self, learner: &Learner, residency: Residency) -> Feed<B::Loaded> {
        Feed::resuming(learner, self.schedule.logged, self.schedule.seen.clone(), self.size, residency)
    }

    /// Starts the backend on the steps of a chunk.
    fn submit(&mut self, chunk: &Chunk<B::Loaded>) -> Result<(), Error> {
        let steps: Vec<Step> = chunk.extents.iter().map(|extent| self.schedule.next(extent)).collect();
        self.backend.learn(&chunk.loaded, &steps)?;
        self.outstanding.push(chunk.totals());
        Ok(())
    }

    /// Waits for the chunks that have been submitted, and counts them.
    async fn collect_losses(&mut self, training: &mut Training) -> Result<(), Error> {
        let outstanding = core::mem::take(&mut self.outstanding);
        for (totals, losses) in outstanding.into_iter().zip(self.backend.losses().await?) {
            let totals = totals.with_losses(losses);
            self.schedule.totals.combine(&totals.learned);
            training.add_totals(&totals);
        }
        Ok(())
    }
}

impl Config {
    /// Refuses a `size` that is out of range, and the flags that minibatches cannot honour.
    #[doc(hidden)]
    pub fn check_minibatch(&self, size: usize) -> Result<(), ConfigError> {
        if !(1..=MOST_EXAMPLES).contains(&size) {
            return Err(ConfigError::OutOfRange { flag: "minibatch", range: "from 1 to 16777216" });
        }
        self.check_use(Use::Minibatch)
    }
}

/// A trainer in one run.
struct Minibatches<'a, B: Backend> {
    trainer: &'a mut Trainer<B>,
    feed: Feed<B::Loaded>,
}

impl<B: Backend> TrainingMethod for Minibatches<'_, B> {
    const TRAINS_IN_PLACE: bool = false;

    async fn run_pass(
        &mut self,
        learner: &mut Learner,
        training: &mut Training,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<ControlFlow<()>, Error> {
        let Self { trainer, feed } = self;
        let most_outstanding = if feed.is_resident() { MOST_OUTSTANDING } else { 1 };
        loop {
            let chunk = feed.next(learner, training, source, &mut trainer.backend, callback).await?;
            let is_over = chunk.is_none();
            if let Some(chunk) = chunk {
                trainer.submit(chunk)?;
            }
            if is_over || trainer.outstanding.len() >= most_outstanding {
                trainer.collect_losses(training).await?;
                if feed.is_stopped()
                    || callback.on_progress(&ProgressInfo::new(training, source.position()))?.is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
            }
            if is_over {
                return Ok(ControlFlow::Continue(()));
            }
        }
    }

    async fn end_pass(
        &mut self,
        learner: &mut Learner,
        _: &mut Training,
        verdict: PassVerdict,
    ) -> Result<bool, Error> {
        let schedule = &mut self.trainer.schedule;
        schedule.seen.clone_from(self.feed.seen());
        if verdict.goes_on {
            schedule.decay *= learner.config().decay_learning_rate.unwrap_or(1.0);
        } else {
            schedule.decay = 1.0;
        }
        // A run that has stopped improving ends with its best pass, which the learner has already.
        let is_result = !verdict.goes_on && !verdict.has_stopped_improving;
        if verdict.is_best || is_result {
            self.trainer.store(learner).await?;
        }
        Ok(verdict.goes_on)
    }

    async fn stop(&mut self, learner: &mut Learner) -> Result<(), Error> {
        self.trainer.schedule.seen.clone_from(self.feed.seen());
        self.trainer.schedule.decay = 1.0;
        self.trainer.store(learner).await
    }
}

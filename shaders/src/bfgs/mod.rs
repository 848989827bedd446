//! L-BFGS with the data, the gradient and the two-loop recursion on a device.

mod algebra;
mod search;

use std::ops::ControlFlow;

use leveret_core::bfgs::Bfgs;
use leveret_core::minibatch::{Extent, Feed, Residency, Store};
use leveret_core::{
    BatchSource, Callback, Learner, PassVerdict, ProgressInfo, Scratch, Split, Totals, Training,
    TrainingMethod, Use,
};

use crate::{Error, Gpu, Table};
use search::Search;

/// The examples that must fit in one binding together. A block of many such runs is worked on at once.
const RUN: usize = 256;

/// Minimizes a regression's loss over all the data, as `--bfgs` does. If the learner knows nothing yet, the first
/// pass is learned online, on the processor.
///
/// After an error, the learner has its first weights, or those of that online pass. If the callback stops the run,
/// it has the best weights of the whole passes.
pub async fn minimize(
    gpu: &Gpu,
    learner: &mut Learner,
    settings: Bfgs,
    source: &mut (impl BatchSource + ?Sized),
    callback: &mut (impl Callback + ?Sized),
) -> Result<Training, Error> {
    settings.check(learner.config())?;
    learner.config().check_use(Use::Gpu)?;
    let is_warming_up = learner.weights_in_use() == 0;
    let mut method = DeviceBfgs { gpu, settings, is_warming_up, on_device: None };
    let mut training = Training::new(learner);
    leveret_core::fit(&mut method, learner, &mut training, source, callback).await?;
    Ok(training)
}

/// L-BFGS on a device, as a method of the pass loop.
struct DeviceBfgs<'a> {
    gpu: &'a Gpu,
    settings: Bfgs,
    /// Whether the pass under way is learned online, for a start.
    is_warming_up: bool,
    /// The search, from its first pass on.
    on_device: Option<DeviceSearch>,
}

impl TrainingMethod for DeviceBfgs<'_> {
    const TRAINS_IN_PLACE: bool = false;

    async fn run_pass(
        &mut self,
        learner: &mut Learner,
        training: &mut Training,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<ControlFlow<()>, Error> {
        if self.is_warming_up {
            return training.learn_pass(learner, source, &mut Scratch::default(), callback);
        }
        let search = match &mut self.on_device {
            Some(search) => search,
            None => {
                *training = training.passive();
                self.on_device.insert(DeviceSearch::new(self.gpu, learner, self.settings).await?)
            }
        };
        search.run_pass(learner, training, source, callback).await
    }

    async fn end_pass(
        &mut self,
        learner: &mut Learner,
        _: &mut Training,
        verdict: PassVerdict,
    ) -> Result<bool, Error> {
        let Some(search) = &mut self.on_device else {
            self.is_warming_up = false;
            return Ok(true);
        };
        let goes_on = search.step(verdict.is_best).await? && verdict.goes_on;
        if !goes_on {
            search.store(learner).await?;
        }
        Ok(goes_on)
    }

    async fn stop(&mut self, learner: &mut Learner) -> Result<(), Error> {
        match &self.on_device {
            Some(search) => search.store(learner).await,
            None => Ok(()),
        }
    }
}

/// The weights, the data and the vectors of a search, all on the device.
struct DeviceSearch {
    table: Table,
    search: Search,
    feed: Feed<<Table as Store>::Loaded>,
    /// The lowest and the highest prediction.
    range: [f32; 2],
    last_pass: PassSums,
}

/// What a pass sums on the host.
#[derive(Default)]
struct PassSums {
    /// All the examples as one extent.
    examples: Extent,
    /// The totals of each chunk.
    totals: Vec<Split<Totals>>,
    /// The sum of the losses that are minimized, which under `--binary` are not the ones reported.
    objective: f64,
}

impl DeviceSearch {
    async fn new(gpu: &Gpu, learner: &Learner, settings: Bfgs) -> Result<Self, Error> {
        let weights = learner.weights()?;
        let table = Table::new(gpu, learner).await?;
        let search = Search::new(&table, settings, weights.initial_weight()).await?;
        let feed = Feed::new(learner, RUN, Residency::UpTo(table.room()));
        search.clear().await?;
        Ok(Self { table, search, feed, range: weights.prediction_range(), last_pass: PassSums::default() })
    }

    /// Sums the gradient at the table's weights, and counts the pass.
    async fn run_pass(
        &mut self,
        learner: &Learner,
        training: &mut Training,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<ControlFlow<()>, Error> {
        loop {
            self.last_pass = self.differentiate(learner, training, source, callback).await?;
            if self.feed.is_stopped() {
                return Ok(ControlFlow::Break(()));
            }
            let widened = learner.config().widened(self.range, self.last_pass.examples.labels);
            if std::mem::replace(&mut self.range, widened) == widened {
                break;
            }
            // The loss was not the function that it is from here on, so the pass is made again.
            self.search.clear().await?;
        }
        for totals in &self.last_pass.totals {
            training.add_totals(totals);
        }
        callback.on_progress(&ProgressInfo::new(training, source.position()))
    }

    /// Has the table sum the derivatives of the loss over all the data.
    async fn differentiate(
        &mut self,
        learner: &Learner,
        training: &mut Training,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<PassSums, Error> {
        let is_streaming = !self.feed.is_resident();
        let mut sums = PassSums::default();
        let mut losses = Vec::new();
        while let Some(chunk) = self.feed.next(learner, training, source, &mut self.table, callback).await? {
            self.table.run(&chunk.loaded, |work, extents| {
                let extent = Extent::of_all(&chunk.extents[extents]);
                work.differentiate(&extent, self.range);
                sums.examples = Extent::of_all([&sums.examples, &extent]);
            })?;
            sums.totals.push(chunk.totals());
            // The next chunk may take this one's buffers.
            if is_streaming {
                losses.extend(self.table.loss_sums().await?);
            }
        }
        losses.extend(self.table.loss_sums().await?);
        for (totals, losses) in sums.totals.iter_mut().zip(losses) {
            *totals = totals.with_losses(Split { learned: losses.learned, held_out: losses.held_out });
            sums.objective += losses.minimized;
        }
        Ok(sums)
    }

    /// Moves the table's weights after a pass. Returns whether another pass could do better.
    async fn step(&mut self, is_best: bool) -> Result<bool, Error> {
        let PassSums { examples, objective, .. } = &self.last_pass;
        // If all of an event's terms move at once, their effects add up. So the first step is divided by their mean
        // number.
        let first_length = examples.importance / examples.weighted_terms.max(1e-30);
        self.search.step(*objective, first_length, is_best).await
    }

    /// Puts the best weights in the learner, if a pass has been made.
    async fn store(&self, learner: &mut Learner) -> Result<(), Error> {
        if let Some(weights) = self.search.result() {
            learner.adopt_weights(&weights.read().await?, self.range)?;
            self.feed.store_seen(learner);
        }
        Ok(())
    }
}

//! A run whose arithmetic is done on a device. The choice of rows, the schedule and the choice of the best net stay
//! here, so they are the same as on the processor.

use alloc::{collections::VecDeque, vec::Vec};

use super::sampler::SampledBatch;
use super::state::TrainingErrors;
use super::{Stop, Trainer, ValidationReport};
use crate::model::net::scaling::Scaling;
use crate::model::net::{Activation, AdamStep, Costs, NetError, Samples, ScoredOutput};
use crate::util::error::{ConfigError, Error};

/// The most calls that are under way at once, so that the device works while the host does.
const IN_FLIGHT: usize = 3;

/// A device that holds a net with its rows, and takes Adam's steps on it.
#[allow(async_fn_in_trait, reason = "in a browser, no future of a device is `Send`")]
pub trait Accelerator {
    /// A call that is under way.
    type Pending;

    /// Starts to train on some batches. `rows` has the rows of all of them, and at most
    /// [`AcceleratorSetup::rows_per_call`].
    fn learn(&mut self, rows: &[u32], batches: &[AdamBatch]) -> Result<Self::Pending, Error>;

    /// Starts to score at most that many validation rows, with the running average of the weights.
    fn validate(&mut self, rows: &[u32]) -> Result<Self::Pending, Error>;

    /// Waits for a call, and returns each output of each of its rows.
    async fn outputs(&mut self, pending: Self::Pending) -> Result<Vec<ScoredOutput>, Error>;

    /// Brings back the weights and Adam's state.
    async fn state(&mut self) -> Result<NetState<Vec<f32>>, Error>;
}

/// One batch among those of a call to [`Accelerator::learn`].
#[derive(Debug, Clone, Copy)]
pub struct AdamBatch {
    /// The number of its rows.
    pub rows: usize,
    /// The constants of its step.
    pub step: AdamStep,
}

/// The lists that training changes, each with a number for each weight.
#[derive(Debug, Clone, Copy)]
pub struct NetState<List> {
    /// The weights themselves.
    pub weights: List,
    /// Adam's running means of the gradients.
    pub means: List,
    /// Adam's running means of the squared gradients.
    pub squares: List,
    /// The running average of the weights.
    pub average: List,
}

/// All that an [`Accelerator`] starts from. It borrows the trainer for `'t`, and the rows for `'a`.
#[derive(Debug)]
#[non_exhaustive]
pub struct AcceleratorSetup<'t, 'a> {
    /// The net's layers.
    pub layers: Vec<LayerShape<'t>>,
    /// The weights and Adam's state as they are now.
    pub state: NetState<&'t [f32]>,
    /// What is subtracted from each input.
    pub shifts: Vec<f32>,
    /// What each input is then multiplied by.
    pub factors: Vec<f32>,
    /// The parameters of the error.
    pub costs: Costs,
    /// The table that has the rows to train on.
    pub training: &'a Samples,
    /// The table that has the rows to validate on, which may be the same.
    pub validation: &'a Samples,
    /// The most rows in one batch.
    pub rows_per_batch: usize,
    /// The most rows in one call.
    pub rows_per_call: usize,
}

/// Where a layer is among the weights: a row-major matrix with a column for each cell, of which the first row is the
/// biases.
#[derive(Debug, Clone, Copy)]
pub struct LayerShape<'a> {
    /// Where the matrix starts.
    pub start: usize,
    /// The length of its rows.
    pub stride: usize,
    /// The number of its rows after the first.
    pub inputs: usize,
    /// The activation of each cell.
    pub activations: &'a [Activation],
}

/// The batches of one call to [`Accelerator::learn`].
#[derive(Default)]
struct Call {
    batches: Vec<AdamBatch>,
    rows: Vec<u32>,
    /// The sampler's entry for each row. Without priority sampling, it is empty.
    entries: Vec<u32>,
}

impl<'a> Trainer<'a> {
    /// [`Self::advance`] on a device that was made from this trainer, and has done all its training since. After an
    /// error the run is over, and [`Self::net`] is the best net from before it.
    pub async fn advance_on(
        &mut self,
        device: &mut impl Accelerator,
    ) -> Result<Option<ValidationReport>, Error> {
        if self.stop.is_some() {
            return Ok(None);
        }
        // The run stays failed if this call fails or is abandoned halfway.
        self.stop = Some(Stop::Failed);
        if !self.state.must_validate(&self.settings) {
            self.train_on(device).await?;
            let trained = device.state().await?;
            overwrite(&mut self.state.net.weights, &trained.weights);
            overwrite(&mut self.state.adam.means, &trained.means);
            overwrite(&mut self.state.adam.squares, &trained.squares);
            overwrite(&mut self.state.adam.average, &trained.average);
        }
        let scores = self.score_on(device).await?;
        self.stop = None;
        self.finish_validation(self.current_net(), &scores)
    }

    /// Describes the run as it stands, if an [`Accelerator`] can take it over.
    #[doc(hidden)]
    pub fn accelerator_setup(&self) -> Result<AcceleratorSetup<'_, 'a>, Error> {
        if self.settings.sgd.is_some() {
            return Err(ConfigError::Conflict("gpu", "optimizer sgd").into());
        }
        if self.samples.is_sparse() || self.validation_samples.is_sparse() {
            return Err(
                NetError::Data("the rows are wide and sparse, and --gpu takes only dense ones").into()
            );
        }
        let net = &self.state.net;
        let adam = &self.state.adam;
        let layers = net.layers.iter().map(|layer| LayerShape {
            start: layer.start,
            stride: layer.stride,
            inputs: layer.inputs,
            activations: layer.activations(),
        });
        let Scaling { shifts, factors } =
            self.scaling.clone().unwrap_or_else(|| Scaling::identity(net.inputs()));
        Ok(AcceleratorSetup {
            layers: layers.collect(),
            state: NetState {
                weights: &net.weights,
                means: &adam.means,
                squares: &adam.squares,
                average: &adam.average,
            },
            shifts,
            factors,
            costs: self.settings.costs,
            training: self.samples,
            validation: self.validation_samples,
            rows_per_batch: self.state.sampler.largest_batch(),
            rows_per_call: self.rows_per_call(),
        })
    }

    /// Trains until the state must be validated, and every call has come back.
    async fn train_on(&mut self, device: &mut impl Accelerator) -> Result<(), Error> {
        let mut pending = VecDeque::new();
        loop {
            while pending.len() < IN_FLIGHT
                && let Some(call) = self.next_call(pending.len())
            {
                pending.push_back((device.learn(&call.rows, &call.batches)?, call.entries));
            }
            let Some((oldest, entries)) = pending.pop_front() else { return Ok(()) };
            self.record_outputs(&device.outputs(oldest).await?, &entries);
        }
    }

    /// Draws as many batches as fit in a call and do not depend on the results of those under way.
    fn next_call(&mut self, calls_under_way: usize) -> Option<Call> {
        let has_priorities = self.options.has_priorities();
        let rows_per_call = self.rows_per_call();
        let state = &mut self.state;
        let mut call = Call::default();
        let mut batch = SampledBatch::default();
        while call.rows.len() + state.sampler.largest_batch() <= rows_per_call
            && !state.must_validate(&self.settings)
        {
            // Which rows a pass has depends on how those of the pass before were scored.
            let lacks_scores = calls_under_way > 0 || !call.rows.is_empty();
            if has_priorities && state.sampler.is_between_passes() && lacks_scores {
                break;
            }
            state.sampler.next_batch(&mut batch);
            let rows = batch.rows.len();
            state.batches += 1;
            state.rows += rows as u64;
            state.errors.rows += rows as u64;
            call.batches.push(AdamBatch { rows, step: AdamStep::new(rows, state.adam_rate, state.batches) });
            call.rows.extend_from_slice(&batch.rows);
            if has_priorities {
                call.entries.extend_from_slice(&batch.entries);
            }
        }
        (!call.rows.is_empty()).then_some(call)
    }

    /// Counts the errors of a call's rows, and tells the sampler how hard its `entries` were.
    fn record_outputs(&mut self, outputs: &[ScoredOutput], entries: &[u32]) {
        let mut errors = TrainingErrors::default();
        for (position, row) in outputs.chunks(self.samples.outputs()).enumerate() {
            let mut difficulty = 0.0;
            for output in row {
                errors.count(&self.settings.costs, *output, &mut difficulty);
            }
            if let Some(entry) = entries.get(position) {
                self.state.sampler.record(*entry, difficulty);
            }
        }
        self.state.errors.add(&errors);
    }

    /// Returns the scores of the validation rows.
    async fn score_on(&self, device: &mut impl Accelerator) -> Result<Vec<f32>, Error> {
        let mut calls = self.validation_rows.chunks(self.rows_per_call());
        let mut pending = VecDeque::new();
        let mut scores = Vec::new();
        loop {
            for rows in calls.by_ref().take(IN_FLIGHT - pending.len()) {
                pending.push_back(device.validate(rows)?);
            }
            let Some(oldest) = pending.pop_front() else { return Ok(scores) };
            scores.extend(device.outputs(oldest).await?.iter().map(|output| output.score));
        }
    }

    /// Returns the most rows in a call: enough that the call's own cost is small, and at least a batch.
    fn rows_per_call(&self) -> usize {
        const MOST_FLOATS: usize = 1 << 22;
        const MOST_ROWS: usize = 1 << 14;
        let net = &self.state.net;
        let floats_per_row = net.inputs() + 3 * net.outputs();
        (MOST_FLOATS / floats_per_row).min(MOST_ROWS).max(self.state.sampler.largest_batch())
    }
}

/// Copies what a device has brought back. A device of another run may bring another length, which must not panic.
fn overwrite(own: &mut [f32], new: &[f32]) {
    for (own, new) in own.iter_mut().zip(new) {
        *own = *new;
    }
}

//! A run whose arithmetic is done elsewhere. The choice of rows, the schedule and the verdicts stay here, so they are
//! the same as on the processor.

use alloc::{collections::VecDeque, vec::Vec};

use super::jobs::Tally;
use super::{Checkup, Stop, Trainer};
use crate::model::net::adam::{Adam, AdamStep};
use crate::model::net::{Activation, Costs, Net, NetError, Samples};
use crate::util::error::{ConfigError, Error};

/// Something that holds a net with its rows, and takes Adam's steps on it.
#[allow(async_fn_in_trait, reason = "in a browser, no future of a device is `Send`")]
pub trait Accelerator {
    /// What can go wrong.
    type Error: From<Error>;
    /// Work that is under way.
    type Pending;

    /// Starts on some batches, each with its number of rows. Together they have at most [`Blueprint::slice`] rows.
    fn learn(&mut self, rows: &[u32], batches: &[(usize, AdamStep)]) -> Result<Self::Pending, Self::Error>;

    /// Starts to score at most that many validation rows, with the average of the weights.
    fn validate(&mut self, rows: &[u32]) -> Result<Self::Pending, Self::Error>;

    /// For each output of each row: its score, its target and the row's weight.
    async fn outputs(&mut self, pending: Self::Pending) -> Result<Vec<[f32; 3]>, Self::Error>;

    /// What [`Blueprint::state`] has come to.
    async fn state(&mut self) -> Result<[Vec<f32>; 4], Self::Error>;
}

/// All that an [`Accelerator`] starts from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Blueprint<'t, 'a> {
    /// The layers.
    pub layers: Vec<LayerShape<'t>>,
    /// The weights, Adam's means and squares, and the running average of the weights.
    pub state: [&'t [f32]; 4],
    /// Each input's shift and factor.
    pub scaling: Vec<[f32; 2]>,
    /// The error.
    pub costs: Costs,
    /// The rows to train on, and those to validate on, which may be the same table.
    pub rows: [&'a Samples; 2],
    /// The most rows in a batch, and in one call.
    pub batch: usize,
    /// See `batch`.
    pub slice: usize,
}

/// Where a layer is among the weights: a row-major matrix with a column for each cell, of which the first row is the
/// biases.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "the type documents them")]
pub struct LayerShape<'a> {
    pub start: usize,
    pub stride: usize,
    pub inputs: usize,
    pub activations: &'a [Activation],
}

impl<'a> Trainer<'a> {
    /// The run as it stands, if an [`Accelerator`] can take it over.
    pub fn blueprint(&self) -> Result<Blueprint<'_, 'a>, Error> {
        if self.plan.descent.is_some() {
            return Err(ConfigError::Conflict("gpu", "optimizer sgd").into());
        }
        let rows = [self.samples, self.validation.0];
        if rows.iter().any(|samples| samples.sparse.is_some()) {
            return Err(
                NetError::Data("the rows are wide and sparse, and --gpu takes only dense ones").into()
            );
        }
        let (Net { layers, weights, .. }, Adam { means, squares, average }) =
            (&self.state.net, &self.state.adam);
        let layers = layers.iter().map(|it| LayerShape {
            start: it.start,
            stride: it.stride,
            inputs: it.inputs,
            activations: &it.activations,
        });
        let scaling = self
            .scaling
            .as_ref()
            .map_or_else(|| alloc::vec![[0.0, 1.0]; self.samples.inputs], |it| it.pairs());
        let (batch, slice) = self.sizes();
        let state = [weights, means, squares, average].map(Vec::as_slice);
        Ok(Blueprint { layers: layers.collect(), state, scaling, costs: self.plan.costs, rows, batch, slice })
    }

    /// [`Self::advance`] on an accelerator that was made from this run's [`Self::blueprint`], and has done all its
    /// training since. After an error the run is over, and [`Self::net`] is the best net from before it.
    pub async fn advance_on<A: Accelerator>(&mut self, device: &mut A) -> Result<Option<Checkup>, A::Error> {
        if self.stop.is_some() {
            return Ok(None);
        }
        // So it stays if this fails or is abandoned halfway.
        self.stop = Some(Stop::Failed);
        if !self.state.must_pause(&self.plan) {
            self.train_on(device).await?;
            let (state, Adam { means, squares, average }) = (device.state().await?, &mut self.state.adam);
            for (own, new) in [&mut self.state.net.weights, means, squares, average].into_iter().zip(state) {
                own.iter_mut().zip(new).for_each(|(own, new)| *own = new);
            }
        }
        let (mut scores, mut pending) = (Vec::new(), VecDeque::new());
        let mut slices = self.validation.1.chunks(self.sizes().1);
        loop {
            for rows in slices.by_ref().take(IN_FLIGHT - pending.len()) {
                pending.push_back(device.validate(rows)?);
            }
            let Some(oldest) = pending.pop_front() else { break };
            scores.extend(device.outputs(oldest).await?.iter().map(|[score, ..]| score));
        }
        self.stop = None;
        Ok(self.conclude(self.current_net(), &scores)?)
    }

    async fn train_on<A: Accelerator>(&mut self, device: &mut A) -> Result<(), A::Error> {
        let ((batch, slice), ranks) = (self.sizes(), self.options.has_priorities());
        let (Self { state, plan, samples, .. }, mut pending) = (self, VecDeque::new());
        let (mut batch_entries, mut batch_rows) = (Vec::new(), Vec::new());
        loop {
            // Which rows a pass has depends on how those of the pass before were scored.
            let must_wait = |state: &super::State, is_idle: bool| {
                state.must_pause(plan) || ranks && state.sampler.is_between_passes() && !is_idle
            };
            let (mut entries, mut rows, mut batches) = (Vec::new(), Vec::new(), Vec::new());
            while pending.len() < IN_FLIGHT
                && rows.len() + batch <= slice
                && !must_wait(state, pending.is_empty() && rows.is_empty())
            {
                state.sampler.next_batch(&mut batch_entries, &mut batch_rows);
                entries.extend_from_slice(if ranks { &batch_entries } else { &[] });
                rows.extend_from_slice(&batch_rows);
                let count = batch_rows.len();
                (state.batches, state.rows) = (state.batches + 1, state.rows + count as u64);
                state.tally.rows += count as u64;
                batches.push((count, AdamStep::new(1.0 / count as f32, state.adam_rate, state.batches)));
            }
            if !rows.is_empty() {
                pending.push_back((device.learn(&rows, &batches)?, entries));
                continue;
            }
            let Some((oldest, entries)) = pending.pop_front() else { return Ok(()) };
            let (outputs, mut tally) = (device.outputs(oldest).await?, Tally::default());
            for (at, outputs) in outputs.chunks(samples.outputs).enumerate() {
                let mut urgency = 0.0;
                outputs.iter().for_each(|output| _ = tally.count(&plan.costs, *output, &mut urgency));
                entries.get(at).inspect(|entry| state.sampler.record(**entry, urgency));
            }
            state.tally.add(&tally);
        }
    }

    /// The most rows in a batch and in a call. A call is long enough that its own cost is small.
    fn sizes(&self) -> (usize, usize) {
        let (batch, net) = (self.state.sampler.largest_batch(), &self.state.net);
        (batch, batch.max(((1 << 22) / (net.inputs() + 3 * net.outputs())).min(1 << 14)))
    }
}

/// The calls under way at once, so that the device works while the host does.
const IN_FLIGHT: usize = 3;

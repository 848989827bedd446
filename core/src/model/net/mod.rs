//! A dense feed-forward net that is trained on its hardest examples, toward a chosen trade-off between false
//! positives and false negatives. `docs/net.md` is the manual.
//!
//! [`Samples`] holds rows, a [`Trainer`] makes a [`Net`] of them, and an [`Evaluation`] says how good that is.

pub(crate) mod activation;
pub(crate) mod adam;
pub(crate) mod columns;
pub(crate) mod costs;
pub(crate) mod draws;
pub(crate) mod kernel;
pub(crate) mod lists;
pub(crate) mod metrics;
pub(crate) mod options;
pub(crate) mod pass;
pub(crate) mod reward;
pub(crate) mod samples;
pub(crate) mod scaling;
pub(crate) mod tsv;

use alloc::{vec, vec::Vec};
use core::ops::Range;

use fearless_simd::Level;

pub use activation::Activation;
pub use adam::AdamStep;
pub use costs::Costs;
pub use metrics::{Confusion, Evaluation};
pub use options::{Mixes, NetOptions, Optimizer, Sampling, Sizes};
pub use pass::Pass;
pub use samples::Samples;
pub use tsv::TsvReader;

pub use crate::util::error::NetError;
use crate::util::error::{Error, Fault};
use crate::util::limits::{MAX_NET_LAYERS, MAX_NET_WEIGHTS};
use columns::Columns;
use draws::Draws;
use kernel::LANES;
use pass::TILE;

/// A target or, until a cutoff is chosen, a score is positive from here up.
pub(crate) const MIDDLE: f32 = 0.5;
/// Stands in for a weight of 0 that is to be trained, since 0 itself is an absent edge.
pub(crate) const TINY: f32 = 1e-12;

/// Layers of cells, each joined to all the cells before it. An edge whose weight is 0 is absent, and stays so.
///
/// ```
/// use leveret_core::Level;
/// use leveret_core::net::{Activation, Net, Pass};
///
/// let mut net = Net::new(&[2, 1], Level::baseline())?;
/// net.set_cell(1, 0, Activation::Relu, 0.5, &[1.0, -1.0])?;
///
/// let mut scores = Vec::new();
/// net.predict(&[3.0, 1.0, 0.0, 2.0], &mut Pass::default(), &mut scores)?;
/// assert_eq!(scores, [2.5, 0.0]);
/// # Ok::<(), leveret_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Net {
    pub(crate) layers: Vec<Layer>,
    /// For each layer a row-major matrix with a column for each cell: the biases, then a row for each input.
    pub(crate) weights: Vec<f32>,
    pub(crate) cutoff: f32,
    pub(crate) columns: Columns,
    /// The state of the run that made the net, if that can go on.
    pub(crate) run: Vec<u8>,
    pub(crate) level: Level,
}

#[derive(Debug, Clone)]
pub(crate) struct Layer {
    pub(crate) inputs: usize,
    /// The cells, padded to whole vectors.
    pub(crate) stride: usize,
    /// Where its weights start.
    pub(crate) start: usize,
    /// One for each cell.
    pub(crate) activations: Vec<Activation>,
    /// The distinct ones among them.
    pub(crate) kinds: Vec<Activation>,
}

impl Layer {
    pub(crate) fn cells(&self) -> usize {
        self.activations.len()
    }

    pub(crate) fn biases(&self) -> Range<usize> {
        self.start..self.start + self.stride
    }

    pub(crate) fn edges(&self) -> Range<usize> {
        self.start + self.stride..self.start + self.stride * (self.inputs + 1)
    }

    /// Where a cell's bias is, and then its weights.
    pub(crate) fn slots_of(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        (self.start + cell..self.edges().end).step_by(self.stride)
    }

    /// Gives the cells these activations, over and over.
    pub(crate) fn take_in_turn(&mut self, mix: &[Activation]) {
        self.activations
            .iter_mut()
            .zip(mix.iter().cycle())
            .for_each(|(cell, activation)| *cell = *activation);
        self.find_kinds();
    }

    /// Call it once the activations have changed.
    pub(crate) fn find_kinds(&mut self) {
        self.kinds = Activation::ALL.into_iter().filter(|kind| self.activations.contains(kind)).collect();
    }
}

impl Net {
    /// A net of linear cells and no edges. `dims` has the number of inputs, then each layer's cells. `level` picks
    /// the instruction set; all give the same bits.
    pub fn new(dims: &[usize], level: Level) -> Result<Self, Error> {
        if dims.len() < 2 || dims.contains(&0) {
            return Err(
                NetError::Shape("a net needs inputs and outputs, and a layer at least one cell").into()
            );
        }
        Ok(Self::blank(dims, level)?)
    }

    /// As [`Self::new`], but there may be no inputs.
    pub(crate) fn blank(dims: &[usize], level: Level) -> Result<Self, NetError> {
        let (mut layers, mut start) = (Vec::new(), 0usize);
        for pair in dims.windows(2) {
            let (inputs, stride) = (pair[0], pair[1].checked_next_multiple_of(LANES).unwrap_or(usize::MAX));
            let end = stride.saturating_mul(inputs.saturating_add(1)).saturating_add(start);
            if end > MAX_NET_WEIGHTS || layers.len() == MAX_NET_LAYERS {
                return Err(NetError::TooLarge);
            }
            let (activations, kinds) = (vec![Activation::Linear; pair[1]], vec![Activation::Linear]);
            layers.push(Layer { inputs, stride, start, activations, kinds });
            start = end;
        }
        let (columns, run) = Default::default();
        Ok(Self { layers, weights: vec![0.0; start], cutoff: MIDDLE, columns, run, level })
    }

    /// The number of inputs, then each layer's cells.
    pub fn dims(&self) -> Vec<usize> {
        [self.inputs()].into_iter().chain(self.layers.iter().map(Layer::cells)).collect()
    }

    /// The numbers in a row.
    pub fn inputs(&self) -> usize {
        self.layers[0].inputs
    }

    /// The scores of a row.
    pub fn outputs(&self) -> usize {
        self.layers[self.layers.len() - 1].cells()
    }

    /// The edges that are not absent.
    pub fn edges(&self) -> usize {
        let weights = self.layers.iter().flat_map(|layer| &self.weights[layer.edges()]);
        weights.filter(|weight| **weight != 0.0).count()
    }

    /// A score is positive from here up.
    pub fn cutoff(&self) -> f32 {
        self.cutoff
    }

    /// Takes the cutoff that an evaluation chose.
    pub fn adopt_cutoff(&mut self, evaluation: &Evaluation) {
        self.cutoff = evaluation.cutoff;
    }

    /// Drops the state that resuming needs, which grows with the rows.
    pub fn forget_run(&mut self) {
        self.run = Vec::new();
    }

    /// A cell's activation, bias and weights. `layer` is a position in [`Self::dims`], so it counts from 1.
    pub fn cell(&self, layer: usize, cell: usize) -> Option<(Activation, f32, Vec<f32>)> {
        let layer = self.layers.get(layer.checked_sub(1)?)?;
        let activation = *layer.activations.get(cell)?;
        let mut weights = layer.slots_of(cell).map(|slot| self.weights[slot]);
        Some((activation, weights.next()?, weights.collect()))
    }

    /// Replaces what [`Self::cell`] returns.
    pub fn set_cell(
        &mut self,
        layer: usize,
        cell: usize,
        activation: Activation,
        bias: f32,
        weights: &[f32],
    ) -> Result<(), Error> {
        let layer = self.layers.get_mut(layer.wrapping_sub(1)).filter(|layer| cell < layer.cells());
        let layer = layer.ok_or(NetError::Shape("there is no such cell"))?;
        if weights.len() != layer.inputs || !weights.iter().chain([&bias]).all(|weight| weight.is_finite()) {
            return Err(
                NetError::Shape("a cell needs a finite bias, and a finite weight for each input").into()
            );
        }
        layer
            .slots_of(cell)
            .zip([&bias].into_iter().chain(weights))
            .for_each(|(slot, weight)| self.weights[slot] = *weight);
        layer.activations[cell] = activation;
        layer.find_kinds();
        self.forget_run();
        Ok(())
    }

    /// Appends to `scores` the outputs for `inputs`, which are one row or many, one after another. An error's line
    /// is the row, from 1.
    pub fn predict(&self, inputs: &[f32], pass: &mut Pass, scores: &mut Vec<f32>) -> Result<(), Error> {
        samples::check_rows(inputs, self.inputs(), "input")?;
        let start = scores.len();
        for tile in inputs.chunks(TILE * self.inputs()) {
            pass.begin_dense(self, tile);
            pass.forward(self, false);
            pass.outputs(self).for_each(|outputs| scores.extend_from_slice(outputs));
        }
        self.check_scores(&scores[start..])
    }

    /// The outputs for each of the samples.
    pub fn score(&self, samples: &Samples) -> Result<Vec<f32>, Error> {
        self.check_inputs(samples)?;
        let scores = self.score_rows(samples, &(0..samples.len() as u32).collect::<Vec<_>>());
        self.check_scores(&scores).map(|()| scores)
    }

    /// How well the net does on the samples: at the cutoff that `options` ask for, or else at its own.
    pub fn evaluate(&self, samples: &Samples, options: &NetOptions) -> Result<Evaluation, Error> {
        options.check()?;
        samples.check_classes()?;
        self.check_outputs(samples)?;
        let (scores, rule) = (self.score(samples)?, options.rule().unwrap_or(metrics::Rule::At(self.cutoff)));
        Ok(Evaluation::new(&scores, samples, 0..samples.len(), &options.costs(), rule))
    }

    pub(crate) fn score_rows(&self, samples: &Samples, rows: &[u32]) -> Vec<f32> {
        let (mut pass, mut scores) = (Pass::default(), Vec::with_capacity(rows.len() * self.outputs()));
        for rows in rows.chunks(TILE) {
            samples.forward(self, rows, None, false, &mut pass);
            pass.outputs(self).for_each(|outputs| scores.extend_from_slice(outputs));
        }
        scores
    }

    pub(crate) fn check_inputs(&self, samples: &Samples) -> Result<(), NetError> {
        NetError::check_width("inputs", samples.inputs(), self.inputs())?;
        self.columns.check_same(&samples.columns)
    }

    pub(crate) fn check_outputs(&self, samples: &Samples) -> Result<(), NetError> {
        NetError::check_width("targets", samples.outputs(), self.outputs())
    }

    pub(crate) fn check_scores(&self, scores: &[f32]) -> Result<(), Error> {
        match scores.iter().position(|score| !score.is_finite()) {
            Some(at) => {
                Err(Fault::Structure("the row's inputs are too large for this net: its score overflows")
                    .at((at / self.outputs()) as u64 + 1))
            }
            None => Ok(()),
        }
    }

    /// Optimizers leave every 0 alone, and no bias is ever absent.
    pub(crate) fn wake_biases(&mut self) {
        for layer in &self.layers {
            let biases = self.weights[layer.biases()].iter_mut().take(layer.cells());
            biases.filter(|bias| **bias == 0.0).for_each(|bias| *bias = TINY);
        }
    }

    /// Draws the weights so that each sum varies about as much as one input does. Of the edges into a hidden cell,
    /// the share `density` is kept, and at least one.
    pub(crate) fn randomize(&mut self, density: f32, draws: &mut Draws) {
        for (at, layer) in self.layers.iter().enumerate().filter(|(_, layer)| layer.inputs > 0) {
            let density = if at + 1 < self.layers.len() { density } else { 1.0 };
            let reach = libm::sqrtf(3.0 / (layer.inputs as f32 * density).max(1.0));
            for cell in 0..layer.cells() {
                let sure = draws.below(layer.inputs);
                for (input, slot) in layer.slots_of(cell).skip(1).enumerate() {
                    let is_kept = draws.uniform() < density || input == sure;
                    self.weights[slot] = if is_kept { draws.signed() * reach + TINY } else { 0.0 };
                }
                self.weights[layer.start + cell] = 0.1 * draws.signed();
            }
        }
    }
}

//! A dense feed-forward net that is trained on its hardest examples, toward a chosen trade-off between false
//! positives and false negatives. `docs/net.md` is the manual.
//!
//! [`Samples`] holds rows, a trainer makes a [`Net`] of them, and an [`Evaluation`] says how good that net is.
//! A neuron is called a cell and a connection an edge, as in BBTools' files.

mod activation;
pub(crate) mod adam;
mod check;
pub(crate) mod columns;
pub(crate) mod costs;
pub(crate) mod cutoff;
mod dataset;
mod decimal_marks;
pub(crate) mod kernel;
mod layer;
pub(crate) mod lists;
mod metrics;
mod options;
pub(crate) mod pass;
pub(crate) mod reward;
pub(crate) mod rng;
mod samples;
pub(crate) mod scaling;
pub(crate) mod tsv;

use alloc::{vec, vec::Vec};

use fearless_simd::Level;

pub use activation::Activation;
#[doc(hidden)]
pub use adam::AdamStep;
#[doc(hidden)]
pub use costs::{Costs, ScoredOutput};
pub use dataset::ReadFor;
pub(crate) use layer::Layer;
pub use metrics::{Confusion, Evaluation};
pub use options::{BestBy, Mixes, NetOptions, Optimizer, Sampling, Sizes};
pub use pass::Pass;
pub use samples::Samples;
pub use tsv::TsvReader;

pub use crate::util::error::NetError;
use crate::util::error::{Error, Fault};
use crate::util::limits::{MAX_NET_LAYERS, MAX_NET_WEIGHTS};
use crate::util::math::sqrtf;
use columns::Columns;
use cutoff::CutoffRule;
use pass::TILE;
use rng::CounterRng;

/// A target is positive from this value up. So is a score, until a cutoff has been chosen.
pub(crate) const MIDDLE: f32 = 0.5;
/// The value that stands in for a trainable weight of 0, since 0 itself marks an absent edge.
pub(crate) const TINY: f32 = 1e-12;

/// Layers of cells, each joined to all the cells before it. An edge whose weight is 0 is absent, and stays so.
///
/// ```
/// use leveret_core::Level;
/// use leveret_core::net::{Activation, Cell, Net, Pass};
///
/// let mut net = Net::new(&[2, 1], Level::baseline())?;
/// net.set_cell(1, 0, &Cell { activation: Activation::Relu, bias: 0.5, weights: vec![1.0, -1.0] })?;
///
/// let mut scores = Vec::new();
/// net.predict(&[3.0, 1.0, 0.0, 2.0], &mut Pass::default(), &mut scores)?;
/// assert_eq!(scores, [2.5, 0.0]);
/// # Ok::<(), leveret_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Net {
    pub(crate) layers: Vec<Layer>,
    /// The biases and weights of all layers. [`Layer`] describes their order.
    pub(crate) weights: Vec<f32>,
    pub(crate) cutoff: f32,
    pub(crate) columns: Columns,
    /// The stored state of the run that made the net. It is empty if that run cannot be resumed.
    pub(crate) run: Vec<u8>,
    pub(crate) level: Level,
}

/// One neuron, whose value is `activation(bias + Σ weights[i] · input[i])`.
#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    /// The function that is applied to the sum.
    pub activation: Activation,
    /// The constant term of the sum.
    pub bias: f32,
    /// The weight of each cell or input in the layer before.
    pub weights: Vec<f32>,
}

impl Net {
    /// Makes a net of linear cells and no edges. `dims` has the number of inputs, then each layer's cells. `level`
    /// picks the instruction set; all give the same bits.
    pub fn new(dims: &[usize], level: Level) -> Result<Self, Error> {
        if dims.len() < 2 || dims.contains(&0) {
            let why = "a net needs inputs and outputs, and a layer at least one cell";
            return Err(NetError::Shape(why).into());
        }
        Ok(Self::blank(dims, level)?)
    }

    /// Returns the number of inputs, then each layer's cells.
    pub fn dims(&self) -> Vec<usize> {
        let mut dims = vec![self.inputs()];
        dims.extend(self.layers.iter().map(Layer::cells));
        dims
    }

    /// Returns the number of inputs in a row.
    pub fn inputs(&self) -> usize {
        self.layers[0].inputs
    }

    /// Returns the number of scores that a row gets.
    pub fn outputs(&self) -> usize {
        self.layers[self.layers.len() - 1].cells()
    }

    /// Counts the edges that are not absent.
    pub fn edges(&self) -> usize {
        let weights = self.layers.iter().flat_map(|layer| &self.weights[layer.edges()]);
        weights.filter(|weight| **weight != 0.0).count()
    }

    /// Returns the lowest score that is called positive.
    pub fn cutoff(&self) -> f32 {
        self.cutoff
    }

    /// Takes the cutoff that an evaluation chose.
    pub fn adopt_cutoff(&mut self, evaluation: &Evaluation) {
        self.cutoff = evaluation.cutoff;
    }

    /// Drops the state that resuming needs, which grows with the number of rows.
    pub fn forget_run(&mut self) {
        self.run = Vec::new();
    }

    /// Returns a copy of one cell. `layer` is a position in [`Self::dims`], so it counts from 1.
    pub fn cell(&self, layer: usize, cell: usize) -> Option<Cell> {
        let layer = self.layers.get(layer.checked_sub(1)?)?;
        let activation = *layer.activations().get(cell)?;
        let mut numbers = layer.slots_of(cell).map(|slot| self.weights[slot]);
        let bias = numbers.next()?;
        Some(Cell { activation, bias, weights: numbers.collect() })
    }

    /// Replaces the cell that [`Self::cell`] returns.
    pub fn set_cell(&mut self, layer: usize, cell: usize, new: &Cell) -> Result<(), Error> {
        let layer = layer.checked_sub(1).and_then(|index| self.layers.get_mut(index));
        let Some(layer) = layer.filter(|layer| cell < layer.cells()) else {
            return Err(NetError::Shape("there is no such cell").into());
        };
        let numbers = core::iter::once(&new.bias).chain(&new.weights);
        if new.weights.len() != layer.inputs || !numbers.clone().all(|number| number.is_finite()) {
            let why = "a cell needs a finite bias, and a finite weight for each input";
            return Err(NetError::Shape(why).into());
        }
        for (slot, number) in layer.slots_of(cell).zip(numbers) {
            self.weights[slot] = *number;
        }
        layer.set_activation(cell, new.activation);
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
            self.finish_tile(pass, scores);
        }
        self.check_scores(&scores[start..])
    }

    /// Returns the outputs for each of the samples.
    pub fn score(&self, samples: &Samples) -> Result<Vec<f32>, Error> {
        self.check_inputs(samples)?;
        let scores = self.score_rows(samples, &samples.all_rows());
        self.check_scores(&scores)?;
        Ok(scores)
    }

    /// Measures how well the net does on the samples: at the cutoff that `options` ask for, or else at its own.
    pub fn evaluate(&self, samples: &Samples, options: &NetOptions) -> Result<Evaluation, Error> {
        options.check()?;
        samples.check_classes()?;
        self.check_outputs(samples)?;
        let scores = self.score(samples)?;
        let rule = options.cutoff_rule().unwrap_or(CutoffRule::Fixed(self.cutoff));
        Ok(Evaluation::new(&scores, samples, &samples.all_rows(), &options.costs(), rule))
    }

    /// Makes a net as [`Self::new`] does, but allows one with no inputs.
    fn blank(dims: &[usize], level: Level) -> Result<Self, NetError> {
        let mut layers = Vec::new();
        let mut length = 0;
        for pair in dims.windows(2) {
            if layers.len() == MAX_NET_LAYERS {
                return Err(NetError::TooLarge);
            }
            let layer = Layer::within(MAX_NET_WEIGHTS, length, pair[0], pair[1]).ok_or(NetError::TooLarge)?;
            length = layer.edges().end;
            layers.push(layer);
        }
        Ok(Self {
            layers,
            weights: vec![0.0; length],
            cutoff: MIDDLE,
            columns: Columns::default(),
            run: Vec::new(),
            level,
        })
    }

    /// Returns the outputs for some of the samples, which must fit the net.
    pub(crate) fn score_rows(&self, samples: &Samples, rows: &[u32]) -> Vec<f32> {
        let mut pass = Pass::default();
        let mut scores = Vec::with_capacity(rows.len() * self.outputs());
        for tile in rows.chunks(TILE) {
            pass.begin_samples(self, samples, tile, None);
            self.finish_tile(&mut pass, &mut scores);
        }
        scores
    }

    /// Runs the tile that `pass` has begun through the layers, and appends its outputs to `scores`.
    #[inline]
    fn finish_tile(&self, pass: &mut Pass, scores: &mut Vec<f32>) {
        pass.forward_to_predict(self);
        for outputs in pass.outputs(self) {
            scores.extend_from_slice(outputs);
        }
    }

    /// Refuses samples that the net cannot be trained or validated on.
    pub(crate) fn check_fits(&self, samples: &Samples) -> Result<(), NetError> {
        self.check_inputs(samples)?;
        self.check_outputs(samples)
    }

    fn check_inputs(&self, samples: &Samples) -> Result<(), NetError> {
        NetError::check_width("inputs", samples.inputs(), self.inputs())?;
        self.columns.check_same(samples.columns())
    }

    fn check_outputs(&self, samples: &Samples) -> Result<(), NetError> {
        NetError::check_width("targets", samples.outputs(), self.outputs())
    }

    fn check_scores(&self, scores: &[f32]) -> Result<(), Error> {
        let Some(position) = scores.iter().position(|score| !score.is_finite()) else { return Ok(()) };
        let row = (position / self.outputs()) as u64 + 1;
        Err(Fault::Structure("the row's inputs are too large for this net: its score overflows").at(row))
    }

    /// Replaces each bias of 0 with [`TINY`]. The optimizers take a 0 for an absent edge, and no bias is absent.
    pub(crate) fn make_biases_trainable(&mut self) {
        for layer in &self.layers {
            for bias in &mut self.weights[layer.biases()][..layer.cells()] {
                if *bias == 0.0 {
                    *bias = TINY;
                }
            }
        }
    }

    /// Draws the weights uniformly from ±√(3 / fan-in), so that each sum varies about as much as one input does
    /// (LeCun's initialization). Of the edges into a hidden cell, the share `density` is kept, and at least one.
    pub(crate) fn randomize(&mut self, density: f32, rng: &mut CounterRng) {
        let last = self.layers.len() - 1;
        for (index, layer) in self.layers.iter().enumerate().filter(|(_, layer)| layer.inputs > 0) {
            let density = if index < last { density } else { 1.0 };
            let fan_in = (layer.inputs as f32 * density).max(1.0);
            let bound = sqrtf(3.0 / fan_in);
            for cell in 0..layer.cells() {
                let always_kept = rng.below(layer.inputs);
                for (input, slot) in layer.slots_of(cell).skip(1).enumerate() {
                    let is_kept = rng.uniform() < density || input == always_kept;
                    self.weights[slot] = if is_kept { rng.signed() * bound + TINY } else { 0.0 };
                }
                self.weights[layer.start + cell] = 0.1 * rng.signed();
            }
        }
    }
}

//! The gradient of the loss over one part of the data.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::data::{Event, Label};
use crate::kernel::slot;
use crate::learner::{Learner, Scratch};
use crate::model::Bounds;
use crate::model::block::{Block, CombineRule};
use crate::train::average::Exchange;
use crate::train::callback::EventInfo;
use crate::util::error::Error;

/// The derivatives of the loss by each weight, summed over the events of a pass.
///
/// For an event with the terms `x`, whose loss has the derivatives `l'` and `l''` by the score:
///
/// ```text
/// slope[i]     += importance * l'  * x[i]
/// curvature[i] += importance * l'' * x[i]^2
/// ```
#[derive(Debug)]
pub struct Gradient {
    sums: Vec<Derivatives>,
    /// A bit for each weight that any event has had.
    touched: Vec<u32>,
    loss: PassLoss,
    /// The range of the labels so far, and of 0.
    labels: Bounds,
    /// The loss function as it was when the pass began.
    objective: ObjectiveState,
}

#[derive(Debug, Clone, Copy, Default, bytemuck::Zeroable)]
struct Derivatives {
    slope: f64,
    curvature: f64,
}

/// What the labels can change of the function that is minimized.
#[derive(Debug, Clone, Copy, PartialEq)]
struct ObjectiveState {
    bounds: Bounds,
    first_class: u32,
}

/// What a pass sums besides the gradient. Checkpoints store the fields in this order.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct PassLoss {
    pub(super) loss: f64,
    /// The sum of each event's importance times its number of terms.
    pub(super) terms: f64,
    pub(super) importance: f64,
    has_shifted: bool,
}

/// The weights that a pass was made at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PassKind {
    /// The learner's own, which it gives to the search. Of several learners, one does.
    StartWithWeights,
    /// The learner's own, which another learner gives to the search.
    Start,
    /// Those that the search has written.
    Trial,
}

impl Gradient {
    /// Makes the sums for a learner's weights, which from here on owe no penalty.
    pub fn new(learner: &mut Learner) -> Result<Self, Error> {
        let weights = &mut learner.weight_table_mut()?.weights;
        weights.apply_penalties();
        // Each pass goes through the whole table.
        weights.spread();
        let slots = weights.slots();
        let bits = weights.layout.bits;
        Ok(Self {
            sums: bytemuck::try_zeroed_vec(slots).map_err(|()| Error::OutOfMemory { bits })?,
            touched: vec![0; slots.div_ceil(32)],
            loss: PassLoss::default(),
            labels: Bounds::default(),
            objective: ObjectiveState::of(learner)?,
        })
    }

    /// Begins a pass, at the weights that a [`Search`](super::Search) has written, if any.
    pub fn begin_pass(&mut self, learner: &mut Learner, point: &[Block]) -> Result<(), Error> {
        self.objective = ObjectiveState::of(learner)?;
        let weights = &mut learner.weight_table_mut()?.weights;
        for block in point {
            block.visit(|slot, &[value]| {
                if slot < weights.slots() {
                    *weights.entry_mut(slot).weight = value;
                    self.touched[slot / 32] |= 1 << (slot % 32);
                }
            });
        }
        Ok(())
    }

    /// Adds an event of a run whose callback has asked for its prediction, unless it is held out.
    pub fn observe(&mut self, info: &mut EventInfo) -> Result<(), Error> {
        if info.is_held_out() { Ok(()) } else { self.add_event(info.learner, info.event, info.scratch) }
    }

    /// Adds the event that `learner` has just predicted in `scratch`.
    pub fn add_event(
        &mut self,
        learner: &Learner,
        event: &Event,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let model = learner.weight_table()?;
        let weights = &model.weights;
        let loss = &model.regressor.loss;
        let first_class = learner.state.first_class.unwrap_or(1);
        let importance = f64::from(event.weight);
        let regression_score = scratch.raw_score();
        let mut scorer = model.regressor.scorer(scratch.model());
        for head in 0..weights.layout.heads {
            let (label, score) = match event.label {
                Label::Value { target, .. } => (target, regression_score),
                Label::Class(class) => {
                    let label = if class - first_class == head { 1.0 } else { -1.0 };
                    (label, scorer.predict(weights, head, 0.0).raw)
                }
                _ => break,
            };
            self.labels = self.labels.union(Bounds { lowest: label, highest: label });
            let prediction = weights.bounds.clamp(score);
            let slope = loss.derivative(prediction, label);
            // Past the range of predictions, the loss goes on as a straight line, so that this is its slope.
            let value = f64::from(loss.value(prediction, label) * loss.objective_scale())
                + f64::from(slope) * f64::from(score - prediction);
            let by_score = Derivatives {
                slope: f64::from(slope) * importance,
                curvature: f64::from(loss.second_derivative(slope, label)) * importance,
            };
            let terms = scorer.terms();
            for (hash, value) in terms.iter().filter(|(_, value)| value.is_finite()) {
                let slot = slot(hash, head, self.sums.len());
                let value = f64::from(value);
                let sums = &mut self.sums[slot];
                sums.slope += by_score.slope * value;
                sums.curvature += by_score.curvature * value * value;
                self.touched[slot / 32] |= 1 << (slot % 32);
            }
            self.loss.loss += value * importance;
            self.loss.terms += terms.len as f64 * importance;
            self.loss.importance += importance;
        }
        Ok(())
    }

    /// Ends the pass, and writes its sums over the blocks of `out`. A row is a weight's slope and curvature, and at the
    /// start of the search also how far the weight is from its initial value.
    pub fn end_pass<H>(
        &mut self,
        learner: &mut Learner,
        kind: PassKind,
        out: &mut Exchange<H>,
    ) -> Result<PassLoss, Error> {
        let blocks = out.resize(learner.blocks());
        let model = learner.weight_table_mut()?;
        model.regressor.track(&mut model.weights, self.labels.lowest);
        model.regressor.track(&mut model.weights, self.labels.highest);
        let weights = &model.weights;
        let initial = weights.layout.initial_weight;
        for (number, block) in blocks.iter_mut().enumerate() {
            let touched = |slot: usize| self.touched.get(slot / 32).copied().unwrap_or(0);
            let mut take_sums = |slot: usize| {
                let Derivatives { slope, curvature } = core::mem::take(&mut self.sums[slot]);
                [slope as f32, curvature as f32]
            };
            if kind == PassKind::Trial {
                block.write(number, CombineRule::Sum, [0.0; 2], touched, take_sums);
                continue;
            }
            let mask = |slot| touched(slot) | weights.changed_mask(slot, initial, []);
            block.write(number, CombineRule::Sum, [0.0; 3], mask, |slot| {
                let [slope, curvature] = take_sums(slot);
                let offset = if kind == PassKind::StartWithWeights {
                    weights.entry(slot).weight - initial
                } else {
                    0.0
                };
                [slope, curvature, offset]
            });
        }
        let has_shifted = ObjectiveState::of(learner)? != self.objective;
        Ok(PassLoss { has_shifted, ..core::mem::take(&mut self.loss) })
    }
}

impl ObjectiveState {
    fn of(learner: &Learner) -> Result<Self, Error> {
        let bounds = learner.weight_table()?.weights.bounds;
        Ok(Self { bounds, first_class: learner.state.first_class.unwrap_or(1) })
    }
}

impl PassLoss {
    /// Adds the sums over another part of the data.
    pub fn combine(&mut self, other: &Self) {
        self.loss += other.loss;
        self.terms += other.terms;
        self.importance += other.importance;
        self.has_shifted |= other.has_shifted;
    }

    /// Whether the labels widened the range of predictions or showed where classes start. The loss was then not one
    /// function all through the pass, which must be made again.
    pub fn has_shifted(&self) -> bool {
        self.has_shifted
    }
}

//! The gradient of the loss over one part of the data.

use alloc::{vec, vec::Vec};

use super::PassLoss;
use crate::data::{Event, Label};
use crate::kernel::slot;
use crate::learner::{Learner, Scratch};
use crate::train::average::{Block, Exchange, Rule};
use crate::util::error::Error;

/// Sums over the events of a pass.
#[derive(Debug)]
pub struct Gradient {
    /// For each weight, the loss's first and second derivative by it.
    sums: Vec<[f64; 2]>,
    /// A bit for each weight that any event has had.
    touched: Vec<u32>,
    slope: PassLoss,
    /// The lowest and the highest.
    labels: [f32; 2],
    /// As it was when the pass began.
    frame: Frame,
}

/// The range of predictions, and the first class.
type Frame = (f32, f32, u32);

fn frame(learner: &Learner) -> Frame {
    (
        learner.table().weights.bounds.lowest,
        learner.table().weights.bounds.highest,
        learner.state.first_class.unwrap_or(1),
    )
}

impl Gradient {
    /// For a learner's weights, which from here on owe no penalty.
    pub fn new(learner: &mut Learner) -> Result<Self, Error> {
        let weights = &mut learner.table_mut().weights;
        weights.settle();
        let (slots, bits) = (weights.table.len(), weights.layout.bits);
        let sums = bytemuck::try_zeroed_vec(slots).map_err(|()| Error::OutOfMemory { bits })?;
        Ok(Self {
            sums,
            touched: vec![0; slots.div_ceil(32)],
            slope: PassLoss::default(),
            labels: [0.0; 2],
            frame: frame(learner),
        })
    }

    /// Adds the event that `learner` has just predicted in `scratch`.
    pub fn add(&mut self, learner: &Learner, event: &Event, scratch: &mut Scratch) {
        let (first_class, models) =
            (learner.state.first_class.unwrap_or(1), learner.table().weights.layout.models);
        let scored = scratch.raw_score();
        let mut engine = learner.table().regressor.scorer(scratch.model());
        let weights = &learner.table().weights;
        for offset in 0..models {
            let (label, raw) = match event.label {
                Label::Value { target, .. } => (target, scored),
                Label::Class(class) => (
                    if class - first_class == offset { 1.0 } else { -1.0 },
                    engine.predict(weights, offset, 0.0).raw,
                ),
                _ => return,
            };
            self.labels = [self.labels[0].min(label), self.labels[1].max(label)];
            let (loss, clamped, importance) =
                (&engine.regressor.loss, weights.bounds.clamp(raw), f64::from(event.weight));
            let slope = loss.slope(clamped, label);
            // Past the range of predictions, the loss goes on as a straight line, so that this is its slope.
            let value = f64::from(loss.value(clamped, label) * loss.share_minimized())
                + f64::from(slope) * f64::from(raw - clamped);
            let (first, second) =
                (f64::from(slope) * importance, f64::from(loss.curvature(slope, label)) * importance);
            let terms = engine.terms();
            for (hash, value) in terms.iter().filter(|(_, value)| value.is_finite()) {
                let (slot, value) = (slot(hash, offset, self.sums.len()), f64::from(value));
                let sums = &mut self.sums[slot];
                *sums = [sums[0] + first * value, sums[1] + second * value * value];
                self.touched[slot / 32] |= 1 << (slot % 32);
            }
            self.slope.loss += value * importance;
            self.slope.terms += terms.len as f64 * importance;
            self.slope.importance += importance;
        }
    }

    /// Ends the pass. At the `start` of the search, it also says whether this is the one learner that gives its weights.
    pub fn take<H>(&mut self, learner: &mut Learner, start: Option<bool>, out: &mut Exchange<H>) -> PassLoss {
        let table = learner.table_mut();
        for label in self.labels {
            table.regressor.track(&mut table.weights, label);
        }
        let weights = &learner.table().weights;
        let usual = weights.layout.initial_weight;
        for (number, block) in out.resize(learner.blocks()).iter_mut().enumerate() {
            let touched = |slot: usize| self.touched.get(slot / 32).copied().unwrap_or(0);
            let mut sums = |slot: usize| core::mem::take(&mut self.sums[slot]).map(|sum| sum as f32);
            let Some(gives_start) = start else {
                block.fill((number, Rule::Sum), [0.0; 2], touched, sums);
                continue;
            };
            let mask = |slot| touched(slot) | weights.in_use(slot, usual, []);
            block.fill((number, Rule::Sum), [0.0; 3], mask, |slot| {
                let [first, second] = sums(slot);
                [first, second, if gives_start { weights.table[slot] - usual } else { 0.0 }]
            });
        }
        PassLoss { has_shifted: frame(learner) != self.frame, ..core::mem::take(&mut self.slope) }
    }

    /// Begins a pass, at the weights that a [`Search`](super::Search) has written, if any.
    pub fn move_to(&mut self, learner: &mut Learner, point: &[Block]) {
        self.frame = frame(learner);
        let table = &mut learner.table_mut().weights.table;
        for block in point {
            block.visit(|slot, &[value]| {
                if let Some(weight) = table.get_mut(slot) {
                    *weight = value;
                    self.touched[slot / 32] |= 1 << (slot % 32);
                }
            });
        }
    }
}

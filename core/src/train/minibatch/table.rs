//! A learner's table of weights, as a backend copies it and puts it back.

use crate::learner::Learner;
use crate::model::Bounds;
use crate::model::linear::Weights;
use crate::util::error::Error;

/// A weight, and then the two floats that its update rule keeps, as kernels lay them out.
pub type Cell = [f32; 3];

/// The weights of a model that is one table of them.
#[derive(Debug, Clone, Copy)]
pub struct WeightTable<'a>(pub(super) &'a Weights);

impl WeightTable<'_> {
    /// The number of weights.
    pub fn slots(self) -> usize {
        self.0.slots()
    }

    /// A weight, with its penalties paid, and its state.
    #[inline]
    pub fn cell(self, slot: usize) -> Cell {
        let entry = self.0.entry(slot);
        let mut cell = [self.0.penalize(entry.weight), 0.0, 0.0];
        for (own, state) in cell[1..].iter_mut().zip(entry.state) {
            *own = *state;
        }
        cell
    }

    /// What every weight was before any learning.
    pub fn initial_weight(self) -> f32 {
        self.0.layout.initial_weight
    }

    /// The lowest and the highest prediction, to which scores are clamped.
    pub fn prediction_range(self) -> [f32; 2] {
        [self.0.bounds.lowest, self.0.bounds.highest]
    }
}

#[doc(hidden)]
impl Learner {
    /// The model's weights, unless it is not one table of them.
    pub fn weights(&self) -> Result<WeightTable<'_>, Error> {
        Ok(WeightTable(&self.weight_table()?.weights))
    }

    /// Gets a large table ready for work that goes through all its slots, and not only those in use.
    pub fn spread_weights(&mut self) {
        if let Ok(table) = self.weight_table_mut() {
            table.weights.spread();
        }
    }

    /// Takes these for its weights and its range of predictions, and keeps its update rule's state.
    pub fn adopt_weights(&mut self, weights: &[f32], [lowest, highest]: [f32; 2]) -> Result<(), Error> {
        let own = &mut self.weight_table_mut()?.weights;
        own.apply_penalties();
        own.bounds = Bounds { lowest, highest };
        for (slot, &new) in (0..own.slots()).zip(weights) {
            // Pages that hold only zeros stay untouched.
            if own.entry(slot).weight != new {
                *own.entry_mut(slot).weight = new;
            }
        }
        Ok(())
    }
}

/// Replaces the cells at these slots.
pub(super) fn set_cells(weights: &mut Weights, cells: &[(u32, Cell)]) {
    weights.apply_penalties();
    for (slot, [weight, state @ ..]) in cells {
        let entry = weights.entry_mut(*slot as usize);
        *entry.weight = *weight;
        for (own, new) in entry.state.iter_mut().zip(state) {
            *own = *new;
        }
    }
}

//! `--minibatch`: a linear model that scores many examples with the same weights, and then takes one step.
//!
//! Events become [`Examples`], which a [`Backend`] takes in and learns: [`Cpu`] here, or a device in `leveret-gpu`.
//! A [`Trainer`] works out each [`Step`], so that all backends take the same ones, and puts the result back in an
//! ordinary [`Learner`].

mod cpu;
mod examples;
mod feed;
mod intake;
mod layout;
mod objective;
mod outline;
mod schedule;
mod trainer;

use alloc::vec::Vec;

pub use cpu::Cpu;
pub use examples::{Examples, Extent, Target};
pub use feed::{Chunk, Feed, Source, Store};
pub use layout::{Crossing, Layout};
pub use objective::Objective;
pub use outline::Outline;
pub use schedule::Step;
pub use trainer::{Prepared, Trainer};

use crate::config::{Config, Use};
use crate::learner::Learner;
use crate::util::error::ConfigError;

/// The most examples in a minibatch.
pub const MOST_EXAMPLES: usize = 1 << 24;

/// Where the weights are while they are trained.
#[allow(async_fn_in_trait, reason = "in a browser, no future of a device is `Send`")]
pub trait Backend: Store {
    /// Takes a step for each of the extents that `loaded` was loaded with. It need not wait for them.
    fn learn(&mut self, loaded: &Self::Loaded, steps: &[Step]) -> Result<(), Self::Error>;

    /// For each call of [`Self::learn`] since the last of this one, the weighted loss of the examples that were
    /// learned, and of those held out.
    async fn losses(&mut self) -> Result<Vec<[f64; 2]>, Self::Error>;

    /// Shows `visit` every cell, a run at a time, with the slot of the run's first.
    async fn read(&mut self, visit: &mut dyn FnMut(usize, &[Cell])) -> Result<(), Self::Error>;
}

/// A weight, and the two floats that its update rule keeps.
pub type Cell = [f32; 3];

impl Config {
    /// Refuses the flags that minibatches of `size` cannot honour.
    pub fn check_minibatch(&self, size: usize) -> Result<(), ConfigError> {
        if !(1..=MOST_EXAMPLES).contains(&size) {
            return Err(ConfigError::OutOfRange { flag: "minibatch", range: "from 1 to 16777216" });
        }
        self.check_use(Use::Minibatch)
    }
}

impl Learner {
    /// The length of the weight table.
    pub fn slots(&self) -> usize {
        self.table().weights.table.len()
    }

    /// A weight, with its penalties paid, and its state.
    #[inline]
    pub fn cell(&self, slot: usize) -> Cell {
        let (weights, mut cell) = (&self.table().weights, [0.0; 3]);
        cell[0] = weights.settled(slot);
        cell[1..].iter_mut().zip(weights.state_of(slot)).for_each(|(own, state)| *own = *state);
        cell
    }

    /// What every weight was before any learning.
    pub fn initial_weight(&self) -> f32 {
        self.table().weights.layout.initial_weight
    }

    /// What predictions are clamped to.
    pub fn prediction_range(&self) -> [f32; 2] {
        [self.table().weights.bounds.lowest, self.table().weights.bounds.highest]
    }

    /// Takes these for its weights and its range of predictions, and keeps its update rule's state.
    pub fn adopt_weights(&mut self, weights: &[f32], range: [f32; 2]) {
        let own = &mut self.table_mut().weights;
        own.settle();
        [own.bounds.lowest, own.bounds.highest] = range;
        // Pages that hold only zeros stay untouched.
        own.table
            .iter_mut()
            .zip(weights)
            .filter(|(own, new)| **own != **new)
            .for_each(|(own, new)| *own = *new);
    }

    /// Replaces the cells at these slots.
    pub(crate) fn set_cells(&mut self, cells: &[(u32, Cell)]) {
        let weights = &mut self.table_mut().weights;
        weights.settle();
        for (slot, cell) in cells {
            weights.table[*slot as usize] = cell[0];
            weights
                .state_of_mut(*slot as usize)
                .iter_mut()
                .zip(&cell[1..])
                .for_each(|(own, new)| *own = *new);
        }
    }
}

//! Exploration: a model's estimates become probabilities, and a logged outcome becomes regression targets.
//!
//! A [`policy`] is a pure function from estimates to probabilities. An [`Algorithm`] gets those estimates from any
//! [`Model`], and teaches it outcomes through a [`cost_estimator`].

mod algorithm;
mod cost_estimator;
mod cost_range;
mod distribution;
mod policy;
mod round;

use alloc::{boxed::Box, vec, vec::Vec};

pub(crate) use algorithm::{Algorithm, Purpose, UpperConfidence, new as new_algorithm};
pub(crate) use distribution::{draw_to_front, sample};
pub(crate) use round::{Round, RoundBuffers};

pub use crate::data::Ranked;
use crate::model::Model;

impl Ranked {
    /// Whether Vowpal Wabbit's format shows something other than [`Self::probability`].
    #[doc(hidden)]
    pub fn prints_unnormalized(&self) -> bool {
        self.weight != self.probability
    }
}

/// Everything that is learned: a model, and the counts that exploration keeps beside it.
pub(crate) struct Learned {
    pub model: Box<dyn Model>,
    /// The events learned, for the policies that explore less as they go.
    pub rounds: u64,
    /// For each of the model's heads.
    pub logged: Vec<Logged>,
}

impl Learned {
    pub fn new(model: Box<dyn Model>, heads: usize) -> Self {
        Self { model, rounds: 0, logged: vec![Logged::default(); heads] }
    }
}

/// The events that a head has learned under `--cb_type mtr`, and the actions that they offered. The average number of
/// actions scales the importance weights back to about 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Logged {
    pub events: u64,
    pub actions: u64,
}

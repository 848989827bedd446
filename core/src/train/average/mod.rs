//! Averaging models, as Vowpal Wabbit does: each weight by how much each learner has learned of it.
//!
//! Each learner gives its [`MergeState`] and packs its weights in [`Block`]s. Those are combined along the tree, and
//! every learner then adopts the one and unpacks the others, after which all have the same model.

mod block;
mod exchange;
mod merge;
mod merge_state;
mod tables;

pub use block::Block;
pub(crate) use block::Rule;
pub use exchange::{ByBlock, Exchange};
pub use merge_state::MergeState;

use crate::learner::Learner;
use crate::util::error::ConfigError;

impl Learner {
    /// Refuses the learners whose models cannot be averaged.
    pub fn check_averaging(&self) -> Result<(), ConfigError> {
        let refused = [("auto", self.config.auto), ("net", self.config.net.is_some())];
        refused
            .into_iter()
            .find(|(_, is_set)| *is_set)
            .map_or(Ok(()), |(flag, _)| Err(ConfigError::Conflict(flag, "replicas, a cluster or merge")))
    }
}

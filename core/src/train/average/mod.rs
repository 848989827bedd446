//! Averaging models, as Vowpal Wabbit does: each weight by how much each learner has learned of it.
//!
//! Each learner gives its [`MergeState`] and packs its weights in [`Block`]s. Those are combined along the tree, and
//! every learner then adopts the one and unpacks the others, after which all have the same model.

mod exchange;
mod merge;
mod merge_state;

pub use crate::model::block::Block;
pub(crate) use crate::model::block::Rule;
pub use exchange::{ByBlock, Exchange};
pub use merge_state::MergeState;

use crate::learner::Learner;
use crate::util::error::ConfigError;

impl Learner {
    /// Refuses the learners whose models cannot be averaged.
    pub fn check_averaging(&self) -> Result<(), ConfigError> {
        self.config.check_use(crate::config::Use::Averaging)
    }

    /// How many blocks its weights take.
    pub fn blocks(&self) -> usize {
        self.learned.model.blocks()
    }

    /// Writes out one of them, after [`Self::experience`] and with the same `share`.
    pub fn pack(&self, number: usize, share: f32, block: &mut Block) {
        self.learned.model.pack(number, share, block);
    }

    /// Takes the weights of a combined block for its own.
    pub fn unpack(&mut self, block: &Block) {
        self.learned.model.unpack(block);
    }

    #[deprecated(note = "get weight_table() once, as a Result, and pass it on; this can panic")]
    pub(crate) fn table(&self) -> &crate::model::linear::LinearModel {
        self.weight_table().unwrap()
    }

    #[deprecated(note = "get weight_table_mut() once, as a Result, and pass it on; this can panic")]
    pub(crate) fn table_mut(&mut self) -> &mut crate::model::linear::LinearModel {
        self.weight_table_mut().unwrap()
    }
}

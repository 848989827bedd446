//! Averaging models, as Vowpal Wabbit does: each weight by how much each learner has learned of it.
//!
//! Each learner gives its [`MergeState`] and packs its weights in [`Block`]s. Those are combined along the tree, and
//! every learner then adopts the one and unpacks the others, after which all have the same model.
//!
//! With `w[k]` for learner k's value of a weight or of a float of its state, the average is
//!
//! ```text
//! sum(s[k] * w[k]) / sum(s[k])
//! ```
//!
//! where `s[k]` is the sum of squared gradients that the learner's update rule keeps for that weight, or the learner's
//! `share` under a rule that keeps none. Two partial averages `a` and `b` combine as
//!
//! ```text
//! s = s[a] + s[b]        w = w[a] + (w[b] - w[a]) * s[b] / s
//! ```
//!
//! which cannot overflow, and keeps the bits of a value on which both agree.
//!
//! The default policy has no blocks. Its learners add up their [`Posterior`]s instead.

mod exchange;
mod known_input;
mod merge;
mod merge_state;
mod posterior;

pub use exchange::{ByBlock, Exchange};
pub use known_input::KnownInput;
pub use merge::{Models, merge};
pub use merge_state::MergeState;
pub use posterior::Posterior;

use crate::learner::Learner;
pub use crate::model::block::Block;

#[doc(hidden)]
impl Learner {
    /// The number of blocks that the model's weights take.
    pub fn blocks(&self) -> usize {
        self.learned.model.blocks()
    }

    /// Writes out one of the blocks, after [`Self::merge_state`] and with the same `share`.
    pub fn pack(&self, number: usize, share: f32, block: &mut Block) {
        self.learned.model.pack(number, share, block);
    }

    /// Takes the weights of a combined block for its own.
    pub fn unpack(&mut self, block: &Block) {
        self.learned.model.unpack(block);
    }
}

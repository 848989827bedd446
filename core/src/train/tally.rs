//! The sums of a run, which several learners add up.

use serde::{Deserialize, Serialize};

use crate::learner::Totals;

/// A run's sums, to be combined with those of the other learners that share its data.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub(crate) totals: Totals,
    pub(crate) holdout: Totals,
    pub(crate) pass_holdout: Totals,
    /// Of this pass: the events learned, the malformed ones, and those passed over.
    pub(crate) counts: [u64; 3],
}

impl Tally {
    /// Adds another learner's.
    pub fn combine(&mut self, other: &Self) {
        self.totals.combine(&other.totals);
        self.holdout.combine(&other.holdout);
        self.pass_holdout.combine(&other.pass_holdout);
        self.counts.iter_mut().zip(other.counts).for_each(|(own, other)| *own += other);
    }
}

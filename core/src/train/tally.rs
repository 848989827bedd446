//! The sums of a run, which several learners add up.

use serde::{Deserialize, Serialize};

use crate::learner::Totals;

/// A run's sums, to be combined with those of the other learners that share its data. Checkpoints store the fields in
/// this order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub(super) totals: Totals,
    pub(super) holdout: Totals,
    pub(super) pass_holdout: Totals,
    pub(super) pass_events: u64,
    pub(super) pass_malformed: u64,
    pub(super) pass_passed_over: u64,
}

impl Tally {
    /// Adds another learner's sums.
    pub fn combine(&mut self, other: &Self) {
        self.totals.combine(&other.totals);
        self.holdout.combine(&other.holdout);
        self.pass_holdout.combine(&other.pass_holdout);
        self.pass_events += other.pass_events;
        self.pass_malformed += other.pass_malformed;
        self.pass_passed_over += other.pass_passed_over;
    }
}

/// One sum over the events that are learned, and one over those that are held out.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Split<T> {
    /// The sum over the events that are learned.
    pub learned: T,
    /// The sum over the events that are held out.
    pub held_out: T,
}

impl Split<Totals> {
    pub(super) fn combine(&mut self, other: &Self) {
        self.learned.combine(&other.learned);
        self.held_out.combine(&other.held_out);
    }

    /// The same totals with these losses.
    #[must_use]
    pub fn with_losses(mut self, losses: Split<f64>) -> Self {
        self.learned.loss = losses.learned;
        self.held_out.loss = losses.held_out;
        self
    }
}

//! What a run tells of itself.

use alloc::vec::Vec;

use super::setup::{RunSettings, StartingWeights};
use crate::model::net::{BestBy, Confusion, Evaluation};

/// The figures of one validation, and of the training since the one before.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ValidationReport {
    /// The number of batches that the run has had.
    pub batches: u64,
    /// The number of rows in those batches.
    pub rows: u64,
    /// The present step size.
    pub learning_rate: f32,
    /// The mean error of the rows trained on, which under priority sampling are mostly the hardest.
    pub training_error: f64,
    /// The mean weighted error of the rows trained on.
    pub training_weighted_error: f64,
    /// The decisions on the rows trained on, at a cutoff of 0.5.
    pub training_confusion: Confusion,
    /// The validation rows' [mean error](Evaluation::error).
    pub error: f64,
    /// The validation rows' [mean weighted error](Evaluation::weighted_error).
    pub weighted_error: f64,
    /// The area under the validation rows' ROC curve.
    pub auc: f64,
    /// The cutoff that this validation chose.
    pub cutoff: f32,
    /// The decisions on the validation rows at that cutoff.
    pub confusion: Confusion,
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Validation stopped getting better.
    Converged,
    /// The run has had its `--batches`.
    Batches,
    /// `--pause_after` or the caller paused the run.
    Paused,
    /// The error overflowed or grew a hundredfold.
    Diverged,
    /// The run's GPU failed.
    Failed,
}

/// The outcome of a run.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Why the run ended.
    pub stop: Stop,
    /// The number of batches that the run has had.
    pub batches: u64,
    /// The number of rows in those batches.
    pub rows: u64,
    /// The number of batches that the kept net had been trained on.
    pub kept_batches: u64,
    /// How the kept net does on the validation rows.
    pub evaluation: Evaluation,
    /// Every validation, in order.
    pub history: Vec<ValidationReport>,
}

impl ValidationReport {
    /// Returns whether this net is better than an `earlier` one. Any is better than one of random weights.
    pub(super) fn beats(&self, earlier: &Self, settings: &RunSettings) -> bool {
        let rate = |report: &Self| match settings.best_by {
            BestBy::Rate => settings.cutoff_rule.objective(&report.confusion),
            BestBy::Error => 0.0,
        };
        let key = |report: &Self| [rate(report), report.weighted_error, report.error];
        let is_untrained = earlier.batches == 0 && settings.starting_weights == StartingWeights::Random;
        self.batches > 0 && is_untrained || key(self) < key(earlier)
    }
}

impl Stop {
    /// Returns the name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Converged => "converged",
            Self::Batches => "batches",
            Self::Paused => "paused",
            Self::Diverged => "diverged",
            Self::Failed => "failed",
        }
    }
}

//! A net's figures, in the shapes that `ts/net/reports.ts` declares and documents.

use leveret_core::net::{Confusion, Evaluation, Stop, Trainer, ValidationReport};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SummaryReport {
    stop: &'static str,
    batches: u64,
    rows: u64,
    kept_batches: u64,
    resumed: bool,
    validated_on_training_rows: bool,
    history: Vec<CheckupReport>,
    evaluation: EvaluationReport,
}

impl From<&Trainer<'_>> for SummaryReport {
    fn from(trainer: &Trainer) -> Self {
        let summary = trainer.summary();
        Self {
            stop: match summary.stop {
                Stop::Converged => "converged",
                Stop::Batches => "batches",
                Stop::Diverged => "diverged",
                // A run that fails throws, and has no summary.
                _ => "paused",
            },
            batches: summary.batches,
            rows: summary.rows,
            kept_batches: summary.kept_batches,
            resumed: trainer.is_resumed(),
            validated_on_training_rows: trainer.validates_on_training_rows(),
            history: summary.history.iter().map(CheckupReport::from).collect(),
            evaluation: EvaluationReport::from(&summary.evaluation),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CheckupReport {
    cutoff: f32,
    #[serde(flatten)]
    confusion: ConfusionReport,
    auc: f64,
    error: f64,
    weighted_error: f64,
    batches: u64,
    rows: u64,
    training_weighted_error: f64,
}

impl From<&ValidationReport> for CheckupReport {
    fn from(checkup: &ValidationReport) -> Self {
        Self {
            cutoff: checkup.cutoff,
            confusion: ConfusionReport::from(&checkup.confusion),
            auc: checkup.auc,
            error: checkup.error,
            weighted_error: checkup.weighted_error,
            batches: checkup.batches,
            rows: checkup.rows,
            training_weighted_error: checkup.training_weighted_error,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EvaluationReport {
    cutoff: f32,
    #[serde(flatten)]
    confusion: ConfusionReport,
    auc: f64,
    error: f64,
    weighted_error: f64,
    accuracy: Option<f64>,
    roc: Vec<[f32; 2]>,
}

impl From<&Evaluation> for EvaluationReport {
    fn from(evaluation: &Evaluation) -> Self {
        Self {
            cutoff: evaluation.cutoff,
            confusion: ConfusionReport::from(&evaluation.confusion),
            auc: evaluation.auc,
            error: evaluation.error,
            weighted_error: evaluation.weighted_error,
            accuracy: evaluation.accuracy,
            roc: evaluation.roc.clone(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ConfusionReport {
    true_positives: u64,
    false_positives: u64,
    true_negatives: u64,
    false_negatives: u64,
    fpr: f64,
    fnr: f64,
}

impl From<&Confusion> for ConfusionReport {
    /// The rate of a class that has no rows is NaN.
    fn from(confusion: &Confusion) -> Self {
        let Confusion { true_positives, false_positives, true_negatives, false_negatives, .. } = *confusion;
        Self {
            true_positives,
            false_positives,
            true_negatives,
            false_negatives,
            fpr: false_positives as f64 / (false_positives + true_negatives) as f64,
            fnr: false_negatives as f64 / (false_negatives + true_positives) as f64,
        }
    }
}

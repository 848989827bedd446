//! From scores to a confusion matrix, errors and a ROC curve.

use alloc::{vec, vec::Vec};

use super::cutoff::{CutoffRule, Gap};
use super::{Costs, MIDDLE, Samples, ScoredOutput};
use crate::util::sort::{from_sort_key, to_sort_key};

/// The ROC curve gets a point whenever it has moved by one in this many along either axis.
const ROC_RESOLUTION: u64 = 250;

/// A confusion matrix: the counts of decisions by their truth and their outcome.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are the field's own")]
pub struct Confusion {
    pub true_positives: u64,
    pub false_positives: u64,
    pub true_negatives: u64,
    pub false_negatives: u64,
}

/// How well scores part the classes. With several outputs, each output of each row is one decision.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The lowest score that is called positive.
    pub cutoff: f32,
    /// The decisions at that cutoff. Sample weights play no part.
    pub confusion: Confusion,
    /// The area under the ROC curve: the chance that a positive scores above a negative, with ties counting half.
    pub auc: f64,
    /// The mean over the rows of Σ (score - target)² / 2, which BBTools calls ERR.
    pub error: f64,
    /// The same mean with costs, increments and sample weights, which BBTools calls WER.
    pub weighted_error: f64,
    /// With several outputs, the share of rows whose highest score is on their highest target.
    pub accuracy: Option<f64>,
    /// Up to about 500 points of the ROC curve, each a false-positive and a true-positive rate.
    pub roc: Vec<[f32; 2]>,
}

impl Confusion {
    /// Returns FP / (FP + TN), the share of negatives that are called positive.
    pub fn false_positive_rate(&self) -> f64 {
        share(self.false_positives, self.negatives())
    }

    /// Returns FN / (FN + TP), the share of positives that are called negative.
    pub fn false_negative_rate(&self) -> f64 {
        share(self.false_negatives, self.positives())
    }

    /// Returns the false positives as a share of all decisions, which BBTools calls FPR.
    pub fn false_positives_per_row(&self) -> f64 {
        share(self.false_positives, self.positives() + self.negatives())
    }

    /// Returns the false negatives as a share of all decisions, which BBTools calls FNR.
    pub fn false_negatives_per_row(&self) -> f64 {
        share(self.false_negatives, self.positives() + self.negatives())
    }

    /// Counts the decisions whose target is positive.
    pub fn positives(&self) -> u64 {
        self.true_positives + self.false_negatives
    }

    /// Counts the decisions whose target is negative.
    pub fn negatives(&self) -> u64 {
        self.true_negatives + self.false_positives
    }

    /// Counts one decision, without a branch.
    #[inline]
    pub(crate) fn count(&mut self, is_positive: bool, is_called_positive: bool) {
        self.true_positives += u64::from(is_positive & is_called_positive);
        self.false_positives += u64::from(!is_positive & is_called_positive);
        self.true_negatives += u64::from(!is_positive & !is_called_positive);
        self.false_negatives += u64::from(is_positive & !is_called_positive);
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.true_positives += other.true_positives;
        self.false_positives += other.false_positives;
        self.true_negatives += other.true_negatives;
        self.false_negatives += other.false_negatives;
    }
}

impl Evaluation {
    /// Evaluates `scores`, which are finite and belong to these `rows` of the samples.
    pub(crate) fn new(
        scores: &[f32],
        samples: &Samples,
        rows: &[u32],
        costs: &Costs,
        rule: CutoffRule,
    ) -> Self {
        let mut error = 0.0;
        let mut weighted_error = 0.0;
        let mut right_rows = 0;
        let mut all_negative = Confusion::default();
        let mut keys = Vec::with_capacity(scores.len());
        for (&row, scores) in rows.iter().zip(scores.chunks_exact(samples.outputs())) {
            let targets = samples.targets(row);
            let weight = samples.weight(row);
            for (&score, &target) in scores.iter().zip(targets) {
                let output_error = costs.error_of(ScoredOutput { score, target, weight });
                error += f64::from(output_error.raw);
                weighted_error += f64::from(output_error.weighted);
                all_negative.count(target >= MIDDLE, false);
                keys.push(sort_key(score, target));
            }
            right_rows += u64::from(targets[argmax(scores)] == targets[argmax(targets)]);
        }
        keys.sort_unstable();

        let chosen = rule.choose(gaps(&keys, all_negative));
        let roc = Roc::trace(gaps(&keys, all_negative), all_negative);
        let count = rows.len() as f64;
        Self {
            cutoff: chosen.map_or(MIDDLE, |gap| gap.cutoff()),
            confusion: chosen.map_or(all_negative, |gap| gap.confusion),
            auc: roc.area,
            error: error / count,
            weighted_error: weighted_error / count,
            accuracy: (samples.outputs() > 1).then_some(right_rows as f64 / count),
            roc: roc.points,
        }
    }
}

/// A ROC curve, with the area under it.
struct Roc {
    area: f64,
    points: Vec<[f32; 2]>,
}

impl Roc {
    /// Follows the curve through every gap, and sums the area by the trapezoid rule:
    /// Σ (FP[i] - FP[i-1]) · (TP[i] + TP[i-1]) / (2 · negatives · positives).
    fn trace(gaps: impl Iterator<Item = Gap>, all_negative: Confusion) -> Self {
        let negatives = all_negative.negatives().max(1);
        let positives = all_negative.positives().max(1);
        let mut double_area = 0.0;
        let mut points = vec![[0.0; 2]];
        let mut previous = all_negative;
        let mut last_point = all_negative;
        for Gap { confusion, .. } in gaps {
            let Confusion { false_positives, true_positives, .. } = confusion;
            double_area += (false_positives - previous.false_positives) as f64
                * (true_positives + previous.true_positives) as f64;
            previous = confusion;

            let has_moved = ROC_RESOLUTION * (false_positives - last_point.false_positives) >= negatives
                || ROC_RESOLUTION * (true_positives - last_point.true_positives) >= positives;
            if has_moved || (false_positives == negatives && true_positives == positives) {
                points.push([
                    share(false_positives, negatives) as f32,
                    share(true_positives, positives) as f32,
                ]);
                last_point = confusion;
            }
        }
        Self { area: double_area / 2.0 / negatives as f64 / positives as f64, points }
    }
}

/// Packs a decision into a number that sorts by falling score, and whose lowest bit is 1 for a positive target.
#[inline]
fn sort_key(score: f32, target: f32) -> u64 {
    u64::from(!to_sort_key(score)) << 1 | u64::from(target >= MIDDLE)
}

/// Lists every place for a cutoff, from the top down, given the sorted keys of all decisions.
fn gaps(keys: &[u64], all_negative: Confusion) -> impl Iterator<Item = Gap> {
    let first_score = |keys: &[u64]| match keys.first() {
        Some(key) => from_sort_key(!(key >> 1) as u32),
        None => f32::NEG_INFINITY,
    };
    let top = Gap { above: f32::INFINITY, below: first_score(keys), confusion: all_negative };
    let mut rest = keys;
    core::iter::successors(Some(top), move |gap| {
        // The cutoff passes all decisions of one score at once.
        let tied = rest.chunk_by(|one, other| one >> 1 == other >> 1).next()?;
        rest = &rest[tied.len()..];
        let positives: u64 = tied.iter().map(|key| key & 1).sum();
        let negatives = tied.len() as u64 - positives;
        let mut confusion = gap.confusion;
        confusion.true_positives += positives;
        confusion.false_negatives -= positives;
        confusion.false_positives += negatives;
        confusion.true_negatives -= negatives;
        Some(Gap { above: gap.below, below: first_score(rest), confusion })
    })
}

/// Returns the position of the largest number, or of the first among equals.
fn argmax(floats: &[f32]) -> usize {
    (1..floats.len()).fold(0, |best, index| if floats[index] > floats[best] { index } else { best })
}

/// Returns `part / whole`, or 0 if there is no whole.
fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

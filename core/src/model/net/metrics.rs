//! From scores to a cutoff, a confusion matrix and a ROC curve.

use alloc::vec::Vec;

use super::costs::Costs;
use super::{MIDDLE, Samples};
use crate::util::sort::{rank_of, value_of_rank};

/// Decisions by their truth and their outcome.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are the field's own")]
pub struct Confusion {
    pub true_positives: u64,
    pub false_positives: u64,
    pub true_negatives: u64,
    pub false_negatives: u64,
}

impl Confusion {
    /// The share of negatives that are called positive.
    pub fn false_positive_rate(&self) -> f64 {
        share(self.false_positives, self.negatives())
    }

    /// The share of positives that are called negative.
    pub fn false_negative_rate(&self) -> f64 {
        share(self.false_negatives, self.positives())
    }

    /// False positives and false negatives as shares of all decisions, which BBTools calls FPR and FNR.
    pub fn per_row_rates(&self) -> [f64; 2] {
        [self.false_positives, self.false_negatives]
            .map(|count| share(count, self.positives() + self.negatives()))
    }

    /// The decisions whose target is positive.
    pub fn positives(&self) -> u64 {
        self.true_positives + self.false_negatives
    }

    /// The decisions whose target is negative.
    pub fn negatives(&self) -> u64 {
        self.true_negatives + self.false_positives
    }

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

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// How a cutoff is chosen.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Rule {
    At(f32),
    For { goal: Goal, per_row: bool },
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Goal {
    /// The fewest false negatives with at most this false-positive rate.
    FalsePositives(f32),
    FalseNegatives(f32),
    /// A false-positive rate of this many times the false-negative rate.
    Crossover(f32),
}

impl Rule {
    /// What is left to minimize once the rule is met.
    pub fn objective(self, confusion: &Confusion) -> f64 {
        let [positives, negatives] = self.rates(confusion);
        match self {
            Self::At(_) => (positives + negatives) / 2.0,
            Self::For { goal: Goal::FalsePositives(_), .. } => negatives,
            Self::For { goal: Goal::FalseNegatives(_), .. } => positives,
            Self::For { goal: Goal::Crossover(ratio), .. } => {
                (positives + f64::from(ratio) * negatives) / 2.0
            }
        }
    }

    fn rates(self, confusion: &Confusion) -> [f64; 2] {
        match self {
            Self::For { per_row: true, .. } => confusion.per_row_rates(),
            _ => [confusion.false_positive_rate(), confusion.false_negative_rate()],
        }
    }

    /// `steps` go from calling nothing positive to calling everything so.
    fn choose(self, steps: impl Iterator<Item = Step>) -> Option<Step> {
        // Goals are f32, so rates are compared as f32: 1 of 100 must meet 0.01.
        let rates = |step: &Step| self.rates(&step.confusion).map(|rate| rate as f32);
        let mut steps = steps;
        match self {
            Self::At(cutoff) => steps.find(|step| step.below < cutoff).map(|step| Step {
                above: cutoff,
                below: cutoff,
                ..step
            }),
            Self::For { goal: Goal::FalsePositives(most), .. } => {
                // Of equals, the first: it has the fewest false positives.
                steps
                    .take_while(|step| rates(step)[0] <= most)
                    .min_by_key(|step| step.confusion.false_negatives)
            }
            Self::For { goal: Goal::FalseNegatives(most), .. } => {
                let first = steps.find(|step| rates(step)[1] <= most)?;
                let equals = steps
                    .take_while(|step| step.confusion.false_positives == first.confusion.false_positives);
                Some(equals.last().unwrap_or(first))
            }
            Self::For { goal: Goal::Crossover(ratio), .. } => steps.min_by_key(|step| {
                let [positives, negatives] = rates(step);
                rank_of((positives - ratio * negatives).abs())
            }),
        }
    }
}

/// The gap between two neighbouring scores, and what a cutoff there gives.
#[derive(Clone, Copy)]
struct Step {
    above: f32,
    below: f32,
    confusion: Confusion,
}

impl Step {
    fn cutoff(&self) -> f32 {
        match self.above / 2.0 + self.below / 2.0 {
            f32::INFINITY => self.below.next_up().min(f32::MAX),
            middle if middle > self.below => middle,
            _ => self.above,
        }
    }
}

/// How well scores part the classes. With several outputs, each output of each row is one decision.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// A score is called positive from here up.
    pub cutoff: f32,
    /// The decisions at that cutoff. Sample weights play no part.
    pub confusion: Confusion,
    /// The area under the ROC curve.
    pub auc: f64,
    /// A row's mean half squared error, which BBTools calls ERR.
    pub error: f64,
    /// The same with costs and sample weights, which BBTools calls WER.
    pub weighted_error: f64,
    /// With several outputs, the share of rows whose highest score is on their highest target.
    pub accuracy: Option<f64>,
    /// Up to about 500 points of the ROC curve, each a false-positive and a true-positive rate.
    pub roc: Vec<[f32; 2]>,
}

impl Evaluation {
    /// `scores` are finite, and those of the `rows` of `samples`.
    pub(crate) fn new(
        scores: &[f32],
        samples: &Samples,
        rows: impl ExactSizeIterator<Item = usize>,
        costs: &Costs,
        rule: Rule,
    ) -> Self {
        let (count, mut keys) = (rows.len() as f64, Vec::with_capacity(scores.len()));
        let (mut error, mut weighted_error, mut hits, mut none) = (0.0, 0.0, 0, Confusion::default());
        for (row, scores) in rows.zip(scores.chunks_exact(samples.outputs())) {
            let (targets, weight) = (samples.targets(row), samples.weight(row));
            for (&score, &target) in scores.iter().zip(targets) {
                let miss = costs.miss(score, target, weight);
                error += f64::from(miss.raw);
                weighted_error += f64::from(miss.weighted);
                none.count(target >= MIDDLE, false);
                keys.push(u64::from(!rank_of(score)) << 1 | u64::from(target >= MIDDLE));
            }
            hits += u64::from(targets[highest(scores)] == targets[highest(targets)]);
        }
        keys.sort_unstable();
        let chosen = rule.choose(steps(&keys, none));
        let (auc, roc) = trace(steps(&keys, none), none);
        Self {
            cutoff: chosen.map_or(MIDDLE, |step| step.cutoff()),
            confusion: chosen.map_or(none, |step| step.confusion),
            auc,
            error: error / count,
            weighted_error: weighted_error / count,
            accuracy: (samples.outputs() > 1).then_some(hits as f64 / count),
            roc,
        }
    }
}

fn highest(floats: &[f32]) -> usize {
    (1..floats.len()).fold(0, |best, at| if floats[at] > floats[best] { at } else { best })
}

/// Every place for a cutoff, from the top down. `keys` are falling scores, with the class in the lowest bit.
fn steps(keys: &[u64], none: Confusion) -> impl Iterator<Item = Step> {
    let score =
        |keys: &[u64]| keys.first().map_or(f32::NEG_INFINITY, |key| value_of_rank(!(key >> 1) as u32));
    let (mut rest, first) = (keys, Step { above: f32::INFINITY, below: score(keys), confusion: none });
    core::iter::successors(Some(first), move |&Step { below: above, mut confusion, .. }| {
        let tied = rest.chunk_by(|one, other| one >> 1 == other >> 1).next()?;
        let positives: u64 = tied.iter().map(|key| key & 1).sum();
        confusion.true_positives += positives;
        confusion.false_negatives -= positives;
        confusion.false_positives += tied.len() as u64 - positives;
        confusion.true_negatives -= tied.len() as u64 - positives;
        rest = &rest[tied.len()..];
        Some(Step { above, below: score(rest), confusion })
    })
}

/// The area under the ROC curve, and a point whenever the curve has moved by 1/250.
fn trace(steps: impl Iterator<Item = Step>, none: Confusion) -> (f64, Vec<[f32; 2]>) {
    let (negatives, positives) = (none.negatives().max(1), none.positives().max(1));
    let (mut area, mut last, mut drawn, mut roc) = (0.0, (0, 0), (0, 0), alloc::vec![[0.0; 2]]);
    for step in steps {
        let now = (step.confusion.false_positives, step.confusion.true_positives);
        area += (now.0 - last.0) as f64 * (now.1 + last.1) as f64;
        last = now;
        if 250 * (now.0 - drawn.0) >= negatives
            || 250 * (now.1 - drawn.1) >= positives
            || now == (negatives, positives)
        {
            roc.push([share(now.0, negatives) as f32, share(now.1, positives) as f32]);
            drawn = now;
        }
    }
    (area / 2.0 / negatives as f64 / positives as f64, roc)
}

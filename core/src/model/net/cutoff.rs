//! Choosing the score from which an output is called positive.

use super::Confusion;
use crate::util::sort::to_sort_key;

/// How a cutoff is chosen, and by what measure one net is better than another.
#[derive(Debug, Clone, Copy)]
pub(crate) enum CutoffRule {
    Fixed(f32),
    Meet(Goal, RateBase),
}

/// What a cutoff is to achieve.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Goal {
    /// The fewest false negatives with at most this false-positive rate.
    FalsePositiveRate(f32),
    /// The fewest false positives with at most this false-negative rate.
    FalseNegativeRate(f32),
    /// A false-positive rate of this many times the false-negative rate.
    Crossover(f32),
}

/// What a count of mistakes is divided by to make a rate.
#[derive(Debug, Clone, Copy)]
pub(crate) enum RateBase {
    /// The decisions of the mistake's own class.
    Class,
    /// All decisions, as in BBTools.
    AllRows,
}

/// The gap between two neighbouring scores, and the decisions that any cutoff in it gives.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub above: f32,
    pub below: f32,
    pub confusion: Confusion,
}

impl CutoffRule {
    /// Returns what is left to minimize once the rule is met.
    pub fn objective(self, confusion: &Confusion) -> f64 {
        let Self::Meet(goal, base) = self else {
            return (confusion.false_positive_rate() + confusion.false_negative_rate()) / 2.0;
        };
        match goal {
            Goal::FalsePositiveRate(_) => base.fnr(confusion),
            Goal::FalseNegativeRate(_) => base.fpr(confusion),
            Goal::Crossover(ratio) => (base.fpr(confusion) + f64::from(ratio) * base.fnr(confusion)) / 2.0,
        }
    }

    /// Picks one of the `gaps`, which go from calling nothing positive to calling everything so.
    pub(super) fn choose(self, mut gaps: impl Iterator<Item = Gap>) -> Option<Gap> {
        let (goal, base) = match self {
            Self::Fixed(cutoff) => {
                let Gap { confusion, .. } = gaps.find(|gap| gap.below < cutoff)?;
                return Some(Gap { above: cutoff, below: cutoff, confusion });
            }
            Self::Meet(goal, base) => (goal, base),
        };
        // Goals are f32, so rates are compared as f32: 1 of 100 must meet 0.01.
        let fpr = |gap: &Gap| base.fpr(&gap.confusion) as f32;
        let fnr = |gap: &Gap| base.fnr(&gap.confusion) as f32;
        match goal {
            // Of equals, this takes the first, which has the fewest false positives.
            Goal::FalsePositiveRate(most) => {
                gaps.take_while(|gap| fpr(gap) <= most).min_by_key(|gap| gap.confusion.false_negatives)
            }
            // Of equals, this takes the last, which has the fewest false negatives.
            Goal::FalseNegativeRate(most) => {
                let first = gaps.find(|gap| fnr(gap) <= most)?;
                let equals =
                    gaps.take_while(|gap| gap.confusion.false_positives == first.confusion.false_positives);
                Some(equals.last().unwrap_or(first))
            }
            Goal::Crossover(ratio) => gaps.min_by_key(|gap| to_sort_key((fpr(gap) - ratio * fnr(gap)).abs())),
        }
    }
}

impl RateBase {
    fn fpr(self, confusion: &Confusion) -> f64 {
        match self {
            Self::Class => confusion.false_positive_rate(),
            Self::AllRows => confusion.false_positives_per_row(),
        }
    }

    fn fnr(self, confusion: &Confusion) -> f64 {
        match self {
            Self::Class => confusion.false_negative_rate(),
            Self::AllRows => confusion.false_negatives_per_row(),
        }
    }
}

impl Gap {
    /// Returns a finite cutoff in the gap: its middle, if there is a float there.
    pub fn cutoff(&self) -> f32 {
        let middle = self.above / 2.0 + self.below / 2.0;
        if middle == f32::INFINITY {
            self.below.next_up().min(f32::MAX)
        } else if middle > self.below {
            middle
        } else {
            self.above
        }
    }
}

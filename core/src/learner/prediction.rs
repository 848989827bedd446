//! A learner's prediction for an event, and its loss.

use alloc::vec::Vec;

use crate::explore::Ranked;

/// A learner's answer. Its kind is fixed by the learner's flags.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Prediction {
    /// Of a regression, after its link; under `--binary`, -1 or 1.
    Value(f32),
    /// Of `--oaa` and `--cbify`.
    Class {
        /// The class, numbered as in the labels.
        class: u32,
        /// For each class in order, its probability under `--probabilities` or `--cbify`, or else its score.
        scores: Vec<f32>,
    },
    /// Of a bandit: every action, with the preferred one first, or under `--cb_sample` the one drawn.
    Ranking(Vec<Ranked>),
    /// Of `--ccb_explore_adf` and `--slates`: for each slot the actions on offer, with the one drawn first.
    Slots(Vec<Vec<Ranked>>),
}

impl Default for Prediction {
    fn default() -> Self {
        Self::Value(0.0)
    }
}

impl Prediction {
    /// A regression's value, or the class.
    pub fn value(&self) -> Option<f32> {
        match *self {
            Self::Value(value) => Some(value),
            Self::Class { class, .. } => Some(class as f32),
            _ => None,
        }
    }

    /// A bandit's ranking, or its first slot's. Empty for other learners.
    pub fn ranking(&self) -> &[Ranked] {
        match self {
            Self::Ranking(ranking) => ranking,
            Self::Slots(slots) => slots.first().map_or(&[], |first| first),
            _ => &[],
        }
    }

    /// An empty list of scores, in the memory of this prediction's if it has any.
    pub(super) fn take_scores(&mut self) -> Vec<f32> {
        let Self::Class { mut scores, .. } = core::mem::take(self) else { return Vec::new() };
        scores.clear();
        scores
    }

    /// This prediction's ranking, to be written over.
    #[inline]
    pub(super) fn take_ranking(&mut self) -> Vec<Ranked> {
        if let Self::Ranking(ranking) = self { core::mem::take(ranking) } else { Vec::new() }
    }

    /// This prediction's slots, to be written over.
    pub(super) fn take_slots(&mut self) -> Vec<Vec<Ranked>> {
        if let Self::Slots(slots) = self { core::mem::take(slots) } else { Vec::new() }
    }
}

/// The loss and the size of one event.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The loss times the weight, if the event has a label. For a bandit, an estimate of the policy's cost.
    pub loss: Option<f32>,
    /// The event's importance weight.
    pub weight: f32,
    /// The features that were scored, with their crosses.
    pub terms: usize,
    /// A regression's label, or 0.
    pub target: f32,
    /// Under `--probabilities`, the weighted log loss.
    pub log_loss: f32,
}

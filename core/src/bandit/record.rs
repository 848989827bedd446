//! One decision, while it waits and once it is settled.

use alloc::{boxed::Box, vec::Vec};

use super::delay::Age;
use super::id::DecisionId;
use crate::data::Outcome;
use crate::explore::Ranked;
use crate::format::Tape;
use crate::learner::sketch::Digest;

/// A decision, with all that it takes to learn from it later with any model.
#[derive(Debug, Clone)]
pub struct Record {
    pub(super) id: DecisionId,
    /// The action that was drawn comes first. It is never empty.
    pub(super) ranking: Vec<Ranked>,
    pub(super) request: Tape,
    pub(super) taught: Taught,
    /// Learning leaves it here, so that the request need not be read again for the model's sketch.
    pub(super) digest: Option<Digest>,
}

/// What the model has been taught of a decision.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Taught {
    /// Its turn has not come.
    Nothing,
    /// This reward, which is the default one for as long as the decision is pending.
    Reward(f32),
    /// Its silence went to a model that has been swapped out. This one learns it only if it gets a reward.
    AnotherModel,
}

/// A decision that has stopped waiting.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Settled {
    /// The decision.
    pub record: Box<Record>,
    /// Its reward, or the default.
    pub reward: f32,
    /// Which of those it is.
    pub settlement: Settlement,
    /// Its age when a reward came that differs from the default.
    pub(super) age: Option<Age>,
}

/// How a decision stopped waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Settlement {
    /// Its reward came.
    Rewarded,
    /// It got the default reward, because its window ended or it was evicted.
    Defaulted,
}

impl Record {
    pub(super) fn new(id: DecisionId, ranking: Vec<Ranked>, request: Tape) -> Box<Self> {
        Box::new(Self { id, ranking, request, taught: Taught::Nothing, digest: None })
    }

    /// The decision's id.
    pub fn id(&self) -> DecisionId {
        self.id
    }

    /// Every action, with the one that was drawn first.
    pub fn ranking(&self) -> &[Ranked] {
        &self.ranking
    }

    pub(super) fn outcome(&self, reward: f32) -> Outcome {
        let Ranked { action, probability, .. } = self.ranking[0];
        // Negation would make -0 of a reward of 0.
        Outcome { action, cost: 0.0 - reward, probability }
    }

    /// About how many bytes of memory it holds. The figure is the same on every target.
    pub(super) fn size(&self) -> usize {
        self.request.bytes.len() + 16 * self.ranking.len() + 128
    }
}

//! One decision, with what it takes to score and learn its actions.

use alloc::vec::Vec;
use core::ops::Range;

use super::queue::Queue;
use super::{Ranked, Rules};
use crate::data::Outcome;
use crate::features::{Crosses, Decision};
use crate::kernel::CAN_PREFETCH;
use crate::model::linear::{Engine, Estimate, Models, Target, Weights};
use crate::util::sort::Sorter;

/// A bandit's reusable memory. The lists have an entry for each action.
#[derive(Debug, Clone, Default)]
pub(crate) struct Buffers {
    pub(super) sorter: Sorter<Ranked>,
    pub(super) scores: Vec<f32>,
    pub(super) targets: Vec<f32>,
    /// The reward model's estimates, from the last doubly robust update.
    pub estimates: Vec<f32>,
    pub(super) ranking: Vec<Ranked>,
    pub(super) ranges: Vec<[f32; 2]>,
    pub range_crosses: Crosses,
    pub(super) queue: Queue,
    pub(super) net: crate::model::net::reward::NetBuffers,
    pub(super) has_net_scores: bool,
}

pub(crate) struct Round<'a> {
    pub engine: Engine<'a>,
    pub rules: &'a Rules,
    pub decision: Decision<'a>,
    /// The decision before `--interact`, which Vowpal Wabbit's reward model and cost ranges see.
    pub plain: Decision<'a>,
    /// Each action's position in its event, if only some are on offer.
    pub positions: &'a [u32],
    pub importance: f32,
    pub buffers: &'a mut Buffers,
    /// The terms of all actions, once they have been scored.
    pub terms: usize,
    pub is_audited: bool,
    /// The action of `decision` whose terms the engine has, if that is known.
    pub loaded: Option<usize>,
}

impl Round<'_> {
    #[inline]
    pub fn actions(&self) -> usize {
        self.decision.actions.len()
    }

    /// Leaves the scores in the buffer, by action and within that by model.
    #[inline]
    pub(super) fn score(&mut self, weights: &Weights, models: Models) {
        if self.buffers.has_net_scores {
            return;
        }
        self.buffers.scores.clear();
        self.terms = self.engine.score(weights, &self.decision, models, &mut self.buffers.scores);
        if self.is_audited {
            models.offsets().for_each(|offset| self.audit(weights, offset));
        }
    }

    /// The actions in their own order, with one model's scores.
    #[inline]
    pub(super) fn list(&mut self, weights: &Weights, offset: u32, ranking: &mut Vec<Ranked>) {
        self.score(weights, Models::one(offset));
        ranking.clear();
        ranking.extend((0..).zip(&self.buffers.scores).map(|(action, &score)| Ranked {
            action,
            score,
            ..Ranked::default()
        }));
    }

    /// The actions by one model's scores, best first.
    #[inline]
    pub(super) fn rank(&mut self, weights: &Weights, offset: u32, ranking: &mut Vec<Ranked>) {
        self.list(weights, offset, ranking);
        self.buffers.sorter.sort(ranking, |ranked| ranked.score);
    }

    #[inline]
    pub(super) fn fit_action(
        &mut self,
        weights: &mut Weights,
        offset: u32,
        action: usize,
        target: Target,
    ) -> Estimate {
        if self.loaded != Some(action) {
            self.load(self.decision, action);
        }
        self.engine.fit(weights, offset, target).0
    }

    /// If only the chosen action is to be learned, lets its state come from memory while all are scored.
    #[inline]
    pub fn expect(&mut self, weights: &Weights, outcome: Outcome) {
        if CAN_PREFETCH && self.rules.learns_chosen_alone && !self.engine.is_auditing() {
            self.load(self.decision, outcome.action as usize);
            self.loaded = Some(outcome.action as usize);
            self.engine.prefetch_state(weights);
        }
    }

    #[inline]
    pub(super) fn load(&mut self, decision: Decision, action: usize) {
        if let (0, Some(audit)) = (action, &mut self.engine.work.audit) {
            audit.first_tag = Some(decision.first_tag().into());
        }
        self.loaded = None;
        self.engine.load(&decision.example(action));
    }

    /// Shows an audit, if there is one, every action's score.
    #[inline]
    pub(super) fn audit(&mut self, weights: &Weights, offset: u32) {
        if self.engine.is_auditing() {
            self.audit_actions(weights, offset, self.decision, 0..self.actions());
        }
    }

    #[cold]
    pub(super) fn audit_actions(
        &mut self,
        weights: &Weights,
        offset: u32,
        decision: Decision,
        actions: Range<usize>,
    ) {
        for action in actions {
            if self.engine.attend(self.positions.get(action).copied().unwrap_or(action as u32)) {
                self.load(decision, action);
                self.engine.predict(weights, offset, 0.0);
            }
        }
    }
}

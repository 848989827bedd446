//! One decision, with what it takes to rank and learn its actions.

use alloc::vec::Vec;
use core::ops::Range;

use super::Ranked;
use super::cost_range::CostRange;
use crate::features::Decision;
use crate::model::{Heads, Model, Query, Target, UpperBound};
use crate::util::sort::Sorter;

/// Exploration's reusable memory. The lists have an entry for each action.
#[derive(Debug, Clone, Default)]
pub(crate) struct RoundBuffers {
    pub(super) sorter: Sorter<Ranked>,
    /// The raw costs that were last estimated, by action and within that by head.
    pub(super) costs: Vec<f32>,
    /// The labels that are about to be learned.
    pub(super) targets: Vec<f32>,
    /// The reward model's estimates, from the last doubly robust update.
    pub reward_estimates: Vec<f32>,
    /// A ranking that is made while learning.
    pub(super) ranking: Vec<Ranked>,
    pub(super) ranges: Vec<CostRange>,
    pub(super) upper_bounds: Vec<UpperBound>,
    pub(super) slot: SlotBuffers,
}

/// The memory in which one of several slots is ranked.
#[derive(Debug, Clone, Default)]
pub(super) struct SlotBuffers {
    pub is_offered: Vec<bool>,
    /// The upper bounds of the actions that it offers, the best estimate first.
    pub bounds: Vec<UpperBound>,
    /// The same, the highest first.
    pub highest: Vec<UpperBound>,
    pub sorter: Sorter<UpperBound>,
}

/// One decision that is being ranked and learned.
pub(crate) struct Round<'a> {
    pub query: Query<'a>,
    /// The decision before `--interact`, which Vowpal Wabbit's reward model and cost ranges see.
    pub plain: Decision<'a>,
    /// Each action's position in its event, if only some are on offer.
    pub positions: &'a [u32],
    /// The event's importance weight.
    pub importance: f32,
    /// The cost that was learned earlier for this same decision, if its outcome corrects that.
    pub replaces: Option<f32>,
    /// Whether a policy like this learner's has chosen the action that is learned.
    pub is_on_policy: bool,
    pub buffers: &'a mut RoundBuffers,
}

impl Round<'_> {
    #[inline]
    pub fn actions(&self) -> usize {
        self.query.decision().actions.len()
    }

    /// The logged action's cost, as a target.
    #[inline]
    pub(super) fn target(&self, cost: f32, importance: f32) -> Target {
        Target { replaces: self.replaces, ..Target::new(cost, importance) }
    }

    /// Leaves the estimated costs in the buffer. Returns the number of terms scored.
    #[inline]
    pub(super) fn estimate(&mut self, model: &dyn Model, heads: Heads) -> usize {
        self.buffers.costs.clear();
        model.estimate(&mut self.query, heads, &mut self.buffers.costs)
    }

    /// Lists the actions in their own order, with one head's costs. Returns the number of terms scored.
    #[inline]
    pub(super) fn list(&mut self, model: &dyn Model, head: u32, ranking: &mut Vec<Ranked>) -> usize {
        let terms = self.estimate(model, Heads::one(head));
        ranking.clear();
        ranking.extend((0..).zip(&self.buffers.costs).map(|(action, &score)| Ranked {
            action,
            score,
            ..Ranked::default()
        }));
        terms
    }

    /// As [`Self::list`], with the cheapest action first.
    #[inline]
    pub(super) fn list_best_first(
        &mut self,
        model: &dyn Model,
        head: u32,
        ranking: &mut Vec<Ranked>,
    ) -> usize {
        let terms = self.list(model, head, ranking);
        self.buffers.sorter.sort(ranking, |ranked| ranked.score);
        terms
    }

    /// Shows the audit, if there is one, every action's score under one head.
    #[inline]
    pub(super) fn audit(&mut self, model: &dyn Model, head: u32) {
        if self.query.is_audited() {
            let actions = 0..self.actions();
            audit_actions(model, &mut self.query, self.positions, head, actions);
        }
    }
}

/// Shows the query's audit the scores of those of `actions` that it wants.
#[cold]
pub(super) fn audit_actions(
    model: &dyn Model,
    query: &mut Query,
    positions: &[u32],
    head: u32,
    actions: Range<usize>,
) {
    for action in actions {
        let position = positions.get(action).copied().unwrap_or(action as u32);
        if query.announce(position) {
            model.explain(query, action, head);
        }
    }
}

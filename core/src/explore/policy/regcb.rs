//! RegCB (Foster and others, 2018): choose among the actions that could be the best.

use alloc::vec::Vec;

use super::cost_range::CostRanges;
use super::{Model, Outcome, Policy, Random, Ranked, Round, learn_unweighted};
use crate::config::Config;
use crate::explore::distribution::raise_floor;

pub(super) struct RegCb {
    ranges: CostRanges,
    is_optimistic: bool,
    first_only: bool,
}

impl RegCb {
    pub fn new(config: &Config) -> Self {
        Self {
            ranges: CostRanges::new(config, 0.1),
            is_optimistic: config.regcbopt,
            first_only: config.first_only,
        }
    }
}

impl Policy for RegCb {
    fn explore(&self, round: &mut Round, model: &Model, ranking: &mut Vec<Ranked>) {
        round.rank(&model.weights, 0, ranking);
        let mut bar = self.ranges.measure(round, model, ranking, !self.is_optimistic);
        let lower_ends = round.buffers.ranges.iter().map(|[lower, _]| *lower);
        let mut only = None;
        if self.is_optimistic {
            bar = lower_ends.clone().fold(f32::INFINITY, f32::min);
            only = lower_ends.clone().position(|lower| lower == bar).filter(|_| self.first_only);
        }
        for ranked in &mut *ranking {
            let action = ranked.action as usize;
            ranked.weight =
                f32::from(round.buffers.ranges[action][0] <= bar && only.is_none_or(|only| only == action));
        }
        if !self.is_optimistic {
            raise_floor(ranking, 1.0, false);
        }
    }

    fn learn(&self, round: &mut Round, model: &mut Model, _: &mut Random, outcome: Outcome) {
        learn_unweighted(round, model, outcome);
    }
}

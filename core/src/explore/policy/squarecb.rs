//! SquareCB (Foster and Rakhlin, 2020): an action's probability falls with its gap to the best.

use alloc::vec::Vec;

use super::cost_range::CostRanges;
use super::{Model, Outcome, Policy, Random, Ranked, Round, learn_unweighted};
use crate::config::Config;
use crate::explore::distribution::raise_floor;
use crate::util::math;

pub(super) struct SquareCb {
    scale: f32,
    exponent: f32,
    epsilon: f32,
    elimination: Option<CostRanges>,
}

impl SquareCb {
    pub fn new(config: &Config) -> Self {
        Self {
            scale: config.gamma_scale.unwrap_or(10.0),
            exponent: config.gamma_exponent.unwrap_or(0.5),
            epsilon: config.epsilon.unwrap_or(0.0),
            elimination: config.elim.then(|| CostRanges::new(config, 0.001)),
        }
    }

    /// Weights the actions that `is_in`, and gives what is left to the best of them.
    fn weigh(&self, ranking: &mut [Ranked], rounds: u64, base: f32, is_in: impl Fn(&Ranked) -> bool) {
        let greed = (self.scale * math::powf(rounds as f32, self.exponent)).min(f32::MAX);
        let mut survivors = ranking.iter_mut().filter(|ranked| is_in(ranked));
        let Some(best) = survivors.next() else { return };
        let mut others = 0.0;
        for ranked in survivors {
            ranked.weight = 1.0 / (base + greed * (ranked.score - best.score));
            others += ranked.weight;
        }
        best.weight = 1.0 - others;
    }
}

impl Policy for SquareCb {
    fn explore(&self, round: &mut Round, model: &Model, ranking: &mut Vec<Ranked>) {
        round.rank(&model.weights, 0, ranking);
        if let Some(ranges) = &self.elimination {
            let bar = ranges.measure(round, model, ranking, true);
            // The paper has the number of survivors as the base. Vowpal Wabbit has 1.
            self.weigh(ranking, model.rounds, 1.0, |ranked| {
                round.buffers.ranges[ranked.action as usize][0] <= bar
            });
        } else {
            let actions = ranking.len() as f32;
            self.weigh(ranking, model.rounds, actions, |_| true);
            raise_floor(ranking, self.epsilon, true);
        }
    }

    fn learn(&self, round: &mut Round, model: &mut Model, _: &mut Random, outcome: Outcome) {
        learn_unweighted(round, model, outcome);
    }
}

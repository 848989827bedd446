//! SquareCB (Foster and Rakhlin, 2020): an action's probability falls with its gap to the best.
//!
//! Of `K` actions, each but the best gets `1 / (K + gamma * gap)`, where `gamma = scale * rounds ^ exponent`. The best
//! gets what is left.

use super::{Evidence, Policy, Ranked};
use crate::config::Config;
use crate::explore::cost_range::lowest_upper_end;
use crate::explore::distribution::{Support, raise_floor};
use crate::util::math;

pub(super) struct SquareCb {
    scale: f32,
    exponent: f32,
    epsilon: f32,
    /// Whether the actions that cannot be the best get nothing, as under `--elim`.
    eliminates: bool,
}

impl SquareCb {
    pub fn new(config: &Config) -> Self {
        Self {
            scale: config.gamma_scale.unwrap_or(10.0),
            exponent: config.gamma_exponent.unwrap_or(0.5),
            epsilon: config.epsilon.unwrap_or(0.0),
            eliminates: config.elim,
        }
    }
}

impl Policy for SquareCb {
    fn weigh(&self, ranking: &mut [Ranked], evidence: Evidence) {
        let gamma = (self.scale * math::powf(evidence.rounds as f32, self.exponent)).min(f32::MAX);
        if self.eliminates {
            let bar = lowest_upper_end(evidence.ranges);
            let survivors =
                ranking.iter_mut().filter(|ranked| evidence.ranges[ranked.action as usize].lower <= bar);
            // The paper has the number of survivors for `K`. Vowpal Wabbit has 1.
            weigh_by_inverse_gap(survivors, 1.0, gamma);
        } else {
            let actions = ranking.len() as f32;
            weigh_by_inverse_gap(ranking.iter_mut(), actions, gamma);
            raise_floor(ranking, self.epsilon, Support::AllActions);
        }
    }
}

fn weigh_by_inverse_gap<'a>(mut best_first: impl Iterator<Item = &'a mut Ranked>, actions: f32, gamma: f32) {
    let Some(best) = best_first.next() else { return };
    let mut others = 0.0;
    for ranked in best_first {
        ranked.weight = 1.0 / (actions + gamma * (ranked.score - best.score));
        others += ranked.weight;
    }
    best.weight = 1.0 - others;
}

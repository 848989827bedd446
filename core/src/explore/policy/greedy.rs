//! Epsilon-greedy: the best action, but for a share that is spread evenly.

use alloc::vec::Vec;

use super::{Model, Policy, Ranked, Round};
use crate::explore::distribution::is_tied;

pub(super) struct Greedy {
    pub epsilon: f32,
    pub first_only: bool,
}

impl Policy for Greedy {
    fn explore(&self, round: &mut Round, model: &Model, ranking: &mut Vec<Ranked>) {
        round.rank(&model.weights, 0, ranking);
        let best = ranking[0].score;
        let winners = if self.first_only {
            1
        } else {
            ranking.iter().take_while(|ranked| is_tied(ranked.score, best)).count()
        };
        let floor = self.epsilon / ranking.len() as f32;
        ranking.iter_mut().for_each(|ranked| ranked.weight = floor);
        ranking[..winners]
            .iter_mut()
            .for_each(|ranked| ranked.weight += (1.0 - self.epsilon) / winners as f32);
    }
}

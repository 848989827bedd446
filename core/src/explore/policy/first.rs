//! Explore first, then exploit.

use alloc::vec::Vec;

use super::{Model, Outcome, Policy, Random, Ranked, Round};
use crate::explore::distribution::raise_floor;

pub(super) struct First {
    pub events: u64,
    pub epsilon: f32,
}

impl Policy for First {
    fn explore(&self, round: &mut Round, model: &Model, ranking: &mut Vec<Ranked>) {
        round.rank(&model.weights, 0, ranking);
        let winners = if model.rounds < self.events { ranking.len() } else { 1 };
        ranking[..winners].iter_mut().for_each(|ranked| ranked.weight = 1.0 / winners as f32);
        raise_floor(ranking, self.epsilon, true);
    }

    fn learn(&self, round: &mut Round, model: &mut Model, _: &mut Random, outcome: Outcome) {
        round.fit(model, 0, outcome);
        model.rounds += u64::from(model.rounds < self.events);
    }
}

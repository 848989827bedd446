//! Online bagging (Oza and Russell, 2001): each model sees each event a Poisson number of times, and they vote.

use alloc::vec::Vec;

use super::{Model, Outcome, Policy, Random, Ranked, Round};
use crate::explore::distribution::{raise_floor, vote};
use crate::model::linear::Models;

pub(super) struct Bag {
    pub models: u32,
    pub epsilon: f32,
    pub greedify: bool,
    pub first_only: bool,
}

impl Policy for Bag {
    fn explore(&self, round: &mut Round, model: &Model, ranking: &mut Vec<Ranked>) {
        let count = self.models as usize;
        round.score(&model.weights, Models { first: 0, step: round.rules.stride(), count });
        let by_action = round.buffers.scores.chunks_exact(count);
        ranking.clear();
        ranking.extend((0..).zip(by_action.clone()).map(|(action, scores)| Ranked {
            action,
            score: scores.iter().sum::<f32>() / count as f32,
            ..Ranked::default()
        }));
        for member in 0..count {
            let scores = by_action.clone().map(|scores| scores[member]);
            vote(scores, self.first_only, 1.0, |action, share| ranking[action].weight += share);
        }
        ranking.iter_mut().for_each(|ranked| ranked.weight *= 1.0 / count as f32);
        raise_floor(ranking, self.epsilon, true);
        round.buffers.sorter.sort(ranking, |ranked| ranked.score);
        round.buffers.sorter.sort(ranking, |ranked| -ranked.weight);
    }

    fn learn(&self, round: &mut Round, model: &mut Model, random: &mut Random, outcome: Outcome) {
        for member in 0..self.models {
            let times = if self.greedify && member == 0 { 1 } else { random.poisson() };
            (0..times).for_each(|_| round.fit(model, member, outcome));
        }
    }
}

//! Epsilon-greedy: the best action, but for a share that is spread evenly.

use super::{Evidence, Policy, Ranked};
use crate::explore::distribution::{Ties, is_tied};

pub(super) struct Greedy {
    pub epsilon: f32,
    pub ties: Ties,
}

impl Policy for Greedy {
    fn weigh(&self, ranking: &mut [Ranked], _: Evidence) {
        let best = ranking[0].score;
        let winners = match self.ties {
            Ties::Shared => ranking.iter().take_while(|ranked| is_tied(ranked.score, best)).count(),
            Ties::FirstOnly => 1,
        };
        let floor = self.epsilon / ranking.len() as f32;
        for ranked in &mut *ranking {
            ranked.weight = floor;
        }
        for ranked in &mut ranking[..winners] {
            ranked.weight += (1.0 - self.epsilon) / winners as f32;
        }
    }
}

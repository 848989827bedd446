//! Explore first: choose evenly for some events, and then take the best action.

use super::{Evidence, Policy, Ranked};
use crate::explore::distribution::{Support, raise_floor};

pub(super) struct First {
    pub events: u64,
    pub epsilon: f32,
}

impl Policy for First {
    fn weigh(&self, ranking: &mut [Ranked], evidence: Evidence) {
        let winners = if evidence.rounds < self.events { ranking.len() } else { 1 };
        for ranked in &mut ranking[..winners] {
            ranked.weight = 1.0 / winners as f32;
        }
        raise_floor(ranking, self.epsilon, Support::AllActions);
    }
}

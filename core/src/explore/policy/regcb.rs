//! RegCB (Foster and others, 2018): choose among the actions that could be the best.

use super::{Evidence, Policy, Ranked};
use crate::explore::cost_range::lowest_upper_end;
use crate::explore::distribution::{Support, Ties, raise_floor};

pub(super) struct RegCb {
    /// Whether to take only the actions whose cost may be the lowest of all, as `--regcbopt` does.
    pub is_optimistic: bool,
    pub ties: Ties,
}

impl Policy for RegCb {
    fn weigh(&self, ranking: &mut [Ranked], evidence: Evidence) {
        let ranges = evidence.ranges;
        if !self.is_optimistic {
            let bar = lowest_upper_end(ranges);
            for ranked in &mut *ranking {
                ranked.weight = f32::from(ranges[ranked.action as usize].lower <= bar);
            }
            raise_floor(ranking, 1.0, Support::Weighted);
            return;
        }
        let lowest = ranges.iter().map(|range| range.lower).fold(f32::INFINITY, f32::min);
        let only_winner = match self.ties {
            Ties::Shared => None,
            Ties::FirstOnly => ranges.iter().position(|range| range.lower == lowest),
        };
        // Vowpal Wabbit gives each winner a weight of 1, and leaves them to its sampler to normalize.
        for ranked in ranking {
            let action = ranked.action as usize;
            let wins = ranges[action].lower <= lowest && only_winner.is_none_or(|only| only == action);
            ranked.weight = f32::from(wins);
        }
    }
}

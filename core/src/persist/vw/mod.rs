//! Vowpal Wabbit's model files: a checksummed header with the flags, each reduction's counters from the top
//! of its stack down, then the weights in use, up to the end of the file.

mod read;
mod write;

use crate::config::{Config, Exploration};

/// The counters that come between the header and the weights, for a learner with these options.
struct Counters {
    slot_flag: bool,
    /// One `u64`: the events learned, or under `--first` those left to explore.
    rounds: bool,
    logged: bool,
}

type Version = [u32; 3];

impl Counters {
    fn of(config: &Config, version: Version) -> Self {
        let rounds_since = match config.exploration() {
            Exploration::Greedy if config.is_legacy() => Some([8, 9, 0]),
            Exploration::Cover(_) => Some([8, 9, 0]),
            Exploration::SquareCb | Exploration::RegCb | Exploration::First(_) => Some([8, 11, 0]),
            _ => None,
        };
        Self {
            slot_flag: config.task().has_slots() && version >= [8, 9, 0],
            rounds: rounds_since.is_some_and(|since| version >= since),
            logged: config.task().is_bandit() && !config.is_legacy() && version >= [8, 3, 2],
        }
    }
}

/// Turns the events learned into the file's count, and back.
fn stored_rounds(config: &Config, rounds: u64) -> u64 {
    config.first.map_or(rounds, |first| first.saturating_sub(rounds))
}

/// From this `-b` on, a weight's index takes eight bytes.
const WIDE_INDEX_BITS: u32 = 31;

//! Vowpal Wabbit's model files: a checksummed header with the flags, each reduction's counters from the top
//! of its stack down, then the weights in use, up to the end of the file.

mod flags;
mod header;
mod read;
mod write;
mod writer;

use core::ops::Range;

use crate::config::{Config, Exploration};
use crate::model::Contents;
use crate::model::linear::LinearModel;

/// From this `-b` on, a weight's index takes eight bytes.
const WIDE_INDEX_BITS: u32 = 31;

/// The release whose files are written.
const WRITTEN_VERSION: Version = Version::new(9, 11, 0);

/// A release of Vowpal Wabbit. A later one is greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Version {
    major: u32,
    minor: u32,
    patch: u32,
}

impl Version {
    const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch }
    }
}

/// Which counters come between the header and the weights, in their order.
struct Counters {
    /// One byte: whether an event with several slots has been seen.
    has_slot_flag: bool,
    /// One `u64`: the events learned, or under `--first` those left to explore.
    has_rounds: bool,
    /// Two `u64`: the logged events, and their actions.
    has_logged: bool,
}

impl Counters {
    /// The counters that a release writes for a learner with these options.
    fn of(config: &Config, version: Version) -> Self {
        let rounds_since = match config.exploration() {
            Exploration::Greedy if config.is_legacy() => Some(Version::new(8, 9, 0)),
            Exploration::Cover(_) => Some(Version::new(8, 9, 0)),
            Exploration::SquareCb | Exploration::RegCb | Exploration::First(_) => {
                Some(Version::new(8, 11, 0))
            }
            _ => None,
        };
        Self {
            has_slot_flag: config.task().has_slots() && version >= Version::new(8, 9, 0),
            has_rounds: rounds_since.is_some_and(|since| version >= since),
            has_logged: config.task().is_bandit() && !config.is_legacy() && version >= Version::new(8, 3, 2),
        }
    }
}

/// Turns the events learned into the file's count of rounds, and back.
fn stored_rounds(config: &Config, rounds: u64) -> u64 {
    config.first.map_or(rounds, |first| first.saturating_sub(rounds))
}

/// Which floats of its optimizer's state follow each weight in a file.
fn stored_state(table: &LinearModel, contents: Contents) -> Range<usize> {
    if contents.has_optimizer() { table.regressor.optimizer.stored_state() } else { 0..0 }
}

//! What became of one reward, and of all decisions and rewards so far.

use alloc::vec::Vec;

use serde::Serialize;

use crate::learner::Warning;

/// So many decisions without any reward are more than rare clicks would explain.
const MAX_SILENT_DECISIONS: u64 = 1000;
/// It is a warning if more than one reward in this many is lost.
const REWARDS_PER_LOSS: u64 = 20;

/// What became of a reward.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Receipt {
    /// It was joined to its decision, and is learned in that one's turn.
    Learned,
    /// Only the first reward counts, and that has come.
    Repeated,
    /// The decision's window has ended, or it was evicted.
    Late,
    /// No such decision was made here, or it was settled too long ago to be remembered.
    Unknown,
    /// The decision was not made by this connected bandit, which passes the call on to its server.
    Forwarded,
}

/// What a bandit has done since it was made or loaded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Decisions that are waiting for a reward now.
    pub pending: u64,
    /// Decisions whose reward came in time.
    pub rewarded: u64,
    /// Decisions whose window ended without a reward.
    pub expired: u64,
    /// Decisions that got the default reward early, to make room. Many of these mean that rewards are being lost.
    pub evicted: u64,
    /// Rewards that were [`Receipt::Repeated`].
    pub repeated: u64,
    /// Rewards that were [`Receipt::Late`].
    pub late: u64,
    /// Rewards that were [`Receipt::Unknown`].
    pub unknown: u64,
}

impl Counts {
    pub(super) fn count_refusal(&mut self, receipt: Receipt) {
        self.repeated += u64::from(receipt == Receipt::Repeated);
        self.late += u64::from(receipt == Receipt::Late);
        self.unknown += u64::from(receipt == Receipt::Unknown);
    }

    /// What they show to be wrong.
    pub(super) fn warnings(self) -> Vec<Warning> {
        let Self { pending, rewarded, expired, evicted, late, unknown, .. } = self;
        let decisions = pending + expired + evicted;
        let rewards = rewarded + late + unknown;
        let found = [
            (rewards == 0 && decisions >= MAX_SILENT_DECISIONS).then_some(Warning::NoRewards { decisions }),
            (late * REWARDS_PER_LOSS > rewards).then_some(Warning::LateRewards { late, rewards }),
            (unknown * REWARDS_PER_LOSS > rewards).then_some(Warning::UnknownRewards { unknown, rewards }),
            (evicted > 0).then_some(Warning::Evictions { evicted }),
        ];
        found.into_iter().flatten().collect()
    }
}

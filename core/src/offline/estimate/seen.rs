//! The decisions that a log has had of late. After a crash, a bandit logs again those that its checkpoint still had as
//! pending, and only the first line can have their reward.

use alloc::collections::BTreeSet;

/// At least this many of the latest are remembered.
const REMEMBERED: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct SeenDecisions {
    newer: BTreeSet<u64>,
    older: BTreeSet<u64>,
    /// How many lines have repeated a decision.
    pub repeats: u64,
}

impl SeenDecisions {
    /// Notes a decision, and returns whether it has come before.
    pub fn is_repeat(&mut self, id: u64) -> bool {
        if self.newer.len() == REMEMBERED {
            self.older = core::mem::take(&mut self.newer);
        }
        let is_repeat = self.older.contains(&id) || !self.newer.insert(id);
        self.repeats += u64::from(is_repeat);
        is_repeat
    }
}

//! The reasons for which a join leaves a line out.

/// Why a line is not in the joined log.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The decision is a copy of an earlier line.
    RepeatedDecision,
    /// An earlier decision has the same id, and differs.
    ConflictingDecision,
    /// The decision cannot be read.
    MalformedDecision,
    /// The decision has an earlier reward.
    RepeatedReward,
    /// No decision has the reward's id and slot.
    UnknownReward,
    /// The reward came after the window had ended.
    LateReward,
    /// The reward came more than a window before its decision, so one of the clocks is wrong.
    EarlyReward,
    /// The reward cannot be read.
    MalformedReward,
    /// The decision's window is still open, or it comes after a sorted log's last silence, so that the silences beside it
    /// may not have been logged yet.
    UnfinishedDecision,
    /// The decision was deferred, and never activated.
    InactiveDecision,
    /// The reward's decision is unfinished or inactive.
    UnusedReward,
    /// The line is among the decisions, and is a dangling reward or another note of Personalizer's.
    NotADecision,
}

impl Refusal {
    /// Every reason, in the order of their declaration.
    pub const ALL: [Self; 12] = [
        Self::RepeatedDecision,
        Self::ConflictingDecision,
        Self::MalformedDecision,
        Self::RepeatedReward,
        Self::UnknownReward,
        Self::LateReward,
        Self::EarlyReward,
        Self::MalformedReward,
        Self::UnfinishedDecision,
        Self::InactiveDecision,
        Self::UnusedReward,
        Self::NotADecision,
    ];

    /// The reason's name in a file of rejects.
    pub fn name(self) -> &'static str {
        match self {
            Self::RepeatedDecision => "repeated_decision",
            Self::ConflictingDecision => "conflicting_decision",
            Self::MalformedDecision => "malformed_decision",
            Self::RepeatedReward => "repeated_reward",
            Self::UnknownReward => "unknown_reward",
            Self::LateReward => "late_reward",
            Self::EarlyReward => "early_reward",
            Self::MalformedReward => "malformed_reward",
            Self::UnfinishedDecision => "unfinished_decision",
            Self::InactiveDecision => "inactive_decision",
            Self::UnusedReward => "unused_reward",
            Self::NotADecision => "not_a_decision",
        }
    }
}

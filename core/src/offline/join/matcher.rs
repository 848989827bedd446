//! Which reward a decision gets, and why the other lines of its id are refused.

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
    /// No decision has the reward's id.
    UnknownReward,
    /// The reward came after the window had ended.
    LateReward,
    /// The reward came more than a window before its decision, so one of the clocks is wrong.
    EarlyReward,
    /// The reward cannot be read.
    MalformedReward,
    /// The decision comes after a sorted log's last silence, so the silences beside it may not have been logged yet.
    UnfinishedDecision,
}

impl Refusal {
    /// Every reason, in the order of their declaration.
    pub const ALL: [Self; 9] = [
        Self::RepeatedDecision,
        Self::ConflictingDecision,
        Self::MalformedDecision,
        Self::RepeatedReward,
        Self::UnknownReward,
        Self::LateReward,
        Self::EarlyReward,
        Self::MalformedReward,
        Self::UnfinishedDecision,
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
        }
    }
}

/// What a [`RewardMatcher`] needs to know of a decision or a reward.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EntrySummary {
    /// When it happened, in seconds since 1970.
    pub time: Option<f64>,
    /// The value of a reward, or the reward that a decision has from an earlier join.
    pub reward: Option<f32>,
    /// A hash of a decision's fields, which tells a copy from another decision under the same id.
    pub content_hash: u64,
}

/// A line that is not to be in the joined log.
#[derive(Debug, Clone, PartialEq)]
pub struct Refused<T> {
    /// Why it was refused.
    pub reason: Refusal,
    /// The value that the line was added with.
    pub line: T,
}

/// A decision that got a reward.
#[derive(Debug, Clone, PartialEq)]
pub struct Joined<T> {
    /// The value that the decision was added with.
    pub decision: T,
    /// The reward that it got.
    pub reward: f32,
}

/// Picks one decision and one reward from the lines of an id. Add its decisions first, then its rewards.
///
/// Each line comes with a `T` of the caller's, which is handed back once it is known what becomes of the line. No more
/// than two are held, however many there are.
#[derive(Debug, Clone)]
pub struct RewardMatcher<T> {
    /// How many seconds a decision waits for its reward.
    window: f64,
    default_reward: f32,
    decision: Option<Kept<T>>,
    reward: Option<Kept<T>>,
}

/// The best line of its kind so far.
#[derive(Debug, Clone)]
struct Kept<T> {
    entry: EntrySummary,
    line: T,
}

impl<T> RewardMatcher<T> {
    /// A matcher under which a decision waits `window` seconds for its reward, or else for ever. A decision that came
    /// with the `default_reward` can take another.
    pub fn new(window: Option<f64>, default_reward: f32) -> Self {
        Self { window: window.unwrap_or(f64::INFINITY), default_reward, decision: None, reward: None }
    }

    /// Keeps the first decision, and refuses any other.
    pub fn add_decision(&mut self, entry: EntrySummary, line: T) -> Option<Refused<T>> {
        let Some(first) = &self.decision else {
            self.decision = Some(Kept { entry, line });
            return None;
        };
        let reason =
            if first.entry == entry { Refusal::RepeatedDecision } else { Refusal::ConflictingDecision };
        Some(Refused { reason, line })
    }

    /// Keeps the earliest reward in the window, and of equals the first. The line that is refused is this one, or the
    /// one that it displaces.
    pub fn add_reward(&mut self, entry: EntrySummary, line: T) -> Option<Refused<T>> {
        if let Some(reason) = self.reason_to_refuse(entry) {
            return Some(Refused { reason, line });
        }
        let displaced = self.reward.replace(Kept { entry, line })?;
        Some(Refused { reason: Refusal::RepeatedReward, line: displaced.line })
    }

    /// Returns the decision if it got a reward, and makes ready for the next id.
    pub fn finish(&mut self) -> Option<Joined<T>> {
        let decision = self.decision.take();
        let reward = self.reward.take();
        Some(Joined { decision: decision?.line, reward: reward?.entry.reward? })
    }

    fn reason_to_refuse(&self, reward: EntrySummary) -> Option<Refusal> {
        let Some(Kept { entry: decision, .. }) = &self.decision else { return Some(Refusal::UnknownReward) };
        let delay = match (decision.time, reward.time) {
            (Some(decided), Some(rewarded)) => rewarded - decided,
            _ => 0.0,
        };
        // A log that was joined before has the default where it heard nothing, and can take a reward there.
        let is_rewarded = decision.reward.is_some_and(|reward| reward != self.default_reward);
        let time_of = |entry: EntrySummary| entry.time.unwrap_or(f64::INFINITY);
        let has_earlier = self.reward.as_ref().is_some_and(|kept| time_of(kept.entry) <= time_of(reward));
        if delay >= self.window {
            Some(Refusal::LateReward)
        } else if delay < -self.window {
            Some(Refusal::EarlyReward)
        } else if is_rewarded || has_earlier {
            Some(Refusal::RepeatedReward)
        } else {
            None
        }
    }
}

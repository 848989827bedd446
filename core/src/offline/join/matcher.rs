//! Which reward a decision gets, and why the other lines of its id are refused.

use super::EntryKind;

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

/// What a [`RewardMatcher`] needs to know of a decision or a reward.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EntrySummary {
    /// When it happened, in seconds since 1970.
    pub time: Option<f64>,
    /// The value of a reward, or the reward that a decision has from an earlier join.
    pub reward: Option<f32>,
    /// A hash of a decision's fields, which tells a copy from another decision under the same id.
    pub content_hash: u64,
    /// What kind of decision or reward it is.
    pub kind: EntryKind,
}

/// A line that is not to be in the joined log.
#[derive(Debug, Clone, PartialEq)]
pub struct Refused<T> {
    /// Why it was refused.
    pub reason: Refusal,
    /// The value that the line was added with.
    pub line: T,
}

/// What becomes of the decision of an id.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "a field is the value that a line was added with, or a reward")]
pub enum Ending<T> {
    /// It got a reward.
    Joined { decision: T, reward: f32 },
    /// It got none, and came with none.
    Silent { decision: T },
    /// It is refused, and so is its reward, if it had one.
    Refused { decision: Refused<T>, reward: Option<Refused<T>> },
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
    /// The time up to which the rewards are known, if decisions whose windows end later are to be refused.
    pub as_of: Option<f64>,
    decision: Option<Kept<T>>,
    reward: Option<Kept<T>>,
    is_activated: bool,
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
        let window = window.unwrap_or(f64::INFINITY);
        Self { window, default_reward, as_of: None, decision: None, reward: None, is_activated: false }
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
        let reason = self.reason_to_refuse(entry);
        if entry.kind == EntryKind::Activation && matches!(reason, None | Some(Refusal::RepeatedReward)) {
            self.is_activated = true;
            entry.reward?;
        }
        if let Some(reason) = reason {
            return Some(Refused { reason, line });
        }
        let displaced = self.reward.replace(Kept { entry, line })?;
        Some(Refused { reason: Refusal::RepeatedReward, line: displaced.line })
    }

    /// Makes ready for the next id. It returns nothing if this one had no decision, or one that keeps its own reward.
    pub fn finish(&mut self) -> Option<Ending<T>> {
        let reward = self.reward.take();
        let is_activated = core::mem::take(&mut self.is_activated);
        let Kept { entry, line: decision } = self.decision.take()?;
        let is_open = self.as_of.zip(entry.time).is_some_and(|(as_of, time)| time + self.window > as_of);
        let is_inactive = entry.kind == EntryKind::Deferred && !is_activated;
        if is_open || is_inactive {
            let reason = if is_open { Refusal::UnfinishedDecision } else { Refusal::InactiveDecision };
            return Some(Ending::Refused {
                decision: Refused { reason, line: decision },
                reward: reward.map(|reward| Refused { reason: Refusal::UnusedReward, line: reward.line }),
            });
        }
        match reward.and_then(|reward| reward.entry.reward) {
            Some(reward) => Some(Ending::Joined { decision, reward }),
            None => entry.reward.is_none().then_some(Ending::Silent { decision }),
        }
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

//! Which reward a decision gets, and why the other lines of its id are refused.

/// How rewards are joined.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// How many seconds a decision waits for its reward. By default there is no limit.
    pub window: Option<f64>,
    /// What silence means. By default 0.
    pub default_reward: f32,
}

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
}

impl Refusal {
    /// Every reason, in the order of their numbers.
    pub const ALL: [Self; 8] = [
        Self::RepeatedDecision,
        Self::ConflictingDecision,
        Self::MalformedDecision,
        Self::RepeatedReward,
        Self::UnknownReward,
        Self::LateReward,
        Self::EarlyReward,
        Self::MalformedReward,
    ];

    /// The name in a file of rejects.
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
        }
    }
}

/// What a settlement needs to know of a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Claim {
    /// In seconds.
    pub time: Option<f64>,
    /// See [`Entry::reward`](super::Entry::reward).
    pub reward: Option<f32>,
    /// Of a decision: a hash of its fields.
    pub content: u64,
}

/// The lines of one id: first its decisions, then its rewards. It holds two, however many there are.
///
/// Each line comes with a `T` of the caller's, which is handed back once the line's fate is known.
#[derive(Debug, Clone)]
pub struct Settlement<T> {
    rules: Rules,
    decision: Option<(Claim, T)>,
    reward: Option<(Claim, T)>,
}

impl<T> Settlement<T> {
    /// A settlement that has no line yet.
    pub fn new(rules: Rules) -> Self {
        Self { rules, decision: None, reward: None }
    }

    /// The first decision stands. Returns any other.
    pub fn add_decision(&mut self, claim: Claim, line: T) -> Option<(Refusal, T)> {
        match &self.decision {
            None => self.decision = Some((claim, line)),
            Some((first, _)) if *first == claim => return Some((Refusal::RepeatedDecision, line)),
            Some(_) => return Some((Refusal::ConflictingDecision, line)),
        }
        None
    }

    /// The earliest reward in the window stands, and of equals the first. Returns this one or the one that it
    /// displaces, unless it is the only one so far.
    pub fn add_reward(&mut self, claim: Claim, line: T) -> Option<(Refusal, T)> {
        let Some((decision, _)) = &self.decision else { return Some((Refusal::UnknownReward, line)) };
        let delay = claim.time.zip(decision.time).map_or(0.0, |(rewarded, decided)| rewarded - decided);
        let window = self.rules.window.unwrap_or(f64::INFINITY);
        // A log that was joined before has the default where it heard nothing, and can take a reward there.
        let is_rewarded = decision.reward.is_some_and(|reward| reward != self.rules.default_reward);
        let time = |claim: &Claim| claim.time.unwrap_or(f64::INFINITY);
        let refusal = match &self.reward {
            _ if delay >= window => Refusal::LateReward,
            _ if delay < -window => Refusal::EarlyReward,
            _ if is_rewarded => Refusal::RepeatedReward,
            Some((held, _)) if time(held) <= time(&claim) => Refusal::RepeatedReward,
            _ => return self.reward.replace((claim, line)).map(|(_, line)| (Refusal::RepeatedReward, line)),
        };
        Some((refusal, line))
    }

    /// Returns the decision with the reward that was joined to it, if one was, and is ready for the next id.
    pub fn finish(&mut self) -> Option<(T, f32)> {
        let (decision, reward) = (self.decision.take(), self.reward.take());
        Some((decision?.1, reward?.0.reward?))
    }
}

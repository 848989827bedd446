//! Which rewards a decision gets, and why the other lines of its id are refused.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::{EntryKind, Refusal};
use crate::bandit::RewardRule;

/// What a [`RewardMatcher`] needs to know of a decision or a reward.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EntrySummary {
    /// When it happened, in seconds since 1970.
    pub time: Option<f64>,
    /// The value of a reward, or the reward that a decision has from an earlier join.
    pub reward: Option<f32>,
    /// A hash of a decision's fields, which tells a copy from another decision under the same id.
    pub content_hash: u64,
    /// A hash of a decision's [serial](super::Entry::serial).
    pub serial_hash: u64,
    /// The slot of a reward, or the number of a decision's slots, which is 0 if it has none.
    pub slot: u32,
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

/// What becomes of a decision.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "a field is the value that a line was added with, or a reward")]
pub enum Ending<T> {
    /// It got rewards, which come to this in each slot. `lines` is their number.
    Joined { decision: T, rewards: Vec<Option<f32>>, lines: usize },
    /// It got none, and came with none.
    Silent { decision: T },
    /// It is refused, and so are its rewards.
    Refused { decision: Refused<T>, rewards: Vec<Refused<T>> },
}

/// Matches the lines of an id. Add its decisions first, then its rewards.
///
/// Each line comes with a `T` of the caller's, which is handed back once it is known what becomes of the line. An id may
/// have several decisions, if they have different serials. A reward then goes to the latest that was made before it.
#[derive(Debug, Clone)]
pub struct RewardMatcher<T> {
    /// How many seconds a decision waits for its reward.
    window: f64,
    default_reward: f32,
    /// How the rewards of a slot combine.
    pub rule: RewardRule,
    /// The time up to which the rewards are known, if decisions whose windows end later are to be refused.
    pub as_of: Option<f64>,
    decisions: Vec<Decision<T>>,
    /// Where `decisions` has each serial. It is empty once they have been sorted by time.
    serials: BTreeMap<u64, usize>,
}

#[derive(Debug, Clone)]
struct Decision<T> {
    kept: Kept<T>,
    /// The rewards that count, by slot. A list for each is made when the first comes.
    rewards: Vec<Vec<Kept<T>>>,
    is_activated: bool,
}

/// A line that has not been refused so far.
#[derive(Debug, Clone)]
struct Kept<T> {
    entry: EntrySummary,
    line: T,
}

impl EntrySummary {
    /// A line without a time comes last.
    fn order(&self) -> f64 {
        self.time.unwrap_or(f64::INFINITY)
    }
}

impl<T> RewardMatcher<T> {
    /// A matcher under which a decision waits `window` seconds for its reward, or else for ever. A decision that came
    /// with the `default_reward` can take another.
    pub fn new(window: Option<f64>, default_reward: f32) -> Self {
        Self {
            window: window.unwrap_or(f64::INFINITY),
            default_reward,
            rule: RewardRule::First,
            as_of: None,
            decisions: Vec::new(),
            serials: BTreeMap::new(),
        }
    }

    /// Keeps the first decision of each serial, and refuses any other.
    pub fn add_decision(&mut self, entry: EntrySummary, line: T) -> Option<Refused<T>> {
        // Nearly every id has one decision, which needs no map.
        if let [only] = &self.decisions[..] {
            self.serials.insert(only.kept.entry.serial_hash, 0);
        }
        if let Some(&position) = self.serials.get(&entry.serial_hash) {
            let is_copy = self.decisions[position].kept.entry == entry;
            return Some(Refused {
                reason: if is_copy { Refusal::RepeatedDecision } else { Refusal::ConflictingDecision },
                line,
            });
        }
        if !self.decisions.is_empty() {
            self.serials.insert(entry.serial_hash, self.decisions.len());
        }
        self.decisions.push(Decision {
            kept: Kept { entry, line },
            rewards: Vec::new(),
            is_activated: false,
        });
        None
    }

    /// Keeps a reward that is in its decision's window. Where only the first counts, the line that is refused is this one,
    /// or the later one that it displaces.
    pub fn add_reward(&mut self, entry: EntrySummary, line: T) -> Option<Refused<T>> {
        if !core::mem::take(&mut self.serials).is_empty() {
            self.decisions.sort_by(|one, other| one.kept.entry.order().total_cmp(&other.kept.entry.order()));
        }
        let earlier = self.decisions.partition_point(|decision| decision.kept.entry.order() <= entry.order());
        let Some(decision) = self.decisions.get_mut(earlier.saturating_sub(1)) else {
            return Some(Refused { reason: Refusal::UnknownReward, line });
        };
        let decided = decision.kept.entry;
        let slots = decided.slot.max(1) as usize;
        let delay = entry.time.zip(decided.time).map_or(0.0, |(rewarded, decided)| rewarded - decided);
        let refusal = match delay {
            _ if entry.slot as usize >= slots => Some(Refusal::UnknownReward),
            delay if delay >= self.window => Some(Refusal::LateReward),
            delay if delay < -self.window => Some(Refusal::EarlyReward),
            _ => None,
        };
        if let Some(reason) = refusal {
            return Some(Refused { reason, line });
        }
        if entry.kind == EntryKind::Activation {
            decision.is_activated = true;
            entry.reward?;
        }
        // A log that was joined before has the default where it heard nothing, and can take a reward there, unless it has slots.
        if decided.reward.is_some_and(|reward| reward != self.default_reward || decided.slot > 0) {
            return Some(Refused { reason: Refusal::RepeatedReward, line });
        }
        decision.rewards.resize_with(slots, Vec::new);
        let rewards = &mut decision.rewards[entry.slot as usize];
        let mut kept = Kept { entry, line };
        let (RewardRule::First, Some(first)) = (self.rule, rewards.first_mut()) else {
            rewards.push(kept);
            return None;
        };
        if entry.order() < first.entry.order() {
            core::mem::swap(first, &mut kept);
        }
        Some(Refused { reason: Refusal::RepeatedReward, line: kept.line })
    }

    /// Says what becomes of one more decision of the id. Call it until it gives `None`, and it is ready for the next id. A
    /// decision that keeps its own reward is passed over.
    pub fn finish(&mut self) -> Option<Ending<T>> {
        self.serials.clear();
        while let Some(decision) = self.decisions.pop() {
            if let Some(ending) = self.ending_of(decision) {
                return Some(ending);
            }
        }
        None
    }

    fn ending_of(&self, Decision { kept, mut rewards, is_activated }: Decision<T>) -> Option<Ending<T>> {
        let Kept { entry, line: decision } = kept;
        let is_open = self.as_of.zip(entry.time).is_some_and(|(as_of, time)| time + self.window > as_of);
        let is_inactive = entry.kind == EntryKind::Deferred && !is_activated;
        if is_open || is_inactive {
            let reason = if is_open { Refusal::UnfinishedDecision } else { Refusal::InactiveDecision };
            let unused = |reward: Kept<T>| Refused { reason: Refusal::UnusedReward, line: reward.line };
            let rewards = rewards.into_iter().flatten().map(unused).collect();
            return Some(Ending::Refused { decision: Refused { reason, line: decision }, rewards });
        }
        if rewards.is_empty() {
            return entry.reward.is_none().then_some(Ending::Silent { decision });
        }
        let mut totals = vec![None; rewards.len()];
        for (total, rewards) in totals.iter_mut().zip(&mut rewards) {
            rewards.sort_by(|one, other| one.entry.order().total_cmp(&other.entry.order()));
            let values = rewards.iter().filter_map(|reward| reward.entry.reward);
            *total = values.reduce(|earlier, later| self.rule.combine(earlier, later));
        }
        Some(Ending::Joined { decision, rewards: totals, lines: rewards.iter().map(Vec::len).sum() })
    }
}

//! The rewards of one slot, and how they combine.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::util::error::{Error, Fault};

/// The size of the largest reward, alone or combined.
pub(super) const MAX_REWARD: f32 = 1e12;
/// The rewards of a slot that are held apart. The earlier ones are combined.
const MAX_APART: usize = 64;

/// How the rewards of a decision combine, or of each of its slots.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RewardRule {
    /// Only the first counts, so the decision is logged as soon as that has come.
    #[default]
    First,
    /// They add up.
    Sum,
    /// The largest counts.
    Max,
    /// The latest counts.
    Last,
}

/// One reward. Copies of a bandit agree on the order of rewards, and know one that reaches them twice.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Reward {
    /// Its time, raised if need be to come after the slot's earlier rewards.
    pub order: u64,
    /// That of the copy which took it.
    pub salt: u32,
    pub value: f32,
}

/// A slot's rewards, the earliest first.
#[derive(Debug, Clone, Default)]
pub(super) struct Rewards(pub Vec<Reward>);

impl RewardRule {
    /// What a reward and a later one come to.
    pub fn combine(self, earlier: f32, later: f32) -> f32 {
        match self {
            Self::First => earlier,
            Self::Sum => (earlier + later).clamp(-MAX_REWARD, MAX_REWARD),
            Self::Max => earlier.max(later),
            Self::Last => later,
        }
    }
}

impl core::str::FromStr for RewardRule {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        match name {
            "first" => Ok(Self::First),
            "sum" => Ok(Self::Sum),
            "max" => Ok(Self::Max),
            "last" => Ok(Self::Last),
            _ => Err(Fault::malformed(name.as_bytes(), "first, sum, max or last")),
        }
    }
}

impl Rewards {
    /// What they come to, if there are any.
    pub fn total(&self, rule: RewardRule) -> Option<f32> {
        self.0.iter().map(|reward| reward.value).reduce(|earlier, later| rule.combine(earlier, later))
    }

    /// Adds one that has come at `now`.
    pub fn push(&mut self, value: f32, now: u64, salt: u32, rule: RewardRule) {
        let order = self.0.last().map_or(now, |last| now.max(last.order.saturating_add(1)));
        self.0.reserve_exact(1);
        self.insert(Reward { order, salt, value }, rule);
    }

    /// Adds one, unless it is known.
    pub fn insert(&mut self, reward: Reward, rule: RewardRule) {
        let key = |reward: &Reward| (reward.order, reward.salt);
        let position = self.0.partition_point(|known| key(known) < key(&reward));
        let may_be_combined = position == 0 && self.0.len() == MAX_APART;
        if may_be_combined || self.0.get(position).is_some_and(|known| key(known) == key(&reward)) {
            return;
        }
        self.0.insert(position, reward);
        if self.0.len() > MAX_APART {
            let first = self.0.remove(0);
            self.0[0].value = rule.combine(first.value, self.0[0].value);
        }
    }
}

/// Refuses a reward that is too large. The limit lets one that is divided by the smallest probability still be squared.
pub fn check_reward(name: &str, reward: f32) -> Result<(), Error> {
    if reward.abs() <= MAX_REWARD {
        Ok(())
    } else {
        Err(Fault::field(name.as_bytes(), "a number from -1e12 to 1e12").into())
    }
}

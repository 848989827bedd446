//! What a bandit has shown and earned.
//!
//! A decision counts from the moment that it is shown, with the default reward, and each reward from when it comes.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use serde::Serialize;

use super::lift::{Arm, Lift, lift};
use super::record::Record;
use super::rewards::RewardRule;
use crate::format::name_action;
use crate::learner::FieldImportance;
use crate::util::bytes::{ByteReader, Field, Truncated, put_counted};
use crate::util::sort::Sorter;

/// The actions that are told apart. Any further ones count as one.
const MAX_ACTIONS: usize = 1 << 14;
/// The bytes of an action's name that are kept.
const MAX_NAME: usize = 200;
const OTHER_ACTIONS: &[u8] = b"(other actions)";

/// What a bandit has shown and earned. A checkpoint keeps the figures, and a model does not.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BanditReport {
    /// The decisions that were shown, with those of the holdout.
    pub decisions: u64,
    /// Their mean reward, over all their slots together.
    pub reward: f64,
    /// The deferred decisions that were never activated.
    pub inactive: u64,
    /// The decisions outside the holdout.
    pub policy: Traffic,
    /// Those inside.
    pub holdout: Traffic,
    /// How much more the first earned than the second, once there are both.
    pub lift: Option<Lift>,
    /// Each action that was shown outside the holdout, the most often shown first.
    pub actions: Vec<ActionReport>,
    /// The fields that bear on the choice in a sample of recent decisions, the most important first.
    pub fields: Vec<FieldImportance>,
}

/// Some of a bandit's decisions.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Traffic {
    /// How many there are.
    pub decisions: u64,
    /// Their mean reward, or 0 if there are none.
    pub reward: f64,
}

/// How one action has done.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ActionReport {
    /// Its `id`, `_id`, `uuid`, `sku`, `key`, `slug`, `name` or `_tag`, or if it has none of those, its JSON.
    pub name: String,
    /// The slots that it has filled.
    pub shown: u64,
    /// Their share of all slots.
    pub share: f64,
    /// Their mean reward.
    pub reward: f64,
}

/// A number of decisions or slots, and the sum of their rewards beyond the default.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sums {
    pub count: f64,
    pub reward: f64,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tallies {
    /// Outside the holdout, and inside.
    arms: [Arm; 2],
    /// The number of slots in each arm.
    slots: [f64; 2],
    inactive: u64,
    actions: Vec<ActionTally>,
    /// By the hash of a name, where `actions` has it.
    positions: BTreeMap<u64, u32>,
}

#[derive(Debug, Clone)]
struct ActionTally {
    hash: u64,
    name: Vec<u8>,
    sums: Sums,
}

impl Sums {
    pub fn mean(self) -> f64 {
        self.reward / self.count.max(1.0)
    }
}

impl Tallies {
    /// Counts a decision that has just been shown. Its request must be whole.
    pub fn add_decision(&mut self, record: &Record) {
        let arm = usize::from(record.is_holdout);
        self.arms[arm].cohorts[usize::from(record.cohort)].count += 1.0;
        self.slots[arm] += record.slots.len() as f64;
        for slot in record.slots.iter().filter(|_| !record.is_holdout) {
            let position = self.position_of(slot.name).unwrap_or_else(|| {
                let mut name = Vec::new();
                name_action(record.request.bytes.get(slot.row.clone()).unwrap_or_default(), &mut name);
                let name = if self.actions.len() + 1 < MAX_ACTIONS {
                    &name[..name.len().min(MAX_NAME)]
                } else {
                    OTHER_ACTIONS
                };
                self.insert(ActionTally { hash: slot.name, name: name.into(), sums: Sums::default() })
            });
            self.actions[position].sums.count += 1.0;
        }
    }

    /// Works out what the rewards of a decision that was shown come to now, and counts the change.
    pub fn update_rewards(&mut self, record: &mut Record, rule: RewardRule, default_reward: f32) {
        for slot in &mut record.slots {
            let earlier = core::mem::replace(&mut slot.total, slot.rewards.total(rule));
            let change = f64::from(slot.total.unwrap_or(default_reward))
                - f64::from(earlier.unwrap_or(default_reward));
            self.arms[usize::from(record.is_holdout)].cohorts[usize::from(record.cohort)].reward += change;
            if let Some(position) = self.position_of(slot.name).filter(|_| !record.is_holdout) {
                self.actions[position].sums.reward += change;
            }
        }
    }

    pub fn count_inactive(&mut self) {
        self.inactive += 1;
    }

    pub fn report(&self, default_reward: f32, fields: Vec<FieldImportance>) -> BanditReport {
        let default_reward = f64::from(default_reward);
        let [policy, holdout] = [0, 1].map(|arm| {
            let total = self.arms[arm].total();
            Sums { reward: total.reward + default_reward * self.slots[arm], ..total }
        });
        let all = Sums { count: policy.count + holdout.count, reward: policy.reward + holdout.reward };
        let traffic = |sums: Sums| Traffic { decisions: sums.count as u64, reward: sums.mean() };
        let mut order: Vec<(usize, f32)> =
            self.actions.iter().map(|it| it.sums.count as f32).enumerate().collect();
        Sorter::default().sort(&mut order, |(_, shown)| -shown);
        let action_of = |&(position, _): &(usize, f32)| {
            let ActionTally { name, sums, .. } = &self.actions[position];
            ActionReport {
                name: String::from_utf8_lossy(name).into(),
                shown: sums.count as u64,
                share: sums.count / self.slots[0],
                reward: default_reward + sums.mean(),
            }
        };
        BanditReport {
            decisions: all.count as u64,
            reward: all.mean(),
            inactive: self.inactive,
            policy: traffic(policy),
            holdout: traffic(holdout),
            lift: lift(&self.arms[0], &self.arms[1]),
            actions: order.iter().map(action_of).collect(),
            fields,
        }
    }

    pub fn put(&self, out: &mut Vec<u8>) {
        self.inactive.put(out);
        for (arm, slots) in self.arms.iter().zip(self.slots) {
            slots.put(out);
            arm.cohorts.iter().for_each(|cohort| cohort.put(out));
        }
        for action in &self.actions {
            action.hash.put(out);
            put_counted(&action.name, out);
            action.sums.put(out);
        }
    }

    pub fn take(mut reader: ByteReader) -> Result<Self, Truncated> {
        let mut tallies = Self { inactive: reader.get()?, ..Self::default() };
        for (arm, slots) in tallies.arms.iter_mut().zip(&mut tallies.slots) {
            *slots = reader.get()?;
            for cohort in &mut arm.cohorts {
                *cohort = reader.get()?;
            }
        }
        while !reader.rest.is_empty() && tallies.actions.len() < MAX_ACTIONS {
            tallies.insert(ActionTally {
                hash: reader.get()?,
                name: reader.counted()?.into(),
                sums: reader.get()?,
            });
        }
        Ok(tallies)
    }

    fn position_of(&self, hash: u64) -> Option<usize> {
        let other = (self.actions.len() == MAX_ACTIONS).then_some(MAX_ACTIONS - 1);
        self.positions.get(&hash).map(|&position| position as usize).or(other)
    }

    fn insert(&mut self, action: ActionTally) -> usize {
        self.positions.insert(action.hash, self.actions.len() as u32);
        self.actions.push(action);
        self.actions.len() - 1
    }
}

impl Field for Sums {
    fn put(self, out: &mut Vec<u8>) {
        self.count.put(out);
        self.reward.put(out);
    }

    fn take(reader: &mut ByteReader) -> Result<Self, Truncated> {
        Ok(Self { count: reader.get()?, reward: reader.get()? })
    }
}

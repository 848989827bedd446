//! One decision, while it waits and once it is settled.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use super::holder::Origin;
use super::id::DecisionId;
use super::offer::{Chosen, ChosenSlot};
use super::rewards::{RewardRule, Rewards};
use crate::data::Outcome;
use crate::explore::Ranked;
use crate::format::{Tape, name_hash};
use crate::learner::sketch::Digest;

/// A decision, with all that it takes to learn from it later with any model.
#[derive(Debug, Clone, Default)]
pub struct Record {
    pub(super) id: DecisionId,
    /// When it was made, by the clock of that moment.
    pub(super) time: u64,
    pub(super) own_id: Option<Box<[u8]>>,
    /// That of the model which made it.
    pub(super) origin: Origin,
    pub(super) by_default_policy: bool,
    /// Every action, with those of the slots first.
    pub(super) ranking: Vec<Ranked>,
    /// It is never empty.
    pub(super) slots: Vec<Slot>,
    /// See [`Offer::allowed`](super::Offer). The log needs it, so that a policy is judged under the same rules.
    pub(super) allowed: Vec<Vec<u32>>,
    /// While its actions are in the [pool](super::pool), it may hold only the context.
    pub(super) request: Tape,
    /// The bytes of the context, with which the request starts.
    pub(super) context_length: usize,
    /// Where the pool has each action, or nothing if it has none.
    pub(super) pooled: Vec<u32>,
    /// Whether it has yet to be activated.
    pub(super) is_deferred: bool,
    pub(super) is_holdout: bool,
    /// See [`Plan::cohort`](super::Plan).
    pub(super) cohort: u8,
    pub(super) stage: Stage,
    /// The draw leaves it here, so that the request need not be read again for the model's sketch.
    pub(super) digest: Option<Digest>,
}

/// One place of a decision.
#[derive(Debug, Clone, Default)]
pub(super) struct Slot {
    /// How likely its action was, given the slots before it.
    pub probability: f32,
    /// The [`name_hash`] of its action.
    pub name: u64,
    /// Where the whole request has its action.
    pub row: Range<usize>,
    pub rewards: Rewards,
    /// What those come to, once the decision has been shown and there are any.
    pub total: Option<f32>,
    /// The reward that the model has learned, from [`Stage::Taught`] on.
    pub taught: f32,
}

/// What the model has been taught of a decision.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    /// Its turn has not come.
    #[default]
    Waiting,
    /// Each slot's reward so far, or else the default.
    Taught,
    /// It went to a model that has been swapped out. This one learns it only if it has a reward.
    TaughtToAnother,
}

impl Record {
    /// A decision whose first actions fill slots with these `probabilities`.
    pub(super) fn new(request: Tape, ranking: Vec<Ranked>, probabilities: &[f32]) -> Box<Self> {
        let slot_of = |&probability| Slot { probability, ..Slot::default() };
        let mut slots: Vec<Slot> = probabilities.iter().map(slot_of).collect();
        let last = ranking.iter().take(slots.len()).map(|ranked| ranked.action as usize).max().unwrap_or(0);
        let rows: Vec<Range<usize>> = request.request_rows().take(last.saturating_add(2)).collect();
        let mut name = Vec::new();
        for (slot, ranked) in slots.iter_mut().zip(&ranking) {
            slot.row = rows.get((ranked.action as usize).saturating_add(1)).cloned().unwrap_or_default();
            slot.name = name_hash(&request.bytes[slot.row.clone()], &mut name);
        }
        let context_length = rows.first().map_or(0, |context| context.end);
        Box::new(Self { ranking, slots, request, context_length, ..Self::default() })
    }

    /// The decision's id.
    pub fn id(&self) -> DecisionId {
        self.id
    }

    /// What the rewards of a slot come to so far, if it has any.
    pub fn reward(&self, slot: usize, rule: RewardRule) -> Option<f32> {
        self.slots.get(slot)?.rewards.total(rule)
    }

    /// The strings of the array that its context has as its first field, if that is called `key`.
    pub fn leading_list(&self, key: &str) -> Option<Vec<&[u8]>> {
        self.request.leading_list(key)
    }

    pub(super) fn chosen(&self) -> Chosen {
        let slot_of = |(slot, ranked): (&Slot, &Ranked)| ChosenSlot {
            action: ranked.action,
            probability: slot.probability,
        };
        Chosen {
            id: self.id,
            slots: self.slots.iter().zip(&self.ranking).map(slot_of).collect(),
            ranking: self.ranking.clone(),
            is_holdout: self.is_holdout,
        }
    }

    /// What has come of a slot so far.
    pub(super) fn outcome(&self, slot: usize, default_reward: f32) -> Outcome {
        let Slot { probability, total, .. } = self.slots[slot];
        // Negation would make -0 of a reward of 0.
        Outcome {
            action: self.ranking[slot].action,
            cost: 0.0 - total.unwrap_or(default_reward),
            probability,
        }
    }

    /// The actions that could fill a slot, or none if all could.
    pub(super) fn allowed_in(&self, slot: usize) -> &[u32] {
        self.allowed.get(slot).map_or(&[], Vec::as_slice)
    }

    /// Whether it is to be learned.
    pub(super) fn teaches(&self) -> bool {
        !self.is_deferred && !self.is_holdout
    }

    pub(super) fn reward_count(&self) -> usize {
        self.slots.iter().map(|slot| slot.rewards.0.len()).sum()
    }

    /// Whether it has been shown, and each slot has had a reward.
    pub(super) fn has_all_rewards(&self) -> bool {
        self.slots.iter().all(|slot| slot.total.is_some())
    }

    /// Whether no further reward could change it.
    pub(super) fn is_complete(&self, rule: RewardRule) -> bool {
        rule == RewardRule::First && self.has_all_rewards()
    }

    /// Adds what another copy knows of the same decision.
    pub(super) fn merge(&mut self, other: &Self, rule: RewardRule) {
        self.is_deferred &= other.is_deferred;
        for (slot, other) in self.slots.iter_mut().zip(&other.slots) {
            other.rewards.0.iter().for_each(|reward| slot.rewards.insert(*reward, rule));
        }
    }

    /// The decision as it is before anything is known to have come of it.
    pub(super) fn without_news(&self) -> Box<Self> {
        let bare = |slot: &Slot| Slot { rewards: Rewards::default(), total: None, ..slot.clone() };
        let slots = self.slots.iter().map(bare).collect();
        Box::new(Self { slots, is_deferred: true, stage: Stage::Waiting, ..self.clone() })
    }

    /// Keeps only the actions that were shown. The request must be whole.
    pub(super) fn drop_unshown(&mut self) {
        let whole = &self.request.bytes;
        let length = self.context_length + self.slots.iter().map(|slot| slot.row.len()).sum::<usize>() + 2;
        let mut bytes = Vec::with_capacity(length.min(whole.len()));
        bytes.extend_from_slice(whole.get(..self.context_length).unwrap_or_default());
        bytes.push(Tape::ARRAY);
        for slot in &mut self.slots {
            let start = bytes.len();
            bytes.extend_from_slice(whole.get(slot.row.clone()).unwrap_or_default());
            slot.row = start..bytes.len();
        }
        bytes.push(Tape::END);
        self.request.bytes = bytes;
        self.allowed = Vec::new();
        let shown = (0..self.slots.len() as u32).zip(&self.ranking);
        self.ranking = shown.map(|(action, ranked)| Ranked { action, ..*ranked }).collect();
    }

    /// About how many bytes of memory it holds beside the pool's. The figure is the same on every target.
    pub fn size(&self) -> usize {
        let request = if self.pooled.is_empty() { self.request.bytes.len() } else { self.context_length };
        let own_id = self.own_id.as_ref().map_or(0, |own_id| own_id.len());
        let positions = self.pooled.len() + self.allowed.iter().map(Vec::len).sum::<usize>();
        let lists = 16 * (self.ranking.len() + self.reward_count()) + 4 * positions + 64 * self.slots.len();
        request + own_id + lists + 256
    }
}

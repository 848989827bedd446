//! The decisions that wait for a reward or for their turn to be learned, and those that were settled of late.

use alloc::{boxed::Box, collections::VecDeque};

use super::counts::{Counts, Receipt};
use super::delay::{Age, Delays};
use super::id::DecisionId;
use super::options::Waiting;
use super::pool::ActionPool;
use super::record::Record;
use super::rewards::RewardRule;
use crate::format::check_choice;
use crate::util::error::Error;

/// At least this many settled decisions are remembered, to tell a repeated or late reward from an unknown one.
pub(super) const REMEMBERED: usize = 1 << 15;
/// Actions go into the pool once the decisions take more than this share of their room. Until then, that is not worth its time.
const UNPOOLED_SHARE: usize = 64;

/// Holds the pending decisions, and hands each one back exactly once, to be logged. `turns.rs` says when it is learned.
#[derive(Debug, Clone)]
pub(super) struct Ledger {
    pub waiting: Waiting,
    /// Sorted by id, and so in the order in which they were made.
    pub entries: VecDeque<Entry>,
    /// No entry before this position is pending.
    oldest: usize,
    /// Every entry before this position has had its turn.
    pub cursor: usize,
    /// The number of entries that are [`State::Held`].
    pub held: usize,
    /// The memory that the pending and the held decisions take beside the pool's.
    pub bytes: usize,
    pub pool: ActionPool,
    pub delays: Delays,
    pub counts: Counts,
    /// The time of the last call, if there has been one.
    now: Option<u64>,
    /// The checkpoint that is being written a little at a time, if there is one.
    #[cfg(feature = "std")]
    pub draft: Option<super::draft::Draft>,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub id: DecisionId,
    /// When its window started. That is when it was made, unless the clock has gone back past it.
    pub time: u64,
    pub state: State,
}

#[derive(Debug, Clone)]
pub(super) enum State {
    Pending(Box<Record>),
    /// It is settled and logged, and waits for its turn to be learned.
    Held(Settlement, Box<Record>),
    Settled(Settlement),
}

/// How a decision stopped waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Settlement {
    /// It has had all the rewards that could count.
    Complete,
    /// Its window ended, or it was evicted.
    Ended,
}

impl Ledger {
    pub fn new(waiting: Waiting) -> Self {
        Self {
            waiting: waiting.capped(),
            entries: VecDeque::new(),
            oldest: 0,
            cursor: 0,
            held: 0,
            bytes: 0,
            pool: ActionPool::default(),
            delays: Delays::new(),
            counts: Counts::default(),
            now: None,
            #[cfg(feature = "std")]
            draft: None,
        }
    }

    /// Notes the time of a call, and returns whether it lies a window or more after the last. If the clock has gone back,
    /// the decisions that now lie in the future start their windows anew.
    pub fn set_time(&mut self, now: u64) -> bool {
        for entry in self.entries.iter_mut().rev().take_while(|entry| entry.time > now) {
            entry.time = now;
        }
        self.now.replace(now).is_some_and(|last| now.saturating_sub(last) >= self.waiting.window.max(60_000))
    }

    /// Puts the actions of a new decision in the pool, if room is getting short.
    pub fn pack(&mut self, record: &mut Record) {
        if self.bytes + self.pool.bytes > self.waiting.max_pending_bytes / UNPOOLED_SHARE {
            self.pool.add(record);
        }
    }

    /// Lets a decision wait, unless it is known already.
    pub fn insert(&mut self, record: Box<Record>) {
        self.insert_entry(Entry { id: record.id, time: record.time, state: State::Pending(record) });
    }

    /// Adds an entry, unless its id is known already.
    pub fn insert_entry(&mut self, mut entry: Entry) {
        let Err(position) = self.find(entry.id) else { return };
        #[cfg(feature = "std")]
        if let Some(draft) = &mut self.draft {
            draft.preserve(entry.id, None);
        }
        if let State::Pending(record) | State::Held(_, record) = &mut entry.state {
            ActionPool::shrink(record);
            self.bytes += record.size();
            self.cursor = self.cursor.min(position);
            self.oldest = self.oldest.min(position);
        }
        self.counts.pending += u64::from(matches!(entry.state, State::Pending(_)));
        self.held += usize::from(matches!(entry.state, State::Held(..)));
        self.entries.insert(position, entry);
    }

    /// The position of a decision whose slot can take a reward now, or else the receipt that says why not.
    pub fn find_rewardable(
        &self,
        id: Option<DecisionId>,
        slot: u32,
        now: u64,
    ) -> Result<Result<usize, Receipt>, Error> {
        let receipt =
            match id.and_then(|id| self.find(id).ok()).map(|position| (position, &self.entries[position])) {
                None => Receipt::Unknown,
                Some((position, entry @ Entry { state: State::Pending(record), .. })) => {
                    check_choice("the slot", slot, 0, record.slots.len() as u32 - 1)?;
                    if self.waiting.rewards == RewardRule::First
                        && !record.slots[slot as usize].rewards.0.is_empty()
                    {
                        Receipt::Repeated
                    } else if self.waiting.has_ended(entry.time, now) {
                        Receipt::Late
                    } else {
                        return Ok(Ok(position));
                    }
                }
                Some((_, entry)) if entry.settlement() == Some(Settlement::Complete) => Receipt::Repeated,
                Some(_) => Receipt::Late,
            };
        Ok(Err(receipt))
    }

    /// The position of a decision that can be activated now, or else the receipt that says why not.
    pub fn find_deferred(&self, id: Option<DecisionId>, now: u64) -> Result<usize, Receipt> {
        let position = id.and_then(|id| self.find(id).ok()).ok_or(Receipt::Unknown)?;
        let entry = &self.entries[position];
        match &entry.state {
            State::Pending(record) if !record.is_deferred => Err(Receipt::Repeated),
            State::Pending(_) if !self.waiting.has_ended(entry.time, now) => Ok(position),
            _ if entry.settlement() == Some(Settlement::Complete) => Err(Receipt::Repeated),
            _ => Err(Receipt::Late),
        }
    }

    /// Counts a reward that the pending decision at `position` is about to take. Returns its age, if that matters: the
    /// default reward teaches the same as silence.
    pub fn count_reward(&mut self, position: usize, reward: f32, now: u64) -> Option<Age> {
        let is_first =
            matches!(&self.entries[position].state, State::Pending(record) if record.reward_count() == 0);
        self.counts.rewarded += u64::from(is_first);
        (reward != self.waiting.default_reward).then(|| self.age(position, now))
    }

    /// The oldest pending decision, if its window has ended or there is no room for it beside `incoming`. It is counted as
    /// such, and must then be settled.
    pub fn next_overdue(&mut self, now: u64, incoming: Option<usize>) -> Option<DecisionId> {
        let position = self.oldest_pending()?;
        let entry = &self.entries[position];
        if self.waiting.has_ended(entry.time, now) {
            let is_silent = matches!(&entry.state, State::Pending(record) if record.reward_count() == 0 && !record.is_deferred);
            self.counts.expired += u64::from(is_silent);
        } else if self.is_too_full_for(incoming) {
            self.counts.evicted += 1;
        } else {
            return None;
        }
        Some(entry.id)
    }

    pub fn oldest_pending(&mut self) -> Option<usize> {
        while self.entries.get(self.oldest)?.settlement().is_some() {
            self.oldest += 1;
        }
        Some(self.oldest)
    }

    /// The position of the id, or else the position where it belongs.
    pub fn find(&self, id: DecisionId) -> Result<usize, usize> {
        match self.entries.back() {
            Some(last) if last.id < id => Err(self.entries.len()),
            Some(last) if last.id == id => Ok(self.entries.len() - 1),
            _ => self.entries.binary_search_by(|entry| entry.id.cmp(&id)),
        }
    }

    /// The record of a decision that is pending.
    pub fn pending(&self, id: Option<DecisionId>) -> Option<&Record> {
        let State::Pending(record) = &self.entries[self.find(id?).ok()?].state else { return None };
        Some(record)
    }

    /// The state at `position`, once a checkpoint that is under way has what it needs of it.
    pub fn state_to_change(&mut self, position: usize) -> &mut State {
        let entry = &mut self.entries[position];
        #[cfg(feature = "std")]
        if let Some(draft) = &mut self.draft {
            draft.preserve(entry.id, Some(entry));
        }
        &mut entry.state
    }

    /// Takes out the record at `position`, if it is pending. Unless it is [put back](Self::put_back), it has ended.
    pub fn take(&mut self, position: usize) -> Option<Box<Record>> {
        let state = self.state_to_change(position);
        match core::mem::replace(state, State::Settled(Settlement::Ended)) {
            State::Pending(record) => {
                self.bytes -= record.size();
                Some(record)
            }
            other => {
                *state = other;
                None
            }
        }
    }

    pub fn put_back(&mut self, position: usize, mut record: Box<Record>) {
        ActionPool::shrink(&mut record);
        self.bytes += record.size();
        if record.awaits_turn() {
            self.cursor = self.cursor.min(position);
        }
        self.entries[position].state = State::Pending(record);
    }

    /// Ends the wait of a decision and returns it, or gives `None` if it is not pending.
    pub fn settle(&mut self, id: DecisionId, settlement: Settlement) -> Option<Box<Record>> {
        self.forget_oldest_settled();
        let position = self.find(id).ok()?;
        let record = self.take(position)?;
        self.entries[position].state = State::Settled(settlement);
        self.counts.pending -= 1;
        Some(record)
    }

    /// Whether the decisions are past a limit, or would be with a new one of the size `incoming`.
    pub fn is_too_full_for(&self, incoming: Option<usize>) -> bool {
        let decisions = self.records() + usize::from(incoming.is_some());
        let bytes = self.bytes + self.pool.bytes + incoming.unwrap_or(0);
        decisions > self.waiting.max_pending || bytes > self.waiting.max_pending_bytes
    }

    pub fn is_half_full(&self) -> bool {
        self.bytes + self.pool.bytes > self.waiting.max_pending_bytes / 2
    }

    /// The number of entries that have a record.
    fn records(&self) -> usize {
        self.counts.pending as usize + self.held
    }

    /// Settled decisions go from the front. Those behind one that waits for very long go in bulk, so that each costs little.
    fn forget_oldest_settled(&mut self) {
        for _ in 0..2 {
            let is_first_settled =
                self.entries.front().is_some_and(|first| matches!(first.state, State::Settled(_)));
            if is_first_settled && self.entries.len() - self.records() > REMEMBERED {
                self.entries.pop_front();
                self.oldest = self.oldest.saturating_sub(1);
                self.cursor = self.cursor.saturating_sub(1);
            }
        }
        let settled = self.entries.len() - self.records();
        if settled >= 2 * REMEMBERED + 8 * self.records() {
            let mut to_forget = settled - REMEMBERED;
            self.entries.retain(|entry| {
                let stays = to_forget == 0 || !matches!(entry.state, State::Settled(_));
                to_forget -= usize::from(!stays);
                stays
            });
            self.oldest = 0;
            self.cursor = 0;
        }
    }
}

impl Entry {
    /// How the decision stopped waiting, unless it is pending.
    pub fn settlement(&self) -> Option<Settlement> {
        match self.state {
            State::Pending(_) => None,
            State::Held(settlement, _) | State::Settled(settlement) => Some(settlement),
        }
    }
}

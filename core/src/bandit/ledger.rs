//! The decisions that wait for a reward or for their turn to be learned, and those that were settled of late.

use alloc::{boxed::Box, vec::Vec};

use super::counts::{Counts, Receipt};
use super::delay::{Age, Delays};
use super::id::DecisionId;
use super::options::Waiting;
use super::record::{Record, Settled, Settlement};

/// At least this many settled decisions are remembered, to tell a repeated or late reward from an unknown one.
const REMEMBERED: usize = 1 << 15;

/// Holds the pending decisions, and hands each one back exactly once, to be logged. `turns.rs` says when it is learned.
#[derive(Debug, Clone)]
pub(super) struct Ledger {
    pub waiting: Waiting,
    /// Sorted by id, and so by time.
    pub entries: Vec<Entry>,
    /// No entry before this position is pending.
    oldest: usize,
    /// Every entry before this position has had its turn.
    pub cursor: usize,
    /// The number of entries that are [`State::Held`].
    pub held: usize,
    /// The memory that the pending and the held decisions take.
    pub bytes: usize,
    pub delays: Delays,
    counts: Counts,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub id: DecisionId,
    pub state: State,
}

#[derive(Debug, Clone)]
pub(super) enum State {
    Pending(Box<Record>),
    /// It is settled and logged, and waits for its turn to be learned.
    Held(Settled),
    Settled(Settlement),
}

/// Whether a reward found a decision that was waiting for it.
pub(super) enum RewardMatch {
    Joined(Settled),
    Refused(Receipt),
}

impl Ledger {
    pub fn new(mut waiting: Waiting) -> Self {
        waiting.max_pending_bytes = waiting.max_pending_bytes.min(1 << 31);
        Self {
            waiting,
            entries: Vec::new(),
            oldest: 0,
            cursor: 0,
            held: 0,
            bytes: 0,
            delays: Delays::new(),
            counts: Counts::default(),
        }
    }

    pub fn counts(&self) -> Counts {
        self.counts
    }

    pub fn contains(&self, id: DecisionId) -> bool {
        self.find(id).is_ok()
    }

    /// Lets a decision wait, unless it is known already.
    pub fn insert(&mut self, record: Box<Record>) {
        self.insert_entry(Entry { id: record.id, state: State::Pending(record) });
    }

    /// Adds an entry, unless its id is known already.
    pub fn insert_entry(&mut self, entry: Entry) {
        let Err(position) = self.find(entry.id) else { return };
        if let State::Pending(record) = &entry.state {
            self.bytes += record.size();
            self.cursor = self.cursor.min(position);
            self.oldest = self.oldest.min(position);
            self.counts.pending += 1;
        }
        self.entries.insert(position, entry);
    }

    /// Forgets every decision and delay. The counts of the decisions that were settled stay.
    pub fn clear(&mut self) {
        *self = Self { counts: Counts { pending: 0, ..self.counts }, ..Self::new(self.waiting) };
    }

    /// Joins a reward to its decision, or says why not.
    pub fn reward(&mut self, id: &str, reward: f32, now: u64) -> RewardMatch {
        let Some(position) = DecisionId::parse(id).and_then(|id| self.find(id).ok()) else {
            self.counts.unknown += 1;
            return RewardMatch::Refused(Receipt::Unknown);
        };
        let entry = &self.entries[position];
        if entry.settlement() == Some(Settlement::Rewarded) {
            self.counts.repeated += 1;
            return RewardMatch::Refused(Receipt::Repeated);
        }
        // The default reward teaches the same as silence, so its delay does not matter.
        let age = (reward != self.waiting.default_reward).then(|| self.age(position, now));
        if !self.has_ended(entry.id, now)
            && let Some(settled) = self.settle(position, reward, Settlement::Rewarded, age)
        {
            self.counts.rewarded += 1;
            return RewardMatch::Joined(settled);
        }
        self.counts.late += 1;
        RewardMatch::Refused(Receipt::Late)
    }

    /// Gives the oldest pending decision the default reward, if its window has ended or there is no room for it beside
    /// `incoming`. Call it until it gives `None`.
    pub fn expire(&mut self, now: u64, incoming: Option<&Record>) -> Option<Settled> {
        let position = self.oldest_pending()?;
        if self.has_ended(self.entries[position].id, now) {
            self.counts.expired += 1;
        } else if self.is_too_full_for(incoming) {
            self.counts.evicted += 1;
        } else {
            return None;
        }
        self.settle(position, self.waiting.default_reward, Settlement::Defaulted, None)
    }

    pub fn oldest_pending(&mut self) -> Option<usize> {
        while self.entries.get(self.oldest)?.settlement().is_some() {
            self.oldest += 1;
        }
        Some(self.oldest)
    }

    /// The position of the id, or else the position where it belongs.
    pub fn find(&self, id: DecisionId) -> Result<usize, usize> {
        match self.entries.last() {
            Some(last) if last.id < id => Err(self.entries.len()),
            Some(last) if last.id == id => Ok(self.entries.len() - 1),
            _ => self.entries.binary_search_by(|entry| entry.id.cmp(&id)),
        }
    }

    /// Ends the wait of the decision at `position`, or gives `None` if it is not pending.
    pub fn settle(
        &mut self,
        position: usize,
        reward: f32,
        settlement: Settlement,
        age: Option<Age>,
    ) -> Option<Settled> {
        let record = self.entries[position].take_pending(settlement)?;
        self.bytes -= record.size();
        self.counts.pending -= 1;
        if let Some(age) = age {
            self.add_delay(record.id, age);
        }
        if self.entries.len() - self.records() >= 2 * REMEMBERED {
            self.forget_oldest_settled(record.id);
        }
        Some(Settled { record, reward, settlement, age })
    }

    /// Settled decisions are forgotten in bulk, so that each costs little. The one that was just settled is `kept`.
    fn forget_oldest_settled(&mut self, kept: DecisionId) {
        let mut forgotten = 0;
        self.entries.retain(|entry| {
            let stays =
                forgotten >= REMEMBERED || entry.id == kept || !matches!(entry.state, State::Settled(_));
            forgotten += usize::from(!stays);
            stays
        });
        self.oldest = 0;
        self.cursor = 0;
    }

    pub fn has_ended(&self, id: DecisionId, now: u64) -> bool {
        now >= id.time().saturating_add(self.waiting.window)
    }

    pub fn is_too_full_for(&self, incoming: Option<&Record>) -> bool {
        let decisions = self.records() + usize::from(incoming.is_some());
        let bytes = self.bytes + incoming.map_or(0, Record::size);
        decisions > self.waiting.max_pending || bytes > self.waiting.max_pending_bytes
    }

    /// The number of entries that have a record.
    fn records(&self) -> usize {
        self.counts.pending as usize + self.held
    }
}

impl Entry {
    /// How the decision stopped waiting, unless it is pending.
    pub fn settlement(&self) -> Option<Settlement> {
        match self.state {
            State::Pending(_) => None,
            State::Held(Settled { settlement, .. }) | State::Settled(settlement) => Some(settlement),
        }
    }

    /// Marks a pending decision as settled, and returns its record. One that is settled already stays as it is.
    fn take_pending(&mut self, settlement: Settlement) -> Option<Box<Record>> {
        match core::mem::replace(&mut self.state, State::Settled(settlement)) {
            State::Pending(record) => Some(record),
            earlier => {
                self.state = earlier;
                None
            }
        }
    }
}

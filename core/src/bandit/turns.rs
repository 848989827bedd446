//! The order of learning: decisions take turns by their ids, so that rewards and silences are learned at one age.
//!
//! A cursor moves through the ledger. It passes a decision that is settled or has a reward in each slot, and one that is
//! older than the learning delay, whose silences are then learned. A reward that comes ahead of the cursor is held for
//! its turn, and one that comes behind it corrects what was learned.

use alloc::{boxed::Box, collections::VecDeque};

use super::delay::Age;
use super::id::DecisionId;
use super::ledger::{Entry, Ledger, State};
use super::pool::ActionPool;
use super::record::{Record, Stage};

/// A decision that is to be learned now.
pub(super) enum Turn {
    Settled(Box<Record>),
    /// It must be put back at this position.
    Pending(usize, Box<Record>),
}

impl Ledger {
    /// Gives up the next decision, if its turn has come. Without a time, no silence is due.
    pub fn next_turn(&mut self, now: Option<u64>, incoming: Option<usize>) -> Option<Turn> {
        let position = self.first_awaiting_turn()?;
        match &self.entries[position].state {
            &State::Held(settlement, _) => {
                let state = self.state_to_change(position);
                let State::Held(_, record) = core::mem::replace(state, State::Settled(settlement)) else {
                    return None;
                };
                self.held -= 1;
                self.bytes -= record.size();
                return Some(Turn::Settled(record));
            }
            State::Pending(record) if record.has_all_rewards() => {}
            _ => {
                if !self.is_silence_due(position, now?, incoming) {
                    return None;
                }
            }
        }
        Some(Turn::Pending(position, self.take(position)?))
    }

    /// Whether a decision that has just been settled comes after one that has not had its turn.
    pub fn is_ahead_of_turn(&mut self, record: &Record) -> bool {
        record.stage == Stage::Waiting
            && self.first_awaiting_turn().is_some_and(|position| self.entries[position].id < record.id)
    }

    /// Keeps a decision that has just been settled until its turn.
    pub fn hold(&mut self, mut record: Box<Record>) {
        if let Ok(position) = self.find(record.id)
            && let State::Settled(settlement) = self.entries[position].state
        {
            ActionPool::shrink(&mut record);
            self.held += 1;
            self.bytes += record.size();
            self.cursor = self.cursor.min(position);
            self.entries[position].state = State::Held(settlement, record);
        }
    }

    /// Notes that what was learned of the pending decisions is not in the model that has just been swapped in.
    pub fn change_model(&mut self) {
        for entry in &mut self.entries {
            if let State::Pending(record) = &mut entry.state
                && record.stage == Stage::Taught
            {
                record.stage = Stage::TaughtToAnother;
            }
        }
        self.forget_digests();
    }

    /// Another model may hash in another way.
    pub fn forget_digests(&mut self) {
        for entry in &mut self.entries {
            if let State::Pending(record) = &mut entry.state {
                record.digest = None;
            }
        }
    }

    /// The age of the decision at `position`.
    pub fn age(&self, position: usize, now: u64) -> Age {
        age_among(&self.entries, position, now)
    }

    /// Counts the age at which the decision `id` got a reward.
    pub fn add_delay(&mut self, id: DecisionId, age: Age) {
        self.delays.add(age, id, self.entries.back().map_or(id, |newest| newest.id));
    }

    /// Moves the cursor to the first decision that has not had its turn, if there is one.
    fn first_awaiting_turn(&mut self) -> Option<usize> {
        while !self.entries.get(self.cursor)?.awaits_turn() {
            self.cursor += 1;
        }
        Some(self.cursor)
    }

    fn is_silence_due(&mut self, position: usize, now: u64, incoming: Option<usize>) -> bool {
        // Learning a silence early lets go of the rewards behind it. That comes before evicting its decision, and
        // before evicting any other while most of the room goes to held rewards.
        if self.is_too_full_for(incoming)
            && (self.held as u64 > self.counts.pending || self.oldest_pending() == Some(position))
        {
            return true;
        }
        self.waiting.has_ended(self.entries[position].time, now)
            || self.age(position, now) > self.delays.learning_delay(|age| reached(&self.entries, age, now))
    }
}

impl Record {
    pub(super) fn awaits_turn(&self) -> bool {
        self.stage == Stage::Waiting && self.teaches()
    }
}

impl Entry {
    fn awaits_turn(&self) -> bool {
        match &self.state {
            State::Pending(record) => record.awaits_turn(),
            State::Held(..) => true,
            State::Settled(_) => false,
        }
    }
}

fn age_among(entries: &VecDeque<Entry>, position: usize, now: u64) -> Age {
    Age::new(now.saturating_sub(entries[position].time), entries.len() - 1 - position)
}

/// The number of entries that are of this age or older, by binary search.
fn reached(entries: &VecDeque<Entry>, age: Age, now: u64) -> usize {
    let mut unknown = 0..entries.len();
    while !unknown.is_empty() {
        let middle = unknown.start.midpoint(unknown.end);
        if age_among(entries, middle, now) >= age {
            unknown.start = middle + 1;
        } else {
            unknown.end = middle;
        }
    }
    unknown.start
}

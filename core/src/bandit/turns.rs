//! The order of learning: decisions take turns by their ids, so that rewards and silences are learned at one age.
//!
//! A cursor moves through the ledger. It passes a decision that is settled, and a pending one that is older than the
//! learning delay, whose silence is then learned. A reward that comes ahead of the cursor is held for its turn, and
//! one that comes behind it corrects the silence.

use super::delay::Age;
use super::id::DecisionId;
use super::ledger::{Entry, Ledger, State};
use super::record::{Record, Settled, Taught};
use crate::util::error::Error;

impl Ledger {
    /// Has `learn` learn each decision whose turn has come, with its reward. Without a time, no silence is due.
    /// After an error, the next call goes on with the next decision.
    pub fn teach(
        &mut self,
        now: Option<u64>,
        incoming: Option<&Record>,
        learn: &dyn Fn(&mut Record, f32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(position) = self.next_turn() {
            if let Some(mut settled) = self.release(position) {
                learn(&mut settled.record, settled.reward)?;
                continue;
            }
            if !now.is_some_and(|now| self.is_silence_due(position, now, incoming)) {
                break;
            }
            if let State::Pending(record) = &mut self.entries[position].state {
                learn(record, self.waiting.default_reward)?;
            }
        }
        Ok(())
    }

    /// Whether a decision that has just been settled comes after one that has not had its turn.
    pub fn is_ahead_of_turn(&mut self, record: &Record) -> bool {
        record.taught == Taught::Nothing
            && self.next_turn().is_some_and(|position| self.entries[position].id < record.id)
    }

    /// Keeps a settled decision until its turn.
    pub fn hold(&mut self, settled: Settled) {
        if let Ok(position) = self.find(settled.record.id)
            && let State::Settled(_) = self.entries[position].state
        {
            self.held += 1;
            self.bytes += settled.record.size();
            self.cursor = self.cursor.min(position);
            self.entries[position].state = State::Held(settled);
        }
    }

    /// Notes that the silences which were learned are not in the model that has just been swapped in.
    pub fn change_model(&mut self) {
        for entry in &mut self.entries {
            match &mut entry.state {
                State::Pending(record) if record.taught != Taught::Nothing => {
                    record.taught = Taught::AnotherModel;
                    record.digest = None;
                }
                _ => {}
            }
        }
    }

    /// The age of the decision at `position`.
    pub fn age(&self, position: usize, now: u64) -> Age {
        age_among(&self.entries, position, now)
    }

    /// Counts the age at which the decision `id` got a reward.
    pub fn add_delay(&mut self, id: DecisionId, age: Age) {
        self.delays.add(age, id, self.entries.last().map_or(id, |newest| newest.id));
    }

    /// Moves the cursor to the first decision that has not had its turn, if there is one.
    fn next_turn(&mut self) -> Option<usize> {
        while !self.entries.get(self.cursor)?.awaits_turn() {
            self.cursor += 1;
        }
        Some(self.cursor)
    }

    /// Gives up the decision at `position`, if it is held.
    fn release(&mut self, position: usize) -> Option<Settled> {
        let state = &mut self.entries[position].state;
        let State::Held(Settled { settlement, .. }) = *state else { return None };
        let State::Held(settled) = core::mem::replace(state, State::Settled(settlement)) else { return None };
        self.held -= 1;
        self.bytes -= settled.record.size();
        Some(settled)
    }

    fn is_silence_due(&mut self, position: usize, now: u64, incoming: Option<&Record>) -> bool {
        // Learning a silence early lets go of the rewards behind it. That comes before evicting its decision, and
        // before evicting any other while most of the room goes to held rewards.
        if self.is_too_full_for(incoming)
            && (self.held as u64 > self.counts().pending || self.oldest_pending() == Some(position))
        {
            return true;
        }
        self.has_ended(self.entries[position].id, now)
            || self.age(position, now) > self.delays.learning_delay(|age| reached(&self.entries, age, now))
    }
}

impl Entry {
    fn awaits_turn(&self) -> bool {
        match &self.state {
            State::Pending(record) => record.taught == Taught::Nothing,
            State::Held(_) => true,
            State::Settled(_) => false,
        }
    }
}

fn age_among(entries: &[Entry], position: usize, now: u64) -> Age {
    Age::new(now.saturating_sub(entries[position].id.time()), entries.len() - 1 - position)
}

/// The number of entries that are of this age or older, by binary search.
fn reached(entries: &[Entry], age: Age, now: u64) -> usize {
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

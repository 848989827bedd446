//! Decisions as bytes: all of them in a checkpoint, and one change at a time in a journal.
//!
//! Each starts with the decision's id and a byte for its state. In a checkpoint, only a pending decision goes on with
//! its record, and a second section says where learning stands. A change always has the record, and one that settles
//! a decision goes on with the reward, and with its age if that counts.

use alloc::{boxed::Box, vec::Vec};

use super::check_reward;
use super::id::DecisionId;
use super::ledger::{Entry, Ledger, State};
use super::record::{Record, Settled, Settlement, Taught};
use crate::explore::Ranked;
use crate::format::Tape;
use crate::persist::lvr::{MAGIC, read_sections};
use crate::util::bytes::{ByteReader, Field};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;

/// A tag in lower case marks a section that may be passed over, so a `Learner` reads a checkpoint as its model.
const LEDGER: Tag = *b"wait";
/// The delays, the silences that were learned, and the held rewards. Without it, no pending decision has been learned.
const TURNS: Tag = *b"turn";

const PENDING: u8 = 0;
const REWARDED: u8 = 1;
const DEFAULTED: u8 = 2;
const TAUGHT: u8 = 3;
const TAUGHT_TO_ANOTHER_MODEL: u8 = 4;

impl Record {
    /// The change that lets the decision wait in another copy of the bandit.
    pub fn change(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.put(PENDING, &mut bytes);
        bytes
    }

    fn put(&self, state: u8, out: &mut Vec<u8>) {
        self.id.put(out);
        out.push(state);
        (self.ranking.len() as u32).put(out);
        for ranked in &self.ranking {
            ranked.action.put(out);
            ranked.probability.put(out);
        }
        (self.request.bytes.len() as u32).put(out);
        out.extend_from_slice(&self.request.bytes);
    }

    /// Reads what follows the id and the state. Scores are not stored.
    fn take(id: DecisionId, reader: &mut ByteReader) -> Result<Box<Self>, FileError> {
        let mut ranking = Vec::new();
        // Even a damaged count must not leave the ranking empty.
        for _ in 0..reader.get::<u32>()?.max(1) {
            let action = reader.get()?;
            let probability = reader.get()?;
            ranking.push(Ranked { action, score: 0.0, probability, weight: probability });
        }
        let mut request = Tape::default();
        request.bytes.extend_from_slice(reader.counted()?);
        Ok(Self::new(id, ranking, request))
    }
}

impl Settled {
    /// The change that settles the decision in another copy of the bandit.
    pub fn change(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.put(&mut bytes);
        if let Some(age) = self.age {
            age.put(&mut bytes);
        }
        bytes
    }

    fn put(&self, out: &mut Vec<u8>) {
        self.record.put(self.settlement.to_byte(), out);
        self.reward.put(out);
    }
}

impl Settlement {
    fn to_byte(self) -> u8 {
        match self {
            Self::Rewarded => REWARDED,
            Self::Defaulted => DEFAULTED,
        }
    }

    fn from_byte(state: u8) -> Self {
        if state == REWARDED { Self::Rewarded } else { Self::Defaulted }
    }
}

impl Ledger {
    /// Makes a change that another ledger made, and returns the decision if that settles it for the first time.
    pub fn apply(&mut self, change: &[u8]) -> Result<Option<Settled>, FileError> {
        let mut reader = ByteReader::new(change);
        let id = reader.get()?;
        let state: u8 = reader.get()?;
        self.insert(Record::take(id, &mut reader)?);
        match self.find(id) {
            Ok(position) if state != PENDING => {
                let reward = reader.get()?;
                Ok(self.settle(position, reward, Settlement::from_byte(state), reader.get().ok()))
            }
            _ => Ok(None),
        }
    }

    /// A `.lvr` model with sections for this ledger's decisions added.
    pub fn checkpoint(&self, model: &[u8]) -> Result<Vec<u8>, FileError> {
        let mut file = SectionWriter::new(MAGIC);
        for (tag, content) in read_sections(model)? {
            file.write_section(tag, |out| out.extend_from_slice(content.rest));
        }
        file.write_section(LEDGER, |out| {
            for entry in &self.entries {
                entry.put(out);
            }
        });
        file.write_section(TURNS, |out| {
            self.delays.put(out);
            for entry in &self.entries {
                entry.put_turn(out);
            }
        });
        file.finish();
        Ok(file.bytes)
    }

    /// Replaces the decisions with those of a checkpoint. A model alone has none, in whichever format it is.
    pub fn restore(&mut self, checkpoint: &[u8]) -> Result<(), FileError> {
        let sections = if checkpoint.starts_with(MAGIC) { read_sections(checkpoint)? } else { Vec::new() };
        self.clear();
        for (tag, mut content) in sections {
            while tag == LEDGER && !content.rest.is_empty() {
                self.insert_entry(Entry::take(&mut content)?);
            }
            if tag == TURNS {
                self.delays.read(&mut content)?;
                while !content.rest.is_empty() {
                    self.read_turn(&mut content)?;
                }
            }
        }
        Ok(())
    }

    /// Reads what [`Entry::put_turn`] wrote.
    fn read_turn(&mut self, reader: &mut ByteReader) -> Result<(), FileError> {
        let id = reader.get()?;
        let taught = match reader.get()? {
            TAUGHT => {
                let reward = reader.get()?;
                check_reward("reward", reward).map_err(|_| FileError::Damaged("a reward is out of range"))?;
                Taught::Reward(reward)
            }
            TAUGHT_TO_ANOTHER_MODEL => Taught::AnotherModel,
            state => {
                let record = Record::take(id, reader)?;
                let reward = reader.get()?;
                self.hold(Settled { record, reward, settlement: Settlement::from_byte(state), age: None });
                return Ok(());
            }
        };
        if let Ok(position) = self.find(id)
            && let State::Pending(record) = &mut self.entries[position].state
        {
            record.taught = taught;
        }
        Ok(())
    }
}

impl Entry {
    fn put(&self, out: &mut Vec<u8>) {
        match &self.state {
            State::Pending(record) => record.put(PENDING, out),
            State::Held(Settled { settlement, .. }) | State::Settled(settlement) => {
                self.id.put(out);
                out.push(settlement.to_byte());
            }
        }
    }

    /// Appends what [`Self::put`] leaves out, if anything.
    fn put_turn(&self, out: &mut Vec<u8>) {
        match &self.state {
            State::Pending(record) => match record.taught {
                Taught::Nothing => {}
                Taught::Reward(reward) => {
                    self.id.put(out);
                    out.push(TAUGHT);
                    reward.put(out);
                }
                Taught::AnotherModel => {
                    self.id.put(out);
                    out.push(TAUGHT_TO_ANOTHER_MODEL);
                }
            },
            State::Held(settled) => settled.put(out),
            State::Settled(_) => {}
        }
    }

    fn take(reader: &mut ByteReader) -> Result<Self, FileError> {
        let id = reader.get()?;
        let state = match reader.get()? {
            PENDING => State::Pending(Record::take(id, reader)?),
            settled => State::Settled(Settlement::from_byte(settled)),
        };
        Ok(Self { id, state })
    }
}

//! A batch of what a connected bandit has done, as it is sent to the server. `docs/formats.md` specifies the bytes.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::record::Record;
use super::rewards::check_reward;
use super::stored::{Change, DAMAGED};
use crate::util::bytes::{ByteReader, Field, put_counted};
use crate::util::error::{Error, FileError};

const MAGIC: [u8; 4] = *b"LVE1";
/// The tags of events.
const DECISION: u8 = 0;
const REWARD: u8 = 1;
const ACTIVATION: u8 = 2;

/// The decisions and calls of one client, each in the order in which they were made.
#[derive(Debug, Default)]
pub struct EventBatch {
    pub(super) client: u64,
    #[expect(clippy::vec_box, reason = "the ledger takes each in its box")]
    pub(super) decisions: Vec<Box<Record>>,
    pub(super) calls: Vec<Call>,
}

/// A reward or an activation.
#[derive(Debug, Clone)]
pub(super) struct Call {
    /// The id of a decision, or an own id.
    pub id: String,
    pub time: u64,
    /// What tells it from the decision's other rewards, and shows when it comes twice.
    pub salt: u32,
    pub action: Action,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Action {
    Reward { slot: u32, value: f32 },
    Activation,
}

impl EventBatch {
    /// Reads and checks a batch. No bytes at all are an empty one.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let mut batch = Self::default();
        if !bytes.is_empty() {
            batch.fill(&mut ByteReader::new(bytes))?;
        }
        for call in &batch.calls {
            if let Action::Reward { value, .. } = call.action {
                check_reward("reward", value)?;
            }
        }
        Ok(batch)
    }

    /// The number that its client has given itself.
    pub fn client(&self) -> u64 {
        self.client
    }

    /// Whether it has no event.
    pub fn is_empty(&self) -> bool {
        self.decisions.is_empty() && self.calls.is_empty()
    }

    /// When its newest decision was made, or 0.
    pub fn latest_time(&self) -> u64 {
        self.decisions.iter().map(|record| record.time.max(record.id.time())).max().unwrap_or(0)
    }

    fn fill(&mut self, reader: &mut ByteReader) -> Result<(), FileError> {
        if reader.array()? != MAGIC {
            return Err(FileError::Damaged("it is not a batch of events"));
        }
        self.client = reader.get()?;
        while !reader.rest.is_empty() {
            match reader.get()? {
                DECISION => self.decisions.push(read_decision(reader.counted()?)?),
                tag => self.calls.push(Call::take(tag, reader)?),
            }
        }
        Ok(())
    }
}

impl Call {
    pub fn put(&self, out: &mut Vec<u8>) {
        out.push(if matches!(self.action, Action::Activation) { ACTIVATION } else { REWARD });
        put_counted(self.id.as_bytes(), out);
        self.time.put(out);
        self.salt.put(out);
        if let Action::Reward { slot, value } = self.action {
            slot.put(out);
            value.put(out);
        }
    }

    fn take(tag: u8, reader: &mut ByteReader) -> Result<Self, FileError> {
        let id = String::from_utf8_lossy(reader.counted()?).into();
        let time = reader.get()?;
        let salt = reader.get()?;
        let action = match tag {
            REWARD => Action::Reward { slot: reader.get()?, value: reader.get()? },
            ACTIVATION => Action::Activation,
            _ => return Err(FileError::Damaged("an event is of no known kind")),
        };
        Ok(Self { id, time, salt, action })
    }
}

pub(super) fn start_batch(client: u64) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    client.put(&mut bytes);
    bytes
}

/// Appends a decision, from the bytes of the [`Change`] that made it.
pub(super) fn put_decision(change: &[u8], out: &mut Vec<u8>) {
    out.push(DECISION);
    put_counted(change, out);
}

/// Takes of a client's decision only what was asked and drawn, and works out the rest again.
fn read_decision(change: &[u8]) -> Result<Box<Record>, FileError> {
    let sent = Change::read_record(change)?;
    let probabilities: Vec<f32> = sent.slots.iter().map(|slot| slot.probability).collect();
    let is_probability = |probability: f32| (0.0..=1.0).contains(&probability);
    let is_sound = sent.request.count_actions() == Some(sent.ranking.len())
        && sent.own_id.as_deref().is_none_or(|own_id| str::from_utf8(own_id).is_ok())
        && sent.ranking.iter().all(|ranked| is_probability(ranked.probability))
        && probabilities.iter().all(|&probability| is_probability(probability) && probability > 0.0);
    if !is_sound {
        return Err(DAMAGED);
    }
    let mut record = Record::new(sent.request, sent.ranking, &probabilities);
    record.id = sent.id;
    record.time = sent.time;
    record.own_id = sent.own_id;
    record.origin = sent.origin;
    record.by_default_policy = sent.by_default_policy;
    record.is_deferred = sent.is_deferred;
    record.is_holdout = sent.is_holdout;
    record.cohort = sent.cohort;
    Ok(record)
}

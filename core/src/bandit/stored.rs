//! A decision as bytes, in a checkpoint and in the changes of a journal. `docs/formats.md` specifies them.

use alloc::{boxed::Box, vec::Vec};

use super::delay::Age;
use super::holder::Origin;
use super::id::DecisionId;
use super::ledger::Settlement;
use super::record::{Record, Slot, Stage};
use super::rewards::{MAX_REWARD, Reward, Rewards};
use crate::explore::Ranked;
use crate::format::Tape;
use crate::util::bytes::{ByteReader, Field, put_counted};
use crate::util::error::FileError;

/// The states of a decision.
const PENDING: u8 = 0;
const COMPLETE: u8 = 1;
const ENDED: u8 = 2;
/// The bit of a change's state that says that it is not of release 0.1.0.
const IS_CURRENT: u8 = 8;

/// The bits of a record's flags.
const IS_DEFERRED: u8 = 1;
const IS_HOLDOUT: u8 = 2;
const IS_TAUGHT: u8 = 4;
const IS_TAUGHT_TO_ANOTHER: u8 = 8;
const BY_DEFAULT_POLICY: u8 = 16;
const HAS_ALLOWED: u8 = 32;

pub(super) const DAMAGED: FileError = FileError::Damaged("a decision is damaged");

/// News of a decision, for the other copies of a bandit. It has all that is known of the decision, so changes can be
/// applied in any order.
#[derive(Debug, Clone, Copy)]
pub struct Change<'a> {
    pub(super) record: &'a Record,
    pub(super) settlement: Option<Settlement>,
    /// The age at which a reward has just come, if that counts.
    pub(super) age: Option<Age>,
}

/// A [`Change`] that has been read.
pub(super) struct StoredChange {
    pub record: Box<Record>,
    pub settlement: Option<Settlement>,
    pub age: Option<Age>,
}

impl Change<'_> {
    /// What [`Bandit::apply`](super::Bandit::apply) takes.
    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.record.size());
        self.write(&mut bytes);
        bytes
    }

    /// Appends [`Self::to_bytes`].
    pub fn write(self, out: &mut Vec<u8>) {
        self.record.id.put(out);
        out.push(state_byte(self.settlement) | IS_CURRENT);
        self.record.put(&[], out);
        if let Some(age) = self.age {
            age.put(out);
        }
    }

    /// Whether it settles a decision that was shown, which then has a line in the log.
    pub fn is_logged(self) -> bool {
        self.settlement.is_some() && !self.record.is_deferred
    }

    /// The decision of a change that was written.
    pub fn read_record(change: &[u8]) -> Result<Box<Record>, FileError> {
        Ok(read_change(change)?.record)
    }
}

pub(super) fn read_change(change: &[u8]) -> Result<StoredChange, FileError> {
    let reader = &mut ByteReader::new(change);
    let id = reader.get()?;
    let state: u8 = reader.get()?;
    let settlement = settlement_of(state & !IS_CURRENT);
    let mut record = if state & IS_CURRENT != 0 {
        Record::take(id, reader)?
    } else {
        Record::take_of_first_release(id, reader)?
    };
    if state == COMPLETE {
        record.slots[0].rewards.0.push(Reward { order: 0, salt: 0, value: take_reward(reader)? });
    }
    let age = if state & IS_CURRENT != 0 { reader.get().ok() } else { None };
    if record.pooled.is_empty() { Ok(StoredChange { record, settlement, age }) } else { Err(DAMAGED) }
}

pub(super) fn state_byte(settlement: Option<Settlement>) -> u8 {
    match settlement {
        None => PENDING,
        Some(Settlement::Complete) => COMPLETE,
        Some(Settlement::Ended) => ENDED,
    }
}

pub(super) fn settlement_of(state: u8) -> Option<Settlement> {
    match state {
        PENDING => None,
        COMPLETE => Some(Settlement::Complete),
        _ => Some(Settlement::Ended),
    }
}

impl Record {
    /// Appends all but the id. `pooled` stands for the actions, unless it is empty.
    pub(super) fn put(&self, pooled: &[u32], out: &mut Vec<u8>) {
        let flag = |is_set: bool, bit: u8| u8::from(is_set) * bit;
        self.time.put(out);
        self.origin.0.put(out);
        out.push(
            flag(self.is_deferred, IS_DEFERRED)
                | flag(self.is_holdout, IS_HOLDOUT)
                | flag(self.by_default_policy, BY_DEFAULT_POLICY)
                | flag(!self.allowed.is_empty(), HAS_ALLOWED)
                | flag(self.stage == Stage::Taught, IS_TAUGHT)
                | flag(self.stage == Stage::TaughtToAnother, IS_TAUGHT_TO_ANOTHER),
        );
        out.push(self.cohort);
        put_counted(self.own_id.as_deref().unwrap_or_default(), out);
        put_ranking(&self.ranking, out);
        (self.slots.len() as u32).put(out);
        self.slots.iter().for_each(|slot| slot.put(out));
        (self.context_length as u32).put(out);
        put_counted(
            if pooled.is_empty() { &self.request.bytes } else { &self.request.bytes[..self.context_length] },
            out,
        );
        put_positions(pooled, out);
        if !self.allowed.is_empty() {
            (0..self.slots.len()).for_each(|slot| put_positions(self.allowed_in(slot), out));
        }
    }

    pub(super) fn take(id: DecisionId, reader: &mut ByteReader) -> Result<Box<Self>, FileError> {
        let mut record =
            Box::new(Self { id, time: reader.get()?, origin: Origin(reader.get()?), ..Self::default() });
        let flags: u8 = reader.get()?;
        record.is_deferred = flags & IS_DEFERRED != 0;
        record.is_holdout = flags & IS_HOLDOUT != 0;
        record.by_default_policy = flags & BY_DEFAULT_POLICY != 0;
        record.stage = match flags {
            _ if flags & IS_TAUGHT != 0 => Stage::Taught,
            _ if flags & IS_TAUGHT_TO_ANOTHER != 0 => Stage::TaughtToAnother,
            _ => Stage::Waiting,
        };
        record.cohort = reader.get()?;
        record.own_id = Some(reader.counted()?).filter(|own_id| !own_id.is_empty()).map(Box::from);
        record.ranking = take_ranking(reader)?;
        for _ in 0..reader.get::<u32>()? {
            record.slots.push(Slot::take(reader)?);
        }
        record.context_length = reader.get::<u32>()? as usize;
        record.request.bytes = reader.counted()?.into();
        record.pooled = take_positions(reader)?;
        if flags & HAS_ALLOWED != 0 {
            for _ in 0..record.slots.len() {
                record.allowed.push(take_positions(reader)?);
            }
        }
        let length = record.request.bytes.len();
        let has_context =
            record.context_length == length || record.pooled.is_empty() && record.context_length < length;
        let has_slots = (1..=record.ranking.len()).contains(&record.slots.len());
        if has_context && has_slots { Ok(record) } else { Err(DAMAGED) }
    }

    /// Reads a decision of release 0.1.0, which has one slot and no scores.
    pub(super) fn take_of_first_release(
        id: DecisionId,
        reader: &mut ByteReader,
    ) -> Result<Box<Self>, FileError> {
        let mut ranking = Vec::new();
        // Even a damaged count must not leave the ranking empty.
        for _ in 0..reader.get::<u32>()?.max(1) {
            let action = reader.get()?;
            let probability = reader.get()?;
            ranking.push(Ranked { action, score: 0.0, probability, weight: probability });
        }
        let mut request = Tape::default();
        request.bytes = reader.counted()?.into();
        let probability = ranking[0].probability;
        let mut record = Self::new(request, ranking, &[probability]);
        record.id = id;
        record.time = id.time();
        record.cohort = id.nonce as u8;
        Ok(record)
    }
}

impl Slot {
    fn put(&self, out: &mut Vec<u8>) {
        self.probability.put(out);
        self.name.put(out);
        (self.row.start as u32).put(out);
        (self.row.len() as u32).put(out);
        self.taught.put(out);
        self.total.unwrap_or(f32::NAN).put(out);
        out.push(self.rewards.0.len() as u8);
        for reward in &self.rewards.0 {
            reward.order.put(out);
            reward.salt.put(out);
            reward.value.put(out);
        }
    }

    fn take(reader: &mut ByteReader) -> Result<Self, FileError> {
        let probability = reader.get()?;
        let name = reader.get()?;
        let start: u32 = reader.get()?;
        let row = start as usize..start.saturating_add(reader.get()?) as usize;
        let taught = take_reward(reader)?;
        let total = Some(reader.get::<f32>()?).filter(|total| total.abs() <= MAX_REWARD);
        let mut rewards = Rewards::default();
        for _ in 0..reader.get::<u8>()? {
            rewards.0.push(Reward { order: reader.get()?, salt: reader.get()?, value: take_reward(reader)? });
        }
        Ok(Self { probability, name, row, rewards, total, taught })
    }
}

pub(super) fn put_ranking(ranking: &[Ranked], out: &mut Vec<u8>) {
    (ranking.len() as u32).put(out);
    for ranked in ranking {
        ranked.action.put(out);
        ranked.score.put(out);
        ranked.probability.put(out);
    }
}

/// Reads what [`put_ranking`] wrote, which is never empty.
pub(super) fn take_ranking(reader: &mut ByteReader) -> Result<Vec<Ranked>, FileError> {
    let count = reader.get::<u32>()?.max(1) as usize;
    let mut ranking = Vec::with_capacity(count.min(reader.rest.len() / 12));
    for _ in 0..count {
        let action = reader.get()?;
        let score = reader.get()?;
        let probability = reader.get()?;
        ranking.push(Ranked { action, score, probability, weight: probability });
    }
    if ranking.iter().all(|ranked| (ranked.action as usize) < count) { Ok(ranking) } else { Err(DAMAGED) }
}

fn put_positions(positions: &[u32], out: &mut Vec<u8>) {
    (positions.len() as u32).put(out);
    positions.iter().for_each(|position| position.put(out));
}

fn take_positions(reader: &mut ByteReader) -> Result<Vec<u32>, FileError> {
    let mut positions = Vec::new();
    for _ in 0..reader.get::<u32>()? {
        positions.push(reader.get()?);
    }
    Ok(positions)
}

fn take_reward(reader: &mut ByteReader) -> Result<f32, FileError> {
    Some(reader.get::<f32>()?).filter(|reward| reward.abs() <= MAX_REWARD).ok_or(DAMAGED)
}

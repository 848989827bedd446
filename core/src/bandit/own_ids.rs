//! The decisions that callers have given ids of their own, so that the same id gives the same decision again.

use alloc::{boxed::Box, collections::BTreeMap, collections::VecDeque, sync::Arc, vec::Vec};

use xxhash_rust::xxh64::xxh64;

use super::id::DecisionId;
use super::ledger::REMEMBERED;
use super::offer::{Chosen, ChosenSlot};
use super::options::Waiting;
use super::record::Record;
use super::stored::{put_ranking, take_ranking};
use crate::explore::Ranked;
use crate::format::name_hash;
use crate::util::bytes::{ByteReader, Field, put_counted};
use crate::util::error::FileError;

/// Each own id of late, with its latest decision.
#[derive(Debug, Clone)]
pub struct OwnIds {
    pub(super) waiting: Waiting,
    /// The oldest first.
    answers: VecDeque<Arc<Answer>>,
    /// The number of answers that have been forgotten, modulo 2^32.
    forgotten: u32,
    /// By the hash of an id, how many answers came before its latest, modulo 2^32.
    numbers: BTreeMap<u64, u32>,
    bytes: usize,
}

/// What an id was answered. It holds no context.
#[derive(Debug)]
struct Answer {
    own_id: Box<[u8]>,
    time: u64,
    chosen: Chosen,
    /// The hash of the name of each slot's action.
    names: Vec<u64>,
}

impl OwnIds {
    pub(super) fn new(waiting: Waiting) -> Self {
        Self { waiting, answers: VecDeque::new(), forgotten: 0, numbers: BTreeMap::new(), bytes: 0 }
    }

    /// A copy that is quick to make, and good only for writing a checkpoint.
    #[must_use]
    pub fn for_checkpoint(&self) -> Self {
        Self { answers: self.answers.clone(), ..Self::new(self.waiting) }
    }

    pub(super) fn find(&self, own_id: &str) -> Option<DecisionId> {
        Some(self.answer(own_id.as_bytes())?.chosen.id)
    }

    /// The decision that the record's own id has had within the window, in terms of the record's actions. There is none
    /// if one of its actions is no longer on offer, or if it had another number of slots.
    pub(super) fn repeat(&self, record: &Record, now: u64) -> Option<Chosen> {
        let answer = self.answer(record.own_id.as_ref()?)?;
        if self.waiting.has_ended(answer.time, now) || answer.names.len() != record.slots.len() {
            return None;
        }
        let mut chosen = answer.chosen.clone();
        let mut name = Vec::new();
        let rows = record.request.request_rows().skip(1);
        let offered: Vec<u64> = rows.map(|row| name_hash(&record.request.bytes[row], &mut name)).collect();
        let is_in_place = |(slot, name): (&ChosenSlot, &u64)| offered.get(slot.action as usize) == Some(name);
        if offered.len() == chosen.ranking.len() && chosen.slots.iter().zip(&answer.names).all(is_in_place) {
            return Some(chosen);
        }

        // The actions have moved, so the others are ranked as they are now.
        let mut is_shown = alloc::vec![false; offered.len()];
        chosen.ranking.truncate(chosen.slots.len());
        for ((slot, ranked), name) in chosen.slots.iter_mut().zip(&mut chosen.ranking).zip(&answer.names) {
            let action = (0..offered.len()).find(|&action| offered[action] == *name && !is_shown[action])?;
            is_shown[action] = true;
            slot.action = action as u32;
            ranked.action = action as u32;
        }
        let is_other = |ranked: &&Ranked| is_shown.get(ranked.action as usize) == Some(&false);
        chosen.ranking.extend(record.ranking.iter().filter(is_other));
        Some(chosen)
    }

    /// Remembers a decision, if it has an own id that has no later one.
    pub(super) fn add(&mut self, record: &Record) {
        let Some(own_id) = &record.own_id else { return };
        if self.answer(own_id).is_none_or(|known| known.chosen.id < record.id) {
            let names = record.slots.iter().map(|slot| slot.name).collect();
            self.insert(Answer { own_id: own_id.clone(), time: record.time, chosen: record.chosen(), names });
        }
    }

    pub(super) fn put(&self, out: &mut Vec<u8>) {
        self.answers.iter().for_each(|answer| answer.put(out));
    }

    /// [`Self::put`] for the oldest of a copy [for a checkpoint](Self::for_checkpoint), which it takes out, until `out` has
    /// `length` bytes.
    #[cfg(feature = "std")]
    pub(super) fn put_oldest(&mut self, length: usize, out: &mut Vec<u8>) {
        while let Some(answer) = self.answers.pop_front() {
            answer.put(out);
            if out.len() >= length {
                return;
            }
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// Adds those that [`Self::put`] wrote.
    pub(super) fn read(&mut self, mut reader: ByteReader) -> Result<(), FileError> {
        while !reader.rest.is_empty() {
            let own_id = reader.counted()?.into();
            let id = reader.get()?;
            let time = reader.get()?;
            let is_holdout = reader.get::<u8>()? != 0;
            let ranking = take_ranking(&mut reader)?;
            let mut slots = Vec::new();
            let mut names = Vec::new();
            for ranked in ranking.iter().take(reader.get::<u32>()?.max(1) as usize) {
                slots.push(ChosenSlot { action: ranked.action, probability: reader.get()? });
                names.push(reader.get()?);
            }
            self.insert(Answer { own_id, time, chosen: Chosen { id, slots, ranking, is_holdout }, names });
        }
        Ok(())
    }

    fn answer(&self, own_id: &[u8]) -> Option<&Answer> {
        let number = self.numbers.get(&xxh64(own_id, 0))?;
        let answer = self.answers.get(number.wrapping_sub(self.forgotten) as usize)?;
        (*answer.own_id == *own_id).then_some(answer)
    }

    /// Adds an answer, and forgets the oldest if they are past their windows or there is no room.
    fn insert(&mut self, answer: Answer) {
        let now = answer.time;
        self.bytes += answer.size();
        self.numbers.insert(xxh64(&answer.own_id, 0), self.forgotten.wrapping_add(self.answers.len() as u32));
        self.answers.push_back(Arc::new(answer));
        // Two for each that comes keep the number in step with the traffic, and each call short.
        let mut may_forget = 2;
        while let Some(oldest) = self.answers.front()
            && self.answers.len() > 1
            && (self.bytes > self.waiting.max_pending_bytes.max(1 << 20)
                || may_forget > 0
                    && self.answers.len() > REMEMBERED
                    && self.waiting.has_ended(oldest.time, now))
        {
            let hash = xxh64(&oldest.own_id, 0);
            if self.numbers.get(&hash) == Some(&self.forgotten) {
                self.numbers.remove(&hash);
            }
            self.bytes -= oldest.size();
            self.answers.pop_front();
            self.forgotten = self.forgotten.wrapping_add(1);
            may_forget -= 1;
        }
    }
}

impl Answer {
    fn put(&self, out: &mut Vec<u8>) {
        let Chosen { id, slots, ranking, is_holdout } = &self.chosen;
        put_counted(&self.own_id, out);
        id.put(out);
        self.time.put(out);
        out.push((*is_holdout).into());
        put_ranking(ranking, out);
        (slots.len() as u32).put(out);
        for (slot, name) in slots.iter().zip(&self.names) {
            slot.probability.put(out);
            name.put(out);
        }
    }

    /// About how many bytes of memory it holds.
    fn size(&self) -> usize {
        self.own_id.len() + 16 * (self.chosen.ranking.len() + self.names.len()) + 192
    }
}

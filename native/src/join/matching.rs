//! The join's second step: matching the lines of each id, and noting the results in the sort by place.

use std::time::{SystemTime, UNIX_EPOCH};

use leveret_core::join::{Ending, Refused, RewardMatcher};

use super::payload::{IdPayload, PlacePayload};
use super::{JoinCounts, RewardJoin};
use crate::Error;
use crate::data::{ById, Place, Record, Records};

impl RewardJoin {
    /// Adds to `by_place` a record for each decision that gets a reward, and for each line that is refused.
    pub(super) fn match_rewards(
        &self,
        mut by_id: ById,
        by_place: &mut ById,
        counts: &mut JoinCounts,
    ) -> Result<(), Error> {
        let mut matcher = RewardMatcher::new(self.window, self.default_reward);
        matcher.rule = self.combine;
        matcher.as_of = self.as_of.filter(|_| self.window.is_some());
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        let mut matching = Matching {
            matcher,
            open_since: self.window.filter(|_| self.as_of.is_none()).map(|window| now - window),
            counts,
            id: Vec::new(),
            join: self,
            by_place,
            records: Records::default(),
            buffer: Vec::new(),
        };
        by_id.for_each(|record| matching.add(record))?;
        matching.end_id()
    }
}

/// Takes the records of the sort by id, in order.
struct Matching<'a> {
    matcher: RewardMatcher<InputLine>,
    /// The time after which a decision's window has not ended yet, by this machine's clock.
    open_since: Option<f64>,
    counts: &'a mut JoinCounts,
    /// The id whose lines the matcher has.
    id: Vec<u8>,
    join: &'a RewardJoin,
    by_place: &'a mut ById,
    /// The memory that each new record is written in.
    records: Records,
    buffer: Vec<u8>,
}

/// What is needed to refuse a line later.
struct InputLine {
    place: Place,
    time: Option<f64>,
    /// See [`IdPayload::text`].
    text: Vec<u8>,
}

impl Matching<'_> {
    fn add(&mut self, record: Record) -> Result<(), Error> {
        if record.id != self.id {
            self.end_id()?;
            record.id.clone_into(&mut self.id);
        }
        let IdPayload { entry, text } = IdPayload::read(record.bytes);
        let line = InputLine { place: record.place, time: entry.time, text: text.into() };
        // Files of decisions are numbered first, so an id's decisions come before its rewards.
        let refused = if (record.place.file as usize) < self.join.decisions.len() {
            self.matcher.add_decision(entry, line)
        } else {
            let refused = self.matcher.add_reward(entry, line);
            self.counts.activations += u64::from(entry.reward.is_none() && refused.is_none());
            refused
        };
        self.refuse(refused)
    }

    fn refuse(&mut self, refused: Option<Refused<InputLine>>) -> Result<(), Error> {
        let Some(Refused { reason, line }) = refused else { return Ok(()) };
        self.add_result(&line, PlacePayload::Refused { reason, text: &line.text })
    }

    fn end_id(&mut self) -> Result<(), Error> {
        while let Some(ending) = self.matcher.finish() {
            match ending {
                Ending::Joined { decision, rewards, lines } => {
                    self.counts.further += lines as u64 - 1;
                    self.add_result(&decision, PlacePayload::Joined { rewards })?
                }
                Ending::Silent { decision } => {
                    self.counts.open +=
                        u64::from(self.open_since.is_some() && decision.time > self.open_since);
                }
                Ending::Refused { decision, rewards } => {
                    [decision].into_iter().chain(rewards).try_for_each(|line| self.refuse(Some(line)))?
                }
            }
        }
        Ok(())
    }

    fn add_result(&mut self, line: &InputLine, payload: PlacePayload) -> Result<(), Error> {
        let key = self.join.key(line.time, &self.id);
        self.records.clear();
        self.records.push(Record { id: &key.0, place: line.place, bytes: payload.write(&mut self.buffer) });
        self.by_place.add(&self.records)
    }
}

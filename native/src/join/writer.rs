//! The join's last step: writing the log and the rejects, in the order of the input or of time.

use std::path::PathBuf;

use leveret_core::join::{Refusal, write_decision};

use super::JoinCounts;
use super::order::TimeKey;
use super::payload::PlacePayload;
use crate::Error;
use crate::data::{Place, Record, write_reject};
use crate::io::Output;

/// Takes the records of the sort by place, in order.
pub(super) struct JoinWriter<'a> {
    pub log: &'a mut Output,
    pub rejects: Option<&'a mut Output>,
    /// The files that places are in.
    pub files: Vec<&'a PathBuf>,
    pub default_reward: f32,
    /// The key after which decisions are unfinished.
    pub cut: Option<TimeKey>,
    pub counts: JoinCounts,
    /// What the last record said of the decision that comes next.
    pub next_decision: MatchResult,
}

/// What matching made of a decision.
#[derive(Default)]
pub(super) enum MatchResult {
    /// It was not given a reward.
    #[default]
    Unmatched,
    Joined(Vec<Option<f32>>),
    Refused(Refusal),
}

impl JoinWriter<'_> {
    pub fn add(&mut self, Record { id, place, bytes }: Record) -> Result<(), Error> {
        match PlacePayload::read(bytes) {
            PlacePayload::Joined { rewards } => self.next_decision = MatchResult::Joined(rewards),
            PlacePayload::Refused { reason, text: [] } => self.next_decision = MatchResult::Refused(reason),
            PlacePayload::Refused { reason, text } => {
                self.refuse(reason, place, |out| out.extend_from_slice(text))?;
            }
            PlacePayload::Decision { reward, outcomes, fields } => {
                let is_past_cut = self.cut.as_ref().is_some_and(|cut| *id > *cut.0);
                if is_past_cut && matches!(self.next_decision, MatchResult::Unmatched) {
                    self.next_decision = MatchResult::Refused(Refusal::UnfinishedDecision);
                }
                self.add_decision(place, reward, &outcomes, fields)?;
            }
        }
        Ok(())
    }

    fn add_decision(
        &mut self,
        place: Place,
        own_reward: Option<f32>,
        outcomes: &[u32],
        fields: &[u8],
    ) -> Result<(), Error> {
        // The costs of slots are still among the fields.
        let own_cost_field = own_reward.filter(|_| outcomes.is_empty());
        let mut joined = Vec::new();
        let mut otherwise = Some(self.default_reward);
        match (std::mem::take(&mut self.next_decision), own_reward) {
            (MatchResult::Refused(reason), _) => {
                return self
                    .refuse(reason, place, |out| write_decision(fields, outcomes, |_| own_cost_field, out));
            }
            (MatchResult::Joined(rewards), _) => {
                self.counts.joined += 1;
                joined = rewards;
            }
            (MatchResult::Unmatched, Some(_)) => {
                self.counts.kept += 1;
                otherwise = own_cost_field;
            }
            (MatchResult::Unmatched, None) => self.counts.silent += 1,
        }
        self.log.write_with(|out| {
            write_decision(fields, outcomes, |slot| joined.get(slot).copied().flatten().or(otherwise), out);
            out.push(b'\n');
        })
    }

    /// Counts a refused line, and lists it with the text that `write_text` appends.
    fn refuse(
        &mut self,
        reason: Refusal,
        place: Place,
        write_text: impl FnOnce(&mut Vec<u8>),
    ) -> Result<(), Error> {
        self.counts.refused[reason as usize] += 1;
        let Some(rejects) = &mut self.rejects else { return Ok(()) };
        write_reject(rejects, reason.name(), self.files[place.file as usize], place.line, write_text)
    }
}

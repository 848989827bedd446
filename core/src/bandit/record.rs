//! One decision that was made, as a log line and as bytes.

use alloc::{boxed::Box, string::String, vec::Vec};

use crate::data::Outcome;
use crate::explore::Ranked;
use crate::format::{Tape, hex_digit, push_json_number};
use crate::learner::{Learner, Workspace};
use crate::util::bytes::{Field, Reader, Truncated};
use crate::util::error::{Error, FileError};
use crate::util::number::{push_integer, push_str};

/// A decision's name: when it was made, and 64 random bits. It is spelled as 32 hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DecisionId {
    /// Milliseconds since 1970, above a count of the decisions within that millisecond.
    pub(super) stamp: u64,
    pub(super) nonce: u64,
}

impl DecisionId {
    pub(super) const COUNT_BITS: u32 = 20;

    /// `None` for a text that no bandit has made.
    pub fn parse(text: &str) -> Option<Self> {
        let (stamp, nonce) = text.as_bytes().split_at_checked(16).filter(|_| text.len() == 32)?;
        let add = |sum: u64, digit: &u8| Some(sum << 4 | u64::from(char::from(*digit).to_digit(16)?));
        Some(Self { stamp: stamp.iter().try_fold(0, add)?, nonce: nonce.iter().try_fold(0, add)? })
    }

    /// When the decision was made, in milliseconds since 1970.
    pub fn time(self) -> u64 {
        self.stamp >> Self::COUNT_BITS
    }

    /// Its bits, the highest first.
    pub fn words(self) -> [u32; 4] {
        [self.stamp >> 32, self.stamp, self.nonce >> 32, self.nonce].map(|word| word as u32)
    }

    /// The id as users see it.
    pub fn spell(self) -> String {
        let mut text = String::with_capacity(32);
        for half in [self.stamp, self.nonce] {
            (0..16).rev().for_each(|digit| text.push(hex_digit((half >> (4 * digit)) as u8).into()));
        }
        text
    }
}

impl Field for DecisionId {
    fn put(self, out: &mut Vec<u8>) {
        self.stamp.put(out);
        self.nonce.put(out);
    }

    fn take(reader: &mut Reader) -> Result<Self, Truncated> {
        Ok(Self { stamp: reader.get()?, nonce: reader.get()? })
    }
}

/// All that it takes to learn from a decision later, with any model.
#[derive(Debug, Clone)]
pub struct Record {
    pub(super) id: DecisionId,
    /// Never empty.
    pub(super) ranking: Vec<Ranked>,
    pub(crate) request: Tape,
}

impl Record {
    /// The decision's id.
    pub fn id(&self) -> DecisionId {
        self.id
    }

    /// Every action, with the one that was drawn first.
    pub fn ranking(&self) -> &[Ranked] {
        &self.ranking
    }

    /// Appends the decision's DSJSON line, without a line break. One with no reward has no `_label_cost`.
    pub fn write_line(&self, reward: Option<f32>, out: &mut Vec<u8>) {
        let Outcome { action, cost, probability } = self.outcome(reward.unwrap_or(0.0));
        let numbers = [
            ("\"_label_cost\":", cost.into()),
            ("\"_label_probability\":", probability.into()),
            ("\"_label_Action\":", f64::from(action) + 1.0),
            ("\"_labelIndex\":", action.into()),
        ];
        out.push(b'{');
        for &(key, number) in &numbers[usize::from(reward.is_none())..] {
            push_str(out, key);
            push_json_number(out, number);
            out.push(b',');
        }
        push_str(out, "\"EventId\":\"");
        push_str(out, &self.id.spell());
        push_str(out, "\",\"Timestamp\":\"");
        push_time(out, self.id.time());
        push_str(out, "\",\"a\":");
        self.push_list(out, |ranked| f64::from(ranked.action) + 1.0);
        push_str(out, ",\"c\":");
        // The request was read whole before it was recorded.
        let _ = self.request.write_request(out);
        push_str(out, ",\"p\":");
        self.push_list(out, |ranked| ranked.probability.into());
        out.push(b'}');
    }

    /// Has `learner` learn the decision with this reward.
    pub fn teach(&self, learner: &mut Learner, workspace: &mut Workspace, reward: f32) -> Result<(), Error> {
        workspace.learn_request(learner, &self.request, self.outcome(reward))
    }

    pub(crate) fn outcome(&self, reward: f32) -> Outcome {
        let Ranked { action, probability, .. } = self.ranking[0];
        Outcome { action, cost: 0.0 - reward, probability }
    }

    /// The memory that it holds.
    pub(super) fn size(&self) -> usize {
        self.request.bytes.len() + 16 * self.ranking.len() + 128
    }

    /// Appends all but the id.
    pub(super) fn put(&self, out: &mut Vec<u8>) {
        (self.ranking.len() as u32).put(out);
        for ranked in &self.ranking {
            ranked.action.put(out);
            ranked.probability.put(out);
        }
        (self.request.bytes.len() as u32).put(out);
        out.extend_from_slice(&self.request.bytes);
    }

    pub(super) fn take(id: DecisionId, reader: &mut Reader) -> Result<Box<Self>, FileError> {
        let mut record = Box::new(Self { id, ranking: Vec::new(), request: Tape::default() });
        for _ in 0..reader.get::<u32>()?.max(1) {
            let (action, probability) = (reader.get()?, reader.get()?);
            record.ranking.push(Ranked { action, score: 0.0, probability, weight: probability });
        }
        record.request.bytes.extend_from_slice(reader.counted()?);
        Ok(record)
    }

    fn push_list(&self, out: &mut Vec<u8>, figure: fn(&Ranked) -> f64) {
        // Most actions have the same probability as the one before, whose text can then be copied.
        let (mut previous, mut text) = (f64::NAN, 0..0);
        for ranked in &self.ranking {
            out.push(if text.is_empty() { b'[' } else { b',' });
            let start = out.len();
            match figure(ranked) {
                figure if figure == previous => out.extend_from_within(text),
                figure => push_json_number(out, figure),
            }
            (previous, text) = (figure(ranked), start..out.len());
        }
        out.push(b']');
    }
}

/// Appends milliseconds since 1970 as an ISO 8601 time in UTC.
fn push_time(out: &mut Vec<u8>, time: u64) {
    // Years start in March here, so that a leap day comes last.
    let (days, time) = ((time / 86_400_000) as u32 + 719_468, (time % 86_400_000) as u32);
    let (century, rest) = ((4 * days + 3) / 146_097, ((4 * days + 3) % 146_097) | 3);
    let (year, day) = (100 * century + rest / 1461, rest % 1461 / 4);
    let (month, day) = ((5 * day + 2) / 153, (5 * day + 2) % 153 / 5);
    let fields = [
        (year + u32::from(month >= 10), 10_000, b'-'),
        ((month + 2) % 12 + 1, 100, b'-'),
        (day + 1, 100, b'T'),
        (time / 3_600_000, 100, b':'),
        (time / 60_000 % 60, 100, b':'),
        (time / 1000 % 60, 100, b'.'),
        (time % 1000, 1000, b'Z'),
    ];
    for (value, padding, after) in fields {
        let start = out.len();
        push_integer(out, padding + value);
        out.remove(start);
        out.push(after);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_those_of_the_calendar() {
        // From `date -u -d @SECONDS`.
        let cases = [
            (0, "1970-01-01T00:00:00.000Z"),
            (951_868_799_999, "2000-02-29T23:59:59.999Z"),
            (1_798_761_599_007, "2026-12-31T23:59:59.007Z"),
            (4_107_542_400_000, "2100-03-01T00:00:00.000Z"),
        ];
        for (time, expected) in cases {
            let mut text = Vec::new();
            push_time(&mut text, time);
            assert_eq!(text, expected.as_bytes());
        }
    }
}

//! What the records of the join's two sorts carry, and its bytes. A number that is absent is stored as NaN.

use std::borrow::Cow;

use leveret_core::join::{EntryKind, EntrySummary, Refusal};

/// A line in the sort by id.
pub(super) struct IdPayload<'a> {
    pub entry: EntrySummary,
    /// The line of a reward, in case it is refused. It is empty for a decision.
    pub text: &'a [u8],
}

/// What the sort back into the order of the input says of a line. Those of one line sort as they are listed here, so
/// what became of a decision comes just before the decision itself.
pub(super) enum PlacePayload<'a> {
    /// The decision that follows got these rewards, by slot.
    Joined { rewards: Vec<Option<f32>> },
    /// The line is refused. If `text` is empty, it is the decision that follows.
    Refused { reason: Refusal, text: &'a [u8] },
    /// A decision, with the reward that it had from an earlier join.
    Decision { reward: Option<f32>, outcomes: Cow<'a, [u32]>, fields: &'a [u8] },
}

// The first byte of a `PlacePayload`, by which those of one line are sorted.
const JOINED: u8 = 0;
const FIRST_REFUSAL: u8 = 1;
const DECISION: u8 = u8::MAX;

impl<'a> IdPayload<'a> {
    /// Replaces the content of `out` with the payload's bytes, and returns them.
    pub fn write<'b>(&self, out: &'b mut Vec<u8>) -> &'b [u8] {
        out.clear();
        out.extend_from_slice(&self.entry.time.unwrap_or(f64::NAN).to_ne_bytes());
        out.extend_from_slice(&self.entry.content_hash.to_ne_bytes());
        out.extend_from_slice(&self.entry.serial_hash.to_ne_bytes());
        out.extend_from_slice(&self.entry.slot.to_ne_bytes());
        put_reward(self.entry.reward, out);
        out.push(self.entry.kind as u8);
        out.extend_from_slice(self.text);
        out
    }

    pub fn read(mut bytes: &'a [u8]) -> Self {
        let time = Some(f64::from_ne_bytes(take(&mut bytes))).filter(|time| !time.is_nan());
        let content_hash = u64::from_ne_bytes(take(&mut bytes));
        let serial_hash = u64::from_ne_bytes(take(&mut bytes));
        let slot = u32::from_ne_bytes(take(&mut bytes));
        let reward = take_reward(&mut bytes);
        let [kind] = take(&mut bytes);
        let kind = [EntryKind::Deferred, EntryKind::Activation].into_iter().find(|it| *it as u8 == kind);
        Self {
            entry: EntrySummary {
                time,
                reward,
                content_hash,
                serial_hash,
                slot,
                kind: kind.unwrap_or_default(),
            },
            text: bytes,
        }
    }
}

impl<'a> PlacePayload<'a> {
    /// Replaces the content of `out` with the payload's bytes, and returns them.
    pub fn write<'b>(&self, out: &'b mut Vec<u8>) -> &'b [u8] {
        out.clear();
        match *self {
            Self::Joined { ref rewards } => {
                out.push(JOINED);
                rewards.iter().for_each(|reward| put_reward(*reward, out));
            }
            Self::Refused { reason, text } => {
                out.push(FIRST_REFUSAL + reason as u8);
                out.extend_from_slice(text);
            }
            Self::Decision { reward, ref outcomes, fields } => {
                out.push(DECISION);
                put_reward(reward, out);
                out.extend(
                    [outcomes.len() as u32].iter().chain(&**outcomes).flat_map(|number| number.to_ne_bytes()),
                );
                out.extend_from_slice(fields);
            }
        }
        out
    }

    pub fn read(mut bytes: &'a [u8]) -> Self {
        match take(&mut bytes) {
            [JOINED] => {
                Self::Joined { rewards: (0..bytes.len() / 4).map(|_| take_reward(&mut bytes)).collect() }
            }
            [DECISION] => {
                let reward = take_reward(&mut bytes);
                let slots = u32::from_ne_bytes(take(&mut bytes));
                let outcomes = (0..slots).map(|_| u32::from_ne_bytes(take(&mut bytes))).collect();
                Self::Decision { reward, outcomes, fields: bytes }
            }
            [kind] => Self::Refused { reason: Refusal::ALL[usize::from(kind - FIRST_REFUSAL)], text: bytes },
        }
    }
}

fn put_reward(reward: Option<f32>, out: &mut Vec<u8>) {
    out.extend_from_slice(&reward.unwrap_or(f32::NAN).to_ne_bytes());
}

fn take_reward(bytes: &mut &[u8]) -> Option<f32> {
    Some(f32::from_ne_bytes(take(bytes))).filter(|reward| !reward.is_nan())
}

/// Takes the first `N` bytes off.
fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (first, rest) = bytes.split_at(N);
    *bytes = rest;
    std::array::from_fn(|at| first[at])
}

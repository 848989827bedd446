//! Decisions and rewards that were logged apart from each other.

use alloc::vec::Vec;

use super::push_json_number;
use crate::util::error::Fault;
use crate::util::number::{parse_prefix, push_str};

/// A line of JSON, or a row of a table, that is not blank.
#[derive(Debug, Clone)]
pub struct ParsedLine<'a> {
    /// The line's number, from 1.
    pub number: u64,
    /// The line as it was written.
    pub text: &'a [u8],
    /// What the line says, or what is wrong with it.
    pub entry: Result<Entry<'a>, Fault>,
}

/// A decision or a reward.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The decision's id.
    pub id: &'a [u8],
    /// When it happened.
    pub time: Option<Time<'a>>,
    /// The value of a reward, or the reward that a decision has from an earlier join, over all its slots.
    pub reward: Option<f32>,
    /// A decision's JSON after the `{`, with all of its label but the cost. It is empty for a reward.
    pub fields: &'a [u8],
    /// What kind of decision or reward it is.
    pub kind: EntryKind,
    /// A decision's `DecisionId`, which tells it from others that had the same id at other times. It may be empty.
    pub serial: &'a [u8],
    /// The slot of a reward, from 0.
    pub slot: u32,
    /// For each slot of a decision that has slots, where its outcome's fields start in `fields`.
    pub outcomes: &'a [u32],
}

/// The kinds of line that Azure Personalizer's logs have besides plain decisions and rewards.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum EntryKind {
    /// A decision that was shown, or a reward.
    #[default]
    Plain,
    /// A decision that counts only if it is activated.
    Deferred,
    /// The word that a deferred decision was shown, perhaps with its reward.
    Activation,
    /// A line among the decisions that is none: a reward that the service could not join, or a note of its settings.
    Other,
}

/// A time as it was written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Time<'a> {
    /// A count of some unit since 1970.
    Number(f64),
    /// A date, perhaps with a clock time, which is yet to be parsed.
    Text(&'a [u8]),
}

impl<'a> Time<'a> {
    /// `None` if the text is blank.
    pub(crate) fn of(text: &'a [u8]) -> Option<Self> {
        let text = text.trim_ascii();
        match parse_prefix(text) {
            Some((number, length)) if length == text.len() && number.is_finite() => {
                Some(Self::Number(number))
            }
            _ => (!text.is_empty()).then_some(Self::Text(text)),
        }
    }
}

/// Appends `"name":value,` to a JSON object.
pub(crate) fn push_json_field(name: &str, value: f64, out: &mut Vec<u8>) {
    out.push(b'"');
    push_str(out, name);
    push_str(out, "\":");
    push_json_number(out, value);
    out.push(b',');
}

//! Decisions and rewards that were logged apart from each other.

use alloc::vec::Vec;

use super::push_json_number;
use crate::util::error::Fault;
use crate::util::number::{parse_prefix, push_str};

/// A line or row that is not blank.
#[derive(Debug, Clone)]
pub struct Line<'a> {
    /// Counts from 1.
    pub number: u64,
    /// As it was written.
    pub text: &'a [u8],
    /// What it says, or what is wrong with it.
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
    /// A reward always has one, and a decision if it has been joined before.
    pub reward: Option<f32>,
    /// Of a decision: its JSON after the `{`, with all of its label but the cost.
    pub fields: &'a [u8],
}

/// A time as it was written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Time<'a> {
    /// A count of some unit since 1970.
    Number(f64),
    /// A date.
    Text(&'a [u8]),
}

impl<'a> Time<'a> {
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

/// Appends a field with the comma after it.
pub(crate) fn push_json_field(name: &str, value: f64, out: &mut Vec<u8>) {
    ["\"", name, "\":"].into_iter().for_each(|part| push_str(out, part));
    push_json_number(out, value);
    out.push(b',');
}

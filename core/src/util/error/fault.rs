//! What can be wrong with input.

use alloc::{boxed::Box, string::String};

use super::Error;
use crate::util::limits;

/// What is wrong with an event.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error("`{text}` has no `|` before its features{hint}")]
    NoFeatures { text: String, hint: &'static str },
    #[error("byte {0:#04x} is not text; this may be a binary file, or one whose lines end in CR alone")]
    ControlByte(u8),
    #[error("`{text}` is not {expected}")]
    Malformed { text: String, expected: &'static str },
    #[error("the value of `{0}` is NaN, infinite, or too large to square (over 1.8e19)")]
    ValueOutOfRange(String),
    #[error("the probability must be above 0 and at most 1")]
    Probability,
    #[error(
        "the label has no probability; --auto can learn without, but every other learner and any evaluation must know how likely the action was"
    )]
    NoProbability,
    #[error("a second action has a label; an event has one, and a blank line ends it")]
    SecondLabel,
    #[error("the event has no action")]
    NoActions,
    #[error(
        "the event is for another kind of learner; a context with actions needs --cb_explore_adf or --cb_adf"
    )]
    OtherTask,
    #[error("a second event starts here, and this call takes one")]
    SecondEvent,
    #[error(
        "the line asks to save the model; only one online learner on the command line can, with --save_folder"
    )]
    SaveRequest,
    #[error("a context is one line or one object")]
    SecondContext,
    #[error(
        "the actions were prepared under another --hash, --hash_seed or --auto; prepare them with this learner"
    )]
    OtherHash,
    #[error("there is no such action or class to explain")]
    NothingToExplain,
    #[error("{0}")]
    Structure(&'static str),
    #[error("{0}")]
    Label(&'static str),
    #[error("{what} {value} is not between {low} and {high}")]
    NoSuchChoice { what: &'static str, value: u32, low: u32, high: u32 },
    #[error("`{field}` contradicts `{other}`")]
    Contradiction { field: &'static str, other: &'static str },
    #[error("`{field}` must be {expected}")]
    Field { field: String, expected: &'static str },
    #[error("column `{column}`: `{text}` is not {expected}")]
    Cell { column: String, text: String, expected: &'static str },
    #[error(
        "column `{column}` has the type {kind}, which cannot be learned; convert it, or list it in --ignore_columns"
    )]
    ColumnType { column: String, kind: String },
    #[error("slot `{slot}`: `{text}` is not {expected}")]
    Slot { slot: String, text: String, expected: &'static str },
    #[error("invalid JSON at column {column}: expected {expected}")]
    Json { column: usize, expected: &'static str },
    #[error("--interact: namespace `{0}` must start with an anchor of value 1, then have rising indices")]
    Interact(char),
    #[error("{what} is over the limit of {limit}")]
    TooLarge { what: &'static str, limit: usize },
    #[error("no example was found; {0}")]
    Empty(&'static str),
    #[error("{0}")]
    Serialize(String),
    #[error("`{place}`: {fault}")]
    InRequest { place: String, fault: Box<Fault> },
    #[error("wrong number of columns: the row has {found}, and {expected} are expected")]
    Columns { found: usize, expected: usize },
}

impl Fault {
    /// The error for this fault on a line, which counts from 1. A fault that has no line becomes one by [`From`].
    pub fn at(self, line: u64) -> Error {
        Error::Input { line, fault: self }
    }

    /// [`Self::at`], for a result that is to stay small.
    #[cold]
    #[inline(never)]
    #[allow(clippy::boxed_local, reason = "the callers have it boxed, and would each have to move it out")]
    pub(crate) fn boxed_at(self: Box<Self>, line: u64) -> Box<Error> {
        self.at(line).into()
    }

    /// [`Self::Malformed`], with as much of the `text` as is safe to print.
    #[cold]
    pub fn malformed(text: &[u8], expected: &'static str) -> Self {
        Self::Malformed { text: excerpt(text), expected }
    }

    /// [`Self::ColumnType`], with as much of its names as is safe to print.
    #[doc(hidden)]
    pub fn column_type(column: &str, kind: &str) -> Self {
        Self::ColumnType { column: excerpt(column.as_bytes()), kind: excerpt(kind.as_bytes()) }
    }

    #[cold]
    pub(crate) fn field(name: &[u8], expected: &'static str) -> Self {
        Self::Field { field: excerpt(name), expected }
    }

    pub(crate) const TOO_DEEP: Self = Self::TooLarge { what: "the nesting", limit: limits::MAX_NESTING };
    pub(crate) const TOO_MANY_ACTIONS: Self =
        Self::TooLarge { what: "the number of actions", limit: limits::MAX_ACTIONS };
    pub(crate) const TOO_MANY_TERMS: Self =
        Self::TooLarge { what: "the number of features with n-grams and crosses", limit: limits::MAX_TERMS };
}

/// On the paths that every event takes, a fault is boxed. Results then fit in registers, and take less code to pass on.
impl From<Box<Self>> for Fault {
    fn from(fault: Box<Self>) -> Self {
        *fault
    }
}

/// The start of a user's text, safe to print on a terminal.
#[cold]
pub(crate) fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 60;
    let shown = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    let mut shown: String = shown.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.len() > LONGEST {
        shown.push_str("...");
    }
    shown
}

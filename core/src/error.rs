//! Everything that can go wrong, by cause.

use alloc::{boxed::Box, string::String};

use crate::limits;

/// Why a call failed. The learner is as it was before the event or call that failed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[repr(u32)] // A word-sized tag lets it be moved in whole words, which is less code.
pub enum Error {
    /// The flags are unknown, malformed or at odds with each other or with the model.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// An event is malformed.
    #[error("line {line}: {fault}")]
    Input {
        /// Counts from 1. For typed values, the position of the value in the call.
        line: u64,
        /// What is wrong there.
        fault: Fault,
    },
    /// A model or dataset file is damaged or of another kind.
    #[error(transparent)]
    File(#[from] FileError),
    /// The weight table does not fit in memory.
    #[error("not enough memory for the weights at -b {bits}")]
    OutOfMemory {
        /// The `-b` that was asked for.
        bits: u32,
    },
    /// A net, its file or its data is at fault.
    #[cfg(feature = "net")]
    #[error(transparent)]
    Net(#[from] crate::net::NetError),
}

impl Error {
    /// A name for the kind of error that stays the same from release to release.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Config(_) => "invalid_options",
            Self::Input { .. } => "invalid_input",
            Self::File(_) => "invalid_file",
            Self::OutOfMemory { .. } => "out_of_memory",
            #[cfg(feature = "net")]
            Self::Net(error) => error.code(),
        }
    }

    /// The same error in a text that has `lines` more lines before it.
    #[must_use]
    pub fn after_lines(mut self, lines: u64) -> Self {
        if let Self::Input { line, .. } = &mut self {
            *line += lines;
        }
        self
    }
}

impl From<Box<Self>> for Error {
    #[inline(never)]
    fn from(error: Box<Self>) -> Self {
        *error
    }
}

/// What is wrong with a set of flags. Flags are named without their dashes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
#[repr(u32)] // A word-sized tag lets it be moved in whole words, which is less code.
pub enum ConfigError {
    #[error("`{0}` is not a flag that Leveret supports")]
    Unknown(String),
    #[error("--{0} needs a value")]
    MissingValue(&'static str),
    #[error("--{flag} {value}: expected {expected}")]
    BadValue { flag: &'static str, value: String, expected: &'static str },
    #[error("--{flag} must be {range}")]
    OutOfRange { flag: &'static str, range: &'static str },
    #[error("-b must be from 1 to {}", limits::MAX_BITS)]
    Bits,
    #[error("--{0} is given twice with different values")]
    Repeated(&'static str),
    #[error("--{0} cannot be used with --{1}")]
    Conflict(&'static str, &'static str),
    #[error("--{flag} has no effect without {needs}")]
    Needs { flag: &'static str, needs: &'static str },
    #[error("--{0} differs from what the model was trained with")]
    DiffersFromModel(&'static str),
    #[error("--{0}, or a flag like it, differs from the first model's, so the two cannot be averaged")]
    DiffersFromFirst(&'static str),
    #[error("the model is of another kind of learner or update rule than the first")]
    OtherThanFirst,
    #[error("some of the data counts classes from 0, and some from 1")]
    ClassNumbering,
    #[error("these flags ask for another kind of learner than the model holds")]
    OtherLearner,
    #[error("a quote in the arguments is never closed")]
    OpenQuote,
    #[error("Vowpal Wabbit's model format cannot hold {0}; use a name that ends in .lvr")]
    NotForVw(&'static str),
    #[error("{0} cannot be used with --auto, whose estimates are not sums of named weights")]
    NotForAuto(&'static str),
    #[cfg(feature = "net")]
    #[error("{0} cannot be used with --net, whose scores are not sums of named weights")]
    NotForNet(&'static str),
    #[error("a Bandit needs a learner that explores among actions, such as --auto or --cb_explore_adf")]
    NotForBandit,
    #[error("{name} cannot be evaluated: {why}")]
    Candidate { name: String, why: &'static str },
}

/// What is wrong with an event.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
#[repr(u32)] // A word-sized tag lets it be moved in whole words, which is less code.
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
    #[error("a second action has a label; an event has one, and a blank line ends it")]
    SecondLabel,
    #[error("the event has no action")]
    NoActions,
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
    #[cfg(feature = "net")]
    #[error("wrong number of columns: the row has {found}, and {expected} are expected")]
    Columns { found: usize, expected: usize },
}

impl Fault {
    /// Places the fault.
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

/// What is wrong with a stored model or dataset.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
#[repr(u32)] // A word-sized tag lets it be moved in whole words, which is less code.
pub enum FileError {
    #[error("this is not {0}")]
    OtherKind(&'static str),
    #[error("the file is cut short")]
    Truncated,
    #[error("the file is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
    #[error("the file needs a later release of Leveret")]
    TooNew,
    #[error("models of Vowpal Wabbit {0} cannot be read, only those of versions 8 and 9")]
    VwVersion(String),
    #[error("the model was trained with flags that cannot be used: {0}")]
    Flags(ConfigError),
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

//! The counts of what a parser read and left out.

use crate::util::error::Error;

/// The counts of the lines that were read from a text, and of the events that were left out.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ParseStats {
    /// The number of lines read.
    pub lines: u64,
    /// The number of events left out under `--skip_malformed`.
    pub malformed: u64,
    /// What was wrong with the first event that was left out.
    #[serde(skip)]
    pub first_malformed: Option<Error>,
    /// The number of DSJSON lines that are not to be learned: those marked `_skipLearn`, and rewards without
    /// a decision.
    pub passed_over: u64,
}

impl ParseStats {
    /// Adds the counts of the text that follows.
    #[doc(hidden)]
    pub fn append(&mut self, next: Self) {
        let next_malformed = next.first_malformed.map(|error| error.after_lines(self.lines));
        self.first_malformed = self.first_malformed.take().or(next_malformed);
        self.lines += next.lines;
        self.malformed += next.malformed;
        self.passed_over += next.passed_over;
    }

    /// Counts a malformed event if it may be skipped, and otherwise gives its error back.
    #[doc(hidden)]
    pub fn skip(&mut self, error: Error, skip_malformed: bool) -> Result<(), Error> {
        if !skip_malformed {
            return Err(error);
        }
        self.count(error);
        Ok(())
    }

    /// Counts a malformed event, and keeps its error if it is the first.
    #[inline(never)]
    pub(crate) fn count(&mut self, error: Error) {
        self.malformed += 1;
        self.first_malformed.get_or_insert(error);
    }
}

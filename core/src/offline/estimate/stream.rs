//! A log that is evaluated as its bytes arrive.

use alloc::vec::Vec;

use super::{Evaluation, Findings};
use crate::data::Batch;
use crate::format::{TextReader, count_table_lines};
use crate::util::error::Error;

/// A piece of this size and its parsed form fit in a core's own cache.
const PIECE: usize = 1 << 16;

/// An [`Evaluation`] of a text that comes in pieces, cut anywhere.
///
/// ```
/// use leveret_core::Level;
/// use leveret_core::estimate::{Evaluation, EvaluationStream, Settings};
///
/// let evaluation = Evaluation::new(Vec::new(), &Settings::default(), Level::baseline())?;
/// let mut stream = EvaluationStream::from(evaluation);
/// stream.push(b"0:-1:0.8 |Article music\n|Article sport\n\n|Article mu")?;
/// stream.push(b"sic\n0:0:0.2 |Article sport\n")?;
///
/// let uniform = stream.finish()?.policies.remove(1);
/// assert!((uniform.snips.value - 0.2).abs() < 1e-6);
/// # Ok::<(), leveret_core::Error>(())
/// ```
pub struct EvaluationStream {
    evaluation: Evaluation,
    reader: TextReader,
    /// Whether the reader has seen enough of the start, and any header has been taken off.
    has_begun: bool,
    batch: Batch,
    /// The bytes that have not been parsed yet.
    pending: Vec<u8>,
    /// How much of `pending` is known to hold no whole event, or to be too little for the reader to begin on.
    searched: usize,
}

impl From<Evaluation> for EvaluationStream {
    fn from(evaluation: Evaluation) -> Self {
        let reader = evaluation.reader();
        Self {
            evaluation,
            reader,
            has_begun: false,
            batch: Batch::default(),
            pending: Vec::new(),
            searched: 0,
        }
    }
}

impl EvaluationStream {
    /// Takes the next bytes. An error ends the evaluation.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        for piece in bytes.chunks(PIECE) {
            self.pending.extend_from_slice(piece);
            // The reader is shown a long start, so that what it makes of a table does not depend on the pieces.
            if !self.has_begun && self.pending.len() >= 2 * self.searched.max(PIECE) {
                self.begin(false)?;
            }
            if self.has_begun {
                let next_line = self.evaluation.input.lines + 1;
                let whole = self.reader.whole_events(&self.pending, self.searched);
                self.evaluate_first(whole.map_err(|fault| fault.at(next_line))?)?;
            }
        }
        Ok(())
    }

    /// The number of events with an outcome so far.
    pub fn events(&self) -> u64 {
        self.evaluation.events()
    }

    /// Takes the log's last event, and judges the policies.
    pub fn finish(self) -> Result<Findings, Error> {
        self.end()?.finish()
    }

    /// Takes the log's last event, for a caller that wants the [`Evaluation::learners`] too.
    pub fn end(mut self) -> Result<Evaluation, Error> {
        if !self.has_begun {
            self.begin(true)?;
        }
        self.evaluate_first(self.pending.len())?;
        self.evaluation.end_log()?;
        Ok(self.evaluation)
    }

    /// Shows the reader the start of the log, and takes off the header if that is enough for it to begin.
    fn begin(&mut self, is_whole: bool) -> Result<(), Error> {
        self.searched = self.pending.len();
        if let Some(header) = self.reader.begin(&self.pending, is_whole)? {
            self.evaluation.input.lines = count_table_lines(&self.pending[..header]);
            self.pending.drain(..header);
            self.has_begun = true;
            self.searched = 0;
        }
        Ok(())
    }

    /// Parses and evaluates the first `length` pending bytes, which are whole events.
    fn evaluate_first(&mut self, length: usize) -> Result<(), Error> {
        let lines_before = self.evaluation.input.lines;
        let place_in_log = |error: Error| error.after_lines(lines_before);
        let parsed = self.reader.parse(&self.pending[..length], &mut self.batch);
        self.pending.drain(..length);
        self.searched = self.pending.len();
        let parsed = parsed.map_err(place_in_log)?;
        self.evaluation.feed(&mut self.batch, self.reader.source_info(), parsed).map_err(place_in_log)
    }
}

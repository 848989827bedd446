//! A log that is evaluated as its bytes arrive.

use alloc::vec::Vec;

use super::{Evaluation, Findings};
use crate::data::Batch;
use crate::format::Reader;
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
    reader: Reader,
    has_begun: bool,
    batch: Batch,
    pending: Vec<u8>,
    /// How much of that is known to hold no whole event, or before the reader has begun, to be too little for it.
    searched: usize,
}

impl From<Evaluation> for EvaluationStream {
    fn from(evaluation: Evaluation) -> Self {
        let (has_begun, batch, pending, searched) = Default::default();
        Self { reader: evaluation.reader(), evaluation, has_begun, batch, pending, searched }
    }
}

impl EvaluationStream {
    /// Takes the next bytes. An error ends the evaluation.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        bytes.chunks(PIECE).try_for_each(|piece| {
            self.pending.extend_from_slice(piece);
            self.advance(false)
        })
    }

    /// See [`Evaluation::events`].
    pub fn events(&self) -> u64 {
        self.evaluation.events()
    }

    /// Takes the log's last event, and judges the policies.
    pub fn finish(self) -> Result<Findings, Error> {
        self.end()?.finish()
    }

    /// Takes the log's last event, for a caller that wants the [`Evaluation::learners`] too.
    pub fn end(mut self) -> Result<Evaluation, Error> {
        self.advance(true)?;
        Ok(self.evaluation)
    }

    fn advance(&mut self, is_whole: bool) -> Result<(), Error> {
        if !self.has_begun && !self.begin(is_whole)? {
            return Ok(());
        }
        let lines = self.evaluation.input.lines;
        let whole = match is_whole {
            true => self.pending.len(),
            false => self.reader.whole_events(&self.pending, self.searched).map_err(|it| it.at(lines + 1))?,
        };
        let parsed = self.reader.parse(&self.pending[..whole], &mut self.batch);
        self.pending.drain(..whole);
        self.searched = self.pending.len();
        let fed =
            parsed.and_then(|parsed| self.evaluation.feed(&mut self.batch, self.reader.reading(), parsed));
        fed.map_err(|error| error.after_lines(lines))
    }

    /// The reader is shown a long start, so that what it makes of a table does not depend on the pieces.
    fn begin(&mut self, is_whole: bool) -> Result<bool, Error> {
        if is_whole || self.pending.len() >= 2 * self.searched.max(PIECE) {
            self.searched = self.pending.len();
            if let Some(header) = self.reader.begin(&self.pending, is_whole)? {
                self.evaluation.input.lines =
                    memchr::memchr_iter(b'\n', &self.pending[..header]).count() as u64;
                self.pending.drain(..header);
                (self.has_begun, self.searched) = (true, 0);
            }
        }
        Ok(self.has_begun)
    }
}

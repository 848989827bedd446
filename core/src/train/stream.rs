//! A log that is learned as its bytes arrive.

use alloc::vec::Vec;

use super::source::{Position, check_empty_text};
use super::training::Training;
use crate::data::Batch;
use crate::format::Parser;
use crate::learner::{Learner, Scratch};
use crate::util::error::Error;

/// A run over a log that comes in pieces, cut anywhere. Memory does not grow with the log's length.
///
/// ```
/// use leveret_core::{Learner, Level, Stream};
///
/// let mut learner = Learner::new("".parse()?, Level::baseline())?;
/// let mut stream = Stream::new(&learner);
/// stream.push(&mut learner, b"1 |house gar")?;
/// stream.push(&mut learner, b"den\n-1 |house damp")?;
///
/// assert!(!stream.end_pass(&mut learner)?);
/// assert_eq!(stream.training().totals.events, 2);
/// # Ok::<(), leveret_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Stream {
    parser: Parser,
    batch: Batch,
    scratch: Scratch,
    training: Training,
    /// The start of an event whose end has not come.
    pending: Vec<u8>,
}

impl Stream {
    /// Makes a run that has seen nothing.
    pub fn new(learner: &Learner) -> Self {
        Self {
            parser: learner.parser(),
            batch: Batch::default(),
            scratch: Scratch::default(),
            training: Training::new(learner),
            pending: Vec::new(),
        }
    }

    /// Learns the events that `piece` completes. An error ends the run, with the events before the bad one learned.
    pub fn push(&mut self, learner: &mut Learner, piece: &[u8]) -> Result<(), Error> {
        self.training.begin_pass();
        let searched = self.pending.len();
        self.pending.extend_from_slice(piece);
        let whole = self.parser.whole_events(&self.pending, searched);
        self.learn(learner, whole.map_err(|fault| fault.at(self.training.input.lines + 1))?)
    }

    /// Learns the log's last event. Returns whether the flags ask for the whole log to be pushed again.
    pub fn end_pass(&mut self, learner: &mut Learner) -> Result<bool, Error> {
        self.training.begin_pass();
        self.learn(learner, self.pending.len())?;
        if self.training.pass_events() == 0 {
            check_empty_text(&self.parser, &self.training.input)?;
        }
        self.training.end_pass(learner)
    }

    /// The run so far.
    pub fn training(&self) -> &Training {
        &self.training
    }

    /// Learns the first `length` pending bytes, up to any event in them that cannot be parsed.
    fn learn(&mut self, learner: &mut Learner, length: usize) -> Result<(), Error> {
        self.batch.clear();
        let parsed = self.parser.parse(&self.pending[..length], &mut self.batch);
        self.pending.drain(..length);
        let lines_before = self.training.input.lines;
        let counted = parsed.map(|parsed| self.training.add_input(parsed, lines_before));
        let position = Position { lines_before, ..Position::default() };
        self.training.learn_batch(learner, &self.batch, position, &mut self.scratch, &mut ())?;
        counted.map_err(|error| error.after_lines(lines_before))
    }
}

//! A log that is learned as its bytes arrive.

use alloc::vec::Vec;

use super::Training;
use crate::data::Batch;
use crate::data::ParseStats;
use crate::format::Parser;
use crate::learner::{Learner, Scratch};
use crate::util::error::Error;

/// A piece of this size and its parsed form fit in a core's own cache.
const PIECE: usize = 1 << 16;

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
    /// A run that has seen nothing.
    pub fn new(learner: &Learner) -> Self {
        let (parser, training) = (learner.parser(), Training::new(learner));
        Self { parser, batch: Batch::default(), scratch: Scratch::default(), training, pending: Vec::new() }
    }

    /// Learns the events that `piece` completes. An error ends the run, with the events before the bad one learned.
    pub fn push(&mut self, learner: &mut Learner, piece: &[u8]) -> Result<(), Error> {
        let searched = self.pending.len();
        self.pending.extend_from_slice(piece);
        let whole = self.parser.whole_events(&self.pending, searched);
        self.learn(learner, whole.map_err(|fault| fault.at(self.training.input.lines + 1))?)
    }

    /// Learns the log's last event. Returns whether the flags ask for the whole log to be pushed again.
    pub fn end_pass(&mut self, learner: &mut Learner) -> Result<bool, Error> {
        self.learn(learner, self.pending.len())?;
        let input = &self.training.input;
        if self.training.pass_events() + input.malformed + input.passed_over == 0 {
            return Err(self.parser.no_event_fault(input).at(1));
        }
        self.training.end_pass(learner)
    }

    /// The run so far.
    pub fn training(&self) -> &Training {
        &self.training
    }

    fn learn(&mut self, learner: &mut Learner, length: usize) -> Result<(), Error> {
        self.batch.clear();
        let (parsed, error) = match self.parser.parse(&self.pending[..length], &mut self.batch) {
            Ok(parsed) => (parsed, None),
            Err(error) => (ParseStats::default(), Some(error)),
        };
        self.pending.drain(..length);
        self.training.feed_parsed(learner, (&self.batch, parsed), &mut self.scratch)?;
        error.map_or(Ok(()), |error| Err(error.after_lines(self.training.input.lines)))
    }
}

impl Learner {
    /// Whether a copy of the model costs less than the parsed form of `text` would, in time and memory.
    #[inline]
    pub(super) fn is_long_log(&self, text: &[u8]) -> bool {
        let [table, state] = self.tables().map(size_of_val);
        text.len() > (table + state).max(16 * PIECE) && self.config.passes.unwrap_or(1) == 1
    }

    /// Learns a log in one pass, a piece at a time. After an error, the learner is put back as it was.
    pub(super) fn learn_or_undo(&mut self, text: &[u8]) -> Result<Training, Error> {
        let (snapshot, seen, mut stream) = (self.snapshot(), self.profile, Stream::new(self));
        let pushed = text.chunks(PIECE).try_for_each(|piece| stream.push(self, piece));
        if let Err(error) = pushed.and_then(|()| stream.end_pass(self)) {
            self.profile = seen;
            return self.restore(&snapshot).and(Err(error));
        }
        Ok(stream.training)
    }
}

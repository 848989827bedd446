//! Where a run's events come from, and the sources that are in memory.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use crate::config::Config;
use crate::data::{Batch, Dataset, ParseStats};
use crate::format::{LabelAdapter, Parser};
use crate::learner::Learner;
use crate::util::error::{Error, Fault};

/// The bytes of text that, with their parsed form, fit in a core's own cache.
pub(super) const TEXT_PER_BATCH: usize = 1 << 16;

/// Gives a run its events, a batch at a time and pass after pass.
pub trait BatchSource {
    /// Moves on to the next batch. After the last of a pass it returns [`Fetched::End`] once, and then starts anew.
    fn advance(&mut self) -> Result<Fetched, Error>;

    /// The batch that it last moved on to.
    fn batch(&self) -> &Batch;

    /// Writes that batch over `batch`, and may keep the old one in its place.
    fn take_batch(&mut self, batch: &mut Batch) {
        batch.clone_from(self.batch());
    }

    /// Where that batch is in the input.
    #[inline]
    fn position(&self) -> Position {
        Position::default()
    }

    /// Adds the name of the input to an error in one of its events.
    #[inline]
    fn locate(&self, error: Error) -> Error {
        error
    }

    /// Says whether a pass that had no event to learn is an error. `parsed` is what it had instead. By default it is
    /// one unless events were skipped.
    fn check_empty_pass(&self, parsed: &ParseStats) -> Result<(), Error> {
        if has_skipped(parsed) { Ok(()) } else { Err(Fault::Empty("the data is empty").into()) }
    }

    /// Is called at the first batch of an online run, so that a source that knows how much is to come can have the
    /// learner's memory backed to suit.
    #[inline]
    fn advise_memory(&self, _learner: &Learner) {}
}

/// What a [`BatchSource`] has moved on to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fetched {
    /// A batch, with what its parser said. The lines count from the start of the batch.
    Batch(ParseStats),
    /// Nothing yet. A source says so rather than wait for long, so that the run can be stopped.
    Pending,
    /// The end of the pass.
    End,
}

/// Where a batch is in its input.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    /// What must be added to the line of one of the batch's events, to get its line in the input.
    pub lines_before: u64,
    /// The bytes of the input that had been read when the batch was taken.
    pub bytes_read: u64,
    /// The length of the input in bytes, if that is known.
    pub length: Option<u64>,
    /// Whether the input is a pipe, whose writer may be waiting for the batch's predictions.
    pub is_pipe: bool,
}

/// A source whose every pass is one batch.
#[derive(Debug, Clone)]
pub struct SingleBatch<'a> {
    batch: &'a Batch,
    parsed: &'a ParseStats,
    is_given: bool,
}

impl Batch {
    /// Makes a source of these events. `parsed` is what their parser said.
    #[inline]
    pub fn source<'a>(&'a self, parsed: &'a ParseStats) -> SingleBatch<'a> {
        SingleBatch { batch: self, parsed, is_given: false }
    }
}

impl BatchSource for SingleBatch<'_> {
    #[inline]
    fn advance(&mut self) -> Result<Fetched, Error> {
        self.is_given = !self.is_given;
        Ok(if self.is_given { Fetched::Batch(self.parsed.clone()) } else { Fetched::End })
    }

    #[inline]
    fn batch(&self) -> &Batch {
        self.batch
    }
}

/// The events of a [`Dataset`], as one learner takes them.
#[derive(Debug, Clone)]
pub struct DatasetSource<'a> {
    dataset: &'a Dataset,
    labels: LabelAdapter,
    /// The events of each batch.
    batches: Vec<Range<usize>>,
    next: usize,
    batch: Batch,
}

impl<'a> DatasetSource<'a> {
    /// Makes a source for a learner with this `config`, unless the dataset is empty or a label does not suit it.
    pub fn new(dataset: &'a Dataset, config: &Config) -> Result<Self, Error> {
        if dataset.is_empty() {
            return Err(Fault::Empty("the dataset is empty").into());
        }
        let mut labels = LabelAdapter::new(dataset.source_info(), config)?;
        labels.check(dataset.batch())?;
        Ok(Self { dataset, labels, batches: dataset.pieces().collect(), next: 0, batch: Batch::default() })
    }

    /// The dataset that it reads.
    pub fn dataset(&self) -> &'a Dataset {
        self.dataset
    }
}

impl BatchSource for DatasetSource<'_> {
    fn advance(&mut self) -> Result<Fetched, Error> {
        let Some(events) = self.batches.get(self.next) else {
            self.next = 0;
            return Ok(Fetched::End);
        };
        self.next += 1;
        self.dataset.copy_to(events.clone(), &mut self.batch);
        let mut parsed = ParseStats::default();
        self.labels.apply(&mut self.batch, &mut parsed)?;
        Ok(Fetched::Batch(parsed))
    }

    fn batch(&self) -> &Batch {
        &self.batch
    }

    fn take_batch(&mut self, batch: &mut Batch) {
        core::mem::swap(batch, &mut self.batch);
    }
}

/// A log in memory, which each pass parses a batch at a time.
#[derive(Debug, Clone)]
pub struct TextSource<'a> {
    text: &'a [u8],
    parser: Parser,
    batch: Batch,
    /// The bytes and the lines of this pass that have been parsed.
    offset: usize,
    lines: u64,
    /// The lines before the batch.
    lines_before: u64,
    /// The error that follows the events of the batch, which may have an earlier fault of their own.
    error: Option<Error>,
}

impl<'a> TextSource<'a> {
    /// Makes a source of a text in the format that the learner's flags name.
    pub fn new(text: &'a [u8], learner: &Learner) -> Self {
        let parser = learner.parser();
        Self { text, parser, batch: Batch::default(), offset: 0, lines: 0, lines_before: 0, error: None }
    }

    /// The whole text.
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The whole events that come next, which are about a batch's worth.
    fn next_events(&self) -> Result<&'a [u8], Fault> {
        let rest = &self.text[self.offset..];
        let mut searched = 0;
        while searched + TEXT_PER_BATCH < rest.len() {
            match self.parser.whole_events(&rest[..searched + TEXT_PER_BATCH], searched)? {
                0 => searched += TEXT_PER_BATCH,
                whole => return Ok(&rest[..whole]),
            }
        }
        Ok(rest)
    }
}

impl BatchSource for TextSource<'_> {
    fn advance(&mut self) -> Result<Fetched, Error> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        if self.offset == self.text.len() {
            self.offset = 0;
            self.lines = 0;
            return Ok(Fetched::End);
        }
        let events = self.next_events().map_err(|fault| fault.at(self.lines + 1))?;
        self.offset += events.len();
        self.lines_before = self.lines;
        self.batch.clear();
        let parsed = self.parser.parse(events, &mut self.batch).unwrap_or_else(|error| {
            self.error = Some(error.after_lines(self.lines));
            ParseStats::default()
        });
        self.lines += parsed.lines;
        Ok(Fetched::Batch(parsed))
    }

    fn batch(&self) -> &Batch {
        &self.batch
    }

    fn take_batch(&mut self, batch: &mut Batch) {
        core::mem::swap(batch, &mut self.batch);
    }

    fn position(&self) -> Position {
        Position {
            lines_before: self.lines_before,
            bytes_read: self.offset as u64,
            length: Some(self.text.len() as u64),
            is_pipe: false,
        }
    }

    fn check_empty_pass(&self, parsed: &ParseStats) -> Result<(), Error> {
        check_empty_text(&self.parser, parsed)
    }
}

impl<S: BatchSource + ?Sized> BatchSource for Box<S> {
    fn advance(&mut self) -> Result<Fetched, Error> {
        S::advance(self)
    }

    fn batch(&self) -> &Batch {
        S::batch(self)
    }

    fn take_batch(&mut self, batch: &mut Batch) {
        S::take_batch(self, batch);
    }

    fn position(&self) -> Position {
        S::position(self)
    }

    fn locate(&self, error: Error) -> Error {
        S::locate(self, error)
    }

    fn check_empty_pass(&self, parsed: &ParseStats) -> Result<(), Error> {
        S::check_empty_pass(self, parsed)
    }

    fn advise_memory(&self, learner: &Learner) {
        S::advise_memory(self, learner);
    }
}

/// Adds what the parser said of a batch to the counts of a pass. The batch has `lines_before` lines before it in its
/// own input, which need not be the first of the pass.
#[inline]
pub(super) fn append_input(pass: &mut ParseStats, mut parsed: ParseStats, lines_before: u64) {
    if let Some(error) = parsed.first_malformed.take() {
        pass.first_malformed.get_or_insert(error.after_lines(lines_before));
    }
    pass.append(parsed);
}

/// Refuses a text in which `parser` has found no event, not even one to skip.
pub(super) fn check_empty_text(parser: &Parser, parsed: &ParseStats) -> Result<(), Error> {
    if has_skipped(parsed) { Ok(()) } else { Err(parser.no_event_fault(parsed).into()) }
}

fn has_skipped(parsed: &ParseStats) -> bool {
    parsed.malformed + parsed.passed_over > 0
}

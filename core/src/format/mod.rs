//! Text, JSON and typed values into a [`Batch`].

mod dataset;
mod deprecated;
mod label_adapter;
mod label_builder;
mod lvd;
mod object;
pub(crate) mod reader;
mod row_cache;
pub(crate) mod table;
mod text;
pub(crate) mod unjoined;
pub(crate) mod write;

use alloc::boxed::Box;

use fearless_simd::Level;

#[allow(deprecated)]
pub use deprecated::Reader;
pub(crate) use deprecated::hash;
pub use label_adapter::LabelAdapter;
pub use lvd::{DatasetReader, DatasetWriter, Origin};
pub(crate) use object::EntryParser;
pub use object::Tape;
pub(crate) use object::{hex_digit, push_json_number};
pub use reader::{Format, TextReader};
pub use table::columns::{ArrayInterface, Column, Element, NumericColumns, NumericFeature};
pub use table::csv::{Csv, DecimalMark};
pub use table::multislot::{Instance, Merger, Rejection, Schema, Slot, SlotRows, SlotType};
pub use table::roles::{Role, Roles};
pub use write::TextWriter;

use crate::config::{Config, Task};
use crate::data::hash::FeatureHasher;
use crate::data::{Batch, ParseStats};
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_EVENT_BYTES;
pub(crate) use label_builder::check_choice;
use label_builder::{LabelBuilder, LabelRules};
use object::{Escapes, JsonDialect, JsonTokenizer, ObjectScratch};
use row_cache::RowCache;

/// Turns a learner's input into events. No call's result depends on the calls before, so several parsers
/// can work on pieces of one log.
#[derive(Debug, Clone)]
pub struct Parser {
    level: Level,
    hasher: FeatureHasher,
    text_hashers: text::Hashers,
    /// `None` for Vowpal Wabbit's text.
    dialect: Option<JsonDialect>,
    chain_hash: bool,
    skip_malformed: bool,
    keeps_names: bool,
    labels: LabelBuilder,
    objects: ObjectScratch,
    escapes: Escapes,
    row_cache: RowCache,
}

/// A position in a text.
struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    /// The line that `at` is on, from 1.
    line: u64,
}

impl<'a> Cursor<'a> {
    /// Skips a byte-order mark, which every file of a concatenated log may have, and leading blanks.
    /// Returns whether anything else is on the line.
    #[inline]
    fn enter_line(&mut self) -> bool {
        loop {
            match self.text.get(self.at..).unwrap_or_default() {
                [b' ' | b'\t' | b'\r', ..] => self.at += 1,
                [0xef, 0xbb, 0xbf, ..] => self.at += 3,
                [] | [b'\n', ..] => return false,
                _ => return true,
            }
        }
    }

    fn rest_of_line(&self) -> &'a [u8] {
        let rest = &self.text[self.at..];
        &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())]
    }

    /// Moves on from the end of a line.
    #[inline]
    fn leave_line(&mut self) {
        self.at = (self.at + 1).min(self.text.len());
        self.line += 1;
    }

    fn skip_line(&mut self) {
        self.at += self.rest_of_line().len();
        self.leave_line();
    }

    /// Moves to the next line that is not blank, if there is one.
    #[inline]
    fn find_event(&mut self) -> bool {
        while self.at < self.text.len() {
            if self.enter_line() {
                return true;
            }
            self.leave_line();
        }
        false
    }
}

impl Parser {
    pub(crate) fn new(config: &Config, level: Level) -> Self {
        Self {
            level,
            hasher: FeatureHasher::new(config),
            text_hashers: text::Hashers::new(FeatureHasher::new(config)),
            dialect: [(config.dsjson, JsonDialect::Dsjson), (config.json, JsonDialect::Plain)]
                .into_iter()
                .find_map(|(chosen, dialect)| chosen.then_some(dialect)),
            chain_hash: config.chain_hash,
            skip_malformed: config.skip_malformed,
            keeps_names: false,
            labels: LabelBuilder::new(LabelRules::new(config)),
            objects: ObjectScratch::default(),
            escapes: Escapes::default(),
            row_cache: RowCache::default(),
        }
    }

    /// Keeps the features' names, which explanations and audits show, at a large cost in speed.
    #[must_use]
    pub fn keeping_names(mut self) -> Self {
        self.keeps_names = true;
        self
    }

    /// Appends the events of `text`, which is in the format that the flags name.
    ///
    /// After an error, `batch` holds the events before the bad one.
    pub fn parse(&mut self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        let mut cursor = Cursor { text, at: 0, line: 1 };
        let mut stats = ParseStats::default();
        while cursor.find_event() {
            let (events, start, line) = (batch.len(), cursor.at, cursor.line);
            let result = match self.dialect {
                None => self.read_text_event(&mut cursor, batch),
                Some(dialect) => {
                    let json = cursor.rest_of_line();
                    cursor.at += json.len();
                    cursor.leave_line();
                    let mut escapes = core::mem::take(&mut self.escapes);
                    let read = JsonTokenizer::new(json, &mut escapes).and_then(|mut json| {
                        self.read_object(&mut json, dialect, self.chain_hash, line, batch)
                    });
                    self.escapes = escapes;
                    read.map_err(|fault| fault.boxed_at(line))
                }
            };
            let result = result
                .and_then(|()| check_event_size(cursor.at - start).map_err(|fault| fault.boxed_at(line)));
            if !self.account(result, events, batch, &mut stats)? {
                (cursor.at, cursor.line) = (start, line);
                cursor.skip_line();
                while self.ends_events_at_blank_lines() && cursor.enter_line() {
                    cursor.skip_line();
                }
            }
        }
        stats.lines = cursor.line - 1;
        Ok(stats)
    }

    /// How much of `text`, the start of a longer input, is whole events. The first `searched` bytes are
    /// known to hold no whole event.
    pub fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        for newline in memchr::memrchr_iter(b'\n', &text[searched..]).map(|at| searched + at) {
            let last_mark = text[..newline].iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | b'\r'));
            if !self.ends_events_at_blank_lines() || last_mark.is_none_or(|byte| *byte == b'\n') {
                return Ok(newline + 1);
            }
        }
        Ok(check_event_size(text.len()).map(|()| 0)?)
    }

    /// The likely reason why an input held no event.
    pub fn no_event_fault(&self, stats: &ParseStats) -> Fault {
        Fault::Empty(match stats {
            ParseStats { malformed: 1.., .. } => {
                "every event is malformed; leave out --skip_malformed to see why"
            }
            ParseStats { passed_over: 1.., .. } => {
                "each line is marked `_skipLearn` or has no context `c`; plain JSON needs --json"
            }
            ParseStats { lines: 1.., .. } => "there are only blank lines",
            _ => "the input is empty",
        })
    }

    /// A number that differs between parsers that would read one text differently.
    pub fn fingerprint(&self) -> u32 {
        let switches = [self.hasher.hashes_numbers, self.chain_hash, self.skip_malformed].map(u8::from);
        let mut checksum = crc32fast::Hasher::new_with_initial(self.hasher.seed);
        checksum.update(&switches);
        checksum.update(&[self.dialect.map_or(0, |dialect| 1 + dialect as u8)]);
        checksum.update(self.labels.rules.describe().map(u32::to_le_bytes).as_flattened());
        checksum.finalize()
    }

    /// Deals with the `result` of reading what follows the batch's first `events`. Returns whether it was
    /// read, or is to be skipped.
    #[inline]
    fn account(
        &self,
        result: Result<(), Box<Error>>,
        events: usize,
        batch: &mut Batch,
        stats: &mut ParseStats,
    ) -> Result<bool, Box<Error>> {
        let Err(error) = result else {
            stats.passed_over += u64::from(batch.len() == events);
            return Ok(true);
        };
        batch.truncate(events);
        if !self.skip_malformed {
            return Err(error);
        }
        stats.count(*error);
        Ok(false)
    }

    fn task(&self) -> Task {
        self.labels.rules.task
    }

    fn ends_events_at_blank_lines(&self) -> bool {
        self.dialect.is_none() && self.task().is_multiline()
    }
}

pub(crate) fn check_event_size(bytes: usize) -> Result<(), Box<Fault>> {
    if bytes > MAX_EVENT_BYTES {
        return Err(Fault::TooLarge { what: "the event's size in bytes", limit: MAX_EVENT_BYTES }.into());
    }
    Ok(())
}

/// The largest float whose square is finite. The update squares every value.
pub(crate) const LARGEST_VALUE: f32 = 1.844_674_3e19;

#[inline(always)]
pub(crate) fn is_usable(value: f32) -> bool {
    value.abs() <= LARGEST_VALUE
}

//! The parser of Vowpal Wabbit's formats: the loop over events, and what `text` and `object` share.

use alloc::{boxed::Box, sync::Arc};

use fearless_simd::Level;

use super::infer::DateOrder;
use super::label_builder::LabelBuilder;
use super::object::{Escapes, JsonDialect, ObjectScratch};
use super::row_cache::RowCache;
use super::text::TextHasher;
use super::{Cursor, check_event_size};
use crate::config::{Config, Task};
use crate::data::{Batch, FeatureHasher, ParseStats, Reading};
use crate::util::checksum::Crc32;
use crate::util::error::{Error, Fault};
use crate::util::limits::{MAX_SAMPLE_BYTES, MAX_SAMPLE_NAME, SAMPLED_BYTES};

/// Turns a learner's input into events. No call's result depends on the calls before, so several parsers
/// can work on pieces of one log.
#[derive(Debug, Clone)]
pub struct Parser {
    pub(super) level: Level,
    pub(super) hasher: FeatureHasher,
    pub(super) text_hasher: TextHasher,
    /// The kind of JSON that texts are in, or `None` for Vowpal Wabbit's text.
    pub(super) dialect: Option<JsonDialect>,
    pub(super) chain_hash: bool,
    pub(super) infers_types: bool,
    pub(super) date_order: Option<DateOrder>,
    /// Whether typed values are read as JSON is without `--chain_hash`.
    pub(super) joins_strings: bool,
    /// Whether the next batch is the first, which gets a [sample](crate::data::Notes::sample).
    pub(super) is_sample_due: bool,
    pub(super) skip_malformed: bool,
    pub(super) keeps_names: bool,
    /// The most bytes of each part of an object's or a table's names that are kept.
    pub(super) name_limit: usize,
    pub(super) keeps_fields: bool,
    pub(super) labels: LabelBuilder,
    pub(super) objects: ObjectScratch,
    pub(super) escapes: Escapes,
    pub(super) row_cache: RowCache,
}

impl Parser {
    pub(crate) fn new(config: &Config, level: Level) -> Self {
        let hasher = FeatureHasher::new(config);
        let dialect =
            if config.dsjson { Some(JsonDialect::Dsjson) } else { config.json.then_some(JsonDialect::Plain) };
        Self {
            level,
            hasher,
            text_hasher: TextHasher::new(config),
            dialect,
            chain_hash: config.chain_hash,
            infers_types: config.infers_types(),
            date_order: DateOrder::of(config),
            joins_strings: false,
            is_sample_due: true,
            skip_malformed: config.skip_malformed,
            keeps_names: false,
            name_limit: usize::MAX,
            keeps_fields: config.needs_fields(),
            labels: LabelBuilder::new(config),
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

    /// Keeps the start of each name, which is enough for a warning, if the input is as short as these `bytes`.
    #[must_use]
    pub(crate) fn keeping_short_names(self, bytes: usize) -> Self {
        Self { keeps_names: bytes <= MAX_SAMPLE_BYTES, name_limit: MAX_SAMPLE_NAME, ..self }
    }

    /// Sets whether the features' fields are kept. It must have read nothing yet, as it caches rows.
    #[must_use]
    pub(crate) fn keeping_fields(self, keeps_fields: bool) -> Self {
        Self { keeps_fields, ..self }
    }

    /// Sets whether the strings of typed values are joined to their keys. It must have read nothing yet.
    #[must_use]
    pub(crate) fn joining_strings(self, joins_strings: bool) -> Self {
        Self { joins_strings, ..self }
    }

    /// How it reads typed values.
    #[inline]
    pub(crate) fn reading_of_values(&self) -> Reading {
        Reading::of_objects(self.infers_types, !self.joins_strings)
    }

    /// Changes that, and with it whether types are inferred in JSON.
    #[cold]
    pub(crate) fn read_values_as(&mut self, reading: Reading) {
        self.infers_types = reading == Reading::Inferred;
        self.joins_strings = reading == Reading::Joined;
        self.row_cache = RowCache::default();
    }

    /// Appends the events of `text`, which is in the format that the flags name.
    ///
    /// After an error, `batch` holds the events before the bad one.
    pub fn parse(&mut self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        if self.dialect.is_some() {
            batch.notes.reading = Reading::of_objects(self.infers_types, self.chain_hash);
        }
        if self.dialect.is_some() && self.is_sample_due {
            let sampled = text.iter().skip(SAMPLED_BYTES).position(|byte| *byte == b'\n');
            let sampled = sampled.map_or(text, |length| &text[..SAMPLED_BYTES + length]);
            self.add_sample(batch, sampled.len(), |parser, sample| parser.parse(sampled, sample));
        }
        let mut cursor = Cursor::new(text);
        let mut stats = ParseStats::default();
        while cursor.find_event() {
            let events = batch.len();
            let start = cursor;
            match self.read_event(&mut cursor, batch) {
                Ok(()) => stats.passed_over += u64::from(batch.len() == events),
                Err(error) => {
                    batch.truncate(events);
                    stats.skip(*error, self.skip_malformed)?;
                    cursor = start;
                    self.skip_event(&mut cursor);
                }
            }
        }
        stats.lines = cursor.line - 1;
        batch.notes.took_placeholders = self.labels.took_placeholders.take();
        Ok(stats)
    }

    /// How much of `text`, the start of a longer input, is whole events. The first `searched` bytes are
    /// known to hold no whole event.
    pub fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        for newline in memchr::memrchr_iter(b'\n', &text[searched..]).map(|at| searched + at) {
            if !self.ends_events_at_blank_lines() || ends_in_blank_line(&text[..newline]) {
                return Ok(newline + 1);
            }
        }
        check_event_size(text.len())?;
        Ok(0)
    }

    /// The likely reason why an input held no event.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u32 {
        let switches = [self.hasher.hashes_numbers, self.chain_hash, self.skip_malformed].map(u8::from);
        let mut checksum = Crc32::new_with_initial(self.hasher.seed);
        checksum.update(&switches);
        checksum.update(&[self.dialect.map_or(0, |dialect| 1 + dialect as u8)]);
        checksum.update(self.labels.rules.fingerprint().map(u32::to_le_bytes).as_flattened());
        // Stored checkpoints are found by the fingerprints of parsers that keep no fields, so those are fixed.
        if self.keeps_fields {
            checksum.update(b"fields");
        }
        if self.infers_types {
            checksum.update(&[self.date_order.map_or(0, |order| 1 + order as u8)]);
        }
        if let Some(names) = &self.labels.class_names {
            checksum.update(names.0.as_bytes());
        }
        for affix in &self.text_hasher.affixes {
            checksum.update(&[affix.namespace, affix.code()]);
        }
        checksum.finalize()
    }

    pub(super) fn task(&self) -> Task {
        self.labels.rules.task
    }

    /// Gives `batch` a sample if one is due. `read` is to read the first events, from so many `bytes`, with the parser that
    /// it is given.
    pub(super) fn add_sample(
        &mut self,
        batch: &mut Batch,
        bytes: usize,
        read: impl FnOnce(&mut Self, &mut Batch) -> Result<ParseStats, Error>,
    ) {
        if core::mem::take(&mut self.is_sample_due) && !self.keeps_names && bytes <= MAX_SAMPLE_BYTES {
            let mut parser = self.clone().keeping_short_names(bytes);
            let mut sample = Batch::default();
            // The call itself finds any fault.
            let _ = read(&mut parser, &mut sample);
            batch.notes.sample = Some(Arc::new(sample));
        }
    }

    /// Reads the event that starts at the cursor, and leaves the cursor on the line after it.
    #[inline]
    fn read_event(&mut self, cursor: &mut Cursor, batch: &mut Batch) -> Result<(), Box<Error>> {
        let start = *cursor;
        match self.dialect {
            None => self.read_text_event(cursor, batch)?,
            Some(dialect) => {
                self.read_json_event(cursor, dialect, batch).map_err(|fault| fault.boxed_at(start.line))?
            }
        }
        check_event_size(cursor.at - start.at).map_err(|fault| fault.boxed_at(start.line))
    }

    /// Moves past the event that starts at the cursor, without reading it.
    fn skip_event(&self, cursor: &mut Cursor) {
        cursor.skip_line();
        while self.ends_events_at_blank_lines() && cursor.enter_line() {
            cursor.skip_line();
        }
    }

    fn ends_events_at_blank_lines(&self) -> bool {
        self.dialect.is_none() && self.task().is_multiline()
    }
}

/// Whether the last line of `text` has nothing but blanks.
fn ends_in_blank_line(text: &[u8]) -> bool {
    let last_visible = text.iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | b'\r'));
    last_visible.is_none_or(|byte| *byte == b'\n')
}

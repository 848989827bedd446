//! What objects mean: one mapping for Vowpal Wabbit's JSON, for DSJSON and for typed values.

/// A mask with a bit for each byte of a 16-byte window that passes a test. The instructions that every
/// processor of the target has are enough for that, so no choice is made at run time.
macro_rules! matches_in {
    ($window:expr, |$bytes:ident| $test:expr) => {{
        use fearless_simd::prelude::*;
        let window: &[u8; 16] = $window;
        fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => {
            let $bytes = fearless_simd::u8x16::from_slice(simd, window);
            $test.to_bitmask() as u32
        })
    }};
}

mod array;
mod cells;
mod dsjson;
mod escapes;
mod features;
mod inferred;
mod json;
mod label;
mod mapper;
mod record;
mod request;
mod request_rows;
mod tape;
mod tokens;
mod transcode;
mod unjoined;

use alloc::boxed::Box;

pub(super) use cells::ListItem;
pub(super) use escapes::Escapes;
pub(super) use mapper::ObjectScratch;
pub(crate) use request::{hex_digit, push_json_number, push_string};
pub(super) use request_rows::NAME_KEYS;
pub(crate) use request_rows::{name_action, name_hash};
pub use tape::Tape;
pub use tokens::PaddedText;
pub(crate) use unjoined::EntryParser;

use super::{Cursor, Parser};
use crate::data::{Batch, ParseStats};
use crate::util::error::{Error, Fault};
use json::JsonTokenizer;
use mapper::ObjectMapper;
use tape::TapeTokenizer;
use tokens::Tokenizer;

/// The values of a tape that are in its [sample](crate::data::Notes::sample).
const SAMPLED_VALUES: u64 = 8;

/// How an object holds its event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum JsonDialect {
    /// The object is the event.
    Plain,
    /// DSJSON: the event is the object's `c`, and the rest is what was decided and what came of it.
    Dsjson,
}

impl Parser {
    /// Appends an event for each value on the tape.
    ///
    /// A value means what its JSON means under `--auto`, or to other learners under `--chain_hash`. It is read as
    /// DSJSON under `--dsjson`, or if its `c` holds a `_multi`. After an error, `batch` holds the events before the bad one.
    pub fn parse_values(&mut self, tape: &Tape, batch: &mut Batch) -> Result<ParseStats, Error> {
        self.check_needs_no_words()?;
        batch.notes.reading = self.reading_of_values();
        self.add_sample(batch, tape.bytes.len(), |parser, sample| {
            parser.parse_first_values(tape, SAMPLED_VALUES, sample)
        });
        self.parse_first_values(tape, u64::MAX, batch)
    }

    /// As [`Self::parse_values`], for no more than `count` of them.
    fn parse_first_values(
        &mut self,
        tape: &Tape,
        count: u64,
        batch: &mut Batch,
    ) -> Result<ParseStats, Error> {
        let mut tokens = TapeTokenizer::new(&tape.bytes);
        let mut stats = ParseStats::default();
        while !tokens.rest.is_empty() && stats.lines < count {
            stats.lines += 1;
            let events = batch.len();
            let start = tokens;
            let is_dsjson = self.dialect == Some(JsonDialect::Dsjson)
                || self.task().is_multiline() && dsjson::is_dsjson(tokens);
            let dialect = if is_dsjson { JsonDialect::Dsjson } else { JsonDialect::Plain };
            match ObjectMapper::for_tape(self, batch).read_event(&mut tokens, dialect, stats.lines) {
                Ok(()) => stats.passed_over += u64::from(batch.len() == events),
                Err(fault) => {
                    batch.truncate(events);
                    stats.skip(fault.at(stats.lines), self.skip_malformed)?;
                    tokens = start;
                    tokens.skip(0).map_err(|fault| fault.at(stats.lines))?;
                }
            }
        }
        Ok(stats)
    }

    /// Appends a row for each object on the tape, and for each object of an array on it, for
    /// [`Event::decision`](crate::data::Event::decision): a context, or actions. They take no label.
    pub fn parse_value_rows(&mut self, tape: &Tape, batch: &mut Batch) -> Result<(), Error> {
        self.check_needs_no_words()?;
        batch.notes.reading = self.reading_of_values();
        let first = batch.rows().len();
        let result = ObjectMapper::for_tape(self, batch).read_bare_rows(&mut TapeTokenizer::new(&tape.bytes));
        result.map_err(|fault| fault.at((batch.rows().len() - first) as u64 + 1))
    }

    /// Reads the line of JSON at the cursor, and leaves the cursor on the line after it.
    #[inline]
    pub(super) fn read_json_event(
        &mut self,
        cursor: &mut Cursor,
        dialect: JsonDialect,
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        let line = cursor.line;
        let text = cursor.rest_of_line();
        cursor.at += text.len();
        cursor.leave_line();
        match text.trim_ascii() {
            note if dialect == JsonDialect::Dsjson && dsjson::is_service_note(note) => Ok(()),
            items @ ([b'[', ..] | [.., b']' | b',']) => {
                array::items(items).try_for_each(|item| self.read_json_object(item, dialect, line, batch))
            }
            _ => self.read_json_object(text, dialect, line, batch),
        }
    }

    /// Reads the event that is all of `text`.
    #[inline(never)]
    fn read_json_object(
        &mut self,
        text: &[u8],
        dialect: JsonDialect,
        line: u64,
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        // The tokenizer borrows the escapes while the mapper borrows the parser.
        let mut escapes = core::mem::take(&mut self.escapes);
        let result = JsonTokenizer::new(text, &mut escapes).and_then(|mut tokens| {
            ObjectMapper::for_json(self, batch).read_event(&mut tokens, dialect, line)
        });
        self.escapes = escapes;
        result
    }
}

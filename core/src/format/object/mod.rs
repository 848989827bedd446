//! What objects mean: one mapping for Vowpal Wabbit's JSON, for DSJSON and for typed values.

/// A bit for each byte of a 16-byte window that passes a test. The instructions that every processor of the
/// target has are enough for that, so no choice is made at run time.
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

mod dsjson;
mod escapes;
mod features;
mod json;
mod label;
mod record;
mod request;
mod tape;
mod tokens;
mod unjoined;

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::{Level, dispatch};

pub(super) use escapes::Escapes;
pub(super) use json::JsonTokenizer;
pub(crate) use request::{hex_digit, push_json_number};
pub use tape::Tape;
pub(crate) use unjoined::EntryParser;

use super::label_builder::{LabelBuilder, RowKind};
use super::row_cache::{Lookup, RowCache};
use super::{ParseStats, Parser};
use crate::data::hash::FeatureHasher;
use crate::data::{Batch, Row};
use crate::util::error::{Error, Fault};
use label::RowLabel;
use tape::TapeTokenizer;
use tokens::{PaddedText, Token, Tokenizer};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum JsonDialect {
    /// The object is the event.
    Plain,
    /// DSJSON: the event is the object's `c`, and the rest is what was decided and what came of it.
    Dsjson,
}

/// Actions and slots may come amid the shared features, so their rows are built apart.
#[derive(Debug, Clone, Default)]
pub(super) struct ObjectScratch {
    actions: Batch,
    slots: Batch,
    word: Vec<u8>,
    ranking: Vec<u32>,
}

/// Reads one object into a batch.
struct ObjectMapper<'p> {
    level: Level,
    hasher: FeatureHasher,
    chain_hash: bool,
    keeps_names: bool,
    labels: &'p mut LabelBuilder,
    batch: &'p mut Batch,
    scratch: &'p mut ObjectScratch,
    row_cache: &'p mut RowCache,
    /// Whether the row is one of [`Parser::parse_value_rows`], which are features alone.
    is_bare: bool,
}

impl Parser {
    /// Appends an event for each value on the tape.
    ///
    /// A value means what its JSON means under `--chain_hash`. It is read as DSJSON under `--dsjson`, or if
    /// its `c` holds a `_multi`. After an error, `batch` holds the events before the bad one.
    pub fn parse_values(&mut self, tape: &Tape, batch: &mut Batch) -> Result<ParseStats, Error> {
        let mut tokens = TapeTokenizer { rest: &tape.bytes };
        let mut stats = ParseStats::default();
        while !tokens.rest.is_empty() {
            stats.lines += 1;
            let (events, start) = (batch.len(), tokens);
            let is_log = self.dialect == Some(JsonDialect::Dsjson)
                || self.task().is_multiline() && dsjson::is_log(tokens);
            let dialect = if is_log { JsonDialect::Dsjson } else { JsonDialect::Plain };
            let result = self
                .read_object(&mut tokens, dialect, true, stats.lines, batch)
                .map_err(|fault| fault.boxed_at(stats.lines));
            if !self.account(result, events, batch, &mut stats)? {
                tokens = start;
                tokens.skip(0).map_err(|fault| fault.at(stats.lines))?;
            }
        }
        Ok(stats)
    }

    /// Appends a row for each object on the tape, and for each object of an array on it, for
    /// [`Event::decision`](crate::Event::decision): a context, or actions. They take no label.
    pub fn parse_value_rows(&mut self, tape: &Tape, batch: &mut Batch) -> Result<(), Error> {
        let first = batch.rows().len();
        let mut tokens = TapeTokenizer { rest: &tape.bytes };
        let mut mapper = ObjectMapper { is_bare: true, ..self.mapper(true, batch) };
        mapper.bare_rows(&mut tokens).map_err(|fault| fault.at((batch.rows().len() - first) as u64 + 1))
    }

    /// Appends the object's event, unless the log says to pass over it.
    pub(super) fn read_object<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        dialect: JsonDialect,
        chain_hash: bool,
        line: u64,
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        let mut mapper = self.mapper(chain_hash, batch);
        if !matches!(tokens.value()?, Token::Object) {
            return Err(Fault::Structure(
                "an event must be an object, and in a file, one object on each line",
            )
            .into());
        }
        let mut label = RowLabel::new(RowKind::Shared);
        let is_event = match dialect {
            JsonDialect::Plain => mapper.root(tokens, &mut label, 1).map(|()| true),
            JsonDialect::Dsjson => mapper.log_entry(tokens, &mut label),
        }?;
        tokens.finish()?;
        if !is_event {
            batch.truncate(batch.len());
            return Ok(());
        }
        mapper.end_event(&label, line)
    }

    fn mapper<'p>(&'p mut self, chain_hash: bool, batch: &'p mut Batch) -> ObjectMapper<'p> {
        self.labels.start();
        self.objects.actions.clear();
        self.objects.slots.clear();
        let Self {
            level,
            hasher,
            keeps_names,
            ref mut labels,
            objects: ref mut scratch,
            ref mut row_cache,
            ..
        } = *self;
        ObjectMapper {
            level,
            hasher,
            chain_hash,
            keeps_names,
            labels,
            batch,
            scratch,
            row_cache,
            is_bare: false,
        }
    }
}

impl ObjectMapper<'_> {
    fn bare_rows(&mut self, tokens: &mut TapeTokenizer) -> Result<(), Box<Fault>> {
        while !tokens.rest.is_empty() {
            match tokens.value()? {
                Token::Object => self.row(tokens, RowKind::Shared, 1)?,
                Token::Array => self.rows_of_array(tokens, RowKind::Shared, 1)?,
                _ => return Err(Fault::Structure("a context or an action must be an object").into()),
            }
        }
        Ok(())
    }

    /// After the `[` of `_multi` or `_slots`.
    fn rows_of_array<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        kind: RowKind,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        while tokens.has_item()? {
            if !matches!(tokens.value()?, Token::Object) {
                return Err(Fault::Structure("each action or slot must be an object").into());
            }
            self.row(tokens, kind, depth + 1)?;
        }
        Ok(())
    }

    fn row<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        kind: RowKind,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let mut label = RowLabel::new(kind);
        let may_repeat = (kind == RowKind::Action || self.is_bare) && !self.keeps_names;
        match may_repeat.then(|| tokens.likely_object()).flatten() {
            Some(object) => self.recall(tokens, object, &mut label, depth),
            None => self.root(tokens, &mut label, depth),
        }?;
        self.rows(kind).end_row(&label.tag);
        match kind {
            RowKind::Shared if label.is_empty() => Ok(()),
            RowKind::Shared => Err(Fault::Label("a context or an action takes no label here").into()),
            RowKind::Action => label.apply_to_action(self.labels),
            RowKind::Slot => label.apply_to_slot(self.labels),
        }
    }

    /// [`Self::root`] for a row whose object is probably `object`.
    #[inline]
    fn recall<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        object: PaddedText,
        label: &mut RowLabel<'a>,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let rows = if self.is_bare { &mut *self.batch } else { &mut self.scratch.actions };
        let recall =
            dispatch!(self.level, simd => self.row_cache.recall(simd, object.onward(), object.len(), rows));
        if let Lookup::Found = recall {
            tokens.pass_object(object.len());
            return Ok(());
        }
        self.root(tokens, label, depth)?;
        if let Lookup::Wanted(hash) = recall
            && tokens.remaining() + object.len() == object.onward().len()
            && label.is_empty()
            && label.tag.is_empty()
        {
            self.row_cache.keep(hash, &object, if self.is_bare { self.batch } else { &self.scratch.actions });
        }
        Ok(())
    }

    fn end_event(&mut self, label: &RowLabel, line: u64) -> Result<(), Box<Fault>> {
        label.apply_to_event(self.labels)?;
        self.batch.end_row(&label.tag);
        self.batch.extend_rows(&self.scratch.actions);
        self.batch.extend_rows(&self.scratch.slots);
        // A plain bandit event is one slot without features.
        (self.scratch.slots.rows().len()..self.labels.slots.len())
            .for_each(|_| self.batch.push_row(&Row::default()));
        self.labels.finish(line, self.batch)
    }

    #[inline(always)]
    fn rows(&mut self, kind: RowKind) -> &mut Batch {
        match kind {
            RowKind::Shared => self.batch,
            RowKind::Action => &mut self.scratch.actions,
            RowKind::Slot => &mut self.scratch.slots,
        }
    }
}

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

mod escapes;
mod features;
mod json;
mod label;
mod log;
mod record;
mod request;
mod source;
mod tape;
mod transcribe;
mod unjoined;

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::{Level, dispatch};

pub(super) use escapes::Escapes;
pub(super) use json::Json;
pub(crate) use request::{hex_digit, push_json_number};
pub use tape::Tape;
pub(crate) use unjoined::EntryParser;

use super::draft::{Draft, Role};
use super::hash::Hasher;
use super::memo::{Memo, Recall};
use super::{ParseStats, Parser};
use crate::data::{Batch, Row};
use crate::util::error::{Error, Fault};
use label::RowLabel;
use source::{Source, Text, Token};
use tape::TapeReader;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// The object is the event.
    Plain,
    /// DSJSON: the event is the object's `c`, and the rest is what was decided and what came of it.
    Log,
}

/// Actions and slots may come amid the shared features, so their rows are built apart.
#[derive(Debug, Clone, Default)]
pub(super) struct ObjectScratch {
    actions: Batch,
    slots: Batch,
    word: Vec<u8>,
    ranking: Vec<u32>,
    transcript: Vec<u8>,
}

/// Reads one object into a batch.
struct Mapper<'p> {
    level: Level,
    hasher: Hasher,
    chain_hash: bool,
    keeps_names: bool,
    draft: &'p mut Draft,
    batch: &'p mut Batch,
    scratch: &'p mut ObjectScratch,
    memo: &'p mut Memo,
    /// Whether the row is one of [`Parser::parse_value_rows`], which are features alone.
    is_bare: bool,
}

impl Parser {
    /// Appends an event for each value on the tape.
    ///
    /// A value means what its JSON means under `--chain_hash`. It is read as DSJSON under `--dsjson`, or if
    /// its `c` holds a `_multi`. After an error, `batch` holds the events before the bad one.
    pub fn parse_values(&mut self, tape: &Tape, batch: &mut Batch) -> Result<ParseStats, Error> {
        let mut source = TapeReader { rest: &tape.bytes };
        let mut parsed = ParseStats::default();
        while !source.rest.is_empty() {
            parsed.lines += 1;
            let (events, start) = (batch.len(), source);
            let is_log =
                self.dialect == Some(Dialect::Log) || self.task().is_multiline() && log::is_log(source);
            let dialect = if is_log { Dialect::Log } else { Dialect::Plain };
            let result = self
                .read_object(&mut source, dialect, true, parsed.lines, batch)
                .map_err(|fault| fault.boxed_at(parsed.lines));
            if !self.account(result, events, batch, &mut parsed)? {
                source = start;
                source.skip(0).map_err(|fault| fault.at(parsed.lines))?;
            }
        }
        Ok(parsed)
    }

    /// Appends a row for each object on the tape, and for each object of an array on it, for
    /// [`Event::decision`](crate::Event::decision): a context, or actions. They take no label.
    pub fn parse_value_rows(&mut self, tape: &Tape, batch: &mut Batch) -> Result<(), Error> {
        let first = batch.rows().len();
        let mut source = TapeReader { rest: &tape.bytes };
        let mut mapper = Mapper { is_bare: true, ..self.mapper(true, batch) };
        mapper.bare_rows(&mut source).map_err(|fault| fault.at((batch.rows().len() - first) as u64 + 1))
    }

    /// [`Self::read_object`] for a line of JSON.
    #[inline]
    pub(super) fn read_json(
        &mut self,
        json: &mut Json,
        dialect: Dialect,
        line: u64,
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        if !cfg!(target_family = "wasm") {
            return self.read_object(json, dialect, self.chain_hash, line, batch);
        }
        let mut tape = core::mem::take(&mut self.objects.transcript);
        let read = transcribe::transcribe(json, &mut tape).and_then(|()| {
            self.read_object(&mut TapeReader { rest: &tape }, dialect, self.chain_hash, line, batch)
        });
        self.objects.transcript = tape;
        read
    }

    /// Appends the object's event, unless the log says to pass over it.
    pub(super) fn read_object<'a>(
        &mut self,
        source: &mut impl Source<'a>,
        dialect: Dialect,
        chain_hash: bool,
        line: u64,
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        let mut mapper = self.mapper(chain_hash, batch);
        if !matches!(source.value()?, Token::Object) {
            return Err(Fault::Structure(
                "an event must be an object, and in a file, one object on each line",
            )
            .into());
        }
        let mut label = RowLabel::new(Role::Shared);
        let is_event = match dialect {
            Dialect::Plain => mapper.root(source, &mut label, 1).map(|()| true),
            Dialect::Log => mapper.log_entry(source, &mut label),
        }?;
        source.finish()?;
        if !is_event {
            batch.truncate(batch.len());
            return Ok(());
        }
        mapper.end_event(&label, line)
    }

    fn mapper<'p>(&'p mut self, chain_hash: bool, batch: &'p mut Batch) -> Mapper<'p> {
        self.draft.start();
        self.objects.actions.clear();
        self.objects.slots.clear();
        let Self {
            level, hasher, keeps_names, ref mut draft, objects: ref mut scratch, ref mut memo, ..
        } = *self;
        Mapper { level, hasher, chain_hash, keeps_names, draft, batch, scratch, memo, is_bare: false }
    }
}

impl Mapper<'_> {
    fn bare_rows(&mut self, source: &mut TapeReader) -> Result<(), Box<Fault>> {
        while !source.rest.is_empty() {
            match source.value()? {
                Token::Object => self.row(source, Role::Shared, 1)?,
                Token::Array => self.rows_of_array(source, Role::Shared, 1)?,
                _ => return Err(Fault::Structure("a context or an action must be an object").into()),
            }
        }
        Ok(())
    }

    /// After the `[` of `_multi` or `_slots`.
    fn rows_of_array<'a>(
        &mut self,
        source: &mut impl Source<'a>,
        role: Role,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        while source.has_item()? {
            if !matches!(source.value()?, Token::Object) {
                return Err(Fault::Structure("each action or slot must be an object").into());
            }
            self.row(source, role, depth + 1)?;
        }
        Ok(())
    }

    fn row<'a>(&mut self, source: &mut impl Source<'a>, role: Role, depth: usize) -> Result<(), Box<Fault>> {
        let mut label = RowLabel::new(role);
        let may_repeat = (role == Role::Action || self.is_bare) && !self.keeps_names;
        match may_repeat.then(|| source.likely_object()).flatten() {
            Some(object) => self.recall(source, object, &mut label, depth),
            None => self.root(source, &mut label, depth),
        }?;
        self.rows(role).end_row(&label.tag);
        match role {
            Role::Shared if label.is_empty() => Ok(()),
            Role::Shared => Err(Fault::Label("a context or an action takes no label here").into()),
            Role::Action => label.apply_to_action(self.draft),
            Role::Slot => label.apply_to_slot(self.draft),
        }
    }

    /// [`Self::root`] for a row whose object is probably `object`.
    #[inline]
    fn recall<'a>(
        &mut self,
        source: &mut impl Source<'a>,
        object: Text,
        label: &mut RowLabel<'a>,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let rows = if self.is_bare { &mut *self.batch } else { &mut self.scratch.actions };
        let recall =
            dispatch!(self.level, simd => self.memo.recall(simd, object.onward(), object.len(), rows));
        if let Recall::Found = recall {
            source.pass_object(object.len());
            return Ok(());
        }
        self.root(source, label, depth)?;
        if let Recall::Wanted(hash) = recall
            && source.remaining() + object.len() == object.onward().len()
            && label.is_empty()
            && label.tag.is_empty()
        {
            self.memo.keep(hash, &object, if self.is_bare { self.batch } else { &self.scratch.actions });
        }
        Ok(())
    }

    fn end_event(&mut self, label: &RowLabel, line: u64) -> Result<(), Box<Fault>> {
        label.apply_to_event(self.draft)?;
        self.batch.end_row(&label.tag);
        self.batch.extend_rows(&self.scratch.actions);
        self.batch.extend_rows(&self.scratch.slots);
        // A plain bandit event is one slot without features.
        (self.scratch.slots.rows().len()..self.draft.slots.len())
            .for_each(|_| self.batch.push_row(&Row::default()));
        self.draft.finish(line, self.batch)
    }

    #[inline(always)]
    fn rows(&mut self, role: Role) -> &mut Batch {
        match role {
            Role::Shared => self.batch,
            Role::Action => &mut self.scratch.actions,
            Role::Slot => &mut self.scratch.slots,
        }
    }
}

//! An object as the rows of an event. `features` or `inferred` reads the fields of each row, and `label` its label.

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::{Level, dispatch};

use super::JsonDialect;
use super::dsjson::{LoggedId, LoggedRanking};
use super::label::RowLabel;
use super::tape::TapeTokenizer;
use super::tokens::{PaddedText, Token, Tokenizer};
use crate::data::{Batch, FeatureHasher, Row};
use crate::format::Parser;
use crate::format::infer::{DateOrder, ValueWriter};
use crate::format::label_builder::{LabelBuilder, RowKind};
use crate::format::row_cache::{Lookup, RowCache};
use crate::util::error::Fault;

/// The memory that reading objects reuses.
#[derive(Debug, Clone, Default)]
pub(in crate::format) struct ObjectScratch {
    /// The actions' rows. They may come amid the shared features, so they are built apart.
    actions: Batch,
    /// The slots' rows, which are built apart for the same reason.
    slots: Batch,
    /// A string as the text format would spell it.
    pub(super) word: Vec<u8>,
    /// The numbers of the arrays that are open.
    pub(super) numbers: Vec<f64>,
    /// The keys that lead to the value at hand, with dots between them, if names are kept.
    pub(super) path_name: Vec<u8>,
    pub(super) ranking: LoggedRanking,
}

/// Reads one object into a batch.
pub(super) struct ObjectMapper<'p> {
    level: Level,
    pub hasher: FeatureHasher,
    pub chain_hash: bool,
    infers_types: bool,
    date_order: Option<DateOrder>,
    pub keeps_names: bool,
    pub name_limit: usize,
    pub keeps_fields: bool,
    pub labels: &'p mut LabelBuilder,
    batch: &'p mut Batch,
    pub scratch: &'p mut ObjectScratch,
    row_cache: &'p mut RowCache,
    /// Whether it reads bare rows, which have features alone and belong to no event.
    pub is_bare: bool,
}

impl<'p> ObjectMapper<'p> {
    /// A mapper for a line of JSON.
    #[inline]
    pub fn for_json(parser: &'p mut Parser, batch: &'p mut Batch) -> Self {
        parser.labels.start();
        parser.objects.actions.clear();
        parser.objects.slots.clear();
        parser.objects.numbers.clear();
        Self {
            level: parser.level,
            hasher: parser.hasher,
            chain_hash: parser.chain_hash,
            infers_types: parser.infers_types,
            date_order: parser.date_order,
            keeps_names: parser.keeps_names,
            name_limit: parser.name_limit,
            keeps_fields: parser.keeps_fields,
            labels: &mut parser.labels,
            batch,
            scratch: &mut parser.objects,
            row_cache: &mut parser.row_cache,
            is_bare: false,
        }
    }

    /// A mapper for typed values, which do not depend on `--chain_hash`.
    #[inline]
    pub fn for_tape(parser: &'p mut Parser, batch: &'p mut Batch) -> Self {
        Self { chain_hash: !parser.joins_strings, ..Self::for_json(parser, batch) }
    }

    /// Appends the event of the next value, unless it is a DSJSON line that is not to be learned.
    pub fn read_event<'a>(
        mut self,
        tokens: &mut impl Tokenizer<'a>,
        dialect: JsonDialect,
        line: u64,
    ) -> Result<(), Box<Fault>> {
        if !matches!(tokens.value()?, Token::Object) {
            let why = "an event must be an object, and in a file, one object on each line";
            return Err(Fault::Structure(why).into());
        }
        let mut label = RowLabel::new(RowKind::Shared);
        let mut is_event = true;
        let mut id = LoggedId::default();
        match dialect {
            JsonDialect::Plain => self.read_row_fields(tokens, &mut label, 1)?,
            JsonDialect::Dsjson => is_event = self.read_dsjson(tokens, &mut label, &mut id)?,
        }
        tokens.finish()?;
        if !is_event {
            self.batch.truncate(self.batch.len());
            return Ok(());
        }
        self.end_event(&label, line)?;
        if id.by_default_policy {
            self.batch.header_mut(self.batch.len() - 1).by_default_policy = true;
        }
        let costs = id.original_cost.zip(label.numbers.cost);
        self.batch.notes.relabelled += u64::from(costs.is_some_and(|(original, cost)| original != cost));
        self.batch.notes.logged_decisions.extend(id.of_bandit().map(|id| (line, id)));
        Ok(())
    }

    /// Appends a bare row for each object on a tape, and for each object of an array on it.
    pub fn read_bare_rows(mut self, tokens: &mut TapeTokenizer) -> Result<(), Box<Fault>> {
        self.is_bare = true;
        while !tokens.rest.is_empty() {
            match tokens.value()? {
                Token::Object => self.read_row(tokens, RowKind::Shared, 1)?,
                Token::Array => self.read_rows(tokens, RowKind::Shared, 1)?,
                _ => return Err(Fault::Structure("a context or an action must be an object").into()),
            }
        }
        Ok(())
    }

    /// Reads an array of rows, such as `_multi` or `_slots`, after its `[`.
    pub fn read_rows<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        kind: RowKind,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        while tokens.has_item()? {
            if !matches!(tokens.value()?, Token::Object) {
                return Err(Fault::Structure("each action or slot must be an object").into());
            }
            self.read_row(tokens, kind, depth + 1)?;
        }
        Ok(())
    }

    /// The batch in which rows of this kind are built.
    #[inline(always)]
    pub fn batch_for(&mut self, kind: RowKind) -> &mut Batch {
        match kind {
            RowKind::Shared => self.batch,
            RowKind::Action => &mut self.scratch.actions,
            RowKind::Slot => &mut self.scratch.slots,
        }
    }

    /// What adds the features of values to the row of this kind that is being built.
    #[inline(always)]
    pub fn values(&mut self, kind: RowKind) -> ValueWriter<'_> {
        let batch = match kind {
            RowKind::Shared => &mut *self.batch,
            RowKind::Action => &mut self.scratch.actions,
            RowKind::Slot => &mut self.scratch.slots,
        };
        ValueWriter { batch, word: &mut self.scratch.word, date_order: self.date_order }
    }

    /// Reads the fields of a row's object, after its `{`.
    #[inline]
    pub fn read_row_fields<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        label: &mut RowLabel<'a>,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        if self.infers_types {
            self.infer_row_fields(tokens, label, depth)
        } else {
            self.read_vw_row_fields(tokens, label, depth)
        }
    }

    /// Reads a field whose key starts with `_`, which is not a feature, inside `depth` objects and arrays. One that
    /// means nothing here is skipped.
    #[inline(never)]
    pub fn read_reserved_field<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        key: &[u8],
        depth: usize,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        let task = self.labels.rules.task;
        let kind = match key {
            b"_multi" if task.is_multiline() => RowKind::Action,
            b"_slots" if task.has_slots() => RowKind::Slot,
            b"_multi" => {
                return Err(Fault::Structure("`_multi` needs a learner such as --cb_explore_adf").into());
            }
            b"_slots" => return Err(Fault::Structure("`_slots` needs --ccb_explore_adf or --slates").into()),
            b"__aid" => {
                return Err(Fault::Structure("`__aid` stands for an action that is not in the log").into());
            }
            _ => return label.read_field(tokens, key, self.labels, depth),
        };
        if label.kind != RowKind::Shared || self.is_bare || !matches!(tokens.value()?, Token::Array) {
            return Err(Fault::field(key, "an array, in the event itself").into());
        }
        self.read_rows(tokens, kind, depth + 1)
    }

    /// Reads an action, a slot or a bare row, after its `{`. A bare row has the kind [`RowKind::Shared`].
    fn read_row<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        kind: RowKind,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let mut label = RowLabel::new(kind);
        self.read_row_features(tokens, &mut label, depth)?;
        self.batch_for(kind).end_row(&label.tag);
        match kind {
            RowKind::Shared => Ok(()),
            RowKind::Action => label.apply_to_action(self.labels),
            RowKind::Slot => label.apply_to_slot(self.labels),
        }
    }

    /// As [`Self::read_row`], but it leaves the row open.
    #[inline(always)]
    pub fn read_row_features<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        label: &mut RowLabel<'a>,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let kind = label.kind;
        let may_repeat = (kind == RowKind::Action || self.is_bare) && !self.keeps_names;
        if may_repeat && let Some(object) = tokens.guess_object() {
            self.read_through_cache(tokens, object, label, depth)?;
        } else {
            self.read_row_fields(tokens, label, depth)?;
        }
        if kind == RowKind::Shared && !label.is_empty() {
            return Err(Fault::Label("a context or an action takes no label here").into());
        }
        Ok(())
    }

    /// As [`Self::read_row_fields`], for a row that may be in the cache. `object` is a guess at its text.
    #[inline]
    fn read_through_cache<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        object: PaddedText,
        label: &mut RowLabel<'a>,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let rows = if self.is_bare { &mut *self.batch } else { &mut self.scratch.actions };
        let lookup =
            dispatch!(self.level, simd => self.row_cache.look_up(simd, object.padded(), object.len(), rows));
        if let Lookup::Hit = lookup {
            tokens.skip_object(object.len());
            return Ok(());
        }
        self.read_row_fields(tokens, label, depth)?;
        // The cache holds features alone, and only under a text that has proved to be a whole object.
        if let Lookup::RepeatedMiss(hash) = lookup
            && tokens.remaining() + object.len() == object.padded().len()
            && label.is_empty()
            && label.tag.is_empty()
        {
            let rows = if self.is_bare { &*self.batch } else { &self.scratch.actions };
            self.row_cache.insert(hash, &object, rows);
        }
        Ok(())
    }

    /// Ends the shared row, adds the rows of the actions and slots after it, and makes an event of them.
    fn end_event(&mut self, label: &RowLabel, line: u64) -> Result<(), Box<Fault>> {
        label.apply_to_event(self.labels)?;
        self.batch.end_row(&label.tag);
        self.batch.extend_rows(&self.scratch.actions);
        self.batch.extend_rows(&self.scratch.slots);
        // To a learner of slots, a plain bandit event is one slot without features.
        for _ in self.scratch.slots.rows().len()..self.labels.slots.len() {
            self.batch.push_row(&Row::default());
        }
        self.labels.finish(line, self.batch)
    }
}

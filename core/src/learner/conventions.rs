//! How a model reads its input, beyond what its flags say. It is stored with the model, and later input follows it.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicI32, AtomicU32, Ordering::Relaxed};

use super::catalogue::Catalogue;
use super::pipeline::Pipeline;
use super::{Learner, Warning};
use crate::data::{Batch, Notes, Reading, Role, TableSchema};
use crate::format::{ActionTable, Format, Parser, TextReader};
use crate::util::error::{Error, Fault};

/// The lead in known features that settles whether strings are joined to their keys.
const DECISIVE_LEAD: i32 = 16;
/// The most calls that are read both ways to find that out.
const MAX_PROBES: u32 = 256;

#[derive(Debug, Default)]
pub(crate) struct Conventions {
    /// The columns of the tables that it has learned.
    pub table: Option<Arc<TableSchema>>,
    pub catalogue: Catalogue,
    pub strings: StringSpelling,
    /// Whether the model was loaded with enough learned that it is expected to know its input. It is not stored.
    pub came_trained: bool,
}

/// Whether a linear model knows an object's `"k": "v"` as `kv` or as `k:v`. Without `--chain_hash`, it has the first if
/// it learned from JSON, and the second if from text or objects. Older files and Vowpal Wabbit's do not say which, so the
/// first objects are read both ways, to see which the weights know.
#[derive(Debug, Default)]
pub(crate) struct StringSpelling {
    /// How many more features the model has known when they were joined.
    lead: AtomicI32,
    probes_left: AtomicU32,
}

impl StringSpelling {
    pub fn joined() -> Self {
        Self { lead: DECISIVE_LEAD.into(), probes_left: 0.into() }
    }

    pub fn is_surely_joined(&self) -> bool {
        self.lead.load(Relaxed) >= DECISIVE_LEAD
    }

    #[inline]
    pub(super) fn is_joined(&self) -> bool {
        self.lead.load(Relaxed) > 0
    }

    #[inline]
    pub(super) fn is_in_doubt(&self) -> bool {
        self.probes_left.load(Relaxed) > 0 && self.lead.load(Relaxed).abs() < DECISIVE_LEAD
    }
}

impl Learner {
    /// A reader of any format, whose events this learner can take. It reads a table as the model's earlier ones were.
    pub fn reader(&self, format: Format) -> TextReader {
        TextReader::for_learner(format, &self.config, self.level).following(self.table_schema())
    }

    /// Whether the model has learned from a table, and so knows its columns.
    pub fn knows_columns(&self) -> bool {
        self.conventions.table.is_some()
    }

    /// The names of the actions that it has found in tables, or was given. A ranking of those has their positions.
    pub fn action_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.conventions.catalogue.names().map(|name| core::str::from_utf8(name).unwrap_or_default())
    }

    /// Replaces those actions with the rows of a `table`, whose other columns are their features. Their names are in
    /// the column called `key`, or as the action column of earlier tables is, or `id`, unless it has only one.
    pub fn set_actions(
        &mut self,
        table: &(impl ActionTable + ?Sized),
        key: Option<&str>,
    ) -> Result<(), Error> {
        if !self.task().has_named_actions() {
            return Err(Fault::Structure(
                "actions with features need --auto or --cb_explore_adf, and no number of actions",
            )
            .into());
        }
        let learned_key =
            self.conventions.table.as_ref().and_then(|table| table.roles.column_of(Role::Action));
        let actions = table.read(key.or(learned_key), &self.config)?;
        let mut catalogue = Catalogue::default();
        for action in actions.events() {
            let row = action.actions.get(0);
            if !catalogue.add(&row).map_err(|fault| fault.at(action.line))? {
                return Err(Fault::field(row.tag, "the name of only one action").at(action.line));
            }
        }
        if catalogue.is_empty() {
            return Err(Fault::Structure("the table of actions has no row").into());
        }
        self.conventions.catalogue = catalogue;
        // From now on, a table of contexts alone is ranked among these.
        let table = self
            .table_schema()
            .unwrap_or_else(|| Arc::new(TableSchema { trims_codes: true, ..Default::default() }));
        let roles = &mut Arc::make_mut(self.conventions.table.insert(table)).roles;
        if roles.column_of(Role::Action).is_none() && roles.column_of(Role::Group).is_none() {
            roles.columns.push((Role::Action, key.unwrap_or("action").into()));
        }
        Ok(())
    }

    /// What a table's reader is to follow, unless the model has yet to learn anything.
    pub(crate) fn table_schema(&self) -> Option<Arc<TableSchema>> {
        self.conventions.table.clone().or_else(|| (!self.is_new()).then(Arc::default))
    }

    /// Has a model that knows nothing yet read all later input as a batch was read.
    pub(super) fn adopt_reading(&mut self, notes: &Notes) {
        let is_new = self.is_new() && !self.config.testonly;
        if is_new && self.config.infers_types() && notes.reading == Reading::Chained {
            self.config.vw_features = true;
            self.config.day_first = false;
            self.config.month_first = false;
            self.pipeline = Pipeline::new(&self.config);
            self.inspector.warn(Warning::TypesNotInferred);
        }
        if is_new {
            let is_joined = notes.reading == Reading::Joined;
            self.conventions.strings =
                if is_joined { StringSpelling::joined() } else { StringSpelling::default() };
        }
    }

    /// Remembers the columns of a batch that is about to be learned.
    pub(super) fn adopt_columns(&mut self, notes: &Notes) {
        let Some(table) = notes.table.as_ref().filter(|_| !self.config.testonly) else { return };
        match &mut self.conventions.table {
            Some(learned) if learned == table => {}
            Some(learned) => Arc::make_mut(learned).extend(table),
            learned => *learned = Some(Arc::clone(table)),
        }
    }

    /// Notes that the model has been loaded, and may have learned strings in either spelling.
    pub(crate) fn doubt_strings(&mut self) {
        if !self.config.chain_hash {
            self.conventions.strings = StringSpelling { lead: 0.into(), probes_left: MAX_PROBES.into() };
        }
    }

    /// How it reads typed values.
    #[inline]
    pub(super) fn reading_of_values(&self) -> Reading {
        Reading::of_objects(self.config.infers_types(), !self.conventions.strings.is_joined())
    }

    /// Brings one of its parsers up to date with what it has found out about its input since.
    #[inline]
    pub(super) fn update_parser<'p>(&self, parser: &'p mut Parser) -> &'p mut Parser {
        if parser.reading_of_values() != self.reading_of_values() {
            parser.read_values_as(self.reading_of_values());
        }
        parser
    }

    /// Has `read` parse typed values into `batch`, as the model knows them.
    #[inline]
    pub(super) fn read_values<T>(
        &self,
        parser: &mut Parser,
        batch: &mut Batch,
        read: impl Fn(&mut Parser, &mut Batch) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.conventions.strings.is_in_doubt() {
            self.probe_strings(&|parser, batch| drop(read(parser, batch)));
        }
        read(self.update_parser(parser), batch)
    }

    /// Weighs how many more features the model knows with strings joined, among those that `read` gives.
    #[cold]
    fn probe_strings(&self, read: &dyn Fn(&mut Parser, &mut Batch)) {
        let count_known = |joins_strings: bool| {
            let mut batch = Batch::default();
            read(&mut self.parser().joining_strings(joins_strings), &mut batch);
            let mut known = 0;
            for row in batch.rows().iter() {
                row.for_each_feature(|index, _, field| {
                    known += i32::from(self.novelty(index, field) == Some(0.0))
                });
            }
            known
        };
        let strings = &self.conventions.strings;
        strings.lead.fetch_add(count_known(true) - count_known(false), Relaxed);
        strings.probes_left.store(strings.probes_left.load(Relaxed).saturating_sub(1), Relaxed);
    }

    fn is_new(&self) -> bool {
        self.totals.events == 0 && !self.conventions.came_trained
    }
}

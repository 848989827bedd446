//! A look at a few events, for what would keep a learner from learning, or from using what it has learned.

mod novelty;
mod repeats;
mod spellings;
mod traps;

use alloc::{string::String, vec::Vec};
use core::mem::discriminant;

use super::{Learner, Warning};
use crate::data::{Batch, Event, FeatureName, Label, Reading, Row, TableSchema};
use crate::util::error::excerpt;
use crate::util::namespace::NamespaceSet;
use crate::util::sort::sort_short;
use novelty::Novelty;
use repeats::Repeats;
use spellings::Spellings;

/// Batches are inspected until this many events have been, and of each the first `EVENTS_PER_BATCH`.
const MIN_EVENTS: u32 = 8;
const EVENTS_PER_BATCH: usize = 64;
/// The most warnings of one kind, and the most fields that one warning lists.
const MAX_NAMED: usize = 8;
/// The most fields that are followed.
const MAX_FIELDS: usize = 512;
/// Spellings are compared in this many first events, and then in one of every `SPELLING_PERIOD` of a batch.
const SPELLED_AT_FIRST: usize = 256;
const SPELLING_PERIOD: usize = 64;

/// What the inspected events have shown. It is not stored.
#[derive(Debug, Clone, Default)]
pub(crate) struct Inspector {
    /// The rows or groups of tables that had no label.
    pub unlabelled_rows: u64,
    /// Whether an outcome has been learned without its probability.
    pub lacks_probabilities: bool,
    /// The line on which the last batch began that they were counted in.
    counted_line: u64,
    events: u32,
    /// The number of events that had several actions, and of those in which two were alike.
    choices: u32,
    choices_of_alike: u32,
    /// For each group of a table, the namespaces in which all its rows had one feature.
    common_namespaces: Vec<NamespaceSet>,
    novelty: Novelty,
    repeats: Repeats,
    spellings: Spellings,
    /// What needs no more evidence.
    found: Vec<Warning>,
}

impl Inspector {
    pub fn warn(&mut self, warning: Warning) {
        let is_alike = |other: &&Warning| discriminant(*other) == discriminant(&warning);
        if self.found.iter().filter(is_alike).count() < MAX_NAMED && !self.found.contains(&warning) {
            self.found.push(warning);
        }
    }

    /// Compares how a batch was read with what the `learner` expects, and inspects its first events.
    pub fn look_at(&mut self, learner: &Learner, batch: &Batch) {
        let notes = &batch.notes;
        let is_inferred = notes.reading == Reading::Inferred;
        if notes.reading != Reading::Spelled && learner.config.infers_types() != is_inferred {
            self.warn(Warning::OtherReading);
        }
        if let (Some(learned), Some(table)) = (&learner.conventions.table, &notes.table)
            && learned != table
        {
            self.compare_columns(learned, table);
        }
        if self.events < MIN_EVENTS {
            let named = notes.sample.as_deref().filter(|sample| !sample.is_empty());
            for event in named.unwrap_or(batch).events().take(EVENTS_PER_BATCH) {
                self.inspect(learner, &event, notes.table.is_some());
            }
        }
        if is_inferred {
            let count =
                SPELLED_AT_FIRST.saturating_sub(self.spellings.events).max(batch.len() / SPELLING_PERIOD);
            for event in batch.events().take(count) {
                self.spellings.add(&event);
            }
        }
    }

    fn inspect(&mut self, learner: &Learner, event: &Event, is_table: bool) {
        let Learner { config, conventions, .. } = learner;
        for row in event.context_and_actions() {
            if conventions.came_trained && self.events < EVENTS_PER_BATCH as u32 {
                self.novelty.add(learner, &row);
            }
            traps::find(&row, config, &mut |trap| self.warn(trap));
            self.spellings.add_names(&row);
        }
        if conventions.came_trained && config.testonly && config.infers_types() {
            self.novelty.add_fields(learner, &event.shared);
        }
        if event.actions.len() > 1 && !learner.task().has_slots() {
            self.add_choice(event, is_table);
        }
        self.events = self.events.saturating_add(1);
    }

    /// Warns of the columns that a `table` lacks, or has in another way than those that were `learned`.
    fn compare_columns(&mut self, learned: &TableSchema, table: &TableSchema) {
        let is_missing = |name: &&String| !table.has_feature(name) && !table.roles.requires(name);
        let missing = learned.features.iter().filter(is_missing);
        if let Some(columns) = list_names(missing.map(String::as_str)) {
            self.warn(Warning::MissingColumns { columns });
        }
        let categorical =
            learned.roles.categorical.iter().chain(&table.roles.categorical).map(String::as_str);
        let changed = categorical.filter(|name| {
            learned.has_feature(name)
                && table.has_feature(name)
                && learned.is_categorical(name) != table.is_categorical(name)
        });
        let reorders_choices =
            !table.roles.choices.is_empty() && !table.roles.choices.starts_with(&learned.roles.choices);
        if let Some(columns) = list_names(changed.chain(reorders_choices.then_some("choices"))) {
            self.warn(Warning::ColumnsReadOtherwise { columns });
        }
    }

    /// Counts a batch's unlabelled rows. One that `may_come_again`, as a replica's does, is counted once.
    #[inline]
    pub fn count_unlabelled(&mut self, batch: &Batch, lines_before: u64, may_come_again: bool) {
        if batch.notes.table.is_some() && !batch.is_empty() {
            let line = lines_before + batch.event(0).line;
            if core::mem::replace(&mut self.counted_line, line) != line || !may_come_again {
                self.unlabelled_rows += batch.unlabelled_rows();
            }
        }
    }

    /// Whether [`Learner::inspect_decision`] would like the features' names.
    pub fn wants_names(&self) -> bool {
        self.events < MIN_EVENTS || self.repeats.lacks_names()
    }

    /// The namespaces that most groups of a table have had a context in.
    pub(super) fn context_namespaces(&self) -> NamespaceSet {
        let groups = &self.common_namespaces;
        let count = |namespace: u8| groups.iter().filter(|common| common.contains(namespace)).count();
        (0..=u8::MAX).filter(|namespace| 4 * count(*namespace) > 3 * groups.len()).collect()
    }

    pub(super) fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.found.clone();
        warnings.extend(self.novelty.warning().or_else(|| self.novelty.field_warning()));
        if 2 * self.choices_of_alike > self.choices {
            warnings.push(Warning::AlikeActions);
        }
        warnings.extend(self.repeats.warning());
        warnings.extend(self.spellings.warning());
        warnings
    }

    fn add_choice(&mut self, event: &Event, is_table: bool) {
        let mut digests: Vec<u64> = event.actions.iter().map(|row| row.digest().into()).collect();
        sort_short(&mut digests);
        self.choices += 1;
        self.choices_of_alike += u32::from(digests.windows(2).any(|pair| pair[0] == pair[1]));
        if is_table {
            let first = event.actions.get(0);
            let has_context = |namespace: &u8| {
                let mut features = first.find(*namespace).take(EVENTS_PER_BATCH);
                features.any(|at| {
                    event.actions.iter().all(|row| has_feature(&row, first.indices[at], first.values[at]))
                })
            };
            self.common_namespaces.push(first.namespaces.iter().filter(has_context).collect());
        }
    }
}

impl Learner {
    /// Takes in a batch's notes, and inspects its first events, before any of them is learned or tested.
    pub(crate) fn look_at(&mut self, batch: &Batch) {
        self.adopt_reading(&batch.notes);
        self.with_inspector(|inspector, learner| inspector.look_at(learner, batch));
        self.adopt_columns(&batch.notes);
    }

    /// Inspects one of a bandit's decisions, which has its features' fields.
    pub(crate) fn inspect_decision(&mut self, decision: &Event) {
        self.with_inspector(|inspector, learner| inspector.inspect(learner, decision, false));
        self.inspector.repeats.add(decision);
        if self.config.infers_types() {
            self.inspector.spellings.add(decision);
        }
    }

    /// Warns if a named event has the outcome of an action that is not on offer.
    pub(super) fn check_action_is_known(&mut self, event: &Event) {
        let name = event.actions.get(0).tag;
        if event.label != Label::None && self.conventions.catalogue.find(name).is_none() {
            self.inspector.warn(Warning::UnknownAction { name: excerpt(name) });
        }
    }

    #[inline]
    fn with_inspector(&mut self, work: impl FnOnce(&mut Inspector, &Self)) {
        let mut inspector = core::mem::take(&mut self.inspector);
        work(&mut inspector, self);
        self.inspector = inspector;
    }
}

impl Batch {
    /// The number of a table's rows or decisions that have no label. Other sources are not counted.
    pub(crate) fn unlabelled_rows(&self) -> u64 {
        let labels = self.notes.table.iter().flat_map(|_| self.labels());
        labels.filter(|(label, _)| *label == Label::None).count() as u64
    }
}

/// A field's name, as an object's path.
fn path_of(name: &FeatureName) -> String {
    let namespace = name.namespace.trim();
    let dot = if namespace.is_empty() || name.name.is_empty() { "" } else { "." };
    excerpt([namespace, dot, &name.name].concat().as_bytes())
}

/// The first few of some `names` in quotes, unless there is none.
fn list_names<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut list = String::new();
    for name in names.by_ref().take(MAX_NAMED) {
        list.extend([if list.is_empty() { "`" } else { ", `" }, &excerpt(name.as_bytes()), "`"]);
    }
    if names.next().is_some() {
        list.push_str(" and more");
    }
    Some(list).filter(|list| !list.is_empty())
}

fn has_feature(row: &Row, index: u32, value: f32) -> bool {
    row.indices
        .iter()
        .zip(row.values)
        .any(|(own_index, own_value)| *own_index == index && *own_value == value)
}

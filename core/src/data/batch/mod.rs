//! Hashed events in compressed sparse row form: what every format fills and every learner reads.

mod build;
mod bulk;
mod edit;
mod label;
mod lists;
mod notes;
mod packed;
mod view;

use alloc::{string::String, vec::Vec};
use core::ops::Range;

pub(crate) use bulk::BulkLoader;
pub(crate) use label::ListedAction;
pub use label::{Label, Outcome};
pub(crate) use notes::{LoggedDecision, Notes, Reading};
pub use view::{Event, Row, Rows};
pub(crate) use view::{Slot, digest};

use super::FieldId;
use crate::util::namespace::NamespaceSet;
use lists::ActionLists;

/// Parsed events. Clear it and fill it again, and steady learning allocates nothing.
///
/// Features belong to rows, and rows to events. Within a row, each namespace is one span of features.
/// Indices are whole hashes: only the learner masks them to `-b`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Batch {
    /// The hash of each feature.
    indices: Vec<u32>,
    /// The value of each feature.
    values: Vec<f32>,
    /// The fields of the first features. Where a feature has none, [`Row::for_each_feature`] guesses it.
    fields: Vec<FieldId>,
    /// The name of each feature, or none at all if names are not kept.
    names: Vec<FeatureName>,
    /// The source's own ids for the first features. The id of any later one is its index.
    ids: Vec<u64>,
    /// The namespaces of each row in turn.
    spans: Vec<Span>,
    /// The tags of all rows, end to end.
    tags: Vec<u8>,
    rows: Vec<RowEnd>,
    /// A header for each row if the events are groups, and otherwise none at all.
    row_headers: Vec<RowHeader>,
    slots: Vec<SlotEntry>,
    /// The actions that each slot allows, end to end.
    allowed: Vec<u32>,
    events: Vec<EventEntry>,
    lists: ActionLists,
    open: OpenRow,
    pub(crate) notes: Notes,
}

/// The features of one namespace, counted from the start of their row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub namespace: u8,
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// What a feature was called before it was hashed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct FeatureName {
    pub namespace: String,
    pub name: String,
    /// The `v` of a feature `k:v` whose value is a word. It is empty for any other feature.
    pub text_value: String,
    /// The cell, number or boolean from which it was inferred, which its own value need not show.
    pub source: String,
}

impl FeatureName {
    pub fn new(namespace: &[u8], name: &[u8], text_value: &[u8]) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            namespace: text(namespace),
            name: text(name),
            text_value: text(text_value),
            source: String::new(),
        }
    }

    /// The name of what was inferred from `source`, with no more than `limit` bytes of each part.
    pub fn inferred(limit: usize, name: &[u8], source: &[u8]) -> Self {
        let Self { name, text_value: source, .. } = Self::within(limit, b"", name, source);
        Self { name, source, ..Self::default() }
    }

    /// The name with no more than `limit` bytes of each part.
    pub fn within(limit: usize, namespace: &[u8], name: &[u8], text_value: &[u8]) -> Self {
        let [namespace, name, text_value] =
            [namespace, name, text_value].map(|part| &part[..part.len().min(limit)]);
        Self::new(namespace, name, text_value)
    }

    /// The field that it belongs to, and its word if it has one. Vowpal Wabbit's text spells those `field=word`.
    pub fn field_and_word(&self) -> (&str, &str) {
        let spelled = self.name.split_once('=').filter(|_| self.text_value.is_empty());
        spelled.unwrap_or((&self.name, &self.text_value))
    }

    /// Appends `namespace^name^value`, without the parts that it lacks.
    pub fn push_to(&self, out: &mut String) {
        if !matches!(self.namespace.as_str(), "" | " ") {
            out.extend([&self.namespace, "^"]);
        }
        out.push_str(&self.name);
        if !self.text_value.is_empty() {
            out.extend(["^", &self.text_value]);
        }
    }
}

/// What an event has besides its rows and slots.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct EventHeader {
    /// Whether the event's first row is a context that its actions share.
    pub has_shared: bool,
    /// Whether the log says that the default policy made the decision.
    pub by_default_policy: bool,
    pub label: Label,
    pub weight: f32,
    pub line: u64,
}

impl EventHeader {
    /// That of an event that has no label and no shared row.
    pub fn on_line(line: u64) -> Self {
        Self { has_shared: false, by_default_policy: false, label: Label::None, weight: 1.0, line }
    }
}

/// What a row of a group has besides its features.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RowHeader {
    pub label: Option<f32>,
    pub weight: f32,
    pub line: u64,
}

impl RowHeader {
    /// The header that the row would have as an event of its own.
    pub fn as_example(&self) -> EventHeader {
        let label = self.label.map_or(Label::None, |target| Label::Value { target, initial: 0.0 });
        EventHeader { label, weight: self.weight, ..EventHeader::on_line(self.line) }
    }
}

/// Where a row ends in the batch's features, spans and tags, and which namespaces it has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct RowEnd {
    features: usize,
    spans: usize,
    tags: usize,
    namespaces: NamespaceSet,
}

/// The row that is being built.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct OpenRow {
    /// The end of the row before it.
    start: RowEnd,
    /// How many of its features already belong to a span.
    spanned: u32,
    namespaces: NamespaceSet,
    /// Whether two of its spans have one namespace, and must be merged.
    repeats_namespace: bool,
}

/// What a slot has besides its row.
#[derive(Debug, Clone, PartialEq)]
struct SlotEntry {
    outcome: Option<Outcome>,
    /// Where the actions that it allows are in [`Batch::allowed`].
    allowed: Range<usize>,
}

/// Where an event ends. Its rows are its shared row if it has one, then its actions, then its slots.
#[derive(Debug, Clone, PartialEq)]
struct EventEntry {
    rows_end: usize,
    slots_end: usize,
    header: EventHeader,
}

impl Batch {
    /// The number of events.
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Whether there is no event.
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// The hashes of all rows' features.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The values of all rows' features.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// What the source called each feature, if that was a number: a libsvm column or a MultiSlot id.
    /// Otherwise its hash.
    pub fn ids(&self) -> impl Iterator<Item = u64> {
        self.ids.iter().copied().chain(self.indices[self.ids.len()..].iter().map(|&index| index.into()))
    }

    /// Where each row's features start, and where the last row's end.
    pub fn row_offsets(&self) -> impl Iterator<Item = usize> {
        [0].into_iter().chain(self.rows.iter().map(|row| row.features))
    }

    /// Where each event's rows start, and where the last event's end.
    pub fn event_offsets(&self) -> impl Iterator<Item = usize> {
        [0].into_iter().chain(self.events.iter().map(|event| event.rows_end))
    }

    /// The label and weight of each row of a group, and of each event that is not a group.
    pub fn labels(&self) -> impl Iterator<Item = (Label, f32)> {
        let rows = self.row_headers.iter().map(RowHeader::as_example);
        let events = if self.row_headers.is_empty() { &self.events[..] } else { &[] };
        rows.chain(events.iter().map(|event| event.header)).map(|header| (header.label, header.weight))
    }

    /// The events, in order.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'_>> {
        (0..self.len()).map(|index| self.event(index))
    }

    /// Every row, whichever event it belongs to.
    pub fn rows(&self) -> Rows<'_> {
        Rows::new(self, 0..self.rows.len())
    }

    /// Forgets the events and keeps the memory.
    pub fn clear(&mut self) {
        self.events.clear();
        self.rows.clear();
        self.row_headers.clear();
        self.slots.clear();
        self.allowed.clear();
        self.lists.truncate(0);
        self.notes.logged_decisions.clear();
        self.notes.relabelled = 0;
        self.notes.rankings.clear();
        if self.notes.reading != Reading::Spelled || !self.notes.other_readings.is_empty() {
            self.notes = Notes::default();
        }
        self.reopen_at(RowEnd::default());
    }

    /// Keeps the first `events` events, and no row after them.
    pub fn truncate(&mut self, events: usize) {
        self.events.truncate(events);
        self.lists.truncate(events);
        let rows = self.events.last().map_or(0, |event| event.rows_end);
        let slots = self.events.last().map_or(0, |event| event.slots_end);
        self.rows.truncate(rows);
        self.row_headers.truncate(rows);
        self.slots.truncate(slots);
        self.allowed.truncate(self.slots.last().map_or(0, |slot| slot.allowed.end));
        self.reopen_at(self.rows.last().copied().unwrap_or_default());
    }

    /// The ids that are stored, which are those of the first features.
    pub(crate) fn stored_ids(&self) -> &[u64] {
        &self.ids
    }

    /// The fields that are stored, which are those of the first features.
    pub(crate) fn stored_fields(&self) -> &[FieldId] {
        &self.fields
    }

    /// The header of the event at `index`.
    pub(crate) fn header(&self, index: usize) -> &EventHeader {
        &self.events[index].header
    }

    /// Forgets the features, spans and tags after `end`, and opens an empty row there.
    #[inline(always)]
    fn reopen_at(&mut self, end: RowEnd) {
        self.indices.truncate(end.features);
        self.values.truncate(end.features);
        self.fields.truncate(end.features);
        self.names.truncate(end.features);
        self.ids.truncate(end.features);
        self.spans.truncate(end.spans);
        self.tags.truncate(end.tags);
        self.open = OpenRow { start: end, ..OpenRow::default() };
    }
}

/// The fields of some `features`, as far as they are stored.
#[inline(always)]
fn stored_part(fields: &[FieldId], features: Range<usize>) -> &[FieldId] {
    fields.get(features.start..features.end.min(fields.len())).unwrap_or_default()
}

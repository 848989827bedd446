//! Hashed events in compressed sparse row form: what every format fills and every learner reads.

mod edit;
mod label;
mod packed;
mod view;

use alloc::{string::String, vec::Vec};
use core::ops::Range;

pub(crate) use edit::RowHeader;
pub use label::{Label, Outcome};
pub(crate) use view::Slot;
pub use view::{Event, Row, Rows};

use crate::util::namespace::NamespaceSet;

/// Parsed events. Clear it and fill it again, and steady learning allocates nothing.
///
/// Features belong to rows, and rows to events. Within a row, each namespace is one span of features.
/// Indices are whole hashes: only the learner masks them to `-b`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Batch {
    pub(crate) indices: Vec<u32>,
    pub(crate) values: Vec<f32>,
    /// One for each feature, or none at all.
    pub(crate) names: Vec<FeatureName>,
    /// The source's own ids for the first features. The id of any later one is its index.
    pub(crate) ids: Vec<u64>,
    pub(crate) spans: Vec<Span>,
    pub(crate) tags: Vec<u8>,
    pub(crate) rows: Vec<RowEnd>,
    /// One for each row if the events are groups, or none at all.
    pub(crate) row_headers: Vec<RowHeader>,
    pub(crate) slots: Vec<SlotEntry>,
    pub(crate) allowed: Vec<u32>,
    pub(crate) events: Vec<EventEntry>,
    pub(crate) open: OpenRow,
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
    pub text_value: String,
}

impl FeatureName {
    pub fn new(namespace: &[u8], name: &[u8], text_value: &[u8]) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { namespace: text(namespace), name: text(name), text_value: text(text_value) }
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RowEnd {
    pub features: usize,
    pub spans: usize,
    pub tags: usize,
    pub namespaces: NamespaceSet,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct OpenRow {
    pub start: RowEnd,
    /// Features that already belong to a span.
    pub spanned: u32,
    pub namespaces: NamespaceSet,
    pub repeats_namespace: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SlotEntry {
    pub outcome: Option<Outcome>,
    pub allowed: Range<usize>,
}

/// An event's rows are its shared row if it has one, then its actions, then its slots.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct EventEntry {
    pub rows_end: usize,
    pub slots_end: usize,
    pub header: EventHeader,
}

/// What an event has besides its rows and slots.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct EventHeader {
    pub has_shared: bool,
    pub label: Label,
    pub weight: f32,
    pub line: u64,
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
        self.truncate(0);
    }

    /// Keeps the first `events` events, and no row after them.
    pub fn truncate(&mut self, events: usize) {
        self.events.truncate(events);
        let (rows, slots) = self.events.last().map_or((0, 0), |event| (event.rows_end, event.slots_end));
        self.rows.truncate(rows);
        self.row_headers.truncate(rows);
        self.slots.truncate(slots);
        self.allowed.truncate(self.slots.last().map_or(0, |slot| slot.allowed.end));
        let end = self.rows.last().copied().unwrap_or_default();
        self.indices.truncate(end.features);
        self.values.truncate(end.features);
        self.names.truncate(end.features);
        self.ids.truncate(end.features);
        self.spans.truncate(end.spans);
        self.tags.truncate(end.tags);
        self.open = OpenRow { start: end, ..OpenRow::default() };
    }

    /// Adds a feature to the span being built.
    #[inline]
    pub(crate) fn push(&mut self, index: u32, value: f32) {
        self.indices.push(index);
        self.values.push(value);
    }

    /// Adds the first `count` of some features to the span being built.
    #[inline(always)]
    pub(crate) fn push_lanes<const N: usize>(&mut self, indices: [u32; N], values: [f32; N], count: usize) {
        let length = self.indices.len() + count;
        self.indices.extend_from_slice(&indices);
        self.values.extend_from_slice(&values);
        self.indices.truncate(length);
        self.values.truncate(length);
    }

    /// The indices from `first` on, to be changed.
    #[inline]
    pub(crate) fn indices_from(&mut self, first: usize) -> &mut [u32] {
        &mut self.indices[first..]
    }

    /// Names the feature just added.
    pub(crate) fn push_name(&mut self, name: FeatureName) {
        self.names.push(name);
    }

    /// Adds some of a row's features to the span being built.
    pub(crate) fn extend(&mut self, row: &Row, features: Range<usize>) {
        self.indices.extend_from_slice(&row.indices[features.clone()]);
        self.values.extend_from_slice(&row.values[features.clone()]);
        self.names.extend_from_slice(row.names.get(features).unwrap_or_default());
    }

    /// Adds as many features as there are indices and values.
    #[inline]
    pub(crate) fn extend_values(
        &mut self,
        indices: impl Iterator<Item = u32>,
        values: impl Iterator<Item = f32>,
    ) {
        self.indices.extend(indices);
        self.values.extend(values);
        debug_assert_eq!(self.indices.len(), self.values.len());
    }

    /// Puts the features added since the last span into `namespace`.
    #[inline]
    pub(crate) fn end_span(&mut self, namespace: u8) {
        self.end_span_at(namespace, (self.indices.len() - self.open.start.features) as u32);
    }

    #[inline]
    pub(crate) fn end_span_at(&mut self, namespace: u8, end: u32) {
        let start = self.open.spanned;
        if start < end {
            self.open.repeats_namespace |= self.open.namespaces.contains(namespace);
            self.open.namespaces.insert(namespace);
            self.open.spanned = end;
            self.spans.push(Span { namespace, start, end });
        }
    }

    #[inline]
    pub(crate) fn end_row(&mut self, tag: &[u8]) {
        if self.open.repeats_namespace {
            self.merge_spans();
        }
        if !tag.is_empty() {
            self.tags.extend_from_slice(tag);
        }
        let (features, spans, tags) = (self.indices.len(), self.spans.len(), self.tags.len());
        let end = RowEnd { features, spans, tags, namespaces: self.open.namespaces };
        self.rows.push(end);
        self.open = OpenRow { start: end, ..OpenRow::default() };
    }

    /// Adds all of a row's namespaces to the row being built.
    pub(crate) fn extend_spans(&mut self, row: &Row) {
        for span in row.spans {
            self.extend(row, span.range());
            self.end_span(span.namespace);
        }
    }

    pub(crate) fn push_row(&mut self, row: &Row) {
        self.extend_spans(row);
        self.end_row(row.tag);
    }

    /// Adds all of another batch's rows. No row may be open in either.
    pub(crate) fn extend_rows(&mut self, other: &Self) {
        let before = self.open.start;
        self.indices.extend_from_slice(&other.indices);
        self.values.extend_from_slice(&other.values);
        self.names.extend_from_slice(&other.names);
        self.spans.extend_from_slice(&other.spans);
        self.tags.extend_from_slice(&other.tags);
        self.rows.extend(other.rows.iter().map(|end| RowEnd {
            features: before.features + end.features,
            spans: before.spans + end.spans,
            tags: before.tags + end.tags,
            namespaces: end.namespaces,
        }));
        self.open.start = self.rows.last().copied().unwrap_or_default();
    }

    /// Describes the next of the event's slots. No `allowed` action means that all are.
    pub(crate) fn push_slot(&mut self, outcome: Option<Outcome>, allowed: impl IntoIterator<Item = u32>) {
        let start = self.allowed.len();
        self.allowed.extend(allowed);
        self.slots.push(SlotEntry { outcome, allowed: start..self.allowed.len() });
    }

    /// Makes an event of the rows and slots added since the last one.
    #[inline]
    pub(crate) fn end_event(&mut self, header: EventHeader) {
        self.events.push(EventEntry { rows_end: self.rows.len(), slots_end: self.slots.len(), header });
    }

    /// Gathers the open row's features by namespace, in the order in which the namespaces first came.
    #[inline(never)]
    fn merge_spans(&mut self) {
        let RowEnd { features: first, spans: first_span, .. } = self.open.start;
        let (features, spans) = (self.indices.len(), self.spans.len());
        let (mut done, mut end) = (NamespaceSet::default(), 0);
        // The merged row is built behind the old one, which is then dropped.
        for at in first_span..spans {
            let (namespace, start) = (self.spans[at].namespace, end);
            if done.contains(namespace) {
                continue;
            }
            done.insert(namespace);
            for piece in self.spans[at..spans].iter().filter(|span| span.namespace == namespace) {
                let range = first + piece.start as usize..first + piece.end as usize;
                self.indices.extend_from_within(range.clone());
                self.values.extend_from_within(range.clone());
                if !self.names.is_empty() {
                    self.names.extend_from_within(range);
                }
                end += piece.end - piece.start;
            }
            self.spans.push(Span { namespace, start, end });
        }
        self.indices.drain(first..features);
        self.values.drain(first..features);
        if !self.names.is_empty() {
            self.names.drain(first..features);
        }
        self.spans.drain(first_span..spans);
    }
}

//! Filling a batch: features make a span, spans make a row, and rows make an event.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    Batch, EventEntry, EventHeader, FeatureName, OpenRow, Outcome, Row, RowEnd, RowHeader, SlotEntry, Span,
    stored_part,
};
use crate::data::FieldId;
use crate::util::namespace::NamespaceSet;

impl Batch {
    /// Adds a feature to the span being built.
    #[inline]
    pub(crate) fn push(&mut self, index: u32, value: f32) {
        self.indices.push(index);
        self.values.push(value);
    }

    /// Adds a feature whose id may not be its index.
    #[inline]
    pub(crate) fn push_with_id(&mut self, index: u32, value: f32, id: u64) {
        self.fill_ids();
        self.ids.push(id);
        self.push(index, value);
    }

    /// Adds the first `count` of some features to the span being built. Copying all and dropping the rest is
    /// faster than copying a number that varies.
    #[inline(always)]
    pub(crate) fn push_lanes(&mut self, indices: &[u32], values: &[f32], count: usize) {
        let length = self.indices.len() + count;
        self.indices.extend_from_slice(indices);
        self.values.extend_from_slice(values);
        self.indices.truncate(length);
        self.values.truncate(length);
    }

    /// The indices from `first` on, to be changed.
    #[inline]
    pub(crate) fn indices_from(&mut self, first: usize) -> &mut [u32] {
        &mut self.indices[first..]
    }

    /// Gives the feature just added its field.
    #[inline]
    pub(crate) fn push_field(&mut self, field: FieldId) {
        self.pad_fields(self.indices.len() - 1);
        self.fields.push(field);
    }

    /// Gives one field to all the features from `first` on, which have none yet.
    #[inline]
    pub(crate) fn set_fields_from(&mut self, first: usize, field: FieldId) {
        self.pad_fields(first);
        self.fields.resize(self.indices.len(), field);
    }

    /// Names the feature just added.
    pub(crate) fn push_name(&mut self, name: FeatureName) {
        self.names.push(name);
    }

    /// Gives one name to all the features that have none yet.
    pub(crate) fn name_rest(&mut self, name: FeatureName) {
        self.names.resize(self.indices.len(), name);
    }

    /// Adds some of a row's features to the span being built.
    #[inline]
    pub(crate) fn extend(&mut self, row: &Row, features: Range<usize>) {
        if row.may_have_fields() || !row.names.is_empty() {
            self.extend_fields_and_names(row, features.clone());
        }
        self.indices.extend_from_slice(&row.indices[features.clone()]);
        self.values.extend_from_slice(&row.values[features]);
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

    /// Puts the features from the last span's end up to `end`, counted from the row's start, into
    /// `namespace`.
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

    /// Makes a row of the spans added since the last one.
    #[inline]
    pub(crate) fn end_row(&mut self, tag: &[u8]) {
        if self.open.repeats_namespace {
            self.merge_spans();
        }
        if !tag.is_empty() {
            self.tags.extend_from_slice(tag);
        }
        let end = RowEnd {
            features: self.indices.len(),
            spans: self.spans.len(),
            tags: self.tags.len(),
            namespaces: self.open.namespaces,
        };
        self.rows.push(end);
        self.open = OpenRow { start: end, ..OpenRow::default() };
    }

    /// Forgets the features added since the last row.
    pub(crate) fn abandon_row(&mut self) {
        self.reopen_at(self.open.start);
    }

    /// The ids and values added since the last row.
    pub(crate) fn open_features(&self) -> impl ExactSizeIterator<Item = (u64, f32)> {
        let id = |at: usize| self.ids.get(at).copied().unwrap_or(self.indices[at].into());
        (self.open.start.features..self.indices.len()).map(move |at| (id(at), self.values[at]))
    }

    /// Describes the row just ended, as one of a group.
    pub(crate) fn push_row_header(&mut self, header: RowHeader) {
        self.row_headers.push(header);
    }

    /// Adds all of a row's namespaces to the row being built.
    pub(crate) fn extend_spans(&mut self, row: &Row) {
        for span in row.spans {
            self.extend(row, span.range());
            self.end_span(span.namespace);
        }
    }

    /// Adds a copy of a row, with its tag.
    pub(crate) fn push_row(&mut self, row: &Row) {
        self.extend_spans(row);
        self.end_row(row.tag);
    }

    /// Adds all of another batch's rows. No row may be open in either.
    pub(crate) fn extend_rows(&mut self, other: &Self) {
        let before = self.open.start;
        self.extend_fields(&other.fields);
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

    /// Stores the id of every feature that has only its index for one, so that more ids can follow.
    #[inline]
    pub(super) fn fill_ids(&mut self) {
        if self.ids.len() < self.indices.len() {
            self.ids.extend(self.indices[self.ids.len()..].iter().map(|&index| u64::from(index)));
        }
    }

    /// Stores the fields of the features that are about to be added, or of the first of those.
    #[inline]
    pub(crate) fn extend_fields(&mut self, fields: &[FieldId]) {
        if !fields.is_empty() {
            self.pad_fields(self.indices.len());
            self.fields.extend_from_slice(fields);
        }
    }

    /// Stores what a row has of the fields and names of some features that are about to be added. It is out of
    /// line, so that rows with neither pay only for a test.
    #[inline(never)]
    fn extend_fields_and_names(&mut self, row: &Row, features: Range<usize>) {
        self.extend_fields(stored_part(row.stored_fields(), features.clone()));
        self.names.extend_from_slice(row.names.get(features).unwrap_or_default());
    }

    /// Marks the features before `end` that have no field, so that more fields can follow.
    #[inline]
    pub(super) fn pad_fields(&mut self, end: usize) {
        if self.fields.len() < end {
            pad(&mut self.fields, end);
        }
    }

    /// Gathers the open row's features by namespace, in the order in which the namespaces first came.
    #[inline(never)]
    fn merge_spans(&mut self) {
        let old_features = self.open.start.features..self.indices.len();
        let old_spans = self.open.start.spans..self.spans.len();
        let has_fields = self.fields.len() > old_features.start;
        if has_fields {
            self.pad_fields(old_features.end);
        }
        let mut merged = NamespaceSet::default();
        let mut end = 0;
        // The merged row is built behind the old one, which is then dropped.
        for at in old_spans.clone() {
            let namespace = self.spans[at].namespace;
            if merged.contains(namespace) {
                continue;
            }
            merged.insert(namespace);
            let start = end;
            for piece in self.spans[at..old_spans.end].iter().filter(|span| span.namespace == namespace) {
                let range =
                    old_features.start + piece.start as usize..old_features.start + piece.end as usize;
                self.indices.extend_from_within(range.clone());
                self.values.extend_from_within(range.clone());
                if has_fields {
                    self.fields.extend_from_within(range.clone());
                }
                if !self.names.is_empty() {
                    self.names.extend_from_within(range);
                }
                end += piece.end - piece.start;
            }
            self.spans.push(Span { namespace, start, end });
        }
        self.indices.drain(old_features.clone());
        self.values.drain(old_features.clone());
        if has_fields {
            self.fields.drain(old_features.clone());
        }
        if !self.names.is_empty() {
            self.names.drain(old_features);
        }
        self.spans.drain(old_spans);
    }
}

#[cold]
#[inline(never)]
fn pad(fields: &mut Vec<FieldId>, end: usize) {
    fields.resize(end, FieldId::UNKNOWN);
}

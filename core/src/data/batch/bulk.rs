//! Filling a batch from a file that has all its features first, and then says how they split into rows.

use alloc::vec::Vec;

use super::{Batch, RowEnd, Span};
use crate::data::FieldId;
use crate::util::namespace::NamespaceSet;

/// Adds many features to a batch at once, and then divides them into spans and rows.
///
/// It keeps the open row in registers and writes each row once, since reading back what was just written in
/// parts stalls the processor. Unless [`Self::finish`] succeeds, the batch must be truncated before it is
/// used.
pub(crate) struct BulkLoader<'b> {
    /// The batch, to which the caller adds the rows' headers, the slots and the events.
    pub batch: &'b mut Batch,
    /// Where the open row starts in the batch's features.
    row_start: usize,
    /// The features in the open row's spans.
    row_length: u32,
    namespaces: NamespaceSet,
}

impl<'b> BulkLoader<'b> {
    /// Adds the features. The `ids` belong to the first of them.
    #[inline(always)]
    pub fn new(
        batch: &'b mut Batch,
        indices: impl Iterator<Item = u32>,
        values: impl Iterator<Item = f32>,
        ids: impl ExactSizeIterator<Item = u64>,
    ) -> Self {
        let row_start = batch.indices.len();
        if ids.len() > 0 {
            batch.fill_ids();
            batch.ids.extend(ids);
        }
        batch.extend_values(indices, values);
        Self { batch, row_start, row_length: 0, namespaces: NamespaceSet::default() }
    }

    /// The indices of the features that were added, and the batch's fields, to which theirs may be appended
    /// before any row is ended.
    pub fn indices_and_fields(&mut self) -> (&[u32], &mut Vec<FieldId>) {
        self.batch.pad_fields(self.row_start);
        (&self.batch.indices[self.row_start..], &mut self.batch.fields)
    }

    /// Gives the next `length` features to a namespace of the open row. Returns `None` if the span is empty
    /// or too long, or the row already has that namespace.
    #[inline(always)]
    pub fn push_span(&mut self, namespace: u8, length: u32) -> Option<()> {
        let start = self.row_length;
        let end = start.checked_add(length)?;
        let added = NamespaceSet::of(namespace);
        if length == 0 || self.namespaces.intersects(added) {
            return None;
        }
        self.namespaces = self.namespaces.union(added);
        self.row_length = end;
        self.batch.spans.push(Span { namespace, start, end });
        Some(())
    }

    /// Makes a row of the spans given since the last one.
    #[inline(always)]
    pub fn end_row(&mut self, tag: &[u8]) {
        let batch = &mut *self.batch;
        if !tag.is_empty() {
            batch.tags.extend_from_slice(tag);
        }
        let features = self.row_start.saturating_add(self.row_length as usize);
        batch.rows.push(RowEnd {
            features,
            spans: batch.spans.len(),
            tags: batch.tags.len(),
            namespaces: self.namespaces,
        });
        self.row_start = features;
        self.row_length = 0;
        self.namespaces = NamespaceSet::default();
    }

    /// Ends the load. Returns `None` unless the rows hold just the features that were added.
    #[inline(always)]
    pub fn finish(self) -> Option<()> {
        self.batch.open.start = self.batch.rows.last().copied().unwrap_or_default();
        (self.row_start == self.batch.indices.len()).then_some(())
    }
}

//! Changing and copying whole events.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Batch, EventEntry, EventHeader, Reading, RowEnd, RowHeader, SlotEntry, Span, stored_part};
use crate::util::namespace::NamespaceSet;

impl Batch {
    /// Adds copies of another batch's events.
    pub fn append(&mut self, other: &Self) {
        self.extend_events(other, 0..other.len(), 0);
    }

    /// The header of the event at `index`, to be changed.
    pub(crate) fn header_mut(&mut self, index: usize) -> &mut EventHeader {
        &mut self.events[index].header
    }

    /// Makes each row of each group an event.
    pub(crate) fn ungroup(&mut self) {
        self.events.clear();
        self.events.extend(self.row_headers.drain(..).enumerate().map(|(row, header)| EventEntry {
            rows_end: row + 1,
            slots_end: 0,
            header: header.as_example(),
        }));
    }

    /// Forgets the features' fields.
    pub(crate) fn drop_fields(&mut self) {
        self.fields.clear();
    }

    /// Leaves out the features of value 0, which tables keep and learners must not see, unless they are
    /// [bare values](crate::data::FieldKind::Category). The ids go too.
    pub(crate) fn drop_zeros(&mut self) {
        self.ids.clear();
        if self.notes.reading == Reading::Inferred {
            return;
        }
        // Unlike `any`, a fold has no early exit, so it is vectorized.
        let has_zero = self.values.iter().fold(false, |found, value| found | (*value == 0.0));
        if !has_zero {
            return;
        }
        let mut values = self.values.iter();
        self.names.retain(|_| values.next() != Some(&0.0));
        let mut values = self.values.iter();
        self.fields.retain(|_| values.next() != Some(&0.0));
        // Where the previous row ended before and after its zeros were dropped.
        let mut old = RowEnd::default();
        let mut new = RowEnd::default();
        for row in &mut self.rows {
            let first = new.features;
            new.namespaces = NamespaceSet::default();
            for at in old.spans..row.spans {
                let span = self.spans[at];
                let start = (new.features - first) as u32;
                for feature in old.features + span.start as usize..old.features + span.end as usize {
                    let value = self.values[feature];
                    // Every feature is copied, and the next one overwrites a zero.
                    self.indices[new.features] = self.indices[feature];
                    self.values[new.features] = value;
                    new.features += usize::from(value != 0.0);
                }
                let end = (new.features - first) as u32;
                if start < end {
                    self.spans[new.spans] = Span { namespace: span.namespace, start, end };
                    new.spans += 1;
                    new.namespaces.insert(span.namespace);
                }
            }
            new.tags = row.tags;
            old = core::mem::replace(row, new);
        }
        self.indices.truncate(new.features);
        self.values.truncate(new.features);
        self.spans.truncate(new.spans);
        self.open.start = new;
    }

    /// Adds copies of some of another batch's events, with `lines` added to their line numbers. No row may be
    /// open.
    pub(crate) fn extend_events(&mut self, other: &Self, events: Range<usize>, lines: u64) {
        self.notes.extend(&other.notes);
        let from = other.position(events.start);
        let to = other.position(events.end);
        let here = self.position(self.len());
        let features = from.row.features..to.row.features;
        if features.start < other.ids.len() {
            self.fill_ids();
            self.ids.extend_from_slice(&other.ids[features.start..features.end.min(other.ids.len())]);
        }
        self.extend_fields(stored_part(&other.fields, features.clone()));
        self.indices.extend_from_slice(&other.indices[features.clone()]);
        self.values.extend_from_slice(&other.values[features.clone()]);
        self.names.extend_from_slice(other.names.get(features).unwrap_or_default());
        self.spans.extend_from_slice(&other.spans[from.row.spans..to.row.spans]);
        self.tags.extend_from_slice(&other.tags[from.row.tags..to.row.tags]);
        self.rows.extend(other.rows[from.rows..to.rows].iter().map(|end| RowEnd {
            features: end.features - from.row.features + here.row.features,
            spans: end.spans - from.row.spans + here.row.spans,
            tags: end.tags - from.row.tags + here.row.tags,
            namespaces: end.namespaces,
        }));
        self.open.start = self.rows.last().copied().unwrap_or_default();
        let row_headers = other.row_headers.get(from.rows..to.rows).unwrap_or_default();
        self.row_headers
            .extend(row_headers.iter().map(|header| RowHeader { line: header.line + lines, ..*header }));
        for SlotEntry { outcome, allowed } in &other.slots[from.slots..to.slots] {
            self.push_slot(*outcome, other.allowed[allowed.clone()].iter().copied());
        }
        self.lists.extend(&other.lists, events.clone(), self.events.len());
        self.events.extend(other.events[events].iter().map(|event| EventEntry {
            rows_end: event.rows_end - from.rows + here.rows,
            slots_end: event.slots_end - from.slots + here.slots,
            header: EventHeader { line: event.header.line + lines, ..event.header },
        }));
    }

    /// Starts loading the start of an event's rows and features into the cache.
    #[inline]
    pub(crate) fn prefetch(&self, event: usize) {
        let from = self.position(event);
        let to = self.position(event + 1);
        prefetch_range(&self.rows, from.rows..to.rows);
        prefetch_range(&self.spans, from.row.spans..to.row.spans);
        prefetch_range(&self.indices, from.row.features..to.row.features);
        prefetch_range(&self.values, from.row.features..to.row.features);
    }

    /// About what the events before `event` cost to copy: 1 for a feature or a byte of a tag, and 8 for a
    /// row.
    pub(crate) fn size_before(&self, event: usize) -> usize {
        let position = self.position(event);
        position.row.features + position.row.tags + 8 * position.rows
    }

    /// Makes room to grow `factor`-fold, if there is that much memory. Returns the addresses of the arrays.
    pub(crate) fn reserve_for_growth(&mut self, factor: f64) -> [Range<*const u8>; 8] {
        [
            reserve(&mut self.indices, factor),
            reserve(&mut self.values, factor),
            reserve(&mut self.fields, factor),
            reserve(&mut self.ids, factor),
            reserve(&mut self.spans, factor),
            reserve(&mut self.rows, factor),
            reserve(&mut self.row_headers, factor),
            reserve(&mut self.events, factor),
        ]
    }

    /// Where the event at index `event` starts. That may be one past the last.
    fn position(&self, event: usize) -> Position {
        let before = event.checked_sub(1).map(|before| &self.events[before]);
        let rows = before.map_or(0, |event| event.rows_end);
        let slots = before.map_or(0, |event| event.slots_end);
        Position {
            rows,
            slots,
            row: rows.checked_sub(1).map_or_else(RowEnd::default, |last| self.rows[last]),
        }
    }
}

/// Where an event starts in each array.
struct Position {
    rows: usize,
    slots: usize,
    /// The end of the row before its first.
    row: RowEnd,
}

/// Starts loading the first cache lines of some items.
#[inline]
fn prefetch_range<T>(items: &[T], range: Range<usize>) {
    const CACHE_LINE: usize = 64;
    const MAX_LINES: usize = 32;
    for at in range.step_by((CACHE_LINE / size_of::<T>()).max(1)).take(MAX_LINES) {
        crate::kernel::prefetch(items, at);
    }
}

/// Tries to make room for `factor` times the items, and returns the addresses of the array.
fn reserve<T>(items: &mut Vec<T>, factor: f64) -> Range<*const u8> {
    // Failing does no harm: the factor is a guess, and the array can still grow as it fills.
    let _ = items.try_reserve_exact((items.len() as f64 * (factor - 1.0)) as usize);
    items.as_ptr().cast()..items.as_ptr().wrapping_add(items.capacity()).cast()
}

//! What datasets need of a batch and streams of text do not: 64-bit ids, labels on rows, and copies of events.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Batch, EventEntry, EventHeader, Label, RowEnd, SlotEntry, Span};

/// What a row of a group has of its own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RowHeader {
    pub label: Option<f32>,
    pub weight: f32,
    pub line: u64,
}

impl RowHeader {
    /// The row as an example.
    pub fn as_example(&self) -> EventHeader {
        let label = self.label.map_or(Label::None, |target| Label::Value { target, initial: 0.0 });
        EventHeader { has_shared: false, label, weight: self.weight, line: self.line }
    }
}

impl Batch {
    /// The values of all rows' features.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// What the source called each feature, if that was a number: a libsvm column or a MultiSlot id. Otherwise
    /// its hash.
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
        let events = if self.row_headers.is_empty() { &self.events[..] } else { &[] };
        let headers =
            self.row_headers.iter().map(RowHeader::as_example).chain(events.iter().map(|event| event.header));
        headers.map(|header| (header.label, header.weight))
    }

    /// Adds a feature whose id may not be its index.
    #[inline]
    pub(crate) fn push_with_id(&mut self, index: u32, value: f32, id: u64) {
        self.fill_ids();
        self.ids.push(id);
        self.push(index, value);
    }

    #[inline]
    pub(crate) fn fill_ids(&mut self) {
        if self.ids.len() < self.indices.len() {
            self.ids.extend(self.indices[self.ids.len()..].iter().map(|&index| u64::from(index)));
        }
    }

    /// The ids and values added since the last row.
    pub(crate) fn open_features(&self) -> impl ExactSizeIterator<Item = (u64, f32)> {
        let id = |at: usize| self.ids.get(at).copied().unwrap_or(self.indices[at].into());
        (self.open.start.features..self.indices.len()).map(move |at| (id(at), self.values[at]))
    }

    /// Forgets the features added since the last row.
    pub(crate) fn abandon_row(&mut self) {
        let start = self.open.start;
        self.indices.truncate(start.features);
        self.values.truncate(start.features);
        self.names.truncate(start.features);
        self.ids.truncate(start.features);
        self.spans.truncate(start.spans);
        self.open = super::OpenRow { start, ..Default::default() };
    }

    /// Describes the row just ended, as one of a group.
    pub(crate) fn push_row_header(&mut self, grade: RowHeader) {
        self.row_headers.push(grade);
    }

    pub(crate) fn header_mut(&mut self, event: usize) -> &mut EventHeader {
        &mut self.events[event].header
    }

    /// Makes each row of each group an event.
    pub(crate) fn ungroup(&mut self) {
        self.events.clear();
        let entry = |(row, grade): (usize, RowHeader)| EventEntry {
            rows_end: row + 1,
            slots_end: 0,
            header: grade.as_example(),
        };
        self.events.extend(self.row_headers.drain(..).enumerate().map(entry));
    }

    /// Leaves out the features of value 0, which tables keep and learners must not see. The ids go too.
    pub(crate) fn drop_zeros(&mut self) {
        self.ids.clear();
        if !self.values.iter().fold(false, |found, value| found | (*value == 0.0)) {
            return;
        }
        let mut values = self.values.iter();
        self.names.retain(|_| values.next() != Some(&0.0));
        let (mut old, mut new) = (RowEnd::default(), RowEnd::default());
        for row in &mut self.rows {
            let first = new.features;
            new.namespaces = Default::default();
            for at in old.spans..row.spans {
                let (span, start) = (self.spans[at], (new.features - first) as u32);
                for feature in old.features + span.start as usize..old.features + span.end as usize {
                    let value = self.values[feature];
                    (self.indices[new.features], self.values[new.features]) = (self.indices[feature], value);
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

    /// Adds copies of another batch's events.
    pub fn append(&mut self, other: &Self) {
        self.extend_events(other, 0..other.len(), 0);
    }

    /// Adds copies of some of another batch's events, `lines` further down. No row may be open.
    pub(crate) fn extend_events(&mut self, other: &Self, events: Range<usize>, lines: u64) {
        let (from, to) = (other.position(events.start), other.position(events.end));
        let here = self.position(self.len());
        let features = from.row.features..to.row.features;
        if features.start < other.ids.len() {
            self.fill_ids();
            self.ids.extend_from_slice(&other.ids[features.start..features.end.min(other.ids.len())]);
        }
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
            .extend(row_headers.iter().map(|grade| RowHeader { line: grade.line + lines, ..*grade }));
        for SlotEntry { outcome, allowed } in &other.slots[from.slots..to.slots] {
            self.push_slot(*outcome, other.allowed[allowed.clone()].iter().copied());
        }
        self.events.extend(other.events[events].iter().map(|event| EventEntry {
            rows_end: event.rows_end - from.rows + here.rows,
            slots_end: event.slots_end - from.slots + here.slots,
            header: EventHeader { line: event.header.line + lines, ..event.header },
        }));
    }

    /// Starts loading the start of an event's rows and features into the cache.
    #[inline]
    pub(crate) fn prefetch(&self, event: usize) {
        fn lines<T>(items: &[T], range: Range<usize>) {
            range
                .step_by((64 / size_of::<T>()).max(1))
                .take(32)
                .for_each(|at| crate::kernel::prefetch(items, at));
        }
        let (from, to) = (self.position(event), self.position(event + 1));
        lines(&self.rows, from.rows..to.rows);
        lines(&self.spans, from.row.spans..to.row.spans);
        lines(&self.indices, from.row.features..to.row.features);
        lines(&self.values, from.row.features..to.row.features);
    }

    /// The features and rows before `event`, which is about what they cost to copy.
    pub(crate) fn size_before(&self, event: usize) -> usize {
        let position = self.position(event);
        position.row.features + position.row.tags + 8 * position.rows
    }

    /// Makes room to grow `factor`-fold, if there is that much memory. Returns the addresses of the arrays.
    pub(crate) fn reserve_for_growth(&mut self, factor: f64) -> [Range<*const u8>; 7] {
        fn reserve<T>(items: &mut Vec<T>, factor: f64) -> Range<*const u8> {
            // The factor is a guess, and the array can still grow as it fills.
            let _ = items.try_reserve_exact((items.len() as f64 * (factor - 1.0)) as usize);
            items.as_ptr().cast()..items.as_ptr().wrapping_add(items.capacity()).cast()
        }
        [
            reserve(&mut self.indices, factor),
            reserve(&mut self.values, factor),
            reserve(&mut self.ids, factor),
            reserve(&mut self.spans, factor),
            reserve(&mut self.rows, factor),
            reserve(&mut self.row_headers, factor),
            reserve(&mut self.events, factor),
        ]
    }

    fn position(&self, event: usize) -> Position {
        let before = event.checked_sub(1).map(|before| &self.events[before]);
        let (rows, slots) = before.map_or((0, 0), |event| (event.rows_end, event.slots_end));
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
    row: RowEnd,
}

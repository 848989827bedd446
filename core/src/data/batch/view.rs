//! Borrowed events and rows.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    Batch, FeatureName, Label, ListedAction, NamespaceSet, Outcome, RowEnd, RowHeader, SlotEntry, Span,
    stored_part,
};
use crate::data::{FieldId, FieldKind};
use crate::util::math::scatter;

/// One example, or one decision with its actions.
#[derive(Debug, Clone, Copy)]
pub struct Event<'a> {
    /// The context, which is empty if the event has none.
    pub(crate) shared: Row<'a>,
    /// A row for each action. A plain example is one action with no context.
    pub(crate) actions: Rows<'a>,
    pub(crate) slots: Slots<'a>,
    pub(crate) label: Label,
    /// The numbered actions that are on offer, in rising order. It is empty if all are.
    pub(crate) listed: &'a [ListedAction],
    /// The cost that was learned earlier for this same decision, which the label's cost corrects.
    pub(crate) replaces: Option<f32>,
    /// Whether the learner's own policy drew the outcome, so that its loss is known without ranking the actions again.
    pub(crate) is_on_policy: bool,
    /// Whether its log says that the default policy made the decision, which then needs no correction.
    pub(crate) by_default_policy: bool,
    pub(crate) weight: f32,
    pub(crate) line: u64,
    /// Whether it has the shape [`Named`](crate::data::Shape::Named).
    pub(crate) names_action: bool,
}

impl<'a> Event<'a> {
    /// An unlabelled decision among `actions`, which may have been parsed long before `context`.
    pub fn decision(context: Row<'a>, actions: Rows<'a>) -> Self {
        let slots = Slots { rows: actions.slice(0..0), entries: &[], allowed: &[] };
        Self {
            shared: context,
            actions,
            slots,
            label: Label::None,
            listed: &[],
            replaces: None,
            is_on_policy: false,
            by_default_policy: false,
            weight: 1.0,
            line: 1,
            names_action: false,
        }
    }

    /// The same decision with what came of it.
    #[must_use]
    pub fn with_outcome(self, outcome: Outcome) -> Self {
        Self { label: Label::Outcome(outcome), ..self }
    }

    /// Whether a policy like the learner's made the decision, so that it cannot be confounded.
    #[inline]
    pub(crate) fn is_own_decision(&self) -> bool {
        self.is_on_policy || self.by_default_policy
    }

    /// The context's row, and then each action's.
    pub(crate) fn context_and_actions(&self) -> impl Iterator<Item = Row<'a>> + use<'a> {
        [self.shared].into_iter().chain(self.actions.iter())
    }

    /// The numbers, from 0, of the actions on offer among so many numbered `actions`.
    #[inline]
    pub(crate) fn offered(&self, actions: u32) -> impl ExactSizeIterator<Item = u32> + use<'a> {
        let listed = self.listed;
        let count = if listed.is_empty() { actions } else { listed.len() as u32 };
        (0..count).map(move |at| listed.get(at as usize).map_or(at, |listed| listed.action))
    }

    /// The position of an action among those on offer, unless it is not one of them.
    #[inline]
    pub(crate) fn position_of(&self, action: u32) -> Option<u32> {
        if self.listed.is_empty() {
            return Some(action);
        }
        self.listed.binary_search_by_key(&action, |listed| listed.action).ok().map(|position| position as u32)
    }

    /// The label. Slots have their own: see [`Self::slot_outcomes`].
    pub fn label(&self) -> Label {
        self.label
    }

    /// The importance weight.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// What came of each slot.
    pub fn slot_outcomes(&self) -> impl Iterator<Item = Option<Outcome>> + use<'a> {
        self.slots.entries.iter().map(|slot| slot.outcome)
    }

    /// The line on which the event starts.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// The features of an example, an action, a slot or a context.
#[derive(Debug, Clone, Copy, Default)]
pub struct Row<'a> {
    pub(crate) indices: &'a [u32],
    pub(crate) values: &'a [f32],
    /// The batch that it is in, which has its fields. A slice of those would slow the learners that need none.
    batch: Option<&'a Batch>,
    /// The features' names, or none unless the parser kept them.
    pub(crate) names: &'a [FeatureName],
    pub(crate) spans: &'a [Span],
    pub(crate) namespaces: NamespaceSet,
    pub(crate) tag: &'a [u8],
}

impl<'a> Row<'a> {
    /// A row that has only a tag.
    pub(crate) fn named(tag: &'a [u8]) -> Self {
        Self { tag, ..Self::default() }
    }

    /// The number of features.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether there is no feature.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// A hash of its features that are not 0, with their values, in any order.
    pub(crate) fn digest(&self) -> u32 {
        digest(self.indices, self.values)
    }

    /// A hash of the feature `at` this place, with its value.
    #[inline]
    pub(crate) fn hash_at(&self, at: usize) -> u32 {
        hash_feature(self.indices[at], self.values[at])
    }

    /// Where the features of `namespace` are. The range is empty if the row has none.
    pub(crate) fn find(&self, namespace: u8) -> Range<usize> {
        self.spans.iter().find(|span| span.namespace == namespace).map_or(0..0, Span::range)
    }

    /// Calls `visit` with each feature's index, value and field, in the row's order. It works whether or not
    /// the fields were kept.
    #[inline]
    pub(crate) fn for_each_feature(&self, mut visit: impl FnMut(u32, f32, FieldId)) {
        let fields = self.stored_fields();
        for (at, (&index, &value)) in self.indices.iter().zip(self.values).enumerate() {
            visit(index, value, known(fields, at).unwrap_or_else(|| self.guess_field(at)));
        }
    }

    /// The field of the feature `at` this place, whether or not it was kept.
    #[inline]
    pub(crate) fn field(&self, at: usize) -> FieldId {
        self.kept_field(at).unwrap_or_else(|| self.guess_field(at))
    }

    /// The field of the feature `at` this place, if it was kept.
    #[inline(always)]
    pub(crate) fn kept_field(&self, at: usize) -> Option<FieldId> {
        known(self.stored_fields(), at)
    }

    /// Whether its batch stores any fields.
    #[inline(always)]
    pub(super) fn may_have_fields(&self) -> bool {
        self.batch.is_some_and(|batch| !batch.fields.is_empty())
    }

    /// The fields of the first features, as far as they are stored.
    #[inline(always)]
    pub(super) fn stored_fields(&self) -> &'a [FieldId] {
        let Some(batch) = self.batch.filter(|batch| !batch.fields.is_empty()) else { return &[] };
        let first = (self.indices.as_ptr().addr() - batch.indices.as_ptr().addr()) / size_of::<u32>();
        stored_part(&batch.fields, first..first + self.len())
    }

    /// Stands in for a field that was not kept. A feature of value 1 is a category of its namespace, and any
    /// other is a number.
    #[cold]
    fn guess_field(&self, at: usize) -> FieldId {
        if self.values[at] != 1.0 {
            return FieldId::new(FieldKind::Number, self.indices[at]);
        }
        let span = self.spans.iter().find(|span| at < span.end as usize);
        FieldId::unnamed_category(span.map_or(0, |span| span.namespace.into()))
    }
}

/// See [`Row::digest`].
#[inline(always)]
pub(crate) fn digest(indices: &[u32], values: &[f32]) -> u32 {
    let hash = |(index, value): (&u32, &f32)| hash_feature(*index, *value) * u32::from(*value != 0.0);
    indices.iter().zip(values).map(hash).fold(0, u32::wrapping_add)
}

#[inline(always)]
fn hash_feature(index: u32, value: f32) -> u32 {
    scatter(scatter(index) ^ value.to_bits())
}

/// The field `at` this place, unless it is missing or unknown.
#[inline(always)]
fn known(fields: &[FieldId], at: usize) -> Option<FieldId> {
    fields.get(at).copied().filter(|field| field.is_known())
}

/// Consecutive rows of a batch.
#[derive(Debug, Clone, Copy)]
pub struct Rows<'a> {
    batch: &'a Batch,
    start: usize,
    end: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(batch: &'a Batch, range: Range<usize>) -> Self {
        Self { batch, start: range.start, end: range.end }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.end - self.start
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }

    /// The rows, in order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Row<'a>> {
        (self.start..self.end).map(move |index| self.batch.row(index))
    }

    /// The row at `index`, counted from the first of these.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Row<'a> {
        debug_assert!(index < self.len());
        self.batch.row(self.start + index)
    }

    /// Some of the rows, counted from the first of these.
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        Self::new(self.batch, self.start + range.start..self.start + range.end)
    }

    /// The namespaces that any of the rows has.
    #[inline]
    pub(crate) fn namespaces(&self) -> NamespaceSet {
        let rows = &self.batch.rows[self.start..self.end];
        rows.iter().fold(NamespaceSet::default(), |all, row| all.union(row.namespaces))
    }

    /// The rows' own labels and weights, or none unless the rows are a group.
    #[inline]
    pub(crate) fn row_headers(&self) -> &'a [RowHeader] {
        self.batch.row_headers.get(self.start..self.end).unwrap_or_default()
    }

    /// The hashes of all the rows' features.
    #[inline]
    pub(crate) fn indices(&self) -> &'a [u32] {
        &self.batch.indices[self.extent(|end| end.features)]
    }

    /// The values of all the rows' features.
    #[inline]
    pub(crate) fn values(&self) -> &'a [f32] {
        &self.batch.values[self.extent(|end| end.features)]
    }

    /// Replaces `fields` with those of all the rows' features, whether or not they were kept.
    #[inline]
    pub(crate) fn copy_fields(&self, fields: &mut Vec<FieldId>) {
        let features = self.extent(|end| end.features);
        let stored = stored_part(&self.batch.fields, features.clone());
        fields.clear();
        if stored.len() == features.len() && stored.iter().fold(true, |all, field| all & field.is_known()) {
            fields.extend_from_slice(stored);
        } else {
            self.iter().for_each(|row| row.for_each_feature(|_, _, field| fields.push(field)));
        }
    }

    /// Where each row is in [`Self::indices`].
    #[inline]
    pub(crate) fn feature_ranges(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let first = self.extent(|end| end.features).start;
        let mut start = 0;
        self.batch.rows[self.start..self.end].iter().map(move |row| {
            let range = start..row.features - first;
            start = range.end;
            range
        })
    }

    /// One row's indices and values, which cost less to get than the whole row.
    #[inline(always)]
    pub(crate) fn features(&self, index: usize) -> (&'a [u32], &'a [f32]) {
        let range = self.slice(index..index + 1).extent(|end| end.features);
        (&self.batch.indices[range.clone()], &self.batch.values[range])
    }

    /// The spans of all the rows together.
    #[inline]
    pub(crate) fn spans(&self) -> &'a [Span] {
        &self.batch.spans[self.extent(|end| end.spans)]
    }

    /// The range that the rows take up in one of the batch's arrays. `offset` says where a row ends in it.
    #[inline]
    fn extent(&self, offset: impl Fn(&RowEnd) -> usize) -> Range<usize> {
        let start_of = |row: usize| row.checked_sub(1).map_or(0, |before| offset(&self.batch.rows[before]));
        start_of(self.start)..start_of(self.end)
    }
}

/// The slots of one event.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slots<'a> {
    pub rows: Rows<'a>,
    entries: &'a [SlotEntry],
    allowed: &'a [u32],
}

/// One position to fill with an action.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub row: Row<'a>,
    pub outcome: Option<Outcome>,
    /// The actions that may fill it, in rising order. It is empty when every action may.
    pub allowed: &'a [u32],
}

impl<'a> Slots<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = Slot<'a>> {
        self.rows.iter().zip(self.entries).map(move |(row, entry)| Slot {
            row,
            outcome: entry.outcome,
            allowed: &self.allowed[entry.allowed.clone()],
        })
    }
}

impl Batch {
    /// The event at `index`.
    ///
    /// # Panics
    /// If there is none.
    #[inline(always)]
    pub fn event(&self, index: usize) -> Event<'_> {
        let entry = &self.events[index];
        let before = index.checked_sub(1).map(|before| &self.events[before]);
        let first_row = before.map_or(0, |event| event.rows_end);
        let first_slot = before.map_or(0, |event| event.slots_end);
        let entries = &self.slots[first_slot..entry.slots_end];
        let actions = first_row + usize::from(entry.header.has_shared)..entry.rows_end - entries.len();
        Event {
            shared: if entry.header.has_shared { self.row(first_row) } else { Row::default() },
            slots: Slots {
                rows: Rows::new(self, actions.end..entry.rows_end),
                entries,
                allowed: &self.allowed,
            },
            actions: Rows::new(self, actions),
            label: entry.header.label,
            listed: self.lists.of(index),
            replaces: None,
            is_on_policy: false,
            by_default_policy: entry.header.by_default_policy,
            weight: entry.header.weight,
            line: entry.header.line,
            names_action: self.notes.names_actions,
        }
    }

    /// The first row of the event at `index`: its context, or its only row.
    #[inline(always)]
    pub(crate) fn first_row(&self, index: usize) -> Row<'_> {
        self.row(index.checked_sub(1).map_or(0, |before| self.events[before].rows_end))
    }

    #[inline(always)]
    fn row(&self, index: usize) -> Row<'_> {
        let end = &self.rows[index];
        let before = index.checked_sub(1).map(|before| &self.rows[before]);
        let features = before.map_or(0, |row| row.features)..end.features;
        let spans = before.map_or(0, |row| row.spans)..end.spans;
        let tag = before.map_or(0, |row| row.tags)..end.tags;
        Row {
            indices: &self.indices[features.clone()],
            values: &self.values[features.clone()],
            batch: Some(self),
            names: self.names.get(features).unwrap_or_default(),
            spans: &self.spans[spans],
            namespaces: end.namespaces,
            tag: self.tags.get(tag).unwrap_or_default(),
        }
    }
}

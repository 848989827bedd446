//! The actions that labels list. Few logs have any, so they are kept apart from the events.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Batch, ListedAction};

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct ActionLists {
    actions: Vec<ListedAction>,
    /// The position of each action's event. They rise.
    events: Vec<usize>,
}

impl ActionLists {
    /// The list of the event at `index`, which is empty if it has none.
    #[inline(always)]
    pub fn of(&self, index: usize) -> &[ListedAction] {
        if self.events.is_empty() { &[] } else { &self.actions[self.range_of(index..index + 1)] }
    }

    /// Keeps the lists of the first `events` events.
    pub fn truncate(&mut self, events: usize) {
        let end = self.range_of(0..events).end;
        self.actions.truncate(end);
        self.events.truncate(end);
    }

    /// Adds the lists of some of another batch's `events`, of which the first becomes the event at `first`.
    pub fn extend(&mut self, other: &Self, events: Range<usize>, first: usize) {
        let range = other.range_of(events.clone());
        self.actions.extend_from_slice(&other.actions[range.clone()]);
        self.events.extend(other.events[range].iter().map(|event| event - events.start + first));
    }

    #[inline(never)]
    fn range_of(&self, events: Range<usize>) -> Range<usize> {
        let start_of = |index: usize| self.events.partition_point(|event| *event < index);
        start_of(events.start)..start_of(events.end)
    }
}

impl Batch {
    /// Adds an action to the list of the event that is being built. They must come in rising order.
    pub(crate) fn push_listed(&mut self, action: ListedAction) {
        self.lists.actions.push(action);
        self.lists.events.push(self.events.len());
    }
}

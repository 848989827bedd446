//! Finding the context of a decision that has no shared row, and repeats it in each action.

use alloc::vec::Vec;

use super::Decision;
use crate::data::{Batch, Event, Row};
use crate::util::sort::sort_short;

/// The parts of a row that go to the context whole, or not at all.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ContextParts {
    Fields,
    /// As under `--vw_features`.
    Namespaces,
}

/// The working memory for finding a context.
#[derive(Debug, Clone, Default)]
pub(crate) struct ContextFinder {
    /// The parts that all actions so far have alike, sorted. Each is its key, above a hash of its features.
    common: Vec<u64>,
    /// The same for all the parts of one action.
    own: Vec<u64>,
}

impl ContextParts {
    /// Calls `visit` with the position of each feature, its namespace, and the key of its part.
    #[inline]
    fn for_each(self, row: &Row, mut visit: impl FnMut(usize, u8, u32)) {
        for span in row.spans {
            for at in span.range() {
                let key = match self {
                    Self::Fields => row.field(at).0,
                    Self::Namespaces => span.namespace.into(),
                };
                visit(at, span.namespace, key);
            }
        }
    }

    /// Replaces `parts` with those of a row.
    fn summarize(self, row: &Row, parts: &mut Vec<u64>) {
        parts.clear();
        self.for_each(row, |at, _, key| {
            let part = u64::from(key) << 32 | u64::from(row.hash_at(at));
            if !parts.last_mut().is_some_and(|last| absorb(last, part)) {
                parts.push(part);
            }
        });
        sort_short(parts);
        parts.dedup_by(|next, last| absorb(last, *next));
    }
}

impl ContextFinder {
    /// The event's decision. Where the parts that all actions have alike are its context, it is rebuilt in `rows`.
    pub fn find<'a>(&mut self, parts: ContextParts, event: &Event<'a>, rows: &'a mut Batch) -> Decision<'a> {
        if !event.shared.is_empty() || event.actions.len() == 1 {
            return Decision::of(event);
        }
        let first = event.actions.get(0);
        parts.summarize(&first, &mut self.common);
        for action in event.actions.iter().skip(1) {
            parts.summarize(&action, &mut self.own);
            self.common.retain(|part| self.own.binary_search(part).is_ok());
            if self.common.is_empty() {
                return Decision::of(event);
            }
        }
        rows.clear();
        self.push_row(parts, &first, true, rows);
        rows.end_row(event.tag());
        for action in event.actions.iter() {
            self.push_row(parts, &action, false, rows);
            rows.end_row(&[]);
        }
        Decision::of_rows(rows)
    }

    /// Adds the features of a `row` that are in the context, or those that are not, to the open one of `rows`.
    fn push_row(&self, parts: ContextParts, row: &Row, is_context: bool, rows: &mut Batch) {
        let mut open_namespace = None;
        parts.for_each(row, |at, namespace, key| {
            let is_common = self.common.binary_search_by_key(&key, |part| (part >> 32) as u32).is_ok();
            if is_common == is_context {
                if let Some(ended) = open_namespace.replace(namespace).filter(|open| *open != namespace) {
                    rows.end_span(ended);
                }
                rows.push(row.indices[at], row.values[at]);
                rows.push_field(row.field(at));
            }
        });
        rows.end_span(open_namespace.unwrap_or_default());
    }
}

/// Adds the hash of `more` to that of `part` if they have one key, and returns whether they do.
#[inline]
fn absorb(part: &mut u64, more: u64) -> bool {
    let has_same_key = *part >> 32 == more >> 32;
    if has_same_key {
        *part = more >> 32 << 32 | u64::from((*part as u32).wrapping_add(more as u32));
    }
    has_same_key
}

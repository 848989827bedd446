//! The records of one instance id, made into one by PaddlePaddle's rules.

use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;

use super::Schema;
use super::record::{SlotValues, content_of, put_content};
use crate::util::limits::MAX_INSTANCE_BYTES;

/// Why the records of an id were not merged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rejection {
    /// There are more or fewer records than the merge size.
    WrongSize,
    /// Two records have values in one sparse slot.
    SlotConflict,
    /// Together the records are over [`MAX_INSTANCE_BYTES`].
    TooLarge,
}

impl Rejection {
    /// Every reason.
    pub const ALL: [Self; 3] = [Self::WrongSize, Self::SlotConflict, Self::TooLarge];

    /// The reason's name in a file of rejects.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongSize => "wrong_size",
            Self::SlotConflict => "slot_conflict",
            Self::TooLarge => "too_large",
        }
    }
}

/// Merges one group of records after another.
///
/// The content is the first record's. A slot comes from the record that has a value other than 0 in it, or if it is
/// dense, from the last that has.
#[doc(hidden)]
#[derive(Debug, Clone)]
pub struct Merger {
    schema: Arc<Schema>,
    /// The number of records that a group must have, or 0 for any.
    size: usize,
    /// The group's records, end to end.
    bytes: Vec<u8>,
    /// Where each record ends in `bytes`.
    ends: Vec<usize>,
    /// For each used slot, the values that the merged record is to have.
    chosen: Vec<ChosenValues>,
    has_conflict: bool,
    merged: Vec<u8>,
}

/// A slot's values in one of the group's records.
#[derive(Debug, Clone, Default)]
struct ChosenValues {
    count: usize,
    /// Where they are in [`Merger::bytes`]. It is empty if they are all 0.
    range: Range<usize>,
}

impl Merger {
    /// A merger for groups that must have exactly `size` records. With 0, any number will do.
    pub fn new(schema: Arc<Schema>, size: usize) -> Self {
        Self {
            chosen: alloc::vec![ChosenValues::default(); schema.used().count()],
            schema,
            size,
            bytes: Vec::new(),
            ends: Vec::new(),
            has_conflict: false,
            merged: Vec::new(),
        }
    }

    /// Starts the next group.
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
        self.chosen.fill(ChosenValues::default());
        self.has_conflict = false;
    }

    /// Adds an [`Instance::record`](super::Instance::record) to the group. After an error no further record can
    /// save the group, so the rest need not be held.
    pub fn add(&mut self, record: &[u8]) -> Result<(), Rejection> {
        /// The bytes that it takes to keep track of a record.
        const OVERHEAD: usize = 32;
        let start = self.bytes.len();
        self.bytes.extend_from_slice(record);
        self.ends.push(self.bytes.len());
        for ((slot, values), chosen) in self.schema.slots_of(record).zip(&mut self.chosen) {
            if !values.bytes.is_empty() {
                self.has_conflict |= !chosen.range.is_empty() && !slot.dense;
                let at = start + (values.bytes.as_ptr().addr() - record.as_ptr().addr());
                *chosen = ChosenValues { count: values.count, range: at..at + values.bytes.len() };
            } else if chosen.count == 0 {
                chosen.count = values.count;
            }
        }
        // Where a size is asked for, a wrong size is named before a conflict, so that must wait for the group's end.
        if self.size == 0 && self.has_conflict {
            Err(Rejection::SlotConflict)
        } else if self.size > 0 && self.ends.len() > self.size {
            Err(Rejection::WrongSize)
        } else if self.bytes.len() + OVERHEAD * self.ends.len() > MAX_INSTANCE_BYTES {
            Err(Rejection::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Merges the group into one record.
    pub fn merge(&mut self) -> Result<&[u8], Rejection> {
        if self.size > 0 && self.ends.len() != self.size {
            return Err(Rejection::WrongSize);
        }
        if self.has_conflict {
            return Err(Rejection::SlotConflict);
        }
        self.merged.clear();
        put_content(content_of(&self.bytes), &mut self.merged);
        for ChosenValues { count, range } in &self.chosen {
            SlotValues { count: *count, bytes: &self.bytes[range.clone()] }.put(&mut self.merged);
        }
        Ok(&self.merged)
    }

    /// The group's records, as they were added.
    pub fn records(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(start, end)| &self.bytes[*start..*end])
    }
}

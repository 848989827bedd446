//! The records of one instance id, made into one by PaddlePaddle's rules.

use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;

use super::Schema;
use super::record::{Values, put_content};
use crate::util::limits::MAX_INSTANCE_BYTES;

/// Why the records of an id were not merged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rejection {
    /// There are more or fewer than the merge size.
    WrongSize,
    /// Two have values in one sparse slot.
    SlotConflict,
    /// Together they are over [`MAX_INSTANCE_BYTES`].
    TooLarge,
}

impl Rejection {
    /// Every reason.
    pub const ALL: [Self; 3] = [Self::WrongSize, Self::SlotConflict, Self::TooLarge];

    /// The name in a rejects file.
    pub fn name(self) -> &'static str {
        ["wrong_size", "slot_conflict", "too_large"][self as usize]
    }
}

/// Merges one group of records after another.
///
/// The content is the first record's. A slot comes from the record that has a value other than 0 in it, or if it is
/// dense, from the last that has.
#[derive(Debug, Clone)]
pub struct Merger {
    schema: Arc<Schema>,
    size: usize,
    /// The group's records, end to end.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// For each slot, the count and where in `bytes` the values are.
    chosen: Vec<(usize, Range<usize>)>,
    has_conflict: bool,
    merged: Vec<u8>,
}

impl Merger {
    /// Groups must have exactly `size` records. With 0, any number will do.
    pub fn new(schema: Arc<Schema>, size: usize) -> Self {
        let chosen = alloc::vec![(0, 0..0); schema.used().count()];
        let (bytes, ends, merged) = Default::default();
        Self { schema, size, bytes, ends, chosen, has_conflict: false, merged }
    }

    /// Starts the next group.
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
        self.chosen.fill((0, 0..0));
        self.has_conflict = false;
    }

    /// Adds an [`Instance::record`](super::Instance::record) to the group. After an error no further record can
    /// save the group, so the rest need not be held.
    pub fn add(&mut self, record: &[u8]) -> Result<(), Rejection> {
        /// What it takes to keep track of a record.
        const OVERHEAD: usize = 32;
        let start = self.bytes.len();
        self.bytes.extend_from_slice(record);
        self.ends.push(self.bytes.len());
        for ((slot, values), chosen) in self.schema.open(record).1.zip(&mut self.chosen) {
            if !values.bytes.is_empty() {
                self.has_conflict |= !chosen.1.is_empty() && !slot.dense;
                let at = start + (values.bytes.as_ptr().addr() - record.as_ptr().addr());
                *chosen = (values.count, at..at + values.bytes.len());
            } else if chosen.0 == 0 {
                chosen.0 = values.count;
            }
        }
        match self.size {
            0 if self.has_conflict => Err(Rejection::SlotConflict),
            size @ 1.. if self.ends.len() > size => Err(Rejection::WrongSize),
            _ if self.bytes.len() + OVERHEAD * self.ends.len() > MAX_INSTANCE_BYTES => {
                Err(Rejection::TooLarge)
            }
            _ => Ok(()),
        }
    }

    /// The group as one record.
    pub fn merge(&mut self) -> Result<&[u8], Rejection> {
        if self.size > 0 && self.ends.len() != self.size {
            return Err(Rejection::WrongSize);
        }
        if self.has_conflict {
            return Err(Rejection::SlotConflict);
        }
        self.merged.clear();
        put_content(self.schema.open(&self.bytes).0, &mut self.merged);
        for (count, range) in &self.chosen {
            Values { count: *count, bytes: &self.bytes[range.clone()] }.put(&mut self.merged);
        }
        Ok(&self.merged)
    }

    /// The group's records, as they were added.
    pub fn records(&self) -> impl Iterator<Item = &[u8]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(start, end)| &self.bytes[*start..*end])
    }
}

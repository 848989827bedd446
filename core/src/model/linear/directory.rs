//! Which slots of a compact table are in use, and where each is kept.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};

use super::aligned::AlignedFloats;
use crate::kernel::{Bucket, MAX_PROBES, NO_PLACE, Places, TableMut};

/// A table with more than one slot in this many in use is quicker without a directory, and not much larger.
const MIN_SLOTS_PER_USED: usize = 16;
/// The buckets double when they have this many entries on average. One in twenty has then overflowed.
const MAX_LOAD: usize = 4;
const FIRST_BUCKETS: usize = 64;
const BUCKET_FLOATS: usize = size_of::<Bucket>() / size_of::<f32>();

/// Gives out the places of a table from its start on, as slots come into use.
///
/// The heads of one term stay side by side, so slots come in groups of `2^group_bits`. The directory knows each group
/// by its first slot and its first place.
#[derive(Debug, Clone)]
pub(super) struct Directory {
    /// Room for the most buckets that there can be. Pages that are not in use stay untouched.
    memory: AlignedFloats,
    buckets: usize,
    /// The slot of each group in use, in the order of their places. The group at [`NO_PLACE`] is not listed.
    slots: Vec<u32>,
    slot_mask: u32,
    group_bits: u32,
    /// The terms of the decisions that have been scored through it.
    pub scored_terms: usize,
}

impl Directory {
    /// An empty directory for a table of `2^bits` slots, or `None` if there is not enough memory.
    pub fn new(bits: u32, group_bits: u32) -> Option<Self> {
        let max_buckets = (1usize << (bits - group_bits)) / MIN_SLOTS_PER_USED / MAX_LOAD;
        Some(Self {
            memory: AlignedFloats::zeros(max_buckets * BUCKET_FLOATS)?,
            buckets: FIRST_BUCKETS.min(max_buckets),
            slots: Vec::new(),
            slot_mask: u32::MAX >> (u32::BITS - bits),
            group_bits,
            scored_terms: 0,
        })
    }

    #[inline(always)]
    pub fn places(&self) -> Places<'_> {
        Places::new(cast_slice(&self.memory[..self.buckets * BUCKET_FLOATS]), self.slot_mask)
    }

    /// The slots in a group.
    #[inline]
    pub fn group_len(&self) -> usize {
        1 << self.group_bits
    }

    /// The number of places up to the last in use.
    #[inline]
    pub fn end(&self) -> usize {
        (self.slots.len() + 1) << self.group_bits
    }

    /// The most that [`Self::end`] can be.
    pub fn capacity(&self) -> usize {
        (self.memory.len() / BUCKET_FLOATS * MAX_LOAD + 1) << self.group_bits
    }

    /// The first slot and the first place of each group, in the order of the places.
    pub fn groups(&self) -> impl Iterator<Item = (usize, usize)> {
        self.slots.iter().zip(1..).map(|(slot, group)| (*slot as usize, group << self.group_bits))
    }

    /// The place of a group's first slot, which is given one if it has none. `None` says that the directory has
    /// become too full or too uneven to be quick. Only [`Self::groups`] may then be used.
    #[inline]
    pub fn find_or_insert(&mut self, hash: u32) -> Option<u32> {
        let place = self.places().find(hash);
        if place != NO_PLACE {
            return Some(place);
        }
        if self.slots.len() == self.buckets * MAX_LOAD {
            self.grow()?;
        }
        let slot = hash & self.slot_mask;
        let place = self.end() as u32;
        self.insert(slot, place)?;
        self.slots.push(slot);
        Some(place)
    }

    /// All the memory of the buckets.
    pub fn memory(&self) -> &[f32] {
        &self.memory
    }

    #[inline]
    fn insert(&mut self, slot: u32, place: u32) -> Option<()> {
        let first = self.places().first_bucket(slot);
        let mut buckets: TableMut<Bucket> =
            TableMut::new(cast_slice_mut(&mut self.memory[..self.buckets * BUCKET_FLOATS]));
        (0..MAX_PROBES).any(|probe| buckets.at(first, probe).insert(slot, place)).then_some(())
    }

    /// Doubles the buckets where they are.
    #[cold]
    fn grow(&mut self) -> Option<()> {
        /// The insertions by which loading their buckets is ahead.
        const LOOKAHEAD: usize = 16;
        self.memory.get_mut(..2 * self.buckets * BUCKET_FLOATS)?.fill(0.0);
        self.buckets *= 2;
        for group in 0..self.slots.len() {
            if let Some(&later) = self.slots.get(group + LOOKAHEAD) {
                self.places().prefetch(later);
            }
            self.insert(self.slots[group], (group as u32 + 1) << self.group_bits)?;
        }
        Some(())
    }
}

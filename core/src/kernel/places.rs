//! Looking up where a compact table keeps a slot.
//!
//! The directory is a hash table whose buckets are one cache line each. A lookup compares all of a bucket's slots at
//! once, and branches only if the slot is missing from a bucket that has overflowed into the next, as few have.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u32x8};

use super::{LANES, Table, prefetch};

/// The place of every slot that has none of its own. It holds zeros, and is never written.
pub(crate) const NO_PLACE: u32 = 0;

/// The most buckets that are tried for one slot.
pub(crate) const MAX_PROBES: u32 = 32;

/// The slots that a bucket holds. Its last lane has other uses.
const ENTRIES: usize = LANES - 1;

/// Some slots, each with its place.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bucket {
    /// The last lane counts the slots that have come to this bucket, with those that found it full.
    slots: [u32; LANES],
    /// The last lane, and each that is not in use, has [`NO_PLACE`].
    places: [u32; LANES],
}

impl Bucket {
    /// Adds a slot if there is room, and returns whether there was.
    #[inline]
    pub fn insert(&mut self, slot: u32, place: u32) -> bool {
        let count = self.slots[ENTRIES] as usize;
        self.slots[ENTRIES] += 1;
        if count < ENTRIES {
            self.slots[count] = slot;
            self.places[count] = place;
        }
        count < ENTRIES
    }

    #[inline(always)]
    fn has_overflowed(&self) -> bool {
        self.slots[ENTRIES] > ENTRIES as u32
    }
}

/// A view of the directory, for lookups.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Places<'a> {
    buckets: &'a [Bucket],
    /// The bits of a hash that are its slot.
    slot_mask: u32,
}

impl<'a> Places<'a> {
    /// The number of `buckets` is a power of two, and at least 2.
    #[inline(always)]
    pub fn new(buckets: &'a [Bucket], slot_mask: u32) -> Self {
        assert!(buckets.len() >= 2);
        Self { buckets, slot_mask }
    }

    /// The bucket at which the search for a slot starts, by Fibonacci hashing.
    #[inline(always)]
    pub fn first_bucket(self, hash: u32) -> u32 {
        (hash & self.slot_mask).wrapping_mul(0x9e37_79b1) >> (u32::BITS - self.buckets.len().ilog2())
    }

    /// The place of the slot of `hash`, or [`NO_PLACE`].
    pub fn find(self, hash: u32) -> u32 {
        let first = self.first_bucket(hash);
        for probe in 0..MAX_PROBES {
            let bucket = Table::new(self.buckets).at(first, probe);
            if let Some(lane) = bucket.slots[..ENTRIES].iter().position(|slot| *slot == hash & self.slot_mask)
            {
                return bucket.places[lane];
            }
            if !bucket.has_overflowed() {
                break;
            }
        }
        NO_PLACE
    }

    /// [`Self::find`] for each lane.
    #[inline(always)]
    pub fn find_lanes<S: Simd>(self, simd: S, hashes: &[u32; LANES]) -> [u32; LANES] {
        let mut places = [NO_PLACE; LANES];
        for (place, &hash) in places.iter_mut().zip(hashes) {
            let bucket = Table::new(self.buckets).at(self.first_bucket(hash), 0);
            let matches = u32x8::load_array_ref(simd, &bucket.slots).simd_eq(hash & self.slot_mask);
            let lane = (matches.to_bitmask() | 1 << ENTRIES).trailing_zeros() as usize;
            *place = bucket.places[lane % LANES];
            if bucket.has_overflowed() & (*place == NO_PLACE) {
                *place = self.find_past_overflow(hash);
            }
        }
        places
    }

    /// Starts loading the bucket of a slot.
    #[inline(always)]
    pub fn prefetch(self, hash: u32) {
        prefetch(self.buckets, self.first_bucket(hash) as usize);
    }

    #[cold]
    #[inline(never)]
    fn find_past_overflow(self, hash: u32) -> u32 {
        self.find(hash)
    }
}

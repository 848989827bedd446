//! A cache of parsed rows, keyed by their text.
//!
//! A log offers the same actions again and again, in the same words. Copying such a row costs a fraction of
//! parsing it. A row is only ever reused for the very same bytes, so the cache changes no result.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u8x32, u64x4};

use crate::data::Batch;

/// The longest text that is looked up. Longer ones seldom repeat, and would crowd out the rest.
pub(super) const MAX_CACHED_TEXT: usize = 1024;

/// The bytes of text that are hashed and compared at once.
const BLOCK: usize = 32;
const WORDS_PER_BLOCK: usize = BLOCK / 4;
/// The slots of the hash table.
const SLOTS: usize = 1 << 15;
/// The room for entries, in words of four bytes. It holds about 8,000 rows of ten features.
const CAPACITY: usize = 1 << 19;
/// More words than any entry has.
const MAX_ENTRY_WORDS: usize = 3 * MAX_CACHED_TEXT;
/// The lookups before any memory is allocated, so that a short job pays nothing.
const WARM_UP_LOOKUPS: u32 = 256;

/// A two-way set-associative cache of rows, which is emptied whenever it is full.
#[derive(Debug, Clone, Default)]
pub(super) struct RowCache {
    /// The hash table. An empty slot is 0. Any other has a hash's tag in its high bits, and in its low bits
    /// where its entry starts.
    sets: Vec<[u32; 2]>,
    /// The entries. Each is a text's length, the text with zeros to fill its last block, and its packed row.
    entries: Vec<u32>,
    /// A byte of each hash that has lately missed. A row is only inserted on its second miss, since most
    /// contexts come once.
    recent_misses: Vec<u8>,
    /// The lookups while it warms up, and then the insertions tried since it was emptied.
    attempts: u32,
}

/// What came of looking up a text.
pub(super) enum Lookup {
    /// Its features have been added to the open row.
    Hit,
    /// It is not in the cache.
    Miss,
    /// It has missed before. Once it is parsed, [`RowCache::insert`] it under this hash.
    RepeatedMiss(TextHash),
}

impl RowCache {
    /// Looks up the first `length` bytes of `padded`, and on a hit fills the batch's open row, which must be
    /// empty. A text that is not followed by the rest of its last block always misses.
    #[inline(always)]
    pub fn look_up<S: Simd>(&mut self, simd: S, padded: &[u8], length: usize, batch: &mut Batch) -> Lookup {
        let Some([blocks @ .., last]) = padded.as_chunks().0.get(..=length / BLOCK) else {
            return Lookup::Miss;
        };
        let is_inside = u8x32::from_fn(simd, |at| at as u8).simd_lt((length % BLOCK) as u8);
        let last = is_inside.select(u8x32::load_array_ref(simd, last), u8x32::splat(simd, 0));
        let hash = TextHash::new(blocks, last);
        let Some(set) = self.sets.get(hash.set()) else {
            self.attempts += 1;
            if self.attempts == WARM_UP_LOOKUPS {
                self.reset();
            }
            return Lookup::Miss;
        };
        let has_tag = |slot: u32| (slot ^ hash.tag()) < CAPACITY as u32;
        let slot = if has_tag(set[0]) { set[0] } else { set[1] };
        if has_tag(slot)
            && let [cached_length, entry @ ..] = &self.entries[slot as usize % CAPACITY..]
            && *cached_length as usize == length
        {
            let (cached, row) = entry.split_at((blocks.len() + 1) * WORDS_PER_BLOCK);
            let cached = bytemuck::cast_slice(cached).as_chunks().0;
            let mut differences = last ^ u8x32::load_array_ref(simd, &cached[blocks.len()]);
            for (block, cached) in blocks.iter().zip(cached) {
                differences |= u8x32::load_array_ref(simd, block) ^ u8x32::load_array_ref(simd, cached);
            }
            if differences.simd_eq(0).all_true() {
                batch.unpack_row(row);
                return Lookup::Hit;
            }
        }
        let last_miss = core::mem::replace(&mut self.recent_misses[hash.miss_index()], hash.miss_byte());
        if last_miss == hash.miss_byte() { Lookup::RepeatedMiss(hash) } else { Lookup::Miss }
    }

    /// Stores the batch's open row under `text`, if its set has room.
    #[inline(never)]
    pub fn insert(&mut self, hash: TextHash, text: &[u8], batch: &Batch) {
        // Emptying makes way for new actions.
        if self.attempts == SLOTS as u32 || self.entries.len() + MAX_ENTRY_WORDS > CAPACITY {
            self.reset();
        }
        self.attempts += 1;
        if let Some(slot) = self.sets[hash.set()].iter_mut().find(|slot| **slot == 0) {
            *slot = hash.tag() | self.entries.len() as u32;
            self.entries.push(text.len() as u32);
            let start = self.entries.len();
            self.entries.resize(start + (text.len() / BLOCK + 1) * WORDS_PER_BLOCK, 0);
            bytemuck::cast_slice_mut(&mut self.entries[start..])[..text.len()].copy_from_slice(text);
            batch.pack_open_row(&mut self.entries);
        }
    }

    /// Empties the cache, and the first time allocates it.
    #[cold]
    fn reset(&mut self) {
        self.sets.clear();
        self.sets.resize(SLOTS / 2, [0; 2]);
        self.recent_misses.resize(SLOTS, 0);
        self.entries.clear();
        self.entries.reserve_exact(CAPACITY);
        // An empty slot leads to this text of no length, which is never looked up.
        self.entries.push(0);
        self.attempts = 0;
    }
}

/// The hash of a text. It is weak and quick, since texts that collide are only parsed again.
#[derive(Clone, Copy)]
pub(super) struct TextHash(u64);

impl TextHash {
    #[inline(always)]
    fn new<S: Simd>(blocks: &[[u8; BLOCK]], last: u8x32<S>) -> Self {
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut sums: u64x4<S> = last.bitcast();
        for block in blocks {
            sums = (sums << 11 | sums >> 53) + u8x32::load_array_ref(last.simd, block).bitcast::<u64x4<S>>();
        }
        let [a, b, c, d] = sums.to_array();
        let mixed = (a ^ b.rotate_left(29)).wrapping_mul(MULTIPLIER).wrapping_add(c ^ d.rotate_left(29));
        Self((mixed ^ mixed >> 32).wrapping_mul(MULTIPLIER))
    }

    /// The text's place in [`RowCache::sets`].
    #[inline(always)]
    fn set(self) -> usize {
        (self.0 >> 50) as usize
    }

    /// The high bits of the text's slot.
    #[inline(always)]
    fn tag(self) -> u32 {
        (self.0 >> 18) as u32 & !(CAPACITY as u32 - 1)
    }

    /// The text's place in [`RowCache::recent_misses`].
    #[inline(always)]
    fn miss_index(self) -> usize {
        (self.0 >> 35) as usize % SLOTS
    }

    /// What a miss leaves in that place.
    #[inline(always)]
    fn miss_byte(self) -> u8 {
        (self.0 >> 27) as u8
    }
}

/// The length of the line that `text` starts with, if it is short enough to be looked up.
#[inline(always)]
pub(super) fn cacheable_line<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    for (at, block) in text.as_chunks().0.iter().take(MAX_CACHED_TEXT / BLOCK).enumerate() {
        let newlines = u8x32::load_array_ref(simd, block).simd_eq(b'\n').to_bitmask();
        if newlines != 0 {
            return Some(at * BLOCK + newlines.trailing_zeros() as usize);
        }
    }
    None
}

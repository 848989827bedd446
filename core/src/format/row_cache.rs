//! Rows that have been read before.
//!
//! A log offers the same actions again and again, in the same words. Copying such a row costs a fraction of
//! reading it. A row is only ever taken for the very same bytes, so this changes no result.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u8x32, u64x4};

use crate::data::Batch;

/// The longest text that is looked for. Longer ones seldom repeat, and would crowd out the rest.
pub(super) const LONGEST: usize = 1024;

const BLOCK: usize = 32;
const SLOTS: usize = 1 << 15;
/// Room for about 8,000 rows of ten features, in words of four bytes.
const WORDS: usize = 1 << 19;
/// Rows that are asked for before any is kept, so that a short job pays nothing.
const PATIENCE: u32 = 256;

#[derive(Debug, Clone, Default)]
pub(super) struct RowCache {
    /// Pairs of slots. Each is 0, or some bits of a text's hash above where its entry starts.
    slots: Vec<[u32; 2]>,
    /// An entry is a text's length, the text with zeros to end its last block, and its packed row.
    entries: Vec<u32>,
    /// Some bits of the hashes that were last not found. A row is kept the second time, since most contexts come once.
    sighted: Vec<u8>,
    /// The rows offered since it was last emptied.
    offers: u32,
}

/// What came of looking for a text.
pub(super) enum Lookup {
    /// Its features have been added to the open row.
    Found,
    /// Once it has been read, [`RowCache::keep`] it under this hash.
    Wanted(u64),
    Unknown,
}

impl RowCache {
    /// Looks for the first `length` bytes of `onward`. The batch's open row must be empty.
    #[inline(always)]
    pub fn recall<S: Simd>(&mut self, simd: S, onward: &[u8], length: usize, batch: &mut Batch) -> Lookup {
        let Some((last, blocks)) = onward.as_chunks().0.get(..=length / BLOCK).and_then(<[_]>::split_last)
        else {
            return Lookup::Unknown;
        };
        let is_inside = u8x32::from_fn(simd, |at| at as u8).simd_lt((length % BLOCK) as u8);
        let last = is_inside.select(u8x32::load_array_ref(simd, last), u8x32::splat(simd, 0));
        let hash = hash(blocks, last);
        let Some(pair) = self.slots.get(pair_of(hash)) else {
            self.offers += 1;
            if self.offers == PATIENCE {
                self.empty();
            }
            return Lookup::Unknown;
        };
        let is_tagged = |slot: u32| (slot ^ tag_of(hash)) < WORDS as u32;
        let slot = if is_tagged(pair[0]) { pair[0] } else { pair[1] };
        if is_tagged(slot)
            && let [kept_length, entry @ ..] = &self.entries[slot as usize % WORDS..]
            && *kept_length as usize == length
        {
            let (kept, row) = entry.split_at((blocks.len() + 1) * BLOCK / 4);
            let kept = bytemuck::cast_slice(kept).as_chunks().0;
            let mut differences = last ^ u8x32::load_array_ref(simd, &kept[blocks.len()]);
            for (block, kept) in blocks.iter().zip(kept) {
                differences |= u8x32::load_array_ref(simd, block) ^ u8x32::load_array_ref(simd, kept);
            }
            if differences.simd_eq(0).all_true() {
                batch.unpack_row(row);
                return Lookup::Found;
            }
        }
        let mark = (hash >> 27) as u8;
        let was_sighted = core::mem::replace(&mut self.sighted[(hash >> 35) as usize % SLOTS], mark) == mark;
        if was_sighted { Lookup::Wanted(hash) } else { Lookup::Unknown }
    }

    /// Keeps the batch's open row as what `text` means.
    #[inline(never)]
    pub fn keep(&mut self, hash: u64, text: &[u8], batch: &Batch) {
        // Emptying makes way for new actions. No entry has as many as three words for each byte of the longest text.
        if self.offers == SLOTS as u32 || self.entries.len() + 3 * LONGEST > WORDS {
            self.empty();
        }
        self.offers += 1;
        if let Some(slot) = self.slots[pair_of(hash)].iter_mut().find(|slot| **slot == 0) {
            let start = self.entries.len();
            *slot = tag_of(hash) | start as u32;
            self.entries.push(text.len() as u32);
            self.entries.resize(start + 1 + (text.len() / BLOCK + 1) * BLOCK / 4, 0);
            bytemuck::cast_slice_mut(&mut self.entries[start + 1..])[..text.len()].copy_from_slice(text);
            batch.pack_open_row(&mut self.entries);
        }
    }

    #[cold]
    fn empty(&mut self) {
        self.slots.clear();
        self.slots.resize(SLOTS / 2, [0; 2]);
        self.sighted.resize(SLOTS, 0);
        self.entries.clear();
        self.entries.reserve_exact(WORDS);
        // An empty slot leads to a text of no length, which is never looked for.
        self.entries.push(0);
        self.offers = 0;
    }
}

#[inline(always)]
fn pair_of(hash: u64) -> usize {
    (hash >> 50) as usize
}

#[inline(always)]
fn tag_of(hash: u64) -> u32 {
    (hash >> 18) as u32 & !(WORDS as u32 - 1)
}

/// It is weak and quick: texts that collide are only read again.
#[inline(always)]
fn hash<S: Simd>(blocks: &[[u8; BLOCK]], last: u8x32<S>) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut sums: u64x4<S> = last.bitcast();
    for block in blocks {
        sums = (sums << 11 | sums >> 53) + u8x32::load_array_ref(last.simd, block).bitcast::<u64x4<S>>();
    }
    let [a, b, c, d] = sums.to_array();
    let mixed = (a ^ b.rotate_left(29)).wrapping_mul(ODD).wrapping_add(c ^ d.rotate_left(29));
    (mixed ^ mixed >> 32).wrapping_mul(ODD)
}

/// The length of the line that `text` starts with, if it is short enough to be looked for.
#[inline(always)]
pub(super) fn short_line<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    for (at, block) in text.as_chunks().0.iter().take(LONGEST / BLOCK).enumerate() {
        if let ends @ 1.. = u8x32::load_array_ref(simd, block).simd_eq(b'\n').to_bitmask() {
            return Some(at * BLOCK + ends.trailing_zeros() as usize);
        }
    }
    None
}

//! Unchecked access to the weight tables, and to a text's words. The core's only `unsafe` code is here.

#![allow(unsafe_code)]

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u32x8};

use super::{LANES, Padded};

/// Where a model keeps a term, in a table whose length is a power of two. Models are interleaved, so
/// `offset` is the model's number.
#[inline(always)]
pub(crate) fn slot(hash: u32, offset: u32, table_len: usize) -> usize {
    hash.wrapping_add(offset) as usize & (table_len - 1)
}

/// A table that any hash indexes. The compiler cannot see that a masked hash is in bounds, and checking
/// would add half again to each lookup.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Table<'a, T>(&'a [T]);

impl<'a, T: Copy> Table<'a, T> {
    #[inline(always)]
    pub fn new(entries: &'a [T]) -> Self {
        assert!(!entries.is_empty());
        Self(entries)
    }

    #[inline(always)]
    pub fn get(self, hash: u32, offset: u32) -> T {
        // SAFETY: the table is not empty, and `x & (len - 1)` is at most `len - 1`.
        unsafe { *self.0.get_unchecked(slot(hash, offset, self.0.len())) }
    }
}

/// The eight bytes at each position of `text`, or its last eight for a position past those.
#[inline(always)]
pub(crate) fn eight_bytes_at<S: Simd>(text: &[u8], positions: u32x8<S>) -> [u64; LANES] {
    let last =
        u32::try_from(text.len().checked_sub(8).expect("the text has eight bytes")).unwrap_or(u32::MAX);
    let positions = positions.min(last).to_array();
    let mut words = [0; LANES];
    for (word, position) in words.iter_mut().zip(positions) {
        // SAFETY: each position is at most `last`, so eight bytes of `text` start there.
        *word = u64::from_le_bytes(unsafe { *text.as_ptr().add(position as usize).cast() });
    }
    words
}

/// A [`Table`] to write.
pub(crate) struct TableMut<'a, T>(&'a mut [T]);

impl<'a, T> TableMut<'a, T> {
    #[inline(always)]
    pub fn new(entries: &'a mut [T]) -> Self {
        assert!(!entries.is_empty());
        Self(entries)
    }

    #[inline(always)]
    pub fn at(&mut self, hash: u32, offset: u32) -> &mut T {
        // SAFETY: the table is not empty, and `x & (len - 1)` is at most `len - 1`.
        unsafe { self.0.get_unchecked_mut(slot(hash, offset, self.0.len())) }
    }
}

/// Whether stable Rust can ask this processor to [`prefetch`].
pub(crate) const CAN_PREFETCH: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse"));

/// Starts loading an entry into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(entries: &[T], index: usize) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unused_unsafe)]
    // SAFETY: the target has SSE, and a prefetch of any address neither faults nor has an effect that a
    // program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(entries.as_ptr().wrapping_add(index).cast());
    }
    let _ = (entries, index);
}

/// Terms' places in a table, worked out once and in whole vectors for the several passes of an update.
#[derive(Debug, Clone, Default)]
pub(crate) struct Slots {
    /// Each is below `table_len`.
    slots: Vec<u32>,
    table_len: usize,
}

impl Slots {
    #[inline(always)]
    pub fn fill(&mut self, terms: Padded, offset: u32, table_len: usize) {
        assert!(table_len > 0);
        self.table_len = table_len;
        self.slots.clear();
        self.slots
            .extend(terms.hashes.as_flattened().iter().map(|hash| slot(*hash, offset, table_len) as u32));
        self.slots.truncate(terms.len);
    }

    pub fn get(&self, term: usize) -> usize {
        self.slots[term] as usize
    }

    /// Visits each term's entries in two tables, with its item of `items`.
    #[inline(always)]
    pub fn visit<A, B, I>(
        &self,
        tables: (&mut [A], &mut [B]),
        items: impl Iterator<Item = I>,
        mut visit: impl FnMut(&mut A, &mut B, I),
    ) {
        let (first, second) = (&mut tables.0[..self.table_len], &mut tables.1[..self.table_len]);
        for (slot, item) in self.slots.iter().zip(items) {
            // SAFETY: `fill` made each slot less than `table_len`, which is the length of both.
            let entries = unsafe {
                (first.get_unchecked_mut(*slot as usize), second.get_unchecked_mut(*slot as usize))
            };
            visit(entries.0, entries.1, item);
        }
    }
}

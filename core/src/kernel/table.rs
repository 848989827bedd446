//! Unchecked access to the weight tables, and to a text's words. The core's only `unsafe` code is here.

#![allow(unsafe_code)]

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::{LANES, MAX_NATIVE_LANES, PaddedTerms};

/// Where a head keeps a term's weight, in a table whose length is a power of two. The heads are interleaved.
#[inline(always)]
pub(crate) fn slot(hash: u32, head: u32, table_len: usize) -> usize {
    hash.wrapping_add(head) as usize & (table_len - 1)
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

    /// The entry at [`slot`].
    #[inline(always)]
    pub fn get(self, hash: u32, head: u32) -> T {
        *self.at(hash, head)
    }

    #[inline(always)]
    pub fn entries(self) -> &'a [T] {
        self.0
    }

    /// Starts loading the entry at [`slot`].
    #[inline(always)]
    pub fn prefetch(self, hash: u32, head: u32) {
        prefetch(self.0, slot(hash, head, self.0.len()));
    }

    /// [`Self::get`] without a copy.
    #[inline(always)]
    pub fn at(self, hash: u32, head: u32) -> &'a T {
        // SAFETY: the table is not empty, and `x & (len - 1)` is at most `len - 1`.
        unsafe { self.0.get_unchecked(slot(hash, head, self.0.len())) }
    }
}

/// The eight bytes at each position of `text`, or its last eight for a position past those. They fill two vectors.
#[inline(always)]
pub(crate) fn eight_bytes_at<S: Simd>(text: &[u8], positions: S::u32s) -> [S::u64s; 2] {
    let last =
        u32::try_from(text.len().checked_sub(8).expect("the text has eight bytes")).unwrap_or(u32::MAX);
    let positions = positions.min(last);
    let mut words = [0; MAX_NATIVE_LANES];
    for (word, &position) in words.iter_mut().zip(positions.as_slice()) {
        // SAFETY: each position is at most `last`, so eight bytes of `text` start there.
        *word = u64::from_le_bytes(unsafe { *text.as_ptr().add(position as usize).cast() });
    }
    let (low, high) = words[..S::u32s::LEN].split_at(S::u64s::LEN);
    [S::u64s::from_slice(positions.token(), low), S::u64s::from_slice(positions.token(), high)]
}

/// A [`Table`] whose entries can be changed.
pub(crate) struct TableMut<'a, T>(&'a mut [T]);

impl<'a, T> TableMut<'a, T> {
    #[inline(always)]
    pub fn new(entries: &'a mut [T]) -> Self {
        assert!(!entries.is_empty());
        Self(entries)
    }

    /// The entry at [`slot`].
    #[inline(always)]
    pub fn at(&mut self, hash: u32, head: u32) -> &mut T {
        // SAFETY: the table is not empty, and `x & (len - 1)` is at most `len - 1`.
        unsafe { self.0.get_unchecked_mut(slot(hash, head, self.0.len())) }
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

/// The slots of an example's terms, worked out once and in whole vectors for the several passes of an update.
#[derive(Debug, Clone, Default)]
pub(crate) struct Slots {
    /// The first `len` are below `table_len`, which [`Self::visit`] relies on.
    slots: Vec<[u32; LANES]>,
    /// The number of terms, without the padding.
    len: usize,
    head: u32,
    table_len: usize,
}

impl Slots {
    /// Replaces the slots with those of `terms` under one head. Returns whether they differ from the last ones by more
    /// than the head.
    #[inline(always)]
    pub fn fill(&mut self, terms: PaddedTerms, head: u32, table_len: usize) -> bool {
        assert!(table_len > 0);
        let head_change = head.wrapping_sub(self.head);
        let mut differences = u32::from(self.len != terms.len || self.table_len != table_len);
        if self.slots.len() < terms.hashes.len() {
            self.slots.resize(terms.hashes.len(), [0; LANES]);
        }
        for (old, hash) in self.slots.as_flattened_mut().iter_mut().zip(terms.hashes.as_flattened()) {
            let new = slot(*hash, head, table_len) as u32;
            differences |= new ^ slot(*old, head_change, table_len) as u32;
            *old = new;
        }
        self.len = terms.len.min(terms.hashes.len() * LANES);
        self.head = head;
        self.table_len = table_len;
        differences != 0
    }

    /// The slot of the term at this position.
    pub fn get(&self, term: usize) -> usize {
        self.slots.as_flattened()[term] as usize
    }

    /// Visits each term's entries in two tables, with its item of `items`.
    #[inline(always)]
    pub fn visit<A, B, I>(
        &self,
        first: &mut [A],
        second: &mut [B],
        items: impl Iterator<Item = I>,
        mut visit: impl FnMut(&mut A, &mut B, I),
    ) {
        let first = &mut first[..self.table_len];
        let second = &mut second[..self.table_len];
        for (slot, item) in self.slots.as_flattened()[..self.len].iter().zip(items) {
            // SAFETY: `fill` made each slot less than `table_len`, which is the length of `first`.
            let in_first = unsafe { first.get_unchecked_mut(*slot as usize) };
            // SAFETY: `second` has that length too.
            let in_second = unsafe { second.get_unchecked_mut(*slot as usize) };
            visit(in_first, in_second, item);
        }
    }
}

//! The fast path for the keys and strings that most objects have.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use crate::data::hash::{NAME_WINDOW, murmur_short};

/// A short ASCII word of letters, digits, `_` and `-` that starts with a letter. It is no number, time, phrase or path, and
/// nothing in it is trimmed or escaped.
#[derive(Clone, Copy)]
pub(in crate::format) struct SimpleWord<'a> {
    /// The word, and whatever follows it.
    window: &'a [u8; NAME_WINDOW],
    lowercase: [u8; NAME_WINDOW],
    length: usize,
}

impl<'a> SimpleWord<'a> {
    /// The first `length` bytes of `window`, which has more, if they are such a word.
    #[inline(always)]
    pub fn new(window: &'a [u8; NAME_WINDOW], length: usize) -> Option<Self> {
        dispatch!(Level::baseline(), simd => {
            let bytes = u8x16::load_array_ref(simd, window);
            let lowercase = bytes | 0x20;
            let letters = (lowercase - b'a').simd_lt(26);
            let allowed = letters | (bytes - b'0').simd_lt(10) | bytes.simd_eq(b'_') | bytes.simd_eq(b'-');
            let is_simple = window[0].is_ascii_alphabetic() && allowed.to_bitmask().trailing_ones() as usize >= length;
            is_simple.then_some(Self { window, lowercase: letters.select(lowercase, bytes).to_array(), length })
        })
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.window[..self.length]
    }

    #[inline(always)]
    pub fn hash(self, seed: u32) -> u32 {
        murmur_short(self.window, self.length, seed)
    }

    /// The hash of its [plainest](super::plainest) spelling.
    #[inline(always)]
    pub fn hash_in_lowercase(self, seed: u32) -> u32 {
        murmur_short(&self.lowercase, self.length, seed)
    }
}

//! A stream of JSON-like values that is read once, in order, without building a tree.

use alloc::boxed::Box;

use core::ops::Deref;

use crate::data::hash::NAME_WINDOW;
use crate::format::row_cache::LONGEST;
use crate::util::error::Fault;
use crate::util::limits::MAX_NESTING;

/// A string, and whatever follows it in memory, which lets a short one be read as one vector.
#[derive(Clone, Copy, Default)]
pub(in crate::format) struct PaddedText<'a> {
    onward: &'a [u8],
    length: usize,
}

impl<'a> PaddedText<'a> {
    /// The first `length` bytes of `onward`.
    #[inline(always)]
    pub fn new(onward: &'a [u8], length: usize) -> Self {
        Self { onward, length }
    }

    /// Up to and with the first byte that `ends` has a bit for, if that is near enough to be recalled.
    #[inline(always)]
    pub fn up_to(onward: &'a [u8], ends: impl Fn(&Window) -> u32) -> Option<Self> {
        for start in (0..LONGEST).step_by(16) {
            if let found @ 1.. = ends(onward.get(start..)?.first_chunk()?) {
                return Some(Self::new(onward, start + found.trailing_zeros() as usize + 1));
            }
        }
        None
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        self.onward.get(..self.length).unwrap_or_default()
    }

    #[inline(always)]
    pub fn onward(self) -> &'a [u8] {
        self.onward
    }

    /// `None` unless the string is short, not empty, and far enough from the end.
    #[inline(always)]
    pub fn window(self) -> Option<(&'a [u8; NAME_WINDOW], usize)> {
        self.onward.first_chunk().zip(Some(self.length).filter(|length| (1..NAME_WINDOW).contains(length)))
    }
}

impl Deref for PaddedText<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        self.bytes()
    }
}

/// Sixteen bytes, and the three after them.
type Window = [u8; 16 + 3];

/// A bit for each of the sixteen bytes from `offset` on that is `wanted`.
#[inline(always)]
pub(super) fn bytes_equal(window: &Window, offset: usize, wanted: u8) -> u32 {
    window[offset..].first_chunk().map_or(0, |bytes| matches_in!(bytes, |bytes| bytes.simd_eq(wanted)))
}

/// A scalar, or the start of a container whose content follows.
pub(in crate::format) enum Token<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(PaddedText<'a>),
    Object,
    Array,
}

pub(in crate::format) trait Tokenizer<'a> {
    fn value(&mut self) -> Result<Token<'a>, Box<Fault>>;

    /// Inside an object: the key of the next value, or `None` at its end.
    fn key(&mut self) -> Result<Option<PaddedText<'a>>, Box<Fault>>;

    /// Inside an array: whether another value follows.
    fn has_item(&mut self) -> Result<bool, Box<Fault>>;

    /// After the outermost value: checks that nothing follows.
    fn finish(&mut self) -> Result<(), Box<Fault>>;

    /// The bytes that are left.
    fn remaining(&self) -> usize;

    /// At the start of an object in an array: the bytes up to its end, if a quick look gives a guess, and they can mean only one thing.
    fn likely_object(&self) -> Option<PaddedText<'a>>;

    /// Passes over what [`Self::likely_object`] rightly gave.
    fn pass_object(&mut self, length: usize);

    /// Passes over the next value, which is `depth` containers deep.
    fn skip(&mut self, depth: usize) -> Result<(), Box<Fault>> {
        match self.value()? {
            Token::Object | Token::Array if depth >= MAX_NESTING => return Err(Fault::TOO_DEEP.into()),
            Token::Object => {
                while self.key()?.is_some() {
                    self.skip(depth + 1)?;
                }
            }
            Token::Array => {
                while self.has_item()? {
                    self.skip(depth + 1)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

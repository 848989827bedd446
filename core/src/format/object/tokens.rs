//! A stream of JSON-like values that is read once, in order, without building a tree.

use alloc::boxed::Box;
use core::ops::Deref;

use crate::data::hash::NAME_WINDOW;
use crate::format::infer::SimpleWord;
use crate::format::row_cache::MAX_CACHED_TEXT;
use crate::util::error::Fault;
use crate::util::limits::MAX_NESTING;

/// A scalar, or the start of a container whose content follows.
pub(super) enum Token<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(PaddedText<'a>),
    Object,
    Array,
}

/// The tokens of JSON text or of a [`Tape`](super::Tape).
pub(super) trait Tokenizer<'a> {
    /// Reads a scalar, or the opening of an object or array.
    fn value(&mut self) -> Result<Token<'a>, Box<Fault>>;

    /// Inside an object, reads the next key, or the object's end and returns `None`.
    fn key(&mut self) -> Result<Option<PaddedText<'a>>, Box<Fault>>;

    /// Inside an array, returns whether another value follows. If none does, it reads the array's end.
    fn has_item(&mut self) -> Result<bool, Box<Fault>>;

    /// After the outermost value, checks that nothing follows.
    fn finish(&mut self) -> Result<(), Box<Fault>>;

    /// The digits of the number that has just been read, with any minus sign, if it is a whole one that an `f64` may
    /// have rounded. Otherwise they may be empty.
    fn digits(&self) -> &'a [u8];

    /// The number of bytes that are left.
    fn remaining(&self) -> usize;

    /// Just inside an object in an array, guesses the bytes up to and with its end, for the row cache. It
    /// returns `None` if a quick search finds no end, or the bytes could not safely be skipped.
    fn guess_object(&self) -> Option<PaddedText<'a>>;

    /// Skips the `length` bytes of a guess by [`Self::guess_object`] that is known to be right.
    fn skip_object(&mut self, length: usize);

    /// Reads the value of `_text`, as its words.
    fn words(&mut self) -> Result<impl Iterator<Item = &'a [u8]>, Box<Fault>>
    where
        Self: Sized,
    {
        let Token::Text(text) = self.value()? else {
            return Err(Fault::field(b"_text", "a string").into());
        };
        Ok(text.bytes().split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty()))
    }

    /// Skips the next value, which is inside `depth` objects and arrays.
    fn skip(&mut self, depth: usize) -> Result<(), Box<Fault>> {
        let token = self.value()?;
        self.skip_rest(token, depth)
    }

    /// [`Self::skip`] for a value whose first `token` has been read.
    #[inline(always)]
    fn skip_rest(&mut self, token: Token, depth: usize) -> Result<(), Box<Fault>> {
        match token {
            Token::Object | Token::Array => self.skip_content(matches!(token, Token::Object), depth),
            _ => Ok(()),
        }
    }

    /// Skips what is in the object or the array that has just opened. A scalar in it costs no call.
    fn skip_content(&mut self, is_object: bool, depth: usize) -> Result<(), Box<Fault>> {
        if depth >= MAX_NESTING {
            return Err(Fault::TOO_DEEP.into());
        }
        while if is_object { self.key()?.is_some() } else { self.has_item()? } {
            let token = self.value()?;
            self.skip_rest(token, depth + 1)?;
        }
        Ok(())
    }
}

/// A string together with whatever follows it in memory, so that a short one can be loaded as one vector.
#[derive(Debug, Clone, Copy, Default)]
pub struct PaddedText<'a> {
    padded: &'a [u8],
    length: usize,
}

impl<'a> PaddedText<'a> {
    /// The first `length` bytes of `padded`.
    #[inline(always)]
    pub fn new(padded: &'a [u8], length: usize) -> Self {
        Self { padded, length }
    }

    /// The start of `padded` up to and with the first byte that `ends` has a bit for, if that is short enough
    /// for the row cache.
    #[inline(always)]
    pub(super) fn up_to(padded: &'a [u8], ends: impl Fn(&SearchWindow) -> u32) -> Option<Self> {
        for start in (0..MAX_CACHED_TEXT).step_by(16) {
            let found = ends(padded.get(start..)?.first_chunk()?);
            if found != 0 {
                return Some(Self::new(padded, start + found.trailing_zeros() as usize + 1));
            }
        }
        None
    }

    /// The string alone.
    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        self.padded.get(..self.length).unwrap_or_default()
    }

    /// The string and all that follows it.
    #[inline(always)]
    pub fn padded(self) -> &'a [u8] {
        self.padded
    }

    /// The window that the string starts, and its length. It is `None` unless the string is short, not empty,
    /// and has enough padding.
    #[inline(always)]
    pub(crate) fn window(self) -> Option<(&'a [u8; NAME_WINDOW], usize)> {
        let window = self.padded.first_chunk()?;
        (1..NAME_WINDOW).contains(&self.length).then_some((window, self.length))
    }

    #[inline(always)]
    pub(in crate::format) fn simple_word(self) -> Option<SimpleWord<'a>> {
        let (window, length) = self.window()?;
        SimpleWord::new(window, length)
    }
}

impl<'a> From<&'a [u8]> for PaddedText<'a> {
    #[inline(always)]
    fn from(text: &'a [u8]) -> Self {
        Self::new(text, text.len())
    }
}

impl Deref for PaddedText<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        self.bytes()
    }
}

/// Sixteen bytes to search, and three more, so that a pattern of four bytes can start at each.
type SearchWindow = [u8; 16 + 3];

/// A mask with a bit for each of the sixteen bytes from `offset` on that is `wanted`.
#[inline(always)]
pub(super) fn bytes_equal(window: &SearchWindow, offset: usize, wanted: u8) -> u32 {
    window[offset..].first_chunk().map_or(0, |bytes| matches_in!(bytes, |bytes| bytes.simd_eq(wanted)))
}

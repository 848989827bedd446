//! Typed values, flattened into bytes that the mapping reads as it reads JSON.

use alloc::{boxed::Box, vec::Vec};

use super::tokens::{PaddedText, Token, Tokenizer, bytes_equal};
use crate::format::infer::whole_number;
use crate::util::error::Fault;

/// Values from a program, recorded in order. Fill it with [`Tape::record`], or write the bytes from
/// another language.
///
/// Each value is a tag byte and its content. `NUMBER` has a little-endian `f64`, and `TEXT` a
/// little-endian `u32` length and that much UTF-8. `OBJECT` has a `TEXT` key before each of its values.
/// `OBJECT` and `ARRAY` run to their `END`. `INTEGER` is a whole number that an `f64` would round, and has its
/// decimal digits as `TEXT` has a string.
#[derive(Debug, Clone, Default)]
pub struct Tape {
    /// The values, one after another.
    pub bytes: Vec<u8>,
    /// Where the entries of the maps being recorded start.
    pub(super) entries: Vec<usize>,
}

#[allow(missing_docs, reason = "the type documents its tags")]
impl Tape {
    pub const NULL: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 2;
    pub const NUMBER: u8 = 3;
    pub const TEXT: u8 = 4;
    pub const OBJECT: u8 = 5;
    pub const ARRAY: u8 = 6;
    pub const END: u8 = 7;
    pub const INTEGER: u8 = 8;
}

/// Reads the values of a tape, which may have been written by another language and so may be damaged.
#[derive(Clone, Copy)]
pub(super) struct TapeTokenizer<'a> {
    pub rest: &'a [u8],
    /// The digits of the last `INTEGER`, and what was left of the tape after it.
    integer: (&'a [u8], usize),
}

const DAMAGED: Fault = Fault::Structure("the recorded value is damaged");

impl<'a> TapeTokenizer<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, integer: (&[], 0) }
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Box<Fault>> {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else { return Err(DAMAGED.into()) };
        self.rest = rest;
        Ok(*bytes)
    }

    /// Reads a string, after its `TEXT` tag.
    #[inline(always)]
    fn text(&mut self) -> Result<PaddedText<'a>, Box<Fault>> {
        let length = u32::from_le_bytes(self.take()?) as usize;
        let Some(rest) = self.rest.get(length..) else { return Err(DAMAGED.into()) };
        let text = PaddedText::new(self.rest, length);
        self.rest = rest;
        Ok(text)
    }

    /// Reads a number, after its `INTEGER` tag.
    #[cold]
    fn integer(&mut self) -> Result<f64, Box<Fault>> {
        let digits = self.text()?.bytes();
        self.integer = (digits, self.rest.len());
        whole_number(digits).ok_or_else(|| DAMAGED.into())
    }
}

impl<'a> Tokenizer<'a> for TapeTokenizer<'a> {
    #[inline(always)]
    fn value(&mut self) -> Result<Token<'a>, Box<Fault>> {
        Ok(match self.take()? {
            [Tape::NULL] => Token::Null,
            [Tape::FALSE] => Token::Bool(false),
            [Tape::TRUE] => Token::Bool(true),
            [Tape::NUMBER] => Token::Number(f64::from_le_bytes(self.take()?)),
            [Tape::TEXT] => Token::Text(self.text()?),
            [Tape::OBJECT] => Token::Object,
            [Tape::ARRAY] => Token::Array,
            [Tape::INTEGER] => Token::Number(self.integer()?),
            _ => return Err(DAMAGED.into()),
        })
    }

    #[inline(always)]
    fn key(&mut self) -> Result<Option<PaddedText<'a>>, Box<Fault>> {
        match self.take()? {
            [Tape::END] => Ok(None),
            [Tape::TEXT] => self.text().map(Some),
            _ => Err(DAMAGED.into()),
        }
    }

    #[inline(always)]
    fn has_item(&mut self) -> Result<bool, Box<Fault>> {
        let after_end = self.rest.strip_prefix(&[Tape::END]);
        self.rest = after_end.unwrap_or(self.rest);
        Ok(after_end.is_none())
    }

    fn digits(&self) -> &'a [u8] {
        let (digits, left) = self.integer;
        if left == self.rest.len() { digits } else { &[] }
    }

    fn remaining(&self) -> usize {
        self.rest.len()
    }

    #[inline]
    fn guess_object(&self) -> Option<PaddedText<'a>> {
        // An object in an array probably ends where the next one starts.
        PaddedText::up_to(self.rest, |window| {
            bytes_equal(window, 0, Tape::END) & bytes_equal(window, 1, Tape::OBJECT)
        })
    }

    fn skip_object(&mut self, length: usize) {
        self.rest = &self.rest[length..];
    }

    fn finish(&mut self) -> Result<(), Box<Fault>> {
        Ok(())
    }
}

//! The tokens of one line of JSON.

use alloc::boxed::Box;

use super::escapes::{EscapedString, Escapes};
use super::tokens::{PaddedText, Token, Tokenizer, bytes_equal};
use crate::util::error::Fault;
use crate::util::number;

/// Reads one line of JSON, and checks its syntax as it goes.
pub(super) struct JsonTokenizer<'a> {
    text: &'a [u8],
    /// The strings with escapes that are still to come.
    escaped: &'a [EscapedString],
    /// The decoded bytes of the strings with escapes.
    unescaped: &'a [u8],
    at: usize,
    /// Whether an object or array has just opened, so that no comma comes before what follows.
    has_just_opened: bool,
}

impl<'a> JsonTokenizer<'a> {
    /// A tokenizer at the start of `text`. It decodes the strings with escapes into `escapes`.
    pub fn new(text: &'a [u8], escapes: &'a mut Escapes) -> Result<Self, Box<Fault>> {
        escapes.read(text)?;
        Ok(Self { text, escaped: &escapes.strings, unescaped: &escapes.text, at: 0, has_just_opened: false })
    }

    /// How much of the line has been read.
    pub fn position(&self) -> usize {
        self.at
    }

    /// The fault for finding something else than `expected` here.
    #[cold]
    fn expected(&self, expected: &'static str) -> Fault {
        let expected =
            if self.at < self.text.len() { expected } else { "more; each object must be whole on one line" };
        Fault::Json { column: self.at + 1, expected }
    }

    /// Skips blanks, and returns the next byte, or 0 at the end.
    #[inline(always)]
    fn peek(&mut self) -> u8 {
        loop {
            match self.text.get(self.at) {
                Some(b' ' | b'\t' | b'\r') => self.at += 1,
                next => return next.copied().unwrap_or(0),
            }
        }
    }

    /// Reads `byte` if it comes next after any blanks, and returns whether it did.
    #[inline(always)]
    fn take(&mut self, byte: u8) -> bool {
        let found = self.text.get(self.at) == Some(&byte) || self.peek() == byte;
        if found {
            self.at += 1;
        }
        found
    }

    /// Reads the comma before an entry, or the bracket `close` after the last one. Returns whether an entry
    /// follows.
    #[inline(always)]
    fn has_entry(&mut self, close: u8) -> Result<bool, Box<Fault>> {
        let is_first = core::mem::take(&mut self.has_just_opened);
        if !is_first && self.take(b',') {
            return Ok(true);
        }
        if self.take(close) {
            return Ok(false);
        }
        if is_first { Ok(true) } else { Err(self.expected("a comma or a closing bracket").into()) }
    }

    /// Reads a string, after its opening quote.
    #[inline(always)]
    fn string(&mut self) -> Result<PaddedText<'a>, Box<Fault>> {
        let rest = &self.text[self.at..];
        let length = plain_length(rest);
        if rest.get(length) != Some(&b'"') {
            return self.escaped_string();
        }
        self.at += length + 1;
        Ok(PaddedText::new(rest, length))
    }

    /// Reads a string that has an escape, which is the next of those that were decoded ahead.
    #[cold]
    fn escaped_string(&mut self) -> Result<PaddedText<'a>, Box<Fault>> {
        let Some((string, rest)) = self.escaped.split_first() else {
            self.at = self.text.len();
            return Err(self.expected("a closing quote").into());
        };
        self.at = string.end_in_line;
        self.escaped = rest;
        Ok(PaddedText::new(&self.unescaped[string.text.start..], string.text.len()))
    }
}

impl<'a> Tokenizer<'a> for JsonTokenizer<'a> {
    #[inline(always)]
    fn value(&mut self) -> Result<Token<'a>, Box<Fault>> {
        let first = self.peek();
        let rest = &self.text[self.at..];
        let (token, length) = match first {
            b'"' => {
                self.at += 1;
                return self.string().map(Token::Text);
            }
            b'{' => (Token::Object, 1),
            b'[' => (Token::Array, 1),
            b't' if rest.starts_with(b"true") => (Token::Bool(true), 4),
            b'f' if rest.starts_with(b"false") => (Token::Bool(false), 5),
            b'n' if rest.starts_with(b"null") => (Token::Null, 4),
            // Python writes NaN and Infinity. They pass here, to be refused by the name of their field.
            _ => match number::parse_prefix(rest) {
                Some((value, length)) => (Token::Number(value), length),
                None => return Err(self.expected("a value").into()),
            },
        };
        self.has_just_opened = matches!(token, Token::Object | Token::Array);
        self.at += length;
        Ok(token)
    }

    #[inline(always)]
    fn key(&mut self) -> Result<Option<PaddedText<'a>>, Box<Fault>> {
        if !self.has_entry(b'}')? {
            return Ok(None);
        }
        if !self.take(b'"') {
            return Err(self.expected("a key in double quotes").into());
        }
        let key = self.string()?;
        if self.take(b':') { Ok(Some(key)) } else { Err(self.expected("a colon").into()) }
    }

    #[inline(always)]
    fn has_item(&mut self) -> Result<bool, Box<Fault>> {
        self.has_entry(b']')
    }

    fn digits(&self) -> &'a [u8] {
        let before = &self.text[..self.at];
        let length = before.iter().rev().take_while(|byte| matches!(byte, b'0'..=b'9' | b'-')).count();
        match before.split_at(self.at - length) {
            ([.., b'.' | b'e' | b'E' | b'+'], _) => &[],
            (_, digits) => digits,
        }
    }

    fn remaining(&self) -> usize {
        self.text.len() - self.at
    }

    #[inline]
    fn guess_object(&self) -> Option<PaddedText<'a>> {
        // An object in an array probably ends at `}]`, `},{` or `}, {`.
        let object = PaddedText::up_to(&self.text[self.at..], |window| {
            let is = |offset, wanted| bytes_equal(window, offset, wanted);
            is(0, b'}') & (is(1, b']') | is(1, b',') & (is(2, b'{') | is(3, b'{')))
        })?;
        // Strings with escapes are taken in turn, so none may be passed over.
        self.escaped.first().is_none_or(|next| next.end_in_line > self.at + object.len()).then_some(object)
    }

    fn skip_object(&mut self, length: usize) {
        self.at += length;
        self.has_just_opened = false;
    }

    fn finish(&mut self) -> Result<(), Box<Fault>> {
        self.peek();
        match self.text[..self.at].last() {
            _ if self.at == self.text.len() => Ok(()),
            Some(b'\r') => Err(Fault::ControlByte(b'\r').into()),
            _ => Err(self.expected("the end of the line").into()),
        }
    }
}

/// The number of bytes before the first quote or backslash.
#[inline(always)]
fn plain_length(text: &[u8]) -> usize {
    let found = text
        .first_chunk()
        .map_or(0, |window| matches_in!(window, |bytes| bytes.simd_eq(b'"') | bytes.simd_eq(b'\\')));
    if found != 0 {
        found.trailing_zeros() as usize
    } else {
        memchr::memchr2(b'"', b'\\', text).unwrap_or(text.len())
    }
}

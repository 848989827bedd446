//! One line of JSON as a [`Source`].

use alloc::{borrow::Cow, vec::Vec};

use super::source::{Source, Text, Token};
use crate::error::Fault;
use crate::number;

pub(in crate::format) struct Json<'a> {
    text: &'a [u8],
    at: usize,
    /// A container has just opened, so no comma comes before what follows.
    opened: bool,
}

impl<'a> Json<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, opened: false }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    #[cold]
    fn expected(&self, expected: &'static str) -> Fault {
        let expected =
            if self.at < self.text.len() { expected } else { "more; each object must be whole on one line" };
        Fault::Json { column: self.at + 1, expected }
    }

    /// The next byte that is not a space, or 0 at the end.
    #[inline(always)]
    fn peek(&mut self) -> u8 {
        loop {
            match self.text.get(self.at) {
                Some(b' ' | b'\t' | b'\r') => self.at += 1,
                next => return next.copied().unwrap_or(0),
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.at += 1;
        }
        found
    }

    /// Passes the comma before an entry, or the bracket after the last one.
    #[inline(always)]
    fn has_entry(&mut self, close: u8) -> Result<bool, Fault> {
        let first = core::mem::take(&mut self.opened);
        if !first && self.take(b',') {
            return Ok(true);
        }
        match self.take(close) {
            false if !first => Err(self.expected("a comma or a closing bracket")),
            closed => Ok(!closed),
        }
    }

    /// After the opening quote.
    #[inline(always)]
    fn string(&mut self) -> Result<Text<'a>, Fault> {
        let start = self.at;
        self.at += plain_length(&self.text[start..]);
        if self.text.get(self.at) != Some(&b'"') {
            return self.escaped_string(start).map(Cow::Owned);
        }
        self.at += 1;
        Ok(Cow::Borrowed(&self.text[start..self.at - 1]))
    }

    #[cold]
    fn escaped_string(&mut self, start: usize) -> Result<Vec<u8>, Fault> {
        let mut string = self.text[start..self.at].to_vec();
        loop {
            match self.text[self.at..] {
                [b'"', ..] => {
                    self.at += 1;
                    return Ok(string);
                }
                [b'\\', b'u', ..] => {
                    let units = core::iter::from_fn(|| self.utf16_unit());
                    let letters =
                        char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER));
                    letters.for_each(|letter| {
                        string.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes())
                    });
                    if self.text[self.at..].starts_with(b"\\u") {
                        return Err(self.expected("four hexadecimal digits"));
                    }
                }
                [b'\\', escape, ..] => {
                    let known = b"\"\\/bfnrt".iter().position(|known| *known == escape);
                    string.push(b"\"\\/\x08\x0c\n\r\t"[known.ok_or_else(|| self.expected("an escape"))?]);
                    self.at += 2;
                }
                [] | [b'\\'] => return Err(self.expected("a closing quote")),
                [byte, ..] => {
                    string.push(byte);
                    self.at += 1;
                }
            }
        }
    }

    fn utf16_unit(&mut self) -> Option<u16> {
        let digits = self.text[self.at..].strip_prefix(b"\\u")?.first_chunk::<4>()?;
        let unit =
            digits.iter().try_fold(0, |unit, digit| Some(unit * 16 + char::from(*digit).to_digit(16)?))?;
        self.at += 6;
        Some(unit as u16)
    }
}

impl<'a> Source<'a> for Json<'a> {
    #[inline(always)]
    fn value(&mut self) -> Result<Token<'a>, Fault> {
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
                None => return Err(self.expected("a value")),
            },
        };
        self.opened = matches!(token, Token::Object | Token::Array);
        self.at += length;
        Ok(token)
    }

    #[inline(always)]
    fn key(&mut self) -> Result<Option<Text<'a>>, Fault> {
        if !self.has_entry(b'}')? {
            return Ok(None);
        }
        if !self.take(b'"') {
            return Err(self.expected("a key in double quotes"));
        }
        let key = self.string()?;
        if self.take(b':') { Ok(Some(key)) } else { Err(self.expected("a colon")) }
    }

    #[inline(always)]
    fn has_item(&mut self) -> Result<bool, Fault> {
        self.has_entry(b']')
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.peek();
        if self.at == self.text.len() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }
}

/// The bytes before the first quote or backslash, found eight at a time.
#[inline(always)]
fn plain_length(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let zero_bytes = |word: u64| word.wrapping_sub(ONES) & !word & (ONES << 7);
    let (words, tail) = text.as_chunks::<8>();
    for (at, word) in words.iter().map(|word| u64::from_le_bytes(*word)).enumerate() {
        let found =
            zero_bytes(word ^ (ONES * u64::from(b'"'))) | zero_bytes(word ^ (ONES * u64::from(b'\\')));
        if found != 0 {
            return at * 8 + found.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + tail.iter().take_while(|byte| !matches!(byte, b'"' | b'\\')).count()
}

//! The strings of a JSON line that have escapes, decoded ahead, so that every string can be a plain slice.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use crate::util::error::Fault;

/// The decoded strings of one line.
#[derive(Debug, Clone, Default)]
pub(in crate::format) struct Escapes {
    pub(super) strings: Vec<EscapedString>,
    /// The bytes of all the strings, end to end.
    pub(super) text: Vec<u8>,
}

/// One string that has an escape.
#[derive(Debug, Clone)]
pub(super) struct EscapedString {
    /// Where its decoded bytes are in [`Escapes::text`].
    pub text: Range<usize>,
    /// The position in the line just after its closing quote.
    pub end_in_line: usize,
}

impl Escapes {
    /// Replaces the content with the strings of `line`.
    pub(super) fn read(&mut self, line: &[u8]) -> Result<(), Box<Fault>> {
        self.strings.clear();
        self.text.clear();
        let mut at = 0;
        while let Some(backslash) = memchr::memchr(b'\\', &line[at..]).map(|found| at + found) {
            // No escape comes between `at` and here, so the last quote before it opens the string.
            let Some(quote) = memchr::memrchr(b'"', &line[at..backslash]) else {
                break;
            };
            let start = self.text.len();
            at = self.decode(line, at + quote + 1)?;
            self.strings.push(EscapedString { text: start..self.text.len(), end_in_line: at });
        }
        Ok(())
    }

    /// Decodes the string that starts at `at`, and returns where it ends.
    fn decode(&mut self, line: &[u8], mut at: usize) -> Result<usize, Box<Fault>> {
        let expected = |at: usize, expected| Fault::Json { column: at + 1, expected };
        loop {
            match line[at..] {
                [b'"', ..] => return Ok(at + 1),
                [b'\\', b'u', ..] => {
                    // A run of them is decoded together, since a character may take two.
                    let units = core::iter::from_fn(|| utf16_unit(&line[at..]).inspect(|_| at += 6));
                    for letter in
                        char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER))
                    {
                        self.text.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
                    }
                    if line[at..].starts_with(b"\\u") {
                        return Err(expected(at, "four hexadecimal digits").into());
                    }
                }
                [b'\\', escape, ..] => {
                    self.text.push(unescape(escape).ok_or_else(|| expected(at, "an escape"))?);
                    at += 2;
                }
                [] | [b'\\'] => return Err(expected(at, "a closing quote").into()),
                [byte, ..] => {
                    self.text.push(byte);
                    at += 1;
                }
            }
        }
    }
}

/// The byte that a backslash and `letter` stand for.
fn unescape(letter: u8) -> Option<u8> {
    match letter {
        b'"' | b'\\' | b'/' => Some(letter),
        b'b' => Some(0x08),
        b'f' => Some(0x0c),
        b'n' => Some(b'\n'),
        b'r' => Some(b'\r'),
        b't' => Some(b'\t'),
        _ => None,
    }
}

/// The code unit of the `\uXXXX` that `text` starts with.
fn utf16_unit(text: &[u8]) -> Option<u16> {
    let digits = text.strip_prefix(b"\\u")?.first_chunk::<4>()?;
    digits.iter().try_fold(0, |unit, digit| Some(unit * 16 + char::from(*digit).to_digit(16)? as u16))
}

//! The strings of a JSON line that have escapes, decoded ahead, so that every string can be a plain slice.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use crate::util::error::Fault;

#[derive(Debug, Clone, Default)]
pub(in crate::format) struct Escapes {
    pub(super) strings: Vec<Escaped>,
    pub(super) text: Vec<u8>,
}

#[derive(Debug, Clone)]
pub(super) struct Escaped {
    /// In `Escapes::text`.
    pub text: Range<usize>,
    /// Just after the closing quote.
    pub end_in_line: usize,
}

impl Escapes {
    pub(super) fn read(&mut self, line: &[u8]) -> Result<(), Box<Fault>> {
        self.strings.clear();
        self.text.clear();
        let mut at = 0;
        while let Some(backslash) = memchr::memchr(b'\\', &line[at..]).map(|found| at + found) {
            // No escape comes between `at` and here, so the last quote before it opens the string.
            let Some(quote) = memchr::memrchr_iter(b'"', &line[at..backslash]).next() else {
                break;
            };
            let start = self.text.len();
            at = self.decode(line, at + quote + 1)?;
            self.strings.push(Escaped { text: start..self.text.len(), end_in_line: at });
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
                    let known = b"\"\\/bfnrt".iter().position(|known| *known == escape);
                    self.text.push(b"\"\\/\x08\x0c\n\r\t"[known.ok_or_else(|| expected(at, "an escape"))?]);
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

fn utf16_unit(text: &[u8]) -> Option<u16> {
    let digits = text.strip_prefix(b"\\u")?.first_chunk::<4>()?;
    digits.iter().try_fold(0, |unit, digit| Some(unit * 16 + char::from(*digit).to_digit(16)? as u16))
}

//! A cursor over a line of words between blanks, as libsvm and MultiSlot have them.

use crate::util::number::{SCALES, parse_prefix, read_digits};

/// What is left of a line. Each method that reads something moves past it.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub rest: &'a [u8],
}

impl<'a> Words<'a> {
    #[inline(always)]
    pub fn new(line: &'a [u8]) -> Self {
        Self { rest: line }
    }

    /// Skips blanks, and returns whether a word follows.
    #[inline(always)]
    pub fn find_word(&mut self) -> bool {
        while let [b' ' | b'\t', rest @ ..] = self.rest {
            self.rest = rest;
        }
        !self.rest.is_empty()
    }

    /// Whether a blank or the end of the line comes next.
    #[inline(always)]
    pub fn is_at_word_end(&self) -> bool {
        matches!(self.rest, [] | [b' ' | b'\t', ..])
    }

    /// Skips `prefix`, and returns whether it was there.
    #[inline(always)]
    pub fn skip(&mut self, prefix: &[u8]) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    /// Reads up to the next blank.
    pub fn word(&mut self) -> &'a [u8] {
        let length = memchr::memchr2(b' ', b'\t', self.rest).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        word
    }

    /// Reads a decimal number.
    #[inline(always)]
    pub fn float(&mut self) -> Option<f32> {
        let (value, length) = parse_prefix(self.rest)?;
        self.rest = &self.rest[length..];
        Some(value as f32)
    }

    /// Reads digits, eight at a time. `None` if there is none, or if they overflow.
    #[inline(always)]
    pub fn integer(&mut self) -> Option<u64> {
        /// 1 in each byte.
        const ONES: u64 = u64::MAX / 255;
        let length_before = self.rest.len();
        let mut value = 0u64;
        loop {
            let window = match self.rest.first_chunk() {
                Some(window) => *window,
                None => core::array::from_fn(|at| self.rest.get(at).copied().unwrap_or(0)),
            };
            let digits = u64::from_le_bytes(window) ^ (ONES * u64::from(b'0'));
            // Sets the top bit of the first byte that is over 9. A carry can only spoil the bytes after it.
            let non_digits = (digits | digits.wrapping_add(ONES * (0x80 - 10))) & (ONES * 0x80);
            let count = non_digits.trailing_zeros() as usize / 8;
            if count > 0 {
                value = value.checked_mul(SCALES[count].into())?.checked_add(read_digits(&window, count))?;
            }
            self.rest = &self.rest[count..];
            if count < 8 {
                return (self.rest.len() < length_before).then_some(value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_read_as_std_reads_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let digits: String = (0..random.usize(0..23)).map(|_| random.digit(10)).collect();
            let tail = (0..random.usize(0..10)).map(|_| random.u8(..)).skip_while(u8::is_ascii_digit);
            let text: Vec<u8> = digits.bytes().chain(tail).collect();
            let mut words = Words::new(&text);
            let value = words.integer();
            assert_eq!(value, digits.parse().ok(), "{text:?}");
            assert!(value.is_none() || words.rest == &text[digits.len()..]);
        }
        assert_eq!(Words::new(b"18446744073709551615").integer(), Some(u64::MAX));
        assert_eq!(Words::new(b"18446744073709551616").integer(), None);
    }
}

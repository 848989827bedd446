//! Moving through a text a line at a time.

/// A position in a text.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// The line that `at` is on, from 1.
    pub line: u64,
}

impl<'a> Cursor<'a> {
    /// The start of `text`.
    #[inline]
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, line: 1 }
    }

    /// Skips a byte-order mark, which every file of a concatenated log may have, and leading blanks.
    /// Returns whether anything else is on the line.
    #[inline]
    pub fn enter_line(&mut self) -> bool {
        loop {
            match self.text.get(self.at..).unwrap_or_default() {
                [b' ' | b'\t' | b'\r', ..] => self.at += 1,
                [0xef, 0xbb, 0xbf, ..] => self.at += 3,
                [] | [b'\n', ..] => return false,
                _ => return true,
            }
        }
    }

    /// The text from here to the end of the line, without the newline.
    pub fn rest_of_line(&self) -> &'a [u8] {
        let rest = &self.text[self.at..];
        &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())]
    }

    /// Moves from the end of a line to the start of the next.
    #[inline]
    pub fn leave_line(&mut self) {
        self.at = (self.at + 1).min(self.text.len());
        self.line += 1;
    }

    /// Moves from anywhere in a line to the start of the next.
    pub fn skip_line(&mut self) {
        self.at += self.rest_of_line().len();
        self.leave_line();
    }

    /// Moves to the next line that is not blank, if there is one.
    #[inline]
    pub fn find_event(&mut self) -> bool {
        while self.at < self.text.len() {
            if self.enter_line() {
                return true;
            }
            self.leave_line();
        }
        false
    }
}

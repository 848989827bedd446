//! Any text as one word of Vowpal Wabbit's text format, so that every format gives it the same hash.

use alloc::{borrow::Cow, vec::Vec};

/// Whether a word cannot have this byte.
#[inline(always)]
pub(super) fn ends_word(byte: u8) -> bool {
    (byte <= b' ') | (byte == b'|') | (byte == b':')
}

/// The text with `_` for each byte that [ends a word](ends_word).
#[inline]
pub(super) fn escape(text: &[u8]) -> Cow<'_, [u8]> {
    if is_word(text) { text.into() } else { escaped_bytes(text).collect() }
}

/// [`escape`], with a `buffer` for working memory.
#[inline]
pub(super) fn escape_in<'a>(text: &'a [u8], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    if is_word(text) {
        return text;
    }
    buffer.clear();
    buffer.extend(escaped_bytes(text));
    buffer
}

/// Unlike `any`, this has no early exit, so it is vectorised.
#[inline]
fn is_word(text: &[u8]) -> bool {
    !text.iter().fold(false, |found, byte| found | ends_word(*byte))
}

/// A line break is one `_`, though it is CRLF in a file from Windows.
pub(super) fn escaped_bytes(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().filter(|byte| **byte != b'\r').map(|&byte| if ends_word(byte) { b'_' } else { byte })
}

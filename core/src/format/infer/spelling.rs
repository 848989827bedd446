//! What is left of a text without its letter case, accents and width, and with plain spaces.

use alloc::vec::Vec;

use crate::format::word::escaped_bytes;

const WIDE_SPACES: [&str; 3] = ["\u{a0}", "\u{202f}", "\u{3000}"];
/// The letters from U+00E0 to U+00FD without their accents, and `-` for those that have none.
const BASE_LETTERS: &[u8; 30] = b"aaaaaa-ceeeeiiii-nooooo--uuuuy";

/// The text as a word, as plainly as it can be spelled. `buffer` is working memory.
///
/// It knows the case of Western European, Greek and Russian letters, and the accents of the first.
#[inline]
pub(crate) fn plainest<'a>(text: &'a [u8], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    let is_plain =
        |byte: &u8| byte.is_ascii_lowercase() | byte.is_ascii_digit() | matches!(byte, b'_' | b'-');
    if text.iter().fold(true, |all, byte| all & is_plain(byte)) { text } else { respell(text, buffer) }
}

/// The text with a plain space for each no-break or ideographic one, if it has any.
pub(super) fn with_plain_spaces(mut text: &[u8]) -> Option<Vec<u8>> {
    let starts_space = |at: usize| WIDE_SPACES.iter().any(|space| text[at..].starts_with(space.as_bytes()));
    if text.is_ascii() || !(0..text.len()).any(starts_space) {
        return None;
    }
    let mut plain = Vec::new();
    while let Some((&first, rest)) = text.split_first() {
        let after_space = WIDE_SPACES.iter().find_map(|space| text.strip_prefix(space.as_bytes()));
        plain.push(if after_space.is_some() { b' ' } else { first });
        text = after_space.unwrap_or(rest);
    }
    Some(plain)
}

fn respell<'a>(text: &[u8], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    buffer.clear();
    let text = text.strip_suffix(b".").unwrap_or(text);
    match core::str::from_utf8(text) {
        Ok(letters) if !text.is_ascii() => {
            for letter in letters.chars().filter_map(plainest_letter) {
                buffer.extend(escaped_bytes(letter.encode_utf8(&mut [0; 4]).as_bytes()));
            }
        }
        _ => buffer.extend(escaped_bytes(text)),
    }
    buffer.make_ascii_lowercase();
    buffer
}

/// It is `None` for an accent that stands after its letter.
fn plainest_letter(letter: char) -> Option<char> {
    let code = match u32::from(letter) {
        0x300..=0x36f => return None,
        full_width @ 0xff01..=0xff5e => full_width - 0xfee0,
        capital @ (0xc0..=0xd6 | 0xd8..=0xde | 0x391..=0x3a9 | 0x410..=0x42f) => capital + 0x20,
        code => code,
    };
    let base = BASE_LETTERS.get(code.wrapping_sub(0xe0) as usize).filter(|base| **base != b'-');
    base.map(|base| char::from(*base)).or(char::from_u32(code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_word_are_alike() {
        let cases = [
            ("free", "free"),
            ("FREE.", "free"),
            ("ｆＲｅｅ", "free"),
            ("GRÜN tea", "grun_tea"),
            ("gru\u{308}n", "grun"),
            ("ÀÇÉÏÑÖÛÝ", "aceinouy"),
            ("Æ×ß", "æ×ß"),
            ("Москва", "москва"),
            ("東京", "東京"),
        ];
        for (text, plain) in cases {
            assert_eq!(plainest(text.as_bytes(), &mut Vec::new()), plain.as_bytes(), "{text}");
        }
    }
}

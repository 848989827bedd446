//! The rows of a request, found without reading their features: where each is, and what people would call it.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::ops::Range;

use xxhash_rust::xxh64::xxh64;

use super::request::{Place, write_value};
use super::tape::{Tape, TapeTokenizer};
use super::tokens::{Token, Tokenizer};
use crate::format::is_usable;
use crate::util::error::{Fault, excerpt};
use crate::util::limits::MAX_NESTING;
use crate::util::number::{push_integer, push_str};

/// The keys that name an action, the surest first.
pub(in crate::format) const NAME_KEYS: [&[u8]; 8] =
    [b"id", b"_id", b"uuid", b"sku", b"key", b"slug", b"name", b"_tag"];

impl Tape {
    /// Where the context is in a request's bytes, and then each action. It stops at any damage.
    pub(crate) fn request_rows(&self) -> impl Iterator<Item = Range<usize>> {
        let mut tokens = TapeTokenizer::new(&self.bytes);
        core::iter::from_fn(move || {
            let start = self.bytes.len() - tokens.remaining();
            if start > 0 && !tokens.has_item().ok()? {
                return None;
            }
            tokens.skip(0).ok()?;
            let row = start..self.bytes.len() - tokens.remaining();
            if start == 0 {
                // This opens the array of actions.
                tokens.value().ok()?;
            }
            Some(row)
        })
    }

    /// The number of a request's actions, if all its bytes are objects with their text in UTF-8.
    pub(crate) fn count_actions(&self) -> Option<usize> {
        self.check_request().ok()?;
        let mut rows = 0;
        let mut end = 0;
        for row in self.request_rows() {
            (self.bytes[row.start] == Self::OBJECT).then_some(())?;
            rows += 1;
            end = row.end;
        }
        let mut tokens = TapeTokenizer::new(&self.bytes);
        while tokens.remaining() > 0 {
            // A key is read as any other string.
            match tokens.has_item().ok()?.then(|| tokens.value()).transpose().ok()? {
                Some(Token::Text(text)) if !text.is_ascii() => _ = str::from_utf8(&text).ok()?,
                _ => {}
            }
        }
        (rows > 1 && self.bytes[end..] == [Self::END]).then(|| rows - 1)
    }

    /// The strings of the array that a request's context has as its first field, if that is called `key`.
    pub(crate) fn leading_list(&self, key: &str) -> Option<Vec<&[u8]>> {
        let mut tokens = TapeTokenizer::new(&self.bytes);
        tokens.value().ok()?;
        tokens.key().ok()?.filter(|first| first.bytes() == key.as_bytes())?;
        tokens.value().ok()?;
        let mut list = Vec::new();
        while tokens.has_item().ok()? {
            let Token::Text(text) = tokens.value().ok()? else { return None };
            list.push(text.bytes());
        }
        Some(list)
    }

    /// Where a fault is that was found in a request's `row`, such as `context` or `actions[1].rating`.
    #[cold]
    pub(crate) fn place_of(&self, row: usize, fault: &Fault) -> String {
        let mut place = Vec::new();
        push_str(&mut place, if row == 0 { "context" } else { "actions" });
        if let Some(action) = row.checked_sub(1) {
            push_index(&mut place, action);
        }
        if let (Some(row), Fault::ValueOutOfRange(_)) = (self.request_rows().nth(row), fault) {
            let length = place.len();
            if find_unusable(&mut TapeTokenizer::new(&self.bytes[row]), 0, &mut place) != Ok(true) {
                place.truncate(length);
            }
        }
        excerpt(&place)
    }
}

/// Replaces `name` with that of the action whose bytes are `row`: its id if it has one, and otherwise its JSON.
pub(crate) fn name_action(row: &[u8], name: &mut Vec<u8>) {
    write_name(find_id(TapeTokenizer::new(row)).ok().flatten().unwrap_or(TapeTokenizer::new(row)), name);
}

/// A hash that is the same for actions of one name. It may leave anything in `buffer`.
pub(crate) fn name_hash(row: &[u8], buffer: &mut Vec<u8>) -> u64 {
    match find_id(TapeTokenizer::new(row)).ok().flatten() {
        // Such an object's bytes tell it apart as well as its JSON, which is slow to write.
        None if row.first() == Some(&Tape::OBJECT) => xxh64(row, 0),
        id => {
            write_name(id.unwrap_or(TapeTokenizer::new(row)), buffer);
            xxh64(buffer, 0)
        }
    }
}

/// Replaces `name` with the next value: a string as it is, and any other as JSON.
pub(super) fn write_name(mut tokens: TapeTokenizer, name: &mut Vec<u8>) {
    name.clear();
    if let Ok(Token::Text(text)) = { tokens }.value() {
        name.extend_from_slice(&text);
    } else {
        // A damaged row is named by as much as can be read.
        let _ = write_value(&mut tokens, Place::Other, 0, name);
    }
}

/// The tokens from the value of an object's surest [`NAME_KEYS`] on.
fn find_id(mut tokens: TapeTokenizer) -> Result<Option<TapeTokenizer>, Box<Fault>> {
    let mut keys = &NAME_KEYS[..];
    let mut found = None;
    tokens.value()?;
    while !keys.is_empty()
        && let Some(key) = tokens.key()?
    {
        if let Some(rank) = keys.iter().position(|name| name.eq_ignore_ascii_case(&key))
            && matches!({ tokens }.value()?, Token::Text(_) | Token::Number(_))
        {
            keys = &keys[..rank];
            found = Some(tokens);
        }
        tokens.skip(1)?;
    }
    Ok(found)
}

/// Whether the next value holds a number that cannot be learned. If so, it appends the path to the first.
fn find_unusable(tokens: &mut TapeTokenizer, depth: usize, path: &mut Vec<u8>) -> Result<bool, Box<Fault>> {
    let length = path.len();
    match tokens.value()? {
        Token::Number(number) => return Ok(!is_usable(number as f32) && tokens.digits().is_empty()),
        _ if depth > MAX_NESTING => return Err(Fault::TOO_DEEP.into()),
        Token::Object => {
            while let Some(key) = tokens.key()? {
                path.push(b'.');
                path.extend_from_slice(&key);
                if key.starts_with(b"_") {
                    tokens.skip(depth)?;
                } else if find_unusable(tokens, depth + 1, path)? {
                    return Ok(true);
                }
                path.truncate(length);
            }
        }
        Token::Array => {
            let mut index = 0;
            while tokens.has_item()? {
                push_index(path, index);
                if find_unusable(tokens, depth + 1, path)? {
                    return Ok(true);
                }
                path.truncate(length);
                index += 1;
            }
        }
        _ => {}
    }
    Ok(false)
}

fn push_index(path: &mut Vec<u8>, index: usize) {
    path.push(b'[');
    push_integer(path, index as u64);
    path.push(b']');
}

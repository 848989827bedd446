//! A field's whole path, such as `billing.address.country`.

use alloc::vec::Vec;

use murmur3::murmur3_32_of_slice as murmur;

use super::SimpleWord;
use crate::data::{FieldId, FieldKind};
use crate::format::word::escape_in;
use crate::util::namespace;
use crate::util::number::parse_integer;

/// A name that ends in one of these words, or in its plural, is that of an id.
const ID_WORDS: [&[u8]; 7] = [b"id", b"uuid", b"sku", b"code", b"zip", b"zipcode", b"postcode"];
/// The same for a date.
const DATE_WORDS: [&[u8]; 5] = [b"date", b"datetime", b"timestamp", b"at", b"since"];
/// The highest position in a vector that a key can stand for.
const MAX_POSITION: u32 = (1 << 30) - 1;

/// Where a value is in an object or in a table's row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) struct Path<'k> {
    /// The hash of the last key, seeded with `parent`.
    pub hash: u32,
    /// The hash of the path without the last key.
    pub parent: u32,
    /// The last key.
    pub name: &'k [u8],
    /// The first letter of the key before the last.
    pub namespace: u8,
}

impl<'k> Path<'k> {
    /// The path of an object that is in no other.
    pub fn root(seed: u32) -> Self {
        Self { hash: seed, parent: seed, name: &[namespace::DEFAULT], namespace: namespace::DEFAULT }
    }

    /// The path of one of this object's fields. `a.b` and `a|b` are the field `b` of `a`. `word` is working memory.
    pub fn child(self, key: &'k [u8], word: &mut Vec<u8>) -> Self {
        let mut path = self;
        for name in key.split(|byte| matches!(byte, b'.' | b'|')).map(<[u8]>::trim_ascii) {
            if !name.is_empty() {
                path = path.enter(name, murmur(escape_in(name, word), path.hash));
            }
        }
        path
    }

    /// [`Self::child`] for a simple word.
    #[inline]
    pub fn simple_child(self, key: SimpleWord<'k>) -> Self {
        self.enter(key.bytes(), key.hash(self.hash))
    }

    #[inline]
    fn enter(self, name: &'k [u8], hash: u32) -> Self {
        Self { hash, parent: self.hash, name, namespace: self.letter() }
    }

    /// The namespace of what is inside it.
    pub fn letter(self) -> u8 {
        self.name.first().copied().unwrap_or(namespace::DEFAULT)
    }

    #[inline]
    pub(super) fn category_field(self) -> FieldId {
        FieldId::new(FieldKind::Category, self.hash)
    }

    /// The position in its parent's vector, if the key is digits.
    #[inline]
    pub(super) fn position(self) -> Option<u32> {
        parse_integer(self.name).filter(|position| *position <= MAX_POSITION)
    }
}

/// Whether a field's name says that it is an id, as `id`, `user_id`, `itemIds` and `SKU` do, and `paid` does not.
pub(crate) fn is_id_name(name: &[u8]) -> bool {
    ends_in_word(name.strip_suffix(b"s").or(name.strip_suffix(b"S")).unwrap_or(name), &ID_WORDS)
}

/// Whether a field's name says that it is a date, as `Order Date` and `created_at` do, and `views_per_day` does not.
pub(super) fn is_date_name(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"day") || ends_in_word(name, &DATE_WORDS)
}

fn ends_in_word(name: &[u8], words: &[&[u8]]) -> bool {
    words.iter().any(|word| {
        let (before, end) = name.split_at(name.len().saturating_sub(word.len()));
        let starts_word = |last: &u8| {
            !last.is_ascii_alphabetic() || last.is_ascii_lowercase() && end[0].is_ascii_uppercase()
        };
        end.eq_ignore_ascii_case(word) && before.last().is_none_or(starts_word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_a_whole_word_at_the_end_of_a_name() {
        for name in
            ["id", "_id", "ID", "user_id", "userId", "userID", "Item ID", "viewed_ids", "SKU", "areaCode"]
        {
            assert!(is_id_name(name.as_bytes()), "{name}");
        }
        for name in ["", "s", "paid", "bids", "VALID", "idle", "id_count", "gzip", "price"] {
            assert!(!is_id_name(name.as_bytes()), "{name}");
        }
    }
}

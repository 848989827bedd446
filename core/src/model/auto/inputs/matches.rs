//! The values that a context and an action share, such as a brand, a viewed item's id, or a word of a query.
//!
//! A cross of two fields has a weight for each pair of values, so it could never learn that they should be equal.

use alloc::vec::Vec;

use super::groups::Field;
use crate::data::FieldId;
use crate::util::math::scatter;
use crate::util::sort::sort_short;

/// The one field of all matches.
pub(super) const MATCH_FIELD: Field = Field { key: 2, groups: 1 };
/// The shared values of one pair of fields that count.
const MAX_SHARED: u32 = 3;
/// The most fields of a context in which one value is matched.
const MAX_FIELDS: usize = 8;

/// The [bare values](crate::data::FieldKind::Category) of a row.
#[derive(Debug, Clone, Default)]
pub(super) struct BareValues {
    /// Each value's hash, above its field.
    values: Vec<u64>,
    /// A Bloom filter of the hashes, once they have been indexed.
    filter: [u64; 4],
    /// For each match, the hash of its pair of fields above that of its value.
    pairs: Vec<u64>,
}

impl BareValues {
    pub fn clear(&mut self) {
        self.values.clear();
    }

    #[inline]
    pub fn push(&mut self, hash: u32, field: FieldId) {
        self.values.push(u64::from(hash) << 32 | u64::from(field.0));
    }

    /// Prepares a context's values to be matched.
    pub fn index(&mut self) {
        sort_short(&mut self.values);
        self.values.dedup();
        self.filter = [0; 4];
        for value in &self.values {
            let (word, bit) = place_in_filter(*value);
            self.filter[word] |= bit;
        }
    }

    /// The keys of the features for what an action with these values shares with a `context`.
    pub fn matches(&mut self, context: &Self) -> impl Iterator<Item = u32> {
        self.pairs.clear();
        for &own in &self.values {
            let (word, bit) = place_in_filter(own);
            if context.filter[word] & bit == 0 {
                continue;
            }
            let first = context.values.partition_point(|other| other >> 32 < own >> 32);
            let same =
                context.values[first..].iter().take(MAX_FIELDS).take_while(|other| *other >> 32 == own >> 32);
            for &other in same {
                let pair = scatter(other as u32).wrapping_add(own as u32);
                self.pairs.push(u64::from(pair) << 32 | own >> 32);
            }
        }
        sort_short(&mut self.pairs);
        self.pairs.dedup();
        let of_one_pair = self.pairs.chunk_by(|one, next| one >> 32 == next >> 32);
        of_one_pair.flat_map(|shared| {
            let pair = scatter((shared[0] >> 32) as u32);
            (0..MAX_SHARED.min(shared.len() as u32)).map(move |rank| scatter(pair.wrapping_add(rank)))
        })
    }
}

/// The word and the bit of the filter for a value with its field.
#[inline]
fn place_in_filter(value: u64) -> (usize, u64) {
    let hash = value >> 32;
    ((hash >> 6) as usize % 4, 1 << (hash % 64))
}

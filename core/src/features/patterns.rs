//! The crosses that the flags ask for, and what their wildcards stand for.

use alloc::{boxed::Box, vec, vec::Vec};

use crate::config::Config;
use crate::util::checksum::Crc32;
use crate::util::error::Fault;
use crate::util::limits::{MAX_CROSS_ORDER, MAX_CROSSES, MAX_TERMS};
use crate::util::namespace::{NamespaceSet, SLOT, SLOT_ID, WILDCARD};
use crate::util::sort::{dictionary_order, sort_integers};

/// The crosses that the flags ask for, which may have wildcards.
#[derive(Debug, Clone)]
pub(crate) struct Patterns {
    crosses: CrossList,
    keep_duplicates: bool,
    pub(super) has_wildcards: bool,
    /// A checksum of the patterns, by which a cached expansion of another learner's is told from one of these.
    pub(super) fingerprint: u32,
    /// An event with no more features than this cannot have too many terms.
    pub(super) safe_features: usize,
}

impl Patterns {
    pub fn new(config: &Config) -> Self {
        let mut crosses = CrossList::default();
        for cross in config.crosses() {
            crosses.push(cross);
        }
        crosses.normalize(config.leave_duplicate_interactions);
        Self::from_list(crosses, config.leave_duplicate_interactions)
    }

    /// The patterns for several slots, where each cross and each namespace is also crossed with the slot's number.
    pub fn with_slot_id(&self) -> Self {
        let mut crosses = self.crosses.clone();
        for cross in self.iter() {
            crosses.push(&[cross, &[SLOT_ID]].concat());
            crosses.push(cross);
        }
        crosses.push(&[WILDCARD, SLOT_ID]);
        Self::from_list(crosses, self.keep_duplicates)
    }

    /// The patterns that name all their namespaces.
    pub fn without_wildcards(&self) -> Self {
        let mut crosses = CrossList::default();
        for cross in self.iter().filter(|cross| !cross.contains(&WILDCARD)) {
            crosses.push(cross);
        }
        Self::from_list(crosses, self.keep_duplicates)
    }

    /// Each pattern's namespace letters, the shortest patterns first.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.crosses.iter()
    }

    /// The crosses that the patterns stand for, when a wildcard is any of `namespaces`.
    pub(super) fn expand(&self, namespaces: NamespaceSet) -> Result<CrossList, Box<Fault>> {
        let letters: Vec<u8> =
            namespaces.iter().filter(|letter| matches!(*letter, b' '..=b'~' | SLOT)).collect();
        let mut crosses = CrossList::default();
        let mut count = 0;
        for pattern in self.iter() {
            let mut wildcards: Vec<usize> =
                (0..pattern.len()).filter(|at| pattern[*at] == WILDCARD).collect();
            if letters.is_empty() && !wildcards.is_empty() {
                continue;
            }
            // Vowpal Wabbit fills two wildcards in rising order, and three or more in falling order.
            if wildcards.len() > 2 {
                wildcards.reverse();
            }
            let mut cross = pattern.to_vec();
            // For each wildcard, the position in `letters` of the one that fills it.
            let mut choices = vec![0; wildcards.len()];
            loop {
                for (&wildcard, &choice) in wildcards.iter().zip(&choices) {
                    cross[wildcard] = letters[choice];
                }
                crosses.push(&cross);
                count += 1;
                if count > MAX_CROSSES {
                    return Err(Fault::TooLarge { what: "the number of crosses", limit: MAX_CROSSES }.into());
                }
                let Some(advanced) = choices.iter().rposition(|choice| choice + 1 < letters.len()) else {
                    break;
                };
                choices[advanced] += 1;
                let restart = if self.keep_duplicates { 0 } else { choices[advanced] };
                choices[advanced + 1..].fill(restart);
            }
        }
        crosses.normalize(self.keep_duplicates);
        Ok(crosses)
    }

    fn from_list(crosses: CrossList, keep_duplicates: bool) -> Self {
        let mut checksum = Crc32::new_with_initial(1 + u32::from(keep_duplicates));
        for cross in crosses.iter() {
            checksum.update(&[cross.len() as u8]);
            checksum.update(cross);
        }
        let max_terms = |features: usize| {
            let crossed = crosses.iter().map(|cross| features.saturating_pow(cross.len() as u32));
            crossed.fold(features, usize::saturating_add)
        };
        let powers_of_two = (0..=MAX_TERMS.ilog2()).map(|bits| 1 << bits);
        let safe_features = powers_of_two.take_while(|features| max_terms(*features) <= MAX_TERMS).last();
        let has_wildcards = crosses.iter().any(|cross| cross.contains(&WILDCARD));
        Self {
            crosses,
            keep_duplicates,
            has_wildcards,
            fingerprint: checksum.finalize(),
            safe_features: safe_features.unwrap_or(0),
        }
    }
}

/// A list of crosses, each of which is a string of namespace letters.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct CrossList {
    /// The crosses of each length, packed together.
    by_length: [Vec<u8>; MAX_CROSS_ORDER + 2],
}

impl CrossList {
    /// All the crosses, the shortest first.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.at_least(2)
    }

    /// The crosses of `length` namespaces or more, the shortest first.
    pub fn at_least(&self, length: usize) -> impl Iterator<Item = &[u8]> {
        self.by_length
            .iter()
            .enumerate()
            .skip(length)
            .flat_map(|(length, packed)| packed.chunks_exact(length))
    }

    /// The crosses of two namespaces.
    #[inline]
    pub fn pairs(&self) -> &[[u8; 2]] {
        self.by_length[2].as_chunks().0
    }

    fn push(&mut self, cross: &[u8]) {
        self.by_length[cross.len()].extend_from_slice(cross);
    }

    /// Puts the crosses in Vowpal Wabbit's order and form, on which the hashes depend.
    fn normalize(&mut self, keep_duplicates: bool) {
        for (length, packed) in self.by_length.iter_mut().enumerate() {
            if !packed.is_empty() {
                *packed = normalized(packed, length, keep_duplicates);
            }
        }
    }
}

/// Sorts packed crosses of one `length` as in a dictionary. Of those with the same letters, the first stays. One with a
/// repeated letter has its letters sorted.
fn normalized(packed: &[u8], length: usize, keep_duplicates: bool) -> Vec<u8> {
    let range_of = |position: u32| position as usize * length..(position as usize + 1) * length;
    let order = dictionary_order(packed, length);
    let crosses: Vec<u8> = order.iter().flat_map(|&position| &packed[range_of(position)]).copied().collect();

    // The same crosses, each with its letters sorted.
    let mut keys = crosses.clone();
    let mut letters = Vec::new();
    for key in keys.chunks_exact_mut(length) {
        sort_integers(key, &mut letters);
    }
    let mut is_duplicate = vec![false; order.len()];
    if !keep_duplicates {
        for pair in dictionary_order(&keys, length).windows(2) {
            is_duplicate[pair[1] as usize] = keys[range_of(pair[0])] == keys[range_of(pair[1])];
        }
    }

    let mut kept = Vec::new();
    for (position, (cross, key)) in crosses.chunks_exact(length).zip(keys.chunks_exact(length)).enumerate() {
        if !is_duplicate[position] {
            let has_repeat = key.windows(2).any(|pair| pair[0] == pair[1]);
            kept.extend_from_slice(if has_repeat { key } else { cross });
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(flags: &str, namespaces: &str) -> String {
        let crosses = Patterns::new(&flags.parse().unwrap()).expand(namespaces.bytes().collect()).unwrap();
        crosses.iter().map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn wildcards_and_duplicates() {
        assert_eq!(expanded("-q ::", "ba"), "aa ab bb");
        assert_eq!(expanded("-q :: --leave_duplicate_interactions", "ab"), "aa ab ba bb");
        assert_eq!(expanded("-q ba", "ab"), "ba");
        assert_eq!(expanded("-q ba -q ab", "ab"), "ab");
        assert_eq!(expanded("-q b: --cubic bab", "ab"), "ba bb abb");
        assert_eq!(expanded("--cubic :::", "abc"), "aaa aab abb bbb aac cba bbc acc bcc ccc");
        assert_eq!(expanded("-q ::", ""), "");
    }
}

//! Which namespaces are crossed: the flags' patterns, and what their wildcards stand for.

use alloc::{boxed::Box, vec::Vec};

use crate::config::Config;
use crate::data::{Event, Row};
use crate::util::error::Fault;
use crate::util::limits::{MAX_CROSS_ORDER, MAX_CROSSES, MAX_TERMS};
use crate::util::namespace::NamespaceSet;
use crate::util::namespace::{SLOT, SLOT_ID, WILDCARD};
use crate::util::sort::dictionary_order;

/// Crosses as words of namespace letters. Those of each length are packed together, shortest first.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Words {
    by_length: [Vec<u8>; MAX_CROSS_ORDER + 2],
}

impl Words {
    fn push(&mut self, word: &[u8]) {
        self.by_length[word.len()].extend_from_slice(word);
    }

    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.by_length.iter().enumerate().skip(2).flat_map(|(length, words)| words.chunks_exact(length))
    }

    /// Puts the words in Vowpal Wabbit's order and form, on which the hashes depend. Of the words with the
    /// same letters, the first in a dictionary stays. One with a repeated letter has its letters sorted.
    fn normalize(&mut self, keep_duplicates: bool) {
        for (length, words) in self.by_length.iter_mut().enumerate().filter(|(_, words)| !words.is_empty()) {
            let order = dictionary_order(words, length);
            let sorted: Vec<u8> =
                order.iter().flat_map(|&word| &words[word as usize * length..][..length]).copied().collect();
            let mut letters = sorted.clone();
            letters.chunks_exact_mut(length).for_each(sort_letters);
            let letters_of = |word: u32| &letters[word as usize * length..][..length];
            let mut is_duplicate = alloc::vec![false; order.len()];
            for pair in dictionary_order(&letters, length).windows(2) {
                is_duplicate[pair[1] as usize] =
                    !keep_duplicates && letters_of(pair[0]) == letters_of(pair[1]);
            }
            words.clear();
            for (at, word) in sorted.chunks_exact(length).enumerate().filter(|(at, _)| !is_duplicate[*at]) {
                let letters = letters_of(at as u32);
                words.extend_from_slice(if letters.windows(2).any(|pair| pair[0] == pair[1]) {
                    letters
                } else {
                    word
                });
            }
        }
    }
}

fn sort_letters(word: &mut [u8]) {
    for end in 1..word.len() {
        let at = word[..end].partition_point(|letter| *letter <= word[end]);
        (at..end).rev().for_each(|left| word.swap(left, left + 1));
    }
}

/// The crosses that the flags ask for, which may have wildcards.
#[derive(Debug, Clone)]
pub(crate) struct Patterns {
    words: Words,
    keep_duplicates: bool,
    has_wildcards: bool,
    /// Tells a cache of another learner's crosses from this one's.
    fingerprint: u32,
    /// A row with no more features than this cannot have too many terms.
    safe_features: usize,
}

impl Patterns {
    pub fn new(config: &Config) -> Self {
        let mut words = Words::default();
        config.crosses().for_each(|cross| words.push(cross));
        words.normalize(config.leave_duplicate_interactions);
        Self::of(words, config.leave_duplicate_interactions)
    }

    /// With several slots, each cross and each namespace is also crossed with the slot's number.
    pub fn with_slot_id(&self) -> Self {
        let mut words = self.words.clone();
        for word in self.words.iter() {
            words.push(&[word, &[SLOT_ID]].concat());
            words.push(word);
        }
        words.push(&[WILDCARD, SLOT_ID]);
        Self::of(words, self.keep_duplicates)
    }

    pub fn without_wildcards(&self) -> Self {
        let mut words = Words::default();
        self.iter().filter(|word| !word.contains(&WILDCARD)).for_each(|word| words.push(word));
        Self::of(words, self.keep_duplicates)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.words.iter()
    }

    fn of(words: Words, keep_duplicates: bool) -> Self {
        let mut checksum = crc32fast::Hasher::new_with_initial(1 + u32::from(keep_duplicates));
        for word in words.iter() {
            checksum.update(&[word.len() as u8]);
            checksum.update(word);
        }
        let most_terms = |features: usize| {
            words.iter().fold(features, |terms, word| {
                terms.saturating_add(features.saturating_pow(word.len() as u32))
            })
        };
        let safe_features =
            (0..=MAX_TERMS.ilog2()).map(|bits| 1 << bits).take_while(|n| most_terms(*n) <= MAX_TERMS).last();
        let has_wildcards = words.iter().any(|word| word.contains(&WILDCARD));
        Self {
            keep_duplicates,
            has_wildcards,
            fingerprint: checksum.finalize(),
            safe_features: safe_features.unwrap_or(0),
            words,
        }
    }

    fn expand(&self, namespaces: NamespaceSet) -> Result<Words, Box<Fault>> {
        let letters: Vec<u8> =
            namespaces.iter().filter(|letter| matches!(*letter, b' '..=b'~' | SLOT)).collect();
        let (mut words, mut count) = (Words::default(), 0);
        for pattern in self.iter() {
            let wildcards: Vec<usize> = (0..pattern.len()).filter(|at| pattern[*at] == WILDCARD).collect();
            if letters.is_empty() && !wildcards.is_empty() {
                continue;
            }
            let (mut word, mut choice) = (pattern.to_vec(), alloc::vec![0; wildcards.len()]);
            loop {
                // Vowpal Wabbit fills two wildcards in rising order, and three or more in falling order.
                for (at, &wildcard) in wildcards.iter().enumerate() {
                    word[wildcard] =
                        letters[choice[if choice.len() > 2 { choice.len() - 1 - at } else { at }]];
                }
                words.push(&word);
                count += 1;
                if count > MAX_CROSSES {
                    return Err(Fault::TooLarge { what: "the number of crosses", limit: MAX_CROSSES }.into());
                }
                let Some(moving) = choice.iter().rposition(|letter| letter + 1 < letters.len()) else {
                    break;
                };
                choice[moving] += 1;
                let restart = if self.keep_duplicates { 0 } else { choice[moving] };
                choice[moving + 1..].fill(restart);
            }
        }
        words.normalize(self.keep_duplicates);
        Ok(words)
    }
}

/// Patterns with their wildcards filled in. A cross with an absent namespace is empty, so one expansion
/// serves every event whose namespaces it covers.
#[derive(Debug, Clone, Default)]
pub(crate) struct Crosses {
    words: Words,
    covered: NamespaceSet,
    fingerprint: Option<u32>,
    has_longer: bool,
}

impl Crosses {
    /// Gets ready for an event, or refuses it as too large.
    #[inline]
    pub fn prepare(
        &mut self,
        patterns: &Patterns,
        event: &Event,
        permutations: bool,
    ) -> Result<(), Box<Fault>> {
        let mut namespaces = NamespaceSet::default();
        if patterns.has_wildcards {
            namespaces = event
                .shared
                .namespaces
                .union(event.actions.namespaces())
                .union(event.slots.rows.namespaces());
            if !event.slots.rows.is_empty() {
                namespaces.insert(SLOT);
            }
        }
        if self.fingerprint != Some(patterns.fingerprint) || !namespaces.without(self.covered).is_empty() {
            self.cover(patterns, namespaces)?;
        }
        let features =
            event.shared.len() + event.actions.indices().len() + event.slots.rows.indices().len() + 2;
        if features > patterns.safe_features && self.most_terms(event, permutations) > MAX_TERMS as f64 {
            return Err(Fault::TOO_MANY_TERMS.into());
        }
        Ok(())
    }

    #[inline]
    pub fn pairs(&self) -> &[[u8; 2]] {
        self.words.by_length[2].as_chunks().0
    }

    #[inline]
    pub fn has_longer(&self) -> bool {
        self.has_longer
    }

    /// The crosses of three or more namespaces.
    pub fn longer(&self) -> impl Iterator<Item = &[u8]> {
        self.words.by_length.iter().enumerate().skip(3).flat_map(|(length, words)| words.chunks_exact(length))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.words.iter()
    }

    #[cold]
    fn cover(&mut self, patterns: &Patterns, namespaces: NamespaceSet) -> Result<(), Box<Fault>> {
        let wider = if self.fingerprint == Some(patterns.fingerprint) {
            namespaces.union(self.covered)
        } else {
            namespaces
        };
        let (words, covered) = match patterns.expand(wider) {
            Ok(words) => (words, wider),
            Err(_) => (patterns.expand(namespaces)?, namespaces),
        };
        let has_longer = words.iter().any(|word| word.len() > 2);
        *self = Self { words, covered, fingerprint: Some(patterns.fingerprint), has_longer };
        Ok(())
    }

    /// The terms of an action that had each namespace at its largest.
    #[inline(never)]
    fn most_terms(&self, event: &Event, permutations: bool) -> f64 {
        let mut sizes = [0u32; 256];
        let mut add_largest = |rows: &mut dyn Iterator<Item = Row>| {
            let mut largest = [0; 256];
            for span in rows.flat_map(|row| row.spans) {
                let size = &mut largest[usize::from(span.namespace)];
                *size = (span.end - span.start).max(*size);
            }
            sizes.iter_mut().zip(largest).for_each(|(size, largest)| *size += largest);
        };
        add_largest(&mut core::iter::once(event.shared));
        add_largest(&mut event.actions.iter());
        add_largest(&mut event.slots.rows.iter());
        sizes[usize::from(SLOT)] += event.slots.rows.iter().map(|slot| slot.len() as u32).max().unwrap_or(0);
        sizes[usize::from(SLOT_ID)] += 1;
        let terms_of = |word| count_cross(word, permutations, &|letter| sizes[usize::from(letter)] as usize);
        self.iter().map(terms_of).chain(sizes.map(f64::from)).sum()
    }
}

/// The terms of a cross whose namespaces have these sizes.
#[inline]
pub(crate) fn count_cross(word: &[u8], permutations: bool, size: &dyn Fn(u8) -> usize) -> f64 {
    let mut repeats = 0.0;
    word.iter().enumerate().fold(1.0, |terms, (at, letter)| {
        // A namespace crossed with itself yields combinations with repetition.
        repeats = if !permutations && at > 0 && word[at - 1] == *letter { repeats + 1.0 } else { 0.0 };
        let terms = terms * (size(*letter) as f64 + repeats);
        if repeats > 0.0 { terms / (repeats + 1.0) } else { terms }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(flags: &str, namespaces: &str) -> String {
        let words = Patterns::new(&flags.parse().unwrap()).expand(namespaces.bytes().collect()).unwrap();
        words.iter().map(|word| String::from_utf8_lossy(word)).collect::<Vec<_>>().join(" ")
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

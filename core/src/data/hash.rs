//! Feature names to indices, as Vowpal Wabbit hashes them.

use murmur3::murmur3_32_of_slice as murmur;

use crate::config::Config;
use murmur_constants::{C1, C2, FINAL_1, FINAL_2, ROUND_ADDEND};

/// The bytes that [`FeatureHasher::hash_short`] looks at. The names that it takes are shorter than this.
pub(crate) const NAME_WINDOW: usize = 16;

/// The constants of MurmurHash3, for the versions of it that are written out.
pub(crate) mod murmur_constants {
    /// What a word is multiplied by before it is rotated.
    pub const C1: u32 = 0xcc9e_2d51;
    /// What a word is multiplied by after it is rotated.
    pub const C2: u32 = 0x1b87_3593;
    /// What each round adds to the state.
    pub const ROUND_ADDEND: u32 = 0xe654_6b64;
    /// The first multiplier of the finalizer.
    pub const FINAL_1: u32 = 0x85eb_ca6b;
    /// The second multiplier of the finalizer.
    pub const FINAL_2: u32 = 0xc2b2_ae35;
}

/// Hashes the names of features and namespaces under the flags `--hash_seed` and `--hash`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FeatureHasher {
    /// `--hash_seed`, which seeds the hash of each namespace. A namespace's hash then seeds those of its
    /// features.
    pub seed: u32,
    /// Whether `--hash` is `all`. Otherwise a name that is a whole number is added to the seed, and not
    /// hashed.
    pub hashes_numbers: bool,
}

impl FeatureHasher {
    pub fn new(config: &Config) -> Self {
        Self { seed: config.hash_seed.unwrap_or(0), hashes_numbers: config.hashes_numbers() }
    }

    /// [`Self::hash`] of the first `length` bytes of `window`, none of which is a space.
    #[inline(always)]
    pub fn hash_short(self, window: &[u8; NAME_WINDOW], length: usize, seed: u32) -> u32 {
        debug_assert!((1..NAME_WINDOW).contains(&length));
        if window[0].is_ascii_digit() {
            self.hash(&window[..length], seed)
        } else {
            murmur_short(window, length, seed)
        }
    }

    /// The index of `name` under `seed`. Unless `--hash` is `all`, the blanks around the name are ignored.
    #[inline(never)]
    pub fn hash(self, mut name: &[u8], seed: u32) -> u32 {
        if !self.hashes_numbers {
            while let [..=b' ', rest @ ..] | [rest @ .., ..=b' '] = name {
                name = rest;
            }
            if let Some(index) = parse_wrapping(name) {
                return index.wrapping_add(seed);
            }
        }
        murmur(name, seed)
    }

    /// The hash of the namespace `|name` of a text.
    pub fn namespace(self, name: &[u8]) -> u32 {
        if name.is_empty() { self.unnamed_namespace() } else { self.hash(name, self.seed) }
    }

    /// The hash of the namespace after a bare `|`.
    pub fn unnamed_namespace(self) -> u32 {
        if self.seed == 0 { 0 } else { murmur(&[], self.seed) }
    }
}

/// The value of `digits` modulo 2^32, if all are digits.
#[inline(always)]
fn parse_wrapping(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0u32, |number, byte| {
        byte.is_ascii_digit().then(|| number.wrapping_mul(10).wrapping_add(u32::from(byte - b'0')))
    })
}

/// MurmurHash3 of the first `length` bytes of `window`, which has more.
///
/// Names vary in length at random, so the usual loop would mispredict once a name. This has no branch on the
/// length: it runs every round and picks the state that the length calls for.
#[inline(always)]
pub(crate) fn murmur_short(window: &[u8; NAME_WINDOW], length: usize, seed: u32) -> u32 {
    let word = |at: usize| u32::from_le_bytes(window.as_chunks().0[at]);
    let first = round(seed, word(0));
    let second = round(first, word(1));
    let states = [seed, first, second, round(second, word(2))];
    let rounds = length / 4 % 4;
    let tail = word(rounds) & !(u32::MAX << (length % 4 * 8));
    let mut hash = states[rounds] ^ scramble(tail) ^ length as u32;
    hash = (hash ^ hash >> 16).wrapping_mul(FINAL_1);
    hash = (hash ^ hash >> 13).wrapping_mul(FINAL_2);
    hash ^ hash >> 16
}

#[inline(always)]
fn round(state: u32, word: u32) -> u32 {
    (state ^ scramble(word)).rotate_left(13).wrapping_mul(5).wrapping_add(ROUND_ADDEND)
}

#[inline(always)]
fn scramble(word: u32) -> u32 {
    word.wrapping_mul(C1).rotate_left(15).wrapping_mul(C2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_names_hash_as_any_name_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let highest = if random.bool() { b'9' } else { 255 };
            let window = [(); NAME_WINDOW].map(|()| random.u8(b'/'..=highest));
            let length = random.usize(1..NAME_WINDOW);
            let seed = random.u32(..);
            let hasher = FeatureHasher { seed: 0, hashes_numbers: random.bool() };
            let expected = hasher.hash(&window[..length], seed);
            assert_eq!(hasher.hash_short(&window, length, seed), expected);
        }
    }

    #[test]
    fn indices_are_those_of_vowpal_wabbit() {
        // From `vw --audit` on `1 | feature |namespace feature 7`, whose indices have 18 bits.
        let hasher = FeatureHasher { seed: 0, hashes_numbers: false };
        let namespace = hasher.hash(b"namespace", 0);
        assert_eq!(hasher.hash(b"feature", hasher.unnamed_namespace()) % (1 << 18), 118_880);
        assert_eq!(hasher.hash(b"feature", namespace) % (1 << 18), 242_309);
        assert_eq!(hasher.hash(b"7", namespace), namespace + 7);
    }
}

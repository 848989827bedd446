//! Feature names to indices, as Vowpal Wabbit hashes them.

use murmur3::murmur3_32_of_slice as murmur;

use crate::config::Config;

/// The bytes that [`FeatureHasher::hash_short`] looks at. Its names are shorter.
pub(crate) const NAME_WINDOW: usize = 16;

/// MurmurHash3's constants.
pub(crate) struct Murmur {
    pub scramble: [u32; 2],
    pub round: u32,
    pub finish: [u32; 2],
}

pub(crate) const MURMUR: Murmur =
    Murmur { scramble: [0xcc9e_2d51, 0x1b87_3593], round: 0xe654_6b64, finish: [0x85eb_ca6b, 0xc2b2_ae35] };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FeatureHasher {
    pub seed: u32,
    /// Otherwise a whole number is its own index, counted from its namespace's hash.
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

    #[inline(never)]
    pub fn hash(self, mut name: &[u8], seed: u32) -> u32 {
        if !self.hashes_numbers {
            while let [..=b' ', rest @ ..] | [rest @ .., ..=b' '] = name {
                name = rest;
            }
            let add_digit = |number: u32, byte: &u8| {
                byte.is_ascii_digit().then(|| number.wrapping_mul(10).wrapping_add(u32::from(byte - b'0')))
            };
            if let Some(index) = name.iter().try_fold(0, add_digit) {
                return index.wrapping_add(seed);
            }
        }
        murmur(name, seed)
    }

    /// The hash of the namespace after a bare `|`.
    pub fn unnamed_namespace(self) -> u32 {
        if self.seed == 0 { 0 } else { murmur(&[], self.seed) }
    }
}

/// MurmurHash3 of the first `length` bytes of `window`, which has more.
///
/// Names vary in length at random, so the usual loop would mispredict once a name. This has no branch on the
/// length: it runs every round and picks the state that the length calls for.
#[inline(always)]
fn murmur_short(window: &[u8; NAME_WINDOW], length: usize, seed: u32) -> u32 {
    let word = |at: usize| u32::from_le_bytes(window.as_chunks().0[at]);
    let first = round(seed, word(0));
    let second = round(first, word(1));
    let states = [seed, first, second, round(second, word(2))];
    let rounds = length / 4 % 4;
    let tail = word(rounds) & !(u32::MAX << (length % 4 * 8));
    let mut hash = states[rounds] ^ scramble(tail) ^ length as u32;
    hash = (hash ^ hash >> 16).wrapping_mul(MURMUR.finish[0]);
    hash = (hash ^ hash >> 13).wrapping_mul(MURMUR.finish[1]);
    hash ^ hash >> 16
}

#[inline(always)]
fn round(state: u32, word: u32) -> u32 {
    (state ^ scramble(word)).rotate_left(13).wrapping_mul(5).wrapping_add(MURMUR.round)
}

#[inline(always)]
fn scramble(word: u32) -> u32 {
    word.wrapping_mul(MURMUR.scramble[0]).rotate_left(15).wrapping_mul(MURMUR.scramble[1])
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
            let (length, seed) = (random.usize(1..NAME_WINDOW), random.u32(..));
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

//! Sorting by floats, and sorting the short lists that every event has.
//!
//! Those come in no order that a branch could foretell, so they are sorted without branches.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, i32x4, prelude::*, u32x4};

/// Up to this many items, comparing every pair beats the library's sort.
const MAX_SHORT: usize = 32;
const SIGN_BIT: u32 = 1 << 31;

/// A stable sort by a float, which computes each key once and reuses its memory.
#[derive(Debug, Clone)]
pub(crate) struct Sorter<T> {
    /// For a long list, each item's sort key above its position.
    keys: Vec<u64>,
    unsorted: Vec<T>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self { keys: Vec::new(), unsorted: Vec::new() }
    }
}

impl<T: Copy> Sorter<T> {
    /// Sorts `items` by rising `key`. Equal items keep their order.
    pub fn sort(&mut self, items: &mut [T], key: impl Fn(&T) -> f32) {
        self.unsorted.clear();
        self.unsorted.extend_from_slice(items);
        if items.len() <= MAX_SHORT {
            let mut keys = [0; MAX_SHORT];
            for (sort_key, item) in keys.iter_mut().zip(&*items) {
                *sort_key = to_sort_key(key(item));
            }
            replace_with_ranks(&mut keys, items.len());
            for (item, rank) in self.unsorted.iter().zip(keys) {
                items[rank as usize] = *item;
            }
            return;
        }
        let key_and_position = |(at, item)| u64::from(to_sort_key(key(item))) << 32 | at as u64;
        self.keys.clear();
        self.keys.extend(items.iter().enumerate().map(key_and_position));
        self.keys.sort_unstable();
        for (item, key) in items.iter_mut().zip(&self.keys) {
            *item = self.unsorted[*key as u32 as usize];
        }
    }
}

/// Sorts a list that is usually short.
pub(crate) fn sort_short(keys: &mut [u64]) {
    if keys.len() > MAX_SHORT {
        return keys.sort_unstable();
    }
    // An insertion sort in which the new key passes every sorted one, and the larger of each pair moves on.
    for end in 1..keys.len() {
        let mut carried = keys[end];
        for key in &mut keys[..end] {
            let smaller = carried.min(*key);
            carried = carried.max(*key);
            *key = smaller;
        }
        keys[end] = carried;
    }
}

/// The positions of `words`, which each have `length` bytes, in the order of a dictionary. Equal words keep
/// their order.
pub(crate) fn dictionary_order(words: &[u8], length: usize) -> Vec<u32> {
    let mut order: Vec<u32> = (0..(words.len() / length) as u32).collect();
    // A stable sort by each four bytes, from the last to the first.
    for start in (0..length).step_by(4).rev() {
        let key_of = |word: u32| {
            let bytes = &words[word as usize * length..][start..length.min(start + 4)];
            bytes.iter().fold(0, |key, byte| key << 8 | u64::from(*byte))
        };
        let mut keys: Vec<u64> =
            order.iter().zip(0..).map(|(word, place)| key_of(*word) << 32 | place).collect();
        sort_short(&mut keys);
        order = keys.iter().map(|key| order[*key as u32 as usize]).collect();
    }
    order
}

/// Sorts integers as 64-bit `keys`. The library's sort is 4 KB of a page's download for each type that it is used with.
pub(crate) fn sort_integers<T: Copy + Into<u64> + TryFrom<u64>>(items: &mut [T], keys: &mut Vec<u64>) {
    keys.clear();
    keys.extend(items.iter().map(|item| (*item).into()));
    sort_short(keys);
    for (item, key) in items.iter_mut().zip(keys) {
        *item = T::try_from(*key).unwrap_or(*item);
    }
}

/// An integer that orders as `value` does, with the two zeros equal.
#[inline]
pub(crate) fn to_sort_key(value: f32) -> u32 {
    // Adding 0 turns -0 into 0. Then a negative float has all its bits flipped, and any other its sign.
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | SIGN_BIT)
}

/// The inverse of [`to_sort_key`].
pub(crate) fn from_sort_key(key: u32) -> f32 {
    f32::from_bits(if key & SIGN_BIT != 0 { key ^ SIGN_BIT } else { !key })
}

/// Replaces each of the first `count` keys with its rank, which is the number of keys that go before it.
fn replace_with_ranks(keys: &mut [u32; MAX_SHORT], count: usize) {
    // Vectors compare signed numbers. None is the lowest, so that 1 can be taken from each.
    let signed = keys.map(|key| (key.max(1) ^ SIGN_BIT) as i32);
    dispatch!(Level::baseline(), simd => {
        for first in (0..count).step_by(4) {
            let own = i32x4::from_slice(simd, &signed[first..first + 4]);
            let mut ranks = i32x4::splat(simd, 0);
            // How far each of the four keys comes after `other`.
            let mut distance = i32x4::load_array(simd, [0, 1, 2, 3]) + first as i32;
            for &other in &signed[..count] {
                // A true mask is -1, so an equal key that comes earlier counts as smaller.
                let is_before = own.simd_gt(distance.simd_gt(0).to_vector() + other);
                ranks -= is_before.to_vector();
                distance -= 1;
            }
            ranks.bitcast::<u32x4<_>>().store_slice(&mut keys[first..first + 4]);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_sort_as_the_library_sorts_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 1..=9 {
            let words: Vec<u8> = (0..200 * length).map(|_| random.choice([0, 1, 255]).unwrap()).collect();
            let mut expected: Vec<u32> = (0..200).collect();
            expected.sort_by_key(|word| &words[*word as usize * length..][..length]);
            assert_eq!(dictionary_order(&words, length), expected);
        }
    }

    #[test]
    fn every_length_sorts_as_the_library_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sorter = Sorter::default();
        for length in (0..2 * MAX_SHORT).cycle().take(1000) {
            let keys = [f32::MIN, -1.5, -0.0, 0.0, 1e-30, 2.0, f32::INFINITY, random.f32()];
            let mut items: Vec<_> = (0..length).map(|at| (random.choice(keys).unwrap(), at)).collect();
            let mut expected = items.clone();
            expected.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
            sorter.sort(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}

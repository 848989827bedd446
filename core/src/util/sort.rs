//! Sorting. It all goes through one instance of the library's sort, each of which adds kilobytes to wasm.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, i32x4, prelude::*, u32x4};

/// Up to this many items, comparing every pair beats the library's sort.
const FEW: usize = 32;

/// Sorts by a float, and keeps the order of equal items.
#[derive(Debug, Clone)]
pub(crate) struct Sorter<T> {
    keys: Vec<u64>,
    unsorted: Vec<T>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self { keys: Vec::new(), unsorted: Vec::new() }
    }
}

impl<T: Copy> Sorter<T> {
    pub fn sort(&mut self, items: &mut [T], key: impl Fn(&T) -> f32) {
        self.unsorted.clear();
        self.unsorted.extend_from_slice(items);
        if items.len() <= FEW {
            let mut ranks = [0; FEW];
            ranks.iter_mut().zip(&*items).for_each(|(rank, item)| *rank = to_sort_key(key(item)));
            replace_with_places(&mut ranks, items.len());
            return self.unsorted.iter().zip(ranks).for_each(|(item, place)| items[place as usize] = *item);
        }
        self.keys.clear();
        self.keys.extend(
            items.iter().enumerate().map(|(at, item)| u64::from(to_sort_key(key(item))) << 32 | at as u64),
        );
        sort_short(&mut self.keys);
        for (item, key) in items.iter_mut().zip(&self.keys) {
            *item = self.unsorted[*key as u32 as usize];
        }
    }
}

/// Finds where each of the first `count` ranks belongs by counting those that go before it, with no branch to
/// mispredict.
fn replace_with_places(ranks: &mut [u32; FEW], count: usize) {
    let signed = ranks.map(|rank| (rank.max(1) ^ 1 << 31) as i32);
    dispatch!(Level::baseline(), simd => {
        for first in (0..count).step_by(4) {
            let own = i32x4::from_slice(simd, &signed[first..first + 4]);
            let (mut places, mut distance) = (i32x4::splat(simd, 0), i32x4::load_array(simd, [0, 1, 2, 3]) + first as i32);
            for &other in &signed[..count] {
                // An equal rank counts if it comes earlier.
                let is_before = own.simd_gt(distance.simd_gt(0).to_vector() + other);
                (places, distance) = (places - is_before.to_vector(), distance - 1);
            }
            places.bitcast::<u32x4<_>>().store_slice(&mut ranks[first..first + 4]);
        }
    })
}

pub(crate) fn sort_indices(indices: &mut [u32]) {
    if !indices.is_sorted() {
        let mut keys: Vec<u64> = indices.iter().map(|&index| index.into()).collect();
        keys.sort_unstable();
        indices.iter_mut().zip(keys).for_each(|(index, key)| *index = key as u32);
    }
}

/// The positions of `words`, which have one length, in the order of a dictionary. Equal words keep their order.
pub(crate) fn dictionary_order(words: &[u8], length: usize) -> Vec<u32> {
    let mut order: Vec<u32> = (0..(words.len() / length) as u32).collect();
    let mut sorter = Sorter::default();
    for letter in (0..length).rev() {
        sorter.sort(&mut order, |&word| words[word as usize * length + letter].into());
    }
    order
}

/// Sorts a list that is usually short, and in no order that a branch could foretell.
pub(crate) fn sort_short(keys: &mut [u64]) {
    if keys.len() > FEW {
        return keys.sort_unstable();
    }
    for end in 1..keys.len() {
        // The new key sinks through all that are larger.
        let mut carried = keys[end];
        for key in &mut keys[..end] {
            (*key, carried) = if *key < carried { (*key, carried) } else { (carried, *key) };
        }
        keys[end] = carried;
    }
}

/// An integer that orders as `value` does, with the two zeros equal.
#[inline]
pub(crate) fn to_sort_key(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// The inverse of [`to_sort_key`].
pub(crate) fn from_sort_key(rank: u32) -> f32 {
    f32::from_bits(if rank >> 31 == 1 { rank ^ 1 << 31 } else { !rank })
}

#[deprecated(note = "use to_sort_key")]
#[inline]
pub(crate) fn rank_of(value: f32) -> u32 {
    to_sort_key(value)
}

#[deprecated(note = "use from_sort_key")]
pub(crate) fn value_of_rank(key: u32) -> f32 {
    from_sort_key(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_sorts_as_the_library_does() {
        let (mut random, mut sorter) = (fastrand::Rng::with_seed(1), Sorter::default());
        for length in (0..2 * FEW).cycle().take(1000) {
            let keys = [f32::MIN, -1.5, -0.0, 0.0, 1e-30, 2.0, f32::INFINITY, random.f32()];
            let mut items: Vec<_> = (0..length).map(|at| (random.choice(keys).unwrap(), at)).collect();
            let mut expected = items.clone();
            expected.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
            sorter.sort(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}

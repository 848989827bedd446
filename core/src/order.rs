//! Sorting. It all goes through one instance of the library's sort, each of which adds kilobytes to wasm.

use alloc::vec::Vec;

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
        self.keys.clear();
        self.keys.extend(
            items.iter().enumerate().map(|(at, item)| u64::from(rank_of(key(item))) << 32 | at as u64),
        );
        sort_keys(&mut self.keys);
        self.unsorted.clear();
        self.unsorted.extend_from_slice(items);
        for (item, key) in items.iter_mut().zip(&self.keys) {
            *item = self.unsorted[*key as u32 as usize];
        }
    }
}

pub(crate) fn sort_indices(indices: &mut [u32]) {
    if !indices.is_sorted() {
        let mut keys: Vec<u64> = indices.iter().map(|&index| index.into()).collect();
        sort_keys(&mut keys);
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

fn sort_keys(keys: &mut [u64]) {
    // Built for size, the library has only heapsort, which is slow on a decision's few actions.
    if cfg!(small_wasm) { sort_short(keys) } else { keys.sort_unstable() }
}

/// Sorts a list that is usually short, and in no order that a branch could foretell.
pub(crate) fn sort_short(keys: &mut [u64]) {
    if keys.len() > 32 {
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
pub(crate) fn rank_of(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// The inverse of [`rank_of`].
#[cfg(feature = "net")]
pub(crate) fn value_of_rank(rank: u32) -> f32 {
    f32::from_bits(if rank >> 31 == 1 { rank ^ 1 << 31 } else { !rank })
}

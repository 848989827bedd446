//! What is known of each feature: how common it is, its scale, and whether it has any bearing on rewards.

use alloc::vec::Vec;

use super::relevance::{Classes, Evidence, add};
use crate::kernel::prefetch;

/// Standard scores are cut off here.
const FURTHEST: f32 = 4.0;

/// One feature's record.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u32,
    /// Its place in the [`Basis`](super::basis::Basis), from 1, or 0 if it has none.
    pub coordinate: u32,
    pub count: f32,
    /// The mean and the standard deviation of its values. Zeros are not among them: no reader keeps those.
    pub mean: f32,
    pub spread: f32,
    /// For its presence, and for its value.
    pub evidence: [Evidence; 2],
}

/// The standard score of `value` among itself and `count` others, so that it is 0 for a first value and sane
/// for a second. The squares need an `f64`.
#[inline]
pub(super) fn standard(value: f32, mean: f32, variance: f64, count: f32) -> f32 {
    let (gap, count) = (f64::from(value - mean), f64::from(count));
    let squared = gap * gap * count / (variance * (count + 1.0) + gap * gap + f64::MIN_POSITIVE);
    libm::sqrtf(squared as f32).min(FURTHEST).copysign(value - mean)
}

#[inline]
pub(super) fn square(value: f32) -> f64 {
    f64::from(value) * f64::from(value)
}

/// Moves a mean and a standard deviation towards a value that is `gap` from the mean, and makes up `share` of the weight.
#[inline]
pub(super) fn blend_in(mean: &mut f32, spread: &mut f32, gap: f32, share: f32) {
    if gap != 0.0 || *spread != 0.0 {
        *mean += gap * share;
        *spread =
            libm::sqrt((square(*spread) + square(gap) * f64::from(share)) * f64::from(1.0 - share)) as f32;
    }
}

impl Entry {
    /// Counts one more occurrence.
    #[inline]
    pub fn add(&mut self, value: f32) {
        let mut gap = value - self.mean;
        // One wild value must not flatten all the others for good. A real change of scale still wins out.
        if self.count > 16.0 && self.spread > 0.0 {
            gap = gap.max(-8.0 * self.spread).min(8.0 * self.spread);
        }
        self.count += 1.0;
        blend_in(&mut self.mean, &mut self.spread, gap, 1.0 / self.count);
    }
}

type Words = [u32; 9];

/// A table of fixed size, in which a feature has two places to be, and common features push out rare ones.
#[derive(Debug, Clone)]
pub(super) struct Census {
    /// Its length is a power of two, and at least 2.
    pub entries: Vec<Words>,
    pub classes: Classes,
    /// The contexts and the actions that have been counted.
    pub rows: [f32; 2],
}

impl Census {
    /// The feature's entry, which is blank if it has none.
    #[inline]
    pub fn get(&self, key: u32) -> Entry {
        let place = self.place(key);
        if self.entries[place][0] == key { self.at(place) } else { Entry { key, ..Entry::default() } }
    }

    /// Starts loading the two places of a feature.
    #[inline]
    pub fn prefetch(&self, key: u32) {
        let first = (key as usize & (self.entries.len() - 2)) * 9;
        [first, first + 17].into_iter().for_each(|word| prefetch(self.entries.as_flattened(), word));
    }

    /// Stores an entry. If both its places are taken, it wears down the rarer feature there instead.
    #[inline]
    pub fn put(&mut self, entry: Entry) {
        let mut place = self.place(entry.key);
        if self.entries[place][0] != entry.key {
            place ^= usize::from(self.at(place ^ 1).count < self.at(place).count);
            let holder = self.at(place);
            if holder.count > 1.0 {
                return self.set(place, Entry { count: holder.count - 1.0, ..holder });
            }
        }
        self.set(place, entry);
    }

    /// Adds to the evidence on a feature's presence or value, if the feature has an entry.
    #[inline]
    pub fn credit(&mut self, key: u32, of_value: bool, evidence: Evidence) {
        let mut entry = self.get(key);
        if entry.count > 0.0 {
            add(&mut entry.evidence[usize::from(of_value)], evidence);
            self.set(self.place(key), entry);
        }
    }

    /// Makes the past count for `kept` of what it did.
    pub fn fade(&mut self, kept: f32) {
        super::fade(&mut self.rows, kept);
        super::fade(self.classes.evidence.as_flattened_mut().as_flattened_mut(), kept);
        for place in 0..self.entries.len() {
            let mut entry = self.at(place);
            entry.count *= kept;
            super::fade(entry.evidence.as_flattened_mut(), kept);
            self.set(place, if entry.count > 0.01 { entry } else { Entry::default() });
        }
    }

    /// Where the feature is, if it is anywhere.
    #[inline]
    fn place(&self, key: u32) -> usize {
        let first = key as usize & (self.entries.len() - 1);
        first ^ usize::from(self.entries[first][0] != key)
    }

    #[inline]
    fn at(&self, place: usize) -> Entry {
        let words = self.entries[place];
        let [_, _, count, mean, spread, a, b, c, d]: [f32; 9] = bytemuck::cast(words);
        Entry { key: words[0], coordinate: words[1], count, mean, spread, evidence: [[a, b], [c, d]] }
    }

    #[inline]
    fn set(&mut self, place: usize, entry: Entry) {
        let Entry { key, coordinate, count, mean, spread, evidence: [[a, b], [c, d]] } = entry;
        let words = &mut self.entries[place];
        *words = bytemuck::cast([0.0, 0.0, count, mean, spread, a, b, c, d]);
        (words[0], words[1]) = (key, coordinate);
    }
}

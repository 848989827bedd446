//! What the data says of each cross's weight, in a hash table that grows up to a limit.
//!
//! A weight is stored under its key, so no two share one. Once the table is full, a new weight takes the place of the
//! one in its bucket that is least worth keeping.

use alloc::{vec, vec::Vec};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u32x8};

use super::priors::PairId;
use crate::kernel::{LANES, prefetch};
use crate::util::error::FileError;
use crate::util::word_lists::{ListReader, ListWriter};

/// With more buckets than this, too few of a key's bits would be left to tell the weights of one bucket apart.
const MAX_BUCKET_BITS: u32 = 22;
/// A rank is the leading bits of a weight's worth, with four ranks to each doubling. A worth of 1 has the rank 128.
const RANK_SHIFT: u32 = 21;
const RANK_OFFSET: i32 = (1f32.to_bits() >> RANK_SHIFT) as i32 - 128;
/// A weight is worth its precision times the sum of this and its prior variance. Those of a pair that seems to be noise
/// are still evidence on that pair.
const EVIDENCE_WORTH: f32 = 0.004;
/// The ranks by which a new weight may lie below the one that it replaces.
const NEWCOMER_RANKS: u8 = 6;
/// The largest weighted mean, as a pure number, that is squared.
pub(super) const MAX_PURE_MEAN: f32 = 1e9;

/// The likelihood of one weight, as the natural parameters of a Gaussian.
///
/// Under a prior of mean 0 and variance `v`, the posterior has the variance `v / (1 + v * precision)`, and its mean is
/// that variance times `weighted_mean`.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Weight {
    pub precision: f32,
    /// The data's own estimate of the weight, times `precision`.
    pub weighted_mean: f32,
    /// The sum of the squares of the events' own parts of `weighted_mean`, as pure numbers, less `precision`. See
    /// [`priors`](super::priors).
    pub excess: f32,
    /// How far recent data has lain above the posterior mean. See [`drift`](super::drift).
    pub shift: f32,
}

/// The weights whose keys have the same leading bits. All but the last field fill one cache line, and that two.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Bucket {
    /// Odd, or 0 for an empty way.
    keys: [u32; LANES],
    pairs: [PairId; LANES],
    /// The logarithm of each weight's worth, less its age. It is 0 for an empty way.
    ranks: [u8; LANES],
    /// The ranks that each has lost since it was last updated.
    ages: [u8; LANES],
    weights: [Weight; LANES],
}

#[derive(Debug, Clone)]
pub(super) struct WeightTable {
    /// Its length is a power of two.
    pub buckets: Vec<Bucket>,
    max_buckets: usize,
}

/// A place in the table.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    bucket: usize,
    way: usize,
}

impl Weight {
    /// The posterior variance under this prior.
    #[inline(always)]
    pub fn variance(&self, prior: f32) -> f32 {
        prior / (1.0 + prior * self.precision)
    }

    /// Adds an event's likelihood, given its gradient in a score of this `inverse_unit`, and its precision.
    #[inline(always)]
    pub fn add(&mut self, gradient: f32, precision: f32, inverse_unit: f32) {
        let pure_gradient = (gradient * inverse_unit).clamp(-MAX_PURE_MEAN, MAX_PURE_MEAN);
        self.precision += precision;
        self.weighted_mean += gradient;
        self.excess += pure_gradient * pure_gradient - precision;
    }

    /// Makes the past count for `factor` of what it did.
    #[inline]
    pub fn fade(&mut self, factor: f32) {
        // Subnormal numbers are slow.
        let factor = if self.precision > 1e-20 { factor } else { 0.0 };
        self.precision *= factor;
        self.weighted_mean *= factor;
        self.excess *= factor * factor;
    }

    /// Adds to the variance of the likelihood.
    #[inline]
    pub fn diffuse(&mut self, variance: f32) {
        self.fade(1.0 / (1.0 + variance * self.precision));
    }

    /// Adds `factor` times another likelihood.
    pub fn add_multiple(&mut self, other: &Self, factor: f32) {
        self.precision = (self.precision + factor * other.precision).max(0.0);
        self.weighted_mean += factor * other.weighted_mean;
        self.excess += factor * other.excess;
    }

    #[inline(always)]
    fn rank(&self, prior: f32) -> u8 {
        let worth = self.precision * (prior + EVIDENCE_WORTH);
        ((worth.to_bits() as i32 >> RANK_SHIFT) - RANK_OFFSET).clamp(1, u8::MAX.into()) as u8
    }
}

impl Bucket {
    /// Calls `visit` with each weight, after its key and its pair.
    #[inline(always)]
    pub fn for_each(&mut self, mut visit: impl FnMut(u32, PairId, &mut Weight)) {
        for way in (0..LANES).filter(|way| self.keys[*way] != 0) {
            visit(self.keys[way], self.pairs[way], &mut self.weights[way]);
        }
    }

    /// Adds `age` to each weight's, and ranks it under the prior variance that `prior_of` gives it.
    #[inline(always)]
    pub fn rank_anew(&mut self, age: u8, mut prior_of: impl FnMut(PairId, &Weight) -> f32) {
        // A test of each way would be mispredicted.
        let mut taken = (0..LANES).fold(0u32, |taken, way| taken | u32::from(self.keys[way] != 0) << way);
        while taken != 0 {
            let way = taken.trailing_zeros() as usize % LANES;
            taken &= taken - 1;
            let weight = &self.weights[way];
            self.ages[way] = self.ages[way].saturating_add(age);
            let rank = weight.rank(prior_of(self.pairs[way], weight));
            self.ranks[way] = rank.saturating_sub(self.ages[way]).max(1);
        }
    }

    #[inline(always)]
    fn way_of<S: Simd>(&self, simd: S, key: u32) -> Option<usize> {
        let matches = u32x8::from_slice(simd, &self.keys).simd_eq(key).to_bitmask();
        (matches != 0).then(|| matches.trailing_zeros() as usize % LANES)
    }

    #[inline(always)]
    fn lowest_way(&self) -> usize {
        let rank_and_way = |way: usize| u32::from(self.ranks[way]) << 8 | way as u32;
        (0..LANES).map(rank_and_way).fold(u32::MAX, u32::min) as usize % LANES
    }
}

impl WeightTable {
    /// An empty table that can grow to `2^bits` weights.
    pub fn new(bits: u32) -> Self {
        let bucket_bits = bits.saturating_sub(LANES.ilog2()).min(MAX_BUCKET_BITS);
        Self { buckets: vec![Bucket::zeroed()], max_buckets: 1 << bucket_bits }
    }

    pub fn clear(&mut self) {
        self.buckets = vec![Bucket::zeroed()];
    }

    /// The key of the cross of two terms.
    #[inline(always)]
    pub fn key(context_hash: u32, action_hash: u32) -> u32 {
        (context_hash ^ action_hash) | 1
    }

    pub fn is_full_size(&self) -> bool {
        self.buckets.len() == self.max_buckets
    }

    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Each weight, after its key and its pair.
    pub fn iter(&self) -> impl Iterator<Item = (u32, PairId, &Weight)> {
        self.buckets.iter().flat_map(|bucket| {
            let ways = (0..LANES).filter(|way| bucket.keys[*way] != 0);
            ways.map(|way| (bucket.keys[way], bucket.pairs[way], &bucket.weights[way]))
        })
    }

    /// [`Self::find`] without vectors.
    pub fn place_of(&self, key: u32) -> Option<Place> {
        let bucket = self.bucket_of(key);
        Some(Place { bucket, way: self.buckets[bucket].keys.iter().position(|own| *own == key)? })
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u32) {
        const LINES: usize = size_of::<Bucket>() / 64;
        let lines: &[[u32; 16]] = bytemuck::cast_slice(&self.buckets);
        let first = LINES * self.bucket_of(key);
        for line in first..first + LINES {
            prefetch(lines, line);
        }
    }

    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, key: u32) -> Option<Place> {
        let bucket = self.bucket_of(key);
        Some(Place { bucket, way: self.buckets[bucket].way_of(simd, key)? })
    }

    /// The weight at a place, or one that has learned nothing.
    #[inline(always)]
    pub fn get(&self, place: Option<Place>) -> Weight {
        place.map_or_else(Weight::default, |Place { bucket, way }| self.buckets[bucket].weights[way])
    }

    /// Stores a weight that has this `prior` variance.
    #[inline(always)]
    pub fn replace(&mut self, Place { bucket, way }: Place, weight: Weight, prior: f32) {
        let bucket = &mut self.buckets[bucket];
        bucket.weights[way] = weight;
        bucket.ranks[way] = weight.rank(prior);
        bucket.ages[way] = 0;
    }

    /// Stores a new weight, unless all that it could replace are worth much more.
    #[inline(always)]
    pub fn insert(&mut self, key: u32, pair: PairId, weight: Weight, prior: f32) {
        loop {
            let number = self.bucket_of(key);
            let way = self.buckets[number].lowest_way();
            let lowest = self.buckets[number].ranks[way];
            if lowest != 0 && !self.is_full_size() {
                self.double();
                continue;
            }
            if weight.rank(prior).saturating_add(NEWCOMER_RANKS) >= lowest {
                self.buckets[number].keys[way] = key;
                self.buckets[number].pairs[way] = pair;
                self.replace(Place { bucket: number, way }, weight, prior);
            }
            return;
        }
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put_counted(&self.buckets);
    }

    pub fn read(&mut self, lists: &mut ListReader) -> Result<(), FileError> {
        self.buckets = lists.counted(self.max_buckets)?;
        if self.buckets.len().is_power_of_two() { Ok(()) } else { Err(ListReader::DAMAGED) }
    }

    /// Splits each bucket into two neighbours, by one more bit of its keys.
    #[cold]
    fn double(&mut self) {
        let bit = u32::BITS - 1 - self.buckets.len().ilog2();
        let mut doubled = Vec::with_capacity(2 * self.buckets.len());
        for old in &self.buckets {
            let first = doubled.len();
            doubled.extend([Bucket::zeroed(); 2]);
            // An empty way is all zeros, and is copied as any other.
            for way in 0..LANES {
                let new = &mut doubled[first + (old.keys[way] >> bit & 1) as usize];
                new.keys[way] = old.keys[way];
                new.pairs[way] = old.pairs[way];
                new.ranks[way] = old.ranks[way];
                new.ages[way] = old.ages[way];
                new.weights[way] = old.weights[way];
            }
        }
        self.buckets = doubled;
    }

    #[inline(always)]
    fn bucket_of(&self, key: u32) -> usize {
        ((u64::from(key) * self.buckets.len() as u64) >> u32::BITS) as usize
    }
}

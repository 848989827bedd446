//! What is known of each feature: how common it is, its scale, and whether it has any bearing on rewards.

use alloc::vec::Vec;
use core::slice;

use bytemuck::{Pod, Zeroable};

use super::decay;
use super::decision::{RowKind, Term, TermKind};
use super::relevance::{ClassEvidence, Evidence};
use crate::kernel::prefetch;
use crate::util::math::sqrtf;

/// Standard scores are cut off here.
const MAX_STANDARD_SCORE: f32 = 4.0;
/// Once a feature has come more than `MIN_COUNT_TO_CLIP` times, a value counts as no more than `CLIP_DEVIATIONS`
/// standard deviations from its mean.
const MIN_COUNT_TO_CLIP: f32 = 16.0;
const CLIP_DEVIATIONS: f32 = 8.0;
/// An entry whose count has decayed to this is cleared.
const MIN_COUNT: f32 = 0.01;

/// A hash table of fixed size, in which a feature can be in either of two neighbouring slots, and common features push
/// out rare ones.
#[derive(Debug, Clone)]
pub(super) struct FeatureStats {
    /// Its length is a power of two, and at least 2.
    pub entries: Vec<FeatureEntry>,
    pub classes: ClassEvidence,
    pub rows: RowCounts,
}

/// One feature's statistics, in the order that a file has them.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FeatureEntry {
    /// The feature's hash.
    pub key: u32,
    /// Its coordinate in the [`Basis`](super::basis::Basis), from 1, or 0 if it has none.
    pub coordinate: u32,
    /// The number of rows that have had it.
    pub count: f32,
    /// The mean of its values. Zeros are not among them: no reader keeps those.
    pub mean: f32,
    /// The standard deviation of its values.
    pub deviation: f32,
    /// The evidence on the crosses of each of its two terms.
    pub presence_evidence: Evidence,
    pub value_evidence: Evidence,
}

/// The number of rows that have been counted.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RowCounts {
    pub contexts: f32,
    pub actions: f32,
}

impl RowCounts {
    #[inline]
    pub fn of(&self, kind: RowKind) -> f32 {
        match kind {
            RowKind::Context => self.contexts,
            RowKind::Action => self.actions,
        }
    }
}

impl FeatureStats {
    /// An empty table for a model of `-b bits`, or `None` if there is not enough memory.
    pub fn new(bits: u32) -> Option<Self> {
        let entries = bytemuck::try_zeroed_vec(1 << (bits.max(11) - 3)).ok()?;
        Some(Self { entries, classes: ClassEvidence::default(), rows: RowCounts::default() })
    }

    /// The feature's entry, which is blank if it has none.
    #[inline]
    pub fn get(&self, key: u32) -> FeatureEntry {
        let entry = &self.entries[self.slot_of(key)];
        if entry.key == key { *entry } else { FeatureEntry { key, ..FeatureEntry::default() } }
    }

    /// Starts loading the two slots of a feature.
    #[inline]
    pub fn prefetch(&self, key: u32) {
        const ENTRY_WORDS: usize = size_of::<FeatureEntry>() / size_of::<u32>();
        let words: &[u32] = bytemuck::cast_slice(&self.entries);
        let first_word = (key as usize & (self.entries.len() - 2)) * ENTRY_WORDS;
        prefetch(words, first_word);
        prefetch(words, first_word + 2 * ENTRY_WORDS - 1);
    }

    /// Stores an entry. If both its slots are taken, it lowers the count of the rarer feature there instead.
    #[inline]
    pub fn put(&mut self, entry: FeatureEntry) {
        let mut slot = self.slot_of(entry.key);
        if self.entries[slot].key != entry.key {
            slot ^= usize::from(self.entries[slot ^ 1].count < self.entries[slot].count);
            let rarer = &mut self.entries[slot];
            if rarer.count > 1.0 {
                rarer.count -= 1.0;
                return;
            }
        }
        self.entries[slot] = entry;
    }

    /// Adds to the evidence on a term's crosses: to its class's, and to its feature's if that has an entry.
    #[inline]
    pub fn add_evidence(&mut self, row_kind: RowKind, term: &Term, evidence: Evidence) {
        self.classes.crosses_mut(row_kind).add(term.class, evidence);
        let slot = self.slot_of(term.key);
        let entry = &mut self.entries[slot];
        if entry.key == term.key && entry.count > 0.0 {
            match term.kind {
                TermKind::Presence => entry.presence_evidence += evidence,
                TermKind::Value => entry.value_evidence += evidence,
            }
        }
    }

    /// Makes the past count for `factor` of what it did.
    pub fn decay(&mut self, factor: f32) {
        decay(slice::from_mut(&mut self.rows), factor);
        decay(slice::from_mut(&mut self.classes), factor);
        for entry in &mut self.entries {
            entry.count *= factor;
            if entry.count > MIN_COUNT {
                decay(slice::from_mut(&mut entry.presence_evidence), factor);
                decay(slice::from_mut(&mut entry.value_evidence), factor);
            } else {
                *entry = FeatureEntry::default();
            }
        }
    }

    /// The slot that has the feature, if either does.
    #[inline]
    fn slot_of(&self, key: u32) -> usize {
        let first = key as usize & (self.entries.len() - 1);
        first ^ usize::from(self.entries[first].key != key)
    }
}

impl FeatureEntry {
    /// Counts one more occurrence.
    #[inline]
    pub fn add(&mut self, value: f32) {
        let mut difference = value - self.mean;
        // One wild value must not flatten all the others for good. A real change of scale still wins out.
        if self.count > MIN_COUNT_TO_CLIP && self.deviation > 0.0 {
            difference =
                difference.max(-CLIP_DEVIATIONS * self.deviation).min(CLIP_DEVIATIONS * self.deviation);
        }
        self.count += 1.0;
        update_moments(&mut self.mean, &mut self.deviation, difference, 1.0 / self.count);
    }
}

/// The standard score of `value` among itself and `count` others that have this `mean` and `variance`. So it is 0 for a
/// first value, and sane for a second.
#[inline]
pub(super) fn standard_score(value: f32, mean: f32, variance: f64, count: f32) -> f32 {
    let difference = f64::from(value - mean);
    let count = f64::from(count);
    let square = difference * difference;
    let squared_score = square * count / (variance * (count + 1.0) + square + f64::MIN_POSITIVE);
    sqrtf(squared_score as f32).min(MAX_STANDARD_SCORE).copysign(value - mean)
}

/// Adds a value to a running mean and standard deviation. It lies `difference` above the mean, and has `share` of all
/// the weight:
///
/// ```text
/// mean    += share * difference
/// variance = (variance + share * difference^2) * (1 - share)
/// ```
#[inline]
pub(super) fn update_moments(mean: &mut f32, deviation: &mut f32, difference: f32, share: f32) {
    if difference != 0.0 || *deviation != 0.0 {
        *mean += difference * share;
        let variance = (square(*deviation) + square(difference) * f64::from(share)) * f64::from(1.0 - share);
        *deviation = libm::sqrt(variance) as f32;
    }
}

/// The square as an `f64`, in which it cannot overflow.
#[inline]
pub(super) fn square(value: f32) -> f64 {
    f64::from(value) * f64::from(value)
}

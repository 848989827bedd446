//! How common each feature is, and the scale of each number.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};

use super::super::merge::{Discount, share_of};
use super::features::Feature;
use super::numbers::NumberStats;
use crate::kernel::prefetch;
use crate::util::error::FileError;
use crate::util::word_lists::{ListReader, ListWriter};

/// An entry whose count has decayed to this is cleared.
const MIN_COUNT: f32 = 0.01;
/// All counts are halved past this many contexts or actions, so that new features can catch up.
const MAX_CONTEXTS: f32 = 131_072.0;
const MAX_ACTIONS: f32 = 4_194_304.0;
/// Once a number has had this many values, its scale follows only one in so many of the further ones.
const SURE_COUNT: f32 = 1024.0;
const SURE_STRIDE: u32 = 4;

/// A hash table of fixed size, in which a feature can be in either of two neighbouring slots, and common features push
/// out rare ones.
#[derive(Debug, Clone)]
pub(in crate::model::auto) struct FeatureStats {
    /// Its length is a power of two, and at least 2.
    entries: Vec<FeatureEntry>,
    pub rows: RowCounts,
}

/// One feature's statistics, in the order that a file has them.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(in crate::model::auto) struct FeatureEntry {
    /// The feature's hash.
    pub key: u32,
    /// The number of rows that have had it.
    pub count: f32,
    /// Its coordinate in the basis of the per-action regressions, from 1, or 0 if it has none.
    pub coordinate: u32,
    /// All zeros for a category.
    pub number: NumberStats,
}

/// The number of rows that have been counted.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(in crate::model::auto) struct RowCounts {
    pub contexts: f32,
    pub actions: f32,
}

impl FeatureStats {
    /// An empty table for a model of `-b bits`, or `None` if there is not enough memory.
    pub(super) fn new(bits: u32) -> Option<Self> {
        let entries = bytemuck::try_zeroed_vec(1 << (bits.max(11) - 3)).ok()?;
        Some(Self { entries, rows: RowCounts::default() })
    }

    /// The feature's entry, which is blank if it has none.
    #[inline]
    pub fn get(&self, key: u32) -> FeatureEntry {
        let entry = &self.entries[self.slot_of(key)];
        if entry.key == key { *entry } else { FeatureEntry { key, ..FeatureEntry::default() } }
    }

    /// The feature's entry, if it has one.
    #[inline]
    pub fn get_mut(&mut self, key: u32) -> Option<&mut FeatureEntry> {
        let slot = self.slot_of(key);
        Some(&mut self.entries[slot]).filter(|entry| entry.key == key)
    }

    /// Starts loading the two slots of a feature.
    #[inline]
    pub(super) fn prefetch(&self, key: u32) {
        let first = key as usize & (self.entries.len() - 2);
        prefetch(&self.entries, first);
        prefetch(&self.entries, first + 1);
    }

    /// Counts a feature of a row that stands for `weight` rows. Returns whether it has come before. `turn` is a random
    /// number for the row.
    #[inline]
    pub(super) fn count(&mut self, feature: &Feature, weight: f32, turn: u32) -> bool {
        let Some(entry) = self.claim(feature.key, weight) else { return false };
        if !feature.kind.is_category() {
            let stride = if entry.count < SURE_COUNT * weight { 1 } else { SURE_STRIDE };
            if turn.is_multiple_of(stride) {
                entry.number.add(feature.value, entry.count / (weight * stride as f32));
            }
        }
        let has_come_before = entry.count > 0.0;
        entry.count += weight;
        has_come_before
    }

    /// Counts a decision that has this many actions.
    pub(super) fn end_decision(&mut self, actions: usize) {
        self.rows.contexts += 1.0;
        self.rows.actions += actions as f32;
        if self.rows.contexts > MAX_CONTEXTS || self.rows.actions > MAX_ACTIONS {
            self.decay(0.5);
        }
    }

    /// Makes the past count for `factor` of what it did.
    pub fn decay(&mut self, factor: f32) {
        self.rows.contexts *= factor;
        self.rows.actions *= factor;
        for entry in &mut self.entries {
            entry.count *= factor;
            if entry.count <= MIN_COUNT {
                *entry = FeatureEntry::default();
            }
        }
    }

    pub fn discount(&mut self, base: &Self, discount: Discount) {
        self.rows.contexts = discount.of(self.rows.contexts, base.rows.contexts);
        self.rows.actions = discount.of(self.rows.actions, base.rows.actions);
        for entry in self.entries.iter_mut().filter(|entry| entry.count > 0.0) {
            entry.count = discount.of(entry.count, base.get(entry.key).count);
        }
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.rows.contexts += other.rows.contexts;
        self.rows.actions += other.rows.actions;
        for other in other.entries.iter().filter(|entry| entry.count > 0.0) {
            if let Some(entry) = self.claim(other.key, other.count) {
                entry.number.absorb(&other.number, share_of(entry.count, other.count));
                entry.count += other.count;
            }
        }
    }

    pub(super) fn write(&self, lists: &mut ListWriter, is_for_shipping: bool) {
        lists.put(&self.rows);
        if !is_for_shipping {
            return lists.put_all(&self.entries);
        }
        let shipped =
            |entry: &FeatureEntry| FeatureEntry { number: entry.number.for_shipping(entry.count), ..*entry };
        lists.put_all(&self.entries.iter().map(shipped).collect::<Vec<_>>());
    }

    pub(super) fn read(&mut self, lists: &mut ListReader) -> Result<(), FileError> {
        self.rows = lists.get()?;
        lists.fill(&mut self.entries)
    }

    /// The feature's entry, which may be new. If both its slots are taken, the rarer feature's count is lowered instead.
    #[inline]
    fn claim(&mut self, key: u32, weight: f32) -> Option<&mut FeatureEntry> {
        let mut slot = self.slot_of(key);
        if self.entries[slot].key != key {
            slot ^= usize::from(self.entries[slot ^ 1].count < self.entries[slot].count);
            let rarer = &mut self.entries[slot];
            if rarer.count > weight {
                rarer.count -= weight;
                return None;
            }
            *rarer = FeatureEntry { key, ..FeatureEntry::default() };
        }
        Some(&mut self.entries[slot])
    }

    /// The slot that has the feature, if either does.
    #[inline]
    fn slot_of(&self, key: u32) -> usize {
        let first = key as usize & (self.entries.len() - 1);
        first ^ usize::from(self.entries[first].key != key)
    }
}

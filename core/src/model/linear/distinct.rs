//! The distinct features among a decision's actions.
//!
//! Actions share many: a topic, a source, and the name of every number. Each need be crossed with the context
//! only once.

use alloc::{boxed::Box, vec::Vec};
use core::hint::select_unpredictable;
use core::ops::Range;

use crate::data::Rows;
use crate::kernel::{LANES, Table, TableMut};
use crate::util::namespace::NamespaceSet;

/// A span with fewer features is not compared with the one before.
const MIN_DENSE: usize = 16;

/// A list of the distinct features of a decision's actions, by namespace.
#[derive(Debug, Clone)]
pub(super) struct DistinctFeatures {
    /// The distinct features' indices. Each namespace starts at a whole vector. Its length is a power of two.
    indices: Vec<u32>,
    /// For each feature of the actions, its position in `indices`.
    positions: Vec<u32>,
    namespaces: Box<[Namespace; 256]>,
    /// The last feature that was listed, for each value of an index's low bits.
    recent: Vec<RecentFeature>,
    /// The positions that all earlier decisions took together.
    earlier_positions: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Namespace {
    /// The number of its features in all the actions together, with repeats.
    features: u32,
    /// The position of its first distinct feature.
    start: u32,
    /// The number of its distinct features.
    distinct: u32,
    /// Where its last span of [`MIN_DENSE`] features or more starts and ends, among all the actions' features.
    last_long: [u32; 2],
}

#[derive(Debug, Clone, Copy, Default)]
struct RecentFeature {
    index: u32,
    /// Its position plus [`DistinctFeatures::earlier_positions`]. So an entry that an earlier decision left is known by
    /// its low position, and none needs clearing.
    absolute_position: u32,
}

impl Default for DistinctFeatures {
    fn default() -> Self {
        Self {
            indices: Vec::new(),
            positions: Vec::new(),
            namespaces: Box::new([Namespace::default(); 256]),
            recent: Vec::new(),
            earlier_positions: u32::MAX,
        }
    }
}

impl DistinctFeatures {
    /// Counts the features in each namespace. `present` has the namespaces of `actions`.
    #[inline(always)]
    pub fn count(&mut self, actions: &Rows, present: NamespaceSet) {
        for letter in present.iter() {
            self.namespaces[usize::from(letter)].features = 0;
        }
        for span in actions.spans() {
            self.namespaces[usize::from(span.namespace)].features += span.end - span.start;
        }
    }

    /// Lists the features that were counted last. Two indices with the same low bits can make each other be listed
    /// twice, which only costs time.
    #[inline(always)]
    pub fn list(&mut self, actions: &Rows, present: NamespaceSet) {
        let mut needed = 0;
        for letter in present.iter() {
            let namespace = &mut self.namespaces[usize::from(letter)];
            namespace.start = needed;
            namespace.distinct = 0;
            namespace.last_long = [0; 2];
            needed += namespace.features.next_multiple_of(LANES as u32);
        }
        if self.indices.len() < needed as usize || self.earlier_positions.checked_add(needed).is_none() {
            self.reset(needed as usize);
        }
        let mut recent = TableMut::new(&mut self.recent);
        let mut listed = TableMut::new(&mut self.indices);
        let all_indices = actions.indices();
        let mut end = 0;
        for span in actions.spans() {
            let namespace = &mut self.namespaces[usize::from(span.namespace)];
            let Namespace { start, mut distinct, .. } = *namespace;
            let absolute_start = self.earlier_positions + start;
            let own = end..end + (span.end - span.start) as usize;
            end = own.end;
            let indices = &all_indices[own.clone()];
            if own.len() >= MIN_DENSE {
                // Every action's dense vector has the same indices.
                let [from, to] =
                    core::mem::replace(&mut namespace.last_long, [own.start as u32, own.end as u32]);
                let last = from as usize..to as usize;
                if all_indices[last.clone()] == *indices {
                    self.positions.copy_within(last, own.start);
                    continue;
                }
            }
            let positions = &mut self.positions[own];
            // Repeats come at random, so nothing here branches on one.
            for (&index, position) in indices.iter().zip(positions) {
                let entry = recent.at(index, 0);
                let known = entry.absolute_position.wrapping_sub(absolute_start);
                let found = select_unpredictable(entry.index == index, known, u32::MAX);
                let at = select_unpredictable(found < distinct, found, distinct);
                *entry = RecentFeature { index, absolute_position: absolute_start + at };
                *position = start + at;
                distinct += u32::from(found >= distinct);
            }
            namespace.distinct = distinct;
        }
        // In the loop above, each load would have to wait until it is known where this store goes.
        for (position, index) in self.positions.iter().zip(actions.indices()) {
            *listed.at(*position, 0) = *index;
        }
        self.earlier_positions += needed;
    }

    /// The number of positions, which is a power of two.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.indices.len()
    }

    /// How many features of a namespace the actions have together, with repeats.
    #[inline(always)]
    pub fn features_in(&self, namespace: u8) -> usize {
        self.namespaces[usize::from(namespace)].features as usize
    }

    /// Which vectors of positions hold a namespace's distinct features.
    #[inline(always)]
    pub fn vectors_of(&self, namespace: u8) -> Range<usize> {
        let Namespace { start, distinct, .. } = self.namespaces[usize::from(namespace)];
        start as usize / LANES..((start + distinct) as usize).div_ceil(LANES)
    }

    /// The distinct features' indices, in vectors. A spare lane holds any index.
    #[inline(always)]
    pub fn indices(&self) -> &[[u32; LANES]] {
        self.indices.as_chunks().0
    }

    /// The sum of value times effect over some of the actions' `features`. `effects` is indexed by position.
    #[inline(always)]
    pub fn sum_effects(&self, features: Range<usize>, values: &[f32], effects: Table<f32>) -> f32 {
        let terms = self.positions[features.clone()].iter().zip(&values[features]);
        terms.fold(0.0, |sum, (position, value)| sum + effects.get(*position, 0) * value)
    }

    /// Makes room for this many positions, and forgets the earlier decisions.
    #[cold]
    fn reset(&mut self, needed: usize) {
        /// More would not stay in the nearer caches.
        const MAX_RECENT: usize = 1 << 13;
        let capacity = needed.max(self.indices.len()).max(LANES).next_power_of_two();
        self.indices.resize(capacity, 0);
        self.positions.resize(capacity, 0);
        self.recent.clear();
        self.recent.resize(MAX_RECENT.min(2 * capacity), RecentFeature::default());
        self.earlier_positions = 1;
    }
}

//! A row's terms: each feature's presence, and each number's standard score.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};

use crate::data::Row;
use crate::util::math::{scatter, square, standard_score};
use crate::util::sort::sort_short;

/// Features are classed by how common they are. Class 0 is that of the numbers' values.
const CLASSES: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Side {
    Context = 0,
    Action = 1,
}

pub(super) struct Features {
    /// A hash table in which a feature is in one of two neighbouring slots.
    pub entries: Vec<Entry>,
    pub classes: ClassEvidence,
    /// The rows counted, by [`Side`].
    pub rows: [f32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    key: u32,
    /// Its coordinate in the regressions' basis, from 1.
    pub coordinate: u32,
    pub count: f32,
    pub mean: f32,
    pub deviation: f32,
    pub presence: Evidence,
    pub value: Evidence,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ClassEvidence {
    /// By [`Side`].
    crosses: [[Evidence; CLASSES]; 2],
    main_effects: [Evidence; CLASSES],
}

/// Sums whose ratio says how much a feature or a class matters.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Evidence {
    observed: f32,
    expected: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub hash: u32,
    pub value: f32,
    /// Its factor in the prior variance of its crosses.
    pub relevance: f32,
    pub class: usize,
}

#[derive(Default)]
pub(super) struct RowTerms {
    pub terms: Vec<Term>,
    /// Each feature's key, above the bits of its value, sorted.
    features: Vec<u64>,
    /// The hash of its categories, or `full_hash` if it `is_known_by_numbers`.
    pub identity: u32,
    full_hash: u32,
    pub is_known_by_numbers: bool,
}

impl Evidence {
    pub fn relevance(self, class_relevance: f32) -> f32 {
        self.shrunk_ratio(class_relevance, 200.0).max(0.25 * class_relevance).min(160.0)
    }

    fn shrunk_ratio(self, prior: f32, strength: f32) -> f32 {
        (self.observed + strength * prior) / (self.expected + strength)
    }
}

impl Features {
    pub fn get(&self, key: u32) -> Entry {
        let first = key as usize & (self.entries.len() - 1);
        [first, first ^ 1]
            .map(|slot| self.entries[slot])
            .into_iter()
            .find(|entry| entry.key == key)
            .unwrap_or(Entry::zeroed())
    }

    pub fn main_effect_relevance(&self, class: usize) -> f32 {
        self.classes.main_effects[class].shrunk_ratio(1.0, 20.0).clamp(0.06, 160.0)
    }

    pub fn row(&self, side: Side, row: &Row) -> RowTerms {
        let salt = side as u32 * 0x9e37_79b9;
        let nonzero = row.indices.iter().zip(row.values).filter(|(_, value)| **value != 0.0);
        let pack = |(index, value): (&u32, &f32)| {
            u64::from(scatter(index ^ salt)) << 32 | u64::from(value.to_bits())
        };
        let mut result = RowTerms { features: nonzero.map(pack).collect(), ..RowTerms::default() };
        sort_short(&mut result.features);

        let rows = self.rows[side as usize];
        let class_relevance = |class: usize| {
            self.classes.crosses[side as usize][class].shrunk_ratio(1.0, 250.0).clamp(0.06, 3.0)
        };
        for (key, value) in result.features.iter().map(unpack) {
            let entry = self.get(key);
            if entry.count <= 0.999 * rows {
                let halvings = (((rows + 1.0) / (entry.count + 1.0)).to_bits() >> 23).saturating_sub(127);
                let class = (1 + halvings as usize).min(CLASSES - 1);
                let relevance = entry.presence.relevance(class_relevance(class));
                result.terms.push(Term { hash: key, value: 1.0, relevance, class });
            }
            if value == 1.0 && entry.deviation == 0.0 {
                result.identity = result.identity.wrapping_add(key);
            } else if entry.count > 0.0 {
                result.terms.push(Term {
                    hash: key.rotate_left(16),
                    value: 0.38 * standard_score(value, entry.mean, square(entry.deviation), entry.count),
                    relevance: entry.value.relevance(class_relevance(0)),
                    class: 0,
                });
            }
            result.full_hash = result.full_hash.wrapping_add(scatter(key ^ value.to_bits()));
        }
        result
    }
}

impl RowTerms {
    /// Each feature's key and value.
    pub fn features(&self) -> impl Iterator<Item = (u32, f32)> {
        self.features.iter().map(unpack)
    }
}

/// Makes each action that has no categories, or the same as another, known by all its features.
pub(super) fn make_identities_distinct(actions: &mut [RowTerms]) {
    let mut identities: Vec<u64> = actions.iter().map(|action| action.identity.into()).collect();
    sort_short(&mut identities);
    for action in actions {
        let identity = u64::from(action.identity);
        let first = identities.partition_point(|other| *other < identity);
        if identity == 0 || identities.get(first + 1) == Some(&identity) {
            action.identity = action.full_hash;
            action.is_known_by_numbers = true;
        }
    }
}

fn unpack(packed: &u64) -> (u32, f32) {
    ((packed >> 32) as u32, f32::from_bits(*packed as u32))
}

//! What each action on offer is known by from one decision to the next.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Level, dispatch};

use super::embedding::COMPONENTS;
use super::features::RowFeatures;
use super::terms::NUMBER_GROUPS;
use crate::data::{FieldId, FieldKind, Rows, digest};
use crate::util::math::scatter;

/// Marks an empty slot of [`Actions::positions`].
const NO_POSITION: u32 = u32::MAX;

/// An action on offer.
#[derive(Debug, Clone, Copy)]
pub(in crate::model::auto) struct Action {
    /// The hash of its categories if those tell it from the others on offer, so that its numbers are free to change.
    /// Otherwise, that of all its features and values.
    pub identity: u32,
    pub(super) is_known_by_numbers: bool,
}

/// The actions of one decision.
#[derive(Debug, Clone, Default)]
pub(super) struct Actions {
    pub list: Vec<Action>,
    /// About how many terms they have together.
    pub terms: usize,
    /// The fields of all their features, and where each action is in those.
    fields: Vec<FieldId>,
    ranges: Vec<Range<usize>>,
    /// What each feature adds to an identity.
    hashes: Vec<u32>,
    /// A hash table, with linear probing, of the first action that has each identity.
    positions: Vec<u32>,
}

impl Actions {
    pub fn load(&mut self, level: Level, rows: &Rows) {
        self.ranges.clear();
        self.ranges.extend(rows.feature_ranges());
        dispatch!(level, _ => {
            rows.copy_fields(&mut self.fields);
            self.hash_categories(rows);
            self.list.clear();
            for range in &self.ranges {
                let identity = sum(&self.hashes[range.clone()]);
                self.list.push(Action { identity, is_known_by_numbers: identity == 0 });
            }
            self.mark_twins();
            for (position, action) in self.list.iter_mut().enumerate() {
                if action.is_known_by_numbers {
                    let (indices, values) = rows.features(position);
                    action.identity = digest(indices, values);
                }
            }
        });
    }

    /// The features of the action at a `position` in the `rows` that were loaded.
    #[inline]
    pub fn features<'a>(&'a self, rows: &Rows<'a>, position: usize) -> RowFeatures<'a> {
        let (indices, values) = rows.features(position);
        RowFeatures { indices, values, fields: &self.fields[self.ranges[position].clone()] }
    }

    /// Fills [`Self::hashes`], and counts the terms. It takes all the rows at once, since one is too short for vectors.
    #[inline(always)]
    fn hash_categories(&mut self, rows: &Rows) {
        let mut categories = 0u32;
        let mut numbers = 0u32;
        let mut elements = 0u32;
        self.hashes.resize(self.fields.len(), 0);
        let features = rows.indices().iter().zip(rows.values()).zip(&self.fields);
        for (hash, ((&index, &value), field)) in self.hashes.iter_mut().zip(features) {
            let count_of = |kind: FieldKind| u32::from((value != 0.0) & (field.kind() == kind));
            *hash = scatter(index) * count_of(FieldKind::Category);
            categories += count_of(FieldKind::Category);
            numbers += count_of(FieldKind::Number);
            elements += count_of(FieldKind::Vector);
        }
        let elements = elements as usize;
        let components = elements.min(COMPONENTS * rows.len()) + elements / COMPONENTS;
        self.terms = categories as usize + NUMBER_GROUPS as usize * numbers as usize + components;
    }

    /// Marks the actions whose categories another has too.
    #[inline(always)]
    fn mark_twins(&mut self) {
        let slots = (8 * self.list.len()).next_power_of_two();
        self.positions.clear();
        self.positions.resize(slots, NO_POSITION);
        for position in 0..self.list.len() {
            let identity = self.list[position].identity;
            let mut slot = identity as usize;
            loop {
                let first = &mut self.positions[slot & (slots - 1)];
                if *first == NO_POSITION {
                    *first = position as u32;
                    break;
                }
                if self.list[*first as usize].identity == identity {
                    self.list[*first as usize].is_known_by_numbers = true;
                    self.list[position].is_known_by_numbers = true;
                    break;
                }
                slot = slot.wrapping_add(1);
            }
        }
    }
}

#[inline(always)]
fn sum(hashes: &[u32]) -> u32 {
    hashes.iter().copied().fold(0, u32::wrapping_add)
}

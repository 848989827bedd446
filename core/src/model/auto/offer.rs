//! One decision's features, freed of their order and their scale.

use alloc::vec::Vec;
use core::ops::Range;

use super::census::{Census, square, standard};
use super::relevance::{Role, class_of, relevance};
use crate::util::sort::sort_short;

/// The size of a standard score beside a category, which is 1.
const NUMBER_SIZE: f32 = 0.38;
/// The prior of the term that all actions have, whose crosses are the context's own effects.
const ACTION_BIAS: f32 = 1.5;

/// One side of a cross: a feature's presence, or its standard score.
#[derive(Debug, Clone, Copy)]
pub(super) struct Term {
    pub key: u32,
    pub of_value: bool,
    pub class: u8,
    pub value: f32,
    /// Its factor in the prior variance of its crosses.
    pub prior: f32,
}

/// An action on offer.
#[derive(Debug, Clone, Default)]
pub(super) struct Action {
    pub terms: Range<usize>,
    /// What it is known by from one decision to the next: its categories, if those tell it from the others on
    /// offer, so that its numbers are free to change, and otherwise all its features.
    pub identity: u32,
    /// The hash of all its features and their values.
    whole: u32,
    pub is_known_by_numbers: bool,
}

/// A context with its actions.
#[derive(Debug, Clone, Default)]
pub(super) struct Offer {
    /// Each feature's key and the bits of its value, sorted within its row. The context's come first.
    features: Vec<u64>,
    context_features: usize,
    /// The context's terms, the actions' common bias, and then each action's terms.
    pub terms: Vec<Term>,
    pub context_terms: usize,
    pub actions: Vec<Action>,
    /// The more features an action has, the less is expected of each. This is the factor in their priors.
    pub share: f32,
    identities: Vec<u64>,
}

impl Offer {
    /// Starts a decision.
    pub fn start(&mut self, census: &Census, indices: &[u32], values: &[f32]) {
        self.features.clear();
        self.terms.clear();
        self.actions.clear();
        self.push_row(census, Role::Context, indices, values);
        (self.context_features, self.context_terms) = (self.features.len(), self.terms.len());
        // The more features there are, the less is expected of each.
        let share = libm::sqrtf(20.0 / (self.context_terms + 1) as f32);
        self.terms.iter_mut().for_each(|term| term.prior *= share);
        self.terms.push(Term { key: 2, of_value: false, class: 0, value: 1.0, prior: ACTION_BIAS });
    }

    /// Adds an action.
    pub fn push_action(&mut self, census: &Census, indices: &[u32], values: &[f32]) {
        let action = self.push_row(census, Role::Action, indices, values);
        self.actions.push(action);
    }

    /// Settles what depends on all the actions together.
    pub fn finish(&mut self) {
        self.identities.clear();
        for (at, action) in self.actions.iter().enumerate() {
            self.identities.push(u64::from(action.identity) << 32 | at as u64);
        }
        sort_short(&mut self.identities);
        for (rank, &own) in self.identities.iter().enumerate() {
            let is_twin =
                |rank: usize| self.identities.get(rank).is_some_and(|other| other >> 32 == own >> 32);
            let action = &mut self.actions[own as u32 as usize];
            if action.identity == 0 || is_twin(rank.wrapping_sub(1)) || is_twin(rank + 1) {
                (action.identity, action.is_known_by_numbers) = (action.whole, true);
            }
        }
        let terms = &mut self.terms[self.context_terms + 1..];
        let root = libm::sqrtf(10.0 * self.actions.len() as f32 / terms.len().max(1) as f32);
        self.share = root * libm::sqrtf(root);
        terms.iter_mut().for_each(|term| term.prior *= self.share);
    }

    /// The context's features, as key and value.
    pub fn context(&self) -> impl Iterator<Item = (u32, f32)> {
        self.features[..self.context_features].iter().map(unpack)
    }

    /// Enters every feature in the census.
    pub fn count(&self, census: &mut Census) {
        for (key, value) in self.features.iter().map(unpack) {
            let mut entry = census.get(key);
            entry.add(value);
            census.put(entry);
        }
        census.rows = [census.rows[0] + 1.0, census.rows[1] + self.actions.len() as f32];
    }

    fn push_row(&mut self, census: &Census, role: Role, indices: &[u32], values: &[f32]) -> Action {
        let salt = role as u32 * 0x9e37_79b9;
        let (first, start, mut action) = (self.features.len(), self.terms.len(), Action::default());
        for (index, &value) in indices.iter().zip(values) {
            if value != 0.0 {
                census.prefetch(mix(index ^ salt));
                self.features.push(pack(mix(index ^ salt), value));
            }
        }
        sort_short(&mut self.features[first..]);
        for (key, value) in self.features[first..].iter().map(unpack) {
            let entry = census.get(key);
            let mut push = |of_value: bool, class, value| {
                let prior =
                    relevance(entry.evidence[usize::from(of_value)], census.classes.relevance(role, class));
                self.terms.push(Term { key, of_value, class, value, prior });
            };
            // A feature that is always there would only repeat the bias.
            if entry.count <= 0.999 * census.rows[role as usize % 2] {
                push(false, class_of(entry.count, census.rows[role as usize % 2]), 1.0);
            }
            if value == 1.0 && entry.spread == 0.0 {
                action.identity = action.identity.wrapping_add(key);
            } else if entry.count > 0.0 {
                push(true, 0, NUMBER_SIZE * standard(value, entry.mean, square(entry.spread), entry.count));
            }
            action.whole = action.whole.wrapping_add(mix(key ^ value.to_bits()));
        }
        Action { terms: start..self.terms.len(), ..action }
    }
}

#[inline]
fn pack(key: u32, value: f32) -> u64 {
    u64::from(key) << 32 | u64::from(value.to_bits())
}

#[inline]
fn unpack(feature: &u64) -> (u32, f32) {
    ((feature >> 32) as u32, f32::from_bits(*feature as u32))
}

/// Scatters indices, which for a vector or a numbered feature are consecutive.
#[inline]
fn mix(index: u32) -> u32 {
    let mut hash = index.wrapping_add(0x7f4a_7c15);
    hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
    hash ^ hash >> 16
}

//! One decision's features as terms, which depend neither on the features' order nor on their scale.

use alloc::vec::Vec;
use core::ops::Range;

use super::feature_stats::{FeatureStats, square, standard_score};
use super::relevance::{VALUE_CLASS, frequency_class};
use crate::data::Row;
use crate::features::Decision;
use crate::util::math::sqrtf;
use crate::util::sort::sort_short;

/// The factor of a number's standard score. A category's term has the value 1.
const NUMBER_SCALE: f32 = 0.38;
/// The term that all actions have. Its crosses are the context's own effects.
const ACTION_BIAS: Term = Term { key: 2, kind: TermKind::Presence, class: 0, value: 1.0, prior_factor: 1.5 };
/// The more terms a row has, the less is expected of each. The priors are unscaled for a context, and for an action,
/// that has this many.
const TYPICAL_CONTEXT_TERMS: f32 = 20.0;
const TYPICAL_ACTION_TERMS: f32 = 10.0;
/// A feature that is in more than this share of the rows would only repeat the bias, so its presence is no term.
const MAX_PRESENCE: f32 = 0.999;

/// Whose features a row holds.
#[derive(Debug, Clone, Copy)]
pub(super) enum RowKind {
    Context,
    Action,
}

/// What a term says of its feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TermKind {
    /// That it is there.
    Presence,
    /// The standard score of its value.
    Value,
}

/// One side of a cross.
#[derive(Debug, Clone, Copy)]
pub(super) struct Term {
    /// The hash of its feature.
    pub key: u32,
    pub kind: TermKind,
    /// Its [`frequency_class`].
    pub class: u8,
    pub value: f32,
    /// Its factor in the prior variance of its crosses.
    pub prior_factor: f32,
}

impl Term {
    /// The term's part in the hash of a cross, which differs between a feature's two terms.
    #[inline]
    pub fn hash(&self) -> u32 {
        match self.kind {
            TermKind::Presence => self.key,
            TermKind::Value => self.key.rotate_left(16),
        }
    }
}

/// An action on offer.
#[derive(Debug, Clone, Default)]
pub(super) struct Action {
    /// The positions of its terms in [`DecisionTerms::terms`].
    pub terms: Range<usize>,
    /// What it is known by from one decision to the next. That is the hash of its categories if those tell it from the
    /// others on offer, so that its numbers are free to change, and otherwise `full_hash`.
    pub identity: u32,
    /// The hash of all its features and their values.
    full_hash: u32,
    /// Whether its identity is `full_hash`.
    pub is_known_by_numbers: bool,
}

/// The terms of a context and of its actions.
#[derive(Debug, Clone, Default)]
pub(super) struct DecisionTerms {
    /// Each feature's key and value, [packed](pack) and sorted within its row. The context's come first.
    features: Vec<u64>,
    context_features: usize,
    /// The context's terms, the actions' common bias, and then each action's terms.
    pub terms: Vec<Term>,
    /// The number of the context's terms.
    pub context_terms: usize,
    pub actions: Vec<Action>,
    /// The factor in the priors of the actions' terms that makes up for how many an action has.
    pub action_prior_scale: f32,
    /// Each action's identity and position, [packed](pack) and sorted.
    identities: Vec<u64>,
}

impl DecisionTerms {
    /// Replaces the terms with those of a decision.
    pub fn load(&mut self, stats: &FeatureStats, decision: &Decision) {
        self.features.clear();
        self.terms.clear();
        self.actions.clear();

        self.push_row(stats, RowKind::Context, &decision.shared);
        self.context_features = self.features.len();
        self.context_terms = self.terms.len();
        let context_prior_scale = sqrtf(TYPICAL_CONTEXT_TERMS / (self.context_terms + 1) as f32);
        for term in &mut self.terms {
            term.prior_factor *= context_prior_scale;
        }

        self.terms.push(ACTION_BIAS);
        for row in decision.actions.iter() {
            let action = self.push_row(stats, RowKind::Action, &row);
            self.actions.push(action);
        }
        self.make_identities_distinct();
        let action_terms = &mut self.terms[self.context_terms + 1..];
        // The scale is the typical number of terms over the actions' mean number, to the power of 3/4.
        let root = sqrtf(TYPICAL_ACTION_TERMS * self.actions.len() as f32 / action_terms.len().max(1) as f32);
        self.action_prior_scale = root * sqrtf(root);
        for term in action_terms {
            term.prior_factor *= self.action_prior_scale;
        }
    }

    /// The term that all actions have.
    pub fn action_bias(&self) -> &Term {
        &self.terms[self.context_terms]
    }

    /// The number of the actions' terms, with their common bias.
    pub fn action_terms(&self) -> usize {
        self.terms.len() - self.context_terms
    }

    /// The key and the value of each of the context's features.
    pub fn context(&self) -> impl Iterator<Item = (u32, f32)> {
        self.features[..self.context_features].iter().map(unpack_feature)
    }

    /// Adds every feature and row to `stats`.
    pub fn count_into(&self, stats: &mut FeatureStats) {
        for (key, value) in self.features.iter().map(unpack_feature) {
            let mut entry = stats.get(key);
            entry.add(value);
            stats.put(entry);
        }
        stats.rows.contexts += 1.0;
        stats.rows.actions += self.actions.len() as f32;
    }

    /// Appends a row's features and terms, and describes the row as an action.
    fn push_row(&mut self, stats: &FeatureStats, row_kind: RowKind, row: &Row) -> Action {
        // A context's feature is another than an action's of the same name.
        let salt = match row_kind {
            RowKind::Context => 0,
            RowKind::Action => 0x9e37_79b9,
        };
        let first_feature = self.features.len();
        for (index, &value) in row.indices.iter().zip(row.values) {
            if value != 0.0 {
                let key = mix(index ^ salt);
                stats.prefetch(key);
                self.features.push(pack(key, value.to_bits()));
            }
        }
        sort_short(&mut self.features[first_feature..]);

        let rows = stats.rows.of(row_kind);
        let classes = stats.classes.crosses(row_kind);
        let first_term = self.terms.len();
        let mut identity = 0u32;
        let mut full_hash = 0u32;
        for (key, value) in self.features[first_feature..].iter().map(unpack_feature) {
            let entry = stats.get(key);
            if entry.count <= MAX_PRESENCE * rows {
                let class = frequency_class(entry.count, rows);
                let prior_factor = entry.presence_evidence.relevance(classes.cross_relevance(class));
                self.terms.push(Term { key, kind: TermKind::Presence, class, value: 1.0, prior_factor });
            }
            let is_category = value == 1.0 && entry.deviation == 0.0;
            if is_category {
                identity = identity.wrapping_add(key);
            } else if entry.count > 0.0 {
                self.terms.push(Term {
                    key,
                    kind: TermKind::Value,
                    class: VALUE_CLASS,
                    value: NUMBER_SCALE
                        * standard_score(value, entry.mean, square(entry.deviation), entry.count),
                    prior_factor: entry.value_evidence.relevance(classes.cross_relevance(VALUE_CLASS)),
                });
            }
            full_hash = full_hash.wrapping_add(mix(key ^ value.to_bits()));
        }
        Action { terms: first_term..self.terms.len(), identity, full_hash, is_known_by_numbers: false }
    }

    /// Makes each action that has no categories, or the same as another, known by all its features.
    fn make_identities_distinct(&mut self) {
        self.identities.clear();
        for (position, action) in (0..).zip(&self.actions) {
            self.identities.push(pack(action.identity, position));
        }
        sort_short(&mut self.identities);
        for (rank, &packed) in self.identities.iter().enumerate() {
            let (identity, position) = unpack(packed);
            let has_same =
                |rank: usize| self.identities.get(rank).is_some_and(|other| unpack(*other).0 == identity);
            if identity == 0 || has_same(rank.wrapping_sub(1)) || has_same(rank + 1) {
                let action = &mut self.actions[position as usize];
                action.identity = action.full_hash;
                action.is_known_by_numbers = true;
            }
        }
    }
}

/// Two words as one integer, which sorts by the first and then by the second.
#[inline]
fn pack(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline]
fn unpack(packed: u64) -> (u32, u32) {
    ((packed >> 32) as u32, packed as u32)
}

#[inline]
fn unpack_feature(feature: &u64) -> (u32, f32) {
    let (key, value_bits) = unpack(*feature);
    (key, f32::from_bits(value_bits))
}

/// Scatters indices, which for a vector or a numbered feature are consecutive.
#[inline]
fn mix(index: u32) -> u32 {
    let mut hash = index.wrapping_add(0x7f4a_7c15);
    hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
    hash ^ hash >> 16
}

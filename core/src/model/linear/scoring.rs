//! Scoring all of a decision's actions.
//!
//! A score has three parts. What involves only shared features is summed once for the decision. Each distinct
//! feature of the actions has one effect: its own weight, and its crosses with the shared features, which are never
//! written out. Only crosses within an action are expanded for each action.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::distinct::Distinct;
use super::{LinearScorer, Weights};
use crate::data::Row;
use crate::features::{CONSTANT_HASH, Crosses, Decision, Example, FeatureConfig, Runs, Terms, count_cross};
use crate::kernel::{self, CROSS_PRIME, LANES, Lookup, Partners, Table};
use crate::model::{Heads, ModelScratch};
use crate::util::limits::MAX_CROSS_ORDER;
use crate::util::namespace::NamespaceSet;

impl LinearScorer<'_> {
    /// Appends the raw scores, by action and within that by head. Returns the terms of all the actions.
    pub(super) fn score_actions(
        &mut self,
        weights: &Weights,
        decision: &Decision,
        heads: Heads,
        scores: &mut Vec<f32>,
    ) -> usize {
        let features = &self.regressor.features;
        dispatch!(self.regressor.level, simd => score(simd, weights, features, self.scratch, decision, heads, scores))
    }

    /// What [`Self::score_actions`] would return.
    #[inline]
    pub(super) fn count_terms(&mut self, decision: &Decision) -> usize {
        self.scratch.linear.scoring.survey(decision, &self.scratch.crosses, &self.regressor.features)
    }
}

/// The memory of scoring.
#[derive(Debug, Clone, Default)]
pub(super) struct Scoring {
    distinct: Distinct,
    /// What each distinct feature adds to a score, for each unit of its value.
    effects: Vec<[f32; LANES]>,
    /// The crosses of a shared namespace with one of the actions.
    outer_pairs: Vec<OuterPair>,
    /// The crosses between two namespaces that actions have.
    inner_pairs: Vec<[u8; 2]>,
    /// For each cross of three or more.
    longer: Vec<Side>,
    /// Whether there is a cross between shared namespaces.
    crosses_context: bool,
    /// The actions' namespaces.
    present: NamespaceSet,
    terms: Terms,
}

/// Whom a cross of three or more involves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    Shared,
    /// In this one place a namespace that only actions have, and in the others those that they have not.
    Outer(u8),
    Inner,
}

#[derive(Debug, Clone)]
struct OuterPair {
    /// In the shared row.
    shared: Range<usize>,
    action: u8,
    is_action_first: bool,
}

#[inline(always)]
fn score<S: Simd>(
    simd: S,
    weights: &Weights,
    features: &FeatureConfig,
    scratch: &mut ModelScratch,
    decision: &Decision,
    models: Heads,
    scores: &mut Vec<f32>,
) -> usize {
    let crosses = &scratch.crosses;
    let scoring = &mut scratch.linear.scoring;
    let Decision { shared, actions } = decision;
    let first = scores.len();
    scores.resize(first + actions.len() * models.count, 0.0);
    let scores = &mut scores[first..];
    let count = scoring.survey(decision, crosses, features);
    let has_effects = !scoring.outer_pairs.is_empty()
        || scoring.longer.iter().any(|side| matches!(side, Side::Outer(_)))
        || scoring.present.meets(features.ignore_linear);
    if has_effects {
        scoring.distinct.list(actions, scoring.present);
    }
    // The shared terms are written out only if they are not the row's own.
    let expands_context = scoring.crosses_context || shared.namespaces.meets(features.ignore_linear);
    if expands_context {
        let (terms, context) = (&mut scoring.terms, Example { own: *shared, shared: Row::default() });
        terms.clear();
        terms.add_linear(&context, features, false);
        terms.load(&context, features);
        terms.add_pairs(simd, crosses.pairs(), features);
        add_longer(simd, terms, (crosses, &scoring.longer), Side::Shared, features);
        terms.seal();
    }

    for (model, offset) in models.iter().enumerate() {
        let lookup = weights.lookup(offset);
        let constant = if features.constant { lookup.weight(CONSTANT_HASH << features.shift) } else { 0.0 };
        let shared_score = constant
            + match expands_context {
                true => kernel::dot(simd, lookup, scoring.terms.padded()),
                false => kernel::dot_row(simd, lookup, (shared.indices, shared.values), features.shift),
            };
        if has_effects {
            scoring.find_effects(simd, lookup, shared, features);
            if crosses.has_longer() {
                scoring.add_long_effects(simd, lookup, shared, crosses, features);
            }
        }
        let (indices, values) = (actions.indices(), actions.values());
        for (action, own) in actions.feature_ranges().enumerate() {
            scores[action * models.count + model] = shared_score
                + match has_effects {
                    true => scoring.distinct.sum(own, values, Table::new(scoring.effects.as_flattened())),
                    false => {
                        kernel::dot_row(simd, lookup, (&indices[own.clone()], &values[own]), features.shift)
                    }
                };
        }
    }
    let has_inner_longer = scoring.longer.contains(&Side::Inner);
    if !scoring.inner_pairs.is_empty() || has_inner_longer {
        for (own, scores) in actions.iter().zip(scores.chunks_exact_mut(models.count.max(1))) {
            let terms = &mut scoring.terms;
            terms.clear();
            if !scoring.inner_pairs.is_empty() {
                terms.load(&Example { own, shared: Row::default() }, features);
                terms.add_pairs(simd, &scoring.inner_pairs, features);
            }
            if has_inner_longer {
                terms.load(&Example { own, shared: *shared }, features);
                add_longer(simd, terms, (crosses, &scoring.longer), Side::Inner, features);
            }
            terms.seal();
            for (offset, score) in models.iter().zip(scores) {
                *score += kernel::dot(simd, weights.lookup(offset), terms.padded());
            }
        }
    }
    scores.iter_mut().for_each(|score| *score = weights.finish(*score));
    count
}

#[inline(always)]
fn add_longer<S: Simd>(
    simd: S,
    terms: &mut Terms,
    (crosses, sides): (&Crosses, &[Side]),
    wanted: Side,
    features: &FeatureConfig,
) {
    for (side, cross) in sides.iter().zip(crosses.longer()) {
        if *side == wanted {
            terms.add_longer(simd, cross, features);
        }
    }
}

impl Scoring {
    /// Sorts the crosses by whom they involve. Returns the terms of all the actions.
    #[inline(always)]
    fn survey(&mut self, decision: &Decision, crosses: &Crosses, features: &FeatureConfig) -> usize {
        let Decision { shared, actions } = decision;
        (self.present, self.crosses_context) = (actions.namespaces(), false);
        self.distinct.count(actions, self.present);
        self.outer_pairs.clear();
        self.inner_pairs.clear();
        let (mut shared_terms, mut terms) =
            (shared.len() + usize::from(features.constant), actions.indices().len());
        for namespace in features.ignore_linear.iter() {
            shared_terms -= shared.find(namespace).len();
            terms -= if self.present.contains(namespace) { self.distinct.features(namespace) } else { 0 };
        }
        for &[left, right] in crosses.pairs() {
            let mut add_outer = |other, action, is_action_first| {
                if shared.namespaces.contains(other) && self.present.contains(action) {
                    let span = shared.find(other);
                    terms += span.len() * self.distinct.features(action);
                    self.outer_pairs.push(OuterPair { shared: span, action, is_action_first });
                }
            };
            // Within one namespace the action's features come first, so a shared one is only ever second.
            if left != right || features.permutations {
                add_outer(left, right, false);
            }
            add_outer(right, left, true);
            if self.present.contains(left) && self.present.contains(right) {
                self.inner_pairs.push([left, right]);
                terms += actions
                    .iter()
                    .map(|own| count(&[left, right], [&own, &Row::default()], features))
                    .sum::<usize>();
            }
            if shared.namespaces.contains(left) && shared.namespaces.contains(right) {
                self.crosses_context = true;
                shared_terms += count(&[left, right], [shared, &Row::default()], features);
            }
        }
        self.longer.clear();
        if crosses.has_longer() {
            terms +=
                crosses.longer().map(|cross| self.survey_longer(decision, cross, features)).sum::<usize>();
        }
        terms + shared_terms * actions.len()
    }

    fn survey_longer(
        &mut self,
        Decision { shared, actions }: &Decision,
        cross: &[u8],
        features: &FeatureConfig,
    ) -> usize {
        let mut places = (0..cross.len()).filter(|at| self.present.contains(cross[*at]));
        let side = match (places.next(), places.next()) {
            (None, _) => Side::Shared,
            (Some(at), None) if !shared.namespaces.contains(cross[at]) => Side::Outer(at as u8),
            _ => Side::Inner,
        };
        self.longer.push(side);
        self.crosses_context |= side == Side::Shared;
        if side == Side::Inner {
            return actions.iter().map(|own| count(cross, [&own, shared], features)).sum();
        }
        let size = |letter| {
            if self.present.contains(letter) {
                self.distinct.features(letter)
            } else {
                shared.find(letter).len()
            }
        };
        count_cross(cross, features.permutations, &size) as usize
            * if side == Side::Shared { actions.len() } else { 1 }
    }

    #[inline(always)]
    fn add_long_effects<S: Simd>(
        &mut self,
        simd: S,
        weights: Lookup,
        shared: &Row,
        crosses: &Crosses,
        features: &FeatureConfig,
    ) {
        for (side, cross) in self.longer.iter().zip(crosses.longer()) {
            let &Side::Outer(place) = side else { continue };
            let (place, last) = (usize::from(place), cross.len() - 1);
            let (vectors, keys) = self.distinct.keys(cross[place]);
            // The actions' place stands still at a feature that is never read.
            let mut runs = Runs::new(cross, features, &|letter| {
                if letter == cross[place] { 0..1 } else { shared.find(letter) }
            });
            while let Some((firsts, lasts)) = runs.next() {
                for last_feature in lasts {
                    let (mut before, mut after, mut value) = (0u32, [0; MAX_CROSS_ORDER], 1.0);
                    for (at, &feature) in
                        firsts.iter().chain([&last_feature]).enumerate().filter(|(at, _)| *at != place)
                    {
                        let hash = shared.indices[feature] << features.shift;
                        value *= shared.values[feature];
                        match at.checked_sub(place + 1) {
                            Some(at) => after[at] = hash,
                            None => before = (before ^ hash).wrapping_mul(CROSS_PRIME),
                        }
                    }
                    let (others, effects) = (
                        Partners { before, after: &after[..last - place], value },
                        &mut self.effects[vectors.clone()],
                    );
                    kernel::add_effects(simd, weights, others, (keys, 1 << features.shift), effects);
                }
            }
        }
    }

    #[inline(always)]
    fn find_effects<S: Simd>(&mut self, simd: S, weights: Lookup, shared: &Row, features: &FeatureConfig) {
        self.effects.resize(self.distinct.room() / LANES, [0.0; LANES]);
        let factors = [1 << features.shift, CROSS_PRIME << features.shift];
        for namespace in self.present.iter() {
            let (vectors, keys) = self.distinct.keys(namespace);
            let effects = &mut self.effects[vectors];
            effects.fill([0.0; LANES]);
            if !features.ignore_linear.contains(namespace) {
                kernel::add_effects(
                    simd,
                    weights,
                    Partners { before: 0, after: &[], value: 1.0 },
                    (keys, factors[0]),
                    effects,
                );
            }
            for pair in self.outer_pairs.iter().filter(|pair| pair.action == namespace) {
                let (span, side) = (pair.shared.clone(), usize::from(pair.is_action_first));
                // The two halves of a pair's hash can be joined in either order.
                for (index, &value) in shared.indices[span.clone()].iter().zip(&shared.values[span]) {
                    let partner =
                        Partners { before: index.wrapping_mul(factors[1 - side]), after: &[], value };
                    kernel::add_effects(simd, weights, partner, (keys, factors[side]), effects);
                }
            }
        }
    }
}

/// The terms of a cross of two rows' features together.
fn count(cross: &[u8], [own, shared]: [&Row; 2], features: &FeatureConfig) -> usize {
    count_cross(cross, features.permutations, &|letter| own.find(letter).len() + shared.find(letter).len())
        as usize
}

//! Scoring all of a decision's actions.
//!
//! A score has three parts. What involves only shared features is summed once for the decision. Each distinct
//! feature of the actions has one effect: its own weight, and its crosses with the shared features, which are never
//! written out. Only crosses within an action, and those of three or more, are expanded for each action.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::distinct::Distinct;
use super::{Engine, Weights, Work};
use crate::batch::{NamespaceSet, Row};
use crate::features::{CONSTANT_HASH, Decision, Example, Recipe, Terms};
use crate::kernel::{self, CROSS_PRIME, Hashed, LANES, Lookup, Table};

/// Some of the interleaved models, by their offsets.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Models {
    pub first: u32,
    pub step: u32,
    pub count: usize,
}

impl Models {
    pub fn one(offset: u32) -> Self {
        Self { first: offset, step: 0, count: 1 }
    }

    #[inline(always)]
    pub fn offsets(self) -> impl Iterator<Item = u32> {
        (0..self.count as u32).map(move |model| self.first + model * self.step)
    }
}

impl Engine<'_> {
    /// Appends the raw scores, by action and within that by model. Returns the terms of all the actions.
    pub fn score(
        &mut self,
        weights: &Weights,
        decision: &Decision,
        models: Models,
        scores: &mut Vec<f32>,
    ) -> usize {
        if models.count > 2 && self.has_blocks(weights) {
            return self.score_by_blocks(weights, decision, models, scores);
        }
        let (recipe, work) = (&self.regressor.recipe, &mut *self.work);
        dispatch!(self.regressor.level, simd => score(simd, weights, recipe, work, decision, models, scores))
    }

    /// What [`Self::score`] would return, unless that takes writing the terms out.
    #[inline]
    pub fn count_terms(&mut self, decision: &Decision) -> Option<usize> {
        let Work { scoring, crosses, .. } = self.work;
        (!crosses.has_longer()).then(|| scoring.survey(decision, crosses.pairs(), &self.regressor.recipe))
    }

    /// With several models, writing an action's terms out once costs less than folding them for each.
    fn score_by_blocks(
        &mut self,
        weights: &Weights,
        decision: &Decision,
        models: Models,
        scores: &mut Vec<f32>,
    ) -> usize {
        let mut count = 0;
        for action in 0..decision.actions.len() {
            count += self.load(&decision.example(action));
            self.predict_each(weights, models.offsets(), scores);
        }
        count
    }

    /// Appends the loaded example's raw score under each model. The offsets rise.
    pub fn predict_each(
        &mut self,
        weights: &Weights,
        offsets: impl Iterator<Item = u32>,
        scores: &mut Vec<f32>,
    ) {
        if !self.has_blocks(weights) {
            return scores.extend(offsets.map(|offset| self.predict(weights, offset, 0.0).raw));
        }
        let (mut block, mut sums) = (None, [0.0; LANES]);
        for offset in offsets {
            let lane = offset % LANES as u32;
            if block.replace(offset - lane) != Some(offset - lane) {
                let terms = self.work.terms.padded();
                sums = dispatch!(self.regressor.level, simd => kernel::dots(simd, &weights.table, offset - lane, terms));
            }
            scores.push(weights.finish(sums[lane as usize]));
        }
    }

    /// Whether eight models can be scored at once. An audit takes its scores one at a time.
    #[inline]
    fn has_blocks(&self, weights: &Weights) -> bool {
        1 << self.regressor.recipe.shift >= LANES && weights.gravity == 0.0 && !self.is_auditing()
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
    /// Whether there is a cross between shared namespaces.
    crosses_context: bool,
    /// The actions' namespaces.
    present: NamespaceSet,
    terms: Terms,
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
    recipe: &Recipe,
    work: &mut Work,
    decision: &Decision,
    models: Models,
    scores: &mut Vec<f32>,
) -> usize {
    let (Work { crosses, scoring, .. }, Decision { shared, actions }) = (work, decision);
    let first = scores.len();
    scores.resize(first + actions.len() * models.count, 0.0);
    let scores = &mut scores[first..];
    let mut count = scoring.survey(decision, crosses.pairs(), recipe);
    let has_effects = !scoring.outer_pairs.is_empty() || scoring.present.meets(recipe.ignore_linear);
    if has_effects {
        scoring.distinct.list(actions, scoring.present);
    }
    // The shared terms are written out only if they are not the row's own.
    let expands_context = scoring.crosses_context || shared.namespaces.meets(recipe.ignore_linear);
    if expands_context {
        let (terms, context) = (&mut scoring.terms, Example { own: *shared, shared: Row::default() });
        terms.clear();
        terms.add_linear(&context, recipe, false);
        terms.load(&context, recipe);
        terms.add_pairs(simd, crosses.pairs(), recipe);
        terms.seal();
    }
    let factor = 1 << recipe.shift;
    for (model, offset) in models.offsets().enumerate() {
        let lookup = weights.lookup(offset);
        let constant = if recipe.constant { lookup.weight(CONSTANT_HASH << recipe.shift) } else { 0.0 };
        let shared_score = constant
            + match expands_context {
                true => kernel::dot(simd, lookup, scoring.terms.padded()),
                false => kernel::dot_row(simd, lookup, Hashed::of(shared.indices, shared.values, factor)),
            };
        if has_effects {
            scoring.find_effects(simd, lookup, shared, recipe);
        }
        let (indices, values) = (actions.indices(), actions.values());
        for (action, own) in actions.feature_ranges().enumerate() {
            scores[action * models.count + model] = shared_score
                + match has_effects {
                    true => scoring.distinct.sum(own, values, Table::new(scoring.effects.as_flattened())),
                    false => {
                        kernel::dot_row(simd, lookup, Hashed::of(&indices[own.clone()], &values[own], factor))
                    }
                };
        }
    }
    if !scoring.inner_pairs.is_empty() || crosses.has_longer() {
        for (own, scores) in actions.iter().zip(scores.chunks_exact_mut(models.count.max(1))) {
            let terms = &mut scoring.terms;
            terms.clear();
            if !scoring.inner_pairs.is_empty() {
                terms.load(&Example { own, shared: Row::default() }, recipe);
                terms.add_pairs(simd, &scoring.inner_pairs, recipe);
            }
            if crosses.has_longer() {
                terms.load(&Example { own, shared: *shared }, recipe);
                count -= terms.len();
                terms.add_longer(simd, crosses, recipe);
                count += terms.len();
            }
            terms.seal();
            for (offset, score) in models.offsets().zip(scores) {
                *score += kernel::dot(simd, weights.lookup(offset), terms.padded());
            }
        }
    }
    scores.iter_mut().for_each(|score| *score = weights.finish(*score));
    count
}

impl Scoring {
    /// Sorts the crosses of two by whom they involve. Returns the terms of all the actions, but for longer crosses.
    #[cfg_attr(not(small_wasm), inline(always))]
    fn survey(&mut self, decision: &Decision, pairs: &[[u8; 2]], recipe: &Recipe) -> usize {
        let Decision { shared, actions } = decision;
        (self.present, self.crosses_context) = (actions.namespaces(), false);
        self.distinct.count(actions, self.present);
        self.outer_pairs.clear();
        self.inner_pairs.clear();
        let (mut shared_terms, mut terms) =
            (shared.len() + usize::from(recipe.constant), actions.indices().len());
        for namespace in recipe.ignore_linear.iter() {
            shared_terms -= shared.find(namespace).len();
            terms -= if self.present.contains(namespace) { self.distinct.features(namespace) } else { 0 };
        }
        for &[left, right] in pairs {
            let mut add_outer = |other, action, is_action_first| {
                if shared.namespaces.contains(other) && self.present.contains(action) {
                    let span = shared.find(other);
                    terms += span.len() * self.distinct.features(action);
                    self.outer_pairs.push(OuterPair { shared: span, action, is_action_first });
                }
            };
            // Within one namespace the action's features come first, so a shared one is only ever second.
            if left != right || recipe.permutations {
                add_outer(left, right, false);
            }
            add_outer(right, left, true);
            if self.present.contains(left) && self.present.contains(right) {
                self.inner_pairs.push([left, right]);
                terms += actions.iter().map(|own| count_cross(&own, [left, right], recipe)).sum::<usize>();
            }
            if shared.namespaces.contains(left) && shared.namespaces.contains(right) {
                self.crosses_context = true;
                shared_terms += count_cross(shared, [left, right], recipe);
            }
        }
        terms + shared_terms * actions.len()
    }

    #[inline(always)]
    fn find_effects<S: Simd>(&mut self, simd: S, weights: Lookup, shared: &Row, recipe: &Recipe) {
        self.effects.resize(self.distinct.room() / LANES, [0.0; LANES]);
        let factors = [1 << recipe.shift, CROSS_PRIME << recipe.shift];
        for namespace in self.present.iter() {
            let (vectors, keys) = self.distinct.keys(namespace);
            let effects = &mut self.effects[vectors];
            effects.fill([0.0; LANES]);
            if !recipe.ignore_linear.contains(namespace) {
                // A linear term is a cross with a hash of 0 and a value of 1.
                kernel::add_effects(simd, weights, Hashed::of(&[0], &[1.0], 0), (keys, factors[0]), effects);
            }
            for pair in self.outer_pairs.iter().filter(|pair| pair.action == namespace) {
                let (span, side) = (pair.shared.clone(), usize::from(pair.is_action_first));
                let others =
                    Hashed::of(&shared.indices[span.clone()], &shared.values[span], factors[1 - side]);
                kernel::add_effects(simd, weights, others, (keys, factors[side]), effects);
            }
        }
    }
}

fn count_cross(row: &Row, [left, right]: [u8; 2], recipe: &Recipe) -> usize {
    let (firsts, seconds) = (row.find(left).len(), row.find(right).len());
    if left == right && !recipe.permutations { firsts * (firsts + 1) / 2 } else { firsts * seconds }
}

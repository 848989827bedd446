//! Scoring all of a decision's actions.
//!
//! A score has three parts. What involves only shared features is summed once for the decision. Each distinct
//! feature of the actions has one effect: its own weight, and its crosses with the shared features, which are never
//! written out. Only crosses within an action are expanded for each action.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::distinct::DistinctFeatures;
use super::{LinearScorer, Weights};
use crate::data::Row;
use crate::features::{
    CONSTANT_HASH, Combination, Combinations, Crosses, Decision, Example, FeatureConfig, Terms, count_cross,
    sparse,
};
use crate::kernel::{
    self, CAN_PREFETCH, CROSS_PRIME, FixedFeatures, HeadWeights, LANES, Lanes, Sparse, Table,
};
use crate::model::Heads;
use crate::util::limits::MAX_CROSS_ORDER;
use crate::util::namespace::NamespaceSet;

/// The weights of a table up to this size stay in the nearer caches.
const MAX_NEAR_BITS: u32 = 20;
/// The weights by which fetching is ahead, at least.
const PREFETCH_DISTANCE: usize = 128;
/// The most weights that are fetched ahead for an action. More would push the first out of the cache again.
const MAX_PREFETCHED: usize = 256;

impl LinearScorer<'_> {
    /// Appends the raw scores, by action and within that by head. Returns the number of terms of all the actions.
    pub(super) fn score_actions(
        &mut self,
        weights: &Weights,
        decision: &Decision,
        heads: Heads,
        scores: &mut Vec<f32>,
    ) -> usize {
        let prefetches = CAN_PREFETCH && weights.layout.bits > MAX_NEAR_BITS;
        let input = Input {
            decision,
            crosses: &self.scratch.crosses,
            features: &self.regressor.features,
            prefetches,
        };
        let scoring = &mut self.scratch.linear.scoring;
        dispatch!(self.regressor.level, simd => scoring.score(simd, input, weights, heads, scores))
    }

    /// What [`Self::score_actions`] would return.
    #[inline]
    pub(super) fn count_terms(&mut self, decision: &Decision) -> usize {
        let input = Input {
            decision,
            crosses: &self.scratch.crosses,
            features: &self.regressor.features,
            prefetches: false,
        };
        self.scratch.linear.scoring.classify_crosses(input)
    }
}

/// A decision, with the rules that make terms of it.
#[derive(Clone, Copy)]
struct Input<'a> {
    decision: &'a Decision<'a>,
    crosses: &'a Crosses,
    features: &'a FeatureConfig,
    /// Whether the table is so large that its weights are fetched ahead.
    prefetches: bool,
}

/// The reusable memory of scoring, which holds the crosses of the decision at hand sorted by their [`Scope`].
#[derive(Debug, Clone, Default)]
pub(super) struct Scoring {
    distinct: DistinctFeatures,
    /// What each distinct feature adds to a score, for each unit of its value.
    effects: Vec<Lanes>,
    /// The crosses of a shared namespace with one of the actions.
    mixed_pairs: Vec<MixedPair>,
    /// The crosses between two namespaces that actions have.
    action_pairs: Vec<[u8; 2]>,
    /// The scope of each cross of three or more namespaces.
    longer_scopes: Vec<Scope>,
    /// Whether there is a cross between shared namespaces.
    has_context_crosses: bool,
    action_namespaces: NamespaceSet,
    /// The context's terms.
    terms: Terms,
    /// The terms of the last few actions. Their number is a power of two.
    action_terms: [Terms; if CAN_PREFETCH { 4 } else { 1 }],
}

/// Whose features a cross involves, which decides in which part of a score it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// No action has any of its namespaces.
    Context,
    /// The namespace at this position is one that only actions have, and no action has any of the others.
    Mixed { action_position: u8 },
    /// Any other cross, which is expanded for each action.
    Action,
}

/// A cross of a shared namespace with one that actions have.
#[derive(Debug, Clone)]
struct MixedPair {
    /// The positions of the shared namespace's features in the shared row.
    shared: Range<usize>,
    action_namespace: u8,
    is_action_first: bool,
}

impl Scoring {
    /// See [`LinearScorer::score_actions`].
    #[inline(always)]
    fn score<S: Simd>(
        &mut self,
        simd: S,
        input: Input,
        weights: &Weights,
        heads: Heads,
        scores: &mut Vec<f32>,
    ) -> usize {
        let Input { decision: Decision { shared, actions }, crosses, features, .. } = input;
        let first = scores.len();
        scores.resize(first + actions.len() * heads.count, 0.0);
        let scores = &mut scores[first..];
        let terms = self.classify_crosses(input);

        // Without mixed crosses or ignored namespaces, a feature's effect is just its weight.
        let needs_effects = !self.mixed_pairs.is_empty()
            || self.longer_scopes.iter().any(|scope| matches!(scope, Scope::Mixed { .. }))
            || self.action_namespaces.intersects(features.ignore_linear);
        if needs_effects {
            self.distinct.list(actions, self.action_namespaces);
        }
        // The context's terms are written out only if they differ from its row.
        let expands_context =
            self.has_context_crosses || shared.namespaces.intersects(features.ignore_linear);
        if expands_context {
            self.expand_context(simd, input);
        }

        for (column, head) in heads.iter().enumerate() {
            let weights = weights.of_head(head);
            let bias = if features.constant { weights.get(CONSTANT_HASH << features.shift) } else { 0.0 };
            let context_sum = if expands_context {
                kernel::dot(simd, weights, self.terms.padded())
            } else {
                kernel::dot_row(simd, weights, sparse(shared), features.shift)
            };
            let shared_score = bias + context_sum;
            if needs_effects {
                self.compute_effects(simd, input, weights);
                if crosses.has_longer() {
                    self.add_longer_effects(simd, input, weights);
                }
            }
            let indices = actions.indices();
            let values = actions.values();
            for (action, own) in actions.feature_ranges().enumerate() {
                let action_sum = if needs_effects {
                    self.distinct.sum_effects(own, values, Table::new(self.effects.as_flattened()))
                } else {
                    let row = Sparse { hashes: &indices[own.clone()], values: &values[own] };
                    kernel::dot_row(simd, weights, row, features.shift)
                };
                scores[action * heads.count + column] = shared_score + action_sum;
            }
        }

        self.add_action_crosses(simd, input, weights, heads, scores);
        for score in scores {
            *score = weights.score_of_sum(*score);
        }
        terms
    }

    /// Sorts the crosses by their scope. Returns the number of terms of all the actions.
    #[inline(always)]
    fn classify_crosses(&mut self, input: Input) -> usize {
        let Input { decision: Decision { shared, actions }, crosses, features, .. } = input;
        self.action_namespaces = actions.namespaces();
        self.has_context_crosses = false;
        self.distinct.count(actions, self.action_namespaces);
        self.mixed_pairs.clear();
        self.action_pairs.clear();
        // The terms that every action has alike, and the others of all the actions together.
        let mut shared_terms = shared.len() + usize::from(features.constant);
        let mut terms = actions.indices().len();
        for namespace in features.ignore_linear.iter() {
            shared_terms -= shared.find(namespace).len();
            if self.action_namespaces.contains(namespace) {
                terms -= self.distinct.features_in(namespace);
            }
        }
        for &[left, right] in crosses.pairs() {
            let mut add_mixed = |shared_namespace, action_namespace, is_action_first| {
                if shared.namespaces.contains(shared_namespace)
                    && self.action_namespaces.contains(action_namespace)
                {
                    let span = shared.find(shared_namespace);
                    terms += span.len() * self.distinct.features_in(action_namespace);
                    self.mixed_pairs.push(MixedPair { shared: span, action_namespace, is_action_first });
                }
            };
            // Within one namespace the action's features come first, so a shared one is only ever second.
            if left != right || features.permutations {
                add_mixed(left, right, false);
            }
            add_mixed(right, left, true);
            if self.action_namespaces.contains(left) && self.action_namespaces.contains(right) {
                self.action_pairs.push([left, right]);
                for own in actions.iter() {
                    terms += count_terms(&[left, right], &own, &Row::default(), features);
                }
            }
            if shared.namespaces.contains(left) && shared.namespaces.contains(right) {
                self.has_context_crosses = true;
                shared_terms += count_terms(&[left, right], shared, &Row::default(), features);
            }
        }
        self.longer_scopes.clear();
        if crosses.has_longer() {
            for cross in crosses.longer() {
                terms += self.classify_longer(input, cross);
            }
        }
        terms + shared_terms * actions.len()
    }

    /// Notes the scope of a cross of three or more namespaces. Returns the number of its terms in all the actions.
    fn classify_longer(&mut self, input: Input, cross: &[u8]) -> usize {
        let Input { decision: Decision { shared, actions }, features, .. } = input;
        let mut action_positions = (0..cross.len()).filter(|at| self.action_namespaces.contains(cross[*at]));
        let scope = match (action_positions.next(), action_positions.next()) {
            (None, _) => Scope::Context,
            (Some(at), None) if !shared.namespaces.contains(cross[at]) => {
                Scope::Mixed { action_position: at as u8 }
            }
            _ => Scope::Action,
        };
        self.longer_scopes.push(scope);
        self.has_context_crosses |= scope == Scope::Context;
        let size_of = |namespace| {
            if self.action_namespaces.contains(namespace) {
                self.distinct.features_in(namespace)
            } else {
                shared.find(namespace).len()
            }
        };
        match scope {
            Scope::Context => count_cross(cross, features.permutations, &size_of) as usize * actions.len(),
            Scope::Mixed { .. } => count_cross(cross, features.permutations, &size_of) as usize,
            Scope::Action => actions.iter().map(|own| count_terms(cross, &own, shared, features)).sum(),
        }
    }

    /// Writes out the terms that involve only shared features.
    #[inline(always)]
    fn expand_context<S: Simd>(&mut self, simd: S, input: Input) {
        let context = Example::alone(input.decision.shared);
        self.terms.clear();
        self.terms.add_features(&context, input.features);
        self.terms.load(&context, input.features);
        self.terms.add_pairs(simd, input.crosses.pairs(), input.features);
        add_longer_terms(simd, &mut self.terms, &self.longer_scopes, input, Scope::Context);
        self.terms.pad();
    }

    /// Adds to the scores the crosses that are expanded for each action.
    #[inline(always)]
    fn add_action_crosses<S: Simd>(
        &mut self,
        simd: S,
        input: Input,
        weights: &Weights,
        heads: Heads,
        scores: &mut [f32],
    ) {
        let Input { decision: Decision { shared, actions }, features, .. } = input;
        let has_longer = self.longer_scopes.contains(&Scope::Action);
        if self.action_pairs.is_empty() && !has_longer {
            return;
        }
        // An action's terms wait for their weights while the next few are written out.
        let delay = if input.prefetches { self.action_terms.len() - 1 } else { 0 };
        for turn in 0..actions.len() + delay {
            if turn < actions.len() {
                let own = actions.get(turn);
                let terms = &mut self.action_terms[turn & delay];
                terms.clear();
                if !self.action_pairs.is_empty() {
                    terms.load(&Example::alone(own), features);
                    terms.add_pairs(simd, &self.action_pairs, features);
                }
                if has_longer {
                    terms.load(&Example { own, shared: *shared }, features);
                    add_longer_terms(simd, terms, &self.longer_scopes, input, Scope::Action);
                }
                terms.pad();
                if input.prefetches {
                    let hashes = terms.padded().iter().map(|(hash, _)| hash);
                    weights.of_head(heads.first).prefetch(hashes.take(MAX_PREFETCHED));
                }
            }
            if let Some(action) = turn.checked_sub(delay) {
                let terms = self.action_terms[action & delay].padded();
                for (head, score) in heads.iter().zip(&mut scores[action * heads.count..]) {
                    *score += kernel::dot(simd, weights.of_head(head), terms);
                }
            }
        }
    }

    /// Sets each distinct feature's effect to its own weight plus its mixed pairs.
    #[inline(always)]
    fn compute_effects<S: Simd>(&mut self, simd: S, input: Input, weights: HeadWeights) {
        let Input { decision: Decision { shared, .. }, features, .. } = input;
        self.effects.resize(self.distinct.capacity() / LANES, [0.0; LANES]);
        // A pair's hash is the XOR of its two indices, each times one of these. A feature alone counts as a second.
        let first_multiplier = CROSS_PRIME << features.shift;
        let second_multiplier = 1 << features.shift;
        for namespace in self.action_namespaces.iter() {
            let vectors = self.distinct.vectors_of(namespace);
            let indices = &self.distinct.indices()[vectors.clone()];
            let effects = &mut self.effects[vectors];
            effects.fill([0.0; LANES]);
            if !features.ignore_linear.contains(namespace) {
                let none = FixedFeatures { before: 0, after: &[], value: 1.0 };
                kernel::add_effects(simd, weights, none, indices, second_multiplier, effects);
            }
            for pair in self.mixed_pairs.iter().filter(|pair| pair.action_namespace == namespace) {
                let action_multiplier =
                    if pair.is_action_first { first_multiplier } else { second_multiplier };
                let shared_multiplier =
                    if pair.is_action_first { second_multiplier } else { first_multiplier };
                let span = pair.shared.clone();
                let shared_indices = &shared.indices[span.clone()];
                // The order of an XOR does not matter, so the shared feature can always count as coming before.
                let before = |feature: usize| shared_indices[feature].wrapping_mul(shared_multiplier);
                let values = &shared.values[span];
                let is_dense = |indices: &&[u32; LANES]| {
                    action_multiplier == 1 && kernel::is_dense::<S>(weights, indices)
                };
                let (dense, indices) = indices.split_at(indices.iter().take_while(is_dense).count());
                let (dense_effects, effects) = effects.split_at_mut(dense.len());
                for (indices, effects) in dense.iter().zip(dense_effects) {
                    let firsts = values.iter().enumerate().map(|(feature, value)| (before(feature), *value));
                    kernel::add_dense_effects(simd, weights, firsts, indices, effects);
                }
                let lookahead = PREFETCH_DISTANCE.div_ceil(LANES * indices.len().max(1));
                let mut prefetched = if input.prefetches { 0 } else { usize::MAX };
                for (feature, &value) in values.iter().enumerate() {
                    while prefetched < shared_indices.len().min(feature + 1 + lookahead) {
                        let before = before(prefetched);
                        let cross = |index: &u32| index.wrapping_mul(action_multiplier) ^ before;
                        weights.prefetch(indices.as_flattened().iter().map(cross));
                        prefetched += 1;
                    }
                    let fixed = FixedFeatures { before: before(feature), after: &[], value };
                    kernel::add_effects(simd, weights, fixed, indices, action_multiplier, effects);
                }
            }
        }
    }

    /// Adds the mixed crosses of three or more namespaces to the effects.
    #[inline(always)]
    fn add_longer_effects<S: Simd>(&mut self, simd: S, input: Input, weights: HeadWeights) {
        let Input { decision: Decision { shared, .. }, crosses, features, .. } = input;
        for (scope, cross) in self.longer_scopes.iter().zip(crosses.longer()) {
            let &Scope::Mixed { action_position } = scope else { continue };
            let action_position = usize::from(action_position);
            let action_namespace = cross[action_position];
            let vectors = self.distinct.vectors_of(action_namespace);
            let indices = &self.distinct.indices()[vectors.clone()];
            let effects = &mut self.effects[vectors];
            // The actions' namespace is given one placeholder feature, which is never read.
            let span_of =
                |namespace| if namespace == action_namespace { 0..1 } else { shared.find(namespace) };
            let mut combinations = Combinations::new(cross, features, &span_of);
            while let Some(Combination { leading, lasts }) = combinations.next() {
                for last in lasts {
                    let mut before = 0u32;
                    let mut after = [0; MAX_CROSS_ORDER];
                    let mut value = 1.0;
                    for (position, &feature) in leading.iter().chain([&last]).enumerate() {
                        if position == action_position {
                            continue;
                        }
                        let hash = shared.indices[feature] << features.shift;
                        value *= shared.values[feature];
                        if position < action_position {
                            before = (before ^ hash).wrapping_mul(CROSS_PRIME);
                        } else {
                            after[position - action_position - 1] = hash;
                        }
                    }
                    let fixed =
                        FixedFeatures { before, after: &after[..cross.len() - 1 - action_position], value };
                    kernel::add_effects(simd, weights, fixed, indices, 1 << features.shift, effects);
                }
            }
        }
    }
}

/// Adds the loaded example's crosses of three or more namespaces that have the `wanted` one of their `scopes`.
#[inline(always)]
fn add_longer_terms<S: Simd>(simd: S, terms: &mut Terms, scopes: &[Scope], input: Input, wanted: Scope) {
    for (scope, cross) in scopes.iter().zip(input.crosses.longer()) {
        if *scope == wanted {
            terms.add_longer(simd, cross, input.features);
        }
    }
}

/// The number of terms of a cross, over the features of two rows together.
fn count_terms(cross: &[u8], own: &Row, shared: &Row, features: &FeatureConfig) -> usize {
    let size_of = |namespace| own.find(namespace).len() + shared.find(namespace).len();
    count_cross(cross, features.permutations, &size_of) as usize
}

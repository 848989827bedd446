//! Scoring all of a decision's actions.
//!
//! A score has three parts. What involves only shared features is summed once for the decision. A cross of a
//! shared feature with an action's is never written out: the shared halves of the hashes are listed once, and
//! each action's features run down that list. Only the rest is expanded for each action.

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::{dispatch, f32x4, prelude::*};

use super::{Engine, Weights, Work};
use crate::batch::{NamespaceSet, Row};
use crate::features::{CONSTANT_HASH, Decision, Example, Recipe, Terms};
use crate::kernel::{self, CROSS_PRIME, FOLD_LANES, Features, LANES, Lookup, Partners};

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

/// One decision's lists of partners.
#[derive(Debug, Clone)]
pub(super) struct Folds {
    hashes: Vec<u32>,
    values: Vec<f32>,
    /// For each namespace of the actions.
    lists: Box<[List; 256]>,
    /// The crosses between two namespaces that actions have.
    inner_pairs: Vec<[u8; 2]>,
    shared_scores: Vec<f32>,
}

#[derive(Debug, Clone, Copy, Default)]
struct List {
    /// In vectors: where it starts, where the partners that are second in their cross start, and where it ends.
    bounds: [u32; 3],
    /// Without the padding.
    partners: u32,
}

impl Default for Folds {
    fn default() -> Self {
        let (hashes, values, inner_pairs, shared_scores) = Default::default();
        Self { hashes, values, lists: Box::new([List::default(); 256]), inner_pairs, shared_scores }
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
    let Work { terms, crosses, folds, .. } = work;
    let context = Example { own: decision.shared, shared: Row::default() };
    terms.clear();
    terms.add_linear(&context, recipe, recipe.constant);
    terms.load(&context, recipe);
    terms.add_pairs(simd, crosses.pairs(), recipe);
    folds.shared_scores.clear();
    folds.shared_scores.resize(models.count, 0.0);
    let mut count =
        add_terms(simd, weights, terms, models, &mut folds.shared_scores) * decision.actions.len();
    let is_folded = folds.prepare(terms, decision, crosses.pairs(), recipe, &mut count);

    let (table, is_far) = (weights.lookup(0).table, weights.is_beyond_cache());
    for (action, own) in decision.actions.iter().enumerate() {
        let has_rest = !is_folded || !folds.inner_pairs.is_empty();
        if has_rest {
            let alone = Example { own, shared: Row::default() };
            terms.clear();
            if !is_folded {
                terms.add_linear(&alone, recipe, false);
            }
            if !folds.inner_pairs.is_empty() {
                terms.load(&alone, recipe);
                terms.add_pairs(simd, &folds.inner_pairs, recipe);
            }
            terms.seal();
            if is_far {
                terms.padded().iter().for_each(|(hash, _)| table.prefetch(hash, 0));
            }
        }
        let next = (is_far && action + 1 < decision.actions.len()).then(|| decision.actions.get(action + 1));
        let first = scores.len();
        for (offset, shared_score) in models.offsets().zip(&folds.shared_scores) {
            scores.push(
                shared_score
                    + if is_folded {
                        folds.sum(simd, weights.lookup(offset), &own, next.as_ref(), recipe.shift)
                    } else {
                        0.0
                    },
            );
        }
        if has_rest {
            count += add_terms(simd, weights, terms, models, &mut scores[first..]);
        }
        if crosses.has_longer() {
            terms.clear();
            terms.load(&Example { own, shared: decision.shared }, recipe);
            terms.add_longer(simd, crosses, recipe);
            count += add_terms(simd, weights, terms, models, &mut scores[first..]);
        }
        scores[first..].iter_mut().for_each(|score| *score = weights.finish(*score));
    }
    count
}

/// Adds the terms to each model's score, and returns their number.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn add_terms<S: Simd>(
    simd: S,
    weights: &Weights,
    terms: &mut Terms,
    models: Models,
    scores: &mut [f32],
) -> usize {
    terms.seal();
    for (offset, score) in models.offsets().zip(scores) {
        *score += kernel::dot(simd, weights.lookup(offset), terms.padded());
    }
    terms.len()
}

impl Folds {
    /// Lists the partners, from the shared features in `terms`, and adds the terms that they will make to
    /// `count`. Returns whether there are any; then they include the actions' linear terms.
    #[inline(always)]
    fn prepare(
        &mut self,
        terms: &Terms,
        decision: &Decision,
        pairs: &[[u8; 2]],
        recipe: &Recipe,
        count: &mut usize,
    ) -> bool {
        let (shared, actions) = (decision.shared.namespaces, decision.actions.namespaces());
        self.inner_pairs.clear();
        let mut is_folded = false;
        for &[left, right] in pairs {
            if actions.contains(left) && actions.contains(right) {
                self.inner_pairs.push([left, right]);
            }
            is_folded |= shared.contains(left) && actions.contains(right)
                || actions.contains(left) && shared.contains(right);
        }
        if is_folded {
            self.list_partners(terms, decision, actions, pairs, recipe, count);
        }
        is_folded
    }

    #[inline(always)]
    fn list_partners(
        &mut self,
        terms: &Terms,
        decision: &Decision,
        actions: NamespaceSet,
        pairs: &[[u8; 2]],
        recipe: &Recipe,
        count: &mut usize,
    ) {
        self.hashes.clear();
        self.values.clear();
        for namespace in actions.iter() {
            let start = self.pad();
            if !recipe.ignore_linear.contains(namespace) {
                // A linear term is a cross with a hash of 0 and a value of 1.
                self.hashes.push(0);
                self.values.push(1.0);
            }
            // Within one namespace the action's features come first, so a shared one is only ever second.
            for &[left, _] in pairs
                .iter()
                .filter(|[left, right]| *right == namespace && (left != right || recipe.permutations))
            {
                self.extend(terms.features(left), CROSS_PRIME);
            }
            let mut size = self.hashes.len() - start as usize * FOLD_LANES;
            let middle = self.pad();
            for &[_, right] in pairs.iter().filter(|[left, _]| *left == namespace) {
                self.extend(terms.features(right), 1);
            }
            size += self.hashes.len() - middle as usize * FOLD_LANES;
            self.lists[usize::from(namespace)] =
                List { bounds: [start, middle, self.pad()], partners: size as u32 };
        }
        let spans = decision.actions.spans().iter();
        *count += spans
            .map(|span| span.range().len() * self.lists[usize::from(span.namespace)].partners as usize)
            .sum::<usize>();
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn extend(&mut self, (hashes, values): (&[u32], &[f32]), factor: u32) {
        self.hashes.extend(hashes.iter().map(|hash| hash.wrapping_mul(factor)));
        self.values.extend_from_slice(values);
    }

    /// Fills the last vector, and returns the number of vectors.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pad(&mut self) -> u32 {
        let hash = self.hashes.last().copied().unwrap_or(CONSTANT_HASH);
        while !self.hashes.len().is_multiple_of(FOLD_LANES) {
            self.hashes.push(hash);
            self.values.push(0.0);
        }
        (self.hashes.len() / FOLD_LANES) as u32
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, weights: Lookup, action: &Row, next: Option<&Row>, shift: u32) -> f32 {
        let mut sum = f32x4::splat(simd, 0.0);
        for span in action.spans {
            let [start, middle, end] = self.lists[usize::from(span.namespace)].bounds;
            let upcoming = next.map_or(&[][..], |next| &next.indices[next.find(span.namespace)]);
            let features = Features {
                indices: &action.indices[span.range()],
                values: &action.values[span.range()],
                upcoming,
            };
            if start < middle {
                kernel::fold(weights, self.partners(start, middle, false), features, shift, &mut sum);
            }
            if middle < end {
                kernel::fold(weights, self.partners(middle, end, true), features, shift, &mut sum);
            }
        }
        let [a, b, c, d] = sum.to_array();
        (a + c) + (b + d)
    }

    #[inline(always)]
    fn partners(&self, start: u32, end: u32, action_first: bool) -> Partners<'_> {
        let list = start as usize..end as usize;
        Partners {
            hashes: &self.hashes.as_chunks().0[list.clone()],
            values: &self.values.as_chunks().0[list],
            action_first,
        }
    }
}

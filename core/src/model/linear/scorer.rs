//! A linear model at work on one example: load its terms, then predict or fit them with any head.

use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::compact::TermPlaces;
use super::lookahead::Lookahead;
use super::names::{ScoredTerms, TermNames};
use super::optimizer::{BlockStep, Step};
use super::queue::Queue;
use super::scoring::Scoring;
use super::{Regressor, Weights};
use crate::features::{Crosses, Decision, Example, Terms};
use crate::kernel::{self, BlockBuffers, FAVOURS_SPEED, LANES, MAX_TERMS_IN_LANES, PaddedTerms, RateBuffers};
use crate::model::{Estimate, Fit, HeadTarget, ModelScratch, Target};

/// A linear model's reusable memory.
#[derive(Debug, Clone, Default)]
pub(in crate::model) struct Buffers {
    terms: Terms,
    places: TermPlaces,
    names: TermNames,
    rates: RateBuffers,
    block: BlockBuffers,
    /// The terms of the decisions that a compact table has scored since it last learned.
    pub(super) scored_terms: usize,
    pub(super) scoring: Scoring,
    pub(super) queue: Queue,
    pub(super) lookahead: Lookahead,
}

/// A regressor with the memory that holds the loaded example.
pub(crate) struct LinearScorer<'a> {
    pub regressor: &'a Regressor,
    pub(super) scratch: &'a mut ModelScratch,
}

impl LinearScorer<'_> {
    /// Expands one action of a decision to its terms.
    pub fn load(&mut self, decision: &Decision, action: usize) {
        let ModelScratch { crosses, audit, linear, .. } = self.scratch;
        let example = decision.example(action);
        linear.expand(self.regressor, &example, crosses);
        if audit.is_some() {
            linear.names.fill(&example, &linear.terms, crosses, &self.regressor.features);
            // Vowpal Wabbit prints the first action with the shared line's tag.
            linear.names.tag = if action == 0 { decision.first_tag() } else { example.own.tag }.into();
        }
    }

    /// Expands an example with the crosses that cost ranges take into account.
    pub(super) fn load_for_ranges(&mut self, example: &Example) {
        self.scratch.linear.expand(self.regressor, example, &self.scratch.range_crosses);
    }

    /// The terms of the loaded example.
    #[inline]
    pub fn terms(&self) -> PaddedTerms<'_> {
        self.scratch.linear.terms.padded()
    }

    /// The terms of the loaded example, with their places in `weights` for hashes.
    #[inline(always)]
    fn placed_terms(&mut self, weights: &Weights) -> PaddedTerms<'_> {
        let Buffers { terms, places, .. } = &mut self.scratch.linear;
        places.find(self.regressor.level, weights, terms.padded())
    }

    /// Starts loading the optimizer's state for the loaded example, which scoring does not touch.
    #[inline]
    pub(super) fn prefetch_state(&mut self, weights: &Weights) {
        /// More would push the first out of the cache again.
        const MAX_PREFETCHED: usize = 512;
        if kernel::CAN_PREFETCH {
            let PaddedTerms { hashes, len, .. } = self.placed_terms(weights);
            weights.prefetch_states(&hashes.as_flattened()[..len.min(MAX_PREFETCHED)]);
        }
    }

    /// One head's estimate for the loaded example, with `base` added to its score.
    pub fn predict(&mut self, weights: &Weights, head: u32, base: f32) -> Estimate {
        let level = self.regressor.level;
        let terms = self.placed_terms(weights);
        let sum = dispatch!(level, simd => kernel::dot(simd, weights.of_head_by_place(head), terms));
        self.estimate(weights, head, sum + base)
    }

    /// Appends the loaded example's raw score under each of `heads`, which rise.
    pub(super) fn predict_each(
        &mut self,
        weights: &Weights,
        heads: impl Iterator<Item = u32>,
        scores: &mut Vec<f32>,
    ) {
        if !self.can_score_blocks(weights) {
            scores.extend(heads.map(|head| self.predict(weights, head, 0.0).raw));
            return;
        }
        let mut scored_block = None;
        let mut sums = [0.0; LANES];
        for head in heads {
            let lane = head % LANES as u32;
            let block = head - lane;
            if scored_block != Some(block) {
                let level = self.regressor.level;
                let terms = self.placed_terms(weights);
                sums = dispatch!(level, simd => kernel::dot_heads(simd, &weights.table, block, terms));
                scored_block = Some(block);
            }
            scores.push(weights.score_of_sum(sums[lane as usize]));
        }
    }

    /// Whether a block of eight heads can be scored at once. An audit takes its scores one at a time.
    #[inline]
    pub(super) fn can_score_blocks(&self, weights: &Weights) -> bool {
        1 << self.regressor.features.shift >= LANES
            && weights.l1_penalty == 0.0
            && self.scratch.audit.is_none()
    }

    /// Predicts the loaded example, and learns from it.
    pub(super) fn fit(&mut self, weights: &mut Weights, head: u32, target: Target) -> Fit {
        self.regressor.track(weights, target.label);
        if target.importance <= 0.0 {
            return Fit { estimate: self.predict(weights, head, target.base), loss: 0.0 };
        }
        let optimizer = &self.regressor.optimizer;
        let terms = self.placed_terms(weights);
        let estimate = match optimizer.learning_score(weights, terms, head, target.importance) {
            Some(score) => self.estimate(weights, head, score + target.base),
            None => self.predict(weights, head, target.base),
        };
        let loss = self.update(weights, head, estimate.clamped, target);
        Fit { estimate, loss }
    }

    /// Learns from the loaded example, which has been learned with the label `earlier`.
    #[cold]
    pub(super) fn correct(&mut self, weights: &mut Weights, head: u32, earlier: f32, target: Target) {
        self.regressor.track(weights, target.label);
        let prediction = self.predict(weights, head, target.base).clamped;
        let label = self.regressor.loss.correcting_label(prediction, target.label, earlier);
        self.update(weights, head, prediction, Target { label, ..target });
    }

    /// Learns from the loaded example, whose prediction is known. Returns its loss.
    pub(super) fn update(
        &mut self,
        weights: &mut Weights,
        head: u32,
        prediction: f32,
        target: Target,
    ) -> f32 {
        let regressor = self.regressor;
        regressor.track(weights, target.label);
        let loss = regressor.loss.value(prediction, target.label);
        if weights.directory().is_some() && regressor.optimizer.moves_weights(loss) {
            self.claim_places(weights);
        }
        let step = self.step(weights, head, prediction, target);
        regressor.optimizer.update(weights, step, loss);
        loss
    }

    /// [`Self::update`] for several heads, which rise.
    pub(super) fn update_each(&mut self, weights: &mut Weights, targets: &[HeadTarget]) {
        let regressor = self.regressor;
        let updates_blocks = FAVOURS_SPEED
            && 1 << regressor.features.shift >= LANES
            && (1..=MAX_TERMS_IN_LANES).contains(&self.scratch.linear.terms.len())
            && regressor.optimizer.updates_blocks();
        for targets in targets.chunk_by(|a, b| a.head / LANES as u32 == b.head / LANES as u32) {
            if updates_blocks && targets.len() > 1 {
                self.update_block(weights, targets);
                continue;
            }
            for target in targets {
                self.update(weights, target.head, target.prediction, target.to_target());
            }
        }
    }

    fn update_block(&mut self, weights: &mut Weights, targets: &[HeadTarget]) {
        let Regressor { level, loss, optimizer, .. } = self.regressor;
        for target in targets {
            self.regressor.track(weights, target.label);
        }
        if weights.directory().is_some() {
            self.claim_places(weights);
        }
        let Buffers { terms, places, block, .. } = &mut self.scratch.linear;
        let terms = places.find(*level, weights, terms.padded());
        optimizer.update_block(
            weights,
            BlockStep { level: *level, loss: &**loss, terms, targets, buffers: block },
        );
    }

    /// Gets a compact table ready to learn the loaded example.
    fn claim_places(&mut self, weights: &mut Weights) {
        let Buffers { terms, places, scored_terms, .. } = &mut self.scratch.linear;
        weights.count_scored(core::mem::take(scored_terms));
        places.claim(self.regressor.level, weights, terms.padded());
    }

    /// How far learning the loaded example would move its prediction, for each unit of importance.
    pub(super) fn sensitivity(&mut self, weights: &Weights, prediction: f32, target: Target) -> f32 {
        let regressor = self.regressor;
        regressor.optimizer.sensitivity(weights, self.step(weights, 0, prediction, target))
    }

    /// Makes an estimate of a sum over the loaded terms, and shows it to the audit if there is one.
    #[inline]
    fn estimate(&mut self, weights: &Weights, head: u32, sum: f32) -> Estimate {
        let ModelScratch { audit, linear, .. } = self.scratch;
        let raw = weights.score_of_sum(sum);
        let clamped = weights.bounds.clamp(raw);
        if let Some(audit) = audit {
            let scored = ScoredTerms { terms: linear.terms.padded(), head, prediction: clamped };
            linear.names.show(audit, self.regressor, weights, scored);
        }
        Estimate { raw, clamped, linked: self.regressor.link(clamped), terms: linear.terms.len() }
    }

    #[inline]
    fn step(&mut self, weights: &Weights, head: u32, prediction: f32, target: Target) -> Step<'_> {
        let Buffers { terms, places, rates, .. } = &mut self.scratch.linear;
        Step {
            level: self.regressor.level,
            loss: &*self.regressor.loss,
            terms: places.find(self.regressor.level, weights, terms.padded()),
            head,
            prediction,
            label: target.label,
            importance: target.importance,
            rates,
        }
    }
}

impl Buffers {
    fn expand(&mut self, regressor: &Regressor, example: &Example, crosses: &Crosses) {
        self.places.forget();
        dispatch!(regressor.level, simd => {
            self.terms.expand(simd, example, &regressor.features, crosses);
            self.terms.pad();
        });
    }
}

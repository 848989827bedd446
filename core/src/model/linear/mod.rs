//! Vowpal Wabbit's model: a linear regression on hashed features, whose heads are interleaved in one table.

mod aligned;
mod compact;
mod directory;
mod distinct;
mod lookahead;
mod merge;
mod names;
pub(crate) mod optimizer;
mod queue;
mod regressor;
mod scorer;
mod scoring;
mod stored;
mod weights;

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::Level;

pub(crate) use regressor::Regressor;
pub(super) use scorer::Buffers;
pub(crate) use scorer::LinearScorer;
pub(crate) use stored::for_each_used;
pub(crate) use weights::{Entry, InitialValues, Layout, NormalizerSums, Weights};

use super::block::Block;
use super::query::Cached;
use super::{
    Bounds, Contents, Estimate, Fit, HeadTarget, Heads, Model, ModelScratch, Query, Statistics, Target,
};
use crate::config::{Config, Exploration, LossFunction};
use crate::data::{FieldId, Row};
use crate::features::{CONSTANT_HASH, FeatureConfig};
use crate::kernel::{CAN_PREFETCH, slot};
use crate::util::bytes::{ByteReader, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{Error, FileError};
use lookahead::Prefetch;

/// A table of weights, with the rules by which it scores and learns.
pub(crate) struct LinearModel {
    pub regressor: Regressor,
    pub weights: Weights,
    /// What is prefetched for an example, which depends on whether it will be learned.
    prefetch: Prefetch,
    /// Whether several heads learn each event, none of which can ever use another's weights. See [`queue`].
    queues_updates: bool,
    /// Whether the table is [compact] for a new model's first decisions at most. A loaded model may only ever predict,
    /// and could then not spread it.
    will_spread: bool,
}

impl LinearModel {
    /// A model whose weights all have their initial values. A new one must also be [started](Self::start).
    pub(super) fn new(config: &Config, level: Level, initial: InitialValues) -> Result<Self, Error> {
        let regressor = Regressor::new(config, FeatureConfig::new(config), level);
        let layout = Layout::new(config, regressor.optimizer.state_width(), initial);
        let mut weights = Weights::new(layout)?;
        let will_spread = config.task().is_bandit() && weights.scores_quicker_when_spread();
        if !will_spread {
            weights.make_compact(regressor.features.shift);
        }
        let is_ensemble = matches!(config.exploration(), Exploration::Bag(_) | Exploration::Cover(_));
        let queues_updates =
            is_ensemble && config.task().is_multiline() && regressor.optimizer.keeps_heads_apart();
        let prefetch = if config.testonly { Prefetch::Weights } else { Prefetch::WeightsAndStates };
        Ok(Self { regressor, weights, prefetch, queues_updates, will_spread })
    }

    /// Sets up a model that has learned nothing.
    pub(super) fn start(&mut self, config: &Config) {
        if self.will_spread {
            self.weights.make_compact(self.regressor.features.shift);
        }
        self.start_optimizer(config);
        if let Some(bias) = config.constant {
            let slot = slot(CONSTANT_HASH, 0, self.weights.slots());
            *self.weights.entry_mut(slot).weight = bias;
        }
        self.apply_given_bounds(config);
    }

    /// Sets up an optimizer that has learned nothing.
    pub fn start_optimizer(&mut self, config: &Config) {
        let weights = &mut self.weights;
        weights.time = config.start_time().into();
        if config.is_descent() {
            let prior = config.initial_t.unwrap_or(0.0).into();
            weights.normalizers[0] = NormalizerSums { squares: prior, weight: prior };
        }
        // These losses predict logarithms, which the labels do not bound.
        let is_logarithmic =
            matches!(config.loss_function, Some(LossFunction::Logistic | LossFunction::Poisson));
        if is_logarithmic && self.regressor.tracks_labels && !config.testonly {
            weights.bounds = Bounds { lowest: -50.0, highest: 50.0 };
        }
    }

    /// The memory that the table can come to use, if it is to stay compact.
    pub fn compact_memory(&self) -> Option<[&[f32]; 3]> {
        self.weights.compact_memory().filter(|_| !self.will_spread)
    }

    /// Replaces the bounds that `--min_prediction` and `--max_prediction` give.
    pub fn apply_given_bounds(&mut self, config: &Config) {
        let bounds = &mut self.weights.bounds;
        bounds.lowest = config.min_prediction.unwrap_or(bounds.lowest);
        bounds.highest = config.max_prediction.unwrap_or(bounds.highest);
    }
}

impl Model for LinearModel {
    fn estimate(&self, query: &mut Query, heads: Heads, costs: &mut Vec<f32>) -> usize {
        let mut scorer = self.regressor.scorer(query.scratch);
        let mut terms = 0;
        if heads.count <= 2 || !scorer.can_score_blocks(&self.weights) {
            terms = scorer.score_actions(&self.weights, &query.decision, heads, costs);
        } else {
            // With many heads, writing an action's terms out once costs less than folding them for each head.
            for action in 0..query.decision.actions.len() {
                let mut scorer = self.regressor.load(query, action);
                terms += scorer.terms().len;
                scorer.predict_each(&self.weights, heads.iter(), costs);
            }
        }
        if self.weights.directory().is_some() {
            let scored_terms = &mut query.scratch.linear.scored_terms;
            *scored_terms = scored_terms.saturating_add(terms);
        }
        terms
    }

    fn count_terms(&self, query: &mut Query) -> usize {
        self.regressor.scorer(query.scratch).count_terms(&query.decision)
    }

    fn predict(&self, query: &mut Query, action: usize, head: u32, base: f32) -> Estimate {
        self.regressor.load(query, action).predict(&self.weights, head, base)
    }

    fn predict_heads(
        &self,
        query: &mut Query,
        action: usize,
        heads: Range<u32>,
        scores: &mut Vec<f32>,
    ) -> usize {
        let mut scorer = self.regressor.load(query, action);
        scorer.predict_each(&self.weights, heads, scores);
        scorer.terms().len
    }

    fn novelty(&self, index: u32, _: FieldId) -> Option<f32> {
        let weights = &self.weights;
        let hash = index << self.regressor.features.shift;
        let weight_of = |head| weights.entry(slot(hash, head, weights.slots())).weight;
        let is_known = (0..weights.layout.heads).any(|head| weight_of(head) != weights.layout.initial_weight);
        Some(f32::from(!is_known))
    }

    fn link(&self, scores: &mut [f32]) {
        for score in scores {
            *score = self.regressor.link(self.weights.bounds.clamp(*score));
        }
    }

    fn sensitivity(&self, query: &mut Query, action: usize, prediction: f32, target: Target) -> f32 {
        let mut scorer = self.regressor.scorer(query.scratch);
        if query.cached != Cached::RangeTerms(action) {
            scorer.load_for_ranges(&query.decision.example(action));
            query.cached = Cached::RangeTerms(action);
        }
        scorer.sensitivity(&self.weights, prediction, target)
    }

    fn update(&mut self, query: &mut Query, action: usize, head: u32, target: Target) {
        let mut scorer = self.regressor.load(query, action);
        if let Some(prediction) = target.prediction {
            scorer.update(&mut self.weights, head, prediction, target);
        } else if let Some(earlier) = target.replaces {
            scorer.correct(&mut self.weights, head, earlier, target);
        } else {
            scorer.fit(&mut self.weights, head, target);
        }
    }

    fn predict_and_update(&mut self, query: &mut Query, action: usize, head: u32, target: Target) -> Fit {
        self.regressor.load(query, action).fit(&mut self.weights, head, target)
    }

    fn update_heads(&mut self, query: &mut Query, action: usize, targets: &[HeadTarget]) {
        self.regressor.load(query, action).update_each(&mut self.weights, targets);
    }

    fn update_all(&mut self, query: &mut Query, head: u32, labels: &[f32], importance: f32) {
        if self.queues_updates && !query.is_audited() {
            self.queue_updates(query, head, labels, importance);
            return;
        }
        for (action, &label) in labels.iter().enumerate() {
            self.regressor.load(query, action).fit(&mut self.weights, head, Target::new(label, importance));
        }
    }

    fn finish_updates(&mut self, query: &mut Query) {
        self.run_queue(query);
    }

    fn end_event(&mut self, weight: f32) {
        self.weights.time += f64::from(weight);
    }

    fn decay_step(&mut self, factor: f32) {
        self.weights.decay *= factor;
    }

    fn reset_step(&mut self) {
        self.weights.decay = 1.0;
    }

    fn apply_penalties(&mut self) {
        self.weights.apply_penalties();
    }

    fn explain(&self, query: &mut Query, action: usize, head: u32) {
        // Under an audit, every prediction is shown to it.
        self.predict(query, action, head, 0.0);
    }

    fn weights_in_use(&self) -> usize {
        let initial = self.weights.layout.initial_weight;
        self.weights.table[..self.weights.places_in_use()].iter().filter(|weight| **weight != initial).count()
    }

    fn prediction_bounds(&self) -> Bounds {
        self.weights.bounds
    }

    fn statistics(&self) -> Statistics {
        self.weights.statistics()
    }

    fn set_statistics(&mut self, statistics: &Statistics) {
        self.weights.set_statistics(statistics);
    }

    fn blocks(&self) -> usize {
        self.weights.slots().div_ceil(Block::SLOTS)
    }

    fn pack(&self, number: usize, share: f32, block: &mut Block) {
        merge::pack(self, number, share, block);
    }

    fn unpack(&mut self, block: &Block) {
        merge::unpack(&mut self.weights, block);
    }

    fn section_tags(&self) -> &'static [Tag] {
        &[stored::WEIGHTS]
    }

    fn write_sections(&self, file: &mut SectionWriter, contents: Contents, sink: Sink) {
        stored::write(&self.weights, file, contents, sink);
    }

    fn read_sections(&mut self, sections: &[(Tag, ByteReader)], contents: Contents) -> Result<(), FileError> {
        stored::read(&mut self.weights, sections, contents)
    }

    fn prefetch_update(&self, query: &mut Query, action: usize) {
        if CAN_PREFETCH && !query.is_audited() {
            self.regressor.load(query, action).prefetch_state(&self.weights);
        }
    }

    fn prefetch_example(&self, row: &Row, scratch: &mut ModelScratch) {
        if self.weights.is_beyond_cache() {
            scratch.linear.lookahead.prefetch(self, row, &scratch.crosses);
        }
    }

    fn random_access_memory(&self) -> [&[f32]; 2] {
        [&self.weights.table, &self.weights.state]
    }

    fn table(&self) -> Option<&LinearModel> {
        Some(self)
    }

    fn table_mut(&mut self) -> Option<&mut LinearModel> {
        Some(self)
    }
}

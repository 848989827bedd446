//! `--auto`: a bandit that needs no flags. `docs/bandit.md` describes it.
//!
//! Two Bayesian models estimate each reward:
//!
//! - The [cross model](cross_model) is linear in all pairs of a context's feature and an action's. It serves any
//!   features and any number of actions.
//! - A [per-action regression](regression) is not linear in the context. It serves the actions that keep coming back.
//!
//! [`rewards`] blends the two by how well they have predicted, and [`upper_bounds`] adds what they are unsure of.
//! [`learn`] updates both.

mod basis;
mod cross_model;
mod cross_update;
mod decision;
mod feature_stats;
mod learn;
mod regression;
mod regression_pool;
mod relevance;
mod rewards;
mod stored;
mod upper_bounds;

use alloc::vec::Vec;

use fearless_simd::Level;

use super::query::Cached;
use super::{Contents, Heads, Model, Query, Target, UpperBound};
use crate::config::Config;
use crate::features::Decision;
use crate::kernel::Lanes;
use crate::util::bytes::{ByteReader, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{Error, FileError};
use crate::util::sort::Sorter;
use basis::{Basis, ContextVector};
use cross_model::{CrossContext, CrossModel, CrossSum};
use decision::DecisionTerms;
use feature_stats::FeatureStats;
use regression_pool::RegressionPool;
use relevance::Evidence;
use rewards::RewardStats;

/// All that `--auto` has learned.
#[derive(Debug, Clone)]
pub(crate) struct Auto {
    level: Level,
    /// The number of events after which the past counts for half, if it fades at all.
    half_life: Option<u32>,
    stats: FeatureStats,
    crosses: CrossModel,
    basis: Basis,
    regressions: RegressionPool,
    rewards: RewardStats,
}

/// The reusable memory of `--auto`, which holds the decision at hand.
#[derive(Debug, Clone, Default)]
pub(super) struct Buffers {
    decision: DecisionTerms,
    cross_context: CrossContext,
    context_vector: ContextVector,
    /// The variance of the crosses that all actions have.
    common_variance: f32,
    estimates: Vec<ActionEstimate>,
    /// The evidence that an update gathers on each term of the context.
    context_evidence: Vec<Evidence>,
    /// The Kalman gain of a regression's update.
    gain: Vec<Lanes>,
    sorter: Sorter<UpperBound>,
}

/// What the two models expect of an action. Rewards are counted from [`RewardStats::origin`].
#[derive(Debug, Clone, Copy)]
struct ActionEstimate {
    /// The sum of the action's own crosses.
    crosses: CrossSum,
    /// The cross model's estimate.
    cross_mean: f32,
    /// The position in the pool that the action's regression has, or would get if the action were learned.
    regression: Option<usize>,
    /// That regression's estimate.
    regression_mean: Option<f32>,
}

impl ActionEstimate {
    /// The expected reward, if the regression has this share in it.
    fn blend(&self, regression_share: f32) -> f32 {
        let correction = self.regression_mean.map_or(0.0, |mean| regression_share * (mean - self.cross_mean));
        self.cross_mean + correction
    }
}

impl Auto {
    pub fn new(config: &Config, level: Level) -> Result<Self, Error> {
        let bits = config.bits();
        Ok(Self {
            level,
            half_life: config.half_life,
            crosses: CrossModel::new(bits).ok_or(Error::OutOfMemory { bits })?,
            stats: FeatureStats::new(bits).ok_or(Error::OutOfMemory { bits })?,
            basis: Basis::default(),
            regressions: RegressionPool::new(),
            rewards: RewardStats::default(),
        })
    }

    /// Leaves both models' estimates of each action in `buffers`.
    fn estimate_actions(&self, rows: &Decision, buffers: &mut Buffers) {
        let Buffers { decision, cross_context, context_vector, estimates, .. } = buffers;
        decision.load(&self.stats, rows);
        cross_context.load(decision);
        context_vector.lanes.clear();
        estimates.clear();
        let action_bias = core::slice::from_ref(decision.action_bias());
        let common = self.crosses.sum(self.level, &self.stats, cross_context, action_bias);
        let prior_mean = self.rewards.prior_mean();
        for action in &decision.actions {
            let terms = &decision.terms[action.terms.clone()];
            let mut crosses = self.crosses.sum(self.level, &self.stats, cross_context, terms);
            if action.is_known_by_numbers {
                crosses.mean_from_numbers = 0.0;
            }
            let regression = self.regressions.position_for(action.identity);
            let regression_mean = regression.map(|position| {
                if context_vector.lanes.is_empty() {
                    self.basis.project(self.level, &self.stats, decision, context_vector);
                }
                let mean = match self.regressions.get(position, action.identity) {
                    Some(regression) => regression.mean(self.level, &context_vector.lanes, prior_mean),
                    None => prior_mean,
                };
                // A regression sees only the context, so the crosses answer for its action's changing numbers.
                crosses.mean_from_numbers + mean
            });
            let cross_mean = self.rewards.intercept + common.mean + crosses.mean;
            estimates.push(ActionEstimate { crosses, cross_mean, regression, regression_mean });
        }
        buffers.common_variance = common.variance;
    }
}

impl Model for Auto {
    /// It has one head.
    fn estimate(&self, query: &mut Query, _: Heads, costs: &mut Vec<f32>) -> usize {
        let terms = self.count_terms(query);
        let regression_share = self.rewards.regression_share();
        let estimates = query.scratch.auto.estimates.iter();
        // Unlike negating, subtracting from 0 never gives a cost of -0.
        costs
            .extend(estimates.map(|estimate| 0.0 - (estimate.blend(regression_share) + self.rewards.origin)));
        terms
    }

    fn count_terms(&self, query: &mut Query) -> usize {
        let buffers = &mut query.scratch.auto;
        self.estimate_actions(&query.decision, buffers);
        query.cached = Cached::Estimates;
        buffers.cross_context.count_crosses(&buffers.decision)
    }

    fn upper_bounds(&self, query: &mut Query, _: &[f32], margin: f32, bounds: &mut Vec<UpperBound>) {
        self.fill_upper_bounds(&mut query.scratch.auto, margin, bounds);
    }

    fn update(&mut self, query: &mut Query, action: usize, _: u32, target: Target) {
        if query.cached != Cached::Estimates {
            self.estimate_actions(&query.decision, &mut query.scratch.auto);
        }
        self.learn(&mut query.scratch.auto, action, target.label, target.importance);
        query.cached = Cached::Nothing;
    }

    fn weights_in_use(&self) -> usize {
        self.crosses.table.iter().filter(|cross| cross.precision != 0.0).count()
    }

    fn crosses_context(&self) -> bool {
        true
    }

    fn section_tags(&self) -> &'static [Tag] {
        &[stored::TAG]
    }

    fn write_sections(&self, file: &mut SectionWriter, _: Contents, sink: Sink) {
        stored::write(self, file, sink);
    }

    fn read_sections(&mut self, sections: &[(Tag, ByteReader)], _: Contents) -> Result<(), FileError> {
        stored::read(self, sections)
    }
}

/// Multiplies every float of `values` by `factor`, and clears those that would end up subnormal.
fn decay<T: bytemuck::Pod>(values: &mut [T], factor: f32) {
    for float in bytemuck::cast_slice_mut::<_, f32>(values) {
        *float = if float.abs() > 1e-30 { *float * factor } else { 0.0 };
    }
}

//! A Gaussian process for each action that keeps coming back, over the whole context.
//!
//! The hurdle model adds up the effects of single fields. Where rewards say a lot, as when the task is to name a class,
//! this one also learns how the fields act together. It has a share in the estimates only as far as it [predicts
//! better](super::blend).

mod basis;
mod information;
mod merge;
mod pool;
mod regression;
mod rewards;

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::Lesson;
use super::blend::Blend;
use super::inputs::{DecisionTerms, Feature, FeatureStats};
use crate::kernel::{Lanes, dense_dot};
use crate::util::error::FileError;
use crate::util::math::sqrtf;
use crate::util::word_lists::{ListReader, ListWriter};
use basis::{Basis, ContextVector};
use pool::RegressionPool;
use regression::Observation;
use rewards::RewardStats;

/// A smaller share counts as none: it is as likely to be chance, and would add noise and work.
const MIN_SHARE: f32 = 0.35;
/// A larger share counts as all, for the same reasons.
const MAX_SHARE: f32 = 0.65;
/// A reward of weight `w` has noise of the variance `(NOISE + NOISE_PER_ERROR * relative_error) / w`.
const NOISE: f32 = 0.16;
const NOISE_PER_ERROR: f32 = 0.08;
/// The standard deviations that are always added to a regression's estimate, as shares of the rewards' range.
const UCB_SCALE: f32 = 0.27;
/// More that are added while the action has had few successes. An action that has yet to succeed may be the best
/// somewhere, while one that has succeeded mostly does so near where it did.
const EARLY_UCB_SCALE: f32 = 0.9;
/// The successes after which those are halved.
const EARLY_SUCCESSES: f32 = 4.0;
/// The events from one weighing of the features to the next.
const REWEIGHING_PERIOD: u32 = 8;
/// The total weight of rewards at which the relative error counts for half in the noise.
const ERROR_WARM_UP: f32 = 100.0;

#[derive(Debug, Clone)]
pub(super) struct PerAction {
    basis: Basis,
    pool: RegressionPool,
    rewards: RewardStats,
    blend: Blend,
}

/// The working memory of [`PerAction`], for one decision.
#[derive(Debug, Clone, Default)]
pub(super) struct PerActionBuffers {
    context: ContextVector,
    /// The Kalman gain of an update.
    gain: Vec<Lanes>,
}

/// What a regression expects of its action.
#[derive(Debug, Clone, Copy)]
pub(super) struct Regressed {
    /// The position in the pool that the regression has, or would get if the action were learned.
    position: usize,
    identity: u32,
    pub mean: f32,
}

/// The most that a regression's bonus can be, which is cheap to find.
#[derive(Debug, Clone, Copy)]
pub(super) struct BonusLimit {
    pub bonus: f32,
    /// The bonus for each standard deviation, before it is capped.
    scale: f32,
}

impl PerActionBuffers {
    /// Forgets the last decision.
    pub fn start(&mut self) {
        self.context.lanes.clear();
    }
}

impl PerAction {
    pub fn new() -> Self {
        Self {
            basis: Basis::default(),
            pool: RegressionPool::new(),
            rewards: RewardStats::default(),
            blend: Blend::default(),
        }
    }

    /// The regressions' share in the estimates of the actions that have one.
    pub fn share(&self) -> f32 {
        let share = self.blend.share();
        match share {
            ..MIN_SHARE => 0.0,
            MAX_SHARE.. => 1.0,
            _ => share,
        }
    }

    /// The standard deviation of the rewards, once two have differed.
    pub fn reward_scale(&self) -> Option<f32> {
        (self.rewards.moments.deviation > 0.0).then(|| self.rewards.scale())
    }

    /// The number of events learned, modulo 2^32.
    pub fn clock(&self) -> u32 {
        self.pool.clock
    }

    /// The estimate for an action, if it has a regression or is due one.
    pub fn estimate(
        &self,
        level: Level,
        stats: &FeatureStats,
        decision: &DecisionTerms,
        buffers: &mut PerActionBuffers,
        action: usize,
    ) -> Option<Regressed> {
        let identity = decision.actions()[action].identity;
        let position = self.pool.position_for(identity)?;
        if buffers.context.lanes.is_empty() {
            self.basis.project(level, stats, decision, &mut buffers.context);
        }
        let prior_mean = self.rewards.prior_mean();
        let regression = self.pool.get(position, identity);
        let mean = regression
            .map_or(prior_mean, |regression| regression.mean(level, &buffers.context.lanes, prior_mean));
        Some(Regressed { position, identity, mean: self.rewards.origin + mean })
    }

    /// The bonus that an action would have if its regression had learned nothing near this context.
    pub fn bonus_limit(&self, level: Level, buffers: &PerActionBuffers, regressed: Regressed) -> BonusLimit {
        let regression = self.pool.get(regressed.position, regressed.identity);
        let successes = regression.map_or(0.0, |each| self.rewards.successes(each.plays, each.total_reward));
        let early = EARLY_UCB_SCALE * EARLY_SUCCESSES / (EARLY_SUCCESSES + successes);
        let scale = self.rewards.range() * (UCB_SCALE + early);
        let context = &buffers.context.lanes;
        let deviation = sqrtf(dispatch!(level, simd => dense_dot(simd, context, context)));
        // An action that has never been tried may earn more than any other has.
        let bonus = if regression.is_some() {
            self.cap_bonus(regressed, scale * deviation)
        } else {
            scale * deviation
        };
        BonusLimit { bonus, scale }
    }

    /// An action's bonus. Its variance is most of the work of a decision.
    pub fn bonus(
        &self,
        level: Level,
        buffers: &PerActionBuffers,
        regressed: Regressed,
        limit: BonusLimit,
    ) -> f32 {
        self.pool.get(regressed.position, regressed.identity).map_or(limit.bonus, |regression| {
            self.cap_bonus(regressed, limit.scale * sqrtf(regression.variance(level, &buffers.context.lanes)))
        })
    }

    /// Learns a reward, of which the hurdle model expected `rival`, and the action's regression `regressed`.
    pub fn learn(
        &mut self,
        level: Level,
        buffers: &mut PerActionBuffers,
        lesson: &Lesson,
        rival: f32,
        regressed: Option<Regressed>,
    ) {
        let &Lesson { reward, weight, replaces, .. } = lesson;
        let rewards = &mut self.rewards;
        let is_first = rewards.weight == 0.0;
        rewards.add(reward, weight, reward - rival);
        let Some(Regressed { position, identity, mean }) = regressed else { return };
        let warm_up = rewards.weight / (rewards.weight + ERROR_WARM_UP);
        let noise_variance = (NOISE + NOISE_PER_ERROR * rewards.relative_error.min(1.0) * warm_up) / weight;
        let regression = self.pool.get_or_start(position, identity);
        let lead = (mean - rival) / rewards.scale();
        if let Some(earlier) = replaces {
            let change = reward - earlier;
            self.blend.correct(lead, change / rewards.scale());
            regression.correct(level, &buffers.context.lanes, change / noise_variance);
            regression.total_reward += weight * change;
            return;
        }
        if !is_first && rewards.moments.deviation > 0.0 {
            self.blend.add(lead, (reward - rival) / rewards.scale());
        }
        let observation = Observation { reward: reward - rewards.origin, constant: 1.0, noise_variance };
        regression.update_posterior(level, &buffers.context.lanes, observation, &mut buffers.gain);
        regression.plays += weight;
        regression.total_reward += weight * observation.reward;
    }

    /// Counts the decision's context, and the actions that were on offer.
    pub fn count(&mut self, stats: &mut FeatureStats, decision: &DecisionTerms, buffers: &PerActionBuffers) {
        self.basis.admit(stats, decision, &buffers.context);
        for action in decision.actions() {
            self.pool.note_offer(action.identity);
        }
        self.pool.end_event();
    }

    /// From time to time, weighs the context's features by their `relevance`.
    pub fn reweigh(
        &mut self,
        stats: &FeatureStats,
        decision: &DecisionTerms,
        relevance: impl Fn(&Feature) -> f32,
    ) {
        if self.pool.clock.is_multiple_of(REWEIGHING_PERIOD) && !self.pool.members.is_empty() {
            for feature in decision.context_features() {
                self.basis.reweigh(&stats.get(feature.key), relevance(feature));
            }
        }
    }

    /// Forgets the rewards, of which one has turned out to be absurd.
    pub fn forget_rewards(&mut self) {
        self.pool.members.clear();
        self.rewards = RewardStats::default();
        self.blend = Blend::default();
    }

    /// Takes this event's part in halving the regressions' past once in `half_life` events.
    pub fn forget(&mut self, level: Level, half_life: u32, buffers: &mut PerActionBuffers) {
        self.pool.forget(level, half_life, &mut buffers.context.lanes, &mut buffers.gain);
    }

    /// Makes the totals of the past count for `factor` of what they did.
    pub fn fade(&mut self, factor: f32) {
        self.rewards.fade(factor);
        for regression in &mut self.pool.members {
            regression.plays *= factor;
            regression.total_reward *= factor;
        }
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put(&self.rewards);
        lists.put(&self.blend);
        self.basis.write(lists);
        self.pool.write(lists);
    }

    pub fn read(&mut self, lists: &mut ListReader) -> Result<(), FileError> {
        self.rewards = lists.get()?;
        self.blend = lists.get()?;
        self.basis.read(lists)?;
        self.pool.read(lists)
    }

    /// Keeps a bonus from promising more than any action has ever earned: `bonus / sqrt(1 + (bonus / headroom)^2)`.
    #[inline]
    fn cap_bonus(&self, regressed: Regressed, bonus: f32) -> f32 {
        let rewards = &self.rewards;
        if rewards.moments.deviation == 0.0 {
            return bonus;
        }
        let headroom = (rewards.highest - (regressed.mean - rewards.origin)).max(1e-3 * rewards.scale());
        let ratio = bonus / headroom;
        bonus / sqrtf(1.0 + ratio * ratio)
    }
}

//! A Gaussian process for each action that keeps coming back, over the whole context.
//!
//! The hurdle model adds up the effects of single fields. Where rewards say a lot, as when the task is to name a class,
//! this one also learns how the fields act together. It has a share in the estimates only as far as it [predicts
//! better](super::blend).

mod basis;
mod information;
mod layout;
mod merge;
mod pool;
mod regression;
mod rewards;

use fearless_simd::Level;

use super::Lesson;
use super::blend::Blend;
use super::inputs::{DecisionTerms, Feature, FeatureStats};
use super::sampling::{Part, Sampler};
use crate::util::error::FileError;
use crate::util::math::sqrtf;
use crate::util::word_lists::{ListReader, ListWriter};
use basis::{Basis, ContextVector};
use pool::RegressionPool;
use regression::{Observation, UpdateBuffers};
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
    update: UpdateBuffers,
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
            basis: Basis::new(),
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

    /// Makes the regressions earn their share. Otherwise they have all of it until they lose it.
    pub fn start_without_share(&mut self) {
        self.blend = Blend::NONE;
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
    pub fn bonus_limit(&self, buffers: &PerActionBuffers, regressed: Regressed) -> BonusLimit {
        let regression = self.pool.get(regressed.position, regressed.identity);
        let successes = regression.map_or(0.0, |each| self.rewards.successes(each.plays, each.total_reward));
        let early = EARLY_UCB_SCALE * EARLY_SUCCESSES / (EARLY_SUCCESSES + successes);
        let scale = self.rewards.range() * (UCB_SCALE + early);
        let deviation = buffers.context.length;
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

    /// Whether an action's estimate is that of its regression alone, because those have proved better.
    pub fn leads(&self, identity: u32) -> bool {
        self.share() == 1.0
            && self.blend.is_sure()
            && self.pool.members.iter().any(|member| member.identity == identity)
    }

    /// How surprising an `error` of an estimate is, in standard deviations of the rewards.
    pub fn surprise(&self, error: f32) -> f32 {
        self.reward_scale().map_or(1.0, |scale| error / scale)
    }

    /// The events that a lesson stands for to the regressions, or 0. They learn only a [sample](super::sampling) while
    /// they have no share.
    pub fn sampling_weight(&self, lesson: &Lesson, surprise: f32, information: f32) -> f32 {
        if self.share() > 0.0 || lesson.replaces.is_some() {
            return 1.0;
        }
        Sampler::new(Part::Regressions, self.clock(), information).weigh(surprise)
    }

    /// Counts a reward, of which the hurdle model expected `rival` if it was asked.
    pub fn count_reward(&mut self, lesson: &Lesson, rival: Option<f32>) {
        self.rewards.add(lesson.reward, lesson.weight);
        if let Some(rival) = rival {
            self.rewards.add_error(lesson.reward - rival, lesson.weight);
        }
    }

    /// Counts which has foretold a reward better: the regression, or the `rival`. It stands for this many `events`.
    pub fn compare(&mut self, lesson: &Lesson, events: f32, rival: f32, regressed: Regressed) {
        let Some(scale) = self.reward_scale() else { return };
        let factor = sqrtf(events) / scale;
        let lead = factor * (regressed.mean - rival);
        match lesson.replaces {
            Some(earlier) => self.blend.correct(lead, factor * (lesson.reward - earlier)),
            None => self.blend.add(lead, factor * (lesson.reward - rival)),
        }
    }

    /// Has an action's regression learn a reward that has been counted, and that stands for this many `events`.
    pub fn learn(
        &mut self,
        level: Level,
        buffers: &mut PerActionBuffers,
        lesson: &Lesson,
        events: f32,
        regressed: Regressed,
    ) {
        let &Lesson { reward, replaces, .. } = lesson;
        let weight = events * lesson.weight;
        let rewards = &self.rewards;
        let warm_up = rewards.weight / (rewards.weight + ERROR_WARM_UP);
        let noise_variance = (NOISE + NOISE_PER_ERROR * rewards.relative_error.min(1.0) * warm_up) / weight;
        let regression = self.pool.get_or_start(regressed.position, regressed.identity);
        if let Some(earlier) = replaces {
            let change = reward - earlier;
            regression.correct(level, &buffers.context.lanes, change / noise_variance);
            regression.total_reward += weight * change;
            return;
        }
        let observation = Observation { reward: reward - rewards.origin, constant: 1.0, noise_variance };
        regression.update_posterior(level, &buffers.context.lanes, observation, &mut buffers.update);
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
        self.pool.forget(level, half_life, &mut buffers.context.lanes, &mut buffers.update);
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
        self.pool.read(lists, self.basis.vectors())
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

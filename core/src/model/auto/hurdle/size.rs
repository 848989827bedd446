//! The expected size of a reward that is not 0.
//!
//! While all sizes have one sign, the size is the exponential of a score, and its noise is proportional to it: a Gamma
//! regression. Otherwise it is the score, with a constant noise. Both estimate the mean, so no tail is cut off.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;

use super::super::glm::{Crossing, Glm, Score, Step};
use super::super::inputs::{DecisionTerms, GroupCounts, Moments, Renaming};
use super::super::merge::{Discount, average, share_of};
use super::super::{Estimate, Lesson};
use super::{INTERVAL_SCALE, UCB_SCALE};
use crate::model::RewardEstimate;
use crate::util::error::FileError;
use crate::util::math::{expf, expm1f, logf, sqrtf};
use crate::util::word_lists::{ListReader, ListWriter};

/// The least noise of a size, as a share of the sizes' variance.
const MIN_NOISE: f32 = 0.1;
/// The least share of a new size in the noise.
const MIN_RATE: f32 = 0.002;
/// The furthest that the logarithm of an estimate lies from that of the first size.
const MAX_LOG_RATIO: f32 = 40.0;
/// The standard deviation of the sizes over their mean, past which most of their sum comes from a few.
const LONG_TAIL: f32 = 2.0;
/// The most units that one error counts for in the noise.
const MAX_ERROR: f32 = 30.0;

#[derive(Debug, Clone)]
pub(super) struct SizeModel {
    pub glm: Glm,
    sizes: Sizes,
}

/// Statistics of the sizes, in the order that a file has them.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Sizes {
    weight: f32,
    /// The first, which a score of 0 stands for. All others are counted from it, so that their offset costs no precision.
    origin: f32,
    moments: Moments,
    /// The model's mean squared error, in squared units.
    noise: f32,
    /// The identity of the one action that has earned them all, or 0 if several have.
    sole_earner: u32,
    /// 1 if they have had both signs, and otherwise 0.
    are_mixed: u32,
}

impl Sizes {
    fn has_log_link(&self) -> bool {
        self.are_mixed == 0
    }

    /// The typical size of a score: the sizes' standard deviation, which under the log link is relative. A tail that is
    /// longer than [`LONG_TAIL`] lowers it again, since a wide prior would follow each rare, large reward.
    fn unit(&self) -> f32 {
        let Moments { mean, deviation } = self.moments;
        let relative = deviation / (self.origin + mean).abs();
        let unit = if self.has_log_link() { relative.min(1.0).min(LONG_TAIL / relative) } else { deviation };
        unit.max(1e-30)
    }

    /// How far the size with this score lies from the origin.
    #[inline]
    fn offset(&self, score: f32) -> f32 {
        if self.has_log_link() {
            self.origin * expm1f(score.clamp(-MAX_LOG_RATIO, MAX_LOG_RATIO))
        } else {
            score
        }
    }

    /// A `difference` from the size with this score, in the score's terms.
    fn error(&self, difference: f32, score: f32) -> f32 {
        if !self.has_log_link() {
            return difference;
        }
        let size = self.origin * expf(score.clamp(-MAX_LOG_RATIO, MAX_LOG_RATIO));
        (difference / size).clamp(-1.0, 1e12)
    }
}

impl SizeModel {
    pub fn new(glm: Glm) -> Self {
        Self { glm, sizes: Sizes::default() }
    }

    /// Whether two sizes have differed. Until then the model is at rest.
    pub fn varies(&self) -> bool {
        self.sizes.moments.deviation > 0.0
    }

    /// The total weight of the sizes.
    pub fn weight(&self) -> f32 {
        self.sizes.weight
    }

    /// Their mean. Until there is one, they are taken to be clicks.
    pub fn mean(&self) -> f32 {
        if self.sizes.weight > 0.0 { self.sizes.origin + self.sizes.moments.mean } else { 1.0 }
    }

    /// The size for the action at hand.
    #[inline]
    pub fn estimate(&self, level: Level, decision: &DecisionTerms, crossing: &mut Crossing) -> Estimate {
        let sizes = &self.sizes;
        if !self.varies() {
            // What one action always earns says nothing of the others.
            let is_unknown = sizes.sole_earner != 0 && sizes.sole_earner != decision.action().identity;
            let mean = self.mean();
            return Estimate { mean, median: mean, bonus: if is_unknown { mean.abs() } else { 0.0 } };
        }
        let score = self.glm.steadied(self.glm.score(level, decision, crossing));
        let reach = UCB_SCALE * sizes.unit() * sqrtf(score.exploration);
        let offset = sizes.offset(score.mean);
        let best = sizes
            .offset(score.mean + if sizes.has_log_link() { reach.copysign(sizes.origin) } else { reach });
        let mean = sizes.origin + offset;
        Estimate { mean, median: mean, bonus: best - offset }
    }

    /// The size for the action at hand, with its interval.
    pub fn interval(
        &self,
        level: Level,
        decision: &DecisionTerms,
        crossing: &mut Crossing,
    ) -> RewardEstimate {
        let sizes = &self.sizes;
        if !self.varies() {
            let reward = self.mean();
            return RewardEstimate { reward, low: reward, high: reward };
        }
        let score = self.glm.steadied(self.glm.score(level, decision, crossing));
        let reach = INTERVAL_SCALE * self.glm.error(score, crossing, sizes.unit());
        let size_at = |distance: f32| sizes.origin + sizes.offset(score.mean + distance);
        let ends = [size_at(-reach), size_at(reach)];
        RewardEstimate { reward: size_at(0.0), low: ends[0].min(ends[1]), high: ends[0].max(ends[1]) }
    }

    /// Learns a size for the action at hand.
    pub fn learn(
        &mut self,
        level: Level,
        decision: &DecisionTerms,
        crossing: &mut Crossing,
        lesson: &Lesson,
    ) {
        let was_started = self.varies();
        let has_restarted = self.count(lesson, decision.action().identity);
        if !self.varies() {
            return;
        }
        if has_restarted || !was_started {
            self.glm.start(level, decision, crossing);
        }
        let score = self.glm.score(level, decision, crossing);
        let step = self.step(score, lesson);
        self.glm.learn(level, decision, crossing, step);
    }

    pub fn forget(&mut self) {
        self.glm.restart(0.0);
        self.sizes = Sizes::default();
    }

    /// Makes the past count for `factor` of what it did.
    pub fn fade(&mut self, factor: f32) {
        self.glm.fade(factor);
        if self.sizes.weight > 1.0 {
            self.sizes.weight *= factor;
        }
    }

    pub fn discount(&mut self, base: &Self, discount: Discount) {
        self.sizes.weight = discount.of(self.sizes.weight, base.sizes.weight);
        self.glm.discount(&base.glm, discount);
    }

    /// Adds another model. Weights under the log link are lost if the sizes together have both signs.
    pub fn absorb(&mut self, other: &Self, renaming: &Renaming) {
        let (own, others) = (&mut self.sizes, &other.sizes);
        if others.weight == 0.0 {
            return;
        }
        if own.weight == 0.0 {
            *own = Sizes { weight: 0.0, ..*others };
        }
        let share = share_of(own.weight, others.weight);
        let distance = others.origin - own.origin;
        own.weight += others.weight;
        own.moments.pool(Moments { mean: others.moments.mean + distance, ..others.moments }, share);
        average(&mut own.noise, others.noise, share);
        if own.sole_earner != others.sole_earner {
            own.sole_earner = 0;
        }
        if own.has_log_link() && (!others.has_log_link() || (own.origin > 0.0) != (others.origin > 0.0)) {
            own.are_mixed = 1;
            self.glm.restart(own.moments.mean);
        }
        if own.has_log_link() {
            self.glm.absorb(&other.glm, renaming, logf(others.origin / own.origin));
        } else if !others.has_log_link() {
            self.glm.absorb(&other.glm, renaming, distance);
        }
    }

    pub fn refit(&mut self, level: Level) {
        self.glm.refit(level, self.sizes.unit());
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put(&self.sizes);
        self.glm.write(lists);
    }

    pub fn read(&mut self, lists: &mut ListReader, groups: GroupCounts) -> Result<(), FileError> {
        self.sizes = lists.get()?;
        self.glm.read(lists, groups)
    }

    /// Adds a size to the statistics. Returns whether it has changed the link, so that the weights start anew.
    fn count(&mut self, &Lesson { reward, weight, replaces, .. }: &Lesson, identity: u32) -> bool {
        let sizes = &mut self.sizes;
        if sizes.weight == 0.0 {
            *sizes = Sizes { origin: reward, noise: 1.0, sole_earner: identity, ..Sizes::default() };
        } else if identity != sizes.sole_earner {
            sizes.sole_earner = 0;
        }
        if let Some(earlier) = replaces.filter(|earlier| *earlier != 0.0 && sizes.weight > weight) {
            sizes.moments.replace(earlier - sizes.origin, reward - sizes.origin, weight / sizes.weight);
        } else {
            sizes.weight += weight;
            sizes.moments.add(reward - sizes.origin, weight / sizes.weight);
        }
        let changes_link = sizes.has_log_link() && (reward > 0.0) != (sizes.origin > 0.0);
        if changes_link {
            sizes.are_mixed = 1;
            sizes.noise = 1.0;
            self.glm.restart(sizes.moments.mean);
        }
        changes_link
    }

    /// The Kalman filter's step, with the link taken as a straight line. It also updates the noise.
    fn step(&mut self, score: Score, &Lesson { reward, weight, replaces, .. }: &Lesson) -> Step {
        let sizes = &mut self.sizes;
        let unit = sizes.unit();
        let earlier = replaces.filter(|earlier| *earlier != 0.0);
        let difference =
            earlier.map_or(reward - sizes.origin - sizes.offset(score.mean), |earlier| reward - earlier);
        let mut error = sizes.error(difference, score.mean);
        let gain = score.variance / (sizes.noise.max(MIN_NOISE) / weight + score.variance);
        if sizes.has_log_link() && gain * error > 1.0 {
            // So far from the estimate, a straight line would overshoot.
            error = (1.0 + logf(gain * error)) / gain;
        }
        let standard_error = (error / unit).clamp(-MAX_ERROR, MAX_ERROR);
        let rate = (2.0 * weight / (sizes.weight + 2.0 * weight)).max(MIN_RATE);
        sizes.noise += rate * (standard_error * standard_error - sizes.noise);
        let curvature = 1.0 / (sizes.noise.max(MIN_NOISE) / weight + score.variance);
        Step {
            gradient: error * curvature,
            curvature: if earlier.is_some() { 0.0 } else { curvature },
            skew: 0.0,
            unit,
        }
    }
}

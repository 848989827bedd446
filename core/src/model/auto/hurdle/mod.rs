//! A hurdle model: the expected reward is the [chance] that it is not 0, times its expected [size] if it is not.
//!
//! So a click rate of 0.3% is as easy to learn as one of 30%, and the long tail of revenue does not hide who buys. A part
//! is at rest while the rewards have no use for it: the size while they are clicks, and the chance while none has been 0.

mod chance;
mod places;
mod size;

use fearless_simd::Level;

use super::glm::{Crossing, Glm};
use super::inputs::{DecisionTerms, Feature, GroupCounts, GroupSet, Renaming};
use super::merge::Discount;
use super::{Estimate, Lesson};
use crate::model::RewardEstimate;
use crate::util::error::FileError;
use crate::util::math::{logf, square};
use crate::util::word_lists::{ListReader, ListWriter};
use places::Places;
use size::SizeModel;

/// The square roots of a score's exploration that its upper bound lies above it.
const UCB_SCALE: f32 = 0.9;
/// The standard deviations to each side of a 95% interval.
const INTERVAL_SCALE: f32 = 1.96;

#[derive(Debug, Clone)]
pub(super) struct Hurdle {
    chance: Glm,
    size: SizeModel,
    /// The total weight of the rewards that were 0.
    zeros: f32,
    places: Places,
}

/// The working memory of a [`Hurdle`].
#[derive(Debug, Clone, Default)]
pub(super) struct HurdleBuffers {
    chance: Crossing,
    size: Crossing,
    /// Whether they have the decision at hand.
    is_started: bool,
}

impl HurdleBuffers {
    /// Forgets the last decision.
    pub fn start(&mut self) {
        self.is_started = false;
    }
}

impl Hurdle {
    /// A model of `-b bits` that has learned nothing. Each part has half the weights.
    pub fn new(bits: u32, groups: GroupCounts) -> Self {
        let [chance, size] = [(); 2].map(|()| Glm::new(bits.saturating_sub(1), groups));
        Self { chance, size: SizeModel::new(size), zeros: 0.0, places: Places::default() }
    }

    /// Makes room for new groups.
    pub fn grow(&mut self, groups: GroupCounts) {
        self.chance.grow(groups);
        self.size.glm.grow(groups);
    }

    pub fn weights_in_use(&self) -> usize {
        self.parts().map(Glm::weights_in_use).sum()
    }

    /// See [`Glm::information`].
    pub fn information(&self) -> f32 {
        self.parts().map(Glm::information).fold(0.0, f32::max)
    }

    /// The mean of the rewards that are not 0.
    pub fn mean_size(&self) -> f32 {
        self.size.mean()
    }

    /// The groups of the actions' terms that count in an estimate.
    pub fn used_groups(&self) -> GroupSet {
        self.parts().map(Glm::used_groups).fold(GroupSet::default(), GroupSet::union)
    }

    /// See [`Glm::relevance`].
    pub fn relevance(&self, feature: &Feature) -> f32 {
        self.parts().map(|part| part.relevance(feature)).fold(0.0, f32::max)
    }

    /// Prepares `buffers` for a decision, unless they have it.
    #[inline]
    fn start(&self, level: Level, decision: &DecisionTerms, buffers: &mut HurdleBuffers) {
        if core::mem::replace(&mut buffers.is_started, true) {
            return;
        }
        if self.learns_chance() {
            self.chance.start(level, decision, &mut buffers.chance);
        }
        if self.size.varies() {
            self.size.glm.start(level, decision, &mut buffers.size);
        }
    }

    /// The estimate for the action at hand, in the decision that `buffers` were started on.
    pub fn estimate(&self, level: Level, decision: &DecisionTerms, buffers: &mut HurdleBuffers) -> Estimate {
        self.start(level, decision, buffers);
        let size = self.size.estimate(level, decision, &mut buffers.size);
        if self.zeros == 0.0 {
            return if self.size.weight() > 0.0 { size } else { Estimate::default() };
        }
        let score = self.chance.steadied(self.chance.score(level, decision, &mut buffers.chance));
        let chance = chance::estimate(level, score, size.mean);
        let size_bonus = (chance.median + chance.bonus.max(0.0)) * size.bonus;
        Estimate {
            mean: chance.mean * size.mean,
            median: chance.median * size.mean,
            bonus: hypotenuse(chance.bonus * size.mean, size_bonus),
        }
    }

    /// [`Self::estimate`]'s mean with its interval, in which the errors of the chance and of the size are independent.
    pub fn interval(
        &self,
        level: Level,
        decision: &DecisionTerms,
        buffers: &mut HurdleBuffers,
    ) -> RewardEstimate {
        let reward = self.estimate(level, decision, buffers).mean;
        if self.zeros == 0.0 && self.size.weight() == 0.0 {
            return RewardEstimate { reward, low: f32::NEG_INFINITY, high: f32::INFINITY };
        }
        let size = self.size.interval(level, decision, &mut buffers.size);
        let mut chance = RewardEstimate { reward: 1.0, low: 1.0, high: 1.0 };
        if self.learns_chance() {
            let score = self.chance.steadied(self.chance.score(level, decision, &mut buffers.chance));
            let error = hypotenuse(self.chance.error(score, &buffers.chance, 1.0), self.places.confusion());
            chance =
                chance::interval(score, error, if self.zeros == 0.0 { 1.0 } else { reward / size.reward });
        }
        let by_chance = [chance.low, chance.high].map(|end| (end - chance.reward) * size.reward);
        let below = hypotenuse(by_chance[0].min(by_chance[1]), chance.reward * (size.reward - size.low));
        let above = hypotenuse(by_chance[0].max(by_chance[1]), chance.high * (size.high - size.reward));
        let floor = if size.low >= 0.0 { 0.0 } else { f32::NEG_INFINITY };
        RewardEstimate { reward, low: (reward - below).max(floor), high: reward + above }
    }

    /// Learns a reward for the action at hand, in the decision that `buffers` were started on.
    pub fn learn(
        &mut self,
        level: Level,
        decision: &DecisionTerms,
        buffers: &mut HurdleBuffers,
        lesson: &Lesson,
    ) {
        self.start(level, decision, buffers);
        let is_nonzero = lesson.reward != 0.0;
        if !is_nonzero && !self.learns_chance() {
            // This is the first 0, and the chance has been at rest.
            self.chance.restart(logf(1.0 + self.size.weight()));
            self.chance.start(level, decision, &mut buffers.chance);
        }
        if !is_nonzero {
            self.zeros += lesson.weight;
        }
        let was_nonzero = lesson.replaces.map(|earlier| earlier != 0.0);
        if self.learns_chance() && was_nonzero != Some(is_nonzero) {
            let mut score = self.chance.score(level, decision, &mut buffers.chance);
            let place = self.places.effect(lesson.place);
            if let Some(place) = &place {
                score += place.score();
            }
            let step = match was_nonzero {
                None => chance::step(level, score, is_nonzero, lesson.weight),
                Some(_) => chance::correction(score, is_nonzero, lesson.weight),
            };
            if let Some(place) = place {
                place.learn(&step);
            }
            self.chance.learn(level, decision, &mut buffers.chance, step);
        }
        if is_nonzero {
            self.size.learn(level, decision, &mut buffers.size, lesson);
        }
    }

    /// Forgets the sizes, of which one has turned out to be absurd.
    pub fn forget_sizes(&mut self) {
        self.size.forget();
    }

    /// Makes the past count for `factor` of what it did.
    pub fn fade(&mut self, factor: f32) {
        self.chance.fade(factor);
        self.size.fade(factor);
    }

    pub fn discount(&mut self, base: &Self, discount: Discount) {
        self.zeros = discount.of(self.zeros, base.zeros);
        self.chance.discount(&base.chance, discount);
        self.size.discount(&base.size, discount);
    }

    /// Adds another model, for whose groups this one must have room.
    pub fn absorb(&mut self, other: &Self, renaming: &Renaming) {
        if other.learns_chance() {
            if !self.learns_chance() {
                self.chance.restart(0.0);
            }
            self.chance.absorb(&other.chance, renaming, 0.0);
        }
        self.places.absorb(&other.places);
        self.zeros += other.zeros;
        self.size.absorb(&other.size, renaming);
    }

    /// Fits the priors to a sum of models.
    pub fn refit(&mut self, level: Level) {
        self.chance.refit(level, 1.0);
        self.size.refit(level);
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put(&self.zeros);
        self.chance.write(lists);
        self.size.write(lists);
        self.places.write(lists);
    }

    pub fn read(&mut self, lists: &mut ListReader, groups: GroupCounts) -> Result<(), FileError> {
        self.zeros = lists.get()?;
        self.chance.read(lists, groups)?;
        self.size.read(lists, groups)?;
        self.places.read(lists)
    }

    /// Rewards that are all alike may be the first of many that are either that or 0.
    fn learns_chance(&self) -> bool {
        self.zeros != 0.0 || !self.size.varies()
    }

    /// The parts that are not at rest.
    fn parts(&self) -> impl Iterator<Item = &Glm> {
        self.learns_chance()
            .then_some(&self.chance)
            .into_iter()
            .chain(self.size.varies().then_some(&self.size.glm))
    }
}

/// The length of a vector, whose square may not fit an `f32`.
#[inline]
fn hypotenuse(first: f32, second: f32) -> f32 {
    if second == 0.0 { first.abs() } else { libm::sqrt(square(first) + square(second)) as f32 }
}

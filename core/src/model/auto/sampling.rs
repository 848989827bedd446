//! Which events a part of the model learns while it is only on trial, and has no say in the estimates. A young model
//! needs them all, and the sample gets smaller as the log's information grows. For rare clicks, that is their number.

use crate::util::math::scatter;

/// The least chance of any event in [`Sampler::weigh`].
const MIN_CHANCE: f32 = 1.0 / 16.0;
/// The information at which events have twice the chance that they have in the end, and take every other turn.
const YOUNG_INFORMATION: f32 = 500.0;
/// At least one turn in this many is taken.
const MAX_STRIDE: f32 = 4.0;

/// Who samples. Each has draws of its own.
#[derive(Debug, Clone, Copy)]
pub(super) enum Part {
    Crosses = 1,
    Regressions,
    Weighted,
    Hurdle,
}

/// One part's draws for one event. They depend on nothing but the model's state, so a model repeats itself exactly.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sampler {
    seed: u32,
    information: f32,
}

impl Sampler {
    /// The sampler for the event that has this `number` in the part's own count.
    #[inline]
    pub fn new(part: Part, number: u32, information: f32) -> Self {
        Self { seed: scatter(number) ^ part as u32, information }
    }

    /// The events that this one stands for, or 0 if it is passed over. `surprise` is its error in standard deviations.
    ///
    /// Its chance is in proportion to that (Fithian and Hastie, 2014). So every rare click is taken, and few of the silences,
    /// which were expected. At a click rate of 3% that is a fifth of the events, and they have 85% of the information.
    #[inline]
    pub fn weigh(self, surprise: f32) -> f32 {
        let boost = 1.0 + YOUNG_INFORMATION / self.information;
        let chance = (boost * surprise.abs().max(MIN_CHANCE)).min(1.0);
        if uniform(self.seed) < chance { 1.0 / chance } else { 0.0 }
    }

    /// Whether the event is taken, in a sample that favours none.
    #[inline]
    pub fn takes_turn(self) -> bool {
        uniform(!self.seed) * (1.0 + self.information / YOUNG_INFORMATION).min(MAX_STRIDE) < 1.0
    }
}

/// A number from 0 to 1 that seems random.
#[inline]
pub(super) fn uniform(seed: u32) -> f32 {
    (scatter(seed) >> 8) as f32 / (1 << 24) as f32
}

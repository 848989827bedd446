//! Following rewards that change.
//!
//! - The [`Intercept`] is a random walk, so a base rate that moves is not put down to the actions of the hour.
//! - Each weight has a [`shift`](super::weights::Weight::shift), which is a short-lived correction to it. Each pair of
//!   groups runs a CUSUM test (Page, 1954) of whether those corrections foretell the rewards. If they do, its weights
//!   have changed, and they all gain variance.
//! - A [`JumpTest`] finds a sudden change of all the rewards, after which every weight gains variance.

use bytemuck::{Pod, Zeroable};

use super::super::merge::average;
use super::Step;
use super::priors::Pair;

/// The variance of a weight's shift.
const SHIFT_VARIANCE: f32 = 0.15;
/// The share of a shift that is put to the test, since most of it is noise.
const SHIFT_SHARE: f32 = 0.7;
/// The log likelihood ratios at which a pair, and the whole model, are taken to have changed.
const PAIR_THRESHOLD: f32 = 7.0;
const JUMP_THRESHOLD: f32 = 9.0;
/// The weights of a pair that has changed gain this variance, and this share of their prior's.
const MIN_DIFFUSION: f32 = 0.1;
const DIFFUSION_SHARE: f32 = 0.2;
/// The intercept's highest precision. It is low, so that the intercept and no other weight takes up a moving base rate.
const MEMORY: f32 = 25.0;
/// The precision over which the intercept is averaged for estimates.
const STEADY_MEMORY: f32 = 100.0;
/// The precision over which the usual gradient is averaged.
const USUAL_MEMORY: f32 = 100.0;
/// The intercept's precision before any data.
const INTERCEPT_PRIOR: f32 = 0.25;
/// The tests take a larger gradient than this for an outlier, and cut it off.
const MAX_SURPRISE: f32 = 2.0;

/// The score that all decisions have in common.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Intercept {
    pub mean: f32,
    precision: f32,
    /// The recent average of the mean.
    pub steady_mean: f32,
    steady_precision: f32,
}

/// Two CUSUM tests: of whether all scores have risen by 1, and of whether they have fallen by 1.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct JumpTest {
    risen: f32,
    fallen: f32,
}

/// What an event says of a change: its gradient as a pure number, cut off, and less its usual value.
#[derive(Debug, Clone, Copy)]
pub(super) struct Surprise {
    gradient: f32,
    curvature: f32,
    skew: f32,
}

/// The usual gradient for each unit of curvature. It is below 0 where some rewards come as corrections, or have a long
/// tail that is cut off.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct UsualGradient(f32);

impl UsualGradient {
    /// The surprise of a step. A correction has none: it says nothing of the present.
    pub fn surprise(&mut self, step: &Step) -> Option<Surprise> {
        let &Step { curvature, skew, .. } = step;
        (!step.is_correction()).then(|| {
            let gradient =
                (step.gradient / step.unit).clamp(-MAX_SURPRISE, MAX_SURPRISE) - self.0 * curvature;
            self.0 += gradient / (USUAL_MEMORY + curvature);
            Surprise { gradient, curvature, skew }
        })
    }
}

impl Surprise {
    /// How much likelier the reward would have been, in logarithms, with a score that is higher by `shift`.
    #[inline(always)]
    fn log_ratio(&self, shift: f32) -> f32 {
        shift * (self.gradient - self.curvature * shift * (0.5 + self.skew * shift * (1.0 / 6.0)))
    }

    /// Moves the shift of a weight whose term has this `value`. Returns the log likelihood ratio of the shift as it was.
    #[inline(always)]
    pub fn update_shift(&self, shift: &mut f32, value: f32) -> f32 {
        let foretold = *shift * value;
        let gain = SHIFT_VARIANCE * value;
        *shift += gain * (self.gradient - self.curvature * foretold) / (1.0 + gain * value * self.curvature);
        self.log_ratio(foretold * SHIFT_SHARE)
    }
}

impl Pair {
    /// Adds to the evidence of a change. Returns whether that is now enough.
    #[inline(always)]
    pub fn test_change(&mut self, log_ratio: f32) -> bool {
        self.change = (self.change + log_ratio).max(0.0);
        let has_changed = self.change > PAIR_THRESHOLD;
        if has_changed {
            self.change = 0.0;
            self.diffusion = MIN_DIFFUSION + DIFFUSION_SHARE * self.variance;
        }
        has_changed
    }
}

impl Intercept {
    pub fn new(mean: f32) -> Self {
        Self { mean, precision: INTERCEPT_PRIOR, steady_mean: mean, steady_precision: 0.0 }
    }

    #[inline]
    pub fn variance(&self) -> f32 {
        1.0 / self.precision
    }

    pub fn learn(&mut self, step: &Step) {
        let variance = self.variance();
        self.mean += variance * step.gradient;
        self.precision += step.curvature / (1.0 - variance * step.curvature).max(0.01);
        self.precision = self.precision.min(MEMORY);
        // Until the mean starts to forget, it is as steady as it can be.
        if self.precision < MEMORY {
            self.steady_mean = self.mean;
            self.steady_precision = self.precision;
        } else {
            self.steady_precision = (self.steady_precision + step.curvature).min(STEADY_MEMORY);
            self.steady_mean +=
                (self.mean - self.steady_mean) * (step.curvature / self.steady_precision).min(1.0);
        }
    }

    /// Moves toward another intercept that has this `share` of the events, and stands for `offset` more.
    pub fn average(&mut self, other: &Self, offset: f32, share: f32) {
        average(&mut self.mean, other.mean + offset, share);
        average(&mut self.precision, other.precision, share);
        average(&mut self.steady_mean, other.steady_mean + offset, share);
        average(&mut self.steady_precision, other.steady_precision, share);
    }

    /// Adds 1 to the variance.
    pub fn diffuse(&mut self) {
        self.precision /= 1.0 + self.precision;
    }
}

impl JumpTest {
    /// Returns whether the rewards have jumped.
    pub fn test(&mut self, surprise: Surprise) -> bool {
        self.risen = (self.risen + surprise.log_ratio(1.0)).max(0.0);
        self.fallen = (self.fallen + surprise.log_ratio(-1.0)).max(0.0);
        let has_jumped = self.risen.max(self.fallen) > JUMP_THRESHOLD;
        if has_jumped {
            *self = Self::default();
        }
        has_jumped
    }
}

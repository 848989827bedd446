//! The scale of a number, measured so that a wild value cannot spoil it.

use bytemuck::{Pod, Zeroable};

use crate::util::math::{rough_log2, square, standard_score};

/// After this many values a number's scale is settled: a later one counts as no more than [`CLIP_DEVIATIONS`] standard
/// deviations from the mean, and one below 0 no longer rules out logarithms.
const SETTLED_COUNT: f32 = 16.0;
const CLIP_DEVIATIONS: f32 = 8.0;
/// A number counts only once it has had more values than this, so that a model for shipping can leave fewer out.
const FEW_VALUES: f32 = 4.0;
/// Logarithms that vary less than this are all but a straight line of the values.
const MIN_LOG_DEVIATION: f32 = 0.3;
/// Stands for the deviation of the logarithms of a number that has none.
const NO_LOGARITHMS: f32 = -1.0;

/// A running mean and standard deviation.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(in crate::model::auto) struct Moments {
    pub mean: f32,
    pub deviation: f32,
}

/// What is known of a number's values. Zeros are not among them: no reader keeps those.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(in crate::model::auto) struct NumberStats {
    /// Of all values but `extreme`.
    pub values: Moments,
    /// The value that lay furthest from the mean, roughly.
    extreme: f32,
    /// To base 2. They only place the knots of splines, so they may be rough.
    logarithms: Moments,
}

impl Moments {
    /// Adds a value that has `share` of all the weight:
    ///
    /// ```text
    /// variance = (variance + share * (value - mean)^2) * (1 - share)
    /// mean    += share * (value - mean)
    /// ```
    #[inline]
    pub fn add(&mut self, value: f32, share: f32) {
        let difference = value - self.mean;
        if difference != 0.0 || self.deviation != 0.0 {
            self.mean = if share == 1.0 { value } else { self.mean + difference * share };
            let variance = square(self.deviation) + square(difference) * f64::from(share);
            self.deviation = libm::sqrt(variance * f64::from(1.0 - share)) as f32;
        }
    }

    /// Adds other values, which have `share` of all the weight.
    pub fn pool(&mut self, other: Self, share: f32) {
        self.add(other.mean, share);
        self.deviation =
            libm::sqrt(square(self.deviation) + f64::from(share) * square(other.deviation)) as f32;
    }

    /// Puts `value` in place of an `earlier` one that has `share` of all the weight.
    pub fn replace(&mut self, earlier: f32, value: f32, share: f32) {
        let shift = (value - earlier) * share;
        let squares = square(value - self.mean) - square(earlier - self.mean);
        let variance = square(self.deviation) + squares * f64::from(share) - square(shift);
        self.mean += shift;
        self.deviation = libm::sqrt(variance.max(0.0)) as f32;
    }

    /// Adds a value to `count` others. A wild one is clipped, though a real change of scale still wins out.
    #[inline]
    fn add_clipped(&mut self, mut value: f32, count: f32) {
        if count > SETTLED_COUNT && self.deviation > 0.0 {
            let limit = CLIP_DEVIATIONS * self.deviation;
            value = value.max(self.mean - limit).min(self.mean + limit);
        }
        self.add(value, 1.0 / (count + 1.0));
    }

    #[inline]
    fn score(&self, value: f32, count: f32) -> f32 {
        standard_score(value, self.mean, square(self.deviation), count)
    }
}

impl NumberStats {
    /// Adds a value to `count` others.
    #[inline]
    pub fn add(&mut self, value: f32, count: f32) {
        // No value is 0, so this number has had none, or they were left out of a model for shipping.
        let count = if self.extreme == 0.0 && self.values.deviation == 0.0 { 0.0 } else { count };
        if value <= 0.0 && count <= SETTLED_COUNT {
            self.logarithms = Moments { mean: 0.0, deviation: NO_LOGARITHMS };
        } else if value > 0.0 && self.logarithms.deviation != NO_LOGARITHMS {
            self.logarithms.add_clipped(rough_log2(value), count);
        }

        let mut ordinary = value;
        if count == 0.0 || (value - self.values.mean).abs() > (self.extreme - self.values.mean).abs() {
            ordinary = core::mem::replace(&mut self.extreme, value);
        }
        if count > 0.0 {
            let is_first = self.values.mean == 0.0 && self.values.deviation == 0.0;
            self.values.add_clipped(ordinary, if is_first { 0.0 } else { (count - 1.0).max(1.0) });
        }
        if self.values.deviation > 0.0 && count + 1.0 > FEW_VALUES {
            self.blur_extreme();
        }
    }

    /// Adds another model's values, which have `share` of the count.
    pub fn absorb(&mut self, other: &Self, share: f32) {
        let is_blank = |stats: &Self| stats.values.mean == 0.0 && stats.values.deviation == 0.0;
        if is_blank(other) {
            return;
        }
        if is_blank(self) {
            *self = *other;
            return;
        }
        self.values.pool(other.values, share);
        if other.logarithms.deviation == NO_LOGARITHMS {
            self.logarithms = other.logarithms;
        } else if self.logarithms.deviation != NO_LOGARITHMS {
            self.logarithms.pool(other.logarithms, share);
        }
        if self.values.deviation > 0.0 {
            self.blur_extreme();
        }
    }

    /// Whether its `count` values have differed enough to give it a scale.
    #[inline]
    pub fn varies(&self, count: f32) -> bool {
        count > FEW_VALUES && self.values.deviation > 0.0
    }

    /// The same, or nothing while its statistics would give a single value away. The scores stay as they are.
    pub fn for_shipping(&self, count: f32) -> Self {
        if self.varies(count) { *self } else { Self::default() }
    }

    /// Rounds the extreme value to about a deviation, or a quarter of its distance, so that it cannot be read from a model.
    #[inline]
    fn blur_extreme(&mut self) {
        const EXPONENT_BITS: u32 = 0x7f80_0000;
        let width = self.values.deviation.max(0.25 * (self.extreme - self.values.mean).abs());
        let step = f32::from_bits(width.to_bits() & EXPONENT_BITS).max(f32::MIN_POSITIVE);
        let steps = self.extreme / step;
        self.extreme = step * (steps + 0.5f32.copysign(steps)) as i32 as f32;
    }

    /// The standard score of a value, among `count` others.
    #[inline]
    pub fn score(&self, value: f32, count: f32) -> f32 {
        self.values.score(value, count)
    }

    /// The standard score of a value's logarithm, if the number is positive and spans a wide range.
    #[inline]
    pub fn log_score(&self, value: f32, count: f32) -> Option<f32> {
        (self.logarithms.deviation > MIN_LOG_DEVIATION)
            .then(|| self.logarithms.score(rough_log2(value.max(f32::MIN_POSITIVE)), count))
    }
}

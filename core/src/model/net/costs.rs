//! The weighted error, as BBTools defines it: squared error that costs more on the wrong side of the middle.

use super::MIDDLE;

/// The weighted error, laid out as a kernel reads it.
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Costs {
    /// These two have an entry for a negative target, then one for a positive.
    pub(crate) wrong_side: [f32; 2],
    pub(crate) increments: [f32; 2],
    pub(crate) overshoot: f32,
    /// How far on the right side of the middle a score still counts as wrong.
    pub(crate) spread: f32,
}

/// How one output misses its target.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Miss {
    pub raw: f32,
    pub weighted: f32,
    /// What training takes for the derivative of `weighted` by the output.
    pub derivative: f32,
    /// Whether the score is beyond its target, on the right side.
    pub overshoots: bool,
}

impl Costs {
    #[inline]
    pub(crate) fn miss(&self, score: f32, target: f32, weight: f32) -> Miss {
        let (is_positive, difference) = (target >= MIDDLE, score - target);
        let (class, side) = (usize::from(is_positive), if is_positive { 1.0 } else { -1.0 });
        let (margin, overshoots) = ((score - MIDDLE) * side, difference * side > 0.0);
        let cost = match margin < self.spread {
            _ if difference == 0.0 => 0.0,
            _ if overshoots => self.overshoot,
            true => self.wrong_side[class],
            false => 1.0,
        };
        let increment = if margin <= self.spread { self.increments[class] } else { 0.0 };
        let (raw, factor) = (0.5 * difference * difference, cost * weight);
        let derivative = (difference + increment.copysign(difference)) * factor;
        Miss { raw, weighted: (raw + increment) * factor, derivative, overshoots }
    }
}

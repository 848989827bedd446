//! The weighted error, as BBTools defines it: a squared error that costs more on the wrong side of the middle.
//!
//! With d = score - target:
//!
//! ```text
//! error          = d² / 2
//! weighted error = (error + increment) · cost · weight
//! derivative     = (d + sign(d) · increment) · cost · weight
//! ```
//!
//! The derivative is the one that BBTools trains with. It has the increment, which the true one would lack.
//! `docs/net.md` has the table of costs and increments.

use super::MIDDLE;

/// The parameters of the weighted error, laid out as `net.wgsl` reads them. Each is the option of that name.
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Costs {
    pub(super) fp_cost: f32,
    pub(super) fn_cost: f32,
    pub(super) fp_increment: f32,
    pub(super) fn_increment: f32,
    pub(super) overshoot_cost: f32,
    pub(super) spread: f32,
}

/// One output of one row, with all that its error depends on. It is laid out as `net.wgsl` writes it.
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct ScoredOutput {
    pub(crate) score: f32,
    pub(crate) target: f32,
    /// The row's sample weight.
    pub(crate) weight: f32,
}

/// How far one output is from its target.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OutputError {
    pub raw: f32,
    pub weighted: f32,
    /// What training takes for the derivative of `weighted` by the score.
    pub derivative: f32,
    /// Whether the score is beyond its target, on the right side.
    pub overshoots: bool,
}

impl Costs {
    #[inline]
    pub(crate) fn error_of(&self, ScoredOutput { score, target, weight }: ScoredOutput) -> OutputError {
        let is_positive = target >= MIDDLE;
        let side = if is_positive { 1.0 } else { -1.0 };
        let wrong_side_cost = if is_positive { self.fn_cost } else { self.fp_cost };
        let wrong_side_increment = if is_positive { self.fn_increment } else { self.fp_increment };

        let difference = score - target;
        // How far the score is on its target's side of the middle.
        let margin = (score - MIDDLE) * side;
        let overshoots = difference * side > 0.0;
        let cost = if difference == 0.0 {
            0.0
        } else if overshoots {
            self.overshoot_cost
        } else if margin < self.spread {
            wrong_side_cost
        } else {
            1.0
        };
        let increment = if margin <= self.spread { wrong_side_increment } else { 0.0 };
        let raw = 0.5 * difference * difference;
        let factor = cost * weight;
        let derivative = (difference + increment.copysign(difference)) * factor;
        OutputError { raw, weighted: (raw + increment) * factor, derivative, overshoots }
    }
}

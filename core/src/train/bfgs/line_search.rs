//! How far to go along a direction, and when to stop. It needs only numbers, so the vectors may be on a device.

/// The share of the gain that the slope promises which a step must bring: Armijo's constant.
const SUFFICIENT_GAIN: f64 = 1e-4;

/// The small steps in a row that end the search. One is often a poor direction, and not yet the bottom.
const MOST_SMALL_STEPS: u32 = 3;

/// A backtracking line search.
#[derive(Debug, Clone, Copy)]
pub struct LineSearch {
    /// The share of the direction to try next.
    pub length: f64,
    /// The share of the value that a step must gain not to count as small.
    termination: f64,
    /// The number of the latest steps that were all small.
    small_steps: u32,
}

impl LineSearch {
    /// Starts a search. `length` is a safe share of the first direction.
    pub fn new(length: f64, termination: f64) -> Self {
        Self { length, termination, small_steps: 0 }
    }

    /// Takes the value that was `found`, where `best` was before and the derivative along the direction was `slope`.
    /// Returns whether it is low enough to go on from, which it is if
    ///
    /// ```text
    /// gain >= 1e-4 * expected        where gain = best - found, and expected = -length * slope
    /// ```
    ///
    /// Otherwise the next try is at the bottom of the parabola through what is known, but at 1% to 50% of this one:
    ///
    /// ```text
    /// length * expected / (2 * (expected - gain))
    /// ```
    pub fn accepts(&mut self, found: f64, best: f64, slope: f64) -> bool {
        let expected = -self.length * slope;
        let gain = best - found;
        if gain >= SUFFICIENT_GAIN * expected {
            self.small_steps = if gain <= self.termination * found.abs() { self.small_steps + 1 } else { 0 };
            self.length = 1.0;
            return true;
        }
        self.length *=
            if gain.is_nan() { 0.01 } else { (0.5 * expected / (expected - gain)).clamp(0.01, 0.5) };
        false
    }

    /// Whether the steps have become too small to go on.
    pub fn has_converged(&self) -> bool {
        self.small_steps >= MOST_SMALL_STEPS
    }
}

//! How far to go along a direction, and when to stop. It needs only numbers, so the vectors may be on a device.

/// A backtracking line search.
#[derive(Debug, Clone, Copy)]
pub struct LineSearch {
    /// The share of the direction to try next.
    pub length: f64,
    termination: f64,
    /// The latest steps in a row that gained less than that share.
    small_steps: u32,
}

impl LineSearch {
    /// `length` is a safe share of the first direction.
    pub fn new(length: f64, termination: f64) -> Self {
        Self { length, termination, small_steps: 0 }
    }

    /// Takes the value that was `found`, where `best` was before and the derivative along the direction was `slope`.
    /// Returns whether it is low enough to go on from.
    pub fn accepts(&mut self, found: f64, best: f64, slope: f64) -> bool {
        const SUFFICIENT: f64 = 1e-4;
        let (expected, gain) = (-self.length * slope, best - found);
        if gain >= SUFFICIENT * expected {
            self.small_steps = if gain <= self.termination * found.abs() { self.small_steps + 1 } else { 0 };
            self.length = 1.0;
            return true;
        }
        // Toward the bottom of the parabola through what is known.
        self.length *=
            if gain.is_nan() { 0.01 } else { (0.5 * expected / (expected - gain)).clamp(0.01, 0.5) };
        false
    }

    /// One small step is often a poor direction, and not yet the bottom. Three in a row end the search.
    pub fn has_converged(&self) -> bool {
        self.small_steps >= 3
    }
}

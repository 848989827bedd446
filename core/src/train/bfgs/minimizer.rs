//! Limited-memory BFGS with a diagonal preconditioner and a backtracking line search (Nocedal and Wright, 2006).

use alloc::{collections::VecDeque, vec::Vec};

use super::line_search::LineSearch;

/// A function's value and derivatives at a point.
#[derive(Debug, Clone, Default)]
pub(super) struct Sample {
    pub point: Vec<f32>,
    pub value: f64,
    pub gradient: Vec<f32>,
    /// The inverse of the Hessian's diagonal.
    pub preconditioner: Vec<f32>,
}

/// A past step, with what it did to the gradient.
#[derive(Debug, Clone, Default)]
struct CorrectionPair {
    /// The change `s` of the point.
    step: Vec<f32>,
    /// The change `y` of the gradient.
    change: Vec<f32>,
    /// The product `s . y`.
    curvature: f64,
}

/// The state of a search between two samples.
#[derive(Debug, Clone)]
pub(super) struct Minimizer {
    /// The sample with the lowest value so far.
    pub best: Sample,
    pub line: LineSearch,
    /// The most pairs that are kept.
    memory: usize,
    /// The latest pairs, oldest first.
    pairs: VecDeque<CorrectionPair>,
    direction: Vec<f32>,
}

impl Minimizer {
    pub fn new(start: Sample, memory: usize, line: LineSearch) -> Self {
        let mut minimizer = Self { best: start, memory, pairs: VecDeque::new(), direction: Vec::new(), line };
        minimizer.update_direction();
        minimizer
    }

    /// Writes where to look next. Returns whether a step there can go any lower.
    pub fn propose(&self, point: &mut Vec<f32>) -> bool {
        point.clone_from(&self.best.point);
        add_scaled(point, self.line.length, &self.direction);
        self.slope() < 0.0 && *point != self.best.point
    }

    /// Takes what was found at the proposed point, and may leave an older sample in its place.
    pub fn observe(&mut self, sample: &mut Sample) {
        if self.line.accepts(sample.value, self.best.value, self.slope()) {
            self.remember_step(sample);
            core::mem::swap(&mut self.best, sample);
            self.update_direction();
        }
    }

    /// The derivative along the direction, at the best point.
    fn slope(&self) -> f64 {
        dot(&self.best.gradient, &self.direction)
    }

    /// Keeps the step to `sample`, unless the function did not curve upward along it.
    fn remember_step(&mut self, sample: &Sample) {
        let oldest = if self.pairs.len() == self.memory { self.pairs.pop_front() } else { None };
        let mut pair = oldest.unwrap_or_default();
        pair.step.clone_from(&sample.point);
        add_scaled(&mut pair.step, -1.0, &self.best.point);
        pair.change.clone_from(&sample.gradient);
        add_scaled(&mut pair.change, -1.0, &self.best.gradient);
        pair.curvature = dot(&pair.step, &pair.change);
        if pair.curvature > 0.0 {
            self.pairs.push_back(pair);
        }
    }

    /// Works out the direction `d` by the two-loop recursion, from the gradient `g` and the preconditioner `P`:
    ///
    /// ```text
    /// d = -g
    /// for each pair, newest first:    alpha = (s . d) / (s . y)        d -= alpha * y
    /// d *= gamma * P                  where gamma = (s . y) / (y . P y) for the newest pair, or 1
    /// for each pair, oldest first:    beta = (y . d) / (s . y)         d += (alpha - beta) * s
    /// ```
    fn update_direction(&mut self) {
        let direction = &mut self.direction;
        let preconditioner = &self.best.preconditioner;
        let mut gamma = 1.0;
        if let Some(newest) = self.pairs.back() {
            direction.clear();
            direction.extend(newest.change.iter().zip(preconditioner).map(|(change, scale)| change * scale));
            gamma = newest.curvature / dot(direction, &newest.change);
        }
        direction.clear();
        direction.extend(self.best.gradient.iter().map(|slope| -slope));
        let mut alphas = Vec::with_capacity(self.pairs.len());
        for pair in self.pairs.iter().rev() {
            let alpha = dot(&pair.step, direction) / pair.curvature;
            add_scaled(direction, -alpha, &pair.change);
            alphas.push(alpha);
        }
        for (entry, scale) in direction.iter_mut().zip(preconditioner) {
            *entry *= scale * gamma as f32;
        }
        for (pair, alpha) in self.pairs.iter().zip(alphas.into_iter().rev()) {
            let beta = dot(&pair.change, direction) / pair.curvature;
            add_scaled(direction, alpha - beta, &pair.step);
        }
    }
}

/// The dot product, summed in a fixed number of lanes for the same bits everywhere.
pub(super) fn dot(left: &[f32], right: &[f32]) -> f64 {
    let (left_chunks, left_rest) = left.as_chunks::<8>();
    let (right_chunks, right_rest) = right.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    let mut add = |left: &[f32], right: &[f32]| {
        for (lane, (left, right)) in lanes.iter_mut().zip(left.iter().zip(right)) {
            *lane += f64::from(*left) * f64::from(*right);
        }
    };
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        add(left, right);
    }
    add(left_rest, right_rest);
    lanes.iter().sum()
}

fn add_scaled(sum: &mut [f32], factor: f64, other: &[f32]) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += factor as f32 * other;
    }
}

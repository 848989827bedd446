//! Limited-memory BFGS with a diagonal preconditioner and a backtracking line search (Nocedal and Wright, 2006).

use alloc::{collections::VecDeque, vec::Vec};

use super::LineSearch;

/// A function's value and derivatives at a point.
#[derive(Debug, Clone, Default)]
pub(super) struct Sample {
    pub point: Vec<f32>,
    pub value: f64,
    pub gradient: Vec<f32>,
    /// The inverse of the Hessian's diagonal.
    pub scales: Vec<f32>,
}

/// A past step, with what it did to the gradient.
#[derive(Debug, Clone, Default)]
struct Pair {
    step: Vec<f32>,
    change: Vec<f32>,
    product: f64,
}

#[derive(Debug, Clone)]
pub(super) struct Minimizer {
    /// The lowest so far.
    pub best: Sample,
    memory: usize,
    pairs: VecDeque<Pair>,
    direction: Vec<f32>,
    pub line: LineSearch,
}

impl Minimizer {
    pub fn new(start: Sample, memory: usize, line: LineSearch) -> Self {
        let mut minimizer = Self { best: start, memory, pairs: VecDeque::new(), direction: Vec::new(), line };
        minimizer.aim();
        minimizer
    }

    /// Writes where to look next, unless no step can go any lower.
    pub fn propose(&self, point: &mut Vec<f32>) -> bool {
        point.clone_from(&self.best.point);
        add(point, self.line.length, &self.direction);
        dot(&self.best.gradient, &self.direction) < 0.0 && *point != self.best.point
    }

    /// Takes what was found there.
    pub fn observe(&mut self, sample: &mut Sample) {
        if self.line.accepts(sample.value, self.best.value, dot(&self.best.gradient, &self.direction)) {
            self.remember(sample);
            core::mem::swap(&mut self.best, sample);
            self.aim();
        }
    }

    fn remember(&mut self, sample: &Sample) {
        let oldest = if self.pairs.len() == self.memory { self.pairs.pop_front() } else { None };
        let mut pair = oldest.unwrap_or_default();
        pair.step.clone_from(&sample.point);
        add(&mut pair.step, -1.0, &self.best.point);
        pair.change.clone_from(&sample.gradient);
        add(&mut pair.change, -1.0, &self.best.gradient);
        pair.product = dot(&pair.step, &pair.change);
        if pair.product > 0.0 {
            self.pairs.push_back(pair);
        }
    }

    /// The two-loop recursion.
    fn aim(&mut self) {
        let (direction, scales) = (&mut self.direction, &self.best.scales);
        // The last step says by how much the diagonal misjudges the curvature.
        let fit = self.pairs.back().map_or(1.0, |last| {
            direction.clear();
            direction.extend(last.change.iter().zip(scales).map(|(change, scale)| change * scale));
            last.product / dot(direction, &last.change)
        });
        direction.clear();
        direction.extend(self.best.gradient.iter().map(|slope| -slope));
        let take_out = |pair: &Pair| {
            let part = dot(&pair.step, direction) / pair.product;
            add(direction, -part, &pair.change);
            part
        };
        let parts: Vec<f64> = self.pairs.iter().rev().map(take_out).collect();
        direction.iter_mut().zip(scales).for_each(|(entry, scale)| *entry *= scale * fit as f32);
        for (pair, part) in self.pairs.iter().zip(parts.into_iter().rev()) {
            let factor = part - dot(&pair.change, direction) / pair.product;
            add(direction, factor, &pair.step);
        }
    }
}

fn add(sum: &mut [f32], factor: f64, other: &[f32]) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += factor as f32 * other);
}

/// In a fixed number of lanes, for the same bits everywhere.
pub(super) fn dot(left: &[f32], right: &[f32]) -> f64 {
    let (mut lanes, (left, left_rest), (right, right_rest)) =
        ([0.0; 8], left.as_chunks::<8>(), right.as_chunks::<8>());
    let mut add = |left: &[f32], right: &[f32]| {
        for (lane, (left, right)) in lanes.iter_mut().zip(left.iter().zip(right)) {
            *lane += f64::from(*left) * f64::from(*right);
        }
    };
    left.iter().zip(right).for_each(|(left, right)| add(left, right));
    add(left_rest, right_rest);
    lanes.iter().sum()
}

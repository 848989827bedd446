//! A regression's posterior in the form in which events add up: the inverse `A` of its covariance, and `A w`.
//!
//! The prior is `A = I`, and an event with the context `x`, the reward `y` and the noise `r` adds `x x' / r` and `x y / r`.
//! They are in `f64`, since the prior would be lost in the rounding of a long log's sums.

use alloc::{vec, vec::Vec};

use super::regression::ActionRegression;
use crate::kernel::LANES;

pub(super) struct Information {
    size: usize,
    /// By rows.
    matrix: Vec<f64>,
    /// `A w` for the weights of the rewards, and for those of a constant.
    sums: [Vec<f64>; 2],
}

impl Information {
    pub fn of(regression: &ActionRegression) -> Self {
        let size = regression.vectors() * LANES;
        let mut root = vec![0.0; size * size];
        for row in 0..size {
            for column in row..size {
                root[row * size + column] = regression.root(row, column).into();
            }
        }
        let inverse = invert_triangle(&root, size);
        let mut matrix = vec![0.0; size * size];
        for (first, row) in inverse.chunks(size.max(1)).enumerate() {
            for at in first..size {
                add_scaled(&mut matrix[at * size..][first..size], &row[first..], row[at]);
            }
        }
        let sums = [&regression.reward_weights, &regression.constant_weights].map(|weights| {
            let weights: Vec<f64> = weights.as_flattened().iter().map(|weight| f64::from(*weight)).collect();
            matrix.chunks(size.max(1)).map(|row| dot(row, &weights)).collect()
        });
        Self { size, matrix, sums }
    }

    /// Adds `factor` times the events of another regression. `place` says where this one has each of its dimensions.
    pub fn add(&mut self, other: &Self, factor: f64, place: impl Fn(usize) -> Option<usize>) {
        let places: Vec<(usize, usize)> = (0..other.size)
            .filter_map(|from| Some((from, place(from).filter(|to| *to < self.size)?)))
            .collect();
        for &(row, own_row) in &places {
            for &(column, own_column) in &places {
                let of_events = other.matrix[row * other.size + column] - f64::from(row == column);
                self.matrix[own_row * self.size + own_column] += factor * of_events;
            }
            for (own, other) in self.sums.iter_mut().zip(&other.sums) {
                own[own_row] += factor * other[row];
            }
        }
    }

    /// Makes it the posterior of a regression that has as many dimensions.
    pub fn write_to(self, regression: &mut ActionRegression) {
        let Self { size, mut matrix, sums } = self;
        factorize(&mut matrix, size);
        let root = invert_triangle(&matrix, size);
        for row in 0..size {
            for column in row..size {
                *regression.root_mut(row, column) = root[row * size + column] as f32;
            }
        }
        for (weights, sums) in
            [&mut regression.reward_weights, &mut regression.constant_weights].into_iter().zip(sums)
        {
            let mut projections = vec![0.0; size];
            for (row, sum) in root.chunks(size.max(1)).zip(sums) {
                add_scaled(&mut projections, row, sum);
            }
            for (weight, row) in weights.as_flattened_mut().iter_mut().zip(root.chunks(size.max(1))) {
                *weight = dot(row, &projections) as f32;
            }
        }
    }
}

/// Replaces the upper triangle of `A` with the `U` for which `A = U' U` (Cholesky).
fn factorize(matrix: &mut [f64], size: usize) {
    for pivot in 0..size {
        let (row, later) = matrix[pivot * size..].split_at_mut(size);
        // The prior makes every pivot 1 or more. A smaller one is of a base that was taken away once too often.
        if row[pivot] < 0.5 {
            row[pivot..].fill(0.0);
            row[pivot] = 1.0;
        }
        let factor = 1.0 / libm::sqrt(row[pivot]);
        row[pivot..].iter_mut().for_each(|entry| *entry *= factor);
        for (at, other) in (pivot + 1..).zip(later.chunks_mut(size)) {
            add_scaled(&mut other[at..], &row[at..], -row[at]);
        }
    }
}

/// The inverse of the upper triangle of a matrix.
fn invert_triangle(matrix: &[f64], size: usize) -> Vec<f64> {
    let mut inverse = vec![0.0; size * size];
    for at in (0..size).rev() {
        let entries = &matrix[at * size..][..size];
        let (row, later) = inverse[at * size..].split_at_mut(size);
        row[at] = 1.0;
        for (column, other) in (at + 1..).zip(later.chunks(size)) {
            add_scaled(&mut row[column..], &other[column..], -entries[column]);
        }
        row[at..].iter_mut().for_each(|entry| *entry /= entries[at]);
    }
    inverse
}

fn add_scaled(sum: &mut [f64], addend: &[f64], factor: f64) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum += factor * addend;
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use fearless_simd::Level;

    use super::super::regression::{Observation, UpdateBuffers};
    use super::*;
    use crate::kernel::Lanes;

    #[test]
    fn the_sum_of_two_regressions_is_the_regression_of_all_their_events() {
        let level = Level::new();
        let mut random = fastrand::Rng::with_seed(1);
        let mut context = || -> Vec<Lanes> { (0..3).map(|_| from_fn(|_| random.f32() - 0.5)).collect() };
        let mut halves = [ActionRegression::default(), ActionRegression::default()];
        let mut whole = ActionRegression::default();
        for event in 0..200 {
            let context = context();
            let observation = Observation { reward: context[1][2] + 0.3, constant: 1.0, noise_variance: 0.2 };
            for regression in [&mut halves[event % 2], &mut whole] {
                regression.update_posterior(level, &context, observation, &mut UpdateBuffers::default());
            }
        }
        let [mut merged, other] = halves;
        let mut sum = Information::of(&merged);
        sum.add(&Information::of(&other), 1.0, Some);
        sum.write_to(&mut merged);
        for _ in 0..20 {
            let context = context();
            assert!((merged.mean(level, &context, 0.4) - whole.mean(level, &context, 0.4)).abs() < 1e-4);
            assert!((merged.variance(level, &context) / whole.variance(level, &context) - 1.0).abs() < 1e-4);
        }
    }
}

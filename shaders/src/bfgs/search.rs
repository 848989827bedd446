//! From each pass's gradient to the next pass's weights. The twin is `core/src/bfgs/minimizer.rs`.

use std::collections::VecDeque;
use std::mem::swap;

use leveret_core::bfgs::{Bfgs, LineSearch};

use super::algebra::{Algebra, Combination, Number, Sequence};
use crate::{Error, Table, Vector};

const SQUARES: Number = 1;
const PRODUCT: Number = 2;
const SCALED_CHANGE: Number = 3;
const SLOPE: Number = 4;
const MOVED: Number = 5;
/// The second loop's product, and from there on one for each pair from the first loop.
const LATEST: Number = 6;

/// A past step, with what it did to the gradient.
struct Pair {
    step: Vector,
    change: Vector,
    product: f64,
}

/// A function's derivatives at a point.
struct Sample {
    point: Vector,
    gradient: Vector,
    /// The inverse of the Hessian's diagonal.
    scales: Vector,
}

pub(super) struct Search {
    algebra: Algebra,
    settings: Bfgs,
    initial_weight: f32,
    best: Sample,
    trial: Sample,
    direction: Vector,
    pairs: VecDeque<Pair>,
    /// Memory for pairs, which is all taken at the start so that the data gets only what is left.
    free: Vec<Pair>,
    /// The weights of the best pass, if events are held out to judge the passes by.
    kept: Vector,
    has_kept: bool,
    /// From the first pass on: the line search, the lowest value, and the derivative along the direction there.
    state: Option<(LineSearch, f64, f64)>,
}

impl Search {
    pub async fn new(table: &Table, settings: Bfgs, initial_weight: f32) -> Result<Self, Error> {
        let algebra = Algebra::new(table.gpu(), table.parts(), LATEST as usize + 1 + settings.mem).await?;
        let sample = async || {
            Ok::<_, Error>(Sample {
                point: algebra.vector().await?,
                gradient: algebra.vector().await?,
                scales: algebra.vector().await?,
            })
        };
        let (best, trial, mut free) = (sample().await?, sample().await?, Vec::new());
        for _ in 0..settings.mem {
            free.push(Pair { step: algebra.vector().await?, change: algebra.vector().await?, product: 0.0 });
        }
        let (direction, kept, pairs) = (algebra.vector().await?, algebra.vector().await?, VecDeque::new());
        Ok(Self {
            algebra,
            settings,
            initial_weight,
            best,
            trial,
            direction,
            pairs,
            free,
            kept,
            has_kept: false,
            state: None,
        })
    }

    /// Forgets what the table has summed.
    pub async fn clear(&self) -> Result<(), Error> {
        let mut work = self.algebra.begin();
        work.clear();
        work.numbers().await.map(drop)
    }

    /// Takes the pass that the table has summed, and moves its weights. `first_length` is a safe share of the step
    /// that the diagonal alone would call for. Returns whether another pass could do better.
    pub async fn step(&mut self, loss: f64, first_length: f64, is_best: bool) -> Result<bool, Error> {
        let (mut work, Sample { point, gradient, scales }) = (self.algebra.begin(), &self.trial);
        work.fetch(point);
        work.sample([gradient, scales], [self.settings.l2, self.initial_weight], SQUARES);
        work.clear();
        if is_best {
            work.fetch(&self.kept);
            self.has_kept = true;
        }
        let value = loss + 0.5 * f64::from(self.settings.l2) * work.numbers().await?[SQUARES as usize];

        let (mut line, mut lowest, slope) =
            self.state.unwrap_or((LineSearch::new(first_length, self.settings.termination), value, 0.0));
        let is_accepted = self.state.is_none() || line.accepts(value, lowest, slope);
        let mut fit = 1.0;
        if is_accepted {
            if self.state.is_some() {
                fit = self.remember().await?;
            }
            swap(&mut self.best, &mut self.trial);
            lowest = value;
        }
        let mut work = self.algebra.begin();
        if is_accepted {
            self.aim(&mut work, fit);
        }
        work.place(&self.best.point, (line.length, &self.direction), MOVED);
        let numbers = work.numbers().await?;
        let slope = numbers[SLOPE as usize];
        self.state = Some((line, lowest, slope));
        Ok(slope < 0.0 && numbers[MOVED as usize] > 0.0 && !line.has_converged())
    }

    /// The weights to keep.
    pub fn result(&self) -> &Vector {
        if self.has_kept { &self.kept } else { &self.best.point }
    }

    /// Returns by how much the diagonal misjudges the curvature, going by the last step.
    async fn remember(&mut self) -> Result<f64, Error> {
        let (best, trial, mut work) = (&self.best, &self.trial, self.algebra.begin());
        let Some(mut pair) = self.free.pop().or_else(|| self.pairs.pop_front()) else { return Ok(1.0) };
        work.combine(&pair.step, Combination::of(1.0, &trial.point), None);
        work.combine(&pair.step, Combination::plus(-1.0, &best.point), None);
        work.combine(&pair.change, Combination::of(1.0, &trial.gradient), None);
        work.combine(&pair.change, Combination::plus(-1.0, &best.gradient), Some((&pair.step, PRODUCT)));
        pair.product = work.numbers().await?[PRODUCT as usize];
        if pair.product > 0.0 {
            self.pairs.push_back(pair)
        } else {
            self.free.push(pair)
        }

        let (Some(last), mut work) = (self.pairs.back(), self.algebra.begin()) else { return Ok(1.0) };
        let mut scaled = Combination::of(1.0, &last.change);
        scaled.scales = Some((1.0, &trial.scales));
        work.combine(&self.direction, scaled, Some((&last.change, SCALED_CHANGE)));
        Ok(last.product / work.numbers().await?[SCALED_CHANGE as usize])
    }

    /// The two-loop recursion. Each pass over the direction also takes the product that the next one needs.
    fn aim(&self, work: &mut Sequence, fit: f64) {
        let (pairs, mut pending) = (
            self.pairs.iter().zip(LATEST + 1..LATEST + 1 + self.pairs.len() as u32),
            Combination::of(-1.0, &self.best.gradient),
        );
        for (pair, part) in pairs.clone().rev() {
            work.combine(&self.direction, pending, Some((&pair.step, part)));
            pending = Combination::plus(0.0, &pair.change);
            pending.numbers[0] = (part, -1.0 / pair.product);
        }
        pending.scales = Some((fit, &self.best.scales));
        for (pair, part) in pairs {
            work.combine(&self.direction, pending, Some((&pair.change, LATEST)));
            pending = Combination::plus(0.0, &pair.step);
            pending.numbers = [(part, 1.0 / pair.product), (LATEST, -1.0 / pair.product)];
        }
        work.combine(&self.direction, pending, Some((&self.best.gradient, SLOPE)));
    }
}

//! From each pass's gradient to the next pass's weights. The twin is `core/src/train/bfgs/minimizer.rs`, which has the
//! formulas.

use std::collections::VecDeque;

use leveret_core::bfgs::{Bfgs, LineSearch};

use super::algebra::{Algebra, Combination, DotProduct, Register, Sequence};
use crate::{Error, Table, Vector};

/// The sum of the squared weights.
const SQUARES: Register = 1;
/// The product `s . y` of a new pair.
const CURVATURE: Register = 2;
/// The product `y . P y` of the newest pair.
const SCALED_CHANGE: Register = 3;
/// The derivative along the direction.
const SLOPE: Register = 4;
/// The number of weights that a step has changed.
const MOVED: Register = 5;
/// The product `y . d` of the second loop's latest pair.
const SECOND_LOOP: Register = 6;
/// The product `s . d` of the first loop for the oldest pair. Those of the later pairs follow it.
const FIRST_LOOP: Register = 7;

/// The search for the best weights on a device, which takes a step for each pass.
pub(super) struct Search {
    algebra: Algebra,
    settings: Bfgs,
    initial_weight: f32,
    /// The sample with the lowest value so far.
    best: Sample,
    trial: Sample,
    direction: Vector,
    /// The latest pairs, oldest first.
    pairs: VecDeque<CorrectionPair>,
    /// Memory for pairs, which is all taken at the start so that the data gets only what is left.
    free: Vec<CorrectionPair>,
    /// The weights of the best pass, if events are held out to judge the passes by.
    best_on_holdout: Vector,
    has_best_on_holdout: bool,
    /// The state of the line search, from the end of the first pass on.
    line: Option<LineState>,
}

/// A past step, with what it did to the gradient.
struct CorrectionPair {
    /// The change `s` of the point.
    step: Vector,
    /// The change `y` of the gradient.
    change: Vector,
    /// The product `s . y`.
    curvature: f64,
}

/// A function's derivatives at a point.
struct Sample {
    point: Vector,
    gradient: Vector,
    /// The inverse of the Hessian's diagonal.
    preconditioner: Vector,
}

#[derive(Clone, Copy)]
struct LineState {
    search: LineSearch,
    /// The lowest value so far.
    lowest: f64,
    /// The derivative along the direction, where that value was.
    slope: f64,
}

impl Search {
    pub async fn new(table: &Table, settings: Bfgs, initial_weight: f32) -> Result<Self, Error> {
        let algebra = Algebra::new(table.gpu(), table.parts(), FIRST_LOOP as usize + settings.mem).await?;
        let best = Sample::new(&algebra).await?;
        let trial = Sample::new(&algebra).await?;
        let mut free = Vec::new();
        for _ in 0..settings.mem {
            let step = algebra.vector().await?;
            let change = algebra.vector().await?;
            free.push(CorrectionPair { step, change, curvature: 0.0 });
        }
        Ok(Self {
            settings,
            initial_weight,
            best,
            trial,
            direction: algebra.vector().await?,
            pairs: VecDeque::new(),
            free,
            best_on_holdout: algebra.vector().await?,
            has_best_on_holdout: false,
            line: None,
            algebra,
        })
    }

    /// Forgets what the table has summed.
    pub async fn clear(&self) -> Result<(), Error> {
        let mut work = self.algebra.begin();
        work.clear_derivatives();
        work.finish().await?;
        Ok(())
    }

    /// Takes the pass that the table has summed, and moves its weights. `first_length` is a safe share of the step
    /// that the diagonal alone would call for. Returns whether another pass could do better.
    pub async fn step(&mut self, loss: f64, first_length: f64, is_best: bool) -> Result<bool, Error> {
        let value = self.read_trial(loss, is_best).await?;
        let mut gamma = 1.0;
        let mut is_accepted = true;
        let mut line = match self.line {
            Some(mut line) => {
                is_accepted = line.search.accepts(value, line.lowest, line.slope);
                if is_accepted {
                    gamma = self.remember_step().await?;
                }
                line
            }
            None => {
                let search = LineSearch::new(first_length, self.settings.termination);
                LineState { search, lowest: value, slope: 0.0 }
            }
        };
        let mut work = self.algebra.begin();
        if is_accepted {
            std::mem::swap(&mut self.best, &mut self.trial);
            line.lowest = value;
            self.update_direction(&mut work, gamma);
        }
        work.place_weights(&self.best.point, line.search.length, &self.direction, MOVED);
        let registers = work.finish().await?;
        line.slope = registers[SLOPE as usize];
        self.line = Some(line);
        Ok(line.slope < 0.0 && registers[MOVED as usize] > 0.0 && !line.search.has_converged())
    }

    /// The weights to keep, once a step has been taken.
    pub fn result(&self) -> Option<&Vector> {
        let weights = if self.has_best_on_holdout { &self.best_on_holdout } else { &self.best.point };
        self.line.is_some().then_some(weights)
    }

    /// Makes the trial's sample of what the table has summed, and returns its value with the penalty.
    async fn read_trial(&mut self, loss: f64, is_best: bool) -> Result<f64, Error> {
        let Sample { point, gradient, preconditioner } = &self.trial;
        let mut work = self.algebra.begin();
        work.fetch_weights(point);
        work.take_derivatives(gradient, preconditioner, self.settings.l2, self.initial_weight, SQUARES);
        work.clear_derivatives();
        if is_best {
            work.fetch_weights(&self.best_on_holdout);
            self.has_best_on_holdout = true;
        }
        Ok(loss + 0.5 * f64::from(self.settings.l2) * work.finish().await?[SQUARES as usize])
    }

    /// Keeps the step to the trial, unless the function did not curve upward along it. Returns the factor `gamma`, by
    /// which the diagonal misjudges the curvature of the newest pair.
    async fn remember_step(&mut self) -> Result<f64, Error> {
        let Self { best, trial, .. } = self;
        let Some(mut pair) = self.free.pop().or_else(|| self.pairs.pop_front()) else { return Ok(1.0) };
        let mut work = self.algebra.begin();
        work.combine(&pair.step, Combination::of(1.0, &trial.point), None);
        work.combine(&pair.step, Combination::plus(-1.0, &best.point), None);
        work.combine(&pair.change, Combination::of(1.0, &trial.gradient), None);
        let curvature = DotProduct { with: &pair.step, into: CURVATURE };
        work.combine(&pair.change, Combination::plus(-1.0, &best.gradient), Some(curvature));
        pair.curvature = work.finish().await?[CURVATURE as usize];
        if pair.curvature > 0.0 {
            self.pairs.push_back(pair);
        } else {
            self.free.push(pair);
        }

        let Some(newest) = self.pairs.back() else { return Ok(1.0) };
        let mut work = self.algebra.begin();
        let scaled = Combination::of(1.0, &newest.change).scaled(1.0, &trial.preconditioner);
        work.combine(&self.direction, scaled, Some(DotProduct { with: &newest.change, into: SCALED_CHANGE }));
        Ok(newest.curvature / work.finish().await?[SCALED_CHANGE as usize])
    }

    /// Works out the direction by the two-loop recursion. Each change of it also takes the product that the next one
    /// needs, so a change is held back until that product's partner is known.
    fn update_direction(&self, work: &mut Sequence, gamma: f64) {
        let pairs = self.pairs.iter().zip(FIRST_LOOP..FIRST_LOOP + self.pairs.len() as u32);
        let mut pending = Combination::of(-1.0, &self.best.gradient);
        for (pair, own) in pairs.clone().rev() {
            work.combine(&self.direction, pending, Some(DotProduct { with: &pair.step, into: own }));
            pending = Combination::plus_register(own, -1.0 / pair.curvature, &pair.change);
        }
        pending = pending.scaled(gamma, &self.best.preconditioner);
        for (pair, own) in pairs {
            work.combine(
                &self.direction,
                pending,
                Some(DotProduct { with: &pair.change, into: SECOND_LOOP }),
            );
            pending = Combination::plus_difference(own, SECOND_LOOP, 1.0 / pair.curvature, &pair.step);
        }
        work.combine(&self.direction, pending, Some(DotProduct { with: &self.best.gradient, into: SLOPE }));
    }
}

impl Sample {
    async fn new(algebra: &Algebra) -> Result<Self, Error> {
        Ok(Self {
            point: algebra.vector().await?,
            gradient: algebra.vector().await?,
            preconditioner: algebra.vector().await?,
        })
    }
}

//! From each pass's summed gradient to the next pass's weights.

use alloc::vec::Vec;

use super::gradient::PassLoss;
use super::line_search::LineSearch;
use super::minimizer::{Minimizer, Sample, dot};
use super::settings::Bfgs;
use crate::learner::Learner;
use crate::model::block::Block;
use crate::train::average::Exchange;
use crate::util::error::Error;

/// The search for the best weights on the processor, which takes a step for each pass.
#[derive(Debug, Clone)]
pub struct Search {
    settings: Bfgs,
    initial_weight: f32,
    /// The minimizer, from the end of the first pass on.
    minimizer: Option<Minimizer>,
    /// The weights of the pass under way.
    trial: Sample,
    /// The weights of the best pass, if events are held out to judge the passes by.
    best_on_holdout: Option<Vec<f32>>,
}

#[doc(hidden)]
impl Search {
    /// Starts a search from the learner's weights.
    pub fn start(settings: Bfgs, learner: &Learner) -> Result<Self, Error> {
        let initial_weight = learner.weight_table()?.weights.layout.initial_weight;
        Ok(Self {
            settings,
            initial_weight,
            minimizer: None,
            trial: Sample::default(),
            best_on_holdout: None,
        })
    }

    /// Takes a pass's sums. `is_best` says that its weights are to be the result, unless later ones are; without
    /// that, the result has the lowest loss. Returns whether another pass could do better.
    pub fn step(&mut self, loss: PassLoss, sums: &[Block], is_best: bool) -> bool {
        self.read_trial(loss, sums);
        if is_best {
            self.best_on_holdout = Some(self.trial.point.clone());
        }
        let minimizer = match &mut self.minimizer {
            Some(minimizer) => {
                minimizer.observe(&mut self.trial);
                minimizer
            }
            None => {
                // If all of an event's terms move at once, their effects add up. So the first step is divided by
                // their mean number.
                let line = LineSearch::new(loss.importance / loss.terms, self.settings.termination);
                self.minimizer.insert(Minimizer::new(self.trial.clone(), self.settings.mem, line))
            }
        };
        minimizer.propose(&mut self.trial.point) && !minimizer.line.has_converged()
    }

    /// Writes the next pass's weights, for the slots that `sums` has.
    pub fn write_trial<H>(&self, sums: &[Block], out: &mut Exchange<H>) {
        write_weights(&self.trial.point, sums, out);
    }

    /// Writes the best weights so far, for the slots that `sums` has.
    pub fn write_result<H>(&self, sums: &[Block], out: &mut Exchange<H>) {
        let weights = match (&self.best_on_holdout, &self.minimizer) {
            (Some(weights), _) => weights,
            (None, Some(minimizer)) => &minimizer.best.point,
            (None, None) => &self.trial.point,
        };
        write_weights(weights, sums, out);
    }

    /// Adds the penalty to a pass's sums, and makes the trial's sample of them. The rows of the first pass also have
    /// the weights that it was made at.
    fn read_trial(&mut self, loss: PassLoss, sums: &[Block]) {
        let l2 = self.settings.l2;
        let Sample { point, value, gradient, preconditioner } = &mut self.trial;
        let first_rows = sums.iter().flat_map(Block::rows::<3>);
        point.extend(first_rows.clone().map(|[.., offset]| self.initial_weight + offset));
        let later_rows = sums.iter().flat_map(Block::rows::<2>).copied();
        let derivatives = first_rows.map(|&[slope, curvature, _]| [slope, curvature]).chain(later_rows);
        gradient.clear();
        preconditioner.clear();
        for ([slope, curvature], weight) in derivatives.zip(point.iter()) {
            gradient.push(slope + l2 * weight);
            let inverse = 1.0 / (curvature + l2);
            preconditioner.push(if inverse.is_finite() { inverse } else { 0.0 });
        }
        *value = loss.loss + 0.5 * f64::from(l2) * dot(point, point);
    }
}

fn write_weights<H>(weights: &[f32], sums: &[Block], out: &mut Exchange<H>) {
    let mut weights = weights.iter();
    for (block, like) in out.resize(sums.len()).iter_mut().zip(sums) {
        block.fill_like(like, |_| [weights.next().copied().unwrap_or_default()]);
    }
}

//! From each pass's summed gradient to the next pass's weights.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::minimizer::{Minimizer, Sample, dot};
use super::{Bfgs, LineSearch};
use crate::learner::Learner;
use crate::train::average::{Block, Exchange};

/// What a pass sums besides the gradient.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct PassLoss {
    pub(super) loss: f64,
    pub(super) terms: f64,
    pub(super) importance: f64,
    pub(super) has_shifted: bool,
}

impl PassLoss {
    /// Adds that of another part of the data.
    pub fn combine(&mut self, other: &Self) {
        (self.loss, self.terms, self.importance) =
            (self.loss + other.loss, self.terms + other.terms, self.importance + other.importance);
        self.has_shifted |= other.has_shifted;
    }

    /// Whether the labels widened the range of predictions or showed where classes start. The loss was then not one
    /// function all through the pass, which must be made again.
    pub fn has_shifted(&self) -> bool {
        self.has_shifted
    }
}

/// The search for the best weights.
#[derive(Debug, Clone)]
pub struct Search {
    settings: Bfgs,
    initial_weight: f32,
    minimizer: Option<Minimizer>,
    /// The weights of the pass under way.
    trial: Sample,
    /// Those of the best pass, if events are held out to judge the passes by.
    kept: Option<Vec<f32>>,
}

impl Search {
    /// A search that starts from the learner's weights.
    pub fn new(settings: Bfgs, learner: &Learner) -> Self {
        let initial_weight = learner.table().weights.layout.initial_weight;
        Self { settings, initial_weight, minimizer: None, trial: Sample::default(), kept: None }
    }

    /// Takes a pass's sums. `is_best` says that its weights are to be the result, unless later ones are; without
    /// that, the result has the lowest loss. Returns whether another pass could do better.
    pub fn step(&mut self, slope: PassLoss, sums: &[Block], is_best: bool) -> bool {
        self.read(slope, sums);
        if is_best {
            self.kept = Some(self.trial.point.clone());
        }
        let minimizer = match &mut self.minimizer {
            Some(minimizer) => {
                minimizer.observe(&mut self.trial);
                minimizer
            }
            // If all of an event's terms move at once, their effects add up.
            start => start.insert(Minimizer::new(
                self.trial.clone(),
                self.settings.mem,
                LineSearch::new(slope.importance / slope.terms, self.settings.termination),
            )),
        };
        minimizer.propose(&mut self.trial.point) && !minimizer.line.has_converged()
    }

    /// Writes the next pass's weights, or if the search `is_over` its result, for the slots that `sums` has.
    pub fn write<H>(&self, sums: &[Block], is_over: bool, out: &mut Exchange<H>) {
        let result = self.kept.as_ref().or(self.minimizer.as_ref().map(|minimizer| &minimizer.best.point));
        let mut weights = result.filter(|_| is_over).unwrap_or(&self.trial.point).iter();
        for (block, like) in out.resize(sums.len()).iter_mut().zip(sums) {
            block.fill_like(like, |_| [weights.next().copied().unwrap_or_default()]);
        }
    }

    fn read(&mut self, slope: PassLoss, sums: &[Block]) {
        let (l2, Sample { point, value, gradient, scales }) = (self.settings.l2, &mut self.trial);
        let starts = sums.iter().flat_map(Block::rows::<3>);
        point.extend(starts.clone().map(|[.., offset]| self.initial_weight + offset));
        let rows = starts
            .map(|&[first, second, _]| [first, second])
            .chain(sums.iter().flat_map(Block::rows::<2>).copied());
        gradient.clear();
        scales.clear();
        for ([first, second], weight) in rows.zip(point.iter()) {
            gradient.push(first + l2 * weight);
            scales.push(Some(1.0 / (second + l2)).filter(|scale| scale.is_finite()).unwrap_or(0.0));
        }
        *value = slope.loss + 0.5 * f64::from(l2) * dot(point, point);
    }
}

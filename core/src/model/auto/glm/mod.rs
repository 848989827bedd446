//! A Bayesian generalized linear model of all crosses of a context's terms with an action's, the two biases included.
//!
//! Each weight has a Gaussian posterior of its own. Its [likelihood](weights) is stored and its [prior](priors) is
//! applied at each use, so a prior that changes is applied to all the past. [`learn`] and [`gather`] update the likelihoods,
//! and [`drift`] lets them go when the rewards change. The model knows nothing of the link: a [`Step`] says it all.

mod crossing;
mod drift;
mod gather;
mod learn;
mod merge;
mod priors;
mod weights;

use core::ops::AddAssign;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};

pub(super) use crossing::Crossing;

use super::inputs::{BIAS_GROUP, DecisionTerms, Feature, GroupCounts, GroupSet, Term};
use crate::util::error::FileError;
use crate::util::math::{rough_log2, sqrtf};
use crate::util::word_lists::{ListReader, ListWriter};
use crossing::ScoredTerm;
use drift::{Intercept, JumpTest, UsualGradient};
use priors::Priors;
use weights::WeightTable;

/// The offers that a cross is expected to have in the future, for each that it has had.
const HORIZON: f32 = 0.7;
/// How an action does in one context is worth knowing only if it is among about this many best on offer, for each slot.
const CONTENDERS: f32 = 4.0;
/// See [`Glm::error`].
const VARIANCE_INFLATION: f32 = 1.5;
const MIN_MISFIT: f32 = 0.1;
const MISFIT_SHARE: f32 = 0.25;

#[derive(Debug, Clone)]
pub(super) struct Glm {
    weights: WeightTable,
    priors: Priors,
    state: State,
}

/// The part of a [`Glm`] that has a fixed size, in the order that a file has it.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    intercept: Intercept,
    jump_test: JumpTest,
    usual_gradient: UsualGradient,
    /// The number of events learned, which fades as the weights do.
    events: f32,
    /// The mean curvature of their likelihoods.
    event_precision: f32,
    /// The share of the buckets that the sweep has passed.
    swept: f32,
    /// The number of events and corrections learned, modulo 2^32.
    updates: u32,
    /// The number of sweeps that have ended.
    sweeps: u32,
    /// The events to go until the pairs that have changed gain their variance, or 0 if none has.
    diffusion_due: u32,
    /// The times that it has forgotten all.
    restarts: u32,
}

/// The posterior of a sum of weights times values.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Score {
    pub mean: f32,
    /// In squared units. See [`Step::unit`].
    pub variance: f32,
    /// The variance that trying the action would resolve, with each weight's counted by how much that would be worth
    /// (Lai, 1987):
    ///
    /// ```text
    /// sum(value^2 * variance * ln(1 + variance * HORIZON * offers * event_precision))
    /// ```
    ///
    /// So a visitor or an item that is seen once is hardly explored.
    pub exploration: f32,
}

/// What a reward says of its [`Score`]: the derivatives, by the score's mean, of the logarithm of its probability.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    /// The first, times `unit` squared.
    pub gradient: f32,
    /// Minus the second, times `unit` squared. It is less than one over the score's variance, and is 0
    /// only for a correction of an earlier event.
    pub curvature: f32,
    /// The third over the second.
    pub skew: f32,
    /// The size of a typical score. Variances and precisions are measured in it, and means are not.
    pub unit: f32,
}

impl State {
    fn new(intercept: f32) -> Self {
        Self { intercept: Intercept::new(intercept), ..Self::zeroed() }
    }
}

impl Step {
    /// Whether it corrects an earlier event.
    fn is_correction(&self) -> bool {
        self.curvature == 0.0
    }
}

impl AddAssign for Score {
    #[inline(always)]
    fn add_assign(&mut self, more: Self) {
        self.mean += more.mean;
        self.variance += more.variance;
        self.exploration += more.exploration;
    }
}

impl Score {
    #[inline(always)]
    fn times(self, value: f32) -> Self {
        let square = value * value;
        Self {
            mean: self.mean * value,
            variance: self.variance * square,
            exploration: self.exploration * square,
        }
    }
}

impl Glm {
    /// A model of up to `2^bits` weights that has learned nothing.
    pub fn new(bits: u32, groups: GroupCounts) -> Self {
        let mut glm =
            Self { weights: WeightTable::new(bits), priors: Priors::default(), state: State::new(0.0) };
        glm.grow(groups);
        glm
    }

    /// Forgets all that it has learned, and expects this score.
    pub fn restart(&mut self, intercept: f32) {
        let groups = core::mem::take(&mut self.priors).groups();
        self.weights.clear();
        self.state = State { restarts: self.state.restarts.wrapping_add(1), ..State::new(intercept) };
        self.grow(groups);
    }

    /// Makes room for new groups.
    pub fn grow(&mut self, groups: GroupCounts) {
        self.priors.grow(groups, self.state.sweeps == 0);
    }

    /// The groups of the actions' terms that count in a score.
    pub fn used_groups(&self) -> GroupSet {
        self.priors.used_groups
    }

    /// How much a context's feature bears on the choice of action, as a prior variance.
    pub fn relevance(&self, feature: &Feature) -> f32 {
        self.priors.highest_variance(feature.groups())
    }

    /// The precision of all the events together. For rare clicks, that is about their number.
    pub fn information(&self) -> f32 {
        self.state.events * self.state.event_precision
    }

    pub fn weights_in_use(&self) -> usize {
        self.weights.len()
    }

    /// Prepares `crossing` for a decision.
    pub fn start(&self, level: Level, decision: &DecisionTerms, crossing: &mut Crossing) {
        crossing.start(&self.priors, decision);
        let context = dispatch!(level, simd => self.score_term(simd, decision, crossing, &Term::ACTION_BIAS));
        let intercept = &self.state.intercept;
        // No choice of action resolves these.
        crossing.common = Score {
            mean: intercept.mean + context.mean,
            variance: intercept.variance() + context.variance,
            exploration: 0.0,
        };
    }

    /// The score of the action at hand, in the decision that `crossing` was started on.
    pub fn score(&self, level: Level, decision: &DecisionTerms, crossing: &mut Crossing) -> Score {
        let mut sum = crossing.common;
        let terms = decision.action_terms().iter();
        dispatch!(level, simd => {
            for term in terms.filter(|term| self.priors.used_groups.has_any(term.group, 1)) {
                let slot = Crossing::slot_of(term.hash);
                if crossing.scored[slot].hash != term.hash {
                    let score = self.score_term(simd, decision, crossing, term);
                    crossing.scored[slot] = ScoredTerm { hash: term.hash, score };
                }
                sum += crossing.scored[slot].score.times(term.value);
            }
        });
        sum
    }

    /// A score with the intercept's recent average in place of its last value, which is noisy.
    #[inline]
    pub fn steadied(&self, score: Score) -> Score {
        let intercept = &self.state.intercept;
        Score { mean: score.mean + (intercept.steady_mean - intercept.mean), ..score }
    }

    /// The standard deviation of the error of a `score` that was just found, in a model whose scores have this `unit`.
    ///
    /// The posterior knows nothing of the pairs that are left out, or of a wrong link. So its variance is inflated, and the
    /// model may be off besides, by a constant and by a share of what the action adds to the score.
    pub fn error(&self, score: Score, crossing: &Crossing, unit: f32) -> f32 {
        let misfit = MISFIT_SHARE * (score.mean - self.steadied(crossing.common).mean);
        sqrtf(unit * unit * (VARIANCE_INFLATION * score.variance + MIN_MISFIT * MIN_MISFIT) + misfit * misfit)
    }

    /// Makes the past count for `factor` of what it did.
    pub fn fade(&mut self, factor: f32) {
        self.state.events *= factor;
        for bucket in &mut self.weights.buckets {
            bucket.for_each(|_, _, weight| weight.fade(factor));
        }
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put(&self.state);
        self.priors.write(lists);
        self.weights.write(lists);
    }

    pub fn read(&mut self, lists: &mut ListReader, groups: GroupCounts) -> Result<(), FileError> {
        self.state = lists.get()?;
        self.priors.read(lists, groups)?;
        self.weights.read(lists)
    }

    /// The score of the crosses of one of an action's terms, for a value of 1.
    #[inline(always)]
    fn score_term<S: Simd>(
        &self,
        simd: S,
        decision: &DecisionTerms,
        crossing: &mut Crossing,
        term: &Term,
    ) -> Score {
        let used = crossing.partners_of(&self.priors, decision, term.group);
        let mut sum = Score::default();
        let offered_precision = HORIZON * term.frequency.min(1.0) * self.information();
        let cross_share = (CONTENDERS * decision.slots as f32 / decision.actions().len() as f32).min(1.0);
        for partner in &crossing.partners[used] {
            let weight =
                self.weights.get(self.weights.find(simd, WeightTable::key(partner.term.hash, term.hash)));
            let variance = weight.variance(partner.prior);
            let share =
                if partner.term.group == BIAS_GROUP { 1.0 } else { partner.term.frequency * cross_share };
            let resolved = variance * share * offered_precision;
            let worth = core::f32::consts::LN_2 * rough_log2(1.0 + resolved);
            let score =
                Score { mean: variance * weight.weighted_mean, variance, exploration: variance * worth };
            sum += score.times(partner.term.value);
        }
        sum
    }
}

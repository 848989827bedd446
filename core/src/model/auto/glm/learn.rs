//! How a [`Glm`] learns: assumed density filtering, and a sweep over its weights that refits their priors.
//!
//! A [`Step`] with the gradient `g` and the curvature `c` gives a weight, whose term has the value `x` and whose
//! posterior is `N(m, v)`, the posterior `N(m + v x g, v - v^2 x^2 c)`. So its likelihood gains this:
//!
//! ```text
//! added          = x^2 c / (1 - v x^2 c)
//! precision     += added
//! weighted_mean += x g (1 + v added) + added m
//! ```

use fearless_simd::{Level, Simd, dispatch};

use super::super::inputs::{DecisionTerms, Term};
use super::crossing::{Crossing, Partner};
use super::drift::Surprise;
use super::priors::PairId;
use super::weights::WeightTable;
use super::{Glm, Step};

/// The least share of a new event in the mean precision of events.
const MIN_RATE: f32 = 0.001;
/// A sweep takes this share of the events so far, so that young priors are refitted often.
const SWEEP_SHARE: f32 = 0.25;
/// The fewest events that a sweep takes, and the most that it takes of a small model.
const MIN_SWEEP_EVENTS: f32 = 4.0;
const SMALL_SWEEP_EVENTS: f32 = 64.0;
/// The buckets and pairs that a sweep of a large model passes for each event.
const SWEPT_PER_EVENT: f32 = 4.0;
/// The weights of a full table lose a rank in this many sweeps, unless they are updated.
const SWEEPS_PER_AGE: u32 = 4;
/// Changes are applied by a pass over the table, which waits one event for this many buckets.
const DIFFUSED_PER_EVENT: usize = 256;

impl Glm {
    /// Learns a reward for the action at hand, in the decision that `crossing` was started on.
    pub fn learn(&mut self, level: Level, decision: &DecisionTerms, crossing: &mut Crossing, step: Step) {
        let surprise = self.state.usual_gradient.surprise(&step);
        dispatch!(level, simd => {
            self.start_gathering(decision, crossing, &step);
            for term in [Term::ACTION_BIAS].iter().chain(decision.action_terms()) {
                if self.priors.used_groups.has_any(term.group, 1) {
                    let used = crossing.partners_of(&self.priors, decision, term.group);
                    self.learn_used(simd, term, &crossing.partners[used], &step, surprise);
                }
            }
            self.gather(simd, &crossing.gathering, &step);
        });
        self.state.updates = self.state.updates.wrapping_add(1);
        self.state.intercept.learn(&step);
        if surprise.is_some_and(|surprise| self.state.jump_test.test(surprise)) {
            self.state.intercept.diffuse();
            for pair in self.priors.iter_mut() {
                pair.diffusion += pair.used_variance;
            }
            self.schedule_diffusion();
        }
        self.diffuse_if_due();
        if !step.is_correction() {
            let state = &mut self.state;
            state.events += 1.0;
            state.event_precision +=
                (step.curvature - state.event_precision) * MIN_RATE.max(1.0 / state.events);
            self.sweep(level, 1.0 / step.unit);
        }
    }

    /// Updates the crosses of one of the action's terms that are part of its score, and tests their pairs for a change.
    #[inline(always)]
    fn learn_used<S: Simd>(
        &mut self,
        simd: S,
        term: &Term,
        partners: &[Partner],
        step: &Step,
        surprise: Option<Surprise>,
    ) {
        let inverse_unit = 1.0 / step.unit;
        for partner in partners {
            let key = WeightTable::key(partner.term.hash, term.hash);
            let pair = PairId { context: partner.term.group, action: term.group };
            let value = partner.term.value * term.value;
            let place = self.weights.find(simd, key);
            let mut weight = self.weights.get(place);
            let variance = weight.variance(partner.prior);
            let curvature = value * value * step.curvature;
            let added = curvature / (1.0 - variance * curvature).max(0.01);
            weight.weighted_mean += added * variance * weight.weighted_mean;
            weight.add(value * step.gradient * (1.0 + variance * added), added, inverse_unit);
            let log_ratio = surprise.map_or(0.0, |surprise| surprise.update_shift(&mut weight.shift, value));
            if self.priors.get_mut(pair).is_some_and(|pair| pair.test_change(log_ratio)) {
                self.schedule_diffusion();
            }
            match place {
                Some(place) => self.weights.replace(place, weight, partner.prior),
                None => self.weights.insert(key, pair, weight, partner.prior),
            }
        }
    }

    fn schedule_diffusion(&mut self) {
        if self.state.diffusion_due == 0 {
            self.state.diffusion_due = 1 + (self.weights.buckets.len() / DIFFUSED_PER_EVENT) as u32;
        }
    }

    fn diffuse_if_due(&mut self) {
        match self.state.diffusion_due {
            0 => {}
            1 => self.diffuse(),
            _ => self.state.diffusion_due -= 1,
        }
    }

    /// Adds each pair's diffusion to the variance of its weights' likelihoods.
    pub(super) fn diffuse(&mut self) {
        if core::mem::take(&mut self.state.diffusion_due) == 0 {
            return;
        }
        for bucket in &mut self.weights.buckets {
            bucket.for_each(|_, pair, weight| {
                let diffusion = self.priors.get_mut(pair).map_or(0.0, |pair| pair.diffusion);
                if diffusion > 0.0 {
                    weight.diffuse(diffusion);
                    weight.shift = 0.0;
                }
            });
        }
        for pair in self.priors.iter_mut() {
            pair.diffused += core::mem::take(&mut pair.diffusion);
        }
    }

    /// Takes this event's part of the sweep.
    fn sweep(&mut self, level: Level, inverse_unit: f32) {
        let state = &mut self.state;
        let is_ageing = self.weights.is_full_size() && state.sweeps.is_multiple_of(SWEEPS_PER_AGE);
        let buckets = &mut self.weights.buckets;
        let most_events =
            SMALL_SWEEP_EVENTS.max((buckets.len() + self.priors.len()) as f32 / SWEPT_PER_EVENT);
        let events = (SWEEP_SHARE * state.events).max(MIN_SWEEP_EVENTS).min(most_events);
        let bucket_at = |share: f32| ((share * buckets.len() as f32) as usize).min(buckets.len());
        let first = bucket_at(state.swept);
        state.swept += 1.0 / events;
        let end = bucket_at(state.swept).max(first);
        dispatch!(level, simd => {
            for bucket in &mut buckets[first..end] {
                bucket.rank_anew(is_ageing.into(), |pair, weight| self.priors.add_evidence(simd, pair, weight, inverse_unit));
            }
        });
        if state.swept >= 1.0 {
            self.end_sweep(level);
        }
    }

    pub(super) fn end_sweep(&mut self, level: Level) {
        let state = &mut self.state;
        state.swept = 0.0;
        state.sweeps = state.sweeps.wrapping_add(1).max(1);
        self.priors.refit(level, state.events, state.event_precision);
    }
}

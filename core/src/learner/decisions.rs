//! Bandits that make one decision for each event.

use alloc::{boxed::Box, vec::Vec};

use murmur3::murmur3_32_of_slice as murmur;

use super::{Access, Plan, PredictState, Prediction, Report, Space};
use crate::config::Task;
use crate::data::{Event, Label, Outcome};
use crate::explore::legacy::Legacy;
use crate::explore::{Ranked, Round, sample};
use crate::features::Decision;
use crate::model::linear::Engine;
use crate::util::error::Fault;
use crate::util::random::Random;

impl Plan {
    #[inline]
    pub(crate) fn decide(
        &self,
        mut model: Access,
        event: &Event,
        state: &mut PredictState,
        space: &mut Space,
    ) -> Result<Report, Box<Fault>> {
        if let Some(legacy) = &self.legacy {
            return Ok(self.decide_legacy(legacy, model, event, state, space));
        }
        let engine = Engine { regressor: &self.regressor, work: &mut space.linear };
        let decision = self.decision(event, engine.is_auditing(), &mut space.rows)?;
        let plain = if self.multiplies() { Decision::of(event) } else { decision };
        let (rules, buffers, importance) = (&self.bandit, &mut space.bandit, event.weight);
        let mut round = Round {
            engine,
            rules,
            decision,
            plain,
            positions: &[],
            importance,
            buffers,
            terms: 0,
            is_audited: false,
            loaded: None,
        };
        let mut report = Report { weight: event.weight, ..Report::default() };

        if let Task::Simulated { .. } = self.task {
            rules.explore(&mut round, model.get(), false, &mut space.ranking);
            report.terms = round.terms / round.actions();
            let outcome = self.simulate(event, state, &mut space.ranking, &mut space.prediction, &mut report);
            if let (Some(outcome), Some(model)) = (outcome, model.get_mut()) {
                rules.learn(&mut round, model, &mut state.random, outcome);
            }
            return Ok(report);
        }
        // The estimate of what any policy would have paid is then 0.
        if let Some(outcome @ Outcome { cost: 0.0, .. }) = outcome_of(event)
            && space.is_unobserved
            && self.may_skip_ranking
        {
            let terms = self.learn_unranked(&mut round, &mut model, outcome, state);
            return Ok(Report { terms, loss: Some(0.0), ..report });
        }
        let mut ranking = space.prediction.take_ranking();
        round.buffers.estimates.clear();
        report.terms = self.play(&mut round, &mut model, outcome_of(event), state, &mut ranking);
        report.loss = outcome_of(event).map(|outcome| {
            if self.explores {
                expected_loss(outcome, &ranking) * event.weight
            } else {
                let estimate = round.buffers.estimates.get(ranking[0].action as usize);
                doubly_robust(outcome, ranking[0].action, estimate.copied().unwrap_or(0.0))
            }
        });
        space.prediction = Prediction::Ranking(ranking);
        Ok(report)
    }

    /// Ranks a round's actions, learns its outcome if there is one and the model may be written, and samples
    /// if asked to. Returns the terms scored.
    #[inline]
    pub(crate) fn play(
        &self,
        round: &mut Round,
        model: &mut Access,
        outcome: Option<Outcome>,
        state: &mut PredictState,
        ranking: &mut Vec<Ranked>,
    ) -> usize {
        let learned = outcome.filter(|_| model.get_mut().is_some());
        if let Some(outcome) = learned {
            round.expect(&model.get().weights, outcome);
        }
        self.bandit.explore(round, model.get(), learned.is_some(), ranking);
        let terms = round.terms;
        match (learned, model.get_mut()) {
            (Some(outcome), Some(model)) => self.bandit.learn(round, model, &mut state.random, outcome),
            (None, Some(model)) if self.task.is_multiline() => self.bandit.learn_nothing(round, model),
            _ => {}
        }
        if self.samples {
            draw(ranking, learned, round.decision.first_tag(), state);
        }
        terms
    }

    /// [`Self::play`] where the ranking is not needed, since learning does not go by it.
    #[inline]
    pub(crate) fn learn_unranked(
        &self,
        round: &mut Round,
        model: &mut Access,
        outcome: Outcome,
        state: &mut PredictState,
    ) -> usize {
        if let Some(model) = model.get_mut() {
            self.bandit.learn(round, model, &mut state.random, outcome);
        }
        round.engine.count_terms(&round.decision)
    }

    /// Draws a class, and returns what a bandit would have seen of the label.
    pub(crate) fn simulate(
        &self,
        event: &Event,
        state: &mut PredictState,
        ranking: &mut [Ranked],
        prediction: &mut Prediction,
        report: &mut Report,
    ) -> Option<Outcome> {
        let seed = u64::from(murmur(b"vw", 0)).wrapping_add(state.simulated);
        state.simulated = state.simulated.wrapping_add(1);
        let Ranked { action, probability, .. } = ranking[sample(ranking, Random(seed).uniform())];
        let mut scores = prediction.take_scores();
        scores.resize(ranking.len(), 0.0);
        ranking.iter().for_each(|ranked| scores[ranked.action as usize] = ranked.probability);
        *prediction = Prediction::Class { class: action + 1, scores };
        let Label::Class(label) = event.label else { return None };
        let is_wrong = label != action + 1;
        report.loss = Some(if is_wrong { event.weight } else { 0.0 });
        Some(Outcome { action, cost: self.simulated_costs[usize::from(is_wrong)], probability })
    }

    #[inline(never)]
    fn decide_legacy(
        &self,
        legacy: &Legacy,
        mut model: Access,
        event: &Event,
        state: &mut PredictState,
        space: &mut Space,
    ) -> Report {
        let mut engine = Engine { regressor: &self.regressor, work: &mut space.linear };
        let terms = engine.load(&Decision::of(event).example(0));
        let mut report = Report { weight: event.weight, terms, ..Report::default() };
        let (ranking, weights) = (&mut space.ranking, &model.get().weights);
        let best = legacy.explore(&mut engine, weights, ranking);
        let mut outcome = outcome_of(event);
        if let Task::Simulated { .. } = self.task {
            outcome = self.simulate(event, state, ranking, &mut space.prediction, &mut report);
        } else {
            report.loss = outcome.map(|outcome| match self.explores {
                true => outcome.estimate(outcome.action) * ranking[outcome.action as usize].weight,
                false => {
                    doubly_robust(outcome, best as u32, legacy.estimate(&mut engine, weights, best as u32))
                }
            });
            ranking.swap(0, best);
            space.prediction =
                Prediction::Ranking(core::mem::replace(ranking, space.prediction.take_ranking()));
        }
        if let (Some(outcome), Some(model)) = (outcome, model.get_mut()) {
            legacy.learn(&mut engine, &mut model.weights, outcome, event.weight, &mut space.bandit.estimates);
        }
        report
    }
}

/// Draws an action and lists it first. One that is being learned has been drawn already.
#[inline]
pub(crate) fn draw(ranking: &mut [Ranked], learned: Option<Outcome>, tag: &[u8], state: &mut PredictState) {
    let drawn = match (learned, tag.strip_prefix(b"seed=")) {
        (Some(outcome), _) => ranking.iter().position(|ranked| ranked.action == outcome.action).unwrap_or(0),
        (None, Some(seed @ [_, ..])) => sample(ranking, Random(murmur(seed, 0).into()).uniform()),
        (None, _) => sample(ranking, state.random.uniform()),
    };
    ranking.swap(0, drawn);
}

/// The inverse-propensity estimate of what drawing from `ranking` costs.
#[inline]
pub(crate) fn expected_loss(outcome: Outcome, ranking: &[Ranked]) -> f32 {
    let chosen = ranking.iter().find(|ranked| ranked.action == outcome.action);
    outcome.estimate(outcome.action) * chosen.map_or(0.0, |ranked| ranked.weight)
}

#[inline]
pub(crate) fn outcome_of(event: &Event) -> Option<Outcome> {
    if let Label::Outcome(outcome) = event.label { Some(outcome) } else { None }
}

/// What `action` costs, given a model's `estimate` of it.
fn doubly_robust(outcome: Outcome, action: u32, estimate: f32) -> f32 {
    Outcome { cost: outcome.cost - estimate, ..outcome }.estimate(action) + estimate
}

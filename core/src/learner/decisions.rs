//! Bandits that make one decision for each event: from a log, or under `--cbify` from a class label.

use alloc::{boxed::Box, vec::Vec};

use murmur3::murmur3_32_of_slice as murmur;

use super::pipeline::{Access, Solver};
use super::step::{DecisionStep, Feedback};
use super::{Buffers, PredictState, Prediction, Report};
use crate::config::{Config, Exploration, Task};
use crate::data::{Event, Label, Outcome};
use crate::explore::{Ranked, Round, sample};
use crate::features::{ActionEncoding, Decision};
use crate::model::Query;
use crate::util::error::Fault;
use crate::util::random::Random;

pub(super) struct Decisions {
    step: DecisionStep,
    encoding: ActionEncoding,
    loss: LossEstimator,
    /// Whether an outcome's estimate is the loss even where every cost is listed, as in Vowpal Wabbit.
    prefers_estimate: bool,
    /// Whether the step knows an action by its number, and not by its position among those on offer.
    is_legacy: bool,
    /// Under `--cbify`.
    simulation: Option<Simulation>,
}

/// How a logged outcome estimates the policy's cost.
#[derive(Debug, Clone, Copy)]
enum LossEstimator {
    /// The logged cost, times the policy's probability of the action over the logged one, times the event's weight.
    InversePropensity,
    /// The same without the event's weight, as Vowpal Wabbit 8 had it.
    UnweightedInversePropensity,
    /// For a policy that always takes its best action: that one's doubly robust cost.
    DoublyRobust,
}

/// What `--cbify` charges for a class.
#[derive(Debug, Clone, Copy)]
struct Simulation {
    right_cost: f32,
    wrong_cost: f32,
}

impl Decisions {
    pub fn new(config: &Config, encoding: ActionEncoding) -> Self {
        let loss = match config.exploration() {
            Exploration::None => LossEstimator::DoublyRobust,
            _ if config.is_legacy() => LossEstimator::UnweightedInversePropensity,
            _ => LossEstimator::InversePropensity,
        };
        let simulation = matches!(config.task(), Task::Simulated { .. }).then_some(Simulation {
            right_cost: config.loss0.unwrap_or(0.0),
            wrong_cost: config.loss1.unwrap_or(1.0),
        });
        Self {
            step: DecisionStep::new(config, false),
            encoding,
            loss,
            prefers_estimate: config.exploration() != Exploration::Optimistic,
            is_legacy: config.is_legacy(),
            simulation,
        }
    }
}

impl Solver for Decisions {
    fn solve(
        &self,
        mut learned: Access,
        event: &Event,
        state: &mut PredictState,
        buffers: &mut Buffers,
    ) -> Result<Report, Box<Fault>> {
        let decision = self.encoding.encode(event, buffers.model.audit.is_some(), &mut buffers.encoding)?;
        let is_product = matches!(self.encoding, ActionEncoding::Product { .. });
        buffers.positions.clear();
        buffers.positions.extend(event.offered(0));
        let mut round = Round {
            query: Query::new(decision, &mut buffers.model),
            plain: if is_product { Decision::of(event) } else { decision },
            positions: &buffers.positions,
            importance: event.weight,
            replaces: event.replaces,
            is_on_policy: event.is_own_decision() || self.simulation.is_some(),
            buffers: &mut buffers.round,
        };
        let mut report = Report { weight: event.weight, ..Report::default() };

        if let Some(simulation) = self.simulation {
            let mut class = 0;
            let mut simulate = |ranking: &mut [Ranked], state: &mut PredictState| {
                let drawn = draw_class(ranking, state);
                class = drawn.action + 1;
                simulation.outcome(drawn, event.label)
            };
            let feedback = Feedback::Simulated(&mut simulate);
            let terms = self.step.play(&mut round, &mut learned, feedback, state, &mut buffers.ranking);
            // Vowpal Wabbit counts the example once, and not for each class.
            report.terms = terms / round.actions();
            if let Label::Class(label) = event.label {
                report.loss = Some(if label == class { 0.0 } else { event.weight });
            }
            let scores = probabilities_by_action(&buffers.ranking, buffers.prediction.take_scores());
            buffers.prediction = Prediction::Class { class, scores };
            return Ok(report);
        }

        let is_renumbered = !event.listed.is_empty() && !self.is_legacy;
        let outcome = match event.label {
            Label::Outcome(outcome) if is_renumbered => {
                event.position_of(outcome.action).map(|action| Outcome { action, ..outcome })
            }
            Label::Outcome(outcome) => Some(outcome),
            _ => None,
        };
        if let Some(outcome) = outcome
            && (event.is_on_policy || outcome.cost == 0.0 && event.replaces.is_none())
            && buffers.is_unobserved
            && event.listed.is_empty()
            && self.step.may_skip_ranking
        {
            report.terms = self.step.learn_unranked(&mut round, &mut learned, outcome, state);
            let drawn = Ranked { action: outcome.action, weight: outcome.probability, ..Ranked::default() };
            report.loss =
                Some(if event.is_on_policy { self.loss.estimate(outcome, &[drawn], &round) } else { 0.0 });
            return Ok(report);
        }
        let mut ranking = buffers.prediction.take_ranking();
        report.terms =
            self.step.play(&mut round, &mut learned, Feedback::Logged(outcome), state, &mut ranking);
        report.loss = outcome.map(|outcome| self.loss.estimate(outcome, &ranking, &round));
        if is_renumbered {
            for ranked in &mut ranking {
                ranked.action = event.listed[ranked.action as usize].action;
            }
        }
        if report.loss.is_none() || !self.prefers_estimate {
            report.loss = self.loss.of_listed_costs(event, &ranking).or(report.loss);
        }
        buffers.prediction = Prediction::Ranking(ranking);
        Ok(report)
    }
}

impl LossEstimator {
    /// The policy's expected cost, which needs no estimate if the event lists the cost of every action on offer.
    #[inline]
    fn of_listed_costs(self, event: &Event, ranking: &[Ranked]) -> Option<f32> {
        if event.listed.is_empty() || event.listed.iter().any(|listed| listed.cost.is_none()) {
            return None;
        }
        let cost_of = |ranked: &Ranked| event.listed[event.position_of(ranked.action)? as usize].cost;
        let cost = match self {
            Self::DoublyRobust => cost_of(&ranking[0])?,
            _ => ranking.iter().filter_map(|ranked| Some(cost_of(ranked)? * ranked.probability)).sum(),
        };
        Some(cost * event.weight)
    }

    #[inline]
    fn estimate(self, outcome: Outcome, ranking: &[Ranked], round: &Round) -> f32 {
        // A correction adds only what the earlier cost left out.
        let outcome = Outcome { cost: outcome.cost - round.replaces.unwrap_or(0.0), ..outcome };
        let inverse_propensity = || {
            let logged = ranking.iter().find(|ranked| ranked.action == outcome.action);
            outcome.estimate(outcome.action) * logged.map_or(0.0, |ranked| ranked.weight)
        };
        match self {
            Self::InversePropensity => inverse_propensity() * round.importance,
            Self::UnweightedInversePropensity => inverse_propensity(),
            Self::DoublyRobust => {
                let best = ranking[0].action;
                let estimate = round.buffers.reward_estimates.get(best as usize).copied().unwrap_or(0.0);
                Outcome { cost: outcome.cost - estimate, ..outcome }.estimate(best) + estimate
            }
        }
    }
}

impl Simulation {
    /// What a bandit that chose `drawn` would have seen of the label. Classes count from 1.
    fn outcome(self, drawn: Ranked, label: Label) -> Option<Outcome> {
        let Label::Class(class) = label else { return None };
        let cost = if class == drawn.action + 1 { self.right_cost } else { self.wrong_cost };
        Some(Outcome { action: drawn.action, cost, probability: drawn.probability })
    }
}

/// Draws as Vowpal Wabbit's `--cbify` does, from a seed that counts the events.
fn draw_class(ranking: &mut [Ranked], state: &mut PredictState) -> Ranked {
    let seed = u64::from(murmur(b"vw", 0)).wrapping_add(state.simulated);
    state.simulated = state.simulated.wrapping_add(1);
    ranking[sample(ranking, Random(seed).uniform())]
}

/// Fills the empty list `scores` with each action's probability, in the actions' own order.
fn probabilities_by_action(ranking: &[Ranked], mut scores: Vec<f32>) -> Vec<f32> {
    scores.resize(ranking.len(), 0.0);
    for ranked in ranking {
        scores[ranked.action as usize] = ranked.probability;
    }
    scores
}

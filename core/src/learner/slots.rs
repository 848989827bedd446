//! Several slots: one decision for each, among the actions that the slots before it left.

use alloc::{boxed::Box, vec::Vec};

use super::pipeline::{Access, Solver};
use super::step::{DecisionStep, Feedback};
use super::{Buffers, PredictState, Prediction, Report};
use crate::config::{Config, Task};
use crate::data::FeatureHasher;
use crate::data::{Batch, Event, FeatureName, Outcome, Slot};
use crate::explore::{Ranked, Round};
use crate::features::Decision;
use crate::model::Query;
use crate::util::error::Fault;
use crate::util::namespace;

pub(super) struct Slots {
    step: DecisionStep,
    hasher: FeatureHasher,
    /// Whether each slot has its own actions, and all share one cost.
    is_slate: bool,
    /// How many of an event's first slots count in its loss.
    slots_in_loss: usize,
}

impl Slots {
    pub fn new(config: &Config) -> Self {
        let is_slate = config.task() == Task::Slates;
        Self {
            step: DecisionStep::new(config, true),
            hasher: FeatureHasher::new(config),
            is_slate,
            slots_in_loss: slots_in_loss(config),
        }
    }

    /// Adds the slot's number to the open row, as Vowpal Wabbit's feature `_id^indexN`.
    fn push_number(&self, number: usize, keeps_names: bool, rows: &mut Batch) {
        const PREFIX: usize = "index".len();
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).as_bytes();
        let mut name = *b"index00000000000000000000";
        let name = &mut name[..PREFIX + digits.len()];
        name[PREFIX..].copy_from_slice(digits);
        rows.push(self.hasher.hash(name, self.hasher.hash(b"_id", self.hasher.seed)), 1.0);
        if keeps_names {
            rows.push_name(FeatureName::new(b"_ccb_slot_index", name, b""));
        }
        rows.end_span(namespace::SLOT_ID);
    }

    fn loss(&self, event: &Event, rankings: &[Vec<Ranked>]) -> f32 {
        if !self.is_slate {
            return loss_of_slots(event, rankings, self.slots_in_loss);
        }
        // The pseudoinverse estimator (Swaminathan and others, 2017): the slate's cost, times the sum of the slots'
        // probability ratios less the number of slots plus 1.
        let mut ratios = 0.0;
        let mut cost = 0.0;
        for (outcome, ranked) in chosen(event, rankings) {
            ratios += ranked.weight / outcome.probability;
            cost = outcome.cost;
        }
        cost * (ratios - (rankings.len() - 1) as f32)
    }
}

impl Solver for Slots {
    fn solve(
        &self,
        mut learned: Access,
        event: &Event,
        state: &mut PredictState,
        buffers: &mut Buffers,
    ) -> Result<Report, Box<Fault>> {
        let may_skip_ranking = buffers.is_unobserved && self.step.may_skip_ranking && learned.can_learn();
        let Buffers { model, round: round_buffers, encoding, positions, taken, .. } = buffers;
        let rows = &mut encoding.rows;
        let mut rankings = buffers.prediction.take_slots();
        rankings.resize_with(event.slots.rows.len(), Vec::new);
        taken.clear();
        taken.resize(event.actions.len(), false);
        let mut terms = 0;
        for (number, (slot, ranking)) in event.slots.iter().zip(&mut rankings).enumerate() {
            ranking.clear();
            list_offered(&slot, taken, positions);
            if positions.is_empty() {
                continue;
            }
            rows.clear();
            push_context(event, &slot, rows);
            if state.numbers_slots {
                self.push_number(number, model.audit.is_some(), rows);
            }
            rows.end_row(slot.row.tag);
            for &action in &*positions {
                rows.push_row(&event.actions.get(action as usize));
            }

            let decision = Decision::of_rows(rows);
            let query = Query::new(decision, model);
            let mut round = Round {
                query,
                plain: decision,
                positions,
                importance: event.weight,
                replaces: event.replaces,
                is_on_policy: event.is_own_decision(),
                buffers: round_buffers,
            };
            let outcome = slot.outcome.and_then(|outcome| {
                let offered = positions.binary_search(&outcome.action).ok()?;
                Some(Outcome { action: offered as u32, ..outcome })
            });
            // A slot that is learned keeps its logged action, so only the loss could need its ranking.
            if let Some(outcome) = outcome
                && may_skip_ranking
                && (outcome.cost == 0.0 || number >= self.slots_in_loss)
            {
                terms += self.step.learn_unranked(&mut round, &mut learned, outcome, state);
                ranking.push(Ranked { action: outcome.action, ..Ranked::default() });
            } else {
                terms += self.step.play(&mut round, &mut learned, Feedback::Logged(outcome), state, ranking);
            }

            for ranked in &mut *ranking {
                ranked.action = positions[ranked.action as usize];
            }
            taken[ranking[0].action as usize] = true;
        }

        let has_outcome = event.slot_outcomes().any(|outcome| outcome.is_some());
        let loss = has_outcome.then(|| self.loss(event, &rankings));
        if self.is_slate {
            number_within_slots(event, &mut rankings);
        }
        buffers.prediction = Prediction::Slots(rankings);
        Ok(Report { loss, weight: event.weight, terms, ..Report::default() })
    }
}

/// How many of an event's first slots count in its loss.
pub(super) fn slots_in_loss(config: &Config) -> usize {
    if config.task() == Task::Slates || config.all_slots_loss { usize::MAX } else { 1 }
}

/// The estimated cost of the actions that were drawn for the `first` slots. A correction adds only what it changes.
pub(super) fn loss_of_slots(event: &Event, rankings: &[Vec<Ranked>], first: usize) -> f32 {
    let loss_of = |(outcome, ranked): (Outcome, &Ranked)| {
        let outcome = Outcome { cost: outcome.cost - event.replaces.unwrap_or(0.0), ..outcome };
        outcome.estimate(ranked.action) * ranked.weight * event.weight
    };
    chosen(event, &rankings[..first.min(rankings.len())]).map(loss_of).sum()
}

/// Each slot's outcome, if it has one, with the action that was drawn for it.
fn chosen<'a>(event: &Event<'a>, rankings: &'a [Vec<Ranked>]) -> impl Iterator<Item = (Outcome, &'a Ranked)> {
    event.slot_outcomes().zip(rankings).filter_map(|(outcome, ranking)| outcome.zip(ranking.first()))
}

/// Replaces `positions` with the actions that the slot allows and that are not `taken`.
pub(super) fn list_offered(slot: &Slot, taken: &[bool], positions: &mut Vec<u32>) {
    positions.clear();
    match slot.allowed {
        [] => positions.extend(0..taken.len() as u32),
        allowed => positions.extend_from_slice(allowed),
    }
    positions.retain(|&action| !taken[action as usize]);
}

/// Opens a row with the shared features and the slot's own.
pub(super) fn push_context(event: &Event, slot: &Slot, rows: &mut Batch) {
    rows.extend_spans(&event.shared);
    for span in slot.row.spans {
        rows.extend(&slot.row, span.range());
        rows.end_span(if span.namespace == namespace::DEFAULT { namespace::SLOT } else { span.namespace });
    }
}

/// Has each slot count its own actions from 0, as a slate's do.
fn number_within_slots(event: &Event, rankings: &mut [Vec<Ranked>]) {
    for (slot, ranking) in event.slots.iter().zip(rankings) {
        for ranked in ranking {
            ranked.action = slot.allowed.partition_point(|&action| action < ranked.action) as u32;
        }
    }
}

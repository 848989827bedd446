//! Several slots that are filled from one ranking, as the default policy does.
//!
//! A place that is seen less lowers every action's reward alike, so it changes no ranking, and counts only in learning.

use alloc::{boxed::Box, vec::Vec};

use super::pipeline::{Access, Solver};
use super::slots::{list_offered, loss_of_slots, push_context, slots_in_loss};
use super::step::draw;
use super::{Buffers, PredictState, Prediction, Report};
use crate::config::Config;
use crate::data::{Batch, Event, Slot};
use crate::explore::{Algorithm, Purpose, Ranked, Round, RoundBuffers, UpperConfidence};
use crate::features::Decision;
use crate::model::{ModelScratch, Query};
use crate::util::error::Fault;

pub(super) struct RankedSlots {
    algorithm: UpperConfidence,
    slots_in_loss: usize,
}

impl RankedSlots {
    pub fn new(config: &Config) -> Self {
        Self { algorithm: UpperConfidence::new(config), slots_in_loss: slots_in_loss(config) }
    }
}

impl Solver for RankedSlots {
    fn solve(
        &self,
        mut learned: Access,
        event: &Event,
        state: &mut PredictState,
        buffers: &mut Buffers,
    ) -> Result<Report, Box<Fault>> {
        let may_skip_ranking = buffers.is_unobserved && learned.can_learn();
        let Buffers { model, round: round_buffers, encoding, positions, taken, .. } = buffers;
        let mut rankings = buffers.prediction.take_slots();
        rankings.resize_with(event.slots.rows.len(), Vec::new);
        taken.clear();
        taken.resize(event.actions.len(), false);
        // Whether the buffers have the bounds for a slot that has no features of its own.
        let mut has_plain_bounds = false;
        let mut terms = 0;
        for (number, (slot, ranking)) in event.slots.iter().zip(&mut rankings).enumerate() {
            ranking.clear();
            list_offered(&slot, taken, positions);
            if positions.is_empty() {
                continue;
            }
            let outcome = slot.outcome.filter(|outcome| positions.binary_search(&outcome.action).is_ok());
            let counts_in_loss = number < self.slots_in_loss && outcome.is_some_and(|it| it.cost != 0.0);
            let needs_ranking = !may_skip_ranking || counts_in_loss && !event.is_on_policy;
            let known = outcome.map(|it| it.action).or((positions.len() == 1).then(|| positions[0]));
            if let Some(action) = known.filter(|_| !needs_ranking) {
                let weight = outcome.map_or(0.0, |it| it.probability);
                ranking.push(Ranked { action, weight, ..Ranked::default() });
            } else {
                if !has_plain_bounds || !slot.row.is_empty() {
                    let decision = decision_for(event, &slot, &mut encoding.rows);
                    let round = &mut round_of(decision, event, model, round_buffers);
                    terms += self.algorithm.rank(round, learned.get(), Purpose::Predict, ranking);
                    has_plain_bounds = slot.row.is_empty();
                }
                // A slot that lists its own actions does not share them with the next.
                let open_slots = if slot.allowed.is_empty() { event.slots.rows.len() - number } else { 1 };
                self.algorithm.rank_slot(learned.get(), round_buffers, positions, open_slots, ranking);
                let logged = outcome.filter(|_| learned.can_learn());
                let first =
                    logged.and_then(|logged| ranking.iter().position(|it| it.action == logged.action));
                let first = first.unwrap_or_else(|| draw(ranking, slot.row.tag, state));
                ranking[..=first].rotate_right(1);
            }
            taken[ranking[0].action as usize] = true;

            if let (Some(outcome), Some(learned)) = (outcome, learned.get_mut()) {
                let decision = decision_for(event, &slot, &mut encoding.rows);
                let round = &mut round_of(decision, event, model, round_buffers);
                self.algorithm.learn_in_place(round, learned, outcome, number as u32);
            }
        }

        let has_outcome = event.slot_outcomes().any(|outcome| outcome.is_some());
        let loss = has_outcome.then(|| loss_of_slots(event, &rankings, self.slots_in_loss));
        buffers.prediction = Prediction::Slots(rankings);
        Ok(Report { loss, weight: event.weight, terms, ..Report::default() })
    }
}

/// The event's decision, with the slot's own features in its context.
fn decision_for<'a>(event: &Event<'a>, slot: &Slot, rows: &'a mut Batch) -> Decision<'a> {
    if slot.row.is_empty() {
        return Decision::of(event);
    }
    rows.clear();
    push_context(event, slot, rows);
    rows.end_row(&[]);
    Decision { shared: rows.rows().get(0), actions: event.actions }
}

fn round_of<'a>(
    decision: Decision<'a>,
    event: &Event,
    scratch: &'a mut ModelScratch,
    buffers: &'a mut RoundBuffers,
) -> Round<'a> {
    Round {
        query: Query::new(decision, scratch).for_slots(event.slots.rows.len()),
        plain: decision,
        positions: &[],
        importance: event.weight,
        replaces: event.replaces,
        is_on_policy: event.is_own_decision(),
        buffers,
    }
}

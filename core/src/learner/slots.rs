//! Several slots: one decision for each, among the actions that the slots before it left.

use alloc::vec::Vec;

use super::{Access, Plan, PredictState, Prediction, Report, Space};
use crate::config::Task;
use crate::data::{Batch, Event, FeatureName, Outcome, Slot};
use crate::explore::{Ranked, Round};
use crate::features::Decision;
use crate::model::linear::Engine;
use crate::util::namespace;

impl Plan {
    pub(crate) fn fill_slots(
        &self,
        mut model: Access,
        event: &Event,
        state: &mut PredictState,
        space: &mut Space,
    ) -> Report {
        let may_skip = space.is_unobserved && self.may_skip_ranking && model.get_mut().is_some();
        let Space { linear, bandit, rows, positions, taken, .. } = space;
        let mut rankings = space.prediction.take_slots();
        rankings.resize_with(event.slots.rows.len(), Vec::new);
        taken.clear();
        taken.resize(event.actions.len(), false);
        let mut terms = 0;
        for (number, (slot, ranking)) in event.slots.iter().zip(&mut rankings).enumerate() {
            positions.clear();
            match slot.allowed {
                [] => positions.extend(0..taken.len() as u32),
                allowed => positions.extend_from_slice(allowed),
            }
            positions.retain(|&action| !taken[action as usize]);
            if positions.is_empty() {
                ranking.clear();
                continue;
            }
            rows.clear();
            self.push_context(
                event,
                &slot,
                Some(number).filter(|_| state.numbers_slots),
                linear.audit.is_some(),
                rows,
            );
            positions.iter().for_each(|&action| rows.push_row(&event.actions.get(action as usize)));
            let decision =
                Decision { shared: rows.rows().get(0), actions: rows.rows().slice(1..1 + positions.len()) };
            let outcome = slot.outcome.and_then(|outcome| {
                Some(Outcome { action: positions.binary_search(&outcome.action).ok()? as u32, ..outcome })
            });
            let (engine, rules, importance) =
                (Engine { regressor: &self.regressor, work: linear }, &self.bandit, event.weight);
            let mut round = Round {
                engine,
                rules,
                decision,
                plain: decision,
                positions,
                importance,
                buffers: bandit,
                terms: 0,
                is_audited: false,
                loaded: None,
            };
            // A slot that is learned keeps its logged action, so only the loss could need its ranking.
            if let Some(outcome) = outcome
                && may_skip
                && (outcome.cost == 0.0 || number >= self.slots_in_loss())
            {
                terms += self.learn_unranked(&mut round, &mut model, outcome, state);
                ranking.clear();
                ranking.push(Ranked { action: outcome.action, ..Ranked::default() });
            } else {
                terms += self.play(&mut round, &mut model, outcome, state, ranking);
            }
            ranking.iter_mut().for_each(|ranked| ranked.action = positions[ranked.action as usize]);
            taken[ranking[0].action as usize] = true;
        }
        let loss =
            event.slot_outcomes().any(|outcome| outcome.is_some()).then(|| self.slots_loss(event, &rankings));
        if self.task == Task::Slates {
            // A slate's slots each count their own actions from 0.
            for (slot, ranking) in event.slots.iter().zip(&mut rankings) {
                ranking.iter_mut().for_each(|ranked| {
                    ranked.action = slot.allowed.partition_point(|&a| a < ranked.action) as u32
                });
            }
        }
        space.prediction = Prediction::Slots(rankings);
        Report { loss, weight: event.weight, terms, ..Report::default() }
    }

    /// The shared features with the slot's own, and with its number.
    fn push_context(
        &self,
        event: &Event,
        slot: &Slot,
        number: Option<usize>,
        keeps_names: bool,
        rows: &mut Batch,
    ) {
        rows.extend_spans(&event.shared);
        for span in slot.row.spans {
            rows.extend(&slot.row, span.range());
            rows.end_span(if span.namespace == namespace::DEFAULT {
                namespace::SLOT
            } else {
                span.namespace
            });
        }
        if let Some(number) = number {
            let (mut name, mut digits) = (*b"index00000000000000000000", itoa::Buffer::new());
            let digits = digits.format(number as u64).as_bytes();
            let name = &mut name[..5 + digits.len()];
            name[5..].copy_from_slice(digits);
            rows.push(self.hasher.hash(name, self.hasher.hash(b"_id", self.hasher.seed)), 1.0);
            if keeps_names {
                rows.push_name(FeatureName::new(b"_ccb_slot_index", name, b""));
            }
            rows.end_span(namespace::SLOT_ID);
        }
        rows.end_row(slot.row.tag);
    }

    fn slots_in_loss(&self) -> usize {
        if self.task == Task::Slots && !self.all_slots_loss { 1 } else { usize::MAX }
    }

    fn slots_loss(&self, event: &Event, rankings: &[Vec<Ranked>]) -> f32 {
        let slots = event.slot_outcomes().zip(rankings).take(self.slots_in_loss());
        let chosen = slots.filter_map(|(outcome, ranking)| outcome.zip(ranking.first()));
        if self.task == Task::Slots {
            return chosen
                .map(|(outcome, ranked)| outcome.estimate(ranked.action) * ranked.weight * event.weight)
                .sum();
        }
        // The pseudoinverse estimator (Swaminathan and others, 2017).
        let (ratios, cost) = chosen.fold((0.0, 0.0), |(ratios, _), (outcome, ranked)| {
            (ratios + ranked.weight / outcome.probability, outcome.cost)
        });
        cost * (ratios - (rankings.len() - 1) as f32)
    }
}

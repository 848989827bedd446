//! What each field does to a model's estimates, found by leaving fields out. It needs no named weights, so it serves
//! every model. The events must come from a parser that keeps names.

use alloc::{boxed::Box, string::String, vec, vec::Vec};

use serde::Serialize;

use super::{Learner, Scratch};
use crate::data::{Batch, Event, FeatureName, Row};
use crate::model::{Contribution, Heads};
use crate::util::error::Fault;
use crate::util::math::sqrtf;
use crate::util::random::Random;
use crate::util::sort::Sorter;

/// The fields that are told apart. The last stands for all further ones.
const MAX_FIELDS: usize = 128;
/// The orders in which fields are added. Each is also taken backwards, which is exact for the crosses of two fields.
const ORDERS: usize = 4;

/// How much a field bears on the choice.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldImportance {
    /// Its path. That of an action's field starts with `action.`.
    pub name: String,
    /// The standard deviation, among the actions of a decision, of what it adds to their expected rewards.
    pub importance: f32,
}

/// The fields of a context and of some actions.
struct Fields<'a> {
    event: Event<'a>,
    /// The actions whose rows are copied, in that order.
    actions: Vec<usize>,
    list: Vec<Field<'a>>,
    /// The field of each feature: the context's first, and then those of each action that has fields.
    of_features: Vec<usize>,
}

struct Field<'a> {
    /// The name of its first feature.
    name: &'a FeatureName,
    is_of_action: bool,
    is_present: bool,
}

impl FieldImportance {
    /// The fields that bear on the choice, the most important first, from the sums of their `squares` over so many
    /// `decisions`.
    pub(crate) fn from_squares(mut squares: Vec<Self>, decisions: usize) -> Vec<Self> {
        let mut order: Vec<(usize, f32)> = squares.iter().map(|field| field.importance).enumerate().collect();
        Sorter::default().sort(&mut order, |(_, square)| -square);
        // What is smaller is the rounding of a field that moves all actions alike.
        let least = 1e-8 * order.first().map_or(0.0, |(_, square)| *square);
        let field_of = |&(field, square): &(usize, f32)| Self {
            name: core::mem::take(&mut squares[field].name),
            importance: sqrtf(square / decisions as f32),
        };
        order.iter().filter(|(_, square)| *square > least).map(field_of).collect()
    }
}

impl Learner {
    /// Each field's Shapley value in the score of the action `choice`, and as `Constant` the score without any field.
    pub(super) fn attribute(&self, event: &Event, choice: usize) -> Result<Vec<Contribution>, Box<Fault>> {
        let mut scorer = Scorer::new(self);
        let score = *scorer.costs(event)?.get(choice).ok_or(Fault::NothingToExplain)?;
        // One other action stays as it is, since a model may tell an action by how it differs from the rest.
        let count = event.actions.len();
        let (actions, scored) = match count {
            1 => (vec![0], choice),
            _ => (vec![choice, (choice + 1) % count], 0),
        };
        let mut fields = Fields::new(event, actions, 1);
        let mut effects = vec![0.0; fields.list.len()];
        let mut order: Vec<usize> = (0..effects.len()).collect();
        let mut random = Random(1);
        for turn in 0..2 * ORDERS {
            if turn % 2 == 1 {
                order.reverse();
            } else {
                for last in 1..order.len() {
                    order.swap(last, ((random.uniform() * (last + 1) as f32) as usize).min(last));
                }
            }
            fields.list.iter_mut().for_each(|field| field.is_present = false);
            let mut before = scorer.costs_of(&fields)?[scored];
            for &field in &order {
                fields.list[field].is_present = true;
                let after = scorer.costs_of(&fields)?[scored];
                effects[field] += (after - before) / (2 * ORDERS) as f32;
                before = after;
            }
        }

        let mut terms: Vec<(usize, f32)> = effects.iter().copied().enumerate().collect();
        terms.push((MAX_FIELDS, score - effects.iter().sum::<f32>()));
        Sorter::default().sort(&mut terms, |(_, effect)| -effect.abs());
        let contribution = |&(field, weight): &(usize, f32)| {
            let name = if field == MAX_FIELDS { "Constant".into() } else { fields.name(field, true) };
            Contribution { name, value: 1.0, weight }
        };
        Ok(terms.iter().map(contribution).collect())
    }

    /// Adds the square of each field's importance in one decision to `squares`.
    pub(crate) fn add_importances(
        &self,
        event: &Event,
        squares: &mut Vec<FieldImportance>,
    ) -> Result<(), Box<Fault>> {
        let mut scorer = Scorer::new(self);
        let whole = scorer.costs(event)?.to_vec();
        let count = event.actions.len();
        let mut fields = Fields::new(event, (0..count).collect(), count);
        // The one row of numbered actions is their context.
        fields.list.iter_mut().for_each(|field| field.is_of_action &= self.task().is_multiline());
        for field in 0..fields.list.len() {
            fields.list[field].is_present = false;
            let without = scorer.costs_of(&fields)?;
            fields.list[field].is_present = true;
            let changes = || whole.iter().zip(without).map(|(with, without)| with - without);
            let mean = changes().sum::<f32>() / whole.len() as f32;
            let importance =
                changes().map(|change| (change - mean) * (change - mean)).sum::<f32>() / whole.len() as f32;
            let name = fields.name(field, false);
            match squares.iter_mut().find(|known| known.name == name) {
                Some(known) => known.importance += importance,
                None => squares.push(FieldImportance { name, importance }),
            }
        }
        Ok(())
    }
}

impl<'a> Fields<'a> {
    /// The fields of the context and of the first `with_fields` of `actions`. All are present.
    fn new(event: &Event<'a>, actions: Vec<usize>, with_fields: usize) -> Self {
        let mut fields = Self { event: *event, actions, list: Vec::new(), of_features: Vec::new() };
        fields.add(event.shared, false);
        for at in 0..with_fields {
            fields.add(event.actions.get(fields.actions[at]), true);
        }
        fields
    }

    fn add(&mut self, row: Row<'a>, is_of_action: bool) {
        for name in row.names {
            let is_same = |field: &Field| {
                field.is_of_action == is_of_action
                    && field.name.field_and_word().0 == name.field_and_word().0
                    && field.name.namespace == name.namespace
            };
            let known = self.list.iter().rposition(is_same);
            if known.is_none() && self.list.len() < MAX_FIELDS {
                self.list.push(Field { name, is_of_action, is_present: true });
            }
            self.of_features.push(known.unwrap_or(self.list.len() - 1));
        }
    }

    fn name(&self, field: usize, with_value: bool) -> String {
        let Field { name, is_of_action, .. } = self.list[field];
        if field + 1 == MAX_FIELDS {
            return "(other fields)".into();
        }
        let mut text = String::from(if is_of_action { "action." } else { "" });
        if with_value {
            name.push_to(&mut text);
        } else {
            FeatureName { name: name.field_and_word().0.into(), text_value: String::new(), ..name.clone() }
                .push_to(&mut text);
        }
        text
    }

    /// Replaces the rows of `batch` with the context and the actions, without the fields that are not present.
    fn copy_to(&self, batch: &mut Batch) {
        batch.clear();
        let actions = self.actions.iter().map(|&action| self.event.actions.get(action));
        let mut first = 0;
        for row in [self.event.shared].into_iter().chain(actions) {
            let mut unnamed = row;
            unnamed.names = &[];
            for span in row.spans {
                for at in span.range() {
                    if self.of_features.get(first + at).is_none_or(|&field| self.list[field].is_present) {
                        batch.extend(&unnamed, at..at + 1);
                    }
                }
                batch.end_span(span.namespace);
            }
            batch.end_row(&[]);
            first += row.len();
        }
    }
}

/// Estimates the costs of decisions, in memory that it reuses.
struct Scorer<'a> {
    learner: &'a Learner,
    scratch: Scratch,
    rows: Batch,
    costs: Vec<f32>,
}

impl<'a> Scorer<'a> {
    fn new(learner: &'a Learner) -> Self {
        Self { learner, scratch: Scratch::default(), rows: Batch::default(), costs: Vec::new() }
    }

    fn costs(&mut self, event: &Event) -> Result<&[f32], Box<Fault>> {
        let Self { learner, scratch, costs, .. } = self;
        costs.clear();
        learner.pipeline.query(&Event::decision(event.shared, event.actions), scratch, &mut |query| {
            learner.learned.model.estimate(query, Heads::one(0), costs);
        })?;
        Ok(costs)
    }

    fn costs_of(&mut self, fields: &Fields) -> Result<&[f32], Box<Fault>> {
        let mut batch = core::mem::take(&mut self.rows);
        fields.copy_to(&mut batch);
        let rows = batch.rows();
        self.costs(&Event::decision(rows.get(0), rows.slice(1..rows.len())))?;
        self.rows = batch;
        Ok(&self.costs)
    }
}

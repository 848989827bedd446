//! Predictions as a table. A bandit's has a row for each action of each event.

use alloc::{borrow::Cow, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Learner, Prediction, Scratch};
use crate::config::Task;
use crate::data::{Batch, Event, Ranked, Role};
use crate::util::number::{self, push_integer, push_str, round_trip_text};

/// How a run writes its predictions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PredictionForm {
    /// As Vowpal Wabbit does.
    #[default]
    Lines,
    /// As CSV, under [`Learner::prediction_table_header`].
    Csv,
    /// As [`PredictionRow`]s in postcard's encoding.
    Rows {
        /// The most actions of each ranking.
        top: usize,
    },
}

/// Which parts of a [`PredictionRow`] a learner fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PredictionColumns {
    /// The score, which is a regression's value.
    Value,
    /// The class, and the score of each.
    Class,
    /// The action, its probability and its score.
    Action,
    /// Those and the slot.
    Slot,
}

/// One row of the table.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PredictionRow<'a> {
    /// The event's line in the input.
    pub line: u64,
    /// The event's tag, or the action's own.
    pub tag: &'a [u8],
    /// It counts from 0.
    pub slot: u32,
    /// The action or the class.
    #[serde(borrow)]
    pub choice: Choice<'a>,
    /// How likely the policy is to take the action.
    pub probability: f32,
    /// The estimated reward, or a regression's value.
    pub score: f32,
    /// See [`Prediction::Class`].
    pub class_scores: Cow<'a, [f32]>,
}

/// What the input calls an action or a class.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Choice<'a> {
    /// Its name.
    Name(&'a [u8]),
    /// Its number, or else its position from 1.
    Number(u32),
}

impl Default for Choice<'_> {
    fn default() -> Self {
        Self::Number(0)
    }
}

/// An event of a run, with where it is.
#[derive(Clone, Copy)]
pub(crate) struct PlacedEvent<'a> {
    pub event: &'a Event<'a>,
    pub batch: &'a Batch,
    /// The lines of the input before the batch.
    pub lines_before: u64,
}

#[doc(hidden)]
impl Learner {
    /// The header of the CSV that its predictions can be written as, if it makes one decision for each event.
    pub fn prediction_table_header(&self) -> Option<&'static str> {
        (self.prediction_columns() == PredictionColumns::Action)
            .then_some("line,tag,action,probability,score\n")
    }

    pub fn prediction_columns(&self) -> PredictionColumns {
        match self.task() {
            Task::Regression => PredictionColumns::Value,
            Task::Multiclass { .. } | Task::Simulated { .. } => PredictionColumns::Class,
            Task::Actions | Task::Numbered { .. } => PredictionColumns::Action,
            Task::Slots | Task::Slates => PredictionColumns::Slot,
        }
    }
}

impl Learner {
    /// Appends the prediction that is in `scratch`, in the form that it asks for.
    #[inline]
    pub(crate) fn write_prediction_in_form(&self, placed: PlacedEvent, scratch: &Scratch, out: &mut Vec<u8>) {
        match scratch.prediction_form {
            PredictionForm::Lines => self.write_prediction(placed.event, scratch, out),
            PredictionForm::Csv => {
                self.for_each_row(placed, scratch.prediction(), usize::MAX, &mut |row| push_row(out, row))
            }
            PredictionForm::Rows { top } => {
                self.for_each_row(placed, scratch.prediction(), top, &mut |row| {
                    *out = postcard::to_extend(row, core::mem::take(out)).unwrap_or_default();
                })
            }
        }
    }

    fn for_each_row(
        &self,
        placed: PlacedEvent,
        prediction: &Prediction,
        top: usize,
        each: &mut dyn FnMut(&PredictionRow),
    ) {
        let line = placed.lines_before + placed.event.line;
        let of_event = PredictionRow { line, tag: placed.event.tag(), ..PredictionRow::default() };
        let rankings = match prediction {
            &Prediction::Value(score) => return each(&PredictionRow { score, ..of_event }),
            Prediction::Class { class, scores } => {
                let name = self.config.named_labels.as_ref().and_then(|names| names.name_of(*class));
                let name = name.or_else(|| word_of(placed.batch, self, class.checked_sub(1)?));
                let choice = name.map_or(Choice::Number(*class), |name| Choice::Name(name.as_bytes()));
                return each(&PredictionRow { choice, class_scores: scores.into(), ..of_event });
            }
            Prediction::Ranking(ranking) => core::slice::from_ref(ranking),
            Prediction::Slots(rankings) => rankings,
        };
        for (slot, ranking) in (0..).zip(rankings) {
            for ranked in ranking.iter().take(top) {
                each(&PredictionRow { line, slot, ..self.row_of_action(placed, ranked) });
            }
        }
    }

    fn row_of_action<'a>(
        &'a self,
        PlacedEvent { event, batch, .. }: PlacedEvent<'a>,
        ranked: &Ranked,
    ) -> PredictionRow<'a> {
        let Ranked { action, probability, score, .. } = *ranked;
        // A slate counts the actions of each slot by themselves.
        let has_row = matches!(self.task(), Task::Actions | Task::Slots) && !event.names_action;
        let own_tag = if has_row { event.actions.get(action as usize).tag } else { &[] };
        let is_listed =
            batch.notes.table.as_ref().is_some_and(|table| table.roles.column_of(Role::Actions).is_some());
        let name = match self.task() {
            Task::Numbered { .. } => word_of(batch, self, action).map(str::as_bytes),
            _ if event.names_action => self.conventions.catalogue.row(action).map(|row| row.tag),
            _ => Some(own_tag).filter(|name| is_listed && !name.is_empty()),
        };
        let tag = match own_tag {
            _ if event.names_action || has_row && (is_listed || own_tag.is_empty()) => event.shared.tag,
            [] => event.tag(),
            _ => own_tag,
        };
        let table = batch.notes.table.as_ref().or(self.conventions.table.as_ref());
        let counts_from_zero =
            table.is_some_and(|table| table.roles.actions_from_zero) && (is_listed || !has_row);
        let choice = name.map_or(Choice::Number(action + u32::from(!counts_from_zero)), Choice::Name);
        // Subtracting from 0 keeps a cost of 0 from becoming a reward of -0.
        PredictionRow { tag, choice, probability, score: 0.0 - score, ..PredictionRow::default() }
    }
}

/// The word that a table has for the numbered action or class at this `position`.
fn word_of<'a>(batch: &'a Batch, learner: &'a Learner, position: u32) -> Option<&'a str> {
    let table = batch.notes.table.as_ref().or(learner.conventions.table.as_ref())?;
    table.roles.choices.get(position as usize).map(|word| word.trim())
}

fn push_row(out: &mut Vec<u8>, row: &PredictionRow) {
    push_integer(out, row.line);
    out.push(b',');
    push_cell(out, row.tag);
    out.push(b',');
    match row.choice {
        Choice::Name(name) => push_cell(out, name),
        Choice::Number(number) => push_integer(out, number),
    }
    for figure in [row.probability, row.score] {
        out.push(b',');
        push_str(out, &round_trip_text(figure));
    }
    out.push(b'\n');
}

/// Appends a cell of text. One that a spreadsheet would take for a formula gets an apostrophe before it.
fn push_cell(out: &mut Vec<u8>, text: &[u8]) {
    let is_number = number::parse(text).is_some();
    let is_formula = matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', _, ..]) && !is_number;
    let needs_quotes = text.iter().any(|byte| matches!(byte, 0..b' ' | b',' | b';' | b'"'));
    out.extend(needs_quotes.then_some(b'"'));
    out.extend(is_formula.then_some(b'\''));
    for &byte in text {
        out.extend((byte == b'"').then_some(b'"'));
        out.push(byte);
    }
    out.extend(needs_quotes.then_some(b'"'));
}

//! The fields of an object that start with `_` and make its label.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use super::tokens::{PaddedText, Token, Tokenizer};
use crate::config::Task;
use crate::data::Outcome;
use crate::format::label_builder::{LabelBuilder, RowKind, SlotLabel};
use crate::format::text;
use crate::util::error::Fault;

/// What one row's fields have said so far. They may come in any order.
pub(super) struct RowLabel<'a> {
    pub kind: RowKind,
    pub tag: PaddedText<'a>,
    /// A label in the text format.
    words: Option<PaddedText<'a>>,
    pub numbers: LabelNumbers,
    allowed: Range<usize>,
    /// DSJSON has the slots' outcomes apart from the slots.
    pub slot_outcomes: Option<Vec<Option<Outcome>>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct LabelNumbers {
    target: Option<f64>,
    weight: Option<f64>,
    initial: Option<f64>,
    /// `_label_Action`, which counts from 1.
    pub action: Option<f64>,
    /// `_labelIndex`, which counts from 0.
    pub index: Option<f64>,
    pub cost: Option<f64>,
    pub probability: Option<f64>,
    slot: Option<f64>,
    ranking_length: usize,
    probabilities_length: usize,
}

impl<'a> RowLabel<'a> {
    pub fn new(kind: RowKind) -> Self {
        Self {
            kind,
            tag: PaddedText::default(),
            words: None,
            numbers: LabelNumbers::default(),
            allowed: 0..0,
            slot_outcomes: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_none() && self.numbers == LabelNumbers::default()
    }

    pub fn read_field(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        key: &[u8],
        labels: &mut LabelBuilder,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let numbers = &mut self.numbers;
        match key {
            b"_label" => match tokens.value()? {
                Token::Null => {}
                Token::Number(target) => numbers.target = Some(target),
                Token::Text(words) => self.words = Some(words),
                Token::Object => {
                    while let Some(name) = tokens.key()? {
                        *numbers.named(&name)? = read_number(tokens, &name)?;
                    }
                }
                _ => return Err(Fault::field(key, "a number, a string or an object").into()),
            },
            _ if key.eq_ignore_ascii_case(b"_labelIndex") => numbers.index = read_number(tokens, key)?,
            [b'_', b'l', b'a', b'b', b'e', b'l', b'_', name @ ..] => {
                *numbers.named(name)? = read_number(tokens, key)?
            }
            b"_tag" => match tokens.value()? {
                Token::Text(tag) => self.tag = tag,
                Token::Null => {}
                _ => return Err(Fault::field(key, "a string").into()),
            },
            b"_slot_id" if self.kind == RowKind::Action => numbers.slot = read_number(tokens, key)?,
            b"_a" if self.kind == RowKind::Slot => read_numbers(tokens, key, |action| {
                numbers.index.get_or_insert(action);
                numbers.ranking_length += 1;
                Ok(())
            })?,
            b"_p" if self.kind == RowKind::Slot => read_numbers(tokens, key, |probability| {
                numbers.probability.get_or_insert(probability);
                numbers.probabilities_length += 1;
                Ok(())
            })?,
            b"_inc" if self.kind == RowKind::Slot => {
                let start = labels.allowed.len();
                read_numbers(tokens, key, |action| {
                    whole(action, "_inc").map(|action| labels.allowed.push(action))
                })?;
                self.allowed = start..labels.allowed.len();
            }
            _ => tokens.skip(depth)?,
        }
        Ok(())
    }

    pub fn apply_to_action(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        self.apply_words(labels)?;
        if let Some(outcome) = self.numbers.outcome(Some(labels.actions.into()), "")? {
            labels.set_outcome(outcome)?;
        }
        if let Some(slot) = self.numbers.slot {
            labels.slot_of_action.push(whole(slot, "_slot_id")?);
        }
        labels.actions += 1;
        labels.check_size()
    }

    pub fn apply_to_slot(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        if self.words.is_some() {
            return self.apply_words(labels);
        }
        let outcome = self.slot_outcome(labels.rules.task)?;
        labels.slots.push(SlotLabel { outcome, allowed: self.allowed.clone() });
        labels.check_size()
    }

    pub fn slot_outcome(&self, task: Task) -> Result<Option<Outcome>, Box<Fault>> {
        let mut numbers = self.numbers;
        if numbers.ranking_length != numbers.probabilities_length {
            return Err(Fault::field(b"_p", "as long as `_a`").into());
        }
        if task == Task::Slates {
            // The cost is the whole slate's.
            numbers.cost = numbers.index.map(|_| 0.0);
        }
        numbers.outcome(numbers.index, "_a")
    }

    pub fn apply_to_event(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        let (numbers, task) = (&self.numbers, labels.rules.task);
        let is_for_bandit = numbers.cost.or(numbers.probability).is_some();
        if task.is_multiline() && self.words.is_some() {
            return Err(Fault::field(b"_label", "on the action that was taken").into());
        }
        self.apply_words(labels)?;
        match (task, numbers.target) {
            (Task::Regression | Task::Multiclass { .. } | Task::Simulated { .. }, _) if is_for_bandit => {
                return Err(
                    Fault::Label("a cost and a probability need a bandit, such as --cb_explore_adf").into()
                );
            }
            (Task::Regression, Some(target)) => {
                labels.set_target(target as f32, numbers.initial.unwrap_or(0.0) as f32)?
            }
            (Task::Multiclass { .. } | Task::Simulated { .. }, Some(class)) => {
                labels.set_class(whole(class, "_label")?)?
            }
            (_, Some(_)) => {
                return Err(Fault::field(b"_label", "a cost and a probability, for a bandit").into());
            }
            (Task::Numbered { actions }, None) => {
                let outcome = numbers.outcome(numbers.action, "_label_Action")?;
                outcome.map_or(Ok(()), |outcome| labels.set_numbered_outcome(outcome, actions))?;
            }
            (Task::Actions, None) => {
                numbers
                    .outcome(numbers.index, "_labelIndex")?
                    .map_or(Ok(()), |outcome| labels.set_outcome(outcome))?;
            }
            (Task::Slots, None) if labels.slots.is_empty() => {
                let index = numbers.index.or(numbers.action.map(|action| action - 1.0));
                labels
                    .slots
                    .push(SlotLabel { outcome: numbers.outcome(index, "_labelIndex")?, allowed: 0..0 });
            }
            (Task::Slates, None) => labels.slate_cost = numbers.cost.map(|cost| cost as f32),
            _ => {}
        }
        if let Some(outcomes) = &self.slot_outcomes {
            if outcomes.len() != labels.slots.len() {
                return Err(Fault::field(b"_outcomes", "as long as `_slots`").into());
            }
            labels.slots.iter_mut().zip(outcomes).for_each(|(slot, outcome)| slot.outcome = *outcome);
        }
        if task.has_slots() && labels.is_labelled() {
            return Err(Fault::Label("with slots, the slots have the labels and not the actions").into());
        }
        numbers.weight.map_or(Ok(()), |weight| labels.set_weight(labels.weight * weight as f32))
    }

    fn apply_words(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        let expected = if self.kind == RowKind::Slot { RowKind::Slot } else { RowKind::Action };
        match &self.words {
            Some(words)
                if !words.trim_ascii().is_empty() && text::label::read(words, labels)? != expected =>
            {
                Err(Fault::malformed(words, "a label for this object").into())
            }
            _ => Ok(()),
        }
    }
}

impl LabelNumbers {
    fn named(&mut self, name: &[u8]) -> Result<&mut Option<f64>, Box<Fault>> {
        let Self { target, weight, initial, action, cost, probability, .. } = self;
        let fields = [
            ("label", target),
            ("weight", weight),
            ("initial", initial),
            ("action", action),
            ("cost", cost),
            ("probability", probability),
        ];
        let field = fields.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known.as_bytes()));
        let expected = "a part of a label: Label, Weight, Initial, Action, Cost or Probability";
        field.map(|(_, number)| number).ok_or_else(|| Fault::malformed(name, expected).into())
    }

    fn outcome(&self, action: Option<f64>, action_field: &str) -> Result<Option<Outcome>, Box<Fault>> {
        match (self.cost, self.probability, action) {
            // A decision whose reward is not in yet.
            (None, ..) => Ok(None),
            (Some(_), None, _) => Err(Fault::Label("the label has a cost and no probability").into()),
            (Some(_), _, None) => Err(Fault::field(action_field.as_bytes(), "given with a cost").into()),
            (Some(cost), Some(probability), Some(action)) => Ok(Some(Outcome {
                action: whole(action, action_field)?,
                cost: cost as f32,
                probability: probability as f32,
            })),
        }
    }
}

pub(super) fn read_number<'a>(
    tokens: &mut impl Tokenizer<'a>,
    key: &[u8],
) -> Result<Option<f64>, Box<Fault>> {
    match tokens.value()? {
        Token::Number(value) if value.is_finite() => Ok(Some(value)),
        Token::Null => Ok(None),
        _ => Err(Fault::field(key, "a finite number").into()),
    }
}

/// An array of numbers, or one alone.
pub(super) fn read_numbers<'a>(
    tokens: &mut impl Tokenizer<'a>,
    key: &[u8],
    mut each: impl FnMut(f64) -> Result<(), Box<Fault>>,
) -> Result<(), Box<Fault>> {
    match tokens.value()? {
        Token::Null => {}
        Token::Number(value) => each(value)?,
        Token::Array => {
            while tokens.has_item()? {
                read_number(tokens, key)?.map_or(Ok(()), &mut each)?;
            }
        }
        _ => return Err(Fault::field(key, "an array of numbers").into()),
    }
    Ok(())
}

pub(super) fn whole(value: f64, field: &str) -> Result<u32, Box<Fault>> {
    if f64::from(value as u32) == value {
        Ok(value as u32)
    } else {
        Err(Fault::field(field.as_bytes(), "a whole number, 0 or more").into())
    }
}

//! The fields of an object that start with `_` and make its label.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use super::tokens::{PaddedText, Token, Tokenizer};
use crate::config::Task;
use crate::data::Outcome;
use crate::format::label_builder::{LabelBuilder, RowKind, SlotLabel};
use crate::format::text;
use crate::util::error::Fault;
use crate::util::number::parse_prefix;

/// What one row's fields have said about its label so far. They may come in any order.
pub(super) struct RowLabel<'a> {
    pub kind: RowKind,
    pub tag: PaddedText<'a>,
    /// A `_label` that is a string, in the text format.
    text_label: Option<PaddedText<'a>>,
    pub numbers: LabelNumbers,
    /// Where the actions of a slot's `_inc` are in [`LabelBuilder::allowed`].
    allowed: Range<usize>,
    /// DSJSON's `_outcomes`, which holds the slots' outcomes apart from the slots.
    pub slot_outcomes: Option<Vec<Option<Outcome>>>,
}

/// The parts of a label that are numbers, each as it was written.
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
    /// An action's `_slot_id`.
    slot: Option<f64>,
    /// The length of a slot's `_a`, whose first number is the index.
    ranking_length: usize,
    /// The length of a slot's `_p`, whose first number is the probability.
    probabilities_length: usize,
}

impl<'a> RowLabel<'a> {
    pub fn new(kind: RowKind) -> Self {
        Self {
            kind,
            tag: PaddedText::default(),
            text_label: None,
            numbers: LabelNumbers::default(),
            allowed: 0..0,
            slot_outcomes: None,
        }
    }

    /// Whether no field has given a part of a label. A tag is not one.
    pub fn is_empty(&self) -> bool {
        self.text_label.is_none() && self.numbers == LabelNumbers::default()
    }

    /// Reads the value of `key`, which is inside `depth` objects and arrays. It is skipped if it is no part
    /// of a label. An event has few such fields, so one copy of this serves every tokenizer.
    pub fn read_field(
        &mut self,
        tokens: &mut dyn Tokenizer<'a>,
        key: &[u8],
        labels: &mut LabelBuilder,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let numbers = &mut self.numbers;
        match key {
            b"_label" => match tokens.value()? {
                Token::Null => {}
                Token::Number(target) => numbers.target = Some(target),
                Token::Text(text_label) => self.text_label = Some(text_label),
                Token::Object => {
                    while let Some(name) = tokens.key()? {
                        *numbers.named(&name)? = read_number(tokens, &name)?;
                    }
                }
                _ => return Err(Fault::field(key, "a number, a string or an object").into()),
            },
            _ if key.eq_ignore_ascii_case(b"_labelIndex") => numbers.index = read_number(tokens, key)?,
            _ if key.starts_with(b"_label_") => {
                *numbers.named(&key[b"_label_".len()..])? = read_number(tokens, key)?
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
                    labels.allowed.push(whole_number(action, "_inc")?);
                    Ok(())
                })?;
                self.allowed = start..labels.allowed.len();
            }
            _ => tokens.skip(depth)?,
        }
        Ok(())
    }

    /// Adds the row to the event as its next action.
    pub fn apply_to_action(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        self.apply_text_label(labels)?;
        if let Some(outcome) = self.numbers.outcome(Some(labels.actions.into()), "", labels)? {
            labels.set_outcome(outcome)?;
        }
        if let Some(slot) = self.numbers.slot {
            labels.slot_of_action.push(whole_number(slot, "_slot_id")?);
        }
        labels.actions += 1;
        labels.check_size()
    }

    /// Adds the row to the event as its next slot.
    pub fn apply_to_slot(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        if self.text_label.is_some() {
            return self.apply_text_label(labels);
        }
        let outcome = self.slot_outcome(labels)?;
        labels.slots.push(SlotLabel { outcome, allowed: self.allowed.clone() });
        labels.check_size()
    }

    /// What came of the slot that has this label, if it says.
    pub fn slot_outcome(&self, labels: &LabelBuilder) -> Result<Option<Outcome>, Box<Fault>> {
        let mut numbers = self.numbers;
        if numbers.ranking_length != numbers.probabilities_length {
            return Err(Fault::field(b"_p", "as long as `_a`").into());
        }
        if labels.rules.task == Task::Slates {
            // The cost is the whole slate's.
            numbers.cost = numbers.index.map(|_| 0.0);
        }
        numbers.outcome(numbers.index, "_a", labels)
    }

    /// Applies the label of the event's own object, once all its actions and slots have been added.
    pub fn apply_to_event(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        let task = labels.rules.task;
        if task.is_multiline() && self.text_label.is_some() {
            return Err(Fault::field(b"_label", "on the action that was taken").into());
        }
        self.apply_text_label(labels)?;
        self.numbers.apply_to_event(labels)?;
        if let Some(outcomes) = &self.slot_outcomes {
            if outcomes.len() != labels.slots.len() {
                return Err(Fault::field(b"_outcomes", "as long as `_slots`").into());
            }
            for (slot, outcome) in labels.slots.iter_mut().zip(outcomes) {
                slot.outcome = *outcome;
            }
        }
        if task.has_slots() && labels.is_labelled() {
            return Err(Fault::Label("with slots, the slots have the labels and not the actions").into());
        }
        if let Some(weight) = self.numbers.weight {
            labels.set_weight(labels.weight * weight as f32)?;
        }
        Ok(())
    }

    /// Applies a label in the text format, which must be one for this kind of row.
    fn apply_text_label(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        let Some(text) = self.text_label.filter(|text| !text.trim_ascii().is_empty()) else { return Ok(()) };
        let expected = if self.kind == RowKind::Slot { RowKind::Slot } else { RowKind::Action };
        if text::label::read(&text, labels)? != expected {
            return Err(Fault::malformed(&text, "a label for this object").into());
        }
        Ok(())
    }
}

impl LabelNumbers {
    /// Sets the event's label to what these numbers mean for the learner's task.
    fn apply_to_event(&self, labels: &mut LabelBuilder) -> Result<(), Box<Fault>> {
        let is_for_bandit = self.cost.is_some() || self.probability.is_some();
        match (labels.rules.task, self.target) {
            (Task::Regression | Task::Multiclass { .. } | Task::Simulated { .. }, _) if is_for_bandit => {
                let why = "a cost and a probability need a bandit, such as --cb_explore_adf";
                return Err(Fault::Label(why).into());
            }
            (Task::Regression, Some(target)) => {
                labels.set_target(target as f32, self.initial.unwrap_or(0.0) as f32)?;
            }
            (Task::Multiclass { .. } | Task::Simulated { .. }, Some(class)) => {
                labels.set_class(whole_number(class, "_label")?)?;
            }
            (_, Some(_)) => {
                return Err(Fault::field(b"_label", "a cost and a probability, for a bandit").into());
            }
            (Task::Numbered { actions }, None) => {
                if let Some(outcome) = self.outcome(self.action, "_label_Action", labels)? {
                    labels.set_numbered_outcome(outcome, actions)?;
                }
            }
            (Task::Actions, None) => {
                if let Some(outcome) = self.outcome(self.index, "_labelIndex", labels)? {
                    labels.set_outcome(outcome)?;
                }
            }
            // A plain bandit event becomes one slot.
            (Task::Slots, None) if labels.slots.is_empty() => {
                let index = self.index.or(self.action.map(|action| action - 1.0));
                let outcome = self.outcome(index, "_labelIndex", labels)?;
                labels.slots.push(SlotLabel { outcome, allowed: 0..0 });
            }
            (Task::Slates, None) => labels.slate_cost = self.cost.map(|cost| cost as f32),
            _ => {}
        }
        Ok(())
    }

    /// The part that is called `name`, in any case, inside `_label` or after `_label_`.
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

    /// The outcome of `action`, if there is a cost. `action_field` names the field that gives the action, for
    /// errors.
    fn outcome(
        &self,
        action: Option<f64>,
        action_field: &str,
        labels: &LabelBuilder,
    ) -> Result<Option<Outcome>, Box<Fault>> {
        match (self.cost, self.probability, action) {
            // A decision whose reward is not in yet.
            (None, ..) => Ok(None),
            (Some(_), _, None) => Err(Fault::field(action_field.as_bytes(), "given with a cost").into()),
            (Some(cost), probability, Some(action)) => Ok(Some(Outcome {
                action: whole_number(action, action_field)?,
                cost: cost as f32,
                probability: probability
                    .map_or_else(|| labels.unknown_probability(), |known| Ok(known as f32))?,
            })),
        }
    }
}

/// Reads a finite number or `null`. It may be in quotes, and there also be NaN, which .NET writes so. `key` names the field, for the error.
pub(super) fn read_number<'a>(
    tokens: &mut (impl Tokenizer<'a> + ?Sized),
    key: &[u8],
) -> Result<Option<f64>, Box<Fault>> {
    match tokens.value()? {
        Token::Number(value) if value.is_finite() => Ok(Some(value)),
        Token::Text(text) => quoted_number(&text, key).map(Some),
        Token::Null => Ok(None),
        _ => Err(Fault::field(key, "a finite number").into()),
    }
}

#[cold]
#[inline(never)]
fn quoted_number(text: &[u8], key: &[u8]) -> Result<f64, Box<Fault>> {
    match parse_prefix(text) {
        Some((number, length)) if length == text.len() => Ok(number),
        _ => Err(Fault::field(key, "a finite number").into()),
    }
}

/// Reads an array of numbers, or one number alone, and calls `each` with every one that is not `null`.
pub(super) fn read_numbers<'a>(
    tokens: &mut (impl Tokenizer<'a> + ?Sized),
    key: &[u8],
    mut each: impl FnMut(f64) -> Result<(), Box<Fault>>,
) -> Result<(), Box<Fault>> {
    match tokens.value()? {
        Token::Null => {}
        Token::Number(value) => each(value)?,
        Token::Array => {
            while tokens.has_item()? {
                if let Some(value) = read_number(tokens, key)? {
                    each(value)?;
                }
            }
        }
        _ => return Err(Fault::field(key, "an array of numbers").into()),
    }
    Ok(())
}

/// Checks that `value` is a `u32`. `field` names it, for the error.
pub(super) fn whole_number(value: f64, field: &str) -> Result<u32, Box<Fault>> {
    if f64::from(value as u32) == value {
        Ok(value as u32)
    } else {
        Err(Fault::field(field.as_bytes(), "a whole number, 0 or more").into())
    }
}

//! The label of the event being read, and the rules that it must meet in every format.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use crate::config::{Config, LossFunction, Task};
use crate::data::{Batch, EventHeader, Label, Outcome};
use crate::util::error::Fault;
use crate::util::limits::MAX_ACTIONS;

/// The labels that a learner takes.
#[derive(Debug, Clone, Copy)]
pub(super) struct LabelRules {
    pub task: Task,
    targets: Targets,
    /// Whether a list of numbered actions would have to limit the choice, which is not built.
    pub refuses_lists: bool,
}

#[derive(Debug, Clone, Copy)]
enum Targets {
    Any,
    Signs,
    Counts,
    Between(f32, f32),
}

impl LabelRules {
    pub fn new(config: &Config) -> Self {
        let targets = match config.loss_function {
            _ if config.binary => Targets::Signs,
            Some(LossFunction::Hinge) => Targets::Signs,
            Some(LossFunction::Poisson) => Targets::Counts,
            Some(LossFunction::Logistic) => {
                Targets::Between(config.logistic_min.unwrap_or(-1.0), config.logistic_max.unwrap_or(1.0))
            }
            _ => Targets::Any,
        };
        Self { task: config.task(), targets, refuses_lists: config.is_legacy() }
    }

    /// Whether the two classes are -1 and 1.
    pub fn are_signs(&self) -> bool {
        matches!(self.targets, Targets::Signs | Targets::Between(-1.0, 1.0))
    }

    /// Numbers that are equal when two learners take the same labels.
    pub fn describe(&self) -> [u32; 4] {
        match (self.task, self.targets) {
            (Task::Regression, Targets::Any) => [0; 4],
            (Task::Regression, Targets::Signs) => [0, 1, 0, 0],
            (Task::Regression, Targets::Counts) => [0, 2, 0, 0],
            (Task::Regression, Targets::Between(low, high)) => [0, 3, low.to_bits(), high.to_bits()],
            (Task::Multiclass { classes }, _) => [1, classes, 0, 0],
            (Task::Actions, _) => [2, 0, 0, 0],
            (Task::Numbered { actions }, _) => [3, actions, self.refuses_lists.into(), 0],
            (Task::Simulated { actions }, _) => [4, actions, 0, 0],
            (Task::Slots, _) => [5, 0, 0, 0],
            (Task::Slates, _) => [6, 0, 0, 0],
        }
    }
}

/// What a row is to its event, in the order in which rows must come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RowKind {
    Shared,
    Action,
    Slot,
}

#[derive(Debug, Clone, Default)]
pub(super) struct SlotLabel {
    pub outcome: Option<Outcome>,
    /// In `LabelBuilder::allowed`.
    pub allowed: Range<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct LabelBuilder {
    pub rules: LabelRules,
    label: Label,
    pub weight: f32,
    pub actions: u32,
    pub slots: Vec<SlotLabel>,
    pub allowed: Vec<u32>,
    /// For a slate, each action's slot.
    pub slot_of_action: Vec<u32>,
    pub slate_cost: Option<f32>,
    taken: Vec<bool>,
}

impl LabelBuilder {
    pub fn new(rules: LabelRules) -> Self {
        let (slots, allowed, slot_of_action, taken) = Default::default();
        Self {
            rules,
            label: Label::None,
            weight: 1.0,
            actions: 0,
            slots,
            allowed,
            slot_of_action,
            slate_cost: None,
            taken,
        }
    }

    #[inline]
    pub fn start(&mut self) {
        (self.label, self.weight, self.actions, self.slate_cost) = (Label::None, 1.0, 0, None);
        self.slots.clear();
        self.allowed.clear();
        self.slot_of_action.clear();
    }

    pub fn is_labelled(&self) -> bool {
        self.label != Label::None
    }

    #[inline]
    pub fn set_target(&mut self, target: f32, initial: f32) -> Result<(), Box<Fault>> {
        let broken_rule = match self.rules.targets {
            _ if !super::is_usable(target) || !super::is_usable(initial) => {
                "the label is not finite, or too large to square"
            }
            Targets::Signs if target.abs() != 1.0 => "--binary and hinge loss need the labels -1 and 1",
            Targets::Counts if target < 0.0 => "Poisson loss needs labels of 0 or more",
            Targets::Between(low, high) if !(low..=high).contains(&target) => {
                "logistic loss needs labels from --logistic_min (-1) to --logistic_max (1)"
            }
            _ => {
                self.label = Label::Value { target, initial };
                return Ok(());
            }
        };
        Err(Fault::Label(broken_rule).into())
    }

    pub fn set_class(&mut self, class: u32) -> Result<(), Box<Fault>> {
        match self.rules.task {
            Task::Multiclass { classes } => check_choice("class", class, 0, classes)?,
            Task::Simulated { actions } => check_choice("class", class, 1, actions)?,
            _ => return Err(Fault::Label("a class is not a label for this learner").into()),
        }
        self.label = Label::Class(class);
        Ok(())
    }

    #[inline]
    pub fn set_weight(&mut self, weight: f32) -> Result<(), Box<Fault>> {
        if !(0.0..=f32::MAX).contains(&weight) {
            return Err(Fault::Label("the importance weight must be finite and not negative").into());
        }
        self.weight = weight;
        Ok(())
    }

    pub fn set_outcome(&mut self, outcome: Outcome) -> Result<(), Box<Fault>> {
        if self.is_labelled() {
            return Err(Fault::SecondLabel.into());
        }
        outcome.check()?;
        self.label = Label::Outcome(outcome);
        Ok(())
    }

    /// Numbered actions count from 1. Of several outcomes, the first is learned.
    pub fn set_numbered_outcome(&mut self, outcome: Outcome, actions: u32) -> Result<(), Box<Fault>> {
        check_choice("action", outcome.action, 1, actions)?;
        outcome.check()?;
        if self.is_labelled() {
            Ok(())
        } else {
            self.set_outcome(Outcome { action: outcome.action - 1, ..outcome })
        }
    }

    /// After each row, since an empty one takes thirty times the memory of its text.
    #[inline]
    pub fn check_size(&self) -> Result<(), Box<Fault>> {
        if self.slots.len().max(self.actions as usize) > MAX_ACTIONS {
            Err(Fault::TOO_MANY_ACTIONS.into())
        } else {
            Ok(())
        }
    }

    /// Makes an event of the rows that were added to `batch`.
    #[inline]
    pub fn finish(&mut self, line: u64, batch: &mut Batch) -> Result<(), Box<Fault>> {
        let task = self.rules.task;
        if task.is_multiline() {
            if self.actions == 0 {
                return Err(Fault::NoActions.into());
            }
            if let Label::Outcome(outcome) = self.label {
                check_choice("the labelled action", outcome.action, 0, self.actions - 1)?;
            }
            if task.has_slots() {
                self.finish_slots(batch)?;
            }
        }
        batch.end_event(EventHeader {
            has_shared: task.is_multiline(),
            label: self.label,
            weight: self.weight,
            line,
        });
        Ok(())
    }

    fn finish_slots(&mut self, batch: &mut Batch) -> Result<(), Box<Fault>> {
        if self.slots.is_empty() || self.slots.len() > self.actions as usize {
            return Err(
                Fault::Structure("an event needs at least one slot, and no more slots than actions").into()
            );
        }
        if self.rules.task == Task::Slates {
            self.slate_to_slots()?;
        }
        self.taken.clear();
        self.taken.resize(self.actions as usize, false);
        for slot in &self.slots {
            let allowed = &mut self.allowed[slot.allowed.clone()];
            crate::util::sort::sort_indices(allowed);
            allowed
                .last()
                .map_or(Ok(()), |&last| check_choice("allowed action", last, 0, self.actions - 1))?;
            if let Some(outcome) = slot.outcome {
                outcome.check()?;
                check_choice("a slot's action", outcome.action, 0, self.actions - 1)?;
                if !allowed.is_empty() && !allowed.contains(&outcome.action) {
                    return Err(Fault::Label("a slot's action is not among those that it allows").into());
                }
                if core::mem::replace(&mut self.taken[outcome.action as usize], true) {
                    return Err(Fault::Label("two slots have the same action").into());
                }
            }
            batch.push_slot(slot.outcome, allowed.chunk_by(u32::eq).map(|same| same[0]));
        }
        Ok(())
    }

    /// Each slot of a slate allows its own actions, counts them from 0, and has the slate's cost.
    fn slate_to_slots(&mut self) -> Result<(), Box<Fault>> {
        if self.slot_of_action.len() != self.actions as usize {
            return Err(Fault::Structure("each action of a slate must name its slot").into());
        }
        let last_slot = self.slots.len() as u32 - 1;
        self.slots.iter_mut().for_each(|slot| slot.allowed = 0..0);
        for &slot in &self.slot_of_action {
            check_choice("slot", slot, 0, last_slot)?;
            self.slots[slot as usize].allowed.end += 1;
        }
        let mut start = 0;
        for slot in &mut self.slots {
            (slot.allowed, start) = (start..start, start + slot.allowed.end);
        }
        self.allowed.resize(start, 0);
        for (action, &slot) in self.slot_of_action.iter().enumerate() {
            let pool = &mut self.slots[slot as usize].allowed;
            self.allowed[pool.end] = action as u32;
            pool.end += 1;
        }
        for slot in &mut self.slots {
            let pool = &self.allowed[slot.allowed.clone()];
            slot.outcome = match (self.slate_cost, slot.outcome) {
                _ if pool.is_empty() => {
                    return Err(Fault::Structure("a slot of the slate has no action").into());
                }
                (None, _) => None,
                (Some(_), None) => {
                    return Err(
                        Fault::Label("the slate has a cost, but a slot has no action:probability").into()
                    );
                }
                (Some(cost), Some(outcome)) => {
                    check_choice("a slot's action", outcome.action, 0, pool.len() as u32 - 1)?;
                    Some(Outcome { action: pool[outcome.action as usize], cost, ..outcome })
                }
            };
        }
        Ok(())
    }
}

impl Outcome {
    pub(crate) fn check(&self) -> Result<(), Box<Fault>> {
        if !(self.probability > 0.0 && self.probability <= 1.0) {
            return Err(Fault::Probability.into());
        }
        if !super::is_usable(self.cost / self.probability) || !super::is_usable(1.0 / self.probability) {
            return Err(
                Fault::Label("the cost over the probability is not finite, or too large to square").into()
            );
        }
        Ok(())
    }
}

pub(crate) fn check_choice(what: &'static str, value: u32, low: u32, high: u32) -> Result<(), Box<Fault>> {
    if (low..=high).contains(&value) {
        Ok(())
    } else {
        Err(Fault::NoSuchChoice { what, value, low, high }.into())
    }
}

//! The label of the event being read, and the rules that it must meet in every format.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use super::is_usable;
use crate::config::{ClassNames, Config, LossFunction, Task};
use crate::data::{Batch, EventHeader, Label, ListedAction, Outcome, Shape};
use crate::util::error::Fault;
use crate::util::limits::MAX_ACTIONS;
use crate::util::sort::{sort_integers, sort_short};

/// The rules for the labels that one learner takes.
#[derive(Debug, Clone, Copy)]
pub(super) struct LabelRules {
    pub task: Task,
    targets: Targets,
    /// It changes no rule, but is part of the fingerprints by which stored checkpoints are found.
    is_legacy: bool,
    /// Whether a label starts with the action to evaluate, as under `--eval`.
    pub evaluates: bool,
    /// Whether an outcome whose probability is 0 or NaN stands for no label, as it may where nothing is learned.
    takes_placeholders: bool,
}

/// The regression targets that a loss function allows.
#[derive(Debug, Clone, Copy)]
enum Targets {
    Any,
    /// Only -1 and 1.
    Signs,
    /// 0 or more.
    Counts,
    /// From the first number to the second.
    Between(f32, f32),
}

impl LabelRules {
    fn new(config: &Config) -> Self {
        let targets = match config.loss_function {
            _ if config.binary => Targets::Signs,
            Some(LossFunction::Hinge) => Targets::Signs,
            Some(LossFunction::Poisson) => Targets::Counts,
            Some(LossFunction::Logistic) => {
                Targets::Between(config.logistic_min.unwrap_or(-1.0), config.logistic_max.unwrap_or(1.0))
            }
            _ => Targets::Any,
        };
        Self {
            task: config.task(),
            targets,
            is_legacy: config.is_legacy(),
            evaluates: config.eval,
            takes_placeholders: config.testonly,
        }
    }

    /// What events with these labels are.
    pub fn shape(&self) -> Shape {
        match self.task {
            Task::Regression | Task::Multiclass { .. } | Task::Simulated { .. } => Shape::Examples,
            Task::Numbered { .. } => Shape::Numbered,
            Task::Actions => Shape::Decisions,
            Task::Slots => Shape::Slots,
            Task::Slates => Shape::Slates,
        }
    }

    /// Whether the two classes are -1 and 1.
    pub fn are_signs(&self) -> bool {
        matches!(self.targets, Targets::Signs | Targets::Between(-1.0, 1.0))
    }

    /// Numbers that are equal when two learners take the same labels, placeholders aside. A cache stores their checksum.
    pub fn fingerprint(&self) -> [u32; 4] {
        match (self.task, self.targets) {
            (Task::Regression, Targets::Any) => [0; 4],
            (Task::Regression, Targets::Signs) => [0, 1, 0, 0],
            (Task::Regression, Targets::Counts) => [0, 2, 0, 0],
            (Task::Regression, Targets::Between(low, high)) => [0, 3, low.to_bits(), high.to_bits()],
            (Task::Multiclass { classes }, _) => [1, classes, 0, 0],
            (Task::Actions, _) => [2, 0, 0, 0],
            (Task::Numbered { actions }, _) => {
                let algorithm = u32::from(self.is_legacy) + u32::from(self.evaluates);
                [3, actions, algorithm, 0]
            }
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

/// The label of a slot that is being read.
#[derive(Debug, Clone, Default)]
pub(super) struct SlotLabel {
    pub outcome: Option<Outcome>,
    /// Where the actions that it allows are in [`LabelBuilder::allowed`].
    pub allowed: Range<usize>,
}

/// Collects the parts of an event's label as its rows are read, checks them, and ends the event.
#[derive(Debug, Clone)]
pub(super) struct LabelBuilder {
    pub rules: LabelRules,
    pub needs_probabilities: bool,
    pub class_names: Option<ClassNames>,
    /// See [`Notes::took_placeholders`](crate::data::Notes::took_placeholders).
    pub took_placeholders: Option<bool>,
    label: Label,
    /// The numbered actions that the label lists.
    pub listed: Vec<ListedAction>,
    pub weight: f32,
    /// The number of actions so far.
    pub actions: u32,
    pub slots: Vec<SlotLabel>,
    /// The actions that each slot allows, end to end.
    pub allowed: Vec<u32>,
    /// For a slate, each action's slot.
    pub slot_of_action: Vec<u32>,
    /// For a slate, the cost of all its slots together.
    pub slate_cost: Option<f32>,
    /// Whether each action fills a slot, while the slots are checked.
    taken: Vec<bool>,
    sort_keys: Vec<u64>,
}

impl LabelBuilder {
    pub fn new(config: &Config) -> Self {
        Self {
            rules: LabelRules::new(config),
            needs_probabilities: config.needs_probabilities(),
            class_names: config.named_labels.clone(),
            took_placeholders: None,
            label: Label::None,
            listed: Vec::new(),
            weight: 1.0,
            actions: 0,
            slots: Vec::new(),
            allowed: Vec::new(),
            slot_of_action: Vec::new(),
            slate_cost: None,
            taken: Vec::new(),
            sort_keys: Vec::new(),
        }
    }

    /// Starts an event.
    #[inline]
    pub fn start(&mut self) {
        self.label = Label::None;
        self.weight = 1.0;
        self.actions = 0;
        self.slate_cost = None;
        self.listed.clear();
        self.slots.clear();
        self.allowed.clear();
        self.slot_of_action.clear();
    }

    pub fn is_labelled(&self) -> bool {
        self.label != Label::None
    }

    /// Sets a regression target, and the base that is added to the prediction.
    #[inline]
    pub fn set_target(&mut self, target: f32, initial: f32) -> Result<(), Box<Fault>> {
        let broken_rule = match self.rules.targets {
            _ if !is_usable(target) || !is_usable(initial) => {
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

    /// Sets the outcome of an action that counts from 0. An event has at most one.
    pub fn set_outcome(&mut self, outcome: Outcome) -> Result<(), Box<Fault>> {
        if self.is_placeholder(outcome) {
            return Ok(());
        }
        if self.is_labelled() {
            return Err(Fault::SecondLabel.into());
        }
        outcome.check()?;
        self.label = Label::Outcome(outcome);
        Ok(())
    }

    /// Sets the outcome of an action that counts from 1 to `actions`. Of several outcomes, the first is
    /// learned.
    pub fn set_numbered_outcome(&mut self, outcome: Outcome, actions: u32) -> Result<(), Box<Fault>> {
        if self.is_placeholder(outcome) {
            return Ok(());
        }
        check_choice("action", outcome.action, 1, actions)?;
        outcome.check()?;
        if self.is_labelled() {
            return Ok(());
        }
        self.set_outcome(Outcome { action: outcome.action - 1, ..outcome })
    }

    /// Checks the number of actions and slots. Call it after each row, since an empty row takes thirty times
    /// the memory of its text.
    #[inline]
    pub fn check_size(&self) -> Result<(), Box<Fault>> {
        if self.slots.len().max(self.actions as usize) > MAX_ACTIONS {
            return Err(Fault::TOO_MANY_ACTIONS.into());
        }
        Ok(())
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
        if !self.listed.is_empty() {
            self.finish_list(batch)?;
        }
        batch.end_event(EventHeader {
            has_shared: task.is_multiline(),
            by_default_policy: false,
            label: self.label,
            weight: self.weight,
            line,
        });
        Ok(())
    }

    /// The probability of an outcome that is logged without one, if the learner can do without.
    #[cold]
    pub fn unknown_probability(&self) -> Result<f32, Box<Fault>> {
        if self.needs_probabilities {
            Err(Fault::NoProbability.into())
        } else {
            Ok(Outcome::UNKNOWN_PROBABILITY)
        }
    }

    /// Whether the outcome stands for no label. One that would only under `-t` is noted too.
    #[inline]
    pub fn is_placeholder(&mut self, outcome: Outcome) -> bool {
        if outcome.probability != 0.0 && !outcome.probability.is_nan() {
            return false;
        }
        self.took_placeholders = Some(self.rules.takes_placeholders);
        self.rules.takes_placeholders
    }

    /// Adds the listed actions to `batch`, in rising order.
    #[cold]
    fn finish_list(&mut self, batch: &mut Batch) -> Result<(), Box<Fault>> {
        let keys = &mut self.sort_keys;
        keys.clear();
        keys.extend(
            self.listed.iter().zip(0..).map(|(listed, place)| u64::from(listed.action) << 32 | place),
        );
        sort_short(keys);
        if keys.windows(2).any(|pair| pair[0] >> 32 == pair[1] >> 32) {
            return Err(Fault::Label("the label lists an action twice").into());
        }
        for key in keys {
            batch.push_listed(self.listed[*key as u32 as usize]);
        }
        Ok(())
    }

    /// Checks the slots, and adds them to `batch`.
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
            sort_integers(allowed, &mut self.sort_keys);
            if let Some(&last) = allowed.last() {
                check_choice("allowed action", last, 0, self.actions - 1)?;
            }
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
            let distinct = allowed.chunk_by(u32::eq).map(|same| same[0]);
            batch.push_slot(slot.outcome, distinct);
        }
        Ok(())
    }

    /// Turns a slate into ordinary slots. Each gets the slate's cost, and its action, which a slate counts
    /// within the slot, is counted within the event.
    fn slate_to_slots(&mut self) -> Result<(), Box<Fault>> {
        self.group_actions_by_slot()?;
        for slot in &mut self.slots {
            let allowed = &self.allowed[slot.allowed.clone()];
            if allowed.is_empty() {
                return Err(Fault::Structure("a slot of the slate has no action").into());
            }
            slot.outcome = match (self.slate_cost, slot.outcome) {
                (None, _) => None,
                (Some(_), None) => {
                    return Err(
                        Fault::Label("the slate has a cost, but a slot has no action:probability").into()
                    );
                }
                (Some(cost), Some(outcome)) => {
                    check_choice("a slot's action", outcome.action, 0, allowed.len() as u32 - 1)?;
                    Some(Outcome { action: allowed[outcome.action as usize], cost, ..outcome })
                }
            };
        }
        Ok(())
    }

    /// Makes each slot of a slate allow the actions that name it, by a counting sort.
    fn group_actions_by_slot(&mut self) -> Result<(), Box<Fault>> {
        if self.slot_of_action.len() != self.actions as usize {
            return Err(Fault::Structure("each action of a slate must name its slot").into());
        }
        // First the end of each slot's range counts its actions.
        for slot in &mut self.slots {
            slot.allowed = 0..0;
        }
        let last_slot = self.slots.len() as u32 - 1;
        for &slot in &self.slot_of_action {
            check_choice("slot", slot, 0, last_slot)?;
            self.slots[slot as usize].allowed.end += 1;
        }
        // Then each range starts empty in its place, and grows.
        let mut start = 0;
        for slot in &mut self.slots {
            let count = slot.allowed.end;
            slot.allowed = start..start;
            start += count;
        }
        self.allowed.resize(start, 0);
        for (action, &slot) in self.slot_of_action.iter().enumerate() {
            let range = &mut self.slots[slot as usize].allowed;
            self.allowed[range.end] = action as u32;
            range.end += 1;
        }
        Ok(())
    }
}

impl Outcome {
    /// Checks that the probability is above 0 and at most 1, and that a learner can take the cost divided by
    /// it.
    pub(crate) fn check(&self) -> Result<(), Box<Fault>> {
        if !(self.probability > 0.0 && self.probability <= Self::UNKNOWN_PROBABILITY) {
            return Err(Fault::Probability.into());
        }
        if !is_usable(self.cost / self.probability) || !is_usable(1.0 / self.probability) {
            return Err(
                Fault::Label("the cost over the probability is not finite, or too large to square").into()
            );
        }
        Ok(())
    }
}

/// Checks that `value` is from `low` to `high`. `what` names it in the error.
pub(crate) fn check_choice(what: &'static str, value: u32, low: u32, high: u32) -> Result<(), Box<Fault>> {
    if (low..=high).contains(&value) {
        Ok(())
    } else {
        Err(Fault::NoSuchChoice { what, value, low, high }.into())
    }
}

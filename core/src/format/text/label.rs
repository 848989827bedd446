//! The label of a line: the words before its tag and its first `|`.

use alloc::boxed::Box;

use crate::config::Task;
use crate::data::{Batch, ListedAction, Outcome};
use crate::format::is_usable;
use crate::format::label_builder::{LabelBuilder, RowKind, SlotLabel, check_choice};
use crate::util::error::Fault;
use crate::util::number::{parse, parse_integer};
use LabelError::Malformed;

/// Starts a row of the open event with its label, which may be empty, and returns what kind of row it is. `previous` is
/// the kind of the event's row before it.
#[inline]
pub(in crate::format) fn start_row(
    label: &[u8],
    previous: Option<RowKind>,
    labels: &mut LabelBuilder,
    batch: &mut Batch,
) -> Result<RowKind, Box<Fault>> {
    let task = labels.rules.task;
    let needs_label = task.has_slots() || labels.rules.evaluates;
    let kind = if label.is_empty() && !needs_label { RowKind::Action } else { read(label, labels)? };
    match (previous, kind) {
        (Some(_), RowKind::Shared) => {
            let why = "a shared line comes first in its event; is a blank line missing before it?";
            return Err(Fault::Structure(why).into());
        }
        (Some(RowKind::Slot), RowKind::Action) => {
            return Err(Fault::Structure("actions come before the slots").into());
        }
        // An event without a shared line gets an empty shared row.
        (None, RowKind::Action | RowKind::Slot) if task.is_multiline() => batch.end_row(&[]),
        _ => {}
    }
    labels.actions += u32::from(kind == RowKind::Action);
    labels.check_size()?;
    Ok(kind)
}

/// Adds one line's label to `labels`, and returns what kind of row the line is.
#[inline]
pub(in crate::format) fn read(text: &[u8], labels: &mut LabelBuilder) -> Result<RowKind, Box<Fault>> {
    let mut words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let task = labels.rules.task;
    let result = match task {
        Task::Regression if Task::ALL_ARE_BUILT => read_regression(&mut words, labels),
        Task::Multiclass { .. } | Task::Simulated { .. } => read_class(&mut words, labels),
        Task::Actions => read_action(&mut words, labels),
        Task::Numbered { actions } => read_numbered(&mut words, actions, labels),
        Task::Slots if Task::ALL_ARE_BUILT => read_ccb(&mut words, labels),
        Task::Slates if Task::ALL_ARE_BUILT => read_slate(&mut words, labels),
        Task::Regression | Task::Slots | Task::Slates => Err(Malformed),
    };
    match result {
        Ok(kind) if words.next().is_none() => Ok(kind),
        Err(LabelError::Invalid(fault)) => Err(fault),
        Ok(_) | Err(Malformed) => Err(Fault::malformed(text.trim_ascii(), label_form(labels)).into()),
    }
}

/// Splits `word` at its colons, if that gives exactly `N` fields.
pub(super) fn fields<const N: usize>(word: &[u8]) -> Option<[&[u8]; N]> {
    let mut parts = word.split(|byte| *byte == b':');
    let mut fields = [word; N];
    for field in &mut fields {
        *field = parts.next()?;
    }
    parts.next().is_none().then_some(fields)
}

/// Why a label was not read.
enum LabelError {
    /// The words do not have the form of a label.
    Malformed,
    /// They do, but a value breaks a rule.
    Invalid(Box<Fault>),
}

impl From<Box<Fault>> for LabelError {
    fn from(fault: Box<Fault>) -> Self {
        Self::Invalid(fault)
    }
}

/// Reads `value [weight [base]]`.
fn read_regression<'a>(
    words: &mut impl Iterator<Item = &'a [u8]>,
    labels: &mut LabelBuilder,
) -> Result<RowKind, LabelError> {
    let target = words.next().and_then(parse).ok_or(Malformed)?;
    let weight = number_or(words.next(), 1.0)?;
    let initial = number_or(words.next(), 0.0)?;
    labels.set_target(target, initial)?;
    labels.set_weight(weight)?;
    Ok(RowKind::Action)
}

/// Reads `class [weight]`.
fn read_class<'a>(
    words: &mut impl Iterator<Item = &'a [u8]>,
    labels: &mut LabelBuilder,
) -> Result<RowKind, LabelError> {
    let word = words.next().ok_or(Malformed)?;
    let class = labels.class_names.as_ref().map_or_else(|| parse_integer(word), |names| names.class_of(word));
    let class = class.ok_or(Malformed)?;
    let weight = number_or(words.next(), 1.0)?;
    labels.set_class(class)?;
    labels.set_weight(weight)?;
    Ok(RowKind::Action)
}

/// Reads `shared` or `action:cost:probability`.
fn read_action<'a>(
    words: &mut impl Iterator<Item = &'a [u8]>,
    labels: &mut LabelBuilder,
) -> Result<RowKind, LabelError> {
    let word = words.next().ok_or(Malformed)?;
    if word == b"shared" {
        return Ok(RowKind::Shared);
    }
    // The line's place says which action it is, so the field before the cost may be anything.
    let (cost, probability) = match fields(word) {
        Some([_, cost, probability]) => (parse(cost).ok_or(Malformed)?, parse(probability).ok_or(Malformed)?),
        None => {
            (fields(word).and_then(|[_, cost]| parse(cost)).ok_or(Malformed)?, labels.unknown_probability()?)
        }
    };
    labels.set_outcome(Outcome { action: labels.actions, cost, probability })?;
    Ok(RowKind::Action)
}

/// Reads `action:cost:probability`, with any other actions that were on offer as `action` or `action:cost`. Under
/// `--eval`, the one action that is listed comes first.
fn read_numbered<'a>(
    words: &mut impl Iterator<Item = &'a [u8]>,
    actions: u32,
    labels: &mut LabelBuilder,
) -> Result<RowKind, LabelError> {
    let mut lacks_probability = false;
    let mut outcomes = 0;
    for word in words {
        let (action, cost) = match (parse_outcome(word), fields(word)) {
            (Some(outcome), _) => {
                labels.set_numbered_outcome(outcome, actions)?;
                outcomes += 1;
                if labels.rules.evaluates || outcome.action == 0 {
                    continue;
                }
                (outcome.action, (!labels.is_placeholder(outcome)).then_some(outcome.cost))
            }
            (None, Some([action, cost])) => {
                lacks_probability = true;
                let cost = parse(cost).filter(|cost| is_usable(*cost)).ok_or(Malformed)?;
                (parse_integer(action).ok_or(Malformed)?, Some(cost))
            }
            (None, None) => (parse_integer(word).ok_or(Malformed)?, None),
        };
        check_choice("action", action, 1, actions)?;
        labels.listed.push(ListedAction { action: action - 1, cost });
    }
    let listed = labels.listed.len();
    let has_all_costs = listed > 1 && labels.listed.iter().all(|listed| listed.cost.is_some());
    if labels.rules.evaluates {
        return if listed == 1 && outcomes == 1 && !lacks_probability {
            Ok(RowKind::Action)
        } else {
            Err(Malformed)
        };
    }
    if lacks_probability && outcomes == 0 && !has_all_costs {
        let mut costed = labels.listed.iter().filter_map(|listed| Some((listed.action + 1, listed.cost?)));
        let (Some((action, cost)), None) = (costed.next(), costed.next()) else { return Err(Malformed) };
        labels.set_numbered_outcome(
            Outcome { action, cost, probability: labels.unknown_probability()? },
            actions,
        )?;
        outcomes = 1;
    }
    // An outcome alone says nothing of what else was on offer.
    if listed == 1 && outcomes > 0 {
        labels.listed.clear();
    }
    Ok(RowKind::Action)
}

/// Reads `ccb shared`, `ccb action` or
/// `ccb slot [action:cost:probability[,action:probability...]] [allowed,...]`.
fn read_ccb<'a>(
    words: &mut impl Iterator<Item = &'a [u8]>,
    labels: &mut LabelBuilder,
) -> Result<RowKind, LabelError> {
    let kind = read_kind(words, b"ccb")?;
    if kind != RowKind::Slot {
        return Ok(kind);
    }
    let first_allowed = labels.allowed.len();
    let mut outcome = None;
    for word in words {
        let mut items = word.split(|byte| *byte == b',');
        if !word.contains(&b':') {
            for action in items {
                labels.allowed.push(parse_integer(action).ok_or(Malformed)?);
            }
        } else if outcome.is_none() {
            let chosen = items.next().and_then(parse_outcome).ok_or(Malformed)?;
            check_distribution(chosen, items)?;
            outcome = Some(chosen);
        } else {
            return Err(Malformed);
        }
    }
    labels.slots.push(SlotLabel { outcome, allowed: first_allowed..labels.allowed.len() });
    Ok(kind)
}

/// Reads `slates shared [cost]`, `slates action SLOT` or `slates slot [action:probability,...]`.
fn read_slate<'a>(
    words: &mut impl Iterator<Item = &'a [u8]>,
    labels: &mut LabelBuilder,
) -> Result<RowKind, LabelError> {
    let kind = read_kind(words, b"slates")?;
    match (kind, words.next()) {
        (RowKind::Shared, None) => {}
        (RowKind::Shared, Some(cost)) => labels.slate_cost = Some(parse(cost).ok_or(Malformed)?),
        (RowKind::Action, slot) => labels.slot_of_action.push(slot.and_then(parse_integer).ok_or(Malformed)?),
        (RowKind::Slot, None) => labels.slots.push(SlotLabel::default()),
        (RowKind::Slot, Some(word)) => {
            let mut items = word.split(|byte| *byte == b',');
            let chosen = items.next().and_then(parse_choice).ok_or(Malformed)?;
            check_distribution(chosen, items)?;
            labels.slots.push(SlotLabel { outcome: Some(chosen), allowed: 0..0 });
        }
    }
    Ok(kind)
}

/// Reads `keyword`, and then `shared`, `action` or `slot`.
fn read_kind<'a>(words: &mut impl Iterator<Item = &'a [u8]>, keyword: &[u8]) -> Result<RowKind, LabelError> {
    if words.next() != Some(keyword) {
        return Err(Malformed);
    }
    match words.next() {
        Some(b"shared") => Ok(RowKind::Shared),
        Some(b"action") => Ok(RowKind::Action),
        Some(b"slot") => Ok(RowKind::Slot),
        _ => Err(Malformed),
    }
}

/// Checks a slot's outcome. If the slot also lists `others` that were not chosen, it must list them all.
fn check_distribution<'a>(chosen: Outcome, others: impl Iterator<Item = &'a [u8]>) -> Result<(), LabelError> {
    let mut total = chosen.probability;
    let mut lists_others = false;
    for other in others {
        total += parse_choice(other).ok_or(Malformed)?.probability;
        lists_others = true;
    }
    if lists_others && (total - 1.0).abs() >= 1e-3 {
        return Err(LabelError::Invalid(Fault::Label("a slot's probabilities must add up to 1").into()));
    }
    Ok(chosen.check()?)
}

/// Parses a number that may be left out.
fn number_or(word: Option<&[u8]>, default: f32) -> Result<f32, LabelError> {
    match word {
        Some(word) => parse(word).ok_or(Malformed),
        None => Ok(default),
    }
}

/// Parses `action:cost:probability`.
fn parse_outcome(word: &[u8]) -> Option<Outcome> {
    let [action, cost, probability] = fields(word)?;
    Some(Outcome { action: parse_integer(action)?, cost: parse(cost)?, probability: parse(probability)? })
}

/// Parses `action:probability`, as an outcome with no cost.
fn parse_choice(word: &[u8]) -> Option<Outcome> {
    let [action, probability] = fields(word)?;
    Some(Outcome { action: parse_integer(action)?, cost: 0.0, probability: parse(probability)? })
}

/// What labels look like, for the message about one that does not.
fn label_form(labels: &LabelBuilder) -> &'static str {
    match labels.rules.task {
        _ if labels.class_names.is_some() => "one of the --named_labels, with or without a weight",
        _ if labels.rules.evaluates => "the action to evaluate, and then `action:cost:probability`",
        Task::Regression => {
            "a regression label, `value [weight [base]]`; bandit logs need a flag such as --cb_explore_adf"
        }
        Task::Multiclass { .. } | Task::Simulated { .. } => "a class label, `class [weight]`",
        Task::Actions => "`shared` or a bandit label, `action:cost:probability`",
        Task::Numbered { .. } => {
            "a bandit label, `action:cost:probability`; logs with a line for each action need --cb_adf or --cb_explore_adf"
        }
        Task::Slots => "`ccb shared`, `ccb action` or `ccb slot [action:cost:probability] [allowed,...]`",
        Task::Slates => "`slates shared [cost]`, `slates action SLOT` or `slates slot [action:probability]`",
    }
}

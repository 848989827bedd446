//! The label of a line: the words before its tag and its first `|`.

use alloc::boxed::Box;

use crate::config::Task;
use crate::data::Outcome;
use crate::format::label_builder::{LabelBuilder, RowKind, SlotLabel, check_choice};
use crate::util::error::Fault;
use crate::util::number::{parse, parse_integer};
use LabelError::Malformed;

/// Adds one line's label to `labels`, and returns what kind of row the line is.
#[inline]
pub(in crate::format) fn read(text: &[u8], labels: &mut LabelBuilder) -> Result<RowKind, Box<Fault>> {
    let mut words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let task = labels.rules.task;
    let result = match task {
        Task::Regression => read_regression(&mut words, labels),
        Task::Multiclass { .. } | Task::Simulated { .. } => read_class(&mut words, labels),
        Task::Actions => read_action(&mut words, labels),
        Task::Numbered { actions } => read_numbered(&mut words, actions, labels),
        Task::Slots => read_ccb(&mut words, labels),
        Task::Slates => read_slate(&mut words, labels),
    };
    match result {
        Ok(kind) if words.next().is_none() => Ok(kind),
        Err(LabelError::Invalid(fault)) => Err(fault),
        Ok(_) | Err(Malformed) => Err(Fault::malformed(text.trim_ascii(), label_form(task)).into()),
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
    let class = words.next().and_then(parse_integer).ok_or(Malformed)?;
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
    let [_, cost, probability] = fields(word).ok_or(Malformed)?;
    let cost = parse(cost).ok_or(Malformed)?;
    let probability = parse(probability).ok_or(Malformed)?;
    labels.set_outcome(Outcome { action: labels.actions, cost, probability })?;
    Ok(RowKind::Action)
}

/// Reads `action:cost:probability`. The line may also list actions as `action` or `action:cost`, which teach
/// nothing. A cost in such a list needs an outcome beside it, or it is a label that lacks its probability.
fn read_numbered<'a>(
    words: &mut impl Iterator<Item = &'a [u8]>,
    actions: u32,
    labels: &mut LabelBuilder,
) -> Result<RowKind, LabelError> {
    let mut lists_cost = false;
    for word in words {
        if let Some(outcome) = parse_outcome(word) {
            labels.set_numbered_outcome(outcome, actions)?;
            continue;
        }
        if labels.rules.refuses_lists {
            let why =
                "a list of actions is not supported with --cb_force_legacy or a model of Vowpal Wabbit 8";
            return Err(LabelError::Invalid(Fault::Label(why).into()));
        }
        let action = match fields(word) {
            Some([action, cost]) if parse(cost).is_some() => {
                lists_cost = true;
                action
            }
            _ => word,
        };
        check_choice("action", parse_integer(action).ok_or(Malformed)?, 1, actions)?;
    }
    if lists_cost && !labels.is_labelled() {
        return Err(Malformed);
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
fn label_form(task: Task) -> &'static str {
    match task {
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

//! The words before the first `|`.

use alloc::boxed::Box;

use crate::config::Task;
use crate::data::Outcome;
use crate::format::label_builder::{LabelBuilder, RowKind, SlotLabel, check_choice};
use crate::util::error::Fault;
use crate::util::number::{parse, parse_integer};

/// Adds one line's label to the draft.
#[inline]
pub(in crate::format) fn read(text: &[u8], labels: &mut LabelBuilder) -> Result<RowKind, Box<Fault>> {
    let mut words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let task = labels.rules.task;
    let kind = match task {
        Task::Regression => regression(&mut words, labels),
        Task::Multiclass { .. } | Task::Simulated { .. } => class(&mut words, labels),
        Task::Actions => action(&mut words, labels),
        Task::Numbered { actions } => numbered(&mut words, actions, labels),
        Task::Slots => conditional(&mut words, labels),
        Task::Slates => slate(&mut words, labels),
    };
    match kind {
        Some(kind) if kind.is_err() || words.next().is_none() => kind,
        _ => Err(Fault::malformed(text.trim_ascii(), super::label_form(task)).into()),
    }
}

/// `None` if the words do not have the form of a label; an error if its values break a rule.
type Read = Option<Result<RowKind, Box<Fault>>>;

fn regression<'a>(words: &mut impl Iterator<Item = &'a [u8]>, labels: &mut LabelBuilder) -> Read {
    let target = parse(words.next()?)?;
    let weight = words.next().map_or(Some(1.0), parse)?;
    let initial = words.next().map_or(Some(0.0), parse)?;
    Some(labels.set_target(target, initial).and(labels.set_weight(weight)).map(|()| RowKind::Action))
}

fn class<'a>(words: &mut impl Iterator<Item = &'a [u8]>, labels: &mut LabelBuilder) -> Read {
    let class = parse_integer(words.next()?)?;
    let weight = words.next().map_or(Some(1.0), parse)?;
    Some(labels.set_class(class).and(labels.set_weight(weight)).map(|()| RowKind::Action))
}

fn action<'a>(words: &mut impl Iterator<Item = &'a [u8]>, labels: &mut LabelBuilder) -> Read {
    let word = words.next()?;
    if word == b"shared" {
        return Some(Ok(RowKind::Shared));
    }
    // The line says which action it is, so the name before the cost is free.
    let [_, cost, probability] = fields(word)?;
    let outcome = Outcome { action: labels.actions, cost: parse(cost)?, probability: parse(probability)? };
    Some(labels.set_outcome(outcome).map(|()| RowKind::Action))
}

/// Besides its outcome, a line may list actions as `action` or `action:cost`, which teach nothing.
fn numbered<'a>(words: &mut impl Iterator<Item = &'a [u8]>, actions: u32, labels: &mut LabelBuilder) -> Read {
    let mut has_cost = false;
    for word in words {
        let added = if let Some(outcome) = outcome(word) {
            labels.set_numbered_outcome(outcome, actions)
        } else if labels.rules.refuses_lists {
            Err(Fault::Label(
                "a list of actions is not supported with --cb_force_legacy or a model of Vowpal Wabbit 8",
            )
            .into())
        } else {
            let listed = fields(word).and_then(|[action, cost]| parse(cost).map(|_| action));
            has_cost |= listed.is_some();
            check_choice("action", parse_integer(listed.unwrap_or(word))?, 1, actions)
        };
        if let Err(fault) = added {
            return Some(Err(fault));
        }
    }
    (labels.is_labelled() || !has_cost).then_some(Ok(RowKind::Action))
}

fn conditional<'a>(words: &mut impl Iterator<Item = &'a [u8]>, labels: &mut LabelBuilder) -> Read {
    let kind = kind(words, b"ccb")?;
    if kind == RowKind::Slot {
        let mut slot = SlotLabel { outcome: None, allowed: labels.allowed.len()..0 };
        for word in words {
            let mut items = word.split(|byte| *byte == b',');
            if !word.contains(&b':') {
                items
                    .try_for_each(|action| parse_integer(action).map(|action| labels.allowed.push(action)))?;
                continue;
            }
            let chosen = outcome(items.next()?).filter(|_| slot.outcome.is_none())?;
            slot.outcome = Some(chosen);
            if let Err(fault) = check_others(chosen, items)? {
                return Some(Err(fault));
            }
        }
        slot.allowed.end = labels.allowed.len();
        labels.slots.push(slot);
    }
    Some(Ok(kind))
}

fn slate<'a>(words: &mut impl Iterator<Item = &'a [u8]>, labels: &mut LabelBuilder) -> Read {
    let kind = kind(words, b"slates")?;
    match (kind, words.next()) {
        (RowKind::Shared, None) => {}
        (RowKind::Shared, Some(cost)) => labels.slate_cost = Some(parse(cost)?),
        (RowKind::Action, slot) => labels.slot_of_action.push(parse_integer(slot?)?),
        (RowKind::Slot, None) => labels.slots.push(SlotLabel::default()),
        (RowKind::Slot, Some(word)) => {
            let mut items = word.split(|byte| *byte == b',');
            let chosen = choice(items.next()?)?;
            labels.slots.push(SlotLabel { outcome: Some(chosen), allowed: 0..0 });
            return Some(check_others(chosen, items)?.map(|()| kind));
        }
    }
    Some(Ok(kind))
}

fn kind<'a>(words: &mut impl Iterator<Item = &'a [u8]>, keyword: &[u8]) -> Option<RowKind> {
    words.next().filter(|word| *word == keyword)?;
    match words.next()? {
        b"shared" => Some(RowKind::Shared),
        b"action" => Some(RowKind::Action),
        b"slot" => Some(RowKind::Slot),
        _ => None,
    }
}

/// A slot may list the actions that were not chosen, and then it lists the whole distribution.
fn check_others<'a>(
    chosen: Outcome,
    others: impl Iterator<Item = &'a [u8]>,
) -> Option<Result<(), Box<Fault>>> {
    let mut total = None;
    for other in others {
        *total.get_or_insert(chosen.probability) += choice(other)?.probability;
    }
    let is_whole = total.is_none_or(|total| (total - 1.0).abs() < 1e-3);
    Some(if is_whole {
        chosen.check()
    } else {
        Err(Fault::Label("a slot's probabilities must add up to 1").into())
    })
}

fn outcome(word: &[u8]) -> Option<Outcome> {
    let [action, cost, probability] = fields(word)?;
    Some(Outcome { action: parse_integer(action)?, cost: parse(cost)?, probability: parse(probability)? })
}

/// `action:probability`.
fn choice(word: &[u8]) -> Option<Outcome> {
    let [action, probability] = fields(word)?;
    Some(Outcome { action: parse_integer(action)?, cost: 0.0, probability: parse(probability)? })
}

/// Exactly `N` fields between colons.
fn fields<const N: usize>(word: &[u8]) -> Option<[&[u8]; N]> {
    let mut parts = word.split(|byte| *byte == b':');
    let mut fields = [word; N];
    for field in &mut fields {
        *field = parts.next()?;
    }
    parts.next().is_none().then_some(fields)
}

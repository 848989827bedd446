//! The words before the first `|`.

use alloc::boxed::Box;

use crate::config::Task;
use crate::data::Outcome;
use crate::format::draft::{Draft, Role, SlotDraft, check_choice};
use crate::util::error::Fault;
use crate::util::number::{parse, parse_integer};

/// Adds one line's label to the draft.
#[inline]
pub(in crate::format) fn read(text: &[u8], draft: &mut Draft) -> Result<Role, Box<Fault>> {
    let mut words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let task = draft.labels.task;
    let role = match task {
        Task::Regression => regression(&mut words, draft),
        Task::Multiclass { .. } | Task::Simulated { .. } => class(&mut words, draft),
        Task::Actions => action(&mut words, draft),
        Task::Numbered { actions } => numbered(&mut words, actions, draft),
        Task::Slots => conditional(&mut words, draft),
        Task::Slates => slate(&mut words, draft),
    };
    match role {
        Some(role) if role.is_err() || words.next().is_none() => role,
        _ => Err(Fault::malformed(text.trim_ascii(), super::label_form(task)).into()),
    }
}

/// `None` if the words do not have the form of a label; an error if its values break a rule.
type Read = Option<Result<Role, Box<Fault>>>;

fn regression<'a>(words: &mut impl Iterator<Item = &'a [u8]>, draft: &mut Draft) -> Read {
    let target = parse(words.next()?)?;
    let weight = words.next().map_or(Some(1.0), parse)?;
    let initial = words.next().map_or(Some(0.0), parse)?;
    Some(draft.set_target(target, initial).and(draft.set_weight(weight)).map(|()| Role::Action))
}

fn class<'a>(words: &mut impl Iterator<Item = &'a [u8]>, draft: &mut Draft) -> Read {
    let class = parse_integer(words.next()?)?;
    let weight = words.next().map_or(Some(1.0), parse)?;
    Some(draft.set_class(class).and(draft.set_weight(weight)).map(|()| Role::Action))
}

fn action<'a>(words: &mut impl Iterator<Item = &'a [u8]>, draft: &mut Draft) -> Read {
    let word = words.next()?;
    if word == b"shared" {
        return Some(Ok(Role::Shared));
    }
    // The line says which action it is, so the name before the cost is free.
    let [_, cost, probability] = fields(word)?;
    let outcome = Outcome { action: draft.actions, cost: parse(cost)?, probability: parse(probability)? };
    Some(draft.set_outcome(outcome).map(|()| Role::Action))
}

/// Besides its outcome, a line may list actions as `action` or `action:cost`, which teach nothing.
fn numbered<'a>(words: &mut impl Iterator<Item = &'a [u8]>, actions: u32, draft: &mut Draft) -> Read {
    let mut has_cost = false;
    for word in words {
        let added = if let Some(outcome) = outcome(word) {
            draft.set_numbered_outcome(outcome, actions)
        } else if draft.labels.refuses_lists {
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
    (draft.is_labelled() || !has_cost).then_some(Ok(Role::Action))
}

fn conditional<'a>(words: &mut impl Iterator<Item = &'a [u8]>, draft: &mut Draft) -> Read {
    let role = role(words, b"ccb")?;
    if role == Role::Slot {
        let mut slot = SlotDraft { outcome: None, allowed: draft.allowed.len()..0 };
        for word in words {
            let mut items = word.split(|byte| *byte == b',');
            if !word.contains(&b':') {
                items
                    .try_for_each(|action| parse_integer(action).map(|action| draft.allowed.push(action)))?;
                continue;
            }
            let chosen = outcome(items.next()?).filter(|_| slot.outcome.is_none())?;
            slot.outcome = Some(chosen);
            if let Err(fault) = check_others(chosen, items)? {
                return Some(Err(fault));
            }
        }
        slot.allowed.end = draft.allowed.len();
        draft.slots.push(slot);
    }
    Some(Ok(role))
}

fn slate<'a>(words: &mut impl Iterator<Item = &'a [u8]>, draft: &mut Draft) -> Read {
    let role = role(words, b"slates")?;
    match (role, words.next()) {
        (Role::Shared, None) => {}
        (Role::Shared, Some(cost)) => draft.slate_cost = Some(parse(cost)?),
        (Role::Action, slot) => draft.slot_of_action.push(parse_integer(slot?)?),
        (Role::Slot, None) => draft.slots.push(SlotDraft::default()),
        (Role::Slot, Some(word)) => {
            let mut items = word.split(|byte| *byte == b',');
            let chosen = choice(items.next()?)?;
            draft.slots.push(SlotDraft { outcome: Some(chosen), allowed: 0..0 });
            return Some(check_others(chosen, items)?.map(|()| role));
        }
    }
    Some(Ok(role))
}

fn role<'a>(words: &mut impl Iterator<Item = &'a [u8]>, keyword: &[u8]) -> Option<Role> {
    words.next().filter(|word| *word == keyword)?;
    match words.next()? {
        b"shared" => Some(Role::Shared),
        b"action" => Some(Role::Action),
        b"slot" => Some(Role::Slot),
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

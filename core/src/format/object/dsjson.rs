//! DSJSON: a decision as a service logged it, around the event in its `c`.

use alloc::{boxed::Box, vec::Vec};

use super::ObjectMapper;
use super::label::{LabelNumbers, RowLabel, read_number, read_numbers, whole};
use super::tokens::{Token, Tokenizer};
use crate::config::Task;
use crate::data::Outcome;
use crate::format::label_builder::RowKind;
use crate::util::error::Fault;

impl ObjectMapper<'_> {
    /// Reads the entry after its `{`. Returns whether it is an event to learn from.
    pub(super) fn log_entry<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        label: &mut RowLabel<'a>,
    ) -> Result<bool, Box<Fault>> {
        let (mut has_context, mut is_skipped, mut first_probability) = (false, false, None);
        self.scratch.ranking.clear();
        while let Some(key) = tokens.key()? {
            match &*key {
                b"c" => {
                    if has_context || !matches!(tokens.value()?, Token::Object) {
                        return Err(Fault::field(&key, "one object").into());
                    }
                    has_context = true;
                    self.root(tokens, label, 2)?;
                }
                b"a" => read_numbers(tokens, &key, |action| {
                    whole(action, "a").map(|a| self.scratch.ranking.push(a))
                })?,
                b"p" | b"_p" => read_numbers(tokens, &key, |probability| {
                    first_probability.get_or_insert(probability);
                    Ok(())
                })?,
                // The logger dropped this share of such events, so the rest count for more.
                b"pdrop" => match read_number(tokens, &key)?.unwrap_or(0.0) as f32 {
                    dropped @ 0.0..1.0 => self.labels.set_weight(1.0 / (1.0 - dropped))?,
                    _ => return Err(Fault::field(&key, "at least 0 and below 1").into()),
                },
                b"_skipLearn" => match tokens.value()? {
                    Token::Bool(skipped) => is_skipped = skipped,
                    _ => return Err(Fault::field(&key, "true or false").into()),
                },
                b"_outcomes" => label.slot_outcomes = Some(self.slot_outcomes(tokens)?),
                _ if key.starts_with(b"_label") => label.read_field(tokens, &key, self.labels, 1)?,
                _ => tokens.skip(1)?,
            }
        }
        if !has_context && !label.is_empty() {
            return Err(Fault::field(b"c", "given with a label; JSON without it needs --json").into());
        }
        let is_event = has_context && !is_skipped;
        if is_event && self.labels.slots.is_empty() && self.labels.rules.task.is_multiline() {
            check_ranking(&label.numbers, &self.scratch.ranking, first_probability)?;
        }
        Ok(is_event)
    }

    fn slot_outcomes<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
    ) -> Result<Vec<Option<Outcome>>, Box<Fault>> {
        let task = self.labels.rules.task;
        if !matches!(task, Task::Slots | Task::Slates) {
            return Err(Fault::Structure("`_outcomes` needs --ccb_explore_adf or --slates").into());
        }
        let malformed = || Fault::field(b"_outcomes", "an array of objects");
        let Token::Array = tokens.value()? else { return Err(malformed().into()) };
        let mut outcomes = Vec::new();
        while tokens.has_item()? {
            let Token::Object = tokens.value()? else { return Err(malformed().into()) };
            let mut label = RowLabel::new(RowKind::Slot);
            while let Some(key) = tokens.key()? {
                label.read_field(tokens, &key, self.labels, 3)?;
            }
            outcomes.push(label.slot_outcome(task)?);
        }
        Ok(outcomes)
    }
}

/// The label repeats the first entries of `a` and `p`. Where they differ, the log was joined wrongly.
pub(super) fn check_ranking(
    label: &LabelNumbers,
    ranking: &[u32],
    first_probability: Option<f64>,
) -> Result<(), Box<Fault>> {
    let Some(chosen) = chosen_action(ranking).filter(|_| label.cost.is_some()) else {
        return Ok(());
    };
    let rounding = |logged: f64| 1e-6 + 1e-2 * logged;
    let differences = [
        (label.index.is_some_and(|index| index + 1.0 != f64::from(chosen)), "_labelIndex", "a"),
        (label.action.is_some_and(|action| action != f64::from(chosen)), "_label_Action", "a"),
        (
            label.probability.zip(first_probability).is_some_and(|(p, q)| (p - q).abs() > rounding(q)),
            "_label_probability",
            "p",
        ),
    ];
    match differences.into_iter().find(|(differs, ..)| *differs) {
        Some((_, field, other)) => Err(Fault::Contradiction { field, other }.into()),
        None => Ok(()),
    }
}

/// The first of `a`. Some loggers count from 0, or list ids, and their `a` says nothing about the label.
pub(super) fn chosen_action(ranking: &[u32]) -> Option<u32> {
    let counts_from_one = ranking.iter().all(|&action| (1..=ranking.len()).contains(&(action as usize)));
    ranking.first().copied().filter(|_| counts_from_one)
}

/// Whether the next value is an object whose `c` holds the actions.
pub(super) fn is_log<'a>(mut tokens: impl Tokenizer<'a>) -> bool {
    let mut search = || {
        for wanted in [&b"c"[..], b"_multi"] {
            let Token::Object = tokens.value().ok()? else { return None };
            loop {
                match &*tokens.key().ok()?? {
                    key if key == wanted => break,
                    b"_multi" => return None,
                    _ => tokens.skip(1).ok()?,
                }
            }
        }
        Some(())
    };
    search().is_some()
}

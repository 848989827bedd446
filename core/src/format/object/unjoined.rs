//! A decision or a reward as JSON, read no further than joining them needs.

use alloc::vec::Vec;

use super::dsjson::{check_ranking, chosen_action};
use super::label::{LabelNumbers, read_number, read_numbers, whole};
use super::tokens::{Token, Tokenizer};
use super::{Escapes, JsonTokenizer};
use crate::data::Outcome;
use crate::format::is_usable;
use crate::format::unjoined::{Entry, Time, push_json_field};
use crate::util::error::Fault;

/// Reads one line after another.
#[derive(Debug, Clone, Default)]
pub(crate) struct EntryParser {
    escapes: Escapes,
    ranking: Vec<u32>,
    fields: Vec<u8>,
}

impl EntryParser {
    /// `line` is DSJSON, with no blanks around it.
    pub fn decision<'a>(&'a mut self, line: &'a [u8]) -> Result<Entry<'a>, Fault> {
        let mut json = open(line, &mut self.escapes)?;
        let (mut entry, mut label) = (Entry::default(), LabelNumbers::default());
        let (mut has_context, mut first_probability, mut cost_field) = (false, None, 1..1);
        self.ranking.clear();
        loop {
            let start = json.position();
            let Some(key) = json.key()? else { break };
            match &*key {
                b"EventId" => entry.id = read_id(&mut json, line, &key)?,
                b"Timestamp" => entry.time = read_time(&mut json, &key)?,
                b"a" => read_numbers(&mut json, &key, |a| whole(a, "a").map(|a| self.ranking.push(a)))?,
                b"p" | b"_p" => read_numbers(&mut json, &key, |probability| {
                    first_probability.get_or_insert(probability);
                    Ok(())
                })?,
                b"_outcomes" => return Err(Fault::Structure("a decision with slots cannot be joined")),
                key if key.eq_ignore_ascii_case(b"_label_cost") => {
                    if !cost_field.is_empty() {
                        return Err(Fault::field(key, "given once"));
                    }
                    entry.reward = read_reward(&mut json, key)?.map(|cost| 0.0 - cost);
                    cost_field = start..json.position();
                }
                key if key.eq_ignore_ascii_case(b"_label_probability") => {
                    label.probability = read_part(&mut json, key)?
                }
                key if key.eq_ignore_ascii_case(b"_label_Action") => {
                    label.action = read_part(&mut json, key)?
                }
                key if key.eq_ignore_ascii_case(b"_labelIndex") => label.index = read_part(&mut json, key)?,
                key => {
                    has_context |= key == b"c";
                    json.skip(1)?
                }
            }
        }
        json.finish()?;
        if entry.id.is_empty() {
            return Err(Fault::field(b"EventId", "given, since rewards are joined by it"));
        }
        if !has_context {
            return Err(Fault::field(b"c", "given, with the context and the actions"));
        }
        self.fields.clear();
        complete_label(label, (&self.ranking, first_probability), &mut self.fields)?;
        // A field takes the comma before it along, and the first field the one after.
        let (before, after) = (&line[1..cost_field.start], &line[cost_field.end..]);
        let after =
            after.trim_ascii_start().strip_prefix(b",").filter(|_| before.is_empty()).unwrap_or(after);
        entry.fields = if self.fields.is_empty() && before.is_empty() {
            after
        } else {
            [before, after].into_iter().for_each(|part| self.fields.extend_from_slice(part));
            &self.fields
        };
        Ok(entry)
    }

    /// `line` is an object with `id`, `reward` and perhaps `time`.
    pub fn reward<'a>(&'a mut self, line: &'a [u8]) -> Result<Entry<'a>, Fault> {
        let (mut json, mut entry) = (open(line, &mut self.escapes)?, Entry::default());
        while let Some(key) = json.key()? {
            match &*key {
                key if key.eq_ignore_ascii_case(b"id") => entry.id = read_id(&mut json, line, key)?,
                key if key.eq_ignore_ascii_case(b"time") => entry.time = read_time(&mut json, key)?,
                key if key.eq_ignore_ascii_case(b"reward") => entry.reward = read_reward(&mut json, key)?,
                _ => json.skip(1)?,
            }
        }
        json.finish()?;
        match entry {
            Entry { id: [], .. } => Err(Fault::field(b"id", "given")),
            Entry { reward: None, .. } => Err(Fault::field(b"reward", "given")),
            _ => Ok(entry),
        }
    }
}

/// Checks the label, and writes the parts that it lacks, which some loggers leave to `a` and `p`.
fn complete_label(
    mut label: LabelNumbers,
    (ranking, first_probability): (&[u32], Option<f64>),
    out: &mut Vec<u8>,
) -> Result<(), Fault> {
    let first = chosen_action(ranking).map(f64::from);
    let index = label.index.or(label.action.or(first).map(|action| action - 1.0));
    let index = index.ok_or_else(|| Fault::field(b"_labelIndex", "given, or else `a`, counting from 1"))?;
    let probability = label.probability.or(first_probability);
    let probability = probability.ok_or_else(|| Fault::field(b"_label_probability", "given, or else `p`"))?;
    Outcome { action: whole(index, "_labelIndex")?, cost: 0.0, probability: probability as f32 }.check()?;
    label.cost = Some(0.0);
    check_ranking(&label, ranking, first_probability)?;
    let parts = [
        ("_label_probability", label.probability, probability),
        ("_label_Action", label.action, index + 1.0),
        ("_labelIndex", label.index, index),
    ];
    for (name, _, value) in parts.into_iter().filter(|(_, given, _)| given.is_none()) {
        push_json_field(name, value, out);
    }
    Ok(())
}

fn open<'a>(line: &'a [u8], escapes: &'a mut Escapes) -> Result<JsonTokenizer<'a>, Fault> {
    let mut json = JsonTokenizer::new(line, escapes)?;
    match json.value() {
        Ok(Token::Object) => Ok(json),
        _ => Err(Fault::malformed(line, "a JSON object; each line must be one")),
    }
}

/// A part that is `null` could not be filled in without repeating its key.
fn read_part(json: &mut JsonTokenizer, key: &[u8]) -> Result<Option<f64>, Fault> {
    read_number(json, key)?.ok_or_else(|| Fault::field(key, "a number, or left out")).map(Some)
}

/// A number is its digits, of which it may have more than a float does.
fn read_id<'a>(json: &mut JsonTokenizer<'a>, line: &'a [u8], key: &[u8]) -> Result<&'a [u8], Fault> {
    let start = json.position();
    match json.value()? {
        Token::Text(id) => Ok(id.bytes().trim_ascii()),
        Token::Number(_) => Ok(line[start..json.position()].trim_ascii()),
        _ => Err(Fault::field(key, "a string or a number")),
    }
}

fn read_time<'a>(json: &mut JsonTokenizer<'a>, key: &[u8]) -> Result<Option<Time<'a>>, Fault> {
    match json.value()? {
        Token::Null => Ok(None),
        Token::Number(number) if number.is_finite() => Ok(Some(Time::Number(number))),
        Token::Text(text) => Ok(Time::of(text.bytes())),
        _ => Err(Fault::field(key, "a string or a finite number")),
    }
}

fn read_reward(json: &mut JsonTokenizer, key: &[u8]) -> Result<Option<f32>, Fault> {
    match json.value()? {
        Token::Null => Ok(None),
        Token::Bool(is_rewarded) => Ok(Some(is_rewarded.into())),
        Token::Number(number) if is_usable(number as f32) => Ok(Some(number as f32)),
        _ => Err(Fault::field(key, "a finite number, of at most 1.8e19")),
    }
}

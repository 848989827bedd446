//! A decision or a reward as JSON, read no further than joining them needs.

use alloc::vec::Vec;

use super::dsjson::{LoggedRanking, is_service_note};
use super::escapes::Escapes;
use super::json::JsonTokenizer;
use super::label::{LabelNumbers, read_number, whole_number};
use super::tokens::{Token, Tokenizer};
use crate::data::Outcome;
use crate::format::is_usable;
use crate::format::unjoined::{Entry, EntryKind, Time, push_json_field};
use crate::util::error::Fault;

/// The keys of a reward, in any letter case.
struct RewardKeys {
    id: &'static str,
    value: &'static [&'static str],
    time: &'static [&'static str],
}

const OWN_KEYS: RewardKeys = RewardKeys { id: "id", value: &["reward"], time: &["time"] };
const PERSONALIZER_KEYS: RewardKeys =
    RewardKeys { id: "EventId", value: &["v", "RewardValue"], time: &["EnqueuedTimeUtc", "Timestamp"] };

/// Reads lines of decisions and rewards, one after another, and reuses its memory.
#[derive(Debug, Clone, Default)]
pub(crate) struct EntryParser {
    escapes: Escapes,
    ranking: LoggedRanking,
    /// A decision's fields, when they are not one piece of its line.
    fields: Vec<u8>,
    /// See [`Entry::outcomes`].
    outcomes: Vec<u32>,
}

impl EntryParser {
    /// Reads a decision: a line of DSJSON with no blanks around it.
    pub fn decision<'a>(&'a mut self, line: &'a [u8]) -> Result<Entry<'a>, Fault> {
        let other = Entry { kind: EntryKind::Other, ..Entry::default() };
        if is_service_note(line) {
            return Ok(other);
        }
        let mut json = open_object(line, &mut self.escapes)?;
        let mut entry = Entry::default();
        let mut is_deferred = false;
        let mut was_never_shown = false;
        let mut is_reward = false;
        let mut label = LabelNumbers::default();
        let mut has_context = false;
        let mut slots_reward = None;
        // Where `_label_cost` is in the line. Until it is found, this is the empty range after the `{`.
        let mut cost_field = 1..1;
        self.ranking.clear();
        self.outcomes.clear();
        loop {
            let start = json.position();
            let Some(key) = json.key()? else { break };
            match &*key {
                b"EventId" => entry.id = read_id(&mut json, line, &key)?,
                b"Timestamp" => entry.time = read_time(&mut json, &key)?,
                b"a" => self.ranking.read_actions(&mut json)?,
                b"p" | b"_p" => self.ranking.read_probabilities(&mut json, &key)?,
                b"pdrop" => self.ranking.read_dropped(&mut json)?,
                b"DeferredAction" => is_deferred = read_flag(&mut json, &key)?,
                b"_deferred" | b"_skipLearn" => was_never_shown |= read_flag(&mut json, &key)?,
                b"DecisionId" => entry.serial = read_id(&mut json, line, &key)?,
                b"_outcomes" => slots_reward = read_outcomes(&mut json, &mut self.outcomes)?,
                key if key.eq_ignore_ascii_case(b"_label_cost") => {
                    if !cost_field.is_empty() {
                        return Err(Fault::field(key, "given once"));
                    }
                    entry.reward = read_reward(&mut json, key)?.map(|cost| 0.0 - cost);
                    cost_field = start..json.position();
                }
                key if key.eq_ignore_ascii_case(b"_label_probability") => {
                    label.probability = Some(read_label_part(&mut json, key)?)
                }
                key if key.eq_ignore_ascii_case(b"_label_Action") => {
                    label.action = Some(read_label_part(&mut json, key)?)
                }
                key if key.eq_ignore_ascii_case(b"_labelIndex") => {
                    label.index = Some(read_label_part(&mut json, key)?)
                }
                key => {
                    has_context |= key == b"c";
                    is_reward |= key == b"RewardValue";
                    json.skip(1)?
                }
            }
        }
        json.finish()?;
        if is_reward && !has_context {
            return Ok(other);
        }
        // One that has a cost has been through a join, which found out whether it was shown.
        if is_deferred && (entry.reward.or(slots_reward).is_none() || was_never_shown) {
            entry.kind = EntryKind::Deferred;
        }
        if entry.id.is_empty() {
            return Err(Fault::field(b"EventId", "given, since rewards are joined by it"));
        }
        if !has_context {
            return Err(Fault::field(b"c", "given, with the context and the actions"));
        }
        if !self.outcomes.is_empty() {
            if !cost_field.is_empty() {
                return Err(Fault::Label("with slots, the slots have the costs and not the decision"));
            }
            return Ok(Entry { reward: slots_reward, fields: &line[1..], outcomes: &self.outcomes, ..entry });
        }
        self.fields.clear();
        match complete_label(label, &self.ranking, &mut self.fields) {
            Err(_) if was_never_shown => return Ok(other),
            completed => completed?,
        }
        // The cost is cut out. Its range has the comma before it, unless it is the first field: then the
        // comma after it goes.
        let before = &line[1..cost_field.start];
        let mut after = &line[cost_field.end..];
        if before.is_empty()
            && let Some(rest) = after.trim_ascii_start().strip_prefix(b",")
        {
            after = rest;
        }
        entry.fields = if self.fields.is_empty() && before.is_empty() {
            after
        } else {
            self.fields.extend_from_slice(before);
            self.fields.extend_from_slice(after);
            &self.fields
        };
        Ok(entry)
    }

    /// Reads a reward: an object with `id`, `reward` and perhaps `time` and `slot`, or one as Personalizer's clients write it.
    pub fn reward<'a>(&'a mut self, line: &'a [u8]) -> Result<Entry<'a>, Fault> {
        let is_personalizers =
            memchr::memmem::find(line, b"\"EventId\"").is_some() && !self.has_own_id(line)?;
        let keys = if is_personalizers { PERSONALIZER_KEYS } else { OWN_KEYS };
        let mut json = open_object(line, &mut self.escapes)?;
        let mut entry = Entry::default();
        while let Some(key) = json.key()? {
            let is = |name: &&str| key.eq_ignore_ascii_case(name.as_bytes());
            match &*key {
                _ if is(&keys.id) => entry.id = read_id(&mut json, line, &key)?,
                _ if keys.time.iter().any(is) => entry.time = read_time(&mut json, &key)?,
                _ if keys.value.iter().any(is) => entry.reward = read_reward(&mut json, &key)?,
                _ if is(&"slot") => {
                    entry.slot = whole_number(read_number(&mut json, &key)?.unwrap_or(0.0), "slot")?
                }
                b"ActionTaken" | b"DeferredAction" if is_personalizers => {
                    if read_flag(&mut json, &key)? == is(&"ActionTaken") {
                        entry.kind = EntryKind::Activation;
                    }
                }
                _ => json.skip(1)?,
            }
        }
        json.finish()?;
        match entry {
            Entry { id: [], .. } => Err(Fault::field(keys.id.as_bytes(), "given")),
            Entry { reward: None, kind: EntryKind::Plain, .. } => {
                Err(Fault::field(keys.value[0].as_bytes(), "given"))
            }
            _ => Ok(entry),
        }
    }

    fn has_own_id(&mut self, line: &[u8]) -> Result<bool, Fault> {
        let mut json = open_object(line, &mut self.escapes)?;
        while let Some(key) = json.key()? {
            if key.eq_ignore_ascii_case(OWN_KEYS.id.as_bytes()) {
                return Ok(true);
            }
            json.skip(1)?;
        }
        Ok(false)
    }
}

/// Checks the label, and writes the parts that it lacks, which some loggers leave to `a` and `p`.
fn complete_label(mut label: LabelNumbers, ranking: &LoggedRanking, out: &mut Vec<u8>) -> Result<(), Fault> {
    let first = ranking.chosen_action().map(f64::from);
    let index = label.index.or(label.action.or(first).map(|action| action - 1.0));
    let index = index.ok_or_else(|| Fault::field(b"_labelIndex", "given, or else `a`, counting from 1"))?;
    let probability = label.probability.or(ranking.first_probability);
    let probability = probability.ok_or_else(|| Fault::field(b"_label_probability", "given, or else `p`"))?;
    Outcome { action: whole_number(index, "_labelIndex")?, cost: 0.0, probability: probability as f32 }
        .check()?;
    // Only a label with a cost is checked, and this one is to get one.
    label.cost = Some(0.0);
    ranking.check(&label)?;
    if label.probability.is_none() {
        push_json_field("_label_probability", f64::from(probability as f32), out);
    }
    if label.action.is_none() {
        push_json_field("_label_Action", index + 1.0, out);
    }
    if label.index.is_none() {
        push_json_field("_labelIndex", index, out);
    }
    Ok(())
}

/// Reads `_outcomes`, and notes where each one's fields start, counted from after the line's `{`. Returns the sum of their
/// rewards, if they have any.
fn read_outcomes(json: &mut JsonTokenizer, starts: &mut Vec<u32>) -> Result<Option<f32>, Fault> {
    let malformed =
        || Fault::field(b"_outcomes", "an array of objects with `_a` and `_p`, and a cost in all or in none");
    let Token::Array = json.value()? else { return Err(malformed()) };
    let mut total = 0.0;
    let mut costs = 0;
    while json.has_item()? {
        let Token::Object = json.value()? else { return Err(malformed()) };
        starts.push(json.position() as u32 - 1);
        let [mut has_action, mut has_probability] = [false; 2];
        while let Some(key) = json.key()? {
            has_action |= &*key == b"_a";
            has_probability |= &*key == b"_p";
            if key.eq_ignore_ascii_case(b"_label_cost") {
                total -= read_reward(json, &key)?.ok_or_else(malformed)?;
                costs += 1;
            } else {
                json.skip(3)?;
            }
        }
        if !has_action || !has_probability {
            return Err(malformed());
        }
    }
    if costs == 0 || costs == starts.len() { Ok((costs > 0).then_some(total)) } else { Err(malformed()) }
}

/// A tokenizer that has read the `{` of the line's object.
fn open_object<'a>(line: &'a [u8], escapes: &'a mut Escapes) -> Result<JsonTokenizer<'a>, Fault> {
    let mut json = JsonTokenizer::new(line, escapes)?;
    match json.value() {
        Ok(Token::Object) => Ok(json),
        _ => Err(Fault::malformed(line, "a JSON object; each line must be one")),
    }
}

/// Reads a part of a label, which may not be `null`: filling that in would repeat its key.
fn read_label_part(json: &mut JsonTokenizer, key: &[u8]) -> Result<f64, Fault> {
    read_number(json, key)?.ok_or_else(|| Fault::field(key, "a number, or left out"))
}

/// Reads an id. One that is a number is taken as its text, since it may have more digits than a float does.
fn read_id<'a>(json: &mut JsonTokenizer<'a>, line: &'a [u8], key: &[u8]) -> Result<&'a [u8], Fault> {
    let start = json.position();
    match json.value()? {
        Token::Text(id) => Ok(id.bytes().trim_ascii()),
        Token::Number(_) => Ok(line[start..json.position()].trim_ascii()),
        _ => Err(Fault::field(key, "a string or a number")),
    }
}

fn read_flag(json: &mut JsonTokenizer, key: &[u8]) -> Result<bool, Fault> {
    match json.value()? {
        Token::Bool(flag) => Ok(flag),
        Token::Null => Ok(false),
        _ => Err(Fault::field(key, "true or false")),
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

//! DSJSON: a decision as a service logged it, around the event in its `c`.

use alloc::{boxed::Box, vec::Vec};

use super::label::{LabelNumbers, RowLabel, read_number, read_numbers, whole_number};
use super::mapper::ObjectMapper;
use super::tokens::{Token, Tokenizer};
use crate::config::Task;
use crate::data::{LoggedDecision, Outcome};
use crate::format::label_builder::RowKind;
use crate::util::error::Fault;

/// What a line's `a` and `p` say: the actions in the order shown, and how likely the first was.
#[derive(Debug, Clone, Default)]
pub(super) struct LoggedRanking {
    actions: Vec<u32>,
    pub first_probability: Option<f64>,
    /// The line's `pdrop`, which is the share of such events that the logger dropped.
    dropped: f32,
}

/// What a line says of its decision's id.
#[derive(Default)]
pub(super) struct LoggedId<'a> {
    event_id: &'a [u8],
    timestamp: &'a [u8],
    /// A `Bandit`'s own id, where the event's id or time is not that.
    decision_id: Option<&'a [u8]>,
    /// The cost that the event had, where the label may say something else.
    pub original_cost: Option<f64>,
    pub by_default_policy: bool,
}

impl ObjectMapper<'_> {
    /// Reads a line's object, after its `{`. Returns whether it is an event to learn from.
    pub(super) fn read_dsjson<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        label: &mut RowLabel<'a>,
        id: &mut LoggedId<'a>,
    ) -> Result<bool, Box<Fault>> {
        let mut has_context = false;
        let mut is_skipped = false;
        self.scratch.ranking.clear();
        while let Some(key) = tokens.key()? {
            match &*key {
                b"c" => {
                    if has_context || !matches!(tokens.value()?, Token::Object) {
                        return Err(Fault::field(&key, "one object").into());
                    }
                    has_context = true;
                    self.read_row_fields(tokens, label, 2)?;
                }
                b"a" => self.scratch.ranking.read_actions(tokens)?,
                b"p" | b"_p" => self.scratch.ranking.read_probabilities(tokens, &key)?,
                b"EventId" => id.event_id = text_or_nothing(tokens)?,
                b"Timestamp" => id.timestamp = text_or_nothing(tokens)?,
                b"DecisionId" => id.decision_id = Some(text_or_nothing(tokens)?),
                b"Policy" => id.by_default_policy = text_or_nothing(tokens)? == b"auto",
                b"_original_label_cost" => id.original_cost = number_or_nothing(tokens)?,
                b"pdrop" => self.scratch.ranking.read_dropped(tokens)?,
                b"_skipLearn" => match tokens.value()? {
                    Token::Bool(skipped) => is_skipped = skipped,
                    _ => return Err(Fault::field(&key, "true or false").into()),
                },
                b"_outcomes" => label.slot_outcomes = Some(self.read_slot_outcomes(tokens)?),
                _ if key.starts_with(b"_label") => label.read_field(tokens, &key, self.labels, 1)?,
                _ => tokens.skip(1)?,
            }
        }
        if !has_context && !label.is_empty() {
            return Err(Fault::field(b"c", "given with a label; JSON without it needs --json").into());
        }
        let is_event = has_context && !is_skipped;
        if is_event && self.labels.slots.is_empty() && self.labels.rules.task.is_multiline() {
            self.scratch.ranking.check(&label.numbers)?;
        }
        // The events that were not dropped count for more, unless their probabilities see to that already.
        if !self.scratch.ranking.includes_drop(&label.numbers) {
            self.labels.set_weight(self.labels.weight / (1.0 - self.scratch.ranking.dropped))?;
        }
        Ok(is_event)
    }

    /// Reads the value of `_outcomes`, which has an object for each slot.
    fn read_slot_outcomes<'a>(
        &mut self,
        tokens: &mut dyn Tokenizer<'a>,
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
            outcomes.push(label.slot_outcome(self.labels)?);
        }
        Ok(outcomes)
    }
}

impl LoggedRanking {
    pub fn clear(&mut self) {
        self.actions.clear();
        self.first_probability = None;
        self.dropped = 0.0;
    }

    /// Reads the value of `pdrop`.
    pub fn read_dropped<'a>(&mut self, tokens: &mut impl Tokenizer<'a>) -> Result<(), Box<Fault>> {
        self.dropped = read_number(tokens, b"pdrop")?.unwrap_or(0.0) as f32;
        if (0.0..1.0).contains(&self.dropped) {
            Ok(())
        } else {
            Err(Fault::field(b"pdrop", "at least 0 and below 1").into())
        }
    }

    /// Reads the value of `a`.
    pub fn read_actions<'a>(&mut self, tokens: &mut impl Tokenizer<'a>) -> Result<(), Box<Fault>> {
        read_numbers(tokens, b"a", |action| {
            self.actions.push(whole_number(action, "a")?);
            Ok(())
        })
    }

    /// Reads the value of `p`, whose `key` may also be `_p`.
    pub fn read_probabilities<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        key: &[u8],
    ) -> Result<(), Box<Fault>> {
        read_numbers(tokens, key, |probability| {
            self.first_probability.get_or_insert(probability);
            Ok(())
        })
    }

    /// The first of `a`, counted from 1. It is `None` if `a` counts from 0 or lists ids, as with some
    /// loggers, and so says nothing about the label.
    pub fn chosen_action(&self) -> Option<u32> {
        let counts_from_one =
            self.actions.iter().all(|&action| (1..=self.actions.len()).contains(&(action as usize)));
        self.actions.first().copied().filter(|_| counts_from_one)
    }

    /// Checks that a label with a cost repeats the first entries of `a` and `p`. If not, the log was joined
    /// wrongly.
    pub fn check(&self, label: &LabelNumbers) -> Result<(), Box<Fault>> {
        if label.cost.is_none() {
            return Ok(());
        }
        let Some(chosen) = self.chosen_action() else { return Ok(()) };
        let contradiction = |field, other| Err(Fault::Contradiction { field, other }.into());
        if label.index.is_some_and(|index| index + 1.0 != f64::from(chosen)) {
            return contradiction("_labelIndex", "a");
        }
        if label.action.is_some_and(|action| action != f64::from(chosen)) {
            return contradiction("_label_Action", "a");
        }
        if self.differs_from_label(label, 1.0) && !self.includes_drop(label) {
            return contradiction("_label_probability", "p");
        }
        Ok(())
    }

    /// Whether the label's probability is that of being both chosen and not dropped.
    fn includes_drop(&self, label: &LabelNumbers) -> bool {
        self.differs_from_label(label, 1.0) && !self.differs_from_label(label, 1.0 - self.dropped)
    }

    /// Whether the label's probability is not the first of `p` times `factor`. Loggers round the two differently.
    fn differs_from_label(&self, label: &LabelNumbers, factor: f32) -> bool {
        let listed = self.first_probability.map(|listed| listed * f64::from(factor));
        label
            .probability
            .zip(listed)
            .is_some_and(|(labelled, listed)| (labelled - listed).abs() > 1e-6 + 1e-2 * listed)
    }
}

impl LoggedId<'_> {
    /// The decision, if a `Bandit` has logged the line. Its ids have 32 hexadecimal digits, of which the
    /// first 11 are the line's milliseconds since 1970.
    pub fn of_bandit(&self) -> Option<LoggedDecision> {
        let number =
            |digits: &[u8], radix| u64::from_str_radix(core::str::from_utf8(digits).ok()?, radix).ok();
        let id = self.decision_id.unwrap_or(self.event_id);
        let [.., b':', tens, ones, b'.', tenths, hundredths, thousandths, b'Z'] = *self.timestamp else {
            return None;
        };
        let within_minute = number(&[tens, ones, tenths, hundredths, thousandths], 10)?;
        let has_time = id.len() == 32 && number(&id[..11], 16)? % 60_000 == within_minute;
        let (stamp, nonce) = id.split_at_checked(16).filter(|_| has_time || self.decision_id.is_some())?;
        Some(LoggedDecision { stamp: number(stamp, 16)?, nonce: number(nonce, 16)? })
    }
}

/// Reads any value, and returns it if it is a string.
fn text_or_nothing<'a>(tokens: &mut impl Tokenizer<'a>) -> Result<&'a [u8], Box<Fault>> {
    match tokens.value()? {
        Token::Text(text) => Ok(text.bytes()),
        other => tokens.skip_rest(other, 1).map(|()| &[][..]),
    }
}

fn number_or_nothing<'a>(tokens: &mut impl Tokenizer<'a>) -> Result<Option<f64>, Box<Fault>> {
    match tokens.value()? {
        Token::Number(number) => Ok(Some(number)),
        other => tokens.skip_rest(other, 1).map(|()| None),
    }
}

/// Whether a line is one of those in which Personalizer notes its settings.
pub(super) fn is_service_note(line: &[u8]) -> bool {
    line.starts_with(b"[") && !line.windows(3).any(|key| key == b"\"c\"")
}

/// Whether the next value is an object whose `c` holds the actions.
pub(super) fn is_dsjson<'a>(mut tokens: impl Tokenizer<'a>) -> bool {
    matches!(find_key(&mut tokens, b"c"), Ok(true)) && matches!(find_key(&mut tokens, b"_multi"), Ok(true))
}

/// Reads the next value up to the key `wanted`. Returns `false` if it is not an object with that key, or has
/// its actions before that key.
fn find_key<'a>(tokens: &mut impl Tokenizer<'a>, wanted: &[u8]) -> Result<bool, Box<Fault>> {
    let Token::Object = tokens.value()? else { return Ok(false) };
    while let Some(key) = tokens.key()? {
        match &*key {
            key if key == wanted => return Ok(true),
            b"_multi" => break,
            _ => tokens.skip(1)?,
        }
    }
    Ok(false)
}

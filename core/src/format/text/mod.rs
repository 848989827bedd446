//! Vowpal Wabbit's text: `label tag|namespace:scale name:value ... |namespace ...`.

mod features;
pub(super) mod label;
mod lanes;

use alloc::boxed::Box;

use fearless_simd::dispatch;

pub(super) use features::Hashers;

use super::label_builder::RowKind;
use super::row_cache::{self, Lookup};
use super::{Cursor, Parser};
use crate::config::Task;
use crate::data::Batch;
use crate::util::error::{Error, Fault, excerpt};

impl Parser {
    /// Appends a row for each line of `text`, for [`Event::decision`](crate::Event::decision): a context, or
    /// actions. They take no label.
    pub fn parse_rows(&mut self, text: &[u8], batch: &mut Batch) -> Result<(), Error> {
        let mut cursor = Cursor { text, at: 0, line: 1 };
        while cursor.find_event() {
            let line = cursor.line;
            let (words, tag) = read_head(&mut cursor).map_err(|fault| fault.at(line))?;
            if !matches!(words.trim_ascii(), b"" | b"shared") {
                return Err(
                    Fault::malformed(words, "allowed here: a context or an action takes no label").at(line)
                );
            }
            if batch.rows().len() > crate::util::limits::MAX_ACTIONS {
                return Err(Fault::TOO_MANY_ACTIONS.at(line));
            }
            self.read_features(&mut cursor, tag, batch).map_err(|fault| fault.at(line))?;
        }
        Ok(())
    }

    /// Reads the event that starts at the cursor, and leaves the cursor on the line after it.
    #[inline]
    pub(super) fn read_text_event(
        &mut self,
        cursor: &mut Cursor,
        batch: &mut Batch,
    ) -> Result<(), Box<Error>> {
        let first_line = cursor.line;
        self.labels.start();
        let mut previous = None;
        loop {
            let line = cursor.line;
            previous = Some(self.read_row(cursor, previous, batch).map_err(|fault| fault.boxed_at(line))?);
            if !(self.task().is_multiline() && cursor.enter_line()) {
                return self.labels.finish(first_line, batch).map_err(|fault| fault.boxed_at(first_line));
            }
        }
    }

    #[inline]
    fn read_row(
        &mut self,
        cursor: &mut Cursor,
        previous: Option<RowKind>,
        batch: &mut Batch,
    ) -> Result<RowKind, Box<Fault>> {
        let (words, tag) = read_head(cursor)?;
        let task = self.task();
        if words.is_empty() && task.is_bandit() && is_label_like(tag) {
            return Err(Fault::malformed(tag, "a tag; a label needs a space between it and the `|`").into());
        }
        let kind = if words.is_empty() && !task.has_slots() {
            RowKind::Action
        } else {
            label::read(words, &mut self.labels)?
        };
        match (previous, kind) {
            (Some(_), RowKind::Shared) => {
                return Err(Fault::Structure(
                    "a shared line comes first in its event; is a blank line missing before it?",
                )
                .into());
            }
            (Some(RowKind::Slot), RowKind::Action) => {
                return Err(Fault::Structure("actions come before the slots").into());
            }
            (None, RowKind::Action | RowKind::Slot) if task.is_multiline() => batch.end_row(&[]),
            _ => {}
        }
        self.labels.actions += u32::from(kind == RowKind::Action);
        self.labels.check_size()?;
        self.read_features(cursor, tag, batch)?;
        Ok(kind)
    }

    #[inline]
    fn read_features(
        &mut self,
        cursor: &mut Cursor,
        tag: &[u8],
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        let (text, at, hashers) = (cursor.text, cursor.at, &self.text_hashers);
        let may_repeat = self.labels.rules.task.is_multiline() && !self.keeps_names;
        let end = dispatch!(self.level, simd => {
            let length = if may_repeat { row_cache::short_line(simd, &text[at..]) } else { None };
            let recall = match length {
                Some(length) => self.row_cache.recall(simd, &text[at..], length, batch),
                None => Lookup::Unknown,
            };
            if let (Lookup::Found, Some(length)) = (&recall, length) {
                return Ok(at + length);
            }
            let end = features::read(simd, text, at, hashers, self.keeps_names, batch)?;
            if let Lookup::Wanted(hash) = recall {
                self.row_cache.keep(hash, &text[at..end], batch);
            }
            Ok::<_, Box<Fault>>(end)
        })?;
        super::check_event_size(end - at)?;
        batch.end_row(tag);
        cursor.at = end;
        cursor.leave_line();
        Ok(())
    }
}

/// Splits what comes before the first `|` into label and tag, and moves the cursor to the `|`.
#[inline]
fn read_head<'a>(cursor: &mut Cursor<'a>) -> Result<(&'a [u8], &'a [u8]), Box<Fault>> {
    let rest = &cursor.text[cursor.at..];
    let Some(bar) = rest.iter().position(|byte| matches!(byte, b'|' | b'\n')).filter(|at| rest[*at] == b'|')
    else {
        return Err(no_features(cursor.rest_of_line()).into());
    };
    cursor.at += bar;
    let head = rest[..bar].trim_ascii_end();
    let last_word = head.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1);
    // A tag is the last word, if it touches the `|` or starts with a quote.
    Ok(match head.split_at(last_word) {
        (words, [b'\'', tag @ ..]) => (words, tag),
        (words, tag) if head.len() == bar => (words, tag),
        _ => (head, &[]),
    })
}

/// Whether a bandit's tag is surely a label that lacks its space, and would be lost.
#[inline]
fn is_label_like(tag: &[u8]) -> bool {
    let is_outcome = || {
        let mut parts = tag.split(|byte| *byte == b':').map(crate::util::number::parse);
        matches!([(); 4].map(|()| parts.next()), [Some(Some(_)), Some(Some(_)), Some(Some(..=1.0)), None])
    };
    !tag.is_empty() && (tag == b"shared" || is_outcome())
}

#[cold]
fn no_features(line: &[u8]) -> Fault {
    let hint = match line {
        [b'{', ..] => "; JSON needs --json or --dsjson",
        [0x89, b'L', b'V', b'D', ..] => "; a .lvd dataset must be loaded as a plain file",
        _ if line.iter().any(|byte| *byte < b'\t') => "; this is not a text file",
        _ if line.iter().filter(|byte| matches!(byte, b',' | b';')).count() > 1 => {
            "; this may be CSV, which needs --csv"
        }
        [b'0'..=b'9' | b'+' | b'-', ..] if line.contains(&b':') && line.contains(&b' ') => {
            "; the line may be cut short, or be libsvm, which needs --libsvm"
        }
        _ => "; the line may be cut short, or be a title",
    };
    Fault::NoFeatures { text: excerpt(line), hint }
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

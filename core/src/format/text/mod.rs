//! Vowpal Wabbit's text: `label tag|namespace:scale name:value ... |namespace ...`.

mod affixes;
mod features;
pub(super) mod label;
mod lanes;

use alloc::boxed::Box;

use fearless_simd::{Simd, dispatch};

pub(super) use features::TextHasher;

use super::label_builder::RowKind;
use super::row_cache::{self, Lookup};
use super::{Cursor, Parser, check_event_size};

use crate::data::{Batch, EventHeader, Label};
use crate::util::error::{Error, Fault, excerpt};
use crate::util::limits::MAX_ACTIONS;
use crate::util::number;
use features::Kept;

impl Parser {
    /// Fails if the features are to have affixes, which only text can give them.
    pub(super) fn check_needs_no_words(&self) -> Result<(), Fault> {
        const NO_WORDS: Fault = Fault::Structure("--affix needs the words of Vowpal Wabbit's text");
        if self.text_hasher.affixes.is_empty() { Ok(()) } else { Err(NO_WORDS) }
    }

    /// Appends a row for each line of `text`, for [`Event::decision`](crate::data::Event::decision): a
    /// context, or actions. They take no label.
    pub fn parse_rows(&mut self, text: &[u8], batch: &mut Batch) -> Result<(), Error> {
        let mut cursor = Cursor::new(text);
        while cursor.find_event() {
            let line = cursor.line;
            let LineHead { label, tag } = read_head(&mut cursor).map_err(|fault| fault.at(line))?;
            if !matches!(label.trim_ascii(), b"" | b"shared") {
                return Err(
                    Fault::malformed(label, "allowed here: a context or an action takes no label").at(line)
                );
            }
            if batch.rows().len() > MAX_ACTIONS {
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
        if cursor.text[cursor.at..].starts_with(b"save") && read_save_request(cursor, batch) {
            return Ok(());
        }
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

    /// Reads one line of an event, and returns what kind of row it is. `previous` is the kind of the event's
    /// line before it.
    #[inline]
    fn read_row(
        &mut self,
        cursor: &mut Cursor,
        previous: Option<RowKind>,
        batch: &mut Batch,
    ) -> Result<RowKind, Box<Fault>> {
        let LineHead { label, tag } = read_head(cursor)?;
        if label.is_empty() && self.task().is_bandit() && is_label_like(tag) {
            return Err(Fault::malformed(tag, "a tag; a label needs a space between it and the `|`").into());
        }
        let kind = label::start_row(label, previous, &mut self.labels, batch)?;
        self.read_features(cursor, tag, batch)?;
        Ok(kind)
    }

    /// Makes a row of the features from the cursor to the end of the line, and moves to the next line.
    #[inline]
    fn read_features(
        &mut self,
        cursor: &mut Cursor,
        tag: &[u8],
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        let end = dispatch!(self.level, simd => self.fill_row(simd, cursor.text, cursor.at, batch))?;
        check_event_size(end - cursor.at)?;
        batch.end_row(tag);
        cursor.at = end;
        cursor.leave_line();
        Ok(())
    }

    /// Fills the open row with the features from the `|` at `at` on, from the cache if they are in it.
    /// Returns where the line ends.
    #[inline(always)]
    fn fill_row<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        at: usize,
        batch: &mut Batch,
    ) -> Result<usize, Box<Fault>> {
        let mut lookup = Lookup::Miss;
        let needs_words = self.keeps_names || !self.text_hasher.affixes.is_empty();
        let may_repeat = self.task().is_multiline() && !needs_words;
        if may_repeat && let Some(length) = row_cache::cacheable_line(simd, &text[at..]) {
            lookup = self.row_cache.look_up(simd, &text[at..], length, batch);
            if let Lookup::Hit = lookup {
                return Ok(at + length);
            }
        }
        let kept = Kept { needs_words, names: self.keeps_names, fields: self.keeps_fields };
        let end = features::read(simd, text, at, &self.text_hasher, kept, batch)?;
        if let Lookup::RepeatedMiss(hash) = lookup {
            self.row_cache.insert(hash, &text[at..end], batch);
        }
        Ok(end)
    }
}

/// Makes an event of the line at the cursor and leaves it, if it is `save` or `save_NAME` with no feature.
#[cold]
fn read_save_request(cursor: &mut Cursor, batch: &mut Batch) -> bool {
    let line = cursor.rest_of_line().trim_ascii_end();
    let tag = line.strip_suffix(b"|").unwrap_or(line).trim_ascii_end();
    let is_word = !tag.iter().any(|byte| *byte <= b' ' || *byte == b'|');
    if !is_word || !matches!(tag.get("save".len()), None | Some(b'_')) {
        return false;
    }
    batch.end_row(tag);
    batch.end_event(EventHeader {
        has_shared: false,
        by_default_policy: false,
        label: Label::SaveRequest,
        weight: 0.0,
        line: cursor.line,
    });
    cursor.skip_line();
    true
}

/// What a line has before its first `|`. Either part may be empty.
struct LineHead<'a> {
    label: &'a [u8],
    tag: &'a [u8],
}

/// Reads the head of a line, and moves the cursor to the `|`.
#[inline]
fn read_head<'a>(cursor: &mut Cursor<'a>) -> Result<LineHead<'a>, Box<Fault>> {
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
        (label, [b'\'', tag @ ..]) => LineHead { label, tag },
        (label, tag) if head.len() == bar => LineHead { label, tag },
        _ => LineHead { label: head, tag: &[] },
    })
}

/// Whether a bandit's tag is surely a label that lacks its space, and would be lost.
#[inline]
fn is_label_like(tag: &[u8]) -> bool {
    !tag.is_empty() && (tag == b"shared" || is_outcome(tag))
}

/// Whether `word` has the form `action:cost:probability`.
fn is_outcome(word: &[u8]) -> bool {
    let Some(fields) = label::fields(word) else { return false };
    matches!(fields.map(number::parse), [Some(_), Some(_), Some(..=1.0)])
}

/// The fault for a line without a `|`, with a guess at what the line is.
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

//! Sources in which each row stands on its own, and whose labels are bare numbers.

pub(crate) mod columns;
pub(crate) mod csv;
pub(super) mod libsvm;
pub(crate) mod multislot;
pub(crate) mod roles;

use alloc::{borrow::ToOwned, vec::Vec};

use super::hash::Hasher;
use super::{Cursor, ParseStats, check_event_size, is_usable};
use crate::config::Config;
use crate::data::{Batch, Grade, Header, Label, Outcome, Shape, SourceInfo};
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_GROUP_SIZE;
use crate::util::namespace;
use crate::util::number::{SCALES, parse_prefix, read_digits};
use roles::Role;

/// What a table's reader takes from the flags.
#[derive(Debug, Clone, Copy)]
pub(super) struct Settings {
    hasher: Hasher,
    skip_malformed: bool,
    keeps_names: bool,
}

impl Settings {
    pub fn new(config: &Config, keeps_names: bool) -> Self {
        Self { hasher: Hasher::new(config), skip_malformed: config.skip_malformed, keeps_names }
    }

    fn reading(&self, shape: Shape, has_hashes: bool) -> SourceInfo {
        let hashing = has_hashes.then_some((self.hasher.seed, self.hasher.hashes_numbers));
        SourceInfo { shape, is_table: true, hashing, chain_hash: None }
    }

    /// The letter and the hash that `|name` has in Vowpal Wabbit's text.
    fn namespace(&self, name: &[u8]) -> (u8, u32) {
        match name.first() {
            Some(&letter) => (letter, self.hasher.hash(name, self.hasher.seed)),
            None => (namespace::DEFAULT, self.hasher.unnamed_namespace()),
        }
    }
}

/// What a row says besides its features. Actions count from 1.
#[derive(Debug, Clone, Copy, Default)]
struct Marks {
    label: Option<f32>,
    weight: Option<f32>,
    action: Option<f32>,
    reward: Option<f32>,
    probability: Option<f32>,
}

impl Marks {
    fn set(&mut self, role: Role, value: f32) {
        *match role {
            Role::Label => &mut self.label,
            Role::Weight => &mut self.weight,
            Role::Action => &mut self.action,
            Role::Reward => &mut self.reward,
            Role::Probability => &mut self.probability,
            Role::Group | Role::Tag => return,
        } = Some(value);
    }

    /// What came of `action`, if the row says.
    fn outcome(&self, action: Option<u32>) -> Result<Label, Fault> {
        let outcome = match (action, self.reward, self.probability) {
            (_, None, None) => return Ok(Label::None),
            (Some(action), Some(reward), Some(probability)) => {
                Outcome { action, cost: 0.0 - reward, probability }
            }
            (None, ..) => return Err(Fault::Label("the row has an outcome and no action")),
            (_, None, _) => {
                return Err(Fault::Label("the row has a probability and no reward; write 0 for none"));
            }
            (.., None) => return Err(Fault::Label("the row has a reward and no probability")),
        };
        Ok(outcome.check().map(|()| Label::Outcome(outcome))?)
    }
}

/// Makes events of a table's rows.
struct Events<'b> {
    batch: &'b mut Batch,
    shape: Shape,
    skip_malformed: bool,
    parsed: ParseStats,
    /// The group that is open, its rows, and those with its features.
    group: Option<(Header, u32, usize)>,
    key: Vec<u8>,
}

impl<'b> Events<'b> {
    fn new(batch: &'b mut Batch, shape: Shape, settings: &Settings) -> Self {
        let (parsed, key) = Default::default();
        Self { batch, shape, skip_malformed: settings.skip_malformed, parsed, group: None, key }
    }

    /// Calls `read_row` with each line that is not blank, without the blanks around it, and with its number.
    #[inline]
    fn read_lines(
        mut self,
        text: &[u8],
        mut read_row: impl FnMut(&mut Self, &[u8], u64) -> Result<(), Fault>,
    ) -> Result<ParseStats, Error> {
        let lines = for_lines(text, |row, line| {
            let result = read_row(&mut self, row, line);
            self.account(result, line)
        })?;
        Ok(self.finish(lines))
    }

    /// Ends the row whose features are in the batch. Rows in a run of one `key` are a group, if there are groups.
    #[inline]
    fn end_row(&mut self, marks: &Marks, key: &[u8], tag: &[u8], line: u64) -> Result<(), Fault> {
        let grade = Grade { label: marks.label, weight: marks.weight.unwrap_or(1.0), line };
        check_marks(grade.label, grade.weight)?;
        let header = match self.shape {
            Shape::Examples => grade.header(),
            Shape::Numbered => Header { label: marks.outcome(numbered(marks.action)?)?, ..grade.header() },
            _ => return self.end_row_of_group(marks, grade, key, tag),
        };
        self.batch.end_row(tag);
        self.batch.end_event(header);
        Ok(())
    }

    fn end_row_of_group(&mut self, marks: &Marks, grade: Grade, key: &[u8], tag: &[u8]) -> Result<(), Fault> {
        if self.key != key {
            self.end_group();
            key.clone_into(&mut self.key);
        }
        let first = Header { has_shared: false, label: Label::None, weight: 1.0, line: grade.line };
        let (mut header, rows, size) = self.group.unwrap_or((first, 0, 0));
        let size = size + 1 + self.batch.open_features().len();
        if size > MAX_GROUP_SIZE {
            return Err(Fault::TooLarge { what: "the group's rows and features", limit: MAX_GROUP_SIZE });
        }
        match marks.outcome(Some(rows))? {
            Label::None => {}
            _ if header.label != Label::None => {
                return Err(Fault::Label(
                    "a second row of the group has an outcome; leave it empty for the actions not taken",
                ));
            }
            label => (header.label, header.weight) = (label, grade.weight),
        }
        self.batch.end_row(tag);
        if self.shape == Shape::Groups {
            self.batch.push_grade(grade);
        }
        self.group = Some((header, rows + 1, size));
        Ok(())
    }

    fn end_group(&mut self) {
        if let Some((header, ..)) = self.group.take() {
            self.batch.end_event(header);
        }
    }

    /// Deals with the `result` of reading a row.
    #[inline]
    fn account(&mut self, result: Result<(), Fault>, line: u64) -> Result<(), Error> {
        let Err(fault) = result else { return Ok(()) };
        self.batch.abandon_row();
        let skipped = self.parsed.skip(fault.at(line), self.skip_malformed);
        skipped.inspect_err(|_| self.batch.truncate(self.batch.len()))
    }

    fn finish(mut self, lines: u64) -> ParseStats {
        self.end_group();
        ParseStats { lines, ..self.parsed }
    }
}

#[inline]
fn check_marks(label: Option<f32>, weight: f32) -> Result<(), Fault> {
    if !(0.0..=f32::MAX).contains(&weight) {
        return Err(Fault::Label("the weight must be finite and not negative"));
    }
    if !label.is_none_or(is_usable) {
        return Err(Fault::Label("the label is not finite, or too large to square"));
    }
    Ok(())
}

/// An action's position.
fn numbered(action: Option<f32>) -> Result<Option<u32>, Fault> {
    match action {
        Some(0.0) => {
            Err(Fault::Label("actions count from 1; for a log that counts from 0, add --first_action 0"))
        }
        Some(action) if action as u32 as f32 != action || action >= (1 << 24) as f32 => {
            Err(Fault::Label("an action must be a whole number, from the first action up to 2^24"))
        }
        _ => Ok(action.map(|action| action as u32 - 1)),
    }
}

/// Calls `each` with every line that is not blank, without the blanks around it, and with its number. Returns
/// how many lines there are.
#[inline]
fn for_lines(text: &[u8], mut each: impl FnMut(&[u8], u64) -> Result<(), Error>) -> Result<u64, Error> {
    let mut cursor = Cursor { text, at: 0, line: 1 };
    while cursor.find_event() {
        let row = cursor.rest_of_line();
        check_event_size(row.len()).map_err(|fault| fault.at(cursor.line))?;
        each(row.trim_ascii_end(), cursor.line)?;
        cursor.at += row.len();
        cursor.leave_line();
    }
    Ok(cursor.line - 1)
}

/// `text` up to the end of its last whole line.
pub(super) fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..memchr::memrchr(b'\n', text).map_or(0, |newline| newline + 1)]
}

/// What is left of a line of words between blanks.
#[derive(Clone, Copy)]
struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    /// Moves to the next word, if there is one.
    #[inline(always)]
    fn find(&mut self) -> bool {
        while let [b' ' | b'\t', rest @ ..] = self.0 {
            self.0 = rest;
        }
        !self.0.is_empty()
    }

    #[inline(always)]
    fn is_at_blank(&self) -> bool {
        matches!(self.0, [] | [b' ' | b'\t', ..])
    }

    #[inline(always)]
    fn skip(&mut self, prefix: &[u8]) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn word(&mut self) -> &'a [u8] {
        let word;
        (word, self.0) = self.0.split_at(memchr::memchr2(b' ', b'\t', self.0).unwrap_or(self.0.len()));
        word
    }

    #[inline(always)]
    fn float(&mut self) -> Option<f32> {
        let (value, length) = parse_prefix(self.0)?;
        self.0 = &self.0[length..];
        Some(value as f32)
    }

    /// Digits that make a `u64`, read eight at a time.
    #[inline(always)]
    fn integer(&mut self) -> Option<u64> {
        const ONES: u64 = u64::MAX / 255;
        let (mut value, length) = (0u64, self.0.len());
        loop {
            let window = self
                .0
                .first_chunk()
                .copied()
                .unwrap_or_else(|| core::array::from_fn(|at| self.0.get(at).copied().unwrap_or(0)));
            let digits = u64::from_le_bytes(window) ^ (ONES * u64::from(b'0'));
            // The top bit of the first byte over 9. A carry can only spoil the bytes after it.
            let others = (digits | digits.wrapping_add(ONES * (0x80 - 10))) & (ONES * 0x80);
            let count = others.trailing_zeros() as usize / 8;
            if count > 0 {
                value = value.checked_mul(SCALES[count].into())?.checked_add(read_digits(&window, count))?;
            }
            self.0 = &self.0[count..];
            if count < 8 {
                return (self.0.len() < length).then_some(value);
            }
        }
    }
}

/// The index of a 64-bit id. One below 2^32 is its own, as in Vowpal Wabbit's text.
#[inline(always)]
fn fold(id: u64) -> u32 {
    id as u32 ^ ((id >> 32) as u32).wrapping_mul(0x9e37_79b1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_read_as_std_reads_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let digits: String = (0..random.usize(0..23)).map(|_| random.digit(10)).collect();
            let tail = (0..random.usize(0..10)).map(|_| random.u8(..)).skip_while(u8::is_ascii_digit);
            let text: Vec<u8> = digits.bytes().chain(tail).collect();
            let mut words = Words(&text);
            let value = words.integer();
            assert_eq!(value, digits.parse().ok(), "{text:?}");
            assert!(value.is_none() || words.0 == &text[digits.len()..]);
        }
        assert_eq!(Words(b"18446744073709551615").integer(), Some(u64::MAX));
        assert_eq!(Words(b"18446744073709551616").integer(), None);
    }
}

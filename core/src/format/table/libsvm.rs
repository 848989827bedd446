//! libsvm: `label[:weight] [qid:N] index[:value]... [# comment]`.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::{Events, Marks, Settings, Words, fold, whole_lines};
use crate::data::ParseStats;
use crate::data::{Batch, FeatureName, Shape, SourceInfo};
use crate::format::is_usable;
use crate::util::error::{Error, Fault, excerpt};
use crate::util::namespace;
use crate::util::number::{SHORT, non_digits, parse_short, read_digits};

/// An index of eight digits, a colon, a sign, and what [`parse_short`] looks at.
const WINDOW: usize = 10 + SHORT;

#[derive(Debug, Clone)]
pub(in crate::format) struct Libsvm {
    settings: Settings,
    level: Level,
    has_groups: bool,
}

impl Libsvm {
    /// The first row says whether there are groups. `None` asks for more text.
    pub fn begin(start: &[u8], is_whole: bool, settings: Settings, level: Level) -> Option<Self> {
        let start = if is_whole { start } else { whole_lines(start) };
        let has_groups = start.split(|byte| *byte == b'\n').find_map(group_of).map(|group| group.is_some());
        has_groups.or(is_whole.then_some(false)).map(|has_groups| Self { settings, level, has_groups })
    }

    pub fn reading(&self) -> SourceInfo {
        self.settings.reading(if self.has_groups { Shape::Groups } else { Shape::Examples }, false)
    }

    /// The length of the lines before the last group, which may go on after `text`.
    pub fn whole_groups(&self, text: &[u8]) -> usize {
        let text = whole_lines(text);
        let (mut end, mut last) = (text.len(), None);
        for line in text.split_inclusive(|byte| *byte == b'\n').rev() {
            match group_of(line) {
                _ if !self.has_groups => return end,
                Some(Some(group)) if *last.get_or_insert(group) != group => return end,
                _ => end -= line.len(),
            }
        }
        0
    }

    pub fn parse(&self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        let has_comments = memchr::memchr(b'#', text).is_some();
        Events::new(batch, self.reading().shape, &self.settings).read_lines(text, |events, row, line| {
            let mut words = Words(if has_comments { without_comment(row) } else { row });
            if !words.find() {
                return Ok(());
            }
            let (marks, group) = read_head(&mut words)?;
            if group.is_some() != self.has_groups {
                return Err(Fault::Structure("qid must be on all rows or on none"));
            }
            self.read_features(words, text, events.batch)?;
            events.end_row(&marks, &group.unwrap_or(0).to_le_bytes(), &[], line)
        })
    }

    /// `words` is part of `text`.
    #[inline]
    fn read_features(&self, mut words: Words, text: &[u8], batch: &mut Batch) -> Result<(), Fault> {
        let first = batch.indices().len();
        // The index of a wide id says nothing of its order.
        let mut has_wide_id = false;
        while words.find() {
            let rest = &text[words.0.as_ptr().addr() - text.as_ptr().addr()..];
            let read = dispatch!(self.level, simd => read_usual(simd, rest, words.0.len(), batch));
            words.0 = words.0.get(read..).unwrap_or_default();
            if words.find() {
                let (id, value) = read_any(&mut words)?;
                has_wide_id |= id > u32::MAX.into();
                value.into_iter().for_each(|value| push(batch, id, value));
            }
        }
        let is_sorted =
            batch.indices()[first..].windows(2).fold(true, |all, pair| all & (pair[0] <= pair[1]));
        if has_wide_id || !is_sorted || self.settings.keeps_names {
            self.sort_and_name(batch);
        }
        batch.end_span(namespace::DEFAULT);
        Ok(())
    }

    #[inline(never)]
    fn sort_and_name(&self, batch: &mut Batch) {
        let mut features: Vec<_> = batch.open_features().collect();
        features.sort_by_key(|(id, _)| *id);
        batch.abandon_row();
        for (id, value) in features {
            push(batch, id, value);
            if self.settings.keeps_names {
                batch.push_name(FeatureName::new(&[], itoa::Buffer::new().format(id).as_bytes(), &[]));
            }
        }
    }
}

/// Adds the features that start in the first `length` bytes, for as long as they are written as nearly all are.
/// Returns where it stopped.
#[inline(always)]
fn read_usual<S: Simd>(simd: S, text: &[u8], length: usize, batch: &mut Batch) -> usize {
    let mut at = 0;
    while at < length
        && let Some(window) = text[at..].first_chunk::<WINDOW>()
    {
        let bytes = u8x32::from_slice(simd, &window[..SHORT]);
        let blanks = (bytes.simd_eq(b' ') | bytes.simd_eq(b'\n')).to_bitmask() as u32;
        // Where the next feature starts is known before this one is read, so the processor works on several.
        let end = blanks.trailing_zeros() as usize;
        let Some((index, value)) = usual_feature(window, non_digits(bytes), end) else { break };
        batch.push(index, value);
        at += end + 1;
    }
    at
}

/// `ends` has a bit for each byte that is no digit.
#[inline(always)]
fn usual_feature(window: &[u8; WINDOW], ends: u32, length: usize) -> Option<(u32, f32)> {
    let colon @ 1..=8 = ends.trailing_zeros() as usize else { return None };
    // Signs come at random, so no branch may depend on one.
    let is_negative = window[colon + 1] == b'-';
    let start = colon + 1 + usize::from(is_negative);
    let number =
        parse_short(window[start..].first_chunk().filter(|digits| digits[0] != b'-')?, ends >> start)?;
    let value = f32::from_bits((number.value() as f32).to_bits() | u32::from(is_negative) << 31);
    let is_whole = window[colon] == b':' && start + number.length == length;
    is_whole.then_some((read_digits(window.first_chunk()?, colon) as u32, value))
}

/// A feature's id, and its value unless that is NaN.
fn read_any(words: &mut Words) -> Result<(u64, Option<f32>), Fault> {
    let (mut start, id) = (*words, words.integer());
    let value = if words.skip(b":") { words.float() } else { Some(1.0) };
    match (id, value) {
        (Some(id), Some(value)) if words.is_at_blank() => match is_usable(value) || value.is_nan() {
            true => Ok((id, Some(value).filter(|value| !value.is_nan()))),
            false => Err(Fault::ValueOutOfRange(excerpt(start.word()))),
        },
        _ => Err(bad_feature(start)),
    }
}

#[inline(always)]
fn push(batch: &mut Batch, id: u64, value: f32) {
    match u32::try_from(id) {
        Ok(index) => batch.push(index, value),
        Err(_) => batch.push_with_id(fold(id), value, id),
    }
}

/// The label, the weight and the qid.
#[inline(always)]
fn read_head(words: &mut Words) -> Result<(Marks, Option<u64>), Fault> {
    let mut start = *words;
    let label = words.float();
    let weight = if words.skip(b":") { words.float() } else { Some(1.0) };
    if label.is_none() || weight.is_none() || !words.is_at_blank() {
        let expected = match start.0.contains(&b',') {
            true => {
                "a label, `value[:weight]`; there is one, its decimal mark is a point, and CSV needs --csv"
            }
            false => "a label, `value[:weight]`; a title or a comment must start with `#`",
        };
        return Err(Fault::malformed(start.word(), expected));
    }
    words.find();
    let (marks, mut start) = (Marks { label, weight, ..Marks::default() }, *words);
    let Some((_, rest)) =
        words.0.split_first_chunk::<4>().filter(|(key, _)| key.eq_ignore_ascii_case(b"qid:"))
    else {
        return Ok((marks, None));
    };
    words.0 = rest;
    match words.integer().filter(|_| words.is_at_blank()) {
        None => Err(Fault::malformed(start.word(), "`qid:` and a whole number")),
        group => Ok((marks, group)),
    }
}

/// The qid of a line that is a row.
fn group_of(line: &[u8]) -> Option<Option<u64>> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    read_head(&mut Words(without_comment(line).trim_ascii())).ok().map(|(_, group)| group)
}

#[inline]
fn without_comment(line: &[u8]) -> &[u8] {
    &line[..memchr::memchr(b'#', line).unwrap_or(line.len())]
}

#[cold]
fn bad_feature(mut start: Words) -> Fault {
    let word = start.word();
    match word {
        _ if word.contains(&b'\r') => Fault::ControlByte(b'\r'),
        [b'|', ..] => Fault::malformed(word, "`index:value`; Vowpal Wabbit's text needs no --libsvm"),
        _ if word.contains(&b',') => Fault::malformed(word, "`index:value`; the decimal mark is a point"),
        _ => Fault::malformed(word, "`index` or `index:value`, with an index from 0 to 2^64 - 1"),
    }
}

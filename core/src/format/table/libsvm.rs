//! libsvm: `label[:weight] [qid:N] index[:value]... [# comment]`.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::events::{EventBuilder, RowLabels};
use super::words::Words;
use super::{TableOptions, index_of_id, whole_lines};
use crate::data::{Batch, FeatureName, FieldId, FieldKind, ParseStats, Shape, SourceInfo};
use crate::format::is_usable;
use crate::util::error::{Error, Fault, excerpt};
use crate::util::namespace;
use crate::util::number::{NUMBER_WINDOW, non_digits, parse_short, read_digits};

/// The bytes that the fast path looks at: an index of eight digits, a colon, a sign, and what [`parse_short`] needs.
const WINDOW: usize = 10 + NUMBER_WINDOW;

/// Reads libsvm's text, in which a feature's index is its column and is not hashed.
#[derive(Debug, Clone)]
pub(in crate::format) struct LibsvmReader {
    options: TableOptions,
    level: Level,
    /// Whether the rows have a `qid`.
    has_groups: bool,
}

/// What a row has before its features.
struct RowHead {
    labels: RowLabels,
    qid: Option<u64>,
}

impl LibsvmReader {
    /// Finds out from the first row whether there are groups. `None` asks for more text.
    pub fn begin(start: &[u8], is_whole: bool, options: TableOptions, level: Level) -> Option<Self> {
        let start = if is_whole { start } else { whole_lines(start) };
        let has_groups = match start.split(|byte| *byte == b'\n').find_map(head_of_line) {
            Some(first) => first.qid.is_some(),
            None if is_whole => false,
            None => return None,
        };
        Some(Self { options, level, has_groups })
    }

    /// What the events are.
    pub fn source_info(&self) -> SourceInfo {
        SourceInfo::of_table(if self.has_groups { Shape::Groups } else { Shape::Examples }, None)
    }

    /// The length of the lines before the last group, which may go on after `text`.
    pub fn whole_groups(&self, text: &[u8]) -> usize {
        let text = whole_lines(text);
        if !self.has_groups {
            return text.len();
        }
        let mut end = text.len();
        let mut last_qid = None;
        for line in text.split_inclusive(|byte| *byte == b'\n').rev() {
            if let Some(RowHead { qid: Some(qid), .. }) = head_of_line(line)
                && *last_qid.get_or_insert(qid) != qid
            {
                return end;
            }
            end -= line.len();
        }
        0
    }

    /// Appends the events of `text` to the batch.
    pub fn parse(&self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        let has_comments = memchr::memchr(b'#', text).is_some();
        let events = EventBuilder::new(batch, self.source_info().shape, &self.options);
        events.read_lines(text, |events, row, line| {
            let mut words = Words::new(if has_comments { without_comment(row) } else { row });
            if !words.find_word() {
                return Ok(());
            }
            let RowHead { labels, qid } = read_head(&mut words)?;
            if qid.is_some() != self.has_groups {
                return Err(Fault::Structure("qid must be on all rows or on none"));
            }
            self.read_features(words, text, events.batch)?;
            events.end_row(&labels, &qid.unwrap_or(0).to_le_bytes(), &[], line)
        })
    }

    /// Adds the features in `words`, which is part of `text`, in the order of their ids.
    #[inline]
    fn read_features(&self, mut words: Words, text: &[u8], batch: &mut Batch) -> Result<(), Fault> {
        let first = batch.indices().len();
        // The index of an id over 32 bits says nothing of its order.
        let mut has_wide_id = false;
        while words.find_word() {
            // The fast path looks past the end of the line, so it gets the rest of the whole text.
            let rest = &text[words.rest.as_ptr().addr() - text.as_ptr().addr()..];
            let read =
                dispatch!(self.level, simd => read_short_features(simd, rest, words.rest.len(), batch));
            words.rest = words.rest.get(read..).unwrap_or_default();
            if words.find_word() {
                let (id, value) = read_any_feature(&mut words)?;
                has_wide_id |= id > u32::MAX.into();
                // NaN stands for a missing value.
                if !value.is_nan() {
                    push(batch, id, value);
                }
            }
        }
        // Unlike `is_sorted`, this has no early exit, so it is vectorised.
        let is_sorted =
            batch.indices()[first..].windows(2).fold(true, |all, pair| all & (pair[0] <= pair[1]));
        if has_wide_id || !is_sorted || self.options.keeps_names {
            self.sort_and_name(batch);
        }
        if self.options.keeps_fields {
            batch.set_fields_from(first, FieldId::new(FieldKind::Vector, 0));
        }
        batch.end_span(namespace::DEFAULT);
        Ok(())
    }

    /// Sorts the features of the open row by id, and names each by its id if names are kept.
    #[inline(never)]
    fn sort_and_name(&self, batch: &mut Batch) {
        let mut features: Vec<_> = batch.open_features().collect();
        features.sort_by_key(|(id, _)| *id);
        batch.abandon_row();
        for (id, value) in features {
            push(batch, id, value);
            if self.options.keeps_names {
                batch.push_name(FeatureName::new(&[], itoa::Buffer::new().format(id).as_bytes(), &[]));
            }
        }
    }
}

/// The fast path. It adds the features that start in the first `length` bytes, for as long as each is a short
/// `index:value` with one space after it, and returns where it stopped.
#[inline(always)]
fn read_short_features<S: Simd>(simd: S, text: &[u8], length: usize, batch: &mut Batch) -> usize {
    let mut at = 0;
    while at < length
        && let Some(window) = text[at..].first_chunk::<WINDOW>()
    {
        let bytes = u8x32::from_slice(simd, &window[..NUMBER_WINDOW]);
        let blanks = (bytes.simd_eq(b' ') | bytes.simd_eq(b'\n')).to_bitmask() as u32;
        // Where the next feature starts is known before this one is read, so the processor works on several.
        let end = blanks.trailing_zeros() as usize;
        let Some((index, value)) = parse_short_feature(window, non_digits(bytes), end) else { break };
        batch.push(index, value);
        at += end + 1;
    }
    at
}

/// The index and value of a feature that is the first `length` bytes of `window`, if it is short. `non_digits` has a
/// bit for each byte that is no digit.
#[inline(always)]
fn parse_short_feature(window: &[u8; WINDOW], non_digits: u32, length: usize) -> Option<(u32, f32)> {
    let colon @ 1..=8 = non_digits.trailing_zeros() as usize else { return None };
    // Signs come at random, so no branch may depend on one.
    let is_negative = window[colon + 1] == b'-';
    let start = colon + 1 + usize::from(is_negative);
    let digits = window[start..].first_chunk().filter(|digits| digits[0] != b'-')?;
    let number = parse_short(digits, non_digits >> start)?;
    let value = f32::from_bits((number.value() as f32).to_bits() | u32::from(is_negative) << 31);
    let is_whole = window[colon] == b':' && start + number.length == length;
    is_whole.then_some((read_digits(window.first_chunk()?, colon) as u32, value))
}

/// The slow path. It reads the id and value of a feature in any spelling.
fn read_any_feature(words: &mut Words) -> Result<(u64, f32), Fault> {
    let mut start = *words;
    let id = words.integer();
    let value = if words.skip(b":") { words.float() } else { Some(1.0) };
    let (Some(id), Some(value)) = (id, value) else { return Err(bad_feature(start)) };
    if !words.is_at_word_end() {
        return Err(bad_feature(start));
    }
    if !is_usable(value) && !value.is_nan() {
        return Err(Fault::ValueOutOfRange(excerpt(start.word())));
    }
    Ok((id, value))
}

#[inline(always)]
fn push(batch: &mut Batch, id: u64, value: f32) {
    match u32::try_from(id) {
        Ok(index) => batch.push(index, value),
        Err(_) => batch.push_with_id(index_of_id(id), value, id),
    }
}

/// Reads `label[:weight] [qid:N]`.
#[inline(always)]
fn read_head(words: &mut Words) -> Result<RowHead, Fault> {
    let start = *words;
    let label = words.float();
    let weight = if words.skip(b":") { words.float() } else { Some(1.0) };
    if label.is_none() || weight.is_none() || !words.is_at_word_end() {
        return Err(bad_label(start));
    }
    words.find_word();
    Ok(RowHead { labels: RowLabels { label, weight, ..RowLabels::default() }, qid: read_qid(words)? })
}

/// Reads `qid:N`, if that comes next.
#[inline(always)]
fn read_qid(words: &mut Words) -> Result<Option<u64>, Fault> {
    let mut start = *words;
    match words.rest.split_first_chunk::<4>() {
        Some((key, rest)) if key.eq_ignore_ascii_case(b"qid:") => words.rest = rest,
        _ => return Ok(None),
    }
    match words.integer() {
        Some(qid) if words.is_at_word_end() => Ok(Some(qid)),
        _ => Err(Fault::malformed(start.word(), "`qid:` and a whole number")),
    }
}

/// The head of a line, or `None` if the line is not a row.
fn head_of_line(line: &[u8]) -> Option<RowHead> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    read_head(&mut Words::new(without_comment(line).trim_ascii())).ok()
}

#[inline]
fn without_comment(line: &[u8]) -> &[u8] {
    &line[..memchr::memchr(b'#', line).unwrap_or(line.len())]
}

#[cold]
fn bad_label(mut start: Words) -> Fault {
    let expected = if start.rest.contains(&b',') {
        "a label, `value[:weight]`; there is one, its decimal mark is a point, and CSV needs --csv"
    } else {
        "a label, `value[:weight]`; a title or a comment must start with `#`"
    };
    Fault::malformed(start.word(), expected)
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

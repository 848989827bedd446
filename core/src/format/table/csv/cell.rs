//! What a cell holds, as people and spreadsheets write numbers.

use alloc::vec::Vec;

use crate::util::number::parse_prefix;

/// What parts a number's whole part from its fraction. The other of the two may group thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Missing,
    Number(f32),
    Word,
    /// A number under either decimal mark, and not the same one.
    Ambiguous,
    /// Looks like a number and is none, such as a date, a price or a spreadsheet's error.
    Doubtful,
}

impl Cell {
    /// Without a `mark`, a number may have either.
    #[inline]
    pub fn read(text: &[u8], mark: Option<DecimalMark>) -> Self {
        match parse_prefix(text) {
            Some((value, length)) if length == text.len() && mark == Some(DecimalMark::Point) => {
                if value.is_nan() { Self::Missing } else { Self::Number(value as f32) }
            }
            _ => Self::read_spelled(text, mark),
        }
    }

    fn read_spelled(text: &[u8], mark: Option<DecimalMark>) -> Self {
        let is_any = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()));
        if !looks_numeric(text) {
            return match text {
                _ if is_any(&["", "-", "?", "na", "n/a", "#n/a", "nan", "null", "\\n"]) => Self::Missing,
                _ if is_any(&["true"]) => Self::Number(1.0),
                _ if is_any(&["false"]) => Self::Number(0.0),
                _ if is_any(&["inf", "-inf", "infinity", "-infinity"]) => Self::Number(f32::INFINITY),
                [b'#', .., b'!' | b'?' | b'#'] => Self::Doubtful,
                _ => Self::Word,
            };
        }
        let under = |one| mark.is_none_or(|mark| mark == one).then(|| number(text, one)).flatten();
        match (under(DecimalMark::Point), under(DecimalMark::Comma)) {
            (Some(one), Some(other)) if one != other => Self::Ambiguous,
            (one, other) => one.or(other).map_or(Self::Doubtful, Self::Number),
        }
    }
}

/// The one decimal mark under which `text` is a number.
pub(super) fn only_mark(text: &[u8]) -> Option<DecimalMark> {
    match [DecimalMark::Point, DecimalMark::Comma].map(|mark| number(text, mark).is_some()) {
        [true, false] => Some(DecimalMark::Point),
        [false, true] => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// Whether a digit comes first, after any signs.
fn looks_numeric(text: &[u8]) -> bool {
    if text.first().is_none_or(u8::is_ascii_alphabetic) {
        return false;
    }
    let start = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    start
        .trim_start_matches(|sign| "+-\u{2212}.,('\"=<>~ \u{a0}$€£¥₹".contains(sign))
        .starts_with(char::is_numeric)
}

/// A number with any of: thousands in groups, a typographic minus or an accountant's brackets, a percent sign.
fn number(text: &[u8], mark: DecimalMark) -> Option<f32> {
    let text = core::str::from_utf8(text).ok()?;
    let (text, divisor) = text.strip_suffix('%').map_or((text, 1.0), |text| (text.trim_end(), 100.0));
    let negative = text.strip_prefix(['-', '\u{2212}']).or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let digits = negative.or(text.strip_prefix('+')).unwrap_or(text);
    let (decimal, grouping) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) =
        digits.split_once(decimal).map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    let mut groups = whole.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
    let first = groups.next()?;
    let mut plain: Vec<u8> = first.into();
    for group in groups {
        let is_group = group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        if !is_group || !(1..=3).contains(&first.len()) || first.starts_with('0') {
            return None;
        }
        plain.extend(group.bytes());
    }
    plain.extend(fraction.into_iter().flat_map(|fraction| ".".bytes().chain(fraction.bytes())));
    let (value, length) = parse_prefix(&plain).filter(|_| matches!(plain[..], [b'0'..=b'9' | b'.', ..]))?;
    (length == plain.len()).then_some((if negative.is_some() { -value } else { value } / divisor) as f32)
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::*;

    #[test]
    fn cells_are_read_as_people_mean_them() {
        let cases = [
            ("1.5", None, Cell::Number(1.5)),
            ("1,5", None, Cell::Number(1.5)),
            ("0,125", None, Cell::Number(0.125)),
            ("1,234", None, Cell::Ambiguous),
            ("1.234", None, Cell::Ambiguous),
            ("1,234", Some(Point), Cell::Number(1234.0)),
            ("1,234", Some(Comma), Cell::Number(1.234)),
            ("1.234,5", None, Cell::Number(1234.5)),
            ("1\u{202f}234,5", Some(Comma), Cell::Number(1234.5)),
            ("1,5", Some(Point), Cell::Doubtful),
            ("1.5", Some(Comma), Cell::Doubtful),
            ("1,5E-03", Some(Comma), Cell::Number(0.0015)),
            ("\u{2212}2", Some(Point), Cell::Number(-2.0)),
            ("(2.5)", Some(Point), Cell::Number(-2.5)),
            ("12.5%", Some(Point), Cell::Number(0.125)),
            ("TRUE", Some(Point), Cell::Number(1.0)),
            ("N/A", Some(Point), Cell::Missing),
            ("NaN", Some(Point), Cell::Missing),
            ("$5", Some(Point), Cell::Doubtful),
            ("2024-01-02", Some(Point), Cell::Doubtful),
            ("#DIV/0!", Some(Point), Cell::Doubtful),
            ("north", Some(Point), Cell::Word),
            ("nancy", Some(Point), Cell::Word),
        ];
        for (text, mark, expected) in cases {
            assert_eq!(Cell::read(text.as_bytes(), mark), expected, "{text}");
        }
    }
}

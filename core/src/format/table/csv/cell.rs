//! What a cell holds, as people and spreadsheets write numbers.

use alloc::vec::Vec;

use crate::util::number::parse_prefix;

const CURRENCY_SIGNS: [char; 5] = ['$', '€', '£', '¥', '₹'];

/// What parts a number's whole part from its fraction. The other of the two may group thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    /// A point, as in `1,234.5`.
    Point,
    /// A comma, as in `1.234,5`.
    Comma,
}

/// What the text of a cell amounts to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::format::table) enum Cell {
    /// Nothing, or a word for nothing, such as `N/A`.
    Missing,
    Number(f64),
    Word,
    /// A number under either decimal mark, and not the same one.
    Ambiguous,
    /// Something that looks like a number and is none, such as a date, a price or a spreadsheet's error.
    NumberLike,
}

impl Cell {
    /// Reads a cell. Without a decimal `mark`, a number may have either.
    #[inline]
    pub fn read(text: &[u8], mark: Option<DecimalMark>) -> Self {
        match parse_prefix(text) {
            Some((value, length)) if length == text.len() && mark == Some(DecimalMark::Point) => {
                if value.is_nan() { Self::Missing } else { Self::Number(value) }
            }
            _ => Self::read_spelled(text, mark),
        }
    }

    /// The slow path, for all but a plain number with a decimal point.
    fn read_spelled(text: &[u8], mark: Option<DecimalMark>) -> Self {
        let is_any = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()));
        if !looks_numeric(text) {
            return match text {
                _ if is_any(&["", "-", "?", "na", "n/a", "#n/a", "nan", "null", "\\n"]) => Self::Missing,
                _ if is_any(&["true"]) => Self::Number(1.0),
                _ if is_any(&["false"]) => Self::Number(0.0),
                _ if is_any(&["inf", "-inf", "infinity", "-infinity"]) => Self::Number(f64::INFINITY),
                // A spreadsheet's errors: `#DIV/0!`, `#NAME?` and `####`.
                [b'#', .., b'!' | b'?' | b'#'] => Self::NumberLike,
                _ => Self::Word,
            };
        }
        if let Some(mark) = mark {
            return parse_number(text, mark).map_or(Self::NumberLike, Self::Number);
        }
        match (parse_number(text, DecimalMark::Point), parse_number(text, DecimalMark::Comma)) {
            (Some(with_point), Some(with_comma)) if with_point != with_comma => Self::Ambiguous,
            (Some(number), _) | (None, Some(number)) => Self::Number(number),
            (None, None) => Self::NumberLike,
        }
    }
}

/// A price without its currency's sign, which may come before or after it.
pub(super) fn without_currency(text: &[u8]) -> Option<&[u8]> {
    let text = core::str::from_utf8(text).ok()?;
    let amount = text.strip_prefix(CURRENCY_SIGNS).or_else(|| text.strip_suffix(CURRENCY_SIGNS))?;
    Some(amount.trim().as_bytes())
}

/// The decimal mark under which `text` is a number, if there is exactly one.
pub(crate) fn implied_decimal_mark(text: &[u8]) -> Option<DecimalMark> {
    match (parse_number(text, DecimalMark::Point), parse_number(text, DecimalMark::Comma)) {
        (Some(_), None) => Some(DecimalMark::Point),
        (None, Some(_)) => Some(DecimalMark::Comma),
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
        .trim_start_matches(|sign| {
            "+-\u{2212}.,('\"=<>~ \u{a0}".contains(sign) || CURRENCY_SIGNS.contains(&sign)
        })
        .starts_with(char::is_numeric)
}

/// Parses a number that may have thousands in groups, a typographic minus or an accountant's brackets, and a percent
/// sign.
fn parse_number(text: &[u8], mark: DecimalMark) -> Option<f64> {
    let mut text = core::str::from_utf8(text).ok()?;
    let mut divisor = 1.0;
    if let Some(percentage) = text.strip_suffix('%') {
        text = percentage.trim_end();
        divisor = 100.0;
    }
    let negated = text.strip_prefix(['-', '\u{2212}']).or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let value = match negated {
        Some(digits) => -parse_unsigned(digits, mark)?,
        None => parse_unsigned(text.strip_prefix('+').unwrap_or(text), mark)?,
    };
    Some(value / divisor)
}

/// Parses digits that may have thousands in groups, a fraction and an exponent.
fn parse_unsigned(text: &str, mark: DecimalMark) -> Option<f64> {
    let decimal = if mark == DecimalMark::Point { '.' } else { ',' };
    let grouping = if mark == DecimalMark::Point { ',' } else { '.' };
    let mut parts = text.splitn(2, decimal);
    let mut groups = parts.next()?.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
    let first = groups.next()?;
    // The same number with no grouping, and with a decimal point.
    let mut plain: Vec<u8> = first.into();
    for group in groups {
        let is_group = group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        if !is_group || !(1..=3).contains(&first.len()) || first.starts_with('0') {
            return None;
        }
        plain.extend(group.bytes());
    }
    if let Some(fraction) = parts.next() {
        plain.push(b'.');
        plain.extend(fraction.bytes());
    }
    if !matches!(plain[..], [b'0'..=b'9' | b'.', ..]) {
        return None;
    }
    let (value, length) = parse_prefix(&plain)?;
    (length == plain.len()).then_some(value)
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
            ("1,5", Some(Point), Cell::NumberLike),
            ("1.5", Some(Comma), Cell::NumberLike),
            ("1,5E-03", Some(Comma), Cell::Number(0.0015)),
            ("\u{2212}2", Some(Point), Cell::Number(-2.0)),
            ("(2.5)", Some(Point), Cell::Number(-2.5)),
            ("12.5%", Some(Point), Cell::Number(0.125)),
            ("TRUE", Some(Point), Cell::Number(1.0)),
            ("N/A", Some(Point), Cell::Missing),
            ("NaN", Some(Point), Cell::Missing),
            ("$5", Some(Point), Cell::NumberLike),
            ("2024-01-02", Some(Point), Cell::NumberLike),
            ("#DIV/0!", Some(Point), Cell::NumberLike),
            ("north", Some(Point), Cell::Word),
            ("nancy", Some(Point), Cell::Word),
        ];
        for (text, mark, expected) in cases {
            assert_eq!(Cell::read(text.as_bytes(), mark), expected, "{text}");
        }
    }
}

//! Numbers from text, with a fast path for the short decimals that logs are made of.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use lexical_parse_float::{Error as ParseError, FromLexical};

/// The bytes that [`parse_short`] looks at.
pub(crate) const NUMBER_WINDOW: usize = 32;

/// The highest power of ten that is exact as an `f64`.
pub(crate) const MAX_EXACT_POWER: u32 = 22;

/// 10^n at index n, up to [`MAX_EXACT_POWER`]. The length is padded to 32, so that a mask can bound an index.
pub(crate) const POWERS_OF_TEN: [f64; 32] = {
    let mut powers = [1.0; 32];
    let mut n = 1;
    while n <= MAX_EXACT_POWER as usize {
        powers[n] = powers[n - 1] * 10.0;
        n += 1;
    }
    powers
};

/// 10^n at index n, which makes room at the end of a number for the n digits that [`read_digits`] has read.
pub(crate) const SCALES: [u32; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// Parses all of `text` as a finite number.
pub(crate) fn parse(text: &[u8]) -> Option<f32> {
    let (value, length) = parse_prefix(text)?;
    let value = value as f32;
    (length == text.len() && value.is_finite()).then_some(value)
}

/// Parses all of `text` as an unsigned integer, which may start with `+`.
pub(crate) fn parse_integer<T: TryFrom<u64>>(text: &[u8]) -> Option<T> {
    let digits = text.strip_prefix(b"+").unwrap_or(text);
    if digits.is_empty() {
        return None;
    }
    let mut number = 0u64;
    for &digit in digits {
        number = number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())?;
    }
    number.try_into().ok()
}

/// Parses the number that `text` starts with, and returns it with its length.
///
/// It is rounded to `f64` first, as JavaScript and `serde_json` have already done to typed input, so
/// that all sources give the same bits.
#[inline(always)]
pub(crate) fn parse_prefix(text: &[u8]) -> Option<(f64, usize)> {
    if let Some(window) = text.first_chunk() {
        let non_digits = dispatch!(Level::baseline(), simd => non_digits(u8x32::from_slice(simd, window)));
        if let Some(number) = parse_short(window, non_digits) {
            return Some((number.value(), number.length));
        }
    }
    parse_any(text)
}

#[inline(never)]
fn parse_any(text: &[u8]) -> Option<(f64, usize)> {
    match f64::from_lexical_partial(text) {
        // An `e` that no digits follow is not part of the number.
        Err(ParseError::EmptyExponent(_)) => {
            parse_any(text.split(|byte| byte.eq_ignore_ascii_case(&b'e')).next()?)
        }
        parsed => parsed.ok(),
    }
}

/// A number of at most 15 digits, times a power of ten from -22 to 3. Its size is 0, or from 1e-22 to 1e18.
#[derive(Clone, Copy, Default)]
pub(crate) struct ShortNumber {
    /// The digits without the decimal point, and with the sign.
    pub digits: i64,
    exponent: i32,
    /// The bytes of its text.
    pub length: usize,
}

impl ShortNumber {
    /// The nearest `f64`. The digits and the power of ten are both exact, so one operation rounds correctly
    /// (Clinger, 1990).
    #[inline(always)]
    pub fn value(self) -> f64 {
        let digits = self.digits as f64;
        let power = POWERS_OF_TEN[self.exponent.unsigned_abs() as usize];
        if self.exponent <= 0 { digits / power } else { digits * power }
    }
}

/// Parses the number that `text` starts with, if it has up to seven digits, up to eight decimals, and perhaps
/// an exponent such as `e-05`. Nearly every number in a log does. `non_digits` is [`non_digits`] of `text`.
///
/// Each part is read eight bytes at a time, with no loop to mispredict. Signs come at random, so nothing
/// branches on one.
#[inline(always)]
pub(crate) fn parse_short(text: &[u8; NUMBER_WINDOW], non_digits: u32) -> Option<ShortNumber> {
    let is_negative = text[0] == b'-';
    let start = usize::from(is_negative);
    // A bit for each byte that would end a run of digits, which the leading sign does not.
    let ends = non_digits & !u32::from(is_negative);
    let mut at = ends.trailing_zeros() as usize;
    let mut digits = match at - start {
        1 => digit_value(text[start]).into(),
        count @ 2..8 => read_digits(text[start..].first_chunk()?, count),
        _ => return None,
    };
    let mut exponent = 0;
    if text[at] == b'.' {
        let count @ 1..=8 = (ends >> (at + 1)).trailing_zeros() as usize else { return None };
        digits = digits * u64::from(SCALES[count]) + read_digits(text[at + 1..].first_chunk()?, count);
        exponent = -(count as i32);
        at += 1 + count;
    }
    if matches!(text[at], b'e' | b'E') {
        let sign @ (b'-' | b'+') = text[at + 1] else { return None };
        let has_two_digits = ends >> (at + 2) & 0b111 == 0b100;
        if !has_two_digits {
            return None;
        }
        // In ASCII, `+` is one below the comma and `-` is one above.
        let sign = i32::from(b',') - i32::from(sign);
        exponent += sign * i32::from(digit_value(text[at + 2]) * 10 + digit_value(text[at + 3]));
        at += 4;
    }
    // An integer cannot hold the sign of -0, so that is left to the general parser.
    let is_minus_zero = digits < u64::from(is_negative);
    let digits = digits as i64 * (1 - 2 * i64::from(is_negative));
    ((-22..=3).contains(&exponent) && !is_minus_zero).then_some(ShortNumber { digits, exponent, length: at })
}

/// A mask with a bit for each byte that is not a digit.
#[inline(always)]
pub(crate) fn non_digits<S: Simd>(bytes: u8x32<S>) -> u32 {
    (bytes - b'0').simd_gt(9).to_bitmask() as u32
}

/// The number that the first `count` bytes spell, all of which are digits.
#[inline(always)]
pub(crate) fn read_digits(bytes: &[u8; 8], count: usize) -> u64 {
    // The shift drops the other bytes, and puts zeros before the digits.
    let mut value = u64::from_le_bytes(*bytes) << (64 - 8 * count) & 0x0f0f_0f0f_0f0f_0f0f;
    // Neighbours join into pairs, fours and then all eight.
    value = (value.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    value = (value.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    value.wrapping_mul(1 + (10_000 << 32)) >> 32
}

#[inline(always)]
fn digit_value(digit: u8) -> u8 {
    digit & 0x0f
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_numbers_parse_as_any_number_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut shortcuts = 0;
        for _ in 0..100_000 {
            let mut text = Vec::new();
            for part in [&b"- +"[..], b"", b". ", b"", b"eE ", b"-+ ", b""] {
                match part {
                    [] => text.extend(
                        (0..random.usize(0..if text.len() > 8 { 4 } else { 11 }))
                            .map(|_| random.u8(b'0'..=b'9')),
                    ),
                    marks => text.extend(random.choice(marks).filter(|mark| **mark != b' ')),
                }
            }
            text.push(random.u8(..));
            text.resize(40, b' ');
            let ends = (0..32).fold(0, |ends, at| ends | u32::from(!text[at].is_ascii_digit()) << at);
            shortcuts += u32::from(parse_short(text.first_chunk().unwrap(), ends).is_some());
            let bits = |stats: Option<(f64, usize)>| stats.map(|(value, length)| (value.to_bits(), length));
            assert_eq!(bits(parse_prefix(&text)), bits(parse_any(&text)), "{}", text.escape_ascii());
        }
        assert!(shortcuts > 1000);
    }

    #[test]
    fn any_number_is_the_longest_start_that_the_standard_library_reads() {
        let texts = "1e 2.5E+x 3e- e5 . - +.5x 5.e3, -inf Infinity! infi 1e999 1e-999 0x1 1_0 0.1000000000000000055511 +";
        for text in texts.split(' ') {
            let expected =
                (1..=text.len()).rev().find_map(|length| Some((text[..length].parse().ok()?, length)));
            assert_eq!(parse_any(text.as_bytes()), expected, "{text}");
        }
    }
}

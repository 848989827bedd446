//! Floats to and from text, as C prints them and without `core::fmt`, which is slow and large in wasm.

use alloc::{string::String, vec::Vec};

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

/// The number that `text` starts with, and its length.
///
/// It is rounded to `f64` first, as JavaScript and `serde_json` have already done to typed input, so
/// that all sources give the same bits.
#[inline(always)]
pub(crate) fn parse_prefix(text: &[u8]) -> Option<(f64, usize)> {
    let short = text.first_chunk().and_then(|window| {
        parse_short(window, dispatch!(Level::baseline(), simd => non_digits(u8x32::from_slice(simd, window))))
    });
    short.map_or_else(|| parse_any(text), |short| Some((short.value(), short.length)))
}

#[inline(never)]
fn parse_any(text: &[u8]) -> Option<(f64, usize)> {
    fast_float2::parse_partial(text).ok()
}

/// The bytes that [`parse_short`] looks at.
pub(crate) const NUMBER_WINDOW: usize = 32;

/// The last power of ten that is exact as an `f64`.
pub(crate) const MOST_DECIMALS: u32 = 22;

/// There are more than are exact, so that a mask can pick one.
pub(crate) const POWERS_OF_TEN: [f64; 32] = {
    let (mut powers, mut at) = ([1.0; 32], 1);
    while at <= MOST_DECIMALS as usize {
        powers[at] = powers[at - 1] * 10.0;
        at += 1;
    }
    powers
};

/// A bit for each byte that is no digit.
#[inline(always)]
pub(crate) fn non_digits<S: Simd>(bytes: u8x32<S>) -> u32 {
    (bytes - b'0').simd_gt(9).to_bitmask() as u32
}

/// A number of at most 15 digits, times a power of ten from -22 to 3. It is 0, or from 1e-22 to 1e18.
#[derive(Clone, Copy, Default)]
pub(crate) struct ShortNumber {
    pub digits: i64,
    exponent: i32,
    pub length: usize,
}

impl ShortNumber {
    /// The digits and the power of ten are both exact as `f64`, so this is rounded correctly (Clinger, 1990).
    #[inline(always)]
    pub fn value(self) -> f64 {
        let (digits, power) = (self.digits as f64, POWERS_OF_TEN[self.exponent.unsigned_abs() as usize]);
        if self.exponent <= 0 { digits / power } else { digits * power }
    }
}

/// Nearly every number in a log: up to seven digits, up to eight decimals, and perhaps `e-05`. It reads each
/// part eight bytes at a time, with no loop to mispredict. `non_digits` has a bit for each byte that is none.
#[inline(always)]
pub(crate) fn parse_short(text: &[u8; NUMBER_WINDOW], non_digits: u32) -> Option<ShortNumber> {
    let is_negative = text[0] == b'-';
    let (start, ends) = (usize::from(is_negative), non_digits & !u32::from(is_negative));
    let mut at = ends.trailing_zeros() as usize;
    let mut digits = match at - start {
        1 => u64::from(text[start] & 15),
        count @ 2..8 => read_digits(text[start..].first_chunk()?, count),
        _ => return None,
    };
    let mut exponent = 0;
    if text[at] == b'.' {
        let count @ 1..=8 = (ends >> (at + 1)).trailing_zeros() as usize else { return None };
        digits = digits * u64::from(SCALES[count]) + read_digits(text[at + 1..].first_chunk()?, count);
        (exponent, at) = (-(count as i32), at + 1 + count);
    }
    if text[at] | 32 == b'e' {
        // A sign and just two digits.
        let (sign @ (b'-' | b'+'), 0b100) = (text[at + 1], ends >> (at + 2) & 0b111) else { return None };
        exponent +=
            i32::from((text[at + 2] & 15) * 10 + (text[at + 3] & 15)) * (i32::from(b',') - i32::from(sign));
        at += 4;
    }
    // Signs come at random, so nothing here branches on one.
    let (is_minus_zero, digits) =
        (digits < u64::from(is_negative), digits as i64 * (1 - 2 * i64::from(is_negative)));
    // Only the general parser gives the sign of -0.
    ((-22..=3).contains(&exponent) && !is_minus_zero).then_some(ShortNumber { digits, exponent, length: at })
}

/// What a number is multiplied by to make room for as many digits as [`read_digits`] has read.
pub(crate) const SCALES: [u32; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// The value of the first `count` bytes, which are digits.
#[inline(always)]
pub(crate) fn read_digits(bytes: &[u8; 8], count: usize) -> u64 {
    let mut value = u64::from_le_bytes(*bytes) << (64 - 8 * count) & 0x0f0f_0f0f_0f0f_0f0f;
    // Neighbours join into pairs, fours and then all eight.
    value = (value.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    value = (value.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    value.wrapping_mul(1 + (10_000 << 32)) >> 32
}

/// All of `text` as a finite number.
pub(crate) fn parse(text: &[u8]) -> Option<f32> {
    let (value, length) = parse_prefix(text)?;
    Some(value as f32).filter(|value| length == text.len() && value.is_finite())
}

/// All of `text` as an unsigned integer.
pub(crate) fn parse_integer<T: TryFrom<u64>>(text: &[u8]) -> Option<T> {
    let digits = Some(text.strip_prefix(b"+").unwrap_or(text)).filter(|digits| !digits.is_empty())?;
    let add = |number: u64, digit: &u8| {
        number.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?.into())
    };
    digits.iter().try_fold(0, add)?.try_into().ok()
}

pub(crate) fn push_integer(out: &mut Vec<u8>, value: impl Into<u64>) {
    push_str(out, itoa::Buffer::new().format(value.into()));
}

/// Six decimals, as `%f`; with `trim`, without the zeros at their end.
#[deprecated(note = "use push_six_decimals or push_up_to_six_decimals")]
pub(crate) fn push_fixed(out: &mut Vec<u8>, value: f32, trim: bool) {
    const SCALE: u64 = 1_000_000;
    if !value.is_finite() || value.abs() >= 1e13 {
        return push_general(out, value.into(), 9);
    }
    if value.is_sign_negative() {
        out.push(b'-');
    }
    // The product is exact: it has 24 + 14 significant bits.
    let millionths = round(f64::from(value.abs()) * SCALE as f64);
    push_integer(out, millionths / SCALE);
    let mut buffer = itoa::Buffer::new();
    let decimals = &buffer.format(SCALE + millionths % SCALE)[1..];
    push_decimals(out, if trim { without_zeros(decimals) } else { decimals });
}

/// A whole number bare, and any other with six decimals.
pub(crate) fn push_scalar(out: &mut Vec<u8>, value: f32) {
    push_fixed(out, value, libm::floorf(value) == value);
}

/// The tag that follows a prediction, if there is one.
pub(crate) fn push_tag(out: &mut Vec<u8>, tag: &[u8]) {
    if !tag.is_empty() {
        out.push(b' ');
        out.extend_from_slice(tag);
    }
}

/// At most `digits` significant digits, as `%g`.
pub(crate) fn push_general(out: &mut Vec<u8>, value: f64, digits: i32) {
    if value.is_sign_negative() && !value.is_nan() {
        out.push(b'-');
    }
    if value == 0.0 || !value.is_finite() {
        return push_str(
            out,
            match value {
                0.0 => "0",
                _ if value.is_nan() => "nan",
                _ => "inf",
            },
        );
    }
    let value = value.abs();
    // 1233 / 4096 is just under log10(2), so this starts at or below the decimal exponent.
    let mut exponent = ((libm::ilogb(value) * 1233) >> 12) - 1;
    let significand = loop {
        let significand = round(scale(value, digits - 1 - exponent));
        if significand < 10u64.pow(digits as u32) {
            break significand;
        }
        exponent += 1;
    };
    let mut buffer = itoa::Buffer::new();
    let all = buffer.format(significand);
    let scientific = exponent < -4 || exponent >= digits;
    if exponent < 0 && !scientific {
        push_str(out, &"0.000"[..(1 - exponent) as usize]);
        return push_str(out, without_zeros(all));
    }
    let (whole, decimals) = all.split_at(if scientific { 1 } else { exponent as usize + 1 });
    push_str(out, whole);
    push_decimals(out, without_zeros(decimals));
    if scientific {
        push_str(out, if exponent < 0 { "e-" } else { "e+" });
        if exponent.abs() < 10 {
            out.push(b'0');
        }
        push_integer(out, exponent.unsigned_abs());
    }
}

/// A short text that reads back as `value`.
pub(crate) fn round_trip_text(value: f32) -> String {
    let mut text = Vec::new();
    for digits in 6..=9 {
        text.clear();
        push_general(&mut text, value.into(), digits);
        if parse(&text) == Some(value) {
            break;
        }
    }
    text.into_iter().map(char::from).collect()
}

#[inline]
pub(crate) fn push_str(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
}

fn without_zeros(digits: &str) -> &str {
    &digits[..digits.bytes().rposition(|digit| digit != b'0').map_or(0, |last| last + 1)]
}

fn push_decimals(out: &mut Vec<u8>, decimals: &str) {
    if !decimals.is_empty() {
        out.push(b'.');
        push_str(out, decimals);
    }
}

fn scale(mut value: f64, mut power_of_ten: i32) -> f64 {
    while power_of_ten != 0 {
        let step = power_of_ten.clamp(-19, 19);
        let factor = 10u64.pow(step.unsigned_abs()) as f64;
        value = if step > 0 { value * factor } else { value / factor };
        power_of_ten -= step;
    }
    value
}

/// To the nearest integer, ties to even.
fn round(value: f64) -> u64 {
    const ALL_INTEGERS: f64 = (1u64 << 52) as f64;
    (if value < ALL_INTEGERS { value + ALL_INTEGERS - ALL_INTEGERS } else { value }) as u64
}

pub(crate) fn push_six_decimals(out: &mut Vec<u8>, value: f32) {
    push_fixed(out, value, false)
}

pub(crate) fn push_up_to_six_decimals(out: &mut Vec<u8>, value: f32) {
    push_fixed(out, value, true)
}

#[deprecated(note = "use round_trip_text")]
pub(crate) fn exact(value: f32) -> String {
    round_trip_text(value)
}

#[deprecated(note = "use NUMBER_WINDOW")]
pub(crate) const SHORT: usize = NUMBER_WINDOW;

#[cfg(test)]
mod tests {
    use super::*;

    fn general(value: f64) -> String {
        let mut text = Vec::new();
        push_general(&mut text, value, 6);
        String::from_utf8(text).unwrap()
    }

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
    fn general_format_is_printfs() {
        // From `printf %g`.
        let expected = [
            (0.0, "0"),
            (-1.5, "-1.5"),
            (100000.0, "100000"),
            (999999.5, "1e+06"),
            (1234567.0, "1.23457e+06"),
            (0.0001, "0.0001"),
            (0.00001234, "1.234e-05"),
            (0.0402859, "0.0402859"),
            (1e-300, "1e-300"),
            (f64::INFINITY, "inf"),
        ];
        for (value, text) in expected {
            assert_eq!(general(value), text);
        }
    }

    #[test]
    fn random_floats_print_as_std_does_and_read_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let value = f32::from_bits(random.u32(..));
            if value.is_finite() {
                assert_eq!(parse(round_trip_text(value).as_bytes()), Some(value));
                assert_eq!(general(value.into()).parse::<f64>(), format!("{value:.5e}").parse());
            }
            if value.abs() < 1e13 {
                let mut text = Vec::new();
                push_fixed(&mut text, value, false);
                assert_eq!(text, format!("{value:.6}").into_bytes());
            }
        }
    }
}

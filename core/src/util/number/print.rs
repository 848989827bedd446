//! Numbers as text, in the forms of C's `printf` that Vowpal Wabbit writes.
//!
//! Predictions are printed for every event, and `core::fmt` is slower and has no `%g`.

use alloc::{string::String, vec::Vec};

/// Eight times the character `0`.
const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Appends `text`.
#[inline]
pub(crate) fn push_str(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
}

/// Appends a space and the tag that follows a prediction, if there is a tag. Its control characters become `_`, so that it
/// stays in its line and cannot steer a terminal.
pub(crate) fn push_tag(out: &mut Vec<u8>, tag: &[u8]) {
    if !tag.is_empty() {
        out.push(b' ');
        out.extend(tag.iter().map(|&byte| if byte.is_ascii_control() { b'_' } else { byte }));
    }
}

/// Appends an integer.
#[inline]
pub(crate) fn push_integer(out: &mut Vec<u8>, value: impl Into<u64>) {
    match value.into() {
        value @ ..100 => {
            let zeros = u32::from(value < 10);
            let digits = (value / 10) | (value % 10) << 8;
            push_first(out, (digits | ASCII_ZEROS) >> (8 * zeros), 2 - zeros);
        }
        value => push_long_integer(out, value),
    }
}

#[inline(never)]
fn push_long_integer(out: &mut Vec<u8>, value: u64) {
    push_str(out, itoa::Buffer::new().format(value));
}

/// Appends a whole number without decimals, and any other with six.
pub(crate) fn push_scalar(out: &mut Vec<u8>, value: f32) {
    if libm::floorf(value) == value {
        push_up_to_six_decimals(out, value);
    } else {
        push_six_decimals(out, value);
    }
}

/// Appends a number with six decimals, as `%f` does. From 1e13 on it has the form of `%.9g`.
pub(crate) fn push_six_decimals(out: &mut Vec<u8>, value: f32) {
    push_fixed_point(out, value, |_| 6);
}

/// As [`push_six_decimals`], without the zeros at the end of the decimals.
pub(crate) fn push_up_to_six_decimals(out: &mut Vec<u8>, value: f32) {
    push_fixed_point(out, value, |decimals| 8 - decimals.leading_zeros() / 8);
}

/// A short text that parses back to `value`: the first of `%.6g` to `%.9g` that does.
pub(crate) fn round_trip_text(value: f32) -> String {
    let mut text = Vec::new();
    for digits in 6..=9 {
        text.clear();
        push_general(&mut text, value.into(), digits);
        if super::parse(&text) == Some(value) {
            break;
        }
    }
    text.into_iter().map(char::from).collect()
}

/// Appends a number with at most `digits` significant digits, as `%g` does.
pub(crate) fn push_general(out: &mut Vec<u8>, value: f64, digits: i32) {
    if value.is_nan() {
        return push_str(out, "nan");
    }
    if value.is_sign_negative() {
        out.push(b'-');
    }
    if value == 0.0 {
        return out.push(b'0');
    }
    if value.is_infinite() {
        return push_str(out, "inf");
    }
    let value = value.abs();
    // 1233 / 4096 is just under log10(2), so this starts at or below the decimal exponent.
    let mut exponent = ((libm::ilogb(value) * 1233) >> 12) - 1;
    let significand = loop {
        let significand = round_ties_even(times_power_of_ten(value, digits - 1 - exponent));
        if significand < 10u64.pow(digits as u32) {
            break significand;
        }
        exponent += 1;
    };
    let mut buffer = itoa::Buffer::new();
    let significand = buffer.format(significand).as_bytes();
    if exponent < -4 || exponent >= digits {
        push_with_point(out, significand, 1);
        push_str(out, if exponent < 0 { "e-" } else { "e+" });
        if exponent.abs() < 10 {
            out.push(b'0');
        }
        push_integer(out, exponent.unsigned_abs());
    } else if exponent < 0 {
        out.extend_from_slice(&b"0.000"[..(1 - exponent) as usize]);
        out.extend_from_slice(trim_zeros(significand));
    } else {
        push_with_point(out, significand, exponent as usize + 1);
    }
}

/// Appends a number with as many of its six decimals as `count` says. That is given their values, a byte each.
fn push_fixed_point(out: &mut Vec<u8>, value: f32, count: impl FnOnce(u64) -> u32) {
    const MILLION: u64 = 1_000_000;
    if !value.is_finite() || value.abs() >= 1e13 {
        return push_general(out, value.into(), 9);
    }
    if value.is_sign_negative() {
        out.push(b'-');
    }
    // The product is exact: it has 24 + 14 significant bits.
    let millionths = round_ties_even(f64::from(value.abs()) * MILLION as f64);
    push_integer(out, millionths / MILLION);
    let decimals = eight_digits((millionths % MILLION) as u32) >> 16;
    let count = count(decimals);
    push_first(out, (decimals | ASCII_ZEROS) << 8 | u64::from(b'.'), count + u32::from(count > 0));
}

/// The eight decimal digits of a number under 10^8, a byte each, with the first lowest.
#[inline(always)]
fn eight_digits(value: u32) -> u64 {
    // Each step splits every part in two, and divides by multiplying.
    let fours = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

/// Appends the lowest `count` bytes of `text`. Copying all and dropping the rest is faster than copying a number that
/// varies.
#[inline(always)]
fn push_first(out: &mut Vec<u8>, text: u64, count: u32) {
    let length = out.len() + count as usize;
    out.extend_from_slice(&text.to_le_bytes());
    out.truncate(length);
}

/// Appends `digits` with a decimal point after the first `point` of them, and no zeros at the end of the
/// decimals.
#[inline]
fn push_with_point(out: &mut Vec<u8>, digits: &[u8], point: usize) {
    let (whole, decimals) = digits.split_at(point);
    out.extend_from_slice(whole);
    push_decimals(out, trim_zeros(decimals));
}

/// Appends a point and the decimals, if there are any.
fn push_decimals(out: &mut Vec<u8>, decimals: &[u8]) {
    if !decimals.is_empty() {
        out.push(b'.');
        out.extend_from_slice(decimals);
    }
}

fn trim_zeros(digits: &[u8]) -> &[u8] {
    let length = digits.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1);
    &digits[..length]
}

/// Multiplies by 10^power, in steps whose factors are exact.
fn times_power_of_ten(mut value: f64, mut power: i32) -> f64 {
    while power != 0 {
        let step = power.clamp(-19, 19);
        let factor = 10u64.pow(step.unsigned_abs()) as f64;
        value = if step > 0 { value * factor } else { value / factor };
        power -= step;
    }
    value
}

/// Rounds a number that is not negative to the nearest integer, and a tie to the even one.
fn round_ties_even(value: f64) -> u64 {
    /// From here on every `f64` is an integer, so adding this rounds.
    const ALL_INTEGERS: f64 = (1u64 << 52) as f64;
    (if value < ALL_INTEGERS { value + ALL_INTEGERS - ALL_INTEGERS } else { value }) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::number::parse;

    fn general(value: f64) -> String {
        let mut text = Vec::new();
        push_general(&mut text, value, 6);
        String::from_utf8(text).unwrap()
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
    fn integers_print_as_std_does() {
        let around_powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for value in (0..10_000).map(|quad| quad * 10_001).chain(0..1000).chain(around_powers) {
            let mut text = Vec::new();
            push_integer(&mut text, value);
            assert_eq!(text, value.to_string().into_bytes());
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
                push_six_decimals(&mut text, value);
                assert_eq!(text, format!("{value:.6}").into_bytes());
                text.clear();
                push_up_to_six_decimals(&mut text, value);
                assert_eq!(
                    text,
                    format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').as_bytes()
                );
            }
        }
    }
}

//! Decimal text to the nearest `f64`, by exact arithmetic on a long integer.

/// No number that lies halfway between two `f64` has more digits, so later ones can only break a tie.
const MAX_DIGITS: usize = 770;
/// With this many digits before the point a number is infinite, and with this many zeros after it, 0.
const MAX_POWER: i64 = 330;

/// The number that `text` starts with, and its length.
pub(crate) fn parse_float(text: &[u8]) -> Option<(f64, usize)> {
    let (is_negative, start) = sign(text);
    let (size, length) = decimal(&text[start..]).or_else(|| word(&text[start..]))?;
    Some((if is_negative { -size } else { size }, start + length))
}

fn sign(text: &[u8]) -> (bool, usize) {
    (text.first() == Some(&b'-'), usize::from(matches!(text.first(), Some(b'-' | b'+'))))
}

fn word(text: &[u8]) -> Option<(f64, usize)> {
    let starts = |word: &[u8]| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if starts(b"inf") {
        return Some((f64::INFINITY, if starts(b"infinity") { 8 } else { 3 }));
    }
    starts(b"nan").then_some((f64::NAN, 3))
}

fn decimal(text: &[u8]) -> Option<(f64, usize)> {
    let mut number = Long { limbs: [0; Long::LIMBS], len: 0, is_inexact: false };
    let (mut at, mut digits, mut power, mut has_point) = (0, 0, 0i64, false);
    loop {
        match text.get(at) {
            Some(b'.') if !has_point => has_point = true,
            Some(digit @ b'0'..=b'9') if digits < MAX_DIGITS => {
                number.multiply_add(10, u32::from(digit - b'0'));
                digits += usize::from(number.len > 0);
                power -= i64::from(has_point);
            }
            Some(digit @ b'0'..=b'9') => {
                number.is_inexact |= *digit != b'0';
                power += i64::from(!has_point);
            }
            _ => break,
        }
        at += 1;
    }
    if at == usize::from(has_point) {
        return None;
    }
    if let Some([b'e' | b'E', rest @ ..]) = text.get(at..) {
        let (is_negative, start) = sign(rest);
        let (mut end, mut exponent) = (start, 0i64);
        while let Some(digit @ b'0'..=b'9') = rest.get(end) {
            (end, exponent) = (end + 1, (exponent * 10 + i64::from(digit - b'0')).min(1 << 40));
        }
        if end > start {
            (at, power) = (at + 1 + end, power + if is_negative { -exponent } else { exponent });
        }
    }
    let size = match digits as i64 + power {
        magnitude if digits == 0 || magnitude < -MAX_POWER => 0.0,
        MAX_POWER.. => f64::INFINITY,
        _ => number.times_ten_to(power as i32),
    };
    Some((size, at))
}

/// A whole number, lowest limb first.
struct Long {
    limbs: [u32; Self::LIMBS],
    len: usize,
    /// Whether a fraction has been dropped from it.
    is_inexact: bool,
}

impl Long {
    /// Enough for `MAX_DIGITS`, or for 5 to the power of those and `MAX_POWER`, with limbs to spare.
    const LIMBS: usize = 92;

    /// Ten is five times two, and powers of two cost nothing.
    fn times_ten_to(&mut self, power: i32) -> f64 {
        // Division must leave more bits than an `f64` has. A limb outweighs 5^13.
        let added = (4 + (-power).max(0) as usize / 13).saturating_sub(self.len - 1);
        self.limbs.copy_within(..self.len, added);
        self.limbs[..added].fill(0);
        self.len += added;
        let mut fives = power.unsigned_abs();
        while fives > 0 {
            let factor = 5u32.pow(fives.min(13));
            if power > 0 {
                self.multiply_add(factor, 0)
            } else {
                self.divide(factor)
            }
            fives = fives.saturating_sub(13);
        }
        self.nearest(power - 32 * added as i32)
    }

    fn multiply_add(&mut self, factor: u32, mut carry: u32) {
        for limb in &mut self.limbs[..self.len] {
            let product = u64::from(*limb) * u64::from(factor) + u64::from(carry);
            (*limb, carry) = (product as u32, (product >> 32) as u32);
        }
        self.limbs[self.len] = carry;
        self.len += usize::from(carry != 0);
    }

    fn divide(&mut self, divisor: u32) {
        let mut remainder = 0;
        for limb in self.limbs[..self.len].iter_mut().rev() {
            let dividend = remainder << 32 | u64::from(*limb);
            (*limb, remainder) = ((dividend / u64::from(divisor)) as u32, dividend % u64::from(divisor));
        }
        self.is_inexact |= remainder != 0;
        self.len -= usize::from(self.limbs[self.len - 1] == 0);
    }

    /// The `f64` nearest to this times 2^`exponent`, with ties to even.
    fn nearest(&self, exponent: i32) -> f64 {
        let [ref lower @ .., low, middle, high] = self.limbs[..self.len] else { return 0.0 };
        let shift = high.leading_zeros();
        let top = (u64::from(high) << 32 | u64::from(middle)) << shift | u64::from(low) >> (32 - shift);
        let has_rest = self.is_inexact || low << shift != 0 || lower.iter().any(|limb| *limb != 0);
        let highest_bit = exponent + 32 * self.len as i32 - 1 - shift as i32;
        // Below 2^-1022, fewer than 53 bits are kept.
        let dropped = 11 + (-1022 - highest_bit).max(0) as u32;
        let (kept, half) = (top.unbounded_shr(dropped), top.unbounded_shr(dropped - 1) & 1);
        let is_past_half = has_rest || top.trailing_zeros() < dropped - 1;
        // The leading bit of `kept`, and any carry from rounding, add to the exponent's field.
        let bits =
            (((highest_bit + 1022).max(0) as u64) << 52) + kept + (half & (kept | u64::from(is_past_half)));
        f64::from_bits(bits.min(f64::INFINITY.to_bits()))
    }
}

#[cfg(test)]
mod tests {
    use super::{MAX_DIGITS, MAX_POWER};

    fn check(text: &str) {
        let bits = |parsed: Option<(f64, usize)>| parsed.map(|(value, length)| (value.to_bits(), length));
        let expected = fast_float2::parse_partial(text).ok();
        assert_eq!(bits(super::parse_float(text.as_bytes())), bits(expected), "{text}");
    }

    #[test]
    fn any_text_reads_as_in_the_library() {
        let pieces =
            ["", "-", "+", ".", "e", "E", "0", "1", "25", "308", "999999999999", "inf", "INity", "NaN", " "];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            check(&(0..random.usize(0..7)).filter_map(|_| random.choice(pieces)).collect::<String>());
        }
    }

    #[test]
    fn numbers_of_every_size_and_length_round_as_in_the_library() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..30_000 {
            let length = 1 + random.usize(..1000) / random.usize(1..100);
            let digits: String = (0..length).map(|_| random.digit(10)).collect();
            let (whole, decimals) = digits.split_at(random.usize(..=length));
            check(&format!("{whole}.{decimals}e{}", random.i32(-345..345) - whole.len() as i32));
        }
    }

    #[test]
    fn the_most_digits_fit_at_the_most_extreme_powers() {
        for magnitude in -MAX_POWER - 1..=MAX_POWER + 1 {
            check(&format!("0.{}e{magnitude}", "9".repeat(MAX_DIGITS + 1)));
        }
    }

    #[test]
    fn ties_go_to_even_unless_a_late_digit_breaks_them() {
        for odd in ((1u64 << 53) + 1..).step_by(2).take(4) {
            check(&format!("{odd}"));
            check(&format!("{odd}.{}1", "0".repeat(900)));
        }
        // Half of the least `f64` is 5^1075 / 10^1075: that number's digits times five.
        let least = format!("{:.750e}", f64::from_bits(1)).replace('.', "");
        let (mut carry, mut half) = (0, String::new());
        for digit in least[..751].bytes().rev() {
            carry = carry / 10 + (digit - b'0') * 5;
            half.insert(0, char::from(b'0' + carry % 10));
        }
        for tail in ["", "0000000000000000000000000000001"] {
            check(&format!("{}.{half}{tail}e-324", carry / 10));
        }
    }
}

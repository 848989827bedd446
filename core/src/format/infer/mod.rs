//! What the values of objects and tables mean to the default policy, with no schema. `docs/features.md` is the manual.
//!
//! A value gives every reading that its author may have meant, each in a field of its own, and the model's priors find
//! out which matter. The plain reading has the index that it has in Vowpal Wabbit's text.

mod list;
mod path;
mod simple_word;
mod spelling;
#[cfg(test)]
mod tests;
mod time;

use alloc::vec::Vec;

use murmur3::murmur3_32_of_slice as murmur;

pub(super) use path::Path;
use path::is_date_name;
pub(crate) use path::is_id_name;
pub(super) use simple_word::SimpleWord;
pub(crate) use spelling::plainest;
use spelling::with_plain_spaces;
pub(super) use time::{DateOrder, Time};

use super::word::escape_in;
use super::{is_usable, push_json_number};
use crate::data::{Batch, FieldId, FieldKind, MAX_CODE_QUANTITY, code_index};
use crate::util::error::{Fault, excerpt};
use crate::util::math::scatter;
use crate::util::number::parse_prefix;

/// From here on, an `f64` does not hold every whole number.
pub(super) const MAX_EXACT_WHOLE: f64 = (1u64 << 53) as f64;
/// The most words of one text that are features.
const MAX_WORDS: usize = 128;
/// A smaller number that may be a time may as well be a quantity, such as a size in bytes.
const MIN_SURE_TIMESTAMP: f64 = 1e12;
const HOURS_PER_DAYPART: u32 = 4;

/// A field that is derived from a value, beside the value's own.
#[derive(Clone, Copy)]
enum Derived {
    Words = 1,
    Hour,
    Daypart,
    Weekday,
    Period,
}

/// Adds the features of values to a batch's open row.
pub(super) struct ValueWriter<'a> {
    pub batch: &'a mut Batch,
    /// Working memory for a word.
    pub word: &'a mut Vec<u8>,
    pub date_order: Option<DateOrder>,
}

impl ValueWriter<'_> {
    /// Adds `true` or `false`.
    pub fn boolean(&mut self, path: Path, is_true: bool) {
        let word: &[u8] = if is_true { b"true" } else { b"false" };
        self.push(murmur(word, path.hash), 1.0, path.category_field());
        // Vowpal Wabbit's text has it as a word of the namespace.
        if is_true {
            self.push(path.hash, 1.0, FieldId::new(FieldKind::Category, path.parent));
        }
    }

    /// Adds a number. `digits` are those of a whole number that `number` may have rounded, or else are empty.
    pub fn number(&mut self, path: Path, number: f64, digits: &[u8]) -> Result<(), Fault> {
        if !is_usable(number as f32) && digits.is_empty() {
            return Err(Fault::ValueOutOfRange(excerpt(path.name)));
        }
        if is_id_name(path.name) || !is_usable(number as f32) {
            self.code(path, number, digits);
        } else if let Some(position) = path.position() {
            self.element(path.parent, position, number as f32);
        } else if let Some(time) = Time::of_serial(number).filter(|_| is_date_name(path.name)) {
            self.code(path, time.timestamp().unwrap_or(number), &[]);
            self.time_parts(path, time);
        } else {
            if is_sure_timestamp(number) {
                self.code(path, number, digits);
            } else {
                self.quantity(path, number, digits);
            }
            if let Some(time) = Time::of_timestamp(number) {
                self.time_parts(path, time);
            }
        }
        Ok(())
    }

    /// Adds a string, which may spell a boolean, a number or a time, or be a text.
    pub fn text(&mut self, path: Path, text: &[u8]) -> Result<(), Fault> {
        if let Some(plain) = with_plain_spaces(text) {
            return self.text(path, &plain);
        }
        let text = text.trim_ascii();
        let Some(first) = text.first() else { return Ok(()) };
        if let Some(number) = whole_number(text) {
            return self.number(path, number, text);
        }
        if let Some(is_true) = boolean_of(text) {
            self.boolean(path, is_true);
            return Ok(());
        }
        let is_phrase = text.iter().any(|byte| matches!(byte, 0..=b' ' | b'/' | b',' | b';' | b'|' | b'@'));
        if !(is_phrase || first.is_ascii_digit() || *first == b'-') || is_id_name(path.name) {
            self.word(path, text);
        } else if let Some(time) = Time::parse(text, self.date_order) {
            match time.timestamp() {
                Some(milliseconds) => self.code(path, milliseconds, &[]),
                None => self.word(path, text),
            }
            self.time_parts(path, time);
        } else {
            self.word(path, text);
            if is_phrase {
                self.words(path, text);
            } else if let Some(number) = decimal_number(text) {
                self.push(path.hash, number, FieldId::new(FieldKind::Number, path.hash));
            }
        }
        Ok(())
    }

    /// [`Self::text`] for a simple word.
    #[inline]
    pub fn simple_text(&mut self, path: Path, text: SimpleWord) {
        match boolean_of(text.bytes()) {
            Some(is_true) => self.boolean(path, is_true),
            None => self.push_category(path, text.hash(path.hash), text.hash_in_lowercase(0)),
        }
    }

    /// Adds a string as a category and nothing else.
    pub fn category(&mut self, path: Path, text: &[u8]) {
        if let Some(plain) = with_plain_spaces(text) {
            return self.category(path, &plain);
        }
        match whole_number(text) {
            Some(number) => self.code(path, number, text),
            None if text.is_empty() => {}
            None => self.word(path, text),
        }
    }

    /// Adds a number that is no id. The model reads a small whole one as a code too, by itself.
    fn quantity(&mut self, path: Path, number: f64, digits: &[u8]) {
        let value = number as f32;
        if value == 0.0 || value.abs() >= MAX_CODE_QUANTITY && is_whole(number) {
            self.code(path, number, digits);
        }
        if value != 0.0 {
            self.push(path.hash, value, FieldId::new(FieldKind::Number, path.hash));
        }
    }

    fn element(&mut self, vector: u32, position: u32, value: f32) {
        if value != 0.0 {
            self.push(vector.wrapping_add(position), value, FieldId::new(FieldKind::Vector, vector));
        }
    }

    /// Adds a number as a category.
    pub fn code(&mut self, path: Path, number: f64, digits: &[u8]) {
        if number.abs() < f64::from(i32::MAX) && is_whole(number) {
            self.push_category(path, code_index(path.hash, number as i32), code_index(0, number as i32));
            return;
        }
        self.word.clear();
        match digits {
            // A log keeps no more of a fraction than an `f32` does.
            [] if !is_whole(number) => push_json_number(self.word, f64::from(number as f32)),
            [] => push_json_number(self.word, number),
            _ => self.word.extend_from_slice(digits),
        }
        self.push_category(path, murmur(self.word, path.hash), murmur(self.word, 0));
    }

    /// Adds a string that is no whole number as a category.
    fn word(&mut self, path: Path, text: &[u8]) {
        let index = murmur(escape_in(text, self.word), path.hash);
        let bare_value = murmur(plainest(text, self.word), 0);
        self.push_category(path, index, bare_value);
    }

    /// Adds the runs of letters and digits in a text, each in its [plainest] spelling.
    fn words(&mut self, path: Path, text: &[u8]) {
        let field = derive(path, Derived::Words);
        let words = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
        for word in words.filter(|word| !word.is_empty()).take(MAX_WORDS) {
            let word = plainest(word, self.word);
            let index = murmur(word, field);
            let bare_value = murmur(word, 0);
            self.push(index, 1.0, FieldId::new(FieldKind::Category, field));
            self.push(bare_value, 0.0, path.category_field());
        }
    }

    fn time_parts(&mut self, path: Path, time: Time) {
        let daypart = time.hour().map(|hour| hour / HOURS_PER_DAYPART);
        let parts = [
            (Derived::Hour, time.hour()),
            (Derived::Daypart, daypart),
            (Derived::Weekday, time.weekday()),
            (Derived::Period, time.period()),
        ];
        for (derived, part) in parts {
            if let Some(part) = part {
                let field = derive(path, derived);
                self.push(field.wrapping_add(part), 1.0, FieldId::new(FieldKind::Category, field));
            }
        }
    }

    /// Adds a category, and its [bare value](FieldKind::Category).
    #[inline]
    fn push_category(&mut self, path: Path, index: u32, bare_value: u32) {
        self.push(index, 1.0, path.category_field());
        self.push(bare_value, 0.0, path.category_field());
    }

    #[inline]
    fn push(&mut self, index: u32, value: f32, field: FieldId) {
        self.batch.push(index, value);
        self.batch.push_field(field);
    }
}

/// Whether a number is a time since 1970, and too large for a quantity.
pub(crate) fn is_sure_timestamp(number: f64) -> bool {
    number >= MIN_SURE_TIMESTAMP && Time::of_timestamp(number).is_some()
}

/// The whole number that `text` is the usual spelling of. `007` and `+7` are not that of 7.
pub(super) fn whole_number(text: &[u8]) -> Option<f64> {
    let is_usual = match text {
        [b'0'] => true,
        [b'-', b'1'..=b'9', rest @ ..] | [b'1'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    if is_usual { parse_prefix(text).map(|(number, _)| number) } else { None }
}

/// The boolean that `text` spells, in any letter case.
#[inline]
fn boolean_of(text: &[u8]) -> Option<bool> {
    let is_true = text.eq_ignore_ascii_case(b"true");
    (is_true || text.eq_ignore_ascii_case(b"false")).then_some(is_true)
}

/// Whether `text` is a date that needs `--day_first` or `--month_first`.
pub(crate) fn is_ambiguous_date(text: &[u8]) -> bool {
    Time::parse(text, None).is_some_and(|time| time.is_ambiguous)
}

/// The number that `text` spells with a decimal point, unless that is 0.
fn decimal_number(text: &[u8]) -> Option<f32> {
    let (number, length) = parse_prefix(text)?;
    let value = number as f32;
    (length == text.len() && text.contains(&b'.') && is_usable(value) && value != 0.0).then_some(value)
}

#[inline]
pub(super) fn is_whole(number: f64) -> bool {
    number.abs() >= MAX_EXACT_WHOLE || number as i64 as f64 == number
}

/// The hash of a field that is derived from the value at `path`.
fn derive(path: Path, derived: Derived) -> u32 {
    scatter(scatter(path.hash) ^ derived as u32)
}

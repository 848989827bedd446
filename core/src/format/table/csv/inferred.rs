//! A CSV file's cell as the value that an object would have for it.

use alloc::vec::Vec;

use super::cell::{Cell, implied_decimal_mark, without_currency};
use super::{AMBIGUOUS, CsvReader};
use crate::format::infer::{MAX_EXACT_WHOLE, Path, Time, ValueWriter, is_id_name};
use crate::format::is_usable;
use crate::format::table::feature_column::FeatureColumn;
use crate::format::table::layout::trim_code;
use crate::util::error::Fault;
use crate::util::number::parse_prefix;

const AMBIGUOUS_DATE: &str = "clear: either number may be the month; add --day_first or --month_first";

impl CsvReader {
    /// Adds the features of a cell that is not empty.
    pub(super) fn infer_cell(
        &self,
        feature: &FeatureColumn,
        text: &[u8],
        values: &mut ValueWriter,
        path: Path,
    ) -> Result<(), Fault> {
        let bad_cell = |expected| Err(self.layout.bad_cell(feature.column, text, expected));
        self.layout.check_encoding(feature.column, text)?;
        if feature.is_categorical {
            values.category(path, trim_code(text));
            return Ok(());
        }
        let is_digits = text.strip_prefix(b"-").unwrap_or(text).iter().all(u8::is_ascii_digit);
        if is_digits && text != b"-" {
            return values.text(path, text);
        }
        let amount = without_currency(text).unwrap_or(text);
        match Cell::read(amount, self.decimal_mark) {
            Cell::Missing => Ok(()),
            _ if is_id_name(path.name) => values.text(path, trim_code(text)),
            // `true` or `false`.
            Cell::Number(number) if text[0].is_ascii_alphabetic() && number.is_finite() => {
                values.text(path, text)
            }
            // A category such as `inf`, or a hash such as `12e345`.
            Cell::Number(number)
                if !is_usable(number as f32) && !self.profile.is_mostly_numbers(feature.column) =>
            {
                values.text(path, text)
            }
            Cell::Number(number) => values.number(path, number, &[]),
            Cell::Ambiguous => bad_cell(AMBIGUOUS),
            Cell::NumberLike
                if self.profile.is_mostly_numbers(feature.column)
                    && implied_decimal_mark(amount).is_some() =>
            {
                bad_cell("a number with the decimal mark of the first rows; see --decimal")
            }
            Cell::NumberLike
                if Time::parse(text, values.date_order).is_some_and(|time| time.is_ambiguous) =>
            {
                bad_cell(AMBIGUOUS_DATE)
            }
            Cell::Word if text.starts_with(b"[") && text.ends_with(b"]") => {
                infer_array(&text[1..text.len() - 1], values, path);
                Ok(())
            }
            Cell::Word | Cell::NumberLike => values.text(path, text),
        }
    }
}

/// Adds the items of a flat array, as JSON or Python writes them.
fn infer_array(mut items: &[u8], values: &mut ValueWriter, path: Path) {
    let mut numbers = Vec::new();
    loop {
        let is_between = |byte: &&u8| matches!(byte, 0..=b' ' | b',' | b'[' | b']');
        items = &items[items.iter().take_while(is_between).count()..];
        let length = match items {
            [] => break,
            [quote @ (b'"' | b'\''), rest @ ..] => {
                let length = memchr::memchr(*quote, rest).unwrap_or(rest.len());
                values.category(path, &rest[..length]);
                items.len().min(length + 2)
            }
            _ => {
                let item = &items[..items.iter().take_while(|byte| !is_between(byte)).count()];
                match (parse_prefix(item), Cell::read(item, None)) {
                    (Some((number, length)), _) if length == item.len() && number.abs() < MAX_EXACT_WHOLE => {
                        numbers.push(number);
                    }
                    (_, cell) if cell == Cell::Missing || item == b"None" => numbers.push(f64::NAN),
                    (None, Cell::Number(boolean @ (0.0 | 1.0))) => numbers.push(boolean),
                    _ => values.category(path, item),
                }
                item.len()
            }
        };
        items = &items[length..];
    }
    values.list(path, &numbers);
}

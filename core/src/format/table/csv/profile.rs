//! What the first rows of a table show about its columns.
//!
//! It decides only whether a cell in doubt is read or refused, never between two readings of a clear one, so a
//! table means the same wherever it is cut.

use alloc::{vec, vec::Vec};

use super::cell::{Cell, DecimalMark, implied_decimal_mark, without_currency};
use super::cursor::RowCursor;
use crate::format::infer::{DateOrder, Time};
use crate::format::table::events::SAMPLED_ROWS;

/// Whether each column holds mostly numbers or mostly words, and how numbers and dates are written.
#[derive(Debug, Clone)]
pub(super) struct ColumnProfile {
    /// The decimal mark of the first number that can have only one.
    implied_mark: Option<DecimalMark>,
    /// The order of the first date that can have only one.
    pub implied_order: Option<DateOrder>,
    /// For each column, how many more numbers than words it has.
    numbers_less_words: Vec<i32>,
}

impl ColumnProfile {
    /// Samples the `columns` that may hold numbers. `is_whole` says whether the text of `rows` is all of the table.
    pub fn of(mut rows: RowCursor, is_whole: bool, columns: &[usize]) -> Self {
        let width = columns.iter().max().map_or(0, |last| last + 1);
        let mut profile =
            Self { implied_mark: None, implied_order: None, numbers_less_words: vec![0; width] };
        for _ in 0..SAMPLED_ROWS {
            if !rows.advance_to_complete_row(is_whole) {
                break;
            }
            for &column in columns {
                let text = rows.cell(column);
                profile.implied_mark = profile
                    .implied_mark
                    .or_else(|| implied_decimal_mark(without_currency(text).unwrap_or(text)));
                profile.implied_order =
                    profile.implied_order.or_else(|| Time::parse(text, None)?.implied_order);
                profile.numbers_less_words[column] += match Cell::read(text, None) {
                    Cell::Number(_) | Cell::Ambiguous => 1,
                    Cell::Word => -1,
                    Cell::Missing | Cell::NumberLike => 0,
                };
            }
        }
        profile
    }

    /// The decimal mark to read with: the one that was `given`, or else the one that the rows imply. Failing both, it
    /// is a point if commas separate the cells.
    pub fn decimal_mark(&self, given: Option<DecimalMark>, separator: u8) -> Option<DecimalMark> {
        given.or(self.implied_mark).or((separator == b',').then_some(DecimalMark::Point))
    }

    /// Whether a word in the column is more likely a mistake than a category.
    pub fn is_mostly_numbers(&self, column: usize) -> bool {
        self.numbers_less_words[column] > 0
    }

    /// Whether even a cell such as `3rd` is likely a category.
    pub fn is_mostly_words(&self, column: usize) -> bool {
        self.numbers_less_words[column] < 0
    }
}

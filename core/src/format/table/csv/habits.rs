//! What the first rows of a table show about its cells.
//!
//! It decides only whether a cell in doubt is read or refused, never between two readings of a clear one, so a
//! table means the same wherever it is cut.

use alloc::vec::Vec;

use super::cell::{Cell, DecimalMark, only_mark};
use super::records::Records;

const SAMPLE: usize = 100;

#[derive(Debug, Clone)]
pub(super) struct Habits {
    /// That of the first number that can have only one.
    decimal_mark: Option<DecimalMark>,
    /// For each column, how many more numbers than words it has.
    balance: Vec<i32>,
}

impl Habits {
    /// Looks at the `columns` that may hold numbers.
    pub fn of(mut rows: Records, is_whole: bool, columns: &[usize]) -> Self {
        let width = columns.iter().max().map_or(0, |last| last + 1);
        let mut habits = Self { decimal_mark: None, balance: alloc::vec![0; width] };
        for _ in 0..SAMPLE {
            if !rows.advance() || !(rows.is_terminated || is_whole) {
                break;
            }
            for &column in columns {
                let text = rows.cell(column);
                habits.decimal_mark = habits.decimal_mark.or_else(|| only_mark(text));
                habits.balance[column] += match Cell::read(text, None) {
                    Cell::Number(_) | Cell::Ambiguous => 1,
                    Cell::Word => -1,
                    Cell::Missing | Cell::Doubtful => 0,
                };
            }
        }
        habits
    }

    /// The decimal mark to read with. Where commas part the cells, they are seldom that as well.
    pub fn settle(&self, given: Option<DecimalMark>, separator: u8) -> Option<DecimalMark> {
        given.or(self.decimal_mark).or((separator == b',').then_some(DecimalMark::Point))
    }

    /// Whether a word in the column is more likely a slip than a category.
    pub fn has_numbers(&self, column: usize) -> bool {
        self.balance[column] > 0
    }

    /// Whether even a cell such as `3rd` is likely a category.
    pub fn has_words(&self, column: usize) -> bool {
        self.balance[column] < 0
    }
}

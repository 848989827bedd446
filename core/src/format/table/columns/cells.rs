//! What a table in memory offers a [`ColumnReader`](super::ColumnReader).

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use crate::format::{PaddedText, Tape};

/// What a column is called, and what it holds.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Heading {
    /// The names of the structs that it is a field of, and then its own. It is empty if the column has no name.
    pub path: Vec<String>,
    /// Whether its cells are lists or objects.
    pub is_nested: bool,
    /// If its cells are lists, the names of their items' fields.
    pub item_fields: Option<Vec<String>>,
}

/// A cell's value.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Cell<'a> {
    Missing,
    Boolean(bool),
    Integer(i128),
    /// It is never NaN.
    Float(f64),
    /// It is in UTF-8.
    Text(PaddedText<'a>),
    /// A list or an object, which [`Cells::record`] gives.
    Nested,
}

/// A cell that has no value that can be used.
#[derive(Debug, Clone, Copy)]
pub struct Unreadable {
    /// The number that it holds.
    pub number: f64,
    /// What that is not.
    pub expected: &'static str,
}

/// A column of typed cells.
pub trait Cells {
    /// The cell in a row. Its text may be written over `buffer`.
    fn cell<'a>(&'a self, row: usize, buffer: &'a mut Vec<u8>) -> Result<Cell<'a>, Unreadable>;

    /// Appends a [nested](Cell::Nested) cell to a tape.
    fn record(&self, _row: usize, _tape: &mut Tape) -> Result<(), Unreadable> {
        Ok(())
    }
}

/// Some consecutive rows of a table.
#[derive(Debug)]
pub struct RowRange<'a, C> {
    /// A column for each heading.
    pub columns: &'a [C],
    /// Which of their rows.
    pub rows: Range<usize>,
}

impl Cell<'_> {
    /// The cell of a float, in which NaN stands for no value.
    #[inline(always)]
    pub fn of_float(number: f64) -> Self {
        if number.is_nan() { Self::Missing } else { Self::Float(number) }
    }
}

/// The nearest `f32`. It goes through 64 bits, which converts faster than 128.
#[inline(always)]
pub(super) fn nearest_f32(integer: i128) -> f32 {
    #[cold]
    #[inline(never)]
    fn of_wide(integer: i128) -> f32 {
        integer as f32
    }
    i64::try_from(integer).map_or_else(|_| of_wide(integer), |small| small as f32)
}

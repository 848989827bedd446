//! Where a CSV file's header is, and what separates its cells.

use alloc::{string::ToString, vec::Vec};
use core::cmp::Reverse;

use super::Csv;
use super::cell::Cell;
use super::cursor::RowCursor;
use crate::data::roles::{is_called, is_default_label};
use crate::util::error::Fault;
use crate::util::limits::MAX_TITLE_ROWS;

/// The separators that are tried if none is given.
const SEPARATORS: &[u8] = b",\t;|";

/// The row that names a table's columns.
pub(super) struct CsvHeader {
    pub separator: u8,
    pub names: Vec<Vec<u8>>,
    /// The number of columns up to the last that has a name.
    pub width: usize,
    pub line: u64,
    /// The byte after the header, where the rows start.
    pub end: usize,
    /// Whether it has every column that was asked for, and at least one that was or that is the default label.
    pub is_complete: bool,
}

/// How much a row looks like the header. Scores compare field by field, from the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HeaderScore {
    /// False for the `sep=` line.
    is_table_row: bool,
    /// How many of the columns that were asked for it has.
    known_names: usize,
    width: usize,
    start: Reverse<usize>,
}

impl CsvHeader {
    /// Finds the first of the rows that look most like a header: one that has the columns that were asked for, or else
    /// the widest. `None` if the text has no whole row.
    pub fn find(start: &[u8], is_whole: bool, csv: &Csv) -> Option<Self> {
        Self::find_like(start, is_whole, csv, &[])
    }

    /// As [`Self::find`], for a header that is likely to have some of the `expected` columns too.
    pub fn find_like(start: &[u8], is_whole: bool, csv: &Csv, expected: &[&str]) -> Option<Self> {
        let declared = declared_separator(start);
        let given = csv.separator.or(declared);
        let separators = if given.is_some() { given.as_slice() } else { SEPARATORS };
        let has_own_names = !csv.is_headerless && csv.names.is_empty();
        let mut best_score = None;
        let mut best = None;
        for &separator in separators {
            // A bar also comes between a namespace and a name, so it is the separator only if nothing else will do.
            let max_scored_width = if separator == b'|' && given.is_none() { 1 } else { usize::MAX };
            let mut row = RowCursor::new(start, separator);
            for position in
                0..=if csv.is_headerless { usize::from(declared.is_some()) } else { MAX_TITLE_ROWS }
            {
                if !row.advance_to_complete_row(is_whole) {
                    break;
                }
                let has_column = |name: &&str| has_own_names && row.cells().any(|cell| is_called(cell, name));
                let required_names = csv.roles.required().filter(has_column).count();
                let has_default_label =
                    has_own_names && csv.roles.columns.is_empty() && row.cells().any(is_default_label);
                let expected_names = expected.iter().filter(|name| has_column(name)).count();
                let score = HeaderScore {
                    is_table_row: declared.is_none() || position > 0,
                    known_names: required_names + expected_names + usize::from(has_default_label),
                    width: if csv.is_headerless { row.width() } else { row.filled_width() }
                        .min(max_scored_width),
                    start: Reverse(row.start),
                };
                if best_score.is_none_or(|best_score| score > best_score) {
                    best_score = Some(score);
                    best = Some(Self {
                        separator,
                        names: row.cells().map(<[u8]>::to_vec).collect(),
                        width: row.filled_width(),
                        line: row.line,
                        end: if csv.is_headerless { row.start } else { row.end },
                        is_complete: required_names == csv.roles.required().count() && score.known_names > 0,
                    });
                }
            }
        }
        best
    }

    /// The last of the rows of names that start at this one. A title or a row of headings can be as wide as the header of
    /// a bandit's log, but the rows of such a log have numbers.
    pub fn below_titles(mut self, start: &[u8], is_whole: bool) -> Self {
        let mut row = RowCursor::new(start, self.separator);
        for _ in 0..=MAX_TITLE_ROWS {
            if !row.advance_to_complete_row(is_whole) {
                break;
            }
            if row.end <= self.end {
                continue;
            }
            // A data frame's index has no name.
            let mut names = row.cells().take(row.filled_width()).skip(usize::from(row.cell(0).is_empty()));
            if row.filled_width() < self.width || !names.all(|name| Cell::read(name, None) == Cell::Word) {
                break;
            }
            self.names = row.cells().map(<[u8]>::to_vec).collect();
            self.width = row.filled_width();
            self.line = row.line;
            self.end = row.end;
        }
        self
    }

    /// Gives the columns the names that `csv` has for them, or where there is no header their numbers.
    pub fn rename(&mut self, csv: &Csv) -> Result<(), Fault> {
        if csv.names.is_empty() && !csv.is_headerless {
            return Ok(());
        }
        if csv.names.is_empty() {
            self.names = (1..=self.names.len()).map(|number| number.to_string().into_bytes()).collect();
        } else if (self.width..=self.names.len()).contains(&csv.names.len()) {
            self.names = csv.names.iter().map(|name| name.trim().as_bytes().to_vec()).collect();
        } else {
            return Err(Fault::Columns { found: self.names.len(), expected: csv.names.len() });
        }
        self.width = self.names.len();
        self.is_complete = true;
        Ok(())
    }

    /// Whether this is likely the first row of a table that has no header, although it has the columns that were asked
    /// for: those are numbers, and no word in it stands over a number. Columns may well be numbered in turn, though.
    pub fn is_like_its_rows(&self, start: &[u8], is_whole: bool, csv: &Csv) -> bool {
        let number =
            |cell: &[u8]| if let Cell::Number(number) = Cell::read(cell, None) { Some(number) } else { None };
        let asks_for_numbers = csv.roles.required().all(|name| number(name.as_bytes()).is_some());
        if !csv.names.is_empty() || !asks_for_numbers || csv.roles.required().next().is_none() {
            return false;
        }
        let numbers: Option<Vec<f64>> =
            self.names.iter().filter(|name| !name.is_empty()).map(|name| number(name)).collect();
        let are_in_turn =
            numbers.is_some_and(|all| all.len() > 2 && all.windows(2).all(|it| it[1] == it[0] + 1.0));
        let mut row = self.rows_in(start);
        let is_word_over_number =
            |(name, cell): (&Vec<u8>, &[u8])| Cell::read(name, None) == Cell::Word && number(cell).is_some();
        !are_in_turn
            && row.advance_to_complete_row(is_whole)
            && !self.names.iter().zip(row.cells()).any(is_word_over_number)
    }

    /// The rows after the header, in the text in which it was found.
    pub fn rows_in<'a>(&self, start: &'a [u8]) -> RowCursor<'a> {
        RowCursor::new(&start[self.end..], self.separator)
    }
}

/// The separator that a first line such as `sep=;` names, as Excel has it.
fn declared_separator(start: &[u8]) -> Option<u8> {
    match start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, b'\r' | b'\n', ..] => Some(*separator),
        _ => None,
    }
}

//! A table of rewards, with the columns `id`, `reward` and perhaps `time` and `slot`.

use alloc::vec::Vec;

use super::cell::{Cell, DecimalMark};
use super::cursor::RowCursor;
use super::header::CsvHeader;
use super::profile::ColumnProfile;
use super::{AMBIGUOUS, Csv, check_row_width, is_total, whole_rows};
use crate::data::roles::is_called;
use crate::format::is_usable;
use crate::format::unjoined::{Entry, ParsedLine, Time};
use crate::util::error::{Error, Fault, excerpt};

/// Reads the rows of a table of rewards.
#[derive(Debug, Clone)]
pub(crate) struct RewardTable {
    names: Vec<Vec<u8>>,
    /// The number of columns up to the last that has a name.
    width: usize,
    separator: u8,
    decimal_mark: Option<DecimalMark>,
    id_column: usize,
    reward_column: usize,
    time_column: Option<usize>,
    slot_column: Option<usize>,
}

impl RewardTable {
    /// Reads the header from a `start` that has the first rows too. Returns a reader for the rows, and the byte at
    /// which they start.
    pub fn begin(start: &[u8], is_whole: bool, mark: Option<DecimalMark>) -> Result<(Self, usize), Error> {
        const NO_HEADER: Fault = Fault::Structure(
            "rewards are a JSON object on each line, or a table under a header with the columns `id` and `reward`",
        );
        // The header is the row that has these names.
        let mut sought = Csv::default();
        sought.roles.categorical = ["id", "reward"].map(Into::into).into();
        let header = CsvHeader::find(start, is_whole, &sought).ok_or(NO_HEADER)?;
        let find_column = |name: &str| {
            let mut found = (0..header.width).filter(|column| is_called(&header.names[*column], name));
            let first = found.next();
            if found.next().is_some() {
                return Err(Fault::field(name.as_bytes(), "the name of only one column").at(header.line));
            }
            Ok(first)
        };
        let id_column = find_column("id")?;
        let reward_column = find_column("reward")?;
        let time_column = find_column("time")?;
        let slot_column = find_column("slot")?;
        let (Some(id_column), Some(reward_column)) = (id_column, reward_column) else {
            return Err(NO_HEADER.at(header.line));
        };
        let profile = ColumnProfile::of(header.rows_in(start), is_whole, &[reward_column]);
        let CsvHeader { names, width, separator, end, .. } = header;
        let decimal_mark = profile.decimal_mark(mark, separator);
        Ok((
            Self {
                names,
                width,
                separator,
                decimal_mark,
                id_column,
                reward_column,
                time_column,
                slot_column,
            },
            end,
        ))
    }

    /// The length of the rows of `text` that a line break ends.
    pub fn whole_rows(&self, text: &[u8]) -> usize {
        whole_rows(text, self.separator)
    }

    /// Calls `each` with every row of `text`, malformed or not.
    pub fn read<E: From<Error>>(
        &self,
        text: &[u8],
        mut each: impl FnMut(ParsedLine) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rows = RowCursor::new(text, self.separator);
        while rows.advance() {
            rows.check().map_err(|fault| fault.at(rows.line))?;
            if !rows.repeats_header(&self.names) {
                each(ParsedLine { number: rows.line, text: rows.raw(), entry: self.entry(&rows) })?;
            }
        }
        Ok(())
    }

    fn entry<'a>(&self, row: &'a RowCursor) -> Result<Entry<'a>, Fault> {
        check_row_width(row, self.width, self.names.len())?;
        let id = row.cell(self.id_column);
        let text = row.cell(self.reward_column);
        if is_total(row) {
            return Err(Fault::malformed(row.raw(), "a reward, but a row of totals; remove it"));
        }
        if id.is_empty() {
            return Err(Fault::field(b"id", "given"));
        }
        let bad_cell = |expected| Fault::Cell { column: "reward".into(), text: excerpt(text), expected };
        let reward = match Cell::read(text, self.decimal_mark) {
            Cell::Number(reward) if is_usable(reward as f32) => Some(reward as f32),
            Cell::Ambiguous => return Err(bad_cell(AMBIGUOUS)),
            _ => return Err(bad_cell("a finite number")),
        };
        let time = self.time_column.and_then(|column| Time::of(row.cell(column)));
        let slot = match self.slot_column.map(|column| row.cell(column)) {
            None | Some([]) => 0,
            Some(text) => match Cell::read(text, self.decimal_mark) {
                Cell::Number(slot) if f64::from(slot as u32) == slot => slot as u32,
                _ => {
                    return Err(Fault::Cell {
                        column: "slot".into(),
                        text: excerpt(text),
                        expected: "a whole number, 0 or more",
                    });
                }
            },
        };
        Ok(Entry { id, time, reward, slot, ..Entry::default() })
    }
}

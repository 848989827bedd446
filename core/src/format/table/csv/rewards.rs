//! A table of rewards, with the columns `id`, `reward` and perhaps `time`.

use alloc::vec::Vec;

use super::cell::{Cell, DecimalMark};
use super::habits::Habits;
use super::records::Records;
use super::{AMBIGUOUS, Csv, check_width_of, header, is_total, whole_records};
use crate::format::is_usable;
use crate::format::table::roles::is_called;
use crate::format::unjoined::{Entry, Line, Time};
use crate::util::error::{Error, Fault, excerpt};

#[derive(Debug, Clone)]
pub(crate) struct RewardTable {
    names: Vec<Vec<u8>>,
    /// The columns up to the last that has a name.
    width: usize,
    separator: u8,
    decimal_mark: Option<DecimalMark>,
    id: usize,
    reward: usize,
    time: Option<usize>,
}

impl RewardTable {
    /// Reads the header from a `start` that has the first rows too, and returns where it ends.
    pub fn begin(start: &[u8], is_whole: bool, mark: Option<DecimalMark>) -> Result<(Self, usize), Error> {
        const NO_HEADER: Fault = Fault::Structure(
            "rewards are a JSON object on each line, or a table under a header with the columns `id` and `reward`",
        );
        let mut csv = Csv::default();
        csv.roles.categorical = ["id", "reward"].map(Into::into).into();
        let header = header::find(start, is_whole, &csv).ok_or(NO_HEADER.at(1))?;
        let column = |name: &str| {
            let mut found = (0..header.width).filter(|at| is_called(&header.names[*at], name));
            match (found.next(), found.next()) {
                (first, None) => Ok(first),
                _ => Err(Fault::field(name.as_bytes(), "the name of only one column").at(header.line)),
            }
        };
        let (Some(id), Some(reward), time) = (column("id")?, column("reward")?, column("time")?) else {
            return Err(NO_HEADER.at(header.line));
        };
        let header::Header { names, width, separator, end, .. } = header;
        let habits = Habits::of(Records::new(&start[end..], separator), is_whole, &[reward]);
        let decimal_mark = habits.settle(mark, separator);
        Ok((Self { names, width, separator, decimal_mark, id, reward, time }, end))
    }

    pub fn whole_rows(&self, text: &[u8]) -> usize {
        whole_records(text, self.separator, None)
    }

    pub fn read<E: From<Error>>(
        &self,
        text: &[u8],
        mut each: impl FnMut(Line) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rows = Records::new(text, self.separator);
        while rows.advance() {
            rows.check().map_err(|fault| fault.at(rows.line))?;
            if !rows.cells().eq(self.names.iter().map(Vec::as_slice)) {
                each(Line { number: rows.line, text: rows.raw(), entry: self.entry(&rows) })?;
            }
        }
        Ok(())
    }

    fn entry<'a>(&self, row: &'a Records) -> Result<Entry<'a>, Fault> {
        check_width_of(row, self.width..self.names.len())?;
        let (id, text) = (row.cell(self.id), row.cell(self.reward));
        if is_total(row) {
            return Err(Fault::malformed(row.raw(), "a reward, but a row of totals; remove it"));
        }
        if id.is_empty() {
            return Err(Fault::field(b"id", "given"));
        }
        let bad_cell = |expected| Fault::Cell { column: "reward".into(), text: excerpt(text), expected };
        let reward = match Cell::read(text, self.decimal_mark) {
            Cell::Number(reward) if is_usable(reward) => Some(reward),
            Cell::Ambiguous => return Err(bad_cell(AMBIGUOUS)),
            _ => return Err(bad_cell("a finite number")),
        };
        let time = self.time.and_then(|column| Time::of(row.cell(column)));
        Ok(Entry { id, time, reward, fields: &[] })
    }
}

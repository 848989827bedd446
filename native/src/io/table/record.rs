//! Arrow's lists, maps and structs on a tape, in the shape that their JSON would have.

use leveret_core::Tape;
use leveret_core::format::{Cell, Cells, Unreadable};
use leveret_core::limits::MAX_EVENT_BYTES;

use super::column::{ArrowColumn, Nested};

const BAD_KEY: Unreadable =
    Unreadable { number: f64::NAN, expected: "a map's key, which is a string or a whole number" };

/// Records one cell.
pub(super) struct Recorder<'t> {
    tape: &'t mut Tape,
    /// What a column writes a cell's text in.
    buffer: Vec<u8>,
    /// The tape's length past which the engine refuses the cell, so that the rest of a list need not be recorded. With a
    /// dictionary, a small file can have a huge one.
    limit: usize,
}

impl<'t> Recorder<'t> {
    pub fn new(tape: &'t mut Tape) -> Self {
        Self { limit: tape.bytes.len() + MAX_EVENT_BYTES, tape, buffer: Vec::new() }
    }

    pub fn record_nested(&mut self, column: &ArrowColumn, row: usize) -> Result<(), Unreadable> {
        let Some((nested, row)) = column.nested(row) else { return Ok(()) };
        self.tape.bytes.push(if let Nested::List { .. } = nested { Tape::ARRAY } else { Tape::OBJECT });
        match nested {
            Nested::List { bounds, items } => {
                for item in bounds.of(row) {
                    if self.tape.bytes.len() > self.limit {
                        break;
                    }
                    if !self.record(items, item)? {
                        self.tape.bytes.push(Tape::NULL);
                    }
                }
            }
            Nested::Map { bounds, keys, values } => {
                for entry in bounds.of(row) {
                    let start = self.tape.bytes.len();
                    match keys.cell(entry, &mut self.buffer)? {
                        _ if start > self.limit => break,
                        Cell::Text(key) => self.tape.push_text(key.bytes()),
                        Cell::Integer(key) => self.tape.push_text(itoa::Buffer::new().format(key)),
                        _ => return Err(BAD_KEY),
                    }
                    self.record_field(values, entry, start)?;
                }
            }
            Nested::Struct(fields) => {
                for (name, column) in fields {
                    let start = self.tape.bytes.len();
                    self.tape.push_text(name);
                    self.record_field(column, row, start)?;
                }
            }
        }
        self.tape.bytes.push(Tape::END);
        Ok(())
    }

    /// Appends the value of the key that is at `start`, or if it has none takes the key back.
    #[inline(always)]
    fn record_field(&mut self, column: &ArrowColumn, row: usize, start: usize) -> Result<(), Unreadable> {
        if !self.record(column, row)? {
            self.tape.bytes.truncate(start);
        }
        Ok(())
    }

    /// Appends a cell, and returns whether it has a value. If not, it appends nothing.
    #[inline(always)]
    fn record(&mut self, column: &ArrowColumn, row: usize) -> Result<bool, Unreadable> {
        match column.cell(row, &mut self.buffer)? {
            Cell::Missing => return Ok(false),
            Cell::Boolean(is_true) => self.tape.bytes.push(if is_true { Tape::TRUE } else { Tape::FALSE }),
            Cell::Integer(integer) => self.tape.push_integer(integer),
            Cell::Float(float) => self.tape.push_number(float),
            Cell::Text(text) => self.tape.push_text(text.bytes()),
            Cell::Nested => self.record_nested(column, row)?,
        }
        Ok(true)
    }
}

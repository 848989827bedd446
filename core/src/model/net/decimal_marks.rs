//! Whether a TSV's numbers have decimal points or decimal commas. It is read as a stream, so that shows only as it goes.

use alloc::vec::Vec;

use crate::format::{DecimalMark, implied_decimal_mark};
use crate::util::error::{Error, Fault};
use crate::util::number::parse_prefix;

/// What the numbers so far have shown.
#[derive(Debug, Clone, Default)]
pub(super) struct DecimalMarks {
    mark: Option<DecimalMark>,
    /// Whether a comma has come that cannot part thousands.
    is_comma_sure: bool,
    /// The error for the first number with a comma, should none turn out to be sure.
    doubt: Option<Error>,
}

impl DecimalMarks {
    /// Whether the numbers of a line can be read without [`Self::parse`], if they have no comma.
    #[inline]
    pub fn may_be_plain(&self, line: &[u8]) -> bool {
        self.mark == Some(DecimalMark::Point) || memchr::memchr(b'.', line).is_none()
    }

    /// The number in a cell of this `line`, if it holds one.
    pub fn parse(&mut self, cell: &[u8], line: u64) -> Result<Option<f32>, Fault> {
        let has_comma = cell.contains(&b',');
        let plain: Vec<u8> = cell.iter().map(|byte| if *byte == b',' { b'.' } else { *byte }).collect();
        let Some((value, _)) = parse_prefix(&plain).filter(|(_, used)| *used == plain.len()) else {
            return Ok(None);
        };
        if !plain.contains(&b'.') {
            return Ok(Some(value as f32));
        }
        let mark = if has_comma { DecimalMark::Comma } else { DecimalMark::Point };
        if *self.mark.get_or_insert(mark) != mark {
            return Err(Fault::malformed(
                cell,
                "a number with the decimal mark of those before it; --csv reads thousands",
            ));
        }
        if has_comma && !self.is_comma_sure {
            self.is_comma_sure = implied_decimal_mark(cell) == Some(DecimalMark::Comma);
            let expected = "clear: it may have decimals or thousands; use --csv with --decimal";
            self.doubt.get_or_insert_with(|| Fault::malformed(cell, expected).at(line));
        }
        Ok(Some(value as f32))
    }

    /// Fails if every comma may have parted thousands.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.doubt.take().filter(|_| !self.is_comma_sure).map_or(Ok(()), Err)
    }
}

//! A CSV text as rows of unquoted cells.

use alloc::vec::Vec;

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::format::check_event_size;
use crate::format::table::check_column_count;
use crate::util::error::Fault;
use crate::util::limits::MAX_COLUMNS;

/// The number of line breaks in a part of a table, whose lines may end in LF, CRLF or CR alone.
#[inline]
pub fn count_table_lines(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

/// A position in a CSV text, and the cells of the row that is there. It starts before the first row.
pub(super) struct RowCursor<'a> {
    text: &'a [u8],
    /// The byte at which the row starts.
    pub start: usize,
    /// The byte after the row and its line break.
    pub end: usize,
    /// The line that the row starts on, from 1.
    pub line: u64,
    /// Whether a line break ends the row, and not the end of the text.
    pub is_terminated: bool,
    /// Whether an empty row was passed over to come to this one.
    pub follows_empty_row: bool,
    reader: csv_core::Reader,
    /// The row's cells without their quotes, end to end.
    cells: Vec<u8>,
    /// Where each cell ends in `cells`. Only the first `width` belong to this row.
    ends: Vec<usize>,
    width: usize,
}

impl<'a> RowCursor<'a> {
    pub fn new(text: &'a [u8], separator: u8) -> Self {
        Self {
            text,
            start: 0,
            end: 0,
            line: 1,
            is_terminated: true,
            follows_empty_row: false,
            reader: ReaderBuilder::new().delimiter(separator).build(),
            cells: Vec::new(),
            ends: Vec::new(),
            width: 0,
        }
    }

    /// As [`Self::advance`], in the start of a text. Unless that `is_whole`, a row that it cuts short does not count.
    pub fn advance_to_complete_row(&mut self, is_whole: bool) -> bool {
        self.advance() && (self.is_terminated || is_whole)
    }

    /// Moves to the next row that has something in it, and returns whether there is one.
    pub fn advance(&mut self) -> bool {
        self.follows_empty_row = false;
        loop {
            let mut rest = &self.text[self.end..];
            // Every file of a concatenated table may have a byte-order mark.
            while let [b'\r' | b'\n', after @ ..] | [0xef, 0xbb, 0xbf, after @ ..] = rest {
                rest = after;
            }
            let start = self.text.len() - rest.len();
            self.line += count_table_lines(&self.text[self.start..start]);
            self.follows_empty_row |= start > self.end;
            self.start = start;
            self.end = start;
            if rest.is_empty() {
                return false;
            }
            self.read();
            if self.cells().any(|cell| !cell.is_empty()) {
                return true;
            }
            self.follows_empty_row = true;
        }
    }

    /// The number of cells.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of cells up to the last that is not empty.
    pub fn filled_width(&self) -> usize {
        (0..self.width).rfind(|column| !self.cell(*column).is_empty()).map_or(0, |last| last + 1)
    }

    /// A cell without the blanks around it. Those past the last are empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &[u8] {
        let Some(&end) = self.ends[..self.width].get(column) else { return &[] };
        let start = if column == 0 { 0 } else { self.ends[column - 1] };
        let mut cell = self.cells[start..end].trim_ascii();
        // No-break spaces, which come with cells pasted from the web.
        while let [0xc2, 0xa0, rest @ ..] | [rest @ .., 0xc2, 0xa0] = cell {
            cell = rest.trim_ascii();
        }
        cell
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.width).map(|column| self.cell(column))
    }

    /// Whether the row repeats a header with these `names`, as files do that were joined end to end.
    #[inline]
    pub fn repeats_header(&self, names: &[Vec<u8>]) -> bool {
        self.cells().eq(names.iter().map(Vec::as_slice))
    }

    /// The row as it was written.
    pub fn raw(&self) -> &'a [u8] {
        self.text[self.start..self.end].trim_ascii_end()
    }

    /// Fails if the row is too large, or has a quote that is never closed and so has made one cell of all that follows.
    pub fn check(&self) -> Result<(), Fault> {
        let raw = &self.text[self.start..self.end];
        if !self.is_terminated
            && count_table_lines(raw) > 0
            && memchr::memchr_iter(b'"', raw).count() % 2 == 1
        {
            return Err(Fault::Structure("a quote is never closed"));
        }
        check_column_count(self.width)?;
        Ok(check_event_size(raw.len())?)
    }

    /// Reads the cells of the row at `start`, and grows the buffers as they fill.
    fn read(&mut self) {
        let mut written = 0;
        self.width = 0;
        loop {
            let input = &self.text[self.end..];
            let (result, read, bytes, cells) =
                self.reader.read_record(input, &mut self.cells[written..], &mut self.ends[self.width..]);
            self.end += read;
            written += bytes;
            self.width += cells;
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.cells.resize(2 * self.cells.len() + 1024, 0),
                // The row will be refused, so only where it ends still matters.
                ReadRecordResult::OutputEndsFull if self.width > MAX_COLUMNS + 1 => {
                    self.width = MAX_COLUMNS + 1
                }
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len() + 64, 0),
                ReadRecordResult::Record | ReadRecordResult::End => {
                    self.is_terminated = !input.is_empty();
                    // The reader stops at the first byte of a line break.
                    self.end += usize::from(self.text[self.end - 1..].starts_with(b"\r\n"));
                    return;
                }
            }
        }
    }
}

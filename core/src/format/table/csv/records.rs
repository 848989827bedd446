//! A CSV text as records of unquoted cells.

use alloc::vec::Vec;

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::format::check_event_size;
use crate::format::table::columns::check_width;
use crate::util::error::Fault;
use crate::util::limits::MAX_COLUMNS;

pub(super) struct Records<'a> {
    text: &'a [u8],
    /// Where the current record starts and ends.
    pub start: usize,
    pub end: usize,
    /// The line that it starts on, from 1.
    pub line: u64,
    /// Whether a line break ends it, and not the end of the text.
    pub is_terminated: bool,
    reader: csv_core::Reader,
    cells: Vec<u8>,
    ends: Vec<usize>,
    width: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a [u8], separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        let (cells, ends) = Default::default();
        Self { text, start: 0, end: 0, line: 1, is_terminated: true, reader, cells, ends, width: 0 }
    }

    /// Moves to the next record that has something in it, if there is one.
    pub fn advance(&mut self) -> bool {
        loop {
            let mut rest = &self.text[self.end..];
            // Every file of a concatenated table may have a byte-order mark.
            while let [b'\r' | b'\n', after @ ..] | [0xef, 0xbb, 0xbf, after @ ..] = rest {
                rest = after;
            }
            let start = self.text.len() - rest.len();
            self.line += memchr::memchr_iter(b'\n', &self.text[self.start..start]).count() as u64;
            (self.start, self.end) = (start, start);
            if rest.is_empty() {
                return false;
            }
            self.read();
            if self.cells().any(|cell| !cell.is_empty()) {
                return true;
            }
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The cells up to the last that is not empty.
    pub fn named_width(&self) -> usize {
        (0..self.width).rfind(|column| !self.cell(*column).is_empty()).map_or(0, |last| last + 1)
    }

    /// A cell without the blanks around it. Past the last, they are empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &[u8] {
        let Some(&end) = self.ends[..self.width].get(column) else { return &[] };
        let mut cell =
            self.cells[column.checked_sub(1).map_or(0, |before| self.ends[before])..end].trim_ascii();
        // No-break spaces, which come with cells pasted from the web.
        while let [0xc2, 0xa0, rest @ ..] | [rest @ .., 0xc2, 0xa0] = cell {
            cell = rest.trim_ascii();
        }
        cell
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.width).map(|column| self.cell(column))
    }

    /// The record as it was written.
    pub fn raw(&self) -> &'a [u8] {
        self.text[self.start..self.end].trim_ascii_end()
    }

    /// A quote that is never closed would make one cell of all that follows.
    pub fn check(&self) -> Result<(), Fault> {
        let raw = &self.text[self.start..self.end];
        if !self.is_terminated && raw.contains(&b'\n') && memchr::memchr_iter(b'"', raw).count() % 2 == 1 {
            return Err(Fault::Structure("a quote is never closed"));
        }
        check_width(self.width)?;
        Ok(check_event_size(raw.len())?)
    }

    fn read(&mut self) {
        let mut written = 0;
        self.width = 0;
        loop {
            let input = &self.text[self.end..];
            let (result, read, bytes, cells) =
                self.reader.read_record(input, &mut self.cells[written..], &mut self.ends[self.width..]);
            (self.end, written, self.width) = (self.end + read, written + bytes, self.width + cells);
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
                    return;
                }
            }
        }
    }
}

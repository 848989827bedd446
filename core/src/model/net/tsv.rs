//! BBTools' training TSV: on each line the inputs, perhaps a weight, and the targets.

use alloc::{string::ToString, vec::Vec};

use super::decimal_marks::DecimalMarks;
use super::samples::{USABLE, check_weight};
use super::{Net, ReadFor, Samples};
use crate::config::Config;
use crate::data::ParseStats;
use crate::format::{check_event_size, is_usable};
use crate::util::error::{Error, Fault, excerpt};
use crate::util::limits::MAX_COLUMNS;
use crate::util::number::{parse_integer, parse_prefix};

/// A reader of BBTools' TSV that takes the text a piece at a time. [`ReadFor::tsv_reader`] makes one.
///
/// Without a `#dims` header, a row has the columns that it is read for, with or without the targets. If that leaves
/// them open, as the default reader does, the last column is the target.
#[derive(Debug, Clone, Default)]
pub struct TsvReader {
    /// The widths of the net that the rows are for.
    expected: Option<Widths>,
    header: TsvHeader,
    /// The byte between cells, once the first row has shown it. A space stands for any run of blanks.
    separator: Option<u8>,
    marks: DecimalMarks,
    has_weights: bool,
    samples: Samples,
    skip_malformed: bool,
    stats: ParseStats,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    /// The numbers of the row that is being read.
    cells: Vec<f32>,
}

/// The numbers of inputs and of targets in a row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Widths {
    pub inputs: usize,
    pub outputs: usize,
}

/// What the header lines so far have declared.
#[derive(Debug, Clone, Copy, Default)]
struct TsvHeader {
    inputs: Option<usize>,
    outputs: Option<usize>,
    has_weights: Option<bool>,
}

impl Samples {
    /// Reads a whole text of BBTools' TSV. For a `net`, the targets may be left out.
    pub fn from_tsv(text: &[u8], net: Option<&Net>) -> Result<Self, Error> {
        let mut reader = match net {
            Some(net) => ReadFor::Net(net).tsv_reader(&Config::default()),
            None => TsvReader::default(),
        };
        reader.push(text)?;
        let (samples, _) = reader.finish()?;
        Ok(samples)
    }
}

impl TsvReader {
    pub(super) fn expecting(expected: Option<Widths>, config: &Config) -> Self {
        Self { expected, skip_malformed: config.skip_malformed, ..Self::default() }
    }

    /// Reads the next bytes, which may end anywhere.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        // A CR at the very end may be half of a CRLF.
        let searched = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        let last_line = memchr::memrchr2(b'\n', b'\r', searched).map_or(0, |end| end + 1);
        let (whole_lines, rest) = bytes.split_at(last_line);
        if self.partial.is_empty() {
            self.read_lines(whole_lines)?;
        } else if !whole_lines.is_empty() {
            let mut text = core::mem::take(&mut self.partial);
            text.extend_from_slice(whole_lines);
            self.read_lines(&text)?;
        }
        self.partial.extend_from_slice(rest);
        check_event_size(self.partial.len()).map_err(|fault| fault.at(self.stats.lines + 1))
    }

    /// Takes the rows that have been read since the last call.
    pub fn take(&mut self) -> Samples {
        let Samples { inputs, outputs, .. } = self.samples;
        core::mem::replace(&mut self.samples, Samples { inputs, outputs, ..Samples::default() })
    }

    /// Ends the text, and returns the rows that have not been taken, with the counts of lines read and skipped.
    pub fn finish(mut self) -> Result<(Samples, ParseStats), Error> {
        let last = core::mem::take(&mut self.partial);
        self.read_lines(&last)?;
        if !self.has_seen_a_row() {
            return Err(Fault::Empty("there is no row of data").into());
        }
        self.marks.finish()?;
        Ok((self.samples, self.stats))
    }

    fn has_seen_a_row(&self) -> bool {
        self.separator.is_some()
    }

    fn read_lines(&mut self, text: &[u8]) -> Result<(), Error> {
        let text = if self.stats.lines == 0 { without_byte_order_mark(text) } else { text };
        for line in lines(text) {
            self.stats.lines += 1;
            // The parser of numbers is fastest when it may look past a number's end.
            let onward = &text[line.as_ptr().addr() - text.as_ptr().addr()..];
            let may_be_plain = self.marks.may_be_plain(line);
            if !(may_be_plain && self.try_plain_row(line.len(), onward))
                && let Err(fault) = self.read_line(line)
            {
                // A bad header would spoil every row.
                let may_skip = self.skip_malformed && !line.starts_with(b"#");
                self.stats.skip(fault.at(self.stats.lines), may_skip)?;
            }
        }
        Ok(())
    }

    /// The fast path: reads the first `length` bytes of `text` if they are a row with nothing unusual in it, and
    /// returns whether they were.
    #[inline]
    fn try_plain_row(&mut self, length: usize, text: &[u8]) -> bool {
        let Some(separator) = self.separator else { return false };
        let mut position = 0;
        self.cells.clear();
        while let Some((value, used)) = parse_prefix(&text[position..])
            && is_usable(value as f32)
        {
            self.cells.push(value as f32);
            position += used;
            if position >= length || text[position] != separator {
                return position == length && self.add_row().is_ok();
            }
            position += 1;
        }
        false
    }

    /// Reads any line: an empty one, a header, a comment or a row.
    fn read_line(&mut self, line: &[u8]) -> Result<(), Fault> {
        let mut words = line.split(|byte| b" \t,;\"".contains(byte)).filter(|word| !word.is_empty());
        match words.next() {
            None => Ok(()),
            Some(key) if key.starts_with(b"#") && !is_spreadsheet_error(key) => self.read_header(key, words),
            Some(_) => self.read_row(line),
        }
    }

    fn read_header<'a>(
        &mut self,
        key: &[u8],
        mut words: impl Iterator<Item = &'a [u8]>,
    ) -> Result<(), Fault> {
        let key = key.to_ascii_lowercase();
        let expected = "followed by counts, as in `#dims 10 1`, or `#dims 10 1 1` with a weight column";
        let malformed = || Fault::field(&key, expected);
        let width = |word: Option<&[u8]>| {
            word.and_then(parse_integer)
                .filter(|count| (1..=MAX_COLUMNS).contains(count))
                .ok_or_else(malformed)
        };
        let mut header = self.header;
        match &key[..] {
            b"#dims" => {
                header.inputs = Some(width(words.next())?);
                header.outputs = Some(width(words.next())?);
                header.has_weights = match words.next().map(parse_integer::<usize>) {
                    None | Some(Some(0)) => Some(false),
                    Some(Some(1)) => Some(true),
                    Some(_) => return Err(malformed()),
                };
            }
            b"#inputs" => header.inputs = Some(width(words.next())?),
            b"#outputs" => header.outputs = Some(width(words.next())?),
            // Any other line that starts with `#` is a comment.
            _ => return Ok(()),
        }
        if words.next().is_some() {
            return Err(malformed());
        }
        let agrees = header.inputs.is_none_or(|inputs| inputs == self.samples.inputs)
            && header.outputs.is_none_or(|outputs| outputs == self.samples.outputs)
            && header.has_weights.is_none_or(|has_weights| has_weights == self.has_weights);
        if self.has_seen_a_row() && !agrees {
            return Err(Fault::Structure("this header contradicts the rows above it"));
        }
        self.header = header;
        Ok(())
    }

    fn read_row(&mut self, line: &[u8]) -> Result<(), Fault> {
        let separator = self.separator.unwrap_or_else(|| find_separator(line));
        // Spreadsheets pad short rows with separators.
        let last = line.iter().rposition(|byte| !b" \t".contains(byte) && *byte != separator);
        let line = &line[..last.map_or(0, |last| last + 1)];
        self.cells.clear();
        for cell in line.split(|byte| *byte == separator) {
            if separator != b' ' || !cell.is_empty() {
                let value = self.parse_cell(cell)?;
                self.cells.push(value);
            }
        }
        if !self.has_seen_a_row() {
            self.separator = Some(separator);
            self.settle_widths()?;
        }
        self.add_row()
    }

    fn parse_cell(&mut self, cell: &[u8]) -> Result<f32, Fault> {
        let cell = cell.trim_ascii();
        let cell = cell.strip_prefix(b"\"").and_then(|cell| cell.strip_suffix(b"\"")).unwrap_or(cell);
        let value = self.marks.parse(cell, self.stats.lines)?;
        let may_be_column_name = !self.has_seen_a_row() && self.header.inputs.is_none();
        let expected = match value {
            Some(value) if is_usable(value) => return Ok(value),
            Some(_) => USABLE,
            None if cell.contains(&b',') => "a number without thousands in groups; --csv reads those",
            None if may_be_column_name => "a number; a table with column names needs --csv and --label",
            None => "a number",
        };
        Err(Fault::Cell { column: (self.cells.len() + 1).to_string(), text: excerpt(cell), expected })
    }

    /// Decides at the first row which columns are inputs and which are targets.
    fn settle_widths(&mut self) -> Result<(), Fault> {
        let columns = self.cells.len();
        let outputs = self.header.outputs.unwrap_or(1);
        let widths = if let Some(inputs) = self.header.inputs {
            Widths { inputs, outputs }
        } else if let Some(expected) = self.expected
            && self.header.outputs.is_none()
        {
            if expected.inputs == columns { Widths { outputs: 0, ..expected } } else { expected }
        } else {
            Widths { inputs: columns.saturating_sub(outputs).max(1), outputs }
        };
        self.samples.inputs = widths.inputs;
        self.samples.outputs = widths.outputs;
        self.has_weights = self.header.has_weights == Some(true);
        if widths.inputs > MAX_COLUMNS {
            return Err(Fault::TooLarge { what: "the number of columns", limit: MAX_COLUMNS });
        }
        Ok(())
    }

    /// Moves `cells` into the samples.
    #[inline]
    fn add_row(&mut self) -> Result<(), Fault> {
        let samples = &mut self.samples;
        let weight_columns = usize::from(self.has_weights);
        let expected = samples.inputs + weight_columns + samples.outputs;
        if self.cells.len() != expected {
            return Err(Fault::Columns { found: self.cells.len(), expected });
        }
        let (inputs, rest) = self.cells.split_at(samples.inputs);
        let (weight, targets) = rest.split_at(weight_columns);
        if let [weight] = *weight {
            check_weight(weight)?;
            samples.weights.push(weight);
        }
        samples.values.extend_from_slice(inputs);
        samples.targets.extend_from_slice(targets);
        Ok(())
    }
}

fn find_separator(line: &[u8]) -> u8 {
    [b'\t', b';', b','].into_iter().find(|separator| line.contains(separator)).unwrap_or(b' ')
}

/// Recognizes `#N/A`, `#DIV/0!`, `#NAME?` and their like, which are bad cells and no comments.
fn is_spreadsheet_error(word: &[u8]) -> bool {
    matches!(word, b"#N/A" | [b'#', b'A'..=b'Z', .., b'A'..=b'Z' | b'0', b'!' | b'?'])
}

pub(crate) fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Lists the lines of a text, which end in LF, CRLF or CR, without their ends.
pub(crate) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        let (line, rest) = text.split_at(end);
        text = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

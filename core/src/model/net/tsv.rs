//! BBTools' training TSV: on each line the inputs, perhaps a weight, and the targets.

use alloc::{format, vec::Vec};

use crate::config::Config;
use crate::data::ParseStats;
use crate::format::{check_event_size, is_usable};
use crate::model::net::samples::{USABLE, check_weight};
use crate::model::net::{Net, Samples};
use crate::util::error::{Error, Fault, excerpt};
use crate::util::limits::MAX_COLUMNS;
use crate::util::number::{parse_integer, parse_prefix};

impl Samples {
    /// Reads a whole text of BBTools' TSV. For a `net`, the targets may be left out.
    pub fn from_tsv(text: &[u8], net: Option<&Net>) -> Result<Self, Error> {
        let mut reader = TsvReader::new(net.map(|net| [net.inputs(), net.outputs()]), &Config::default());
        reader.push(text)?;
        Ok(reader.finish()?.0)
    }
}

/// Reads BBTools' TSV a piece at a time.
#[derive(Debug, Clone, Default)]
pub struct TsvReader {
    /// The inputs and outputs of the net that the rows are for.
    expected: Option<[usize; 2]>,
    /// What the header says of the inputs, the outputs and the weight columns.
    declared: [Option<usize>; 3],
    /// What parts the cells, once the first row has shown it. A space stands for any run of blanks.
    separator: Option<u8>,
    has_weights: bool,
    samples: Samples,
    skip_malformed: bool,
    parsed: ParseStats,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    cells: Vec<f32>,
}

impl TsvReader {
    /// Without a `#dims` header, a row's last column is its target. If a net's inputs and outputs are
    /// `expected`, it has that many of each, or no targets. Of `config`, only `--skip_malformed` matters.
    pub fn new(expected: Option<[usize; 2]>, config: &Config) -> Self {
        Self { expected, skip_malformed: config.skip_malformed, ..Self::default() }
    }

    /// Reads the next bytes, which may end anywhere.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        // A CR at the very end may be half of a CRLF.
        let searched = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        let (whole, rest) = bytes.split_at(memchr::memrchr2(b'\n', b'\r', searched).map_or(0, |end| end + 1));
        if self.partial.is_empty() {
            self.read(whole)?;
        } else if !whole.is_empty() {
            let mut text = core::mem::take(&mut self.partial);
            text.extend_from_slice(whole);
            self.read(&text)?;
        }
        self.partial.extend_from_slice(rest);
        check_event_size(self.partial.len()).map_err(|fault| fault.at(self.parsed.lines + 1))
    }

    /// The rows that have been read since the last call.
    pub fn take(&mut self) -> Samples {
        let Samples { inputs, outputs, .. } = self.samples;
        core::mem::replace(&mut self.samples, Samples { inputs, outputs, ..Samples::default() })
    }

    /// Ends the text, and returns the rows that have not been taken, and what was skipped.
    pub fn finish(mut self) -> Result<(Samples, ParseStats), Error> {
        let last = core::mem::take(&mut self.partial);
        self.read(&last)?;
        match self.separator {
            Some(_) => Ok((self.samples, self.parsed)),
            None => Err(Fault::Empty("there is no row of data").at(self.parsed.lines.max(1))),
        }
    }

    fn read(&mut self, text: &[u8]) -> Result<(), Error> {
        let text = if self.parsed.lines == 0 { without_mark(text) } else { text };
        for line in lines(text) {
            self.parsed.lines += 1;
            // The parser is fastest when it may look past a number's end.
            let onward = &text[line.as_ptr().addr() - text.as_ptr().addr()..];
            if !self.read_plain_row(line.len(), onward)
                && let Err(fault) = self.read_line(line)
            {
                // A bad header would spoil every row.
                self.parsed
                    .skip(fault.at(self.parsed.lines), self.skip_malformed && !line.starts_with(b"#"))?;
            }
        }
        Ok(())
    }

    /// Reads a row with nothing unusual in it. Returns whether it was one.
    #[inline]
    fn read_plain_row(&mut self, length: usize, text: &[u8]) -> bool {
        let Some(separator) = self.separator else { return false };
        let mut at = 0;
        self.cells.clear();
        while let Some((value, used)) =
            parse_prefix(&text[at..]).filter(|(value, _)| is_usable(*value as f32))
        {
            self.cells.push(value as f32);
            at += used;
            if at >= length || text[at] != separator {
                return at == length && self.add_row().is_ok();
            }
            at += 1;
        }
        false
    }

    fn read_line(&mut self, line: &[u8]) -> Result<(), Fault> {
        let is_filler = |byte: &u8| b" \t,;\"".contains(byte);
        let Some(first) = line.iter().position(|byte| !is_filler(byte)) else { return Ok(()) };
        // A spreadsheet's error in the first column is no comment.
        let word = line[first..].split(is_filler).next().unwrap_or_default();
        if word[0] == b'#' && !matches!(word, b"#N/A" | [_, b'A'..=b'Z', .., b'A'..=b'Z' | b'0', b'!' | b'?'])
        {
            return self.read_header(&mut line[first..].split(is_filler).filter(|word| !word.is_empty()));
        }
        let found = || [b'\t', b';', b','].into_iter().find(|mark| line.contains(mark)).unwrap_or(b' ');
        let separator = self.separator.unwrap_or_else(found);
        let line = &line[..line
            .iter()
            .rposition(|byte| !b" \t".contains(byte) && *byte != separator)
            .map_or(0, |at| at + 1)];
        self.cells.clear();
        for cell in line.split(|byte| *byte == separator).filter(|cell| separator != b' ' || !cell.is_empty())
        {
            let cell = cell.trim_ascii();
            let cell = cell.strip_prefix(b"\"").and_then(|cell| cell.strip_suffix(b"\"")).unwrap_or(cell);
            let value =
                parse_prefix(cell).filter(|(_, used)| *used == cell.len()).map(|(value, _)| value as f32);
            let expected = match value {
                Some(value) if is_usable(value) => {
                    self.cells.push(value);
                    continue;
                }
                Some(_) => USABLE,
                None if cell.contains(&b',') => {
                    "a number with a decimal point and no commas; --csv reads others"
                }
                None if self.separator.is_none() && self.declared[0].is_none() => {
                    "a number; a table with column names needs --csv and --label"
                }
                None => "a number",
            };
            return Err(Fault::Cell {
                column: format!("{}", self.cells.len() + 1),
                text: excerpt(cell),
                expected,
            });
        }
        if self.separator.replace(separator).is_none() {
            self.settle_shape()?;
        }
        self.add_row()
    }

    fn read_header(&mut self, words: &mut dyn Iterator<Item = &[u8]>) -> Result<(), Fault> {
        let key = words.next().unwrap_or_default().to_ascii_lowercase();
        let fields = match &key[..] {
            b"#dims" => 0..3,
            b"#inputs" => 0..1,
            b"#outputs" => 1..2,
            _ => return Ok(()),
        };
        let mut declared = self.declared;
        for field in fields {
            let (word, range) = (words.next(), if field == 2 { 0..=1 } else { 1..=MAX_COLUMNS });
            let count =
                word.map_or((field == 2).then_some(0), parse_integer).filter(|count| range.contains(count));
            declared[field] = Some(count.ok_or_else(|| Fault::field(&key, HEADER))?);
        }
        let shape = [self.samples.inputs, self.samples.outputs, self.has_weights.into()];
        let agrees = declared.iter().zip(shape).all(|(count, now)| count.is_none_or(|count| count == now));
        if words.next().is_some() {
            return Err(Fault::field(&key, HEADER));
        } else if self.separator.is_some() && !agrees {
            return Err(Fault::Structure("this header contradicts the rows above it"));
        }
        self.declared = declared;
        Ok(())
    }

    fn settle_shape(&mut self) -> Result<(), Fault> {
        let ([inputs, outputs, weights], found) = (self.declared, self.cells.len());
        let [inputs, outputs] = match (inputs, outputs, self.expected) {
            (Some(inputs), outputs, _) => [inputs, outputs.unwrap_or(1)],
            (None, None, Some([inputs, _])) if inputs == found => [inputs, 0],
            (None, None, Some(shape)) => shape,
            (None, outputs, _) => [found.saturating_sub(outputs.unwrap_or(1)).max(1), outputs.unwrap_or(1)],
        };
        (self.samples.inputs, self.samples.outputs, self.has_weights) = (inputs, outputs, weights == Some(1));
        if inputs > MAX_COLUMNS {
            Err(Fault::TooLarge { what: "the number of columns", limit: MAX_COLUMNS })
        } else {
            Ok(())
        }
    }

    #[inline]
    fn add_row(&mut self) -> Result<(), Fault> {
        let samples = &mut self.samples;
        let expected = samples.inputs + usize::from(self.has_weights) + samples.outputs;
        if self.cells.len() != expected {
            return Err(Fault::Columns { found: self.cells.len(), expected });
        }
        let (inputs, rest) = self.cells.split_at(samples.inputs);
        let (weight, targets) = rest.split_at(self.has_weights.into());
        weight.iter().try_for_each(|weight| check_weight(*weight))?;
        samples.values.extend_from_slice(inputs);
        samples.weights.extend_from_slice(weight);
        samples.targets.extend_from_slice(targets);
        Ok(())
    }
}

const HEADER: &str = "followed by counts, as in `#dims 10 1`, or `#dims 10 1 1` with a weight column";

pub(crate) fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Lines that end in LF, CRLF or CR, without their ends.
pub(crate) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
        let has_line = !text.is_empty();
        text = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        has_line.then_some(line)
    })
}

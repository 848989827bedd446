//! `.lvd`: batches as bytes that load with no parsing. `docs/formats.md` specifies it.

use alloc::vec::Vec;

use super::{Batch, Header, Label, Outcome, RowEnd, SlotEntry, Span};
use crate::bytes::{Field, Reader};
use crate::container::{self, Magic, SectionReader, SectionWriter, Tag, pass_over};
use crate::error::FileError;
use crate::format::Parsed;

const MAGIC: &Magic = b"\x89LVD\r\n\x1a\n";
const ORIGIN: Tag = *b"ORIG";
const EVENTS: Tag = *b"EVTS";
const INCONSISTENT: FileError = FileError::Damaged("its counts do not agree");

/// What a stored dataset was made from. A cache with another origin is stale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Origin {
    /// [`Parser::fingerprint`](crate::Parser::fingerprint) of the parser that read the source.
    pub parser: u32,
    /// The source's length in bytes.
    pub length: u64,
    /// The source's CRC-32.
    pub checksum: u32,
}

/// Encodes a dataset a batch at a time. Each call returns the file's next bytes.
#[derive(Debug, Clone)]
pub struct DatasetWriter {
    file: SectionWriter,
    is_handed_over: bool,
}

impl DatasetWriter {
    /// Starts a file.
    pub fn new(origin: Origin) -> Self {
        let mut file = SectionWriter::new(MAGIC);
        file.section(ORIGIN, &mut |out| {
            origin.parser.put(out);
            origin.length.put(out);
            origin.checksum.put(out);
        });
        Self { file, is_handed_over: false }
    }

    /// Adds a batch that came from under 256 MiB of text.
    pub fn add(&mut self, batch: &Batch, parsed: &Parsed) -> &[u8] {
        self.write(|file| {
            file.section(EVENTS, &mut |out| {
                [parsed.lines, parsed.malformed, parsed.passed_over]
                    .into_iter()
                    .for_each(|count| count.put(out));
                batch.encode(out);
            });
        })
    }

    /// Ends the file.
    pub fn finish(&mut self) -> &[u8] {
        self.write(SectionWriter::finish)
    }

    fn write(&mut self, add: impl FnOnce(&mut SectionWriter)) -> &[u8] {
        if core::mem::replace(&mut self.is_handed_over, true) {
            self.file.bytes.clear();
        }
        add(&mut self.file);
        &self.file.bytes
    }
}

/// Decodes a dataset a section at a time, from bytes that its caller reads.
#[derive(Debug, Clone)]
pub struct DatasetReader {
    sections: SectionReader,
    /// What the dataset was made from.
    pub origin: Origin,
}

impl DatasetReader {
    /// How every dataset begins.
    pub const MAGIC: &[u8] = MAGIC;
    /// The bytes that [`Self::new`] takes.
    pub const START: usize = container::PREAMBLE + container::HEAD + 16 + 4;
    /// The bytes of a section that [`Self::remaining`] takes.
    pub const HEAD: usize = container::HEAD;

    /// Reads the start of a file.
    pub fn new(start: &[u8]) -> Result<Self, FileError> {
        let mut file = Reader { rest: start };
        let mut sections = SectionReader::new(&mut file, MAGIC, "a .lvd dataset")?;
        let Some((ORIGIN, mut origin)) = sections.next(&mut file)? else {
            return Err(FileError::Damaged("a section is missing"));
        };
        Ok(Self {
            sections,
            origin: Origin { parser: origin.get()?, length: origin.get()?, checksum: origin.get()? },
        })
    }

    /// How many bytes of a section follow its head.
    pub fn remaining(head: &[u8; Self::HEAD]) -> u64 {
        SectionReader::remaining(head)
    }

    /// Checks the next whole section, and puts its events, if any, in `batch`. `None` ends the file.
    pub fn read(&mut self, section: &[u8], batch: &mut Batch) -> Result<Option<Parsed>, FileError> {
        batch.clear();
        let Some((tag, mut content)) = self.sections.next(&mut Reader { rest: section })? else {
            return Ok(None);
        };
        if tag != EVENTS {
            return pass_over(tag).map(|()| Some(Parsed::default()));
        }
        let parsed = Parsed {
            lines: content.get()?,
            malformed: content.get()?,
            passed_over: content.get()?,
            first_malformed: None,
        };
        batch.decode(&mut content).inspect_err(|_| *batch = Batch::default())?;
        Ok(Some(parsed))
    }
}

impl Batch {
    fn encode(&self, out: &mut Vec<u8>) {
        (self.indices.len() as u32).put(out);
        out.extend(self.indices.iter().flat_map(|index| index.to_le_bytes()));
        out.extend(self.values.iter().flat_map(|value| value.to_le_bytes()));
        for (event, entry) in self.events().zip(&self.events) {
            let header = &entry.header;
            let rows = [event.shared]
                .into_iter()
                .filter(|_| header.has_shared)
                .chain(event.actions.iter())
                .chain(event.slots.rows.iter());
            u8::from(header.has_shared).put(out);
            (event.line as u32).put(out);
            event.weight.put(out);
            put_label(event.label, out);
            (event.actions.len() as u32).put(out);
            (event.slots.rows.len() as u32).put(out);
            for row in rows {
                (row.spans.len() as u16).put(out);
                for span in row.spans {
                    span.namespace.put(out);
                    (span.end - span.start).put(out);
                }
                (row.tag.len() as u32).put(out);
                out.extend_from_slice(row.tag);
            }
            for slot in event.slots.iter() {
                put_label(slot.outcome.map_or(Label::None, Label::Outcome), out);
                (slot.allowed.len() as u32).put(out);
                slot.allowed.iter().for_each(|action| action.put(out));
            }
        }
    }

    fn decode(&mut self, content: &mut Reader) -> Result<(), FileError> {
        let bytes = (content.get::<u32>()? as usize).checked_mul(4).ok_or(INCONSISTENT)?;
        self.indices
            .extend(content.bytes(bytes)?.as_chunks().0.iter().map(|index| u32::from_le_bytes(*index)));
        self.values
            .extend(content.bytes(bytes)?.as_chunks().0.iter().map(|value| f32::from_le_bytes(*value)));
        while !content.rest.is_empty() {
            let (has_shared, line) = (content.get::<u8>()? != 0, content.get::<u32>()?.into());
            let header = Header { has_shared, line, weight: content.get()?, label: take_label(content)? };
            let (actions, slots): (u32, u32) = (content.get()?, content.get()?);
            for _ in 0..u64::from(has_shared) + u64::from(actions) + u64::from(slots) {
                self.decode_row(content)?;
            }
            for _ in 0..slots {
                let outcome =
                    if let Label::Outcome(outcome) = take_label(content)? { Some(outcome) } else { None };
                let start = self.allowed.len();
                for _ in 0..content.get::<u32>()? {
                    self.allowed
                        .push(Some(content.get()?).filter(|action| *action < actions).ok_or(INCONSISTENT)?);
                }
                self.slots.push(SlotEntry { outcome, allowed: start..self.allowed.len() });
            }
            self.end_event(header);
        }
        let is_sound = self.open.start.features == self.indices.len()
            && self.values.iter().fold(true, |all, value| all & value.is_finite());
        if is_sound { Ok(()) } else { Err(INCONSISTENT) }
    }

    fn decode_row(&mut self, content: &mut Reader) -> Result<(), FileError> {
        let (mut row, mut start) = (RowEnd::default(), 0u32);
        for _ in 0..content.get::<u16>()? {
            let (namespace, end) = (content.get()?, start.checked_add(content.get()?));
            let Some(end) = end.filter(|end| *end > start && !row.namespaces.contains(namespace)) else {
                return Err(INCONSISTENT);
            };
            row.namespaces.insert(namespace);
            self.spans.push(Span { namespace, start, end });
            start = end;
        }
        self.tags.extend_from_slice(content.counted()?);
        let features = self.open.start.features.saturating_add(start as usize);
        self.open.start = RowEnd { features, spans: self.spans.len(), tags: self.tags.len(), ..row };
        self.rows.push(self.open.start);
        Ok(())
    }
}

fn put_label(label: Label, out: &mut Vec<u8>) {
    let (kind, fields): (u8, &[u32]) = match label {
        Label::None => (0, &[]),
        Label::Value { target, initial } => (1, &[target.to_bits(), initial.to_bits()]),
        Label::Class(class) => (2, &[class]),
        Label::Outcome(outcome) => {
            (3, &[outcome.action, outcome.cost.to_bits(), outcome.probability.to_bits()])
        }
    };
    kind.put(out);
    fields.iter().for_each(|field| field.put(out));
}

fn take_label(content: &mut Reader) -> Result<Label, FileError> {
    Ok(match content.get::<u8>()? {
        0 => Label::None,
        1 => Label::Value { target: content.get()?, initial: content.get()? },
        2 => Label::Class(content.get()?),
        3 => Label::Outcome(Outcome {
            action: content.get()?,
            cost: content.get()?,
            probability: content.get()?,
        }),
        _ => return Err(FileError::TooNew),
    })
}

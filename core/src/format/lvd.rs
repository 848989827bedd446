//! `.lvd`: batches as bytes that load with no parsing. `docs/data.md` specifies it.

use alloc::vec::Vec;

use crate::data::ParseStats;
use crate::data::batch::{EventHeader, RowEnd, SlotEntry, Span};
use crate::data::{Batch, Label, Outcome, RowHeader, Shape, SourceInfo};
use crate::format::is_usable;
use crate::util::bytes::{ByteReader, Field};
use crate::util::container::{self, Magic, SectionReader, SectionWriter, Tag, skip_unknown};
use crate::util::error::FileError;
use crate::util::namespace::NamespaceSet;

const MAGIC: &Magic = b"\x89LVD\r\n\x1a\n";
const ORIGIN: Tag = *b"ORIG";
const EVENTS: Tag = *b"EVTS";
const INCONSISTENT: FileError = FileError::Damaged("its counts do not agree");

/// What a stored dataset was made from. A cache with another origin is stale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Origin {
    /// [`TextReader::fingerprint`](crate::format::TextReader::fingerprint) of what read the source.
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
    pub fn new(origin: Origin, source_info: SourceInfo) -> Self {
        let mut file = SectionWriter::new(MAGIC);
        file.write_section(ORIGIN, |out| {
            origin.parser.put(out);
            origin.length.put(out);
            origin.checksum.put(out);
            source_info.put(out);
        });
        Self { file, is_handed_over: false }
    }

    /// Adds a batch that came from under 256 MiB of text.
    pub fn add(&mut self, batch: &Batch, stats: &ParseStats) -> &[u8] {
        self.write(|file| {
            file.write_section(EVENTS, |out| {
                [stats.lines, stats.malformed, stats.passed_over]
                    .into_iter()
                    .for_each(|count| (count as u32).put(out));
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
    /// How that was read.
    #[deprecated(note = "use source_info()")]
    pub reading: SourceInfo,
}

impl DatasetReader {
    /// How the source was read.
    pub fn source_info(&self) -> SourceInfo {
        self.reading
    }

    /// How every dataset begins.
    pub const MAGIC: &[u8] = MAGIC;
    /// The bytes that [`Self::new`] takes.
    pub const START_LENGTH: usize = container::PREAMBLE + container::HEAD + 24 + 4;
    /// The bytes of a section that [`Self::section_rest_length`] takes.
    pub const SECTION_HEAD_LENGTH: usize = container::HEAD;

    /// The error for bytes after the last section, as in two files joined end to end.
    pub const TRAILING_BYTES: FileError = FileError::Damaged("something follows its end");

    /// Reads the start of a file.
    pub fn new(start: &[u8]) -> Result<Self, FileError> {
        let mut file = ByteReader { rest: start };
        let mut sections = SectionReader::new(&mut file, MAGIC, "a .lvd dataset")?;
        let Some((ORIGIN, mut origin)) = sections.next(&mut file)? else {
            return Err(FileError::Damaged("a section is missing"));
        };
        Ok(Self {
            sections,
            origin: Origin { parser: origin.get()?, length: origin.get()?, checksum: origin.get()? },
            reading: SourceInfo::take(&mut origin)?,
        })
    }

    /// How many bytes of a section follow its head.
    pub fn section_rest_length(head: &[u8; Self::SECTION_HEAD_LENGTH]) -> u64 {
        SectionReader::remaining(head)
    }

    /// Moves past the next section, which a copy of this reader is to check and read. Returns whether more follow.
    pub fn skip_section(&mut self, section: &[u8]) -> bool {
        self.sections.skip(section)
    }

    /// Checks the next whole section, and appends its events, if any, to `batch`, `lines` further down. `None`
    /// ends the file.
    pub fn read(
        &mut self,
        section: &[u8],
        lines: u64,
        batch: &mut Batch,
    ) -> Result<Option<ParseStats>, FileError> {
        let Some((tag, mut content)) = self.sections.next(&mut ByteReader { rest: section })? else {
            return Ok(None);
        };
        if tag != EVENTS {
            return skip_unknown(tag).map(|()| Some(ParseStats::default()));
        }
        let mut count = || content.get::<u32>().map(u64::from);
        let stats =
            ParseStats { lines: count()?, malformed: count()?, passed_over: count()?, first_malformed: None };
        let events = batch.len();
        batch.decode(&mut content, self.reading.shape, lines).inspect_err(|_| batch.truncate(events))?;
        Ok(Some(stats))
    }
}

impl SourceInfo {
    fn put(self, out: &mut Vec<u8>) {
        let switch = |setting: Option<bool>| setting.map_or(0, |is_on| 1 + u8::from(is_on));
        let hashes_numbers = self.hashing.map(|(_, hashes_numbers)| hashes_numbers);
        out.extend([self.shape as u8, self.is_table.into(), switch(hashes_numbers), switch(self.chain_hash)]);
        self.hashing.map_or(0, |(seed, _)| seed).put(out);
    }

    fn take(content: &mut ByteReader) -> Result<Self, FileError> {
        let ([shape, is_table, hashes_numbers, chain_hash], seed) = (content.array()?, content.get()?);
        let switch = |byte: u8| (byte > 0).then_some(byte == 2);
        Ok(Self {
            shape: *Shape::ALL.get(usize::from(shape)).ok_or(FileError::TooNew)?,
            is_table: is_table != 0,
            hashing: switch(hashes_numbers).map(|hashes_numbers| (seed, hashes_numbers)),
            chain_hash: switch(chain_hash),
        })
    }
}

impl Batch {
    fn encode(&self, out: &mut Vec<u8>) {
        (self.indices.len() as u32).put(out);
        (self.ids.len() as u32).put(out);
        out.extend(self.indices.iter().flat_map(|index| index.to_le_bytes()));
        out.extend(self.values.iter().flat_map(|value| value.to_le_bytes()));
        out.extend(self.ids.iter().flat_map(|id| id.to_le_bytes()));
        for (event, entry) in self.events().zip(&self.events) {
            let header = &entry.header;
            let rows = [event.shared]
                .into_iter()
                .filter(|_| header.has_shared)
                .chain(event.actions.iter())
                .chain(event.slots.rows.iter());
            u8::from(header.has_shared).put(out);
            event.line.put(out);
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
            for header in event.actions.row_headers().iter().map(RowHeader::as_example) {
                header.line.put(out);
                header.weight.put(out);
                put_label(header.label, out);
            }
            for slot in event.slots.iter() {
                put_label(slot.outcome.map_or(Label::None, Label::Outcome), out);
                (slot.allowed.len() as u32).put(out);
                slot.allowed.iter().for_each(|action| action.put(out));
            }
        }
    }

    fn decode(&mut self, content: &mut ByteReader, shape: Shape, lines: u64) -> Result<(), FileError> {
        let mut features = self.indices.len();
        self.decode_features(content)?;
        while !content.rest.is_empty() {
            let header = take_header(content.get::<u8>()? != 0, content, lines)?;
            let (actions, slots): (u32, u32) = (content.get()?, content.get()?);
            let has_shape = match shape {
                Shape::Examples | Shape::Numbered => !header.has_shared && actions == 1 && slots == 0,
                Shape::Groups => !header.has_shared && actions > 0 && slots == 0,
                Shape::Decisions => actions > 0 && slots == 0,
                Shape::Slots | Shape::Slates => (1..=actions).contains(&slots),
            };
            if !has_shape {
                return Err(INCONSISTENT);
            }
            for _ in 0..u64::from(header.has_shared) + u64::from(actions) + u64::from(slots) {
                self.decode_row(content, &mut features)?;
            }
            for _ in 0..if shape == Shape::Groups { actions } else { 0 } {
                let EventHeader { label, weight, line, .. } = take_header(false, content, lines)?;
                let label = if let Label::Value { target, .. } = label { Some(target) } else { None };
                self.row_headers.push(RowHeader { label, weight, line });
            }
            for _ in 0..slots {
                self.decode_slot(content, actions)?;
            }
            self.end_event(header);
        }
        self.open.start = self.rows.last().copied().unwrap_or_default();
        if features == self.indices.len() { Ok(()) } else { Err(INCONSISTENT) }
    }

    fn decode_features(&mut self, content: &mut ByteReader) -> Result<(), FileError> {
        fn array<'a, const N: usize>(
            content: &mut ByteReader<'a>,
            count: u32,
        ) -> Result<&'a [[u8; N]], FileError> {
            Ok(content.bytes((count as usize).checked_mul(N).ok_or(INCONSISTENT)?)?.as_chunks().0)
        }
        let (features, ids): (u32, u32) = (content.get()?, content.get()?);
        let (indices, values) = (array(content, features)?, array(content, features)?);
        let values = values.iter().map(|value| f32::from_le_bytes(*value));
        if ids > features || !values.clone().fold(true, |all, value| all & is_usable(value)) {
            return Err(INCONSISTENT);
        }
        if ids > 0 {
            self.fill_ids();
            self.ids.extend(array(content, ids)?.iter().map(|id| u64::from_le_bytes(*id)));
        }
        self.extend_values(indices.iter().map(|index| u32::from_le_bytes(*index)), values);
        Ok(())
    }

    fn decode_slot(&mut self, content: &mut ByteReader, actions: u32) -> Result<(), FileError> {
        let outcome = match take_label(content)? {
            Label::None => None,
            Label::Outcome(outcome) if outcome.action < actions => Some(outcome),
            _ => return Err(INCONSISTENT),
        };
        let start = self.allowed.len();
        for _ in 0..content.get::<u32>()? {
            self.allowed.push(Some(content.get()?).filter(|action| *action < actions).ok_or(INCONSISTENT)?);
        }
        self.slots.push(SlotEntry { outcome, allowed: start..self.allowed.len() });
        Ok(())
    }

    /// It works in registers and writes each row once, since reading back what was just written in parts stalls.
    #[inline(always)]
    fn decode_row(&mut self, content: &mut ByteReader, features: &mut usize) -> Result<(), FileError> {
        let (mut namespaces, mut start) = (NamespaceSet::default(), 0u32);
        for _ in 0..content.get::<u16>()? {
            let (namespace, end) = (content.get()?, start.checked_add(content.get()?));
            let only = NamespaceSet::of(namespace);
            let end = end.filter(|end| *end > start && !namespaces.intersects(only)).ok_or(INCONSISTENT)?;
            namespaces = namespaces.union(only);
            self.spans.push(Span { namespace, start, end });
            start = end;
        }
        if let tag @ [_, ..] = content.counted()? {
            self.tags.extend_from_slice(tag);
        }
        *features = features.saturating_add(start as usize);
        self.rows.push(RowEnd {
            features: *features,
            spans: self.spans.len(),
            tags: self.tags.len(),
            namespaces,
        });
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

#[inline(always)]
fn take_header(has_shared: bool, content: &mut ByteReader, lines: u64) -> Result<EventHeader, FileError> {
    let (line, weight): (u64, f32) = (content.get()?, content.get()?);
    if line >> 56 != 0 || !(0.0..=f32::MAX).contains(&weight) {
        return Err(INCONSISTENT);
    }
    Ok(EventHeader { has_shared, line: line + lines, weight, label: take_label(content)? })
}

#[inline(always)]
fn take_label(content: &mut ByteReader) -> Result<Label, FileError> {
    let (label, is_sound) = match content.get::<u8>()? {
        0 => (Label::None, true),
        1 => {
            let (target, initial) = (content.get()?, content.get()?);
            (Label::Value { target, initial }, is_usable(target) && is_usable(initial))
        }
        2 => (Label::Class(content.get()?), true),
        3 => {
            let outcome =
                Outcome { action: content.get()?, cost: content.get()?, probability: content.get()? };
            (Label::Outcome(outcome), outcome.action < u32::MAX && outcome.check().is_ok())
        }
        _ => return Err(FileError::TooNew),
    };
    if is_sound { Ok(label) } else { Err(FileError::Damaged("a label is out of range")) }
}

//! `.lvd`: batches as bytes that load with no parsing. `docs/formats.md` specifies it.

mod decode;
mod encode;
mod fields;

use alloc::sync::Arc;

use crate::data::{Batch, ParseStats, Shape, SourceInfo, TableSchema};
use crate::util::bytes::{ByteReader, Field};
use crate::util::container::{self, Magic, SectionReader, SectionWriter, Tag, skip_unknown};
use crate::util::error::FileError;

/// The bits of an event's first byte.
const HAS_SHARED: u8 = 1;
const BY_DEFAULT_POLICY: u8 = 2;

const MAGIC: &Magic = b"\x89LVD\r\n\x1a\n";
/// The first section, which holds the [`Origin`] and the [`SourceInfo`].
const ORIGIN: Tag = *b"ORIG";
/// The bytes of that section's content.
const ORIGIN_LENGTH: usize = 24;
/// A section that holds one batch.
const EVENTS: Tag = *b"EVTS";
/// A section that holds the columns and the fields of the batch in the next one. A reader may skip it.
const FIELDS: Tag = *b"flds";
/// An empty section in a file whose source had placeholders for labels, which were taken under `-t`.
const TOOK_PLACEHOLDERS: Tag = *b"test";
/// The same if their events were skipped as malformed.
const SKIPPED_PLACEHOLDERS: Tag = *b"skip";
/// What stands in place of `--chain_hash` where types were inferred.
const INFERRED: u8 = 3;

/// The byte that says which kind of [`Label`](crate::data::Label) follows.
mod label_kind {
    pub const NONE: u8 = 0;
    pub const VALUE: u8 = 1;
    pub const CLASS: u8 = 2;
    pub const OUTCOME: u8 = 3;
    pub const SAVE_REQUEST: u8 = 4;
    /// An event's list of actions, which its label follows.
    pub const LIST: u8 = 5;
}

/// What a stored dataset was made from. A cache with another origin is stale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[doc(hidden)]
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
#[doc(hidden)]
pub struct DatasetWriter {
    file: SectionWriter,
    /// Whether the caller has been given the bytes that `file` holds.
    is_handed_over: bool,
    /// The section that is to say how placeholders were read, if there were any.
    placeholders: Option<Tag>,
}

impl DatasetWriter {
    /// Starts a file.
    pub fn new(origin: Origin, source_info: SourceInfo) -> Self {
        let mut file = SectionWriter::new(MAGIC);
        file.write_section(ORIGIN, |out| {
            origin.parser.put(out);
            origin.length.put(out);
            origin.checksum.put(out);
            encode::put_source_info(source_info, out);
        });
        Self { file, is_handed_over: false, placeholders: None }
    }

    /// Adds a batch that came from under 256 MiB of text.
    pub fn add(&mut self, batch: &Batch, stats: &ParseStats) -> &[u8] {
        if let Some(took) = batch.notes.took_placeholders {
            self.placeholders = Some(if took { TOOK_PLACEHOLDERS } else { SKIPPED_PLACEHOLDERS });
        }
        self.write(|file| {
            if !batch.stored_fields().is_empty() || batch.notes.table.is_some() {
                file.write_section(FIELDS, |out| {
                    u8::from(batch.notes.table.is_some()).put(out);
                    if let Some(table) = &batch.notes.table {
                        table.write(out);
                    }
                    fields::put_fields(batch.stored_fields(), out);
                });
            }
            file.write_section(EVENTS, |out| {
                for count in [stats.lines, stats.malformed, stats.passed_over] {
                    (count as u32).put(out);
                }
                encode::put_batch(batch, out);
            });
        })
    }

    /// Ends the file.
    pub fn finish(&mut self) -> &[u8] {
        let placeholders = self.placeholders;
        self.write(|file| {
            if let Some(tag) = placeholders {
                file.write_section(tag, |_| {});
            }
            file.finish();
        })
    }

    /// Calls `add`, and returns the bytes that the caller has not been given yet.
    fn write(&mut self, add: impl FnOnce(&mut SectionWriter)) -> &[u8] {
        if self.is_handed_over {
            self.file.bytes.clear();
        }
        self.is_handed_over = true;
        add(&mut self.file);
        &self.file.bytes
    }
}

/// Decodes a dataset a section at a time, from bytes that its caller reads.
///
/// A section that [`Self::leads_into_next`] is given together with the next, and the two count as one.
#[derive(Debug, Clone)]
#[doc(hidden)]
pub struct DatasetReader {
    sections: SectionReader,
    /// What the dataset was made from.
    pub origin: Origin,
    /// Whether the features' fields are read, as they are at first.
    pub keeps_fields: bool,
    source_info: SourceInfo,
}

impl DatasetReader {
    /// The bytes that every dataset begins with.
    pub const MAGIC: &[u8] = MAGIC;
    /// The length of the start of a file, which [`Self::new`] takes.
    pub const START_LENGTH: usize =
        container::PREAMBLE_LENGTH + container::HEAD_LENGTH + ORIGIN_LENGTH + container::CHECKSUM_LENGTH;
    /// The length of a section's head, which [`Self::section_rest_length`] takes.
    pub const SECTION_HEAD_LENGTH: usize = container::HEAD_LENGTH;

    /// The error for bytes after the last section, as in two files joined end to end.
    pub const TRAILING_BYTES: FileError = FileError::Damaged("something follows its end");

    /// Reads the start of a file.
    pub fn new(start: &[u8]) -> Result<Self, FileError> {
        let mut file = ByteReader::new(start);
        let mut sections = SectionReader::new(&mut file, MAGIC, "a .lvd dataset")?;
        let Some((ORIGIN, mut origin)) = sections.next(&mut file)? else {
            return Err(FileError::Damaged("a section is missing"));
        };
        Ok(Self {
            sections,
            origin: Origin { parser: origin.get()?, length: origin.get()?, checksum: origin.get()? },
            keeps_fields: true,
            source_info: decode::take_source_info(&mut origin)?,
        })
    }

    /// How the source was read.
    pub fn source_info(&self) -> SourceInfo {
        self.source_info
    }

    /// How many bytes of a section follow its head.
    pub fn section_rest_length(head: &[u8; Self::SECTION_HEAD_LENGTH]) -> u64 {
        SectionReader::rest_length(head)
    }

    /// Whether the section that starts with `head` must be read together with the next one.
    pub fn leads_into_next(head: &[u8]) -> bool {
        head.starts_with(&FIELDS)
    }

    /// Whether the section that starts with `head` says that the source had placeholders for labels, which a run
    /// would read in another way. `is_test` is whether that run has `-t`.
    pub fn marks_other_placeholders(head: &[u8], is_test: bool) -> bool {
        head.starts_with(if is_test { &SKIPPED_PLACEHOLDERS } else { &TOOK_PLACEHOLDERS })
    }

    /// Moves past the next section without checking it, so that a clone of this reader, made before, can read
    /// it on another thread. Returns whether more sections follow.
    pub fn skip_section(&mut self, section: &[u8]) -> bool {
        self.sections.skip(section)
    }

    /// Checks the next whole section, and appends its events, if any, to `batch`, with `lines` added to their
    /// line numbers. Returns `None` at the file's end.
    pub fn read(
        &mut self,
        section: &[u8],
        lines: u64,
        batch: &mut Batch,
    ) -> Result<Option<ParseStats>, FileError> {
        let mut rest = ByteReader::new(section);
        let Some((mut tag, mut content)) = self.sections.next(&mut rest)? else {
            return Ok(None);
        };
        let mut fields = None;
        if tag == FIELDS {
            let Some((EVENTS, events)) = self.sections.next(&mut rest)? else {
                return Err(FileError::Damaged("a section is missing"));
            };
            if content.get::<u8>()? != 0 {
                batch.notes.table = Some(Arc::new(TableSchema::read(&mut content)?));
            }
            fields = self.keeps_fields.then_some(content);
            tag = EVENTS;
            content = events;
        }
        if tag != EVENTS {
            skip_unknown(tag)?;
            return Ok(Some(ParseStats::default()));
        }
        let mut count = || content.get::<u32>().map(u64::from);
        let stats =
            ParseStats { lines: count()?, malformed: count()?, passed_over: count()?, first_malformed: None };
        batch.notes.reading = self.source_info.reading();
        batch.notes.names_actions = self.source_info.shape == Shape::Named;
        let events = batch.len();
        decode::take_batch(content, fields, self.source_info.shape, lines, batch)
            .inspect_err(|_| batch.truncate(events))?;
        Ok(Some(stats))
    }
}

//! The frame of `.lvr` and `.lvd` files: a magic number, a version, then tagged sections, each with a
//! checksum that also covers all before it, and last a section that says the file is whole.

use alloc::vec::Vec;

use crate::util::bytes::{ByteReader, Field};
use crate::util::checksum::Crc32;
use crate::util::error::FileError;

/// The first bytes of a file, which say what kind it is.
pub(crate) type Magic = [u8; 8];
/// A section's name. A reader may skip a section whose tag starts in lower case, and must know any other.
pub(crate) type Tag = [u8; 4];

const VERSION: u32 = 1;
const END: Tag = *b"DONE";
/// The bytes of the magic number and the version.
pub(crate) const PREAMBLE_LENGTH: usize = 12;
/// The bytes of a section's head, which is its tag and the length of its content.
pub(crate) const HEAD_LENGTH: usize = 8;
/// The bytes of the checksum that ends each section.
pub(crate) const CHECKSUM_LENGTH: usize = 4;

/// Writes sections into a buffer, which its owner empties whenever it likes.
#[derive(Debug, Clone)]
pub(crate) struct SectionWriter {
    /// What has been written since the owner last emptied it.
    pub bytes: Vec<u8>,
    checksum: u32,
}

impl SectionWriter {
    /// Starts a file with its magic number and version.
    pub fn new(magic: &Magic) -> Self {
        let mut bytes = magic.to_vec();
        VERSION.put(&mut bytes);
        Self { checksum: extend_checksum(0, &bytes), bytes }
    }

    /// Writes a section whose content is what `fill` appends, which must be under 4 GiB.
    pub fn write_section(&mut self, tag: Tag, fill: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&tag);
        // The length is filled in once it is known.
        0u32.put(&mut self.bytes);
        fill(&mut self.bytes);
        let length = (self.bytes.len() - start - HEAD_LENGTH) as u32;
        self.bytes[start + tag.len()..start + HEAD_LENGTH].copy_from_slice(&length.to_le_bytes());
        self.checksum = extend_checksum(self.checksum, &self.bytes[start..]);
        self.checksum.put(&mut self.bytes);
    }

    /// Writes the section that ends the file.
    pub fn finish(&mut self) {
        self.write_section(END, |_| {});
    }
}

/// Checks sections one after another.
#[derive(Debug, Clone)]
pub(crate) struct SectionReader {
    checksum: u32,
}

impl SectionReader {
    /// Reads a file's magic number and version. `kind` names the file that is expected, for the error.
    pub fn new(file: &mut ByteReader, magic: &Magic, kind: &'static str) -> Result<Self, FileError> {
        if !magic.starts_with(&file.rest[..file.rest.len().min(magic.len())]) {
            return Err(FileError::OtherKind(kind));
        }
        let preamble = file.bytes(PREAMBLE_LENGTH)?;
        if preamble[magic.len()..] != VERSION.to_le_bytes() {
            return Err(FileError::TooNew);
        }
        Ok(Self { checksum: extend_checksum(0, preamble) })
    }

    /// How many bytes follow a section's head.
    pub fn rest_length(head: &[u8; HEAD_LENGTH]) -> u64 {
        let [_, _, _, _, length @ ..] = *head;
        u64::from(u32::from_le_bytes(length)) + CHECKSUM_LENGTH as u64
    }

    /// Moves past a whole section without checking it. Returns whether more sections follow.
    pub fn skip(&mut self, section: &[u8]) -> bool {
        self.checksum = section.last_chunk().copied().map_or(0, u32::from_le_bytes);
        !section.starts_with(&END)
    }

    /// Checks the next section, and returns its tag and content, or `None` at the file's end.
    pub fn next<'a>(
        &mut self,
        file: &mut ByteReader<'a>,
    ) -> Result<Option<(Tag, ByteReader<'a>)>, FileError> {
        let start = file.rest;
        let tag: Tag = file.array()?;
        let content = file.counted()?;
        self.checksum = extend_checksum(self.checksum, &start[..HEAD_LENGTH + content.len()]);
        if file.get::<u32>()? != self.checksum {
            return Err(FileError::Checksum);
        }
        Ok((tag != END).then_some((tag, ByteReader::new(content))))
    }
}

/// Checks that a section which the reader does not know may be skipped.
pub(crate) fn skip_unknown(tag: Tag) -> Result<(), FileError> {
    if tag[0].is_ascii_lowercase() { Ok(()) } else { Err(FileError::TooNew) }
}

/// The CRC-32 of the bytes that gave `checksum`, followed by `bytes`.
fn extend_checksum(checksum: u32, bytes: &[u8]) -> u32 {
    let mut hasher = Crc32::new_with_initial(checksum);
    hasher.update(bytes);
    hasher.finalize()
}

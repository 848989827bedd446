//! The frame of `.lvr` and `.lvd` files: a magic number, a version, then tagged sections, each with a
//! checksum that also covers all before it, and last a section that says the file is whole.

use alloc::vec::Vec;

use crate::util::bytes::{ByteReader, Field};
use crate::util::error::FileError;

pub(crate) type Magic = [u8; 8];
/// A reader may pass over a section whose tag starts in lower case, and must know any other.
pub(crate) type Tag = [u8; 4];

const VERSION: u32 = 1;
const END: Tag = *b"DONE";
/// Magic number and version.
pub(crate) const PREAMBLE: usize = 12;
/// Tag and length.
pub(crate) const HEAD: usize = 8;

/// Writes sections into a buffer, which its owner empties whenever it likes.
#[derive(Debug, Clone)]
pub(crate) struct SectionWriter {
    pub bytes: Vec<u8>,
    checksum: u32,
}

impl SectionWriter {
    pub fn new(magic: &Magic) -> Self {
        let mut bytes = magic.to_vec();
        VERSION.put(&mut bytes);
        Self { checksum: extend(0, &bytes), bytes }
    }

    /// The content must be under 4 GiB.
    pub fn write_section(&mut self, tag: Tag, fill: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&tag);
        0u32.put(&mut self.bytes);
        fill(&mut self.bytes);
        let length = (self.bytes.len() - start - HEAD) as u32;
        self.bytes[start + tag.len()..start + HEAD].copy_from_slice(&length.to_le_bytes());
        self.checksum = extend(self.checksum, &self.bytes[start..]);
        self.checksum.put(&mut self.bytes);
    }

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
    pub fn new(file: &mut ByteReader, magic: &Magic, kind: &'static str) -> Result<Self, FileError> {
        if !magic.starts_with(&file.rest[..file.rest.len().min(magic.len())]) {
            return Err(FileError::OtherKind(kind));
        }
        let preamble = file.bytes(PREAMBLE)?;
        match preamble[magic.len()..] == VERSION.to_le_bytes() {
            true => Ok(Self { checksum: extend(0, preamble) }),
            false => Err(FileError::TooNew),
        }
    }

    /// How many bytes follow a section's head.
    pub fn remaining(head: &[u8; HEAD]) -> u64 {
        u64::from(u32::from_le_bytes([head[4], head[5], head[6], head[7]])) + 4
    }

    /// Takes a whole section's checksum on trust. Returns whether it is not the last.
    pub fn skip(&mut self, section: &[u8]) -> bool {
        self.checksum = section.last_chunk().copied().map_or(0, u32::from_le_bytes);
        !section.starts_with(&END)
    }

    /// The next section, or `None` after the last.
    pub fn next<'a>(
        &mut self,
        file: &mut ByteReader<'a>,
    ) -> Result<Option<(Tag, ByteReader<'a>)>, FileError> {
        let start = file.rest;
        let (tag, content): (Tag, _) = (file.array()?, file.counted()?);
        self.checksum = extend(self.checksum, &start[..HEAD + content.len()]);
        if file.get::<u32>()? != self.checksum {
            return Err(FileError::Checksum);
        }
        Ok((tag != END).then_some((tag, ByteReader { rest: content })))
    }
}

/// The error for a section that the reader does not know, unless it may be passed over.
pub(crate) fn skip_unknown(tag: Tag) -> Result<(), FileError> {
    if tag[0].is_ascii_lowercase() { Ok(()) } else { Err(FileError::TooNew) }
}

fn extend(checksum: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(bytes);
    hasher.finalize()
}

impl SectionWriter {
    #[deprecated(note = "use write_section, which takes the closure by value")]
    pub fn section(&mut self, tag: Tag, fill: &mut dyn FnMut(&mut Vec<u8>)) {
        self.write_section(tag, fill);
    }
}

#[deprecated(note = "use skip_unknown")]
pub(crate) fn pass_over(tag: Tag) -> Result<(), FileError> {
    skip_unknown(tag)
}

//! A file's header: its version, the range of its labels, its flags, and a checksum of those.

use alloc::{format, string::String, vec::Vec};

use murmur3::murmur3_32_of_slice as murmur;

use super::flags::{self, StoredFlags};
use super::writer::FieldWriter;
use super::{Version, WRITTEN_VERSION};
use crate::config::{Config, is_word};
use crate::learner::PredictState;
use crate::model::Bounds;
use crate::util::bytes::{ByteReader, Field};
use crate::util::error::{FileError, excerpt};
use crate::util::number;

/// The byte that says that a file is a model.
const MODEL_MARK: u8 = b'm';
/// The bytes that a value of `--ngram` or `--skips` takes.
const GRAM_BYTES: usize = 3;
const OTHER_KIND: FileError = FileError::OtherKind("a model of Vowpal Wabbit");

/// What a header says.
pub(super) struct Header {
    pub version: Version,
    pub bounds: Bounds,
    pub flags: StoredFlags,
}

/// Reads and checks the header at the start of `file`.
pub(super) fn read(file: &mut ByteReader) -> Result<Header, FileError> {
    let whole = file.rest;
    let version = parse_version(&escape(file.counted()?))?;
    let mut fields = FieldReader { file, checksum: 0 };
    let id = if version >= Version::new(8, 0, 3) { fields.text()? } else { String::new() };
    if fields.get::<u8>()? != MODEL_MARK {
        return Err(OTHER_KIND);
    }
    let bounds = Bounds { lowest: fields.get()?, highest: fields.get()? };
    let bits: u32 = fields.get()?;
    let topics: u32 = fields.get()?;
    let mut gram_flags = String::new();
    for flag in [" --ngram ", " --skips "] {
        for _ in 0..fields.get::<u32>()? {
            gram_flags.extend([flag, &escape(fields.bytes(GRAM_BYTES)?)]);
        }
    }
    let all_flags = fields.text()? + &gram_flags;

    let FieldReader { file, mut checksum } = fields;
    let first_with_checksum = Version::new(8, 0, 1);
    if version == first_with_checksum {
        // That release hashed the header in one piece.
        checksum = murmur(&whole[..whole.len() - file.rest.len()], 0);
    }
    if version >= first_with_checksum && file.counted()? != checksum.to_le_bytes() {
        return Err(FileError::Checksum);
    }

    let mut flags = flags::parse(&all_flags, topics).map_err(FileError::Flags)?;
    let config = &mut flags.config;
    config.bit_precision = Some(bits);
    config.id = Some(id).filter(|id| is_word(id));
    config.cb_force_legacy |= version < Version::new(8, 11, 0) && config.task().numbered_actions().is_some();
    Ok(Header { version, bounds, flags })
}

/// Writes the header of a learner whose predictions have these `bounds`.
pub(super) fn write(config: &Config, state: &PredictState, bounds: Bounds, out: &mut FieldWriter) {
    let Version { major, minor, patch } = WRITTEN_VERSION;
    out.text("Version ", &format!("{major}.{minor}.{patch}"));
    // The checksum covers what follows the version.
    out.checksum = 0;
    out.text("Id ", config.id.as_deref().unwrap_or(""));
    out.field(&[MODEL_MARK], &[]);
    out.float("Min label:", bounds.lowest);
    out.float("Max label:", bounds.highest);
    out.integer("bits:", config.bits());
    out.integer("lda:", 0u32);
    write_grams(config, "ngram", " ngram:", out);
    write_grams(config, "skips", " skip:", out);
    out.text("options:", &flags::format(config, state));
    let checksum = out.checksum;
    out.field(&(size_of_val(&checksum) as u32).to_le_bytes(), &[]);
    out.integer("Checksum: ", checksum);
}

/// Writes how many values `flag` has, and then those.
fn write_grams(config: &Config, flag: &str, title: &str, out: &mut FieldWriter) {
    let entries = config.entries();
    let values: Vec<&str> =
        entries.iter().filter(|entry| entry.name == flag).map(|entry| &*entry.text).collect();
    out.field(&(values.len() as u32).to_le_bytes(), &[itoa::Buffer::new().format(values.len()), title]);
    for value in values {
        let padded: [u8; GRAM_BYTES] =
            core::array::from_fn(|at| value.as_bytes().get(at).copied().unwrap_or(0));
        out.field(&padded, &[value, " "]);
    }
    out.field(&[], &["\n"]);
}

/// Reads a version such as `9.11.0`, and refuses any but 8 and 9.
fn parse_version(text: &str) -> Result<Version, FileError> {
    let mut parts = text.split('.');
    let mut next = || number::parse_integer(parts.next()?.as_bytes());
    match [next(), next(), next()] {
        [Some(major @ 8..=9), Some(minor), Some(patch)] => Ok(Version { major, minor, patch }),
        [Some(_), Some(_), _] => Err(FileError::VwVersion(excerpt(text.as_bytes()))),
        _ => Err(OTHER_KIND),
    }
}

/// Reads the header's fields, and hashes each on its own, seeded with the hash before it.
struct FieldReader<'r, 'a> {
    file: &'r mut ByteReader<'a>,
    checksum: u32,
}

impl<'a> FieldReader<'_, 'a> {
    fn bytes(&mut self, length: usize) -> Result<&'a [u8], FileError> {
        let bytes = self.file.bytes(length)?;
        if !bytes.is_empty() {
            self.checksum = murmur(bytes, self.checksum);
        }
        Ok(bytes)
    }

    fn get<T: Field>(&mut self) -> Result<T, FileError> {
        Ok(ByteReader::new(self.bytes(size_of::<T>())?).get()?)
    }

    /// Reads a C string after its length.
    fn text(&mut self) -> Result<String, FileError> {
        let length: u32 = self.get()?;
        self.bytes(length as usize).map(escape)
    }
}

/// A C string, with the bytes that are not ASCII as `\xNN`: a namespace's letter can be half a character.
fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for &byte in bytes.iter().take_while(|byte| **byte != 0) {
        if byte.is_ascii() {
            text.push(byte.into());
        } else {
            text.extend(byte.escape_ascii().map(char::from));
        }
    }
    text
}

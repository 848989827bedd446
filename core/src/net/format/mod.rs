//! A net's files: BBTools' TSV and `.bbnet`, and our `.lvr`.

mod bbnet;
pub(super) mod lvr;
mod tsv;

use fearless_simd::Level;

pub use tsv::TsvReader;

use super::Net;
use crate::error::{Error, FileError};
use crate::model::lvr::MAGIC as LVR_MAGIC;

impl Net {
    /// Loads a `.lvr` or a `.bbnet`, which it tells apart by their content.
    pub fn load(bytes: &[u8], level: Level) -> Result<Self, Error> {
        match without_mark(bytes).trim_ascii_start() {
            _ if LVR_MAGIC.starts_with(&bytes[..bytes.len().min(LVR_MAGIC.len())]) => lvr::read(bytes, level),
            [b'#', ..] => Ok(bbnet::read(without_mark(bytes), level)?),
            _ => Err(FileError::OtherKind("a net in .lvr or .bbnet").into()),
        }
    }
}

fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Lines that end in LF, CRLF or CR, without their ends.
fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
        let has_line = !text.is_empty();
        text = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        has_line.then_some(line)
    })
}

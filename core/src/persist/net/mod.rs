//! A net's files: BBTools' TSV and `.bbnet`, and our `.lvr`.

mod bbnet;
pub(crate) mod lvr;

use fearless_simd::Level;

use crate::model::net::Net;
use crate::model::net::tsv::without_mark;
use crate::persist::lvr::MAGIC as LVR_MAGIC;
use crate::util::error::{Error, FileError};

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

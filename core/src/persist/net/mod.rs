//! A net's files: BBTools' `.bbnet`, and our `.lvr`.

mod bbnet;
mod lvr;

use fearless_simd::Level;

use crate::model::net::Net;
use crate::model::net::tsv::without_byte_order_mark;
use crate::persist::lvr::MAGIC as LVR_MAGIC;
use crate::util::error::{Error, FileError};

impl Net {
    /// Loads a `.lvr` or a `.bbnet`, which it tells apart by their content.
    pub fn load(bytes: &[u8], level: Level) -> Result<Self, Error> {
        let text = without_byte_order_mark(bytes);
        // A file that ends inside the magic number is a `.lvr` that was cut short.
        if bytes.starts_with(LVR_MAGIC) || LVR_MAGIC.starts_with(bytes) {
            lvr::read(bytes, level)
        } else if text.trim_ascii_start().starts_with(b"#") {
            Ok(bbnet::read(text, level)?)
        } else {
            Err(FileError::OtherKind("a net in .lvr or .bbnet").into())
        }
    }

    /// Returns whether a file that starts with these 16 bytes is a net.
    #[doc(hidden)]
    pub fn is_start_of_file(start: &[u8]) -> bool {
        let first_tag = start.get(12..16);
        start.starts_with(b"##bbnet") || (start.starts_with(LVR_MAGIC) && first_tag == Some(&lvr::NET))
    }
}

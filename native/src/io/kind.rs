//! Telling Parquet and Arrow's files by how they start.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A kind of file that holds a table of typed columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TableKind {
    Parquet,
    ArrowFile,
    ArrowStream,
}

impl TableKind {
    /// The bytes that show the kind.
    pub const MAGIC_LENGTH: u64 = 7;

    /// Whether a file that starts with these four bytes may be a table.
    pub fn may_be(start: &[u8]) -> bool {
        matches!(start, b"PAR1" | b"ARRO" | [0xff, 0xff, 0xff, 0xff])
    }

    /// A text may start with the same letters, but no control byte follows those.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'A', b'R', b'1', ..b'\t' | 0x0e..b' ', ..] => Some(Self::Parquet),
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Some(Self::ArrowFile),
            [0xff, 0xff, 0xff, 0xff, ..] => Some(Self::ArrowStream),
            _ => None,
        }
    }

    /// The kind of a plain file. A pipe has none, since a look would use it up.
    pub fn at(path: &Path) -> Option<Self> {
        let mut start = Vec::new();
        path.is_file()
            .then(|| File::open(path).ok())??
            .take(Self::MAGIC_LENGTH)
            .read_to_end(&mut start)
            .ok()?;
        Self::of(&start)
    }
}

/// Whether there is a table of typed columns at `path`: Parquet, Arrow, or a folder of those.
pub fn is_typed_table(path: &Path) -> bool {
    path.is_dir() || TableKind::at(path).is_some()
}

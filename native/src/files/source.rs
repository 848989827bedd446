//! A log's text, in chunks that end between events.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use leveret_core::Parser;

use super::Error;

/// A chunk and its batch fit in a core's own cache.
pub(super) const CHUNK: usize = 128 << 10;

pub(super) struct Source {
    pub name: PathBuf,
    /// `None` for a pipe, where a read may wait for ever.
    pub length: Option<u64>,
    /// Of the file itself, before it is decompressed.
    pub bytes_read: Arc<AtomicU64>,
    text: Box<dyn Read + Send>,
    /// The start of an event whose end has not been read.
    partial: Vec<u8>,
}

impl Source {
    /// A file, or standard input. It may be gzipped, and in UTF-8 or, behind a byte-order mark, UTF-16.
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        let name = path.unwrap_or(Path::new("standard input"));
        Self::open_named(path, name).map_err(Error::io(name))
    }

    fn open_named(path: Option<&Path>, name: &Path) -> io::Result<Self> {
        let (inner, length): (Box<dyn Read + Send>, _) = match path.map(File::open).transpose()? {
            Some(file) => {
                let metadata = file.metadata()?;
                (Box::new(file), metadata.is_file().then_some(metadata.len()))
            }
            None => (Box::new(io::stdin()), None),
        };
        let bytes_read = Arc::default();
        let mut bytes = Counted { inner, count: Arc::clone(&bytes_read) };
        let mut magic = Vec::new();
        bytes.by_ref().take(2).read_to_end(&mut magic)?;
        let is_gzip = magic == [0x1f, 0x8b];
        let bytes = io::Cursor::new(magic).chain(bytes);
        let bytes: Box<dyn Read + Send> = if is_gzip {
            Box::new(MultiGzDecoder::new(BufReader::with_capacity(CHUNK / 2, bytes)))
        } else {
            Box::new(bytes)
        };
        let text = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes));
        Ok(Self { name: name.into(), length, bytes_read, text, partial: Vec::new() })
    }

    /// Reads the next whole events into `buffer`, and returns them. They are empty at the end.
    ///
    /// It returns as soon as it has any, so a program that feeds a pipe gets its answer without sending more.
    pub fn next_chunk<'b>(&mut self, parser: &Parser, buffer: &'b mut Vec<u8>) -> Result<&'b [u8], Error> {
        let mut filled = self.partial.len();
        buffer.resize(buffer.len().max(filled + CHUNK), 0);
        buffer[..filled].copy_from_slice(&self.partial);
        self.partial.clear();
        loop {
            buffer.resize(buffer.len().max(filled + CHUNK), 0);
            let searched = filled;
            filled += match self.text.read(&mut buffer[filled..filled + CHUNK]) {
                Ok(0) => return Ok(&buffer[..filled]),
                Ok(count) => count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::io(&self.name)(error)),
            };
            let whole = parser.whole_events(&buffer[..filled], searched).map_err(|fault| fault.at(1))?;
            if whole > 0 {
                self.partial.extend_from_slice(&buffer[whole..filled]);
                return Ok(&buffer[..whole]);
            }
        }
    }
}

struct Counted {
    inner: Box<dyn Read + Send>,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|count| _ = self.count.fetch_add(*count as u64, Relaxed))
    }
}

//! A log's text, in chunks that end between events.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use leveret_core::Fault;
use leveret_core::format::Reader;

use super::Error;

/// A chunk and its batch fit in a core's own cache.
pub(crate) const CHUNK: usize = 128 << 10;

/// Knows where a text's header and its events end. The methods are those of [`Reader`].
pub(crate) trait Framing: Clone + Send + Sync {
    fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error>;
    fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault>;
}

impl Framing for Reader {
    fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        self.begin(start, is_whole)
    }

    fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        self.whole_events(text, searched)
    }
}

pub(crate) struct Source {
    pub name: PathBuf,
    /// `None` for a pipe, where a read may wait for ever.
    pub length: Option<u64>,
    /// Of the file itself, before it is decompressed.
    pub bytes_read: Arc<AtomicU64>,
    text: Box<dyn Read + Send>,
    /// The start of an event whose end has not been read.
    partial: Vec<u8>,
    /// How much of it is known to hold no whole event.
    searched: usize,
}

impl Source {
    /// A file, or standard input, on which `reader` begins. It may be gzipped or in zstd, and in UTF-8 or, behind a
    /// byte-order mark, UTF-16.
    pub fn open(path: Option<&Path>, reader: &mut impl Framing) -> Result<Self, Error> {
        Self::open_until(path, reader, None)
    }

    /// [`Self::open`], with a flag that ends the wait for a pipe.
    pub fn open_until(
        path: Option<&Path>,
        reader: &mut impl Framing,
        stop: Option<&Arc<AtomicBool>>,
    ) -> Result<Self, Error> {
        let name = super::name_of(path);
        let mut source = Self::open_named(path, name, stop).map_err(Error::io(name))?;
        let mut is_whole = false;
        loop {
            let begun =
                reader.begin(&source.partial, is_whole).map_err(|error| Error::from(error).in_file(name));
            if let Some(header) = begun? {
                // The header's line breaks stay, so that the lines after it keep their numbers.
                let lines = memchr::memchr_iter(b'\n', &source.partial[..header]).count();
                source.partial.splice(..header, std::iter::repeat_n(b'\n', lines));
                return Ok(source);
            }
            is_whole = source.read_more().map_err(Error::io(name))? == 0;
        }
    }

    /// The bytes of a file or of standard input, decompressed and in UTF-8.
    pub fn text_of(path: Option<&Path>) -> io::Result<Box<dyn Read + Send>> {
        Ok(Self::open_named(path, Path::new(""), None)?.text)
    }

    /// Doubles what has been read, or takes what a pipe has, whose writer may be waiting for an answer.
    fn read_more(&mut self) -> io::Result<usize> {
        if self.length.is_some() || self.partial.len() >= CHUNK {
            let wanted = self.partial.len().max(CHUNK);
            return self.text.by_ref().take(wanted as u64).read_to_end(&mut self.partial);
        }
        let mut bytes = vec![0; CHUNK];
        self.text.read(&mut bytes).inspect(|count| self.partial.extend_from_slice(&bytes[..*count]))
    }

    fn open_named(path: Option<&Path>, name: &Path, stop: Option<&Arc<AtomicBool>>) -> io::Result<Self> {
        let (inner, length): (Box<dyn Read + Send>, _) = match path.map(File::open).transpose()? {
            Some(file) if file.metadata()?.is_file() => {
                let length = file.metadata()?.len();
                (Box::new(file), Some(length))
            }
            stream => (super::stoppable::stream(stream, stop)?, None),
        };
        let bytes_read = Arc::default();
        let mut bytes = Counted { inner, count: Arc::clone(&bytes_read) };
        let mut magic = Vec::new();
        // No more than a pipe's shortest event has, unless it may be zstd.
        bytes.by_ref().take(2).read_to_end(&mut magic)?;
        if matches!(magic[..], [_, 0xb5 | 0x2a] | [0xfd, b'7'] | [b'B', b'Z'] | [b'P', b'K']) {
            bytes.by_ref().take(2).read_to_end(&mut magic)?;
        }
        let bytes = io::Cursor::new(magic.clone()).chain(bytes);
        let bytes: Box<dyn Read + Send> = match magic[..] {
            [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(BufReader::with_capacity(CHUNK / 2, bytes))),
            // A frame, or one to be skipped, with which `pzstd` starts.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                Box::new(zstd::Decoder::new(bytes)?)
            }
            [0xfd, b'7', b'z', b'X'] | [b'B', b'Z', b'h', b'1'..=b'9'] | [b'P', b'K', 3, 4] => {
                return Err(io::Error::other(
                    "xz, bzip2 and zip are not read; unpack it through a pipe, or use gzip or zstd",
                ));
            }
            _ => Box::new(bytes),
        };
        let text = Box::new(decoded(bytes));
        Ok(Self { name: name.into(), length, bytes_read, text, partial: Vec::new(), searched: 0 })
    }

    /// Reads the next whole events into `buffer`, and returns them. They are empty at the end.
    ///
    /// It returns as soon as it has any, so a program that feeds a pipe gets its answer without sending more.
    pub fn next_chunk<'b>(
        &mut self,
        reader: &impl Framing,
        buffer: &'b mut Vec<u8>,
    ) -> Result<&'b [u8], Error> {
        let (mut filled, mut searched) = (self.partial.len(), std::mem::take(&mut self.searched));
        buffer.resize(buffer.len().max(filled + CHUNK), 0);
        buffer[..filled].copy_from_slice(&self.partial);
        self.partial.clear();
        loop {
            if searched < filled {
                let whole = reader.whole_events(&buffer[..filled], searched).map_err(|fault| fault.at(1))?;
                if whole > 0 {
                    self.partial.extend_from_slice(&buffer[whole..filled]);
                    self.searched = self.partial.len();
                    return Ok(&buffer[..whole]);
                }
            }
            buffer.resize(buffer.len().max(filled + CHUNK), 0);
            searched = filled;
            filled += match self.text.read(&mut buffer[filled..filled + CHUNK]) {
                Ok(0) => return Ok(&buffer[..filled]),
                Ok(count) => count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::io(&self.name)(error)),
            };
        }
    }
}

/// Bytes as UTF-8.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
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

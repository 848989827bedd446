//! A log's text, in chunks that end between events.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;
use leveret_core::format::{TextReader, count_table_lines};
use leveret_core::{Error, Fault};

use super::gzip::GzipReader;
use super::kind::TableKind;

/// The bytes of text in a chunk, which with its batch fits in a core's own cache.
pub(crate) const CHUNK: usize = 128 << 10;

/// Knows where a text's header and its events end. The methods are those of [`TextReader`].
pub(crate) trait Framing: Clone + Send + Sync {
    fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error>;
    fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault>;
    fn is_csv(&self) -> bool;

    /// The number of line breaks in a chunk.
    fn count_lines(&self, text: &[u8]) -> u64 {
        if self.is_csv() { count_table_lines(text) } else { memchr::memchr_iter(b'\n', text).count() as u64 }
    }
}

impl Framing for TextReader {
    fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        self.begin(start, is_whole)
    }

    fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        self.whole_events(text, searched)
    }

    fn is_csv(&self) -> bool {
        self.is_csv()
    }
}

/// A file or a pipe that is being read as text.
pub(crate) struct TextInput {
    /// What errors call the input.
    pub name: PathBuf,
    /// The file's length, or `None` for a pipe, where a read may wait for ever.
    pub length: Option<u64>,
    /// The bytes that have been read of the file itself, before it is decompressed.
    pub bytes_read: Arc<AtomicU64>,
    /// Whether a read has come to the end of the input.
    pub has_ended: Arc<AtomicBool>,
    text: Box<dyn Read + Send>,
    /// What it is, if it is no text.
    table_kind: Option<TableKind>,
    /// The start of an event whose end has not been read.
    partial: Vec<u8>,
    /// How much of it is known to hold no whole event.
    searched: usize,
}

impl TextInput {
    /// Opens a file, or standard input, and has `reader` begin on it. It may be gzipped or in zstd, and in UTF-8 or,
    /// behind a byte-order mark, UTF-16.
    pub fn open(path: Option<&Path>, reader: &mut impl Framing) -> Result<Self, Error> {
        Self::open_unread(path)?.begin(reader)
    }

    /// The first half of [`Self::open`], which reads only enough to tell what the input is.
    pub fn open_unread(path: Option<&Path>) -> Result<Self, Error> {
        let name = super::name_of(path);
        Self::open_named(path, name).map_err(Error::io(name))
    }

    /// The input's bytes, if it is a table of typed columns, or else itself.
    pub fn into_table(self) -> Result<(TableKind, Box<dyn Read + Send>), Box<Self>> {
        match self.table_kind {
            Some(kind) => Ok((kind, self.text)),
            None => Err(self.into()),
        }
    }

    /// The second half of [`Self::open`].
    pub fn begin(self, reader: &mut impl Framing) -> Result<Self, Error> {
        let mut source = self;
        let name = &source.name.clone();
        if source.table_kind.is_some() {
            return Err(Error::content(
                name,
                Fault::Structure("this is Parquet or Arrow, and only text is read here"),
            ));
        }
        let mut is_whole = false;
        loop {
            let begun = reader.begin(&source.partial, is_whole).map_err(|error| error.in_file(name));
            if let Some(header) = begun? {
                // The header's line breaks stay, so that the lines after it keep their numbers.
                let lines = count_table_lines(&source.partial[..header]) as usize;
                source.partial.splice(..header, std::iter::repeat_n(b'\n', lines));
                return Ok(source);
            }
            is_whole = source.read_more().map_err(Error::io(name))? == 0;
        }
    }

    /// The bytes of a file or of standard input, decompressed and in UTF-8.
    pub fn text_of(path: Option<&Path>) -> io::Result<Box<dyn Read + Send>> {
        Ok(Self::open_named(path, Path::new(""))?.text)
    }

    /// Doubles what has been read, or takes what a pipe has, whose writer may be waiting for an answer.
    fn read_more(&mut self) -> io::Result<usize> {
        if self.length.is_some() || self.partial.len() >= CHUNK {
            let wanted = self.partial.len().max(CHUNK);
            return self.text.by_ref().take(wanted as u64).read_to_end(&mut self.partial);
        }
        let mut bytes = vec![0; CHUNK];
        let count = self.text.read(&mut bytes)?;
        self.partial.extend_from_slice(&bytes[..count]);
        Ok(count)
    }

    fn open_named(path: Option<&Path>, name: &Path) -> io::Result<Self> {
        let mut length = None;
        let inner: Box<dyn Read + Send> = match path {
            Some(path) => {
                let file = File::open(path)?;
                let metadata = file.metadata()?;
                length = metadata.is_file().then_some(metadata.len());
                Box::new(file)
            }
            None => Box::new(io::stdin()),
        };
        let bytes_read = Arc::default();
        let has_ended = Arc::default();
        let bytes = Counted { inner, bytes_read: Arc::clone(&bytes_read), has_ended: Arc::clone(&has_ended) };
        let (table_kind, bytes) = with_table_kind(decompressed(bytes)?)?;
        let text = Box::new(decoded(bytes));
        Ok(Self {
            name: name.into(),
            length,
            bytes_read,
            has_ended,
            text,
            table_kind,
            partial: Vec::new(),
            searched: 0,
        })
    }

    /// Reads the next whole events into `buffer`, and returns them. They are empty at the end.
    ///
    /// It returns as soon as it has any, so a program that feeds a pipe gets its answer without sending more.
    pub fn next_chunk<'b>(
        &mut self,
        reader: &impl Framing,
        buffer: &'b mut Vec<u8>,
    ) -> Result<&'b [u8], Error> {
        let mut filled = self.partial.len();
        let mut searched = std::mem::take(&mut self.searched);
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

/// Recognizes compressed bytes by how they start, and decompresses them.
fn decompressed(mut bytes: Counted) -> io::Result<Box<dyn Read + Send>> {
    let mut magic = Vec::new();
    // No more is read than a pipe's shortest event has, unless the bytes may be those of an archive.
    bytes.by_ref().take(2).read_to_end(&mut magic)?;
    if matches!(magic[..], [_, 0xb5 | 0x2a] | [0xfd, b'7'] | [b'B', b'Z'] | [b'P', b'K']) {
        bytes.by_ref().take(2).read_to_end(&mut magic)?;
    }
    let bytes = io::Cursor::new(magic.clone()).chain(bytes);
    match magic[..] {
        [0x1f, 0x8b, ..] => Ok(Box::new(GzipReader::new(BufReader::with_capacity(CHUNK / 2, bytes)))),
        // A frame of zstd, or one to be skipped, with which `pzstd` starts.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Ok(Box::new(zstd::Decoder::new(bytes)?))
        }
        [0xfd, b'7', b'z', b'X'] | [b'B', b'Z', b'h', b'1'..=b'9'] | [b'P', b'K', 3, 4] => {
            Err(io::Error::other(
                "xz, bzip2 and zip are not read; unpack it through a pipe, or use gzip or zstd. Save an Excel workbook as CSV",
            ))
        }
        _ => Ok(Box::new(bytes)),
    }
}

/// Recognizes a table of typed columns by how it starts, and gives all its bytes back.
fn with_table_kind(mut bytes: impl Read) -> io::Result<(Option<TableKind>, impl Read)> {
    let mut start = Vec::new();
    bytes.by_ref().take(2).read_to_end(&mut start)?;
    // As above, a pipe is asked for more only while it may be one.
    if matches!(start[..], [b'P', b'A'] | [b'A', b'R'] | [0xff, 0xff]) {
        bytes.by_ref().take(2).read_to_end(&mut start)?;
    }
    if TableKind::may_be(&start) {
        bytes.by_ref().take(TableKind::MAGIC_LENGTH - 4).read_to_end(&mut start)?;
    }
    Ok((TableKind::of(&start), io::Cursor::new(start).chain(bytes)))
}

/// Turns UTF-16 that has a byte-order mark into UTF-8, and drops the mark of either.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// A reader that shows other threads how far it has come.
struct Counted {
    inner: Box<dyn Read + Send>,
    bytes_read: Arc<AtomicU64>,
    has_ended: Arc<AtomicBool>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.bytes_read.fetch_add(count as u64, Relaxed);
        if count == 0 && !buffer.is_empty() {
            self.has_ended.store(true, Relaxed);
        }
        Ok(count)
    }
}

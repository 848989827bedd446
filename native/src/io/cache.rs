//! `.lvd` files, which spare later passes and runs the parsing.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use leveret_core::data::{Dataset, SourceInfo};
use leveret_core::format::{DatasetReader, DatasetWriter, Origin, TextReader};
use leveret_core::{Batch, Error, FileError, ParseStats};

use super::pipeline::Chunks;
use super::{Output, folder};

/// A `.lvd` file being read.
pub(crate) struct StoredDataset {
    path: PathBuf,
    file: File,
    reader: DatasetReader,
    section: Vec<u8>,
    pub(crate) bytes_read: Arc<AtomicU64>,
}

impl StoredDataset {
    /// Whether there is a dataset at `path`, by its first bytes. A pipe is never one, since a look would use it up.
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; DatasetReader::MAGIC.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == DatasetReader::MAGIC
    }

    /// Opens a file and checks its start.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut start = Vec::new();
        let mut file = File::open(path).map_err(Error::io(path))?;
        file.by_ref()
            .take(DatasetReader::START_LENGTH as u64)
            .read_to_end(&mut start)
            .map_err(Error::io(path))?;
        let reader = DatasetReader::new(&start).map_err(|error| Error::content(path, error))?;
        Ok(Self { path: path.into(), file, reader, section: Vec::new(), bytes_read: Arc::default() })
    }

    /// Passes over the features' fields, unless `reader` would keep those of a text.
    pub fn keeping_fields_as(mut self, reader: &TextReader) -> Self {
        self.reader.keeps_fields = reader.keeps_fields();
        self
    }

    /// Replaces `batch` with the next one. `None` ends the file.
    pub fn next_batch(&mut self, batch: &mut Batch) -> Result<Option<ParseStats>, Error> {
        batch.clear();
        self.read_section()?;
        let parsed =
            self.reader.read(&self.section, 0, batch).map_err(|error| Error::content(&self.path, error))?;
        if parsed.is_none() {
            self.check_end()?;
        }
        Ok(parsed)
    }

    /// Adds the next batch to `dataset`, and returns its length in the file. `None` ends the file.
    pub fn next_into(&mut self, dataset: &mut Dataset) -> Result<Option<usize>, Error> {
        self.read_section()?;
        match dataset.push_section(&mut self.reader, &self.section) {
            Ok(true) => Ok(Some(self.section.len())),
            Ok(false) => self.check_end().map(|()| None),
            Err(error) => Err(Error::content(&self.path, error)),
        }
    }

    /// How the source of the dataset was read.
    pub fn reading(&self) -> SourceInfo {
        self.reader.source_info()
    }

    /// What the dataset was made from.
    pub(crate) fn origin(&self) -> Origin {
        self.reader.origin
    }

    /// Whether the source had placeholders for labels, which a run would read in another way. `is_test` is whether
    /// that run has `-t`. Only the sections' heads are read.
    pub(crate) fn has_other_placeholders(mut self, is_test: bool) -> bool {
        let mut head = [0; DatasetReader::SECTION_HEAD_LENGTH];
        // Damage is reported when the events are read.
        while self.file.read_exact(&mut head).is_ok()
            && self.file.seek_relative(DatasetReader::section_rest_length(&head) as i64).is_ok()
        {
            if DatasetReader::marks_other_placeholders(&head, is_test) {
                return true;
            }
        }
        false
    }

    /// What a [`Pipeline`](super::pipeline::Pipeline) decodes its sections with.
    pub(crate) fn decoder(&self) -> SectionDecoder {
        SectionDecoder { reader: self.reader.clone(), path: self.path.as_path().into() }
    }

    fn read_section(&mut self) -> Result<(), Error> {
        self.section.clear();
        self.append_section()?;
        if DatasetReader::leads_into_next(&self.section) { self.append_section() } else { Ok(()) }
    }

    fn append_section(&mut self) -> Result<(), Error> {
        let start = self.section.len();
        self.read_more(DatasetReader::SECTION_HEAD_LENGTH as u64)?;
        self.read_more(self.section[start..].first_chunk().map_or(0, DatasetReader::section_rest_length))
    }

    fn check_end(&mut self) -> Result<(), Error> {
        self.read_section()?;
        if self.section.is_empty() {
            Ok(())
        } else {
            Err(Error::content(&self.path, DatasetReader::TRAILING_BYTES))
        }
    }

    /// Appends to the section. Memory grows with the bytes that are there, and not with a length that the file only claims.
    fn read_more(&mut self, bytes: u64) -> Result<(), Error> {
        self.file.by_ref().take(bytes).read_to_end(&mut self.section).map(drop).map_err(Error::io(&self.path))
    }
}

/// One thread's decoder of the sections of a `.lvd` file.
#[derive(Clone)]
pub(crate) struct SectionDecoder {
    reader: DatasetReader,
    path: Arc<Path>,
}

impl Chunks for StoredDataset {
    type Parser = SectionDecoder;
    type Buffer = Vec<u8>;
    type Chunk = [u8];

    fn length(&self) -> Option<u64> {
        self.file.metadata().ok().map(|metadata| metadata.len())
    }

    fn read<'b>(&mut self, decoder: &mut SectionDecoder, buffer: &'b mut Vec<u8>) -> Result<&'b [u8], Error> {
        self.read_section()?;
        std::mem::swap(buffer, &mut self.section);
        self.bytes_read.fetch_add(buffer.len() as u64, Relaxed);
        decoder.reader.clone_from(&self.reader);
        if !self.reader.skip_section(buffer) {
            self.check_end()?;
        }
        Ok(buffer)
    }

    fn parse(
        decoder: &mut SectionDecoder,
        section: &[u8],
        batch: &mut Batch,
    ) -> Result<Option<ParseStats>, Error> {
        batch.clear();
        decoder.reader.read(section, 0, batch).map_err(|error| Error::content(&decoder.path, error))
    }
}

/// A cache being written.
pub(crate) struct CacheWriter {
    output: Output,
    writer: DatasetWriter,
}

impl CacheWriter {
    /// Starts a cache. It refuses to replace a file that is not a cache, of ours or of Vowpal Wabbit's.
    pub fn create(path: &Path, origin: Origin, source_info: SourceInfo) -> Result<Self, Error> {
        let mut start = Vec::new();
        if let Ok(file) = File::open(path) {
            file.take(DatasetReader::START_LENGTH as u64).read_to_end(&mut start).map_err(Error::io(path))?;
        }
        // Vowpal Wabbit's caches start with the length of its version, and the version.
        let is_vw_cache = matches!(start[..], [1..=32, 0, 0, 0, 0, 0, 0, 0, b'0'..=b'9', ..]);
        if !is_vw_cache && matches!(DatasetReader::new(&start), Err(FileError::OtherKind(_))) {
            return Err(Error::content(
                path,
                FileError::OtherKind("a cache, so it is not replaced with one"),
            ));
        }
        Ok(Self { output: Output::create(path)?, writer: DatasetWriter::new(origin, source_info) })
    }

    /// See [`Output::restrict_to`].
    pub fn restrict_to(&self, source: &Path) -> Result<(), Error> {
        self.output.restrict_to(source)
    }

    pub fn add(&mut self, batch: &Batch, parsed: &ParseStats) -> Result<(), Error> {
        self.output.write(self.writer.add(batch, parsed))
    }

    pub fn commit(mut self) -> Result<(), Error> {
        self.output.write(self.writer.finish())?;
        self.output.commit()
    }
}

/// Identifies a file or a folder by its content, since copies and quick edits can keep its size and time.
pub(crate) fn origin_of(path: &Path, reader: &TextReader) -> Result<Origin, Error> {
    struct Checksum(crc32fast::Hasher);

    impl io::Write for Checksum {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.update(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut checksum = Checksum(crc32fast::Hasher::new());
    let mut length = 0;
    for part in folder::parts_of(path)? {
        // The names of a folder's parts have the values of its partitions.
        checksum.0.update(part.strip_prefix(path).unwrap_or(&part).as_os_str().as_encoded_bytes());
        let copied = File::open(&part)
            .and_then(|file| io::copy(&mut io::BufReader::with_capacity(1 << 17, file), &mut checksum));
        length += copied.map_err(Error::io(&part))?;
    }
    Ok(Origin { parser: reader.fingerprint(), length, checksum: checksum.0.finalize() })
}

/// Whether the cache is whole, and was made from this source by this parser. `is_test` is whether the run has `-t`.
pub(crate) fn is_current(path: &Path, origin: Origin, is_test: bool) -> bool {
    if StoredDataset::open(path).is_ok_and(|dataset| dataset.has_other_placeholders(is_test)) {
        return false;
    }
    let Some(mut dataset) = StoredDataset::open(path).ok().filter(|dataset| dataset.origin() == origin)
    else {
        return false;
    };
    let mut batch = Batch::default();
    loop {
        match dataset.next_batch(&mut batch) {
            Ok(Some(_)) => {}
            end => return end.is_ok(),
        }
    }
}

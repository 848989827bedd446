//! Converting and summarising a file of events, in memory that does not grow with it.

use std::num::NonZeroUsize;
use std::path::Path;

use leveret_core::data::{Shape, Summary};
use leveret_core::format::{Format, TextReader};
use leveret_core::{Config, Level, ParseStats};

use super::stream::DataStream;
use super::writer::{DataWriter, EventFormat};
use crate::Error;
use crate::io::no_event_fault;

/// A file of events of any size, and how to read it. It may be gzipped or in zstd, or whatever its format, `.lvd`, Parquet
/// or Arrow.
///
/// ```
/// use leveret::data::{DataFile, Format};
///
/// let folder = tempfile::tempdir()?;
/// let text = folder.path().join("train.svm");
/// let stored = folder.path().join("train.lvd");
/// std::fs::write(&text, "1 3:0.5 7:1\n0 2:0.25\n")?;
///
/// DataFile::new(Some(&text), Format::Libsvm).convert(&stored)?;
/// let summary = DataFile::new(Some(&stored), Format::Libsvm).summarize()?;
/// assert_eq!((summary.counts.rows, summary.counts.nonzeros), (2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DataFile<'a> {
    /// The file, or `None` for standard input.
    pub path: Option<&'a Path>,
    /// What its text is written in.
    pub format: Format,
    /// The flags for input and hashing, such as `--dsjson`, `--hash_seed` and `--skip_malformed`.
    pub config: Config,
    /// How many threads to parse on, which never changes a result. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// What a [`DataFile`] holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FileSummary {
    /// The kind of its events.
    pub shape: Shape,
    /// The numbers of its rows, columns, nonzeros and groups.
    pub counts: Summary,
    /// What it holds besides events, such as malformed lines that were skipped.
    pub input: ParseStats,
}

impl<'a> DataFile<'a> {
    /// A file, or standard input, that is read under the default flags.
    pub fn new(path: Option<&'a Path>, format: Format) -> Self {
        Self { path, format, config: Config::default(), threads: None }
    }

    /// Replaces `output` with the events, atomically, and returns what the file held besides events. The name must end
    /// in `.lvd` or `.vw`, unless it is a stream's, which gets text. A file without events is an error.
    pub fn convert(&self, output: &Path) -> Result<ParseStats, Error> {
        let mut reader = self.reader();
        if EventFormat::of(output) == Some(EventFormat::Text) {
            // Text has no place for what is inferred.
            let mut config = self.config.clone();
            config.vw_features = config.auto;
            reader = TextReader::new(self.format.clone(), &config, Level::new()).keeping_names();
        }
        let mut stream = DataStream::open(&self.path.into(), reader.clone(), self.threads, None)?;
        let mut writer = DataWriter::create(output, stream.source_info(), &self.config)?;
        let mut events = 0;
        let input = stream.for_each(|batch, parsed| {
            events += batch.len();
            writer.add(batch, parsed)
        })?;
        if events == 0 {
            return Err(Error::content(stream.name(), no_event_fault(&self.path.into(), &reader, &input)));
        }
        writer.finish()?.commit()?;
        Ok(input)
    }

    /// Reads the whole file, and counts what it holds.
    pub fn summarize(&self) -> Result<FileSummary, Error> {
        let mut stream =
            DataStream::open(&self.path.into(), self.reader().keeping_fields(false), self.threads, None)?;
        let mut counts = Summary::default();
        let input = stream.for_each(|batch, _| {
            counts.add(batch);
            Ok(())
        })?;
        Ok(FileSummary { shape: stream.source_info().shape, counts, input })
    }

    fn reader(&self) -> TextReader {
        TextReader::new(self.format.clone(), &self.config, Level::new())
    }
}

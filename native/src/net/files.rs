//! Nets and their rows as files.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use leveret_core::limits::MAX_NET_FILE_BYTES;
use leveret_core::net::{self as engine, ReadFor, Samples, TsvReader};
use leveret_core::{Config, Error, Fault, ModelFormat, ParseStats};

use crate::data::{Format, Loader};
use crate::io::models::read_if;
use crate::io::source::{CHUNK, TextInput};
use crate::io::{is_stored_dataset, is_typed_table, name_of};
use crate::util::best_level;

/// A file of rows for a net, or standard input. It may be gzipped or in zstd.
///
/// ```no_run
/// use leveret::Net;
/// use leveret::net::{ReadFor, SampleFile};
///
/// let net = Net::open("net.lvr")?;
/// let (rows, _) = SampleFile::new("test.tsv").read(ReadFor::Net(&net))?;
/// println!("AUC {}", net.evaluate(&rows, &Default::default())?.auc);
/// # Ok::<(), leveret::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct SampleFile {
    /// The file, or `None` for standard input.
    pub path: Option<PathBuf>,
    /// The format of a dataset, or `None` for BBTools' TSV. A `.lvd`, Parquet and Arrow are known by their content.
    pub format: Option<Format>,
    /// The flags that concern reading, such as `--skip_malformed` and `--hash_seed`.
    pub config: Config,
}

impl SampleFile {
    /// Names a file of BBTools' TSV, or a `.lvd`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..Self::default() }
    }

    /// Reads all the rows, and returns them with the counts of lines read and skipped.
    pub fn read(&self, purpose: ReadFor) -> Result<(Samples, ParseStats), Error> {
        let (samples, stats) = match self.dataset_format() {
            Some(format) => self.read_dataset(format, purpose)?,
            None => self.read_tsv(purpose, |_| Ok(()))?,
        };
        if let ReadFor::Validation(training) = purpose {
            samples.check_like(training).map_err(|error| self.name_in(error))?;
        }
        Ok((samples, stats))
    }

    /// Scores the rows, and gives `each` a run of them at a time with their scores. BBTools' TSV is streamed, so
    /// memory does not grow with it.
    pub fn score(
        &self,
        net: &engine::Net,
        mut each: impl FnMut(&Samples, &[f32]) -> Result<(), Error>,
    ) -> Result<ParseStats, Error> {
        let mut rows_before = 0;
        let mut score_run = |samples: Samples| {
            if samples.is_empty() && samples.inputs() == 0 {
                // Only headers and comments have come so far.
                return Ok(());
            }
            let scores = net.score(&samples).map_err(|error| self.name_in(error.after_lines(rows_before)))?;
            rows_before += samples.len() as u64;
            each(&samples, &scores)
        };
        let (last, stats) = match self.dataset_format() {
            Some(format) => self.read_dataset(format, ReadFor::Net(net))?,
            None => self.read_tsv(ReadFor::Net(net), |reader| score_run(reader.take()))?,
        };
        score_run(last)?;
        Ok(stats)
    }

    /// Adds this file's name to an error that is about its rows, and returns any other as it is.
    pub fn name_in(&self, error: Error) -> Error {
        if error.code() == "invalid_input" {
            Error::content(name_of(self.path.as_deref()), error)
        } else {
            error
        }
    }

    fn dataset_format(&self) -> Option<Format> {
        match &self.format {
            Some(format) => Some(format.clone()),
            // The loader reads these whatever format it is given.
            None => self
                .path
                .as_deref()
                .filter(|path| is_stored_dataset(path) || is_typed_table(path))
                .map(|_| Format::Vw),
        }
    }

    fn read_dataset(&self, format: Format, purpose: ReadFor) -> Result<(Samples, ParseStats), Error> {
        let path = self.path.as_deref().unwrap_or(Path::new("/dev/stdin"));
        let dataset = Loader::new([path], format)?.with_config(self.config.clone()).load()?;
        let samples = purpose.samples_of(&dataset).map_err(|error| self.name_in(error))?;
        Ok((samples, dataset.parse_stats().clone()))
    }

    /// Reads BBTools' TSV. After each piece, `after_piece` may take the rows so far. The rest are returned.
    fn read_tsv(
        &self,
        purpose: ReadFor,
        mut after_piece: impl FnMut(&mut TsvReader) -> Result<(), Error>,
    ) -> Result<(Samples, ParseStats), Error> {
        let name = name_of(self.path.as_deref());
        let mut text = TextInput::text_of(self.path.as_deref()).map_err(Error::io(name))?;
        let mut reader = purpose.tsv_reader(&self.config);
        let mut piece = vec![0; CHUNK];
        loop {
            match text.read(&mut piece) {
                Ok(0) => return reader.finish().map_err(|error| Error::content(name, error)),
                Ok(count) => reader.push(&piece[..count]).map_err(|error| Error::content(name, error))?,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::io(name)(error)),
            }
            after_piece(&mut reader)?;
        }
    }
}

/// Loads a net's file. Of a file that starts as no net or model does, only the start is read.
pub(super) fn load(path: &Path) -> Result<engine::Net, Error> {
    let text = TextInput::text_of(Some(path)).map_err(Error::io(path))?.take(MAX_NET_FILE_BYTES as u64 + 1);
    let may_be_net =
        |start: &[u8]| start.trim_ascii_start().starts_with(b"#") || ModelFormat::of(start).is_some();
    let bytes = read_if(text, may_be_net).map_err(Error::io(path))?;
    if bytes.len() > MAX_NET_FILE_BYTES {
        let fault = Fault::TooLarge { what: "the file's size in bytes", limit: MAX_NET_FILE_BYTES };
        return Err(Error::content(path, Error::from(fault)));
    }
    engine::Net::load(&bytes, best_level()).map_err(|error| Error::content(path, error))
}

//! A file that is replaced whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::write::GzEncoder;
use leveret_core::{Error, Sink};

use super::destination;

/// A file that is being written. Until [`Self::commit`], a file of the same name stays as it was. A device or a pipe
/// is written as it goes.
pub struct Output {
    path: PathBuf,
    target: Target,
    /// The bytes that have been written and not yet passed on.
    pending: Vec<u8>,
    compression: Option<Compression>,
    /// Whether it has been flushed.
    is_begun: bool,
}

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zstd,
}

enum Target {
    File(AtomicWriteFile),
    Stream(Box<dyn Write + Send>),
}

impl Output {
    /// Starts a file. It fails now, and not after a long run, if the file cannot be written.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let target = Target::open(path).map_err(Error::io(path))?;
        Ok(Self { path: path.into(), target, pending: Vec::new(), compression: None, is_begun: false })
    }

    /// [`Self::create`] for text, which is compressed if the name ends in `.gz` or `.zst`.
    pub fn create_text(path: &Path) -> Result<Self, Error> {
        Ok(Self { compression: Compression::of(path), ..Self::create(path)? })
    }

    /// Lets no more users at the file than may use `source`, of which it will hold a copy.
    pub fn restrict_to(&self, source: &Path) -> Result<(), Error> {
        match &self.target {
            Target::File(file) if source.is_file() => {
                destination::restrict(file, source).map_err(Error::io(&self.path))
            }
            _ => Ok(()),
        }
    }

    /// The one spelling of the file that `path` leads to, even if that is yet to be made. A stream has none.
    #[doc(hidden)]
    pub fn file_behind(path: &Path) -> Option<PathBuf> {
        destination::resolve(path).ok().filter(|_| !Self::is_stream(path))
    }

    /// Whether `path` names something that cannot be replaced, such as a pipe or a terminal.
    pub fn is_stream(path: &Path) -> bool {
        matches!(path.to_str(), Some("-" | "stdout" | "/dev/stdout" | "/dev/stderr"))
            || destination::resolve(path).is_ok_and(|path| destination::is_descriptor(&path))
            || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
    }

    /// Adds what `fill` appends to a buffer.
    #[inline]
    pub fn write_with(&mut self, fill: impl FnOnce(&mut Vec<u8>)) -> Result<(), Error> {
        fill(&mut self.pending);
        if self.pending.len() >= 1 << 16 { self.flush() } else { Ok(()) }
    }

    /// Adds bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_with(|pending| pending.extend_from_slice(bytes))
    }

    /// Passes on what has been written, so that a reader at the other end of a pipe has it.
    pub fn flush(&mut self) -> Result<(), Error> {
        let target: &mut dyn Write = match &mut self.target {
            Target::File(file) => file,
            Target::Stream(stream) => stream,
        };
        let written = match self.compression {
            // Even an empty text needs a header, but only one.
            Some(compression) if !self.pending.is_empty() || !self.is_begun => {
                compression.write(&self.pending, target)
            }
            _ => target.write_all(&self.pending),
        };
        written.and_then(|()| target.flush()).map_err(Error::io(&self.path))?;
        self.is_begun = true;
        self.pending.clear();
        Ok(())
    }

    /// Puts the file in its place.
    pub fn commit(mut self) -> Result<(), Error> {
        self.flush()?;
        match self.target {
            Target::File(file) => file.commit().map_err(Error::io(&self.path)),
            Target::Stream(_) => Ok(()),
        }
    }

    /// Adds all that `produce` gives to its sink, and returns its result.
    #[doc(hidden)]
    pub fn write_from<R>(&mut self, produce: impl FnOnce(Sink) -> R) -> Result<R, Error> {
        let mut written = Ok(());
        let result = produce(&mut |piece| {
            if written.is_ok() {
                written = self.write(piece);
            }
        });
        written.map(|()| result)
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        Ok(match path.to_str() {
            Some("-" | "stdout" | "/dev/stdout") => Self::Stream(Box::new(io::stdout())),
            Some("/dev/stderr") => Self::Stream(Box::new(io::stderr())),
            _ if Output::is_stream(path) => {
                Self::Stream(Box::new(OpenOptions::new().append(true).open(path)?))
            }
            _ => {
                // A link stays, and the file behind it is replaced.
                let path = destination::resolve(path)?;
                let file = AtomicWriteFile::open(&path)?;
                destination::check_replaceable(&path, &file)?;
                Self::File(file)
            }
        })
    }
}

impl Compression {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// Writes a member of gzip or a frame of zstd. Readers take several in a row for one.
    fn write(self, bytes: &[u8], target: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Gzip => {
                let mut encoder = GzEncoder::new(target, flate2::Compression::default());
                encoder.write_all(bytes)?;
                encoder.try_finish()
            }
            Self::Zstd => zstd::stream::copy_encode(bytes, target, zstd::DEFAULT_COMPRESSION_LEVEL),
        }
    }
}

//! A file that is replaced whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use leveret_core::{Error, Sink};

/// A file that is being written. Until [`Self::commit`], a file of the same name stays as it was. A device or a pipe
/// is written as it goes.
pub struct Output {
    path: PathBuf,
    target: Target,
    /// The bytes that have been written and not yet passed on.
    pending: Vec<u8>,
}

enum Target {
    File(AtomicWriteFile),
    Stream(Box<dyn Write + Send>),
}

impl Output {
    /// Starts a file. It fails now, and not after a long run, if the file cannot be written.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let target = match path.to_str() {
            Some("-" | "stdout" | "/dev/stdout") => Ok(Target::Stream(Box::new(io::stdout()))),
            Some("/dev/stderr") => Ok(Target::Stream(Box::new(io::stderr()))),
            _ if Self::is_stream(path) => {
                OpenOptions::new().append(true).open(path).map(|file| Target::Stream(Box::new(file)))
            }
            // A link stays, and the file behind it is replaced.
            _ => behind_links(path).and_then(AtomicWriteFile::open).map(Target::File),
        };
        Ok(Self { path: path.into(), target: target.map_err(Error::io(path))?, pending: Vec::new() })
    }

    /// Whether `path` names something that cannot be replaced, such as a pipe or a terminal.
    pub fn is_stream(path: &Path) -> bool {
        matches!(path.to_str(), Some("-" | "stdout" | "/dev/stdout" | "/dev/stderr"))
            || path.starts_with("/dev/fd")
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
        target.write_all(&self.pending).and_then(|()| target.flush()).map_err(Error::io(&self.path))?;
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

/// The file that a name leads to, even if it is yet to be made.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Err(error), Ok(target)) if error.kind() == io::ErrorKind::NotFound => {
            behind_links(&path.with_file_name(target))
        }
        (Err(error), Ok(_)) => Err(error),
        (found, _) => Ok(found.unwrap_or_else(|_| path.into())),
    }
}

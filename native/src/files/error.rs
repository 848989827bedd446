//! An error with the file that it concerns.

use std::io;
use std::path::{Path, PathBuf};

use leveret_core::ConfigError;
use leveret_core::parallel::JobError;

/// Why a call that uses files failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The flags are at fault, or memory ran out.
    #[error(transparent)]
    Learner(#[from] leveret_core::Error),
    /// What a file holds is at fault.
    #[error("{}: {error}", path.display())]
    Content {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        error: leveret_core::Error,
    },
    /// A file could not be read or written.
    #[error("{}: {error}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
    /// A thread or another node is at fault.
    #[error(transparent)]
    Job(#[from] JobError),
    /// The GPU is at fault.
    #[cfg(feature = "gpu")]
    #[error(transparent)]
    Gpu(leveret_gpu::Error),
}

#[cfg(feature = "gpu")]
impl From<leveret_gpu::Error> for Error {
    fn from(error: leveret_gpu::Error) -> Self {
        match error {
            leveret_gpu::Error::Engine(error) => Self::Learner(error),
            error => Self::Gpu(error),
        }
    }
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        Self::Learner(error.into())
    }
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io { path: path.into(), error }
    }

    /// The same error in a text that has `lines` more lines before it, unless it has been placed in a file.
    pub(crate) fn after_lines(self, lines: u64) -> Self {
        match self {
            Self::Learner(error) => Self::Learner(error.after_lines(lines)),
            other => other,
        }
    }

    /// Blames `path` for a fault in the input that names no file yet.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        use leveret_core::Error::{File, Input};
        match self {
            Self::Learner(error @ (Input { .. } | File(_))) => Self::Content { path: path.into(), error },
            other => other,
        }
    }
}

/// What errors call an input: its path, or without one, standard input.
pub fn name_of(path: Option<&Path>) -> &Path {
    path.unwrap_or(Path::new("standard input"))
}

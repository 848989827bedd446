//! Training on logs of any size, and models and predictions as files.

pub(crate) mod by_id;
mod cache;
pub(crate) mod data;
pub(crate) mod net;
mod output;
mod pipeline;
mod source;
mod training;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, io};

use leveret_core::{Config, Learner, ModelFormat};

pub use output::Output;
pub use training::{Data, Listener, Silent, train};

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
}

impl Error {
    fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io { path: path.into(), error }
    }

    /// The same error in a text that has `lines` more lines before it, unless it has been placed in a file.
    fn after_lines(self, lines: u64) -> Self {
        match self {
            Self::Learner(error) => Self::Learner(error.after_lines(lines)),
            other => other,
        }
    }

    /// Blames `path` for a fault in the input that names no file yet.
    fn in_file(self, path: &Path) -> Self {
        use leveret_core::Error::{File, Input};
        match self {
            Self::Learner(error @ (Input { .. } | File(_))) => Self::Content { path: path.into(), error },
            other => other,
        }
    }
}

/// Loads a model of either format, with the options in `given` laid over its own.
pub fn load_model(path: &Path, given: &Config) -> Result<Learner, Error> {
    let bytes = fs::read(path).map_err(Error::io(path))?;
    Learner::load_any(&bytes, given, crate::best_level()).map_err(|error| Error::from(error).in_file(path))
}

/// The format that a model gets under this name: ours for `.lvr`, and otherwise Vowpal Wabbit's.
pub fn format_for(path: &Path) -> ModelFormat {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("lvr") => ModelFormat::Lvr,
        _ => ModelFormat::VowpalWabbit,
    }
}

/// Whether the file is a `.lvd` dataset, by how it starts.
pub fn is_stored_dataset(path: &Path) -> bool {
    cache::StoredDataset::is_at(path)
}

fn threads_or_all(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

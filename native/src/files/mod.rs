//! Training on logs of any size, and models and predictions as files.

pub(crate) mod by_id;
mod cache;
pub(crate) mod data;
mod log;
pub(crate) mod net;
mod output;
mod pipeline;
mod rewards;
mod source;
mod stoppable;
mod training;

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, io};

use leveret_core::parallel::JobError;
use leveret_core::{Config, ConfigError, Learner, ModelFormat};

use crate::parallel::Threads;

pub use log::Data;
pub(crate) use log::{Log, Piece};
pub use output::Output;
pub use rewards::{JoinCounts, RewardJoin};
pub use training::{Listener, Silent, train};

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

/// Loads a model of either format, with the options in `given` laid over its own.
pub fn load_model(path: &Path, given: &Config) -> Result<Learner, Error> {
    let file = fs::File::open(path).map_err(Error::io(path))?;
    let bytes = read_if(file, |start| ModelFormat::of(start).is_some()).map_err(Error::io(path))?;
    Learner::load_any(&bytes, given, crate::best_level()).map_err(|error| Error::from(error).in_file(path))
}

/// Averages models of either format. `base` is one that they all started from, whose events then count once.
pub fn merge_models(paths: &[PathBuf], base: Option<&Path>, given: &Config) -> Result<Learner, Error> {
    let base = base.map(|path| load_model(path, given)).transpose()?;
    let load = |index: usize| load_model(&paths[index], given);
    let blame = |index: usize, error| Error::Content { path: paths[index].clone(), error };
    Learner::merge(&mut Threads::default(), (paths.len(), base.as_ref()), load, blame)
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

/// The file of this name, or else those that it matches as a pattern such as `part-*.vw`, in the order of their names.
pub fn matching(pattern: &Path) -> Result<Vec<PathBuf>, Error> {
    let Err(error) = fs::metadata(pattern) else { return Ok(vec![pattern.into()]) };
    let matches = pattern.to_str().and_then(|pattern| glob::glob(pattern).ok()).into_iter().flatten();
    match matches.collect::<Result<Vec<_>, _>>() {
        Ok(paths) if paths.is_empty() => Err(Error::io(pattern)(error)),
        Ok(paths) => Ok(paths),
        Err(error) => Err(Error::Io { path: error.path().into(), error: error.into() }),
    }
}

/// All the bytes, or only the first if they are not `wanted`. A wrong name may be that of a huge log.
fn read_if(mut file: impl Read, wanted: impl Fn(&[u8]) -> bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.by_ref().take(4096).read_to_end(&mut bytes)?;
    if wanted(&bytes) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn threads_or_all(threads: Option<NonZeroUsize>) -> usize {
    const MOST: usize = 1024;
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MOST)
}

/// The files that each name or pattern stands for, one after another.
fn all_matching(patterns: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<PathBuf>, Error> {
    let files: Result<Vec<_>, _> = patterns.into_iter().map(|pattern| matching(pattern.as_ref())).collect();
    Ok(files?.concat())
}

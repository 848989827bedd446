//! Reading logs of any size, and writing files whole or not at all.

pub(crate) mod cache;
mod destination;
pub(crate) mod folder;
mod gzip;
mod kind;
mod log;
pub(crate) mod models;
mod output;
pub(crate) mod parsing;
pub(crate) mod pipeline;
pub(crate) mod source;
#[cfg(feature = "parquet")]
pub(crate) mod table;

use std::fs;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use leveret_core::Error;
use leveret_core::format::ActionTable;

pub use kind::is_typed_table;
pub use log::InputSpec;
#[cfg(feature = "parquet")]
pub(crate) use log::NO_ROW;
pub(crate) use log::{LogNeeds, LogReader, log_format, no_event_fault};
pub use models::{format_for, load_model};
pub use output::Output;

/// What errors call an input: its path, or without one, standard input.
pub fn name_of(path: Option<&Path>) -> &Path {
    path.unwrap_or(Path::new("standard input"))
}

/// All of a text file, which may be compressed or in UTF-16, as UTF-8.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    source::TextInput::text_of(Some(path))
        .and_then(|mut file| file.read_to_end(&mut text))
        .map_err(Error::io(path))?;
    Ok(text)
}

/// A table of actions, in CSV, Parquet or Arrow.
pub fn open_actions(path: &Path) -> Result<Arc<dyn ActionTable>, Error> {
    #[cfg(feature = "parquet")]
    if is_typed_table(path) {
        return Ok(Arc::new(table::Table::open(path)?));
    }
    Ok(Arc::new(read_text(path)?))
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
        Err(error) => Err(Error::Io { path: error.path().into(), error: std::io::Error::from(error).into() }),
    }
}

/// The number of threads to use: those asked for, or one for each core.
pub(crate) fn threads_or_all(threads: Option<NonZeroUsize>) -> usize {
    const MOST: usize = 1024;
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MOST)
}

/// The files that each name or pattern stands for, one after another.
pub(crate) fn all_matching(
    patterns: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for pattern in patterns {
        files.extend(matching(pattern.as_ref())?);
    }
    Ok(files)
}

//! A folder of part files, which is one table.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::{fs, io};

use leveret_core::{Error, Fault};

/// The most folders that may be inside one another.
const MAX_DEPTH: usize = 32;

/// The files in a folder and in those inside it, in the order of their names and of the numbers in those. Names that start
/// with `_` or `.` are passed over, as Spark does. Any other path is its own only part.
pub(crate) fn parts_of(path: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut parts = Vec::new();
    add_parts(path, 0, &mut parts)?;
    if parts.is_empty() {
        return Err(Error::content(path, Fault::Empty("the folder has no Parquet or Arrow file")));
    }
    Ok(parts)
}

fn add_parts(path: &Path, depth: usize, parts: &mut Vec<PathBuf>) -> Result<(), Error> {
    if !path.is_dir() {
        parts.push(path.into());
        return Ok(());
    }
    if depth == MAX_DEPTH {
        return Err(Error::content(
            path,
            Fault::TooLarge { what: "the nesting of folders", limit: MAX_DEPTH },
        ));
    }
    if ["_delta_log", ".hoodie"].iter().any(|name| path.join(name).is_dir()) {
        let why = "the files of a Delta Lake or Hudi table include rows that it has replaced; export it as plain Parquet";
        return Err(Error::content(path, Fault::Structure(why)));
    }
    let names = fs::read_dir(path)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>());
    let mut names: Vec<_> = names.map_err(Error::io(path))?;
    names.retain(|name| !matches!(name.as_encoded_bytes(), [b'_' | b'.', ..]));
    names.sort_by(|one, other| {
        in_natural_order(one.as_encoded_bytes(), other.as_encoded_bytes()).then(one.cmp(other))
    });
    names.iter().try_for_each(|name| add_parts(&path.join(name), depth + 1, parts))
}

/// Compares names so that `part-2` comes before `part-10`.
fn in_natural_order(one: &[u8], other: &[u8]) -> Ordering {
    fn keys(name: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
        name.chunk_by(|byte, next| byte.is_ascii_digit() == next.is_ascii_digit()).map(|run| {
            let digits = &run[run.iter().take_while(|byte| **byte == b'0').count()..];
            if run[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, run) }
        })
    }
    keys(one).cmp(keys(other))
}

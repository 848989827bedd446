//! The names of a command's files, and the rule that none has two parts.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use leveret::files::Output;
use same_file::Handle;

/// Refuses two flags that name one file, or one that names the file on standard input. Only a model may replace
/// the one that it started from.
pub fn check_distinct(parts: &[(&str, Option<&Path>)]) -> Result<()> {
    let files: Vec<_> =
        parts.iter().filter_map(|&(flag, path)| Some((flag, path?, resolve(path?)?))).collect();
    let piped = Handle::stdin().ok();
    for (at, (flag, path, file)) in files.iter().enumerate() {
        let same =
            files[..at].iter().find(|(other, _, same)| same == file && (*other, *flag) != ("-i", "-f"));
        let is_output =
            !matches!(*flag, "-d" | "-i" | "an input" | "--validate" | "--multislot" | "--secret_file");
        let is_piped =
            is_output && file.is_file() && Handle::from_path(file).is_ok_and(|it| Some(it) == piped);
        if let Some(other) = same.map(|(other, ..)| *other).or(is_piped.then_some("standard input")) {
            bail!("{other} and {flag} name the same file, {}, which would be overwritten", path.display());
        }
    }
    Ok(())
}

/// `None` for `-`, which is standard input.
pub fn input(path: &Option<PathBuf>) -> Option<&Path> {
    path.as_deref().filter(|path| *path != Path::new("-"))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The one spelling of a file's name, even if the file is yet to be made. A stream has none.
fn resolve(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(Some(path).filter(|path| !Output::is_stream(path))?).ok()?;
    let to_be_made = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(to_be_made)
}

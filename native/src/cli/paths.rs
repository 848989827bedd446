//! The names of a command's files, and the rule that none has two parts.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use leveret::files::Output;
use same_file::Handle;

/// The flags whose files are only read.
const INPUTS: [&str; 6] = ["-d", "-i", "an input", "--validate", "--multislot", "--secret_file"];

/// Refuses two flags that name one file, or one that names the file on standard input. Only a model may replace
/// the one that it started from.
pub fn check_distinct(parts: &[(&str, Option<&Path>)]) -> Result<()> {
    let mut earlier: Vec<(&str, PathBuf)> = Vec::new();
    for &(flag, path) in parts {
        let Some(path) = path else { continue };
        let Some(file) = Output::file_behind(path) else { continue };
        let same = earlier.iter().find(|(other, same)| *same == file && !(*other == "-i" && flag == "-f"));
        let other = match same {
            Some((other, _)) => Some(*other),
            None if !INPUTS.contains(&flag) && is_standard_input(&file) => Some("standard input"),
            None => None,
        };
        if let Some(other) = other {
            bail!("{other} and {flag} name the same file, {}, which would be overwritten", path.display());
        }
        earlier.push((flag, file));
    }
    Ok(())
}

/// The path of an input, or `None` for `-`, which is standard input.
pub fn input(path: &Option<PathBuf>) -> Option<&Path> {
    path.as_deref().filter(|path| *path != Path::new("-"))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn is_standard_input(file: &Path) -> bool {
    file.is_file()
        && matches!((Handle::from_path(file), Handle::stdin()), (Ok(file), Ok(stdin)) if file == stdin)
}

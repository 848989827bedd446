//! `leveret convert` and `leveret inspect` on events.

use std::path::Path;

use anyhow::Result;
use leveret::Config;
use leveret::data::{DataFile, FileSummary};
use leveret::engine::ParseStats;
use serde_json::json;

use crate::cli::formats::FormatFlags;
use crate::cli::models::{Convert, Facts};
use crate::cli::paths::check_distinct;

/// Writes the events of `-d` to `output`.
pub fn convert(arguments: &Convert, output: &Path, config: &Config) -> Result<()> {
    let path = crate::cli::paths::input(&arguments.data);
    check_distinct(&[("-d", path), ("--multislot", arguments.format.schema_path()), ("-o", Some(output))])?;
    let mut file = DataFile::new(path, arguments.format.format(config)?);
    file.config = config.clone();
    file.threads = arguments.threads;
    warn_of_skipped(&file.convert(output)?);
    Ok(())
}

/// What `leveret inspect` prints of a file of events.
pub fn describe(path: &Path, flags: &FormatFlags, config: &Config) -> Result<Facts> {
    let mut file = DataFile::new(Some(path), flags.format(config)?);
    file.config = config.clone();
    let FileSummary { shape, counts, input, .. } = file.summarize()?;
    warn_of_skipped(&input);
    Ok(vec![
        ("kind", json!("dataset")),
        ("shape", json!(shape.name())),
        ("rows", json!(counts.rows)),
        ("columns", json!(counts.columns)),
        ("nonzeros", json!(counts.nonzeros)),
        ("groups", json!(counts.groups)),
    ])
}

/// Prints a warning if malformed events were skipped.
pub fn warn_of_skipped(input: &ParseStats) {
    if input.malformed == 0 {
        return;
    }
    let mut warning = format!("warning: malformed events skipped: {}", input.malformed);
    if let Some(first) = &input.first_malformed {
        warning += &format!("; the first is on {first}");
    }
    crate::cli::terminal::tell(&warning);
}

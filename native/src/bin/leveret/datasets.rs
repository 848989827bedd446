//! `leveret convert` and `leveret inspect` on events.

use std::path::Path;

use anyhow::Result;
use leveret::data::{DataStream, DataWriter, Reader, Summary};
use leveret::engine::ParseStats;
use leveret::{Config, files};
use serde_json::json;

use crate::formats::FormatFlags;
use crate::models::{Convert, Facts};
use crate::paths::check_distinct;

pub fn convert(arguments: &Convert, output: &Path, config: &Config) -> Result<()> {
    let path = crate::paths::input(&arguments.data);
    check_distinct(&[
        ("-d", path),
        ("--multislot", arguments.format.schema().as_deref()),
        ("-o", Some(output)),
    ])?;
    let mut reader = Reader::new(arguments.format.format(config)?, config, leveret::best_level());
    if DataWriter::writes_text(output) {
        reader = reader.keeping_names();
    }
    let stream = DataStream::open(path, reader.clone(), arguments.threads)?;
    let (mut writer, mut events) = (DataWriter::create(output, stream.reading(), config)?, 0);
    let input = stream.for_each(|batch, parsed| {
        events += batch.len();
        writer.add(batch, parsed)
    })?;
    if events == 0 {
        let path = files::name_of(path);
        Err(files::Error::content(path, reader.no_event_fault(&input).at(1)))?;
    }
    writer.finish()?.commit()?;
    warn_of_skipped(&input);
    Ok(())
}

pub fn describe(path: &Path, flags: &FormatFlags, config: &Config) -> Result<Facts> {
    let reader = Reader::new(flags.format(config)?, config, leveret::best_level());
    let (stream, mut summary) = (DataStream::open(Some(path), reader, None)?, Summary::default());
    let shape = stream.reading().shape;
    let input = stream.for_each(|batch, _| {
        summary.add(batch);
        Ok(())
    })?;
    warn_of_skipped(&input);
    Ok(vec![
        ("kind", json!("dataset")),
        ("shape", json!(shape.name())),
        ("rows", json!(summary.rows)),
        ("columns", json!(summary.columns)),
        ("nonzeros", json!(summary.nonzeros)),
        ("groups", json!(summary.groups)),
    ])
}

pub fn warn_of_skipped(input: &ParseStats) {
    if input.malformed > 0 {
        let first = input.first_malformed.as_ref().map(|error| format!("; the first is on {error}"));
        crate::terminal::tell(&format!(
            "warning: malformed events skipped: {}{}",
            input.malformed,
            first.unwrap_or_default()
        ));
    }
}

//! `leveret convert` and `leveret inspect`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use leveret::engine::Batch;
use leveret::files::{self, Dataset, Output};
use leveret::{Config, ModelFormat};
use serde_json::{Value, json};

use crate::arguments::{Convert, Format, Inspect};

pub fn convert(arguments: &Convert, config: &Config) -> Result<()> {
    let learner = files::load_model(&arguments.input, config)?;
    let mut output = Output::create(&arguments.output)?;
    output.write_model(&learner, files::format_for(&arguments.output), &learner.predict_state())?;
    Ok(output.commit()?)
}

pub fn inspect(arguments: &Inspect) -> Result<()> {
    let (path, mut start) = (&arguments.file, Vec::new());
    let read = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
    read.map_err(|error| files::Error::Io { path: path.clone(), error })?;
    let facts = if Dataset::starts(&start) {
        describe_dataset(path)?
    } else {
        describe_model(path, ModelFormat::of(&start))?
    };
    let text = match arguments.format {
        Format::Json => Value::from_iter(facts).to_string(),
        Format::Text => {
            let line = |(name, value): (&str, Value)| {
                format!(
                    "{:<16}{}",
                    name.replace('_', " "),
                    value.as_str().map_or_else(|| value.to_string(), Into::into)
                )
            };
            facts.into_iter().map(line).collect::<Vec<_>>().join("\n")
        }
    };
    writeln!(io::stdout(), "{text}").context("standard output is closed")
}

type Facts = Vec<(&'static str, Value)>;

fn describe_model(path: &Path, format: Option<ModelFormat>) -> Result<Facts> {
    let learner = files::load_model(path, &Config::default())?;
    Ok(vec![
        ("kind", json!("model")),
        ("format", json!(if format == Some(ModelFormat::Lvr) { "lvr" } else { "vw" })),
        ("options", json!(learner.config().to_string())),
        ("bits", json!(learner.config().bits())),
        ("weights_in_use", json!(learner.weights_in_use())),
        ("events", json!(learner.totals().events)),
        ("average_loss", json!(learner.totals().average_loss())),
    ])
}

fn describe_dataset(path: &Path) -> Result<Facts> {
    let (mut dataset, mut batch) = (Dataset::open(path)?, Batch::default());
    let (mut rows, mut columns, mut nonzeros, mut groups) = (0, 0, 0, 0);
    while dataset.next_batch(&mut batch)?.is_some() {
        columns = batch.indices().iter().map(|index| u64::from(*index) + 1).fold(columns, u64::max);
        (rows, nonzeros, groups) =
            (rows + batch.rows().len(), nonzeros + batch.indices().len(), groups + batch.len());
    }
    Ok(vec![
        ("kind", json!("dataset")),
        ("rows", json!(rows)),
        ("columns", json!(columns)),
        ("nonzeros", json!(nonzeros)),
        ("groups", json!(groups)),
    ])
}

//! `leveret convert`, `leveret merge` and `leveret inspect`.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use leveret::{Config, Error, Learner, ModelFormat, Net};
use serde_json::{Value, json};

use crate::cli::arguments::Format;
use crate::cli::datasets;
use crate::cli::formats::FormatFlags;
use crate::cli::paths::check_distinct;

#[derive(Args)]
pub struct Merge {
    /// Models of either format, with the same learner and features
    #[arg(value_name = "MODEL", required = true)]
    pub models: Vec<PathBuf>,
    /// The model to write: in Leveret's format if FILE ends in .lvr, or else in Vowpal Wabbit's
    #[arg(short = 'f', long = "final_regressor", short_alias = 'o', alias = "output", value_name = "FILE")]
    pub output: PathBuf,
    /// A model that all of them started from, whose events then count once
    #[arg(long, value_name = "FILE")]
    pub base: Option<PathBuf>,
}

#[derive(Args)]
pub struct Convert {
    /// The model to read
    #[arg(short, long = "initial_regressor", value_name = "FILE", requires = "output")]
    pub input: Option<PathBuf>,
    /// The model to write: in Leveret's format if FILE ends in .lvr, or else in Vowpal Wabbit's
    #[arg(short = 'f', long = "final_regressor", value_name = "FILE", requires = "input")]
    pub output: Option<PathBuf>,

    /// The events to read (default: standard input)
    #[arg(short, long, value_name = "FILE", conflicts_with = "input")]
    pub data: Option<PathBuf>,
    /// The events to write: FILE ends in .lvd, or for Vowpal Wabbit's text in .vw
    #[arg(short = 'o', long = "output", value_name = "FILE", conflicts_with = "input")]
    pub data_output: Option<PathBuf>,
    /// Threads to parse on (default: all cores)
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub format: FormatFlags,
}

#[derive(Args)]
pub struct Inspect {
    /// A model of either format, or events in any
    pub file: PathBuf,
    #[command(flatten)]
    pub data_format: FormatFlags,
    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

pub fn convert(arguments: &Convert, config: &Config) -> Result<()> {
    let (input, path) = match (&arguments.input, &arguments.output, &arguments.data_output) {
        (Some(input), Some(path), _) => (input, path),
        (.., Some(path)) => return datasets::convert(arguments, path, config),
        _ => bail!("convert needs -i and -f for a model, or -d and -o for events"),
    };
    if Net::is_start_of_file(&start_of(input)?) {
        let mut net = Net::open(input)?;
        if config.predict_only_model {
            net.forget_run();
        }
        return Ok(net.save_to(path)?);
    }
    Ok(Learner::open_with(input, config)?.save_to(path)?)
}

pub fn merge(arguments: &Merge, config: &Config) -> Result<()> {
    for model in &arguments.models {
        check_distinct(&[("an input", Some(model)), ("-f", Some(&arguments.output))])?;
    }
    let merged = Learner::merge_files(&arguments.models, arguments.base.as_deref(), config)?;
    Ok(merged.save_to(&arguments.output)?)
}

pub fn inspect(arguments: &Inspect, config: &Config) -> Result<()> {
    let path = &arguments.file;
    let start = start_of(path)?;
    let facts = match ModelFormat::of(&start) {
        _ if Net::is_start_of_file(&start) => crate::cli::net::describe(&Net::open(path)?),
        None => datasets::describe(path, &arguments.data_format, config)?,
        format => describe_model(path, format)?,
    };
    let text = match arguments.format {
        Format::Json => Value::from_iter(facts).to_string(),
        Format::Text => {
            facts.iter().map(|(name, value)| fact_line(name, value)).collect::<Vec<_>>().join("\n")
        }
    };
    crate::cli::terminal::print(text + "\n")
}

fn fact_line(name: &str, value: &Value) -> String {
    let name = name.replace('_', " ");
    match value {
        Value::String(text) => format!("{name:<16}{text}"),
        value => format!("{name:<16}{value}"),
    }
}

/// The first bytes of a file, or none of a pipe, which a look would use up.
fn start_of(path: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(16).read_to_end(&mut start));
        read.map_err(Error::io(path))?;
    }
    Ok(start)
}

/// What `inspect` says of a file, as names and values in the order in which they are printed.
pub type Facts = Vec<(&'static str, Value)>;

fn describe_model(path: &Path, format: Option<ModelFormat>) -> Result<Facts> {
    let learner = Learner::open(path)?;
    Ok(vec![
        ("kind", json!("model")),
        ("format", json!(if format == Some(ModelFormat::Lvr) { "lvr" } else { "vw" })),
        ("options", json!(learner.config().to_string())),
        ("bits", json!(learner.config().bits())),
        ("weights_in_use", json!(learner.engine().weights_in_use())),
        ("events", json!(learner.totals().events)),
        ("average_loss", json!(learner.totals().average_loss())),
    ])
}

//! `leveret explain`: which fields matter to a model, and what it prefers for whom.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use leveret::{Config, explain, files};

use crate::cli::arguments::Format;
use crate::cli::eval::load_model;
use crate::cli::formats::FormatFlags;

#[derive(Args)]
#[command(rename_all = "snake_case")]
pub struct Explain {
    /// A bandit's model
    #[arg(short = 'i', long = "initial_regressor", value_name = "MODEL")]
    model: PathBuf,
    /// Events as it meets them, with or without outcomes (default: standard input)
    #[arg(short, long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// A CSV table with the features of the actions that --action names
    #[arg(long, value_name = "FILE")]
    actions: Option<PathBuf>,
    /// How to print the explanation
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Threads to parse on, which never change a result (default: all cores)
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    data_format: FormatFlags,
}

pub fn explain(arguments: &Explain, config: &Config) -> Result<()> {
    let mut model = load_model(&arguments.model, config)?;
    if let Some(path) = &arguments.actions {
        let table = files::read_text(path)?;
        model
            .set_actions(table, arguments.data_format.action_column())
            .map_err(|error| error.in_file(path))?;
    }
    let format = arguments.data_format.format(config)?;
    let explanation =
        explain::explain_file(&model, crate::cli::paths::input(&arguments.data), &format, arguments.threads)?;
    crate::cli::terminal::print(match arguments.format {
        Format::Json => serde_json::to_string(&explanation)? + "\n",
        Format::Text => explain::summary(&explanation),
    })
}

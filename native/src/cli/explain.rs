//! `leveret explain`: which fields matter to a model, and what it prefers for whom.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use leveret::{Config, explain};

use crate::cli::arguments::Format;
use crate::cli::eval::load_model;
use crate::cli::formats::{ActionsFlag, FormatFlags};

#[derive(Args)]
#[command(rename_all = "snake_case")]
pub struct Explain {
    /// A bandit's model
    #[arg(short = 'i', long = "initial_regressor", value_name = "MODEL")]
    model: PathBuf,
    /// Events as it meets them, with or without outcomes (default: standard input)
    #[arg(short, long, value_name = "FILE")]
    data: Option<PathBuf>,
    #[command(flatten)]
    actions: ActionsFlag,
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
    let path = crate::cli::paths::input(&arguments.data);
    let offered = arguments.actions.offered(path);
    offered.give_to(&mut model, arguments.data_format.action_column())?;
    let format = offered.add_to(arguments.data_format.format(config)?);
    let explanation = explain::explain_file(&model, path, &format, arguments.threads)?;
    crate::cli::terminal::print(match arguments.format {
        Format::Json => serde_json::to_string(&explanation)? + "\n",
        Format::Text => explain::summary(&explanation),
    })
}

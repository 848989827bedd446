//! The flags of `leveret net`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use leveret::Config;
use leveret::engine::ValueKind;
use leveret::net::NetOptions;

use crate::cli::arguments::Format;
use crate::cli::formats::FormatFlags;
use crate::cli::parallel::ClusterFlags;

#[derive(Subcommand)]
pub enum NetCommand {
    /// Train a net, and keep the one that does best on the validation rows
    Train(Train),
    /// Write each row's scores
    Predict(Predict),
    /// Print a net's confusion matrix, error rates and AUC
    Eval(Eval),
}

#[derive(Args, Clone)]
#[command(rename_all = "snake_case")]
pub struct Train {
    #[command(flatten)]
    pub rows: InputFlags,
    /// Rows to validate on, in the same format (default: a share of -d)
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub validate: Option<PathBuf>,
    /// Start from this .lvr or .bbnet. With the same rows, an unfinished run in a .lvr is resumed exactly
    #[arg(short, long = "initial_regressor", value_name = "NET", help_heading = "Nets")]
    pub input: Option<PathBuf>,
    /// Save the net: as BBTools' if NET ends in .bbnet, or else as .lvr
    #[arg(short = 'f', long = "final_regressor", value_name = "NET", help_heading = "Nets")]
    pub output: Option<PathBuf>,
    /// Also save it at the first validation after each stretch of this many seconds
    #[arg(long, value_name = "SECONDS", requires = "output", help_heading = "Nets")]
    pub save_every: Option<u64>,
    /// Leave out of a .lvr what resuming needs
    #[arg(long = "predict_only_model", help_heading = "Nets")]
    _predict_only: bool,
    /// Threads to train on, which never change a result (default: all cores)
    #[arg(long, value_name = "N", help_heading = "Output", conflicts_with = "cluster")]
    pub threads: Option<NonZeroUsize>,
    /// Train on the GPU, which pays from a --batch_size of about 1000
    #[arg(long, help_heading = "Output", conflicts_with = "cluster")]
    pub gpu: bool,
    /// Print no progress and no result
    #[arg(long, help_heading = "Output")]
    pub quiet: bool,
    #[command(flatten)]
    pub report: ReportFlags,
    #[command(flatten)]
    pub options: OptionFlags<true>,
    #[command(flatten)]
    pub cluster: ClusterFlags,
}

#[derive(Args, Clone)]
#[command(rename_all = "snake_case")]
pub struct Predict {
    /// The net: .lvr or .bbnet
    #[arg(short, long = "initial_regressor", value_name = "NET")]
    pub input: PathBuf,
    /// Where to write a line for each row, with tabs between several outputs
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub predictions: PathBuf,
    /// Write 1 for a score that reaches the net's cutoff, and 0 for any other
    #[arg(long)]
    pub decisions: bool,
    #[arg(long = "quiet", hide = true)]
    _quiet: bool,
    #[command(flatten)]
    pub rows: InputFlags,
}

#[derive(Args, Clone)]
#[command(rename_all = "snake_case")]
pub struct Eval {
    /// The net: .lvr or .bbnet. Its own cutoff is used, unless a flag asks for another
    #[arg(short, long = "initial_regressor", value_name = "NET")]
    pub input: PathBuf,
    /// Save the net again, with the cutoff that was used
    #[arg(short = 'f', long = "final_regressor", value_name = "NET")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub rows: InputFlags,
    #[command(flatten)]
    pub report: ReportFlags,
    #[command(flatten)]
    pub options: OptionFlags<false>,
}

#[derive(Args, Clone)]
pub struct InputFlags {
    /// The rows: BBTools' TSV unless a flag says otherwise, or .lvd (default: standard input)
    #[arg(short, long, value_name = "FILE", help_heading = "Input")]
    pub data: Option<PathBuf>,
    /// Read Vowpal Wabbit's text. --json reads its JSON, and --skip_malformed, --hash and --hash_seed apply too
    #[arg(long, group = "source_format", help_heading = "Input")]
    pub vw: bool,
    #[command(flatten)]
    pub format: FormatFlags,
}

#[derive(Args, Clone)]
pub struct ReportFlags {
    /// How to print the result
    #[arg(long = "format", id = "print_format", value_name = "FORMAT", value_enum, default_value_t = Format::Text, help_heading = "Output")]
    pub format: Format,
    /// Write a page with the ROC curve and, of training, the learning curve
    #[arg(long = "report", value_name = "PAGE.html", help_heading = "Output")]
    pub page: Option<PathBuf>,
}

/// The engine's options: all of them for training, and otherwise those that an evaluation depends on.
#[derive(Clone)]
pub struct OptionFlags<const TRAINS: bool>(pub NetOptions);

impl<const TRAINS: bool> OptionFlags<TRAINS> {
    fn flags() -> impl Iterator<Item = leveret::engine::OptionInfo> {
        NetOptions::options()
            .into_iter()
            .filter(|option| TRAINS || ["Cutoff", "Error"].contains(&option.group))
    }
}

impl<const TRAINS: bool> Args for OptionFlags<TRAINS> {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(Self::flags().map(|option| {
            crate::cli::arguments::flag(&option).allow_negative_numbers(option.kind == ValueKind::Number)
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl<const TRAINS: bool> FromArgMatches for OptionFlags<TRAINS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(NetOptions::default());
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in Self::flags() {
            let text = match option.kind {
                ValueKind::Switch => matches.get_flag(option.name).then_some(""),
                _ => matches.get_one::<String>(option.name).map(String::as_str),
            };
            if let Some(text) = text
                && let Err(error) = self.0.set(option.name, text)
            {
                return Err(clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n")));
            }
        }
        Ok(())
    }
}

impl NetCommand {
    /// Refuses the learner's flags that do not apply here. They are taken from the command line before clap sees it.
    pub fn check_learner_flags(&self, config: &Config) -> Result<()> {
        const FOR_READING: [&str; 5] =
            ["--json", "--chain_hash", "--hash", "--hash_seed", "--skip_malformed"];
        const FOR_TRAINING: [&str; 2] = ["--learning_rate", "--predict_only_model"];
        let is_training = matches!(self, Self::Train(_));
        for flag in config.to_string().split(' ').filter(|word| word.starts_with("--")) {
            let applies = FOR_READING.contains(&flag) || (is_training && FOR_TRAINING.contains(&flag));
            if !applies {
                bail!("{flag} is not a flag of this command; `--help` lists them");
            }
        }
        Ok(())
    }
}

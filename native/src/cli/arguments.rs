//! The command line. The engine takes the learner's flags from it, and clap the rest.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use leveret::engine::{OptionInfo, PredictionForm, Use, ValueKind};
use leveret::{Config, ConfigError, ModelFormat};

use crate::cli::daemon::DaemonFlags;
use crate::cli::eval::Eval;
use crate::cli::explain::Explain;
use crate::cli::formats::{ActionsFlag, FormatFlags};
use crate::cli::join::Join;
use crate::cli::method::MethodFlags;
use crate::cli::models::{Convert, Inspect, Merge};
use crate::cli::net::NetCommand;
use crate::cli::parallel::{ParallelFlags, SpanningTree};

const EXAMPLES: &str = "\
Examples:
  leveret --cb_explore_adf -q UA -d log.vw -f model.lvr    learn a bandit from a log
  leveret -t -i model.lvr -d new.vw -p predictions.txt     predict with it
  leveret --csv --label price -d sales.csv -f model.lvr    learn from a table
  leveret eval -d new.vw -i model.lvr                      compare it with the policy that made a log
  leveret convert -i model.vw -f model.lvr                 bring over a Vowpal Wabbit model";

/// The flags of a run that name one file.
const FILE_FLAGS: [&str; 9] = [
    "data",
    "actions",
    "cache_file",
    "initial_regressor",
    "final_regressor",
    "readable_model",
    "invert_hash",
    "predictions",
    "raw_predictions",
];

/// Contextual bandits and online learning, with Vowpal Wabbit's flags, data and models
#[derive(Parser)]
#[command(name = "leveret", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the script by which a shell completes these commands and flags
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Rewrite a model (-i, -f) or events (-d, -o) in another format. Learner flags, such as --predict_only_model, apply
    Convert(Convert),
    /// Estimate what models (-i) or flags (--policy) would have earned on a log, and compare them with its policy
    Eval(Eval),
    /// Say which fields matter to a bandit's model, and which actions it prefers for whom
    Explain(Explain),
    /// Describe a model or a dataset
    Inspect(Inspect),
    /// Join rewards to logged decisions, or merge the MultiSlot lines of each instance id
    Join(Join),
    /// Train, use or judge a dense net
    #[command(subcommand)]
    Net(Box<NetCommand>),
    /// Make one model of several that have learned from different events
    Merge(Merge),
    /// Serve bandits over HTTP, and store every decision and reward
    #[cfg(feature = "server")]
    Serve(Box<crate::cli::serve::Serve>),
    /// Introduce the nodes of --span_server jobs to each other, Leveret's or Vowpal Wabbit's
    SpanningTree(SpanningTree),
}

#[derive(Args, Clone)]
#[command(rename_all = "snake_case")]
pub struct Run {
    /// The same as -d
    #[arg(value_name = "DATA", conflicts_with = "data")]
    pub positional_data: Option<PathBuf>,

    /// The events: text, which may be gzipped or in zstd; .lvd; or Parquet, Arrow or a folder of those (default: standard input)
    #[arg(short, long, value_name = "FILE", help_heading = "Input")]
    pub data: Option<PathBuf>,
    #[command(flatten)]
    pub format: FormatFlags,
    #[command(flatten)]
    pub actions: ActionsFlag,
    /// Keep the parsed events in FILE.cache, for later passes and runs
    #[arg(short, long, help_heading = "Input")]
    pub cache: bool,
    /// Keep them in this file
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub cache_file: Option<PathBuf>,
    /// Rebuild the cache even if it is up to date
    #[arg(short, long, help_heading = "Input")]
    pub kill_cache: bool,
    /// Without -d, read nothing: only load and save
    #[arg(long, help_heading = "Input")]
    pub no_stdin: bool,
    /// Threads to parse and learn on, which never change a result (default: all cores)
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub threads: Option<NonZeroUsize>,

    /// Start from this model, of Leveret or of Vowpal Wabbit
    #[arg(short, long, value_name = "FILE", help_heading = "Models")]
    pub initial_regressor: Option<PathBuf>,
    /// Save the model: in Leveret's format if FILE ends in .lvr, or else in Vowpal Wabbit's
    #[arg(short, long, value_name = "FILE", help_heading = "Models")]
    pub final_regressor: Option<PathBuf>,
    /// Also save the model after each pass, as FILE.1, FILE.2 and so on
    #[arg(long, requires = "final_regressor", help_heading = "Models")]
    pub save_per_pass: bool,
    /// Let a line `save_NAME|` of the data save the model as NAME in this folder
    #[arg(long, value_name = "FOLDER", help_heading = "Models")]
    pub save_folder: Option<PathBuf>,
    /// Write the model as text
    #[arg(long, value_name = "FILE", help_heading = "Models")]
    pub readable_model: Option<PathBuf>,
    /// Write the model as text, with the features' names
    #[arg(long, value_name = "FILE", help_heading = "Models")]
    pub invert_hash: Option<PathBuf>,

    /// Write each event's prediction; as a table if FILE ends in .parquet, or a bandit's in .csv
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub predictions: Option<PathBuf>,
    /// Write each event's scores, before any clamp, link or exploration
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub raw_predictions: Option<PathBuf>,
    /// Print every score with its features and weights
    #[arg(short, long, help_heading = "Output")]
    pub audit: bool,
    /// Report every N events; with a decimal point, each time their number has grown N-fold
    #[arg(short = 'P', long, value_name = "N", default_value = "2.0", value_parser = parse_interval, help_heading = "Output")]
    pub progress: Interval,
    /// Report nothing but errors
    #[arg(long, alias = "driver_output_off", help_heading = "Output")]
    pub quiet: bool,

    #[arg(long, hide = true, conflicts_with = "threads")]
    pub onethread: bool,

    #[command(flatten)]
    pub parallel: ParallelFlags,
    #[command(flatten)]
    pub method: MethodFlags,
    #[command(flatten)]
    pub daemon: DaemonFlags,
}

impl Run {
    pub fn thread_count(&self) -> Option<NonZeroUsize> {
        self.onethread.then_some(NonZeroUsize::MIN).or(self.threads)
    }

    /// What the outputs that are asked for need of the model.
    pub fn model_uses(&self) -> Vec<Use> {
        let format = self.final_regressor.as_deref().map(leveret::files::format_for);
        let uses = [
            (Use::VwFormat, format == Some(ModelFormat::VowpalWabbit)),
            (Use::Audit, self.audit),
            (Use::ReadableModel, self.readable_model.is_some()),
            (Use::InvertHash, self.invert_hash.is_some()),
        ];
        uses.into_iter().filter(|(_, is_asked)| *is_asked).map(|(wanted, _)| wanted).collect()
    }

    /// The form of `-p`, by the end of its name. A node's number may follow that.
    pub fn prediction_form(&self, learner: &leveret::Learner) -> PredictionForm {
        let name = self.predictions.as_deref().unwrap_or(Path::new("")).to_string_lossy().to_lowercase();
        let name = name
            .rsplit_once('.')
            .filter(|(_, end)| end.parse::<u32>().is_ok())
            .map_or(&name[..], |(start, _)| start);
        if name.ends_with(".parquet") {
            PredictionForm::Rows { top: usize::MAX }
        } else if name.ends_with(".csv") && learner.engine().prediction_table_header().is_some() {
            PredictionForm::Csv
        } else {
            PredictionForm::Lines
        }
    }

    /// The path of the data, or `None` for standard input.
    pub fn data_path(&self) -> Option<PathBuf> {
        self.data.clone().or_else(|| self.positional_data.clone()).filter(|path| path != Path::new("-"))
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// How the weight of events grows from one row of the report to the next.
#[derive(Clone, Copy)]
pub enum Interval {
    Add(f64),
    Multiply(f64),
}

fn parse_interval(text: &str) -> Result<Interval, &'static str> {
    match text.parse() {
        Ok(factor) if text.contains('.') && factor > 1.0 => Ok(Interval::Multiply(factor)),
        // Vowpal Wabbit takes a smaller factor for the share by which the number grows.
        Ok(share) if text.contains('.') && share > 0.0 => Ok(Interval::Multiply(1.0 + share)),
        Ok(step) if !text.contains('.') && step >= 1.0 => Ok(Interval::Add(step)),
        _ => Err("expected a whole number of events, or a factor such as 2.0"),
    }
}

/// Parses the command line. It prints help, or a mistake that clap finds, and exits.
pub fn parse(words: &[OsString]) -> Result<(Arguments, Config)> {
    let words = join_policies(words)?;
    let mut config = Config::default();
    let mut rest = config.take_arguments(&words.iter().map(String::as_str).collect::<Vec<_>>())?;
    if words.is_empty() && std::io::stdin().is_terminal() {
        rest.push("--help");
    }
    let rest = || ["leveret"].into_iter().chain(rest.iter().copied());
    // The learner's flags are many, so clap is told of them only when it has help or an error to print.
    let command = FILE_FLAGS.iter().fold(Arguments::command().args_override_self(true), |command, flag| {
        command.mut_arg(flag, |flag| flag.action(ArgAction::Append))
    });
    let matches =
        command.try_get_matches_from(rest()).or_else(|_| with_learner_flags().try_get_matches_from(rest()));
    if let Ok(matches) = &matches {
        check_one_file_each(matches)?;
    }
    match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => Ok((arguments, config)),
        Err(error) if error.kind() == ErrorKind::UnknownArgument => {
            let context = |kind| error.get(kind).map(ToString::to_string);
            let unknown = ConfigError::unknown(&context(ContextKind::InvalidArg).unwrap_or_default());
            if matches!(unknown, ConfigError::NotBuilt { .. }) {
                return Err(unknown.into());
            }
            let similar = context(ContextKind::SuggestedArg).map(|flag| format!(" (the nearest is {flag})"));
            Err(anyhow!("{unknown}{}; `leveret --help` lists them", similar.unwrap_or_default()))
        }
        Err(error) if error.use_stderr() && words.first().is_some_and(|word| !is_known(word)) => Err(
            anyhow!("`{}` is neither a command nor a file; `leveret --help` lists the commands", words[0]),
        ),
        Err(error) => error.exit(),
    }
}

/// Refuses a second file for one of [`FILE_FLAGS`], since one of the two would be passed over.
fn check_one_file_each(matches: &ArgMatches) -> Result<(), ConfigError> {
    let has_two_files = |flag: &&str| {
        let mut files = matches.get_many::<PathBuf>(flag).into_iter().flatten();
        let first = files.next();
        files.any(|file| Some(file) != first)
    };
    FILE_FLAGS.into_iter().find(has_two_files).map_or(Ok(()), |flag| Err(ConfigError::Repeated(flag)))
}

/// The words of the command line. Each `--policy` is joined to its value, whose flags are not this command's.
fn join_policies(given: &[OsString]) -> Result<Vec<String>> {
    let mut words: Vec<String> = Vec::new();
    for word in given {
        let word = word.clone().into_string().map_err(|word| anyhow!("{} is not UTF-8", word.display()))?;
        match words.last_mut() {
            Some(last) if last == "--policy" => *last = format!("--policy={word}"),
            _ => words.push(word),
        }
    }
    Ok(words)
}

/// Whether `word` is a flag, a command or a file.
fn is_known(word: &str) -> bool {
    word.starts_with('-') || word == "help" || Command::has_subcommand(word) || Path::new(word).exists()
}

pub fn print_completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_learner_flags(), "leveret", &mut script);
    crate::cli::terminal::print(script)
}

fn with_learner_flags() -> clap::Command {
    Arguments::command().args_override_self(true).args(Config::options().iter().map(flag))
}

/// Describes one of the learner's options to clap.
pub fn flag(option: &OptionInfo) -> Arg {
    let flag = Arg::new(option.name)
        .long(option.name)
        .short(option.short)
        .help(option.help)
        .help_heading(option.group);
    match option.kind {
        ValueKind::Switch => flag.action(ArgAction::SetTrue),
        ValueKind::Integer => flag.value_name("N"),
        ValueKind::Number => flag.value_name("X"),
        ValueKind::Choice(words) => flag.value_name("NAME").value_parser(words.to_vec()),
        ValueKind::Text | ValueKind::List => flag.value_name("TEXT"),
    }
}

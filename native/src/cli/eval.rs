//! `leveret eval`: what models and flags would have earned on a log.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use leveret::eval::{self, Candidate, Findings, Settings, Target, Verdict};
use leveret::files::{self, Output};
use leveret::{Config, Error, Learner};

use crate::cli::arguments::Format;
use crate::cli::formats::{ActionsFlag, FormatFlags, Offered};
use crate::cli::paths::check_distinct;

#[derive(Args)]
#[command(rename_all = "snake_case")]
pub struct Eval {
    /// The log, in any format that a bandit learns from (default: standard input)
    #[arg(short, long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// Saved models to evaluate. Learner flags, such as --epsilon 0, are laid over their own
    #[arg(short = 'i', long = "initial_regressor", value_name = "MODEL", num_args = 1..)]
    models: Vec<PathBuf>,
    /// Flags to evaluate as they learn this log from nothing, such as "--cb_explore_adf -q UA"; may be repeated
    #[arg(long = "policy", value_name = "FLAGS")]
    policies: Vec<String>,
    /// Find what the models and policies would have earned live, learning from their own choices
    #[arg(long)]
    explore_eval: bool,
    /// Also give the gain for each value of these fields of the context
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    by: Vec<String>,
    /// Evaluate a policy whose probability for the logged action is in this column; may be repeated
    #[arg(long, value_name = "COLUMN")]
    target_probability: Vec<String>,
    /// Evaluate a policy whose own action is in this column or field; may be repeated
    #[arg(long, value_name = "COLUMN")]
    target_action: Vec<String>,
    #[command(flatten)]
    actions: ActionsFlag,
    /// End with status 3 unless every model and policy is better than the logging policy
    #[arg(long)]
    require_better: bool,
    /// Trust a log in which every event has a reward above 0: none was left out for having none
    #[arg(long)]
    complete_log: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write them as one HTML file, with plots
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Threads to parse on, which never change a result (default: all cores)
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print nothing but errors
    #[arg(long)]
    quiet: bool,
    #[command(flatten)]
    data_format: FormatFlags,
}

/// The error of `--require_better`, with the name of the first policy that failed.
#[derive(Debug, thiserror::Error)]
#[error("--require_better: {0} is not shown to be better than the logging policy")]
pub struct NotBetter(String);

impl NotBetter {
    /// The exit status for this error. 1 is for a job that failed, and 2 for a command line that is wrong.
    pub const STATUS: u8 = 3;
}

pub fn eval(arguments: &Eval, config: &Config) -> Result<()> {
    let path = crate::cli::paths::input(&arguments.data);
    let models = arguments.models.iter().map(PathBuf::as_path);
    for input in models.chain(arguments.data_format.schema_path()).chain(arguments.actions.path()).chain(path)
    {
        check_distinct(&[("an input", Some(input)), ("--report", arguments.report.as_deref())])?;
    }
    let mut settings = Settings::from(config.clone());
    let offered = arguments.actions.offered(path);
    settings.format = offered.add_to(arguments.data_format.format(config)?);
    settings.complete_log = arguments.complete_log;
    if let Offered::Table(table) = offered {
        settings.actions = Some(files::open_actions(table)?);
    }
    settings.by.clone_from(&arguments.by);
    settings.targets.extend(arguments.target_probability.iter().cloned().map(Target::Probability));
    settings.targets.extend(arguments.target_action.iter().cloned().map(Target::Action));
    settings.explores = arguments.explore_eval;
    settings.explains = arguments.report.is_some();
    let candidates = arguments.candidates(config)?;
    let needs_candidate =
        [("--require_better", arguments.require_better), ("--by", !arguments.by.is_empty())];
    if let Some((flag, _)) = needs_candidate.iter().find(|(_, is_given)| *is_given)
        && candidates.is_empty()
        && settings.targets.is_empty()
    {
        bail!("{flag} needs a model (-i) or a --policy");
    }
    if arguments.explore_eval && candidates.is_empty() {
        bail!("--explore_eval needs a model (-i) or a --policy");
    }
    // It is opened first, so that a bad name does not waste a long run.
    let report = arguments.report.as_deref().map(Output::create).transpose()?;

    let findings = eval::evaluate_file(path, candidates, &settings, arguments.threads)?;
    if let Some(mut report) = report {
        let log = files::name_of(path).to_string_lossy();
        report.write(eval::report(&findings, &log).as_bytes())?;
        report.commit()?;
    }
    let text = match arguments.format {
        Format::Json => serde_json::to_string(&findings)? + "\n",
        Format::Text if arguments.quiet => String::new(),
        Format::Text => eval::summary(&findings),
    };
    crate::cli::terminal::print(text)?;
    if arguments.require_better {
        require_better(&findings)?;
    }
    Ok(())
}

impl Eval {
    fn candidates(&self, config: &Config) -> Result<Vec<Candidate>> {
        let mut candidates = Vec::new();
        for path in &self.models {
            candidates.push(Candidate::trained(&path.to_string_lossy(), load_model(path, config)?));
        }
        // With no model to be laid over, learner flags are a policy of their own.
        let flags = Settings::learner_flags(config);
        if self.models.is_empty() && !flags.is_empty() {
            candidates.push(Candidate::progressive(&flags)?);
        }
        for flags in &self.policies {
            candidates.push(Candidate::progressive(flags).map_err(|error| anyhow!("--policy: {error}"))?);
        }
        Ok(candidates)
    }
}

/// Loads a model that makes no live decisions. Every error says which it was.
pub fn load_model(path: &Path, config: &Config) -> Result<Learner> {
    let mut config = config.clone();
    config.testonly = true;
    match Learner::open_with(path, &config) {
        Ok(model) => Ok(model),
        Err(error @ (Error::Config(_) | Error::OutOfMemory { .. })) => bail!("{}: {error}", path.display()),
        Err(error) => Err(error.into()),
    }
}

fn require_better(findings: &Findings) -> Result<(), NotBetter> {
    match findings.candidates().find(|policy| policy.verdict != Some(Verdict::Better)) {
        Some(policy) => Err(NotBetter(policy.name.clone())),
        None => Ok(()),
    }
}

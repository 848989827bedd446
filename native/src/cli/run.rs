//! The main command: learn or test on a log, and write what was asked for.

use std::collections::BTreeSet;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use anyhow::Result;
use leveret::data::Format;
use leveret::engine::{Audit, Scratch};
use leveret::files::{self, Output};
use leveret::replicas::{Bfgs, Node};
use leveret::{Config, DataSource, InputSpec, Learner, Method, Training};

use crate::cli::arguments::Run;
use crate::cli::interrupt::{Interrupt, keep_previous};
use crate::cli::outputs::{ModelOutputs, RunOutputs};
use crate::cli::parallel::own_files;
use crate::cli::paths::{check_distinct, with_suffix};
use crate::cli::snapshots::SaveRequests;

pub fn run(arguments: &Run, mut config: Config) -> Result<()> {
    let bfgs = arguments.method.bfgs(&mut config)?;
    let format =
        arguments.actions.offered(arguments.data_path().as_deref()).add_to(arguments.format.format(&config)?);
    let learner = open_learner(arguments, &config)?;
    let Some(mut node) = arguments.parallel.join()? else {
        let inputs = vec![input_spec(arguments, arguments.data_path(), &format)];
        return Job { arguments, inputs, bfgs, node: None }.run(learner);
    };
    let mut arguments = arguments.clone();
    let result = own_files(&mut arguments, &mut node).and_then(|paths| {
        let inputs = paths.into_iter().map(|path| input_spec(&arguments, path, &format)).collect();
        Job { arguments: &arguments, inputs, bfgs, node: Some(&node) }.run(learner)
    });
    result.inspect_err(|error| node.abort(&error.to_string()))
}

/// Makes or loads the learner, unless it cannot give an output that is asked for.
pub fn open_learner(arguments: &Run, config: &Config) -> Result<Learner> {
    let mut learner = match &arguments.initial_regressor {
        Some(path) => Learner::open_with(path, config)?,
        None => Learner::with_config(config.clone())?,
    };
    learner.config().check_uses(&arguments.model_uses())?;
    arguments
        .actions
        .offered(arguments.data_path().as_deref())
        .give_to(&mut learner, arguments.format.action_column())?;
    Ok(learner)
}

/// A run as the command line asks for it.
struct Job<'a> {
    arguments: &'a Run,
    /// The data, which is one input unless this is a node.
    inputs: Vec<InputSpec>,
    bfgs: Option<Bfgs>,
    node: Option<&'a Node>,
}

impl Job<'_> {
    fn run(self, mut learner: Learner) -> Result<()> {
        let arguments = self.arguments;
        for input in &self.inputs {
            check_paths(arguments, input, learner.config())?;
        }
        let mut models = ModelOutputs::create(arguments)?;
        let method = arguments.method.method(arguments, learner.config(), self.bfgs)?;
        let options = arguments.parallel.options(method, self.node);
        // A cluster has its checkpoints, and an interrupted search of L-BFGS has no result.
        let keeps_unfinished = arguments.final_regressor.is_some()
            && self.node.is_none()
            && matches!(options.method, Method::Online | Method::Minibatch(_))
            && !learner.config().testonly;
        let interrupt = keeps_unfinished.then(Interrupt::default);
        let input = &self.inputs[0];
        let save_requests = SaveRequests::new(arguments, &files_of(arguments, input))?;
        let mut outputs =
            RunOutputs::create(arguments, input, &learner, &options.method, save_requests, interrupt)?;

        let mut scratch = scratch_for(arguments);
        scratch.prediction_form = arguments.prediction_form(&learner);
        let training = if self.has_input() {
            learner.fit_in(&DataSource::Files(self.inputs), &options, &mut outputs, &mut scratch)
        } else {
            Ok(Training::new(learner.engine()))
        };
        if let Some(interrupt) = outputs.take_interrupt()
            && let (Some(output), Some(path)) = (models.model.take(), &arguments.final_regressor)
        {
            // Only a whole run replaces the other files.
            drop(outputs);
            drop(models);
            interrupt.exit(&save_unfinished(&learner, output, path)?);
        }
        let training = training?;

        // All is written before anything is put in place, so a full disk leaves every old file as it was.
        let models = models.write(arguments, &learner, scratch.audit().as_deref())?;
        let mut finished = outputs.take_files()?;
        finished.extend(models);
        finished.iter_mut().try_for_each(Output::flush)?;
        finished.into_iter().try_for_each(Output::commit)?;
        outputs.print_summary(&training, &learner);
        Ok(())
    }

    /// Whether there is anything to read, which `--no_stdin` can deny. So can empty data, if a model is only to be
    /// written as text.
    fn has_input(&self) -> bool {
        let input = &self.inputs[0];
        let Run { initial_regressor, final_regressor, readable_model, predictions, .. } = self.arguments;
        let only_prints = initial_regressor.is_some()
            && readable_model.is_some()
            && final_regressor.is_none()
            && predictions.is_none();
        if only_prints
            && self.node.is_none()
            && input.cache.is_none()
            && !self.arguments.no_stdin
            && is_empty(input)
        {
            return false;
        }
        let has_file = input.path.is_some() || input.cache.as_deref().is_some_and(Path::exists);
        !self.arguments.no_stdin || has_file || self.node.is_some()
    }
}

/// Whether an input has no byte. It uses up none.
fn is_empty(input: &InputSpec) -> bool {
    match input.path.as_deref() {
        Some(path) => {
            path == "/dev/null" || path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
        }
        None => io::stdin().lock().fill_buf().is_ok_and(<[u8]>::is_empty),
    }
}

/// Saves the model of an interrupted run, and returns what to tell the user.
fn save_unfinished(learner: &Learner, mut output: Output, path: &Path) -> Result<String> {
    learner.write_model(files::format_for(path), &mut output)?;
    output.flush()?;
    let previous = keep_previous(path)?;
    output.commit()?;
    let events = learner.totals().events;
    let mut news = format!("saved the model to {}, after {events} events in all", path.display());
    if let Some(previous) = previous {
        news += &format!("; the file that was there is now {}", previous.display());
    }
    Ok(news)
}

/// Describes the file at `path`, or without one standard input.
fn input_spec(arguments: &Run, path: Option<PathBuf>, format: &Format) -> InputSpec {
    let beside_data = || with_suffix(path.as_deref().unwrap_or(Path::new("")), ".cache");
    InputSpec {
        cache: arguments.cache_file.clone().or_else(|| arguments.cache.then(beside_data)),
        // A bare -c keeps standard input for this run's passes. The next run's input is not the same.
        rebuild_cache: arguments.kill_cache || path.is_none() && arguments.cache_file.is_none(),
        threads: arguments.thread_count(),
        path,
        format: format.clone(),
    }
}

/// Makes the learner's working memory, with an audit if the flags need one.
fn scratch_for(arguments: &Run) -> Scratch {
    let mut audit = Audit::default();
    if arguments.audit {
        audit = audit.with_lines();
    }
    if arguments.invert_hash.is_some() {
        audit = audit.with_weight_names();
    }
    let mut scratch = Scratch::default();
    if arguments.audit || arguments.invert_hash.is_some() {
        scratch.set_audit(audit);
    }
    scratch
}

/// The files that a run reads and writes, each with its flag.
fn files_of<'a>(arguments: &'a Run, input: &'a InputSpec) -> Vec<(&'static str, Option<&'a Path>)> {
    vec![
        ("--secret_file", arguments.parallel.cluster.secret_file()),
        ("-i", arguments.initial_regressor.as_deref()),
        ("-f", arguments.final_regressor.as_deref()),
        ("-d", input.path.as_deref()),
        ("--multislot", arguments.format.schema_path()),
        ("--actions", arguments.actions.path()),
        ("--cache_file", input.cache.as_deref()),
        ("-p", arguments.predictions.as_deref()),
        ("-r", arguments.raw_predictions.as_deref()),
        ("--readable_model", arguments.readable_model.as_deref()),
        ("--invert_hash", arguments.invert_hash.as_deref()),
    ]
}

/// Refuses a file that has two parts in the run, except that a model may replace the one it started from.
fn check_paths(arguments: &Run, input: &InputSpec, config: &Config) -> Result<()> {
    let mut parts = files_of(arguments, input);
    let mut models_of_passes = Vec::new();
    if let Some(model) = &arguments.final_regressor
        && arguments.save_per_pass
    {
        // Only the passes whose numbers end other files' names can be in their way.
        let others = parts.iter().filter(|(flag, _)| *flag != "-i").filter_map(|(_, path)| *path);
        let numbers = others.filter_map(|path| path.extension()?.to_str()?.parse::<u32>().ok());
        let passes: BTreeSet<u32> =
            numbers.filter(|pass| (1..=config.passes.unwrap_or(1)).contains(pass)).collect();
        models_of_passes.extend(passes.into_iter().map(|pass| with_suffix(model, &format!(".{pass}"))));
    }
    parts.extend(models_of_passes.iter().map(|path| ("--save_per_pass", Some(path.as_path()))));
    check_distinct(&parts)
}

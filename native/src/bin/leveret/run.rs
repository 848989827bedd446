//! The main job: learn or test on a log, and write what was asked for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use leveret::data::Format;
use leveret::engine::{Audit, Event, Learner, Observer, Report, Scratch};
use leveret::files::{self, InputSpec, Listener, Output};
use leveret::parallel::{Cluster, JobError};
use leveret::replicas::{Node, Plan, Transcript, train_node, train_replicas};
use leveret::{Config, ModelFormat, Training};

use crate::arguments::Run;
use crate::interrupt::{Interrupt, keep_previous};
use crate::parallel::Share;
use crate::paths::{check_distinct, with_suffix};
use crate::report::Reporter;

pub fn run(arguments: &Run, mut config: Config) -> Result<()> {
    const MOST_REJOINS: usize = 10;
    let (plan, format) = (arguments.parallel.plan(&mut config)?, arguments.format.format(&config)?);
    let mut rejoins = 0;
    loop {
        let learner = start(arguments, &config)?;
        let Some(mut cluster) = arguments.parallel.join()? else {
            let data = [data_of(arguments, arguments.data_path(), &format)];
            return learn(arguments, learner, (&data, &plan), None);
        };
        let mut own = arguments.clone();
        let learned = Share::take(&mut own, &mut cluster).and_then(|Share { files, is_common }| {
            let files = files.into_iter().map(|path| data_of(&own, path, &format)).collect();
            let node = Node { files, is_shared: is_common, checkpoint: own.parallel.checkpoint.clone() };
            learn(&own, learner, (&node.files, &plan), Some((&mut cluster, &node)))
        });
        let Err(error) = learned else { return Ok(()) };
        _ = cluster.call(|_| -> Result<()> { bail!("{error}") });
        let is_loss = matches!(error.downcast_ref(), Some(files::Error::Job(JobError::Lost { .. })));
        if !is_loss || own.parallel.checkpoint.is_none() || own.parallel.mpi || rejoins == MOST_REJOINS {
            return Err(error);
        }
        crate::terminal::tell(&format!("warning: {error}; waiting for it to rejoin"));
        rejoins += 1;
    }
}

/// The learner, if it can give what is asked of it.
fn start(arguments: &Run, config: &Config) -> Result<Learner> {
    let learner = match &arguments.initial_regressor {
        Some(path) => files::load_model(path, config)?,
        None => Learner::new(config.clone(), leveret::best_level())?,
    };
    if arguments.final_regressor.as_deref().map(files::format_for) == Some(ModelFormat::VowpalWabbit) {
        learner.config().check_fits_vw()?;
    }
    let by_name = [
        ("--audit", arguments.audit),
        ("--readable_model", arguments.readable_model.is_some()),
        ("--invert_hash", arguments.invert_hash.is_some()),
    ];
    by_name
        .iter()
        .filter(|(_, given)| *given)
        .try_for_each(|(flag, _)| learner.config().check_has_terms(flag))?;
    Ok(learner)
}

/// Only a node has `files` of more than one.
fn learn(
    arguments: &Run,
    mut learner: Learner,
    (files, plan): (&[InputSpec], &Plan),
    node: Option<(&mut Cluster, &Node)>,
) -> Result<()> {
    files.iter().try_for_each(|data| check_paths(arguments, data, learner.config()))?;
    let (data, model_path) = (&files[0], arguments.final_regressor.as_deref());
    let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
    let (mut model, mut readable, mut inverted) = (
        create(&arguments.final_regressor)?,
        create(&arguments.readable_model)?,
        create(&arguments.invert_hash)?,
    );
    // A cluster has its checkpoints, and in the midst of L-BFGS the weights are only a trial.
    let can_stop = model.is_some() && node.is_none() && plan.bfgs.is_none() && !learner.config().testonly;
    let interrupt = can_stop.then(Interrupt::default);
    let data = &InputSpec { stop: interrupt.as_ref().map(|it| Arc::clone(&it.stop)), ..data.clone() };
    let bulk = arguments.bulk.job(arguments, learner.config(), plan.bfgs)?;
    let mut outputs = Outputs {
        interrupt,
        predictions: create(&arguments.predictions)?,
        raw: create(&arguments.raw_predictions)?,
        audit: create(&arguments.audit.then(|| "/dev/stdout".into()))?,
        each_pass: model_path.filter(|_| arguments.save_per_pass),
        reporter: (!arguments.quiet).then(|| Reporter::start(arguments, data, &learner)),
    };
    let mut scratch = scratch_for(arguments);
    let has_input =
        !arguments.no_stdin || data.path.is_some() || data.cache.as_deref().is_some_and(Path::exists);
    let training = match (node, arguments.parallel.replicas(plan)) {
        (Some((cluster, node)), _) => {
            train_node((&mut learner, &mut scratch), node, (cluster, plan), &mut outputs)
        }
        _ if !has_input => Ok(Training::new(&learner)),
        (_, Some(replicas)) if bulk.is_none() => {
            let mut transcript =
                Transcript { predictions: outputs.predictions.take(), raw: outputs.raw.take() };
            let training = train_replicas(
                (&mut learner, &mut scratch),
                data,
                (replicas, plan),
                &mut outputs,
                &mut transcript,
            );
            (outputs.predictions, outputs.raw) = (transcript.predictions, transcript.raw);
            training
        }
        _ => match bulk {
            Some(job) => job.run(&mut learner, data, |training| outputs.progress(training)),
            None => files::train(&mut learner, data, &mut scratch, &mut outputs),
        },
    };
    if let Some(interrupt) = outputs.interrupt.take().filter(Interrupt::has_come)
        && let Some((output, path)) = model.take().zip(model_path)
    {
        // Only a whole run replaces the other files.
        drop((outputs, readable, inverted));
        interrupt.exit(&save_unfinished(&learner, output, path)?);
    }
    let training = training?;

    // All is written before anything is put in place, so a full disk leaves every old file as it was.
    if let Some((output, path)) = model.as_mut().zip(model_path) {
        output.write_model(&learner, files::format_for(path), &learner.predict_state())?;
    }
    readable.as_mut().map_or(Ok(()), |output| output.write_readable_model(&learner, None))?;
    inverted
        .as_mut()
        .map_or(Ok(()), |output| output.write_readable_model(&learner, scratch.audit().as_deref()))?;
    let mut finished: Vec<Output> =
        [outputs.predictions, outputs.raw, outputs.audit, readable, inverted, model]
            .into_iter()
            .flatten()
            .collect();
    finished.iter_mut().try_for_each(Output::flush)?;
    finished.into_iter().try_for_each(Output::commit)?;
    if let Some(reporter) = outputs.reporter {
        reporter.finish(&training, &learner);
    }
    Ok(())
}

/// Returns what to tell the user.
fn save_unfinished(learner: &Learner, mut output: Output, path: &Path) -> Result<String> {
    output.write_model(learner, files::format_for(path), &learner.predict_state())?;
    output.flush()?;
    let previous =
        keep_previous(path)?.map(|kept| format!("; the file that was there is now {}", kept.display()));
    output.commit()?;
    let (events, path) = (learner.totals().events, path.display());
    Ok(format!("saved the model to {path}, after {events} events in all{}", previous.unwrap_or_default()))
}

fn data_of(arguments: &Run, path: Option<PathBuf>, format: &Format) -> InputSpec {
    let beside_data = || with_suffix(path.as_deref().unwrap_or(Path::new("")), ".cache");
    InputSpec {
        cache: arguments.cache_file.clone().or_else(|| arguments.cache.then(beside_data)),
        // A bare -c keeps standard input for this run's passes. The next run's input is not the same.
        rebuild_cache: arguments.kill_cache || path.is_none() && arguments.cache_file.is_none(),
        threads: arguments.thread_count(),
        path,
        format: format.clone(),
        stop: None,
    }
}

fn scratch_for(arguments: &Run) -> Scratch {
    let (mut scratch, mut audit) = (Scratch::default(), Audit::default());
    if arguments.audit {
        audit = audit.with_lines();
    }
    if arguments.invert_hash.is_some() {
        audit = audit.with_weight_names();
    }
    if arguments.audit || arguments.invert_hash.is_some() {
        scratch.set_audit(audit);
    }
    scratch
}

/// No file may have two parts in a run, except that a model may replace the one it started from.
fn check_paths(arguments: &Run, data: &InputSpec, config: &Config) -> Result<()> {
    let parts = [
        ("-i", &arguments.initial_regressor),
        ("-f", &arguments.final_regressor),
        ("-d", &data.path),
        ("--multislot", arguments.format.schema()),
        ("--cache_file", &data.cache),
        ("-p", &arguments.predictions),
        ("-r", &arguments.raw_predictions),
        ("--readable_model", &arguments.readable_model),
        ("--invert_hash", &arguments.invert_hash),
    ];
    let mut parts = Vec::from(parts.map(|(flag, path)| (flag, path.clone())));
    parts.insert(0, ("--secret_file", arguments.parallel.secret_file().clone()));
    // Only the passes whose numbers end other files' names can be in their way.
    let number = |path: &PathBuf| path.extension()?.to_str()?.parse::<u32>().ok();
    let passes =
        parts.iter().filter(|(flag, _)| *flag != "-i").filter_map(|(_, path)| number(path.as_ref()?));
    let passes: BTreeSet<_> = passes
        .filter(|pass| arguments.save_per_pass && (1..=config.passes.unwrap_or(1)).contains(pass))
        .collect();
    let of_pass = |pass| Some(with_suffix(arguments.final_regressor.as_ref()?, &format!(".{pass}")));
    parts.extend(passes.into_iter().map(|pass| ("--save_per_pass", of_pass(pass))));
    check_distinct(&parts.iter().map(|(flag, path)| (*flag, path.as_deref())).collect::<Vec<_>>())
}

/// What is written as the run goes.
struct Outputs<'a> {
    predictions: Option<Output>,
    raw: Option<Output>,
    audit: Option<Output>,
    each_pass: Option<&'a Path>,
    reporter: Option<Reporter>,
    interrupt: Option<Interrupt>,
}

impl Outputs<'_> {
    /// For a run that shows no single event.
    fn progress(&mut self, training: &Training) {
        self.interrupt.iter_mut().for_each(Interrupt::arm);
        self.reporter.iter_mut().for_each(|reporter| reporter.progress(training));
    }
}

impl Observer for Outputs<'_> {
    type Error = files::Error;

    #[inline]
    fn wants_prediction(&self, training: &Training, event: &Event) -> bool {
        self.predictions.is_some()
            || self.raw.is_some()
            || self.reporter.as_ref().is_some_and(|reporter| reporter.wants_prediction(training, event))
    }

    #[inline]
    fn observe(
        &mut self,
        training: &Training,
        learner: &Learner,
        event: &Event,
        report: &Report,
        scratch: &mut Scratch,
    ) -> Result<(), files::Error> {
        if let Some((output, audit)) = self.audit.as_mut().zip(scratch.audit()) {
            output.write(&audit.take_lines())?;
        }
        if let Some(output) = &mut self.predictions {
            output.write_with(|out| learner.write_prediction(event, scratch, out))?;
        }
        if let Some(output) = &mut self.raw {
            output.write_with(|out| learner.write_raw_prediction(event, scratch, out))?;
        }
        if let Some(reporter) = &mut self.reporter {
            reporter.event(training, learner, event, report, scratch.prediction());
        }
        Ok(())
    }
}

impl Listener for Outputs<'_> {
    fn piece_done(&mut self, bytes_read: u64, length: Option<u64>) -> Result<(), files::Error> {
        self.interrupt.iter_mut().for_each(Interrupt::arm);
        if let Some(reporter) = &self.reporter {
            reporter.position(bytes_read, length);
        }
        // Whoever feeds a pipe may be waiting for these answers before sending more.
        let mut waited_for = [&mut self.audit, &mut self.predictions, &mut self.raw]
            .into_iter()
            .flatten()
            .filter(|_| length.is_none());
        waited_for.try_for_each(Output::flush)
    }

    fn pass_done(&mut self, training: &Training, learner: &Learner) -> Result<(), files::Error> {
        // Replicas have just been averaged, so this is where they stop.
        if self.interrupt.as_ref().is_some_and(Interrupt::has_come) {
            return Err(JobError::Stopped.into());
        }
        let Some(path) = self.each_pass else { return Ok(()) };
        let mut output = Output::create(&with_suffix(path, &format!(".{}", training.passes)))?;
        output.write_model(learner, files::format_for(path), &learner.predict_state())?;
        output.commit()
    }
}

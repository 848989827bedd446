//! `leveret net`.

mod arguments;
mod progress;
mod report;

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use leveret::data::Format;
use leveret::files::Output;
use leveret::minibatch::Device;
use leveret::net::{Executor, ReadFor, SampleFile, Samples, Stop, Summary, Trainer};
use leveret::parallel::Threads;
use leveret::replicas::Node;
use leveret::{Config, Net};

pub use arguments::NetCommand;
pub use report::describe;

use crate::cli::arguments::Format as PrintFormat;
use crate::cli::datasets::warn_of_skipped;
use crate::cli::parallel::own_result;
use crate::cli::paths::check_distinct;
use arguments::{Eval, InputFlags, Predict, ReportFlags, Train};
use progress::ProgressTable;
use report::{NetReport, RunReport};

pub fn run(command: &NetCommand, config: &Config) -> Result<()> {
    command.check_learner_flags(config)?;
    match command {
        NetCommand::Train(arguments) => train(arguments, config),
        NetCommand::Predict(arguments) => predict(arguments, config),
        NetCommand::Eval(arguments) => eval(arguments, config),
    }
}

fn train(arguments: &Train, config: &Config) -> Result<()> {
    let Some(node) = arguments.cluster.join()? else {
        return train_on(arguments, config, None);
    };
    let mut arguments = arguments.clone();
    let result = own_outputs(&mut arguments, &node).and_then(|()| train_on(&arguments, config, Some(&node)));
    result.inspect_err(|error| node.abort(&error.to_string()))
}

/// Leaves to the first of MPI's ranks what they would all write and print.
fn own_outputs(arguments: &mut Train, node: &Node) -> Result<()> {
    if arguments.cluster.mpi && node.rank() > 0 {
        arguments.quiet = true;
        arguments.report.format = PrintFormat::Text;
    }
    own_result(&mut arguments.output, node, &arguments.cluster)?;
    own_result(&mut arguments.report.page, node, &arguments.cluster)
}

fn train_on(arguments: &Train, config: &Config, node: Option<&Node>) -> Result<()> {
    let Train { rows, validate, input, output, report, quiet, .. } = arguments;
    // The rows to train on and those to validate on may be one file.
    for data in [("-d", rows.path()), ("--validate", validate.as_deref())] {
        let page = report.page.as_deref();
        rows.check_distinct(&[
            data,
            ("-i", input.as_deref()),
            ("-f", output.as_deref()),
            ("--report", page),
            ("--secret_file", arguments.cluster.secret_file()),
        ])?;
    }
    let mut options = arguments.options.0.clone();
    options.learning_rate = config.learning_rate;

    // Whatever can fail at once comes before the rows are read.
    let start = input.as_ref().map(Net::open).transpose()?;
    let page = report.create_page()?;
    let net_file = output.as_deref().map(NetFile::create).transpose()?;
    let device = if arguments.gpu { crate::cli::device::open_gpu(None, *quiet)? } else { Device::Cpu };

    let file = rows.file(rows.path(), config)?;
    let samples = read(&file, start.as_deref().map_or(ReadFor::NewNet(&options), ReadFor::Net))?;
    let validation = match validate {
        Some(path) => Some(read(&rows.file(Some(path), config)?, ReadFor::Validation(&samples))?),
        None => None,
    };
    let trainer = match &start {
        Some(net) => Trainer::from_net(net, &samples, validation.as_ref(), &options),
        None => Trainer::new(&samples, validation.as_ref(), &options, leveret::best_level()),
    };
    let mut trainer = trainer.map_err(|error| file.name_in(error))?;
    if output.as_deref().is_some_and(Net::is_bbnet_name) {
        trainer.net().check_fits_bbnet()?;
    }
    let mut executor = match (node, device) {
        (Some(node), _) => Executor::on_node(node, &trainer)?,
        #[cfg(feature = "gpu")]
        (None, Device::Gpu(gpu)) => Executor::on_gpu(&gpu, &trainer)?,
        _ => Executor::on_threads(
            arguments.threads.map_or_else(Threads::default, |count| Threads(count.get())),
        ),
    };

    let mut progress = ProgressTable::start(&trainer, arguments);
    let mut last_save = Instant::now();
    while let Some(validation) = executor.advance(&mut trainer).map_err(|error| file.name_in(error))? {
        progress.add(&validation);
        if let Some(path) = output
            && let Some(seconds) = arguments.save_every
            && last_save.elapsed() >= Duration::from_secs(seconds)
        {
            net_to_save(&trainer, config).save_to(path)?;
            last_save = Instant::now();
        }
    }

    let net = net_to_save(&trainer, config);
    let summary = trainer.summary();
    if let Some(net_file) = net_file {
        net_file.commit(&net)?;
    }
    let run = RunReport { summary: &summary, progress: &progress };
    let result = NetReport { net: &net, evaluation: &summary.evaluation, run: Some(run) };
    write_page(&result, page)?;
    if !quiet || matches!(report.format, PrintFormat::Json) {
        report.print(&result)?;
    }
    complain_of_failure(&summary)
}

fn predict(arguments: &Predict, config: &Config) -> Result<()> {
    let Predict { rows, input, predictions, decisions, .. } = arguments;
    rows.check_distinct(&[("-d", rows.path()), ("-i", Some(input)), ("-p", Some(predictions))])?;
    let net = Net::open(input)?;
    let mut output = Output::create_text(predictions)?;
    let stats = rows.file(rows.path(), config)?.score(&net, |samples, scores| {
        warn_of_missing_cells(samples);
        for row in scores.chunks(net.outputs()) {
            output.write_with(|line| {
                for &score in row {
                    let shown = if *decisions { f32::from(score >= net.cutoff()) } else { score };
                    // Writing to memory cannot fail.
                    _ = write!(line, "{shown}\t");
                }
                line.pop();
                line.push(b'\n');
            })?;
        }
        output.flush()
    })?;
    warn_of_skipped(&stats);
    Ok(output.commit()?)
}

fn eval(arguments: &Eval, config: &Config) -> Result<()> {
    let Eval { rows, input, output, report, options } = arguments;
    rows.check_distinct(&[
        ("-d", rows.path()),
        ("-i", Some(input)),
        ("-f", output.as_deref()),
        ("--report", report.page.as_deref()),
    ])?;
    let mut net = Net::open(input)?;
    let page = report.create_page()?;
    let net_file = output.as_deref().map(NetFile::create).transpose()?;

    let file = rows.file(rows.path(), config)?;
    let samples = read(&file, ReadFor::Net(&net))?;
    let evaluation = net.evaluate(&samples, &options.0).map_err(|error| file.name_in(error))?;
    net.adopt_cutoff(&evaluation);
    if let Some(net_file) = net_file {
        net_file.commit(&net)?;
    }
    let result = NetReport { net: &net, evaluation: &evaluation, run: None };
    write_page(&result, page)?;
    report.print(&result)
}

/// Reads all the rows of a file, and warns of what was wrong with them.
fn read(file: &SampleFile, purpose: ReadFor) -> Result<Samples> {
    let (samples, stats) = file.read(purpose)?;
    warn_of_skipped(&stats);
    warn_of_missing_cells(&samples);
    Ok(samples)
}

fn net_to_save(trainer: &Trainer, config: &Config) -> Net {
    let mut net = Net::from(trainer.net());
    if config.predict_only_model {
        net.forget_run();
    }
    net
}

/// Warns of a run that diverged or gained nothing, and fails if it did both.
fn complain_of_failure(summary: &Summary) -> Result<()> {
    let kept = summary.kept_batches;
    if summary.stop == Stop::Diverged && kept == 0 {
        bail!("training diverged before it gained anything, so the net is as it started; lower -l");
    } else if summary.stop == Stop::Diverged {
        warn(&format!("training diverged; the best net, from batch {kept}, is kept. Try a lower -l"));
    } else if kept == 0 && summary.batches > 0 {
        warn("no validation was better than the first, so the net is as it started");
    }
    Ok(())
}

fn write_page(report: &NetReport, page: Option<Output>) -> Result<()> {
    if let Some(mut page) = page {
        page.write(report.page().as_bytes())?;
        page.commit()?;
    }
    Ok(())
}

fn warn_of_missing_cells(samples: &Samples) {
    if samples.missing_cells() > 0 {
        warn(&format!("empty or NaN cells that count as 0: {}", samples.missing_cells()));
    }
}

fn warn(text: &str) {
    // The job goes on, whether or not anyone hears of this.
    _ = writeln!(io::stderr(), "warning: {text}");
}

/// The file that `-f` names. It is opened before the work, so that a bad name fails early.
struct NetFile<'a> {
    path: &'a Path,
    output: Output,
}

impl<'a> NetFile<'a> {
    fn create(path: &'a Path) -> Result<Self> {
        Ok(Self { path, output: Output::create(path)? })
    }

    fn commit(mut self, net: &Net) -> Result<()> {
        self.output.write(&net.bytes_for(self.path)?)?;
        Ok(self.output.commit()?)
    }
}

impl InputFlags {
    fn path(&self) -> Option<&Path> {
        crate::cli::paths::input(&self.data)
    }

    /// Describes a file in the format that these flags say.
    fn file(&self, path: Option<&Path>, config: &Config) -> Result<SampleFile> {
        let format = self.format.format(config)?;
        // Other commands take Vowpal Wabbit's text for granted, and here it needs a flag.
        let is_named = format != Format::Vw || self.vw || config.json;
        Ok(SampleFile {
            path: path.map(Path::to_owned),
            format: is_named.then_some(format),
            config: config.clone(),
        })
    }

    /// Refuses an output that is also one of these `files`, each with its flag, or the schema of `--multislot`.
    fn check_distinct(&self, files: &[(&str, Option<&Path>)]) -> Result<()> {
        check_distinct(&[&[("--multislot", self.format.schema_path())], files].concat())
    }
}

impl ReportFlags {
    fn create_page(&self) -> Result<Option<Output>> {
        Ok(self.page.as_deref().map(Output::create).transpose()?)
    }

    fn print(&self, report: &NetReport) -> Result<()> {
        let text = match self.format {
            PrintFormat::Json => report.json().to_string(),
            PrintFormat::Text => report.text(),
        };
        writeln!(io::stdout(), "{text}").context("standard output is closed")
    }
}

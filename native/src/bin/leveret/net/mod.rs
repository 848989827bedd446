//! `leveret net`.

mod arguments;
mod report;

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use leveret::data::{Dataset, Format, Loader};
use leveret::files::{self, Output};
use leveret::minibatch::Device;
use leveret::net::{self, Samples, Stop, Trainer, TsvReader};
use leveret::parallel::Threads;
use leveret::{Config, Error, Net};

pub use arguments::NetCommand;
pub use report::describe;

use crate::datasets::warn_of_skipped;
use crate::paths::check_distinct;
use arguments::{Eval, Predict, ReportFlags, Source, Train};
use report::Outcome;

pub fn run(command: &NetCommand, config: &Config) -> Result<()> {
    command.check_learner_flags(config)?;
    match command {
        NetCommand::Train(arguments) => train(arguments, config),
        NetCommand::Predict(arguments) => predict(arguments, config),
        NetCommand::Eval(arguments) => eval(arguments, config),
    }
}

fn train(arguments: &Train, config: &Config) -> Result<()> {
    let Train { source, validate, input, output, report, .. } = arguments;
    for rows in [("-d", source.path()), ("--validate", validate.as_deref())] {
        source.check_distinct([
            rows,
            ("-i", input.as_deref()),
            ("-f", output.as_deref()),
            ("--report", report.page.as_deref()),
        ])?;
    }
    let mut options = arguments.options.0.clone();
    options.learning_rate = config.learning_rate;
    let (start, page) = (input.as_ref().map(Net::open).transpose()?, report.create_page()?);
    let file = output.as_deref().map(Output::create).transpose()?;

    let device = crate::device::open(arguments.gpu, None, arguments.quiet)?;

    let dims = options.ends();
    let samples = match &start {
        Some(net) => source.read_for(net, config)?,
        None => source.read(source.path(), config, dims, |dataset| {
            Samples::from_dataset(dataset, dims.map(|dims| dims[1]))
        })?,
    };
    let shape = Some([samples.inputs(), samples.outputs()]);
    let read_like = |path| {
        source.read(Some(path), config, shape, |dataset| Samples::from_dataset_like(dataset, &samples))
    };
    let validation = validate.as_deref().map(read_like).transpose()?;
    if let Some(validation) = &validation {
        validation.check_like(&samples).map_err(blame(validate.as_deref()))?;
    }
    let trainer = match &start {
        Some(net) => Trainer::from_net(net, &samples, validation.as_ref(), &options),
        None => Trainer::new(&samples, validation.as_ref(), &options, leveret::best_level()),
    };
    let mut trainer = trainer.map_err(blame(source.path()))?;
    let net_of = |trainer: &Trainer| {
        let mut net = Net::from(trainer.net());
        if config.predict_only_model {
            net.forget_run();
        }
        net
    };
    if output.as_deref().is_some_and(Net::is_bbnet_name) {
        trainer.net().check_fits_bbnet()?;
    }

    let threads = arguments.threads.map_or_else(Threads::default, |threads| Threads(threads.get()));
    let mut advance = advancer(&trainer, device, threads, source.path())?;
    let mut progress = report::Progress::start(&trainer, start.is_some(), arguments.quiet);
    let mut saved = Instant::now();
    while let Some(checkup) = advance(&mut trainer)? {
        progress.add(&checkup);
        if let (Some(path), Some(seconds)) = (output, arguments.save_every)
            && saved.elapsed() >= Duration::from_secs(seconds)
        {
            net_of(&trainer).save_to(path)?;
            saved = Instant::now();
        }
    }
    let (net, summary) = (net_of(&trainer), trainer.summary());
    save(&net, file.zip(output.as_deref()))?;
    let outcome = Outcome { net: &net, evaluation: &summary.evaluation, run: Some((&summary, &progress)) };
    report.write(&outcome, page, arguments.quiet)?;
    match (summary.stop, summary.kept_batches) {
        (Stop::Diverged, 0) => {
            bail!("training diverged before it gained anything, so the net is as it started; lower -l")
        }
        (Stop::Diverged, kept) => {
            warn(&format!("training diverged; the best net, from batch {kept}, is kept. Try a lower -l"))
        }
        (_, 0) if summary.batches > 0 => {
            warn("no validation was better than the first, so the net is as it started")
        }
        _ => {}
    }
    Ok(())
}

type Advancer<'a> = Box<dyn FnMut(&mut Trainer<'a>) -> Result<Option<net::Checkup>, Error> + 'a>;

/// What trains up to the next validation.
fn advancer<'a>(
    trainer: &Trainer<'a>,
    device: Device,
    mut threads: Threads,
    path: Option<&'a Path>,
) -> Result<Advancer<'a>, Error> {
    match (device, trainer) {
        #[cfg(feature = "gpu")]
        (Device::Gpu(gpu), trainer) => {
            let mut net = pollster::block_on(leveret::gpu::DeviceNet::new(&gpu, trainer))?;
            Ok(Box::new(move |trainer| Ok(pollster::block_on(trainer.advance_on(&mut net))?)))
        }
        _ => Ok(Box::new(move |trainer| trainer.advance(&mut threads).map_err(blame(path)))),
    }
}

fn predict(arguments: &Predict, config: &Config) -> Result<()> {
    let Predict { source, input, predictions, .. } = arguments;
    source.check_distinct([("-d", source.path()), ("-i", Some(input)), ("-p", Some(predictions))])?;
    let (net, mut output, mut rows) = (Net::open(input)?, Output::create(predictions)?, 0);
    let mut write = |samples: &Samples| {
        let scores = net.score(samples).map_err(|error| blame(source.path())(error.after_lines(rows)))?;
        rows += samples.len() as u64;
        for scores in scores.chunks(net.outputs()) {
            output.write_with(|line| {
                for &score in scores {
                    // Writing to memory cannot fail.
                    _ = write!(
                        line,
                        "{}\t",
                        if arguments.decisions { f32::from(score >= net.cutoff()) } else { score }
                    );
                }
                line.pop();
                line.push(b'\n');
            })?;
        }
        output.flush()
    };
    if source.format(source.path(), config)?.is_some() {
        write(&source.read_for(&net, config)?)?;
    } else {
        let reader = TsvReader::new(Some([net.inputs(), net.outputs()]), config);
        let each = |reader: &mut TsvReader| {
            Some(reader.take()).filter(|rows| !rows.is_empty()).map_or(Ok(()), |rows| write(&rows))
        };
        let (last, parsed) = net::stream_tsv(source.path(), reader, each)?;
        write(&last)?;
        warn_of_skipped(&parsed);
    }
    Ok(output.commit()?)
}

fn eval(arguments: &Eval, config: &Config) -> Result<()> {
    let Eval { source, input, output, report, options } = arguments;
    source.check_distinct([
        ("-d", source.path()),
        ("-i", Some(input)),
        ("-f", output.as_deref()),
        ("--report", report.page.as_deref()),
    ])?;
    let (mut net, page) = (Net::open(input)?, report.create_page()?);
    let file = output.as_deref().map(Output::create).transpose()?;
    let evaluation =
        net.evaluate(&source.read_for(&net, config)?, &options.0).map_err(blame(source.path()))?;
    net.adopt_cutoff(&evaluation);
    save(&net, file.zip(output.as_deref()))?;
    report.write(&Outcome { net: &net, evaluation: &evaluation, run: None }, page, false)
}

fn save(net: &Net, output: Option<(Output, &Path)>) -> Result<()> {
    let Some((mut file, path)) = output else { return Ok(()) };
    file.write(&net.bytes_for(path)?)?;
    Ok(file.commit()?)
}

impl Source {
    fn path(&self) -> Option<&Path> {
        crate::paths::input(&self.data)
    }

    fn check_distinct<const N: usize>(&self, files: [(&str, Option<&Path>); N]) -> Result<()> {
        check_distinct(&[&[("--multislot", self.format.schema().as_deref())], &files[..]].concat())
    }

    /// `None` for BBTools' TSV.
    fn format(&self, path: Option<&Path>, config: &Config) -> Result<Option<Format>> {
        let format = self.format.format(config)?;
        let is_dataset =
            format != Format::Vw || self.vw || config.json || path.is_some_and(files::is_stored_dataset);
        Ok(is_dataset.then_some(format))
    }

    fn read_for(&self, net: &Net, config: &Config) -> Result<Samples> {
        self.read(self.path(), config, Some([net.inputs(), net.outputs()]), |dataset| {
            Samples::from_dataset_for(dataset, net)
        })
    }

    fn read(
        &self,
        path: Option<&Path>,
        config: &Config,
        shape: Option<[usize; 2]>,
        convert: impl FnOnce(&Dataset) -> Result<Samples, Error>,
    ) -> Result<Samples> {
        let Some(format) = self.format(path, config)? else {
            let (samples, parsed) = net::read_tsv(path, TsvReader::new(shape, config))?;
            warn_of_skipped(&parsed);
            return Ok(samples);
        };
        let loader = Loader::new([path.unwrap_or(Path::new("/dev/stdin"))], format)?;
        let dataset = loader.with_config(config.clone()).load()?;
        warn_of_skipped(dataset.input());
        let samples = convert(&dataset).map_err(blame(path))?;
        if samples.missing_cells() > 0 {
            warn(&format!("empty or NaN cells that count as 0: {}", samples.missing_cells()));
        }
        Ok(samples)
    }
}

impl ReportFlags {
    fn create_page(&self) -> Result<Option<Output>> {
        Ok(self.page.as_deref().map(Output::create).transpose()?)
    }

    fn write(&self, outcome: &Outcome, page: Option<Output>, is_quiet: bool) -> Result<()> {
        if let Some(mut page) = page {
            page.write(outcome.page().as_bytes())?;
            page.commit()?;
        }
        let text = match self.format {
            crate::arguments::Format::Json => outcome.json().to_string(),
            crate::arguments::Format::Text if is_quiet => return Ok(()),
            crate::arguments::Format::Text => outcome.text(),
        };
        writeln!(io::stdout(), "{text}").context("standard output is closed")
    }
}

/// Names the file in an error that is about its rows.
fn blame(path: Option<&Path>) -> impl Fn(Error) -> Error {
    move |error| match error.code() {
        "invalid_input" => Error::content(files::name_of(path), error),
        _ => error.into(),
    }
}

fn warn(text: &str) {
    // The job is done, whether or not anyone hears of this.
    _ = writeln!(io::stderr(), "warning: {text}");
}

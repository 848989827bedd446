//! `leveret join`: the lines of each id, merged into one.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use leveret::Config;
use leveret::data::{
    self, DataWriter, Format, Instance, Loader, MergeCounts, Rejection, Schema, SlotRows, Spill,
};
use leveret::engine::{Batch, Parsed};
use leveret::files::{self, Output};

use crate::paths::{check_distinct, with_suffix};
use crate::rewards::{self, RewardFlags};

/// The program itself, and the buffers of the merge.
const OWN_MEMORY: usize = 16 << 20;
const CHANNEL_MEMORY: usize = 1 << 20;
const MULTISLOT: &str = "MultiSlot";

#[derive(Args)]
#[command(rename_all = "snake_case", group = ArgGroup::new("input").args(["decisions", "multislot"]).required(true))]
pub struct Join {
    #[command(flatten)]
    rewards: RewardFlags,
    /// Files or glob patterns; they may be gzipped or in zstd
    #[arg(value_name = "FILE", requires = "multislot", help_heading = MULTISLOT)]
    files: Vec<PathBuf>,
    /// The JSON file that lists the slots
    #[arg(long, value_name = "SCHEMA", requires = "files", help_heading = MULTISLOT)]
    multislot: Option<PathBuf>,
    /// The log, as DSJSON; or the merged instances: .lvd or .vw by the name, or else MultiSlot text
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Drop the ids that do not have exactly this many lines; with 0, any number will do
    #[arg(long, value_name = "N", default_value_t = 2, help_heading = MULTISLOT)]
    merge_size: usize,
    /// Where dropped lines go, each with its reason (default: the output's name and .rejects, if there are any)
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
    /// Split the output evenly into this many files: for OUT.lvd, OUT.0.lvd, OUT.1.lvd and so on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=512), help_heading = MULTISLOT)]
    channels: u16,
    /// Seeds the shuffle (default: --random_seed, or 0)
    #[arg(long, value_name = "N", help_heading = MULTISLOT)]
    seed: Option<u64>,
    /// Stay under this much memory, by spilling to disk
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_size)]
    memory: usize,
    /// Where to spill (default: the output's folder)
    #[arg(long, value_name = "FOLDER")]
    temp_dir: Option<PathBuf>,
    /// Threads to read on, which never change the result (default: all cores)
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Report nothing but errors
    #[arg(long)]
    quiet: bool,
}

pub fn join(arguments: &Join, config: &Config) -> Result<()> {
    match &arguments.multislot {
        Some(schema) => merge_instances(arguments, schema, config),
        None => join_rewards(arguments, config),
    }
}

fn join_rewards(arguments: &Join, config: &Config) -> Result<()> {
    if DataWriter::knows(&arguments.output) {
        bail!(
            "the joined log is DSJSON, so -o must not end in .lvd or .vw; `leveret convert` makes those of it"
        );
    }
    let mut join = arguments.rewards.join(config)?;
    (join.spill, join.threads) = (arguments.spill()?, arguments.threads);
    let mut rejects = arguments.open_rejects(join.files())?;
    let mut log = Output::create(&arguments.output)?;
    let counts = join.run(&mut log, rejects.as_mut())?;
    log.flush()?;
    arguments.commit(vec![log], rejects, counts.refused_lines(), rewards::report(&counts))
}

fn merge_instances(arguments: &Join, schema_path: &PathBuf, config: &Config) -> Result<()> {
    let schema = Arc::new(data::load_schema(schema_path)?);
    if !schema.has_id() {
        bail!("{}: merging needs \"instance_id\": true", schema_path.display());
    }
    let mut loader =
        Loader::new(&arguments.files, Format::MultiSlot(Arc::clone(&schema)))?.with_config(config.clone());
    if let Some(threads) = arguments.threads {
        loader = loader.with_threads(threads);
    }
    let mut rejects = arguments.open_rejects(loader.files().iter().chain([schema_path]))?;
    let paths = arguments.channel_paths()?;
    let mut channels: Vec<_> =
        paths.iter().map(|path| Channel::create(path, &schema, config)).collect::<Result<_, _>>()?;
    let seed = arguments.seed.or(config.random_seed).unwrap_or(0);
    let mut next = (0..channels.len()).cycle();
    let counts = loader.load_instances(seed, arguments.spill()?)?.merge(
        arguments.merge_size,
        rejects.as_mut(),
        |instance, line| channels[next.next().unwrap_or(0)].add(instance, line),
    )?;
    if counts.records == 0 {
        bail!("no line was found in {}", arguments.files[0].display());
    }
    let finished = channels.into_iter().map(Channel::finish).collect::<Result<_, _>>()?;
    arguments.commit(finished, rejects, counts.dropped_records(), report(&counts))
}

impl Join {
    /// Checks first that no file has two parts.
    fn open_rejects<'a>(&self, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<Option<Output>> {
        let (paths, rejects) = (self.channel_paths()?, self.rejects_path());
        for input in inputs {
            check_distinct(&[("an input", Some(input)), ("--rejects", rejects.as_deref())])?;
            paths
                .iter()
                .try_for_each(|output| check_distinct(&[("an input", Some(input)), ("-o", Some(output))]))?;
        }
        paths.iter().try_for_each(|output| {
            check_distinct(&[("-o", Some(output)), ("--rejects", rejects.as_deref())])
        })?;
        Ok(rejects.as_deref().map(Output::create).transpose()?)
    }

    /// All is written before anything is put in place. The rejects of an earlier run must not outlive it.
    fn commit(
        &self,
        finished: Vec<Output>,
        rejects: Option<Output>,
        dropped: u64,
        mut report: String,
    ) -> Result<()> {
        let path = self.rejects_path();
        let is_wanted = |path: &PathBuf| self.rejects.is_some() || dropped > 0 || path.exists();
        let mut rejects = rejects.filter(|_| path.as_ref().is_some_and(is_wanted));
        rejects.iter_mut().try_for_each(Output::flush)?;
        rejects.into_iter().chain(finished).try_for_each(Output::commit)?;
        report.extend(path.filter(|_| dropped > 0).map(|path| format!("rejects = {}\n", path.display())));
        if !self.quiet {
            // The job is done, whether or not anyone hears of it.
            let _ = io::stderr().write_all(report.as_bytes());
        }
        Ok(())
    }

    fn channel_paths(&self) -> Result<Vec<PathBuf>> {
        let numbered = |channel: u16| {
            let extension = self.output.extension().map(|extension| format!(".{}", extension.display()));
            self.output.with_extension(format!("{channel}{}", extension.unwrap_or_default()))
        };
        match self.channels {
            1 => Ok(vec![self.output.clone()]),
            _ if Output::is_stream(&self.output) => bail!("--channels needs -o to name a file"),
            channels => Ok((0..channels).map(numbered).collect()),
        }
    }

    fn rejects_path(&self) -> Option<PathBuf> {
        let beside = || with_suffix(&self.output, ".rejects");
        self.rejects.clone().or_else(|| (!Output::is_stream(&self.output)).then(beside))
    }

    fn spill(&self) -> Result<Spill> {
        let reserved = OWN_MEMORY + usize::from(self.channels) * CHANNEL_MEMORY;
        if self.memory < reserved + (15 << 20) {
            bail!("--memory must be at least {}M", (reserved >> 20) + 15);
        }
        let beside = std::path::absolute(&self.output).ok().filter(|_| !Output::is_stream(&self.output));
        let folder = self.temp_dir.clone().or_else(|| Some(beside?.parent()?.into()));
        Ok(Spill { memory: self.memory - reserved, folder: folder.unwrap_or_else(std::env::temp_dir) })
    }
}

/// One output.
#[allow(clippy::large_enum_variant, reason = "there is one for a whole file")]
enum Channel {
    Lines(Output, Arc<Schema>),
    Events(DataWriter, SlotRows, Batch),
}

impl Channel {
    fn create(path: &Path, schema: &Arc<Schema>, config: &Config) -> Result<Self, files::Error> {
        if !DataWriter::knows(path) {
            return Ok(Self::Lines(Output::create(path)?, Arc::clone(schema)));
        }
        let rows = SlotRows::new(Arc::clone(schema), config);
        let rows = if DataWriter::writes_text(path) { rows.keeping_names() } else { rows };
        Ok(Self::Events(DataWriter::create(path, rows.reading(), config)?, rows, Batch::default()))
    }

    fn add(&mut self, instance: Instance, line: u64) -> Result<(), files::Error> {
        match self {
            Self::Lines(output, schema) => output.write_with(|out| schema.write(instance, out)),
            Self::Events(writer, rows, batch) => {
                rows.push(instance, line, batch)?;
                if batch.indices().len() + 8 * batch.len() >= 4096 {
                    writer.add(batch, &Parsed::default())?;
                    batch.clear();
                }
                Ok(())
            }
        }
    }

    fn finish(self) -> Result<Output, files::Error> {
        match self {
            Self::Lines(mut output, _) => output.flush().map(|()| output),
            Self::Events(mut writer, _, batch) => {
                writer.add(&batch, &Parsed::default()).and_then(|()| writer.finish())
            }
        }
    }
}

fn report(counts: &MergeCounts) -> String {
    let mut text = format!("records = {}\nmerged instances = {}\n", counts.records, counts.merged);
    for reason in Rejection::ALL {
        if let (groups @ 1.., records) = counts.dropped(reason) {
            text += &format!("dropped for {} = {records} records of {groups} ids\n", reason.name());
        }
    }
    if counts.malformed > 0 {
        text += &format!("malformed lines skipped = {}\n", counts.malformed);
    }
    text
}

fn parse_size(text: &str) -> Result<usize, &'static str> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit.trim_end_matches(['I', 'B']));
    let bytes = || digits.parse::<usize>().ok()?.checked_mul(1024usize.checked_pow(power? as u32)?);
    bytes().ok_or("expected a size such as 256M or 4G")
}

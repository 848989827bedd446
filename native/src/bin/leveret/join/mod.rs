//! `leveret join`: the lines of each id, merged into one.

mod instances;
mod rewards;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use leveret::Config;
use leveret::data::Spill;
use leveret::files::Output;

use crate::paths::{check_distinct, with_suffix};
use instances::merge_instances;
use rewards::{RewardFlags, join_rewards};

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
            crate::terminal::tell(report.trim_end());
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

pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit.trim_end_matches(['I', 'B']));
    let bytes = || digits.parse::<usize>().ok()?.checked_mul(1024usize.checked_pow(power? as u32)?);
    bytes().ok_or("expected a size such as 256M or 4G")
}

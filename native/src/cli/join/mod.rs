//! `leveret join`: the lines of each id, merged into one.

mod instances;
pub mod rewards;

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use leveret::Config;
use leveret::data::Spill;
use leveret::files::Output;

use crate::cli::paths::{check_distinct, with_suffix};
use instances::merge_instances;
use rewards::{RewardFlags, join_rewards};

/// The part of `--memory` for the program itself and the buffers of the merge.
const OWN_MEMORY: usize = 16 << 20;
/// The part of `--memory` for each output.
const CHANNEL_MEMORY: usize = 1 << 20;
/// The least that must be left for reading and sorting.
const MIN_SORT_MEMORY: usize = 15 << 20;
/// The heading in `--help` of the flags that only `--multislot` takes.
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
    /// Stay under this much memory, by spilling to disk (default: 2G, or half of a container's limit)
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<usize>,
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
    /// Opens the file of rejects, if there is to be one. It checks first that no file is named for two purposes.
    fn open_rejects<'a>(&self, inputs: impl Iterator<Item = &'a Path>) -> Result<Option<Output>> {
        let outputs = self.output_paths()?;
        let rejects = self.rejects_path();
        let inputs: Vec<&Path> = inputs.collect();
        for &input in &inputs {
            check_distinct(&[("an input", Some(input)), ("--rejects", rejects.as_deref())])?;
            for output in &outputs {
                check_distinct(&[("an input", Some(input)), ("-o", Some(output))])?;
            }
        }
        for output in &outputs {
            check_distinct(&[("-o", Some(output)), ("--rejects", rejects.as_deref())])?;
        }
        let Some(path) = rejects else { return Ok(None) };
        let rejects = Output::create_text(&path)?;
        inputs.iter().try_for_each(|input| rejects.restrict_to(input))?;
        Ok(Some(rejects))
    }

    /// Puts the rejects and the `outputs` in place. The outputs must have been flushed, so that a full disk leaves
    /// every older file as it was.
    fn commit(&self, outputs: Vec<Output>, rejects: Option<Output>, rejected_lines: u64) -> Result<()> {
        // An empty file of rejects is written if it was asked for, or if that of an earlier run would outlive it.
        let has_older_rejects = self.rejects_path().is_some_and(|path| path.exists());
        if let Some(rejects) = rejects
            && (rejected_lines > 0 || self.rejects.is_some() || has_older_rejects)
        {
            rejects.commit()?;
        }
        for output in outputs {
            output.commit()?;
        }
        Ok(())
    }

    /// Prints the `counts`, and where the rejects are if there are any.
    fn report(&self, counts: &impl Display, rejected_lines: u64) {
        if self.quiet {
            return;
        }
        let mut report = counts.to_string();
        if let Some(path) = self.rejects_path()
            && rejected_lines > 0
        {
            report += &format!("rejects = {}", path.display());
        }
        crate::cli::terminal::tell(report.trim_end());
    }

    /// The file of `-o`, or under `--channels` a numbered file for each channel.
    fn output_paths(&self) -> Result<Vec<PathBuf>> {
        if self.channels == 1 {
            return Ok(vec![self.output.clone()]);
        }
        if Output::is_stream(&self.output) {
            bail!("--channels needs -o to name a file");
        }
        let numbered = |channel: u16| match self.output.extension() {
            Some(extension) => self.output.with_extension(format!("{channel}.{}", extension.display())),
            None => self.output.with_extension(channel.to_string()),
        };
        Ok((0..self.channels).map(numbered).collect())
    }

    /// The file of `--rejects`, or else one beside the output, unless that is a stream.
    fn rejects_path(&self) -> Option<PathBuf> {
        match &self.rejects {
            Some(path) => Some(path.clone()),
            None if Output::is_stream(&self.output) => None,
            None => Some(with_suffix(&self.output, ".rejects")),
        }
    }

    /// What `--memory` leaves for reading and sorting, and where to spill.
    fn spill(&self) -> Result<Spill> {
        let reserved = OWN_MEMORY + usize::from(self.channels) * CHANNEL_MEMORY;
        let memory = self.memory.unwrap_or_else(|| Spill::default().memory.max(reserved + MIN_SORT_MEMORY));
        if memory < reserved + MIN_SORT_MEMORY {
            bail!("--memory must be at least {}M", (reserved + MIN_SORT_MEMORY) >> 20);
        }
        let folder =
            self.temp_dir.clone().or_else(|| self.output_folder()).unwrap_or_else(std::env::temp_dir);
        Ok(Spill { memory: memory - reserved, folder })
    }

    fn output_folder(&self) -> Option<PathBuf> {
        if Output::is_stream(&self.output) {
            return None;
        }
        Some(std::path::absolute(&self.output).ok()?.parent()?.into())
    }
}

/// Parses a number of bytes, which may have a unit such as `K`, `MB` or `GiB`. Each is 1024 times the one before.
pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size such as 256M or 4G";
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let prefix = unit.trim_end_matches(['I', 'B']);
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == prefix).ok_or(EXPECTED)?;
    let count: usize = digits.parse().map_err(|_| EXPECTED)?;
    1024usize.checked_pow(power as u32).and_then(|unit| count.checked_mul(unit)).ok_or(EXPECTED)
}

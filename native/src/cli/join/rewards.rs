//! `leveret join --decisions --rewards`: a log from decisions and the rewards that came later.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use leveret::data::EventFormat;
use leveret::files::{Output, RewardJoin};
use leveret::{Config, RewardRule};

use super::Join;
use crate::cli::formats::DecimalFlag;

const HEADING: &str = "Decisions and rewards";

#[derive(Args)]
#[command(rename_all = "snake_case", group = ArgGroup::new("task").args(["rewards", "sort"]).multiple(true))]
#[group(conflicts_with_all = ["multislot", "files", "merge_size", "channels", "seed"], requires = "decisions")]
pub struct RewardFlags {
    /// Files or glob patterns of decisions, as DSJSON; they may be gzipped or in zstd
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "task", help_heading = HEADING)]
    decisions: Vec<PathBuf>,
    /// The same, of rewards: {"id", "reward", "time", "slot"} on each line, or a table with those columns
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = HEADING)]
    rewards: Vec<PathBuf>,
    /// Write the decisions in the order of their times, up to the last silence; a Bandit's log needs it, and no --rewards
    #[arg(long, help_heading = HEADING)]
    sort: bool,
    /// How long a decision waits for its reward, such as 90s, 10m, 2h or 1d (default: for ever)
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = HEADING)]
    window: Option<f64>,
    /// Hold back the decisions whose window is still open at this time, such as 2027-01-31T09:30:00Z, or `now`
    #[arg(long, value_name = "TIME", value_parser = parse_time, requires = "window", help_heading = HEADING)]
    as_of: Option<f64>,
    /// The reward of a decision that gets none
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = parse_reward, allow_negative_numbers = true, help_heading = HEADING)]
    default_reward: f32,
    /// How the rewards of a decision or a slot combine, as a Bandit's `rewards` says: first, sum, max or last
    #[arg(long, value_name = "RULE", default_value = "first", help_heading = HEADING)]
    combine: RewardRule,
    /// The decimal mark of a table of rewards (default: what the first rows show)
    #[arg(long, value_enum, value_name = "MARK", help_heading = HEADING)]
    decimal: Option<DecimalFlag>,
}

pub fn join_rewards(arguments: &Join, config: &Config) -> Result<()> {
    if EventFormat::by_extension(&arguments.output).is_some() {
        bail!(
            "the joined log is DSJSON, so -o must not end in .lvd or .vw; `leveret convert` makes those of it"
        );
    }
    let flags = &arguments.rewards;
    let mut join = RewardJoin::new(&flags.decisions, &flags.rewards)?;
    join.sort = flags.sort;
    join.window = flags.window;
    join.as_of = flags.as_of;
    join.default_reward = flags.default_reward;
    join.combine = flags.combine;
    join.decimal_mark = flags.decimal.map(Into::into);
    join.skip_malformed = config.skip_malformed;
    join.spill = arguments.spill()?;
    join.threads = arguments.threads;

    let mut rejects = arguments.open_rejects(join.files().map(PathBuf::as_path))?;
    let mut log = Output::create_text(&arguments.output)?;
    let counts = join.run(&mut log, rejects.as_mut())?;
    log.flush()?;
    arguments.commit(vec![log], rejects, counts.refused_lines())?;
    arguments.report(&counts, counts.refused_lines());
    Ok(())
}

/// Parses a number with a unit, into seconds.
pub fn parse_duration(text: &str) -> Result<f64, &'static str> {
    let units = [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86_400.0), ("", 1.0)];
    for (suffix, seconds) in units {
        if let Some(number) = text.strip_suffix(suffix)
            && let Ok(count) = number.parse::<f64>()
            && count >= 0.0
        {
            return Ok(count * seconds);
        }
    }
    Err("expected a time such as 90s, 10m, 2h or 1d")
}

/// Parses a time, into seconds since 1970.
fn parse_time(text: &str) -> Result<f64, &'static str> {
    let now = || Some(SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_secs_f64());
    let seconds = if text == "now" { now() } else { RewardJoin::parse_time(text) };
    seconds.ok_or("expected a time such as 2027-01-31T09:30:00Z, or `now`")
}

/// Parses a reward, whose square must be finite for a learner to take it.
fn parse_reward(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|reward: &f32| (reward * reward).is_finite()).ok_or("expected a finite number")
}

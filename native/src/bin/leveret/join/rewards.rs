//! `leveret join --decisions --rewards`: a log from decisions and the rewards that came later.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use leveret::Config;
use leveret::data::DataWriter;
use leveret::engine::join::Refusal;
use leveret::files::{self, JoinCounts, Output, RewardJoin};

use super::Join;
use crate::formats::Mark;

const HEADING: &str = "Decisions and rewards";

#[derive(Args)]
#[command(rename_all = "snake_case")]
#[group(conflicts_with_all = ["multislot", "files", "merge_size", "channels", "seed"], requires_all = ["decisions", "rewards"])]
pub struct RewardFlags {
    /// Files or glob patterns of decisions, as DSJSON; they may be gzipped or in zstd
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = HEADING)]
    decisions: Vec<PathBuf>,
    /// The same, of rewards: {"id", "reward", "time"} on each line, or a table with those columns
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = HEADING)]
    rewards: Vec<PathBuf>,
    /// How long a decision waits for its reward, such as 90s, 10m, 2h or 1d (default: for ever)
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = HEADING)]
    window: Option<f64>,
    /// The reward of a decision that gets none
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = parse_reward, allow_negative_numbers = true, help_heading = HEADING)]
    default_reward: f32,
    /// The decimal mark of a table of rewards (default: what the first rows show)
    #[arg(long, value_enum, value_name = "MARK", help_heading = HEADING)]
    decimal: Option<Mark>,
}

pub fn join_rewards(arguments: &Join, config: &Config) -> Result<()> {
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
    arguments.commit(vec![log], rejects, counts.refused_lines(), report(&counts))
}

impl RewardFlags {
    fn join(&self, config: &Config) -> Result<RewardJoin, files::Error> {
        let mut join = RewardJoin::new(&self.decisions, &self.rewards)?;
        (join.rules.window, join.rules.default_reward) = (self.window, self.default_reward);
        (join.decimal_mark, join.skip_malformed) = (self.decimal.map(Into::into), config.skip_malformed);
        Ok(join)
    }
}

fn report(counts: &JoinCounts) -> String {
    let JoinCounts { decisions, rewards, joined, kept, silent, .. } = *counts;
    let mut text = format!("decisions = {decisions}\nrewards = {rewards}\n");
    text += &format!("written with a reward = {joined}\nwritten with the default reward = {silent}\n");
    if kept > 0 {
        text += &format!("written with the reward that they had = {kept}\n");
    }
    for reason in Refusal::ALL.into_iter().filter(|reason| counts.refused(*reason) > 0) {
        text += &format!("refused as {} = {}\n", reason.name(), counts.refused(reason));
    }
    if rewards == 0 {
        text += "warning: no reward was found\n";
    }
    let strays = [
        (Refusal::UnknownReward, "have an id that no decision has; do both files spell ids alike?"),
        (Refusal::LateReward, "are late; is --window long enough, and are both files in one time zone?"),
        (Refusal::EarlyReward, "come before their decisions; are both files in one time zone?"),
    ];
    for (_, advice) in strays.into_iter().filter(|(reason, _)| counts.refused(*reason) > rewards / 2) {
        text += &format!("warning: most rewards {advice}\n");
    }
    text
}

fn parse_duration(text: &str) -> Result<f64, &'static str> {
    let units = [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86_400.0), ("", 1.0)];
    let seconds =
        units.into_iter().find_map(|(name, unit)| Some(text.strip_suffix(name)?.parse::<f64>().ok()? * unit));
    seconds.filter(|seconds| *seconds >= 0.0).ok_or("expected a time such as 90s, 10m, 2h or 1d")
}

fn parse_reward(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|reward: &f32| (reward * reward).is_finite()).ok_or("expected a finite number")
}

//! Plays a simulated site through `Bandit`, for `bench/auto/race.py`, which describes the file.
//!
//! `live SITE SEED FLAGS...` prints, for each set of flags, the mean regret and the seconds that an event took.

use std::time::{Duration, Instant};

use leveret::Bandit;
use serde_json::Value;

/// One line of the site's file, which is an array of these fields.
#[derive(serde::Deserialize)]
struct Visit {
    context: Value,
    /// The places of the actions in the catalogue.
    offered: Vec<usize>,
    /// Each action's chance of a reward.
    chances: Vec<f64>,
    /// The draw that decides whether the reward comes.
    luck: f64,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [site, seed, settings @ ..] = &arguments[..] else {
        return Err("usage: live SITE SEED FLAGS...".into());
    };
    let text = std::fs::read_to_string(site)?;
    let (catalogue, visits) = text.split_once('\n').ok_or("the site has no visit")?;
    let catalogue: Vec<Value> = serde_json::from_str(catalogue)?;
    for flags in settings {
        let bandit = Bandit::builder().flags(flags).seed(seed.parse()?).build()?;
        let mut regret = 0.0;
        let mut time = Duration::ZERO;
        for line in visits.lines() {
            let Visit { context, offered, chances, luck } = serde_json::from_str(line)?;
            let actions: Vec<&Value> = offered.iter().map(|at| &catalogue[*at]).collect();
            let started = Instant::now();
            let decision = bandit.choose(&context, &actions)?;
            bandit.reward(&decision.id, (luck < chances[decision.index]).into())?;
            time += started.elapsed();
            regret += chances.iter().copied().fold(0.0, f64::max) - chances[decision.index];
        }
        let events = bandit.totals().events as f64;
        println!("{} {}", regret / events, time.as_secs_f64() / events);
    }
    Ok(())
}

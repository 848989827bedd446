//! `./dev bench --logs`: what models earn that were trained on other policies' logs of the arena's sites, by one learner
//! or by several.

mod log;
mod trainers;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use clap::{Parser, ValueEnum};
use leveret::Error;
use leveret_arena::sites::{FURTHER, HELD_OUT, Kind, STANDARD};

use log::{Log, Logger};
use trainers::Trainer;

/// A score of 0 is choosing at random, and 1 is knowing every taste. It is taken on the visits that follow the log.
#[derive(Parser)]
struct Arguments {
    /// Kinds of site; the default is the standard ones
    sites: Vec<String>,
    /// Each draws a new site of each kind
    #[arg(long, value_delimiter = ',', default_value = "1,2,3")]
    seeds: Vec<u64>,
    /// The default is all of them
    #[arg(long, value_delimiter = ',')]
    loggers: Vec<Logger>,
    #[arg(long, value_delimiter = ',', default_value = "auto,unweighted,vw-best")]
    trainers: Vec<Trainer>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Arguments { sites, seeds, loggers, trainers, .. } = Arguments::parse();
    let find = |name: &String| {
        let kind = STANDARD.iter().chain(FURTHER).chain(HELD_OUT).find(|kind| kind.name == name);
        kind.copied().ok_or_else(|| format!("there is no kind of site called {name}"))
    };
    let kinds: Vec<Kind> =
        if sites.is_empty() { STANDARD.into() } else { sites.iter().map(find).collect::<Result<_, _>>()? };
    let mut all_runs = Vec::new();
    for &logger in if loggers.is_empty() { Logger::value_variants() } else { &loggers } {
        let names: String =
            trainers.iter().map(|trainer| format!("{:>12}", format!("{trainer:?}"))).collect();
        println!("\n{:<12}{names}", format!("{logger:?}"));
        let mut rows = Vec::new();
        for kind in &kinds {
            let runs = play(*kind, logger, &trainers, &seeds)?;
            rows.push(print_means(kind.name, &runs));
            // The repeats of a short site count as one log.
            all_runs.extend(runs.chunks(kind.repeats as usize).map(means));
        }
        print_means("mean", &rows);
    }
    for (column, rival) in trainers.iter().enumerate().skip(1) {
        let wins = all_runs.iter().filter(|scores| scores[0] >= scores[column]).count();
        println!(
            "{:?} earns at least as much as {rival:?} on {wins} of {} logs.",
            trainers[0],
            all_runs.len()
        );
    }
    Ok(())
}

/// Each trainer's score on each log of a kind of site. It runs on all cores.
fn play(kind: Kind, logger: Logger, trainers: &[Trainer], seeds: &[u64]) -> Result<Vec<Vec<f64>>, Error> {
    let seeds: Vec<u64> =
        seeds.iter().flat_map(|seed| (0..kind.repeats).map(move |repeat| seed + 1000 * repeat)).collect();
    let next = AtomicUsize::new(0);
    let play_some = || {
        let mut runs = Vec::new();
        loop {
            let number = next.fetch_add(1, Relaxed);
            let Some(&seed) = seeds.get(number) else { return Ok::<_, Error>(runs) };
            let log = Log::record(kind, logger, seed)?;
            runs.push((
                number,
                trainers.iter().map(|trainer| trainer.score(&log)).collect::<Result<_, _>>()?,
            ));
        }
    };
    let mut runs: Vec<(usize, Vec<f64>)> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(play_some)).collect();
        let joined = threads.into_iter().map(|thread| thread.join().expect("no learner panics"));
        joined.collect::<Result<Vec<_>, _>>().map(|runs| runs.concat())
    })?;
    runs.sort_by_key(|(number, _)| *number);
    Ok(runs.into_iter().map(|(_, scores)| scores).collect())
}

fn means(rows: &[Vec<f64>]) -> Vec<f64> {
    (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column]).sum::<f64>() / rows.len() as f64)
        .collect()
}

fn print_means(title: &str, rows: &[Vec<f64>]) -> Vec<f64> {
    let means = means(rows);
    println!("{title:<12}{}", means.iter().map(|score| format!("{score:12.3}")).collect::<String>());
    means
}

//! `./dev bench --product`: a `Bandit` with slots, several rewards and a holdout, and under load.

mod carousel;
mod funnel;
mod holdout;
mod intervals;
mod serving;
mod timeline;

use clap::{Parser, ValueEnum};
use leveret::Error;

#[derive(Parser)]
struct Arguments {
    /// The default is all of them
    parts: Vec<Part>,
    /// The default is a fresh one
    #[arg(long)]
    seed: Option<u64>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Carousel,
    Funnel,
    Holdout,
    Intervals,
    Latency,
    Threads,
}

fn main() -> Result<(), Error> {
    let Arguments { parts, seed, .. } = Arguments::parse();
    let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    println!("Seed {seed}");
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::Carousel => carousel::run(seed),
            Part::Funnel => funnel::run(seed),
            Part::Holdout => holdout::run(seed),
            Part::Intervals => intervals::run(seed),
            Part::Latency => serving::latency(seed),
            Part::Threads => serving::threads(seed),
        }?;
    }
    Ok(())
}

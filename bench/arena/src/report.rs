//! `./dev bench --arena`: a table of each player's score on each kind of site.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use clap::Parser;
use leveret_arena::sites::rows::Table;
use leveret_arena::sites::{FURTHER, HELD_OUT, Kind, STANDARD};
use leveret_arena::{Clutter, Random, Site, players};

/// Plays Leveret's Bandit and its rivals on simulated products. A score of 0 is choosing at random, and 1 is knowing
/// every taste.
#[derive(Parser)]
struct Arguments {
    /// Kinds of site; the groups `standard`, `further` and `held-out`; or multiclass files, *.vw.gz
    #[arg(default_value = "standard")]
    sites: Vec<String>,
    /// Each draws a new site of each kind
    #[arg(long, value_delimiter = ',', default_value = "1,2,3")]
    seeds: Vec<u64>,
    /// default, prompt, servers, clients, thompson, vw-epsilon, vw-squarecb, vw-personalizer, or a Bandit's flags
    #[arg(long, value_delimiter = ',', default_value = "default", allow_hyphen_values = true)]
    players: Vec<String>,
    /// Adds ten useless fields of each of these kinds to every context
    #[arg(long, value_delimiter = ',')]
    clutter: Vec<Clutter>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

/// One row of the table.
enum Contest {
    Simulated(Kind),
    Rows { name: String, table: Arc<Table> },
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { sites, seeds, players, clutter, .. } = Arguments::parse();
    let mut contests = Vec::new();
    for name in &sites {
        contests.extend(Contest::find(name)?);
    }
    print_row("site", players.iter().cloned());
    let mut sums = vec![0.0; players.len()];
    for contest in &contests {
        let scores = players
            .iter()
            .map(|player| contest.mean_score(player, &seeds, &clutter))
            .collect::<Result<Vec<_>, _>>()?;
        print_row(contest.name(), scores.iter().map(|score| format!("{score:.3}")));
        for (sum, score) in sums.iter_mut().zip(scores) {
            *sum += score;
        }
    }
    print_row("mean", sums.iter().map(|sum| format!("{:.3}", sum / contests.len() as f64)));
    Ok(())
}

impl Contest {
    fn find(name: &str) -> Result<Vec<Self>, Box<dyn Error>> {
        if let Some(stem) = name.strip_suffix(".vw.gz") {
            let table = Table::read(name.as_ref()).map_err(|error| format!("{name}: {error}"))?;
            let name = PathBuf::from(stem).file_name().unwrap_or_default().display().to_string();
            return Ok(vec![Self::Rows { name, table: Arc::new(table) }]);
        }
        let kinds = match name {
            "standard" => STANDARD,
            "further" => FURTHER,
            "held-out" => HELD_OUT,
            _ => {
                let kind = STANDARD.iter().chain(FURTHER).chain(HELD_OUT).find(|kind| kind.name == name);
                std::slice::from_ref(kind.ok_or_else(|| format!("there is no kind of site called {name}"))?)
            }
        };
        Ok(kinds.iter().copied().map(Self::Simulated).collect())
    }

    fn name(&self) -> &str {
        match self {
            Self::Simulated(kind) => kind.name,
            Self::Rows { name, .. } => name,
        }
    }

    fn site(&self, seed: u64) -> Site {
        match self {
            Self::Simulated(kind) => (kind.draw)(&mut Random::new(seed)),
            Self::Rows { table, .. } => Arc::clone(table).site(),
        }
    }

    /// Plays the seeds on all cores.
    fn mean_score(
        &self,
        player: &str,
        seeds: &[u64],
        clutter: &[Clutter],
    ) -> Result<f64, leveret_core::Error> {
        let repeats = if let Self::Simulated(kind) = self { kind.repeats } else { 1 };
        let seeds: Vec<u64> =
            seeds.iter().flat_map(|seed| (0..repeats).map(move |repeat| seed + 1000 * repeat)).collect();
        let next = AtomicUsize::new(0);
        let play_some = || {
            let mut sum = 0.0;
            while let Some(&seed) = seeds.get(next.fetch_add(1, Ordering::Relaxed)) {
                sum += players::score(player, self.site(seed).cluttered(clutter, seed), seed)?;
            }
            Ok(sum)
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let total: Result<f64, leveret_core::Error> = thread::scope(|scope| {
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(play_some)).collect();
            threads.into_iter().map(|thread| thread.join().expect("no player panics")).sum()
        });
        Ok(total? / seeds.len() as f64)
    }
}

fn print_row(title: &str, cells: impl Iterator<Item = String>) {
    let cells: String = cells.map(|cell| format!(" {cell:>16}")).collect();
    println!("{title:<14}{cells}");
}

//! How long `choose` takes while the bandit has much else to do, and how it scales with threads.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use leveret::{Bandit, Error};
use leveret_arena::Random;

use crate::timeline::Timeline;

const PENDING: usize = 100_000;
const ROUNDS: usize = 31;
/// The decisions of each thread in a round.
const DECISIONS: usize = 10_000;

type Fields = BTreeMap<&'static str, String>;

/// Visits to a news site: 8 fields, and 20 of 2,000 articles.
struct News {
    articles: Vec<Fields>,
    visits: Vec<Visit>,
}

struct Visit {
    context: Fields,
    offered: Vec<usize>,
    /// The topic that is clicked more.
    likes: usize,
    luck: f64,
}

/// A log whose writes wait for a lock.
struct Gate(Arc<Mutex<()>>);

pub fn latency(seed: u64) -> Result<(), Error> {
    let news = News::draw(seed);
    println!("\nThe microseconds of a `choose` at 2,000 a second, from {PENDING} pending decisions on.");
    println!("{:52} calls   median   99.9%   slowest", "while");
    let gate = Arc::new(Mutex::new(()));
    let mut timeline = Timeline::default();
    let bandit = timeline.builder(seed).log(Gate(Arc::clone(&gate))).build()?;
    let fill = || (0..PENDING).try_for_each(|visit| news.choose(&bandit, visit).map(drop));
    let pause = || {
        thread::sleep(Duration::from_secs(1));
        Ok(())
    };

    fill()?;
    time_choices("nothing else happens", &bandit, &news, pause)?;
    time_choices("another thread takes checkpoints", &bandit, &news, || {
        (0..5).try_for_each(|_| bandit.checkpoint().map(drop))
    })?;
    timeline.advance(3_600_000, &bandit)?;
    time_choices("all have expired, and the calls settle them", &bandit, &news, pause)?;
    fill()?;
    timeline.advance(3_600_000, &bandit)?;
    time_choices("all have expired, and another thread settles them", &bandit, &news, || bandit.expire())?;
    fill()?;
    timeline.advance(3_600_000, &bandit)?;
    let closed = gate.lock();
    time_choices("all have expired, with checkpoints and a blocked log", &bandit, &news, || {
        (0..5).try_for_each(|_| pause().and_then(|()| bandit.checkpoint().map(drop)))
    })?;
    drop(closed);
    bandit.finish()
}

pub fn threads(seed: u64) -> Result<(), Error> {
    let news = News::draw(seed);
    println!(
        "\nDecisions a second, after {PENDING} and in the median of {ROUNDS} rounds. The threads that choose also reward."
    );
    println!("Two bandits that share nothing show what the machine's second core gives.");
    println!("{:24} one thread   two threads   ratio   two bandits   ratio", "rewards");
    for (name, rewards_silence) in [("for clicks", false), ("for every decision", true)] {
        let build = || Bandit::builder().seed(seed).window(Duration::from_secs(1)).build();
        let bandits = [build()?, build()?];
        let [first, second] = &bandits;
        for bandit in &bandits {
            news.play(bandit, 0..PENDING, rewards_silence)?;
        }
        let mut rates = [Vec::new(), Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            let teams: [&[&Bandit]; 3] = [&[first], &[first, first], &[first, second]];
            for (team, rates) in teams.into_iter().zip(&mut rates) {
                rates.push(news.rate(team, rewards_silence)?);
            }
        }
        let [one, two, apart] = rates.map(|rates| quantile(rates, 0.5));
        println!("{name:24} {one:10.0} {two:13.0} {:7.2} {apart:13.0} {:7.2}", two / one, apart / one);
    }
    Ok(())
}

/// Prints the times of the calls that this thread makes while another does `work`.
fn time_choices(
    name: &str,
    bandit: &Bandit,
    news: &News,
    work: impl FnOnce() -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let is_done = AtomicBool::new(false);
    let mut times = Vec::new();
    thread::scope(|scope| {
        let other = scope.spawn(|| {
            let result = work();
            is_done.store(true, Relaxed);
            result
        });
        while !is_done.load(Relaxed) {
            let start = Instant::now();
            news.choose(bandit, times.len())?;
            times.push(1e6 * start.elapsed().as_secs_f64());
            thread::sleep(Duration::from_micros(500).saturating_sub(start.elapsed()));
        }
        other.join().expect("no thread panics")
    })?;
    let [median, high, slowest] = [0.5, 0.999, 1.0].map(|share| quantile(times.clone(), share));
    println!("{name:52} {:5} {median:8.0} {high:7.0} {slowest:9.0}", times.len());
    Ok(())
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

impl News {
    const TOPICS: usize = 12;

    fn draw(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let fields = |values: &[(&'static str, usize)]| {
            values.iter().map(|(key, value)| (*key, format!("{key}{value}"))).collect()
        };
        let articles = (0..2000)
            .map(|id| fields(&[("id", id), ("topic", id % Self::TOPICS), ("author", id % 97)]))
            .collect();
        let visit = |_| {
            let likes = random.below(Self::TOPICS);
            let sizes = [
                ("device", 3),
                ("country", 40),
                ("browser", 8),
                ("page", 300),
                ("source", 5),
                ("plan", 3),
                ("city", 900),
            ];
            let mut context: Fields = fields(&sizes.map(|(key, size)| (key, random.skewed(size))));
            context.insert("likes", format!("kind{likes}"));
            Visit { context, offered: random.sample(2000, 20), likes, luck: random.uniform(0.0, 1.0) }
        };
        Self { articles, visits: (0..20_000).map(visit).collect() }
    }

    /// The decisions a second of one thread for each of these bandits.
    fn rate(&self, team: &[&Bandit], rewards_silence: bool) -> Result<f64, Error> {
        let start = Instant::now();
        thread::scope(|scope| {
            let spawn = |number: usize| {
                let visits = number * DECISIONS..(number + 1) * DECISIONS;
                scope.spawn(move || self.play(team[number], visits, rewards_silence))
            };
            let threads: Vec<_> = (0..team.len()).map(spawn).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("no thread panics"))
        })?;
        Ok((team.len() * DECISIONS) as f64 / start.elapsed().as_secs_f64())
    }

    fn play(&self, bandit: &Bandit, visits: Range<usize>, rewards_silence: bool) -> Result<(), Error> {
        for visit in visits {
            let (id, is_clicked) = self.choose(bandit, visit)?;
            if is_clicked || rewards_silence {
                bandit.reward(&id, is_clicked.into())?;
            }
        }
        // What the calls have left undone counts.
        bandit.expire()
    }

    /// Returns the decision's id, and whether it is clicked.
    fn choose(&self, bandit: &Bandit, visit: usize) -> Result<(String, bool), Error> {
        let Visit { context, offered, likes, luck } = &self.visits[visit % self.visits.len()];
        let actions: Vec<&Fields> = offered.iter().map(|&article| &self.articles[article]).collect();
        let decision = bandit.choose(context, &actions)?;
        Ok((decision.id, *luck < if offered[decision.index] % Self::TOPICS == *likes { 0.1 } else { 0.02 }))
    }
}

impl Write for Gate {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        drop(self.0.lock());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

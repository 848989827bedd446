//! A shop's carousel of 5 from 200, whose places are seen less and less.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use leveret::{Bandit, Error};
use leveret_arena::{Object, Random};

use crate::timeline::{Reward, Timeline};

const VISITS: usize = 20_000;
/// One shop's share of the best clicks varies by about 0.05. Vowpal Wabbit's policies are far behind and slow, so they
/// play only the first few.
const SHOPS: u64 = 32;
const VW_SHOPS: u64 = 2;
const ITEMS: usize = 200;
const CATEGORIES: usize = 10;
const SEGMENTS: usize = 6;
/// The share of visitors that see each place.
const SEEN: [f64; 5] = [1.0, 0.7, 0.5, 0.35, 0.25];

/// Under `count`, these learn and choose as Vowpal Wabbit's `--ccb_explore_adf` does.
const VW_SETTINGS: [&str; 10] = [
    "--epsilon 0.05",
    "--epsilon 0.2",
    "--epsilon 0.1 -l 0.01",
    "--epsilon 0.1 --clip_p 1 -l 0.1",
    "--epsilon 0.1 --clip_p 1 -l 0.01",
    "--epsilon 0.2 --power_t 0 -l 0.001",
    "--squarecb --gamma_scale 100 -l 0.1",
    "--squarecb --gamma_scale 100 -l 0.01",
    "--squarecb --gamma_scale 1000 -l 0.03",
    "--softmax --lambda 100 --clip_p 1 -l 0.03",
];

struct Shop {
    items: Vec<Object>,
    /// By segment and item, the chance of a click in the first place.
    chances: Vec<Vec<f64>>,
}

#[derive(Default)]
struct Outcome {
    /// The clicks that are to be expected of what was shown.
    clicks: f64,
    /// Those of the best five.
    best_clicks: f64,
    log_bytes: usize,
    time: Duration,
}

/// Fills the places, and returns for each its decision's id, its slot in that and its item.
type Fill = fn(&Bandit, &Object, &[Object]) -> Result<Vec<(String, usize, usize)>, Error>;

struct ByteCounter(Arc<AtomicUsize>);

pub fn run(seed: u64) -> Result<(), Error> {
    println!("\nA carousel of 5 from {ITEMS}, over {VISITS} visits to each shop. Times include the log.");
    println!("{:62} shops  clicks a visit  of the best  log bytes  microseconds", "player");
    print_row("count: 5", "", one_call, seed..seed + SHOPS)?;
    print_row("five calls", "", five_calls, seed..seed + SHOPS)?;
    print_row("count: 5", "", one_call, seed..seed + VW_SHOPS)?;
    for setting in VW_SETTINGS {
        let flags = format!("--cb_explore_adf -q :: {setting}");
        print_row(&format!("--ccb_explore_adf {setting}"), &flags, one_call, seed..seed + VW_SHOPS)?;
    }
    Ok(())
}

fn print_row(name: &str, flags: &str, fill: Fill, seeds: Range<u64>) -> Result<(), Error> {
    let shops = seeds.end - seeds.start;
    let mut outcome = Outcome::default();
    for seed in seeds {
        play(flags, fill, seed, &mut outcome)?;
    }
    let visits = (VISITS as u64 * shops) as f64;
    println!(
        "{name:62} {shops:5} {:15.4} {:12.3} {:10.0} {:13.1}",
        outcome.clicks / visits,
        outcome.clicks / outcome.best_clicks,
        outcome.log_bytes as f64 / visits,
        1e6 * outcome.time.as_secs_f64() / visits,
    );
    Ok(())
}

fn one_call(
    bandit: &Bandit,
    context: &Object,
    items: &[Object],
) -> Result<Vec<(String, usize, usize)>, Error> {
    let page = bandit.offer(context, items).count(SEEN.len()).choose()?;
    Ok(page.slots.iter().enumerate().map(|(slot, shown)| (page.id.clone(), slot, shown.index)).collect())
}

/// Each call has its place in its context, and lacks the items that were taken.
fn five_calls(
    bandit: &Bandit,
    context: &Object,
    items: &[Object],
) -> Result<Vec<(String, usize, usize)>, Error> {
    let mut left: Vec<&Object> = items.iter().collect();
    let mut numbers: Vec<usize> = (0..items.len()).collect();
    let fill = |place| {
        let decision = bandit.choose(&context.clone().category("place", place), &left)?;
        let shown = (decision.id, 0, numbers.remove(decision.index));
        left.remove(decision.index);
        Ok(shown)
    };
    (0..SEEN.len()).map(fill).collect()
}

fn play(flags: &str, fill: Fill, seed: u64, outcome: &mut Outcome) -> Result<(), Error> {
    let mut random = Random::new(seed);
    let shop = Shop::draw(&mut random);
    let mut luck = Random::new(!seed);
    let mut timeline = Timeline::default();
    let log_bytes = Arc::default();
    let bandit = timeline.builder(seed).flags(flags).log(ByteCounter(Arc::clone(&log_bytes))).build()?;
    for _ in 0..VISITS {
        let segment = random.below(SEGMENTS);
        let context = Object::default()
            .category("segment", segment)
            .category("device", random.below(3))
            .category("country", random.skewed(40));
        let start = Instant::now();
        timeline.advance(200, &bandit)?;
        let shown = fill(&bandit, &context, &shop.items)?;
        outcome.time += start.elapsed();
        for ((id, slot, item), seen) in shown.into_iter().zip(SEEN) {
            let chance = seen * shop.chances[segment][item];
            outcome.clicks += chance;
            if luck.chance(chance) {
                timeline.send(Reward { id, slot, value: 1.0 }, luck.exponential(10.0));
            }
        }
        let mut best = shop.chances[segment].clone();
        best.sort_by(|one, other| other.total_cmp(one));
        outcome.best_clicks += best.iter().zip(SEEN).map(|(chance, seen)| chance * seen).sum::<f64>();
    }
    let start = Instant::now();
    bandit.finish()?;
    outcome.time += start.elapsed();
    outcome.log_bytes += log_bytes.load(Relaxed);
    Ok(())
}

impl Shop {
    /// Each item has an appeal of its own, and each segment likes some categories.
    fn draw(random: &mut Random) -> Self {
        let likes = random.matrix(SEGMENTS, CATEGORIES, 0.6);
        let mut shop = Self { items: Vec::new(), chances: vec![Vec::new(); SEGMENTS] };
        for id in 0..ITEMS {
            let category = random.below(CATEGORIES);
            let price = random.uniform(5.0, 200.0).round() - 0.01;
            shop.items.push(
                Object::default().category("id", id).category("category", category).number("price", price),
            );
            let appeal = random.normal(0.5) - 4.0;
            for (chances, likes) in shop.chances.iter_mut().zip(&likes) {
                chances.push(1.0 / (1.0 + (-appeal - likes[category]).exp()));
            }
        }
        shop
    }
}

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.fetch_add(bytes.len(), Relaxed);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

//! The benchmark's data. What is to be learned is the same for every seed, so another seed makes a test set.

use std::fs::File;
use std::io::{self, Write};
use std::thread;

use fastrand::Rng;

/// The features of a row from `ids`.
pub const IDS: usize = 39;

pub type Row = fn(&mut Rng, &mut Vec<u8>) -> io::Result<()>;

/// Writes the rows on all cores. Their number does not change the file.
pub fn write(path: &str, rows: usize, seed: u64, row: Row) -> io::Result<()> {
    const RUN: usize = 1 << 15;
    let make = |start: usize| {
        let mut random = Rng::with_seed(mix(seed << 32 | (start / RUN) as u64));
        let mut bytes = Vec::new();
        (start..rows.min(start + RUN)).try_for_each(|_| row(&mut random, &mut bytes)).map(|()| bytes)
    };
    let mut file = File::create(path)?;
    let starts: Vec<usize> = (0..rows).step_by(RUN).collect();
    starts.chunks(thread::available_parallelism()?.get()).try_for_each(|starts| {
        thread::scope(|scope| {
            let runs: Vec<_> = starts.iter().map(|start| scope.spawn(move || make(*start))).collect();
            runs.into_iter()
                .try_for_each(|run| file.write_all(&run.join().expect("making a row never panics")?))
        })
    })
}

/// A label of -1 or 1 and the ids, each a little-endian `i32`.
pub fn uniform_ids(random: &mut Rng, out: &mut Vec<u8>) -> io::Result<()> {
    write_ids(std::array::from_fn(|_| random.u32(..)), random, out)
}

/// The same, with ids of which a few are in most rows.
pub fn skewed_ids(random: &mut Rng, out: &mut Vec<u8>) -> io::Result<()> {
    write_ids(std::array::from_fn(|place| category(random, place)), random, out)
}

fn write_ids(ids: [u32; IDS], random: &mut Rng, out: &mut Vec<u8>) -> io::Result<()> {
    let label = click_at(ids[..12].iter().map(effect).sum(), random);
    [label].into_iter().chain(ids.map(|id| id as i32)).try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

/// A display advertisement in Vowpal Wabbit's text: 13 counts and 26 hashed categories.
pub fn click(random: &mut Rng, out: &mut Vec<u8>) -> io::Result<()> {
    let ids: [u32; 26] = std::array::from_fn(|place| category(random, place));
    let counts: [u32; 13] = std::array::from_fn(|_| 1 + skewed(random, 500.0));
    let score = ids[..12].iter().map(effect).sum::<f64>() + f64::from(counts[0]).ln() / 4.0 - 1.8;
    write!(out, "{} |i", click_at(score, random))?;
    counts.iter().enumerate().try_for_each(|(place, count)| write!(out, " n{place}:{count}"))?;
    write!(out, " |c")?;
    ids.iter().try_for_each(|id| write!(out, " h{id:08x}"))?;
    writeln!(out)
}

/// 23 inputs between tabs, and whether a fixed tanh net plus a little noise is above 0.
pub fn taught(random: &mut Rng, out: &mut Vec<u8>) -> io::Result<()> {
    let inputs: [f64; 23] = std::array::from_fn(|_| f64::from(random.i32(-99..100)) / 100.0);
    let cell = |cell: u64| {
        let sum: f64 = (0..).zip(inputs).map(|(at, input)| input * (unit(100 * cell + at) - 0.5)).sum();
        (3.0 * sum + unit(100 * cell + 99) - 0.5).tanh()
    };
    let score = (0..12).map(cell).sum::<f64>() + 0.3 * (random.f64() - 0.5);
    inputs.iter().try_for_each(|input| write!(out, "{input}\t"))?;
    writeln!(out, "{}", u8::from(score > 0.0))
}

/// One of a field's ids, of which it has from ten to three million.
fn category(random: &mut Rng, place: usize) -> u32 {
    let rank = skewed(random, 10f64.powf(1.0 + 5.5 * unit(place as u64)));
    mix((place as u64) << 32 | u64::from(rank)) as u32
}

/// Below `count`, with a chance that falls as 1 over the number.
fn skewed(random: &mut Rng, count: f64) -> u32 {
    count.powf(random.f64()) as u32 - 1
}

fn effect(id: &u32) -> f64 {
    unit((*id).into()) - 0.5
}

fn click_at(score: f64, random: &mut Rng) -> i32 {
    if random.f64() * (1.0 + (-score).exp()) < 1.0 { 1 } else { -1 }
}

/// A number from 0 to 1 that depends only on `key`.
fn unit(key: u64) -> f64 {
    mix(key) as f64 / u64::MAX as f64
}

fn mix(key: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&key.to_le_bytes())
}

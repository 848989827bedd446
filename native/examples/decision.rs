//! Times one decision of the `news` workload, and its stages beside the machine's limits, for `bench/speed/one_call.py`.
//!
//! `decision FLAGS TEXT DSJSON` prints a name and microseconds on each line. The two logs have the same events.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use leveret::Learner;
use leveret::engine::{self, Batch, Scratch};
use serde::{Deserialize, Serialize};

macro_rules! structs {
    ($($name:ident { $($($field:ident)+: $type:ty),+ })+) => {$(
        #[derive(Serialize, Deserialize)]
        #[allow(non_snake_case, reason = "namespaces are named as in the text")]
        struct $name { $($($field: $type,)+)+ }
    )+};
}

structs! {
    Logged { c: Request }
    Request { User: User, Visit: Visit, _multi: Vec<Action> }
    User { segment country id read0 read1 read2 read3 read4 read5 read6: String, e0 e1 e2 e3: f32 }
    Visit { device hour weekday referrer: String }
    Action { Article: Article, Metrics: Metrics }
    Article { id topic source tag0 tag1 tag2 tag3: String }
    Metrics { age length ctr: f32 }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, flags, text, json] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: decision FLAGS TEXT DSJSON".into());
    };
    let text = std::fs::read_to_string(text)?;
    let json = std::fs::read_to_string(json)?;
    let events: Vec<&str> = text.split_terminator("\n\n").collect();
    let mut learner = Learner::new(flags)?;
    let mut twin = Learner::new(flags)?;
    // A request has just been received, and so is in the cache.
    let received = || events.iter().map(|event| Ok(event.to_string()));
    let requests = || json.lines().map(|line| Ok(serde_json::from_str::<Logged>(line)?.c));
    time_calls("learn", received(), |event| learner.learn(event).map(drop))?;
    let mut predictor = learner.predictor();
    time_calls("text", received(), |event| predictor.predict(event).map(drop))?;
    twin.learn(&text)?;
    let mut predictor = twin.predictor();
    time_calls("struct", requests(), |request| predictor.predict_value(request).map(drop))?;
    time_stages(flags, &events)
}

fn time_calls<T>(
    name: &str,
    inputs: impl Iterator<Item = Result<T, Box<dyn Error>>>,
    mut call: impl FnMut(&T) -> Result<(), leveret::Error>,
) -> Result<(), Box<dyn Error>> {
    let mut times = Vec::new();
    for input in inputs {
        let input = input?;
        let started = Instant::now();
        call(&input)?;
        times.push(started.elapsed().as_secs_f64() * 1e6);
    }
    times.sort_by(f64::total_cmp);
    println!("{name} {}\n{name}-p99 {}", times[times.len() / 2], times[times.len() * 99 / 100]);
    Ok(())
}

/// The seconds that each stage has taken.
#[derive(Default)]
struct Stages {
    scan: f64,
    parse: f64,
    score: f64,
    learn: f64,
}

fn time_stages(flags: &str, events: &[&str]) -> Result<(), Box<dyn Error>> {
    let mut learner = engine::Learner::new(flags.parse()?, leveret::best_level())?;
    let mut parser = learner.parser();
    let mut batch = Batch::default();
    let mut scratch = Scratch::default();
    let mut seconds = Stages::default();
    let mut distinct = 0;
    for (at, piece) in events.chunks(50).enumerate() {
        let piece = piece.join("\n\n");
        let count_spaces =
            || piece.bytes().fold(0u8, |spaces, byte| spaces.wrapping_add((byte <= b' ').into()));
        timed(&mut seconds.scan, || black_box(count_spaces()));
        batch.clear();
        timed(&mut seconds.parse, || parser.parse(piece.as_bytes(), &mut batch))?;
        // Either would find its weights in the cache after the other, so they take turns.
        if at % 2 == 0 {
            let test = |event| learner.test(&event, &mut scratch).map(drop);
            timed(&mut seconds.score, || batch.events().try_for_each(test))?;
        } else {
            let learn = |event| learner.learn(&event, &mut scratch).map(drop);
            timed(&mut seconds.learn, || batch.events().try_for_each(learn))?;
        }
        for features in batch.indices().chunks(batch.indices().len() / batch.len()) {
            distinct += features.iter().collect::<std::collections::HashSet<_>>().len();
        }
    }
    let microseconds = |seconds: f64| seconds * 1e6 / events.len() as f64;
    println!("scan {}", microseconds(seconds.scan));
    println!("parse {}", microseconds(seconds.parse));
    println!("score {}", microseconds(2.0 * seconds.score));
    println!("update {}", microseconds(2.0 * (seconds.learn - seconds.score)));
    println!("distinct {}\nread {}", distinct / events.len(), random_read(learner.tables()[0]));
    Ok(())
}

/// Does `work`, and adds the time that it takes to `seconds`.
fn timed<R>(seconds: &mut f64, work: impl FnOnce() -> R) -> R {
    let started = Instant::now();
    let result = work();
    *seconds += started.elapsed().as_secs_f64();
    result
}

/// The microseconds of one read at random, when nothing waits for it.
fn random_read(table: &[f32]) -> f64 {
    let places: Vec<u32> = (0..1 << 12).map(|_| fastrand::u32(..)).collect();
    let bits: &[u32] = bytemuck::cast_slice(table);
    let started = Instant::now();
    for salt in &places {
        black_box(places.iter().fold(0, |all, place| all ^ bits[(place ^ salt) as usize & (bits.len() - 1)]));
    }
    started.elapsed().as_secs_f64() * 1e6 / places.len().pow(2) as f64
}

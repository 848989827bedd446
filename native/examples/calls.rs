//! Learns a log one call at a time, for `bench/speed/matrix.py`.
//!
//! `calls FLAGS FOLDER` prints the seconds that the folder's `data` takes as text, and its `values` as typed values.

use std::error::Error;
use std::time::Instant;

use leveret::Learner;
use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, flags, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: calls FLAGS FOLDER".into());
    };
    let read = |name| std::fs::read_to_string(format!("{folder}/{name}"));
    let text = read("data")?;
    let json = read("values")?;
    let texts: Vec<&str> = text.split_terminator(if text.contains("\n\n") { "\n\n" } else { "\n" }).collect();
    let mut learner = Learner::new(flags)?;
    let started = Instant::now();
    for event in texts {
        learner.learn(event)?;
    }
    println!("{}", started.elapsed().as_secs_f64());

    // A program's values are in the cache when it hands them over, as all of a log's would not be.
    let mut learner = Learner::new(flags)?;
    let mut seconds = 0.0;
    for line in json.lines() {
        let event: Value = serde_json::from_str(line)?;
        let started = Instant::now();
        learner.learn_value(&event)?;
        seconds += started.elapsed().as_secs_f64();
    }
    println!("{seconds}");
    Ok(())
}

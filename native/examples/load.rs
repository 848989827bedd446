//! Loads a file into memory and prints the seconds that took and the rows, for `bench/speed/datasets.py`.
//!
//! `load THREADS FILE` reads libsvm or `.lvd`. `load THREADS FILE... SCHEMA.json` merges pairs of MultiSlot lines,
//! and makes batches of them all.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use leveret::Config;
use leveret::data::{Format, Loader, SlotRows, Spill, load_schema};
use leveret::engine::Batch;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let started = Instant::now();
    let report = |rows| println!("{} {rows}", started.elapsed().as_secs_f64());
    match &arguments[..] {
        [threads, file] => {
            let dataset = Loader::new([file], Format::Libsvm)?.with_threads(threads.parse()?).load()?;
            report(dataset.batch().rows().len() as u64);
        }
        [threads, files @ .., schema] => {
            let schema = Arc::new(load_schema(Path::new(schema))?);
            let loader =
                Loader::new(files, Format::MultiSlot(Arc::clone(&schema)))?.with_threads(threads.parse()?);
            let rows = SlotRows::new(schema, &Config::default());
            let mut batch = Batch::default();
            let counts = loader.load_instances(0, Spill::default())?.merge(2, None, |instance, line| {
                if batch.len() == 256 {
                    batch.clear();
                }
                rows.push(instance, line, &mut batch)
            })?;
            report(counts.merged);
        }
        _ => return Err("usage: load THREADS FILE... [SCHEMA.json]".into()),
    }
    Ok(())
}

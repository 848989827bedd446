//! Our side of `./dev bench --gpu`, and its data, for `bench/gpu/race.py`. Each command prints one JSON object.
//!
//! ```text
//! adapter                       what the device is
//! dense BITS                    the seconds of an Adagrad step on 2^BITS weights
//! linear FILE BITS BATCH        examples a second of logistic regression on a file from `ids`, and the first pass's loss
//! net DIMS BATCH ROWS           rows a second of training
//! ids FILE ROWS SEED uniform|skewed, clicks FILE ROWS SEED, teacher FILE ROWS SEED      write data
//! ```

mod data;

use std::error::Error;
use std::fmt::Write;
use std::time::Instant;

use leveret::engine::dense::{Method, UpdateRule};
use leveret::engine::minibatch::Trainer;
use leveret::engine::{Batch, Learner};
use leveret::gpu::{DeviceNet, Gpu, Optimizer, Table, Vector};
use leveret::net::{self, Samples};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    println!("{}", pollster::block_on(run(&words))?);
    Ok(())
}

async fn run(words: &[&str]) -> Result<Value> {
    match *words {
        ["adapter"] => {
            let gpu = Gpu::new().await?;
            Ok(json!({ "name": gpu.adapter().to_string(), "is_software": gpu.adapter().is_software }))
        }
        ["dense", bits] => dense(bits.parse()?).await,
        ["linear", file, bits, batch] => linear(file, bits.parse()?, batch.parse()?).await,
        ["net", dims, batch, rows] => train_net(dims, batch.parse()?, rows.parse()?).await,
        [kind, file, rows, seed, ref spread @ ..] => {
            let row = match (kind, spread) {
                ("ids", ["uniform"]) => data::uniform_ids,
                ("ids", ["skewed"]) => data::skewed_ids,
                ("clicks", []) => data::click,
                ("teacher", []) => data::taught,
                _ => return Err("there is no such data".into()),
            };
            data::write(file, rows.parse()?, seed.parse()?, row)?;
            Ok(json!({}))
        }
        _ => Err("see the top of native/examples/gpu_bench/main.rs for the commands".into()),
    }
}

/// The median of seven runs, after one that is not timed. Each must wait for the device.
async fn seconds(mut work: impl AsyncFnMut() -> Result<()>) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..8 {
        let started = Instant::now();
        work().await?;
        times.push(started.elapsed().as_secs_f64());
    }
    times[1..].sort_by(f64::total_cmp);
    Ok(times[4])
}

async fn dense(bits: u32) -> Result<Value> {
    const STEPS: u32 = 100;
    let gpu = Gpu::new().await?;
    let len = 1 << bits;
    let noise: Vec<f32> = (0..len).map(|_| fastrand::f32() - 0.5).collect();
    let weights = Vector::upload(&gpu, &noise).await?;
    let gradient = Vector::upload(&gpu, &noise).await?;
    let mut optimizer = Optimizer::new(&gpu, UpdateRule::new(Method::ADAGRAD, 0.01), len).await?;
    let steps = async || {
        (0..STEPS).try_for_each(|_| optimizer.step(&weights, &gradient))?;
        Ok(gpu.finish().await?)
    };
    Ok(json!({ "seconds": seconds(steps).await? / f64::from(STEPS) }))
}

/// Plain Adagrad on the summed gradient, which is what PyTorch's side does.
async fn linear(file: &str, bits: u32, size: usize) -> Result<Value> {
    let flags = format!("--loss_function logistic --adaptive -l 0.05 --noconstant -b {bits}");
    let learner = Learner::new(flags.parse()?, leveret::best_level())?;
    let gpu = Gpu::new().await?;
    let mut text = String::new();
    for row in bytemuck::pod_collect_to_vec::<u8, i32>(&std::fs::read(file)?).chunks(1 + data::IDS) {
        write!(text, "{} |", row[0])?;
        row[1..].iter().try_for_each(|id| write!(text, " {}", id & ((1 << bits) - 1)))?;
        text.push('\n');
    }
    let mut batch = Batch::default();
    let parsed = learner.parser().parse(text.as_bytes(), &mut batch)?;
    let mut trainer = Trainer::new(&learner, size, Table::new(&gpu, &learner).await?)?;
    let examples = trainer.load(&learner, &mut batch.source(&parsed)).await?;
    let loss = trainer.learn(&examples).await?.average_loss();
    let pass = seconds(async || Ok(trainer.learn(&examples).await.map(drop)?)).await?;
    Ok(json!({ "rate": batch.len() as f64 / pass, "loss": loss }))
}

/// The whole of training: picking rows, the steps, the running average, the errors' tally and the validations.
async fn train_net(dims: &str, batch: usize, rows: usize) -> Result<Value> {
    let flags =
        format!("--dims {dims} --batch_size {batch} --sampling uniform --subset_size {rows} --patience 0");
    let options: net::NetOptions = flags.parse()?;
    let inputs: usize = dims.split(',').next().unwrap_or(dims).parse()?;
    let samples = |rows: usize| {
        let values: Vec<f32> = (0..rows * inputs).map(|_| fastrand::f32() - 0.5).collect();
        let targets = values.chunks(inputs).map(|row| f32::from(row[0] * row[inputs - 1] > 0.0)).collect();
        Samples::new(values, inputs)?.with_targets(targets)
    };
    let training = samples(rows)?;
    let validation = samples(256)?;
    let mut trainer = net::Trainer::new(&training, Some(&validation), &options, leveret::best_level())?;
    let mut device = DeviceNet::new(&Gpu::new().await?, &trainer).await?;
    let mut train_until = async |until: usize| loop {
        let checkup = trainer.advance_on(&mut device).await?.ok_or("the run ended early")?;
        if checkup.rows >= until as u64 {
            return Result::Ok(checkup);
        }
    };
    let first = train_until(rows).await?;
    let started = Instant::now();
    let last = train_until(first.rows as usize + 4 * rows).await?;
    Ok(json!({ "rate": (last.rows - first.rows) as f64 / started.elapsed().as_secs_f64(), "auc": last.auc }))
}

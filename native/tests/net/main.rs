//! The dense net, through the crate and the command line.
#![cfg(feature = "cli")]

mod bandit;
mod cli;
mod files;
mod metrics;
#[path = "../support/mod.rs"]
mod support;
mod training;

use leveret::Net;
use leveret::net::{Samples, Trainer};
use leveret::parallel::Threads;

/// BBTools 39.91 gave the figures that the tests expect of this net and these rows.
const TINY_NET: &str = "##bbnet\n#version 1\n#concise\n#dense\n#seed 1\n#layers 3\n#dims 2 2 1\n##ctf 0.5\n\
    C3 TANH 0.1 1 -1\nC4 SIG 0 0.5 0\nC5 RSLOG -0.2 0.8 1.5\n";
const TINY_ROWS: &str = "#dims\t2\t1\n1\t0\t1\n0\t1\t0\n0.5\t0.5\t0\n0.2\t0.9\t1\n";

fn tiny_net() -> Net {
    Net::load(TINY_NET.as_bytes()).unwrap()
}

fn tiny_rows() -> Samples {
    Samples::from_tsv(TINY_ROWS.as_bytes(), None).unwrap()
}

/// Draws points of three inputs in very different units, with labels that are 1 inside a ring of the first two.
fn ring_rows(count: usize, seed: u64) -> impl Iterator<Item = ([f32; 3], u8)> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(move |_| {
        let [x, y, z] = [(); 3].map(|()| 2.0 * random.f32() - 1.0);
        ([5000.0 + 1000.0 * x, y / 100.0, z], u8::from((0.4..0.7).contains(&x.hypot(y))))
    })
}

fn ring_text(count: usize, seed: u64) -> String {
    ring_rows(count, seed).map(|([x, y, z], label)| format!("{x}\t{y}\t{z}\t{label}\n")).collect()
}

fn ring(count: usize, seed: u64) -> Samples {
    Samples::from_tsv(ring_text(count, seed).as_bytes(), None).unwrap()
}

/// Trains to the end of the run.
fn finish(mut trainer: Trainer, threads: usize) -> Net {
    while trainer.advance(&mut Threads(threads)).unwrap().is_some() {}
    trainer.net().into()
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-5);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

//! Seeded logs that there is something to learn from.

use std::fmt::Write;

use fastrand::Rng;
use leveret_core::{Batch, Learner, Level, ParseStats};

pub fn learner(flags: &str) -> Learner {
    Learner::new(flags.parse().unwrap(), Level::baseline()).unwrap()
}

pub fn parse(learner: &Learner, text: &str) -> (Batch, ParseStats) {
    let mut batch = Batch::default();
    let parsed = learner.parser().parse(text.as_bytes(), &mut batch).unwrap();
    (batch, parsed)
}

pub fn weights(learner: &Learner) -> Vec<f32> {
    (0..learner.slots()).map(|slot| learner.cell(slot)[0]).collect()
}

/// Up to four features in each of the namespaces, and what they add to the truth.
pub fn features(random: &mut Rng, namespaces: &str, has_values: bool) -> (String, f32) {
    let (mut text, mut effect) = (String::new(), 0.0);
    for namespace in namespaces.chars() {
        write!(text, " |{namespace}").unwrap();
        for _ in 0..random.usize(..5) {
            let (name, value) = (random.u32(..12), if has_values { 0.25 + random.f32() } else { 1.0 });
            write!(text, " f{name}:{value}").unwrap();
            effect += value * (name as f32 + u32::from(namespace) as f32).sin();
        }
    }
    (text, effect)
}

/// `label` is given the truth, with noise. Some have a weight, and some no label.
pub fn examples(count: usize, has_values: bool, label: fn(f32) -> f32) -> String {
    let mut random = Rng::with_seed(count as u64);
    let line = |at| {
        let (text, effect) = features(&mut random, "abc", has_values);
        let label = label(effect + random.f32() - 0.5);
        match at % 23 {
            5 => format!("{text} z\n"),
            9 => format!("{label} 2.5{text} z\n"),
            _ => format!("{label}{text} z\n"),
        }
    };
    (0..count).map(line).collect()
}

pub fn sign(truth: f32) -> f32 {
    1f32.copysign(truth)
}

pub fn decisions(count: usize) -> String {
    let mut random = Rng::with_seed(count as u64);
    let event = |_| {
        let (mut text, actions) =
            (format!("shared{} z\n", features(&mut random, "ub", true).0), random.usize(1..5));
        let chosen = random.usize(..actions);
        for action in 0..actions {
            let (own, cost) = features(&mut random, "ab", false);
            let label =
                if action == chosen { format!("0:{cost}:{}", 1.0 / actions as f32) } else { String::new() };
            writeln!(text, "{label}{own} y").unwrap();
        }
        text + "\n"
    };
    (0..count).map(event).collect()
}

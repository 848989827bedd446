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
    cells(learner).into_iter().map(|[weight, ..]| weight).collect()
}

/// Returns each weight with its state.
pub fn cells(learner: &Learner) -> Vec<[f32; 3]> {
    let table = learner.weights().unwrap();
    (0..table.slots()).map(|slot| table.cell(slot)).collect()
}

/// The text of some features, and what they add to the true label.
pub struct Features {
    pub text: String,
    effect: f32,
}

/// Whether features have random values, or are all 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Random,
    Ones,
}

/// Draws up to four features in each of the namespaces.
pub fn features(random: &mut Rng, namespaces: &str, values: Values) -> Features {
    let mut text = String::new();
    let mut effect = 0.0;
    for namespace in namespaces.chars() {
        write!(text, " |{namespace}").unwrap();
        for _ in 0..random.usize(..5) {
            let name = random.u32(..12);
            let value = if values == Values::Random { 0.25 + random.f32() } else { 1.0 };
            write!(text, " f{name}:{value}").unwrap();
            effect += value * (name as f32 + u32::from(namespace) as f32).sin();
        }
    }
    Features { text, effect }
}

/// Writes examples whose label is `label` of the truth with noise. Some have a weight, and some no label.
pub fn examples(count: usize, values: Values, label: fn(f32) -> f32) -> String {
    let mut random = Rng::with_seed(count as u64);
    let line = |at| {
        let Features { text, effect } = features(&mut random, "abc", values);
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
        let mut text = format!("shared{} z\n", features(&mut random, "ub", Values::Random).text);
        let actions = random.usize(1..5);
        let chosen = random.usize(..actions);
        for action in 0..actions {
            let Features { text: own, effect: cost } = features(&mut random, "ab", Values::Ones);
            let label =
                if action == chosen { format!("0:{cost}:{}", 1.0 / actions as f32) } else { String::new() };
            writeln!(text, "{label}{own} y").unwrap();
        }
        text + "\n"
    };
    (0..count).map(event).collect()
}

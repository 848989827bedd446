//! Gaussian Thompson sampling of each action's mean, as A/B testing tools do it.

use std::collections::HashMap;
use std::rc::Rc;

use crate::{Object, Player, Random, Value};

/// The plays at the overall mean that each action starts with.
const PRIOR_PLAYS: f64 = 10.0;

/// It ignores the context, knows an action by its first field, and counts a decision as a 0 until its reward comes.
pub(super) struct Thompson {
    random: Random,
    arms: HashMap<u64, Tally>,
    all: Tally,
    /// The arm of each decision.
    chosen: Vec<u64>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    plays: f64,
    sum: f64,
    squares: f64,
}

impl Thompson {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), arms: HashMap::new(), all: Tally::default(), chosen: Vec::new() }
    }
}

impl Player for Thompson {
    fn choose(&mut self, _: &Object, actions: &[Rc<Object>], _: u64) -> usize {
        let mean = self.all.sum / (self.all.plays + 1.0);
        let deviation = ((self.all.squares + 1e-3) / (self.all.plays + 1.0) - mean * mean).sqrt();
        let draws = actions.iter().map(|action| {
            let arm = self.arms.get(&arm_of(action)).copied().unwrap_or_default();
            let plays = arm.plays + PRIOR_PLAYS;
            (arm.sum + PRIOR_PLAYS * mean) / plays + self.random.normal(deviation / plays.sqrt())
        });
        let best = draws.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(action, _)| action);
        let arm = arm_of(&actions[best]);
        self.arms.entry(arm).or_default().plays += 1.0;
        self.all.plays += 1.0;
        self.chosen.push(arm);
        best
    }

    fn reward(&mut self, decision: usize, reward: f64, _: u64) {
        self.arms.entry(self.chosen[decision]).or_default().sum += reward;
        self.all.sum += reward;
        self.all.squares += reward * reward;
    }
}

/// Actions that have only an embedding all count as one arm.
fn arm_of(action: &Object) -> u64 {
    match action.0.first() {
        Some((_, Value::Category(id))) => *id as u64,
        Some((_, Value::Number(number))) => number.to_bits(),
        _ => 0,
    }
}

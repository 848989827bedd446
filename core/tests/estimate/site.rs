//! A site with a few kinds of visitor and numbered actions, where any policy's value is a short sum.

use std::fmt::Write;

use fastrand::Rng;
use leveret_core::{Input, Learner, Workspace};

use crate::trained;

/// A number for each kind of visitor and each action.
pub type Matrix = Vec<Vec<f64>>;

pub struct Site {
    /// How likely a reward is.
    pub rates: Matrix,
    /// The logging policy.
    pub logging: Matrix,
    /// Draws a reward's size, whose mean is 1.
    pub size: fn(&mut Rng) -> f64,
    /// Visitors also have an id, one of this many, that says nothing.
    pub ids: u32,
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub kind: usize,
    pub id: u32,
    pub action: usize,
    pub reward: f64,
    pub probability: f64,
}

impl Site {
    /// Rates from 0 to twice `rate`, logged by an epsilon-greedy policy with favourites drawn at random.
    pub fn new(rng: &mut Rng, kinds: usize, actions: usize, rate: f64, epsilon: f64) -> Self {
        let rates = (0..kinds).map(|_| (0..actions).map(|_| 2.0 * rate * rng.f64()).collect()).collect();
        let favourites: Vec<_> = (0..kinds).map(|_| rng.usize(..actions)).collect();
        Self { rates, logging: greedy(&favourites, actions, epsilon), size: |_| 1.0, ids: 1 }
    }

    pub fn visits(&self, rng: &mut Rng, count: usize) -> Vec<Visit> {
        let visit = |_| {
            let kind = rng.usize(..self.rates.len());
            let action = draw(rng, self.logging[kind].iter().copied());
            let reward = if rng.f64() < self.rates[kind][action] { (self.size)(rng) } else { 0.0 };
            Visit { kind, id: rng.u32(..self.ids), action, reward, probability: self.logging[kind][action] }
        };
        (0..count).map(visit).collect()
    }

    pub fn log(&self, rng: &mut Rng, count: usize) -> String {
        text(&self.visits(rng, count))
    }

    /// A policy's true mean reward.
    pub fn value(&self, policy: &Matrix) -> f64 {
        let cells = policy.iter().flatten().zip(self.rates.iter().flatten());
        cells.map(|(share, rate)| share * rate).sum::<f64>() / self.rates.len() as f64
    }

    pub fn best_actions(&self) -> Vec<usize> {
        self.rates.iter().map(|rates| argmax(rates)).collect()
    }

    /// The logging policy's likeliest action for each kind of visitor.
    pub fn favourites(&self) -> Vec<usize> {
        self.logging.iter().map(|shares| argmax(shares)).collect()
    }

    /// A model that has been taught these favourites, and its probabilities.
    pub fn model(&self, favourites: &[usize], epsilon: f64) -> (Learner, Matrix) {
        let actions = self.rates[0].len();
        let lesson = |(kind, action)| format!("{}:-1:1 | kind{kind}\n", action + 1);
        let lessons: String = favourites.iter().enumerate().map(lesson).collect();
        let learner = trained(&format!("--cb_explore {actions} --epsilon {epsilon} --noconstant"), &lessons);
        let mut policy = vec![vec![0.0; actions]; favourites.len()];
        let mut workspace = Workspace::new(&learner);
        for (kind, shares) in policy.iter_mut().enumerate() {
            let event = format!("| kind{kind}");
            let prediction =
                workspace.predict(&learner, Input::Text(event.as_bytes()), |_| learner.predict_state());
            for ranked in prediction.unwrap().ranking() {
                shares[ranked.action as usize] = ranked.probability.into();
            }
        }
        (learner, policy)
    }
}

/// The probabilities of an epsilon-greedy policy.
pub fn greedy(favourites: &[usize], actions: usize, epsilon: f64) -> Matrix {
    let share = |is_favourite| epsilon / actions as f64 + if is_favourite { 1.0 - epsilon } else { 0.0 };
    favourites.iter().map(|best| (0..actions).map(|action| share(action == *best)).collect()).collect()
}

/// Draws a position by these probabilities.
pub fn draw(rng: &mut Rng, probabilities: impl Iterator<Item = f64>) -> usize {
    let mut left = rng.f64();
    let mut drawn = 0;
    for (position, probability) in probabilities.enumerate() {
        if left >= 0.0 && probability > 0.0 {
            drawn = position;
        }
        left -= probability;
    }
    drawn
}

/// The visits as a log in Vowpal Wabbit's text.
pub fn text(visits: &[Visit]) -> String {
    let mut text = String::new();
    for Visit { kind, id, action, reward, probability } in visits {
        let [cost, probability] = [0.0 - reward, *probability].map(|number| number as f32);
        write!(text, "{}:{cost}:{probability} | kind{kind}", action + 1).unwrap();
        if *id > 0 {
            write!(text, " id{id}").unwrap();
        }
        text.push('\n');
    }
    text
}

fn argmax(numbers: &[f64]) -> usize {
    (0..numbers.len()).max_by(|one, other| numbers[*one].total_cmp(&numbers[*other])).unwrap()
}

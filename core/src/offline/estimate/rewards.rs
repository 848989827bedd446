//! The reward model of the doubly robust estimate. It predicts each event before it learns it.
//!
//! It predicts how far a reward will be from the latest ones, and not the reward itself. A log's order often
//! depends on its rewards, since a click is written at once and silence only later. A model that followed the level
//! would read the answer from an event's place in the log, and bias the estimate.

use alloc::{vec, vec::Vec};

use fearless_simd::Level;

use crate::config::{Config, Namespaces};
use crate::data::{Batch, Event, Outcome, Row};
use crate::learner::{Learner, Scratch};
use crate::util::error::Error;

const CONTEXT: u8 = b'c';
const ACTION: u8 = b'a';
const UNCROSSED: u8 = b'u';
/// A decision with more crosses than this, over all its actions, goes without.
const MOST_CROSSES: usize = 1 << 18;
/// The events that the level is an average of.
const RECENT: f64 = 32.0;
/// In standard deviations of the reward.
const LEARNING_RATE: f32 = 0.1;

pub(super) struct RewardModel {
    learner: Learner,
    scratch: Scratch,
    rows: Batch,
    guesses: Vec<f64>,
    events: f64,
    level: f64,
    /// Sums over events, of what was to be predicted and of what the learner said.
    gap_squares: f64,
    products: f64,
    score_squares: f64,
}

impl RewardModel {
    pub fn new(level: Level) -> Result<Self, Error> {
        let config = Config {
            cb_adf: true,
            rank_all: true,
            quadratic: vec![Namespaces(vec![CONTEXT, ACTION])],
            learning_rate: Some(LEARNING_RATE),
            ..Config::default()
        };
        let (scratch, rows, guesses) = Default::default();
        let [events, gap_squares, products, score_squares] = [0.0; 4];
        let learner = Learner::new(config, level)?;
        Ok(Self { learner, scratch, rows, guesses, events, level: 0.0, gap_squares, products, score_squares })
    }

    /// Returns a guess for each action, which does not depend on `outcome`, and then learns that.
    pub fn step(&mut self, event: &Event, numbered: Option<u32>, outcome: Outcome) -> Result<&[f64], Error> {
        // The learner's scores count as far as they have been right, so a poor model adds no noise.
        let trust = if self.products > 0.0 { (self.products / self.score_squares).min(1.5) } else { 0.0 };
        let spread = self.spread();

        let reward = -f64::from(outcome.cost);
        let gap = if self.events > 0.0 { reward - self.level } else { 0.0 };
        self.events += 1.0;
        self.level += (reward - self.level) / self.events.min(RECENT);
        self.gap_squares += gap * gap;
        let target = if gap == 0.0 { 0.0 } else { gap / self.spread() };

        self.flatten(event, numbered);
        let rows = self.rows.rows();
        let decision = Event::decision(rows.get(0), rows.slice(1..rows.len()));
        // Every event counts alike. The learner divides a weight by the number of actions.
        let decision = Event { weight: (rows.len() - 1) as f32, line: event.line, ..decision };
        let lesson = Outcome { cost: target as f32, probability: 1.0, ..outcome };
        self.learner.learn(&decision.with_outcome(lesson), &mut self.scratch)?;

        self.guesses.resize(rows.len() - 1, 0.0);
        for ranked in self.scratch.prediction().ranking() {
            let score = f64::from(ranked.score).clamp(-5.0, 5.0) * spread;
            self.guesses[ranked.action as usize] = trust * score;
            if ranked.action == outcome.action {
                self.products += score * gap;
                self.score_squares += score * score;
            }
        }
        Ok(&self.guesses)
    }

    fn spread(&self) -> f64 {
        libm::sqrt(self.gap_squares / self.events.max(1.0))
    }

    /// Puts the context in one namespace and each action in another, so that one cross serves any log.
    fn flatten(&mut self, event: &Event, numbered: Option<u32>) {
        let rows = &mut self.rows;
        rows.clear();
        let mut add = |row: Row, number: Option<u32>, namespace: u8| {
            rows.extend(&row, 0..row.len());
            if let Some(number) = number {
                rows.push((number + 1).wrapping_mul(0x9e37_79b1), 1.0);
            }
            rows.end_span(namespace);
            rows.end_row(&[]);
        };
        let (context, features) = match numbered {
            Some(actions) => (event.actions.get(0), actions as usize),
            None => (event.shared, event.actions.indices().len()),
        };
        let is_crossed = context.len().saturating_mul(features) <= MOST_CROSSES;
        add(context, None, if is_crossed { CONTEXT } else { UNCROSSED });
        match numbered {
            Some(actions) => (0..actions).for_each(|number| add(Row::default(), Some(number), ACTION)),
            None => event.actions.iter().for_each(|action| add(action, None, ACTION)),
        }
    }
}

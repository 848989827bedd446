//! Exploration policies: how scores become probabilities.

mod bag;
mod cost_range;
mod cover;
mod first;
mod greedy;
mod regcb;
mod softmax;
mod squarecb;

use alloc::{boxed::Box, vec::Vec};

use super::{Model, Ranked, Round};
use crate::config::{Config, Exploration};
use crate::data::Outcome;
use crate::util::random::Random;

pub(super) trait Policy: Send + Sync {
    /// Fills `ranking` with every action's score and weight, the preferred action first.
    fn explore(&self, round: &mut Round, model: &Model, ranking: &mut Vec<Ranked>);

    fn learn(&self, round: &mut Round, model: &mut Model, _random: &mut Random, outcome: Outcome) {
        round.fit(model, 0, outcome);
    }
}

pub(super) fn new(config: &Config) -> Box<dyn Policy> {
    let Config { first_only, greedify, .. } = *config;
    let epsilon = config.epsilon.unwrap_or(0.0);
    match config.exploration() {
        Exploration::None => Box::new(greedy::Greedy { epsilon: 0.0, first_only: true }),
        Exploration::Greedy => {
            Box::new(greedy::Greedy { epsilon: config.epsilon.unwrap_or(0.05), first_only })
        }
        Exploration::Softmax => {
            Box::new(softmax::Softmax { epsilon, sharpness: config.lambda.unwrap_or(1.0).abs() })
        }
        Exploration::SquareCb => Box::new(squarecb::SquareCb::new(config)),
        Exploration::RegCb => Box::new(regcb::RegCb::new(config)),
        Exploration::First(events) => Box::new(first::First { events, epsilon }),
        Exploration::Bag(models) => Box::new(bag::Bag { models, epsilon, greedify, first_only }),
        Exploration::Cover(models) => Box::new(cover::Cover::new(config, models)),
    }
}

/// For the policies that rest on a plain regression of the costs, which takes no importance weight.
fn learn_unweighted(round: &mut Round, model: &mut Model, outcome: Outcome) {
    round.fit(model, 0, Outcome { probability: 1.0, ..outcome });
    model.rounds = model.rounds.saturating_add(1);
}

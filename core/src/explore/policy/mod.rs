//! Exploration policies: pure functions from estimated costs to probabilities.

mod first;
mod greedy;
mod optimistic;
mod regcb;
mod softmax;
mod squarecb;

use alloc::boxed::Box;

pub(super) use optimistic::Optimistic;

use super::Ranked;
use super::cost_range::CostRange;
use super::distribution::Ties;
use crate::config::{Config, Exploration};

/// A policy that goes by one estimate of each action's cost.
pub(super) trait Policy: Send + Sync {
    /// Sets the weight of each action. `ranking` comes with the cheapest first, and with weights of 0.
    fn weigh(&self, ranking: &mut [Ranked], evidence: Evidence);
}

/// What a policy may know besides the estimates.
#[derive(Debug, Clone, Copy)]
pub(super) struct Evidence<'a> {
    /// The events learned so far, if the policy has them counted.
    pub rounds: u64,
    /// Each action's range by its position in the decision, if the policy has them measured.
    pub ranges: &'a [CostRange],
}

/// The policy that `config` asks for. Without a flag for another, it is epsilon-greedy.
pub(super) fn new(config: &Config) -> Box<dyn Policy> {
    let epsilon = config.epsilon.unwrap_or(0.0);
    let ties = Ties::new(config.first_only);
    match config.exploration() {
        Exploration::None => Box::new(greedy::Greedy { epsilon: 0.0, ties: Ties::FirstOnly }),
        Exploration::Softmax => {
            Box::new(softmax::Softmax { epsilon, inverse_temperature: config.lambda.unwrap_or(1.0).abs() })
        }
        Exploration::SquareCb => Box::new(squarecb::SquareCb::new(config)),
        Exploration::RegCb => Box::new(regcb::RegCb { is_optimistic: config.regcbopt, ties }),
        Exploration::First(events) => Box::new(first::First { events, epsilon }),
        _ => Box::new(greedy::Greedy { epsilon: config.greedy_epsilon(), ties }),
    }
}

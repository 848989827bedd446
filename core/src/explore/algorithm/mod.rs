//! Bandit algorithms: which heads of a model are asked, which policy hears them, and what each head learns.

mod bag;
mod cover;
mod per_action;
mod single;
mod upper_confidence;

use alloc::{boxed::Box, vec::Vec};

use super::{Learned, Ranked, Round};
use crate::config::{Config, Exploration};
use crate::data::Outcome;
use crate::util::random::Random;

/// The algorithm that `config` asks for. The linker drops those that Cargo's features leave out.
pub(crate) fn new(config: &Config) -> Box<dyn Algorithm> {
    if !cfg!(feature = "linear") {
        return Box::new(upper_confidence::UpperConfidence::new(config));
    }
    if let Some(actions) = config.task().numbered_actions().filter(|_| config.is_legacy()) {
        return Box::new(per_action::PerAction::new(config, actions));
    }
    match config.exploration() {
        Exploration::Optimistic => Box::new(upper_confidence::UpperConfidence::new(config)),
        Exploration::Bag(members) => Box::new(bag::Bag::new(config, members)),
        Exploration::Cover(members) => Box::new(cover::Cover::new(config, members)),
        _ => Box::new(single::SingleHead::new(config)),
    }
}

/// Ranks and learns decisions, with any model.
pub(crate) trait Algorithm: Send + Sync {
    /// Fills `ranking` with every action's cost and probability, the preferred action first. Returns the number of
    /// terms scored.
    fn rank(
        &self,
        round: &mut Round,
        learned: &Learned,
        purpose: Purpose,
        ranking: &mut Vec<Ranked>,
    ) -> usize;

    /// Learns what came of one action. It does not need the round to have been ranked.
    fn learn(&self, round: &mut Round, learned: &mut Learned, random: &mut Random, outcome: Outcome);

    /// Whether Vowpal Wabbit audits the ranking of an event that it is asked to learn.
    fn audits_before_learning(&self) -> bool {
        false
    }
}

/// Why a decision is ranked. It changes no estimate.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    /// There is no outcome.
    Predict,
    /// An action will be drawn from the ranking, to find its outcome.
    Simulate,
    /// There is a logged outcome, which only goes into the loss.
    Evaluate,
    /// This logged outcome is learned next.
    Learn(Outcome),
}

impl Purpose {
    /// Whether an audit is shown the scores behind the ranking.
    #[inline]
    fn is_audited(self, algorithm: &impl Algorithm) -> bool {
        !matches!(self, Self::Learn(_)) || algorithm.audits_before_learning()
    }
}

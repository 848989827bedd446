//! Bandit algorithms: which heads of a model are asked, which policy hears them, and what each head learns.

mod bag;
mod cover;
mod per_action;
mod single;
mod upper_confidence;

use alloc::{boxed::Box, vec::Vec};

pub(crate) use upper_confidence::UpperConfidence;

use super::{Learned, Ranked, Round};
use crate::config::{Config, Exploration};
use crate::data::Outcome;
use crate::util::random::Random;

/// The algorithm that `config` asks for. The linker drops those that Cargo's features leave out.
pub(crate) fn new(config: &Config) -> Box<dyn Algorithm> {
    if !cfg!(feature = "linear") {
        return Box::new(UpperConfidence::new(config));
    }
    if let Some(actions) = config.task().numbered_actions().filter(|_| config.is_legacy()) {
        return Box::new(per_action::PerAction::new(config, actions));
    }
    match config.exploration() {
        Exploration::Optimistic => Box::new(UpperConfidence::new(config)),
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

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::data::Batch;
    use crate::explore::RoundBuffers;
    use crate::features::{Decision, Patterns};
    use crate::format::Parser;
    use crate::model::{self, ModelScratch, Query};

    /// Of three actions, the second pays for a fan and the third for a critic.
    const VISITS: &[u8] = b"shared |U fan\n|A a\n|A b\n|A c\n\nshared |U critic\n|A a\n|A b\n|A c";

    /// The flags refuse most of these pairs, since they have not been tuned; the code does not know them apart.
    #[test]
    fn every_policy_of_one_head_learns_with_every_model() {
        for model_flags in ["--cb_explore_adf -q UA", "--cb_explore_adf --net 8 -q UA", "--auto"] {
            for policy_flags in
                ["--auto", "--epsilon 0.2", "--softmax --lambda 5", "--squarecb", "--first 50"]
            {
                let model_config: Config = model_flags.parse().unwrap();
                let policy_config: Config = format!("--cb_explore_adf {policy_flags}").parse().unwrap();
                let preferred = preferred_after_learning(&model_config, &*new(&policy_config));
                assert_eq!(preferred, [1, 2], "{model_flags} under {policy_flags}");
            }
        }
    }

    /// The first action of each visit's ranking, after a log that tries all actions in turn.
    fn preferred_after_learning(config: &Config, algorithm: &dyn Algorithm) -> [u32; 2] {
        let mut visits = Batch::default();
        Parser::new(config, Level::baseline()).parse(VISITS, &mut visits).unwrap();
        let mut learned = Learned::new(model::new(config, Level::baseline()).unwrap(), 1);
        let mut scratch = ModelScratch::default();
        let mut buffers = RoundBuffers::default();
        let mut ranking = Vec::new();
        let mut preferred = [0; 2];
        for turn in 0..600 {
            let visit = turn % 2;
            let event = visits.event(visit);
            scratch.crosses.prepare(&Patterns::new(config), &event, false).unwrap();
            let plain = Decision::of(&event);
            let query = Query::new(plain, &mut scratch);
            let mut round = Round {
                query,
                plain,
                positions: &[],
                importance: 1.0,
                replaces: None,
                is_on_policy: false,
                buffers: &mut buffers,
            };
            let action = turn % 3;
            let cost = if action == visit + 1 { -1.0 } else { 0.0 };
            let outcome = Outcome { action: action as u32, cost, probability: 1.0 / 3.0 };

            algorithm.rank(&mut round, &learned, Purpose::Learn(outcome), &mut ranking);
            let total: f32 = ranking.iter().map(|ranked| ranked.probability).sum();
            assert!((total - 1.0).abs() < 1e-4);
            preferred[visit] = ranking[0].action;
            algorithm.learn(&mut round, &mut learned, &mut Random(0), outcome);
        }
        preferred
    }
}

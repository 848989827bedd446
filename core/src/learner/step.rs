//! The one step of every bandit: rank the actions, find the outcome, learn it, and draw.

use alloc::{boxed::Box, vec::Vec};

use murmur3::murmur3_32_of_slice as murmur;

use super::PredictState;
use super::pipeline::Access;
use crate::config::{CbType, Config, Exploration};
use crate::data::Outcome;
use crate::explore::{self, Algorithm, Purpose, Ranked, Round, sample};
use crate::util::random::Random;

/// Plays one decision. Slots, `--cbify` and numbered actions each say what its actions and its outcome are.
pub(super) struct DecisionStep {
    algorithm: Box<dyn Algorithm>,
    /// Whether an action is drawn and listed first.
    samples: bool,
    /// Whether an event with no label is audited twice when it is given to `learn`, as in Vowpal Wabbit.
    audits_unlabelled_again: bool,
    /// Whether an outcome that cost nothing has a loss of 0 however the actions are ranked, and learning it does not
    /// depend on the ranking either.
    pub may_skip_ranking: bool,
}

/// Where a decision's outcome comes from.
pub(super) enum Feedback<'a> {
    /// The log, if it has one.
    Logged(Option<Outcome>),
    /// A function that draws an action from the ranking, and tells what came of it.
    Simulated(&'a mut dyn FnMut(&mut [Ranked], &mut PredictState) -> Option<Outcome>),
}

impl DecisionStep {
    /// The step of a whole decision, or else of one slot.
    pub fn new(config: &Config, is_for_slot: bool) -> Self {
        let algorithm = explore::new_algorithm(config);
        let has_doubly_robust_loss =
            config.exploration() == Exploration::None && config.cost_estimator() == CbType::Dr;
        let draws_for_loss = config.cb_sample && !is_for_slot;
        Self {
            samples: config.cb_sample || is_for_slot,
            audits_unlabelled_again: config.task().is_multiline() && algorithm.audits_before_learning(),
            may_skip_ranking: !has_doubly_robust_loss && !draws_for_loss && !config.is_legacy(),
            algorithm,
        }
    }

    /// Ranks a round's actions, and learns the outcome if there is one and the model may be written. Returns the
    /// number of terms scored.
    #[inline]
    pub fn play(
        &self,
        round: &mut Round,
        learned: &mut Access,
        feedback: Feedback,
        state: &mut PredictState,
        ranking: &mut Vec<Ranked>,
    ) -> usize {
        let purpose = match feedback {
            Feedback::Logged(None) => Purpose::Predict,
            Feedback::Logged(Some(outcome)) if learned.can_learn() => Purpose::Learn(outcome),
            Feedback::Logged(Some(_)) => Purpose::Evaluate,
            Feedback::Simulated(_) => Purpose::Simulate,
        };
        round.buffers.reward_estimates.clear();
        let terms = self.algorithm.rank(round, learned.get(), purpose, ranking);

        let outcome = match feedback {
            Feedback::Logged(outcome) => outcome,
            Feedback::Simulated(simulate) => simulate(ranking, state),
        };
        match (outcome, learned.get_mut()) {
            (Some(outcome), Some(learned)) => {
                self.algorithm.learn(round, learned, &mut state.random, outcome)
            }
            (None, Some(learned)) if self.audits_unlabelled_again && round.query.is_audited() => {
                self.algorithm.rank(round, learned, purpose, &mut Vec::new());
            }
            _ => {}
        }

        if self.samples {
            let drawn = match purpose {
                Purpose::Simulate => 0,
                // The action that is being learned has been drawn already.
                Purpose::Learn(outcome) => {
                    ranking.iter().position(|ranked| ranked.action == outcome.action).unwrap_or(0)
                }
                Purpose::Predict | Purpose::Evaluate => {
                    draw(ranking, round.query.decision().first_tag(), state)
                }
            };
            ranking.swap(0, drawn);
        }
        terms
    }

    /// [`Self::play`] where nobody needs the ranking. See [`Self::may_skip_ranking`].
    #[inline]
    pub fn learn_unranked(
        &self,
        round: &mut Round,
        learned: &mut Access,
        outcome: Outcome,
        state: &mut PredictState,
    ) -> usize {
        let terms = learned.get().model.count_terms(&mut round.query);
        if let Some(learned) = learned.get_mut() {
            self.algorithm.learn(round, learned, &mut state.random, outcome);
        }
        terms
    }
}

/// The position of an action drawn from `ranking`. A tag of the form `seed=TEXT` fixes the draw.
pub(super) fn draw(ranking: &mut [Ranked], tag: &[u8], state: &mut PredictState) -> usize {
    let uniform = match tag.strip_prefix(b"seed=") {
        Some(seed @ [_, ..]) => Random(murmur(seed, 0).into()).uniform(),
        _ => state.random.uniform(),
    };
    sample(ranking, uniform)
}

//! One head's estimates under a [`Policy`].

use alloc::{boxed::Box, vec::Vec};

use super::{Algorithm, Purpose};
use crate::config::{CbType, Config, Exploration};
use crate::data::Outcome;
use crate::explore::cost_estimator::CostEstimator;
use crate::explore::cost_range::CostRanges;
use crate::explore::distribution::set_probabilities;
use crate::explore::policy::{self, Evidence, Policy};
use crate::explore::{Learned, Ranked, Round};
use crate::util::random::Random;

pub(super) struct SingleHead {
    policy: Box<dyn Policy>,
    estimator: CostEstimator,
    ranges: Option<CostRanges>,
    /// Whether the policy rests on a plain regression of the costs, which takes no weight for the probability.
    ignores_probability: bool,
    /// Learned events are counted up to this many, past which the count makes no difference to the policy.
    max_rounds: u64,
}

impl SingleHead {
    pub fn new(config: &Config) -> Self {
        let exploration = config.exploration();
        Self {
            policy: policy::new(config),
            estimator: CostEstimator::new(config),
            ranges: CostRanges::new(config),
            ignores_probability: exploration.ignores_probability(),
            max_rounds: match exploration {
                Exploration::SquareCb | Exploration::RegCb => u64::MAX,
                Exploration::First(events) => events,
                _ => 0,
            },
        }
    }
}

impl Algorithm for SingleHead {
    fn rank(
        &self,
        round: &mut Round,
        learned: &Learned,
        purpose: Purpose,
        ranking: &mut Vec<Ranked>,
    ) -> usize {
        let model = &*learned.model;
        // If only the logged action is to be learned, its state can come from memory while all are scored.
        if let Purpose::Learn(outcome) = purpose
            && self.estimator.method == Some(CbType::Mtr)
            && self.ranges.is_none()
        {
            model.prefetch_update(&mut round.query, outcome.action as usize);
        }
        let terms = round.list_best_first(model, 0, ranking);
        if purpose.is_audited(self) {
            round.audit(model, 0);
        }
        if let Some(ranges) = &self.ranges {
            ranges.measure(round, learned, ranking);
        }
        self.policy.weigh(ranking, Evidence { rounds: learned.rounds, ranges: &round.buffers.ranges });
        set_probabilities(ranking);
        terms
    }

    fn learn(&self, round: &mut Round, learned: &mut Learned, _: &mut Random, mut outcome: Outcome) {
        if self.ignores_probability {
            outcome.probability = 1.0;
        }
        self.estimator.learn(round, learned, 0, outcome);
        if round.replaces.is_none() && learned.rounds < self.max_rounds {
            learned.rounds += 1;
        }
    }

    fn audits_before_learning(&self) -> bool {
        self.estimator.audits_before_learning
    }
}

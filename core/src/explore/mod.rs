//! Contextual bandits: scores become probabilities, and a logged outcome becomes regression targets.

mod distribution;
pub(crate) mod legacy;
mod net;
mod policy;
mod queue;
mod round;
mod targets;

use alloc::{boxed::Box, vec, vec::Vec};

pub(crate) use distribution::{sample, set_probabilities};
pub(crate) use round::{Buffers, Round};

use crate::config::{CbType, Config, Exploration, Task};
use crate::data::Outcome;
use crate::features::Patterns;
use crate::model::auto::Auto;
use crate::model::linear::Weights;
use crate::util::random::Random;
use policy::Policy;

/// An action's place in a prediction.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Ranked {
    /// The action's position in the event, from 0.
    pub action: u32,
    /// Its estimated cost. Lower is better.
    pub score: f32,
    /// How likely the policy is to take it.
    pub probability: f32,
    /// The probability as Vowpal Wabbit prints it. Under `--regcbopt` these can add up to more than 1, and
    /// under `--elim` one can be negative; `probability` is what its sampler makes of them.
    pub(crate) weight: f32,
}

impl Ranked {
    /// Whether Vowpal Wabbit's format shows something other than [`Self::probability`].
    pub fn prints_unnormalized(&self) -> bool {
        self.weight != self.probability
    }
}

/// Everything that is learned.
#[derive(Debug, Clone)]
pub(crate) struct Model {
    pub weights: Weights,
    /// For each of the interleaved models.
    pub logged: Vec<Logged>,
    /// The events learned, for the policies that explore less as they go.
    pub rounds: u64,
    /// Under `--auto`, which uses none of the above.
    pub auto: Option<Box<Auto>>,
    /// Under `--net`, it scores and learns in place of the weights.
    pub net: Option<Box<crate::model::net::reward::RewardNet>>,
    /// Its counts when it was last averaged with other models, if it has been.
    pub inherited: Vec<f64>,
}

impl Model {
    pub fn new(weights: Weights) -> Self {
        Self {
            logged: vec![Logged::default(); weights.norms.len()],
            weights,
            rounds: 0,
            auto: None,
            net: None,
            inherited: Vec::new(),
        }
    }
}

/// Under `mtr`, the average number of actions scales the importance weights back to about 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Logged {
    pub events: u64,
    pub actions: u64,
}

/// The part of a bandit that learning does not change.
pub(crate) struct Rules {
    policy: Box<dyn Policy>,
    estimator: CbType,
    clip: f32,
    /// Whether one model scores, and learns one action, and nothing else loads the engine in between.
    learns_chosen_alone: bool,
    /// Whether several models learn each event, none of which can ever use another's weights.
    queues_fits: bool,
    /// The crosses that cost ranges take into account. Vowpal Wabbit leaves out those with wildcards.
    range_patterns: Option<Patterns>,
    /// Vowpal Wabbit scores an event up to three times while it learns, and audits each time. These say
    /// when, so that our audit has the same lines.
    audits_before_learning: bool,
    audits_while_learning: bool,
}

impl Rules {
    pub fn new(config: &Config, patterns: &Patterns) -> Self {
        let (exploration, estimator) = (config.exploration(), config.cost_estimator());
        let skips_scoring = estimator == CbType::Mtr
            && (matches!(exploration, Exploration::Bag(_))
                || exploration == Exploration::Greedy && !config.cb_adf);
        let learning_predicts =
            matches!(exploration, Exploration::None | Exploration::Greedy | Exploration::Cover(_));
        Self {
            policy: policy::new(config),
            estimator,
            clip: config.clip_p.unwrap_or(0.0),
            learns_chosen_alone: estimator == CbType::Mtr
                && config.models() == 1
                && !config.uses_cost_ranges()
                && config.net.is_none(),
            queues_fits: matches!(exploration, Exploration::Bag(_) | Exploration::Cover(_))
                && config.task().is_multiline(),
            range_patterns: config.uses_cost_ranges().then(|| patterns.without_wildcards()),
            audits_before_learning: skips_scoring
                || !learning_predicts
                || matches!(config.task(), Task::Simulated { .. }),
            audits_while_learning: !skips_scoring && estimator != CbType::Sm,
        }
    }

    pub fn range_patterns(&self) -> Option<&Patterns> {
        self.range_patterns.as_ref()
    }

    /// Fills `ranking` with every action. `will_learn` only tells an audit what to show.
    pub fn explore(&self, round: &mut Round, model: &Model, will_learn: bool, ranking: &mut Vec<Ranked>) {
        round.is_audited = !will_learn || self.audits_before_learning;
        round.score_with_net(model);
        self.policy.explore(round, model, ranking);
        set_probabilities(ranking);
    }

    pub fn learn(&self, round: &mut Round, model: &mut Model, random: &mut Random, outcome: Outcome) {
        round.is_audited = false;
        self.policy.learn(round, model, random, outcome);
        round.run_queue(&mut model.weights);
    }

    /// Shows an audit what Vowpal Wabbit does when it is asked to learn an event with no label.
    pub fn learn_nothing(&self, round: &mut Round, model: &Model) {
        if self.audits_before_learning && round.engine.is_auditing() {
            self.explore(round, model, false, &mut Vec::new());
        }
    }

    /// The distance between one policy's model and the next.
    fn stride(&self) -> u32 {
        if self.estimator == CbType::Dr { 2 } else { 1 }
    }
}

impl Config {
    /// Whether predictions depend on the optimizer's state, and not on the weights alone.
    pub(crate) fn uses_cost_ranges(&self) -> bool {
        self.elim || self.exploration() == Exploration::RegCb
    }
}

//! The policies that a caller wants evaluated, and the input options that suit them all.

use alloc::{boxed::Box, string::String};

use fearless_simd::Level;

use crate::config::{Config, Task};
use crate::learner::Learner;
use crate::util::error::{ConfigError, Error};

/// A policy to compare with the one that made the log.
#[derive(Debug)]
pub struct Candidate {
    name: String,
    policy: ModelOrConfig,
}

#[derive(Debug)]
enum ModelOrConfig {
    Model(Box<Learner>),
    Config(Box<Config>),
}

impl Candidate {
    /// A model as it is, with the exploration that its flags ask for. It learns nothing from the log.
    pub fn trained(name: &str, model: Learner) -> Self {
        Self { name: name.into(), policy: ModelOrConfig::Model(Box::new(model)) }
    }

    /// A learner that starts from nothing, and learns each event after it has been judged on it. It is named by its
    /// flags.
    pub fn progressive(flags: &str) -> Result<Self, Error> {
        Ok(Self::progressive_with(flags.trim(), flags.parse()?))
    }

    /// As [`Self::progressive`], from typed options.
    pub fn progressive_with(name: &str, config: Config) -> Self {
        Self { name: name.into(), policy: ModelOrConfig::Config(Box::new(config)) }
    }

    /// The model, if it is a trained one.
    pub fn model(&self) -> Option<&Learner> {
        if let ModelOrConfig::Model(model) = &self.policy { Some(model) } else { None }
    }

    pub(super) fn load(self, level: Level) -> Result<LoadedCandidate, Error> {
        let is_trained = matches!(self.policy, ModelOrConfig::Model(_));
        let learner = match self.policy {
            ModelOrConfig::Model(learner) => learner,
            ModelOrConfig::Config(config) => Box::new(learner_for(&config, level)?),
        };
        Ok(LoadedCandidate { name: self.name, learner, is_trained })
    }
}

/// A [`Candidate`] whose learner has been made.
pub(super) struct LoadedCandidate {
    pub name: String,
    pub learner: Box<Learner>,
    /// Whether it is a saved model, and not a learner that starts from nothing.
    pub is_trained: bool,
}

impl LoadedCandidate {
    /// Gives a learner that starts from nothing the hashing that was asked for, or that the models have.
    pub fn adopt_hashing(&mut self, input: &Config, level: Level) -> Result<(), Error> {
        if !self.is_trained && !hashes_alike(self.learner.config(), input) {
            let &Config { hash, hash_seed, chain_hash, .. } = input;
            let config = Config { hash, hash_seed, chain_hash, ..self.learner.config().clone() };
            *self.learner = learner_for(&config, level)?;
        }
        Ok(())
    }

    /// A copy of its learner that goes on learning.
    pub fn copy(&self) -> Result<Learner, Error> {
        let config = Config { testonly: true, ..self.learner.config().clone() };
        let mut copy = Learner::load(&self.learner.snapshot(), &config, self.learner.level)?;
        copy.config.testonly = false;
        Ok(copy)
    }

    /// The words that its actions have in a table, if they are numbered and it has learned one.
    fn choices(&self) -> Option<&[String]> {
        let table =
            self.learner.conventions.table.as_ref().filter(|_| !self.learner.task().has_named_actions());
        table.map(|table| &table.roles.choices[..])
    }

    /// Fails if the candidate cannot take the events that the `first` does. `choices` are those of the first that has any.
    fn check(&self, first: Task, choices: Option<&[String]>) -> Result<(), ConfigError> {
        let config = self.learner.config();
        let lists_actions = |task: Task| matches!(task, Task::Actions | Task::Slots);
        let why = match config.task() {
            Task::Slates => "it has one reward for several slots, and only a reward for each can be",
            Task::Regression | Task::Multiclass { .. } | Task::Simulated { .. } => {
                "it is not a bandit that learns from logs, such as --auto, --cb_explore_adf or --cb_explore N"
            }
            task if task != first && !(lists_actions(task) && lists_actions(first)) => {
                "its actions are not those of the first policy"
            }
            _ if self.choices().is_some_and(|own| Some(own) != choices) => {
                "it differs from another model in its --choices; evaluate them one at a time"
            }
            _ if !self.is_trained && (config.passes.unwrap_or(1) > 1 || config.testonly) => {
                "it learns in one pass over the log, so it takes neither --passes nor -t"
            }
            _ => return Ok(()),
        };
        Err(ConfigError::Candidate { name: self.name.clone(), why })
    }
}

/// The options under which the log is read. The format is as it was `given`, and the actions are the first
/// candidate's. The hashing is the first saved model's, since a learner that starts from nothing can take any.
pub(super) fn input_config(candidates: &[LoadedCandidate], given: &Config) -> Result<Config, ConfigError> {
    let first = candidates.first().map_or(given, |first| first.learner.config());
    let task = first.task();
    let has_slots =
        task == Task::Slots || candidates.iter().any(|candidate| candidate.learner.task() == Task::Slots);
    let mut input = Config {
        cb_adf: task == Task::Actions && !has_slots,
        ccb_explore_adf: has_slots,
        cb: task.numbered_actions(),
        json: given.json,
        dsjson: given.dsjson,
        skip_malformed: given.skip_malformed,
        ..Config::default()
    };
    if let Some(model) = candidates.iter().find(|candidate| candidate.is_trained) {
        let model = model.learner.config();
        input.hash = model.hash;
        input.hash_seed = model.hash_seed;
        input.chain_hash = model.chain_hash;
    } else {
        input.hash = given.hash.or(first.hash);
        input.hash_seed = given.hash_seed.or(first.hash_seed);
        let asks_to_chain = |candidate: &LoadedCandidate| candidate.learner.config().chain_hash;
        input.chain_hash = given.chain_hash || candidates.iter().any(asks_to_chain);
    }
    for candidate in candidates {
        candidate.check(task, candidates.iter().find_map(LoadedCandidate::choices))?;
    }
    Ok(input)
}

/// Refuses `given` flags that would be laid over models to no effect.
pub(super) fn check_flags_for_models(given: &Config) -> Result<(), ConfigError> {
    const FOR_LEARNING: [&str; 11] = [
        "clip_p",
        "learning_rate",
        "power_t",
        "initial_t",
        "decay_learning_rate",
        "l1",
        "l2",
        "half_life",
        "ftrl_alpha",
        "ftrl_beta",
        "passes",
    ];
    match given.entries().iter().find(|entry| FOR_LEARNING.contains(&entry.name)) {
        Some(entry) => Err(ConfigError::OnlyForLearning(entry.name)),
        None => Ok(()),
    }
}

/// A learner that knows nothing yet. It makes no live decisions, so it may do without exploration, as one under `-t` may.
fn learner_for(config: &Config, level: Level) -> Result<Learner, Error> {
    let mut learner = Learner::new(Config { testonly: true, ..config.clone() }, level)?;
    learner.config.testonly = config.testonly;
    Ok(learner)
}

/// Whether a learner with this `config` would hash the log's features as they are hashed under `input`.
fn hashes_alike(config: &Config, input: &Config) -> bool {
    let is_json = input.json || input.dsjson;
    config.hash_seed.unwrap_or(0) == input.hash_seed.unwrap_or(0)
        && config.hashes_numbers() == input.hashes_numbers()
        && (config.chain_hash == input.chain_hash || !is_json)
}

//! The policies that a caller wants judged, and the one way of reading the log that serves them all.

use alloc::{boxed::Box, string::String};

use fearless_simd::Level;

use crate::config::{Config, Task};
use crate::learner::Learner;
use crate::util::error::{ConfigError, Error};

/// A policy to compare with the one that made the log.
#[derive(Debug)]
pub struct Candidate {
    name: String,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Model(Box<Learner>),
    Flags(Box<Config>),
}

impl Candidate {
    /// A model as it is, with the exploration that its flags ask for. It learns nothing from the log.
    pub fn trained(name: &str, model: impl Into<Learner>) -> Self {
        Self { name: name.into(), source: Source::Model(Box::new(model.into())) }
    }

    /// A learner that starts from nothing, and learns each event after it has been judged on it. It is named by its
    /// flags.
    pub fn progressive(flags: &str) -> Result<Self, Error> {
        Ok(Self::progressive_with(flags.trim(), flags.parse()?))
    }

    /// As [`Self::progressive`], from typed options.
    pub fn progressive_with(name: &str, config: Config) -> Self {
        Self { name: name.into(), source: Source::Flags(Box::new(config)) }
    }

    pub(super) fn enter(self, level: Level) -> Result<Entrant, Error> {
        let (is_trained, learner) = match self.source {
            Source::Model(learner) => (true, learner),
            Source::Flags(config) => (false, Box::new(Learner::new(*config, level)?)),
        };
        Ok(Entrant { name: self.name, learner, is_trained })
    }
}

/// A candidate with its learner.
pub(super) struct Entrant {
    pub name: String,
    pub learner: Box<Learner>,
    pub is_trained: bool,
}

impl Entrant {
    /// A learner that starts from nothing takes the hashing of the log, so that its model means what it learned.
    pub fn adopt_hashing(&mut self, reading: &Config, level: Level) -> Result<(), Error> {
        if !self.is_trained && !hashes_alike(self.learner.config(), reading) {
            let &Config { hash, hash_seed, chain_hash, .. } = reading;
            let config = Config { hash, hash_seed, chain_hash, ..self.learner.config().clone() };
            *self.learner = Learner::new(config, level)?;
        }
        Ok(())
    }

    /// Why it cannot take the events that are read under `reading`.
    fn objection(&self, reading: &Config, is_first: bool) -> Option<&'static str> {
        let (config, is_trained) = (self.learner.config(), self.is_trained);
        match config.task() {
            Task::Slots | Task::Slates => Some("it fills several slots, and only single decisions can be"),
            Task::Regression | Task::Multiclass { .. } | Task::Simulated { .. } => Some(
                "it is not a bandit that learns from logs, such as --auto, --cb_explore_adf or --cb_explore N",
            ),
            task if !is_first && task != reading.task() => {
                Some("its actions are not those of the first policy")
            }
            _ if is_trained && !hashes_alike(config, reading) => Some(
                "it differs from another model in --chain_hash, --hash or --hash_seed; evaluate them one at a time",
            ),
            _ if !is_trained && (config.passes.unwrap_or(1) > 1 || config.testonly) => {
                Some("it learns in one pass over the log, so it takes neither --passes nor -t")
            }
            _ => None,
        }
    }
}

/// Whether a learner would hash the log's features as they are read.
pub(super) fn hashes_alike(config: &Config, reading: &Config) -> bool {
    let hashing = |config: &Config| {
        let chain_hash = config.chain_hash && (reading.json || reading.dsjson);
        (config.hash_seed.unwrap_or(0), config.hashes_numbers(), chain_hash)
    };
    hashing(config) == hashing(reading)
}

/// The options under which the log is read: those for input that were `given`, the actions of the first entrant, and
/// the hashing of the first model. A learner that starts from nothing can take any hashing.
pub(super) fn reading_config(entrants: &[Entrant], given: &Config) -> Result<Config, ConfigError> {
    let first = entrants.first().map_or(given, |first| first.learner.config());
    let model = entrants.iter().find(|entrant| entrant.is_trained).map(|model| model.learner.config());
    let (task, [hashing, fallback]) = (first.task(), model.map_or([given, first], |model| [model; 2]));
    let any_chains = model.is_none() && entrants.iter().any(|it| it.learner.config().chain_hash);
    let reading = Config {
        cb_adf: task == Task::Actions,
        cb: task.numbered_actions(),
        hash: hashing.hash.or(fallback.hash),
        hash_seed: hashing.hash_seed.or(fallback.hash_seed),
        chain_hash: hashing.chain_hash || any_chains,
        json: given.json,
        dsjson: given.dsjson,
        skip_malformed: given.skip_malformed,
        ..Config::default()
    };
    for (at, entrant) in entrants.iter().enumerate() {
        if let Some(why) = entrant.objection(&reading, at == 0) {
            return Err(ConfigError::Candidate { name: entrant.name.clone(), why });
        }
    }
    Ok(reading)
}

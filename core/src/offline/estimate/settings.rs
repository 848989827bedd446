//! The options of an evaluation.

use alloc::string::{String, ToString};
use alloc::{sync::Arc, vec::Vec};

use super::target::Target;
use crate::config::Config;
use crate::format::{ActionTable, Format};
use crate::util::error::ConfigError;

/// How to read a log, and what to ask of it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The flags for input, such as `--dsjson` and `--skip_malformed`. With no candidate, a log of numbered actions
    /// also needs its `--cb N`.
    pub config: Config,
    /// What the log is written in.
    pub format: Format,
    /// Whether to trust a log in which every reward is above 0, because no decision was left out for having none.
    pub complete_log: bool,
    /// A table with the features of the actions that the log names. See [`Learner::set_actions`](crate::Learner::set_actions).
    pub actions: Option<Arc<dyn ActionTable>>,
    /// Fields of the context, for each of whose values every candidate's gain is given too.
    pub by: Vec<String>,
    /// Policies that are not ours, and whose answers are in the log. They are candidates, after the others.
    pub targets: Vec<Target>,
    /// Whether to find what the candidates would have earned live, learning from their own choices.
    pub explores: bool,
    /// Whether to [explain](crate::explain) each model too. Keeping the features' names for that slows the reading.
    pub explains: bool,
}

impl Settings {
    /// The flags of `config` that say how to learn, without those that say how to read.
    #[doc(hidden)]
    pub fn learner_flags(config: &Config) -> String {
        let learning = Config {
            json: false,
            dsjson: false,
            skip_malformed: false,
            chain_hash: false,
            hash: None,
            hash_seed: None,
            ..config.clone()
        };
        learning.to_string()
    }

    /// The fields that are looked up by name.
    pub(super) fn fields(&self) -> impl Iterator<Item = &str> {
        self.by.iter().map(String::as_str).chain(self.targets.iter().map(Target::field))
    }

    /// Refuses what cannot be asked together, or of a log that `has_slots`.
    pub(super) fn check(&self, has_slots: bool) -> Result<(), ConfigError> {
        let has_probabilities = self.targets.iter().any(|target| matches!(target, Target::Probability(_)));
        if has_probabilities && !matches!(self.format, Format::Csv(_)) {
            Err(ConfigError::Needs { flag: "target_probability", needs: "a log that is a table" })
        } else if self.explores && !self.by.is_empty() {
            Err(ConfigError::Conflict("by", "explore_eval"))
        } else if has_slots && self.explores {
            Err(ConfigError::Conflict("explore_eval", "ccb_explore_adf"))
        } else if has_slots && !self.targets.is_empty() {
            Err(ConfigError::Conflict("target_action", "ccb_explore_adf"))
        } else {
            Ok(())
        }
    }
}

impl From<Config> for Settings {
    fn from(config: Config) -> Self {
        Self { config, ..Self::default() }
    }
}

//! Models as bytes: our `.lvr`, and Vowpal Wabbit's binary and text forms.

mod auto_v1;
pub(crate) mod lvr;
pub(crate) mod net;
mod vw;

use fearless_simd::Level;

use crate::config::Config;
use crate::learner::{Learner, PredictState};
use crate::model::Contents;
use crate::model::net::Net;
use crate::util::bytes::Sink;
use crate::util::error::{ConfigError, Error, FileError};

/// A kind of model file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ModelFormat {
    /// Leveret's own: checksummed, and holds all that a learner knows.
    Lvr,
    /// The binary format of Vowpal Wabbit 8 and 9. It leaves out the loss function, the penalties and a few
    /// other options, which must be given again, and of several models only the first keeps its normalizer.
    VowpalWabbit,
}

impl ModelFormat {
    /// The format of a file, by how it starts.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            _ if bytes.starts_with(lvr::MAGIC) => Some(Self::Lvr),
            // The length of a version, and its first digit.
            [1..=32, 0, 0, 0, b'0'..=b'9', ..] => Some(Self::VowpalWabbit),
            _ => None,
        }
    }
}

impl Learner {
    /// Loads a model in either format, with the options in `given` laid over its own.
    pub fn load_any(bytes: &[u8], given: &Config, level: Level) -> Result<Self, Error> {
        if Net::is_start_of_file(bytes) {
            return Err(FileError::OtherKind(
                "a learner's model but a net, which `leveret net` and `Net` read",
            )
            .into());
        }
        match ModelFormat::of(bytes) {
            Some(ModelFormat::Lvr) => Self::load(bytes, given, level),
            Some(ModelFormat::VowpalWabbit) => Self::load_vw(bytes, given, level),
            None if lvr::MAGIC.starts_with(bytes) => Err(FileError::Truncated.into()),
            None => Err(FileError::OtherKind("a model of Leveret or Vowpal Wabbit").into()),
        }
    }

    /// Writes the model a piece at a time, with the `state` that its predictions have come to.
    pub fn save_as(&self, format: ModelFormat, state: &PredictState, sink: Sink) -> Result<(), ConfigError> {
        match format {
            ModelFormat::Lvr => self.save_lvr(state, sink),
            ModelFormat::VowpalWabbit => self.save_vw(state, sink)?,
        }
        Ok(())
    }
}

/// The options of a stored model with those `given` now laid over them, if what the file holds can serve them.
fn overlay(stored: &Config, given: &Config, contents: Contents) -> Result<Config, ConfigError> {
    let merged = stored.overlaid_with(given)?;
    let weights_fit = merged.model_kind() == stored.model_kind()
        && merged.heads() == stored.heads()
        && merged.task().is_bandit() == stored.task().is_bandit()
        && merged.task().numbered_actions() == stored.task().numbered_actions()
        && merged.is_legacy() == stored.is_legacy();
    let state_fits = !contents.has_optimizer() || merged.optimizer_state() == stored.optimizer_state();
    if weights_fit && state_fits { Ok(merged) } else { Err(ConfigError::OtherLearner) }
}

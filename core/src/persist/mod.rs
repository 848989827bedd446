//! Models as bytes: our `.lvr`, and Vowpal Wabbit's binary and text forms.

pub(crate) mod lvr;
pub(crate) mod net;
mod vw;

use fearless_simd::Level;

use crate::config::Config;
use crate::learner::{Learner, PredictState};
use crate::model::linear::Weights;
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
        match ModelFormat::of(bytes) {
            _ if crate::model::net::Net::is_start_of_file(bytes) => {
                Err(FileError::OtherKind("a learner's model but a net, which `leveret net` and `Net` read")
                    .into())
            }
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

    /// The weights that are in use: those that learning has changed from their initial value.
    pub fn weights_in_use(&self) -> usize {
        if let Some(auto) = &self.model.auto {
            return auto.weights_in_use();
        }
        if let Some(net) = &self.model.net {
            return net.weights_in_use();
        }
        let weights = &self.model.weights;
        weights.table.iter().filter(|weight| **weight != weights.layout.initial_weight).count()
    }
}

/// The options for a stored model with those `given` now, if its weights can serve them.
fn merge(stored: &Config, given: &Config, has_state: bool) -> Result<Config, Error> {
    let merged = stored.overlaid_with(given)?;
    let shape = |config: &Config| {
        let optimizer =
            has_state.then(|| (config.descent_rule()[0], config.descent_rule()[1], config.ftrl, config.coin));
        let task = config.task();
        (
            config.models(),
            task.is_bandit(),
            task.numbered_actions(),
            config.is_legacy(),
            optimizer,
            config.auto,
            cfg!(feature = "net") && config.net.is_some(),
        )
    };
    if shape(stored) != shape(&merged) {
        return Err(ConfigError::OtherLearner.into());
    }
    Ok(merged)
}

/// Visits the slots in `range` whose weight or state differs from `usual`, in order.
fn for_each_used(
    weights: &Weights,
    range: core::ops::Range<usize>,
    usual: [f32; 2],
    with_state: bool,
    mut visit: impl FnMut(usize),
) {
    const STRETCH: usize = 16;
    let width = if with_state { weights.layout.state_width } else { 0 };
    let bits = |floats: &[f32]| floats.iter().fold(0, |all, float| all | float.to_bits());
    for start in range.clone().step_by(STRETCH) {
        let end = range.end.min(start + STRETCH);
        // Most of a large table is untouched.
        if bits(&usual) | bits(&weights.table[start..end]) | bits(&weights.state[start * width..end * width])
            == 0
        {
            continue;
        }
        for slot in start..end {
            let differs = |float: f32, usual: f32| float.to_bits() != usual.to_bits();
            let state = &weights.state_of(slot)[..width];
            let has_state =
                state.split_first().is_some_and(|(first, rest)| differs(*first, usual[1]) || bits(rest) != 0);
            if differs(weights.table[slot], usual[0]) || has_state {
                visit(slot);
            }
        }
    }
}

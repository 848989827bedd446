//! The few flags that go with `--auto`, which settles the rest by itself.

use super::check::{Entries, is_among};
use super::{Config, Keep};
use crate::model::auto::LEAST_EPSILON;
use crate::util::error::ConfigError;

impl Config {
    /// Whether scores are sums of named weights, as `feature` needs them to be.
    pub fn check_has_terms(&self, feature: &'static str) -> Result<(), ConfigError> {
        if self.net.is_some() {
            return Err(ConfigError::NotForNet(feature));
        }
        if self.auto { Err(ConfigError::NotForAuto(feature)) } else { Ok(()) }
    }

    pub(super) fn check_auto(&self, entries: &Entries) -> Result<(), ConfigError> {
        const ALLOWED: &str = "auto half_life cb_explore_adf cb_explore cbify loss0 loss1 epsilon cb_sample \
            random_seed bit_precision ignore keep ngram skips hash hash_seed chain_hash id";
        if !self.auto {
            return Ok(());
        }
        for &(flag, keep, _) in entries {
            // A second pass would count each reward twice, and make the model surer than it has reason to be.
            let is_allowed = match flag {
                "passes" => self.passes == Some(1),
                _ => keep == Keep::Run || is_among(flag, ALLOWED),
            };
            if !is_allowed {
                return Err(ConfigError::Conflict(flag, "auto"));
            }
        }
        if self.epsilon.is_some_and(|epsilon| epsilon < LEAST_EPSILON) {
            return Err(ConfigError::OutOfRange { flag: "epsilon", range: "0.01 or more under --auto" });
        }
        Ok(())
    }
}

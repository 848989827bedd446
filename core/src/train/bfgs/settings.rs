//! The settings of L-BFGS.

use crate::config::{Config, Use};
use crate::util::error::ConfigError;

/// The settings of L-BFGS, named as Vowpal Wabbit's flags are. `--passes` bounds its passes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bfgs {
    /// The number of past steps from which the curvature is estimated.
    pub mem: usize,
    /// The share of the loss that a step must gain. Three in a row that gain less end the search.
    pub termination: f64,
    /// The strength of the L2 penalty: half this, times the sum of the squared weights, is added to the sum of the losses.
    pub l2: f32,
}

impl Default for Bfgs {
    fn default() -> Self {
        Self { mem: 15, termination: 0.001, l2: 0.0 }
    }
}

impl Bfgs {
    /// Refuses settings that are out of range, and learners whose loss is not a fixed function of the weights.
    #[doc(hidden)]
    pub fn check(&self, config: &Config) -> Result<(), ConfigError> {
        let ranges = [
            ("mem", (1..=1000).contains(&self.mem), "from 1 to 1000"),
            ("termination", (0.0..=1.0).contains(&self.termination), "from 0 to 1"),
            ("l2", (0.0..=f32::MAX).contains(&self.l2), "0 or more"),
            ("passes", config.passes.unwrap_or(1) > 1, "2 or more with --bfgs"),
        ];
        if let Some((flag, _, range)) = ranges.into_iter().find(|(_, holds, _)| !holds) {
            return Err(ConfigError::OutOfRange { flag, range });
        }
        config.check_use(Use::Bfgs)
    }
}

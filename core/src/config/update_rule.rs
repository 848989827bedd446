//! What the flags say of a linear model's update rule.

use super::Config;

/// The refinements of gradient descent that are in force.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct DescentRule {
    pub adaptive: bool,
    pub normalized: bool,
    pub invariant: bool,
}

/// What an optimizer keeps beside each weight. Models that differ in it cannot take each other's state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OptimizerState {
    Descent { adaptive: bool, normalized: bool },
    Ftrl,
    Coin,
}

impl Config {
    /// Whether the rule is gradient descent, and neither FTRL nor coin betting.
    pub(crate) fn is_descent(&self) -> bool {
        !self.ftrl && !self.coin
    }

    /// With none of `--sgd` and the three flags, descent has all three refinements.
    pub(crate) fn descent_rule(&self) -> DescentRule {
        let Self { sgd, adaptive, normalized, invariant, .. } = *self;
        if sgd || adaptive || normalized || invariant || !self.is_descent() {
            DescentRule { adaptive, normalized, invariant }
        } else {
            DescentRule { adaptive: true, normalized: true, invariant: true }
        }
    }

    pub(crate) fn optimizer_state(&self) -> OptimizerState {
        let DescentRule { adaptive, normalized, .. } = self.descent_rule();
        match self {
            Self { ftrl: true, .. } => OptimizerState::Ftrl,
            Self { coin: true, .. } => OptimizerState::Coin,
            _ => OptimizerState::Descent { adaptive, normalized },
        }
    }

    /// Where the schedule of step sizes starts.
    pub(crate) fn start_time(&self) -> f32 {
        let is_plain =
            self.optimizer_state() == OptimizerState::Descent { adaptive: false, normalized: false };
        self.initial_t.unwrap_or(if is_plain { 1.0 } else { 0.0 })
    }

    /// The step size before any decay.
    #[doc(hidden)]
    pub fn step_size(&self) -> f32 {
        let rule = self.descent_rule();
        let scales_itself = !self.is_descent() || rule.adaptive && rule.normalized;
        self.learning_rate.unwrap_or(if scales_itself { 0.5 } else { 10.0 })
    }
}

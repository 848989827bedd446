//! What an event teaches.

/// The label of an event.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub enum Label {
    /// Nothing to learn, unless the event has slots, which hold their own outcomes.
    #[default]
    None,
    /// A regression target.
    Value {
        /// What the prediction should be.
        target: f32,
        /// A base that is added to the prediction.
        initial: f32,
    },
    /// The true class.
    Class(u32),
    /// What came of the action that was taken.
    Outcome(Outcome),
    /// The event is no example, but a line that asks for the model to be saved. Its tag is `save` or `save_NAME`.
    SaveRequest,
}

/// One of the numbered actions that a label lists. Only those are on offer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ListedAction {
    /// Its number, from 0.
    pub action: u32,
    /// What it would have cost, if the label says.
    pub cost: Option<f32>,
}

/// What came of a logged decision.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outcome {
    /// The action's position in the event, from 0.
    pub action: u32,
    /// The action's cost. Lower is better: a reward is a negative cost.
    pub cost: f32,
    /// How likely the logging policy was to take the action.
    pub probability: f32,
}

impl Outcome {
    /// Stands for a probability that the log does not give. Only a learner that can do without them takes it.
    pub(crate) const UNKNOWN_PROBABILITY: f32 = 1f32.next_up();

    #[inline]
    pub(crate) fn has_probability(&self) -> bool {
        self.probability != Self::UNKNOWN_PROBABILITY
    }

    /// The inverse-propensity estimate of what `action` costs.
    pub(crate) fn estimate(&self, action: u32) -> f32 {
        if action == self.action { self.cost / self.probability } else { 0.0 }
    }
}

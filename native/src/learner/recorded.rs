//! The calls of a [`Learner`] for a binding, which has its input as text or on a tape already.

use leveret_core::{Actions, Callback, Contribution, Error, Input, Outcome, Prediction, Training};

use super::Learner;

#[doc(hidden)]
impl Learner {
    /// If the `callback` stops the run, what has been learned stays.
    pub fn learn_input(&mut self, events: Input, callback: &mut impl Callback) -> Result<Training, Error> {
        self.update(|engine, scratch| scratch.workspace.learn_with(engine, events, callback))
    }

    pub fn predict_input(&self, event: Input) -> Result<Prediction, Error> {
        self.with_scratch(|scratch| {
            scratch.workspace.predict(&self.engine, event, |event| self.state_for(event)).cloned()
        })
    }

    pub fn prepare_input(&self, actions: Input) -> Result<Actions, Error> {
        self.with_scratch(|scratch| scratch.workspace.prepare(&self.engine, actions))
    }

    pub fn rank_input(&self, context: Input, actions: &Actions) -> Result<Prediction, Error> {
        self.with_scratch(|scratch| {
            scratch.workspace.rank(&self.engine, context, actions, |event| self.state_for(event)).cloned()
        })
    }

    pub fn learn_outcome_input(
        &mut self,
        context: Input,
        actions: &Actions,
        outcome: Outcome,
    ) -> Result<(), Error> {
        self.update(|engine, scratch| scratch.workspace.learn_outcome(engine, context, actions, outcome))
    }

    pub fn explain_input(&self, event: Input, choice: u32) -> Result<Vec<Contribution>, Error> {
        self.with_scratch(|scratch| scratch.workspace.explain(&self.engine, event, choice))
    }
}

//! Learning the events of one SDK call.

use super::Training;
use crate::data::{Batch, ParseStats};
use crate::learner::{Input, Learner, PredictState, Workspace};
use crate::util::error::Error;

impl Workspace {
    /// Learns one event or many. After an error, none is learned.
    pub fn learn(&mut self, learner: &mut Learner, events: Input) -> Result<Training, Error> {
        if let Input::Text(text) = events
            && learner.is_long_log(text)
        {
            return learner.learn_or_undo(text);
        }
        let parsed = events.read_events(&mut self.parser, &mut self.batch)?;
        learner.learn_by(Training::feed_parsed, (&self.batch, parsed), &mut self.scratch)
    }

    /// Reads events for another learner of the same flags to learn, and refuses those that it would.
    pub fn check(
        &mut self,
        learner: &Learner,
        events: Input,
        state: &mut PredictState,
    ) -> Result<(&Batch, ParseStats), Error> {
        let parsed = events.read_events(&mut self.parser, &mut self.batch)?;
        learner.check_all(&self.batch, state, &mut self.scratch)?;
        Ok((&self.batch, parsed))
    }
}

//! Learning the events of one SDK call.

use super::callback::Callback;
use super::source::{TEXT_PER_BATCH, TextSource};
use super::training::Training;
use crate::data::{Batch, ParseStats};
use crate::learner::{Input, Learner, PredictState, Scratch, Workspace};
use crate::util::error::Error;

impl Workspace {
    /// Learns one event or many. After an error, none is learned.
    pub fn learn(&mut self, learner: &mut Learner, events: Input) -> Result<Training, Error> {
        self.learn_with(learner, events, &mut ())
    }

    /// [`Self::learn`] with a `callback`. If that stops the run, what has been learned stays.
    #[inline]
    pub fn learn_with(
        &mut self,
        learner: &mut Learner,
        events: Input,
        callback: &mut impl Callback,
    ) -> Result<Training, Error> {
        if let Input::Text(text) = events
            && is_long_log(learner, text)
        {
            return learn_or_undo(learner, text, callback, &mut self.scratch);
        }
        let parsed = events.read_events(learner, &mut self.parser, &mut self.batch)?;
        learner.learn_all(&self.batch, &parsed, callback, &mut self.scratch)
    }

    /// Reads events for another learner of the same flags to learn, and refuses those that it would.
    pub fn check(
        &mut self,
        learner: &Learner,
        events: Input,
        state: &mut PredictState,
    ) -> Result<(&Batch, ParseStats), Error> {
        let parsed = events.read_events(learner, &mut self.parser, &mut self.batch)?;
        learner.check_all(&self.batch, state, &mut self.scratch)?;
        Ok((&self.batch, parsed))
    }
}

/// Whether a copy of the model costs less than the parsed form of `text` would, in time and memory.
#[inline]
fn is_long_log(learner: &Learner, text: &[u8]) -> bool {
    text.len() > 16 * TEXT_PER_BATCH
        && text.len() > learner.tables().into_iter().map(size_of_val).sum()
        && learner.config.passes.unwrap_or(1) == 1
}

/// Learns a log a batch at a time. After an error, the learner is put back as it was.
fn learn_or_undo(
    learner: &mut Learner,
    text: &[u8],
    callback: &mut impl Callback,
    scratch: &mut Scratch,
) -> Result<Training, Error> {
    let snapshot = learner.snapshot();
    let profile = learner.profile;
    let training = learner.fit_online(&mut TextSource::new(text, learner), callback, scratch);
    if training.is_err() {
        learner.profile = profile;
        learner.restore(&snapshot)?;
    }
    training
}

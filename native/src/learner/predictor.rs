//! Predicting again and again, with nothing allocated.

use leveret_core::{Actions, Error, Input, Prediction};
use serde::Serialize;

use super::{Learner, ThreadScratch, record};
use crate::util::sync::lock;

/// One thread's memory for predicting with a [`Learner`]. Each prediction stays in it until the next, so once it is
/// warm it allocates nothing.
///
/// ```
/// let mut learner = leveret::Learner::new("--cb_explore_adf")?;
/// learner.learn("|Article news\n0:-1:0.5 |Article sport")?;
///
/// let mut predictor = learner.predictor();
/// assert_eq!(predictor.predict("|Article sport\n|Article news")?.ranking()[0].action, 0);
/// # Ok::<(), leveret::Error>(())
/// ```
#[derive(Debug)]
pub struct Predictor<'a> {
    learner: &'a Learner,
    /// The memory, which is taken from the learner at the first call and given back at the end.
    scratch: Option<Box<ThreadScratch>>,
}

impl<'a> Predictor<'a> {
    pub(super) fn new(learner: &'a Learner) -> Self {
        Self { learner, scratch: None }
    }

    /// See [`Learner::predict`].
    pub fn predict(&mut self, event: impl AsRef<[u8]>) -> Result<&Prediction, Error> {
        let (learner, scratch) = self.parts();
        scratch
            .workspace
            .predict(&learner.engine, Input::Text(event.as_ref()), |event| learner.state_for(event))
    }

    /// See [`Learner::predict_value`].
    pub fn predict_value<T: Serialize + ?Sized>(&mut self, event: &T) -> Result<&Prediction, Error> {
        let (learner, scratch) = self.parts();
        scratch
            .workspace
            .predict(&learner.engine, record(&mut scratch.tape, event)?, |event| learner.state_for(event))
    }

    /// See [`Learner::rank`].
    pub fn rank<T: Serialize + ?Sized>(
        &mut self,
        context: &T,
        actions: &Actions,
    ) -> Result<&Prediction, Error> {
        let (learner, scratch) = self.parts();
        scratch.workspace.rank(&learner.engine, record(&mut scratch.tape, context)?, actions, |event| {
            learner.state_for(event)
        })
    }

    pub(super) fn parts(&mut self) -> (&Learner, &mut ThreadScratch) {
        (self.learner, self.scratch.get_or_insert_with(|| self.learner.take_scratch()))
    }
}

impl Drop for Predictor<'_> {
    fn drop(&mut self) {
        lock(&self.learner.idle).extend(self.scratch.take());
    }
}

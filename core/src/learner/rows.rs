//! An event's rows as its regression sees them, for the learners that work on many events at once.

use alloc::boxed::Box;

use super::{Learner, Scratch};
use crate::data::Event;
use crate::features::{Crosses, Decision, Patterns};
use crate::util::error::Fault;

impl Learner {
    /// Checks the event, and returns its rows after n-grams, `--ignore`, `--interact` and the numbering of actions,
    /// with the crosses that they take.
    pub(crate) fn rows_of<'a>(
        &self,
        event: &Event<'a>,
        scratch: &'a mut Scratch,
    ) -> Result<(Decision<'a>, &'a Crosses), Box<Fault>> {
        self.plan.check(event, &mut self.predict_state(), scratch)?;
        let Scratch { rewritten, space } = scratch;
        let event = match &self.plan.rewriter {
            Some(rewriter) => rewriter.rewrite(event, rewritten)?,
            None => *event,
        };
        Ok((self.plan.decision(&event, false, &mut space.rows)?, &space.linear.crosses))
    }

    pub(crate) fn patterns(&self) -> &Patterns {
        &self.plan.patterns
    }
}

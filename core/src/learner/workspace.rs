//! Calls that go from input to result in one step, as the SDKs offer them.

use alloc::vec::Vec;

use super::last_request::LastRequest;
use super::{Learner, PredictState, Prediction, Scratch};
use crate::data::FeatureHasher;
use crate::data::ParseStats;
use crate::data::{Batch, Event, Outcome, Reading, Rows};
use crate::format::{Parser, Tape};
use crate::model::Contribution;
use crate::util::error::{Error, Fault};

/// Events or rows, as a caller has them.
#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    /// In the format that the learner's flags name.
    Text(&'a [u8]),
    /// Typed values.
    Values(&'a Tape),
}

impl Input<'_> {
    /// Replaces the content of `batch` with the input's events, of which there is at least one.
    pub(crate) fn read_events(
        self,
        learner: &Learner,
        parser: &mut Parser,
        batch: &mut Batch,
    ) -> Result<ParseStats, Error> {
        batch.clear();
        let stats = match self {
            Self::Text(text) => learner.update_parser(parser).parse(text, batch)?,
            Self::Values(tape) => {
                learner.read_values(parser, batch, |parser, batch| parser.parse_values(tape, batch))?
            }
        };
        if batch.is_empty() && stats.malformed + stats.passed_over == 0 {
            return Err(parser.no_event_fault(&stats).into());
        }
        Ok(stats)
    }

    /// As [`Self::read_events`], of which there is just one.
    fn read_event(self, learner: &Learner, parser: &mut Parser, batch: &mut Batch) -> Result<(), Error> {
        let mut stats = self.read_events(learner, parser, batch)?;
        match batch.len() {
            0 => Err(stats.first_malformed.take().unwrap_or_else(|| parser.no_event_fault(&stats).into())),
            1 => Ok(()),
            _ => Err(Fault::SecondEvent.at(batch.event(1).line)),
        }
    }

    /// Replaces the content of `batch` with a row for each line or object.
    pub(super) fn read_rows(
        self,
        learner: &Learner,
        parser: &mut Parser,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        batch.clear();
        match self {
            Self::Text(text) => parser.parse_rows(text, batch),
            Self::Values(tape) => {
                learner.read_values(parser, batch, |parser, batch| parser.parse_value_rows(tape, batch))
            }
        }
    }
}

/// Actions that were hashed once, to be ranked for many contexts.
#[derive(Debug, Clone)]
pub struct Actions {
    rows: Batch,
    /// The same with strings in their other spelling, if the learner had yet to find out which it knows.
    respelled: Option<Batch>,
    hasher: FeatureHasher,
}

impl Actions {
    /// How many there are, which is never 0.
    pub fn count(&self) -> usize {
        self.rows.rows().len()
    }

    /// Their rows, unless the learner hashes or reads in another way.
    pub(crate) fn rows_for(&self, learner: &Learner) -> Result<Rows<'_>, Error> {
        let is_read_alike =
            |rows: &&Batch| [Reading::Spelled, learner.reading_of_values()].contains(&rows.notes.reading);
        let rows = [&self.rows].into_iter().chain(&self.respelled).find(is_read_alike);
        let rows = rows.filter(|_| self.hasher == FeatureHasher::new(&learner.config));
        rows.map(Batch::rows).ok_or_else(|| Fault::OtherHash.into())
    }

    /// The decision among them for the context that [`Workspace::read_context`] has left in `batch`.
    fn decision<'a>(&'a self, learner: &Learner, batch: &'a Batch) -> Result<Event<'a>, Error> {
        Ok(Event::decision(batch.rows().iter().next().unwrap_or_default(), self.rows_for(learner)?))
    }
}

/// One thread's parser and memory for one learner.
///
/// The calls that predict ask `state` for the [`PredictState`] to use, once they have the event.
#[derive(Debug, Clone)]
pub struct Workspace {
    pub(crate) parser: Parser,
    pub(crate) batch: Batch,
    pub(crate) scratch: Scratch,
    pub(super) last_request: LastRequest,
}

impl Workspace {
    /// A workspace for `learner`.
    pub fn new(learner: &Learner) -> Self {
        Self {
            parser: learner.parser(),
            batch: Batch::default(),
            scratch: Scratch::default(),
            last_request: LastRequest::default(),
        }
    }

    /// Predicts one event.
    pub fn predict(
        &mut self,
        learner: &Learner,
        event: Input,
        state: impl FnOnce(&Event) -> PredictState,
    ) -> Result<&Prediction, Error> {
        event.read_event(learner, &mut self.parser, &mut self.batch)?;
        let event = self.batch.event(0);
        learner.predict(&event, &mut state(&event), &mut self.scratch)?;
        Ok(self.scratch.prediction())
    }

    /// Hashes actions once, to be ranked for any number of contexts.
    pub fn prepare(&mut self, learner: &Learner, actions: Input) -> Result<Actions, Error> {
        let mut rows = Batch::default();
        if learner.config.needs_fields() {
            actions.read_rows(learner, &mut self.parser, &mut rows)?;
        } else {
            // Any learner that hashes alike may rank them, and another may need their fields.
            actions.read_rows(learner, &mut learner.parser().keeping_fields(true), &mut rows)?;
        }
        if rows.rows().is_empty() {
            return Err(Fault::NoActions.into());
        }
        let mut respelled = None;
        if let (Input::Values(tape), true) = (actions, learner.conventions.strings.is_in_doubt()) {
            let mut parser = learner.parser().joining_strings(rows.notes.reading != Reading::Joined);
            parser.parse_value_rows(tape, respelled.insert(Batch::default()))?;
        }
        Ok(Actions { rows, respelled, hasher: FeatureHasher::new(&learner.config) })
    }

    /// Ranks prepared actions for a context.
    pub fn rank(
        &mut self,
        learner: &Learner,
        context: Input,
        actions: &Actions,
        state: impl FnOnce(&Event) -> PredictState,
    ) -> Result<&Prediction, Error> {
        self.read_context(learner, context)?;
        let event = actions.decision(learner, &self.batch)?;
        learner.predict(&event, &mut state(&event), &mut self.scratch)?;
        Ok(self.scratch.prediction())
    }

    /// Learns what came of choosing among prepared actions.
    pub fn learn_outcome(
        &mut self,
        learner: &mut Learner,
        context: Input,
        actions: &Actions,
        outcome: Outcome,
    ) -> Result<(), Error> {
        self.read_context(learner, context)?;
        let event = actions.decision(learner, &self.batch)?;
        learner.learn(&event.with_outcome(outcome), &mut self.scratch).map(drop)
    }

    /// See [`Learner::explain`].
    pub fn explain(
        &mut self,
        learner: &Learner,
        event: Input,
        choice: u32,
    ) -> Result<Vec<Contribution>, Error> {
        event.read_event(learner, &mut learner.parser().keeping_names(), &mut self.batch)?;
        learner.explain(&self.batch.event(0), choice)
    }

    /// Leaves the one row of `context` in the batch.
    fn read_context(&mut self, learner: &Learner, context: Input) -> Result<(), Error> {
        context.read_rows(learner, &mut self.parser, &mut self.batch)?;
        if self.batch.rows().len() > 1 { Err(Fault::SecondContext.at(2)) } else { Ok(()) }
    }
}

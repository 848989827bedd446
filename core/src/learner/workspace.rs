//! Calls that go from input to result in one step, as the SDKs offer them.

use alloc::{boxed::Box, vec::Vec};

use super::{Learner, PredictState, Prediction, Scratch};
use crate::data::ParseStats;
use crate::data::{Batch, Event, Outcome};
use crate::explore::Ranked;
use crate::format::hash::Hasher;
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
    pub(crate) fn read_events(self, parser: &mut Parser, batch: &mut Batch) -> Result<ParseStats, Error> {
        batch.clear();
        let parsed = match self {
            Self::Text(text) => parser.parse(text, batch)?,
            Self::Values(tape) => parser.parse_values(tape, batch)?,
        };
        if batch.is_empty() && parsed.malformed + parsed.passed_over == 0 {
            return Err(parser.no_event_fault(&parsed).at(1));
        }
        Ok(parsed)
    }

    /// As [`Self::read_events`], of which there is just one.
    fn read_event(self, parser: &mut Parser, batch: &mut Batch) -> Result<(), Box<Error>> {
        let mut parsed = self.read_events(parser, batch)?;
        let (fault, line) = match (batch.len(), parsed.first_malformed.take()) {
            (1, _) => return Ok(()),
            (0, Some(error)) => return Err(error.into()),
            (0, None) => (parser.no_event_fault(&parsed), 1),
            _ => {
                (Fault::Structure("a second event starts here, and this call takes one"), batch.event(1).line)
            }
        };
        Err(Box::new(fault).boxed_at(line))
    }

    /// Replaces the content of `batch` with a row for each line or object.
    fn read_rows(self, parser: &mut Parser, batch: &mut Batch) -> Result<(), Error> {
        batch.clear();
        match self {
            Self::Text(text) => parser.parse_rows(text, batch),
            Self::Values(tape) => parser.parse_value_rows(tape, batch),
        }
    }
}

fn read_request(parser: &mut Parser, batch: &mut Batch, request: &Tape) -> Result<(), Error> {
    request.check_request().map_err(|fault| fault.at(1))?;
    Input::Values(request).read_rows(parser, batch)
}

/// The decision that [`read_request`] has left in `batch`.
#[inline(never)]
fn requested(batch: &Batch) -> Event<'_> {
    let rows = batch.rows();
    Event::decision(rows.get(0), rows.slice(1..rows.len()))
}

const OTHER_HASH: &str = "the actions were prepared under another --hash or --hash_seed";

/// Actions that were hashed once, to be ranked for many contexts.
#[derive(Debug, Clone)]
pub struct Actions {
    rows: Batch,
    hasher: Hasher,
}

impl Actions {
    /// How many there are, which is never 0.
    pub fn count(&self) -> usize {
        self.rows.rows().len()
    }

    /// Their rows, unless the learner hashes in another way.
    pub(crate) fn rows_for(&self, learner: &Learner) -> Result<crate::data::Rows<'_>, Error> {
        let fits = self.hasher == Hasher::new(&learner.config);
        if fits { Ok(self.rows.rows()) } else { Err(Fault::Structure(OTHER_HASH).at(1)) }
    }

    /// The decision among them for the context that [`Workspace::read_context`] has left in `batch`.
    #[inline(never)]
    fn decision<'a>(&'a self, batch: &'a Batch) -> Event<'a> {
        Event::decision(batch.rows().iter().next().unwrap_or_default(), self.rows.rows())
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
}

impl Workspace {
    /// A workspace for `learner`.
    pub fn new(learner: &Learner) -> Self {
        Self { parser: learner.parser(), batch: Batch::default(), scratch: Scratch::default() }
    }

    /// Predicts one event.
    pub fn predict(
        &mut self,
        learner: &Learner,
        event: Input,
        state: impl FnOnce(&Event) -> PredictState,
    ) -> Result<&Prediction, Error> {
        event.read_event(&mut self.parser, &mut self.batch)?;
        let event = self.batch.event(0);
        learner.predict(&event, &mut state(&event), &mut self.scratch)?;
        Ok(self.scratch.prediction())
    }

    /// Hashes actions once, to be ranked for any number of contexts.
    pub fn prepare(&mut self, learner: &Learner, actions: Input) -> Result<Actions, Error> {
        let mut rows = Batch::default();
        actions.read_rows(&mut self.parser, &mut rows)?;
        if rows.rows().is_empty() {
            Err(Fault::NoActions.at(1))
        } else {
            Ok(Actions { rows, hasher: Hasher::new(&learner.config) })
        }
    }

    /// Ranks prepared actions for a context.
    pub fn rank(
        &mut self,
        learner: &Learner,
        context: Input,
        actions: &Actions,
        state: impl FnOnce(&Event) -> PredictState,
    ) -> Result<&Prediction, Error> {
        self.read_context(learner, context, actions)?;
        let event = actions.decision(&self.batch);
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
        self.read_context(learner, context, actions)?;
        let event = actions.decision(&self.batch);
        learner.learn(&event.with_outcome(outcome), &mut self.scratch).map(drop)
    }

    /// Ranks the actions of a request: a tape that holds a context, and then an array of actions.
    pub fn rank_request(&mut self, learner: &Learner, request: &Tape) -> Result<&[Ranked], Error> {
        read_request(&mut self.parser, &mut self.batch, request)?;
        let event = requested(&self.batch);
        learner.predict(&event, &mut learner.predict_state(), &mut self.scratch)?;
        Ok(self.scratch.prediction().ranking())
    }

    /// Learns what came of a request, as for [`Self::rank_request`].
    pub fn learn_request(
        &mut self,
        learner: &mut Learner,
        request: &Tape,
        outcome: Outcome,
    ) -> Result<(), Error> {
        read_request(&mut self.parser, &mut self.batch, request)?;
        let event = requested(&self.batch);
        learner.learn(&event.with_outcome(outcome), &mut self.scratch).map(drop)
    }

    /// See [`Learner::explain`].
    pub fn explain(
        &mut self,
        learner: &Learner,
        event: Input,
        choice: u32,
    ) -> Result<Vec<Contribution>, Error> {
        event.read_event(&mut learner.parser().keeping_names(), &mut self.batch)?;
        learner.explain(&self.batch.event(0), choice)
    }

    /// [`Self::explain`] for one of the actions of a request, as for [`Self::rank_request`].
    pub fn explain_request(
        &mut self,
        learner: &Learner,
        request: &Tape,
        choice: u32,
    ) -> Result<Vec<Contribution>, Error> {
        read_request(&mut learner.parser().keeping_names(), &mut self.batch, request)?;
        learner.explain(&requested(&self.batch), choice)
    }

    fn read_context(
        &mut self,
        learner: &Learner,
        context: Input,
        actions: &Actions,
    ) -> Result<(), Box<Error>> {
        let refuse = |cause, line| Err(Box::new(Fault::Structure(cause)).boxed_at(line));
        if actions.hasher != Hasher::new(&learner.config) {
            return refuse(OTHER_HASH, 1);
        }
        context.read_rows(&mut self.parser, &mut self.batch)?;
        if self.batch.rows().len() > 1 { refuse("a context is one line or one object", 2) } else { Ok(()) }
    }
}

//! Calls that go from input to result in one step, as the SDKs offer them.

use alloc::vec::Vec;

use super::{Learner, PredictState, Prediction, Scratch, Training};
use crate::bandit::Ranked;
use crate::batch::{Batch, Event, Outcome, Rows};
use crate::error::{Error, Fault};
use crate::format::hash::Hasher;
use crate::format::{Parsed, Parser, Tape};
use crate::linear::Contribution;
use crate::live::Record;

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
    fn read_events(self, parser: &mut Parser, batch: &mut Batch) -> Result<Parsed, Error> {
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

    fn read_event<'b>(self, parser: &mut Parser, batch: &'b mut Batch) -> Result<Event<'b>, Error> {
        let parsed = self.read_events(parser, batch)?;
        match batch.len() {
            0 => Err(parsed.first_malformed.clone().unwrap_or_else(|| parser.no_event_fault(&parsed).at(1))),
            1 => Ok(batch.event(0)),
            _ => Err(Fault::Structure("a second event starts here, and this call takes one")
                .at(batch.event(1).line)),
        }
    }

    /// Replaces the content of `batch` with a row for each line or object.
    fn read_rows(self, parser: &mut Parser, batch: &mut Batch) -> Result<(), Error> {
        batch.clear();
        match self {
            Self::Text(text) => parser.parse_rows(text, batch),
            Self::Values(tape) => parser.parse_value_rows(tape, batch),
        }
    }

    fn read_decision<'b>(
        self,
        parser: &mut Parser,
        batch: &'b mut Batch,
        actions: Rows<'b>,
    ) -> Result<Event<'b>, Error> {
        self.read_rows(parser, batch)?;
        if batch.rows().len() > 1 {
            return Err(Fault::Structure("a context is one line or one object").at(2));
        }
        Ok(Event::decision(batch.rows().iter().next().unwrap_or_default(), actions))
    }
}

fn read_request<'b>(parser: &mut Parser, batch: &'b mut Batch, request: &Tape) -> Result<Event<'b>, Error> {
    request.check_request().map_err(|fault| fault.at(1))?;
    Input::Values(request).read_rows(parser, batch)?;
    let rows = batch.rows();
    Ok(Event::decision(rows.get(0), rows.slice(1..rows.len())))
}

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

    fn rows_for(&self, learner: &Learner) -> Result<Rows<'_>, Error> {
        if self.hasher != learner.plan.hasher {
            return Err(
                Fault::Structure("the actions were prepared under another --hash or --hash_seed").at(1)
            );
        }
        Ok(self.rows.rows())
    }
}

/// One thread's parser and memory for one learner.
///
/// The calls that predict ask `state` for the [`PredictState`] to use, once they have the event.
#[derive(Debug, Clone)]
pub struct Workspace {
    parser: Parser,
    batch: Batch,
    scratch: Scratch,
}

impl Workspace {
    /// A workspace for `learner`.
    pub fn new(learner: &Learner) -> Self {
        Self { parser: learner.parser(), batch: Batch::default(), scratch: Scratch::default() }
    }

    /// Learns one event or many. After an error, none is learned.
    pub fn learn(&mut self, learner: &mut Learner, events: Input) -> Result<Training, Error> {
        if let Input::Text(text) = events
            && learner.is_long_log(text)
        {
            return learner.learn_or_undo(text);
        }
        let parsed = events.read_events(&mut self.parser, &mut self.batch)?;
        learner.learn_all(&self.batch, &parsed, &mut self.scratch)
    }

    /// Reads events for another learner of the same flags to learn, and refuses those that it would.
    pub fn check(
        &mut self,
        learner: &Learner,
        events: Input,
        state: &mut PredictState,
    ) -> Result<(&Batch, Parsed), Error> {
        let parsed = events.read_events(&mut self.parser, &mut self.batch)?;
        learner.check_all(&self.batch, state, &mut self.scratch)?;
        Ok((&self.batch, parsed))
    }

    /// Predicts one event.
    pub fn predict(
        &mut self,
        learner: &Learner,
        event: Input,
        state: impl FnOnce(&Event) -> PredictState,
    ) -> Result<&Prediction, Error> {
        let event = event.read_event(&mut self.parser, &mut self.batch)?;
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
            Ok(Actions { rows, hasher: learner.plan.hasher })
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
        let event = context.read_decision(&mut self.parser, &mut self.batch, actions.rows_for(learner)?)?;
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
        let event = context.read_decision(&mut self.parser, &mut self.batch, actions.rows_for(learner)?)?;
        learner.learn(&event.with_outcome(outcome), &mut self.scratch).map(drop)
    }

    /// Ranks the actions of a request: a tape that holds a context, and then an array of actions.
    pub fn rank_request(&mut self, learner: &Learner, request: &Tape) -> Result<&[Ranked], Error> {
        let event = read_request(&mut self.parser, &mut self.batch, request)?;
        learner.predict(&event, &mut learner.predict_state(), &mut self.scratch)?;
        Ok(self.scratch.prediction().ranking())
    }

    /// Learns the reward of a recorded decision.
    pub fn learn_record(&mut self, learner: &mut Learner, record: &Record, reward: f32) -> Result<(), Error> {
        let event = read_request(&mut self.parser, &mut self.batch, &record.request)?;
        learner.learn(&event.with_outcome(record.outcome(reward)), &mut self.scratch).map(drop)
    }

    /// See [`Learner::explain`].
    pub fn explain(
        &mut self,
        learner: &Learner,
        event: Input,
        choice: u32,
    ) -> Result<Vec<Contribution>, Error> {
        learner.explain(&event.read_event(&mut learner.parser().keeping_names(), &mut self.batch)?, choice)
    }
}

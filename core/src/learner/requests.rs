//! What a `Bandit` asks of its learner. A request is a tape that holds a context, and then an array of actions.

use alloc::vec::Vec;

use super::last_request::read_request;
use super::sketch::Digest;
use super::{FieldImportance, Learner, PredictState, Prediction, Workspace};
use crate::config::Exploration;
use crate::data::{Batch, Event, EventHeader, Outcome};
use crate::explore::{Ranked, draw_to_front};
use crate::format::Tape;
use crate::model::{Contribution, RewardEstimate};
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_SLOT_CHOICES;
use crate::util::random::Random;

/// The actions that were drawn for a request.
#[derive(Debug, Clone)]
pub(crate) struct Drawn {
    /// Every action with its probability in the first slot. Those that were drawn come first, in their slots' order.
    pub ranking: Vec<Ranked>,
    /// How likely each slot's action was, given those before it.
    pub probabilities: Vec<f32>,
    /// What a sketch takes of a decision that has one slot.
    pub digest: Option<Digest>,
}

/// What came of a request's slots.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lesson<'a> {
    /// The outcomes of the first slots.
    pub outcomes: &'a [Outcome],
    /// Whether the decision had more than one slot.
    pub has_slots: bool,
    /// The cost that was learned earlier for the last of these slots, if only that one is to be corrected.
    pub replaces: Option<f32>,
}

impl Workspace {
    /// Draws an action for each of `count` slots, or for as many as there are actions. The first slots take only
    /// the actions that are `allowed`, if any are listed. The draws follow from `bits`.
    pub(crate) fn draw(
        &mut self,
        learner: &Learner,
        request: &Tape,
        count: usize,
        allowed: &[Vec<u32>],
        bits: u64,
    ) -> Result<Drawn, Error> {
        let event = requested(self.last_request.read(learner, &mut self.parser, request)?);
        let mut state = learner.predict_state();
        let actions = event.actions.len();
        if count.min(actions) <= 1 {
            learner.predict(&event, &mut state, &mut self.scratch).map_err(without_line)?;
            let mut ranking = self.scratch.prediction().ranking().to_vec();
            let Ranked { action, probability, .. } = draw_to_front(&mut ranking, bits)?;
            return Ok(Drawn {
                ranking,
                probabilities: [probability].into(),
                digest: Digest::of(&event, action),
            });
        }

        let batch = self.last_request.rows_mut();
        for place in 0..count.min(actions).min(MAX_SLOT_CHOICES / actions + 1) {
            batch.end_row(&[]);
            batch.push_slot(None, allowed.get(place).into_iter().flatten().copied());
        }
        let state = &mut PredictState { random: Random(bits), ..state };
        learner.predict(&end_event(batch), state, &mut self.scratch).map_err(without_line)?;
        let Prediction::Slots(slots) = self.scratch.prediction() else { return Err(Fault::OtherTask.into()) };
        if slots.iter().any(Vec::is_empty) {
            return Err(
                Fault::Structure("the earlier slots have taken all the actions that one allows").into()
            );
        }
        let mut ranking = slots[0].clone();
        if let Some(allowed) = allowed.first().filter(|allowed| !allowed.is_empty()) {
            let barred = (0..actions as u32).filter(|action| allowed.binary_search(action).is_err());
            ranking.extend(barred.map(|action| Ranked { action, ..Ranked::default() }));
        }
        for (place, slot) in slots.iter().enumerate() {
            let distance = ranking[place..].iter().position(|ranked| ranked.action == slot[0].action);
            ranking[place..=place + distance.unwrap_or(0)].rotate_right(1);
        }
        Ok(Drawn {
            ranking,
            probabilities: slots.iter().map(|slot| slot[0].probability).collect(),
            digest: None,
        })
    }

    /// Learns what came of a request. It leaves the learner's sketch to the caller.
    pub(crate) fn learn_lesson(
        &mut self,
        learner: &mut Learner,
        request: &Tape,
        lesson: Lesson,
    ) -> Result<(), Error> {
        let rows = self.last_request.read(learner, &mut self.parser, request)?;
        let Lesson { outcomes, has_slots, replaces } = lesson;
        let event = if has_slots {
            let batch = self.last_request.rows_mut();
            let actions = batch.rows().len() - 1;
            for (place, outcome) in outcomes.iter().enumerate() {
                outcome.check()?;
                if outcome.action as usize >= actions {
                    return Err(Fault::NoActions.into());
                }
                batch.end_row(&[]);
                // The slots before a corrected one only take their actions.
                let is_learned = replaces.is_none() || place + 1 == outcomes.len();
                batch.push_slot(is_learned.then_some(*outcome), (!is_learned).then_some(outcome.action));
            }
            end_event(batch)
        } else {
            requested(rows).with_outcome(outcomes[0])
        };
        // Vowpal Wabbit's policies report the loss that it would.
        let is_on_policy = learner.config.exploration() == Exploration::Optimistic;
        self.scratch.set_observed(false);
        let learned = learner.learn_unsketched(&Event { replaces, is_on_policy, ..event }, &mut self.scratch);
        self.scratch.set_observed(true);
        learned.map(drop)
    }

    /// What a sketch takes of a request in which `action` was taken, if the request can be read.
    pub(crate) fn digest(&mut self, learner: &Learner, request: &Tape, action: u32) -> Option<Digest> {
        let rows = self.last_request.read(learner, &mut self.parser, request).ok()?;
        Digest::of(&requested(rows), action)
    }

    /// Has the learner inspect a request, if it can be read.
    pub(crate) fn inspect(&mut self, learner: &mut Learner, request: &Tape) {
        let mut parser = learner.parser().keeping_fields(true);
        if learner.inspector.wants_names() {
            parser = parser.keeping_short_names(request.bytes.len());
        }
        if read_request(learner, &mut parser, &mut self.batch, request).is_ok() {
            learner.inspect_decision(&requested(&self.batch));
        }
    }

    /// The expected reward of each action of a request.
    pub(crate) fn estimate(
        &mut self,
        learner: &Learner,
        request: &Tape,
    ) -> Result<Vec<RewardEstimate>, Error> {
        let rows = self.last_request.read(learner, &mut self.parser, request)?;
        let mut estimates = Vec::new();
        learner.pipeline.query(&requested(rows), &mut self.scratch, &mut |query| {
            learner.learned.model.estimate_rewards(query, &mut estimates);
        })?;
        Ok(estimates)
    }

    /// [`Learner::explain`] for one of the actions of a request.
    pub(crate) fn explain_request(
        &mut self,
        learner: &Learner,
        request: &Tape,
        choice: u32,
    ) -> Result<Vec<Contribution>, Error> {
        read_request(learner, &mut learner.parser().keeping_names(), &mut self.batch, request)?;
        learner.explain(&requested(&self.batch), choice).map_err(without_line)
    }

    /// [`Learner::add_importances`] for a request.
    pub(crate) fn add_importances(
        &mut self,
        learner: &Learner,
        request: &Tape,
        squares: &mut Vec<FieldImportance>,
    ) -> Result<(), Error> {
        read_request(learner, &mut learner.parser().keeping_names(), &mut self.batch, request)?;
        Ok(learner.add_importances(&requested(&self.batch), squares)?)
    }
}

/// The decision that [`read_request`] has left in `batch`.
fn requested(batch: &Batch) -> Event<'_> {
    let rows = batch.rows();
    Event::decision(rows.get(0), rows.slice(1..rows.len()))
}

/// The same with the slots that have been added since.
fn end_event(batch: &mut Batch) -> Event<'_> {
    batch.end_event(EventHeader { has_shared: true, ..EventHeader::on_line(1) });
    batch.event(0)
}

/// A fault of a whole request has no line.
fn without_line(error: Error) -> Error {
    if let Error::Input { fault, .. } = error { fault.into() } else { error }
}

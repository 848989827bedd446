//! The way of an event through a learner: it is rewritten and checked, and then solved as its task asks.

use alloc::boxed::Box;

use super::decisions::Decisions;
use super::ranked_slots::RankedSlots;
use super::slots::Slots;
use super::supervised::{OneAgainstAll, Regression};
use super::{Buffers, PredictState, Report, Scratch};
use crate::config::{Config, Exploration, Task};
use crate::data::{Event, Label};
use crate::explore::Learned;
use crate::features::{ActionEncoding, Crosses, Decision, Patterns, Rewriter};
use crate::format::check_choice;
use crate::model::Query;
use crate::util::error::Fault;
use crate::util::limits::MAX_SLOT_CHOICES;
use crate::util::namespace::NamespaceSet;

/// A learner's options, turned into the parts that do the work. Learning does not change it.
pub(crate) struct Pipeline {
    pub task: Task,
    /// The crosses that the flags ask for.
    pub patterns: Patterns,
    /// The crosses once slots are numbered.
    slot_patterns: Option<Patterns>,
    /// The crosses that cost ranges take into account. Vowpal Wabbit leaves out those with wildcards.
    range_patterns: Option<Patterns>,
    permutations: bool,
    /// Whether each event lists one action to evaluate, which need not be the logged one.
    evaluates: bool,
    needs_probabilities: bool,
    /// For n-grams, `--redefine`, `--ignore` and `--keep`.
    rewriter: Option<Rewriter>,
    pub(super) encoding: ActionEncoding,
    /// It has the events without slots, unless the task has none such.
    solver: Option<Box<dyn Solver>>,
    /// It has the events with slots. A `Bandit` gives its learner both kinds.
    slot_solver: Option<Box<dyn Solver>>,
}

/// Predicts and learns the events of one task, with any model.
pub(super) trait Solver: Send + Sync {
    /// Leaves the prediction in `buffers`, and learns the label if the model may be written. Every fault is found
    /// before anything changes.
    fn solve(
        &self,
        learned: Access,
        event: &Event,
        state: &mut PredictState,
        buffers: &mut Buffers,
    ) -> Result<Report, Box<Fault>>;

    /// Finds the fault that [`Self::solve`] would find in the label, and moves `state` on as that would.
    fn check_label(&self, _event: &Event, _state: &mut PredictState) -> Result<(), Box<Fault>> {
        Ok(())
    }
}

/// What has been learned, to predict with or also to learn into. One flow serves both.
pub(super) enum Access<'a> {
    Read(&'a Learned),
    Write(&'a mut Learned),
}

impl Access<'_> {
    #[inline]
    pub fn get(&self) -> &Learned {
        match self {
            Self::Read(learned) => learned,
            Self::Write(learned) => learned,
        }
    }

    #[inline]
    pub fn get_mut(&mut self) -> Option<&mut Learned> {
        match self {
            Self::Read(_) => None,
            Self::Write(learned) => Some(learned),
        }
    }

    #[inline]
    pub fn can_learn(&self) -> bool {
        matches!(self, Self::Write(_))
    }
}

impl Pipeline {
    /// `config` has been checked. The linker drops the solvers that Cargo's features leave out.
    pub fn new(config: &Config) -> Self {
        let task = config.task();
        let patterns = Patterns::new(config);
        let encoding = ActionEncoding::new(config);
        let exploration = config.exploration();
        let ranks_once = exploration == Exploration::Optimistic || !Task::ALL_ARE_BUILT;
        let solver: Option<Box<dyn Solver>> = match task {
            Task::Regression if Task::ALL_ARE_BUILT => Some(Box::new(Regression::new(config, encoding))),
            Task::Multiclass { classes } if Task::ALL_ARE_BUILT => {
                Some(Box::new(OneAgainstAll::new(config, classes, encoding)))
            }
            Task::Slots | Task::Slates if !ranks_once => None,
            _ => Some(Box::new(Decisions::new(config, encoding))),
        };
        let fills_slots =
            task.is_multiline() && exploration != Exploration::None && config.interact.is_none();
        let slot_solver = fills_slots.then(|| -> Box<dyn Solver> {
            if ranks_once { Box::new(RankedSlots::new(config)) } else { Box::new(Slots::new(config)) }
        });
        Self {
            task,
            slot_patterns: (fills_slots && !ranks_once).then(|| patterns.with_slot_id()),
            range_patterns: config.uses_cost_ranges().then(|| patterns.without_wildcards()),
            patterns,
            permutations: config.permutations,
            evaluates: config.eval,
            needs_probabilities: config.needs_probabilities(),
            rewriter: Rewriter::new(config),
            encoding,
            solver,
            slot_solver,
        }
    }

    /// The namespaces of the input that are dropped.
    pub(super) fn ignored(&self) -> NamespaceSet {
        self.rewriter.as_ref().map(Rewriter::ignored).unwrap_or_default()
    }

    /// Predicts, and learns if the model may be written. Every fault is found before anything changes.
    #[inline]
    pub(super) fn run(
        &self,
        learned: Access,
        event: &Event,
        state: &mut PredictState,
        scratch: &mut Scratch,
    ) -> Result<Report, Box<Fault>> {
        let rewritten;
        let event = match &self.rewriter {
            Some(rewriter) => {
                rewritten = rewriter.rewrite(event, &mut scratch.rewritten)?;
                &rewritten
            }
            None => event,
        };
        self.prepare(event, state, &mut scratch.buffers)?;
        self.solver_for(event)?.solve(learned, event, state, &mut scratch.buffers)
    }

    /// Lends `work` the query by which a model estimates the actions of an event that has no slots.
    pub(super) fn query(
        &self,
        event: &Event,
        scratch: &mut Scratch,
        work: &mut dyn FnMut(&mut Query),
    ) -> Result<(), Box<Fault>> {
        let Scratch { rewritten, buffers, .. } = scratch;
        let event = match &self.rewriter {
            Some(rewriter) => rewriter.rewrite(event, rewritten)?,
            None => *event,
        };
        self.prepare(&event, &mut PredictState::default(), buffers)?;
        let decision = self.encoding.encode(&event, false, &mut buffers.encoding)?;
        work(&mut Query::new(decision, &mut buffers.model));
        Ok(())
    }

    #[inline]
    fn solver_for(&self, event: &Event) -> Result<&dyn Solver, Box<Fault>> {
        match (event.slots.rows.is_empty(), &self.solver, &self.slot_solver) {
            (true, Some(solver), _) | (false, _, Some(solver)) => Ok(&**solver),
            (false, ..) if self.task == Task::Actions => {
                Err(Fault::Structure("slots need a policy that explores, without --interact").into())
            }
            _ => Err(Fault::OtherTask.into()),
        }
    }

    /// The fault that learning the event would find, if any.
    pub fn check(
        &self,
        event: &Event,
        state: &mut PredictState,
        scratch: &mut Scratch,
    ) -> Result<(), Box<Fault>> {
        let Scratch { rewritten, buffers, .. } = scratch;
        let event = match &self.rewriter {
            Some(rewriter) => rewriter.rewrite(event, rewritten)?,
            None => *event,
        };
        self.prepare(&event, state, buffers)?;
        self.solver_for(&event)?.check_label(&event, state)?;
        if self.encoding.can_fail() {
            self.encoding.encode(&event, false, &mut buffers.encoding)?;
        }
        Ok(())
    }

    /// Checks the event, and returns the rows that its model scores, with the crosses that they take.
    pub fn rows_of<'a>(
        &self,
        event: &Event<'a>,
        mut state: PredictState,
        scratch: &'a mut Scratch,
    ) -> Result<(Decision<'a>, &'a Crosses), Box<Fault>> {
        let Scratch { rewritten, buffers, .. } = scratch;
        let event = match &self.rewriter {
            Some(rewriter) => rewriter.rewrite(event, rewritten)?,
            None => *event,
        };
        self.prepare(&event, &mut state, buffers)?;
        self.solver_for(&event)?.check_label(&event, &mut state)?;
        Ok((self.encoding.encode(&event, false, &mut buffers.encoding)?, &buffers.model.crosses))
    }

    /// Checks the event's shape and size, and finds the crosses among its namespaces.
    #[inline]
    fn prepare(
        &self,
        event: &Event,
        state: &mut PredictState,
        buffers: &mut Buffers,
    ) -> Result<(), Box<Fault>> {
        self.check_shape(event)?;
        let slots = event.slots.rows;
        if slots.len() > 1 && slots.len().saturating_mul(event.actions.len()) > MAX_SLOT_CHOICES {
            return Err(Fault::TooLarge {
                what: "the number of slots times actions",
                limit: MAX_SLOT_CHOICES,
            }
            .into());
        }
        let numbers_slots =
            state.numbers_slots || slots.len() > 1 || !slots.is_empty() && !slots.get(0).is_empty();
        let patterns = self.slot_patterns.as_ref().filter(|_| numbers_slots).unwrap_or(&self.patterns);
        buffers.model.crosses.prepare(patterns, event, self.permutations)?;
        if let Some(patterns) = &self.range_patterns {
            buffers.model.range_crosses.prepare(patterns, event, self.permutations)?;
        }
        state.numbers_slots = numbers_slots;
        Ok(())
    }

    /// Refuses an event of another task. This learner's parser makes none, but a caller can put one together.
    #[inline]
    fn check_shape(&self, event: &Event) -> Result<(), Box<Fault>> {
        if event.actions.is_empty() {
            return Err(Fault::NoActions.into());
        }
        if let Some(last) = event.listed.last() {
            check_choice(
                "action",
                last.action + 1,
                1,
                self.task.numbered_actions().ok_or(Fault::OtherTask)?,
            )?;
        }
        let label_fits = match (self.task, event.label) {
            (_, Label::SaveRequest) => return Err(Fault::SaveRequest.into()),
            (_, Label::None) | (Task::Regression, Label::Value { .. }) => true,
            (Task::Multiclass { .. } | Task::Simulated { .. }, Label::Class(_)) => true,
            (Task::Actions | Task::Numbered { .. } | Task::Slots, Label::Outcome(outcome))
                if event.slots.rows.is_empty() =>
            {
                let actions = self.task.numbered_actions().unwrap_or(event.actions.len() as u32);
                outcome.check()?;
                if self.needs_probabilities && !outcome.has_probability() {
                    return Err(Fault::NoProbability.into());
                }
                check_choice("the labelled action", outcome.action, 0, actions - 1)?;
                if self.evaluates {
                    event.listed.len() == 1
                } else {
                    event.position_of(outcome.action).is_some()
                }
            }
            _ => false,
        };
        let rows_fit = self.task.is_multiline() || event.actions.len() == 1 && event.shared.is_empty();
        if label_fits && rows_fit { Ok(()) } else { Err(Fault::OtherTask.into()) }
    }
}

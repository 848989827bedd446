//! A learner's options, turned into the parts that do the work.

use alloc::boxed::Box;

use fearless_simd::Level;

use super::{Access, PredictState, Report, Scratch, Space, supervised};
use crate::config::{CbType, Config, Exploration, Task};
use crate::data::{Batch, Event, Label};
use crate::explore::Rules;
use crate::explore::legacy::Legacy;
use crate::features::numbered::Numbering;
use crate::features::{Decision, FeatureConfig, Patterns, Rewriter, interact};
use crate::format::check_choice;
use crate::format::hash::Hasher;
use crate::model::linear::Regressor;
use crate::util::error::Fault;
use crate::util::limits::MAX_SLOT_CHOICES;

pub(crate) struct Plan {
    pub task: Task,
    pub regressor: Regressor,
    pub(crate) patterns: Patterns,
    /// The crosses once slots are numbered.
    pub(crate) slot_patterns: Option<Patterns>,
    pub(crate) rewriter: Option<Rewriter>,
    /// `--interact`'s namespaces, and the mask of an element's position.
    interact: Option<([u8; 2], u32)>,
    pub(crate) bandit: Rules,
    pub(crate) numbering: Option<Numbering>,
    pub(crate) legacy: Option<Legacy>,
    pub(crate) hasher: Hasher,
    pub(crate) explores: bool,
    pub(crate) samples: bool,
    /// Whether an event that cost nothing has a loss of 0 however its actions are ranked, and ranking changes nothing.
    pub(crate) may_skip_ranking: bool,
    pub(crate) binary: bool,
    pub(crate) probabilities: bool,
    pub(crate) shows_scores: bool,
    pub(crate) all_slots_loss: bool,
    /// Whether a prediction is the score that an update starts from.
    pub(crate) is_descent: bool,
    /// Under `--cbify`, the cost of the right class and of a wrong one.
    pub(crate) simulated_costs: [f32; 2],
}

impl Plan {
    /// `config` has been checked.
    pub fn new(config: &Config, level: Level) -> Self {
        let (task, models) = (config.task(), config.models() as u32);
        let shift = models.next_power_of_two().ilog2();
        let mut recipe = FeatureConfig::new(config, shift);
        let numbered = task.numbered_actions();
        let numbering = numbered.filter(|_| !config.is_legacy() && !config.auto).map(|actions| Numbering {
            actions,
            models,
            constant: recipe.constant,
        });
        if numbering.is_some() {
            (recipe.shift, recipe.constant) = (0, false);
        }
        let patterns = Patterns::new(config);
        let position_mask = u32::MAX.unbounded_shr(32 - config.bits() + shift);
        Self {
            task,
            regressor: Regressor::new(config, recipe, level),
            slot_patterns: task.has_slots().then(|| patterns.with_slot_id()),
            rewriter: Rewriter::new(config),
            interact: config.interact.as_ref().map(|pair| ([pair.0[0], pair.0[1]], position_mask)),
            bandit: Rules::new(config, &patterns),
            numbering,
            legacy: numbered.filter(|_| config.is_legacy()).map(|actions| Legacy::new(config, actions)),
            hasher: Hasher::new(config),
            explores: config.exploration() != Exploration::None,
            samples: config.cb_sample || task.has_slots() || matches!(task, Task::Simulated { .. }),
            may_skip_ranking: (!config.cb_sample || task.has_slots())
                && config.net.is_none()
                && (config.exploration() != Exploration::None || config.cost_estimator() != CbType::Dr),
            binary: config.binary,
            probabilities: config.probabilities,
            shows_scores: config.probabilities || config.scores,
            all_slots_loss: config.all_slots_loss,
            is_descent: config.is_descent(),
            simulated_costs: [config.loss0.unwrap_or(0.0), config.loss1.unwrap_or(1.0)],
            patterns,
        }
    }

    /// Predicts, and learns if the model may be written. Every fault is found before anything changes.
    #[inline]
    pub(crate) fn run(
        &self,
        model: Access,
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
        let space = &mut scratch.space;
        self.prepare(event, state, space)?;
        match self.task {
            Task::Regression => self.regress(model, event, space),
            Task::Multiclass { classes } => self.classify(classes, model, event, state, space),
            Task::Slots | Task::Slates => Ok(self.fill_slots(model, event, state, space)),
            _ if model.get().auto.is_some() => Ok(self.decide_automatically(model, event, state, space)),
            _ => self.decide(model, event, state, space),
        }
    }

    /// The fault that [`Self::run`] would find, if any.
    pub(crate) fn check(
        &self,
        event: &Event,
        state: &mut PredictState,
        scratch: &mut Scratch,
    ) -> Result<(), Box<Fault>> {
        let rewritten = self
            .rewriter
            .as_ref()
            .map(|rewriter| rewriter.rewrite(event, &mut scratch.rewritten))
            .transpose()?;
        let (event, space) = (rewritten.as_ref().unwrap_or(event), &mut scratch.space);
        self.prepare(event, state, space)?;
        if let Task::Multiclass { classes } = self.task {
            state.first_class = supervised::first_class(event, classes, state)?;
        }
        self.decision(event, false, &mut space.rows).map(drop)
    }

    /// The rows that are scored, which are built in `rows` if they are not the event's own.
    #[inline]
    pub(crate) fn decision<'a>(
        &self,
        event: &Event<'a>,
        keeps_names: bool,
        rows: &'a mut Batch,
    ) -> Result<Decision<'a>, Box<Fault>> {
        match (self.numbering, self.interact) {
            (Some(numbering), _) => numbering.spread(&event.actions.get(0), keeps_names, rows),
            (_, Some((pair, mask))) => interact::multiply(&Decision::of(event), pair, mask, rows),
            _ => Ok(Decision::of(event)),
        }
    }

    #[inline]
    pub(crate) fn multiplies(&self) -> bool {
        self.interact.is_some()
    }

    #[inline]
    fn prepare(&self, event: &Event, state: &mut PredictState, space: &mut Space) -> Result<(), Box<Fault>> {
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
        let permutations = self.regressor.recipe.permutations;
        space.linear.crosses.prepare(patterns, event, permutations)?;
        if let Some(patterns) = self.bandit.range_patterns() {
            space.bandit.range_crosses.prepare(patterns, event, permutations)?;
        }
        state.numbers_slots = numbers_slots;
        Ok(())
    }

    /// This learner's parser makes no other events, but a caller can put one together.
    #[inline]
    fn check_shape(&self, event: &Event) -> Result<(), Box<Fault>> {
        let actions = match self.task.numbered_actions() {
            _ if event.actions.is_empty() => return Err(Fault::NoActions.into()),
            Some(actions) => actions,
            None => event.actions.len() as u32,
        };
        let fits = match (self.task, event.label) {
            (_, Label::None) | (Task::Regression, Label::Value { .. }) => true,
            (Task::Multiclass { .. } | Task::Simulated { .. }, Label::Class(_)) => true,
            (Task::Actions | Task::Numbered { .. }, Label::Outcome(outcome)) => {
                outcome.check()?;
                check_choice("the labelled action", outcome.action, 0, actions - 1)?;
                true
            }
            _ => false,
        };
        let is_plain = event.actions.len() == 1 && event.shared.is_empty();
        if fits
            && (self.task.is_multiline() || is_plain)
            && self.task.has_slots() != event.slots.rows.is_empty()
        {
            return Ok(());
        }
        Err(Fault::Structure(
            "the event is for another kind of learner; a context with actions needs --cb_explore_adf or --cb_adf",
        ).into())
    }
}

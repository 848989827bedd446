//! The part of a bandit that knows nothing of pending decisions.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::checkpoint::origin_of;
use super::chooser::Plan;
use super::holder::{LearnerHolder, Origin, ServedModel};
use super::offer::Offer;
use super::options::ModelOptions;
use super::record::{Record, Slot, Stage};
use super::stored_flags;
use crate::config::Exploration;
use crate::config::{Config, Entry, Use};
use crate::data::Outcome;
use crate::explore::Ranked;
use crate::format::Tape;
use crate::learner::{Drawn, FieldImportance, Learner, Lesson, Totals, Warning, Workspace};
use crate::model::{Contribution, RewardEstimate};
use crate::util::error::Error;

/// The model of a [`Bandit`](super::Bandit). With a holder that threads share, a clone is another handle to the same model.
///
/// A request is a tape that holds a context, and then an array of actions.
#[derive(Debug, Clone)]
pub struct BanditModel<H> {
    holder: H,
    options: ModelOptions,
    /// The flags of the first learner.
    initial: Vec<Entry>,
}

/// The actions that were drawn for an offer, of which a [`Chooser`](super::Chooser) makes a decision.
#[derive(Debug)]
pub struct Draw(pub(super) Box<Record>);

impl<H: LearnerHolder> BanditModel<H> {
    /// A model that knows nothing yet, with the default policy unless the flags ask for another.
    pub fn new(options: ModelOptions) -> Result<Self, Error> {
        let config = options.flags.clone().for_bandit();
        config.check_use(Use::Bandit)?;
        Ok(Self::holding(
            ServedModel { learner: Learner::new(config, options.level)?, origin: Origin::NEW },
            options,
        ))
    }

    /// Loads any model that explores among actions, or the model of a checkpoint.
    pub fn load(file: &[u8], options: ModelOptions) -> Result<Self, Error> {
        Ok(Self::holding(load(file, &options)?, options))
    }

    fn holding(model: ServedModel, options: ModelOptions) -> Self {
        Self { initial: model.learner.config().entries(), holder: model.into(), options }
    }

    /// The holder of the model.
    pub fn holder(&self) -> &H {
        &self.holder
    }

    /// Loads a model to take the place of this one.
    pub fn load_replacement(&self, file: &[u8]) -> Result<ServedModel, Error> {
        load(file, &self.options)
    }

    /// [`Self::load_replacement`] for a model that was stored while [`Self::given_flags`] were `earlier`. Flags that are
    /// no longer given are taken out of it. If its weights cannot follow every change, it comes with the reason.
    pub fn load_stored(&self, file: &[u8], earlier: &str) -> Result<(ServedModel, Option<Error>), Error> {
        let (learner, refusal) = stored_flags::load(file, earlier, &self.initial, &self.options)?;
        Ok((ServedModel { learner, origin: origin_of(file) }, refusal))
    }

    /// The flags that are laid over every model, as an argument string.
    pub fn given_flags(&self) -> String {
        stored_flags::given(&self.options)
    }

    /// Draws an action for each slot of an offer. A subject in the holdout gets the actions in the order given.
    pub fn draw(&self, offer: Offer, plan: Plan) -> Result<Draw, Error> {
        let Offer { request, id, count, allowed, is_deferred, .. } = offer;
        let (mut drawn, origin, exploration) = self.holder.read_recent(|model, workspace| {
            let count = if plan.is_holdout { 1 } else { count };
            let drawn = workspace.draw(&model.learner, &request, count, allowed, plan.bits)?;
            Ok::<_, Error>((drawn, model.origin, model.learner.config.exploration()))
        })?;
        if plan.is_holdout {
            keep_given_order(&mut drawn, count);
        }
        let mut record = Record::new(request, drawn.ranking, &drawn.probabilities);
        record.own_id = id.map(|id| id.as_bytes().into());
        if allowed.iter().any(|actions| !actions.is_empty()) {
            record.allowed = allowed.to_vec();
        }
        record.origin = origin;
        record.by_default_policy = exploration == Exploration::Optimistic;
        record.is_deferred = is_deferred;
        record.is_holdout = plan.is_holdout;
        record.cohort = plan.cohort;
        record.digest = drawn.digest;
        Ok(Draw(record))
    }

    /// The expected reward of each action of a request, in the first slot.
    pub fn estimate(&self, request: &Tape) -> Result<Vec<RewardEstimate>, Error> {
        self.holder.read_recent(|model, workspace| workspace.estimate(&model.learner, request))
    }

    /// What is behind the score of the request's action at `index`, with what moves it most first.
    pub fn explain(&self, request: &Tape, index: u32) -> Result<Vec<Contribution>, Error> {
        self.holder.read_recent(|model, workspace| workspace.explain_request(&model.learner, request, index))
    }

    /// The model as `.lvr`, without anything that holds a user's context.
    pub fn save(&self) -> Vec<u8> {
        self.holder.read(|model, _| model.learner.save_for_shipping())
    }

    /// What the model has learned from, over all its runs.
    pub fn totals(&self) -> Totals {
        self.holder.read(|model, _| *model.learner.totals())
    }

    /// The options in force.
    pub fn config(&self) -> Config {
        self.holder.read(|model, _| model.learner.config().clone())
    }

    /// The id that the log gives the model: a hash of the file that it was loaded from, or all zeros.
    pub fn id(&self) -> String {
        self.origin().spell()
    }

    pub(super) fn origin(&self) -> Origin {
        self.holder.read(|model, _| model.origin)
    }

    /// The model with all that it needs to go on exactly as it would have.
    pub(super) fn save_whole(&self) -> Vec<u8> {
        self.holder.read(|model, _| model.learner.save())
    }

    /// Whether it learns as well from the actions that were shown as from all.
    pub(super) fn learns_from_shown(&self) -> bool {
        self.holder.read(|model, _| !model.learner.config.weights_by_propensity())
    }

    pub(super) fn swap(&self, model: ServedModel) {
        self.holder.replace(model);
    }

    pub(super) fn inspect(&self, request: &Tape) {
        self.holder.write(|model, workspace| workspace.inspect(&mut model.learner, request));
    }

    pub(super) fn warnings(&self) -> Vec<Warning> {
        self.holder.read(|model, _| model.learner.warnings())
    }

    /// The fields of `requests` that bear on the choice, the most important first.
    pub(super) fn importances(&self, requests: &[Tape]) -> Vec<FieldImportance> {
        let mut squares = Vec::new();
        for request in requests {
            // A model that was swapped in may be unable to read an earlier request.
            let _ = self
                .holder
                .read(|model, workspace| workspace.add_importances(&model.learner, request, &mut squares));
        }
        FieldImportance::from_squares(squares, requests.len())
    }

    /// See [`teach`].
    pub(super) fn learn(&self, record: &mut Record, default_reward: f32) -> Result<(), Error> {
        let is_known = |slot: &Slot| slot.taught == slot.total.unwrap_or(default_reward);
        if record.stage == Stage::Taught && record.slots.iter().all(is_known) {
            return Ok(());
        }
        self.holder.write(|model, workspace| teach(&mut model.learner, workspace, record, default_reward))
    }

    /// Adds a decision of one slot to the model's sketch. That holds runs of events, so it must get them in the order of
    /// the log.
    pub(super) fn sketch(&self, record: &Record, default_reward: f32) {
        if record.slots.len() > 1 {
            return;
        }
        let outcome = record.outcome(0, default_reward);
        self.holder.write(|ServedModel { learner, .. }, workspace| {
            if let Some(digest) =
                record.digest.or_else(|| workspace.digest(learner, &record.request, outcome.action))
            {
                learner.add_to_sketch(digest, outcome);
            }
        });
    }
}

/// Teaches a learner a decision's rewards so far, or if it has had the decision, corrects those that have changed.
pub(super) fn teach(
    learner: &mut Learner,
    workspace: &mut Workspace,
    record: &mut Record,
    default_reward: f32,
) -> Result<(), Error> {
    let outcomes: Vec<Outcome> =
        (0..record.slots.len()).map(|slot| record.outcome(slot, default_reward)).collect();
    let lesson = Lesson { outcomes: &outcomes, has_slots: outcomes.len() > 1, replaces: None };
    let was_taught = core::mem::replace(&mut record.stage, Stage::Taught) == Stage::Taught;
    for (place, slot) in record.slots.iter_mut().enumerate() {
        let earlier = core::mem::replace(&mut slot.taught, slot.total.unwrap_or(default_reward));
        if was_taught && earlier != slot.taught {
            let correction =
                Lesson { outcomes: &outcomes[..=place], replaces: Some(0.0 - earlier), ..lesson };
            workspace.learn_lesson(learner, &record.request, correction)?;
        }
    }
    if was_taught { Ok(()) } else { workspace.learn_lesson(learner, &record.request, lesson) }
}

fn load(file: &[u8], options: &ModelOptions) -> Result<ServedModel, Error> {
    Ok(ServedModel { learner: options.load_learner(file, &options.flags)?, origin: origin_of(file) })
}

/// Fills `count` slots with the first actions, for certain.
fn keep_given_order(drawn: &mut Drawn, count: usize) {
    for Ranked { action, score, .. } in drawn.ranking.clone() {
        let probability = f32::from(action == 0);
        drawn.ranking[action as usize] = Ranked { action, score, probability, weight: probability };
    }
    drawn.probabilities = alloc::vec![1.0; count.min(drawn.ranking.len())];
}

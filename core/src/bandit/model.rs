//! The half of a bandit that knows nothing of pending decisions.

use alloc::{string::String, vec::Vec};

use super::holder::LearnerHolder;
use super::options::ModelOptions;
use super::record::{Record, Taught};
use super::stored_flags;
use crate::config::{Config, Entry, Use};
use crate::explore::Ranked;
use crate::format::Tape;
use crate::learner::{Learner, Totals, Warning};
use crate::model::Contribution;
use crate::util::error::Error;

/// A learner that can serve a [`Bandit`](super::Bandit). With a holder that threads share, a clone is another handle
/// to the same learner.
///
/// A request is a tape that holds a context, and then an array of actions.
#[derive(Debug, Clone)]
pub struct BanditModel<H> {
    learner: H,
    options: ModelOptions,
    /// The flags of the first learner.
    initial: Vec<Entry>,
}

/// A request with its ranked actions, of which none has been drawn yet.
#[derive(Debug, Clone)]
pub struct RankedRequest {
    pub(super) ranking: Vec<Ranked>,
    pub(super) request: Tape,
}

/// A model that is ready for [`Bandit::swap`](super::Bandit::swap).
#[derive(Debug)]
pub struct Replacement(Learner);

impl<H: LearnerHolder> BanditModel<H> {
    /// A model that knows nothing yet, with the default policy unless the flags ask for another.
    pub fn new(options: ModelOptions) -> Result<Self, Error> {
        let config = options.flags.clone().for_bandit();
        config.check_use(Use::Bandit)?;
        Ok(Self::of_learner(Learner::new(config, options.level)?, options))
    }

    /// Loads any model that explores among actions, or the model of a checkpoint.
    pub fn load(file: &[u8], options: ModelOptions) -> Result<Self, Error> {
        Ok(Self::of_learner(options.load_learner(file, &options.flags)?, options))
    }

    fn of_learner(learner: Learner, options: ModelOptions) -> Self {
        Self { initial: learner.config().entries(), learner: learner.into(), options }
    }

    /// Loads a model to take the place of this one.
    pub fn load_replacement(&self, file: &[u8]) -> Result<Replacement, Error> {
        self.options.load_learner(file, &self.options.flags).map(Replacement)
    }

    /// [`Self::load_replacement`] for a model that was stored while [`Self::given_flags`] were `earlier`. Flags that are
    /// no longer given are taken out of it. If its weights cannot follow every change, it comes with the reason.
    pub fn load_stored(&self, file: &[u8], earlier: &str) -> Result<(Replacement, Option<Error>), Error> {
        let (learner, refusal) = stored_flags::load(file, earlier, &self.initial, &self.options)?;
        Ok((Replacement(learner), refusal))
    }

    /// The flags that are laid over every model, as an argument string.
    pub fn given_flags(&self) -> String {
        stored_flags::given(&self.options)
    }

    /// Gives each action of a request its score and its probability.
    pub fn rank(&self, request: Tape) -> Result<RankedRequest, Error> {
        self.learner.read(|learner, workspace| {
            let ranking = workspace.rank_request(learner, &request)?.to_vec();
            Ok(RankedRequest { ranking, request })
        })
    }

    /// The features behind the score of the request's action at `index`, those that move it most first.
    pub fn explain(&self, request: &Tape, index: u32) -> Result<Vec<Contribution>, Error> {
        self.learner.read(|learner, workspace| workspace.explain_request(learner, request, index))
    }

    /// The model as `.lvr`, without anything that holds a user's context.
    pub fn save(&self) -> Vec<u8> {
        self.learner.read(|learner, _| learner.save_for_shipping())
    }

    /// What the model has learned from, over all its runs.
    pub fn totals(&self) -> Totals {
        self.learner.read(|learner, _| *learner.totals())
    }

    /// The options in force.
    pub fn config(&self) -> Config {
        self.learner.read(|learner, _| learner.config().clone())
    }

    /// The model with all that it needs to go on exactly as it would have.
    pub(super) fn save_whole(&self) -> Vec<u8> {
        self.learner.read(|learner, _| learner.save())
    }

    pub(super) fn swap(&self, replacement: Replacement) {
        self.learner.replace(replacement.0);
    }

    pub(super) fn inspect(&self, request: &Tape) {
        self.learner.write(|learner, workspace| workspace.inspect(learner, request));
    }

    pub(super) fn warnings(&self) -> Vec<Warning> {
        self.learner.read(|learner, _| learner.warnings())
    }

    /// Learns a decision with this reward, in place of any that it was learned with before.
    pub(super) fn learn(&self, record: &mut Record, reward: f32) -> Result<(), Error> {
        let replaces = match core::mem::replace(&mut record.taught, Taught::Reward(reward)) {
            Taught::Reward(earlier) if earlier == reward => return Ok(()),
            Taught::Reward(earlier) => Some(record.outcome(earlier).cost),
            Taught::Nothing | Taught::AnotherModel => None,
        };
        let outcome = record.outcome(reward);
        let digest = self.learner.write(|learner, workspace| {
            workspace.learn_unsketched(learner, &record.request, outcome, replaces)
        })?;
        record.digest = digest;
        Ok(())
    }

    /// Adds a decision to the model's sketch. That holds runs of events, so it must get them in the order of the log.
    pub(super) fn sketch(&self, record: &Record, reward: f32) {
        let outcome = record.outcome(reward);
        self.learner.write(|learner, workspace| {
            if let Some(digest) =
                record.digest.or_else(|| workspace.digest(learner, &record.request, outcome.action))
            {
                learner.add_to_sketch(digest, outcome);
            }
        });
    }
}

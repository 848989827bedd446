//! The half of a bandit that knows nothing of pending decisions.

use alloc::vec::Vec;

use super::holder::LearnerHolder;
use super::options::ModelOptions;
use super::record::Settled;
use crate::config::{Config, Use};
use crate::explore::Ranked;
use crate::format::Tape;
use crate::learner::{Learner, Totals};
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
}

/// A request with its ranked actions, of which none has been drawn yet.
#[derive(Debug, Clone)]
pub struct RankedRequest {
    pub(super) ranking: Vec<Ranked>,
    pub(super) request: Tape,
}

impl<H: LearnerHolder> BanditModel<H> {
    /// A model that knows nothing yet, with the default policy unless the flags ask for another.
    pub fn new(options: ModelOptions) -> Result<Self, Error> {
        let config = options.flags.clone().for_bandit();
        config.check_use(Use::Bandit)?;
        let learner = Learner::new(config, options.level)?;
        Ok(Self { learner: learner.into(), options })
    }

    /// Loads any model that explores among actions, or the model of a checkpoint.
    pub fn load(file: &[u8], options: ModelOptions) -> Result<Self, Error> {
        Ok(Self { learner: load_learner(file, &options)?.into(), options })
    }

    /// Puts another model in place. After an error, the old one is still there.
    pub fn swap(&self, file: &[u8]) -> Result<(), Error> {
        self.learner.replace(load_learner(file, &self.options)?);
        Ok(())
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

    pub(super) fn learn(&self, settled: &Settled) -> Result<(), Error> {
        let request = &settled.record.request;
        let outcome = settled.record.outcome(settled.reward);
        self.learner.write(|learner, workspace| workspace.learn_request(learner, request, outcome))
    }
}

fn load_learner(file: &[u8], options: &ModelOptions) -> Result<Learner, Error> {
    let learner = (options.load)(file, &options.flags, options.level)?;
    learner.config().check_use(Use::Bandit)?;
    Ok(learner)
}

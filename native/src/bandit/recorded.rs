//! The calls of a [`Bandit`] for a binding, which has recorded the context and the actions on a tape already.

use leveret_core::{Chosen, Contribution, Error, Offer, RewardEstimate, Tape};

use super::Bandit;

#[doc(hidden)]
impl Bandit {
    pub fn choose_recorded(&self, offer: Offer) -> Result<Chosen, Error> {
        self.decide(offer)
    }

    pub fn estimate_recorded(&self, request: &Tape) -> Result<Vec<RewardEstimate>, Error> {
        self.engine.model.estimate(request)
    }

    pub fn explain_recorded(&self, request: &Tape, index: usize) -> Result<Vec<Contribution>, Error> {
        self.engine.model.explain(request, index.try_into().unwrap_or(u32::MAX))
    }
}

//! Boltzmann exploration: an action's probability is in proportion to `exp(-lambda * cost)`.

use super::{Evidence, Policy, Ranked};
use crate::explore::distribution::{Support, raise_floor, softmax};

pub(super) struct Softmax {
    pub inverse_temperature: f32,
    pub epsilon: f32,
}

impl Policy for Softmax {
    fn weigh(&self, ranking: &mut [Ranked], _: Evidence) {
        softmax(ranking, self.inverse_temperature);
        raise_floor(ranking, self.epsilon, Support::AllActions);
    }
}

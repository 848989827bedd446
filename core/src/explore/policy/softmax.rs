//! Boltzmann exploration.

use alloc::vec::Vec;

use super::{Model, Policy, Ranked, Round};
use crate::explore::distribution::{raise_floor, softmax};

pub(super) struct Softmax {
    pub sharpness: f32,
    pub epsilon: f32,
}

impl Policy for Softmax {
    fn explore(&self, round: &mut Round, model: &Model, ranking: &mut Vec<Ranked>) {
        round.rank(&model.weights, 0, ranking);
        softmax(ranking, self.sharpness);
        raise_floor(ranking, self.epsilon, true);
    }
}

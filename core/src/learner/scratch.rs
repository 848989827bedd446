//! What predicting changes, apart from the model, so that threads can share that.

use alloc::{borrow::ToOwned, boxed::Box, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Prediction, PredictionForm};
use crate::data::Event;
use crate::explore::{Ranked, RoundBuffers};
use crate::features::{EncodingBuffers, RewriteBuffers};
use crate::model::{Audit, ModelScratch};
use crate::util::random::Random;

/// The random state and the findings that change as a learner predicts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PredictState {
    pub(crate) random: Random,
    /// Events played under `--cbify`, whose count seeds each one's draw.
    pub(crate) simulated: u64,
    /// Whether a slot's number is a feature, as it is from the first event with several slots on.
    pub(crate) numbers_slots: bool,
    /// Whether classes count from 0 or 1, once a label has shown it.
    pub(crate) first_class: Option<u32>,
}

impl PredictState {
    /// Starts the draws anew from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.random = Random(seed);
        self.simulated = seed;
    }

    /// A copy to predict `event` with, while this one moves past the draws that the prediction will take.
    pub fn split_off(&mut self, event: &Event) -> Self {
        let copy = *self;
        for _ in 0..event.slots.rows.len().max(1) {
            self.random.uniform();
        }
        self.simulated = self.simulated.wrapping_add(1);
        copy
    }
}

/// The memory that predicting and learning work in. Keep one for each thread, and they allocate nothing.
#[derive(Debug, Clone, Default)]
pub struct Scratch {
    /// The event after n-grams and `--ignore`.
    pub(super) rewritten: RewriteBuffers,
    pub(super) buffers: Buffers,
    /// How a run writes its predictions.
    #[doc(hidden)]
    pub prediction_form: PredictionForm,
}

/// The part of a [`Scratch`] that a solver works in.
#[derive(Debug, Clone, Default)]
pub(super) struct Buffers {
    pub prediction: Prediction,
    /// Whether nobody will look at the prediction.
    pub is_unobserved: bool,
    /// What `-r` shows of a regression or of classes.
    pub raw: Vec<f32>,
    pub model: ModelScratch,
    pub round: RoundBuffers,
    pub encoding: EncodingBuffers,
    /// Under `--cbify`, the ranking that the class was drawn from.
    pub ranking: Vec<Ranked>,
    /// The actions on offer, in the slot at hand or by a label's list.
    pub positions: Vec<u32>,
    /// For each action, whether an earlier slot has taken it.
    pub taken: Vec<bool>,
}

impl Scratch {
    /// The last prediction that was made here.
    pub fn prediction(&self) -> &Prediction {
        &self.buffers.prediction
    }

    /// Puts back a prediction that was made here earlier.
    pub(crate) fn set_prediction(&mut self, prediction: Prediction) {
        self.buffers.prediction = prediction;
    }

    /// Makes a ranking that was worked out elsewhere the last prediction.
    pub(crate) fn set_ranking(&mut self, ranking: &[Ranked]) {
        let mut own = self.buffers.prediction.take_ranking();
        ranking.clone_into(&mut own);
        self.buffers.prediction = Prediction::Ranking(own);
    }

    /// Shows `audit` every score that is worked out here from now on.
    pub fn set_audit(&mut self, audit: Audit) {
        self.buffers.model.audit = Some(Box::new(audit));
    }

    /// The audit, if one was set.
    pub fn audit(&mut self) -> Option<&mut Audit> {
        self.buffers.model.audit.as_deref_mut()
    }

    /// Says whether anybody will look at the next predictions. If not, one is made only where the loss depends on it.
    #[inline]
    pub(crate) fn set_observed(&mut self, is_observed: bool) {
        self.buffers.is_unobserved = !is_observed;
    }

    /// The raw score of the last regression that was predicted here.
    pub(crate) fn raw_score(&self) -> f32 {
        self.buffers.raw[0]
    }

    /// The model's memory, which holds the terms of the last example that was predicted here.
    pub(crate) fn model(&mut self) -> &mut ModelScratch {
        &mut self.buffers.model
    }
}

//! Predictions, hashes and weights as Vowpal Wabbit's Python package gives them.

use alloc::{vec, vec::Vec};

use serde::Serialize;

use super::{Learner, Prediction};
use crate::config::Exploration;
use crate::data::{Batch, FeatureHasher, Ranked};
use crate::features::CONSTANT_HASH;
use crate::util::error::Error;

/// What its `predict` returns.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum VwPrediction {
    /// A regression's value.
    Value(f32),
    /// A class, or a numbered action.
    Choice(u32),
    /// A probability or a score for each class or action, in their own order.
    Figures(Vec<f32>),
    /// For each slot, its actions with their probabilities.
    Slots(Vec<Vec<(u32, f32)>>),
}

#[doc(hidden)]
impl Learner {
    pub fn vw_prediction(&self, prediction: &Prediction) -> VwPrediction {
        let explores = self.config.exploration() != Exploration::None;
        match prediction {
            Prediction::Value(value) => VwPrediction::Value(*value),
            Prediction::Class { scores, .. } if self.config.shows_class_scores() => {
                VwPrediction::Figures(scores.clone())
            }
            Prediction::Class { class, .. } => VwPrediction::Choice(*class),
            Prediction::Ranking(ranking) if self.config.cb.is_some() && !explores => {
                VwPrediction::Choice(ranking[0].action + 1)
            }
            Prediction::Ranking(ranking) => {
                let count =
                    ranking.iter().map(|ranked| ranked.action + 1).chain(self.config.cb).max().unwrap_or(0);
                let mut figures = vec![0.0; count as usize];
                for ranked in ranking {
                    figures[ranked.action as usize] = if explores { ranked.weight } else { ranked.score };
                }
                VwPrediction::Figures(figures)
            }
            Prediction::Slots(slots) => {
                let pairs = |ranking: &Vec<Ranked>| {
                    ranking.iter().map(|ranked| (ranked.action, ranked.weight)).collect()
                };
                VwPrediction::Slots(slots.iter().map(pairs).collect())
            }
        }
    }

    /// The hash of a namespace, which seeds those of its features.
    pub fn hash_namespace(&self, name: &str) -> u32 {
        FeatureHasher::new(&self.config).namespace(name.as_bytes())
    }

    /// The index of a feature in the table of weights.
    pub fn hash_feature(&self, name: &str, namespace: u32) -> u32 {
        self.mask(FeatureHasher::new(&self.config).hash(name.as_bytes(), namespace))
    }

    /// The index and the value of each feature of a text, and of the constant. Crosses are not among them.
    pub fn features_of(&self, text: &[u8]) -> Result<Vec<(u32, f32)>, Error> {
        let mut batch = Batch::default();
        self.parser().parse(text, &mut batch)?;
        let features = batch.indices().iter().copied().zip(batch.values().iter().copied());
        let constant = (!self.config.noconstant).then_some((CONSTANT_HASH, 1.0));
        Ok(features.chain(constant).map(|(hash, value)| (self.mask(hash), value)).collect())
    }

    /// The weight at an index, in the first of the model's heads.
    pub fn weight_at(&self, index: u32) -> Result<f32, Error> {
        let weights = &self.weight_table()?.weights;
        Ok(weights.score_of_sum(weights.of_head(0).get(index)))
    }

    fn mask(&self, hash: u32) -> u32 {
        hash & u32::MAX >> (32 - self.config.bits())
    }
}

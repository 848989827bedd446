//! The part of a linear model that learning does not change.

use alloc::boxed::Box;

use fearless_simd::Level;

use super::optimizer::{self, Optimizer};
use super::{LinearScorer, Weights};
use crate::config::{Config, Link};
use crate::features::FeatureConfig;
use crate::model::loss::{self, Loss, sigmoid};
use crate::model::query::Cached;
use crate::model::{ModelScratch, Query};
use crate::util::math;

/// How a linear model makes terms of an example, what it minimizes, and how its weights move.
pub(crate) struct Regressor {
    pub level: Level,
    pub features: FeatureConfig,
    pub loss: Box<dyn Loss>,
    pub optimizer: Box<dyn Optimizer>,
    link: Link,
    /// Whether the range of predictions grows with the labels.
    pub(super) tracks_labels: bool,
    /// Whether an audit shows each weight's sum of squared gradients.
    pub(super) audits_history: bool,
}

impl Regressor {
    pub fn new(config: &Config, features: FeatureConfig, level: Level) -> Self {
        Self {
            level,
            features,
            loss: loss::new(config),
            optimizer: optimizer::new(config),
            // `--probabilities` applies its own sigmoid.
            link: config.link.filter(|_| !config.probabilities).unwrap_or(Link::Identity),
            tracks_labels: config.min_prediction.or(config.max_prediction).is_none(),
            audits_history: config.descent_rule().adaptive && !config.testonly,
        }
    }

    /// A scorer with whatever terms were last loaded into `scratch`.
    #[inline]
    pub fn scorer<'a>(&'a self, scratch: &'a mut ModelScratch) -> LinearScorer<'a> {
        LinearScorer { regressor: self, scratch }
    }

    /// A scorer with the terms of one of the query's actions.
    #[inline]
    pub(super) fn load<'a>(&'a self, query: &'a mut Query, action: usize) -> LinearScorer<'a> {
        let mut scorer = self.scorer(query.scratch);
        if query.cached != Cached::Terms(action) {
            scorer.load(&query.decision, action);
            query.cached = Cached::Terms(action);
        }
        scorer
    }

    /// Widens the range of predictions to take in a label.
    #[inline]
    pub fn track(&self, weights: &mut Weights, label: f32) {
        if self.tracks_labels {
            let bounds = &mut weights.bounds;
            if label < bounds.lowest {
                bounds.lowest = label;
            } else if label > bounds.highest {
                bounds.highest = label;
            }
        }
    }

    /// Applies `--link` to a clamped score.
    #[inline]
    pub fn link(&self, score: f32) -> f32 {
        match self.link {
            Link::Identity => score,
            Link::Logistic => sigmoid(score),
            Link::Glf1 => 2.0 * sigmoid(score) - 1.0,
            Link::Poisson => math::expf(score),
        }
    }
}

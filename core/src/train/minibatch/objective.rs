//! A learner's loss, as numbers that a kernel can read.

use bytemuck::{Pod, Zeroable};

use crate::config::{Config, Link, LossFunction};

/// The loss that a backend minimizes, and the one that it reports.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Objective {
    /// The kind of loss, as one of the constants below.
    loss: u32,
    /// Under `--binary`, the score above which the prediction is 1. Otherwise it is unused.
    threshold: f32,
    /// The two sure labels of log loss, or else the weights of errors below and above the label.
    sides: [f32; 2],
    is_binary: u32,
    padding: [u32; 3],
}

impl Objective {
    const SQUARED: u32 = 0;
    const LOGISTIC: u32 = 1;
    const HINGE: u32 = 2;
    const QUANTILE: u32 = 3;
    const POISSON: u32 = 4;

    /// Makes the objective that the flags ask for.
    pub fn new(config: &Config) -> Self {
        let expectile = config.expectile_q.unwrap_or(0.5);
        let tau = config.quantile_tau.unwrap_or(0.5);
        let (loss, sides) = match config.loss_function.unwrap_or(LossFunction::Squared) {
            LossFunction::Squared | LossFunction::Classic => (Self::SQUARED, [1.0; 2]),
            LossFunction::Expectile => (Self::SQUARED, [1.0 - expectile, expectile]),
            LossFunction::Logistic => {
                (Self::LOGISTIC, [config.logistic_min.unwrap_or(-1.0), config.logistic_max.unwrap_or(1.0)])
            }
            LossFunction::Hinge => (Self::HINGE, [1.0; 2]),
            LossFunction::Quantile => (Self::QUANTILE, [tau, 1.0 - tau]),
            LossFunction::Poisson => (Self::POISSON, [1.0; 2]),
        };
        // These links are above 0 everywhere.
        let threshold =
            if matches!(config.link, Some(Link::Logistic | Link::Poisson)) { f32::MIN } else { 0.0 };
        Self { loss, threshold, sides, is_binary: config.binary.into(), padding: [0; 3] }
    }

    /// A bound on the slope for labels in this range, if there is one that most slopes come near.
    pub fn steepest(&self, [lowest, highest]: [f32; 2]) -> Option<f32> {
        let [negative, positive] = self.sides;
        let bound = |label: f32| {
            let share = (label - negative) / (positive - negative);
            share.abs() + (1.0 - share).abs()
        };
        (self.loss == Self::LOGISTIC).then(|| bound(lowest).max(bound(highest)))
    }

    /// Under `--binary`, 1 for a wrong prediction and 0 for a right one.
    #[inline]
    pub(super) fn binary_error(&self, prediction: f32, label: f32) -> Option<f32> {
        let predicted = if prediction > self.threshold { 1.0 } else { -1.0 };
        (self.is_binary != 0).then_some(if predicted == label { 0.0 } else { 1.0 })
    }
}

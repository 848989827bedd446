//! How weights move after an example.

mod coin;
mod descent;
pub(crate) mod ftrl;

use alloc::boxed::Box;

use fearless_simd::Level;

use super::weights::Weights;
use crate::config::Config;
use crate::kernel::{Padded, Rates};
use crate::model::loss::Loss;

/// One example, as an optimizer sees it.
pub(crate) struct Step<'a> {
    pub level: Level,
    pub loss: &'a dyn Loss,
    pub terms: Padded<'a>,
    /// Which of the interleaved models learns.
    pub offset: u32,
    pub prediction: f32,
    pub label: f32,
    pub importance: f32,
    pub rates: &'a mut Rates,
}

/// What a learner's weight counts for when it is averaged with others'.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Say {
    /// The first or second float of its state, which grows as it learns.
    FirstFloat,
    SecondFloat,
    /// The same for all of a learner's weights.
    Share,
}

pub(crate) trait Optimizer: Send + Sync {
    /// The floats that it keeps for each weight.
    fn state_width(&self) -> usize;

    /// Which of those floats Vowpal Wabbit's files hold.
    fn stored_state(&self) -> core::ops::Range<usize> {
        0..self.state_width()
    }

    /// Unless it says otherwise, the second of those floats is the sum of the gradients' sizes or squares.
    fn say(&self) -> Say {
        Say::SecondFloat
    }

    /// The score that learning starts from, if it is not the weights' dot product.
    fn learning_score(
        &self,
        _weights: &mut Weights,
        _terms: Padded,
        _offset: u32,
        _importance: f32,
    ) -> Option<f32> {
        None
    }

    /// Learns from an example whose loss is `loss`.
    fn update(&self, weights: &mut Weights, step: Step, loss: f32);

    /// Whether interleaved models share no state, so that the order in which they learn does not matter.
    fn keeps_models_apart(&self) -> bool {
        false
    }

    /// How far the prediction would move for each unit of importance. `--regcb` and `--elim` are refused with
    /// the optimizers that cannot tell.
    fn sensitivity(&self, _weights: &Weights, _step: Step) -> f32 {
        f32::INFINITY
    }
}

pub(crate) fn new(config: &Config) -> Box<dyn Optimizer> {
    let beta = config.ftrl_beta.unwrap_or(1.0);
    if config.ftrl {
        let (l1, l2) = (config.l1.unwrap_or(0.0), config.l2.unwrap_or(0.0));
        Box::new(ftrl::Ftrl { alpha: config.ftrl_alpha.unwrap_or(0.5), beta, l1, l2 })
    } else if config.coin {
        Box::new(coin::Coin { stake: config.ftrl_alpha.unwrap_or(4.0), least_slope: beta })
    } else {
        Box::new(descent::Descent::new(config))
    }
}

//! How weights move after an example.

mod coin;
mod descent;
pub(crate) mod ftrl;

use alloc::boxed::Box;
use core::ops::Range;

use fearless_simd::Level;

use super::weights::Weights;
use crate::config::Config;
use crate::kernel::{BlockBuffers, PaddedTerms, RateBuffers};
use crate::model::HeadTarget;
use crate::model::loss::Loss;

/// A rule by which a linear model's weights learn, one example at a time.
pub(crate) trait Optimizer: Send + Sync {
    /// The number of floats of state that it keeps for each weight.
    fn state_width(&self) -> usize;

    /// Which of those floats Vowpal Wabbit's files hold.
    fn stored_state(&self) -> Range<usize> {
        0..self.state_width()
    }

    /// What each weight counts for when models are averaged.
    fn merge_weight(&self) -> MergeWeight;

    /// The score that learning starts from, if it is not the weights' dot product.
    fn learning_score(
        &self,
        _weights: &mut Weights,
        _terms: PaddedTerms,
        _head: u32,
        _importance: f32,
    ) -> Option<f32> {
        None
    }

    /// Whether an example with this loss can change any weight or state.
    fn moves_weights(&self, _loss: f32) -> bool {
        true
    }

    /// Learns from an example whose loss is `loss`.
    fn update(&self, weights: &mut Weights, step: Step, loss: f32);

    /// Whether it has [`Self::update_block`].
    fn updates_blocks(&self) -> bool {
        false
    }

    /// [`Self::update`] for several heads at once.
    fn update_block(&self, _weights: &mut Weights, _step: BlockStep) {}

    /// Whether the heads share no state, so that the order in which they learn does not matter.
    fn keeps_heads_apart(&self) -> bool {
        false
    }

    /// How far the prediction would move for each unit of importance. `--regcb` and `--elim` are refused with
    /// the optimizers that cannot tell.
    fn sensitivity(&self, _weights: &Weights, _step: Step) -> f32 {
        f32::INFINITY
    }
}

/// One example, as an optimizer sees it.
pub(crate) struct Step<'a> {
    pub level: Level,
    pub loss: &'a dyn Loss,
    /// Their hashes are their places in the table.
    pub terms: PaddedTerms<'a>,
    /// The head that learns.
    pub head: u32,
    pub prediction: f32,
    pub label: f32,
    pub importance: f32,
    pub rates: &'a mut RateBuffers,
}

/// One example for several heads, whose weights lie in one vector.
pub(crate) struct BlockStep<'a> {
    pub level: Level,
    pub loss: &'a dyn Loss,
    /// Their hashes are their places in the table.
    pub terms: PaddedTerms<'a>,
    pub targets: &'a [HeadTarget],
    pub buffers: &'a mut BlockBuffers,
}

impl Step<'_> {
    #[inline(always)]
    fn target(&self) -> HeadTarget {
        HeadTarget {
            head: self.head,
            prediction: self.prediction,
            label: self.label,
            importance: self.importance,
        }
    }

    /// The loss's derivative by the prediction.
    #[inline(always)]
    fn derivative(&self) -> f32 {
        self.loss.derivative(self.prediction, self.label)
    }
}

/// What one model's weight counts for when it is averaged with other models'.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MergeWeight {
    /// The first float of its state, a sum over its gradients that grows as it learns.
    FirstState,
    /// The second float of its state, which is such a sum.
    SecondState,
    /// The model's share, which is the same for all its weights.
    ModelShare,
}

/// The optimizer that `config` asks for.
pub(crate) fn new(config: &Config) -> Box<dyn Optimizer> {
    let beta = config.ftrl_beta.unwrap_or(1.0);
    if config.ftrl {
        Box::new(ftrl::Ftrl {
            alpha: config.ftrl_alpha.unwrap_or(0.5),
            beta,
            l1: config.l1.unwrap_or(0.0),
            l2: config.l2.unwrap_or(0.0),
        })
    } else if config.coin {
        Box::new(coin::Coin { initial_wealth: config.ftrl_alpha.unwrap_or(4.0), min_lipschitz: beta })
    } else {
        Box::new(descent::Descent::new(config))
    }
}

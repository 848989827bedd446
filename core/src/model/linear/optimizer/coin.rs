//! Coin betting (Orabona and Tommasi, 2017): each weight bets a share of what it has won on its gradient's
//! sign, so there is no step size to tune. For a term with the gradient `g`:
//!
//! ```text
//! bound          = lipschitz * scale
//! bet            = (initial_wealth + reward) / (bound * (bound + abs_gradients)) * theta
//! theta         -= g
//! abs_gradients += |g|
//! reward        -= g * bet
//! ```
//!
//! The weight is the bet over the examples' mean squared norm.

use bytemuck::{Pod, Zeroable};

use super::{MergeWeight, Optimizer, Step};
use crate::kernel::{PaddedTerms, WeightsAndStates, slot};
use crate::model::linear::weights::{NormalizerSums, Weights};

pub(super) struct Coin {
    /// What each weight has to bet before it has won anything.
    pub initial_wealth: f32,
    /// The least that is assumed of [`State::lipschitz`], once a weight has had a gradient.
    pub min_lipschitz: f32,
}

/// What is kept for each weight.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// The sum of the negative gradients.
    theta: f32,
    /// The sum of the gradients' magnitudes.
    abs_gradients: f32,
    /// The largest magnitude that the feature has had.
    scale: f32,
    /// What the bets have won so far.
    reward: f32,
    /// The largest magnitude that the loss's derivative has had.
    lipschitz: f32,
}

impl Optimizer for Coin {
    fn state_width(&self) -> usize {
        size_of::<State>() / size_of::<f32>()
    }

    fn merge_weight(&self) -> MergeWeight {
        MergeWeight::SecondState
    }

    /// Scores with the bets as they are under this example's scales, which may be larger than any before.
    fn learning_score(
        &self,
        weights: &mut Weights,
        terms: PaddedTerms,
        head: u32,
        importance: f32,
    ) -> Option<f32> {
        let states = weights.with_states::<State>().states;
        let mut score = 0.0;
        let mut squared_norm = 0.0;
        for (hash, value) in terms.iter().filter(|(_, value)| value.is_finite()) {
            let mut state = states[slot(hash, head, states.len())];
            state.scale = state.scale.max(value.abs());
            score += self.bet(state) * value;
            if state.scale > 0.0 {
                let normalized = value / state.scale;
                squared_norm += normalized * normalized;
            }
        }
        let sums = &mut weights.normalizers[0];
        sums.add(squared_norm, importance);
        Some(score / mean_squared_norm(*sums))
    }

    fn update(&self, weights: &mut Weights, step: Step, _loss: f32) {
        let derivative = step.derivative() * step.importance;
        let mean_squared_norm = mean_squared_norm(weights.normalizers[0]);
        let WeightsAndStates { weights, states } = weights.with_states::<State>();
        for (hash, value) in step.terms.iter() {
            let slot = slot(hash, step.head, weights.len());
            let mut state = states[slot];
            state.scale = state.scale.max(value.abs());
            if derivative.abs() > state.lipschitz {
                state.lipschitz = derivative.abs().max(self.min_lipschitz);
            }
            let bet = self.bet(state);
            let gradient = derivative * value;
            state.theta -= gradient;
            state.abs_gradients += gradient.abs();
            state.reward -= gradient * bet;
            let weight = bet / mean_squared_norm;
            if (state.abs_gradients + state.reward + weight).is_finite() {
                weights[slot] = weight;
                states[slot] = state;
            }
        }
    }
}

impl Coin {
    #[inline]
    fn bet(&self, state: State) -> f32 {
        let bound = state.lipschitz * state.scale;
        if bound > 0.0 {
            (self.initial_wealth + state.reward) / (bound * (bound + state.abs_gradients)) * state.theta
        } else {
            0.0
        }
    }
}

fn mean_squared_norm(sums: NormalizerSums) -> f32 {
    ((sums.squares + 1e-6) / sums.weight) as f32
}

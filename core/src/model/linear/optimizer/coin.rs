//! Coin betting (Orabona and Tommasi, 2017): each weight bets a share of what it has won on its gradient's
//! sign, so there is no step size to tune.

use super::{Optimizer, Step};
use crate::kernel::{Padded, slot};
use crate::model::linear::weights::{Norm, Weights};

pub(super) struct Coin {
    pub stake: f32,
    pub least_slope: f32,
}

/// The sum of negative gradients, the sum of their sizes, the largest value, the winnings, and the largest slope.
type Account = [f32; 5];

impl Coin {
    #[inline]
    fn bet(&self, [direction, travelled, scale, winnings, steepest]: Account) -> f32 {
        let bound = steepest * scale;
        if bound > 0.0 { (self.stake + winnings) / (bound * (bound + travelled)) * direction } else { 0.0 }
    }
}

fn average_size(norm: Norm) -> f32 {
    ((norm.squares + 1e-6) / norm.weight) as f32
}

impl Optimizer for Coin {
    fn state_width(&self) -> usize {
        size_of::<Account>() / size_of::<f32>()
    }

    /// The bets as they are for this example's scales, which may be larger than any before.
    fn learning_score(
        &self,
        weights: &mut Weights,
        terms: Padded,
        offset: u32,
        importance: f32,
    ) -> Option<f32> {
        let (_, accounts) = weights.with_states();
        let (mut score, mut size) = (0.0, 0.0);
        for (hash, value) in terms.iter().filter(|(_, value)| value.is_finite()) {
            let mut account: Account = accounts[slot(hash, offset, accounts.len())];
            account[2] = account[2].max(value.abs());
            score += self.bet(account) * value;
            if account[2] > 0.0 {
                size += (value / account[2]) * (value / account[2]);
            }
        }
        let norm = &mut weights.norms[0];
        norm.squares += f64::from(importance) * f64::from(size);
        norm.weight += f64::from(importance);
        Some(score / average_size(*norm))
    }

    fn update(&self, weights: &mut Weights, step: Step, _loss: f32) {
        let slope = step.loss.slope(step.prediction, step.label) * step.importance;
        let average_size = average_size(weights.norms[0]);
        let (table, accounts) = weights.with_states();
        for (hash, value) in step.terms.iter() {
            let slot = slot(hash, step.offset, table.len());
            let [direction, travelled, scale, winnings, steepest] = accounts[slot];
            let scale = scale.max(value.abs());
            let steepest = if slope.abs() > steepest { slope.abs().max(self.least_slope) } else { steepest };
            let (bet, gradient) =
                (self.bet([direction, travelled, scale, winnings, steepest]), slope * value);
            let account = [
                direction - gradient,
                travelled + gradient.abs(),
                scale,
                winnings - gradient * bet,
                steepest,
            ];
            if (account[1] + account[3] + bet / average_size).is_finite() {
                (table[slot], accounts[slot]) = (bet / average_size, account);
            }
        }
    }
}

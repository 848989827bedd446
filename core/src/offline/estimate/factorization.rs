//! A factorization machine (Rendle, 2010) of a context with an action. Each feature has a short vector, each side is the
//! sum of its features' vectors, and the score is the dot product of the two sides.
//!
//! So it learns crosses in time that grows with the number of features, and not with the number of their pairs.

use alloc::{vec, vec::Vec};

use fearless_simd::{Level, Simd, dispatch};

use crate::kernel::{LANES, Lanes, add_scaled, dense_dot};
use crate::util::math::{scatter, sqrtf};

const SLOTS: usize = 1 << 15;
/// A feature's step is this over the root of the number of times that it has come.
const LEARNING_RATE: f32 = 0.15;

type Factors = [Lanes; 2];

/// Whose features a row holds. The number is the factor that is always 1 on that side, so that the other side's is the
/// effect of its features alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    Context = 0,
    Action = 1,
}

/// The hashes and the values of one row.
pub(super) type Features<'a> = (&'a [u32], &'a [f32]);

pub(super) struct Factorization {
    level: Level,
    /// By slot, for a value of 1.
    factors: Vec<Factors>,
    histories: Vec<History>,
    /// The sum of the context at hand.
    context: Factors,
}

/// What is known of a slot's values. Steps are taken as if the largest were 1.
#[derive(Debug, Clone, Copy, Default)]
struct History {
    largest: f32,
    /// The sum of their squares, each over that of the largest at the time.
    squares: f32,
}

impl Factorization {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            factors: bytemuck::zeroed_vec(SLOTS),
            histories: vec![History::default(); SLOTS],
            context: Factors::default(),
        }
    }

    /// Makes a `context` the one at hand, and has `visit` take the score of each of the `actions` in it.
    #[inline]
    pub fn score<'a>(
        &mut self,
        context: Features,
        actions: impl Iterator<Item = Features<'a>>,
        mut visit: impl FnMut(f32),
    ) {
        dispatch!(self.level, simd => {
            self.context = self.sum(simd, Side::Context, context);
            for action in actions {
                visit(dense_dot(simd, &self.context, &self.sum(simd, Side::Action, action)));
            }
        });
    }

    /// Moves the score of an `action` in the `context` at hand by a part of its `error`.
    pub fn learn(&mut self, context: Features, action: Features, error: f32) {
        dispatch!(self.level, simd => {
            let context_sum = self.context;
            let action_sum = self.sum(simd, Side::Action, action);
            // How far the steps would move the score together. Dividing by it keeps them from overshooting.
            let reach = self.count(Side::Context, context) * dense_dot(simd, &action_sum, &action_sum)
                + self.count(Side::Action, action) * dense_dot(simd, &context_sum, &context_sum);
            let step = error / (1.0 + reach);
            if reach.is_finite() {
                self.step(simd, Side::Context, context, &action_sum, step);
                self.step(simd, Side::Action, action, &context_sum, step);
            }
        });
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, side: Side, features: Features) -> Factors {
        let mut sum = Factors::default();
        for (slot, value) in slots(side, features) {
            add_scaled(simd, &mut sum, &self.factors[slot], value);
        }
        sum[0][side as usize] = 1.0;
        sum
    }

    /// Adds a row's values to their histories. Returns the sum of their rates times their squares.
    #[inline(always)]
    fn count(&mut self, side: Side, features: Features) -> f32 {
        let mut total = 0.0;
        for (slot, value) in slots(side, features) {
            let history = &mut self.histories[slot];
            if value.abs() > history.largest {
                let factors = self.factors[slot].as_flattened_mut();
                // The two sides could never leave 0 together, so a context's features start at random.
                if history.largest == 0.0 && side == Side::Context {
                    let size = 1.0 / (value.abs() * sqrtf((2 * LANES * features.0.len()) as f32));
                    let signs = scatter(slot as u32);
                    for (number, factor) in factors.iter_mut().enumerate().skip(2) {
                        *factor = if signs >> number & 1 == 0 { size } else { -size };
                    }
                } else {
                    factors.iter_mut().for_each(|factor| *factor *= history.largest / value.abs());
                }
                history.largest = value.abs();
            }
            let square = (value / history.largest) * (value / history.largest);
            history.squares += square;
            total += history.rate() * square;
        }
        total
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, side: Side, features: Features, other_side: &Factors, step: f32) {
        for (slot, value) in slots(side, features) {
            let history = self.histories[slot];
            let factor = step * history.rate() * (value / history.largest) / history.largest;
            add_scaled(simd, &mut self.factors[slot], other_side, factor);
        }
    }
}

impl History {
    #[inline(always)]
    fn rate(self) -> f32 {
        LEARNING_RATE / sqrtf(self.squares)
    }
}

/// The slot and the value of each feature. One that is 0, or so near it that its factors could overflow, is left out.
#[inline(always)]
fn slots(side: Side, (indices, values): Features<'_>) -> impl Iterator<Item = (usize, f32)> {
    let slot_of =
        move |index: u32| (index.wrapping_mul(0x9e37_79b1) >> 16) as usize % (SLOTS / 2) * 2 + side as usize;
    let features = indices.iter().zip(values).filter(|(_, value)| value.abs() > 1e-20);
    features.map(move |(index, value)| (slot_of(*index), *value))
}

//! Plain gradient descent on BBTools' schedule. Everything follows from the batch's number, so it has no state.

use crate::model::net::rng::{CounterRng, Stream};
use crate::model::net::{Net, NetOptions, TINY};
use crate::util::math::sqrtf;

/// The step size peaks at this batch, at [`PEAK_FACTOR`] times the first.
const PEAK_BATCH: f32 = 640.0;
const PEAK_FACTOR: f32 = 5.0;
/// The step size ends at the first divided by this, and no later than at [`LAST_DECAY_BATCH`].
const FINAL_DIVISOR: f32 = 2.8;
const LAST_DECAY_BATCH: f32 = 800_000.0;
/// The share of the run over which the steps ramp up from nothing.
const WARM_UP: f32 = 0.03;
/// A step that makes an edge's weight larger, and leaves it above [`LARGE_WEIGHT`], is multiplied by this.
const GROWTH_DAMPING: f32 = 0.98;
const LARGE_WEIGHT: f32 = 0.1;
/// Noise is added from this batch on, until the share [`NOISE_END`] of the run is over.
const NOISE_START: f32 = 400.0;
const NOISE_END: f32 = 0.8;
/// The chance that a batch in that stretch gets noise.
const NOISE_CHANCE: f32 = 0.225;

/// The schedule of step sizes and of annealing noise.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sgd {
    first_rate: f32,
    /// The length of the run.
    batches: f32,
    first_noise: f32,
    seed: u64,
}

impl Sgd {
    pub fn new(options: &NetOptions) -> Self {
        Self {
            first_rate: options.learning_rate.unwrap_or(0.08),
            batches: options.last_batch() as f32,
            first_noise: options.anneal.unwrap_or(0.003),
            seed: options.seed.unwrap_or(0),
        }
    }

    /// Returns the step size of a batch. It rises in a straight line to its peak, and then falls geometrically.
    pub fn rate(&self, batch: u64) -> f32 {
        let batch = batch as f32;
        if batch <= PEAK_BATCH {
            return self.first_rate * (1.0 + (PEAK_FACTOR - 1.0) * batch / PEAK_BATCH);
        }
        let end = self.batches.min(LAST_DECAY_BATCH);
        let progress = ((batch - PEAK_BATCH) / (end - PEAK_BATCH)).min(1.0);
        self.first_rate * PEAK_FACTOR * libm::powf(1.0 / (PEAK_FACTOR * FINAL_DIVISOR), progress)
    }

    /// Takes the step of `batch`, which counts from 0. `gradient` is summed over its `rows`.
    ///
    /// ```text
    /// w ← w - rate(batch) · min(√((batch + 1) / (0.03 · batches)), 1) · gradient / rows
    /// ```
    pub fn step(&self, net: &mut Net, gradient: &[f32], rows: usize, batch: u64) {
        let warm_up = sqrtf((batch + 1) as f32 / (WARM_UP * self.batches)).min(1.0);
        let factor = self.rate(batch) * (1.0 / rows as f32) * warm_up;
        for layer in &net.layers {
            descend(&mut net.weights[layer.biases()], &gradient[layer.biases()], factor, 1.0);
            descend(&mut net.weights[layer.edges()], &gradient[layer.edges()], factor, GROWTH_DAMPING);
        }
        if self.first_noise > 0.0 && (NOISE_START..NOISE_END * self.batches).contains(&(batch as f32)) {
            self.anneal(net, batch);
        }
    }

    fn anneal(&self, net: &mut Net, batch: u64) {
        let mut rng = CounterRng::new(self.seed, Stream::Anneal, batch);
        if rng.uniform() >= NOISE_CHANCE {
            return;
        }
        // At its first pace the noise would end 800 times weaker. From 40 times on, it fades at a quarter of that.
        let fading =
            libm::logf(800.0) * (batch as f32 - NOISE_START) / (NOISE_END * self.batches - NOISE_START);
        let strength = self.first_noise * libm::expf(-fading + 0.75 * (fading - libm::logf(40.0)).max(0.0));
        for layer in &net.layers {
            add_noise(&mut net.weights[layer.biases()], strength / 2.0, &mut rng);
            add_noise(&mut net.weights[layer.edges()], strength, &mut rng);
        }
    }
}

/// Subtracts `factor` times the gradient. An absent edge stays absent, and no other edge becomes so.
#[inline]
fn descend(weights: &mut [f32], gradient: &[f32], factor: f32, growth_damping: f32) {
    for (weight, slope) in weights.iter_mut().zip(gradient) {
        let step = slope * factor;
        let undamped = *weight - step;
        let grows = undamped.abs() > weight.abs() && undamped.abs() > LARGE_WEIGHT;
        let moved = if grows { *weight - step * growth_damping } else { undamped };
        *weight = if *weight == 0.0 {
            0.0
        } else if moved == 0.0 {
            TINY
        } else {
            moved
        };
    }
}

/// Adds triangular noise. Weights under 0.2 get less, so that none is swamped and an absent edge gets none.
fn add_noise(weights: &mut [f32], strength: f32, rng: &mut CounterRng) {
    for weight in weights {
        *weight += strength * (rng.uniform() - rng.uniform()) * (5.0 * weight.abs()).min(1.0);
    }
}

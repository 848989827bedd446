//! Plain gradient descent on BBTools' schedule. Everything follows from the batch's number, so it has no state.

use crate::model::net::draws::{Draws, Purpose};
use crate::model::net::{Net, NetOptions, TINY};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Descent {
    first_rate: f32,
    batches: f32,
    noise: f32,
    seed: u64,
}

impl Descent {
    pub fn new(options: &NetOptions) -> Self {
        Self {
            first_rate: options.learning_rate.unwrap_or(0.08),
            batches: options.last_batch() as f32,
            noise: options.anneal.unwrap_or(0.003),
            seed: options.seed.unwrap_or(0),
        }
    }

    /// It rises fivefold in 640 batches, then falls geometrically to under where it began.
    pub fn rate(&self, batch: u64) -> f32 {
        const PEAK: f32 = 640.0;
        let (batch, end) = (batch as f32, self.batches.min(800_000.0));
        if batch <= PEAK {
            return self.first_rate * (1.0 + 4.0 * batch / PEAK);
        }
        self.first_rate * 5.0 * libm::powf(1.0 / (5.0 * 2.8), ((batch - PEAK) / (end - PEAK)).min(1.0))
    }

    /// `batch` counts from 0. `share` times `gradient` is its mean.
    pub fn step(&self, net: &mut Net, gradient: &[f32], share: f32, batch: u64) {
        let ramp = libm::sqrtf((batch + 1) as f32 / (0.03 * self.batches)).min(1.0);
        let factor = self.rate(batch) * share * ramp;
        for layer in &net.layers {
            for (range, damping) in [(layer.biases(), 1.0), (layer.edges(), 0.98)] {
                for (weight, slope) in net.weights[range.clone()].iter_mut().zip(&gradient[range]) {
                    let (step, free) = (slope * factor, *weight - slope * factor);
                    let grows = free.abs() > weight.abs() && free.abs() > 0.1;
                    let moved = if grows { *weight - step * damping } else { free };
                    *weight = if *weight == 0.0 {
                        0.0
                    } else if moved == 0.0 {
                        TINY
                    } else {
                        moved
                    };
                }
            }
        }
        if self.noise > 0.0 && (400.0..0.8 * self.batches).contains(&(batch as f32)) {
            self.anneal(net, batch);
        }
    }

    fn anneal(&self, net: &mut Net, batch: u64) {
        let mut draws = Draws::new(self.seed, Purpose::Anneal, batch);
        if draws.uniform() >= 0.225 {
            return;
        }
        // At its first pace the noise would end 800 times weaker. From 40 times on, it fades at a quarter of that.
        let fading = libm::logf(800.0) * (batch as f32 - 400.0) / (0.8 * self.batches - 400.0);
        let strength = self.noise * libm::expf(-fading + 0.75 * (fading - libm::logf(40.0)).max(0.0));
        for layer in &net.layers {
            for (range, strength) in [(layer.biases(), strength / 2.0), (layer.edges(), strength)] {
                // Small weights get less, so that none is swamped and an absent one gets none.
                for weight in &mut net.weights[range] {
                    *weight += strength * (draws.uniform() - draws.uniform()) * (5.0 * weight.abs()).min(1.0);
                }
            }
        }
    }
}

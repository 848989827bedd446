//! The deep model: for each action that keeps coming back, exact Bayesian regression on the basis.

use alloc::{vec, vec::Vec};

use fearless_simd::{Level, dispatch};

use crate::kernel::{LANES, Lanes, add_scaled, inner, rotate};

/// The most actions that have a curve.
pub(super) const MOST_CURVES: usize = 256;
/// Past this many, a new curve takes the place of one whose action has been away for [`AWAY`] events.
const SPARE_CURVES: usize = 32;
const AWAY: u32 = 1024;
/// The counts of recent offers are halved after this many events.
const PERIOD: u32 = 32;
const COUNTERS: usize = 1 << 14;

/// One action's reward as a function of the context.
#[derive(Debug, Clone, Default)]
pub(super) struct Curve {
    pub identity: u32,
    /// The event at which it was last on offer.
    pub last_offered: u32,
    /// The coordinate that forgetting has come to.
    pub turn: u32,
    /// The weight of its events, and their summed rewards.
    pub plays: f32,
    pub earned: f32,
    /// The fit of the rewards, and the fit of a reward that is always 1. With both, the prior mean can change.
    pub fits: [Vec<Lanes>; 2],
    /// A triangular square root of the covariance, by columns. Unlike the covariance itself, it cannot be
    /// rounded into a negative variance.
    pub root: Vec<Lanes>,
}

#[derive(Debug, Clone)]
pub(super) struct Curves {
    pub curves: Vec<Curve>,
    /// How often each hashed identity has been on offer of late, in a byte of its own.
    pub offers: Vec<u32>,
    /// Events learned, modulo 2^32.
    pub clock: u32,
}

impl Curves {
    pub fn new() -> Self {
        Self { curves: Vec::new(), offers: vec![0; COUNTERS / 4], clock: 0 }
    }

    /// The place of the action's curve. If it has none but should, the place that it would get.
    #[inline]
    pub fn place(&self, identity: u32) -> Option<usize> {
        if let Some(place) = self.curves.iter().position(|curve| curve.identity == identity) {
            return Some(place);
        }
        if 3 * self.offers_of(identity) < self.clock.min(PERIOD + self.clock % PERIOD) {
            return None;
        }
        let is_away = |curve: &Curve| self.clock.wrapping_sub(curve.last_offered) > AWAY;
        let spare = self.curves.iter().position(is_away).filter(|_| self.curves.len() >= SPARE_CURVES);
        spare.or(Some(self.curves.len()).filter(|place| *place < MOST_CURVES))
    }

    /// The action's curve, if it is at `place`.
    #[inline]
    pub fn get(&self, place: usize, identity: u32) -> Option<&Curve> {
        self.curves.get(place).filter(|curve| curve.identity == identity)
    }

    /// The action's curve, which is started at `place` if it is not there.
    pub fn claim(&mut self, place: usize, identity: u32) -> &mut Curve {
        if self.get(place, identity).is_none() {
            let curve = Curve { identity, last_offered: self.clock, ..Curve::default() };
            match self.curves.get_mut(place) {
                Some(old) => *old = curve,
                None => self.curves.push(curve),
            }
        }
        &mut self.curves[place]
    }

    /// Notes that an action is on offer.
    pub fn note(&mut self, place: Option<usize>, identity: u32) {
        if self.offers_of(identity) < 0xff {
            self.offers[identity as usize % COUNTERS / 4] += 1 << (identity % 4 * 8);
        }
        let curve = place.and_then(|place| self.curves.get_mut(place));
        if let Some(curve) = curve.filter(|curve| curve.identity == identity) {
            curve.last_offered = self.clock;
        }
    }

    /// Ends an event.
    pub fn tick(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        if self.clock.is_multiple_of(PERIOD) && self.clock != PERIOD {
            self.offers.iter_mut().for_each(|four| *four = *four >> 1 & 0x7f7f_7f7f);
        }
    }

    /// Takes this event's share of the steps that halve every curve's past once in `half_life` events.
    pub fn forget(&mut self, level: Level, half_life: u32, point: &mut Vec<Lanes>, gain: &mut Vec<Lanes>) {
        // A step costs as much as an event. Curves that need more have few events to a half-life, and forget slower.
        const MOST_STEPS: u64 = 4;
        let coordinates: usize = self.curves.iter().map(|curve| curve.fits[0].len() * LANES).sum();
        let steps = (coordinates as u64).min(MOST_STEPS * u64::from(half_life));
        let [first, end] = [0, 1].map(|ahead| (u64::from(self.clock) + ahead) * steps / u64::from(half_life));
        for step in first..end {
            let place = (step % self.curves.len() as u64) as usize;
            self.curves[place].forget(level, point, gain);
        }
    }

    #[inline]
    fn offers_of(&self, identity: u32) -> u32 {
        self.offers[identity as usize % COUNTERS / 4] >> (identity % 4 * 8) & 0xff
    }
}

impl Curve {
    /// The expected reward, if it was `prior` everywhere before any event.
    pub fn mean(&self, level: Level, point: &[Lanes], prior: f32) -> f32 {
        dispatch!(level, simd => inner(simd, &self.fits[0], point) + prior * (1.0 - inner(simd, &self.fits[1], point)))
    }

    /// The variance of the expected reward.
    pub fn variance(&self, level: Level, point: &[Lanes]) -> f32 {
        // The coordinates that came after the curve's last event are still at their prior.
        let unknown = point.get(self.fits[0].len()..).unwrap_or_default();
        dispatch!(level, simd => {
            let (mut variance, mut rest) = (inner(simd, unknown, unknown), &self.root[..]);
            for at in 0..self.fits[0].len() * LANES {
                let column;
                (column, rest) = rest.split_at(at / LANES + 1);
                let part = inner(simd, column, point);
                variance += part * part;
            }
            variance
        })
    }

    /// Learns a target for each fit, with noise of the variance `noise`, by Carlson's square root form of the Kalman filter.
    pub fn learn(
        &mut self,
        level: Level,
        point: &[Lanes],
        targets: [f32; 2],
        noise: f32,
        gain: &mut Vec<Lanes>,
    ) {
        self.grow(point.len());
        gain.clear();
        gain.resize(point.len(), [0.0; LANES]);
        dispatch!(level, simd => {
            let (mut variance, mut rest) = (noise, &mut self.root[..]);
            for at in 0..point.len() * LANES {
                let column;
                (column, rest) = rest.split_at_mut(at / LANES + 1);
                let part = inner(simd, column, point);
                // A smaller part changes nothing, and its products would be subnormal, which is slow.
                if part.abs() > 1e-12 {
                    let wider = variance + part * part;
                    let keep = libm::sqrtf(variance / wider);
                    rotate(simd, column, gain, [keep, part * keep / variance, part]);
                    variance = wider;
                }
            }
            for (fit, target) in self.fits.iter_mut().zip(targets) {
                let error = target - inner(simd, fit, point);
                add_scaled(simd, fit, gain, error / variance);
            }
        });
    }

    /// One step of forgetting: all that is known fades a little, and the prior of one coordinate is learned again.
    /// A turn through all the coordinates halves the weight of the past, and leaves the prior as it was.
    fn forget(&mut self, level: Level, point: &mut Vec<Lanes>, gain: &mut Vec<Lanes>) {
        use core::f32::consts::LN_2;
        let coordinates = (self.fits[0].len() * LANES).max(1);
        super::fade(self.root.as_flattened_mut(), 1.0 + LN_2 / 2.0 / coordinates as f32);
        self.turn = self.turn.wrapping_add(1) % coordinates as u32;
        point.clear();
        point.resize(self.fits[0].len().max(1), [0.0; LANES]);
        point.as_flattened_mut()[self.turn as usize] = 1.0;
        self.learn(level, point, [0.0; 2], 1.0 / LN_2, gain);
    }

    /// Adds coordinates of which nothing is known, up to this many vectors.
    pub fn grow(&mut self, vectors: usize) {
        let known = self.fits[0].len();
        if known < vectors {
            self.root.reserve_exact(LANES * vectors * (vectors + 1) / 2 - self.root.len());
            self.fits.iter_mut().for_each(|fit| fit.resize(vectors, [0.0; LANES]));
        }
        for at in known * LANES..vectors * LANES {
            let last = self.root.len() + at / LANES;
            self.root.resize(last + 1, [0.0; LANES]);
            self.root[last][at % LANES] = 1.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plain twin is the textbook Kalman filter, with a full covariance in `f64`.
    #[test]
    fn a_growing_curve_is_the_exact_posterior() {
        const SIZE: usize = 3 * LANES;
        let (mut random, mut curve, level) = (fastrand::Rng::with_seed(1), Curve::default(), Level::new());
        let mut covariance: [[f64; SIZE]; SIZE] =
            core::array::from_fn(|i| core::array::from_fn(|j| (i == j).into()));
        let mut weights = [0.0; SIZE];
        for event in 0..300 {
            let point: Vec<Lanes> =
                (0..=event / 100).map(|_| [(); LANES].map(|()| random.f32() - 0.5)).collect();
            let along = |row: &[f64; SIZE]| {
                row.iter().zip(point.as_flattened()).map(|(a, b)| a * f64::from(*b)).sum::<f64>()
            };
            let gain = covariance.each_ref().map(along);
            let (mean, variance, reward) = (along(&weights), along(&gain), random.f32());
            assert!((f64::from(curve.mean(level, &point, 0.0)) - mean).abs() < 1e-4);
            assert!((f64::from(curve.variance(level, &point)) / variance - 1.0).abs() < 1e-4);

            curve.learn(level, &point, [reward, 1.0], 0.25, &mut Vec::new());
            for i in 0..SIZE {
                weights[i] += gain[i] * (f64::from(reward) - mean) / (variance + 0.25);
                (0..SIZE).for_each(|j| covariance[i][j] -= gain[i] * gain[j] / (variance + 0.25));
            }
        }
    }
}

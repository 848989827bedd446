//! For each action that keeps coming back, a linear model of the context's common features and of random Fourier
//! features of those.

use alloc::{vec, vec::Vec};

use bytemuck::{Pod, Zeroable};

use super::Counts;
use super::features::{Features, RowTerms, Side};
use crate::kernel::{LANES, Lanes};
use crate::util::error::FileError;
use crate::util::math::{sqrtf, square, standard_score};
use crate::util::random::Random;
use crate::util::word_lists::ListReader;

const FOURIER_FEATURES: usize = 128;
const MAX_COORDINATES: usize = 255;
const MAX_VECTORS: usize = (FOURIER_FEATURES + 1 + MAX_COORDINATES) / LANES;
const MAX_REGRESSIONS: usize = 256;
/// The number of hashed counts of recent offers.
const COUNTERS: usize = 1 << 14;

pub(super) struct Regressions {
    /// The key of each coordinate's feature.
    keys: Vec<u32>,
    /// For each coordinate, its weight in the phase of each Fourier feature.
    frequencies: Vec<[f32; FOURIER_FEATURES]>,
    members: Vec<Regression>,
    /// A byte for each count.
    offers: Vec<u32>,
    events: u32,
}

struct Regression {
    header: Header,
    reward_weights: Vec<f32>,
    /// What those would be if every reward had been 1.
    constant_weights: Vec<f32>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    identity: u32,
    last_offered: u32,
    only_for_learning: [u32; 3],
    vectors: u32,
}

impl Regressions {
    pub fn read(lists: &mut ListReader, keys: Vec<u32>, counts: Counts) -> Result<Self, FileError> {
        if keys.len() > MAX_COORDINATES || counts.regressions as usize > MAX_REGRESSIONS {
            return Err(ListReader::DAMAGED);
        }
        let offers = lists.take(COUNTERS / 4)?;
        let mut members = Vec::new();
        for _ in 0..counts.regressions {
            let header: Header = lists.get()?;
            let vectors = header.vectors as usize;
            if vectors > MAX_VECTORS {
                return Err(ListReader::DAMAGED);
            }
            let reward_weights = lists.take(vectors * LANES)?;
            let constant_weights = lists.take(vectors * LANES)?;
            let _covariance_root: Vec<Lanes> = lists.take(LANES * vectors * (vectors + 1) / 2)?;
            members.push(Regression { header, reward_weights, constant_weights });
        }
        let frequencies = (1..=keys.len() as u64).map(frequencies_of).collect();
        Ok(Self { keys, frequencies, members, offers, events: counts.events })
    }

    /// An action's reward, if it has a regression. One that was due to get one has the reward `untried`.
    pub fn estimate(&self, identity: u32, basis: &[f32], untried: f32) -> Option<f32> {
        let dot =
            |weights: &[f32]| weights.iter().zip(basis).map(|(weight, value)| weight * value).sum::<f32>();
        if let Some(member) = self.members.iter().find(|member| member.header.identity == identity) {
            return Some(dot(&member.reward_weights) + untried * (1.0 - dot(&member.constant_weights)));
        }
        let offers = self.offers[identity as usize % COUNTERS / 4] >> (identity % 4 * 8) & 0xff;
        let is_common = 3 * offers >= self.events.min(32 + self.events % 32);
        let is_absent = |member: &Regression| self.events.wrapping_sub(member.header.last_offered) > 1024;
        let has_room = self.members.len() < MAX_REGRESSIONS || self.members.iter().any(is_absent);
        (is_common && has_room).then_some(untried)
    }

    /// A context as the Fourier features, the bias, and the coordinates.
    pub fn project(&self, features: &Features, context: &RowTerms) -> Vec<f32> {
        let mut basis = vec![0.0; FOURIER_FEATURES + 1 + self.keys.len()];
        let (fourier, rest) = basis.split_at_mut(FOURIER_FEATURES);
        rest[0] = 0.45;
        let coordinates = &mut rest[1..];
        for (key, value) in context.features() {
            let at = (features.get(key).coordinate as usize).wrapping_sub(1);
            if self.keys.get(at) == Some(&key) {
                coordinates[at] = value;
            }
        }

        // Mostly the squared length that a context is expected to have, and partly this one's.
        let mut squared_length = 1e-6;
        for (at, (&key, coordinate)) in self.keys.iter().zip(&mut *coordinates).enumerate() {
            let variance = standardize(features, key, at, coordinate);
            squared_length += 0.7 * variance + 0.3 * *coordinate * *coordinate;
        }
        for (coordinate, frequencies) in coordinates.iter_mut().zip(&self.frequencies) {
            *coordinate /= sqrtf(squared_length);
            for (phase, frequency) in fourier.iter_mut().zip(frequencies) {
                *phase += frequency * *coordinate * (1.25 / core::f32::consts::TAU);
            }
        }
        // A parabola stands for the sine of so many turns.
        for (at, feature) in fourier.iter_mut().enumerate() {
            let turns = *feature + at as f32 * 0.618_034;
            let phase = turns - libm::roundf(turns);
            *feature = 1.55 * phase * (0.5 - phase.abs());
        }
        basis
    }
}

/// Standardizes the `value` of the feature that has the coordinate `at`, and returns its variance over all contexts.
fn standardize(features: &Features, key: u32, at: usize, value: &mut f32) -> f32 {
    let entry = features.get(key);
    let contexts = features.rows[Side::Context as usize];
    let frequency = if entry.coordinate as usize == at + 1 { (entry.count / contexts).min(1.0) } else { 0.0 };
    let is_number = entry.deviation > 0.0;
    let relevance =
        entry.presence.relevance(1.0).max(if is_number { entry.value.relevance(1.0) } else { 0.0 });
    let scale = sqrtf(sqrtf(relevance)) * frequency / (frequency + 0.003);
    if is_number {
        let variance = square(entry.deviation) + f64::from(1.0 - frequency) * square(entry.mean);
        *value =
            scale * standard_score(*value, frequency * entry.mean, f64::from(frequency) * variance, contexts);
        return scale * scale;
    }
    let scale = 1.8 * scale;
    *value = scale * (f32::from(*value != 0.0) - frequency);
    scale * scale * (frequency * (1.0 - frequency) + 1.0 / (contexts * contexts + 1.0))
}

/// The frequencies of a coordinate, which follow from its number.
fn frequencies_of(number: u64) -> [f32; FOURIER_FEATURES] {
    let mut random = Random(number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    core::array::from_fn(|_| 2.0 * (random.uniform() + random.uniform() + random.uniform()) - 3.0)
}

//! `--net`: a net in place of a bandit's linear model of the costs.
//!
//! It is a plain regression on the logged action, with no class costs, balancing or propensity weights: a net can
//! fit each action where it was tried, and those would only bias its scores or add noise.

mod features;
mod replay;
mod stored;

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::adam::Adam;
use super::draws::{Draws, Purpose};
use super::pass::{TILE, Transposed};
use super::{Activation, Net, Pass, Sizes, TINY};
use crate::config::{Config, Value};
use crate::features::{Crosses, Decision, Example, FeatureConfig, Terms};
use crate::model::{Contents, Heads, Model, ModelScratch, Query, Target};
use crate::util::bytes::{ByteReader, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{ConfigError, Error, FileError};
use features::{Features, Inputs};
use replay::Replay;

/// Once the net has seen a few events, it takes a step for every this many.
const EVENTS_PER_STEP: u64 = 4;
const EAGER_EVENTS: u64 = 256;
/// The past events in a step.
const REPLAYED: usize = 28;
/// The features' step size, over that of the other layers.
const FEATURE_RATE: f32 = 30.0;

#[derive(Debug, Clone)]
pub(crate) struct RewardNet {
    feature_config: FeatureConfig,
    features: Features,
    /// It has no inputs: the features add to its first layer's sums.
    net: Net,
    adam: Adam,
    replay: Replay,
    events: u64,
    steps: u64,
    /// The sums of the costs and of their squares.
    moments: [f64; 2],
    /// A score is the first plus the second times the net's output.
    units: [f32; 2],
    rate: f32,
    seed: u64,
}

/// A reward net's reusable memory.
#[derive(Debug, Clone, Default)]
pub(crate) struct Buffers {
    pass: Pass,
    transposed: Transposed,
    terms: Terms,
    inputs: Inputs,
    context: Vec<f32>,
    gradient: Vec<f32>,
    steps: Vec<f32>,
    picks: Vec<(usize, f32)>,
}

impl RewardNet {
    /// The net that `config` asks for.
    pub fn new(config: &Config, level: Level) -> Result<Self, Error> {
        let sizes = config.net.as_deref().unwrap_or_default();
        let Some(Sizes(hidden)) = Sizes::parse(sizes) else {
            return Err(ConfigError::BadValue {
                flag: "net",
                value: sizes.into(),
                expected: Sizes::EXPECTED,
            }
            .into());
        };
        let (mut net, seed) =
            (Net::blank(&[&[0], &hidden[..], &[1]].concat(), level)?, config.random_seed.unwrap_or(0));
        net.layers[..hidden.len()].iter_mut().for_each(|layer| layer.take_in_turn(&[Activation::Swish]));
        net.randomize(1.0, &mut Draws::new(seed, Purpose::Weights, 0));
        // All actions start level, so that the policy explores them alike.
        net.layers[hidden.len()].slots_of(0).for_each(|slot| net.weights[slot] = TINY);
        net.wake_biases();
        Ok(Self {
            feature_config: FeatureConfig::new(config),
            features: Features::new(config.bits(), net.layers[0].stride, level)?,
            adam: Adam::new(&net),
            net,
            replay: Replay::default(),
            events: 0,
            steps: 0,
            moments: [0.0; 2],
            units: [0.0; 2],
            rate: config.learning_rate.unwrap_or(0.003),
            seed,
        })
    }

    /// Appends each action's cost. Returns the number of terms.
    fn score(
        &self,
        decision: &Decision,
        crosses: &Crosses,
        buffers: &mut Buffers,
        scores: &mut Vec<f32>,
    ) -> usize {
        let Buffers { pass, terms, inputs, context, .. } = buffers;
        terms.clear();
        add_context(terms, decision, &self.feature_config);
        let mut count = terms.len() * decision.actions.len();
        context.clear();
        context.resize(self.net.layers[0].stride, 0.0);
        self.add_terms(terms, inputs, context);
        for first in (0..decision.actions.len()).step_by(TILE) {
            pass.begin_with(&self.net, TILE.min(decision.actions.len() - first), &mut |at, sums| {
                terms.clear();
                add_action(terms, &decision.example(first + at), &self.feature_config, crosses);
                count += terms.len();
                sums.copy_from_slice(context);
                self.add_terms(terms, inputs, sums);
            });
            pass.forward(&self.net, false);
            // A value far beyond any that was learned may overflow, and then the net knows no better than the mean.
            let [mean, deviation] = self.units;
            let costs = pass.outputs(&self.net).map(|output| mean + deviation * output[0]);
            scores.extend(costs.map(|cost| if cost.is_finite() { cost } else { mean }));
        }
        count
    }

    fn add_terms(&self, terms: &mut Terms, inputs: &mut Inputs, sums: &mut [f32]) {
        terms.seal();
        inputs.clear();
        self.features.look_up(terms.padded(), inputs);
        self.features.add_to(inputs, sums);
    }

    /// Learns that `action` had this `cost`.
    fn learn(
        &mut self,
        decision: &Decision,
        action: usize,
        Target { label: cost, importance: weight, .. }: Target,
        crosses: &Crosses,
        buffers: &mut Buffers,
    ) {
        if weight <= 0.0 {
            return;
        }
        let Buffers { terms, inputs, .. } = buffers;
        terms.clear();
        add_context(terms, decision, &self.feature_config);
        add_action(terms, &decision.example(action), &self.feature_config, crosses);
        terms.seal();
        inputs.clear();
        self.features.admit(terms.padded(), self.net.layers[0].cells(), self.seed, inputs);
        self.replay.add(inputs, cost, weight);
        self.events = self.events.saturating_add(1);
        self.moments =
            [self.moments[0] + f64::from(cost), self.moments[1] + f64::from(cost) * f64::from(cost)];
        let period = if self.events <= EAGER_EVENTS { 1 } else { EVENTS_PER_STEP };
        if self.events.is_multiple_of(period) && self.update_units() {
            self.step(period as usize, buffers);
        }
    }

    /// The net learns costs with a mean of 0 and a deviation of 1. When those move, its last layer is rewritten so
    /// that no score does (van Hasselt and others, 2016). Returns whether the costs have varied at all.
    fn update_units(&mut self) -> bool {
        // One more cost of 0 lets the very first event teach something.
        let [mean, square] = self.moments.map(|sum| sum / (self.events as f64 + 1.0));
        let (mean, deviation) = (mean as f32, libm::sqrt(square - mean * mean) as f32);
        if !deviation.is_normal() {
            return false;
        }
        let (last, [old_mean, old_deviation]) = (&self.net.layers[self.net.layers.len() - 1], self.units);
        if old_deviation > 0.0 {
            for slot in last.slots_of(0) {
                let shift = if slot == last.start { old_mean - mean } else { 0.0 };
                let weight = (self.net.weights[slot] * old_deviation + shift) / deviation;
                self.net.weights[slot] = if weight == 0.0 { TINY } else { weight };
            }
        }
        self.units = [mean, deviation];
        true
    }

    fn step(&mut self, newest: usize, buffers: &mut Buffers) {
        let Buffers { pass, transposed, gradient, steps, picks, .. } = buffers;
        self.steps = self.steps.saturating_add(1);
        let replayed = REPLAYED.min(self.replay.memories.len());
        self.replay.pick(newest, replayed, &mut Draws::new(self.seed, Purpose::Replay, self.steps), picks);
        let (net, memories, [mean, deviation]) = (&mut self.net, &mut self.replay.memories, self.units);
        // Only the ratios of the events' weights matter, so no weight can overflow a step.
        let usual_weight =
            picks.iter().map(|(at, _)| f64::from(memories[*at].weight)).sum::<f64>() / picks.len() as f64;

        pass.begin_with(net, picks.len(), &mut |at, sums| {
            self.features.add_to(&memories[picks[at].0].inputs, sums)
        });
        pass.forward(net, true);
        transposed.refresh(net);
        gradient.clear();
        gradient.resize(net.weights.len(), 0.0);
        pass.backward(net, transposed, gradient, |at, _, output| {
            let (memory, factor) = (&mut memories[picks[at].0], picks[at].1);
            let miss = output - (memory.cost - mean) / deviation;
            memory.miss = miss.abs();
            miss * factor * (f64::from(memory.weight) / usual_weight) as f32
        });
        let few = (self.events as f32 / 20.0).min(500.0);
        let deltas = pass.first_deltas(net);
        for ((at, _), deltas) in picks.iter().zip(deltas.floats.chunks_exact(deltas.stride)) {
            self.features.learn(&memories[*at].inputs, deltas, [FEATURE_RATE * self.rate, few], steps);
        }
        self.adam.step(net, gradient, 1.0 / picks.len() as f32, self.rate, self.steps);
    }
}

impl Model for RewardNet {
    /// It has one head.
    fn estimate(&self, query: &mut Query, _: Heads, costs: &mut Vec<f32>) -> usize {
        let ModelScratch { crosses, net, .. } = query.scratch;
        self.score(&query.decision, crosses, net, costs)
    }

    fn update(&mut self, query: &mut Query, action: usize, _: u32, target: Target) {
        let ModelScratch { crosses, net, .. } = query.scratch;
        self.learn(&query.decision, action, target, crosses, net);
    }

    fn weights_in_use(&self) -> usize {
        self.features.rows() * self.net.layers[0].cells() + self.net.edges()
    }

    fn section_tags(&self) -> &'static [Tag] {
        &Self::TAGS
    }

    fn write_sections(&self, file: &mut SectionWriter, contents: Contents, _: Sink) {
        self.write(file, contents == Contents::Whole);
    }

    fn read_sections(&mut self, sections: &[(Tag, ByteReader)], _: Contents) -> Result<(), FileError> {
        self.read(sections)
    }
}

fn add_context(terms: &mut Terms, decision: &Decision, features: &FeatureConfig) {
    terms.add_linear(&Example { own: decision.shared, ..Example::default() }, features, false);
}

/// The action's own features, and any crosses.
fn add_action(terms: &mut Terms, example: &Example, recipe: &FeatureConfig, crosses: &Crosses) {
    terms.add_linear(&Example { own: example.own, ..Example::default() }, recipe, false);
    if !crosses.pairs().is_empty() || crosses.has_longer() {
        terms.load(example, recipe);
        dispatch!(Level::baseline(), simd => {
                    terms.add_pairs(simd, crosses.pairs(), recipe);
                    for cross in crosses.longer() {
        terms.add_longer(simd, cross, recipe);
        }
                });
    }
}

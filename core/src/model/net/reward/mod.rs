//! `--net`: a net in place of a bandit's linear model of the costs.
//!
//! It is a plain regression on the logged action, with no class costs, balancing or propensity weights: a net can
//! fit each action where it was tried, and those would only bias its scores or add noise.

mod embeddings;
mod replay;
mod stored;

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::adam::{Adam, AdamStep};
use super::pass::{TILE, Transposed};
use super::rng::{CounterRng, Stream};
use super::{Activation, Net, Pass, Sizes, TINY};
use crate::config::{Config, Value};
use crate::features::{Crosses, Decision, Example, FeatureConfig, Terms};
use crate::model::{Contents, Heads, Model, ModelScratch, Query, Target};
use crate::util::bytes::{ByteReader, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{ConfigError, Error, FileError};
use embeddings::{EmbeddingRate, Embeddings, Inputs};
use replay::{ReplayBuffer, Sample};

/// The net takes a step after each of its first `EAGER_EVENTS`, and then one for every `EVENTS_PER_STEP`.
const EAGER_EVENTS: u64 = 256;
const EVENTS_PER_STEP: u64 = 4;
/// The past events that are replayed in a step.
const REPLAYED_EVENTS: usize = 28;
/// The embeddings' step size, over that of the other layers.
const EMBEDDING_RATE_FACTOR: f32 = 30.0;
/// [`EmbeddingRate::warm_up`] is the events so far over `EVENTS_PER_WARM_UP`, up to `MAX_WARM_UP`.
const EVENTS_PER_WARM_UP: f32 = 20.0;
const MAX_WARM_UP: f32 = 500.0;

/// A net that estimates an action's cost from its features and its context's.
#[derive(Debug, Clone)]
pub(crate) struct RewardNet {
    features: FeatureConfig,
    embeddings: Embeddings,
    /// The dense layers. They have no inputs: the embeddings add to the first layer's sums.
    net: Net,
    adam: Adam,
    replay: ReplayBuffer,
    /// The number of events learned.
    events: u64,
    /// The number of gradient steps taken.
    steps: u64,
    cost_sums: CostSums,
    cost_scale: CostScale,
    learning_rate: f32,
    seed: u64,
}

/// The sums of the costs that were learned, and of their squares.
#[derive(Debug, Clone, Copy, Default)]
struct CostSums {
    costs: f64,
    squares: f64,
}

/// The unit of the net's output: a cost is `mean + deviation * output`.
#[derive(Debug, Clone, Copy, Default)]
struct CostScale {
    mean: f32,
    deviation: f32,
}

/// A reward net's reusable memory.
#[derive(Debug, Clone, Default)]
pub(crate) struct Buffers {
    pass: Pass,
    transposed: Transposed,
    terms: Terms,
    inputs: Inputs,
    /// What the context adds to the first layer's sums.
    context_sums: Vec<f32>,
    gradient: Vec<f32>,
    embedding_steps: Vec<f32>,
    samples: Vec<Sample>,
}

impl Model for RewardNet {
    /// It has one head.
    fn estimate(&self, query: &mut Query, _: Heads, costs: &mut Vec<f32>) -> usize {
        let ModelScratch { crosses, net: buffers, .. } = query.scratch;
        self.score(&query.decision, crosses, buffers, costs)
    }

    fn update(&mut self, query: &mut Query, action: usize, _: u32, target: Target) {
        if target.importance <= 0.0 {
            return;
        }
        let ModelScratch { crosses, net: buffers, .. } = query.scratch;
        self.add_event(&query.decision.example(action), target, crosses, buffers);
        let period = if self.events <= EAGER_EVENTS { 1 } else { EVENTS_PER_STEP };
        if self.events.is_multiple_of(period) && self.update_cost_scale() {
            self.step(period as usize, buffers);
        }
    }

    fn weights_in_use(&self) -> usize {
        self.embeddings.rows() * self.net.layers[0].cells() + self.net.edges()
    }

    fn section_tags(&self) -> &'static [Tag] {
        &stored::TAGS
    }

    fn write_sections(&self, file: &mut SectionWriter, contents: Contents, _: Sink) {
        stored::write(self, file, contents);
    }

    fn read_sections(&mut self, sections: &[(Tag, ByteReader)], _: Contents) -> Result<(), FileError> {
        stored::read(self, sections)
    }
}

impl RewardNet {
    /// The net that `config` asks for.
    pub fn new(config: &Config, level: Level) -> Result<Self, Error> {
        let sizes = config.net.as_deref().unwrap_or_default();
        let Some(Sizes(hidden)) = Sizes::parse(sizes) else {
            let refusal =
                ConfigError::BadValue { flag: "net", value: sizes.into(), expected: Sizes::EXPECTED };
            return Err(refusal.into());
        };
        let seed = config.random_seed.unwrap_or(0);
        let mut net = Net::blank(&[&[0], &hidden[..], &[1]].concat(), level)?;
        for layer in &mut net.layers[..hidden.len()] {
            layer.set_activations(&[Activation::Swish]);
        }
        net.randomize(1.0, &mut CounterRng::new(seed, Stream::Weights, 0));
        // All actions start with the same score, so that the policy explores them alike.
        for slot in net.layers[hidden.len()].slots_of(0) {
            net.weights[slot] = TINY;
        }
        net.make_biases_trainable();
        Ok(Self {
            features: FeatureConfig::new(config),
            embeddings: Embeddings::new(config.bits(), net.layers[0].stride, level)?,
            adam: Adam::new(&net),
            net,
            replay: ReplayBuffer::default(),
            events: 0,
            steps: 0,
            cost_sums: CostSums::default(),
            cost_scale: CostScale::default(),
            learning_rate: config.learning_rate.unwrap_or(0.003),
            seed,
        })
    }

    /// Appends each action's cost. Returns the number of terms.
    fn score(
        &self,
        decision: &Decision,
        crosses: &Crosses,
        buffers: &mut Buffers,
        costs: &mut Vec<f32>,
    ) -> usize {
        let Buffers { pass, terms, inputs, context_sums, .. } = buffers;
        let actions = decision.actions.len();
        terms.clear();
        terms.add_features(&Example::alone(decision.shared), &self.features);
        let mut term_count = terms.len() * actions;
        context_sums.clear();
        context_sums.resize(self.net.layers[0].stride, 0.0);
        self.add_embeddings(terms, inputs, context_sums);
        for first in (0..actions).step_by(TILE) {
            pass.begin_with(&self.net, TILE.min(actions - first), &mut |row, sums| {
                terms.clear();
                self.add_action_terms(terms, &decision.example(first + row), crosses);
                term_count += terms.len();
                sums.copy_from_slice(context_sums);
                self.add_embeddings(terms, inputs, sums);
            });
            pass.forward_to_predict(&self.net);
            let CostScale { mean, deviation } = self.cost_scale;
            for output in pass.outputs(&self.net) {
                // A value far beyond any that was learned may overflow, and then the net knows no better than the mean.
                let cost = mean + deviation * output[0];
                costs.push(if cost.is_finite() { cost } else { mean });
            }
        }
        term_count
    }

    /// Adds the action's own features to `terms`, and any crosses.
    fn add_action_terms(&self, terms: &mut Terms, example: &Example, crosses: &Crosses) {
        terms.add_features(&Example::alone(example.own), &self.features);
        dispatch!(Level::baseline(), simd => terms.add_crosses(simd, example, &self.features, crosses));
    }

    /// Adds the embeddings of `terms`, times their values, to `sums`. `inputs` is working memory.
    fn add_embeddings(&self, terms: &mut Terms, inputs: &mut Inputs, sums: &mut [f32]) {
        terms.pad();
        inputs.clear();
        self.embeddings.look_up(terms.padded(), inputs);
        self.embeddings.add_to(inputs, sums);
    }

    /// Puts an event in the replay buffer, and counts its features and its cost.
    fn add_event(&mut self, example: &Example, target: Target, crosses: &Crosses, buffers: &mut Buffers) {
        let Buffers { terms, inputs, .. } = buffers;
        terms.clear();
        terms.add_features(&Example::alone(example.shared), &self.features);
        self.add_action_terms(terms, example, crosses);
        terms.pad();
        inputs.clear();
        self.embeddings.admit(terms.padded(), self.net.layers[0].cells(), self.seed, inputs);
        self.replay.add(inputs, target.label, target.importance);
        self.events = self.events.saturating_add(1);
        let cost = f64::from(target.label);
        self.cost_sums.costs += cost;
        self.cost_sums.squares += cost * cost;
    }

    /// The net learns costs with a mean of 0 and a deviation of 1. When those move, its last layer is rewritten so
    /// that no score does (van Hasselt and others, 2016). Returns whether the costs have varied at all.
    fn update_cost_scale(&mut self) -> bool {
        // One more cost of 0 lets the very first event teach something.
        let count = self.events as f64 + 1.0;
        let mean = self.cost_sums.costs / count;
        let variance = self.cost_sums.squares / count - mean * mean;
        let new = CostScale { mean: mean as f32, deviation: libm::sqrt(variance) as f32 };
        if !new.deviation.is_normal() {
            return false;
        }
        let old = self.cost_scale;
        if old.deviation > 0.0 {
            let last = &self.net.layers[self.net.layers.len() - 1];
            for slot in last.slots_of(0) {
                let is_bias = slot == last.start;
                let shift = if is_bias { old.mean - new.mean } else { 0.0 };
                let weight = (self.net.weights[slot] * old.deviation + shift) / new.deviation;
                // A weight of 0 would be an absent edge.
                self.net.weights[slot] = if weight == 0.0 { TINY } else { weight };
            }
        }
        self.cost_scale = new;
        true
    }

    /// Takes one gradient step on the squared error of the `newest` events and of some that are replayed.
    fn step(&mut self, newest: usize, buffers: &mut Buffers) {
        let Buffers { pass, transposed, gradient, embedding_steps, samples, .. } = buffers;
        self.steps = self.steps.saturating_add(1);
        let mut rng = CounterRng::new(self.seed, Stream::Replay, self.steps);
        self.replay.sample(newest, REPLAYED_EVENTS.min(self.replay.events.len()), &mut rng, samples);
        let net = &mut self.net;
        let events = &mut self.replay.events;
        let CostScale { mean, deviation } = self.cost_scale;
        // Only the ratios of the events' weights matter, so no weight can overflow a step.
        let total_weight: f64 = samples.iter().map(|sample| f64::from(events[sample.position].weight)).sum();
        let mean_weight = total_weight / samples.len() as f64;

        pass.begin_with(net, samples.len(), &mut |row, sums| {
            self.embeddings.add_to(&events[samples[row].position].inputs, sums)
        });
        pass.forward_to_learn(net);
        transposed.refresh(net);
        gradient.clear();
        gradient.resize(net.weights.len(), 0.0);
        pass.backward(net, transposed, gradient, |row, _, output| {
            let Sample { position, correction } = samples[row];
            let event = &mut events[position];
            let error = output - (event.cost - mean) / deviation;
            event.error = error.abs();
            error * correction * (f64::from(event.weight) / mean_weight) as f32
        });

        let rate = EmbeddingRate {
            rate: EMBEDDING_RATE_FACTOR * self.learning_rate,
            warm_up: (self.events as f32 / EVENTS_PER_WARM_UP).min(MAX_WARM_UP),
        };
        let deltas = pass.first_deltas(net);
        for (sample, deltas) in samples.iter().zip(deltas.floats.chunks_exact(deltas.stride)) {
            self.embeddings.learn(&events[sample.position].inputs, deltas, rate, embedding_steps);
        }
        self.adam.apply(net, gradient, AdamStep::new(samples.len(), self.learning_rate, self.steps));
    }
}

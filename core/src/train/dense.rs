//! Update rules over whole vectors of weights and gradients. `leveret-gpu` has the same ones for a device.
//!
//! ```
//! use leveret_core::dense::{Method, Optimizer, UpdateRule};
//!
//! // The point nearest to (3, -1).
//! let mut optimizer = Optimizer::new(UpdateRule::new(Method::ADAGRAD, 1.0), 2)?;
//! let mut weights = [0.0f32; 2];
//! for _ in 0..200 {
//!     let gradient = [weights[0] - 3.0, weights[1] + 1.0];
//!     optimizer.step(&mut weights, &gradient)?;
//! }
//! assert!((weights[0] - 3.0).abs() < 0.01 && (weights[1] + 1.0).abs() < 0.01);
//! # Ok::<(), leveret_core::Error>(())
//! ```

use alloc::{vec, vec::Vec};

use crate::kernel::soft_threshold;
use crate::model::linear::optimizer::ftrl::Ftrl;
use crate::util::error::{ConfigError, Error, Fault};
use crate::util::math::sqrtf;
use bytemuck::{Pod, Zeroable};

/// How a gradient g becomes a step of a weight w.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "the fields have the names of the papers")]
pub enum Method {
    /// w ← w - rate · g
    Sgd,
    /// w ← w - rate · g / (√(Σ g²) + ε), summed over all steps so far (Duchi, Hazan and Singer, 2011).
    Adagrad { epsilon: f32 },
    /// w ← w - rate · m / (√v + ε), where m and v are running means of g and g² that decay by β₁ and β₂, and are
    /// corrected for their start at 0 (Kingma and Ba, 2015).
    Adam { beta1: f32, beta2: f32, epsilon: f32 },
    /// FTRL-Proximal, whose alpha is the rate (McMahan and others, 2013).
    Ftrl { beta: f32 },
}

impl Method {
    /// Adagrad with PyTorch's default.
    pub const ADAGRAD: Self = Self::Adagrad { epsilon: 1e-10 };
    /// Adam with the paper's defaults.
    pub const ADAM: Self = Self::Adam { beta1: 0.9, beta2: 0.999, epsilon: 1e-8 };
    /// FTRL-Proximal with the default of `--ftrl`.
    pub const FTRL: Self = Self::Ftrl { beta: 1.0 };

    /// Returns the number of floats that the method keeps for each weight.
    #[doc(hidden)]
    pub fn state_width(self) -> usize {
        match self {
            Self::Sgd => 0,
            Self::Adagrad { .. } => 1,
            Self::Adam { .. } | Self::Ftrl { .. } => 2,
        }
    }
}

/// A method with its step size and penalties.
///
/// The penalty is `l1 * |w| + l2 * w^2 / 2`. It is applied as a proximal step, so L1 leaves weights at exactly 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct UpdateRule {
    /// How a gradient becomes a step.
    pub method: Method,
    /// The step size.
    pub rate: f32,
    /// The strength of the L1 penalty.
    pub l1: f32,
    /// The strength of the L2 penalty.
    pub l2: f32,
}

impl UpdateRule {
    /// Makes a rule with no penalty.
    pub fn new(method: Method, rate: f32) -> Self {
        Self { method, rate, l1: 0.0, l2: 0.0 }
    }

    /// Refuses numbers that are out of range.
    pub fn check(&self) -> Result<(), ConfigError> {
        let require = |flag, holds: bool, range| {
            if holds { Ok(()) } else { Err(ConfigError::OutOfRange { flag, range }) }
        };
        let is_size = |number: f32| (0.0..=f32::MAX).contains(&number);
        let is_decay = |number: f32| (0.0..1.0).contains(&number);
        let Update { damping, beta1, beta2, .. } = self.update(1);
        require("rate", is_size(self.rate) && self.rate > 0.0, "above 0")?;
        require("l1", is_size(self.l1), "0 or more")?;
        require("l2", is_size(self.l2), "0 or more")?;
        require("epsilon", is_size(damping), "0 or more")?;
        require("beta1", is_decay(beta1), "from 0 to below 1")?;
        require("beta2", is_decay(beta2), "from 0 to below 1")
    }

    /// Works out the constants of the `step`th step, counting from 1.
    #[doc(hidden)]
    pub fn update(&self, step: u64) -> Update {
        let Self { method, rate, l1, l2 } = *self;
        let plain = Update { rate, l1, l2, ..Update::zeroed() };
        match method {
            Method::Sgd => Update { method: Update::SGD, ..plain },
            Method::Adagrad { epsilon } => Update { method: Update::ADAGRAD, damping: epsilon, ..plain },
            Method::Ftrl { beta } => Update { method: Update::FTRL, damping: beta, ..plain },
            Method::Adam { beta1, beta2, epsilon } => {
                // With c = √(1 - β₂ᵗ), rate / (√v / c + ε) = rate · c / (√v + ε · c).
                let correction = |beta: f32| 1.0 - libm::pow(beta.into(), step as f64);
                let c = libm::sqrt(correction(beta2)) as f32;
                let mean_scale = (1.0 / correction(beta1)) as f32;
                Update {
                    method: Update::ADAM,
                    rate: rate * c,
                    damping: epsilon * c,
                    beta1,
                    beta2,
                    mean_scale,
                    ..plain
                }
            }
        }
    }
}

/// The constants of one step of an [`UpdateRule`], laid out as `rules.wgsl` reads them.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Update {
    method: u32,
    pub(crate) rate: f32,
    l1: f32,
    l2: f32,
    /// What is added to the root of the squared gradients: ε, or FTRL's β.
    damping: f32,
    beta1: f32,
    beta2: f32,
    /// 1 / (1 - β₁ᵗ), which makes up for Adam's mean starting at 0.
    mean_scale: f32,
}

impl Update {
    const SGD: u32 = 0;
    const ADAGRAD: u32 = 1;
    const ADAM: u32 = 2;
    const FTRL: u32 = 3;

    /// Returns a weight and its state after the step. They stay as they are if anything would not be finite.
    #[inline(always)]
    pub fn apply(&self, weight: f32, state: [f32; 2], gradient: f32) -> (f32, [f32; 2]) {
        let Self { rate, l1, l2, damping, beta1, beta2, .. } = *self;
        let descend = |length: f32, direction: f32| {
            let moved = soft_threshold(weight - length * direction, length * l1);
            if l2 == 0.0 { moved } else { moved / (1.0 + length * l2) }
        };
        let (new_weight, new_state) = match self.method {
            Self::SGD => (descend(rate, gradient), state),
            Self::ADAGRAD => {
                let squares = state[0] + gradient * gradient;
                (descend(rate / (sqrtf(squares) + damping), gradient), [squares, state[1]])
            }
            Self::ADAM => {
                let mean = beta1 * state[0] + (1.0 - beta1) * gradient;
                let squares = beta2 * state[1] + (1.0 - beta2) * gradient * gradient;
                (descend(rate / (sqrtf(squares) + damping), mean * self.mean_scale), [mean, squares])
            }
            _ => Ftrl { alpha: rate, beta: damping, l1, l2 }.step(weight, state, gradient),
        };
        let is_finite = (gradient + new_weight + new_state[0] + new_state[1]).is_finite();
        if is_finite { (new_weight, new_state) } else { (weight, state) }
    }
}

/// A rule with its state, for weights and gradients that the caller has.
#[derive(Debug, Clone)]
pub struct Optimizer {
    /// The rule, which may be changed between steps, except for the kind of its method.
    pub rule: UpdateRule,
    states: Vec<[f32; 2]>,
    steps: u64,
}

impl Optimizer {
    /// Makes an optimizer for this many weights.
    pub fn new(rule: UpdateRule, weights: usize) -> Result<Self, Error> {
        rule.check()?;
        Ok(Self { rule, states: vec![[0.0; 2]; weights], steps: 0 })
    }

    /// Moves the weights against the gradient.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32]) -> Result<(), Error> {
        self.rule.check()?;
        check_lengths(self.states.len(), &[weights.len(), gradient.len()])?;
        self.steps += 1;
        let update = self.rule.update(self.steps);
        for ((weight, state), gradient) in weights.iter_mut().zip(&mut self.states).zip(gradient) {
            (*weight, *state) = update.apply(*weight, *state, *gradient);
        }
        Ok(())
    }
}

/// How much a model's weights count for in a weighted average.
#[derive(Debug, Clone, Copy)]
pub enum Say<V> {
    /// One number for all its weights, such as the count of the events that it has learned.
    Share(f32),
    /// A number for each weight, such as Adagrad's sums of squared gradients.
    Each(V),
}

/// Takes one more model into a weighted average, and its say into `says`, which starts at 0. A weight in which no
/// model has a say is the last one's.
///
/// ```text
/// says ← says + say        mean ← mean + (weight - mean) · say / says
/// ```
pub fn average(mean: &mut [f32], says: &mut [f32], weights: &[f32], say: Say<&[f32]>) -> Result<(), Error> {
    check_lengths(mean.len(), &[says.len(), weights.len()])?;
    let totals = mean.iter_mut().zip(says).zip(weights);
    match say {
        Say::Share(share) => {
            for ((mean, says), weight) in totals {
                add_to_mean(mean, says, *weight, share);
            }
        }
        Say::Each(each) => {
            check_lengths(weights.len(), &[each.len()])?;
            for (((mean, says), weight), say) in totals.zip(each) {
                add_to_mean(mean, says, *weight, *say);
            }
        }
    }
    Ok(())
}

#[inline]
fn add_to_mean(mean: &mut f32, says: &mut f32, weight: f32, say: f32) {
    *says += say;
    *mean += (weight - *mean) * if *says > 0.0 { say / *says } else { 1.0 };
}

/// Refuses vectors that are not all `expected` long.
#[doc(hidden)]
pub fn check_lengths(expected: usize, lengths: &[usize]) -> Result<(), Error> {
    let agree = lengths.iter().all(|length| *length == expected);
    if agree { Ok(()) } else { Err(Fault::Structure("the vectors differ in length").into()) }
}

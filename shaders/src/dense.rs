//! Update rules and averages over whole vectors, each in one pass.

use bytemuck::{Pod, Zeroable};
use leveret_core::dense::{Say, Update, UpdateRule};
use leveret_core::{Error, Fault};
use wgpu::Buffer;

use crate::device::{Kernel, Module};
use crate::{Gpu, Vector};

/// An update rule with its state on the device, for weights and gradients that the caller keeps there. Its twin is
/// [`leveret_core::dense::Optimizer`].
#[derive(Debug)]
pub struct Optimizer {
    /// The rule, which may be changed between steps, except for the kind of its method.
    pub rule: UpdateRule,
    kernel: VectorKernel,
    states: Vec<Vector>,
    steps: u64,
}

impl Optimizer {
    /// Makes an optimizer for this many weights.
    pub async fn new(gpu: &Gpu, rule: UpdateRule, weights: usize) -> Result<Self, Error> {
        rule.check()?;
        let mut states = Vec::new();
        for _ in 0..rule.method.state_width() {
            states.push(Vector::zeros(gpu, weights).await?);
        }
        Ok(Self { rule, kernel: VectorKernel::new(gpu, "update"), states, steps: 0 })
    }

    /// Moves the weights against the gradient. It does not wait for the device.
    pub fn step(&mut self, weights: &Vector, gradient: &Vector) -> Result<(), Error> {
        self.rule.check()?;
        if self.rule.method.state_width() != self.states.len() {
            return Err(Fault::Structure("an optimizer cannot change its kind of method").into());
        }
        let update = self.rule.update(self.steps + 1);
        let operands = Operands {
            weights,
            given: gradient,
            firsts: self.states.first(),
            seconds: self.states.get(1),
            says: None,
        };
        self.kernel.run(operands, Params { update, states: self.states.len() as u32, ..Params::zeroed() })?;
        self.steps += 1;
        Ok(())
    }

    /// Returns what the rule keeps for each weight. Adagrad's one vector is a good [`Say`] in an [`Average`].
    pub fn states(&self) -> &[Vector] {
        &self.states
    }
}

/// A weighted average of models' weights. Its twin is [`leveret_core::dense::average`].
#[derive(Debug)]
pub struct Average {
    kernel: VectorKernel,
    mean: Vector,
    /// For each weight, the sum of the says so far.
    total_says: Vector,
}

impl Average {
    /// Makes the average of no model yet, for this many weights.
    pub async fn new(gpu: &Gpu, weights: usize) -> Result<Self, Error> {
        let mean = Vector::zeros(gpu, weights).await?;
        let total_says = Vector::zeros(gpu, weights).await?;
        Ok(Self { kernel: VectorKernel::new(gpu, "average"), mean, total_says })
    }

    /// Takes in one more model. It does not wait for the device.
    pub fn add(&mut self, weights: &Vector, say: Say<&Vector>) -> Result<(), Error> {
        let operands = Operands {
            weights: &self.mean,
            given: weights,
            firsts: Some(&self.total_says),
            seconds: None,
            says: None,
        };
        match say {
            Say::Share(share) => self.kernel.run(operands, Params { share, ..Params::zeroed() }),
            Say::Each(says) => self
                .kernel
                .run(Operands { says: Some(says), ..operands }, Params { has_each: 1, ..Params::zeroed() }),
        }
    }

    /// Returns the average so far.
    pub fn mean(&self) -> &Vector {
        &self.mean
    }
}

/// The constants of a dispatch, which `dense.wgsl` documents.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    update: Update,
    len: u32,
    states: u32,
    share: f32,
    has_each: u32,
}

/// The vectors that `dense.wgsl` binds, under its names for them.
struct Operands<'a> {
    weights: &'a Vector,
    given: &'a Vector,
    firsts: Option<&'a Vector>,
    seconds: Option<&'a Vector>,
    says: Option<&'a Vector>,
}

/// One of the kernels of `dense.wgsl`.
#[derive(Debug)]
struct VectorKernel {
    gpu: Gpu,
    module: Module,
    kernel: Kernel,
    /// A buffer to bind for each operand that is absent. No buffer may be written through two bindings.
    placeholders: [Buffer; 3],
}

impl VectorKernel {
    fn new(gpu: &Gpu, name: &str) -> Self {
        let module = Module::new(gpu, wgsl!("rules", "dense"));
        let placeholders = std::array::from_fn(|_| gpu.placeholder());
        Self { gpu: gpu.clone(), kernel: module.kernel(name), module, placeholders }
    }

    fn run(&self, operands: Operands, params: Params) -> Result<(), Error> {
        let Operands { weights, given, firsts, seconds, says } = operands;
        let optional = [firsts, seconds, says];
        weights.check_beside(given)?;
        for other in optional.into_iter().flatten() {
            weights.check_beside(other)?;
        }
        let mut commands = self.gpu.commands();
        for (index, part) in weights.parts().iter().enumerate() {
            let mut resources = vec![part.binding(), given.parts()[index].binding()];
            for (vector, placeholder) in optional.into_iter().zip(&self.placeholders) {
                resources.push(match vector {
                    Some(vector) => vector.parts()[index].binding(),
                    None => placeholder.as_entire_binding(),
                });
            }
            let params = Params { len: part.len as u32, ..params };
            commands.dispatch(&self.kernel, &self.module.bind(resources), &params, part.groups());
        }
        commands.submit()
    }
}

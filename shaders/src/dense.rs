//! Update rules and averages over whole vectors, each in one pass.

use bytemuck::{Pod, Zeroable};
use leveret_core::Fault;
use leveret_core::dense::{Rule, Say, Update};
use wgpu::Buffer;

use crate::device::{Kernel, Module};
use crate::{Error, Gpu, Vector};

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    update: Update,
    len: u32,
    states: u32,
    share: f32,
    has_each: u32,
}

/// A kernel of `dense.wgsl`.
#[derive(Debug)]
struct Pass {
    gpu: Gpu,
    module: Module,
    kernel: Kernel,
    /// For the bindings that it has no use for.
    unused: [Buffer; 5],
}

impl Pass {
    fn new(gpu: &Gpu, name: &str) -> Self {
        let module = Module::new(gpu, wgsl!("rules", "dense"));
        Self {
            gpu: gpu.clone(),
            kernel: module.kernel(name),
            module,
            unused: [(); 5].map(|()| gpu.buffer(16)),
        }
    }

    fn run(&self, weights: &Vector, others: [Option<&Vector>; 4], params: Params) -> Result<(), Error> {
        weights.check_beside(&others.into_iter().flatten().collect::<Vec<_>>())?;
        let mut commands = self.gpu.commands();
        for (at, part) in weights.parts().iter().enumerate() {
            let vectors = [Some(weights)].into_iter().chain(others).zip(&self.unused);
            let buffers = self.module.bind(vectors.map(|(vector, unused)| {
                vector.map_or(unused.as_entire_binding(), |vector| vector.parts()[at].binding())
            }));
            commands.dispatch(
                &self.kernel,
                &buffers,
                &Params { len: part.len as u32, ..params },
                part.groups(),
            );
        }
        commands.submit()
    }
}

/// A rule with its state on the device, for weights and gradients that the caller keeps there. Its twin is
/// [`leveret_core::dense::Optimizer`].
#[derive(Debug)]
pub struct Optimizer {
    /// It may be changed between steps, except for the kind of method.
    pub rule: Rule,
    pass: Pass,
    states: Vec<Vector>,
    steps: u64,
}

impl Optimizer {
    /// For this many weights.
    pub async fn new(gpu: &Gpu, rule: Rule, weights: usize) -> Result<Self, Error> {
        rule.check()?;
        let mut states = Vec::new();
        for _ in 0..rule.method.state_width() {
            states.push(Vector::zeros(gpu, weights).await?);
        }
        Ok(Self { rule, pass: Pass::new(gpu, "update"), states, steps: 0 })
    }

    /// Moves the weights against the gradient. It does not wait for the device.
    pub fn step(&mut self, weights: &Vector, gradient: &Vector) -> Result<(), Error> {
        self.rule.check()?;
        if self.rule.method.state_width() != self.states.len() {
            return Err(Fault::Structure("an optimizer cannot change its kind of method").at(1).into());
        }
        let (update, states) = (self.rule.update(self.steps + 1), self.states.len() as u32);
        let others = [Some(gradient), self.states.first(), self.states.get(1), None];
        self.pass.run(weights, others, Params { update, states, ..Params::zeroed() })?;
        self.steps += 1;
        Ok(())
    }

    /// What the rule keeps for each weight. Adagrad's one vector is a good [`Say`] in an [`Average`].
    pub fn states(&self) -> &[Vector] {
        &self.states
    }
}

/// A weighted average of models' weights. Its twin is [`leveret_core::dense::average`].
#[derive(Debug)]
pub struct Average {
    pass: Pass,
    mean: Vector,
    says: Vector,
}

impl Average {
    /// Of no model yet, for this many weights.
    pub async fn new(gpu: &Gpu, weights: usize) -> Result<Self, Error> {
        let (mean, says) = (Vector::zeros(gpu, weights).await?, Vector::zeros(gpu, weights).await?);
        Ok(Self { pass: Pass::new(gpu, "average"), mean, says })
    }

    /// Takes in one more model. It does not wait for the device.
    pub fn add(&mut self, weights: &Vector, say: Say<&Vector>) -> Result<(), Error> {
        let (share, each) = match say {
            Say::Share(share) => (share, None),
            Say::Each(each) => (0.0, Some(each)),
        };
        let params = Params { share, has_each: each.is_some().into(), ..Params::zeroed() };
        self.pass.run(&self.mean, [Some(weights), Some(&self.says), None, each], params)
    }

    /// The average so far.
    pub fn mean(&self) -> &Vector {
        &self.mean
    }
}

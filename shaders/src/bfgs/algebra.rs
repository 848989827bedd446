//! The kernels of `bfgs.wgsl`, on vectors that are split as a table is.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindGroup, Buffer};

use crate::device::{Commands, Kernel, Module, THREADS};
use crate::linear::TablePart;
use crate::{Error, Gpu, GpuError, Vector};

/// The entries that a workgroup takes.
const STRETCH: usize = 16 * THREADS;

/// The `Params` of `bfgs.wgsl`, which explains the fields.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Params {
    len: u32,
    partials: u32,
    count: u32,
    result: u32,
    at: [u32; 2],
    by: [f32; 2],
    own: f32,
    given: f32,
    scale: f32,
    l2: f32,
    initial_weight: f32,
}

/// The place of a number on the device. Register 0 always holds 0.
pub(super) type Register = u32;

/// A change of a vector `v`, which becomes `own * v + factor * other`, and may then be scaled entry by entry.
#[derive(Clone, Copy)]
pub(super) struct Combination<'a> {
    other: &'a Vector,
    scales: Option<&'a Vector>,
    /// The numbers `own`, `scale`, and those of the factor, which is `given + by . registers[at]`.
    params: Params,
}

impl<'a> Combination<'a> {
    /// The vector becomes `factor * other`.
    pub fn of(factor: f64, other: &'a Vector) -> Self {
        Self { other, scales: None, params: Params { given: factor as f32, ..Params::default() } }
    }

    /// The vector grows by `factor * other`.
    pub fn plus(factor: f64, other: &'a Vector) -> Self {
        let mut sum = Self::of(factor, other);
        sum.params.own = 1.0;
        sum
    }

    /// The vector grows by `register * factor * other`.
    pub fn plus_register(register: Register, factor: f64, other: &'a Vector) -> Self {
        let mut sum = Self::plus(0.0, other);
        sum.params.at = [register, 0];
        sum.params.by = [factor as f32, 0.0];
        sum
    }

    /// The vector grows by `(first - second) * factor * other`.
    pub fn plus_difference(first: Register, second: Register, factor: f64, other: &'a Vector) -> Self {
        let mut sum = Self::plus(0.0, other);
        sum.params.at = [first, second];
        sum.params.by = [factor as f32, -factor as f32];
        sum
    }

    /// The same change, after which each entry is multiplied by `factor` times its entry in `scales`.
    pub fn scaled(mut self, factor: f64, scales: &'a Vector) -> Self {
        self.params.scale = (factor as f32).max(f32::MIN_POSITIVE);
        self.scales = Some(scales);
        self
    }
}

/// A dot product that is taken of a vector that has just been changed.
#[derive(Clone, Copy)]
pub(super) struct DotProduct<'a> {
    pub with: &'a Vector,
    pub into: Register,
}

/// The vectors that a kernel works on, by their names in `bfgs.wgsl`.
#[derive(Clone, Copy, Default)]
struct Operands<'a> {
    a: Option<&'a Vector>,
    b: Option<&'a Vector>,
    c: Option<&'a Vector>,
    d: Option<&'a Vector>,
    e: Option<&'a Vector>,
}

/// The kernels and the registers of one search.
pub(super) struct Algebra {
    gpu: Gpu,
    module: Module,
    combine: Kernel,
    take_sample: Kernel,
    place: Kernel,
    fetch: Kernel,
    finish: Kernel,
    parts: Vec<TablePart>,
    /// The registers, and then each workgroup's part of the dot product under way.
    numbers: Buffer,
    registers: usize,
    /// What is bound in the place of each operand that a kernel does not use.
    placeholders: [Buffer; 5],
}

impl Algebra {
    pub async fn new(gpu: &Gpu, parts: &[TablePart], registers: usize) -> Result<Self, Error> {
        let module = Module::new(gpu, wgsl!("reduce", "bfgs"));
        let workgroups: usize = parts.iter().map(|part| part.slots.div_ceil(STRETCH)).sum();
        let bytes = 4 * (registers + workgroups) as u64;
        gpu.check_fits("--mem", bytes)?;
        Ok(Self {
            gpu: gpu.clone(),
            combine: module.kernel("combine"),
            take_sample: module.kernel("take_sample"),
            place: module.kernel("place"),
            fetch: module.kernel("fetch"),
            finish: module.kernel("finish"),
            module,
            parts: parts.to_vec(),
            numbers: gpu.allocate("L-BFGS", || gpu.buffer(bytes)).await?,
            registers,
            placeholders: gpu.allocate("L-BFGS", || std::array::from_fn(|_| gpu.buffer(16))).await?,
        })
    }

    /// Makes a vector of zeros with an entry for each weight.
    pub async fn vector(&self) -> Result<Vector, Error> {
        let slots = self.parts.iter().map(|part| part.slots).sum();
        match Vector::in_parts(&self.gpu, slots, self.parts[0].slots).await {
            Err(Error::Gpu(GpuError::OutOfMemory(_))) => {
                Err(GpuError::OutOfMemory("L-BFGS; lower --mem or -b").into())
            }
            made => made,
        }
    }

    pub fn begin(&self) -> Sequence<'_> {
        Sequence { algebra: self, commands: self.gpu.commands() }
    }

    fn bind(&self, part: usize, Operands { a, b, c, d, e }: Operands) -> BindGroup {
        let vectors = [a, b, c, d, e].into_iter().zip(&self.placeholders);
        let vectors = vectors.map(|(vector, placeholder)| match vector {
            Some(vector) => vector.parts()[part].binding(),
            None => placeholder.as_entire_binding(),
        });
        let buffers = [&self.numbers, &self.parts[part].cells, &self.parts[part].states];
        self.module.bind(vectors.chain(buffers.map(Buffer::as_entire_binding)))
    }
}

/// Work on vectors, for one submission.
#[must_use]
pub(super) struct Sequence<'a> {
    algebra: &'a Algebra,
    commands: Commands<'a>,
}

impl Sequence<'_> {
    /// Changes `vector`, and may then take its product with another.
    pub fn combine(&mut self, vector: &Vector, how: Combination, dot: Option<DotProduct>) {
        // Reading `other` twice costs less than a kernel without the product would.
        let partner = dot.map_or(how.other, |dot| dot.with);
        let operands =
            Operands { a: Some(vector), b: Some(how.other), c: how.scales, d: Some(partner), e: None };
        self.run(&self.algebra.combine, operands, how.params, dot.map(|dot| dot.into));
    }

    /// Makes the gradient and the preconditioner of what a pass has left in the table, with the penalty `l2`. It leaves
    /// the sum of the squared weights in `squares`.
    pub fn take_derivatives(
        &mut self,
        gradient: &Vector,
        preconditioner: &Vector,
        l2: f32,
        initial_weight: f32,
        squares: Register,
    ) {
        let operands = Operands { a: Some(gradient), e: Some(preconditioner), ..Operands::default() };
        let params = Params { l2, initial_weight, ..Params::default() };
        self.run(&self.algebra.take_sample, operands, params, Some(squares));
    }

    /// Sets the table's weights to `point + length * direction`, and counts in `moved` those that are not at `point`.
    pub fn place_weights(&mut self, point: &Vector, length: f64, direction: &Vector, moved: Register) {
        let operands = Operands { b: Some(point), c: Some(direction), ..Operands::default() };
        let params = Params { given: length as f32, ..Params::default() };
        self.run(&self.algebra.place, operands, params, Some(moved));
    }

    /// Copies the table's weights to `point`.
    pub fn fetch_weights(&mut self, point: &Vector) {
        let operands = Operands { a: Some(point), ..Operands::default() };
        self.run(&self.algebra.fetch, operands, Params::default(), None);
    }

    /// Forgets the derivatives that the table has summed.
    pub fn clear_derivatives(&mut self) {
        for part in &self.algebra.parts {
            self.commands.clear(&part.states);
        }
    }

    /// Waits for the work, and returns the registers.
    pub async fn finish(self) -> Result<Vec<f64>, Error> {
        let Self { algebra, commands } = self;
        let download = commands.download(&algebra.numbers, 0..4 * algebra.registers as u64)?;
        Ok(download.read::<f32>().await?.into_iter().map(f64::from).collect())
    }

    /// Runs a kernel on each part, and adds up its workgroups' sums in the register `sum`.
    fn run(&mut self, kernel: &Kernel, operands: Operands, params: Params, sum: Option<Register>) {
        let algebra = self.algebra;
        let mut workgroups = 0;
        for (at, part) in algebra.parts.iter().enumerate() {
            let buffers = algebra.bind(at, operands);
            let own_workgroups = part.slots.div_ceil(STRETCH);
            let params = Params {
                len: part.slots as u32,
                partials: (algebra.registers + workgroups) as u32,
                ..params
            };
            self.commands.dispatch(kernel, &buffers, &params, own_workgroups);
            workgroups += own_workgroups;
            if let Some(result) = sum
                && at + 1 == algebra.parts.len()
            {
                let params =
                    Params { partials: algebra.registers as u32, count: workgroups as u32, result, ..params };
                self.commands.dispatch(&algebra.finish, &buffers, &params, 1);
            }
        }
    }
}

//! The kernels of `bfgs.wgsl`, on vectors that are split as a table is.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindGroup, Buffer};

use crate::device::{Commands, Kernel, Module, THREADS};
use crate::linear::Part;
use crate::{Error, Gpu, GpuError, Vector};

/// The entries that a workgroup takes.
const STRETCH: usize = 16 * THREADS;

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

/// The place of a number on the device. The first is always 0.
pub(super) type Number = u32;

/// A vector becomes `own` times itself plus a factor times `other`, and is then multiplied by `scales`.
#[derive(Clone, Copy)]
pub(super) struct Combination<'a> {
    own: f32,
    other: &'a Vector,
    given: f64,
    /// The factor is `given`, plus these numbers times these.
    pub numbers: [(Number, f64); 2],
    pub scales: Option<(f64, &'a Vector)>,
}

impl<'a> Combination<'a> {
    pub fn of(given: f64, other: &'a Vector) -> Self {
        Self { own: 0.0, other, given, numbers: [(0, 0.0); 2], scales: None }
    }

    pub fn plus(given: f64, other: &'a Vector) -> Self {
        Self { own: 1.0, ..Self::of(given, other) }
    }
}

pub(super) struct Algebra {
    gpu: Gpu,
    module: Module,
    combine: Kernel,
    sample: Kernel,
    place: Kernel,
    fetch: Kernel,
    finish: Kernel,
    parts: Vec<Part>,
    /// `count` numbers, and then each workgroup's part of the dot product under way.
    numbers: Buffer,
    count: usize,
    unused: [Buffer; 5],
}

impl Algebra {
    pub async fn new(gpu: &Gpu, parts: &[Part], count: usize) -> Result<Self, Error> {
        let module = Module::new(gpu, wgsl!("reduce", "bfgs"));
        let [combine, sample, place, fetch, finish] =
            ["combine", "take_sample", "place", "fetch", "finish"].map(|name| module.kernel(name));
        let bytes = 4 * (count + parts.iter().map(|part| part.slots.div_ceil(STRETCH)).sum::<usize>()) as u64;
        gpu.check_fits("--mem", bytes)?;
        let (numbers, unused) =
            gpu.allocate("L-BFGS", || (gpu.buffer(bytes), [(); 5].map(|()| gpu.buffer(16)))).await?;
        let (gpu, parts) = (gpu.clone(), parts.to_vec());
        Ok(Self { gpu, module, combine, sample, place, fetch, finish, parts, numbers, count, unused })
    }

    pub async fn vector(&self) -> Result<Vector, Error> {
        let made =
            Vector::in_parts(&self.gpu, self.parts.iter().map(|part| part.slots).sum(), self.parts[0].slots)
                .await;
        made.map_err(|error| {
            if let Error::Gpu(GpuError::OutOfMemory(_)) = error {
                GpuError::OutOfMemory("L-BFGS; lower --mem or -b").into()
            } else {
                error
            }
        })
    }

    pub fn begin(&self) -> Sequence<'_> {
        Sequence { algebra: self, commands: self.gpu.commands() }
    }

    fn bind(&self, part: usize, vectors: [Option<&Vector>; 5]) -> BindGroup {
        let vectors = vectors.into_iter().zip(&self.unused);
        let vectors = vectors.map(|(vector, unused)| {
            vector.map_or(unused.as_entire_binding(), |it| it.parts()[part].binding())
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
    /// Changes `vector`, and leaves its product with another in a number.
    pub fn combine(&mut self, vector: &Vector, how: Combination, dot: Option<(&Vector, Number)>) {
        let (at, by) = (how.numbers.map(|(at, _)| at), how.numbers.map(|(_, by)| by as f32));
        let scale = how.scales.map_or(0.0, |(scale, _)| (scale as f32).max(f32::MIN_POSITIVE));
        let params = Params { at, by, own: how.own, given: how.given as f32, scale, ..Params::default() };
        // Reading `other` twice costs less than a kernel without the product would.
        let partner = dot.map_or(how.other, |(partner, _)| partner);
        let vectors =
            [Some(vector), Some(how.other), how.scales.map(|(_, scales)| scales), Some(partner), None];
        self.run(&self.algebra.combine, vectors, params, dot.map(|(_, number)| number));
    }

    /// Takes what a pass has left in the table, and leaves the sum of the squared weights in `squares`.
    pub fn sample(
        &mut self,
        [gradient, scales]: [&Vector; 2],
        [l2, initial_weight]: [f32; 2],
        squares: Number,
    ) {
        let (vectors, params) = (
            [Some(gradient), None, None, None, Some(scales)],
            Params { l2, initial_weight, ..Params::default() },
        );
        self.run(&self.algebra.sample, vectors, params, Some(squares));
    }

    /// Puts the table's weights this far along `direction`, and counts in `moved` those that are not at `point`.
    pub fn place(&mut self, point: &Vector, (length, direction): (f64, &Vector), moved: Number) {
        let params = Params { given: length as f32, ..Params::default() };
        self.run(&self.algebra.place, [None, Some(point), Some(direction), None, None], params, Some(moved));
    }

    /// Copies the table's weights.
    pub fn fetch(&mut self, point: &Vector) {
        self.run(&self.algebra.fetch, [Some(point), None, None, None, None], Params::default(), None);
    }

    /// Forgets the table's derivatives.
    pub fn clear(&mut self) {
        self.algebra.parts.iter().for_each(|part| self.commands.clear(&part.states));
    }

    /// Waits for the work, and returns the numbers.
    pub async fn numbers(self) -> Result<Vec<f64>, Error> {
        let Self { algebra, commands } = self;
        let numbers = commands.download(&algebra.numbers, 0..4 * algebra.count as u64)?.read::<f32>().await?;
        Ok(numbers.into_iter().map(f64::from).collect())
    }

    fn run(&mut self, kernel: &Kernel, vectors: [Option<&Vector>; 5], params: Params, sum: Option<Number>) {
        let (algebra, mut count) = (self.algebra, 0);
        for (at, part) in algebra.parts.iter().enumerate() {
            let (buffers, groups) = (algebra.bind(at, vectors), part.slots.div_ceil(STRETCH));
            let params =
                Params { len: part.slots as u32, partials: (algebra.count + count) as u32, ..params };
            self.commands.dispatch(kernel, &buffers, &params, groups);
            count += groups;
            if let Some(result) = sum.filter(|_| at + 1 == algebra.parts.len()) {
                let params = Params { partials: algebra.count as u32, count: count as u32, result, ..params };
                self.commands.dispatch(&algebra.finish, &buffers, &params, 1);
            }
        }
    }
}

//! Hashed linear models on a device.

mod examples;
mod steps;

use leveret_core::Learner;
use leveret_core::minibatch::{Backend, Cell, Crossing, Examples, Extent, Objective, Step, Store};
use wgpu::Buffer;

pub use examples::DeviceExamples;
pub(crate) use examples::check_walk;

use crate::device::{Download, Module};
use crate::{Error, Gpu, GpuError};
use steps::Kernels;

/// The bytes of a weight's `Cell` in `linear.wgsl`, and of its state.
const CELL: u64 = 16;
const STATE: u64 = 8;

/// The slots that go to or from the device at a time.
const RUN: usize = 1 << 20;

/// A copy of a learner's weights on a device, for a [`Trainer`](leveret_core::minibatch::Trainer). It takes 24 bytes
/// a weight.
#[derive(Debug)]
pub struct Table {
    gpu: Gpu,
    kernels: Kernels,
    crossing: Crossing,
    objective: Objective,
    slots: usize,
    parts: Vec<Part>,
    /// For each call that has not been asked for its losses.
    losses: Vec<Vec<Download>>,
}

/// As much of a table as fits in one binding.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub first: usize,
    pub slots: usize,
    pub cells: Buffer,
    pub states: Buffer,
}

impl Table {
    /// Copies the learner's weights.
    pub async fn new(gpu: &Gpu, learner: &Learner) -> Result<Self, Error> {
        learner.config().check_one_regression("gpu")?;
        let (slots, most) = (learner.slots(), (gpu.limits().binding_bytes / CELL) as usize);
        let part = |first: usize| {
            let slots = most.min(slots - first);
            Part {
                first,
                slots,
                cells: gpu.buffer(CELL * slots as u64),
                states: gpu.buffer(STATE * slots as u64),
            }
        };
        let parts: Vec<Part> =
            gpu.allocate("the weights; lower -b", || (0..slots).step_by(most).map(part).collect()).await?;
        for (part, run) in runs(&parts) {
            let cells = || run.clone().map(|slot| learner.cell(part.first + slot));
            // A buffer starts as zeros.
            if cells().any(|cell| cell != [0.0; 3]) {
                let (weights, states): (Vec<_>, Vec<_>) =
                    cells().map(|[weight, first, second]| ([weight, 0.0, 0.0, 0.0], [first, second])).unzip();
                gpu.write(&part.cells, run.start, &weights);
                gpu.write(&part.states, run.start, &states);
                gpu.finish().await?;
            }
        }
        let sums = if gpu.limits().wide_atomics {
            include_str!("../../wgsl/sum_wide.wgsl")
        } else {
            include_str!("../../wgsl/sum_narrow.wgsl")
        };
        let module =
            Module::new(gpu, &[wgsl!("reduce", "rules", "losses", "crosses", "linear"), sums].concat());
        let (crossing, objective) = (Crossing::of(learner), Objective::new(learner.config()));
        Ok(Self {
            gpu: gpu.clone(),
            kernels: Kernels::new(module),
            crossing,
            objective,
            slots,
            parts,
            losses: Vec::new(),
        })
    }

    /// The device.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// For each call since the last of this one, the sums that the kernel `total` makes.
    pub(crate) async fn totals(&mut self) -> Result<Vec<[f64; 4]>, Error> {
        let mut totals = Vec::new();
        for downloads in std::mem::take(&mut self.losses) {
            let mut total = [0.0; 4];
            for download in downloads {
                for sums in download.read::<[f32; 4]>().await? {
                    total.iter_mut().zip(sums).for_each(|(total, sum)| *total += f64::from(sum));
                }
            }
            totals.push(total);
        }
        Ok(totals)
    }
}

impl Store for Table {
    type Loaded = DeviceExamples;
    type Error = Error;

    fn room(&self) -> usize {
        self.gpu.limits().resident_bytes.try_into().unwrap_or(usize::MAX)
    }

    async fn load(
        &mut self,
        examples: &mut Examples,
        extents: &[Extent],
        spare: Option<DeviceExamples>,
    ) -> Result<DeviceExamples, Error> {
        DeviceExamples::upload(self, (examples, extents), spare).await
    }

    fn is_full(error: &Error) -> bool {
        matches!(error, Error::Gpu(GpuError::OutOfMemory(_)))
    }
}

impl Backend for Table {
    fn learn(&mut self, examples: &DeviceExamples, steps: &[Step]) -> Result<(), Error> {
        self.run(examples, |work, extents| steps[extents].iter().for_each(|step| work.learn(step)))
    }

    async fn losses(&mut self) -> Result<Vec<[f64; 2]>, Error> {
        Ok(self.totals().await?.into_iter().map(|[learned, held_out, ..]| [learned, held_out]).collect())
    }

    async fn read(&mut self, visit: &mut dyn FnMut(usize, &[Cell])) -> Result<(), Error> {
        for (part, run) in runs(&self.parts) {
            let fetch = |buffer, size| {
                self.gpu.commands().download(buffer, size * run.start as u64..size * run.end as u64)
            };
            let (cells, states) = (fetch(&part.cells, CELL)?, fetch(&part.states, STATE)?);
            let (cells, states) = (cells.read::<[f32; 4]>().await?, states.read::<[f32; 2]>().await?);
            let cells: Vec<Cell> =
                cells.iter().zip(states).map(|(cell, [first, second])| [cell[0], first, second]).collect();
            visit(part.first + run.start, &cells);
        }
        Ok(())
    }
}

fn runs(parts: &[Part]) -> impl Iterator<Item = (&Part, std::ops::Range<usize>)> {
    parts.iter().flat_map(|part| {
        (0..part.slots).step_by(RUN).map(move |start| (part, start..part.slots.min(start + RUN)))
    })
}

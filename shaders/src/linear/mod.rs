//! Hashed linear models on a device.

mod examples;
mod steps;

use std::ops::Range;

use leveret_core::minibatch::{
    Backend, Cell, Crossing, Examples, Extent, Objective, Step, Store, WeightTable,
};
use leveret_core::{Error, GpuError, Learner, Split, Use};
use wgpu::Buffer;

pub use examples::DeviceExamples;

use crate::Gpu;
use crate::device::{Download, Module};
use steps::Kernels;

/// The linear terms as a cross in a plan: it has one factor, the span 0, which is the whole row.
pub(crate) const WHOLE_ROW: [u32; 2] = [1, 0];

/// The bytes of a weight's `Cell` in `linear.wgsl`, which starts with the weight.
const CELL_BYTES: u64 = 16;
/// The bytes of the update rule's state for a weight.
const STATE_BYTES: u64 = 8;
/// The number of slots that go to or from the device at a time.
const SLOTS_PER_COPY: usize = 1 << 20;

/// A copy of a learner's weights on a device, for a [`Trainer`](leveret_core::minibatch::Trainer). It takes 24 bytes
/// a weight.
#[derive(Debug)]
pub struct Table {
    gpu: Gpu,
    kernels: Kernels,
    crossing: Crossing,
    objective: Objective,
    slots: usize,
    parts: Vec<TablePart>,
    /// For each call whose losses nobody has asked for yet, the partial sums of each of its blocks.
    pending_losses: Vec<Vec<Download>>,
}

/// As many slots of a table as fit in one binding.
#[derive(Debug, Clone)]
pub(crate) struct TablePart {
    pub first: usize,
    pub slots: usize,
    pub cells: Buffer,
    pub states: Buffer,
}

/// The weighted losses of some examples, as the kernel `total` sums them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct LossSums {
    /// The reported loss of the examples that were learned.
    pub learned: f64,
    /// The reported loss of the examples that were held out.
    pub held_out: f64,
    /// The loss that training minimizes, of the examples that were learned.
    pub minimized: f64,
}

impl Table {
    /// Copies the learner's weights to the device.
    pub async fn new(gpu: &Gpu, learner: &Learner) -> Result<Self, Error> {
        learner.config().check_use(Use::Gpu)?;
        let weights = learner.weights()?;
        let slots = weights.slots();
        let slots_per_part = (gpu.limits().binding_bytes / CELL_BYTES) as usize;
        let make_parts =
            || crate::split(0..slots, slots_per_part).map(|slots| TablePart::new(gpu, slots)).collect();
        let parts: Vec<TablePart> = gpu.allocate("the weights; lower -b", make_parts).await?;
        for part in &parts {
            part.upload(gpu, weights).await?;
        }
        let source = if gpu.limits().wide_atomics {
            wgsl!("reduce", "rules", "losses", "crosses", "linear", "sum_wide")
        } else {
            wgsl!("reduce", "rules", "losses", "crosses", "linear", "sum_narrow")
        };
        Ok(Self {
            gpu: gpu.clone(),
            kernels: Kernels::new(Module::new(gpu, source)),
            crossing: Crossing::of(learner),
            objective: Objective::new(learner.config()),
            slots,
            parts,
            pending_losses: Vec::new(),
        })
    }

    /// Returns the device that the table is on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn parts(&self) -> &[TablePart] {
        &self.parts
    }

    /// Waits for the losses of each call of [`Self::run`] since the last call of this.
    pub(crate) async fn loss_sums(&mut self) -> Result<Vec<LossSums>, Error> {
        let mut calls = Vec::new();
        for downloads in std::mem::take(&mut self.pending_losses) {
            let mut sums = LossSums::default();
            for download in downloads {
                for [learned, held_out, minimized, _] in download.read::<[f32; 4]>().await? {
                    sums.learned += f64::from(learned);
                    sums.held_out += f64::from(held_out);
                    sums.minimized += f64::from(minimized);
                }
            }
            calls.push(sums);
        }
        Ok(calls)
    }
}

impl Store for Table {
    type Loaded = DeviceExamples;

    fn room(&self) -> usize {
        self.gpu.limits().resident_bytes.try_into().unwrap_or(usize::MAX)
    }

    async fn load(
        &mut self,
        examples: &mut Examples,
        extents: &[Extent],
        spare: Option<DeviceExamples>,
    ) -> Result<DeviceExamples, Error> {
        DeviceExamples::upload(self, examples, extents, spare).await
    }

    fn is_full(error: &Error) -> bool {
        matches!(error, Error::Gpu(GpuError::OutOfMemory(_)))
    }
}

impl Backend for Table {
    fn learn(&mut self, examples: &DeviceExamples, steps: &[Step]) -> Result<(), Error> {
        self.run(examples, |commands, extents| {
            for step in &steps[extents] {
                commands.learn(step);
            }
        })
    }

    async fn losses(&mut self) -> Result<Vec<Split<f64>>, Error> {
        Ok(self
            .loss_sums()
            .await?
            .iter()
            .map(|sums| Split { learned: sums.learned, held_out: sums.held_out })
            .collect())
    }

    async fn read(&mut self, visit: &mut dyn FnMut(usize, &[Cell])) -> Result<(), Error> {
        for part in &self.parts {
            for slots in crate::split(0..part.slots, SLOTS_PER_COPY) {
                visit(part.first + slots.start, &part.download(&self.gpu, slots).await?);
            }
        }
        Ok(())
    }
}

impl TablePart {
    /// Makes a part of zeros for these slots of the table.
    fn new(gpu: &Gpu, slots: Range<usize>) -> Self {
        Self {
            first: slots.start,
            slots: slots.len(),
            cells: gpu.buffer(CELL_BYTES * slots.len() as u64),
            states: gpu.buffer(STATE_BYTES * slots.len() as u64),
        }
    }

    /// Copies a learner's weights and states into a new part, except for stretches that are all 0.
    async fn upload(&self, gpu: &Gpu, table: WeightTable<'_>) -> Result<(), Error> {
        for slots in crate::split(0..self.slots, SLOTS_PER_COPY) {
            let cells = || slots.clone().map(|slot| table.cell(self.first + slot));
            if cells().any(|cell| cell != [0.0; 3]) {
                let (weights, states): (Vec<_>, Vec<_>) =
                    cells().map(|[weight, first, second]| ([weight, 0.0, 0.0, 0.0], [first, second])).unzip();
                gpu.write(&self.cells, slots.start, &weights);
                gpu.write(&self.states, slots.start, &states);
                gpu.finish().await?;
            }
        }
        Ok(())
    }

    /// Brings back these slots, which count from the part's first.
    async fn download(&self, gpu: &Gpu, slots: Range<usize>) -> Result<Vec<Cell>, Error> {
        let start = |buffer, size| {
            gpu.commands().download(buffer, size * slots.start as u64..size * slots.end as u64)
        };
        let cells = start(&self.cells, CELL_BYTES)?;
        let states = start(&self.states, STATE_BYTES)?;
        let cells = cells.read::<[f32; 4]>().await?;
        let states = states.read::<[f32; 2]>().await?;
        Ok(cells
            .into_iter()
            .zip(states)
            .map(|([weight, ..], [first, second])| [weight, first, second])
            .collect())
    }
}

//! Training a dense net on a device, as `net.wgsl` explains.

mod records;

use bytemuck::{Pod, Zeroable};
use leveret_core::Fault;
use leveret_core::net::{Accelerator, AdamStep, Blueprint, Costs, Trainer};
use wgpu::{BindGroup, Buffer};

use crate::device::{Commands, Download, Kernel, Module, THREADS};
use crate::linear::check_walk;
use crate::{Error, Gpu};
use records::{Picker, Rows};

/// The rows in a tile, and the side of a block of the gradient.
const TILE: usize = 8;
const BLOCK: usize = 64;

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    costs: Costs,
    step: AdamStep,
    first_row: u32,
    rows: u32,
    learns: u32,
    layers: u32,
    weights: u32,
    tile_units: u32,
    deltas: u32,
    blocks: u32,
    splits: u32,
    scaling: u32,
}

/// A run's net, optimizer and rows on a device, for [`Trainer::advance_on`].
///
/// ```
/// use leveret_core::Level;
/// use leveret_core::net::{Samples, Trainer};
/// use leveret_gpu::{DeviceNet, Gpu};
///
/// # pollster::block_on(async {
/// let xor = Samples::from_tsv(b"0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t0\n", None)?;
/// let mut trainer = Trainer::new(&xor, None, &"--dims 2,8,1 --batches 100".parse()?, Level::baseline())?;
/// let mut device = DeviceNet::new(&Gpu::new().await?, &trainer).await?;
/// while trainer.advance_on(&mut device).await?.is_some() {}
/// assert_eq!(trainer.summary().evaluation.auc, 1.0);
/// # Ok::<(), leveret_gpu::Error>(())
/// # }).unwrap();
/// ```
#[derive(Debug)]
pub struct DeviceNet<'a> {
    gpu: Gpu,
    kernels: [Kernel; 3],
    buffers: BindGroup,
    params: Params,
    picker: Picker,
    /// To train on, and to validate on.
    tables: [Rows<'a>; 2],
    state: Buffer,
    outputs: Buffer,
    /// The bytes of a row's outputs.
    output_bytes: u64,
    /// The most rows in one dispatch, and in one call.
    batch: usize,
    slice: usize,
}

/// Scores on their way to the host.
#[derive(Debug)]
pub struct PendingScores(Download);

impl<'a> DeviceNet<'a> {
    /// Takes over the run where it stands.
    pub async fn new(gpu: &Gpu, trainer: &Trainer<'a>) -> Result<Self, Error> {
        let blueprint = trainer.blueprint()?;
        let Blueprint { ref layers, state: lists, rows: [training, validation], batch, slice, .. } =
            blueprint;
        let (plan, mut params) = plan_of(&blueprint);
        let turns = layers
            .iter()
            .map(|layer| (layer.inputs + 8) as u64 * layer.activations.len().div_ceil(THREADS) as u64 / 2);
        check_walk(gpu, turns.sum::<u64>().max(batch.div_ceil(TILE) as u64))?;

        let (binding, weight_bytes, tile_bytes) =
            (gpu.limits().binding_bytes, 4 * lists[0].len() as u64, 64 * u64::from(params.tile_units));
        // Validation goes faster in larger batches.
        let batch = batch.max(slice.min((binding.min(64 << 20) / tile_bytes) as usize * TILE));
        // Enough workgroups for a large card, each with a few tiles.
        let splits = (512 / u64::from(params.blocks))
            .min(blueprint.batch as u64 / 32)
            .min(binding / weight_bytes)
            .clamp(1, 64);
        (params.splits, params.deltas) = (splits as u32, params.tile_units * batch.div_ceil(TILE) as u32);
        let output_bytes = 12 * training.outputs() as u64;
        let sizes = [
            5 * weight_bytes,
            tile_bytes * batch.div_ceil(TILE) as u64,
            splits * weight_bytes,
            output_bytes * slice as u64,
        ];
        let parts = ["the net", "one batch's pass through the net", "the net", "one batch's scores"];
        parts.into_iter().zip(sizes).try_for_each(|(what, bytes)| gpu.check_fits(what, bytes))?;
        let make = || (gpu.buffer_of(&plan), sizes.map(|bytes| gpu.buffer(bytes)));
        let (plan, [state, units, gradients, outputs]) = gpu.allocate("the net", make).await?;
        lists.iter().enumerate().for_each(|(at, list)| gpu.write(&state, at * list.len(), list));

        let mut picker = Picker::new(gpu, slice, training.inputs() + training.outputs() + 1).await?;
        let first = picker.keep(training).await?;
        let second =
            if std::ptr::eq(training, validation) { first.clone() } else { picker.keep(validation).await? };
        let module = Module::new(gpu, wgsl!("net"));
        let kernels = ["passes", "sum_gradient", "adam"].map(|name| module.kernel(name));
        let buffers = module.bind_whole([&plan, &picker.records, &state, &units, &gradients, &outputs]);
        let mut commands = gpu.commands();
        commands.dispatch(&kernels[2], &buffers, &params, lists[0].len().div_ceil(THREADS));
        commands.submit()?;
        let (gpu, tables) = (gpu.clone(), [first, second]);
        Ok(Self { gpu, kernels, buffers, params, picker, tables, state, outputs, output_bytes, batch, slice })
    }

    fn begin(&self, table: usize, rows: &[u32]) -> Result<Commands<'_>, Error> {
        if rows.is_empty() || rows.len() > self.slice || !self.tables[table].has(rows) {
            return Err(Fault::Structure("the device was set up for another run").at(1).into());
        }
        let mut commands = self.gpu.commands();
        self.picker.pick(&mut commands, &self.tables[table], rows);
        Ok(commands)
    }

    fn end(&self, commands: Commands, rows: &[u32]) -> Result<PendingScores, Error> {
        commands.download(&self.outputs, 0..self.output_bytes * rows.len() as u64).map(PendingScores)
    }
}

impl Accelerator for DeviceNet<'_> {
    type Error = Error;
    type Pending = PendingScores;

    fn learn(&mut self, rows: &[u32], batches: &[(usize, AdamStep)]) -> Result<PendingScores, Error> {
        let (mut commands, mut first_row) = (self.begin(0, rows)?, 0);
        let Params { blocks, splits, weights, .. } = self.params;
        for &(count, step) in batches {
            let params = Params { step, first_row, rows: count as u32, learns: 1, ..self.params };
            let groups =
                [count.div_ceil(TILE), (blocks * splits) as usize, (weights as usize).div_ceil(THREADS)];
            self.kernels
                .iter()
                .zip(groups)
                .for_each(|(kernel, groups)| commands.dispatch(kernel, &self.buffers, &params, groups));
            first_row += count as u32;
        }
        self.end(commands, rows)
    }

    fn validate(&mut self, rows: &[u32]) -> Result<PendingScores, Error> {
        let mut commands = self.begin(1, rows)?;
        for (number, batch) in rows.chunks(self.batch).enumerate() {
            let params =
                Params { first_row: (number * self.batch) as u32, rows: batch.len() as u32, ..self.params };
            commands.dispatch(&self.kernels[0], &self.buffers, &params, batch.len().div_ceil(TILE));
        }
        self.end(commands, rows)
    }

    async fn outputs(&mut self, pending: PendingScores) -> Result<Vec<[f32; 3]>, Error> {
        pending.0.read().await
    }

    async fn state(&mut self) -> Result<[Vec<f32>; 4], Error> {
        let len = self.params.weights as usize;
        let floats = self.gpu.commands().download(&self.state, 0..16 * len as u64)?.read::<f32>().await?;
        Ok(std::array::from_fn(|list| floats[list * len..][..len].to_vec()))
    }
}

/// The buffer `plan`, and the constants that go with it.
fn plan_of(Blueprint { layers, scaling, costs, state, .. }: &Blueprint) -> (Vec<u32>, Params) {
    const LAYER_WORDS: usize = 7;
    let (mut plan, mut kinds, mut unit, mut block) = (Vec::new(), Vec::new(), 0, 0);
    for layer in layers {
        let (cells, activations) = (layer.activations.len(), LAYER_WORDS * layers.len() + kinds.len());
        plan.extend(
            [layer.start, layer.stride, layer.inputs, cells, unit, block, activations]
                .map(|number| number as u32),
        );
        kinds.extend(layer.activations.iter().map(|activation| *activation as u32));
        (unit, block) =
            (unit + 1 + layer.inputs, block + (layer.inputs + 1).div_ceil(BLOCK) * cells.div_ceil(BLOCK));
    }
    plan.extend(kinds);
    let params = Params {
        costs: *costs,
        layers: layers.len() as u32,
        weights: state[0].len() as u32,
        tile_units: (unit + 1 + layers.last().map_or(0, |last| last.activations.len())) as u32,
        blocks: block as u32,
        scaling: plan.len() as u32,
        ..Params::zeroed()
    };
    plan.extend(scaling.as_flattened().iter().map(|float| float.to_bits()));
    (plan, params)
}

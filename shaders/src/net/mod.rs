//! Training a dense net on a device, as `net.wgsl` explains.

mod rows;

use bytemuck::{Pod, Zeroable};
use leveret_core::net::{
    Accelerator, AcceleratorSetup, AdamBatch, AdamStep, Costs, NetState, ScoredOutput, Trainer,
};
use leveret_core::{Error, Fault};
use wgpu::{BindGroup, Buffer};

use crate::Gpu;
use crate::device::{Commands, Download, Kernel, Module, THREADS};
use rows::{DeviceRows, Gatherer};

/// The rows that one workgroup takes through the net.
const TILE: usize = 8;
/// The side of a block of the gradient, which one workgroup sums.
const BLOCK: usize = 64;
/// The bytes of one input or cell in a tile: a value and a delta for each row.
const UNIT_BYTES: u64 = 2 * 4 * TILE as u64;
/// The lists in the buffer `state`: the four of [`NetState`], and the transposed weights.
const STATE_LISTS: u64 = 5;

/// The constants of a dispatch, which `net.wgsl` documents.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    costs: Costs,
    step: AdamStep,
    first_row: u32,
    rows: u32,
    is_learning: u32,
    layers: u32,
    weights: u32,
    tile_units: u32,
    deltas_start: u32,
    blocks: u32,
    splits: u32,
    scaling_start: u32,
}

/// A layer in the buffer `plan`, as `net.wgsl` documents it.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Layer {
    start: u32,
    stride: u32,
    inputs: u32,
    cells: u32,
    first_unit: u32,
    first_block: u32,
    activations_start: u32,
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
    passes: Kernel,
    sum_gradient: Kernel,
    adam: Kernel,
    bindings: BindGroup,
    /// The constants that all dispatches share.
    params: Params,
    gatherer: Gatherer,
    training: DeviceRows<'a>,
    validation: DeviceRows<'a>,
    state: Buffer,
    outputs: Buffer,
    /// The bytes of one row in `outputs`.
    output_bytes: u64,
    rows_per_dispatch: usize,
    rows_per_call: usize,
}

/// Scores on their way to the host.
#[derive(Debug)]
pub struct PendingScores(Download);

impl<'a> DeviceNet<'a> {
    /// Takes over the trainer's run where it stands.
    pub async fn new(gpu: &Gpu, trainer: &Trainer<'a>) -> Result<Self, Error> {
        let setup = trainer.accelerator_setup()?;
        let AcceleratorSetup { training, validation, rows_per_batch, rows_per_call, .. } = setup;
        check_loop_lengths(gpu, &setup)?;
        let PlanBuffer { words, mut params } = PlanBuffer::of(&setup);

        let binding_bytes = gpu.limits().binding_bytes;
        let weight_bytes = 4 * u64::from(params.weights);
        let tile_bytes = UNIT_BYTES * u64::from(params.tile_units);
        // Validation goes faster in larger dispatches than training's batches.
        let rows_that_fit = (binding_bytes.min(64 << 20) / tile_bytes) as usize * TILE;
        let rows_per_dispatch = rows_per_batch.max(rows_per_call.min(rows_that_fit));
        let tiles = rows_per_dispatch.div_ceil(TILE);
        // Enough workgroups for a large card, each with a few tiles.
        let splits = (512 / u64::from(params.blocks))
            .min(rows_per_batch as u64 / 32)
            .min(binding_bytes / weight_bytes)
            .clamp(1, 64);
        params.splits = splits as u32;
        params.deltas_start = params.tile_units * tiles as u32;

        let output_bytes = (size_of::<ScoredOutput>() * training.outputs()) as u64;
        let state = gpu.checked_buffer("the net", STATE_LISTS * weight_bytes).await?;
        let units = gpu.checked_buffer("one batch's pass through the net", tile_bytes * tiles as u64).await?;
        let gradients = gpu.checked_buffer("the net", splits * weight_bytes).await?;
        let outputs = gpu.checked_buffer("one batch's scores", output_bytes * rows_per_call as u64).await?;
        let plan = gpu.allocate("the net", || gpu.buffer_of(&words)).await?;
        let NetState { weights, means, squares, average } = setup.state;
        for (index, list) in [weights, means, squares, average].into_iter().enumerate() {
            gpu.write(&state, index * list.len(), list);
        }

        let mut gatherer =
            Gatherer::new(gpu, rows_per_call, training.inputs() + training.outputs() + 1).await?;
        let shares_table = std::ptr::eq(training, validation);
        let training = gatherer.keep(training).await?;
        let validation = if shares_table { training.clone() } else { gatherer.keep(validation).await? };

        let module = Module::new(gpu, wgsl!("net"));
        let net = Self {
            gpu: gpu.clone(),
            passes: module.kernel("passes"),
            sum_gradient: module.kernel("sum_gradient"),
            adam: module.kernel("adam"),
            bindings: module.bind_whole([&plan, &gatherer.records, &state, &units, &gradients, &outputs]),
            params,
            gatherer,
            training,
            validation,
            state,
            outputs,
            output_bytes,
            rows_per_dispatch,
            rows_per_call,
        };
        // Without `is_learning`, this only fills in the transposed weights.
        let mut commands = gpu.commands();
        commands.dispatch(&net.adam, &net.bindings, &params, weights.len().div_ceil(THREADS));
        commands.submit()?;
        Ok(net)
    }

    /// Begins a call by putting these `rows` of the table side by side.
    fn begin_call(&self, table: &DeviceRows, rows: &[u32]) -> Result<Commands<'_>, Error> {
        if rows.is_empty() || rows.len() > self.rows_per_call || !table.has(rows) {
            return Err(Fault::Structure("the device was set up for another run").into());
        }
        let mut commands = self.gpu.commands();
        self.gatherer.gather(&mut commands, table, rows);
        Ok(commands)
    }

    /// Submits a call, and starts to bring back the outputs of its rows.
    fn end_call(&self, commands: Commands, rows: usize) -> Result<PendingScores, Error> {
        commands.download(&self.outputs, 0..self.output_bytes * rows as u64).map(PendingScores)
    }
}

impl Accelerator for DeviceNet<'_> {
    type Pending = PendingScores;

    fn learn(&mut self, rows: &[u32], batches: &[AdamBatch]) -> Result<PendingScores, Error> {
        let mut commands = self.begin_call(&self.training, rows)?;
        let mut params = Params { is_learning: 1, ..self.params };
        for batch in batches {
            params.step = batch.step;
            params.rows = batch.rows as u32;
            // Each weight is used forward, backward and for its gradient.
            commands.expect_work(3 * u64::from(params.rows) * u64::from(params.weights));
            commands.dispatch(&self.passes, &self.bindings, &params, batch.rows.div_ceil(TILE));
            commands.dispatch(
                &self.sum_gradient,
                &self.bindings,
                &params,
                (params.blocks * params.splits) as usize,
            );
            commands.dispatch(
                &self.adam,
                &self.bindings,
                &params,
                (params.weights as usize).div_ceil(THREADS),
            );
            params.first_row += params.rows;
        }
        self.end_call(commands, rows.len())
    }

    fn validate(&mut self, rows: &[u32]) -> Result<PendingScores, Error> {
        let mut commands = self.begin_call(&self.validation, rows)?;
        let mut params = self.params;
        for batch in rows.chunks(self.rows_per_dispatch) {
            params.rows = batch.len() as u32;
            commands.expect_work(u64::from(params.rows) * u64::from(params.weights));
            commands.dispatch(&self.passes, &self.bindings, &params, batch.len().div_ceil(TILE));
            params.first_row += params.rows;
        }
        self.end_call(commands, rows.len())
    }

    async fn outputs(&mut self, pending: PendingScores) -> Result<Vec<ScoredOutput>, Error> {
        pending.0.read().await
    }

    async fn state(&mut self) -> Result<NetState<Vec<f32>>, Error> {
        let length = self.params.weights as usize;
        let bytes = size_of::<NetState<f32>>() as u64 * length as u64;
        let floats = self.gpu.commands().download(&self.state, 0..bytes)?.read::<f32>().await?;
        let list = |index: usize| floats[index * length..][..length].to_vec();
        Ok(NetState { weights: list(0), means: list(1), squares: list(2), average: list(3) })
    }
}

/// The contents of the buffer `plan`, and the constants that go with them.
struct PlanBuffer {
    /// Each [`Layer`], then each cell's activation, then each input's shift and factor.
    words: Vec<u32>,
    params: Params,
}

impl PlanBuffer {
    fn of(setup: &AcceleratorSetup) -> Self {
        let layer_words = setup.layers.len() * size_of::<Layer>() / 4;
        let mut layers = Vec::new();
        let mut activations = Vec::new();
        let mut units = 0;
        let mut blocks = 0;
        for shape in &setup.layers {
            let cells = shape.activations.len();
            layers.push(Layer {
                start: shape.start as u32,
                stride: shape.stride as u32,
                inputs: shape.inputs as u32,
                cells: cells as u32,
                first_unit: units as u32,
                first_block: blocks as u32,
                activations_start: (layer_words + activations.len()) as u32,
            });
            activations.extend(shape.activations.iter().map(|activation| *activation as u32));
            // A layer's bias counts as one more input.
            units += 1 + shape.inputs;
            blocks += (1 + shape.inputs).div_ceil(BLOCK) * cells.div_ceil(BLOCK);
        }
        let mut words = [bytemuck::cast_slice(&layers), &activations[..]].concat();
        let params = Params {
            costs: setup.costs,
            layers: layers.len() as u32,
            weights: setup.state.weights.len() as u32,
            tile_units: (units + 1 + setup.training.outputs()) as u32,
            blocks: blocks as u32,
            scaling_start: words.len() as u32,
            ..Params::zeroed()
        };
        for (shift, factor) in setup.shifts.iter().zip(&setup.factors) {
            words.extend([shift.to_bits(), factor.to_bits()]);
        }
        Self { words, params }
    }
}

/// Refuses a net or a batch that would take a thread too many turns of its loops.
fn check_loop_lengths(gpu: &Gpu, setup: &AcceleratorSetup) -> Result<(), Error> {
    let mut through_layers = 0;
    for layer in &setup.layers {
        through_layers += (layer.inputs + 8) as u64 * layer.activations.len().div_ceil(THREADS) as u64 / 2;
    }
    let through_tiles = setup.rows_per_batch.div_ceil(TILE) as u64;
    gpu.check_loop_length(through_layers.max(through_tiles))
}

//! Columns that are already on a device, as sparse rows there.

mod column;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use leveret_core::format::{NumericColumns, Roles};
use leveret_core::{Config, Fault};
use wgpu::{BindingResource, Buffer};

pub use column::DeviceColumn;

use crate::device::{Commands, Kernel, Module, THREADS};
use crate::linear::check_walk;
use crate::{Error, Gpu};

/// A NaN, as a cell that has no value.
const ABSENT: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Params {
    rows: u32,
    first: u32,
    stride: u32,
    size: u32,
    kind: u32,
    first_bit: u32,
    missing: u32,
    column: u32,
    features: u32,
    namespaces: u32,
    largest: u32,
}

/// The rows that [`Dataset::from_columns`](leveret_core::data::Dataset::from_columns) would make, on a device.
///
/// The features never leave it. The host is sent each row's label, weight and sizes, to check them and plan steps.
#[derive(Debug)]
pub struct DeviceBatch {
    gpu: Gpu,
    pub(crate) namespaces: Vec<u8>,
    pub(crate) blocks: Vec<Block>,
}

/// Rows whose features fit in one binding.
#[derive(Debug)]
pub(crate) struct Block {
    pub rows: Range<usize>,
    pub indices: Buffer,
    pub values: Buffer,
    pub features: usize,
    /// As `columns.wgsl` has them.
    summaries: Vec<u32>,
}

/// What the host knows of a row.
pub(crate) struct Summary<'a> {
    pub label: Option<f32>,
    pub weight: f32,
    too_large: Option<usize>,
    /// For each namespace, its features and those of them that are not 0.
    pub sizes: &'a [[u32; 2]],
}

/// A [`DeviceBatch`] on the host.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct SparseRows {
    /// Where each row's features start, and where the last row's end.
    pub offsets: Vec<usize>,
    /// The features' hashes.
    pub indices: Vec<u32>,
    /// Their values.
    pub values: Vec<f32>,
    /// Each row's label and weight.
    pub labels: Vec<(Option<f32>, f32)>,
}

impl DeviceBatch {
    /// Reads numeric columns, of which `roles` may name a label and a weight. A cell is left out if it is masked,
    /// NaN or equal to `missing`. An error's line is the row, from 1; no row is skipped.
    pub async fn from_columns(
        gpu: &Gpu,
        columns: &[DeviceColumn<'_>],
        roles: &Roles,
        missing: Option<f32>,
        config: &Config,
    ) -> Result<Self, Error> {
        let rows = columns.first().ok_or(Fault::Empty("there is no column").at(1))?.rows;
        if columns.iter().any(|column| column.rows != rows) {
            return Err(Fault::Structure("the columns differ in length").at(1).into());
        }
        let plan = NumericColumns::new(
            &columns.iter().map(|column| column.name).collect::<Vec<_>>(),
            roles,
            config,
        )?;
        check_walk(gpu, plan.features.len() as u64)?;
        let row_bytes = 4 * (plan.features.len() + 2).max(3 + 2 * plan.namespaces.len()) as u64;
        let widest = columns.iter().map(|column| column.stride).fold(row_bytes, u64::max);
        gpu.check_fits("one row", row_bytes + 2 * column::ALIGNMENT)?;
        let most =
            ((gpu.limits().binding_bytes.min(256 << 20) - 2 * column::ALIGNMENT) / widest).max(1) as usize;
        // A power of two, so that most sizes of minibatch divide it.
        let most = (1 << most.ilog2()).min(rows.max(1));

        let module = Module::new(gpu, wgsl!("columns"));
        let features: Vec<[u32; 2]> =
            plan.features.iter().map(|feature| [feature.index, feature.namespace]).collect();
        let make = || {
            let [cells, summaries] = [(); 2].map(|()| gpu.buffer(row_bytes * most as u64));
            ([gpu.buffer_of(&features), cells, summaries], [(); 3].map(|()| gpu.buffer(16)))
        };
        let (work, unused) = gpu.allocate("reading the columns", make).await?;
        let kernels = ["decode", "count", "fill"].map(|name| module.kernel(name));
        let reader = Reader { gpu, module, kernels, columns, plan: &plan, missing, work, unused };
        let mut blocks = Vec::new();
        for start in (0..rows).step_by(most) {
            blocks.push(reader.read(start..rows.min(start + most)).await?);
        }
        Ok(Self { gpu: gpu.clone(), namespaces: plan.namespaces.clone(), blocks })
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.rows.end)
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Brings it to the host.
    pub async fn read(&self) -> Result<SparseRows, Error> {
        let mut rows = SparseRows { offsets: vec![0], ..SparseRows::default() };
        for block in &self.blocks {
            let mut end = rows.indices.len();
            for summary in block.summaries() {
                end += summary.features() as usize;
                rows.offsets.push(end);
                rows.labels.push((summary.label, summary.weight));
            }
            let fetch = |buffer| self.gpu.commands().download(buffer, 0..4 * block.features.max(1) as u64);
            rows.indices.extend(&fetch(&block.indices)?.read::<u32>().await?[..block.features]);
            rows.values.extend(&fetch(&block.values)?.read::<f32>().await?[..block.features]);
        }
        Ok(rows)
    }

    pub(crate) fn is_on(&self, gpu: &Gpu) -> bool {
        self.gpu.device() == gpu.device()
    }
}

impl Block {
    pub fn summaries(&self) -> impl Iterator<Item = Summary<'_>> {
        summaries(&self.summaries, self.rows.len())
    }
}

fn summaries(words: &[u32], rows: usize) -> impl Iterator<Item = Summary<'_>> {
    words.chunks(words.len() / rows).map(|row| {
        let [label, weight] = [row[0], row[1]].map(|cell| (cell != ABSENT).then(|| f32::from_bits(cell)));
        let (too_large, sizes) = ((row[2] as usize).checked_sub(1), row[3..].as_chunks().0);
        Summary { label, weight: weight.unwrap_or(1.0), too_large, sizes }
    })
}

impl Summary<'_> {
    pub fn features(&self) -> u32 {
        self.sizes.iter().map(|[all, _]| all).sum()
    }
}

struct Reader<'a> {
    gpu: &'a Gpu,
    module: Module,
    kernels: [Kernel; 3],
    columns: &'a [DeviceColumn<'a>],
    plan: &'a NumericColumns,
    missing: Option<f32>,
    /// The buffers `features`, `cells` and `summaries`.
    work: [Buffer; 3],
    unused: [Buffer; 3],
}

impl Reader<'_> {
    async fn read(&self, rows: Range<usize>) -> Result<Block, Error> {
        let (gpu, plan, [_, count, fill], groups) =
            (self.gpu, self.plan, &self.kernels, rows.len().div_ceil(THREADS));
        let params = Params {
            rows: rows.len() as u32,
            features: plan.features.len() as u32,
            namespaces: plan.namespaces.len() as u32,
            largest: NumericColumns::LARGEST.to_bits(),
            ..Params::default()
        };
        let mut commands = gpu.commands();
        let features = plan.features.iter().map(|feature| (Some(feature.column), self.missing));
        for (place, (column, missing)) in
            features.chain([(plan.label, None), (plan.weight, None)]).enumerate()
        {
            let params =
                Params { column: place as u32, missing: missing.map_or(ABSENT, f32::to_bits), ..params };
            self.decode(&mut commands, column, &rows, params);
        }
        let [_, no_indices, no_values] = &self.unused;
        commands.dispatch(count, &self.bind([None, None], [no_indices, no_values]), &params, groups);
        let bytes = 4 * rows.len() as u64 * (3 + 2 * plan.namespaces.len() as u64);
        let words = commands.download(&self.work[2], 0..bytes)?.read::<u32>().await?;

        let (mut starts, mut features) = (Vec::with_capacity(rows.len()), 0);
        for (summary, line) in summaries(&words, rows.len()).zip(rows.start as u64 + 1..) {
            plan.check_row(summary.too_large, summary.label, summary.weight)
                .map_err(|fault| fault.at(line))?;
            starts.push(features);
            features += summary.features();
        }
        let [indices, values] =
            gpu.allocate("the rows", || [(); 2].map(|()| gpu.buffer(4 * u64::from(features)))).await?;
        gpu.write(&self.work[2], 0, &starts);
        let mut commands = gpu.commands();
        commands.dispatch(fill, &self.bind([None, None], [&indices, &values]), &params, groups);
        commands.submit().map(|()| Block {
            rows,
            indices,
            values,
            features: features as usize,
            summaries: words,
        })
    }

    fn decode(&self, commands: &mut Commands, column: Option<usize>, rows: &Range<usize>, params: Params) {
        let (mut params, mut inputs) = (params, [None, None]);
        if let Some(column) = column.map(|at| &self.columns[at]) {
            let ((cells, first), (mask, first_bit)) = (column.cells(rows), column.mask(rows).unzip());
            (params.first, params.first_bit) = (first, first_bit.unwrap_or(ABSENT));
            (params.stride, params.size, params.kind) =
                (column.stride as u32, column.size as u32, column.kind.into());
            inputs = [Some(cells), mask];
        } else {
            // A role that no column has is a byte of 0 over and over, which counts as missing.
            (params.size, params.first_bit, params.missing) = (1, ABSENT, 0);
        }
        let buffers = self.bind(inputs, [&self.unused[1], &self.unused[2]]);
        commands.dispatch(&self.kernels[0], &buffers, &params, rows.len().div_ceil(THREADS));
    }

    fn bind<'b>(
        &'b self,
        inputs: [Option<BindingResource<'b>>; 2],
        outputs: [&'b Buffer; 2],
    ) -> wgpu::BindGroup {
        let inputs = inputs.map(|input| input.unwrap_or(self.unused[0].as_entire_binding()));
        self.module
            .bind(inputs.into_iter().chain(self.work.iter().chain(outputs).map(Buffer::as_entire_binding)))
    }
}

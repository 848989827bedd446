//! The dispatches that turn columns into rows, which `columns.wgsl` explains.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use leveret_core::Error;
use leveret_core::format::NumericColumns;
use wgpu::{BindGroup, Buffer};

use super::column::{ALIGNMENT, Window};
use super::{ABSENT, DeviceColumn, RowBlock, Summaries};
use crate::Gpu;
use crate::device::{Commands, Kernel, Module, THREADS};

/// The constants of a dispatch, which `columns.wgsl` documents.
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

/// The kernels and buffers that read a table's columns, a block of rows at a time.
pub(super) struct DeviceColumnReader<'a> {
    gpu: &'a Gpu,
    columns: &'a [DeviceColumn<'a>],
    plan: &'a NumericColumns,
    missing: Option<f32>,
    pub rows_per_block: usize,
    module: Module,
    decode: Kernel,
    count: Kernel,
    fill: Kernel,
    features: Buffer,
    cells: Buffer,
    summaries: Buffer,
    /// What is bound in place of a buffer that a kernel has no use for.
    no_input: Buffer,
    no_indices: Buffer,
    no_values: Buffer,
}

/// The bindings that differ from one dispatch to the next, under their names in `columns.wgsl`.
#[derive(Default)]
struct Bindings<'a> {
    source: Option<Window<'a>>,
    validity: Option<Window<'a>>,
    indices: Option<&'a Buffer>,
    values: Option<&'a Buffer>,
}

impl<'a> DeviceColumnReader<'a> {
    /// Sets up for `columns`, of which there is at least one, and which all have the same length.
    pub async fn new(
        gpu: &'a Gpu,
        columns: &'a [DeviceColumn<'a>],
        plan: &'a NumericColumns,
        missing: Option<f32>,
    ) -> Result<Self, Error> {
        gpu.check_loop_length(plan.features.len() as u64)?;
        // A row's cells are its features, its label and its weight.
        let row_bytes = 4 * (plan.features.len() + 2).max(Summaries::row_words(plan.namespaces.len())) as u64;
        gpu.check_fits("one row", row_bytes + 2 * ALIGNMENT)?;
        let widest = columns.iter().map(|column| column.stride).fold(row_bytes, u64::max);
        let rows_that_fit = ((gpu.limits().binding_bytes.min(256 << 20) - 2 * ALIGNMENT) / widest).max(1);
        // A power of two, so that most sizes of minibatch divide it.
        let rows_per_block = (1 << rows_that_fit.ilog2()).min(columns[0].rows.max(1));

        let module = Module::new(gpu, wgsl!("columns"));
        let decode = module.kernel("decode");
        let count = module.kernel("count");
        let fill = module.kernel("fill");
        let features: Vec<_> =
            plan.features.iter().map(|feature| [feature.index, feature.namespace]).collect();
        let make = || Self {
            gpu,
            columns,
            plan,
            missing,
            rows_per_block,
            module,
            decode,
            count,
            fill,
            features: gpu.buffer_of(&features),
            cells: gpu.buffer(row_bytes * rows_per_block as u64),
            summaries: gpu.buffer(row_bytes * rows_per_block as u64),
            no_input: gpu.placeholder(),
            no_indices: gpu.placeholder(),
            no_values: gpu.placeholder(),
        };
        gpu.allocate("reading the columns", make).await
    }

    /// Reads and checks at most `rows_per_block` rows.
    pub async fn read(&self, rows: Range<usize>) -> Result<RowBlock, Error> {
        let gpu = self.gpu;
        let params = Params {
            rows: rows.len() as u32,
            features: self.plan.features.len() as u32,
            namespaces: self.plan.namespaces.len() as u32,
            largest: NumericColumns::LARGEST.to_bits(),
            ..Params::default()
        };
        let summaries = self.summarize(&rows, params).await?;

        let mut starts = Vec::with_capacity(rows.len());
        let mut features = 0;
        for (summary, line) in summaries.iter().zip(rows.start as u64 + 1..) {
            self.plan
                .check_row(summary.too_large, summary.label, summary.weight)
                .map_err(|fault| fault.at(line))?;
            starts.push(features);
            features += summary.features();
        }
        let indices = gpu.allocate("the rows", || gpu.buffer(4 * u64::from(features))).await?;
        let values = gpu.allocate("the rows", || gpu.buffer(4 * u64::from(features))).await?;
        gpu.write(&self.summaries, 0, &starts);
        let bindings =
            self.bind(Bindings { indices: Some(&indices), values: Some(&values), ..Bindings::default() });
        let mut commands = gpu.commands();
        commands.dispatch(&self.fill, &bindings, &params, rows.len().div_ceil(THREADS));
        commands.submit()?;
        Ok(RowBlock { rows, indices, values, features: features as usize, summaries })
    }

    /// Decodes every column into `cells`, and brings back what each row has.
    async fn summarize(&self, rows: &Range<usize>, params: Params) -> Result<Summaries, Error> {
        let mut commands = self.gpu.commands();
        let missing = self.missing.map_or(ABSENT, f32::to_bits);
        for (feature, column) in self.plan.features.iter().zip(0..) {
            self.decode(&mut commands, Some(feature.column), rows, Params { column, missing, ..params });
        }
        for (source, column) in [self.plan.label, self.plan.weight].into_iter().zip(params.features..) {
            self.decode(&mut commands, source, rows, Params { column, missing: ABSENT, ..params });
        }
        commands.dispatch(
            &self.count,
            &self.bind(Bindings::default()),
            &params,
            rows.len().div_ceil(THREADS),
        );

        let namespaces = self.plan.namespaces.len();
        let bytes = 4 * rows.len() as u64 * Summaries::row_words(namespaces) as u64;
        Ok(Summaries { words: commands.download(&self.summaries, 0..bytes)?.read().await?, namespaces })
    }

    /// Decodes these `rows` of the caller's column at the position `source`.
    fn decode(&self, commands: &mut Commands, source: Option<usize>, rows: &Range<usize>, params: Params) {
        let groups = rows.len().div_ceil(THREADS);
        let Some(column) = source.map(|position| &self.columns[position]) else {
            // A role that no column has is read as a byte of 0 over and over, which counts as missing.
            let params = Params { size: 1, first_bit: ABSENT, missing: 0, ..params };
            return commands.dispatch(&self.decode, &self.bind(Bindings::default()), &params, groups);
        };
        let cells = column.cells(rows);
        let validity = column.mask(rows);
        let params = Params {
            first: cells.first,
            stride: column.stride as u32,
            size: column.size as u32,
            kind: column.kind.into(),
            first_bit: validity.as_ref().map_or(ABSENT, |mask| mask.first),
            ..params
        };
        let bindings = self.bind(Bindings { source: Some(cells), validity, ..Bindings::default() });
        commands.dispatch(&self.decode, &bindings, &params, groups);
    }

    fn bind(&self, Bindings { source, validity, indices, values }: Bindings) -> BindGroup {
        self.module.bind([
            source.map_or(self.no_input.as_entire_binding(), |window| window.binding),
            validity.map_or(self.no_input.as_entire_binding(), |window| window.binding),
            self.features.as_entire_binding(),
            self.cells.as_entire_binding(),
            self.summaries.as_entire_binding(),
            indices.unwrap_or(&self.no_indices).as_entire_binding(),
            values.unwrap_or(&self.no_values).as_entire_binding(),
        ])
    }
}

//! Examples on a device.

use std::ops::Range;

use leveret_core::minibatch::{Chunk, Examples, Extent, ExtentBuilder, Layout, Prepared, Target};
use leveret_core::{Error, Fault, Learner};
use wgpu::{BindGroup, Buffer};

use super::{Table, TablePart, WHOLE_ROW};
use crate::columns::RowBlock;
use crate::device::THREADS;
use crate::{DeviceBatch, Gpu};

/// The number of rows whose losses one workgroup of the kernel `total` sums.
pub(super) const SUMMED_ROWS: usize = 16 * THREADS;

/// Examples that one [`Table`] has loaded, and that no other can learn.
#[derive(Debug)]
pub struct DeviceExamples {
    pub(super) blocks: Vec<ExampleBlock>,
    /// The first buffer of that table, by which it is told from others.
    pub(super) owner: Buffer,
}

/// Whole minibatches, of which each array fits in one binding.
#[derive(Debug)]
pub(super) struct ExampleBlock {
    pub shape: BlockShape,
    pub buffers: Arrays<Buffer>,
    /// The block's buffers, bound together with each part of the table.
    pub bindings: Vec<BindGroup>,
}

/// What a block holds, from which the sizes of its arrays follow.
#[derive(Debug, Clone)]
pub(super) struct BlockShape {
    /// Which of the minibatches it has.
    pub extents: Range<usize>,
    /// Which of the examples it has.
    pub rows: Range<usize>,
    features: usize,
    /// Whether any feature's value is other than 1.
    has_values: bool,
    /// The number of words that the crosses take.
    pub cross_words: usize,
    pub spans_per_row: usize,
    /// Whether every feature is a linear term.
    pub is_whole: bool,
}

/// Something for each array of a block, under its name in `linear.wgsl`.
#[derive(Debug)]
pub(super) struct Arrays<T> {
    indices: T,
    values: T,
    plan: T,
    targets: T,
    pub results: T,
    pub largest: T,
}

impl DeviceExamples {
    /// Copies examples to the table's device, into the buffers of `spare` where those are large enough.
    pub(super) async fn upload(
        table: &Table,
        examples: &Examples,
        extents: &[Extent],
        spare: Option<Self>,
    ) -> Result<Self, Error> {
        let gpu = &table.gpu;
        let batch = examples.rows();
        let layout = table.crossing.layout(&[batch])?;
        let crosses = layout.crosses(|_| true);
        let most_terms = extents.iter().map(|extent| extent.most_terms).max().unwrap_or(0);
        // The lanes share an example's terms, but each of them passes by every cross.
        gpu.check_loop_length(
            layout.most_orders().saturating_mul(most_terms.into()).max(crosses.len() as u64),
        )?;

        // Each minibatch joins the last block if there is room in that.
        let mut shapes: Vec<BlockShape> = Vec::new();
        for (index, extent) in extents.iter().enumerate() {
            let alone = BlockShape {
                extents: index..index + 1,
                rows: extent.rows.clone(),
                features: batch.features_of(extent.rows.clone()).len(),
                has_values: extent.has_values,
                cross_words: crosses.len(),
                spans_per_row: layout.spans,
                is_whole: layout.is_whole,
            };
            alone.check_fits(gpu)?;
            match shapes.last_mut() {
                Some(last) if last.joined(&alone).check_fits(gpu).is_ok() => *last = last.joined(&alone),
                _ => shapes.push(alone),
            }
        }

        let mut spares = spare.into_iter().flat_map(|spare| spare.blocks);
        let fill = |shape: BlockShape| {
            let buffers = match spares.next() {
                Some(spare) => spare.buffers.grown_to(gpu, &shape.bytes()),
                None => Arrays::allocate(gpu, &shape.bytes()),
            };
            let features = batch.features_of(shape.rows.clone());
            gpu.write(&buffers.indices, 0, &batch.indices()[features.clone()]);
            if shape.has_values {
                gpu.write(&buffers.values, 0, &batch.values()[features]);
            }
            let mut spans = Vec::new();
            layout.write_spans(batch, shape.rows.clone(), &mut spans);
            buffers.write_rows(gpu, &crosses, &spans, &examples.targets()[shape.rows.clone()]);
            ExampleBlock::new(table, shape, buffers)
        };
        let blocks = gpu.allocate("the data", || shapes.into_iter().map(fill).collect()).await?;
        // Until a submission, what was written stays in the host's memory too.
        gpu.commands().submit()?;
        Ok(Self::new(table, blocks))
    }

    fn new(table: &Table, blocks: Vec<ExampleBlock>) -> Self {
        Self { blocks, owner: table.parts[0].cells.clone() }
    }
}

impl Table {
    /// Makes examples of rows that are on the device, for minibatches of `size`, without copying their features. Rows
    /// with no label are left out. The last minibatch in each binding's worth of rows may be short.
    pub async fn prepare(
        &self,
        learner: &Learner,
        batch: &DeviceBatch,
        size: usize,
    ) -> Result<Prepared<Self>, Error> {
        if !batch.is_on(&self.gpu) {
            return Err(Fault::Structure("the rows are on another `Gpu`").into());
        }
        let mut chunks = Vec::new();
        for rows in &batch.blocks {
            let mut builder = ExtentBuilder::new(learner, &batch.namespaces, size)?;
            let spans = add_labelled_rows(&mut builder, rows, &batch.namespaces)?;
            let ExtentBuilder { layout, targets, extents, .. } = builder;
            let crosses = layout.crosses(|_| true);
            // A zero is no term, but a thread's loop passes by it.
            let widest = rows.summaries.iter().map(|summary| summary.features()).max().unwrap_or(0);
            let all_terms = [&WHOLE_ROW, &crosses[..]].concat();
            self.gpu.check_loop_length(Layout::tries(&all_terms, &vec![widest; layout.spans]))?;

            let shape = BlockShape {
                extents: 0..extents.len(),
                rows: 0..targets.len(),
                // The features stay in the batch's buffers.
                features: 0,
                has_values: true,
                cross_words: crosses.len(),
                spans_per_row: layout.spans,
                is_whole: layout.is_whole,
            };
            shape.check_fits(&self.gpu)?;
            if targets.is_empty() {
                continue;
            }
            let fill = || {
                let own = Arrays::allocate(&self.gpu, &shape.bytes());
                let buffers = Arrays { indices: rows.indices.clone(), values: rows.values.clone(), ..own };
                buffers.write_rows(&self.gpu, &crosses, &spans, &targets);
                ExampleBlock::new(self, shape, buffers)
            };
            let block = self.gpu.allocate("the data", fill).await?;
            chunks.push(Chunk::new(DeviceExamples::new(self, vec![block]), extents));
        }
        Ok(chunks)
    }
}

/// Adds the rows that have a label to `builder`, and returns the start and end of each of their spans.
fn add_labelled_rows(
    builder: &mut ExtentBuilder,
    rows: &RowBlock,
    namespaces: &[u8],
) -> Result<Vec<[u32; 2]>, Error> {
    let mut spans = Vec::new();
    let mut row_spans = vec![[0; 2]; builder.layout.spans];
    let mut end = 0;
    for (summary, line) in rows.summaries.iter().zip(rows.rows.start as u64 + 1..) {
        let start = end;
        for (namespace, features) in namespaces.iter().zip(summary.features_per_namespace()) {
            row_spans[builder.layout.place(*namespace) as usize] = [end, end + features];
            end += features;
        }
        // The first span is the whole row.
        row_spans[0] = [start, end];
        if let Some(label) = summary.label {
            builder.add_row(label, summary.weight, summary.nonzeros_per_namespace(), line)?;
            spans.extend_from_slice(&row_spans);
        }
    }
    Ok(spans)
}

impl ExampleBlock {
    fn new(table: &Table, shape: BlockShape, buffers: Arrays<Buffer>) -> Self {
        let Arrays { indices, values, plan, targets, results, largest } = &buffers;
        let bind = |TablePart { cells, states, .. }: &TablePart| {
            table.kernels.module.bind_whole([indices, values, plan, targets, results, largest, cells, states])
        };
        Self { shape, bindings: table.parts.iter().map(bind).collect(), buffers }
    }
}

impl BlockShape {
    /// Returns the shape of this block with the next one appended.
    fn joined(&self, next: &Self) -> Self {
        Self {
            extents: self.extents.start..next.extents.end,
            rows: self.rows.start..next.rows.end,
            features: self.features + next.features,
            has_values: self.has_values || next.has_values,
            ..*self
        }
    }

    fn bytes(&self) -> Arrays<u64> {
        let features = self.features as u64;
        let rows = self.rows.len() as u64;
        Arrays {
            indices: 4 * features,
            values: if self.has_values { 4 * features } else { 0 },
            plan: 4 * self.cross_words as u64 + 8 * self.spans_per_row as u64 * rows,
            targets: size_of::<Target>() as u64 * rows,
            results: 16 * (rows + rows.div_ceil(SUMMED_ROWS as u64)),
            largest: 8 * self.extents.len() as u64,
        }
    }

    fn check_fits(&self, gpu: &Gpu) -> Result<(), Error> {
        let Arrays { indices, values, plan, targets, results, largest } = self.bytes();
        let most = indices.max(values).max(plan).max(targets).max(results).max(largest);
        gpu.check_fits("the data of one minibatch", most)
    }
}

impl Arrays<Buffer> {
    fn allocate(gpu: &Gpu, bytes: &Arrays<u64>) -> Self {
        Self {
            indices: gpu.buffer(bytes.indices),
            values: gpu.buffer(bytes.values),
            plan: gpu.buffer(bytes.plan),
            targets: gpu.buffer(bytes.targets),
            results: gpu.buffer(bytes.results),
            largest: gpu.buffer(bytes.largest),
        }
    }

    /// Replaces each buffer that is too small. The new one has room to spare, since later blocks are of much the
    /// same size.
    fn grown_to(self, gpu: &Gpu, bytes: &Arrays<u64>) -> Self {
        let grow = |buffer: Buffer, bytes: u64| {
            if buffer.size() >= bytes {
                buffer
            } else {
                gpu.buffer((bytes + bytes / 8).min(gpu.limits().binding_bytes))
            }
        };
        Self {
            indices: grow(self.indices, bytes.indices),
            values: grow(self.values, bytes.values),
            plan: grow(self.plan, bytes.plan),
            targets: grow(self.targets, bytes.targets),
            results: grow(self.results, bytes.results),
            largest: grow(self.largest, bytes.largest),
        }
    }

    fn write_rows(&self, gpu: &Gpu, crosses: &[u32], spans: &[[u32; 2]], targets: &[Target]) {
        gpu.write(&self.plan, 0, crosses);
        gpu.write(&self.plan, crosses.len(), spans.as_flattened());
        gpu.write(&self.targets, 0, targets);
    }
}

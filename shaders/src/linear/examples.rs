//! Examples on a device.

use std::ops::Range;

use leveret_core::minibatch::{Chunk, Examples, Extent, Layout, Outline, Prepared, Target};
use leveret_core::{Fault, Learner};
use wgpu::{BindGroup, Buffer};

use super::Table;
use crate::device::THREADS;
use crate::{DeviceBatch, Error, Gpu, GpuError};

/// The rows whose losses a workgroup of `total` sums.
pub(super) const SUMMED_ROWS: usize = 16 * THREADS;

/// Examples that a [`Table`] has loaded, and that no other can learn.
#[derive(Debug)]
pub struct DeviceExamples {
    pub(super) blocks: Vec<Block>,
    /// The table's, to tell it from others.
    pub(super) cells: Buffer,
}

/// Whole minibatches, of which each array fits in one binding.
#[derive(Debug)]
pub(super) struct Block {
    pub shape: Shape,
    /// As `linear.wgsl` binds them: indices, values, plan, goals, results and largest.
    pub buffers: [Buffer; 6],
    /// For each part of the table.
    pub bound: Vec<BindGroup>,
}

#[derive(Debug, Clone)]
pub(super) struct Shape {
    /// Which of the extents and the examples it has.
    pub extents: Range<usize>,
    pub rows: Range<usize>,
    pub features: usize,
    pub has_values: bool,
    /// The words that the crosses take.
    pub crosses: usize,
    pub spans: usize,
    pub is_whole: bool,
}

impl Shape {
    pub fn bytes(&self) -> [u64; 6] {
        let (features, rows) = (self.features as u64, self.rows.len() as u64);
        [
            4 * features,
            if self.has_values { 4 * features } else { 0 },
            4 * self.crosses as u64 + 8 * self.spans as u64 * rows,
            16 * rows,
            16 * (rows + rows.div_ceil(SUMMED_ROWS as u64)),
            8 * self.extents.len() as u64,
        ]
    }

    pub fn check_fits(&self, gpu: &Gpu) -> Result<(), Error> {
        self.bytes().into_iter().try_for_each(|bytes| gpu.check_fits("the data of one minibatch", bytes))
    }
}

impl DeviceExamples {
    pub(super) async fn upload(
        table: &Table,
        (examples, extents): (&Examples, &[Extent]),
        spare: Option<Self>,
    ) -> Result<Self, Error> {
        let (gpu, batch) = (&table.gpu, examples.rows());
        let layout = table.crossing.layout(&[batch])?;
        check_examples(gpu, &layout, extents)?;
        let crosses = layout.crosses(|_| true);
        let mut shapes: Vec<Shape> = Vec::new();
        for (at, Extent { rows, has_values, .. }) in extents.iter().enumerate() {
            let alone = Shape {
                extents: at..at + 1,
                rows: rows.clone(),
                features: batch.features_of(rows.clone()).len(),
                has_values: *has_values,
                crosses: crosses.len(),
                spans: layout.spans,
                is_whole: layout.is_whole,
            };
            alone.check_fits(gpu)?;
            let joined = shapes.last().map(|last| Shape {
                extents: last.extents.start..at + 1,
                rows: last.rows.start..rows.end,
                features: last.features + alone.features,
                has_values: last.has_values || alone.has_values,
                ..*last
            });
            let joined = joined.filter(|joined| joined.check_fits(gpu).is_ok());
            shapes.truncate(shapes.len() - usize::from(joined.is_some()));
            shapes.push(joined.unwrap_or(alone));
        }

        let mut spares = spare.into_iter().flat_map(|spare| spare.blocks);
        let fill = |shape: Shape| {
            let block = Block::new(table, shape, spares.next().map(|spare| spare.buffers));
            let ([indices, values, ..], rows) = (&block.buffers, block.shape.rows.clone());
            let (features, mut spans) = (batch.features_of(rows.clone()), Vec::new());
            layout.write_spans(batch, rows.clone(), &mut spans);
            gpu.write(indices, 0, &batch.indices()[features.clone()]);
            gpu.write(values, 0, if block.shape.has_values { &batch.values()[features] } else { &[] });
            block.write_rows(gpu, (&crosses, &spans), &examples.targets()[rows]);
            block
        };
        let blocks = gpu.allocate("the data", || shapes.into_iter().map(fill).collect()).await?;
        // Until a submission, what was written stays in the host's memory too.
        gpu.commands().submit()?;
        Ok(Self { blocks, cells: table.parts[0].cells.clone() })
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
            return Err(Fault::Structure("the rows are on another `Gpu`").at(1).into());
        }
        let mut chunks = Vec::new();
        for rows in &batch.blocks {
            let (mut outline, mut spans, mut end) =
                (Outline::new(learner, &batch.namespaces, size)?, Vec::new(), 0);
            let mut row = vec![[0; 2]; outline.layout.spans];
            for (summary, line) in rows.summaries().zip(rows.rows.start as u64 + 1..) {
                let start = end;
                for (namespace, [features, _]) in batch.namespaces.iter().zip(summary.sizes) {
                    row[outline.layout.place(*namespace) as usize] = [end, end + features];
                    end += features;
                }
                row[0] = [start, end];
                if let Some(label) = summary.label {
                    outline.add(
                        [label, summary.weight],
                        summary.sizes.iter().map(|[_, nonzero]| *nonzero),
                        line,
                    )?;
                    spans.extend_from_slice(&row);
                }
            }
            let Outline { layout, targets, extents, .. } = outline;
            let (crosses, is_whole) = (layout.crosses(|_| true), layout.is_whole);
            // Zeros are no terms, but they are walked.
            let widths = rows.summaries().map(|summary| summary.features());
            check_walk(
                &self.gpu,
                Layout::tries(
                    &[&[1, 0], &crosses[..]].concat(),
                    &vec![widths.max().unwrap_or(0); layout.spans],
                ),
            )?;
            let (all, (rows, features)) =
                (0..extents.len(), (0..targets.len(), [&rows.indices, &rows.values]));
            let shape = Shape {
                extents: all,
                rows,
                features: 0,
                has_values: true,
                crosses: crosses.len(),
                spans: layout.spans,
                is_whole,
            };
            shape.check_fits(&self.gpu)?;
            let fill = || {
                let bytes = shape.bytes();
                let buffers = std::array::from_fn(|at| {
                    features.get(at).map_or_else(|| self.gpu.buffer(bytes[at]), |it| (*it).clone())
                });
                let block = Block::new(self, shape, Some(buffers));
                block.write_rows(&self.gpu, (&crosses, &spans), &targets);
                block
            };
            if !targets.is_empty() {
                let blocks = vec![self.gpu.allocate("the data", fill).await?];
                chunks
                    .push(Chunk::new(DeviceExamples { blocks, cells: self.parts[0].cells.clone() }, extents));
            }
        }
        Ok(chunks)
    }
}

impl Block {
    fn write_rows(&self, gpu: &Gpu, (crosses, spans): (&[u32], &[[u32; 2]]), targets: &[Target]) {
        let [_, _, plan, goals, ..] = &self.buffers;
        gpu.write(plan, 0, crosses);
        gpu.write(plan, crosses.len(), spans.as_flattened());
        gpu.write(goals, 0, targets);
    }

    /// Its buffers are yet to be filled.
    pub fn new(table: &Table, shape: Shape, spare: Option<[Buffer; 6]>) -> Self {
        let (gpu, bytes) = (&table.gpu, shape.bytes());
        let buffers: [Buffer; 6] = std::array::from_fn(|at| match &spare {
            Some(spare) if spare[at].size() >= bytes[at] => spare[at].clone(),
            // With room for the next ones, which are of much the same size.
            Some(_) => gpu.buffer((bytes[at] + bytes[at] / 8).min(gpu.limits().binding_bytes)),
            None => gpu.buffer(bytes[at]),
        });
        let bind = |part: &super::Part| {
            table
                .kernels
                .module
                .bind(buffers.iter().chain([&part.cells, &part.states]).map(Buffer::as_entire_binding))
        };
        Self { shape, bound: table.parts.iter().map(bind).collect(), buffers }
    }
}

fn check_examples(gpu: &Gpu, layout: &Layout, extents: &[Extent]) -> Result<(), Error> {
    let most_terms = extents.iter().map(|extent| extent.most_terms).max().unwrap_or(0);
    // The lanes share an example's terms, but each of them passes by every cross.
    check_walk(
        gpu,
        layout.most_orders().saturating_mul(most_terms.into()).max(layout.crosses(|_| true).len() as u64),
    )
}

/// Refuses a row that would take a thread more turns of a loop than it can count.
pub(crate) fn check_walk(gpu: &Gpu, turns: u64) -> Result<(), Error> {
    // Mesa's software driver silently ends a thread's loops after 65,535 turns in all.
    let limit = if gpu.adapter().is_software { 1 << 13 } else { 1 << 31 };
    if turns > limit {
        Err(GpuError::TooLarge { what: "the number of terms in one row", limit }.into())
    } else {
        Ok(())
    }
}

//! Examples on a device.

use std::ops::Range;

use leveret_core::minibatch::{Examples, Extent, Layout};
use wgpu::{BindGroup, Buffer};

use super::Table;
use crate::device::THREADS;
use crate::{Error, Gpu};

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
        check_walk(gpu, &layout, extents.iter().map(|extent| extent.most_terms).max().unwrap_or(0))?;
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
            let ([indices, values, plan, goals, ..], rows) = (&block.buffers, block.shape.rows.clone());
            let (features, mut spans) = (batch.features_of(rows.clone()), Vec::new());
            layout.write_spans(batch, rows.clone(), &mut spans);
            gpu.write(indices, 0, &batch.indices()[features.clone()]);
            gpu.write(values, 0, if block.shape.has_values { &batch.values()[features] } else { &[] });
            gpu.write(plan, 0, &crosses);
            gpu.write(plan, crosses.len(), spans.as_flattened());
            gpu.write(goals, 0, &examples.targets()[rows]);
            block
        };
        let blocks = gpu.allocate("the data", || shapes.into_iter().map(fill).collect()).await?;
        // Until a submission, what was written stays in the host's memory too.
        gpu.commands().submit()?;
        Ok(Self { blocks, cells: table.parts[0].cells.clone() })
    }
}

impl Block {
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

/// Refuses examples whose crosses `crosses.wgsl` could not count through.
pub(crate) fn check_walk(gpu: &Gpu, layout: &Layout, most_terms: u32) -> Result<(), Error> {
    // Mesa's software driver silently ends a thread's loops after 65,535 turns in all.
    let limit = if gpu.adapter().is_software { 1 << 14 } else { 1 << 31 };
    match layout.most_orders().saturating_mul(most_terms.into()) {
        tried if tried > limit => Err(Error::TooLarge { what: "the number of one example's terms", limit }),
        _ => Ok(()),
    }
}

//! A net's rows, on the device if there is room for them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use leveret_core::net::Samples;
use leveret_core::{Error, GpuError};
use wgpu::{BindGroup, Buffer};

use crate::Gpu;
use crate::device::{Commands, Kernel, Module, THREADS};

/// The constants of a dispatch, which `gather.wgsl` documents.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    picked: u32,
    width: u32,
    first_row: u32,
    rows: u32,
}

/// The kernel that puts picked rows side by side in `records`, each as its inputs, its targets and its weight.
#[derive(Debug)]
pub(super) struct Gatherer {
    gpu: Gpu,
    module: Module,
    kernel: Kernel,
    /// The floats in a record.
    width: usize,
    picks: Buffer,
    pub records: Buffer,
    /// The bytes of rows that may still be kept on the device.
    room: u64,
}

/// A table of rows to gather from.
#[derive(Debug, Clone)]
pub(super) struct DeviceRows<'a> {
    samples: &'a Samples,
    /// The table's copy on the device. If it is empty, each batch comes from the host.
    parts: Vec<RowsPart>,
}

/// As many rows as fit in one binding.
#[derive(Debug, Clone)]
struct RowsPart {
    rows: Range<usize>,
    bindings: BindGroup,
}

impl Gatherer {
    /// Makes room for `most_rows` at a time, of `width` floats each.
    pub async fn new(gpu: &Gpu, most_rows: usize, width: usize) -> Result<Self, Error> {
        let records =
            gpu.checked_buffer("the data of one batch", 4 * most_rows as u64 * width as u64).await?;
        let picks = gpu.checked_buffer("the data of one batch", 4 * most_rows as u64).await?;
        let module = Module::new(gpu, wgsl!("gather"));
        let kernel = module.kernel("gather");
        Ok(Self {
            gpu: gpu.clone(),
            module,
            kernel,
            width,
            picks,
            records,
            room: gpu.limits().resident_bytes,
        })
    }

    /// Copies the samples to the device, if they may stay there and it has the memory.
    pub async fn keep<'a>(&mut self, samples: &'a Samples) -> Result<DeviceRows<'a>, Error> {
        let bytes = 4 * samples.len() as u64 * self.width as u64;
        if bytes <= self.room {
            match self.upload(samples).await {
                Ok(parts) => {
                    self.room -= bytes;
                    return Ok(DeviceRows { samples, parts });
                }
                Err(Error::Gpu(GpuError::OutOfMemory(_))) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(DeviceRows { samples, parts: Vec::new() })
    }

    /// Fills `records` with these `rows`, which the table must have.
    pub fn gather(&self, commands: &mut Commands, table: &DeviceRows, rows: &[u32]) {
        if table.parts.is_empty() {
            let mut records = Vec::with_capacity(rows.len() * self.width);
            for &row in rows {
                table.samples.write_record(row, &mut records);
            }
            return self.gpu.write(&self.records, 0, &records);
        }
        self.gpu.write(&self.picks, 0, rows);
        for part in &table.parts {
            let params = Params {
                picked: rows.len() as u32,
                width: self.width as u32,
                first_row: part.rows.start as u32,
                rows: part.rows.len() as u32,
            };
            commands.dispatch(
                &self.kernel,
                &part.bindings,
                &params,
                (rows.len() * self.width).div_ceil(THREADS),
            );
        }
    }

    async fn upload(&self, samples: &Samples) -> Result<Vec<RowsPart>, Error> {
        /// The host holds a second copy of this many bytes at a time.
        const PIECE_BYTES: u64 = 16 << 20;
        let gpu = &self.gpu;
        let row_bytes = 4 * self.width as u64;
        let rows_per_part = (gpu.limits().binding_bytes / row_bytes).max(1) as usize;
        let rows_per_piece = (PIECE_BYTES / row_bytes).max(1) as usize;
        let mut parts = Vec::new();
        let mut records = Vec::new();
        for rows in crate::split(0..samples.len(), rows_per_part) {
            let table = gpu.allocate("the rows", || gpu.buffer(row_bytes * rows.len() as u64)).await?;
            for piece in crate::split(rows.clone(), rows_per_piece) {
                records.clear();
                for row in piece.clone() {
                    samples.write_record(row as u32, &mut records);
                }
                gpu.write(&table, (piece.start - rows.start) * self.width, &records);
                gpu.finish().await?;
            }
            parts.push(RowsPart {
                rows,
                bindings: self.module.bind_whole([&table, &self.picks, &self.records]),
            });
        }
        Ok(parts)
    }
}

impl DeviceRows<'_> {
    /// Returns whether the table has all these rows.
    pub fn has(&self, rows: &[u32]) -> bool {
        rows.iter().max().is_none_or(|last| (*last as usize) < self.samples.len())
    }
}

//! A net's rows, on the device if there is room for them.

use std::ops::Range;

use leveret_core::net::Samples;
use wgpu::{BindGroup, Buffer};

use crate::device::{Commands, Kernel, Module, THREADS};
use crate::{Error, Gpu, GpuError};

/// Puts picked rows side by side in `records`, each as its inputs, its targets and its weight.
#[derive(Debug)]
pub(super) struct Picker {
    gpu: Gpu,
    module: Module,
    kernel: Kernel,
    width: usize,
    picks: Buffer,
    pub records: Buffer,
    /// The bytes of rows that may still be kept.
    room: u64,
}

/// A table of rows.
#[derive(Debug, Clone)]
pub(super) struct Rows<'a> {
    samples: &'a Samples,
    /// Without any, each batch comes from the host.
    parts: Vec<(Range<usize>, BindGroup)>,
}

impl Picker {
    /// For at most `slice` rows at a time, of `width` floats each.
    pub async fn new(gpu: &Gpu, slice: usize, width: usize) -> Result<Self, Error> {
        let (module, bytes) = (Module::new(gpu, wgsl!("gather")), 4 * slice as u64);
        gpu.check_fits("the data of one batch", bytes * width as u64)?;
        let [picks, records] =
            gpu.allocate("a batch", || [bytes, bytes * width as u64].map(|bytes| gpu.buffer(bytes))).await?;
        let (kernel, room) = (module.kernel("gather"), gpu.limits().resident_bytes);
        Ok(Self { gpu: gpu.clone(), module, kernel, width, picks, records, room })
    }

    pub async fn keep<'a>(&mut self, samples: &'a Samples) -> Result<Rows<'a>, Error> {
        let parts = match self.room.checked_sub(4 * samples.len() as u64 * self.width as u64) {
            Some(room) => self.upload(samples).await.inspect(|_| self.room = room),
            None => Ok(Vec::new()),
        };
        match parts {
            Err(Error::Gpu(GpuError::OutOfMemory(_))) => Ok(Rows { samples, parts: Vec::new() }),
            parts => Ok(Rows { samples, parts: parts? }),
        }
    }

    /// The rows must be among those of the table.
    pub fn pick(&self, commands: &mut Commands, table: &Rows, rows: &[u32]) {
        if table.parts.is_empty() {
            let mut records = Vec::with_capacity(rows.len() * self.width);
            rows.iter().for_each(|row| table.samples.write_record(*row as usize, &mut records));
            return self.gpu.write(&self.records, 0, &records);
        }
        self.gpu.write(&self.picks, 0, rows);
        for (part, buffers) in &table.parts {
            let params = [rows.len(), self.width, part.start, part.len()].map(|number| number as u32);
            commands.dispatch(&self.kernel, buffers, &params, (rows.len() * self.width).div_ceil(THREADS));
        }
    }

    async fn upload(&self, samples: &Samples) -> Result<Vec<(Range<usize>, BindGroup)>, Error> {
        let (gpu, row_bytes) = (&self.gpu, 4 * self.width as u64);
        let [most, piece] =
            [gpu.limits().binding_bytes, 16 << 20].map(|bytes| (bytes / row_bytes).max(1) as usize);
        let (mut parts, mut records) = (Vec::new(), Vec::new());
        for start in (0..samples.len()).step_by(most) {
            let rows = start..samples.len().min(start + most);
            let table = gpu.allocate("the rows", || gpu.buffer(row_bytes * rows.len() as u64)).await?;
            for first in rows.clone().step_by(piece) {
                records.clear();
                (first..rows.end.min(first + piece)).for_each(|row| samples.write_record(row, &mut records));
                gpu.write(&table, (first - start) * self.width, &records);
                gpu.finish().await?;
            }
            parts.push((rows, self.module.bind_whole([&table, &self.picks, &self.records])));
        }
        Ok(parts)
    }
}

impl Rows<'_> {
    pub fn has(&self, rows: &[u32]) -> bool {
        rows.iter().max().is_none_or(|last| (*last as usize) < self.samples.len())
    }
}

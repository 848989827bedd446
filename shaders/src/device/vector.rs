//! Floats on a device, of any number.

use leveret_core::Fault;
use leveret_core::dense::check_lengths;
use wgpu::{BindingResource, Buffer, BufferUsages};

use super::{Gpu, THREADS};
use crate::Error;

/// A vector of `f32` on a device. One that is larger than a binding is kept and worked on in parts.
#[derive(Debug, Clone)]
pub struct Vector {
    gpu: Gpu,
    len: usize,
    parts: Vec<Part>,
}

#[derive(Debug, Clone)]
pub(crate) struct Part {
    buffer: Buffer,
    /// In bytes.
    offset: u64,
    pub len: usize,
}

impl Vector {
    /// All 0.
    pub async fn zeros(gpu: &Gpu, len: usize) -> Result<Self, Error> {
        Self::in_parts(gpu, len, Self::part_len(gpu)).await
    }

    /// A copy of `values`.
    pub async fn upload(gpu: &Gpu, values: &[f32]) -> Result<Self, Error> {
        let vector = Self::zeros(gpu, values.len()).await?;
        vector.write(values).map(|()| vector)
    }

    /// The first `len` floats of a buffer of the caller's, which is not copied. It needs `STORAGE`, for
    /// [`Self::read`] `COPY_SRC`, and for [`Self::write`] `COPY_DST`. Its size must reach a multiple of 16 bytes.
    pub fn from_buffer(gpu: &Gpu, buffer: &Buffer, len: usize) -> Result<Self, Error> {
        check_usage(buffer, BufferUsages::STORAGE)?;
        if buffer.size() / 16 < len.div_ceil(4) as u64 {
            return Err(Fault::Structure("the buffer is shorter than the vector, rounded up to 16 bytes")
                .at(1)
                .into());
        }
        let most = Self::part_len(gpu);
        let part = |start: usize| Part {
            buffer: buffer.clone(),
            offset: 4 * start as u64,
            len: most.min(len - start),
        };
        Ok(Self { gpu: gpu.clone(), len, parts: (0..len).step_by(most).map(part).collect() })
    }

    /// How many floats it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Replaces them all.
    pub fn write(&self, mut values: &[f32]) -> Result<(), Error> {
        check_lengths(self.len, &[values.len()])?;
        for part in &self.parts {
            check_usage(&part.buffer, BufferUsages::COPY_DST)?;
            self.gpu.write(&part.buffer, part.offset as usize / 4, &values[..part.len]);
            values = &values[part.len..];
        }
        self.gpu.commands().submit()
    }

    /// Waits for the work so far, and brings them to the host.
    pub async fn read(&self) -> Result<Vec<f32>, Error> {
        let mut values = Vec::with_capacity(self.len);
        for part in &self.parts {
            check_usage(&part.buffer, BufferUsages::COPY_SRC)?;
            let bytes = part.offset..part.offset + 4 * part.len as u64;
            values.extend(self.gpu.commands().download(&part.buffer, bytes)?.read::<f32>().await?);
        }
        Ok(values)
    }

    pub(crate) async fn in_parts(gpu: &Gpu, len: usize, most: usize) -> Result<Self, Error> {
        let part = |start: usize| {
            let len = most.min(len - start);
            Part { buffer: gpu.buffer(4 * len as u64), offset: 0, len }
        };
        let parts = gpu.allocate("a vector", || (0..len).step_by(most).map(part).collect()).await?;
        Ok(Self { gpu: gpu.clone(), len, parts })
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Refuses vectors that a kernel could not take together with this one, which it writes.
    pub(crate) fn check_beside(&self, others: &[&Self]) -> Result<(), Error> {
        for other in others {
            check_lengths(self.len, &[other.len])?;
            let mut pairs = self.parts.iter().zip(&other.parts);
            if self.gpu.device != other.gpu.device
                || pairs.any(|(a, b)| a.len != b.len || a.buffer == b.buffer)
            {
                return Err(Fault::Structure("the vectors must be in separate buffers of one `Gpu`")
                    .at(1)
                    .into());
            }
        }
        Ok(())
    }

    fn part_len(gpu: &Gpu) -> usize {
        (gpu.limits.binding_bytes / 4) as usize
    }
}

impl Part {
    pub fn binding(&self) -> BindingResource<'_> {
        let size = wgpu::BufferSize::new(16 * self.len.div_ceil(4) as u64);
        BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset: self.offset, size })
    }

    /// For a kernel that gives each thread four floats.
    pub fn groups(&self) -> usize {
        self.len.div_ceil(4 * THREADS)
    }
}

pub(crate) fn check_usage(buffer: &Buffer, usage: BufferUsages) -> Result<(), Error> {
    let lacks = || {
        Fault::Field { field: "usage".into(), expected: "a superset of what the call documents" }.at(1).into()
    };
    buffer.usage().contains(usage).then_some(()).ok_or_else(lacks)
}

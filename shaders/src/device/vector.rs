//! Floats on a device, of any number.

use leveret_core::dense::check_lengths;
use leveret_core::{Error, Fault};
use wgpu::{BindingResource, Buffer, BufferUsages};

use super::{Gpu, THREADS};

/// A vector of `f32` on a device. One that is larger than a binding is kept and worked on in parts.
#[derive(Debug, Clone)]
pub struct Vector {
    gpu: Gpu,
    len: usize,
    parts: Vec<VectorPart>,
}

/// As many floats of a vector as fit in one binding.
#[derive(Debug, Clone)]
pub(crate) struct VectorPart {
    buffer: Buffer,
    /// The byte at which the part starts in its buffer.
    offset: u64,
    pub len: usize,
}

impl Vector {
    /// Makes a vector of zeros.
    pub async fn zeros(gpu: &Gpu, len: usize) -> Result<Self, Error> {
        Self::in_parts(gpu, len, Self::part_len(gpu)).await
    }

    /// Copies `values` to the device.
    pub async fn upload(gpu: &Gpu, values: &[f32]) -> Result<Self, Error> {
        let vector = Self::zeros(gpu, values.len()).await?;
        vector.write(values)?;
        Ok(vector)
    }

    /// Takes the first `len` floats of a buffer of the caller's, which is not copied. It needs `STORAGE`, for
    /// [`Self::read`] `COPY_SRC`, and for [`Self::write`] `COPY_DST`. Its size must reach a multiple of 16 bytes.
    pub fn from_buffer(gpu: &Gpu, buffer: &Buffer, len: usize) -> Result<Self, Error> {
        check_usage(buffer, BufferUsages::STORAGE)?;
        if buffer.size() / 16 < len.div_ceil(4) as u64 {
            return Err(
                Fault::Structure("the buffer is shorter than the vector, rounded up to 16 bytes").into()
            );
        }
        let parts = crate::split(0..len, Self::part_len(gpu)).map(|floats| VectorPart {
            buffer: buffer.clone(),
            offset: 4 * floats.start as u64,
            len: floats.len(),
        });
        Ok(Self { gpu: gpu.clone(), len, parts: parts.collect() })
    }

    /// Returns the number of floats.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether there is no float.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Replaces all the floats.
    pub fn write(&self, mut values: &[f32]) -> Result<(), Error> {
        check_lengths(self.len, &[values.len()])?;
        for part in &self.parts {
            check_usage(&part.buffer, BufferUsages::COPY_DST)?;
            self.gpu.write(&part.buffer, part.offset as usize / 4, &values[..part.len]);
            values = &values[part.len..];
        }
        self.gpu.commands().submit()
    }

    /// Waits for the work so far, and brings the floats to the host.
    pub async fn read(&self) -> Result<Vec<f32>, Error> {
        let mut values = Vec::with_capacity(self.len);
        for part in &self.parts {
            check_usage(&part.buffer, BufferUsages::COPY_SRC)?;
            let bytes = part.offset..part.offset + 4 * part.len as u64;
            values.extend(self.gpu.commands().download(&part.buffer, bytes)?.read::<f32>().await?);
        }
        Ok(values)
    }

    /// Makes a vector of zeros, in parts of `part_len` floats.
    pub(crate) async fn in_parts(gpu: &Gpu, len: usize, part_len: usize) -> Result<Self, Error> {
        let parts = crate::split(0..len, part_len).map(|floats| VectorPart {
            buffer: gpu.buffer(4 * floats.len() as u64),
            offset: 0,
            len: floats.len(),
        });
        let parts = gpu.allocate("a vector", || parts.collect()).await?;
        Ok(Self { gpu: gpu.clone(), len, parts })
    }

    pub(crate) fn parts(&self) -> &[VectorPart] {
        &self.parts
    }

    /// Refuses a vector that a kernel could not take together with this one, which it writes.
    pub(crate) fn check_beside(&self, other: &Self) -> Result<(), Error> {
        check_lengths(self.len, &[other.len])?;
        let mut pairs = self.parts.iter().zip(&other.parts);
        let parts_clash = pairs.any(|(own, other)| own.len != other.len || own.buffer == other.buffer);
        if self.gpu.device != other.gpu.device || parts_clash {
            return Err(Fault::Structure("the vectors must be in separate buffers of one `Gpu`").into());
        }
        Ok(())
    }

    fn part_len(gpu: &Gpu) -> usize {
        (gpu.limits.binding_bytes / 4) as usize
    }
}

impl VectorPart {
    pub fn binding(&self) -> BindingResource<'_> {
        let size = wgpu::BufferSize::new(16 * self.len.div_ceil(4) as u64);
        BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset: self.offset, size })
    }

    /// Returns the workgroups for a kernel that gives each thread four floats.
    pub fn groups(&self) -> usize {
        self.len.div_ceil(4 * THREADS)
    }
}

/// Refuses a buffer of the caller's that was not made for this `usage`.
pub(crate) fn check_usage(buffer: &Buffer, usage: BufferUsages) -> Result<(), Error> {
    if !buffer.usage().contains(usage) {
        return Err(Fault::Field {
            field: "usage".into(),
            expected: "a superset of what the call documents",
        }
        .into());
    }
    Ok(())
}

//! Zeroed, aligned memory for a table.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// Floats that start at a cache line.
///
/// Asking the allocator for alignment would make it write every zero, and so touch every page. This takes
/// more than it needs instead, and starts further in.
#[derive(Debug, Clone)]
pub(crate) struct AlignedFloats {
    buffer: Vec<f32>,
    start: usize,
}

impl AlignedFloats {
    /// A list of `len` zeros, or `None` if there is not enough memory.
    pub fn zeros(len: usize) -> Option<Self> {
        const CACHE_LINE: usize = 64;
        let mut buffer: Vec<f32> = bytemuck::try_zeroed_vec(len.checked_add(CACHE_LINE)?).ok()?;
        let start = buffer.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        buffer.truncate(start + len);
        Some(Self { buffer, start })
    }
}

impl Deref for AlignedFloats {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.buffer[self.start..]
    }
}

impl DerefMut for AlignedFloats {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.buffer[self.start..]
    }
}

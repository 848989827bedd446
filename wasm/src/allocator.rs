//! An allocator that is a kilobyte smaller than the standard one, and leaves fresh pages untouched.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_size;

const PAGE: usize = 1 << 16;
/// Far more than a block's header, or a pool's.
const EDGE: usize = 1 << 10;

#[global_allocator]
static ALLOCATOR: Lazy = Lazy(rlsf::SmallGlobalTlsf::new());

struct Lazy(rlsf::SmallGlobalTlsf);

// SAFETY: every block is the inner allocator's, under the caller's own promises.
unsafe impl GlobalAlloc for Lazy {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { self.0.dealloc(block, layout) }
    }

    /// Clearing a table would make the system supply all of it at once: 140 ms and 200 MB under `-b 24`.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let (fresh, size) = (memory_size(0).saturating_mul(PAGE), layout.size());
        // SAFETY: both ranges are inside the block. What lies between them is memory that has just been grown, which
        // starts as zeros, and in which TLSF has written only at the edges of the pool and of the block.
        unsafe {
            let block = self.alloc(layout);
            if !block.is_null() {
                let (head, tail) = (size.min(fresh.saturating_sub(block.addr()) + EDGE), size.min(EDGE));
                block.write_bytes(0, head);
                block.add(size - tail).write_bytes(0, tail);
            }
            block
        }
    }
}

//! An allocator that leaves fresh pages untouched, so that a weight table takes memory only as its weights are used.
//!
//! The standard allocator clears every zeroed block, which makes the system supply all of it at once. With that one, a
//! new learner under `-b 24` takes 202 MB and 97 ms in Node. With this one it takes 1 MB and 10 ms.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_size;

const PAGE: usize = 1 << 16;
/// How many bytes at each end of fresh memory are cleared all the same. It is far more than a block's or a pool's header.
const EDGE: usize = 1 << 10;

#[global_allocator]
static ALLOCATOR: LazyZeroing = LazyZeroing(rlsf::SmallGlobalTlsf::new());

struct LazyZeroing(rlsf::SmallGlobalTlsf);

// SAFETY: every block is the inner allocator's, under the caller's own promises.
unsafe impl GlobalAlloc for LazyZeroing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { self.0.dealloc(block, layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let fresh_start = memory_size(0).saturating_mul(PAGE);
        let size = layout.size();
        // SAFETY: both ranges are inside the block. What lies between them is memory that has just been grown, which
        // starts as zeros, and in which TLSF has written only at the edges of the pool and of the block.
        unsafe {
            let block = self.alloc(layout);
            if !block.is_null() {
                let head = size.min(fresh_start.saturating_sub(block.addr()) + EDGE);
                let tail = size.min(EDGE);
                block.write_bytes(0, head);
                block.add(size - tail).write_bytes(0, tail);
            }
            block
        }
    }
}

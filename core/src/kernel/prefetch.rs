//! A hint to load memory early.

/// Starts loading `item` into the cache, on processors where stable Rust can ask for that.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unsafe_code, unused_unsafe)]
    // SAFETY: the target has SSE, and a prefetch neither faults nor changes anything that a program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(item).cast());
    }
    let _ = item;
}

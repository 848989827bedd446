//! Locks, memory advice, and what the machine offers.

pub(crate) mod huge_pages;
pub(crate) mod memory;
pub(crate) mod sync;
#[cfg(any(feature = "connect", feature = "store"))]
pub(crate) mod tls;

use leveret_core::Level;

/// The best instruction set that this processor has. All of them give the same results.
pub fn best_level() -> Level {
    Level::new()
}

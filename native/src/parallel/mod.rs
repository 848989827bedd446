//! Jobs of map, reduce and update, and the collectives that they run on.

mod threads;

pub use leveret_core::parallel::*;
pub use threads::Threads;

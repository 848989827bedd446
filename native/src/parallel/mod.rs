//! Jobs of map, reduce and update, and the collectives that they run on.
//!
//! A [`Job`] runs unchanged, and gives the same bits, on [`Threads`] and on a [`Cluster`] of processes that are
//! joined by [`Sockets`] or, with the feature `mpi`, by MPI. `examples/kmeans.rs` is a whole job.

mod cluster;
#[cfg(feature = "mpi")]
mod mpi;
mod sockets;
mod threads;
mod watch;

pub use cluster::Cluster;
pub use leveret_core::parallel::*;
pub use sockets::{Coordinator, Sockets, Trust};
pub use threads::Threads;
#[cfg(fuzzing)]
pub use {cluster::Idle, cluster::Links, watch::Note};

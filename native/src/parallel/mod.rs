//! Jobs of map, reduce and update, and the collectives that they run on.
//!
//! A [`Job`] runs unchanged, and gives the same bits, on [`Threads`] and on a [`Cluster`] of processes that are
//! joined by [`Sockets`] or, with the feature `mpi`, by MPI. `examples/kmeans.rs` is a whole job.

mod cluster;
mod detector;
mod links;
mod lockstep;
#[cfg(feature = "mpi")]
mod mpi;
mod rounds;
mod sockets;
mod threads;

pub use cluster::Cluster;
pub use leveret_core::parallel::{
    Chunking, Codec, Collective, Job, JobBuilder, JobError, Next, OneThread, Partition, Progress, Raw, Serde,
    Setup, Slices, Whole,
};
#[cfg(fuzzing)]
pub use links::{Idle, Links, Note};
pub(crate) use lockstep::Lockstep;
pub use sockets::{Coordinator, Sockets, Trust};
pub use threads::Threads;

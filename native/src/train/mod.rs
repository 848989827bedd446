//! Training from files and datasets.

pub mod minibatch;
pub(crate) mod online;
pub mod replicas;

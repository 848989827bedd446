//! What can go wrong in a parallel job, apart from the errors of its own functions.

use alloc::string::String;

use serde::{Deserialize, Serialize};

/// Why the engine ended a job. Nodes are numbered from 0.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum JobError {
    #[error("the job has no {0}")]
    Incomplete(String),
    #[error("the job has {mappers} mappers, and {nodes} nodes to run them")]
    Size { mappers: usize, nodes: usize },
    #[error("a thread could not be started: {0}")]
    Thread(String),
    /// What [`Progress::check`](crate::parallel::Progress::check) says to the other mappers once one has failed. The job ends with that one's error.
    #[error("another mapper has failed")]
    Stopped,
    #[error("node {node} is lost: {cause}")]
    Lost { node: usize, cause: String },
    #[error("node {node} failed: {cause}")]
    Failed { node: usize, cause: String },
    #[error("node {node} does not run the same job as node {other}: {difference}")]
    Mismatch { node: usize, other: usize, difference: String },
    #[error("the job cannot start: {0}")]
    Start(String),
}

//! Several learners that share the data and are averaged as they go: on threads, or on the nodes of a cluster.
//!
//! Over the same partition, threads, sockets and MPI give the same model, byte for byte. `docs/clusters.md` is the
//! guide.

mod averaging;
mod bfgs;
mod checkpoint;
mod dispatcher;
mod input;
mod node;
mod predictions;
mod replica;
mod threaded;
mod threads;

use std::sync::Mutex;

pub use leveret_core::bfgs::Bfgs;
use leveret_core::{Callback, Error, Training};

pub use node::{Node, Transport};
pub use threaded::{Pending, ThreadedLearner};
pub use threads::{Distribute, Replicas};

use super::options::FitOptions;
use super::source::DataSource;
use crate::learner::Learner;
use crate::parallel::Collective;
use crate::util::sync::lock;
use checkpoint::Checkpoints;
use replica::Replica;

/// The most bytes in a replica's summary, which has a few numbers for each of up to a million classes.
const LARGEST_SUMMARY: usize = 128 << 20;

/// Learns online on a thread for each replica, and leaves their average in `learner`. It is short for
/// [`Learner::fit`] with [`FitOptions::with_replicas`].
pub fn train_replicas<'a>(
    learner: &mut Learner,
    source: impl Into<DataSource<'a>>,
    replicas: Replicas,
    callback: &mut (impl Callback + Send),
) -> Result<Training, Error> {
    learner.fit(source, &FitOptions::default().with_replicas(replicas), callback)
}

/// Learns this node's data online, and leaves the average of all nodes in `learner`. It is short for
/// [`Learner::fit`] with [`FitOptions::on_node`].
pub fn train_node<'a>(
    learner: &mut Learner,
    source: impl Into<DataSource<'a>>,
    node: &Node,
    callback: &mut (impl Callback + Send),
) -> Result<Training, Error> {
    learner.fit(source, &FitOptions::default().on_node(node), callback)
}

/// Runs the jobs of a run with this process's `replicas`, which are one or all, and returns the totals of all.
fn run_jobs(
    collective: &mut impl Collective,
    replicas: Vec<Replica>,
    bfgs: Option<Bfgs>,
    checkpoints: Option<&Checkpoints>,
) -> Result<Training, Error> {
    // A job's mapper holds its replica's lock while the job runs.
    let replicas: Vec<Mutex<Replica>> = replicas.into_iter().map(Mutex::new).collect();
    averaging::run(collective, &replicas, checkpoints)?;
    if let Some(settings) = bfgs
        && !lock(&replicas[0]).state.total.is_stopped()
    {
        bfgs::run(collective, &replicas, settings, checkpoints)?;
    }
    let mut training = lock(&replicas[0]).state.total.clone();
    training.input.first_malformed =
        replicas.iter().find_map(|replica| lock(replica).state.training.input.first_malformed.clone());
    Ok(training)
}

//! How a run learns: its method, and who shares the work.

use std::num::NonZeroU64;

use leveret_core::bfgs::Bfgs;
use leveret_core::{Config, ConfigError, Error, PredictionFormats, Use};

use super::minibatch::Minibatch;
use super::replicas::{Node, Replicas};

/// How [`Learner::fit`](crate::Learner::fit) learns. The default is online, with one learner. The passes, the holdout
/// and early stopping are among the learner's own flags.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct FitOptions<'a> {
    /// How the weights are moved.
    pub method: Method,
    /// Who shares the events. Only [`Method::Online`] and [`Method::Bfgs`] can be shared.
    pub parallelism: Parallelism<'a>,
    /// The events, of all learners together, after which they are averaged. They also are at the end of each pass.
    pub sync_every: Option<NonZeroU64>,
}

/// A way to move the weights.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub enum Method {
    /// A step for each event.
    #[default]
    Online,
    /// A step for each minibatch, on all cores or on a GPU.
    Minibatch(Minibatch),
    /// A step of L-BFGS for each pass. If the model knows nothing yet, the first pass is learned online.
    Bfgs(Bfgs),
    /// The steps of [`Self::Bfgs`] for a regression, taken on this device.
    #[cfg(feature = "gpu")]
    BfgsOnGpu(Bfgs, leveret_gpu::Gpu),
}

/// The learners that share a run's events, and whose models are averaged.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub enum Parallelism<'a> {
    /// One learner has all the events.
    #[default]
    None,
    /// Copies of the learner share them, each on a thread.
    Threads(Replicas),
    /// The learner is this node's, and the other nodes have theirs. The totals are those of all nodes, and an error
    /// on one ends the run on all.
    Cluster(&'a Node),
}

impl<'a> FitOptions<'a> {
    /// Makes the options for one learner and this method.
    pub fn new(method: Method) -> Self {
        Self { method, ..Self::default() }
    }

    /// Shares the events among replicas on threads.
    #[must_use]
    pub fn with_replicas(self, replicas: Replicas) -> Self {
        Self { parallelism: Parallelism::Threads(replicas), ..self }
    }

    /// Makes the run this node's part in a cluster's.
    #[must_use]
    pub fn on_node(self, node: &'a Node) -> Self {
        Self { parallelism: Parallelism::Cluster(node), ..self }
    }

    /// Averages the learners after every `events` of all of them together.
    #[must_use]
    pub fn syncing_every(self, events: NonZeroU64) -> Self {
        Self { sync_every: Some(events), ..self }
    }

    /// The settings of L-BFGS, if the method is that on the processor.
    pub(super) fn bfgs(&self) -> Option<Bfgs> {
        match self.method {
            Method::Bfgs(settings) => Some(settings),
            _ => None,
        }
    }

    /// Refuses a combination that the table of what goes with what does not allow.
    pub(super) fn check_uses(&self, config: &Config, formats: PredictionFormats) -> Result<(), ConfigError> {
        let mut uses = match self.method {
            Method::Online => vec![],
            Method::Minibatch(_) => vec![Use::Minibatch],
            Method::Bfgs(_) => vec![Use::Bfgs],
            #[cfg(feature = "gpu")]
            Method::BfgsOnGpu(..) => vec![Use::Bfgs, Use::Gpu],
        };
        match self.parallelism {
            Parallelism::None => {}
            Parallelism::Threads(_) => uses.push(Use::Replicas),
            Parallelism::Cluster(node) if node.checkpoint.is_some() => {
                uses.extend([Use::Cluster, Use::Checkpoint])
            }
            Parallelism::Cluster(_) => uses.push(Use::Cluster),
        }
        if formats.any() {
            uses.push(Use::Predictions);
        }
        config.check_uses(&uses)
    }
}

impl Method {
    /// Refuses settings that are out of range, and a learner whose flags the method cannot honour.
    /// [`Learner::fit`](crate::Learner::fit) does so too; this is for a caller that wants to know sooner.
    pub fn check(&self, config: &Config) -> Result<(), Error> {
        match self {
            Self::Online => {}
            Self::Minibatch(minibatch) => config.check_minibatch(minibatch.size)?,
            Self::Bfgs(settings) => settings.check(config)?,
            #[cfg(feature = "gpu")]
            Self::BfgsOnGpu(settings, _) => settings.check(config)?,
        }
        Ok(())
    }
}

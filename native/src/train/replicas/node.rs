//! A learner that is one node of a cluster, and reads its own files.

use std::io;
use std::path::PathBuf;

use leveret_core::{Learner, Scratch, Training};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::checkpoint::Checkpoints;
use super::trainee::{Pause, Picker, Supplied, Supply, Trainee};
use super::transcript::Lines;
use super::{Plan, train};
use crate::Error;
use crate::io::{InputSpec, Log, Piece};
use crate::parallel::{Cluster, Collective};
use crate::train::online::Listener;

/// A node's part in a job.
#[derive(Debug, Clone, Default)]
pub struct Node {
    /// Its data, which it reads in this order.
    pub files: Vec<InputSpec>,
    /// Whether all nodes have this same data. Of N nodes, number i mod N then learns event i.
    pub is_shared: bool,
    /// A folder in which to keep each sync, and from whose last the same job resumes.
    pub checkpoint: Option<PathBuf>,
}

/// Learns this node's data, in as many passes as the flags ask for, and leaves the average of all nodes in `learner`.
/// The totals are those of all nodes. An error on one ends the job on all.
pub fn train_node(
    (learner, scratch): (&mut Learner, &mut Scratch),
    node: &Node,
    (cluster, plan): (&mut Cluster, &Plan),
    listener: &mut (impl Listener + Send),
) -> Result<Training, Error> {
    cluster.call(|cluster| {
        let (rank, size, description) = (cluster.rank(), cluster.size(), describe(learner, node, plan));
        cluster.agree(&description)?;
        let mut files = Files { logs: Vec::new(), at: 0, piece: Piece::default() };
        for data in &node.files {
            files.logs.push(Log::open(data, learner, 1, scratch.audit().is_some())?);
            cluster.check()?;
        }
        let job = node
            .checkpoint
            .as_ref()
            .map(|folder| Ok::<_, Error>((folder, files.identify(&description, cluster)?)));
        let checkpoints =
            job.transpose()?.map(|(folder, job)| Checkpoints::open(folder, job, rank)).transpose()?;
        let picker = if node.is_shared {
            Picker::Shared { rank, size, seed: None }
        } else {
            Picker::Own { rank, size }
        };
        let mut trainee = Trainee::new((learner, scratch), &mut files, picker, plan);
        checkpoints.iter().try_for_each(|checkpoints| checkpoints.resume(&mut trainee, cluster))?;
        train(cluster, vec![(trainee, listener)], plan, checkpoints.as_ref())
    })
}

/// All that the nodes must agree on, as flags.
fn describe(learner: &Learner, node: &Node, plan: &Plan) -> String {
    let totals = learner.totals();
    let flags = [
        Some(learner.config().to_string()),
        plan.sync_every.map(|events| format!("--sync_every {events}")),
        plan.bfgs.map(|bfgs| {
            format!("--bfgs --mem {} --termination {} --l2 {}", bfgs.mem, bfgs.termination, bfgs.l2)
        }),
        node.checkpoint.as_ref().map(|_| "--checkpoint".into()),
        node.is_shared.then(|| "--shared data".into()),
        (totals.events > 0)
            .then(|| format!("--initial_regressor of {} events and loss {}", totals.events, totals.loss)),
    ];
    flags
        .into_iter()
        .flatten()
        .fold("learning".into(), |all, flags| format!("{all} {flags}").trim_end().into())
}

struct Files {
    logs: Vec<Log>,
    at: usize,
    piece: Piece,
}

impl Files {
    /// A number for this job with every node's data as it is now, so that no other job resumes from its checkpoints.
    fn identify(&self, description: &str, cluster: &mut Cluster) -> Result<u64, Error> {
        let mut job = [xxh3_64_with_seed(description.as_bytes(), cluster.rank() as u64)];
        for log in &self.logs {
            let error = || io::Error::other("a stream cannot be read again, so --checkpoint needs a file");
            let mark = log.mark()?.ok_or_else(|| Error::io(log.name())(error()))?;
            job[0] = xxh3_64_with_seed(mark.as_bytes(), job[0]);
            cluster.check()?;
        }
        cluster.allreduce(&mut job, u64::wrapping_add)?;
        Ok(job[0])
    }
}

impl Supply for Files {
    fn begin_pass(&mut self) {
        self.at = 0;
    }

    fn advance(&mut self) -> Result<Supplied, Error> {
        let Some(log) = self.logs.get_mut(self.at) else {
            // Some of many parts may well be empty.
            let checks = self.logs.iter().map(Log::check_last_pass);
            return checks.reduce(Result::or).unwrap_or(Ok(())).map(|()| Supplied::Pause(Pause::PassEnd));
        };
        if log.next(&mut self.piece)? {
            return Ok(Supplied::Piece);
        }
        self.at += 1;
        Ok(Supplied::NothingYet)
    }

    fn current(&mut self) -> (&Piece, Option<&mut Lines>) {
        (&self.piece, None)
    }
}

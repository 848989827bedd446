//! A learner that is one node of a cluster, and reads its own data.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use leveret_core::{Callback, Error, Fault, Learner, Scratch, Training};
use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

use super::checkpoint::Checkpoints;
use super::input::OwnInput;
use super::replica::{Assignment, Replica};
use super::run_jobs;
#[cfg(feature = "parquet")]
use crate::data::Table;
use crate::io::parsing::Shard;
use crate::io::{LogNeeds, folder, is_typed_table};
use crate::parallel::{Cluster, Collective, JobError, Sockets};
use crate::train::options::FitOptions;
use crate::train::source::{DataSource, OpenSource};

/// How often the nodes wait for one that was lost to be restarted.
const MOST_REJOINS: usize = 10;

/// How a node reaches the others.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Transport {
    /// Over sockets, which a coordinator introduces.
    Sockets(Sockets),
    /// As one of the ranks that `mpirun` starts.
    #[cfg(feature = "mpi")]
    Mpi {
        /// How long a rank may show no progress.
        timeout: std::time::Duration,
    },
}

/// This process's part in a cluster. All nodes must make the same calls on theirs, in the same order.
#[derive(Debug)]
#[non_exhaustive]
pub struct Node {
    /// Whether all nodes have the same data. Of N nodes, number i mod N then learns event i.
    pub is_shared: bool,
    /// A folder in which to keep each sync, and from whose last the same job resumes. With one, nodes over sockets wait
    /// for one that is lost to be restarted, up to ten times.
    pub checkpoint: Option<PathBuf>,
    rank: usize,
    size: usize,
    /// The links to the others, which are gone after a failure to rejoin them.
    cluster: RefCell<Option<Cluster>>,
    /// How to join the others again, where that can be done.
    sockets: Option<Sockets>,
    on_stall: Option<fn(JobError)>,
}

impl Node {
    /// Waits for the other nodes.
    pub fn join(transport: Transport) -> Result<Self, Error> {
        match transport {
            Transport::Sockets(sockets) => {
                let node = Self::new(sockets.join()?);
                Ok(Self { sockets: Some(sockets), ..node })
            }
            #[cfg(feature = "mpi")]
            Transport::Mpi { timeout } => Ok(Self::new(Cluster::join_mpi(timeout)?)),
        }
    }

    /// Makes a node of a cluster that has been joined. It cannot join it again after a fault.
    pub fn new(cluster: Cluster) -> Self {
        Self {
            is_shared: false,
            checkpoint: None,
            rank: cluster.rank(),
            size: cluster.size(),
            cluster: RefCell::new(Some(cluster)),
            sockets: None,
            on_stall: None,
        }
    }

    /// Which node this is, from 0.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Has another thread call `stalled` if this node makes no progress for the timeout, as when its input hangs. By
    /// then the others have given it up.
    pub fn on_stall(&mut self, stalled: fn(JobError)) {
        self.on_stall = Some(stalled);
        if let Some(cluster) = self.cluster.get_mut() {
            cluster.on_stall(stalled);
        }
    }

    /// Returns which of `paths` this node is to read, if all nodes name the same files, and otherwise all of them.
    ///
    /// Of N nodes, number i mod N reads file i. With fewer files than nodes all read all, and [`Self::is_shared`] is
    /// set. Files count as the same if their names, their lengths, and their first and last 16 KB are.
    pub fn share_files(&mut self, paths: Vec<PathBuf>) -> Result<Vec<PathBuf>, Error> {
        let are_common =
            self.all_have(sample_files(&paths)?)? && paths.first().is_some_and(|path| path.is_file());
        self.is_shared = are_common && paths.len() < self.size;
        if are_common && !self.is_shared {
            return Ok(paths.into_iter().skip(self.rank).step_by(self.size).collect());
        }
        Ok(paths)
    }

    /// Whether there are other nodes, and all of them give the same `name`.
    #[doc(hidden)]
    pub fn all_name(&self, name: &[u8]) -> Result<bool, Error> {
        self.all_have(xxh3_64(name))
    }

    /// Ends the job on the other nodes with this `cause`, unless it has failed already.
    pub fn abort(&self, cause: &str) {
        _ = self.with_cluster(|_| Err::<(), _>(io::Error::other(cause).into()));
    }

    /// Learns this node's data, and leaves the average of all nodes in `learner`.
    pub(in crate::train) fn fit(
        &self,
        learner: &mut Learner,
        source: &DataSource,
        options: &FitOptions,
        callback: &mut (dyn Callback + Send),
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        let mut attempt = |learner: &mut Learner, callback: &mut (dyn Callback + Send)| {
            self.with_cluster(|cluster| self.fit_once(cluster, learner, source, options, callback, scratch))
        };
        if let Some(sockets) = &self.sockets
            && self.checkpoint.is_some()
        {
            // The restarted node has the first model, and all must agree on that.
            let first_model = learner.snapshot();
            let not_begun = Training::new(learner);
            for _ in 0..MOST_REJOINS {
                match attempt(learner, callback) {
                    Err(loss @ Error::Job(JobError::Lost { .. })) => callback.on_rejoin(&loss),
                    result => return result,
                }
                not_begun.resume(learner, &first_model)?;
                self.rejoin(sockets)?;
            }
        }
        attempt(learner, callback)
    }

    fn fit_once(
        &self,
        cluster: &mut Cluster,
        learner: &mut Learner,
        source: &DataSource,
        options: &FitOptions,
        callback: &mut (dyn Callback + Send),
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        let description = self.describe(learner, options);
        cluster.agree(&description)?;
        let (assignment, shard) = match self.common_row_groups(cluster, learner, source)? {
            Some(count) if count >= self.size => {
                (Assignment::OwnData, Some(Shard { index: self.rank, count: self.size }))
            }
            Some(_) => (Assignment::RoundRobin, None),
            None if self.is_shared => (Assignment::RoundRobin, None),
            None => (Assignment::OwnData, None),
        };
        let needs = LogNeeds { learners: 1, names: scratch.audit().is_some(), shard };
        let source = OpenSource::open_with_heartbeat(source, learner, needs, &mut || Ok(cluster.check()?))?;
        let mut checkpoints = None;
        if let Some(folder) = &self.checkpoint {
            let job = identify_job(&description, &source, cluster)?;
            checkpoints = Some(Checkpoints::open(folder, job, self.rank)?);
        }
        let share = assignment.share(self.rank, self.size);
        let mut input = OwnInput::new(source);
        let mut replica = Replica::new(learner, scratch, &mut input, callback, share, options)?;
        if let Some(checkpoints) = &checkpoints {
            checkpoints.resume(&mut replica, cluster)?;
        }
        let training = run_jobs(cluster, vec![replica], options.bfgs(), checkpoints.as_ref())?;
        if training.totals.events == 0 && !training.is_stopped() {
            return Err(Fault::Empty("the data of every node is empty").into());
        }
        Ok(training)
    }

    /// If all nodes name the same Parquet or Arrow files, the number of row groups that they can share. That is 0 if the rows
    /// are ranked in groups, which may reach from one row group into the next.
    fn common_row_groups(
        &self,
        cluster: &mut Cluster,
        learner: &Learner,
        source: &DataSource,
    ) -> Result<Option<usize>, Error> {
        let inputs = if let DataSource::Files(inputs) = source { &inputs[..] } else { &[] };
        let tables: Option<Vec<&Path>> =
            inputs.iter().map(|input| input.path.as_deref().filter(|path| is_typed_table(path))).collect();
        let tables = tables.unwrap_or_default();
        let mut parts = Vec::new();
        for table in &tables {
            parts.extend(folder::parts_of(table)?);
        }
        if !self.is_common(cluster, sample_files(&parts)?)? || parts.is_empty() {
            return Ok(None);
        }
        #[cfg(feature = "parquet")]
        if !learner.reader(inputs[0].format.clone()).groups_rows() {
            return tables.iter().map(|path| Table::open(path)?.row_groups()).sum::<Result<_, _>>().map(Some);
        }
        _ = learner;
        Ok(Some(0))
    }

    /// Lists all that the nodes must agree on, as flags. The names of stored checkpoints are made from it, so its
    /// form is fixed.
    fn describe(&self, learner: &Learner, options: &FitOptions) -> String {
        let mut flags = vec![format!("learning {}", learner.config()).trim_end().to_owned()];
        if let Some(events) = options.sync_every {
            flags.push(format!("--sync_every {events}"));
        }
        if let Some(bfgs) = options.bfgs() {
            flags.push(format!(
                "--bfgs --mem {} --termination {} --l2 {}",
                bfgs.mem, bfgs.termination, bfgs.l2
            ));
        }
        if self.checkpoint.is_some() {
            flags.push("--checkpoint".into());
        }
        if self.is_shared {
            flags.push("--shared data".into());
        }
        let totals = learner.totals();
        if totals.events > 0 {
            flags.push(format!("--initial_regressor of {} events and loss {}", totals.events, totals.loss));
        }
        flags.join(" ")
    }

    fn rejoin(&self, sockets: &Sockets) -> Result<(), Error> {
        let mut current = self.cluster.borrow_mut();
        // The others must see the old links close before they can come to the new ones.
        *current = None;
        let cluster = current.insert(sockets.join()?);
        if let Some(stalled) = self.on_stall {
            cluster.on_stall(stalled);
        }
        Ok(())
    }

    /// Whether there are other nodes, and all of them give the same `hash`.
    fn all_have(&self, hash: u64) -> Result<bool, Error> {
        self.with_cluster(|cluster| self.is_common(cluster, hash))
    }

    fn is_common(&self, cluster: &mut Cluster, hash: u64) -> Result<bool, Error> {
        // The least of the complements is the complement of the greatest.
        let mut bounds = [hash, !hash];
        cluster.allreduce(&mut bounds, u64::min)?;
        let [least, least_complement] = bounds;
        Ok(self.size > 1 && least == !least_complement)
    }

    /// Does `work`, and if that fails, ends the job on the other nodes with the cause.
    pub(crate) fn with_cluster<R>(
        &self,
        work: impl FnOnce(&mut Cluster) -> Result<R, Error>,
    ) -> Result<R, Error> {
        match &mut *self.cluster.borrow_mut() {
            Some(cluster) => cluster.call(work),
            None => Err(JobError::Start("this node has left the cluster".into()).into()),
        }
    }
}

/// A number for this job with every node's data as it is now, so that no other job resumes from its checkpoints.
fn identify_job(description: &str, source: &OpenSource, cluster: &mut Cluster) -> Result<u64, Error> {
    let seed = xxh3_64_with_seed(description.as_bytes(), cluster.rank() as u64);
    let mut job = source.fingerprint(seed, &mut || Ok(cluster.check()?))?;
    cluster.allreduce(std::slice::from_mut(&mut job), u64::wrapping_add)?;
    Ok(job)
}

/// Hashes the files' names. One name may be another file on each machine, so their lengths and ends count too.
fn sample_files(paths: &[PathBuf]) -> Result<u64, Error> {
    let mut hasher = Xxh3::new();
    for path in paths.iter().filter(|path| path.is_file()) {
        sample_file(path, &mut hasher).map_err(Error::io(path))?;
    }
    Ok(hasher.digest())
}

fn sample_file(path: &Path, hasher: &mut Xxh3) -> io::Result<()> {
    const SAMPLE_BYTES: u64 = 1 << 14;
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut ends = Vec::new();
    for start in [0, length.saturating_sub(SAMPLE_BYTES)] {
        file.seek(io::SeekFrom::Start(start))?;
        file.by_ref().take(SAMPLE_BYTES).read_to_end(&mut ends)?;
    }
    hasher.update(path.as_os_str().as_encoded_bytes());
    hasher.update(&length.to_le_bytes());
    hasher.update(&ends);
    Ok(())
}

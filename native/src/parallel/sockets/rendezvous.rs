//! Where the nodes of each job wait for each other, inside the coordinator.

use std::collections::{BTreeMap, HashMap};
use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc::{self, TryRecvError};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use leveret_core::parallel::tree;

use super::connection::{is_transient, random_bytes};
use super::{JoinAnswer, Sockets, TreePosition};
use crate::util::sync::lock;

/// The jobs that some nodes have joined, and others have not yet.
#[derive(Default)]
pub(super) struct Rendezvous {
    jobs: Mutex<HashMap<JobId, PendingJob>>,
}

/// A node that wants to join a job.
pub(super) struct JoinRequest {
    pub job: JobId,
    pub total: usize,
    pub node: usize,
    /// Where its children are to connect to it.
    pub address: SocketAddr,
    /// When it will wait no longer.
    pub deadline: Instant,
}

/// The key of a job. Vowpal Wabbit's workers and ours cannot work together, so their jobs are apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum JobId {
    Leveret(u64),
    VowpalWabbit(u64),
}

/// The nodes of one job that are waiting, by their numbers. All agree on the total.
#[derive(Default)]
struct PendingJob {
    waiters: BTreeMap<usize, Waiter>,
}

/// A node that is waiting, with the thread that serves it.
struct Waiter {
    request: JoinRequest,
    stream: Arc<TcpStream>,
    answer: mpsc::Sender<JoinAnswer>,
}

impl Rendezvous {
    /// Refuses a node whose number is out of range or taken. The job that it names is not harmed.
    pub fn check(&self, request: &JoinRequest) -> Result<(), String> {
        check_number(lock(&self.jobs).get(&request.job), request)
    }

    /// Waits until the job is complete, or one of its nodes will wait no longer. Nothing else may use `stream`
    /// meanwhile.
    pub fn join(&self, request: JoinRequest, stream: Arc<TcpStream>) -> JoinAnswer {
        let JoinRequest { job: id, deadline, .. } = request;
        let (answer, answers) = mpsc::channel();
        self.add(Waiter { request, stream, answer })?;
        if let Ok(answer) = answers.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            return answer;
        }

        let mut jobs = lock(&self.jobs);
        // A node that has died gives up its place, and does not end the wait of the others.
        if let Some(job) = jobs.get_mut(&id) {
            job.drop_the_dead();
        }
        jobs.retain(|_, job| !job.waiters.is_empty());
        match answers.try_recv() {
            // The answer came just before the lock was taken.
            Ok(answer) => answer,
            Err(TryRecvError::Disconnected) => Err("it has left".into()),
            Err(TryRecvError::Empty) => {
                let job = jobs.remove(&id).unwrap_or_default();
                let mut cause = format!("{} did not join within --timeout", job.missing_nodes());
                if jobs.contains_key(&id.of_other_program()) {
                    cause += "; Vowpal Wabbit's workers and Leveret's cannot share a job";
                }
                job.dismiss(&cause);
                Err(cause)
            }
        }
    }

    /// Sends everyone away.
    pub fn close(&self) {
        for (_, job) in lock(&self.jobs).drain() {
            job.dismiss("the coordinator has stopped");
        }
    }

    /// Adds a node to its job, and starts the job if that is then complete.
    fn add(&self, waiter: Waiter) -> Result<(), String> {
        let JoinRequest { job: id, total, node, .. } = waiter.request;
        let mut jobs = lock(&self.jobs);
        check_number(jobs.get(&id), &waiter.request)?;
        let mut job = jobs.remove(&id).unwrap_or_default();
        // A look at every connection is only worth it before the job is refused or started.
        if job.conflict_with(&waiter.request).is_some() || job.waiters.len() + 1 >= total {
            job.drop_the_dead();
        }
        if let Some(cause) = job.conflict_with(&waiter.request) {
            job.dismiss(&cause);
            return Err(cause);
        }
        job.waiters.insert(node, waiter);
        if job.waiters.len() < total {
            jobs.insert(id, job);
            return Ok(());
        }
        job.start()
    }
}

impl JobId {
    fn unique_id(self) -> u64 {
        match self {
            Self::Leveret(id) | Self::VowpalWabbit(id) => id,
        }
    }

    fn of_other_program(self) -> Self {
        match self {
            Self::Leveret(id) => Self::VowpalWabbit(id),
            Self::VowpalWabbit(id) => Self::Leveret(id),
        }
    }
}

impl PendingJob {
    /// Says why a node cannot be in one job with those that are waiting, if it cannot.
    fn conflict_with(&self, request: &JoinRequest) -> Option<String> {
        let JoinRequest { node, total, address, .. } = request;
        let other = &self.waiters.values().next()?.request;
        if other.total != *total {
            Some(format!("node {node} has --total {total}, and node {} has {}", other.node, other.total))
        } else if other.address.ip().is_loopback() != address.ip().is_loopback() {
            Some(format!(
                "of nodes {node} and {}, one is on loopback; give all the same --span_server",
                other.node
            ))
        } else {
            None
        }
    }

    fn drop_the_dead(&mut self) {
        self.waiters.retain(|_, waiter| waiter.is_alive());
    }

    /// Tells each node of a complete job where its parent is.
    fn start(self) -> Result<(), String> {
        let token = random_bytes().map_err(|error| error.to_string())?;
        for (node, waiter) in &self.waiters {
            let parent = tree::parent(*node).map(|parent| self.waiters[&parent].request.address);
            _ = waiter.answer.send(Ok(TreePosition { parent, token }));
        }
        Ok(())
    }

    fn dismiss(self, cause: &str) {
        for waiter in self.waiters.values() {
            _ = waiter.answer.send(Err(cause.into()));
        }
    }

    /// Names the first few nodes that have not joined.
    fn missing_nodes(&self) -> String {
        const MOST_NAMED: usize = 10;
        let total = self.waiters.values().next().map_or(0, |waiter| waiter.request.total);
        let nodes = (0..total).filter(|node| !self.waiters.contains_key(node));
        let names: Vec<_> = nodes.take(MOST_NAMED).map(|node| format!("node {node}")).collect();
        match total - self.waiters.len() - names.len() {
            0 => names.join(", "),
            others => format!("{} and {others} more", names.join(", ")),
        }
    }
}

impl Waiter {
    /// A node that waits sends nothing, so a connection with anything to read has been closed or misused.
    fn is_alive(&self) -> bool {
        let peeked = self.stream.set_nonblocking(true).and_then(|()| self.stream.peek(&mut [0]));
        peeked.is_err_and(|error| is_transient(&error))
    }
}

fn check_number(job: Option<&PendingJob>, request: &JoinRequest) -> Result<(), String> {
    let JoinRequest { node, total, .. } = *request;
    if node >= total || total > Sockets::MOST_NODES {
        return Err(format!("there is no node {node} of {total}"));
    }
    if job.and_then(|job| job.waiters.get(&node)).is_some_and(Waiter::is_alive) {
        let id = request.job.unique_id();
        return Err(format!(
            "node {node} of job {id} has joined already; each job needs its own --unique_id"
        ));
    }
    Ok(())
}

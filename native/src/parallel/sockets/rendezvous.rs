//! Where the nodes of each job wait for each other.

use std::collections::{BTreeMap, HashMap};
use std::net::{SocketAddr, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Instant;

use super::handshake::{is_pause, random};
use super::{Introduction, Sockets};
use crate::parallel::tree;
use crate::util::sync::lock;

/// Vowpal Wabbit's workers and ours cannot work together, so their ids are apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct JobId {
    pub unique_id: u64,
    pub is_vw: bool,
}

/// A node that wants in.
pub(super) struct Guest {
    pub job: JobId,
    pub total: usize,
    pub node: usize,
    /// Where its children are to call it.
    pub address: SocketAddr,
    pub deadline: Instant,
}

#[derive(Default)]
pub(super) struct Lobby {
    /// The jobs that are not complete.
    jobs: Mutex<HashMap<JobId, BTreeMap<usize, Seat>>>,
}

struct Seat {
    guest: Guest,
    stream: Arc<TcpStream>,
    answer: mpsc::Sender<Result<Introduction, String>>,
}

impl Lobby {
    /// Why there is no seat for this node, if there is none. The job that it names is not harmed.
    pub fn refusal(&self, guest: &Guest) -> Option<String> {
        refusal(lock(&self.jobs).get(&guest.job), guest)
    }

    /// Waits until the job is complete, or one of its nodes will wait no longer. Nothing else may use `stream`
    /// meanwhile.
    pub fn wait(&self, guest: Guest, stream: Arc<TcpStream>) -> Result<Introduction, String> {
        let (job, deadline, (answer, answered)) = (guest.job, guest.deadline, mpsc::channel());
        self.seat(Seat { guest, stream, answer })?;
        if let Ok(answer) = answered.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            return answer;
        }
        let mut jobs = lock(&self.jobs);
        // A node that has died gives up its seat, and does not end the wait of the others.
        if let Some(seats) = jobs.get_mut(&job) {
            seats.retain(|_, seat| seat.is_alive());
        }
        let is_waiting = answered.try_recv();
        if let Err(mpsc::TryRecvError::Empty) = is_waiting {
            let seats = jobs.remove(&job).unwrap_or_default();
            let has_rival = jobs.contains_key(&JobId { is_vw: !job.is_vw, ..job });
            let hint =
                if has_rival { "; Vowpal Wabbit's workers and Leveret's cannot share a job" } else { "" };
            dismiss(&seats, &format!("{} did not join within --timeout{hint}", missing(&seats)));
        }
        jobs.retain(|_, seats| !seats.is_empty());
        is_waiting.or_else(|_| answered.try_recv()).unwrap_or_else(|_| Err("it has left".into()))
    }

    /// Sends everyone away.
    pub fn close(&self) {
        lock(&self.jobs).drain().for_each(|(_, seats)| dismiss(&seats, "the coordinator has stopped"));
    }

    fn seat(&self, seat: Seat) -> Result<(), String> {
        let (mut jobs, Guest { job, total, node, address, .. }) = (lock(&self.jobs), &seat.guest);
        let (job, total, node, is_local) = (*job, *total, *node, address.ip().is_loopback());
        refusal(jobs.get(&job), &seat.guest).map_or(Ok(()), Err)?;
        let mut seats = jobs.remove(&job).unwrap_or_default();
        let is_odd = |other: &Guest| other.total != total || other.address.ip().is_loopback() != is_local;
        let odd_one = |seats: &BTreeMap<usize, Seat>| {
            let other = &seats.values().next().filter(|first| is_odd(&first.guest))?.guest;
            Some(match other.total == total {
                true => format!(
                    "of nodes {node} and {}, one is on loopback; give all the same --span_server",
                    other.node
                ),
                false => {
                    format!("node {node} has --total {total}, and node {} has {}", other.node, other.total)
                }
            })
        };
        // A look at every connection is only worth it before a verdict.
        if odd_one(&seats).is_some() || seats.len() + 1 >= total {
            seats.retain(|_, seat| seat.is_alive());
        }
        if let Some(cause) = odd_one(&seats) {
            dismiss(&seats, &cause);
            return Err(cause);
        }
        seats.insert(node, seat);
        if seats.len() < total {
            jobs.insert(job, seats);
            return Ok(());
        }
        let token = random().map_err(|error| error.to_string())?;
        for (node, seat) in &seats {
            let parent = tree::parent(*node).map(|parent| seats[&parent].guest.address);
            _ = seat.answer.send(Ok(Introduction { parent, token }));
        }
        Ok(())
    }
}

impl Seat {
    fn is_alive(&self) -> bool {
        let peeked = self.stream.set_nonblocking(true).and_then(|()| self.stream.peek(&mut [0]));
        peeked.is_err_and(|error| is_pause(&error))
    }
}

fn refusal(seats: Option<&BTreeMap<usize, Seat>>, Guest { node, total, job, .. }: &Guest) -> Option<String> {
    if node >= total || *total > Sockets::MOST_NODES {
        return Some(format!("there is no node {node} of {total}"));
    }
    let is_taken = seats?.get(node)?.is_alive();
    is_taken.then(|| {
        format!("node {node} of job {} has joined already; each job needs its own --unique_id", job.unique_id)
    })
}

fn dismiss(seats: &BTreeMap<usize, Seat>, cause: &str) {
    seats.values().for_each(|seat| _ = seat.answer.send(Err(cause.into())));
}

fn missing(seats: &BTreeMap<usize, Seat>) -> String {
    const NAMED: usize = 10;
    let total = seats.values().next().map_or(0, |seat| seat.guest.total);
    let nodes = (0..total).filter(|node| !seats.contains_key(node));
    let names: Vec<_> = nodes.take(NAMED).map(|node| format!("node {node}")).collect();
    match total - seats.len() - names.len() {
        0 => names.join(", "),
        others => format!("{} and {others} more", names.join(", ")),
    }
}

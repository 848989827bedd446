//! Noticing by heartbeats that a neighbour in the tree is gone, and passing on the news.
//!
//! A process that works or waits tells its neighbours so, several times in a timeout. One that is dead, stopped, cut
//! off or stuck falls silent, and they tell theirs. No other process is needed, so a job outlives its coordinator.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::links::{Links, Note, POLL_INTERVAL};
use super::{Codec, JobError, Serde};
use crate::util::sync::lock;

/// The share of the timeout between heartbeats.
const HEARTBEAT_SHARE: f64 = 0.05;
/// The share of the timeout after which a silent neighbour is lost. The rest is for the news to cross the tree.
const SILENCE_SHARE: f64 = 0.8;

/// One process's view of whether its neighbours are alive, and of whether the job has failed.
pub(super) struct FailureDetector {
    rank: usize,
    /// The neighbours that are still in the job.
    present: Vec<Neighbour>,
    /// The neighbours that have said that they are done.
    departed: Vec<Neighbour>,
    timeout: Duration,
    last_poll: Instant,
    last_heartbeat: Instant,
    /// The number of calls on the cluster that are under way, one inside another.
    calls: usize,
    /// When this process last made progress, while it is in a call. The watchdog's thread reads it.
    last_progress: Arc<Mutex<Option<Instant>>>,
    /// The first failure, which is the cause of any others.
    failure: Option<JobError>,
}

struct Neighbour {
    rank: usize,
    last_heard: Instant,
}

/// What a [`Note`] says. Its variants are part of the protocol.
#[derive(Serialize, Deserialize)]
enum Status {
    Alive,
    /// The sender has done its part, so its silence means nothing.
    Left,
    Failed(JobError),
}

/// What a neighbour's notes, or their absence, come to.
enum Liveness {
    Alive,
    Left,
    /// The neighbour is taken for lost, for this reason.
    Lost(String),
    /// The neighbour has passed on this failure.
    Failed(JobError),
}

impl FailureDetector {
    pub fn new(rank: usize, neighbours: impl Iterator<Item = usize>, timeout: Duration) -> Self {
        let now = Instant::now();
        Self {
            rank,
            present: neighbours.map(|rank| Neighbour { rank, last_heard: now }).collect(),
            departed: Vec::new(),
            timeout,
            last_poll: now,
            last_heartbeat: now,
            calls: 0,
            last_progress: Arc::default(),
            failure: None,
        }
    }

    /// Begins a call on the cluster, unless the job has failed. Between calls, nobody has to send heartbeats.
    pub fn begin_call(&mut self) -> Result<(), JobError> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let now = Instant::now();
        if self.calls == 0 {
            for neighbour in &mut self.present {
                neighbour.last_heard = now;
            }
        }
        self.calls += 1;
        *lock(&self.last_progress) = Some(now);
        Ok(())
    }

    pub fn end_call(&mut self) {
        self.calls -= 1;
        *lock(&self.last_progress) = (self.calls > 0).then(Instant::now);
    }

    /// Sends a heartbeat if one is due, reads the neighbours' notes, and fails if the job has.
    pub fn check(&mut self, links: &dyn Links) -> Result<(), JobError> {
        let now = Instant::now();
        if now - self.last_poll < POLL_INTERVAL / 2 && self.failure.is_none() {
            return Ok(());
        }
        self.last_poll = now;
        *lock(&self.last_progress) = Some(now);
        if now - self.last_heartbeat >= self.timeout.mul_f64(HEARTBEAT_SHARE) {
            self.last_heartbeat = now;
            self.tell_neighbours(links, &Status::Alive);
        }
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        self.hear_neighbours(links, now).map_err(|error| self.fail(links, error))
    }

    /// Does [`Self::check`] while data passes to or from `peer`. A peer that has left gets some time, since what it
    /// sent before that may still be on its way.
    pub fn check_transfer(&mut self, links: &dyn Links, peer: usize) -> Result<(), JobError> {
        if let Some(departed) = self.departed.iter().find(|neighbour| neighbour.rank == peer)
            && departed.last_heard.elapsed() > self.longest_silence()
        {
            self.fail(links, JobError::Lost { node: peer, cause: "it has left before the job's end".into() });
        }
        self.check(links)
    }

    /// Returns why a link has broken with `error`. Its other end may have left a note that says more.
    pub fn find_cause(&mut self, links: &dyn Links, error: JobError) -> JobError {
        for _ in 0..20 {
            if let Err(cause) = self.check(links) {
                return cause;
            }
            thread::sleep(POLL_INTERVAL);
        }
        self.fail(links, error)
    }

    /// Tells the neighbours of an error, unless the job has failed already. Returns the first failure.
    pub fn fail(&mut self, links: &dyn Links, error: JobError) -> JobError {
        if self.failure.is_none() {
            self.tell_neighbours(links, &Status::Failed(shortened(error.clone())));
        }
        self.failure.get_or_insert(error).clone()
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Tells the neighbours that this process is done.
    pub fn leave(&mut self, links: &dyn Links) {
        self.tell_neighbours(links, &Status::Left);
        // A connection that is closed with notes unread is reset, which can cost the peer the last of ours.
        for neighbour in &self.present {
            while let Ok(Some(_)) = links.poll(neighbour.rank) {}
        }
    }

    /// Starts a thread that calls `stalled` if this process makes no progress in a call. It ends with the detector.
    pub fn start_watchdog(&self, stalled: impl FnOnce(JobError) + Send + 'static) {
        let last_progress = Arc::downgrade(&self.last_progress);
        let node = self.rank;
        let limit = self.timeout.mul_f64(SILENCE_SHARE + HEARTBEAT_SHARE);
        // Without the thread, the others still give this process up.
        _ = thread::Builder::new().name("watchdog".into()).spawn(move || {
            while let Some(last) = last_progress.upgrade().map(|shared| *lock(&shared)) {
                if last.is_some_and(|last| last.elapsed() > limit) {
                    let cause = format!("it has made no progress for {limit:.1?}; is its input stuck?");
                    return stalled(JobError::Lost { node, cause });
                }
                thread::sleep((limit / 20).min(Duration::from_secs(1)));
            }
        });
    }

    fn longest_silence(&self) -> Duration {
        self.timeout.mul_f64(SILENCE_SHARE)
    }

    /// Reads all notes. What a neighbour says of a failure counts for more than what this process can see of it.
    fn hear_neighbours(&mut self, links: &dyn Links, now: Instant) -> Result<(), JobError> {
        let mut outcome = Ok(());
        for index in (0..self.present.len()).rev() {
            match self.hear(links, index, now) {
                Liveness::Alive => {}
                Liveness::Left => self.departed.push(self.present.remove(index)),
                Liveness::Lost(cause) => {
                    if outcome.is_ok() {
                        outcome = Err(JobError::Lost { node: self.present[index].rank, cause });
                    }
                }
                Liveness::Failed(error) => return Err(error),
            }
        }
        outcome
    }

    /// Reads the notes of the neighbour at this `index` among those present.
    fn hear(&mut self, links: &dyn Links, index: usize, now: Instant) -> Liveness {
        loop {
            let Ok(note) = links.poll(self.present[index].rank) else {
                return Liveness::Lost(format!("its connection to node {} has closed", self.rank));
            };
            let Some(status) = note.and_then(|note| postcard::from_bytes(&note).ok()) else { break };
            self.present[index].last_heard = now;
            match status {
                Status::Alive => {}
                Status::Left => return Liveness::Left,
                Status::Failed(error) => return Liveness::Failed(error),
            }
        }
        let silence = now - self.present[index].last_heard;
        if silence < self.longest_silence() {
            Liveness::Alive
        } else {
            Liveness::Lost(format!("node {} has heard nothing from it for {silence:.1?}", self.rank))
        }
    }

    fn tell_neighbours(&self, links: &dyn Links, status: &Status) {
        let mut bytes = Vec::new();
        Serde.encode(status, &mut bytes);
        let note: Note = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        for neighbour in &self.present {
            links.post(neighbour.rank, &note);
        }
    }
}

/// Cuts an error's text short, so that the error fits in a note.
fn shortened(mut error: JobError) -> JobError {
    use JobError::{Failed, Lost, Mismatch, Start};
    const LONGEST_TEXT: usize = size_of::<Note>() - 64;
    if let Failed { cause: text, .. }
    | Lost { cause: text, .. }
    | Mismatch { difference: text, .. }
    | Start(text) = &mut error
        && let Some((end, _)) = text.char_indices().find(|(start, _)| *start >= LONGEST_TEXT)
    {
        text.truncate(end);
    }
    error
}

//! Noticing that a neighbour in the tree is gone, and passing on the news.
//!
//! A process that works or waits tells its neighbours so, several times in a timeout. One that is dead, stopped, cut
//! off or stuck falls silent, and they tell theirs. No other process is needed, so a job outlives its coordinator.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::cluster::Links;
use super::{Codec, JobError, Serde};
use crate::util::sync::lock;

/// How often notes are looked for, and so how long news takes to cross one link.
pub(super) const POLL: Duration = Duration::from_millis(10);

/// The shares of the timeout between signs of life, and of silence that is too long. The rest is for the news to
/// cross the tree.
const BEAT: f64 = 0.05;
const SILENCE: f64 = 0.8;

/// All have one size, so none is ever half read.
pub type Note = [u8; 1024];

#[derive(Serialize, Deserialize)]
enum News {
    Alive,
    /// It has done its part, and its silence means nothing.
    Left,
    Failed(JobError),
}

pub(super) struct Watch {
    rank: usize,
    /// Those that have not left, and when each was last heard of.
    neighbours: Vec<(usize, Instant)>,
    /// The others, and when each said so.
    left: Vec<(usize, Instant)>,
    timeout: Duration,
    polled: Instant,
    beaten: Instant,
    /// When this process last made progress, while it is in a call.
    pulse: Arc<Mutex<Option<Instant>>>,
    failure: Option<JobError>,
}

impl Watch {
    pub fn new(rank: usize, neighbours: impl Iterator<Item = usize>, timeout: Duration) -> Self {
        let now = Instant::now();
        let neighbours = neighbours.map(|peer| (peer, now)).collect();
        Self {
            rank,
            neighbours,
            left: Vec::new(),
            timeout,
            polled: now,
            beaten: now,
            pulse: Arc::default(),
            failure: None,
        }
    }

    /// Starts a call, and returns whether another is under way. Between calls, nobody has to show life.
    pub fn begin(&mut self) -> Result<bool, JobError> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let now = Instant::now();
        let was_active = lock(&self.pulse).replace(now).is_some();
        if !was_active {
            self.neighbours.iter_mut().for_each(|(_, heard)| *heard = now);
        }
        Ok(was_active)
    }

    pub fn end(&mut self, was_active: bool) {
        *lock(&self.pulse) = was_active.then(Instant::now);
    }

    /// Shows life, and fails if the job has.
    pub fn check(&mut self, links: &dyn Links) -> Result<(), JobError> {
        let now = Instant::now();
        if now - self.polled < POLL / 2 && self.failure.is_none() {
            return Ok(());
        }
        (self.polled, *lock(&self.pulse)) = (now, Some(now));
        if now - self.beaten >= self.timeout.mul_f64(BEAT) {
            self.beaten = now;
            self.tell(links, &News::Alive);
        }
        self.listen(links, now).map_err(|error| self.fail(links, error))
    }

    /// [`Self::check`], while data passes to or from `peer`. What it sent before it left may still be on its way.
    pub fn check_with(&mut self, links: &dyn Links, peer: usize) -> Result<(), JobError> {
        if self
            .left
            .iter()
            .any(|(node, since)| *node == peer && since.elapsed() > self.timeout.mul_f64(SILENCE))
        {
            self.fail(links, JobError::Lost { node: peer, cause: "it has left before the job's end".into() });
        }
        self.check(links)
    }

    /// A link has broken. Its other end may have left a note of why, which is the error to give.
    pub fn explain(&mut self, links: &dyn Links, error: JobError) -> JobError {
        for _ in 0..20 {
            if let Err(cause) = self.check(links) {
                return cause;
            }
            thread::sleep(POLL);
        }
        self.fail(links, error)
    }

    /// Returns the first failure, of which the neighbours have been told.
    pub fn fail(&mut self, links: &dyn Links, error: JobError) -> JobError {
        if self.failure.is_none() {
            self.tell(links, &News::Failed(shortened(error.clone())));
        }
        self.failure.get_or_insert(error).clone()
    }

    /// Says that this process is done. Returns whether the job went well.
    pub fn leave(&mut self, links: &dyn Links) -> bool {
        self.tell(links, &News::Left);
        // A connection that is closed with notes unread is reset, which can cost the peer the last of ours.
        self.neighbours.iter().for_each(|(peer, _)| while let Ok(Some(_)) = links.poll(*peer) {});
        self.failure.is_none()
    }

    pub fn on_stall(&self, stalled: impl FnOnce(JobError) + Send + 'static) {
        let (pulse, node, limit) =
            (Arc::downgrade(&self.pulse), self.rank, self.timeout.mul_f64(SILENCE + BEAT));
        // Without the thread, the others still give this process up.
        _ = thread::Builder::new().name("watchdog".into()).spawn(move || {
            while let Some(last) = pulse.upgrade().map(|pulse| *lock(&pulse)) {
                if last.is_some_and(|last| last.elapsed() > limit) {
                    let cause = format!("it has made no progress for {limit:.1?}; is its input stuck?");
                    return stalled(JobError::Lost { node, cause });
                }
                thread::sleep((limit / 20).min(Duration::from_secs(1)));
            }
        });
    }

    fn listen(&mut self, links: &dyn Links, now: Instant) -> Result<(), JobError> {
        self.failure.clone().map_or(Ok(()), Err)?;
        // What a neighbour says of the cause counts for more than what this process can see of it.
        let mut lost = None;
        for at in (0..self.neighbours.len()).rev() {
            let node = self.neighbours[at].0;
            let cause = loop {
                let mut news = News::Alive;
                match links.poll(node).map(|note| note.and_then(|note| Serde.decode(&note, &mut news))) {
                    Ok(Some(())) => self.neighbours[at].1 = now,
                    Ok(None) if now - self.neighbours[at].1 < self.timeout.mul_f64(SILENCE) => break None,
                    Ok(None) => {
                        let silence = now - self.neighbours[at].1;
                        break Some(format!(
                            "node {} has heard nothing from it for {silence:.1?}",
                            self.rank
                        ));
                    }
                    Err(_) => break Some(format!("its connection to node {} has closed", self.rank)),
                }
                match news {
                    News::Alive => {}
                    News::Left => {
                        self.left.push(self.neighbours.remove(at));
                        break None;
                    }
                    News::Failed(error) => return Err(error),
                }
            };
            lost = lost.or(cause.map(|cause| JobError::Lost { node, cause }));
        }
        lost.map_or(Ok(()), Err)
    }

    fn tell(&self, links: &dyn Links, news: &News) {
        let mut bytes = Vec::new();
        Serde.encode(news, &mut bytes);
        let note = std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
        self.neighbours.iter().for_each(|(peer, _)| links.post(*peer, &note));
    }
}

/// The error as it fits in a note.
fn shortened(mut error: JobError) -> JobError {
    use JobError::{Failed, Lost, Mismatch, Start};
    if let Failed { cause: text, .. }
    | Lost { cause: text, .. }
    | Mismatch { difference: text, .. }
    | Start(text) = &mut error
    {
        *text = text
            .char_indices()
            .take_while(|(at, _)| *at < size_of::<Note>() - 64)
            .map(|(_, letter)| letter)
            .collect();
    }
    error
}

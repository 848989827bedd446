//! One process among several, each linked to its parent and children in the tree.

use std::fmt::{self, Display};
use std::ops::Range;
use std::time::Duration;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut, pod_read_unaligned};
use leveret_core::parallel::tree;

use super::detector::FailureDetector;
use super::links::Links;
use super::{Collective, Job, JobError};

/// One of the processes of a job. [`Sockets::join`](super::Sockets::join) makes one.
///
/// All must make the same calls in the same order. If one dies, stalls or fails, the calls of all others end within
/// the timeout, with an error that names it; the cluster is then of no more use.
pub struct Cluster {
    links: Box<dyn Links>,
    detector: FailureDetector,
    rank: usize,
    size: usize,
    /// Room for what arrives, which is kept from call to call.
    pub(super) buffer: Vec<u8>,
}

/// One piece of a message, as it passes between processes.
#[derive(Clone, Copy)]
pub(super) struct WireChunk<'a> {
    pub bytes: &'a [u8],
    /// The number of chunks in the whole message. A message of none ends a job.
    pub count: usize,
}

/// What comes before a [`WireChunk`]'s bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ChunkHeader {
    length: u64,
    count: u64,
}

impl Cluster {
    /// Returns which process this is, from 0.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Reduces every process's `values` in the tree's order, and gives all of them the result.
    pub fn allreduce<T: Pod>(
        &mut self,
        values: &mut [T],
        reduce: impl Fn(T, T) -> T,
    ) -> Result<(), JobError> {
        // The values go in chunks, so that all levels of the tree work at once.
        const CHUNK_BYTES: usize = 128 << 10;
        let chunk_length = (CHUNK_BYTES / size_of::<T>().max(1)).max(1);
        self.call(|cluster| {
            cluster.compare_with_children(&format!("an allreduce of {} bytes", size_of_val(values)))?;
            for chunk in values.chunks_mut(chunk_length) {
                cluster.reduce_up(chunk, &reduce)?;
            }
            for chunk in values.chunks_mut(chunk_length) {
                cluster.pass_down(cast_slice_mut(chunk))?;
            }
            Ok(())
        })
    }

    /// Ends the job unless all processes give the same description of it, such as their flags.
    pub fn agree(&mut self, description: &str) -> Result<(), JobError> {
        self.call(|cluster| cluster.compare_with_children(description))
    }

    /// Shows that this process has not stalled, as [`Progress::check`](super::Progress::check) does, during a long
    /// [`Self::call`].
    pub fn check(&mut self) -> Result<(), JobError> {
        self.detector.check(&*self.links)
    }

    /// Does `work`, and if that fails, ends the job on the other processes with the cause.
    pub fn call<R, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<R, E>) -> Result<R, E>
    where
        E: From<JobError> + Display,
    {
        self.detector.begin_call()?;
        let result = work(self);
        if let Err(error) = &result {
            self.fail(JobError::Failed { node: self.rank, cause: error.to_string() });
        }
        self.detector.end_call();
        result
    }

    /// Has another thread call `stalled` if this process makes no progress for the timeout, as when its input hangs.
    /// By then the others have given it up.
    pub fn on_stall(&mut self, stalled: impl FnOnce(JobError) + Send + 'static) {
        self.detector.start_watchdog(stalled);
    }

    /// Makes a cluster for the fuzzer, whose links are in memory.
    #[cfg(fuzzing)]
    pub fn over(links: Box<dyn Links>, rank: usize, size: usize) -> Self {
        Self::new(links, rank, size, super::Sockets::TIMEOUT)
    }

    pub(super) fn new(links: Box<dyn Links>, rank: usize, size: usize, timeout: Duration) -> Self {
        let neighbours = tree::parent(rank).into_iter().chain(tree::children(rank, size));
        Self {
            links,
            detector: FailureDetector::new(rank, neighbours, timeout),
            rank,
            size,
            buffer: Vec::new(),
        }
    }

    pub(super) fn parent(&self) -> Option<usize> {
        tree::parent(self.rank)
    }

    pub(super) fn children(&self) -> Range<usize> {
        tree::children(self.rank, self.size)
    }

    /// Tells the neighbours of an error, unless the job has failed already. Returns the first failure.
    pub(super) fn fail(&mut self, error: JobError) -> JobError {
        self.detector.fail(&*self.links, error)
    }

    /// Reduces the children's values into `values`, and sends the result to the parent.
    fn reduce_up<T: Pod>(&mut self, values: &mut [T], reduce: impl Fn(T, T) -> T) -> Result<(), JobError> {
        let length = size_of_val(values);
        let mut arrived = std::mem::take(&mut self.buffer);
        for child in self.children() {
            arrived.resize(arrived.len().max(length), 0);
            self.receive(child, &mut arrived[..length])?;
            for (own, other) in values.iter_mut().zip(arrived.chunks_exact(size_of::<T>().max(1))) {
                *own = reduce(*own, pod_read_unaligned(other));
            }
        }
        self.buffer = arrived;
        if let Some(parent) = self.parent() {
            self.send(parent, cast_slice(values))?;
        }
        Ok(())
    }

    /// Replaces `bytes` with the parent's, and sends those to the children.
    fn pass_down(&mut self, bytes: &mut [u8]) -> Result<(), JobError> {
        if let Some(parent) = self.parent() {
            self.receive(parent, bytes)?;
        }
        for child in self.children() {
            self.send(child, bytes)?;
        }
        Ok(())
    }

    /// Fails unless each child has this description and this release, and then sends them to the parent.
    pub(super) fn compare_with_children(&mut self, description: &str) -> Result<(), JobError> {
        const LONGEST: usize = 16 << 20;
        let own = format!("Leveret {} --{description}", env!("CARGO_PKG_VERSION"));
        for child in self.children() {
            let mut buffer = Vec::new();
            let mut budget = LONGEST;
            let theirs = String::from_utf8_lossy(self.receive_chunk(child, &mut buffer, &mut budget)?.bytes);
            if theirs != own {
                let difference =
                    format!("it has {}, and not {}", only_in(&theirs, &own), only_in(&own, &theirs));
                return Err(self.fail(JobError::Mismatch { node: child, other: self.rank, difference }));
            }
        }
        if let Some(parent) = self.parent() {
            self.send_chunk(parent, WireChunk { bytes: own.as_bytes(), count: 1 })?;
        }
        Ok(())
    }

    pub(super) fn send_chunk(
        &mut self,
        peer: usize,
        WireChunk { bytes, count }: WireChunk,
    ) -> Result<(), JobError> {
        self.send(peer, bytes_of(&ChunkHeader { length: bytes.len() as u64, count: count as u64 }))?;
        self.send(peer, bytes)
    }

    /// Receives a chunk into `buffer`. Its length comes off `budget`, which limits what a peer can make this process
    /// allocate.
    pub(super) fn receive_chunk<'b>(
        &mut self,
        peer: usize,
        buffer: &'b mut Vec<u8>,
        budget: &mut usize,
    ) -> Result<WireChunk<'b>, JobError> {
        let mut header = ChunkHeader::zeroed();
        self.receive(peer, bytes_of_mut(&mut header))?;
        if header.length.max(header.count) > *budget as u64 {
            let cause = "it sent a message that is over the job's memory budget".into();
            return Err(self.fail(JobError::Failed { node: peer, cause }));
        }
        let length = header.length as usize;
        *budget -= length;
        buffer.resize(buffer.len().max(length), 0);
        self.receive(peer, &mut buffer[..length])?;
        Ok(WireChunk { bytes: &buffer[..length], count: header.count as usize })
    }

    fn send(&mut self, peer: usize, bytes: &[u8]) -> Result<(), JobError> {
        let sent = self.links.send(peer, bytes, &mut || self.detector.check_transfer(&*self.links, peer));
        sent.map_err(|error| self.detector.find_cause(&*self.links, error))
    }

    fn receive(&mut self, peer: usize, bytes: &mut [u8]) -> Result<(), JobError> {
        let received =
            self.links.receive(peer, bytes, &mut || self.detector.check_transfer(&*self.links, peer));
        received.map_err(|error| self.detector.find_cause(&*self.links, error))
    }
}

impl Collective for Cluster {
    fn size(&self) -> usize {
        self.size
    }

    fn run<I: Default, O: Default, R, E: From<JobError> + Display>(
        &mut self,
        job: &Job<I, O, R, E>,
    ) -> Result<Option<R>, E> {
        self.call(|cluster| cluster.run_rounds(job))
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.fail(JobError::Failed { node: self.rank, cause: "it panicked".into() });
        }
        self.detector.leave(&*self.links);
        if self.detector.has_failed() {
            self.links.abandon();
        }
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Cluster(node {} of {})", self.rank, self.size)
    }
}

/// Lists the parts of a description, such as flags, that another lacks.
fn only_in(description: &str, other: &str) -> String {
    let parts = description.split(" --").filter(|part| !other.split(" --").any(|other| other == *part));
    let parts: Vec<_> = parts.map(|part| format!("`{}`", part.trim_start_matches('-'))).collect();
    if parts.is_empty() { "the default".into() } else { parts.join(" ") }
}

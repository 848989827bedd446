//! A job on several processes, each linked to its parent and children in the tree.

use std::fmt::Display;
use std::ops::Range;
use std::time::Duration;

use bytemuck::{Pod, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::watch::{Note, Watch};
use super::{Collective, Job, JobError, Partition, Progress, Wire, tree};

/// Is called again and again while a link waits. An error ends the wait.
pub type Idle<'a> = &'a mut dyn FnMut() -> Result<(), JobError>;

/// A process's links to its neighbours. Each has one lane for data, and one for notes that nothing can hold up.
#[allow(missing_docs, reason = "only the fuzzer sees it")]
pub trait Links {
    fn send(&self, peer: usize, bytes: &[u8], idle: Idle) -> Result<(), JobError>;

    /// Takes what one [`Self::send`] gave.
    fn receive(&self, peer: usize, bytes: &mut [u8], idle: Idle) -> Result<(), JobError>;

    /// Never waits, and so may lose the note if the peer is gone.
    fn post(&self, peer: usize, note: &Note);

    /// The next note, if one has come. An error says that none ever will.
    fn poll(&self, peer: usize) -> std::io::Result<Option<Note>>;

    /// The job has failed, so there is no waiting for anyone from here on.
    fn abandon(&mut self) {}
}

/// One of the processes of a job. [`Sockets::join`](super::Sockets::join) makes one.
///
/// All must make the same calls in the same order. If one dies, stalls or fails, the calls of all others end within
/// the timeout, with an error that names it; the cluster is then of no more use.
pub struct Cluster {
    links: Box<dyn Links>,
    watch: Watch,
    rank: usize,
    size: usize,
    bytes: Vec<u8>,
}

/// What comes before a chunk: its length, and how many chunks its message has. None at all ends a job.
type Head = [u64; 2];

impl Cluster {
    pub(super) fn new(links: Box<dyn Links>, (rank, size): (usize, usize), timeout: Duration) -> Self {
        let neighbours = tree::parent(rank).into_iter().chain(tree::children(rank, size));
        Self { links, watch: Watch::new(rank, neighbours, timeout), rank, size, bytes: Vec::new() }
    }

    /// For the fuzzer, whose links are in memory.
    #[cfg(fuzzing)]
    pub fn over(links: Box<dyn Links>, rank: usize, size: usize) -> Self {
        Self::new(links, (rank, size), super::Sockets::TIMEOUT)
    }

    /// Which process this is, from 0.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Reduces every process's `values` in the tree's order, and gives all of them the result.
    pub fn allreduce<T: Pod>(
        &mut self,
        values: &mut [T],
        reduce: impl Fn(T, T) -> T,
    ) -> Result<(), JobError> {
        const CHUNK_BYTES: usize = 128 << 10;
        let chunk = (CHUNK_BYTES / size_of::<T>().max(1)).max(1);
        self.call(|cluster| {
            cluster.compare(&format!("an allreduce of {} bytes", size_of_val(values)))?;
            let (parent, mut arrived) = (tree::parent(cluster.rank), std::mem::take(&mut cluster.bytes));
            for own in values.chunks_mut(chunk) {
                for child in cluster.children() {
                    arrived.resize(arrived.len().max(size_of_val(own)), 0);
                    cluster.receive(child, &mut arrived[..size_of_val(own)])?;
                    for (own, other) in own.iter_mut().zip(arrived.chunks_exact(size_of::<T>().max(1))) {
                        *own = reduce(*own, pod_read_unaligned(other));
                    }
                }
                parent.map_or(Ok(()), |parent| cluster.send(parent, cast_slice(own)))?;
            }
            for own in values.chunks_mut(chunk) {
                parent.map_or(Ok(()), |parent| cluster.receive(parent, cast_slice_mut(own)))?;
                cluster.children().try_for_each(|child| cluster.send(child, cast_slice(own)))?;
            }
            cluster.bytes = arrived;
            Ok(())
        })
    }

    /// Ends the job unless all processes give the same description of it, such as their flags.
    pub fn agree(&mut self, description: &str) -> Result<(), JobError> {
        self.call(|cluster| cluster.compare(description))
    }

    /// Shows that this process has not stalled, as [`Progress::check`] does, during a long [`Self::call`].
    pub fn check(&mut self) -> Result<(), JobError> {
        self.watch.check(&*self.links)
    }

    /// Does `work`, and if that fails, ends the job on the other processes with the cause.
    pub fn call<R, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<R, E>) -> Result<R, E>
    where
        E: From<JobError> + Display,
    {
        let was_active = self.watch.begin()?;
        let result = work(self);
        if let Err(error) = &result {
            self.fail(JobError::Failed { node: self.rank, cause: error.to_string() });
        }
        self.watch.end(was_active);
        result
    }

    /// Has another thread call `stalled` if this process makes no progress for the timeout, as when its input hangs.
    /// By then the others have given it up.
    pub fn on_stall(&mut self, stalled: impl FnOnce(JobError) + Send + 'static) {
        self.watch.on_stall(stalled);
    }

    /// Tells the neighbours, unless the job has failed already. Returns the first failure.
    pub(super) fn fail(&mut self, error: JobError) -> JobError {
        self.watch.fail(&*self.links, error)
    }

    fn rounds<I: Default, O: Default, R, E: From<JobError>>(
        &mut self,
        job: &Job<I, O, R, E>,
    ) -> Result<Option<R>, E> {
        if let Some(mappers) = job.mappers().filter(|mappers| *mappers != self.size) {
            return Err(JobError::Size { mappers, nodes: self.size }.into());
        }
        let (wires, limit) = (job.wires()?, job.memory());
        self.compare(job.name())?;
        let mut map = job.mapping().start(Partition { index: self.rank, count: self.size })?;
        let mut driver = (self.rank == 0).then(|| job.driver());
        let (mut input, mut input_chunk, mut output, mut output_chunks) = Default::default();
        let mut has_mapped = false;
        loop {
            let step =
                driver.as_mut().map(|driver| driver.step(has_mapped.then_some(&mut output), &mut input));
            let result = step.transpose()?.flatten();
            if !self.broadcast(result.is_none(), (&mut input, &mut input_chunk), wires.0, limit)? {
                return Ok(result);
            }
            map(&input, &mut output, &mut Progress(&mut || self.watch.check(&*self.links)))?;
            self.reduce((&mut output, &mut output_chunks), wires.1, limit, |sum, other| {
                job.mapping().reduce(sum, other)
            })?;
            has_mapped = true;
        }
    }

    /// Gives every process the root's message, if the root `goes_on`. Returns whether it does.
    fn broadcast<T>(
        &mut self,
        goes_on: bool,
        (message, chunk): (&mut T, &mut T),
        wire: &Wire<T>,
        limit: usize,
    ) -> Result<bool, JobError> {
        let (mut index, mut count, mut budget) =
            (0, if goes_on { wire.chunking.count(message) } else { 0 }, limit);
        let mut buffer = std::mem::take(&mut self.bytes);
        loop {
            let bytes = match tree::parent(self.rank) {
                Some(parent) => {
                    let bytes;
                    (bytes, count) = self.receive_chunk(parent, &mut buffer, &mut budget)?;
                    if count > 0 {
                        wire.codec.decode(bytes, chunk).ok_or_else(|| self.garbled(parent))?;
                    }
                    bytes
                }
                None if count > 0 => {
                    wire.chunking.split(message, index, chunk);
                    buffer.clear();
                    wire.codec.encode(chunk, &mut buffer)
                }
                None => &[],
            };
            self.children().try_for_each(|child| self.send_chunk(child, bytes, count))?;
            if index < count {
                wire.chunking.join(message, index, count, chunk);
            }
            index += 1;
            if index >= count {
                self.bytes = buffer;
                return Ok(count > 0);
            }
        }
    }

    /// Leaves the root with the reduction of all messages. Each chunk goes up as soon as it is reduced.
    fn reduce<T>(
        &mut self,
        (message, [own, other]): (&mut T, &mut [T; 2]),
        wire: &Wire<T>,
        limit: usize,
        reduce: impl Fn(&mut T, &mut T),
    ) -> Result<(), JobError> {
        let (count, mut budgets) = (wire.chunking.count(message), [limit; 2]);
        let (mut arrived, mut buffer) = (std::mem::take(&mut self.bytes), Vec::new());
        for index in 0..count {
            wire.chunking.split(message, index, own);
            for (child, budget) in self.children().zip(&mut budgets) {
                let (bytes, their_count) = self.receive_chunk(child, &mut arrived, budget)?;
                wire.codec
                    .decode(bytes, other)
                    .filter(|()| their_count == count)
                    .ok_or_else(|| self.garbled(child))?;
                reduce(own, other);
            }
            if let Some(parent) = tree::parent(self.rank) {
                buffer.clear();
                self.send_chunk(parent, wire.codec.encode(own, &mut buffer), count)?;
            }
            wire.chunking.join(message, index, count, own);
        }
        self.bytes = arrived;
        Ok(())
    }

    fn compare(&mut self, description: &str) -> Result<(), JobError> {
        let own = format!("Leveret {} --{description}", env!("CARGO_PKG_VERSION"));
        for child in self.children() {
            let mut buffer = Vec::new();
            let theirs = String::from_utf8_lossy(self.receive_chunk(child, &mut buffer, &mut (16 << 20))?.0);
            if theirs != own {
                let difference =
                    format!("it has {}, and not {}", only_in(&theirs, &own), only_in(&own, &theirs));
                return Err(self.fail(JobError::Mismatch { node: child, other: self.rank, difference }));
            }
        }
        tree::parent(self.rank).map_or(Ok(()), |parent| self.send_chunk(parent, own.as_bytes(), 1))
    }

    fn send_chunk(&mut self, peer: usize, bytes: &[u8], count: usize) -> Result<(), JobError> {
        self.send(peer, bytes_of::<Head>(&[bytes.len() as u64, count as u64]))?;
        self.send(peer, bytes)
    }

    /// Returns the chunk, whose length comes off `budget`, and how many its message has.
    fn receive_chunk<'b>(
        &mut self,
        peer: usize,
        buffer: &'b mut Vec<u8>,
        budget: &mut usize,
    ) -> Result<(&'b [u8], usize), JobError> {
        let mut head = Head::default();
        self.receive(peer, bytes_of_mut(&mut head))?;
        if head.iter().any(|size| *size > *budget as u64) {
            let cause = "it sent a message that is over the job's memory budget".into();
            return Err(self.fail(JobError::Failed { node: peer, cause }));
        }
        let [length, count] = head.map(|size| size as usize);
        *budget -= length;
        buffer.resize(buffer.len().max(length), 0);
        self.receive(peer, &mut buffer[..length])?;
        Ok((&buffer[..length], count))
    }

    fn send(&mut self, peer: usize, bytes: &[u8]) -> Result<(), JobError> {
        let sent = self.links.send(peer, bytes, &mut || self.watch.check_with(&*self.links, peer));
        sent.map_err(|error| self.watch.explain(&*self.links, error))
    }

    fn receive(&mut self, peer: usize, bytes: &mut [u8]) -> Result<(), JobError> {
        let received = self.links.receive(peer, bytes, &mut || self.watch.check_with(&*self.links, peer));
        received.map_err(|error| self.watch.explain(&*self.links, error))
    }

    fn garbled(&mut self, peer: usize) -> JobError {
        self.fail(JobError::Failed {
            node: peer,
            cause: "it sent a message of another form or length".into(),
        })
    }

    fn children(&self) -> Range<usize> {
        tree::children(self.rank, self.size)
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
        self.call(|cluster| cluster.rounds(job))
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.fail(JobError::Failed { node: self.rank, cause: "it panicked".into() });
        }
        if !self.watch.leave(&*self.links) {
            self.links.abandon();
        }
    }
}

impl std::fmt::Debug for Cluster {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Cluster(node {} of {})", self.rank, self.size)
    }
}

/// The parts of a description, such as flags, that another lacks.
fn only_in(description: &str, other: &str) -> String {
    let parts = description.split(" --").filter(|part| !other.split(" --").any(|other| other == *part));
    let parts: Vec<_> = parts.map(|part| format!("`{}`", part.trim_start_matches('-'))).collect();
    if parts.is_empty() { "the default".into() } else { parts.join(" ") }
}

//! A job's rounds on a cluster: each input goes down the tree, and the outputs are reduced on their way up.

use leveret_core::parallel::{Transport, Transports};

use super::cluster::WireChunk;
use super::{Cluster, Collective, Job, JobError, Partition, Progress};

/// A job's input or output, with all that it takes to pass it on in chunks.
struct Message<'a, T> {
    whole: T,
    /// The chunk that is being passed on.
    chunk: T,
    transport: &'a Transport<'a, T>,
    /// The most bytes that one peer may send of it.
    budget: usize,
}

/// What the root has sent down the tree.
#[derive(PartialEq, Eq)]
enum Broadcast {
    Input,
    EndOfJob,
}

impl Cluster {
    /// Runs this process's mapper until the job ends. The root also runs the update function, and has the result.
    pub(super) fn run_rounds<I: Default, O: Default, R, E: From<JobError>>(
        &mut self,
        job: &Job<I, O, R, E>,
    ) -> Result<Option<R>, E> {
        if let Some(mappers) = job.mappers().filter(|mappers| *mappers != self.size()) {
            return Err(JobError::Size { mappers, nodes: self.size() }.into());
        }
        let Transports { input, output } = job.transports()?;
        let mut input = Message::new(input, job.memory());
        let mut output = Message::new(output, job.memory());
        let mut childs_chunk = O::default();
        self.compare_with_children(job.name())?;
        let mut map = job.map_reduce().start(Partition { index: self.rank(), count: self.size() })?;
        let mut updater = (self.rank() == 0).then(|| job.updater());
        let mut has_mapped = false;
        loop {
            if let Some(updater) = &mut updater {
                if let Some(result) =
                    updater.step(has_mapped.then_some(&mut output.whole), &mut input.whole)?
                {
                    self.send_to_children(WireChunk { bytes: &[], count: 0 })?;
                    return Ok(Some(result));
                }
                self.send_input(&mut input)?;
            } else if let Some(parent) = self.parent()
                && self.relay_input(parent, &mut input)? == Broadcast::EndOfJob
            {
                return Ok(None);
            }
            map(&input.whole, &mut output.whole, &mut Progress(&mut || self.check()))?;
            self.reduce_output(&mut output, &mut childs_chunk, |sum, other| {
                job.map_reduce().reduce(sum, other)
            })?;
            has_mapped = true;
        }
    }

    /// On the root, sends the input to the children.
    fn send_input<T>(&mut self, input: &mut Message<T>) -> Result<(), JobError> {
        let Transport { codec, chunking } = input.transport;
        let count = chunking.count(&input.whole);
        let mut buffer = std::mem::take(&mut self.buffer);
        for index in 0..count {
            chunking.split(&mut input.whole, index, &mut input.chunk);
            buffer.clear();
            self.send_to_children(WireChunk { bytes: codec.encode(&input.chunk, &mut buffer), count })?;
            chunking.join(&mut input.whole, index, count, &mut input.chunk);
        }
        self.buffer = buffer;
        Ok(())
    }

    /// On any other process, receives the input, and passes each chunk on to the children as soon as it has come.
    fn relay_input<T>(&mut self, parent: usize, input: &mut Message<T>) -> Result<Broadcast, JobError> {
        let Transport { codec, chunking } = input.transport;
        let mut budget = input.budget;
        let mut buffer = std::mem::take(&mut self.buffer);
        let mut index = 0;
        let broadcast = loop {
            let chunk = self.receive_chunk(parent, &mut buffer, &mut budget)?;
            if chunk.count == 0 {
                self.send_to_children(chunk)?;
                break Broadcast::EndOfJob;
            }
            if index >= chunk.count || codec.decode(chunk.bytes, &mut input.chunk).is_none() {
                return Err(self.fail_as_garbled(parent));
            }
            self.send_to_children(chunk)?;
            chunking.join(&mut input.whole, index, chunk.count, &mut input.chunk);
            index += 1;
            if index == chunk.count {
                break Broadcast::Input;
            }
        };
        self.buffer = buffer;
        Ok(broadcast)
    }

    /// Reduces the children's outputs into this process's, and sends each chunk up as soon as it is reduced. That
    /// leaves the root with the reduction of all.
    fn reduce_output<T>(
        &mut self,
        output: &mut Message<T>,
        childs_chunk: &mut T,
        reduce: impl Fn(&mut T, &mut T),
    ) -> Result<(), JobError> {
        let Transport { codec, chunking } = output.transport;
        let count = chunking.count(&output.whole);
        let mut budget_per_child = [output.budget; 2];
        let mut arrived = std::mem::take(&mut self.buffer);
        let mut encoded = Vec::new();
        for index in 0..count {
            chunking.split(&mut output.whole, index, &mut output.chunk);
            for (child, budget) in self.children().zip(&mut budget_per_child) {
                let chunk = self.receive_chunk(child, &mut arrived, budget)?;
                if chunk.count != count || codec.decode(chunk.bytes, childs_chunk).is_none() {
                    return Err(self.fail_as_garbled(child));
                }
                reduce(&mut output.chunk, childs_chunk);
            }
            if let Some(parent) = self.parent() {
                encoded.clear();
                self.send_chunk(
                    parent,
                    WireChunk { bytes: codec.encode(&output.chunk, &mut encoded), count },
                )?;
            }
            chunking.join(&mut output.whole, index, count, &mut output.chunk);
        }
        self.buffer = arrived;
        Ok(())
    }

    pub(super) fn send_to_children(&mut self, chunk: WireChunk) -> Result<(), JobError> {
        for child in self.children() {
            self.send_chunk(child, chunk)?;
        }
        Ok(())
    }

    pub(super) fn fail_as_garbled(&mut self, peer: usize) -> JobError {
        self.fail(JobError::Failed {
            node: peer,
            cause: "it sent a message of another form or length".into(),
        })
    }
}

impl<'a, T: Default> Message<'a, T> {
    fn new(transport: &'a Transport<'a, T>, budget: usize) -> Self {
        Self { whole: T::default(), chunk: T::default(), transport, budget }
    }
}

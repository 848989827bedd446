//! A job on processes that all hold the whole data, and all run the update function.

use std::fmt::Display;

use leveret_core::parallel::{Mapper, tree};

use super::cluster::WireChunk;
use super::{Cluster, Codec, Collective, Job, JobError, Partition, Progress};

/// A cluster on which every process gets each round's reduced output, and so has the job's state and its result.
/// Inputs never cross the network.
///
/// A job may have any number of mappers, and gives the bits that it gives on threads. Process i runs mapper i, and
/// the mappers below that one in the tree that have no process of their own.
pub(crate) struct Lockstep<'c>(pub &'c mut Cluster);

/// One process's part in one run of a job.
struct LocalRun<'j, 'a, I, O, R, E> {
    job: &'j Job<'a, I, O, R, E>,
    codec: &'j dyn Codec<O>,
    /// The job's mappers, of which those that run elsewhere are `None`.
    mappers: Vec<Option<Mapper<'a, I, O, E>>>,
    /// The output of each mapper, with those below it once they are reduced.
    outputs: Vec<O>,
    buffer: Vec<u8>,
}

impl Collective for Lockstep<'_> {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn run<I: Default, O: Default, R, E: From<JobError> + Display>(
        &mut self,
        job: &Job<I, O, R, E>,
    ) -> Result<Option<R>, E> {
        self.0.call(|cluster| {
            let mut run = LocalRun::start(job, cluster)?;
            let mut updater = job.updater();
            let mut input = I::default();
            let mut result = updater.step(None, &mut input)?;
            while result.is_none() {
                run.map(&input, cluster)?;
                run.reduce_up(cluster)?;
                run.pass_down(cluster)?;
                result = updater.step(run.outputs.first_mut(), &mut input)?;
            }
            Ok(result)
        })
    }
}

impl<'j, 'a, I, O: Default, R, E: From<JobError>> LocalRun<'j, 'a, I, O, R, E> {
    fn start(job: &'j Job<'a, I, O, R, E>, cluster: &mut Cluster) -> Result<Self, E> {
        let codec = &*job.transports()?.output.codec;
        cluster.compare_with_children(job.name())?;
        let count = job.mappers().unwrap_or(cluster.size());
        let start = |index| {
            let is_local = process_of(index, cluster.size()) == cluster.rank();
            is_local.then(|| job.map_reduce().start(Partition { index, count })).transpose()
        };
        let mappers = (0..count).map(start).collect::<Result<_, E>>()?;
        let outputs = (0..count).map(|_| O::default()).collect();
        Ok(Self { job, codec, mappers, outputs, buffer: Vec::new() })
    }

    fn map(&mut self, input: &I, cluster: &mut Cluster) -> Result<(), E> {
        for (mapper, output) in self.mappers.iter_mut().zip(&mut self.outputs) {
            if let Some(mapper) = mapper {
                cluster.check()?;
                mapper(input, output, &mut Progress(&mut || cluster.check()))?;
            }
        }
        Ok(())
    }

    /// Reduces this process's part of the tree with what its children send, and sends the result to its parent.
    fn reduce_up(&mut self, cluster: &mut Cluster) -> Result<(), JobError> {
        let count = self.mappers.len();
        for index in (0..count).rev() {
            if self.mappers[index].is_none() {
                continue;
            }
            for child in tree::children(index, count) {
                if self.mappers[child].is_none() {
                    self.receive(child, child, cluster)?;
                }
                let (earlier, later) = self.outputs.split_at_mut(child);
                self.job.map_reduce().reduce(&mut earlier[index], &mut later[0]);
            }
        }
        match (cluster.parent(), self.outputs.get(cluster.rank())) {
            (Some(parent), Some(output)) => {
                self.buffer.clear();
                let bytes = self.codec.encode(output, &mut self.buffer);
                cluster.send_chunk(parent, WireChunk { bytes, count: 1 })
            }
            _ => Ok(()),
        }
    }

    /// Gives every process the root's output.
    fn pass_down(&mut self, cluster: &mut Cluster) -> Result<(), JobError> {
        if let Some(parent) = cluster.parent() {
            self.receive(parent, 0, cluster)?;
        }
        if cluster.children().is_empty() {
            return Ok(());
        }
        self.buffer.clear();
        let bytes = self.codec.encode(&self.outputs[0], &mut self.buffer);
        cluster.send_to_children(WireChunk { bytes, count: 1 })
    }

    /// Takes the output of mapper `index` from a `peer`.
    fn receive(&mut self, peer: usize, index: usize, cluster: &mut Cluster) -> Result<(), JobError> {
        let chunk = cluster.receive_chunk(peer, &mut self.buffer, &mut self.job.memory())?;
        self.codec.decode(chunk.bytes, &mut self.outputs[index]).ok_or_else(|| cluster.fail_as_garbled(peer))
    }
}

/// Returns which of `size` processes runs a mapper.
fn process_of(mapper: usize, size: usize) -> usize {
    match tree::parent(mapper) {
        Some(parent) if mapper >= size => process_of(parent, size),
        _ => mapper,
    }
}

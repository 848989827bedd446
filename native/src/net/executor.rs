//! Where a trainer's arithmetic is done.

use std::fmt;

use leveret_core::Error;
use leveret_core::net::{Trainer, ValidationReport};

use crate::parallel::{Lockstep, Threads};
use crate::train::replicas::Node;

/// Threads, a cluster or a GPU for one [`Trainer`], behind one blocking call.
pub struct Executor<'a> {
    advance: Box<Advance<'a>>,
}

type Advance<'a> = dyn FnMut(&mut Trainer<'a>) -> Result<Option<ValidationReport>, Error> + 'a;

impl<'a> Executor<'a> {
    /// Makes an executor that trains on these threads, whose number changes no result.
    pub fn on_threads(mut threads: Threads) -> Self {
        Self { advance: Box::new(move |trainer| trainer.advance(&mut threads)) }
    }

    /// Makes an executor that shares each batch with the other nodes, which must all have the same trainer. Every node
    /// ends with the net that threads would give.
    pub fn on_node(node: &'a Node, trainer: &Trainer<'a>) -> Result<Self, Error> {
        node.with_cluster(|cluster| Ok(cluster.agree(&trainer.describe())?))?;
        let advance =
            |trainer: &mut Trainer<'a>| node.with_cluster(|cluster| trainer.advance(&mut Lockstep(cluster)));
        Ok(Self { advance: Box::new(advance) })
    }

    /// Copies the trainer's net and rows to the GPU, and makes an executor that trains them there.
    #[cfg(feature = "gpu")]
    pub fn on_gpu(gpu: &leveret_gpu::Gpu, trainer: &Trainer<'a>) -> Result<Self, Error> {
        let mut device = pollster::block_on(leveret_gpu::DeviceNet::new(gpu, trainer))?;
        Ok(Self { advance: Box::new(move |trainer| pollster::block_on(trainer.advance_on(&mut device))) })
    }

    /// Trains up to the next validation, and returns its report. `None` says that the run has ended.
    pub fn advance(&mut self, trainer: &mut Trainer<'a>) -> Result<Option<ValidationReport>, Error> {
        (self.advance)(trainer)
    }
}

impl fmt::Debug for Executor<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Executor").finish_non_exhaustive()
    }
}

//! One engine for all parallel work: iterative map, reduce and update.
//!
//! Each mapper keeps its partition of the data for the whole [`Job`]. In a round, all mappers get the same input,
//! their outputs are reduced to one, and the update function makes the next input of that, or ends the job.
//! Outputs are always reduced along one binary tree, so every [`Collective`] gives the same bits.
//!
//! ```
//! use leveret_core::parallel::{Collective, Job, JobError, Next, OneThread, Progress};
//!
//! // The mean of 0, 1, ... 99, by gradient descent.
//! let job = Job::builder("mean")
//!     .mappers(4)
//!     .partitions(|partition| Ok(partition.of(100).map(|number| number as f32).collect::<Vec<_>>()))
//!     .map(|setup| {
//!         Ok(move |mean: &f32, slope: &mut f32, _: &mut Progress| {
//!             *slope = setup.data.iter().map(|number| mean - number).sum();
//!             Ok(())
//!         })
//!     })
//!     .reduce(|sum, slope| *sum += *slope)
//!     .update(|| {
//!         |slope: Option<&mut f32>, mean: &mut f32| match slope {
//!             Some(slope) if slope.abs() < 0.01 => Ok(Next::Done(*mean)),
//!             slope => {
//!                 *mean -= slope.map_or(0.0, |slope| *slope / 200.0);
//!                 Ok(Next::Again)
//!             }
//!         }
//!     })
//!     .build()?;
//!
//! let mean = OneThread.run(&job)?.unwrap();
//! assert!((mean - 49.5).abs() < 0.001);
//! # Ok::<(), JobError>(())
//! ```

mod builder;
mod job;
mod message;
#[doc(hidden)]
pub mod tree;

use alloc::vec::Vec;

pub use builder::{JobBuilder, Setup};
pub use job::{Job, Next, Partition};
#[doc(hidden)]
pub use job::{MapReduce, Mapper, Updater};
pub use message::{Chunking, Codec, Raw, Serde, Slices, Whole};
#[doc(hidden)]
pub use message::{Transport, Transports};

pub use crate::util::error::JobError;

/// Where a job runs: on threads, or on processes joined by sockets or MPI.
pub trait Collective {
    /// Returns how many mappers a job has here, unless it says otherwise.
    fn size(&self) -> usize;

    /// Runs the job to its end. Of several processes, each calls this with the same job, and the first has the result.
    fn run<I, O, R, E>(&mut self, job: &Job<I, O, R, E>) -> Result<Option<R>, E>
    where
        I: Default + Send + Sync,
        O: Default + Send,
        E: From<JobError> + core::fmt::Display + Send;
}

/// What a mapper calls to show that it is alive, and to learn whether the job has failed.
pub struct Progress<'a>(#[doc(hidden)] pub &'a mut dyn FnMut() -> Result<(), JobError>);

impl Progress<'_> {
    /// Shows that this mapper has not stalled, and fails if the job has. It costs nanoseconds; call it at least
    /// every second.
    pub fn check(&mut self) -> Result<(), JobError> {
        (self.0)()
    }
}

/// The calling thread, which runs the mappers in turn.
#[derive(Debug, Clone, Copy, Default)]
pub struct OneThread;

impl Collective for OneThread {
    fn size(&self) -> usize {
        1
    }

    fn run<I: Default, O: Default, R, E>(&mut self, job: &Job<I, O, R, E>) -> Result<Option<R>, E> {
        let map_reduce = job.map_reduce();
        let count = job.mappers().unwrap_or(1);
        let mappers = (0..count).map(|index| map_reduce.start(Partition { index, count }));
        let mut mappers = mappers.collect::<Result<Vec<_>, E>>()?;
        let mut outputs: Vec<O> = (0..count).map(|_| O::default()).collect();
        let mut updater = job.updater();
        let mut input = I::default();
        let mut result = updater.step(None, &mut input)?;
        while result.is_none() {
            // Children have higher numbers than their parents, so going backwards reduces each before it is needed.
            for index in (0..count).rev() {
                let (output, later) = outputs.split_at_mut(index + 1);
                mappers[index](&input, &mut output[index], &mut Progress(&mut || Ok(())))?;
                for child in tree::children(index, count) {
                    map_reduce.reduce(&mut output[index], &mut later[child - index - 1]);
                }
            }
            result = updater.step(outputs.first_mut(), &mut input)?;
        }
        Ok(result)
    }
}

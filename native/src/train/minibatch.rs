//! Training in minibatches, on all cores or on a GPU. `docs/gpu.md` is the guide.
//!
//! ```
//! use leveret::Learner;
//! use leveret::data::{Dataset, Format};
//! use leveret::minibatch::Minibatch;
//!
//! let mut learner = Learner::new("--passes 50 --holdout_off")?;
//! let rows = Dataset::parse(b"3 | rooms:4 north\n1 | rooms:1 south\n", Format::Vw, learner.config())?;
//! learner.learn_dataset_in_minibatches(&rows, &Minibatch::new(2))?;
//! assert!((learner.predict("| rooms:1 south")?.value().unwrap() - 1.0).abs() < 0.05);
//! # Ok::<(), leveret::files::Error>(())
//! ```

use std::num::NonZeroUsize;

use leveret_core::minibatch::{Backend, Cpu, Source, Trainer};
use leveret_core::{Learner, Training};

use crate::Error;
use crate::data::Dataset;
use crate::io::{InputSpec, Log, threads_or_all};
use crate::parallel::Threads;
use crate::util::huge_pages;

/// Taking in examples is about as fast as this many online learners, and the log is read to match.
const READERS: usize = 5;

/// How to train in minibatches.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Minibatch {
    /// The examples that are scored with the same weights.
    pub size: usize,
    /// Where.
    pub device: Device,
    /// For the processor. They never change a result, and the default is one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// Where to train.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub enum Device {
    /// On a hardware GPU if the job is large and a short race shows that it wins, and otherwise on the processor.
    #[default]
    Auto,
    /// On the processor, with the same bits everywhere.
    Cpu,
    /// On this one.
    #[cfg(feature = "gpu")]
    Gpu(crate::gpu::Gpu),
}

impl Minibatch {
    /// Of this size, wherever that is fastest.
    pub fn new(size: usize) -> Self {
        Self { size, device: Device::Auto, threads: None }
    }

    /// The same on this device.
    #[must_use]
    pub fn on(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// Learns a log, in as many passes as the flags ask for. `watch` is told of the run as it goes. After an error,
    /// the learner is as it was, or as after its best pass if events are held out.
    pub fn train(
        &self,
        learner: &mut Learner,
        data: &InputSpec,
        mut watch: impl FnMut(&Training),
    ) -> Result<Training, Error> {
        learner.config().check_minibatch(self.size)?;
        let mut log = Log::open(data, learner, READERS, false)?;
        let bytes = data.path.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
        let trained = self.run(learner, (log.source(), bytes), |training| {
            watch(training);
            !data.is_stopped()
        });
        trained.map_err(|error| error.in_file(log.name()))
    }

    /// [`Self::train`] for a dataset.
    pub fn train_dataset(&self, learner: &mut Learner, dataset: &Dataset) -> Result<Training, Error> {
        let bytes = 8 * dataset.batch().indices().len() as u64;
        self.run(learner, (dataset.source(learner.config())?, bytes), |_| true)
    }

    /// `bytes` is the size of the data, or 0 if that is not known.
    fn run(
        &self,
        learner: &mut Learner,
        (source, bytes): (impl Source<Error>, u64),
        watch: impl FnMut(&Training) -> bool,
    ) -> Result<Training, Error> {
        let threads = Threads(threads_or_all(self.threads));
        #[cfg(feature = "gpu")]
        if let Some(table) = pollster::block_on(self.table(learner, threads, bytes))? {
            return self.drive(learner, table, source, watch);
        }
        let cpu = Cpu::new(learner, threads)?;
        // With less data, most of the table may never be touched.
        if bytes >= size_of_val(cpu.table()) as u64 {
            let table = cpu.table().as_ptr_range();
            huge_pages::advise_array(table.start.cast()..table.end.cast());
        }
        self.drive(learner, cpu, source, watch)
    }

    #[cfg(feature = "gpu")]
    async fn table(
        &self,
        learner: &Learner,
        threads: Threads,
        bytes: u64,
    ) -> Result<Option<crate::gpu::Table>, Error> {
        /// Opening a device takes most of a second, in which the processor gets through about this much.
        const WORTH_OPENING: u64 = 1 << 30;
        let start = std::time::Instant::now();
        let work = bytes.saturating_mul(learner.config().passes.unwrap_or(1).into());
        Ok(match &self.device {
            Device::Gpu(gpu) => Some(crate::gpu::Table::new(gpu, learner).await?),
            Device::Auto if work >= WORTH_OPENING => {
                crate::gpu::Table::if_faster((learner, self.size), threads, &|| start.elapsed().as_secs_f64())
                    .await
            }
            _ => None,
        })
    }

    fn drive<B: Backend>(
        &self,
        learner: &mut Learner,
        backend: B,
        source: impl Source<Error>,
        watch: impl FnMut(&Training) -> bool,
    ) -> Result<Training, Error>
    where
        Error: From<B::Error>,
    {
        pollster::block_on(Trainer::new(learner, self.size, backend)?.train(learner, source, watch))
    }
}

/// [`gpu::minimize`](crate::gpu::minimize), which is `--bfgs --gpu`, on a log.
#[cfg(feature = "gpu")]
pub fn minimize(
    gpu: &crate::gpu::Gpu,
    (learner, settings): (&mut Learner, crate::train::replicas::Bfgs),
    data: &InputSpec,
    watch: impl FnMut(&Training),
) -> Result<Training, Error> {
    let mut log = Log::open(data, learner, READERS, false)?;
    let trained = pollster::block_on(crate::gpu::minimize(gpu, (learner, settings), log.source(), watch));
    trained.map_err(|error: Error| error.in_file(log.name()))
}

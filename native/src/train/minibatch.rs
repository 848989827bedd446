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
//! # Ok::<(), leveret::Error>(())
//! ```

use std::num::NonZeroUsize;

use leveret_core::minibatch::{Cpu, Trainer};
use leveret_core::{Callback, Error, Learner, Training};
#[cfg(feature = "gpu")]
use leveret_gpu::{Gpu, Race, Table};
use pollster::block_on;

use super::source::{DataSource, OpenSource};
use crate::io::{LogNeeds, threads_or_all};
use crate::parallel::Threads;
use crate::util::huge_pages;
use crate::util::memory::memory_budget;

/// Taking in examples is about as fast as five online learners, and a log is read to match.
pub(super) const LOG_NEEDS: LogNeeds = LogNeeds { learners: 5, names: false, shard: None };

/// How to train in minibatches.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Minibatch {
    /// The number of examples that are scored with the same weights.
    pub size: usize,
    /// Where the weights are trained.
    pub device: Device,
    /// The number of threads on the processor, which never changes a result. The default is one for each core.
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
    /// On this GPU.
    #[cfg(feature = "gpu")]
    Gpu(Gpu),
}

impl Minibatch {
    /// Asks for minibatches of this size, on whichever device is fastest.
    pub fn new(size: usize) -> Self {
        Self { size, device: Device::Auto, threads: None }
    }

    /// Asks for the same minibatches on this device.
    #[must_use]
    pub fn on(self, device: Device) -> Self {
        Self { device, ..self }
    }

    pub(super) fn fit(
        &self,
        learner: &mut Learner,
        source: &DataSource,
        callback: &mut dyn Callback,
    ) -> Result<Training, Error> {
        learner.spread_weights();
        let mut source = OpenSource::open(source, learner, LOG_NEEDS)?;
        let threads = Threads(threads_or_all(self.threads));
        #[cfg(feature = "gpu")]
        if let Some(table) = block_on(self.gpu_table(learner, threads, source.size()))? {
            return block_on(Trainer::new(learner, self.size, table)?.fit(learner, &mut source, callback));
        }
        let mut cpu = Cpu::new(learner, threads)?;
        cpu.memory = memory_budget(cpu.memory);
        // With less data, most of the table may never be touched.
        let table = cpu.table_memory();
        if source.size() >= (table.end.addr() - table.start.addr()) as u64 {
            huge_pages::advise_array(table);
        }
        block_on(Trainer::new(learner, self.size, cpu)?.fit(learner, &mut source, callback))
    }

    /// Copies the learner's weights to a GPU, if one is to train them on data of this many bytes.
    #[cfg(feature = "gpu")]
    async fn gpu_table(
        &self,
        learner: &Learner,
        threads: Threads,
        bytes: u64,
    ) -> Result<Option<Table>, Error> {
        /// Opening a device takes most of a second, in which the processor gets through about this many bytes.
        const WORTH_OPENING: u64 = 1 << 30;
        let start = std::time::Instant::now();
        let clock = || start.elapsed().as_secs_f64();
        let work = bytes.saturating_mul(learner.config().passes.unwrap_or(1).into());
        Ok(match &self.device {
            Device::Gpu(gpu) => Some(Table::new(gpu, learner).await?),
            Device::Auto if work >= WORTH_OPENING => {
                Race { learner, minibatch: self.size, threads, clock: &clock }.table_if_gpu_wins().await
            }
            Device::Auto | Device::Cpu => None,
        })
    }
}

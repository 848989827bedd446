//! The processor or a device, whichever is asked for or is faster.

use std::fmt::Write;

use leveret_core::minibatch::{Backend, Cell, Cpu, Examples, Extent, Step, Store, Trainer};
use leveret_core::parallel::Collective;
use leveret_core::{Batch, Config, Error, Fault, Learner, Level, Split};

use crate::{Adapter, DeviceExamples, Gpu, Table};

/// How many times as fast as the processor a GPU must be in a race to be chosen.
const CLEAR_WIN: f64 = 1.5;

/// Where to train.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DeviceChoice {
    /// On a hardware GPU if a short race shows that it wins, and otherwise on the processor.
    #[default]
    Auto,
    /// On the processor, with the same bits everywhere.
    Cpu,
    /// On the best adapter, even a software one. It is an error if there is none.
    Gpu,
}

/// A backend for minibatches that is on the processor or on a GPU.
#[derive(Debug)]
#[allow(missing_docs, clippy::large_enum_variant, reason = "there is one for a whole run")]
pub enum AnyBackend<C> {
    Cpu(Cpu<C>),
    Gpu(Table),
}

/// Examples that an [`AnyBackend`] has loaded.
#[derive(Debug)]
#[allow(missing_docs, clippy::large_enum_variant, reason = "each stands for megabytes")]
pub enum AnyExamples {
    Cpu(Examples),
    Gpu(DeviceExamples),
}

/// A race between the processor and a GPU, on a few minibatches of made-up clicks.
pub struct Race<'a, C> {
    /// The learner whose `-b` and `--passes` the race is for.
    pub learner: &'a Learner,
    /// The number of examples in a minibatch.
    pub minibatch: usize,
    /// What the processor trains on.
    pub threads: C,
    /// A function that tells the time in seconds.
    pub clock: &'a dyn Fn() -> f64,
}

/// The seconds that each side of a [`Race`] takes. Taking in the data counts; starting does not.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "the type documents them")]
pub struct RaceTimes {
    pub cpu: f64,
    pub gpu: f64,
}

impl<C: Collective + Clone> AnyBackend<C> {
    /// Makes a backend with a copy of the race's learner's weights. The race is run only under [`DeviceChoice::Auto`].
    pub async fn new(choice: DeviceChoice, race: Race<'_, C>) -> Result<Self, Error> {
        race.learner.config().check_minibatch(race.minibatch)?;
        let table = match choice {
            DeviceChoice::Auto => race.table_if_gpu_wins().await,
            DeviceChoice::Cpu => None,
            DeviceChoice::Gpu => Some(Table::new(&Gpu::new().await?, race.learner).await?),
        };
        Ok(match table {
            Some(table) => Self::Gpu(table),
            None => Self::Cpu(Cpu::new(race.learner, race.threads)?),
        })
    }
}

impl<C> AnyBackend<C> {
    /// Returns the adapter, unless the backend is the processor.
    pub fn adapter(&self) -> Option<&Adapter> {
        match self {
            Self::Cpu(_) => None,
            Self::Gpu(table) => Some(table.gpu().adapter()),
        }
    }
}

impl<C: Collective + Clone> Race<'_, C> {
    /// Returns a table of the learner's weights on a hardware GPU, if there is one that has room for it and clearly
    /// wins.
    pub async fn table_if_gpu_wins(&self) -> Option<Table> {
        let gpu = Gpu::new().await.ok().filter(|gpu| !gpu.adapter().is_software)?;
        let times = self.run(&gpu).await.ok()?;
        if CLEAR_WIN * times.gpu < times.cpu { Table::new(&gpu, self.learner).await.ok() } else { None }
    }

    /// Times the processor, and then the GPU.
    pub async fn run(&self, gpu: &Gpu) -> Result<RaceTimes, Error> {
        let mut config: Config = "--loss_function logistic".parse()?;
        config.bit_precision = Some(self.learner.config().bits().min(22));
        let blank = Learner::new(config, Level::baseline())?;
        let on_cpu = AnyBackend::Cpu(Cpu::new(&blank, self.threads.clone())?);
        let on_gpu = AnyBackend::Gpu(Table::new(gpu, &blank).await?);
        Ok(RaceTimes { cpu: self.time(&blank, on_cpu).await?, gpu: self.time(&blank, on_gpu).await? })
    }

    async fn time(&self, blank: &Learner, backend: AnyBackend<C>) -> Result<f64, Error> {
        let size = self.minibatch.min(1 << 14);
        let mut batch = Batch::default();
        let parsed = blank.parser().parse(made_up_clicks((64 * size).min(1 << 15)).as_bytes(), &mut batch)?;
        let mut trainer = Trainer::new(blank, size, backend)?;

        let start = (self.clock)();
        let examples = trainer.load(blank, &mut batch.source(&parsed)).await?;
        let loading = (self.clock)() - start;
        // The first pass compiles the kernels.
        trainer.learn(&examples).await?;
        let start = (self.clock)();
        trainer.learn(&examples).await?;
        let pass = (self.clock)() - start;
        Ok(loading + pass * f64::from(self.learner.config().passes.unwrap_or(1)))
    }
}

/// Writes examples whose features are spread evenly over 2^22 slots.
fn made_up_clicks(rows: usize) -> String {
    const FEATURES: usize = 32;
    let mut text = String::new();
    for row in 0..rows {
        text.push_str(if row % 2 == 0 { "-1 |" } else { "1 |" });
        for feature in row * FEATURES..(row + 1) * FEATURES {
            // Writing to memory cannot fail.
            _ = write!(text, " {}", (feature as u32).wrapping_mul(0x9e37_79b1) >> 10);
        }
        text.push('\n');
    }
    text
}

impl<C> Store for AnyBackend<C> {
    type Loaded = AnyExamples;

    fn room(&self) -> usize {
        match self {
            Self::Cpu(cpu) => cpu.room(),
            Self::Gpu(table) => table.room(),
        }
    }

    async fn load(
        &mut self,
        examples: &mut Examples,
        extents: &[Extent],
        spare: Option<AnyExamples>,
    ) -> Result<AnyExamples, Error> {
        match self {
            Self::Cpu(cpu) => {
                let spare = if let Some(AnyExamples::Cpu(spare)) = spare { Some(spare) } else { None };
                cpu.load(examples, extents, spare).await.map(AnyExamples::Cpu)
            }
            Self::Gpu(table) => {
                let spare = if let Some(AnyExamples::Gpu(spare)) = spare { Some(spare) } else { None };
                table.load(examples, extents, spare).await.map(AnyExamples::Gpu)
            }
        }
    }

    fn is_full(error: &Error) -> bool {
        Table::is_full(error)
    }
}

impl<C: Collective> Backend for AnyBackend<C> {
    fn learn(&mut self, loaded: &AnyExamples, steps: &[Step]) -> Result<(), Error> {
        match (self, loaded) {
            (Self::Cpu(cpu), AnyExamples::Cpu(examples)) => cpu.learn(examples, steps),
            (Self::Gpu(table), AnyExamples::Gpu(examples)) => table.learn(examples, steps),
            _ => Err(Fault::Structure("the examples were prepared for another trainer").into()),
        }
    }

    async fn losses(&mut self) -> Result<Vec<Split<f64>>, Error> {
        match self {
            Self::Cpu(cpu) => cpu.losses().await,
            Self::Gpu(table) => table.losses().await,
        }
    }

    async fn read(&mut self, visit: &mut dyn FnMut(usize, &[Cell])) -> Result<(), Error> {
        match self {
            Self::Cpu(cpu) => cpu.read(visit).await,
            Self::Gpu(table) => table.read(visit).await,
        }
    }
}

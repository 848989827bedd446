//! The processor or a device, whichever is asked for or is faster.

use leveret_core::minibatch::{Backend, Cell, Cpu, Examples, Extent, Step, Store, Trainer};
use leveret_core::parallel::Collective;
use leveret_core::{Batch, Config, Fault, Learner, Level};

use crate::{Adapter, DeviceExamples, Error, Gpu, Table};

/// Where to train.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Choice {
    /// On a hardware GPU if a short race shows that it wins, and otherwise on the processor.
    #[default]
    Auto,
    /// On the processor, with the same bits everywhere.
    Cpu,
    /// On the best adapter, even a software one. It is an error if there is none.
    Gpu,
}

/// A backend of either kind.
#[derive(Debug)]
#[allow(missing_docs, clippy::large_enum_variant, reason = "there is one for a whole run")]
pub enum Processor<C> {
    Cpu(Cpu<C>),
    Gpu(Table),
}

/// Examples that a [`Processor`] has loaded.
#[derive(Debug)]
#[allow(missing_docs, clippy::large_enum_variant, reason = "each stands for megabytes")]
pub enum Loaded {
    Cpu(Examples),
    Gpu(DeviceExamples),
}

impl<C: Collective + Clone> Processor<C> {
    /// A backend with a copy of the learner's weights, for minibatches of `size`. `clock` gives seconds.
    pub async fn choose(
        choice: Choice,
        (learner, size): (&Learner, usize),
        threads: C,
        clock: &dyn Fn() -> f64,
    ) -> Result<Self, Error> {
        learner.config().check_minibatch(size)?;
        let table = match choice {
            Choice::Auto => Table::if_faster((learner, size), threads.clone(), clock).await,
            Choice::Cpu => None,
            Choice::Gpu => Some(Table::new(&Gpu::new().await?, learner).await?),
        };
        Ok(match table {
            Some(table) => Self::Gpu(table),
            None => Self::Cpu(Cpu::new(learner, threads)?),
        })
    }

    /// The seconds that the processor and the device take for a few minibatches of made-up clicks, under the
    /// learner's `-b` and `--passes`. Taking in the data counts; starting does not.
    pub async fn race(
        gpu: &Gpu,
        (learner, size): (&Learner, usize),
        threads: C,
        clock: &dyn Fn() -> f64,
    ) -> Result<[f64; 2], Error> {
        const FEATURES: usize = 32;
        let mut config: Config = "--loss_function logistic".parse()?;
        config.bit_precision = Some(learner.config().bits().min(22));
        let (blank, size) = (Learner::new(config, Level::baseline())?, size.min(1 << 14));
        let (mut text, mut batch) = (String::new(), Batch::default());
        for row in 0..(64 * size).min(1 << 15) {
            text.push_str(["-1 |", "1 |"][row % 2]);
            text.extend(
                (0..FEATURES)
                    .map(|at| format!(" {}", ((row * FEATURES + at) as u32).wrapping_mul(0x9e37_79b1) >> 10)),
            );
            text.push('\n');
        }
        let parsed = blank.parser().parse(text.as_bytes(), &mut batch)?;
        let (backends, mut seconds) =
            ([Self::Cpu(Cpu::new(&blank, threads)?), Self::Gpu(Table::new(gpu, &blank).await?)], [0.0; 2]);
        for (backend, seconds) in backends.into_iter().zip(&mut seconds) {
            let (mut trainer, start) = (Trainer::new(&blank, size, backend)?, clock());
            let examples = trainer.prepare::<Error>(&blank, batch.source(&parsed)).await?;
            let loading = clock() - start;
            trainer.learn(&examples).await?;
            let start = clock();
            trainer.learn(&examples).await?;
            *seconds = loading + (clock() - start) * f64::from(learner.config().passes.unwrap_or(1));
        }
        Ok(seconds)
    }
}

impl Table {
    /// A table on a hardware GPU, if there is one that has room for it and clearly wins a [`Processor::race`].
    pub async fn if_faster<C: Collective + Clone>(
        (learner, size): (&Learner, usize),
        threads: C,
        clock: &dyn Fn() -> f64,
    ) -> Option<Self> {
        let gpu = Gpu::new().await.ok().filter(|gpu| !gpu.adapter().is_software)?;
        let [on_cpu, on_gpu] = Processor::race(&gpu, (learner, size), threads, clock).await.ok()?;
        if 1.5 * on_gpu < on_cpu { Self::new(&gpu, learner).await.ok() } else { None }
    }
}

impl<C> Processor<C> {
    /// The adapter, unless it is the processor.
    pub fn adapter(&self) -> Option<&Adapter> {
        match self {
            Self::Cpu(_) => None,
            Self::Gpu(table) => Some(table.gpu().adapter()),
        }
    }
}

impl<C> Store for Processor<C> {
    type Loaded = Loaded;
    type Error = Error;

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
        spare: Option<Loaded>,
    ) -> Result<Loaded, Error> {
        Ok(match (self, spare) {
            (Self::Cpu(cpu), Some(Loaded::Cpu(spare))) => {
                Loaded::Cpu(cpu.load(examples, extents, Some(spare)).await?)
            }
            (Self::Cpu(cpu), _) => Loaded::Cpu(cpu.load(examples, extents, None).await?),
            (Self::Gpu(table), spare) => {
                let spare = if let Some(Loaded::Gpu(spare)) = spare { Some(spare) } else { None };
                Loaded::Gpu(table.load(examples, extents, spare).await?)
            }
        })
    }

    fn is_full(error: &Error) -> bool {
        Table::is_full(error)
    }
}

impl<C: Collective> Backend for Processor<C> {
    fn learn(&mut self, loaded: &Loaded, steps: &[Step]) -> Result<(), Error> {
        match (self, loaded) {
            (Self::Cpu(cpu), Loaded::Cpu(examples)) => Ok(cpu.learn(examples, steps)?),
            (Self::Gpu(table), Loaded::Gpu(examples)) => table.learn(examples, steps),
            _ => Err(Fault::Structure("the examples were prepared for another trainer").at(1).into()),
        }
    }

    async fn losses(&mut self) -> Result<Vec<[f64; 2]>, Error> {
        match self {
            Self::Cpu(cpu) => Ok(cpu.losses().await?),
            Self::Gpu(table) => table.losses().await,
        }
    }

    async fn read(&mut self, visit: &mut dyn FnMut(usize, &[Cell])) -> Result<(), Error> {
        match self {
            Self::Cpu(cpu) => Ok(cpu.read(visit).await?),
            Self::Gpu(table) => table.read(visit).await,
        }
    }
}

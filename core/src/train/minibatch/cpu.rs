//! Minibatches on the processor, which is the twin of the device's kernels.
//!
//! A step is two rounds of a job. In the first, each mapper scores its rows, and sorts their gradients by which
//! mapper owns the weight. In the second, each sums its own in the order of the rows, and moves its weights. So the
//! number of threads never changes a bit.

use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;

use super::backend::{Backend, Store};
use super::cpu_kernels::{Entry, GradientSums, Scorer, SharedModel, TermGradient};
use super::examples::{Examples, Extent, Target};
use super::layout::Crossing;
use super::objective::Objective;
use super::schedule::Step;
use super::table::Cell;
use crate::config::Use;
use crate::learner::Learner;
use crate::model::linear::Regressor;
use crate::parallel::{Collective, Job, JobError, Next, OneThread, Partition, Progress};
use crate::train::tally::Split;
use crate::util::error::{Error, Fault};

/// A copy of a learner's weights, which the threads of a [`Collective`] train.
pub struct Cpu<C = OneThread> {
    collective: C,
    model: SharedModel,
    /// The losses of each chunk that has been learned since they were last asked for.
    losses: Vec<Split<f64>>,
    /// The bytes of examples that stay in memory from pass to pass.
    #[doc(hidden)]
    pub memory: usize,
}

/// What one mapper has made of its rows of a minibatch.
#[derive(Debug, Clone, Default)]
struct ScoredRows {
    /// The mapper's number.
    mapper: usize,
    /// For each mapper, the gradients of the weights that it owns.
    gradients: Vec<Vec<TermGradient>>,
    /// The weighted loss of each row.
    losses: Vec<f32>,
}

/// The input of a round.
#[derive(Default)]
struct Command {
    /// The position of the step in the chunk.
    step: usize,
    /// The scored rows of all mappers, to be summed. Without any, the mappers are to score them.
    scored: Vec<Arc<ScoredRows>>,
}

impl<C: Collective> Cpu<C> {
    /// Copies the learner's weights.
    pub fn new(learner: &Learner, collective: C) -> Result<Self, Error> {
        let config = learner.config();
        config.check_use(Use::Minibatch)?;
        let table = learner.weights()?;
        let entries: Vec<Entry> = bytemuck::try_zeroed_vec(table.slots())
            .map_err(|()| Error::OutOfMemory { bits: config.bits() })?;
        for (slot, entry) in entries.iter().enumerate() {
            let cell = table.cell(slot);
            // Pages that hold only zeros stay untouched.
            if cell != [0.0; 3] {
                entry.set(cell);
            }
        }
        let Crossing { features, patterns } = Crossing::of(learner);
        let regressor = Regressor::new(config, features, learner.level);
        let model = SharedModel { regressor, patterns, objective: Objective::new(config), entries };
        Ok(Self { collective, model, losses: Vec::new(), memory: 1 << 30 })
    }

    /// The memory that training reads at random, for a caller that can back it with huge pages.
    #[doc(hidden)]
    pub fn table_memory(&self) -> Range<*const u8> {
        let entries = self.model.entries.as_ptr_range();
        entries.start.cast()..entries.end.cast()
    }

    /// The number of threads to take these steps on. They pay only if each has many terms to work on between two
    /// rounds, and all of those fit in memory.
    fn mappers(&self, steps: &[Step]) -> usize {
        const FEWEST_TERMS: u64 = 1 << 14;
        const MOST_TERMS: u64 = 1 << 26;
        let terms = steps.iter().map(|step| step.extent.terms).max().unwrap_or(0);
        if terms > MOST_TERMS { 1 } else { self.collective.size().min((terms / FEWEST_TERMS) as usize) }
    }

    fn learn_on_one_thread(&self, examples: &Examples, steps: &[Step]) -> Split<f64> {
        let mut scorer = Scorer::new(&self.model);
        let mut sums = GradientSums::new(&self.model.entries);
        let mut losses = Split::default();
        for step in steps {
            scorer.score(examples, step, step.extent.rows.clone(), |row| {
                add_loss(&mut losses, row.target, row.loss);
                row.for_each_term(|gradient| sums.add(gradient));
            });
            sums.apply(step);
        }
        losses
    }

    fn learn_on_threads(
        &mut self,
        examples: &Examples,
        steps: &[Step],
        mappers: usize,
    ) -> Result<Split<f64>, JobError> {
        let model = &self.model;
        let job = Job::builder("minibatch")
            .mappers(mappers)
            .map(|setup| {
                let mut mapper = Mapper::new(model, setup.partition);
                Ok(move |command: &Command, out: &mut Vec<Arc<ScoredRows>>, _: &mut Progress| {
                    out.clear();
                    if command.scored.is_empty() {
                        out.push(mapper.score(examples, &steps[command.step]));
                    } else {
                        mapper.update(&command.scored, &steps[command.step]);
                    }
                    Ok::<(), JobError>(())
                })
            })
            .reduce(Vec::append)
            .update(|| {
                let mut losses = Split::default();
                move |scored: Option<&mut Vec<Arc<ScoredRows>>>, command: &mut Command| {
                    let Some(scored) = scored else { return Ok(Next::Again) };
                    // A round that has scored nothing has moved the weights, and so ended its step.
                    command.step += usize::from(scored.is_empty());
                    command.scored.clear();
                    command.scored.append(scored);
                    command.scored.sort_unstable_by_key(|rows| rows.mapper);
                    let Some(step) = steps.get(command.step) else { return Ok(Next::Done(losses)) };
                    let row_losses = command.scored.iter().flat_map(|rows| &rows.losses);
                    for (target, loss) in examples.targets[step.extent.rows.clone()].iter().zip(row_losses) {
                        add_loss(&mut losses, target, *loss);
                    }
                    Ok(Next::Again)
                }
            })
            .build()?;
        Ok(self.collective.run(&job)?.unwrap_or_default())
    }
}

impl<C> Store for Cpu<C> {
    type Loaded = Examples;

    fn room(&self) -> usize {
        self.memory
    }

    async fn load(
        &mut self,
        examples: &mut Examples,
        _: &[Extent],
        spare: Option<Examples>,
    ) -> Result<Examples, Error> {
        Ok(core::mem::replace(examples, spare.unwrap_or_default()))
    }
}

impl<C: Collective> Backend for Cpu<C> {
    fn learn(&mut self, examples: &Examples, steps: &[Step]) -> Result<(), Error> {
        let losses = match self.mappers(steps) {
            0 | 1 => self.learn_on_one_thread(examples, steps),
            mappers => self
                .learn_on_threads(examples, steps, mappers)
                .map_err(|_| Fault::Structure("a thread could not be started; lower --threads"))?,
        };
        self.losses.push(losses);
        Ok(())
    }

    async fn losses(&mut self) -> Result<Vec<Split<f64>>, Error> {
        Ok(core::mem::take(&mut self.losses))
    }

    async fn read(&mut self, visit: &mut dyn FnMut(usize, &[Cell])) -> Result<(), Error> {
        const RUN: usize = 1024;
        let mut cells = Vec::new();
        for (run, entries) in self.model.entries.chunks(RUN).enumerate() {
            cells.clear();
            cells.extend(entries.iter().map(Entry::get));
            visit(run * RUN, &cells);
        }
        Ok(())
    }
}

impl<C> core::fmt::Debug for Cpu<C> {
    fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
        write!(out, "Cpu({} weights)", self.model.entries.len())
    }
}

/// One thread's part in the steps of a chunk.
struct Mapper<'a> {
    partition: Partition,
    scorer: Scorer<'a>,
    sums: GradientSums<'a>,
    /// Its latest output, whose memory is used again once the others have let go of it.
    scored: Arc<ScoredRows>,
}

impl<'a> Mapper<'a> {
    fn new(model: &'a SharedModel, partition: Partition) -> Self {
        let scored = Arc::new(ScoredRows { mapper: partition.index, ..ScoredRows::default() });
        Self { partition, scorer: Scorer::new(model), sums: GradientSums::new(&model.entries), scored }
    }

    /// Scores its rows of the minibatch, and sorts their gradients by owner.
    fn score(&mut self, examples: &Examples, step: &Step) -> Arc<ScoredRows> {
        let mappers = self.partition.count;
        let own = self.partition.of(step.extent.rows.len());
        let first = step.extent.rows.start;
        let scored = Arc::make_mut(&mut self.scored);
        scored.gradients.resize_with(mappers, Vec::new);
        for gradients in &mut scored.gradients {
            gradients.clear();
        }
        scored.losses.clear();
        // Owners have whole cache lines, spread evenly however the slots cluster.
        let owner = |slot: u32| (u64::from((slot >> 4).wrapping_mul(0x9e37_79b1)) * mappers as u64) >> 32;
        self.scorer.score(examples, step, first + own.start..first + own.end, |row| {
            scored.losses.push(row.loss);
            row.for_each_term(|gradient| scored.gradients[owner(gradient.slot) as usize].push(gradient));
        });
        Arc::clone(&self.scored)
    }

    /// Sums the gradients of the weights that it owns, and moves those.
    fn update(&mut self, scored: &[Arc<ScoredRows>], step: &Step) {
        for rows in scored {
            self.sums.add_all(&rows.gradients[self.partition.index]);
        }
        self.sums.apply(step);
    }
}

#[inline(always)]
fn add_loss(losses: &mut Split<f64>, target: &Target, loss: f32) {
    let sum = if target.is_held_out == 0 { &mut losses.learned } else { &mut losses.held_out };
    *sum += f64::from(loss);
}

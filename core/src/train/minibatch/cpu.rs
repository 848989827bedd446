//! Minibatches on the processor, which is the twin of the device's kernels.
//!
//! A step is two rounds of a job. In the first, each mapper scores its rows, and sorts their gradients by which
//! mapper owns the weight. In the second, each sums its own in the order of the rows, and moves its weights. So the
//! number of threads never changes a bit.

use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Backend, Cell, Crossing, Examples, Extent, Objective, Step, Store};
use crate::data::{Event, Row};
use crate::features::Patterns;
use crate::kernel::{prefetch, slot};
use crate::learner::Learner;
use crate::model::linear::Regressor;
use crate::model::{Bounds, ModelScratch};
use crate::parallel::{Collective, Job, JobError, Next, OneThread, Partition, Progress};
use crate::util::error::{Error, Fault};

/// A copy of a learner's weights, which the threads of a [`Collective`] train.
pub struct Cpu<C = OneThread> {
    collective: C,
    model: Model,
    losses: Vec<[f64; 2]>,
}

struct Model {
    regressor: Regressor,
    patterns: Patterns,
    objective: Objective,
    entries: Vec<Entry>,
}

/// A [`Cell`], and 1 more than its place in its owner's sums if it has one. They share a cache line. In any round,
/// an entry that is written is one thread's alone; they are atomics only so that safe code can say so.
type Entry = [AtomicU32; 4];

/// A weight's part in one example's gradient.
#[derive(Debug, Clone, Copy)]
struct Part {
    slot: u32,
    gradient: f32,
    size: f32,
}

/// What a mapper has made of its rows.
#[derive(Debug, Clone, Default)]
struct Scored {
    /// For each owner.
    parts: Vec<Vec<Part>>,
    losses: Vec<f32>,
}

/// With no scores, the order to make them.
#[derive(Default)]
struct Order {
    step: usize,
    scored: Vec<(usize, Arc<Scored>)>,
}

impl<C: Collective> Cpu<C> {
    /// Copies the learner's weights.
    pub fn new(learner: &Learner, collective: C) -> Result<Self, Error> {
        let (Crossing { recipe, patterns }, config) = (Crossing::of(learner), learner.config());
        config.check_use(crate::config::Use::Minibatch)?;
        let entries: Vec<Entry> = bytemuck::try_zeroed_vec(learner.slots())
            .map_err(|()| Error::OutOfMemory { bits: config.bits() })?;
        for (slot, entry) in entries.iter().enumerate() {
            // Pages that hold only zeros stay untouched.
            Some(learner.cell(slot)).filter(|cell| *cell != [0.0; 3]).inspect(|cell| set(entry, *cell));
        }
        let regressor = Regressor::new(config, recipe, learner.level);
        let model = Model { regressor, patterns, objective: Objective::new(config), entries };
        Ok(Self { collective, model, losses: Vec::new() })
    }

    /// The table that training reads at random, for a caller that can back it with huge pages.
    pub fn table(&self) -> &[[AtomicU32; 4]] {
        &self.model.entries
    }

    /// Threads pay only if each has many terms to work on between two rounds, and all of those fit in memory.
    fn mappers(&self, steps: &[Step]) -> usize {
        const FEWEST_TERMS: u64 = 1 << 14;
        const MOST_TERMS: u64 = 1 << 26;
        let terms = steps.iter().map(|step| step.extent.terms).max().unwrap_or(0);
        if terms > MOST_TERMS { 1 } else { self.collective.size().min((terms / FEWEST_TERMS) as usize) }
    }

    fn run(&mut self, examples: &Examples, steps: &[Step], mappers: usize) -> Result<[f64; 2], JobError> {
        let model = &self.model;
        let job = Job::builder("minibatch")
            .mappers(mappers)
            .map(|setup| {
                let (mut worker, mut scored) = (Worker::new(model), Arc::default());
                Ok(move |order: &Order, out: &mut Vec<(usize, Arc<Scored>)>, _: &mut Progress| {
                    let (step, index) = (&steps[order.step], setup.partition.index);
                    out.clear();
                    if order.scored.is_empty() {
                        worker.share_out(examples, step, setup.partition, Arc::make_mut(&mut scored));
                        out.push((index, Arc::clone(&scored)));
                    } else {
                        order.scored.iter().for_each(|(_, scored)| worker.sums.add(&scored.parts[index]));
                        worker.sums.apply(step);
                    }
                    Ok::<(), JobError>(())
                })
            })
            .reduce(Vec::append)
            .update(|| {
                let mut losses = [0.0; 2];
                move |out: Option<&mut Vec<(usize, Arc<Scored>)>>, order: &mut Order| {
                    let Some(out) = out else { return Ok(Next::Again) };
                    order.step += usize::from(out.is_empty());
                    order.scored.clear();
                    order.scored.append(out);
                    order.scored.sort_unstable_by_key(|(index, _)| *index);
                    let Some(step) = steps.get(order.step) else { return Ok(Next::Done(losses)) };
                    let each = order.scored.iter().flat_map(|(_, scored)| &scored.losses);
                    for (target, loss) in examples.targets[step.extent.rows.clone()].iter().zip(each) {
                        losses[usize::from(target.is_held_out != 0)] += f64::from(*loss);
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
    type Error = Error;

    fn room(&self) -> usize {
        1 << 30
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
        let (mappers, mut losses) = (self.mappers(steps), [0.0; 2]);
        if mappers > 1 {
            let no_thread = |_| Fault::Structure("a thread could not be started; lower --threads").at(1);
            losses = self.run(examples, steps, mappers).map_err(no_thread)?;
        } else {
            let Worker { mut scorer, mut sums } = Worker::new(&self.model);
            for step in steps {
                scorer.score(examples, step, step.extent.rows.clone(), |row, loss, parts| {
                    losses[usize::from(examples.targets[row].is_held_out != 0)] += f64::from(loss);
                    parts.for_each(|part| sums.add_one(part));
                });
                sums.apply(step);
            }
        }
        self.losses.push(losses);
        Ok(())
    }

    async fn losses(&mut self) -> Result<Vec<[f64; 2]>, Error> {
        Ok(core::mem::take(&mut self.losses))
    }

    async fn read(&mut self, visit: &mut dyn FnMut(usize, &[Cell])) -> Result<(), Error> {
        const RUN: usize = 1024;
        let mut cells = Vec::new();
        for (run, entries) in self.model.entries.chunks(RUN).enumerate() {
            cells.clear();
            cells.extend(entries.iter().map(get));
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

struct Worker<'a> {
    scorer: Scorer<'a>,
    sums: Sums<'a>,
}

impl<'a> Worker<'a> {
    fn new(model: &'a Model) -> Self {
        let (work, terms, ends) = Default::default();
        Self {
            scorer: Scorer { model, work, terms, ends },
            sums: Sums { entries: &model.entries, sums: Vec::new() },
        }
    }

    fn share_out(&mut self, examples: &Examples, step: &Step, partition: Partition, scored: &mut Scored) {
        let (rows, first) = (partition.of(step.extent.rows.len()), step.extent.rows.start);
        scored.parts.resize_with(partition.count, Vec::new);
        scored.parts.iter_mut().for_each(Vec::clear);
        scored.losses.clear();
        // Owners have whole cache lines, spread evenly however the slots cluster.
        let owner =
            |slot: u32| (u64::from((slot >> 4).wrapping_mul(0x9e37_79b1)) * partition.count as u64) >> 32;
        self.scorer.score(examples, step, first + rows.start..first + rows.end, |_, loss, parts| {
            scored.losses.push(loss);
            parts.for_each(|part| scored.parts[owner(part.slot) as usize].push(part));
        });
    }
}

struct Scorer<'a> {
    model: &'a Model,
    work: ModelScratch,
    /// The slots and values of a few rows, whose weights are on their way from memory, and where each row's end.
    terms: Vec<(u32, f32)>,
    ends: Vec<usize>,
}

/// One example's parts.
struct Parts<'a> {
    terms: &'a [(u32, f32)],
    residual: f32,
}

impl Parts<'_> {
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(Part)) {
        for &(slot, value) in self.terms.iter().filter(|(_, value)| Step::SIZES.contains(&value.abs())) {
            visit(Part { slot, gradient: self.residual * value, size: value.abs() });
        }
    }
}

impl Scorer<'_> {
    /// Shows `visit` each row's position, weighted loss and gradient.
    #[inline(always)]
    fn score(
        &mut self,
        examples: &Examples,
        step: &Step,
        rows: Range<usize>,
        mut visit: impl FnMut(usize, f32, Parts),
    ) {
        let (Model { regressor, objective, entries, .. }, mut row) = (self.model, rows.start);
        while row < rows.end {
            self.expand(examples, row..rows.end);
            let mut start = 0;
            for &end in &self.ends {
                let (terms, target) = (&self.terms[start..end], &examples.targets[row]);
                let score = dot(entries, terms) + target.base;
                let prediction = Bounds { lowest: step.range[0], highest: step.range[1] }
                    .clamp(if score.is_nan() { 0.0 } else { score });
                let error = objective.error(prediction, target.label);
                let loss = error.unwrap_or_else(|| regressor.loss.value(prediction, target.label));
                let residual = regressor.loss.slope(prediction, target.label) * target.importance;
                let is_learned = target.is_held_out == 0 && Step::SIZES.contains(&residual.abs());
                visit(
                    row,
                    loss * target.importance,
                    Parts { terms: if is_learned { terms } else { &[] }, residual },
                );
                (start, row) = (end, row + 1);
            }
        }
    }

    /// Writes out the terms of the first few of these rows.
    fn expand(&mut self, examples: &Examples, rows: Range<usize>) {
        /// As many cache lines as the nearest cache keeps with ease.
        const IN_FLIGHT: usize = 256;
        let (Model { regressor, patterns, entries, .. }, all) = (self.model, examples.rows.rows());
        self.terms.clear();
        self.ends.clear();
        for row in rows {
            let event = Event::decision(Row::default(), all.slice(row..row + 1));
            // The row passed this check when it became an example.
            _ = self.work.crosses.prepare(patterns, &event, regressor.features.permutations);
            let mut engine = regressor.scorer(&mut self.work);
            engine.load(&crate::features::Decision::of(&event), 0);
            self.terms.extend(engine.terms().iter().map(|(hash, value)| {
                let slot = slot(hash, 0, entries.len());
                prefetch(entries, slot);
                (slot as u32, value)
            }));
            self.ends.push(self.terms.len());
            if self.terms.len() >= IN_FLIGHT {
                return;
            }
        }
    }
}

/// One owner's gradient: a slot, the largest size of its feature, and its sum.
struct Sums<'a> {
    entries: &'a [Entry],
    sums: Vec<(u32, f32, f64)>,
}

impl Sums<'_> {
    /// Far enough ahead for memory to answer.
    const LOOKAHEAD: usize = 24;

    fn add(&mut self, parts: &[Part]) {
        for (at, part) in parts.iter().enumerate() {
            parts.get(at + Self::LOOKAHEAD).inspect(|later| prefetch(self.entries, later.slot as usize));
            self.add_one(*part);
        }
    }

    #[inline(always)]
    fn add_one(&mut self, Part { slot, gradient, size }: Part) {
        let place = &self.entries[slot as usize][3];
        match self.sums.get_mut((place.load(Relaxed) as usize).wrapping_sub(1)) {
            Some((_, peak, sum)) => {
                (*peak, *sum) = (if size > *peak { size } else { *peak }, *sum + f64::from(gradient))
            }
            None => {
                self.sums.push((slot, size, gradient.into()));
                place.store(self.sums.len() as u32, Relaxed);
            }
        }
    }

    fn apply(&mut self, step: &Step) {
        for (at, &(slot, peak, sum)) in self.sums.iter().enumerate() {
            self.sums.get(at + Self::LOOKAHEAD).inspect(|later| prefetch(self.entries, later.0 as usize));
            let entry = &self.entries[slot as usize];
            set(entry, step.apply(get(entry), sum as f32, peak));
            entry[3].store(0, Relaxed);
        }
        self.sums.clear();
    }
}

/// In a fixed number of lanes, for the same bits everywhere.
#[inline(always)]
fn dot(entries: &[Entry], terms: &[(u32, f32)]) -> f32 {
    let product =
        |(slot, value): &(u32, f32)| f32::from_bits(entries[*slot as usize][0].load(Relaxed)) * value;
    let (mut lanes, (whole, rest)) = ([0.0; 4], terms.as_chunks::<4>());
    whole
        .iter()
        .for_each(|terms| lanes.iter_mut().zip(terms).for_each(|(lane, term)| *lane += product(term)));
    lanes.iter_mut().zip(rest).for_each(|(lane, term)| *lane += product(term));
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}

#[inline(always)]
fn get(entry: &Entry) -> Cell {
    core::array::from_fn(|at| f32::from_bits(entry[at].load(Relaxed)))
}

#[inline(always)]
fn set(entry: &Entry, cell: Cell) {
    entry.iter().zip(cell).for_each(|(word, float)| word.store(float.to_bits(), Relaxed));
}

//! The best few actions of a large catalogue, for each of many contexts.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use leveret_core::minibatch::{Crossing, Layout};
use leveret_core::ranking::Scored;
use leveret_core::{Actions, Batch, ConfigError, Learner};
use wgpu::Buffer;

use crate::device::{Download, Kernel, Module, THREADS};
use crate::linear::check_walk;
use crate::{Error, Gpu, Vector};

/// The candidates that a workgroup sorts.
const TILE: usize = 4 * THREADS;

#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Params {
    crosses: [[u32; 4]; 3],
    actions: u32,
    contexts: u32,
    spans: u32,
    context_spans: u32,
    mask: u32,
    first_slot: u32,
    slots: u32,
    constant: u32,
    has_constant: u32,
    source: u32,
    sink: u32,
    candidates: u32,
    kept: u32,
}

/// A learner's weights and a list of actions, kept on a device. Its twin is [`Learner::top`].
#[derive(Debug)]
pub struct Catalogue {
    gpu: Gpu,
    module: Module,
    kernels: [Kernel; 3],
    crossing: Crossing,
    weights: Vector,
    actions: Batch,
    /// It depends on the contexts' namespaces too, so the first call makes it.
    resident: Option<Resident>,
}

#[derive(Debug)]
struct Resident {
    layout: Layout,
    blocks: Vec<Block>,
    /// The most scores at a time, and the buffers `sides` and `entries` for them.
    room: usize,
    work: [Buffer; 2],
}

/// Rows that fit in one binding.
#[derive(Debug)]
struct Block {
    rows: Range<usize>,
    terms: Buffer,
    spans: Buffer,
    /// The most features that a row has in each span.
    largest: Vec<u32>,
}

impl Catalogue {
    /// The most actions that can be asked for.
    pub const MOST_KEPT: usize = TILE / 2;

    /// Copies the weights as they are now. Later learning does not change the catalogue.
    pub async fn new(gpu: &Gpu, learner: &Learner, actions: &Actions) -> Result<Self, Error> {
        let (actions, module) =
            (learner.rows_to_score(actions)?, Module::new(gpu, wgsl!("crosses", "ranking")));
        let kernels = ["score_alone", "score_pairs", "select_best"].map(|name| module.kernel(name));
        let weights: Vec<f32> = (0..learner.slots()).map(|slot| learner.cell(slot)[0]).collect();
        let (crossing, weights) = (Crossing::of(learner), Vector::upload(gpu, &weights).await?);
        Ok(Self { gpu: gpu.clone(), module, kernels, crossing, weights, actions, resident: None })
    }

    /// For each context, the `count` actions with the lowest scores, best first. The contexts are prepared as actions
    /// are, by the same learner.
    pub async fn top(
        &mut self,
        learner: &Learner,
        contexts: &Actions,
        count: usize,
    ) -> Result<Vec<Vec<Scored>>, Error> {
        if !(1..=Self::MOST_KEPT).contains(&count) {
            return Err(ConfigError::OutOfRange { flag: "top", range: "from 1 to 512 on a GPU" }.into());
        }
        let contexts = &learner.rows_to_score(contexts)?;
        let layout = self.crossing.layout(&[&self.actions, contexts])?;
        let resident = match self.resident.take().filter(|resident| resident.layout == layout) {
            Some(resident) => resident,
            None => self.upload(layout).await?,
        };
        let best = self.rank(&resident, contexts, count).await;
        self.resident = Some(resident);
        best
    }

    async fn upload(&self, layout: Layout) -> Result<Resident, Error> {
        /// Enough to keep a large card busy, and little enough that no dispatch takes long.
        const MOST_BYTES: u64 = 128 << 20;
        let (gpu, bytes) = (&self.gpu, self.gpu.limits().binding_bytes.min(MOST_BYTES));
        // Half of `entries` is for the scores, and half for those that are kept.
        let room = (bytes / 16) as usize;
        let runs = cut(gpu, &self.actions, (layout.spans, 0), room)?;
        let block = |rows| Block::new(gpu, &self.actions, rows, (&layout, &[]));
        let make = || (runs.into_iter().map(block).collect(), [gpu.buffer(bytes / 2), gpu.buffer(bytes)]);
        let (blocks, work) = gpu.allocate("the catalogue", make).await?;
        Ok(Resident { layout, blocks, room, work })
    }

    async fn rank(
        &self,
        resident: &Resident,
        contexts: &Batch,
        count: usize,
    ) -> Result<Vec<Vec<Scored>>, Error> {
        let (gpu, layout) = (&self.gpu, &resident.layout);
        let [own, shared] = [&self.actions, contexts].map(Batch::namespaces);
        let side_of = |cross: &[u8]| {
            let lacks = |side: leveret_core::NamespaceSet| !cross.iter().any(|letter| side.contains(*letter));
            if lacks(shared) {
                0
            } else if lacks(own) {
                1
            } else {
                2
            }
        };
        let (mut plan, mut params) = (Vec::new(), Params { spans: layout.spans as u32, ..Params::default() });
        for (side, bounds) in params.crosses.iter_mut().enumerate() {
            bounds[0] = plan.len() as u32;
            // The linear terms, as a cross whose one factor is the whole row.
            plan.extend([1, 0].into_iter().filter(|_| layout.is_whole && side < 2));
            plan.extend(layout.crosses(|cross| side_of(cross) == side));
            bounds[1] = plan.len() as u32;
        }
        let constant = self.crossing.constant();
        (params.constant, params.has_constant) = (constant.unwrap_or(0), constant.is_some().into());
        (params.context_spans, params.mask) = (plan.len() as u32, (self.weights.len() - 1) as u32);

        let widest = resident.blocks.iter().map(|block| block.rows.len()).max().unwrap_or(1);
        let mut best = vec![Vec::new(); contexts.rows().len()];
        for rows in cut(gpu, contexts, (layout.spans, plan.len()), resident.room / widest)? {
            let contexts =
                gpu.allocate("the contexts", || Block::new(gpu, contexts, rows, (layout, &plan))).await?;
            for actions in &resident.blocks {
                let sizes = actions.largest.iter().zip(&contexts.largest).map(|(own, shared)| own + shared);
                check_walk(gpu, Layout::tries(&plan, &sizes.collect::<Vec<_>>()))?;
                let found =
                    self.score(resident, [actions, &contexts], Params { kept: count as u32, ..params })?;
                let (found, first) = (found.read::<Scored>().await?, actions.rows.start as u32);
                for (best, found) in
                    best[contexts.rows.clone()].iter_mut().zip(found.chunks(count.min(actions.rows.len())))
                {
                    best.extend(
                        found.iter().map(|scored| Scored { action: first + scored.action, ..*scored }),
                    );
                    Scored::keep_best(best, count);
                }
            }
        }
        Ok(best)
    }

    fn score(
        &self,
        resident: &Resident,
        [actions, contexts]: [&Block; 2],
        params: Params,
    ) -> Result<Download, Error> {
        let ([alone, pairs, select], [sides, entries]) = (&self.kernels, &resident.work);
        let (mut commands, mut candidates, rows) =
            (self.gpu.commands(), actions.rows.len(), contexts.rows.len());
        let mut params = Params {
            actions: candidates as u32,
            contexts: rows as u32,
            sink: resident.room as u32,
            ..params
        };
        let bind = |weights| {
            let inputs = [&actions.terms, &actions.spans, &contexts.terms, &contexts.spans]
                .map(Buffer::as_entire_binding);
            self.module.bind(inputs.into_iter().chain([
                weights,
                sides.as_entire_binding(),
                entries.as_entire_binding(),
            ]))
        };
        let parts = self.weights.parts();
        let bound: Vec<_> = parts.iter().map(|part| bind(part.binding())).collect();
        for (kernel, threads) in [(alone, candidates + rows), (pairs, candidates * rows)] {
            for (at, (part, buffers)) in parts.iter().zip(&bound).enumerate() {
                let params =
                    Params { first_slot: (at * parts[0].len) as u32, slots: part.len as u32, ..params };
                commands.dispatch(kernel, buffers, &params, threads.div_ceil(THREADS));
            }
        }
        loop {
            let (tiles, kept) = (candidates.div_ceil(TILE), params.kept as usize);
            commands.dispatch(
                select,
                &bound[0],
                &Params { candidates: candidates as u32, ..params },
                tiles * rows,
            );
            candidates = (tiles - 1) * kept + kept.min(candidates - (tiles - 1) * TILE);
            (params.source, params.sink) = (params.sink, params.source);
            if tiles == 1 {
                let start = 8 * u64::from(params.source);
                return commands.download(entries, start..start + 8 * (candidates * rows) as u64);
            }
        }
    }
}

impl Block {
    /// The spans come after `plan` and after those of an empty row.
    fn new(gpu: &Gpu, batch: &Batch, rows: Range<usize>, (layout, plan): (&Layout, &[u32])) -> Self {
        let (features, mut spans) = (batch.features_of(rows.clone()), vec![[0; 2]; layout.spans]);
        let terms = batch.indices()[features.clone()].iter().zip(&batch.values()[features]);
        let terms: Vec<[u32; 2]> = terms.map(|(index, value)| [*index, value.to_bits()]).collect();
        layout.write_spans(batch, rows.clone(), &mut spans);
        let largest_at = |span| {
            spans[span..].iter().step_by(layout.spans).map(|[start, end]| end - start).max().unwrap_or(0)
        };
        let largest = (0..layout.spans).map(largest_at).collect();
        Self {
            rows,
            terms: gpu.buffer_of(&terms),
            spans: gpu.buffer_of(&[plan, spans.as_flattened()].concat()),
            largest,
        }
    }
}

/// Runs of at most `most` rows that fit in a binding, with this many spans each after this many other words.
fn cut(
    gpu: &Gpu,
    batch: &Batch,
    (spans, words): (usize, usize),
    most: usize,
) -> Result<Vec<Range<usize>>, Error> {
    let check = |rows: Range<usize>| {
        let bytes = (8 * batch.features_of(rows.clone()).len() as u64)
            .max(4 * words as u64 + 8 * ((rows.len() + 1) * spans) as u64);
        gpu.check_fits("one action or context", bytes)
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for row in 0..batch.rows().len() {
        match runs.last_mut() {
            Some(run) if run.len() < most && check(run.start..row + 1).is_ok() => run.end += 1,
            _ => check(row..row + 1).map(|()| runs.push(row..row + 1))?,
        }
    }
    Ok(runs)
}

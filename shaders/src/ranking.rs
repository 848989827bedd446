//! The best few actions of a large catalogue, for each of many contexts.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use leveret_core::minibatch::{Crossing, Layout};
use leveret_core::ranking::Scored;
use leveret_core::{Actions, Batch, ConfigError, Error, Learner, NamespaceSet};
use wgpu::{BindGroup, BindingResource, Buffer};

use crate::device::{Download, Kernel, Module, THREADS};
use crate::linear::WHOLE_ROW;
use crate::{Gpu, Vector};

/// The number of candidates that a workgroup sorts.
const TILE: usize = 4 * THREADS;

/// The constants of a dispatch, which `ranking.wgsl` documents.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Params {
    action_crosses: [u32; 2],
    context_crosses: [u32; 2],
    pair_crosses: [u32; 2],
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
    score_alone: Kernel,
    score_pairs: Kernel,
    select_best: Kernel,
    crossing: Crossing,
    weights: Vector,
    actions: Batch,
    /// The actions on the device. Their layout depends on the contexts' namespaces too, so the first call makes it.
    resident: Option<ResidentActions>,
}

/// The actions on the device, with the buffers to score them in.
#[derive(Debug)]
struct ResidentActions {
    layout: Layout,
    blocks: Vec<TermBlock>,
    /// The most pairs of an action and a context that are scored at a time.
    most_pairs: usize,
    sides: Buffer,
    entries: Buffer,
}

/// As many actions or contexts as fit in one binding.
#[derive(Debug)]
struct TermBlock {
    rows: Range<usize>,
    terms: Buffer,
    spans: Buffer,
    /// The most features that a row has in each span.
    largest_spans: Vec<u32>,
}

/// What a cross takes its features from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CrossSide {
    Action,
    Context,
    Both,
}

impl Catalogue {
    /// The most actions that can be asked for.
    pub const MOST_KEPT: usize = TILE / 2;

    /// Copies the learner's weights as they are now. Later learning does not change the catalogue.
    pub async fn new(gpu: &Gpu, learner: &Learner, actions: &Actions) -> Result<Self, Error> {
        let actions = learner.rows_to_score(actions)?;
        let table = learner.weights()?;
        let weights: Vec<f32> = (0..table.slots()).map(|slot| table.cell(slot)[0]).collect();
        let module = Module::new(gpu, wgsl!("crosses", "ranking"));
        Ok(Self {
            gpu: gpu.clone(),
            score_alone: module.kernel("score_alone"),
            score_pairs: module.kernel("score_pairs"),
            select_best: module.kernel("select_best"),
            module,
            crossing: Crossing::of(learner),
            weights: Vector::upload(gpu, &weights).await?,
            actions,
            resident: None,
        })
    }

    /// Returns for each context the `count` actions with the lowest scores, best first. The contexts are prepared as
    /// actions are, by the same learner.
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

    async fn upload(&self, layout: Layout) -> Result<ResidentActions, Error> {
        /// Enough to keep a large card busy, and little enough that no dispatch takes long.
        const MOST_BYTES: u64 = 128 << 20;
        let gpu = &self.gpu;
        let bytes = gpu.limits().binding_bytes.min(MOST_BYTES);
        // Half of `entries` is for the scores, and half for those that are kept.
        let most_pairs = bytes as usize / (2 * size_of::<Scored>());
        let runs = split_into_blocks(gpu, &self.actions, &layout, &[], most_pairs)?;
        let make = || ResidentActions {
            blocks: runs
                .into_iter()
                .map(|rows| TermBlock::new(gpu, &self.actions, rows, &layout, &[]))
                .collect(),
            layout,
            most_pairs,
            sides: gpu.buffer(bytes / 2),
            entries: gpu.buffer(bytes),
        };
        gpu.allocate("the catalogue", make).await
    }

    /// Scores each block of contexts against each block of actions, and merges the best of each on the host.
    async fn rank(
        &self,
        resident: &ResidentActions,
        contexts: &Batch,
        count: usize,
    ) -> Result<Vec<Vec<Scored>>, Error> {
        let gpu = &self.gpu;
        let layout = &resident.layout;
        let mut plan = Vec::new();
        let params = Params { kept: count as u32, ..self.plan_crosses(layout, contexts, &mut plan) };
        let most_actions = resident.blocks.iter().map(|block| block.rows.len()).max().unwrap_or(1);

        let mut best = vec![Vec::new(); contexts.rows().len()];
        for rows in split_into_blocks(gpu, contexts, layout, &plan, resident.most_pairs / most_actions)? {
            let contexts =
                gpu.allocate("the contexts", || TermBlock::new(gpu, contexts, rows, layout, &plan)).await?;
            for actions in &resident.blocks {
                let spans = actions.largest_spans.iter().zip(&contexts.largest_spans);
                let largest_spans: Vec<u32> = spans.map(|(action, context)| action + context).collect();
                gpu.check_loop_length(Layout::tries(&plan, &largest_spans))?;

                let found = self.score(resident, actions, &contexts, params)?.read::<Scored>().await?;
                let first_action = actions.rows.start as u32;
                let found_per_context = found.chunks(count.min(actions.rows.len()));
                for (best, found) in best[contexts.rows.clone()].iter_mut().zip(found_per_context) {
                    best.extend(
                        found.iter().map(|scored| Scored { action: first_action + scored.action, ..*scored }),
                    );
                    Scored::keep_best(best, count);
                }
            }
        }
        Ok(best)
    }

    /// Writes the crosses to `plan`, side by side, and returns the constants that are the same for all blocks.
    fn plan_crosses(&self, layout: &Layout, contexts: &Batch, plan: &mut Vec<u32>) -> Params {
        let in_actions = self.actions.namespaces();
        let in_contexts = contexts.namespaces();
        let side_of = |cross: &[u8]| {
            let uses = |namespaces: NamespaceSet| cross.iter().any(|letter| namespaces.contains(*letter));
            if !uses(in_contexts) {
                CrossSide::Action
            } else if !uses(in_actions) {
                CrossSide::Context
            } else {
                CrossSide::Both
            }
        };
        let mut add_crosses = |side: CrossSide| {
            let start = plan.len() as u32;
            if layout.is_whole && side != CrossSide::Both {
                plan.extend(WHOLE_ROW);
            }
            plan.extend(layout.crosses(|cross| side_of(cross) == side));
            [start, plan.len() as u32]
        };
        let constant = self.crossing.constant();
        Params {
            action_crosses: add_crosses(CrossSide::Action),
            context_crosses: add_crosses(CrossSide::Context),
            pair_crosses: add_crosses(CrossSide::Both),
            spans: layout.spans as u32,
            context_spans: plan.len() as u32,
            mask: (self.weights.len() - 1) as u32,
            constant: constant.unwrap_or(0),
            has_constant: constant.is_some().into(),
            ..Params::default()
        }
    }

    /// Scores all pairs of two blocks, and starts to bring back each context's best actions.
    fn score(
        &self,
        resident: &ResidentActions,
        actions: &TermBlock,
        contexts: &TermBlock,
        params: Params,
    ) -> Result<Download, Error> {
        let action_count = actions.rows.len();
        let context_count = contexts.rows.len();
        let mut params = Params {
            actions: action_count as u32,
            contexts: context_count as u32,
            sink: resident.most_pairs as u32,
            ..params
        };
        let bind = |weights: BindingResource| {
            self.module.bind([
                actions.terms.as_entire_binding(),
                actions.spans.as_entire_binding(),
                contexts.terms.as_entire_binding(),
                contexts.spans.as_entire_binding(),
                weights,
                resident.sides.as_entire_binding(),
                resident.entries.as_entire_binding(),
            ])
        };
        let parts = self.weights.parts();
        let bindings: Vec<BindGroup> = parts.iter().map(|part| bind(part.binding())).collect();
        let mut commands = self.gpu.commands();
        let mut dispatch_on_each_part = |kernel: &Kernel, threads: usize| {
            for (index, (part, bindings)) in parts.iter().zip(&bindings).enumerate() {
                let params =
                    Params { first_slot: (index * parts[0].len) as u32, slots: part.len as u32, ..params };
                commands.dispatch(kernel, bindings, &params, threads.div_ceil(THREADS));
            }
        };
        dispatch_on_each_part(&self.score_alone, action_count + context_count);
        dispatch_on_each_part(&self.score_pairs, action_count * context_count);

        // Each round keeps the best of each tile, and writes them to the other half of `entries`.
        let kept = params.kept as usize;
        let mut candidates = action_count;
        loop {
            let tiles = candidates.div_ceil(TILE);
            params.candidates = candidates as u32;
            commands.dispatch(&self.select_best, &bindings[0], &params, tiles * context_count);
            let in_last_tile = candidates - (tiles - 1) * TILE;
            candidates = (tiles - 1) * kept + kept.min(in_last_tile);
            std::mem::swap(&mut params.source, &mut params.sink);
            if tiles == 1 {
                break;
            }
        }
        let start = size_of::<Scored>() as u64 * u64::from(params.source);
        let length = (size_of::<Scored>() * candidates * context_count) as u64;
        commands.download(&resident.entries, start..start + length)
    }
}

impl TermBlock {
    /// Copies rows to the device. In the buffer `spans`, theirs come after `plan` and after those of an empty row.
    fn new(gpu: &Gpu, batch: &Batch, rows: Range<usize>, layout: &Layout, plan: &[u32]) -> Self {
        let features = batch.features_of(rows.clone());
        let terms = batch.indices()[features.clone()].iter().zip(&batch.values()[features]);
        let terms: Vec<[u32; 2]> = terms.map(|(index, value)| [*index, value.to_bits()]).collect();
        let mut spans = vec![[0; 2]; layout.spans];
        layout.write_spans(batch, rows.clone(), &mut spans);
        let largest = |span| spans[span..].iter().step_by(layout.spans).map(|[start, end]| end - start).max();
        Self {
            rows,
            terms: gpu.buffer_of(&terms),
            spans: gpu.buffer_of(&[plan, spans.as_flattened()].concat()),
            largest_spans: (0..layout.spans).map(|span| largest(span).unwrap_or(0)).collect(),
        }
    }
}

/// Splits a batch into runs of at most `most_rows`, each of which fits in a [`TermBlock`].
fn split_into_blocks(
    gpu: &Gpu,
    batch: &Batch,
    layout: &Layout,
    plan: &[u32],
    most_rows: usize,
) -> Result<Vec<Range<usize>>, Error> {
    let check_fits = |rows: Range<usize>| {
        let term_bytes = 8 * batch.features_of(rows.clone()).len() as u64;
        let span_bytes = size_of_val(plan) as u64 + 8 * ((rows.len() + 1) * layout.spans) as u64;
        gpu.check_fits("one action or context", term_bytes.max(span_bytes))
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for row in 0..batch.rows().len() {
        if let Some(run) = runs.last_mut()
            && run.len() < most_rows
            && check_fits(run.start..row + 1).is_ok()
        {
            run.end += 1;
        } else {
            check_fits(row..row + 1)?;
            runs.push(row..row + 1);
        }
    }
    Ok(runs)
}

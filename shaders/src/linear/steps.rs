//! The dispatches of a step, which `linear.wgsl` explains.

use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use leveret_core::dense::Update;
use leveret_core::minibatch::{Extent, Objective, Step};
use leveret_core::{Error, Fault};

use super::examples::{ExampleBlock, SUMMED_ROWS};
use super::{DeviceExamples, Table};
use crate::device::{Commands, Kernel, Module, THREADS};

/// The constants of a dispatch, which `linear.wgsl` documents.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    update: Update,
    objective: Objective,
    range: [f32; 2],
    crosses: [u32; 2],
    first_row: u32,
    rows: u32,
    lanes: u32,
    spans: u32,
    mask: u32,
    first_slot: u32,
    slots: u32,
    constant: u32,
    flags: u32,
    bits: u32,
    step: u32,
    bound: f32,
}

// The bits of `Params::flags`.
const HAS_CONSTANT: u32 = 1;
const HAS_VALUES: u32 = 2;
const IS_WHOLE: u32 = 4;
const IS_FIRST_PART: u32 = 8;
const IS_LAST_PART: u32 = 16;
const TRACKS_SCALES: u32 = 32;
const IS_NORMALIZED: u32 = 64;
const WANTS_CURVATURE: u32 = 128;
const IS_CURVATURE: u32 = 256;

/// An entry point of `linear.wgsl`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum EntryPoint {
    ScoreAndScatter,
    Score,
    Measure,
    Scatter,
    UpdateTouched,
    UpdateAll,
    Collect,
    Total,
}

/// The kernels of `linear.wgsl`. Each is compiled when it is first needed, since most runs need three.
#[derive(Debug)]
pub(super) struct Kernels {
    pub module: Module,
    compiled: [OnceLock<Kernel>; 8],
}

impl Kernels {
    pub fn new(module: Module) -> Self {
        Self { module, compiled: Default::default() }
    }

    fn get(&self, entry: EntryPoint) -> &Kernel {
        let name = match entry {
            EntryPoint::ScoreAndScatter => "score_and_scatter",
            EntryPoint::Score => "score",
            EntryPoint::Measure => "measure",
            EntryPoint::Scatter => "scatter",
            EntryPoint::UpdateTouched => "update_touched",
            EntryPoint::UpdateAll => "update_all",
            EntryPoint::Collect => "collect",
            EntryPoint::Total => "total",
        };
        self.compiled[entry as usize].get_or_init(|| self.module.kernel(name))
    }
}

impl Table {
    /// Calls `record` for each block of the examples, with the range of its minibatches. It submits the commands that
    /// this gives, and starts to bring back the losses.
    pub(crate) fn run(
        &mut self,
        examples: &DeviceExamples,
        mut record: impl FnMut(&mut BlockCommands, Range<usize>),
    ) -> Result<(), Error> {
        if examples.owner != self.parts[0].cells {
            return Err(Fault::Structure("the examples were prepared for another trainer").into());
        }
        let mut losses = Vec::new();
        for block in &examples.blocks {
            let mut work = BlockCommands { table: self, block, commands: self.gpu.commands(), step: 0 };
            work.commands.clear(&block.buffers.largest);
            record(&mut work, block.shape.extents.clone());

            // The workgroups' sums follow the rows' results.
            let rows = block.shape.rows.len();
            let groups = rows.div_ceil(SUMMED_ROWS);
            let params = Params { rows: rows as u32, ..Params::zeroed() };
            work.commands.dispatch(self.kernels.get(EntryPoint::Total), &block.bindings[0], &params, groups);
            let sums = 16 * rows as u64..16 * (rows + groups) as u64;
            losses.push(work.commands.download(&block.buffers.results, sums)?);
        }
        self.pending_losses.push(losses);
        Ok(())
    }
}

/// The commands for one block of examples, as they are being recorded.
pub(crate) struct BlockCommands<'a> {
    table: &'a Table,
    block: &'a ExampleBlock,
    commands: Commands<'a>,
    /// The number of steps that have been recorded.
    step: u32,
}

/// What a term's reads and writes at random cost, in multiplications.
const TERM_WORK: u64 = 512;

impl BlockCommands<'_> {
    /// Takes one minibatch's step.
    pub fn learn(&mut self, step: &Step) {
        /// Reading the table in order beats visiting the terms once there is a term for every this many slots.
        const SLOTS_PER_TERM: u64 = 8;
        let table = self.table;
        let extent = &step.extent;
        self.commands.expect_work(extent.terms.saturating_mul(TERM_WORK));
        let mut params = Params { update: step.update, ..self.params(extent, step.range) };
        params.flags |= flag(step.tracks_scales, TRACKS_SCALES) | flag(step.is_normalized, IS_NORMALIZED);

        // If the largest residual and feature are known beforehand, nothing has to be measured.
        let residual_bound =
            table.objective.steepest(extent.labels).map(|slope| slope * extent.largest_importance);
        if let Some(bound) = residual_bound
            && (1e-19..1e19).contains(&bound)
            && !extent.has_values
            && table.parts.len() == 1
        {
            params.bound = bound;
            self.dispatch(EntryPoint::ScoreAndScatter, params);
        } else {
            self.dispatch(EntryPoint::Score, params);
            self.dispatch(EntryPoint::Measure, params);
            self.dispatch(EntryPoint::Scatter, params);
        }
        let touches_much = extent.terms * SLOTS_PER_TERM >= table.slots as u64;
        self.dispatch(if touches_much { EntryPoint::UpdateAll } else { EntryPoint::UpdateTouched }, params);
        self.step += 1;
    }

    /// Adds the loss's first and second derivatives by each weight to that weight's state.
    pub fn differentiate(&mut self, extent: &Extent, range: [f32; 2]) {
        let mut params = self.params(extent, range);
        params.flags |= WANTS_CURVATURE;
        self.commands.expect_work(extent.terms.saturating_mul(TERM_WORK));
        self.dispatch(EntryPoint::Score, params);
        self.dispatch(EntryPoint::Measure, params);
        self.dispatch(EntryPoint::Scatter, params);
        self.dispatch(EntryPoint::Collect, params);
        params.flags |= IS_CURVATURE;
        self.dispatch(EntryPoint::Scatter, params);
        self.dispatch(EntryPoint::Collect, params);
    }

    fn params(&self, extent: &Extent, range: [f32; 2]) -> Params {
        /// Few enough that a thread's loads all wait at once, and enough that sharing a score costs little.
        const TERMS_PER_LANE: u64 = 4;
        let table = self.table;
        let shape = &self.block.shape;
        let rows = extent.rows.len();
        let constant = table.crossing.constant();
        Params {
            objective: table.objective,
            range,
            crosses: [0, shape.cross_words as u32],
            first_row: (extent.rows.start - shape.rows.start) as u32,
            rows: rows as u32,
            lanes: 1 << (extent.terms / (rows as u64 * TERMS_PER_LANE)).clamp(2, 64).ilog2(),
            spans: shape.spans_per_row as u32,
            mask: (table.slots - 1) as u32,
            constant: constant.unwrap_or(0),
            flags: flag(constant.is_some(), HAS_CONSTANT)
                | flag(extent.has_values, HAS_VALUES)
                | flag(shape.is_whole, IS_WHOLE),
            // Even if all the terms fell on one weight, their sum would be below 2^63.
            bits: extent.terms.max(1).leading_zeros() - 2,
            step: self.step,
            ..Params::zeroed()
        }
    }

    /// Dispatches a kernel on each part of the table.
    fn dispatch(&mut self, entry: EntryPoint, params: Params) {
        let parts = &self.table.parts;
        for (index, (part, bindings)) in parts.iter().zip(&self.block.bindings).enumerate() {
            let is_last = index + 1 == parts.len();
            let threads = match entry {
                // `score` has measured the last part.
                EntryPoint::Measure if is_last => continue,
                EntryPoint::UpdateAll | EntryPoint::Collect => part.slots,
                _ => params.rows as usize * params.lanes as usize,
            };
            let flags = params.flags | flag(index == 0, IS_FIRST_PART) | flag(is_last, IS_LAST_PART);
            let params = Params { first_slot: part.first as u32, slots: part.slots as u32, flags, ..params };
            self.commands.dispatch(
                self.table.kernels.get(entry),
                bindings,
                &params,
                threads.div_ceil(THREADS),
            );
        }
    }
}

fn flag(is_set: bool, flag: u32) -> u32 {
    if is_set { flag } else { 0 }
}

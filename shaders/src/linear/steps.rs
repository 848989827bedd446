//! The dispatches of a step, which `linear.wgsl` explains.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use leveret_core::Fault;
use leveret_core::dense::Update;
use leveret_core::minibatch::{Extent, Objective, Step};

use super::examples::{Block, SUMMED_ROWS};
use super::{DeviceExamples, Table};
use crate::Error;
use crate::device::{Commands, Kernel, Module, THREADS};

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

const HAS_CONSTANT: u32 = 1;
const HAS_VALUES: u32 = 2;
const IS_WHOLE: u32 = 4;
const IS_FIRST_PART: u32 = 8;
const IS_LAST_PART: u32 = 16;
const TRACKS_SCALES: u32 = 32;
const IS_NORMALIZED: u32 = 64;
const WANTS_CURVATURE: u32 = 128;
const IS_CURVATURE: u32 = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Entry {
    ScoreAndScatter,
    Score,
    Measure,
    Scatter,
    UpdateTouched,
    UpdateAll,
    Collect,
    Total,
}

/// Each is compiled when it is first needed, since most runs need three.
#[derive(Debug)]
pub(super) struct Kernels {
    pub module: Module,
    compiled: [OnceLock<Kernel>; 8],
}

impl Kernels {
    pub fn new(module: Module) -> Self {
        Self { module, compiled: Default::default() }
    }

    fn get(&self, entry: Entry) -> &Kernel {
        const NAMES: [&str; 8] = [
            "score_and_scatter",
            "score",
            "measure",
            "scatter",
            "update_touched",
            "update_all",
            "collect",
            "total",
        ];
        self.compiled[entry as usize].get_or_init(|| self.module.kernel(NAMES[entry as usize]))
    }
}

impl Table {
    /// Has `each` give the work for the extents of each block in turn, and starts to bring back the losses.
    pub(crate) fn run(
        &mut self,
        examples: &DeviceExamples,
        mut each: impl FnMut(&mut Work, std::ops::Range<usize>),
    ) -> Result<(), Error> {
        if examples.cells != self.parts[0].cells {
            return Err(Fault::Structure("the examples were prepared for another trainer").at(1).into());
        }
        let mut losses = Vec::new();
        for block in &examples.blocks {
            let ([.., results, largest], rows) = (&block.buffers, block.shape.rows.len());
            let mut work = Work { table: self, block, commands: self.gpu.commands(), step: 0 };
            work.commands.clear(largest);
            each(&mut work, block.shape.extents.clone());
            let (params, groups) =
                (Params { rows: rows as u32, ..Params::zeroed() }, rows.div_ceil(SUMMED_ROWS));
            work.commands.dispatch(self.kernels.get(Entry::Total), &block.bound[0], &params, groups);
            losses.push(work.commands.download(results, 16 * rows as u64..16 * (rows + groups) as u64)?);
        }
        self.losses.push(losses);
        Ok(())
    }
}

/// The work on one block.
pub(crate) struct Work<'a> {
    table: &'a Table,
    block: &'a Block,
    commands: Commands<'a>,
    step: u32,
}

impl Work<'_> {
    pub fn learn(&mut self, step: &Step) {
        /// Reading the table in order beats visiting the terms once they are this share of it.
        const SWEEP: u64 = 8;
        let (table, extent) = (self.table, &step.extent);
        let mut params = Params { update: step.update, ..self.params(extent, step.range) };
        params.flags |= flag(step.tracks_scales, TRACKS_SCALES) | flag(step.is_normalized, IS_NORMALIZED);
        let bound = table.objective.steepest(extent.labels).map(|slope| slope * extent.largest_importance);
        match bound
            .filter(|bound| (1e-19..1e19).contains(bound) && !extent.has_values && table.parts.len() == 1)
        {
            Some(bound) => {
                params.bound = bound;
                self.dispatch(Entry::ScoreAndScatter, params);
            }
            None => [Entry::Score, Entry::Measure, Entry::Scatter]
                .into_iter()
                .for_each(|entry| self.dispatch(entry, params)),
        }
        let sweeps = extent.terms * SWEEP >= table.slots as u64;
        self.dispatch(if sweeps { Entry::UpdateAll } else { Entry::UpdateTouched }, params);
        self.step += 1;
    }

    /// Adds the loss's first and second derivatives by each weight to its state.
    pub fn differentiate(&mut self, extent: &Extent, range: [f32; 2]) {
        let mut params = self.params(extent, range);
        params.flags |= WANTS_CURVATURE;
        [Entry::Score, Entry::Measure, Entry::Scatter, Entry::Collect]
            .into_iter()
            .for_each(|entry| self.dispatch(entry, params));
        params.flags |= IS_CURVATURE;
        [Entry::Scatter, Entry::Collect].into_iter().for_each(|entry| self.dispatch(entry, params));
    }

    fn params(&self, extent: &Extent, range: [f32; 2]) -> Params {
        /// Few enough that a thread's loads all wait at once, and enough that sharing a score costs little.
        const TERMS_A_LANE: u64 = 4;
        let (table, shape, rows) = (self.table, &self.block.shape, extent.rows.len());
        let constant = table.crossing.constant();
        Params {
            objective: table.objective,
            range,
            crosses: [0, shape.crosses as u32],
            first_row: (extent.rows.start - shape.rows.start) as u32,
            rows: rows as u32,
            lanes: 1 << (extent.terms / (rows as u64 * TERMS_A_LANE)).clamp(2, 64).ilog2(),
            spans: shape.spans as u32,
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

    /// For each part of the table.
    fn dispatch(&mut self, entry: Entry, params: Params) {
        let parts = &self.table.parts;
        for (at, (part, buffers)) in parts.iter().zip(&self.block.bound).enumerate() {
            let is_last = at + 1 == parts.len();
            let threads = match entry {
                // `score` has measured the last part.
                Entry::Measure if is_last => continue,
                Entry::UpdateAll | Entry::Collect => part.slots,
                _ => params.rows as usize * params.lanes as usize,
            };
            let flags = params.flags | flag(at == 0, IS_FIRST_PART) | flag(is_last, IS_LAST_PART);
            let params = Params { first_slot: part.first as u32, slots: part.slots as u32, flags, ..params };
            self.commands.dispatch(
                self.table.kernels.get(entry),
                buffers,
                &params,
                threads.div_ceil(THREADS),
            );
        }
    }
}

fn flag(is_set: bool, flag: u32) -> u32 {
    if is_set { flag } else { 0 }
}

//! The first layer of a reward net: a row of weights for each hashed feature that has been learned from.

use alloc::vec::Vec;

use fearless_simd::Level;

use crate::kernel::Padded;
use crate::model::net::draws::{Draws, Purpose};
use crate::model::net::kernel;
use crate::model::net::lists::{MISFIT, get_list, put_list};
use crate::util::bytes::ByteReader;
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{Error, FileError};

/// Features as rows of a [`Features`], with their values.
#[derive(Debug, Clone, Default)]
pub(super) struct Inputs {
    pub rows: Vec<u32>,
    pub values: Vec<f32>,
}

impl Inputs {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.values.clear();
    }

    fn push(&mut self, row: u32, value: f32) {
        self.rows.push(row);
        self.values.push(value);
    }
}

#[derive(Debug, Clone)]
pub(super) struct Features {
    level: Level,
    width: usize,
    /// For each of the 2^b slots, its row plus 1, or 0.
    table: Vec<u32>,
    /// For each row: its slot, its feature's events and largest size, and its fading sum of squared gradients.
    slots: Vec<u32>,
    counts: Vec<f32>,
    scales: Vec<f32>,
    squares: Vec<f32>,
    weights: Vec<f32>,
}

impl Features {
    pub fn new(bits: u32, width: usize, level: Level) -> Result<Self, Error> {
        let table = bytemuck::try_zeroed_vec(1 << bits).map_err(|()| Error::OutOfMemory { bits })?;
        let (slots, counts, scales, squares, weights) = Default::default();
        Ok(Self { level, width, table, slots, counts, scales, squares, weights })
    }

    /// Appends the terms that have rows. The others count as 0.
    pub fn look_up(&self, terms: Padded, inputs: &mut Inputs) {
        for (hash, value) in terms.iter() {
            if let Some(row) = self.table[hash as usize & (self.table.len() - 1)].checked_sub(1) {
                inputs.push(row, value);
            }
        }
    }

    /// Appends the terms, with a new row for each that has none. Only the first `cells` of a row have weights.
    pub fn admit(&mut self, terms: Padded, cells: usize, seed: u64, inputs: &mut Inputs) {
        let reach = libm::sqrtf(0.1 / terms.len as f32);
        for (hash, value) in terms.iter().filter(|(_, value)| (1e-18..=f32::MAX).contains(&value.abs())) {
            let slot = hash as usize & (self.table.len() - 1);
            if self.table[slot] == 0 {
                let mut draws = Draws::new(seed, Purpose::Weights, 1 + slot as u64);
                self.weights.extend(
                    (0..self.width)
                        .map(|cell| if cell < cells { draws.signed() * reach / value } else { 0.0 }),
                );
                self.slots.push(slot as u32);
                self.scales.push(value.abs());
                self.counts.push(0.0);
                self.squares.push(0.0);
                self.table[slot] = self.slots.len() as u32;
            }
            let row = self.table[slot] as usize - 1;
            self.counts[row] += 1.0;
            // The weights shrink as the scale grows, so no feature drowns the others, whatever its unit.
            if value.abs() > self.scales[row] {
                let ratio = core::mem::replace(&mut self.scales[row], value.abs()) / value.abs();
                self.weights[row * self.width..][..self.width].iter_mut().for_each(|weight| *weight *= ratio);
            }
            inputs.push(row as u32, value);
        }
    }

    pub fn add_to(&self, inputs: &Inputs, sums: &mut [f32]) {
        kernel::add_rows(self.level, (&inputs.rows, &inputs.values), &self.weights, sums);
    }

    /// AdaGrad with one step size for each row. `deltas` are the error's derivatives by the sums.
    ///
    /// Replay would let a rare feature learn its few events by heart, so one with under `few` takes small steps.
    pub fn learn(&mut self, inputs: &Inputs, deltas: &[f32], [rate, few]: [f32; 2], steps: &mut Vec<f32>) {
        /// Keeps the steps from dying out, so that the net can follow a change.
        const MEMORY: f32 = 0.9999;
        let square = deltas.iter().map(|delta| delta * delta).sum::<f32>() / deltas.len() as f32;
        steps.clear();
        steps.extend(inputs.rows.iter().zip(&inputs.values).map(|(&row, value)| {
            let (scale, squares) = (self.scales[row as usize], &mut self.squares[row as usize]);
            let scaled = value / scale;
            *squares = *squares * MEMORY + scaled * scaled * square;
            let trust = self.counts[row as usize] / (self.counts[row as usize] + few);
            -rate * trust * scaled / libm::sqrtf(*squares + 1e-3) / scale
        }));
        kernel::add_to_rows(self.level, (&inputs.rows, steps), deltas, &mut self.weights);
    }

    pub fn rows(&self) -> usize {
        self.slots.len()
    }

    pub fn has(&self, inputs: &Inputs) -> bool {
        inputs.rows.len() == inputs.values.len()
            && inputs.rows.iter().all(|row| (*row as usize) < self.slots.len())
    }

    /// The state in pieces of a size that a section can hold.
    pub fn write(&self, file: &mut SectionWriter, tag: Tag) {
        let rows = ((1 << 20) / self.width).max(1);
        for start in (0..self.slots.len()).step_by(rows) {
            let end = self.slots.len().min(start + rows);
            file.section(tag, &mut |out| {
                put_list(out, self.slots[start..end].iter().copied());
                for (floats, width) in
                    [(&self.counts, 1), (&self.scales, 1), (&self.squares, 1), (&self.weights, self.width)]
                {
                    put_list(out, floats[start * width..end * width].iter().copied());
                }
            });
        }
    }

    /// Adds the next piece.
    pub fn read(&mut self, piece: &mut ByteReader) -> Result<(), FileError> {
        for slot in get_list::<u32>(piece)? {
            self.slots.push(slot);
            *self.table.get_mut(slot as usize).ok_or(MISFIT)? = self.slots.len() as u32;
        }
        for (floats, width) in [
            (&mut self.counts, 1),
            (&mut self.scales, 1),
            (&mut self.squares, 1),
            (&mut self.weights, self.width),
        ] {
            floats.append(&mut get_list(piece)?);
            if floats.len() != self.slots.len() * width {
                return Err(MISFIT);
            }
        }
        Ok(())
    }
}

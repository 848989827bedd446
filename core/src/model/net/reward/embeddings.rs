//! The first layer of a reward net: an embedding, or row of weights, for each hashed feature that has been learned
//! from.

use alloc::vec::Vec;

use fearless_simd::Level;

use crate::kernel::{PaddedTerms, slot};
use crate::model::net::kernel::{self, SparseRow};
use crate::model::net::lists::{MISFIT, get_list, put_list};
use crate::model::net::rng::{CounterRng, Stream};
use crate::util::bytes::ByteReader;
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{Error, FileError};
use crate::util::math::sqrtf;

/// A feature whose value is smaller than this is not learned from.
const MIN_MAGNITUDE: f32 = 1e-18;
/// The factor by which a row's sum of squared gradients decays at each of its steps. It keeps the steps from dying out,
/// so that the net can follow a change.
const SQUARES_DECAY: f32 = 0.9999;
/// The most weights in one section of a file.
const SECTION_WEIGHTS: usize = 1 << 20;

/// An example's features as rows of [`Embeddings`], with their values.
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

/// The step size of the embeddings.
#[derive(Debug, Clone, Copy)]
pub(super) struct EmbeddingRate {
    pub rate: f32,
    /// The number of events at which a feature's steps reach half their size. Replay would otherwise let a rare feature
    /// learn its few events by heart.
    pub warm_up: f32,
}

/// A growing table of embeddings.
#[derive(Debug, Clone)]
pub(super) struct Embeddings {
    level: Level,
    /// The floats in a row.
    width: usize,
    /// For each of the 2^b slots, its row plus 1, or 0.
    table: Vec<u32>,
    /// Each row's slot.
    slots: Vec<u32>,
    /// The number of events that have had each row's feature.
    counts: Vec<f32>,
    /// The largest magnitude that each row's feature has had.
    scales: Vec<f32>,
    /// Each row's decaying sum of squared gradients.
    squares: Vec<f32>,
    /// The rows, one after another.
    weights: Vec<f32>,
}

impl Embeddings {
    pub fn new(bits: u32, width: usize, level: Level) -> Result<Self, Error> {
        Ok(Self {
            level,
            width,
            table: bytemuck::try_zeroed_vec(1 << bits).map_err(|()| Error::OutOfMemory { bits })?,
            slots: Vec::new(),
            counts: Vec::new(),
            scales: Vec::new(),
            squares: Vec::new(),
            weights: Vec::new(),
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.slots.len()
    }

    /// Appends the terms that have rows. The others count as 0.
    pub fn look_up(&self, terms: PaddedTerms, inputs: &mut Inputs) {
        for (hash, value) in terms.iter() {
            if let Some(row) = self.table[slot(hash, 0, self.table.len())].checked_sub(1) {
                inputs.push(row, value);
            }
        }
    }

    /// Counts and appends the terms, with a new random row for each that has none. Only the first `cells` floats of a
    /// row are weights, and the others are padding.
    pub fn admit(&mut self, terms: PaddedTerms, cells: usize, seed: u64, inputs: &mut Inputs) {
        let max_initial = sqrtf(0.1 / terms.len as f32);
        for (hash, value) in
            terms.iter().filter(|(_, value)| (MIN_MAGNITUDE..=f32::MAX).contains(&value.abs()))
        {
            let slot = slot(hash, 0, self.table.len());
            if self.table[slot] == 0 {
                let mut rng = CounterRng::new(seed, Stream::Weights, 1 + slot as u64);
                let initial = |cell| if cell < cells { rng.signed() * max_initial / value } else { 0.0 };
                self.weights.extend((0..self.width).map(initial));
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
                let ratio = self.scales[row] / value.abs();
                self.scales[row] = value.abs();
                for weight in &mut self.weights[row * self.width..][..self.width] {
                    *weight *= ratio;
                }
            }
            inputs.push(row as u32, value);
        }
    }

    /// Adds each input's row times its value to `sums`.
    pub fn add_to(&self, inputs: &Inputs, sums: &mut [f32]) {
        let left = SparseRow { indices: &inputs.rows, values: &inputs.values };
        kernel::add_sparse_product(self.level, left, &self.weights, sums);
    }

    /// Takes a step of AdaGrad, with one step size for each row. `deltas` are the error's derivatives by the sums, and
    /// `steps` is working memory. For an input whose value over its scale is `x`:
    ///
    /// ```text
    /// squares = SQUARES_DECAY * squares + x^2 * mean(deltas^2)
    /// row    -= rate * count / (count + warm_up) * x / sqrt(squares + 0.001) / scale * deltas
    /// ```
    pub fn learn(&mut self, inputs: &Inputs, deltas: &[f32], rate: EmbeddingRate, steps: &mut Vec<f32>) {
        let mean_square = deltas.iter().map(|delta| delta * delta).sum::<f32>() / deltas.len() as f32;
        steps.clear();
        for (&row, value) in inputs.rows.iter().zip(&inputs.values) {
            let row = row as usize;
            let scale = self.scales[row];
            let scaled = value / scale;
            let squares = self.squares[row] * SQUARES_DECAY + scaled * scaled * mean_square;
            self.squares[row] = squares;
            let warmth = self.counts[row] / (self.counts[row] + rate.warm_up);
            steps.push(-rate.rate * warmth * scaled / sqrtf(squares + 1e-3) / scale);
        }
        let left = SparseRow { indices: &inputs.rows, values: steps };
        kernel::add_sparse_outer_product(self.level, left, deltas, &mut self.weights);
    }

    /// Whether inputs that were read from a file fit these embeddings.
    pub fn fits(&self, inputs: &Inputs) -> bool {
        inputs.rows.len() == inputs.values.len()
            && inputs.rows.iter().all(|row| (*row as usize) < self.rows())
    }

    /// Appends the rows, in as many sections as they need.
    pub fn write(&self, file: &mut SectionWriter, tag: Tag) {
        let rows_per_section = (SECTION_WEIGHTS / self.width).max(1);
        for start in (0..self.rows()).step_by(rows_per_section) {
            let end = self.rows().min(start + rows_per_section);
            file.write_section(tag, |out| {
                put_list(out, self.slots[start..end].iter().copied());
                for floats in [&self.counts, &self.scales, &self.squares] {
                    put_list(out, floats[start..end].iter().copied());
                }
                put_list(out, self.weights[start * self.width..end * self.width].iter().copied());
            });
        }
    }

    /// Adds the rows of the next section.
    pub fn read(&mut self, section: &mut ByteReader) -> Result<(), FileError> {
        for slot in get_list::<u32>(section)? {
            self.slots.push(slot);
            *self.table.get_mut(slot as usize).ok_or(MISFIT)? = self.slots.len() as u32;
        }
        let rows = self.rows();
        for floats in [&mut self.counts, &mut self.scales, &mut self.squares] {
            extend_to(floats, rows, section)?;
        }
        extend_to(&mut self.weights, rows * self.width, section)
    }
}

/// Appends a list from `section` to `floats`, which must then have this `length`.
fn extend_to(floats: &mut Vec<f32>, length: usize, section: &mut ByteReader) -> Result<(), FileError> {
    floats.append(&mut get_list(section)?);
    if floats.len() == length { Ok(()) } else { Err(MISFIT) }
}

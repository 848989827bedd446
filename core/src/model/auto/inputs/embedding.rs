//! The principal components of a field that is a wide vector.
//!
//! They are found by a streaming block power method, so no row is kept. Each row's direction `u` from the mean adds
//! `u (u' axis)` to each axis's sum. From time to time the sums, made orthonormal, become the axes. After
//! [`FITTED_ROWS`] the axes stay as they are, so that the weights on them keep their meaning.

use alloc::{vec, vec::Vec};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*};

use crate::kernel::{LANES, Lanes, Tile, add_scaled, column_dots, dense_dot};
use crate::util::error::FileError;
use crate::util::math::{scatter, sqrtf};
use crate::util::random::Random;
use crate::util::word_lists::{ListReader, ListWriter};

/// The components that are kept. A vector that is no wider is read as so many numbers.
pub(super) const COMPONENTS: usize = 32;
/// The components that share a field, and so a prior.
pub(super) const COMPONENTS_PER_FIELD: u32 = 16;
pub(super) const MAX_WIDTH: usize = 4096;
pub(super) const MAX_EMBEDDINGS: usize = 8;
/// The rows after which the first axes are taken. Each later fit has half as many rows again.
const FIRST_FIT: u32 = 16;
const FITTED_ROWS: u32 = 1500;
/// The least length of an axis's sum, which keeps an axis that no row lies along.
const MIN_SUM: f32 = 1e-3;
/// A row moves the mean as if it were no further from it than this many times the usual distance.
const MAX_RELATIVE_LENGTH: f32 = 4.0;
/// Two sets of axes count as the same if the mean cosine of their first field's is above this.
const MIN_ALIGNMENT: f32 = 0.8;

/// Which vector an embedding is.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shape {
    /// The key of its field.
    pub key: u32,
    pub width: u32,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Progress {
    rows: u32,
    next_fit: u32,
    /// The rows' mean distance from their mean.
    usual_length: f32,
}

#[derive(Debug, Clone)]
pub(super) struct Embedding {
    pub shape: Shape,
    progress: Progress,
    mean: Vec<Lanes>,
    /// One after another, each as long as `mean`.
    axes: Vec<Lanes>,
    /// Laid out as `axes`. It is empty once they are final.
    sums: Vec<Lanes>,
}

impl Shape {
    /// The key of the field that has a component.
    #[inline]
    pub fn field_of(self, component: u32) -> u32 {
        scatter(!self.key ^ (component / COMPONENTS_PER_FIELD))
    }
}

impl Embedding {
    /// An embedding with random axes.
    pub fn new(shape: Shape) -> Self {
        let vectors = (shape.width as usize).div_ceil(LANES);
        let mut random = Random(1);
        let mut axes = vec![[0.0; LANES]; COMPONENTS * vectors];
        let mut sums = axes.clone();
        let size = sqrtf(12.0 / shape.width as f32);
        for (axis, sum) in axes.as_flattened_mut().iter_mut().zip(sums.as_flattened_mut()) {
            *axis = size * (random.uniform() - 0.5);
            *sum = MIN_SUM * *axis;
        }
        let progress = Progress { rows: 0, next_fit: FIRST_FIT, usual_length: 0.0 };
        Self { shape, progress, mean: vec![[0.0; LANES]; vectors], axes, sums }
    }

    /// The number of vectors that a row takes.
    pub fn vectors(&self) -> usize {
        self.mean.len()
    }

    /// Whether it has had enough rows to be used.
    pub fn has_axes(&self) -> bool {
        self.progress.rows >= FIRST_FIT
    }

    pub fn is_fitting(&self) -> bool {
        !self.sums.is_empty()
    }

    /// Replaces a row with its direction from the mean, and returns its distance.
    pub fn centre(&self, level: Level, row: &mut [Lanes]) -> f32 {
        dispatch!(level, simd => add_scaled(simd, row, &self.mean, -1.0));
        normalize(level, row)
    }

    /// The components of a direction.
    pub fn project(&self, level: Level, direction: &[Lanes]) -> [f32; COMPONENTS] {
        let mut components = [0.0; COMPONENTS];
        dispatch!(level, simd => {
            for (components, axes) in components.chunks_mut(LANES).zip(self.axes.chunks(LANES * self.vectors())) {
                let tile_at = |at: usize| -> Tile { core::array::from_fn(|axis| axes[axis * self.vectors() + at]) };
                column_dots(simd, (0..self.vectors()).map(tile_at), direction).store_slice(components);
            }
        });
        components
    }

    /// Learns a row, as [`Self::centre`] has left it.
    pub fn fit(&mut self, level: Level, direction: &[Lanes], mut length: f32) {
        if !self.is_fitting() {
            return;
        }
        let components = self.project(level, direction);
        let progress = &mut self.progress;
        if progress.rows > 2 && progress.usual_length > 0.0 {
            length = length.min(MAX_RELATIVE_LENGTH * progress.usual_length);
        }
        progress.rows = progress.rows.saturating_add(1);
        progress.usual_length += (length - progress.usual_length) / progress.rows as f32;
        dispatch!(level, simd => {
            add_scaled(simd, &mut self.mean, direction, length / progress.rows as f32);
            for (sum, component) in self.sums.chunks_mut(direction.len()).zip(components) {
                add_scaled(simd, sum, direction, component);
            }
        });
        if progress.rows >= progress.next_fit {
            progress.next_fit = progress.rows.saturating_add(progress.rows / 2);
            self.take_axes(level);
        }
    }

    /// Whether the components of the two mean about the same.
    pub fn is_aligned_with(&self, other: &Self) -> bool {
        let entries = self.axes.as_flattened().iter().zip(other.axes.as_flattened());
        let leading = entries.take(COMPONENTS_PER_FIELD as usize * self.vectors() * LANES);
        let cosines: f32 = leading.map(|(own, other)| own * other).sum();
        self.shape.width == other.shape.width && cosines > MIN_ALIGNMENT * COMPONENTS_PER_FIELD as f32
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put(&self.shape);
        lists.put(&self.progress);
        lists.put_all(&self.mean);
        lists.put_all(&self.axes);
        lists.put_all(&self.sums);
    }

    pub fn read(lists: &mut ListReader) -> Result<Self, FileError> {
        let shape: Shape = lists.get()?;
        if !(COMPONENTS..=MAX_WIDTH).contains(&(shape.width as usize)) {
            return Err(ListReader::DAMAGED);
        }
        let mut embedding = Self { progress: lists.get()?, ..Self::new(shape) };
        embedding.finish_if_due();
        lists.fill(&mut embedding.mean)?;
        lists.fill(&mut embedding.axes)?;
        lists.fill(&mut embedding.sums)?;
        Ok(embedding)
    }

    /// Makes the sums orthogonal by Gram and Schmidt's method, and takes their directions for the axes.
    fn take_axes(&mut self, level: Level) {
        let vectors = self.vectors();
        for (number, sum) in self.sums.chunks_mut(vectors).enumerate() {
            let (earlier, later) = self.axes.split_at_mut(number * vectors);
            let axis = &mut later[..vectors];
            axis.copy_from_slice(sum);
            for other in earlier.chunks(vectors) {
                dispatch!(level, simd => add_scaled(simd, axis, other, -dense_dot(simd, axis, other)));
            }
            let length = normalize(level, axis).max(MIN_SUM);
            sum.fill([0.0; LANES]);
            dispatch!(level, simd => add_scaled(simd, sum, axis, length));
        }
        self.finish_if_due();
    }

    fn finish_if_due(&mut self) {
        if self.progress.next_fit > FITTED_ROWS {
            self.sums = Vec::new();
        }
    }
}

/// Scales a vector to a length of 1, and returns the length that it had. One whose square is too large or too small for
/// an `f32` becomes 0.
fn normalize(level: Level, vector: &mut [Lanes]) -> f32 {
    let square = dispatch!(level, simd => dense_dot(simd, vector, vector));
    let length = if square.is_normal() { sqrtf(square) } else { 0.0 };
    let factor = if length > 0.0 { 1.0 / length } else { 0.0 };
    for element in vector.as_flattened_mut() {
        *element *= factor;
    }
    length
}

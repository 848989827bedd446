//! Matrix products. Each entry is summed in the order of its terms, and vectors only ever hold neighbouring entries
//! of a row, so neither the vector width nor the tiling changes a bit.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

/// Rows of weights, values and gradients are padded with zeros to a multiple of this.
pub(crate) const LANES: usize = 8;

/// A row-major matrix, whose rows start `stride` floats apart.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Matrix<'a> {
    pub floats: &'a [f32],
    pub stride: usize,
}

/// A row of which only some entries are listed, the others being 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SparseRow<'a> {
    pub indices: &'a [u32],
    pub values: &'a [f32],
}

/// How an entry of a product is written to the output.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Store<'a> {
    /// It replaces what is there, after the entry of its column in this row is added to it.
    Plus(&'a [f32]),
    /// It is added to what is there.
    Add,
    /// It multiplies what is there.
    Scale,
}

/// Writes `left` times `right` to `out`, which has the stride of `right`.
pub(crate) fn multiply(level: Level, left: Matrix, right: Matrix, store: Store, out: &mut [f32]) {
    dispatch!(level, simd => MatrixProduct::<false> { left, right, store }.run(simd, out));
}

/// Adds to `out` the transpose of `left` times `right`.
pub(crate) fn add_transposed(level: Level, left: Matrix, right: Matrix, out: &mut [f32]) {
    dispatch!(level, simd => MatrixProduct::<true> { left, right, store: Store::Add }.run(simd, out));
}

/// Adds to `out` the row `left` times the matrix `right`, whose rows are as long as `out`.
pub(crate) fn add_sparse_product(level: Level, left: SparseRow, right: &[f32], out: &mut [f32]) {
    let width = out.len();
    dispatch!(level, simd => for (index, value) in left.indices.iter().zip(left.values) {
        add_scaled(simd, &right[*index as usize * width..][..width], *value, out);
    });
}

/// Adds to the matrix `out` the outer product of two rows: `out[i][j] += left[i] * right[j]`.
pub(crate) fn add_sparse_outer_product(level: Level, left: SparseRow, right: &[f32], out: &mut [f32]) {
    let width = right.len();
    dispatch!(level, simd => for (index, value) in left.indices.iter().zip(left.values) {
        add_scaled(simd, right, *value, &mut out[*index as usize * width..][..width]);
    });
}

/// Adds `factor` times `source` to `out`.
pub(crate) fn add(level: Level, source: &[f32], factor: f32, out: &mut [f32]) {
    dispatch!(level, simd => add_scaled(simd, source, factor, out));
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, source: &[f32], factor: f32, out: &mut [f32]) {
    for (source, out) in source.as_chunks::<LANES>().0.iter().zip(out.as_chunks_mut::<LANES>().0) {
        (f32x8::from_slice(simd, out) + f32x8::from_slice(simd, source) * factor).store_slice(out);
    }
}

/// `for $index in 0..$count`, written out for each of the listed values. A block's sums stay in registers only if its
/// loops are unrolled, which the compiler does not do when it optimizes for size.
macro_rules! unrolled {
    ($index:ident in [$($each:literal),+] below $count:expr => $body:expr) => {$(
        if $each < $count {
            let $index: usize = $each % $count;
            $body;
        }
    )+};
}

/// The product of `left`, or if `TRANSPOSED` of its transpose, and `right`.
///
/// It is worked out in strips of columns, and each strip in blocks of up to four rows, whose sums fit in registers.
#[derive(Clone, Copy)]
struct MatrixProduct<'a, const TRANSPOSED: bool> {
    left: Matrix<'a>,
    right: Matrix<'a>,
    store: Store<'a>,
}

impl<const TRANSPOSED: bool> MatrixProduct<'_, TRANSPOSED> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, out: &mut [f32]) {
        let width = self.right.stride;
        let wide_strip = 2 * S::f32s::LEN;
        let mut column = 0;
        while column + wide_strip <= width {
            self.strip::<S, S::f32s, 2>(simd, column, out);
            column += wide_strip;
        }
        while wide_strip > LANES && column < width {
            self.strip::<S, f32x8<S>, 1>(simd, column, out);
            column += LANES;
        }
    }

    /// Works out `VECTORS` vectors' worth of columns, in all rows. That part of `right` stays in the cache.
    #[inline(always)]
    fn strip<S: Simd, V: SimdFloat<S, Element = f32>, const VECTORS: usize>(
        self,
        simd: S,
        column: usize,
        out: &mut [f32],
    ) {
        let rows = out.len() / self.right.stride;
        let mut row = 0;
        while row + 4 <= rows {
            self.block::<S, V, 4, VECTORS>(simd, row, column, out);
            row += 4;
        }
        for row in row..rows {
            self.block::<S, V, 1, VECTORS>(simd, row, column, out);
        }
    }

    /// Works out `ROWS` rows of a strip.
    #[inline(always)]
    #[allow(clippy::modulo_one, reason = "it keeps the indices of dead branches in bounds")]
    fn block<S: Simd, V: SimdFloat<S, Element = f32>, const ROWS: usize, const VECTORS: usize>(
        self,
        simd: S,
        row: usize,
        column: usize,
        out: &mut [f32],
    ) {
        let Self { left, right, store } = self;
        let width = right.stride;
        let end = column + VECTORS * V::LEN;
        let mut sums = [[V::splat(simd, 0.0); VECTORS]; ROWS];
        let mut rest = right.floats;
        // Adds the next row of `right` to each row of sums, times that row's factor from `left`.
        macro_rules! accumulate {
            ($at:ident => $factor:expr) => {
                let Some((terms, after)) = rest.split_at_checked(width) else { break };
                let terms = &terms[column..end];
                let mut vectors = sums[0];
                rest = after;
                unrolled!(vector in [0, 1] below VECTORS => {
                    vectors[vector] = V::from_slice(simd, &terms[vector * V::LEN..][..V::LEN])
                });
                unrolled!($at in [0, 1, 2, 3] below ROWS => {
                    let factor = V::splat(simd, $factor);
                    unrolled!(vector in [0, 1] below VECTORS => sums[$at][vector] += vectors[vector] * factor);
                });
            };
        }
        if TRANSPOSED {
            let mut others = left.floats;
            while let Some((factors, after)) = others.split_at_checked(left.stride) {
                let factors = &factors[row..row + ROWS];
                accumulate!(at => factors[at]);
                others = after;
            }
        } else {
            let depth = right.floats.len() / width;
            let mut factors = [left.floats; ROWS];
            unrolled!(at in [0, 1, 2, 3] below ROWS => factors[at] = &left.floats[(row + at) * left.stride..][..depth]);
            #[allow(clippy::needless_range_loop, reason = "one index serves all rows")]
            for term in 0..depth {
                accumulate!(at => factors[at][term]);
            }
        }
        unrolled!(at in [0, 1, 2, 3] below ROWS => {
            let out = &mut out[(row + at) * width..][column..end];
            unrolled!(vector in [0, 1] below VECTORS => {
                let out = &mut out[vector * V::LEN..][..V::LEN];
                let sum = sums[at][vector];
                let entry = match store {
                    Store::Plus(row) => sum + V::from_slice(simd, &row[column + vector * V::LEN..][..V::LEN]),
                    Store::Add => sum + V::from_slice(simd, out),
                    Store::Scale => sum * V::from_slice(simd, out),
                };
                entry.store_slice(out);
            });
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_have_the_bits_of_three_plain_loops() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let rows = random.usize(1..11);
            let depth = random.usize(1..20);
            let width = LANES * random.usize(1..10);
            let mut floats = |count| (0..count).map(|_| random.f32() - 0.5).collect::<Vec<_>>();
            let left = floats(rows * depth);
            let right = floats(depth * width);
            let before = floats(rows * width);
            let transposed: Vec<_> = (0..left.len()).map(|at| left[at % rows * depth + at / rows]).collect();
            let sum = |at: usize| {
                (0..depth).fold(0.0, |sum, term| {
                    sum + left[at / width * depth + term] * right[term * width + at % width]
                })
            };
            let plain = |entry: &dyn Fn(usize) -> f32| (0..before.len()).map(entry).collect::<Vec<_>>();
            let left = Matrix { floats: &left, stride: depth };
            let right = Matrix { floats: &right, stride: width };
            for level in [Level::new(), Level::baseline(), Level::fallback()] {
                let product = |store| {
                    let mut out = before.clone();
                    multiply(level, left, right, store, &mut out);
                    out
                };
                assert_eq!(product(Store::Plus(&before)), plain(&|at| sum(at) + before[at % width]));
                assert_eq!(product(Store::Scale), plain(&|at| sum(at) * before[at]));
                let mut out = before.clone();
                add_transposed(level, Matrix { floats: &transposed, stride: rows }, right, &mut out);
                assert_eq!(out, plain(&|at| sum(at) + before[at]));
            }
        }
    }
}

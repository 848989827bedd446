//! Matrix products. Each entry is summed in the order of its terms, and vectors only ever hold neighbouring entries
//! of a row, so neither the vector width nor the tiling changes a bit.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

/// Rows of weights, values and gradients are padded with zeros to a multiple of this.
pub(crate) const LANES: usize = 8;

/// Rows of floats, `stride` apart.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Matrix<'a> {
    pub floats: &'a [f32],
    pub stride: usize,
}

/// What becomes of an entry of a product.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Store<'a> {
    /// It is stored, plus its column's entry of this row.
    Plus(&'a [f32]),
    /// It is added to what is there.
    Add,
    /// It multiplies what is there.
    Scale,
}

/// `left` times `right`, whose stride is also that of `out`.
pub(crate) fn multiply(level: Level, left: Matrix, right: Matrix, store: Store, out: &mut [f32]) {
    dispatch!(level, simd => Product::<false> { left, right, store }.run(simd, out));
}

/// Adds to `out` the transpose of `left` times `right`.
pub(crate) fn add_transposed(level: Level, left: Matrix, right: Matrix, out: &mut [f32]) {
    dispatch!(level, simd => Product::<true> { left, right, store: Store::Add }.run(simd, out));
}

/// Adds to `out` a sparse row times `right`.
pub(crate) fn add_rows(level: Level, (rows, values): (&[u32], &[f32]), right: &[f32], out: &mut [f32]) {
    let width = out.len();
    dispatch!(level, simd => for (row, value) in rows.iter().zip(values) {
        add_scaled(simd, &right[*row as usize * width..][..width], *value, out);
    });
}

/// Adds to each of the `rows` of `out` its value times `right`.
pub(crate) fn add_to_rows(level: Level, (rows, values): (&[u32], &[f32]), right: &[f32], out: &mut [f32]) {
    let width = right.len();
    dispatch!(level, simd => for (row, value) in rows.iter().zip(values) {
        add_scaled(simd, right, *value, &mut out[*row as usize * width..][..width]);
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

/// A tile's sums stay in registers only if its loops are unrolled, which a build for size would not do.
macro_rules! unrolled {
    ($index:ident in [$($each:literal),+] below $count:expr => $body:expr) => {$(
        if $each < $count {
            let $index: usize = $each % $count;
            $body;
        }
    )+};
}

#[derive(Clone, Copy)]
struct Product<'a, const TRANSPOSED: bool> {
    left: Matrix<'a>,
    right: Matrix<'a>,
    store: Store<'a>,
}

impl<const TRANSPOSED: bool> Product<'_, TRANSPOSED> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, out: &mut [f32]) {
        let (width, wide) = (self.right.stride, 2 * S::f32s::LEN);
        let mut column = 0;
        while column + wide <= width {
            self.strip::<S, S::f32s, 2>(simd, column, out);
            column += wide;
        }
        while wide > LANES && column < width {
            self.strip::<S, f32x8<S>, 1>(simd, column, out);
            column += LANES;
        }
    }

    /// `VECTORS` vectors' worth of columns, in all rows. That part of `right` stays in the cache.
    #[inline(always)]
    fn strip<S: Simd, V: SimdFloat<S, Element = f32>, const VECTORS: usize>(
        self,
        simd: S,
        column: usize,
        out: &mut [f32],
    ) {
        let (rows, mut row) = (out.len() / self.right.stride, 0);
        while row + 4 <= rows {
            self.tile::<S, V, 4, VECTORS>(simd, row, column, out);
            row += 4;
        }
        for row in row..rows {
            self.tile::<S, V, 1, VECTORS>(simd, row, column, out);
        }
    }

    #[inline(always)]
    #[allow(clippy::modulo_one, reason = "it keeps the indices of dead branches in bounds")]
    fn tile<S: Simd, V: SimdFloat<S, Element = f32>, const ROWS: usize, const VECTORS: usize>(
        self,
        simd: S,
        row: usize,
        column: usize,
        out: &mut [f32],
    ) {
        let Self { left, right, store } = self;
        let (width, end) = (right.stride, column + VECTORS * V::LEN);
        let mut sums = [[V::splat(simd, 0.0); VECTORS]; ROWS];
        let mut rest = right.floats;
        macro_rules! accumulate {
            ($at:ident => $factor:expr) => {
                let Some((terms, after)) = rest.split_at_checked(width) else { break };
                let (terms, mut vectors) = (&terms[column..end], sums[0]);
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
            let (depth, mut factors) = (right.floats.len() / width, [left.floats; ROWS]);
            unrolled!(at in [0, 1, 2, 3] below ROWS => factors[at] = &left.floats[(row + at) * left.stride..][..depth]);
            #[allow(clippy::needless_range_loop, reason = "one index serves all rows")]
            for term in 0..depth {
                accumulate!(at => factors[at][term]);
            }
        }
        unrolled!(at in [0, 1, 2, 3] below ROWS => {
            let out = &mut out[(row + at) * width..][column..end];
            unrolled!(vector in [0, 1] below VECTORS => {
                let (out, sum) = (&mut out[vector * V::LEN..][..V::LEN], sums[at][vector]);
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
            let (rows, depth, width) =
                (random.usize(1..11), random.usize(1..20), LANES * random.usize(1..10));
            let mut floats = |count| (0..count).map(|_| random.f32() - 0.5).collect::<Vec<_>>();
            let (left, right, before) = (floats(rows * depth), floats(depth * width), floats(rows * width));
            let turned: Vec<_> = (0..left.len()).map(|at| left[at % rows * depth + at / rows]).collect();
            let sum = |at: usize| {
                (0..depth).fold(0.0, |sum, term| {
                    sum + left[at / width * depth + term] * right[term * width + at % width]
                })
            };
            let plain = |entry: &dyn Fn(usize) -> f32| (0..before.len()).map(entry).collect::<Vec<_>>();
            let (left, right) =
                (Matrix { floats: &left, stride: depth }, Matrix { floats: &right, stride: width });
            for level in [Level::new(), Level::baseline(), Level::fallback()] {
                let product = |store| {
                    let mut out = before.clone();
                    multiply(level, left, right, store, &mut out);
                    out
                };
                assert_eq!(product(Store::Plus(&before)), plain(&|at| sum(at) + before[at % width]));
                assert_eq!(product(Store::Scale), plain(&|at| sum(at) * before[at]));
                let mut out = before.clone();
                add_transposed(level, Matrix { floats: &turned, stride: rows }, right, &mut out);
                assert_eq!(out, plain(&|at| sum(at) + before[at]));
            }
        }
    }
}

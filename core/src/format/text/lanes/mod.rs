//! A long run of features, eight at a time.
//!
//! First the spaces are found, 64 bytes at a look. Then each lane takes one word, four bytes at a time, and all
//! hash their names and read their numbers in step. Nothing branches on a word's length or form. A word that is
//! out of the ordinary is handed back to the caller, who is this module's plain twin.

mod names;
mod numbers;
mod quads;

use alloc::boxed::Box;

use fearless_simd::{f32x8, mask32x8, prelude::*, u8x32, u8x64, u32x8};

use crate::data::Batch;
use crate::data::hash::FeatureHasher;
use crate::kernel::LANES;
use crate::util::error::Fault;
use names::read_names;
use numbers::{Numbers, read_numbers};
use quads::quads_at;

/// The words that are found before any is read.
const ROUND: usize = 32;
const BLOCK: usize = 64;
const ENDS: usize = 1 + ROUND + BLOCK + LANES;

/// Reads the word at a position of the text.
type ReadAny<'a> = dyn FnMut(usize, &mut Batch) -> Result<usize, Box<Fault>> + 'a;

/// Whether the features after the space that `text` starts with go on for long enough.
#[inline(always)]
pub(super) fn is_long_run<S: Simd>(simd: S, text: &[u8]) -> bool {
    let Some(window @ [b' ', ..]) = text.first_chunk::<32>() else { return false };
    let bytes = u8x32::load_array_ref(simd, window);
    !(bytes.simd_lt(b' ') | bytes.simd_eq(b'|')).any_true()
}

/// Reads the features from the space at `at` on, up to the end of their namespace or near the end of the text, and
/// returns where it stopped.
#[inline(always)]
pub(super) fn read_run<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    (hasher, seed): (FeatureHasher, u32),
    batch: &mut Batch,
    read_any: &mut ReadAny,
) -> Result<usize, Box<Fault>> {
    let (mut ends, mut round) = ([0; ENDS], [Words::new(simd); ROUND / LANES]);
    loop {
        // A number is read from its end, with the bytes before it. Positions in the piece have 32 bits.
        let base = at.saturating_sub(16);
        let piece = &text[base..text.len().min(base + (1 << 16))];
        ends[0] = (at - base) as u32;
        let (count, goes_on) = find_ends(simd, piece, &mut ends);
        // Each step is a loop of its own. Together they are more than the processor can see past, to the next vector.
        let (starts, stops) = (ends.as_chunks().0, ends[1..].as_chunks().0);
        let is_word = |vector: usize| {
            u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt((count - vector * LANES) as u32)
        };
        let words = &mut round[..count.div_ceil(LANES)];
        for (vector, words) in words.iter_mut().enumerate() {
            words.read_names(
                piece,
                u32x8::load_array_ref(simd, &starts[vector]) + 1,
                is_word(vector),
                hasher,
                seed,
            );
        }
        for (vector, words) in words.iter_mut().enumerate() {
            words.read_numbers(piece, u32x8::load_array_ref(simd, &stops[vector]), is_word(vector));
        }
        for (vector, words) in words.iter().enumerate() {
            let (values, count) = (words.values(), LANES.min(count - vector * LANES));
            if (words.is_usual & values.simd_ne(0.0) | !is_word(vector)).all_true() {
                batch.push_lanes(words.indices.to_array(), values.to_array(), count);
                continue;
            }
            for lane in 0..count {
                if !words.is_usual.test(lane) {
                    read_any(base + starts[vector][lane] as usize + 1, batch)?;
                } else if values[lane] != 0.0 {
                    batch.push(words.indices[lane], values[lane]);
                }
            }
        }
        at = base + ends[count] as usize;
        if !goes_on {
            return Ok(at);
        }
    }
}

/// Appends to `ends[0]` where the words after it end. Returns their number, and whether more follow. A word that
/// touches a `|` is left out, since its value may go on past that.
#[inline(always)]
fn find_ends<S: Simd>(simd: S, text: &[u8], ends: &mut [u32; ENDS]) -> (usize, bool) {
    let (mut at, mut count) = (ends[0] as usize + 1, 0);
    while count < ROUND {
        // The last word's bytes are loaded eight at a time.
        let Some(window) = text[at..].first_chunk::<{ BLOCK + 8 }>() else { return (count, false) };
        let bytes = u8x64::from_slice(simd, &window[..BLOCK]);
        let (blanks, bars) = (bytes.simd_le(b' ').to_bitmask(), bytes.simd_eq(b'|').to_bitmask());
        let stops = blanks & !bytes.simd_eq(b' ').to_bitmask() | bars;
        let mut found = blanks & (stops ^ stops.wrapping_sub(1));
        let total = count + found.count_ones() as usize;
        // Writing a fixed number, of which the spare ones are written over, saves a misprediction.
        loop {
            for end in &mut ends[1 + count..][..LANES] {
                (*end, found) = (at as u32 + found.trailing_zeros(), found & found.wrapping_sub(1));
            }
            count += LANES;
            if found == 0 {
                break;
            }
        }
        (at, count) = (at + BLOCK, total);
        if stops != 0 {
            return (count.min(ROUND), count > ROUND);
        }
    }
    (ROUND, true)
}

/// Eight words, as far as they have been read.
#[derive(Clone, Copy)]
struct Words<S: Simd> {
    indices: u32x8<S>,
    name_ends: u32x8<S>,
    is_usual: mask32x8<S>,
    /// `None` if no word has a value.
    numbers: Option<Numbers<S>>,
}

impl<S: Simd> Words<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = u32x8::splat(simd, 0);
        Self { indices: zero, name_ends: zero, is_usual: mask32x8::splat(simd, false), numbers: None }
    }

    #[inline(always)]
    fn read_names(
        &mut self,
        text: &[u8],
        starts: u32x8<S>,
        is_word: mask32x8<S>,
        hasher: FeatureHasher,
        seed: u32,
    ) {
        (self.indices, self.name_ends, self.is_usual) = read_names(text, starts, is_word, hasher, seed);
    }

    #[inline(always)]
    fn read_numbers(&mut self, text: &[u8], ends: u32x8<S>, is_word: mask32x8<S>) {
        let has_colon = is_word & self.name_ends.simd_lt(ends);
        if !has_colon.any_true() {
            self.numbers = None;
            return;
        }
        // A word with no value reads as `1`.
        let (length, [c, d]) = (
            has_colon.select(ends - self.name_ends - 1, u32x8::splat(ends.simd, 1)),
            quads_at(text, ends - 8),
        );
        let d = has_colon.select(d, u32x8::splat(ends.simd, u32::from(b'1') << 24));
        let (numbers, is_number) = if length.simd_gt(8).any_true() {
            let [a, b] = quads_at(text, ends - 16);
            read_numbers([a, b, c, d], length)
        } else {
            read_numbers([c, d], length)
        };
        (self.numbers, self.is_usual) = (Some(numbers), self.is_usual & is_number & ends.simd_ge(16));
    }

    #[inline(always)]
    fn values(&self) -> f32x8<S> {
        match &self.numbers {
            Some(numbers) => numbers.values(),
            None => f32x8::splat(self.indices.simd, 1.0),
        }
    }
}

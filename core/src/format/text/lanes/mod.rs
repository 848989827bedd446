//! A long run of features, eight at a time.
//!
//! First the spaces are found, 64 bytes at a time. Then each lane of a vector takes one word, four bytes at a
//! time, and all lanes hash their names and read their numbers in step. Nothing branches on a word's length
//! or form. A word of an unusual form is handed back to the caller's scalar code, which is this module's
//! plain twin.

mod names;
mod numbers;
mod quads;

use alloc::boxed::Box;

use fearless_simd::{f32x8, mask32x8, prelude::*, u8x32, u8x64, u32x8};

use crate::data::{Batch, FeatureHasher};
use crate::kernel::LANES;
use crate::util::error::Fault;
use names::{Names, read_names};
use numbers::{Numbers, read_numbers};
use quads::quads_at;

/// The words of a round, which are all found before any is read.
const ROUND: usize = 32;
/// The bytes that are searched for spaces at once.
const BLOCK: usize = 64;
/// The longest number that is read. It is loaded from its end, so this many bytes must come before that.
const MAX_NUMBER: u32 = 16;
/// The most text that one round looks at, so that positions fit in a lane.
const MAX_PIECE: usize = 1 << 16;

/// Where the word before a round ends, and then where each of its words does. It has room for the words of
/// one block too many, and for a vector of entries past those.
type WordEnds = [u32; 1 + ROUND + BLOCK + LANES];

/// Whether `text` starts with a space, and then has enough features for the lanes to pay.
#[inline(always)]
pub(super) fn is_long_run<S: Simd>(simd: S, text: &[u8]) -> bool {
    let Some(window @ [b' ', ..]) = text.first_chunk::<32>() else { return false };
    let bytes = u8x32::load_array_ref(simd, window);
    !(bytes.simd_lt(b' ') | bytes.simd_eq(b'|')).any_true()
}

/// Reads the features from the space at `at` on, up to the end of their namespace or near the end of the
/// text, and returns where it stopped. `seed` is the namespace's hash. `read_any` reads an unusual word,
/// given its start.
#[inline(always)]
pub(super) fn read_run<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    hasher: FeatureHasher,
    seed: u32,
    batch: &mut Batch,
    mut read_any: impl FnMut(usize, &mut Batch) -> Result<usize, Box<Fault>>,
) -> Result<usize, Box<Fault>> {
    let mut ends: WordEnds = [0; _];
    let mut vectors = [Words::new(simd); ROUND / LANES];
    loop {
        let base = at.saturating_sub(MAX_NUMBER as usize);
        let piece = &text[base..text.len().min(base + MAX_PIECE)];
        ends[0] = (at - base) as u32;
        let Round { count, has_more } = find_ends(simd, piece, &mut ends);
        // A word lies between the space that ends the one before it, and its own end.
        let spaces = ends.as_chunks().0;
        let word_ends = ends[1..].as_chunks().0;
        let is_word = |vector: usize| {
            u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt((count - vector * LANES) as u32)
        };
        // Each step has a loop of its own. One loop for all three would be too long for the processor to
        // start on the next vector while it waits on this one.
        let vectors = &mut vectors[..count.div_ceil(LANES)];
        for (vector, words) in vectors.iter_mut().enumerate() {
            let starts = u32x8::load_array_ref(simd, &spaces[vector]) + 1;
            words.set_names(read_names(piece, starts, is_word(vector), hasher, seed));
        }
        for (vector, words) in vectors.iter_mut().enumerate() {
            words.read_numbers(piece, u32x8::load_array_ref(simd, &word_ends[vector]), is_word(vector));
        }
        for (vector, words) in vectors.iter().enumerate() {
            let values = words.values();
            let count = LANES.min(count - vector * LANES);
            if (words.is_usual & values.simd_ne(0.0) | !is_word(vector)).all_true() {
                batch.push_lanes(words.indices.to_array(), values.to_array(), count);
                continue;
            }
            for lane in 0..count {
                if !words.is_usual.test(lane) {
                    read_any(base + spaces[vector][lane] as usize + 1, batch)?;
                } else if values[lane] != 0.0 {
                    batch.push(words.indices[lane], values[lane]);
                }
            }
        }
        at = base + ends[count] as usize;
        if !has_more {
            return Ok(at);
        }
    }
}

/// The words that were found for one round.
struct Round {
    count: usize,
    /// Whether the run goes on after them.
    has_more: bool,
}

/// Finds where the words after `ends[0]` end, and writes that after it. A word that touches a `|` is left
/// out, since its value may go on past the `|`.
#[inline(always)]
fn find_ends<S: Simd>(simd: S, text: &[u8], ends: &mut WordEnds) -> Round {
    let mut at = ends[0] as usize + 1;
    let mut count = 0;
    while count < ROUND {
        // The last word's bytes are loaded eight at a time.
        let Some(window) = text[at..].first_chunk::<{ BLOCK + 8 }>() else {
            return Round { count, has_more: false };
        };
        let bytes = u8x64::from_slice(simd, &window[..BLOCK]);
        let blanks = bytes.simd_le(b' ').to_bitmask();
        let bars = bytes.simd_eq(b'|').to_bitmask();
        // The run stops at a `|`, or at a blank other than a space. Only the blanks up to there end its
        // words.
        let stops = blanks & !bytes.simd_eq(b' ').to_bitmask() | bars;
        let mut found = blanks & (stops ^ stops.wrapping_sub(1));
        let total = count + found.count_ones() as usize;
        // Writing eight at a time saves a misprediction. The spare ones are overwritten or ignored.
        loop {
            for end in &mut ends[1 + count..][..LANES] {
                *end = at as u32 + found.trailing_zeros();
                found &= found.wrapping_sub(1);
            }
            count += LANES;
            if found == 0 {
                break;
            }
        }
        at += BLOCK;
        count = total;
        if stops != 0 {
            return Round { count: count.min(ROUND), has_more: count > ROUND };
        }
    }
    Round { count: ROUND, has_more: true }
}

/// Eight words, as far as they have been read.
#[derive(Clone, Copy)]
struct Words<S: Simd> {
    indices: u32x8<S>,
    name_ends: u32x8<S>,
    /// Whether each word has a form that the lanes read.
    is_usual: mask32x8<S>,
    /// The words' values, or `None` if no word has one.
    numbers: Option<Numbers<S>>,
}

impl<S: Simd> Words<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = u32x8::splat(simd, 0);
        Self { indices: zero, name_ends: zero, is_usual: mask32x8::splat(simd, false), numbers: None }
    }

    #[inline(always)]
    fn set_names(&mut self, names: Names<S>) {
        self.indices = names.indices;
        self.name_ends = names.ends;
        self.is_usual = names.is_usual;
    }

    /// Reads the values of the words that end at `ends`, once their names have been read.
    #[inline(always)]
    fn read_numbers(&mut self, text: &[u8], ends: u32x8<S>, is_word: mask32x8<S>) {
        let has_colon = is_word & self.name_ends.simd_lt(ends);
        if !has_colon.any_true() {
            self.numbers = None;
            return;
        }
        // A word with no value reads as `1`. The quads `a` to `d` are each word's last 16 bytes.
        let length = has_colon.select(ends - self.name_ends - 1, u32x8::splat(ends.simd, 1));
        let [c, d] = quads_at(text, ends - 8);
        let d = has_colon.select(d, u32x8::splat(ends.simd, u32::from(b'1') << 24));
        let (numbers, is_number) = if length.simd_gt(8).any_true() {
            let [a, b] = quads_at(text, ends - MAX_NUMBER);
            read_numbers([a, b, c, d], length)
        } else {
            read_numbers([c, d], length)
        };
        self.numbers = Some(numbers);
        self.is_usual &= is_number & ends.simd_ge(MAX_NUMBER);
    }

    #[inline(always)]
    fn values(&self) -> f32x8<S> {
        match &self.numbers {
            Some(numbers) => numbers.values(),
            None => f32x8::splat(self.indices.simd, 1.0),
        }
    }
}

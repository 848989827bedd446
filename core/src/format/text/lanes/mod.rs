//! A long run of features, a vector of them at a time.
//!
//! First the spaces are found, 64 bytes at a time. Then each lane of a vector takes one word, four bytes at a
//! time, and all lanes hash their names and read their numbers in step. Nothing branches on a word's length
//! or form. A word of an unusual form is handed back to the caller's scalar code, which is this module's
//! plain twin.

mod names;
mod numbers;
mod quads;

use alloc::boxed::Box;

use fearless_simd::{prelude::*, u8x64};

use crate::data::{Batch, FeatureHasher, FieldId, FieldKind};
use crate::kernel::MAX_NATIVE_LANES;
use crate::util::error::Fault;
use names::{Names, read_names};
use numbers::{Numbers, read_numbers};
use quads::quads_at;

/// The vectors of words in a round, which are all found before any is read.
const ROUND_VECTORS: usize = 4;
/// The ends that are written out at once.
const ENDS_AT_ONCE: usize = 8;
/// The bytes that are searched for spaces at once.
const BLOCK: usize = 64;
/// The longest number that is read. It is loaded from its end, so this many bytes must come before that.
const MAX_NUMBER: u32 = 16;
/// The most text that one round looks at, so that positions fit in a lane.
const MAX_PIECE: usize = 1 << 16;

/// Where the word before a round ends, and then where each of its words does. It has room for the words of
/// one block too many, and for a vector of entries past those.
type WordEnds = [u32; 1 + (ROUND_VECTORS + 1) * MAX_NATIVE_LANES + BLOCK];

/// What the features of a run take from their namespace and their parser.
#[derive(Clone, Copy)]
pub(super) struct RunScope {
    pub hasher: FeatureHasher,
    /// The namespace's hash.
    pub seed: u32,
    pub keeps_fields: bool,
}

/// Whether `text` starts with a space, and then has enough features for the lanes to pay.
#[inline(always)]
pub(super) fn is_long_run<S: Simd>(simd: S, text: &[u8]) -> bool {
    const MIN_RUN: usize = 32;
    let Some(window @ [b' ', ..]) = text.get(..MIN_RUN.max(S::u8s::LEN)) else { return false };
    let mut stops = S::mask8s::splat(simd, false);
    for bytes in window.chunks_exact(S::u8s::LEN) {
        let bytes = S::u8s::from_slice(simd, bytes);
        stops |= bytes.simd_lt(b' ') | bytes.simd_eq(b'|');
    }
    !stops.any_true()
}

/// Reads the features from the space at `at` on, up to the end of their namespace or near the end of the
/// text, and returns where it stopped. `read_any` reads an unusual word, given its start.
#[inline(always)]
pub(super) fn read_run<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    scope: RunScope,
    batch: &mut Batch,
    mut read_any: impl FnMut(usize, &mut Batch) -> Result<usize, Box<Fault>>,
) -> Result<usize, Box<Fault>> {
    let RunScope { hasher, seed, keeps_fields } = scope;
    let mut ends: WordEnds = [0; _];
    let lanes = S::u32s::LEN;
    let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);
    let mut vectors = [Words::new(simd); ROUND_VECTORS];
    loop {
        let base = at.saturating_sub(MAX_NUMBER as usize);
        let piece = &text[base..text.len().min(base + MAX_PIECE)];
        ends[0] = (at - base) as u32;
        let Round { count, has_more } = find_ends(simd, piece, &mut ends);
        // A word lies between the space that ends the one before it, and its own end.
        let ends_from = |word: usize| S::u32s::from_slice(simd, &ends[word..word + lanes]);
        let is_word = |vector: usize| lane_numbers.simd_lt((count - vector * lanes) as u32);
        // Each step has a loop of its own. One loop for all three would be too long for the processor to
        // start on the next vector while it waits on this one.
        let vectors = &mut vectors[..count.div_ceil(lanes)];
        for (vector, words) in vectors.iter_mut().enumerate() {
            let starts = ends_from(vector * lanes) + 1;
            words.set_names(read_names::<S>(piece, starts, is_word(vector), hasher, seed, b':'));
        }
        for (vector, words) in vectors.iter_mut().enumerate() {
            words.read_numbers(piece, ends_from(vector * lanes + 1), is_word(vector));
        }
        if keeps_fields {
            for (vector, words) in vectors.iter_mut().enumerate() {
                words.find_fields(piece, ends_from(vector * lanes) + 1, is_word(vector), scope);
            }
        }
        for (vector, words) in vectors.iter().enumerate() {
            let values = words.values();
            let count = lanes.min(count - vector * lanes);
            if (words.is_usual & values.simd_ne(0.0) | !is_word(vector)).all_true() {
                if keeps_fields {
                    batch.extend_fields(bytemuck::cast_slice(&words.fields.as_slice()[..count]));
                }
                batch.push_lanes(words.indices.as_slice(), values.as_slice(), count);
                continue;
            }
            for lane in 0..count {
                if !words.is_usual.test(lane) {
                    read_any(base + ends[vector * lanes + lane] as usize + 1, batch)?;
                } else if values[lane] != 0.0 {
                    batch.push(words.indices[lane], values[lane]);
                    if keeps_fields {
                        batch.push_field(FieldId(words.fields[lane]));
                    }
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
    let round = ROUND_VECTORS * S::u32s::LEN;
    while count < round {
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
            for end in &mut ends[1 + count..][..ENDS_AT_ONCE] {
                *end = at as u32 + found.trailing_zeros();
                found &= found.wrapping_sub(1);
            }
            count += ENDS_AT_ONCE;
            if found == 0 {
                break;
            }
        }
        at += BLOCK;
        count = total;
        if stops != 0 {
            return Round { count: count.min(round), has_more: count > round };
        }
    }
    Round { count: round, has_more: true }
}

/// A vector of words, as far as it has been read.
#[derive(Clone, Copy)]
struct Words<S: Simd> {
    indices: S::u32s,
    name_ends: S::u32s,
    has_numeric_name: S::mask32s,
    has_colon: S::mask32s,
    /// Each is a [`FieldId`].
    fields: S::u32s,
    /// Whether each word has a form that the lanes read.
    is_usual: S::mask32s,
    /// The words' values, or `None` if no word has one.
    numbers: Option<Numbers<S>>,
}

impl<S: Simd> Words<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = S::u32s::splat(simd, 0);
        let none = S::mask32s::splat(simd, false);
        Self {
            indices: zero,
            name_ends: zero,
            has_numeric_name: none,
            has_colon: none,
            fields: zero,
            is_usual: none,
            numbers: None,
        }
    }

    #[inline(always)]
    fn set_names(&mut self, names: Names<S>) {
        self.indices = names.indices;
        self.name_ends = names.ends;
        self.has_numeric_name = names.is_number;
        self.is_usual = names.is_usual;
    }

    /// Reads the values of the words that end at `ends`, once their names have been read.
    #[inline(always)]
    fn read_numbers(&mut self, text: &[u8], ends: S::u32s, is_word: S::mask32s) {
        let has_colon = is_word & self.name_ends.simd_lt(ends);
        self.has_colon = has_colon;
        if !has_colon.any_true() {
            self.numbers = None;
            return;
        }
        // A word with no value reads as `1`. The quads `a` to `d` are each word's last 16 bytes.
        let length = has_colon.select(ends - self.name_ends - 1, S::u32s::splat(ends.token(), 1));
        let [c, d] = quads_at::<S>(text, ends - 8);
        let d = has_colon.select(d, S::u32s::splat(ends.token(), u32::from(b'1') << 24));
        let (numbers, is_number) = if length.simd_gt(8).any_true() {
            let [a, b] = quads_at::<S>(text, ends - MAX_NUMBER);
            read_numbers::<S, 4>([a, b, c, d], length)
        } else {
            read_numbers::<S, 2>([c, d], length)
        };
        self.numbers = Some(numbers);
        self.is_usual &= is_number & ends.simd_ge(MAX_NUMBER);
    }

    /// Finds the fields of the words at `starts` once their values have been read, as [`FeatureHasher::number_field`]
    /// and [`FeatureHasher::word_field`] find each.
    #[inline(always)]
    fn find_fields(&mut self, text: &[u8], starts: S::u32s, is_word: S::mask32s, scope: RunScope) {
        let seeds = S::u32s::splat(starts.token(), scope.seed);
        let vectors = fields_of::<S>(FieldKind::Vector, seeds);
        self.fields = self.has_numeric_name.select(vectors, fields_of::<S>(FieldKind::Number, self.indices));
        let is_category = is_word & !self.has_colon;
        if is_category.any_true() {
            let keys = read_names::<S>(text, starts, is_category, scope.hasher, scope.seed, b'=');
            let has_key = keys.is_usual & keys.ends.simd_lt(self.name_ends);
            let categories = fields_of::<S>(FieldKind::Category, has_key.select(keys.indices, seeds));
            self.fields = is_category.select(categories, self.fields);
        }
    }

    #[inline(always)]
    fn values(&self) -> S::f32s {
        match &self.numbers {
            Some(numbers) => numbers.values(),
            None => S::f32s::splat(self.indices.token(), 1.0),
        }
    }
}

/// [`FieldId::new`] for each lane.
#[inline(always)]
fn fields_of<S: Simd>(kind: FieldKind, hashes: S::u32s) -> S::u32s {
    S::u32s::from_fn(hashes.token(), |lane| FieldId::new(kind, hashes[lane]).0)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use crate::data::Batch;
    use crate::format::Parser;

    #[test]
    fn fields_are_those_of_single_features() {
        let mut random = fastrand::Rng::with_seed(1);
        let names = [
            "7",
            "12345678901",
            "k=v",
            "3=v",
            "=v",
            "k=",
            "a=b=c",
            "word",
            "a_rather_long_key=and_its_word",
            "7x",
        ];
        let values = ["", "", ":2.5", ":0", ":word", ":+1"];
        let mut word = |_| format!(" {}{}", random.choice(names).unwrap(), random.choice(values).unwrap());
        let text: String =
            (0..200).map(|count| format!("|A{}\n", (0..count).map(&mut word).collect::<String>())).collect();
        for flags in ["--auto", "--auto --hash all"] {
            for level in [Level::new(), Level::baseline(), Level::fallback()] {
                let fast = Parser::new(&flags.parse().unwrap(), level);
                let [fast, plain] = [fast.clone(), fast.keeping_names()].map(|mut parser| {
                    let mut batch = Batch::default();
                    parser.parse(text.as_bytes(), &mut batch).unwrap();
                    batch
                });
                assert!(fast.indices() == plain.indices() && fast.values() == plain.values(), "{flags}");
                assert!(fast.stored_fields() == plain.stored_fields(), "{flags}, {level:?}");
                assert_eq!(fast.stored_fields().len(), fast.indices().len());
            }
        }
    }
}

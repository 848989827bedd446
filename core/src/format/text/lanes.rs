//! A long run of features, eight at a time.
//!
//! First the spaces are found, 64 bytes at a look. Then each lane takes one word, four bytes at a time, and all
//! hash their names and read their numbers in step. Nothing branches on a word's length or form. A word that is
//! out of the ordinary is handed back to the caller, who is this module's plain twin.

use alloc::boxed::Box;

use fearless_simd::{f32x8, i16x16, mask8x32, mask32x8, prelude::*, u8x32, u8x64, u16x16, u32x8, u64x4};

use crate::batch::Batch;
use crate::error::Fault;
use crate::format::hash::{Hasher, MURMUR};
use crate::kernel::{LANES, eight_bytes_at};
use crate::number::{MOST_DECIMALS, POWERS_OF_TEN};

/// The words that are found before any is read.
const ROUND: usize = 32;
const BLOCK: usize = 64;
const ENDS: usize = 1 + ROUND + BLOCK + LANES;
/// One in each byte of a lane.
const ONES: u32 = 0x0101_0101;

/// Whether the features after the space that `text` starts with go on for long enough.
#[inline(always)]
pub(super) fn is_long_run<S: Simd>(simd: S, text: &[u8]) -> bool {
    let Some(window @ [b' ', ..]) = text.first_chunk::<32>() else { return false };
    let bytes = u8x32::load_array_ref(simd, window);
    !(bytes.simd_lt(b' ') | bytes.simd_eq(b'|')).any_true()
}

/// Reads the features from the space at `at` on, up to the end of their namespace or near the end of the text, and
/// returns where it stopped. `read_any` reads the word at a position of the text.
#[inline(always)]
pub(super) fn read_run<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    (hasher, seed): (Hasher, u32),
    batch: &mut Batch,
    read_any: &mut dyn FnMut(usize, &mut Batch) -> Result<usize, Box<Fault>>,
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

/// Numbers as their digits, eight in each part, and the power of ten that divides those.
#[derive(Clone, Copy)]
struct Numbers<S: Simd> {
    high: u32x8<S>,
    low: u32x8<S>,
    decimals: u32x8<S>,
    is_negative: mask32x8<S>,
}

impl<S: Simd> Words<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = u32x8::splat(simd, 0);
        Self { indices: zero, name_ends: zero, is_usual: mask32x8::splat(simd, false), numbers: None }
    }

    #[inline(always)]
    fn read_names(&mut self, text: &[u8], starts: u32x8<S>, is_word: mask32x8<S>, hasher: Hasher, seed: u32) {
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

    /// They are rounded as [`crate::number::Short`] rounds them, and are 0 or from 1e-22 to 1e16.
    #[inline(always)]
    fn values(&self) -> f32x8<S> {
        let Some(Numbers { high, low, decimals, is_negative }) = &self.numbers else {
            return f32x8::splat(self.indices.simd, 1.0);
        };
        let mut sizes = [0.0; LANES];
        for (lane, size) in sizes.iter_mut().enumerate() {
            let digits = f64::from(high[lane] as i32) * 1e8 + f64::from(low[lane] as i32);
            *size = (digits / POWERS_OF_TEN[decimals[lane] as usize % POWERS_OF_TEN.len()]) as f32;
        }
        let sizes = f32x8::load_array(high.simd, sizes);
        is_negative.select(-sizes, sizes)
    }
}

/// Each name's index and end, and whether it is neither empty nor very long.
#[inline(always)]
fn read_names<S: Simd>(
    text: &[u8],
    starts: u32x8<S>,
    is_word: mask32x8<S>,
    hasher: Hasher,
    seed: u32,
) -> (u32x8<S>, u32x8<S>, mask32x8<S>) {
    let (simd, zero) = (starts.simd, u32x8::splat(starts.simd, 0));
    let first = quads_at(text, starts);
    let (mut number, mut is_number) = (zero, is_word & ((first[0] & 0xff) - u32::from(b'0')).simd_le(9));
    if hasher.hashes_numbers {
        is_number = mask32x8::splat(simd, false);
    }
    if is_number.any_true() {
        let mut others = zero;
        let (length, is_whole) = for_each_quad(
            text,
            starts,
            first,
            is_number,
            #[inline(always)]
            |quad, inside| {
                let digits = as_quads(as_bytes(quad) - b'0') & inside;
                let unused = (!inside & ONES) * ONES >> 24 << 3;
                others |= wide_mask(as_bytes(digits).simd_gt(9));
                number = number * (value_of((inside & 9 * ONES) << unused) + 1) + value_of(digits << unused);
            },
        );
        is_number &= others.simd_eq(0);
        if (is_number | !is_word).all_true() {
            return (number + seed, starts + length, is_whole);
        }
    }
    let mut hash = u32x8::splat(simd, seed);
    let (length, is_whole) = for_each_quad(
        text,
        starts,
        first,
        is_word,
        #[inline(always)]
        |quad, inside| {
            hash ^= rotate((quad & inside) * MURMUR.scramble[0], 15) * MURMUR.scramble[1];
            let turned = rotate(hash, 13);
            hash = inside.simd_eq(u32::MAX).select((turned << 2) + turned + MURMUR.round, hash);
        },
    );
    hash ^= length;
    hash = (hash ^ hash >> 16) * MURMUR.finish[0];
    hash = (hash ^ hash >> 13) * MURMUR.finish[1];
    (is_number.select(number + seed, hash ^ hash >> 16), starts + length, is_whole & length.simd_ne(0))
}

/// Visits the names' bytes four at a time, with a mask of those that are inside the name. Returns their lengths, and
/// whether they have ended.
#[inline(always)]
fn for_each_quad<S: Simd>(
    text: &[u8],
    starts: u32x8<S>,
    mut quads: [u32x8<S>; 2],
    mut is_open: mask32x8<S>,
    mut visit: impl FnMut(u32x8<S>, u32x8<S>),
) -> (u32x8<S>, mask32x8<S>) {
    const LONGEST: u32 = 128;
    let (mut counts, mut done) = (u32x8::splat(starts.simd, 0), 0);
    loop {
        for quad in quads {
            let stops = wide_mask(as_bytes(quad).simd_le(b' ') | as_bytes(quad).simd_eq(b':'));
            let inside = (stops - 1) & !stops & is_open.to_vector().bitcast::<u32x8<S>>();
            visit(quad, inside);
            (is_open, counts) = (inside.simd_eq(u32::MAX), counts + (inside & ONES));
        }
        done += 8;
        if !is_open.any_true() || done == LONGEST {
            return (counts * ONES >> 24, !is_open);
        }
        quads = quads_at(text, starts + done);
    }
}

/// The numbers in the last `length` bytes of `quads`, and whether each has the form `-12.34e-05` or a part of it.
#[inline(always)]
fn read_numbers<S: Simd, const N: usize>(
    mut quads: [u32x8<S>; N],
    mut length: u32x8<S>,
) -> (Numbers<S>, mask32x8<S>) {
    let (simd, zero) = (length.simd, u32x8::splat(length.simd, 0));
    let fits = length.simd_le(4 * N as u32);
    let (mut decimals, mut others) = (zero, zero);

    let mark = quads[N - 1] & 0xffdf;
    let is_down = mark.simd_eq(u32::from_le_bytes(*b"E-\0\0"));
    let is_up = mark.simd_eq(u32::from_le_bytes(*b"E+\0\0"));
    let has_exponent = (is_down | is_up) & length.simd_gt(4);
    if has_exponent.any_true() {
        let digits = has_exponent.select(as_quads(as_bytes(quads[N - 1]) - b'0') & 0xffff_0000, zero);
        (others, decimals) = (digits, is_down.select(value_of(digits), zero - value_of(digits)));
        length = has_exponent.select(length - 4, length);
        for at in (1..N).rev() {
            quads[at] = has_exponent.select(quads[at - 1], quads[at]);
        }
    }

    // Bytes are numbered from the end, from 1.
    let places = |at: usize| as_bytes(u32x8::splat(simd, 0x0102_0304 + 4 * (N - 1 - at) as u32 * ONES));
    let (first, mut signs, mut points) = (as_bytes(length * ONES), zero, zero);
    for (at, quad) in quads.iter_mut().enumerate() {
        let bytes = as_bytes(*quad);
        let is_sign = bytes.simd_eq(b'-') & places(at).simd_eq(first);
        let inside = wide_mask(places(at).simd_le(first) & !is_sign);
        signs |= wide_mask(is_sign);
        points |= wide_mask(bytes.simd_eq(b'.')) & inside & as_quads(places(at));
        *quad = as_quads(bytes - b'0') & inside;
    }
    // What stands before the point moves up to cover it. Of two points one stays, and is no digit.
    points |= points >> 16;
    let point = (points | points >> 8) & 0xff;
    let (has_point, is_negative) = (point.simd_ne(0), signs.simd_ne(0));
    let (last_kept, mut carried) = (as_bytes(((point - 1) & 0xff) * ONES), zero);
    let mut others = as_bytes(others);
    for (at, quad) in quads.iter_mut().enumerate() {
        let moved = as_bytes(*quad << 8 | carried);
        carried = *quad >> 24;
        let digits = places(at).simd_le(last_kept).select(as_bytes(*quad), moved);
        (others, *quad) = (others.max(digits), value_of(as_quads(digits)));
    }
    decimals += has_point.select(point - 1, zero);
    let marks = (has_point.to_vector() + is_negative.to_vector()).bitcast::<u32x8<S>>();
    let is_number = fits
        & (length + marks).simd_ne(0)
        & wide_mask(others.simd_gt(9)).simd_eq(0)
        & decimals.simd_le(MOST_DECIMALS);

    let high = if N == 2 { zero } else { quads[0] * 10_000 + quads[1] };
    (Numbers { high, low: quads[N - 2] * 10_000 + quads[N - 1], decimals, is_negative }, is_number)
}

/// The first four bytes at each position, and the next four.
#[inline(always)]
fn quads_at<S: Simd>(text: &[u8], positions: u32x8<S>) -> [u32x8<S>; 2] {
    let bytes = eight_bytes_at(text, positions);
    let (low, high) =
        (u64x4::from_slice(positions.simd, &bytes[..4]), u64x4::from_slice(positions.simd, &bytes[4..]));
    [low.narrow(high), (low >> 32).narrow(high >> 32)]
}

/// The value of four digits, of which the first is the lowest byte.
#[inline(always)]
fn value_of<S: Simd>(digits: u32x8<S>) -> u32x8<S> {
    let pairs = digits.bitcast::<u16x16<S>>() * (1 + (10 << 8)) >> 8;
    let scales = u32x8::splat(digits.simd, 100 | 1 << 16).bitcast::<i16x16<S>>();
    pairs.bitcast::<i16x16<S>>().pairwise_dot_product(scales).bitcast()
}

#[inline(always)]
fn rotate<S: Simd>(quads: u32x8<S>, bits: u32) -> u32x8<S> {
    quads << bits | quads >> (32 - bits)
}

#[inline(always)]
fn as_bytes<S: Simd>(quads: u32x8<S>) -> u8x32<S> {
    quads.bitcast()
}

#[inline(always)]
fn as_quads<S: Simd>(bytes: u8x32<S>) -> u32x8<S> {
    bytes.bitcast()
}

#[inline(always)]
fn wide_mask<S: Simd>(mask: mask8x32<S>) -> u32x8<S> {
    mask.to_vector().bitcast()
}

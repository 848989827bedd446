//! A line's features, from its first `|` to its end.

use alloc::boxed::Box;

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::lanes;
use crate::data::hash::{FeatureHasher, NAME_WINDOW};
use crate::data::{Batch, FeatureName};
use crate::format::is_usable;
use crate::util::error::{Fault, excerpt};
use crate::util::namespace;
use crate::util::number::{self, NUMBER_WINDOW};

/// The hasher, with its answers for the namespaces of one letter, which most are.
#[derive(Debug, Clone)]
pub(in crate::format) struct Hashers {
    hasher: FeatureHasher,
    letters: [u32; 128],
    unnamed: u32,
}

impl Hashers {
    pub fn new(hasher: FeatureHasher) -> Self {
        Self {
            hasher,
            unnamed: hasher.unnamed_namespace(),
            letters: core::array::from_fn(|letter| hasher.hash(&[letter as u8], hasher.seed)),
        }
    }

    fn any(&self, name: &[u8]) -> u32 {
        if name.is_empty() { self.unnamed } else { self.hasher.hash(name, self.hasher.seed) }
    }
}

struct Namespace<'a> {
    /// If names are kept.
    name: Option<&'a [u8]>,
    hash: u32,
    scale: f32,
    /// Features that have a value and no name are numbered in turn.
    unnamed: &'a mut u32,
}

/// Adds the features from the `|` at `at` to the open row. Returns where the line ends.
#[inline(always)]
pub(super) fn read<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    hashers: &Hashers,
    keeps_names: bool,
    batch: &mut Batch,
) -> Result<usize, Box<Fault>> {
    while byte(text, at) == b'|' {
        let start = at + 1;
        let (name_length, hash, scale);
        if let Some(usual) = read_usual_namespace(simd, &text[start..], hashers) {
            (name_length, hash, scale, at) = (usual.0, usual.1, 1.0, start + usual.0);
        } else {
            let (name, word) = split_word(&text[start..]);
            (name_length, hash, scale, at) =
                (name.len(), hashers.any(name), read_scale(name, word)?, start + word.len());
        }
        let mut unnamed = 0;
        loop {
            if !keeps_names && scale == 1.0 {
                // WebAssembly has no room for the lanes' code, nor their shifts.
                if cfg!(all(not(target_family = "wasm"), target_endian = "little"))
                    && lanes::is_long_run(simd, &text[at..])
                {
                    at = read_long_run(simd, text, at, (hashers.hasher, hash), &mut unnamed, batch)?;
                }
                at = read_usual_features(simd, text, at, hashers.hasher, hash, batch);
            }
            match text[at..] {
                [b' ' | b'\t', b'|', ..] => break at += 1,
                [b' ' | b'\t', ..] => {
                    let namespace = Namespace {
                        name: keeps_names.then(|| &text[start..start + name_length]),
                        hash,
                        scale,
                        unnamed: &mut unnamed,
                    };
                    at = read_any_feature(text, at + 1, hashers.hasher, namespace, batch)?;
                }
                _ => break,
            }
        }
        batch.end_span(if name_length == 0 { namespace::DEFAULT } else { text[start] });
    }
    while byte(text, at) == b'\r' {
        at += 1;
    }
    match byte(text, at) {
        b'\n' => Ok(at),
        _ if text[at - 1] == b'\r' => Err(Fault::ControlByte(b'\r').into()),
        other => Err(Fault::ControlByte(other).into()),
    }
}

/// Apart from its caller, so that the vectors have the registers to themselves.
#[inline(never)]
fn read_long_run<S: Simd>(
    simd: S,
    text: &[u8],
    at: usize,
    (hasher, hash): (FeatureHasher, u32),
    unnamed: &mut u32,
    batch: &mut Batch,
) -> Result<usize, Box<Fault>> {
    let mut read_any = |start, batch: &mut Batch| {
        read_any_feature(text, start, hasher, Namespace { name: None, hash, scale: 1.0, unnamed }, batch)
    };
    simd.vectorize(
        #[inline(always)]
        || lanes::read_run(simd, text, at, (hasher, hash), batch, &mut read_any),
    )
}

/// The length and hash of a short namespace with no scale.
#[inline(always)]
fn read_usual_namespace<S: Simd>(simd: S, text: &[u8], hashers: &Hashers) -> Option<(usize, u32)> {
    let (hasher, window) = (hashers.hasher, text.first_chunk::<NUMBER_WINDOW>()?);
    if let &[letter @ b'A'..=b'z', b' ', ..] = window {
        return Some((1, hashers.letters[usize::from(letter)]));
    }
    match measure(simd, window) {
        (name @ 1..NAME_WINDOW, word) if name == word => {
            Some((name, hasher.hash_short(first_chunk(window, 0), name, hasher.seed)))
        }
        (_, 0) => Some((0, hashers.unnamed)),
        _ => None,
    }
}

fn read_scale(name: &[u8], word: &[u8]) -> Result<f32, Box<Fault>> {
    let Some(scale) = word.get(name.len() + 1..) else { return Ok(1.0) };
    let scale = number::parse(scale).filter(|scale| !name.is_empty() && is_usable(*scale));
    scale.ok_or_else(|| Fault::malformed(word, "a namespace with a finite scale").into())
}

/// Reads features from the space at `at` on, for as long as they are a short name and perhaps a short number,
/// as nearly all are. Returns where it stopped.
#[inline(always)]
fn read_usual_features<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    hasher: FeatureHasher,
    seed: u32,
    batch: &mut Batch,
) -> usize {
    while let Some([b' ', window @ ..]) = text[at..].first_chunk::<{ 1 + NAME_WINDOW + NUMBER_WINDOW }>() {
        let (name @ 1..NAME_WINDOW, word @ ..NUMBER_WINDOW) = measure(simd, first_chunk(window, 0)) else {
            break;
        };
        let (mut value, first) = (1.0, first_chunk(window, 0));
        let non_digits =
            || number::non_digits(u8x32::from_slice(simd, first_chunk::<NUMBER_WINDOW>(window, 0)));
        if name < word {
            // Whether it can be used is told from its digits, so nothing waits for its division.
            match number::parse_short(first_chunk(window, name + 1), non_digits() >> (name + 1)) {
                Some(number) if name + 1 + number.length == word && number.digits != 0 => {
                    value = number.value() as f32
                }
                _ => break,
            }
        }
        let index =
            match first[0].is_ascii_digit() && name <= 8 && non_digits().trailing_zeros() as usize == name {
                true if !hasher.hashes_numbers => {
                    seed.wrapping_add(number::read_digits(first_chunk(window, 0), name) as u32)
                }
                _ => hasher.hash_short(first, name, seed),
            };
        batch.push(index, value);
        at += 1 + word;
    }
    at
}

/// Reads the feature at `start`, if there is one, and returns where it ends.
#[inline(never)]
fn read_any_feature(
    text: &[u8],
    start: usize,
    hasher: FeatureHasher,
    namespace: Namespace,
    batch: &mut Batch,
) -> Result<usize, Box<Fault>> {
    let (name, mut word) = split_word(&text[start..]);
    let (mut index, mut value, mut text_value) =
        (hasher.hash(name, namespace.hash), namespace.scale, &text[..0]);
    let value_start = start + name.len() + 1;
    if word.is_empty() {
        return Ok(start);
    } else if name.len() < word.len() {
        match number::parse_prefix(&text[value_start..]) {
            Some((number, length)) if value_start + length == start + word.len() => {
                value *= number as f32;
                if name.is_empty() {
                    index = namespace.hash.wrapping_add(*namespace.unnamed);
                    *namespace.unnamed += 1;
                }
            }
            _ => {
                text_value = read_text_value(text, start, value_start)?;
                (index, value, word) =
                    (hasher.hash(text_value, index), 1.0, &text[start..value_start + text_value.len()]);
            }
        }
    }
    if !is_usable(value) {
        return Err(Fault::ValueOutOfRange(excerpt(word)).into());
    }
    if value != 0.0 {
        batch.push(index, value);
        if let Some(namespace) = namespace.name {
            batch.push_name(FeatureName::new(namespace, name, text_value));
        }
    }
    Ok(start + word.len())
}

/// The lengths of the name and of the whole `name:value` that `window` starts with. One look finds both, so the
/// next word need not wait for this one's value to be read.
#[inline(always)]
fn measure<S: Simd>(simd: S, window: &[u8; NUMBER_WINDOW]) -> (usize, usize) {
    // Most words end in the first vector of a processor that would need two.
    if size_of::<S::u8s>() < NUMBER_WINDOW {
        let bytes = u8x16::from_slice(simd, &window[..NUMBER_WINDOW / 2]);
        if let ends @ 1.. = (bytes.simd_le(b' ') | bytes.simd_eq(b'|')).to_bitmask() as u32 {
            return lengths(ends, bytes.simd_eq(b':').to_bitmask() as u32);
        }
    }
    let bytes = u8x32::from_slice(simd, window);
    let ends = (bytes.simd_le(b' ') | bytes.simd_eq(b'|')).to_bitmask() as u32;
    lengths(ends, bytes.simd_eq(b':').to_bitmask() as u32)
}

#[inline(always)]
fn lengths(ends: u32, colons: u32) -> (usize, usize) {
    ((ends | colons).trailing_zeros() as usize, ends.trailing_zeros() as usize)
}

/// The name and the whole `name:value` that `text` starts with.
fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let word = text.split(|byte| matches!(byte, 0..=b' ' | b'|')).next().unwrap_or_default();
    (word.split(|byte| *byte == b':').next().unwrap_or_default(), word)
}

#[inline(always)]
fn first_chunk<const N: usize>(window: &[u8], start: usize) -> &[u8; N] {
    window[start..].first_chunk().expect("the window has room for a name and a number")
}

/// The `v` of `k:v`. What starts like a number and is not one, such as `1,5`, is more likely a mistake.
fn read_text_value(text: &[u8], feature: usize, start: usize) -> Result<&[u8], Box<Fault>> {
    match up_to_space(text, start) {
        [] | [b'-' | b'+' | b'.'] | [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9' | b'.', ..] => Err(
            Fault::malformed(up_to_space(text, feature), "a feature: `name`, `name:number` or `name:word`")
                .into(),
        ),
        value => Ok(value),
    }
}

fn up_to_space(text: &[u8], start: usize) -> &[u8] {
    text[start..].split(|byte| *byte <= b' ').next().unwrap_or_default()
}

/// The text ends as a line does.
#[inline(always)]
fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(b'\n')
}

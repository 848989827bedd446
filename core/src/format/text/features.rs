//! A line's features, from its first `|` to its end.
//!
//! There are three ways to read a feature, with the same result. [`read_any_feature`] reads every form.
//! [`read_short_features`] is the fast path for short names and numbers, and [`lanes`] for long runs of them.

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::affixes::{self, Word};
use super::lanes::{self, RunScope};
use crate::config::{Affix, Config};
use crate::data::hash::NAME_WINDOW;
use crate::data::{Batch, FeatureHasher, FeatureName, FieldId, FieldKind};
use crate::format::is_usable;
use crate::util::error::{Fault, excerpt};
use crate::util::namespace;
use crate::util::number::{self, NUMBER_WINDOW};

/// Whether long runs of features go through [`lanes`]. They shift each lane by its own count, which
/// WebAssembly can only do a lane at a time, and they take a word's first byte to be its lowest.
const USES_LANES: bool = cfg!(all(not(target_family = "wasm"), target_endian = "little"));

/// A [`FeatureHasher`], with the hashes of the commonest namespaces computed ahead.
#[derive(Debug, Clone)]
pub(in crate::format) struct TextHasher {
    hasher: FeatureHasher,
    /// The hash of each namespace whose name is one ASCII character.
    letters: [u32; 128],
    /// The hash of the namespace after a bare `|`.
    unnamed: u32,
    pub affixes: Vec<Affix>,
}

impl TextHasher {
    pub fn new(config: &Config) -> Self {
        let hasher = FeatureHasher::new(config);
        Self {
            affixes: config.affixes(),
            hasher,
            letters: core::array::from_fn(|letter| hasher.namespace(&[letter as u8])),
            unnamed: hasher.unnamed_namespace(),
        }
    }
}

/// What is kept of each feature besides its index and its value.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    /// Whether each feature's word is needed, for its name or its affixes.
    pub needs_words: bool,
    pub names: bool,
    pub fields: bool,
}

/// What follows a `|`: `name` or `name:scale`.
#[derive(Clone, Copy)]
struct NamespaceHead {
    lengths: WordLengths,
    hash: u32,
    scale: f32,
}

/// What a feature takes from its namespace.
struct FeatureScope<'a> {
    /// The namespace's name, if names are kept.
    name: Option<&'a [u8]>,
    keeps_fields: bool,
    hash: u32,
    scale: f32,
    /// The count so far of the features with a value and no name, which are numbered in turn.
    unnamed: &'a mut u32,
}

/// The lengths of a word's name, and of the whole `name:value`.
#[derive(Clone, Copy)]
struct WordLengths {
    name: usize,
    word: usize,
}

/// Adds the features from the `|` at `at` to the open row. Returns where the line ends.
#[inline(always)]
pub(super) fn read<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    text_hasher: &TextHasher,
    kept: Kept,
    batch: &mut Batch,
) -> Result<usize, Box<Fault>> {
    while byte_at(text, at) == b'|' {
        let start = at + 1;
        let NamespaceHead { lengths, hash, scale } =
            match read_short_namespace(simd, &text[start..], text_hasher) {
                Some(head) => head,
                None => read_any_namespace(&text[start..], text_hasher.hasher)?,
            };
        at = start + lengths.word;
        let mut unnamed = 0;
        loop {
            if !kept.needs_words && scale == 1.0 {
                let hasher = text_hasher.hasher;
                if USES_LANES && lanes::is_long_run(simd, &text[at..]) {
                    let scope = RunScope { hasher, seed: hash, keeps_fields: kept.fields };
                    at = read_long_run(simd, text, at, scope, &mut unnamed, batch)?;
                }
                at = if kept.fields {
                    read_short_features_and_fields(simd, text, at, hasher, hash, batch)
                } else {
                    read_short_features::<S, false>(simd, text, at, hasher, hash, batch)
                };
            }
            match text[at..] {
                [b' ' | b'\t', b'|', ..] => {
                    at += 1;
                    break;
                }
                [b' ' | b'\t', ..] => {
                    let name = kept.names.then(|| &text[start..start + lengths.name]);
                    let scope =
                        FeatureScope { name, keeps_fields: kept.fields, hash, scale, unnamed: &mut unnamed };
                    let word_start = at + 1;
                    let features = batch.indices().len();
                    at = read_any_feature(text, word_start, text_hasher.hasher, scope, batch)?;
                    if !text_hasher.affixes.is_empty() && batch.indices().len() > features {
                        let namespace = if lengths.name == 0 { namespace::DEFAULT } else { text[start] };
                        let word = Word { name: split_word(&text[word_start..]).0, namespace, seed: hash };
                        affixes::add(&text_hasher.affixes, word, text_hasher.hasher, kept.names, batch);
                    }
                }
                _ => break,
            }
        }
        batch.end_span(if lengths.name == 0 { namespace::DEFAULT } else { text[start] });
    }
    while byte_at(text, at) == b'\r' {
        at += 1;
    }
    match byte_at(text, at) {
        b'\n' => Ok(at),
        _ if text[at - 1] == b'\r' => Err(Fault::ControlByte(b'\r').into()),
        other => Err(Fault::ControlByte(other).into()),
    }
}

/// Reads the namespace that `text` starts with, if it has a short name and no scale.
#[inline(always)]
fn read_short_namespace<S: Simd>(simd: S, text: &[u8], text_hasher: &TextHasher) -> Option<NamespaceHead> {
    let head = |length, hash| NamespaceHead {
        lengths: WordLengths { name: length, word: length },
        hash,
        scale: 1.0,
    };
    let window = text.first_chunk::<NUMBER_WINDOW>()?;
    if let &[letter @ b'A'..=b'z', b' ', ..] = window {
        return Some(head(1, text_hasher.letters[usize::from(letter)]));
    }
    let hasher = text_hasher.hasher;
    match measure_word(simd, window) {
        WordLengths { name: name @ 1..NAME_WINDOW, word } if name == word => {
            Some(head(name, hasher.hash_short(chunk_at(window, 0), name, hasher.seed)))
        }
        WordLengths { word: 0, .. } => Some(head(0, text_hasher.unnamed)),
        _ => None,
    }
}

/// Reads the namespace that `text` starts with.
fn read_any_namespace(text: &[u8], hasher: FeatureHasher) -> Result<NamespaceHead, Box<Fault>> {
    let (name, word) = split_word(text);
    let scale = match word.get(name.len() + 1..) {
        None => 1.0,
        Some(scale) => number::parse(scale)
            .filter(|scale| !name.is_empty() && is_usable(*scale))
            .ok_or_else(|| Fault::malformed(word, "a namespace with a finite scale"))?,
    };
    let lengths = WordLengths { name: name.len(), word: word.len() };
    Ok(NamespaceHead { lengths, hash: hasher.namespace(name), scale })
}

/// Calls [`lanes::read_run`]. It is never inlined, so that the vectors have the registers to themselves.
#[inline(never)]
fn read_long_run<S: Simd>(
    simd: S,
    text: &[u8],
    at: usize,
    run: RunScope,
    unnamed: &mut u32,
    batch: &mut Batch,
) -> Result<usize, Box<Fault>> {
    let read_any = |start, batch: &mut Batch| {
        let scope =
            FeatureScope { name: None, keeps_fields: run.keeps_fields, hash: run.seed, scale: 1.0, unnamed };
        read_any_feature(text, start, run.hasher, scope, batch)
    };
    simd.vectorize(
        #[inline(always)]
        || lanes::read_run(simd, text, at, run, batch, read_any),
    )
}

/// Calls [`read_short_features`] and keeps the fields. It is never inlined, so that it does not slow the loop
/// that keeps none.
#[inline(never)]
fn read_short_features_and_fields<S: Simd>(
    simd: S,
    text: &[u8],
    at: usize,
    hasher: FeatureHasher,
    seed: u32,
    batch: &mut Batch,
) -> usize {
    simd.vectorize(
        #[inline(always)]
        || read_short_features::<S, true>(simd, text, at, hasher, seed, batch),
    )
}

/// Reads features from the space at `at` on, for as long as each is a name and perhaps a number in under 32 bytes,
/// as nearly all are. `seed` is their namespace's hash. Returns where it stopped.
#[inline(always)]
fn read_short_features<S: Simd, const KEEPS_FIELDS: bool>(
    simd: S,
    text: &[u8],
    mut at: usize,
    hasher: FeatureHasher,
    seed: u32,
    batch: &mut Batch,
) -> usize {
    while let Some([b' ', window @ ..]) = text[at..].first_chunk::<{ 1 + NAME_WINDOW + NUMBER_WINDOW }>() {
        let WordLengths { name, word } = measure_word(simd, chunk_at(window, 0));
        if name == 0 || word >= NUMBER_WINDOW {
            break;
        }
        let non_digits = || number::non_digits(u8x32::from_slice(simd, chunk_at::<NUMBER_WINDOW>(window, 0)));
        let mut value = 1.0;
        if name < word {
            // A short number is always usable, and its digits show whether it is 0, so no branch waits for
            // its division.
            let Some(digits) = text[at + 1 + name + 1..].first_chunk() else { break };
            match number::parse_short(digits, non_digits() >> (name + 1)) {
                Some(number) if name + 1 + number.length == word && number.digits != 0 => {
                    value = number.value() as f32;
                }
                _ => break,
            }
        }
        let is_short_integer =
            window[0].is_ascii_digit() && name <= 8 && non_digits().trailing_zeros() as usize == name;
        let index = if is_short_integer && !hasher.hashes_numbers {
            seed.wrapping_add(number::read_digits(chunk_at(window, 0), name) as u32)
        } else if name < NAME_WINDOW {
            hasher.hash_short(chunk_at(window, 0), name, seed)
        } else {
            hasher.hash(&window[..name], seed)
        };
        batch.push(index, value);
        if KEEPS_FIELDS && name < word {
            batch.push_field(hasher.number_field(&window[..name], index, seed));
        } else if KEEPS_FIELDS && name < NAME_WINDOW {
            batch.push_field(short_word_field(simd, chunk_at(window, 0), name, hasher, seed));
        } else if KEEPS_FIELDS {
            batch.push_field(hasher.word_field(&window[..name], seed));
        }
        at += 1 + word;
    }
    at
}

/// [`FeatureHasher::word_field`] of the first `length` bytes of `window`.
#[inline(always)]
fn short_word_field<S: Simd>(
    simd: S,
    window: &[u8; NAME_WINDOW],
    length: usize,
    hasher: FeatureHasher,
    seed: u32,
) -> FieldId {
    let key_length = u8x16::load_array_ref(simd, window).simd_eq(b'=').to_bitmask().trailing_zeros() as usize;
    let has_key = (1..length).contains(&key_length);
    FieldId::new(
        FieldKind::Category,
        if has_key { hasher.hash_short(window, key_length, seed) } else { seed },
    )
}

/// Reads the feature at `start`, if there is one, and returns where it ends.
#[inline(never)]
fn read_any_feature(
    text: &[u8],
    start: usize,
    hasher: FeatureHasher,
    scope: FeatureScope,
    batch: &mut Batch,
) -> Result<usize, Box<Fault>> {
    let (name, mut word) = split_word(&text[start..]);
    if word.is_empty() {
        return Ok(start);
    }
    let name_hash = hasher.hash(name, scope.hash);
    let mut index = name_hash;
    let mut value = scope.scale;
    let mut text_value = &text[..0];
    if name.len() < word.len() {
        let value_start = start + name.len() + 1;
        match number::parse_prefix(&text[value_start..]) {
            Some((number, length)) if value_start + length == start + word.len() => {
                value *= number as f32;
                if name.is_empty() {
                    index = scope.hash.wrapping_add(*scope.unnamed);
                    *scope.unnamed += 1;
                }
            }
            _ => {
                text_value = read_text_value(text, start, value_start)?;
                index = hasher.hash(text_value, name_hash);
                value = 1.0;
                word = &text[start..value_start + text_value.len()];
            }
        }
    }
    if !is_usable(value) {
        return Err(Fault::ValueOutOfRange(excerpt(word)).into());
    }
    if value != 0.0 {
        batch.push(index, value);
        if scope.keeps_fields {
            batch.push_field(match name {
                _ if name.len() == word.len() => hasher.word_field(name, scope.hash),
                _ if !text_value.is_empty() => FieldId::new(FieldKind::Category, name_hash),
                [] => FieldId::new(FieldKind::Vector, scope.hash),
                _ => hasher.number_field(name, index, scope.hash),
            });
        }
        if let Some(namespace) = scope.name {
            batch.push_name(FeatureName::new(namespace, name, text_value));
        }
    }
    Ok(start + word.len())
}

/// Reads the `v` of a feature `k:v`, which runs to the next blank, even past a `|`. A value that starts like
/// a number and is not one, such as `1,5`, is refused as a likely mistake.
fn read_text_value(text: &[u8], feature_start: usize, value_start: usize) -> Result<&[u8], Box<Fault>> {
    match up_to_blank(text, value_start) {
        [] | [b'-' | b'+' | b'.'] | [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9' | b'.', ..] => {
            let feature = up_to_blank(text, feature_start);
            Err(Fault::malformed(feature, "a feature: `name`, `name:number` or `name:word`").into())
        }
        value => Ok(value),
    }
}

/// Measures the word that `window` starts with. One comparison finds both lengths, so the next word need not
/// wait for this one's value to be read.
#[inline(always)]
fn measure_word<S: Simd>(simd: S, window: &[u8; NUMBER_WINDOW]) -> WordLengths {
    // Where the window takes two vectors, most words end in the first.
    if size_of::<S::u8s>() < NUMBER_WINDOW {
        let bytes = u8x16::from_slice(simd, &window[..NUMBER_WINDOW / 2]);
        let ends = (bytes.simd_le(b' ') | bytes.simd_eq(b'|')).to_bitmask() as u32;
        if ends != 0 {
            return WordLengths::from_masks(ends, bytes.simd_eq(b':').to_bitmask() as u32);
        }
    }
    let bytes = u8x32::from_slice(simd, window);
    let ends = (bytes.simd_le(b' ') | bytes.simd_eq(b'|')).to_bitmask() as u32;
    WordLengths::from_masks(ends, bytes.simd_eq(b':').to_bitmask() as u32)
}

impl WordLengths {
    /// The lengths, given a bit for each byte that ends a word and a bit for each colon.
    #[inline(always)]
    fn from_masks(ends: u32, colons: u32) -> Self {
        Self { name: (ends | colons).trailing_zeros() as usize, word: ends.trailing_zeros() as usize }
    }
}

/// The name and the whole `name:value` that `text` starts with.
fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let word = text.split(|byte| matches!(byte, 0..=b' ' | b'|')).next().unwrap_or_default();
    let name = word.split(|byte| *byte == b':').next().unwrap_or_default();
    (name, word)
}

fn up_to_blank(text: &[u8], start: usize) -> &[u8] {
    text[start..].split(|byte| *byte <= b' ').next().unwrap_or_default()
}

/// The `N` bytes of `window` from `start` on.
#[inline(always)]
fn chunk_at<const N: usize>(window: &[u8], start: usize) -> &[u8; N] {
    window[start..].first_chunk().expect("the window has room for a name and a number")
}

/// The byte at `at`. The end of the text reads as a newline.
#[inline(always)]
fn byte_at(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(b'\n')
}

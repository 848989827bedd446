//! A line's features, from its first `|` to its end.

use fearless_simd::{prelude::*, u8x16};

use crate::batch::{Batch, FeatureName, namespace};
use crate::error::{Fault, excerpt};
use crate::format::hash::{Hasher, WINDOW};
use crate::format::is_usable;
use crate::number;

struct Namespace<'a> {
    letter: u8,
    name: &'a [u8],
    hash: u32,
    scale: f32,
    /// Features that have a value and no name are numbered in turn.
    unnamed: u32,
}

/// Adds the features from the `|` at `at` to the open row. Returns where the line ends.
#[inline(always)]
pub(super) fn read<S: Simd, const NAMES: bool>(
    simd: S,
    text: &[u8],
    mut at: usize,
    hasher: Hasher,
    batch: &mut Batch,
) -> Result<usize, Fault> {
    while byte(text, at) == b'|' {
        let start = at + 1;
        let hash;
        (at, hash) = read_name(simd, text, start, hasher, hasher.seed);
        let mut namespace =
            Namespace { letter: byte(text, start), name: &text[start..at], hash, scale: 1.0, unnamed: 0 };
        if at == start {
            (namespace.letter, namespace.hash) = (namespace::DEFAULT, hasher.unnamed_namespace());
        }
        if byte(text, at) == b':' {
            let scale = read_number(text, at + 1).filter(|(scale, _)| at > start && scale.is_finite());
            let expected = "a namespace with a finite scale";
            (namespace.scale, at) = scale.ok_or_else(|| Fault::malformed(word(text, start), expected))?;
        }
        while matches!(byte(text, at), b' ' | b'\t') {
            at = read_feature::<S, NAMES>(simd, text, at + 1, hasher, &mut namespace, batch)?;
        }
        batch.end_span(namespace.letter);
    }
    while byte(text, at) == b'\r' {
        at += 1;
    }
    match byte(text, at) {
        b'\n' => Ok(at),
        _ if text[at - 1] == b'\r' => Err(Fault::ControlByte(b'\r')),
        other => Err(Fault::ControlByte(other)),
    }
}

/// Reads the feature at `start`, if there is one, and returns where it ends.
#[inline(always)]
fn read_feature<S: Simd, const NAMES: bool>(
    simd: S,
    text: &[u8],
    start: usize,
    hasher: Hasher,
    namespace: &mut Namespace,
    batch: &mut Batch,
) -> Result<usize, Fault> {
    let (name_end, mut index) = read_name(simd, text, start, hasher, namespace.hash);
    let (mut value, mut end, mut text_value) = (namespace.scale, name_end, &text[..0]);
    if byte(text, name_end) == b':' {
        if let Some(number) = read_number(text, name_end + 1) {
            (value, end) = (value * number.0, number.1);
            if name_end == start {
                index = namespace.hash.wrapping_add(namespace.unnamed);
                namespace.unnamed += 1;
            }
        } else {
            text_value = read_text_value(text, start, name_end + 1)?;
            index = hasher.hash(text_value, hasher.hash(&text[start..name_end], namespace.hash));
            (value, end) = (1.0, name_end + 1 + text_value.len());
        }
    } else if name_end == start {
        return Ok(start);
    }
    if !is_usable(value) {
        return Err(Fault::ValueOutOfRange(excerpt(word(text, start))));
    }
    if value != 0.0 {
        batch.push(index, value);
        if NAMES {
            batch.push_name(FeatureName::new(namespace.name, &text[start..name_end], text_value));
        }
    }
    Ok(end)
}

/// Where the name at `start` ends, and its hash if it is not empty.
#[inline(always)]
fn read_name<S: Simd>(simd: S, text: &[u8], start: usize, hasher: Hasher, seed: u32) -> (usize, u32) {
    if let Some(window) = text[start..].first_chunk::<WINDOW>() {
        let bytes = u8x16::from_slice(simd, window);
        let ends = bytes.simd_le(b' ') | bytes.simd_eq(b':') | bytes.simd_eq(b'|');
        match ends.to_bitmask().trailing_zeros() as usize {
            0 => return (start, seed),
            length @ ..WINDOW => return (start + length, hasher.hash_short(window, length, seed)),
            _ => {}
        }
    }
    read_any_name(text, start, hasher, seed)
}

fn read_any_name(text: &[u8], start: usize, hasher: Hasher, seed: u32) -> (usize, u32) {
    let length = text[start..].iter().take_while(|byte| !matches!(byte, 0..=b' ' | b':' | b'|')).count();
    (start + length, hasher.hash(&text[start..start + length], seed))
}

/// The number at `start` and where it ends, if nothing is joined to it.
#[inline(always)]
fn read_number(text: &[u8], start: usize) -> Option<(f32, usize)> {
    let (value, length) = number::parse_prefix(&text[start..])?;
    matches!(byte(text, start + length), 0..=b' ' | b'|').then_some((value as f32, start + length))
}

/// The `v` of `k:v`. What starts like a number and is not one, such as `1,5`, is more likely a mistake.
fn read_text_value(text: &[u8], feature: usize, start: usize) -> Result<&[u8], Fault> {
    match word(text, start) {
        [] | [b'-' | b'+' | b'.'] | [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9' | b'.', ..] => {
            Err(Fault::malformed(word(text, feature), "a feature: `name`, `name:number` or `name:word`"))
        }
        value => Ok(value),
    }
}

fn word(text: &[u8], start: usize) -> &[u8] {
    text[start..].split(|byte| *byte <= b' ').next().unwrap_or_default()
}

/// The text ends as a line does.
#[inline(always)]
fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(b'\n')
}

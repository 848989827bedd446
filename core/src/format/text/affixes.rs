//! `--affix`: the starts and ends of words as features of their own.

use crate::config::Affix;
use crate::data::{Batch, FeatureHasher, FeatureName};
use crate::util::namespace;

/// An affix's hash is multiplied by `BASE_FACTOR + code * CODE_FACTOR`, as in Vowpal Wabbit.
const BASE_FACTOR: u32 = 13_903_957;
const CODE_FACTOR: u32 = 27_942_141;

/// The name of a feature, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub name: &'a [u8],
    pub namespace: u8,
    /// Its namespace's hash.
    pub seed: u32,
}

/// Adds the affixes of the feature that was added last, with its value.
#[inline(never)]
pub(super) fn add(
    affixes: &[Affix],
    word: Word,
    hasher: FeatureHasher,
    keeps_names: bool,
    batch: &mut Batch,
) {
    let Word { name, namespace, seed } = word;
    let value = batch.values()[batch.values().len() - 1];
    batch.end_span(namespace);
    for affix in affixes.iter().filter(|affix| affix.namespace == namespace && !name.is_empty()) {
        let length = name.len().min(affix.length.into());
        let part = if affix.is_prefix { &name[..length] } else { &name[name.len() - length..] };
        let factor = BASE_FACTOR + u32::from(affix.code()) * CODE_FACTOR;
        batch.push(hasher.hash(part, seed).wrapping_mul(factor), value);
        if keeps_names {
            let head =
                [affix.given_namespace, if affix.is_prefix { b'+' } else { b'-' }, b'0' + affix.length, b'='];
            batch.push_name(FeatureName::new(b"affix", &[head.trim_ascii_start(), part].concat(), b""));
        }
    }
    batch.end_span(namespace::AFFIX);
}

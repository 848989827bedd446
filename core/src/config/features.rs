//! What the values of `--redefine` and `--affix` mean.

use alloc::vec::Vec;

use super::{Config, Namespaces, Value};
use crate::util::math::scatter;
use crate::util::namespace::{AFFIX, DEFAULT, WILDCARD};

/// The most affixes that `--affix` may list.
const MAX_AFFIXES: usize = 16;

/// The start or the end of each word of a namespace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Affix {
    /// The namespace that the words have in the text.
    pub namespace: u8,
    /// The one that the flag names, which `--redefine` may have moved them to.
    pub given_namespace: u8,
    pub is_prefix: bool,
    /// Its bytes, from 1 to 7.
    pub length: u8,
}

impl Affix {
    /// A number that tells it from the namespace's other affixes.
    pub fn code(self) -> u8 {
        self.length << 1 | u8::from(self.is_prefix)
    }

    /// Reads `[+|-]LENGTH[NAMESPACE]`.
    fn parse(text: &[u8]) -> Option<Self> {
        let is_prefix = !text.starts_with(b"-");
        let ([b'+' | b'-', rest @ ..] | rest) = text;
        let (digit, namespace) = match *rest {
            [digit @ b'1'..=b'7'] => (digit, DEFAULT),
            [digit @ b'1'..=b'7', namespace] => (digit, namespace),
            _ => return None,
        };
        Some(Self { namespace, given_namespace: namespace, is_prefix, length: digit - b'0' })
    }
}

/// One value of `--redefine`.
struct Redefinition<'a> {
    target: u8,
    sources: &'a [u8],
}

impl<'a> Redefinition<'a> {
    /// Reads `TARGET:=SOURCES`. An empty target is the default namespace, which cannot be a source.
    fn parse(Namespaces(text): &'a Namespaces) -> Option<Self> {
        let operator = text.windows(2).position(|pair| pair == b":=")?;
        let target = if operator == 0 { DEFAULT } else { text[0] };
        let sources = &text[operator + 2..];
        (!sources.is_empty() || target == DEFAULT).then_some(Self { target, sources })
    }
}

impl Config {
    /// The namespace that `--redefine` moves this one to.
    pub(crate) fn redefined(&self, namespace: u8) -> u8 {
        let is_source = |letter: &u8| *letter == namespace || *letter == WILDCARD;
        let mut redefinitions = self.redefine.iter().filter_map(Redefinition::parse);
        match redefinitions.rfind(|redefinition| redefinition.sources.iter().any(is_source)) {
            Some(last) if !matches!(namespace, DEFAULT | AFFIX) => last.target,
            _ => namespace,
        }
    }

    /// The affixes of each namespace of a text, in the order in which they are added.
    pub(crate) fn affixes(&self) -> Vec<Affix> {
        let mut affixes = Vec::new();
        for affix in self.given_affixes().unwrap_or_default().into_iter().rev() {
            for namespace in (0..=u8::MAX).filter(|namespace| self.redefined(*namespace) == affix.namespace) {
                affixes.push(Affix { namespace, ..affix });
            }
        }
        affixes
    }

    /// Seven bits that tell one set of affixes from most others. They are 0 only if there is none.
    pub(crate) fn affix_digest(&self) -> u8 {
        let mix = |digest: u32, affix: &Affix| {
            scatter(digest ^ u32::from_le_bytes([affix.namespace, affix.code(), 0, 0]))
        };
        let affixes = self.affixes();
        if affixes.is_empty() { 0 } else { 1 + (affixes.iter().fold(0, mix) % 127) as u8 }
    }

    pub(super) fn is_redefine_valid(&self) -> bool {
        self.redefine.iter().all(|text| Redefinition::parse(text).is_some())
    }

    /// `None` if `--affix` is malformed.
    pub(super) fn given_affixes(&self) -> Option<Vec<Affix>> {
        let mut affixes = Vec::new();
        if let Some(text) = &self.affix {
            for affix in Namespaces::parse(text)?.0.split(|byte| *byte == b',') {
                affixes.push(Affix::parse(affix)?);
            }
        }
        (affixes.len() <= MAX_AFFIXES).then_some(affixes)
    }
}

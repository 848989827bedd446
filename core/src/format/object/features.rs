//! An object's fields as features.

use alloc::{boxed::Box, vec::Vec};

use super::ObjectMapper;

use super::label::RowLabel;
use super::tokens::{PaddedText, Token, Tokenizer};
use crate::data::FeatureName;
use crate::data::hash::NAME_WINDOW;
use crate::format::is_usable;
use crate::format::label_builder::RowKind;
use crate::util::error::{Fault, excerpt};
use crate::util::limits::MAX_NESTING;
use crate::util::number::push_integer;

/// Where features are going.
#[derive(Clone, Copy)]
struct Namespace<'n> {
    kind: RowKind,
    name: &'n [u8],
    hash: u32,
    depth: usize,
}

impl ObjectMapper<'_> {
    /// Reads a row's object, after its `{`.
    pub(super) fn root<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        label: &mut RowLabel<'a>,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let namespace =
            Namespace { kind: label.kind, name: b" ", hash: self.hasher.hash(b" ", self.hasher.seed), depth };
        self.fields(tokens, namespace, label)
    }

    fn fields<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        namespace: Namespace,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        while let Some(key) = tokens.key()? {
            if key.first() == Some(&b'_') {
                self.reserved_field(tokens, &key, namespace, label)?;
                continue;
            }
            match tokens.value()? {
                Token::Null | Token::Bool(false) => {}
                Token::Bool(true) => self.add(namespace, self.hash(key, namespace.hash), 1.0, &key, &[]),
                Token::Number(value) => {
                    let value = usable(value, &key)?;
                    self.add(namespace, self.hash(key, namespace.hash), value, &key, &[]);
                }
                Token::Text(text) => self.add_text(namespace, key, text),
                Token::Object => {
                    let inner = self.enter(namespace, &key, self.hash(key, self.hasher.seed))?;
                    self.fields(tokens, inner, label)?;
                }
                Token::Array => {
                    let inner = self.enter(namespace, &key, self.hash(key, self.hasher.seed))?;
                    self.items(tokens, inner, label)?;
                }
            }
        }
        self.end_span(namespace);
        Ok(())
    }

    /// An array is a namespace: its numbers are a dense vector, its strings are names, and its objects
    /// add their fields.
    fn items<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        namespace: Namespace,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        let mut position = 0u32;
        while tokens.has_item()? {
            let value = match tokens.value()? {
                Token::Number(value) => usable(value, namespace.name)?,
                Token::Null | Token::Bool(false) => 0.0,
                Token::Bool(true) => 1.0,
                Token::Text(text) => {
                    self.add_word(namespace, &[], &text);
                    continue;
                }
                Token::Object => {
                    self.fields(tokens, Namespace { depth: namespace.depth + 1, ..namespace }, label)?;
                    continue;
                }
                Token::Array => {
                    return Err(Fault::field(namespace.name, "a flat array, not an array of arrays").into());
                }
            };
            let mut name = Vec::new();
            if self.keeps_names {
                name.push(b'[');
                push_integer(&mut name, position);
                name.push(b']');
            }
            self.add(namespace, namespace.hash.wrapping_add(position), value, &name, &[]);
            position += 1;
        }
        self.end_span(namespace);
        Ok(())
    }

    /// A key that starts with `_` is no feature. Those that mean nothing here are passed over.
    #[inline(never)]
    fn reserved_field<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        key: &[u8],
        namespace: Namespace,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        let task = self.labels.rules.task;
        let kind = match key {
            b"_multi" if task.is_multiline() => RowKind::Action,
            b"_slots" if task.has_slots() => RowKind::Slot,
            b"_multi" => {
                return Err(Fault::Structure("`_multi` needs a learner such as --cb_explore_adf").into());
            }
            b"_slots" => return Err(Fault::Structure("`_slots` needs --ccb_explore_adf or --slates").into()),
            b"__aid" => {
                return Err(Fault::Structure("`__aid` stands for an action that is not in the log").into());
            }
            b"_text" => {
                let Token::Text(text) = tokens.value()? else {
                    return Err(Fault::field(key, "a string").into());
                };
                let words = text.split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty());
                words.for_each(|word| self.add_word(namespace, &[], word));
                return Ok(());
            }
            _ => return label.read_field(tokens, key, self.labels, namespace.depth),
        };
        if namespace.kind != RowKind::Shared || self.is_bare || !matches!(tokens.value()?, Token::Array) {
            return Err(Fault::field(key, "an array, in the event itself").into());
        }
        self.rows_of_array(tokens, kind, namespace.depth + 1)
    }

    #[inline]
    fn enter<'n>(
        &mut self,
        outer: Namespace,
        name: &'n [u8],
        hash: u32,
    ) -> Result<Namespace<'n>, Box<Fault>> {
        if outer.depth >= MAX_NESTING {
            return Err(Fault::TOO_DEEP.into());
        }
        self.end_span(outer);
        Ok(Namespace { kind: outer.kind, name, hash, depth: outer.depth + 1 })
    }

    #[inline]
    fn end_span(&mut self, namespace: Namespace) {
        self.rows(namespace.kind).end_span(namespace.name.first().copied().unwrap_or(0));
    }

    #[inline(always)]
    fn hash(&self, name: PaddedText, seed: u32) -> u32 {
        match plain_window(name) {
            Some((window, length)) => self.hasher.hash_short(window, length, seed),
            None => self.hasher.hash(&name, seed),
        }
    }

    #[inline(always)]
    fn add_text(&mut self, namespace: Namespace, key: PaddedText, text: PaddedText) {
        match plain_window(text) {
            Some((window, length)) if self.chain_hash => {
                let index = self.hasher.hash_short(window, length, self.hash(key, namespace.hash));
                self.add(namespace, index, 1.0, &key, &text);
            }
            _ => self.add_any_text(namespace, &key, &text),
        }
    }

    #[inline(never)]
    fn add_any_text(&mut self, namespace: Namespace, key: &[u8], text: &[u8]) {
        if !self.chain_hash {
            return self.add_word(namespace, key, text);
        }
        let word = self.spell(&[], text);
        self.add(namespace, self.hasher.hash(&word, self.hasher.hash(key, namespace.hash)), 1.0, key, &word);
        self.scratch.word = word;
    }

    /// Adds the feature whose name is `prefix` and `text` joined.
    fn add_word(&mut self, namespace: Namespace, prefix: &[u8], text: &[u8]) {
        let word = self.spell(prefix, text);
        self.add(namespace, self.hasher.hash(&word, namespace.hash), 1.0, &word, &[]);
        self.scratch.word = word;
    }

    /// `text` as the text format would have to spell it, after `prefix`. The caller gives the buffer back.
    fn spell(&mut self, prefix: &[u8], text: &[u8]) -> Vec<u8> {
        let mut word = core::mem::take(&mut self.scratch.word);
        word.clear();
        word.extend_from_slice(prefix);
        word.extend(text.iter().map(|&byte| if is_separator(byte) { b'_' } else { byte }));
        word
    }

    #[inline(always)]
    fn add(&mut self, namespace: Namespace, index: u32, value: f32, name: &[u8], text_value: &[u8]) {
        if value != 0.0 {
            self.rows(namespace.kind).push(index, value);
            if self.keeps_names {
                self.rows(namespace.kind).push_name(FeatureName::new(namespace.name, name, text_value));
            }
        }
    }
}

/// The string's window, if it has no byte that would be trimmed or replaced.
#[inline(always)]
fn plain_window(text: PaddedText<'_>) -> Option<(&[u8; NAME_WINDOW], usize)> {
    let (window, length) = text.window()?;
    let special =
        matches_in!(window, |bytes| bytes.simd_le(b' ') | bytes.simd_eq(b'|') | bytes.simd_eq(b':'));
    (special << (32 - length) == 0).then_some((window, length))
}

#[inline(always)]
pub(super) fn is_separator(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t') | (byte == b'|') | (byte == b':')
}

#[inline(always)]
fn usable(value: f64, name: &[u8]) -> Result<f32, Box<Fault>> {
    if is_usable(value as f32) { Ok(value as f32) } else { Err(Fault::ValueOutOfRange(excerpt(name)).into()) }
}

//! An object's fields as features, as Vowpal Wabbit reads them.

use alloc::{boxed::Box, vec::Vec};

use super::label::RowLabel;
use super::mapper::ObjectMapper;
use super::tokens::{PaddedText, Token, Tokenizer};
use crate::data::hash::NAME_WINDOW;
use crate::data::{FeatureName, FieldId, FieldKind};
use crate::format::is_usable;
use crate::format::label_builder::RowKind;
use crate::util::error::{Fault, excerpt};
use crate::util::limits::MAX_NESTING;
use crate::util::number::push_integer;

/// The namespace that features are being added to.
#[derive(Clone, Copy)]
struct Namespace<'n> {
    /// The kind of row that it is in.
    kind: RowKind,
    name: &'n [u8],
    hash: u32,
    /// How many objects and arrays are open.
    depth: usize,
}

/// A feature that is about to be added.
#[derive(Clone, Copy)]
struct Feature<'n> {
    index: u32,
    value: f32,
    name: &'n [u8],
    form: Form<'n>,
}

/// How a feature is written, which decides its field.
#[derive(Clone, Copy)]
enum Form<'n> {
    /// A name alone: `"name": true`, a string in an array, or a word of `_text`.
    Word,
    /// `"name": number`
    Number,
    /// A number or a boolean in an array.
    Element,
    /// `"key": "text"`. The `text` is empty if it has been joined to the name.
    Text { key_hash: u32, text: &'n [u8] },
}

impl ObjectMapper<'_> {
    /// Reads the fields of a row's object, after its `{`. They start in the default namespace.
    pub(super) fn read_vw_row_fields<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        label: &mut RowLabel<'a>,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let namespace =
            Namespace { kind: label.kind, name: b" ", hash: self.hasher.hash(b" ", self.hasher.seed), depth };
        self.read_fields(tokens, namespace, label)
    }

    /// Reads the fields of an object, after its `{`. A field that is an object or an array is a namespace of
    /// its own.
    fn read_fields<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        namespace: Namespace,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        while let Some(key) = tokens.key()? {
            if key.first() == Some(&b'_') {
                if *key == *b"_text" {
                    self.read_text(tokens, namespace)?;
                } else {
                    self.read_reserved_field(tokens, &key, namespace.depth, label)?;
                }
                continue;
            }
            match tokens.value()? {
                Token::Null | Token::Bool(false) => {}
                Token::Bool(true) => {
                    let index = self.hash(key, namespace.hash);
                    self.add(namespace, Feature { index, value: 1.0, name: &key, form: Form::Word });
                }
                Token::Number(value) => {
                    let value = to_value(value, &key)?;
                    let index = self.hash(key, namespace.hash);
                    self.add(namespace, Feature { index, value, name: &key, form: Form::Number });
                }
                Token::Text(text) => self.add_text(namespace, key, text),
                Token::Object => {
                    let inner = self.enter_namespace(namespace, &key, self.hash(key, self.hasher.seed))?;
                    self.read_fields(tokens, inner, label)?;
                }
                Token::Array => {
                    let inner = self.enter_namespace(namespace, &key, self.hash(key, self.hasher.seed))?;
                    self.read_items(tokens, inner, label)?;
                }
            }
        }
        self.end_span(namespace);
        Ok(())
    }

    /// Reads an array, after its `[`. Its numbers are a dense vector, its strings are names, and its objects
    /// add their fields.
    fn read_items<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        namespace: Namespace,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        let mut position = 0u32;
        while tokens.has_item()? {
            let value = match tokens.value()? {
                Token::Number(value) => to_value(value, namespace.name)?,
                // In Vowpal Wabbit it takes no position.
                Token::Null => continue,
                Token::Bool(false) => 0.0,
                Token::Bool(true) => 1.0,
                Token::Text(text) => {
                    self.add_word(namespace, &[], &text, Form::Word);
                    continue;
                }
                Token::Object => {
                    self.read_fields(tokens, Namespace { depth: namespace.depth + 1, ..namespace }, label)?;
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
            let index = namespace.hash.wrapping_add(position);
            self.add(namespace, Feature { index, value, name: &name, form: Form::Element });
            position += 1;
        }
        self.end_span(namespace);
        Ok(())
    }

    /// Reads the value of `_text`.
    #[inline(never)]
    fn read_text<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        namespace: Namespace,
    ) -> Result<(), Box<Fault>> {
        for word in tokens.words()? {
            self.add_word(namespace, &[], word, Form::Word);
        }
        Ok(())
    }

    /// Ends the span of the `outer` namespace, and returns the one nested in it.
    #[inline]
    fn enter_namespace<'n>(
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
        self.batch_for(namespace.kind).end_span(namespace.name.first().copied().unwrap_or(0));
    }

    #[inline(always)]
    fn hash(&self, name: PaddedText, seed: u32) -> u32 {
        match clean_window(name) {
            Some((window, length)) => self.hasher.hash_short(window, length, seed),
            None => self.hasher.hash(&name, seed),
        }
    }

    /// Adds the feature `"key": "text"`. Under `--chain_hash` the key's hash seeds the text's, and otherwise
    /// the two are joined into one name.
    #[inline(always)]
    fn add_text(&mut self, namespace: Namespace, key: PaddedText, text: PaddedText) {
        match clean_window(text) {
            Some((window, length)) if self.chain_hash => {
                let key_hash = self.hash(key, namespace.hash);
                let index = self.hasher.hash_short(window, length, key_hash);
                let form = Form::Text { key_hash, text: &text };
                self.add(namespace, Feature { index, value: 1.0, name: &key, form });
            }
            _ => self.add_any_text(namespace, &key, &text),
        }
    }

    /// As [`Self::add_text`], without the fast path for a short string.
    #[inline(never)]
    fn add_any_text(&mut self, namespace: Namespace, key: &[u8], text: &[u8]) {
        if !self.chain_hash {
            // Only the field needs the key's own hash.
            let key_hash = if self.keeps_fields { self.hasher.hash(key, namespace.hash) } else { 0 };
            return self.add_word(namespace, key, text, Form::Text { key_hash, text: &[] });
        }
        let word = self.spell_as_word(&[], text);
        let key_hash = self.hasher.hash(key, namespace.hash);
        let index = self.hasher.hash(&word, key_hash);
        let form = Form::Text { key_hash, text: &word };
        self.add(namespace, Feature { index, value: 1.0, name: key, form });
        self.scratch.word = word;
    }

    /// Adds the feature whose name is `prefix` and `text` joined.
    fn add_word(&mut self, namespace: Namespace, prefix: &[u8], text: &[u8], form: Form) {
        let word = self.spell_as_word(prefix, text);
        let index = self.hasher.hash(&word, namespace.hash);
        self.add(namespace, Feature { index, value: 1.0, name: &word, form });
        self.scratch.word = word;
    }

    /// Joins `prefix` and `text`, with `_` for each byte of `text` that the text format could not have in a
    /// word. The caller puts the buffer back in the scratch space.
    fn spell_as_word(&mut self, prefix: &[u8], text: &[u8]) -> Vec<u8> {
        let mut word = core::mem::take(&mut self.scratch.word);
        word.clear();
        word.extend_from_slice(prefix);
        word.extend(text.iter().map(|&byte| if is_separator(byte) { b'_' } else { byte }));
        word
    }

    /// Adds a feature, unless its value is 0.
    #[inline(always)]
    fn add(&mut self, namespace: Namespace, feature: Feature) {
        if feature.value != 0.0 {
            self.batch_for(namespace.kind).push(feature.index, feature.value);
            if self.keeps_fields | self.keeps_names {
                self.describe(namespace, feature);
            }
        }
    }

    /// Gives the feature just added its field and its name, where those are kept.
    #[inline(never)]
    fn describe(&mut self, namespace: Namespace, feature: Feature) {
        let Feature { index, name, form, .. } = feature;
        if self.keeps_fields {
            let field = match form {
                Form::Word => self.hasher.word_field(name, namespace.hash),
                Form::Number => self.hasher.number_field(name, index, namespace.hash),
                Form::Element => FieldId::new(FieldKind::Vector, namespace.hash),
                Form::Text { key_hash, .. } => FieldId::new(FieldKind::Category, key_hash),
            };
            self.batch_for(namespace.kind).push_field(field);
        }
        if self.keeps_names {
            let text = if let Form::Text { text, .. } = form { text } else { &[] };
            let name = FeatureName::within(self.name_limit, namespace.name, name, text);
            self.batch_for(namespace.kind).push_name(name);
        }
    }
}

/// The window and the length of a short string, unless it has a byte that would be trimmed or replaced.
#[inline(always)]
fn clean_window(text: PaddedText<'_>) -> Option<(&[u8; NAME_WINDOW], usize)> {
    let (window, length) = text.window()?;
    let special =
        matches_in!(window, |bytes| bytes.simd_le(b' ') | bytes.simd_eq(b'|') | bytes.simd_eq(b':'));
    // The shift drops the bits of the bytes after the string.
    (special << (32 - length) == 0).then_some((window, length))
}

/// Whether the text format cannot have `byte` in a word.
#[inline(always)]
pub(super) fn is_separator(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t') | (byte == b'|') | (byte == b':')
}

/// Rounds a number to a feature's value. `name` is its field, for the error.
#[inline(always)]
fn to_value(value: f64, name: &[u8]) -> Result<f32, Box<Fault>> {
    if is_usable(value as f32) { Ok(value as f32) } else { Err(Fault::ValueOutOfRange(excerpt(name)).into()) }
}

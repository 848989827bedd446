//! An object's fields as features, with their [types inferred](crate::format::infer).

use alloc::{boxed::Box, vec::Vec};

use super::label::RowLabel;
use super::mapper::ObjectMapper;
use super::tokens::{Token, Tokenizer};
use crate::data::FeatureName;
use crate::format::infer::{MAX_EXACT_WHOLE, Path};
use crate::format::label_builder::RowKind;
use crate::format::{is_usable, push_json_number};
use crate::util::error::{Fault, excerpt};
use crate::util::limits::MAX_NESTING;
use crate::util::number::push_str;

/// An object or an array that is being read.
#[derive(Clone, Copy)]
struct Container<'k> {
    /// The kind of row that it is in.
    kind: RowKind,
    path: Path<'k>,
    /// How many objects and arrays are open.
    depth: usize,
}

impl<'k> Container<'k> {
    /// A container at `path` inside this one.
    fn enter(self, path: Path<'k>) -> Result<Self, Box<Fault>> {
        if self.depth >= MAX_NESTING {
            return Err(Fault::TOO_DEEP.into());
        }
        Ok(Self { path, depth: self.depth + 1, ..self })
    }
}

impl ObjectMapper<'_> {
    /// Reads the fields of a row's object, after its `{`.
    pub(super) fn infer_row_fields<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        label: &mut RowLabel<'a>,
        depth: usize,
    ) -> Result<(), Box<Fault>> {
        let row = Container { kind: label.kind, path: Path::root(self.hasher.seed), depth };
        let outer_name = core::mem::take(&mut self.scratch.path_name);
        self.infer_fields(tokens, row, label)?;
        self.scratch.path_name = outer_name;
        Ok(())
    }

    /// Reads the fields of an object, after its `{`.
    fn infer_fields<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        object: Container,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        let letter = object.path.letter();
        while let Some(key) = tokens.key()? {
            match &*key {
                b"" => tokens.skip(object.depth)?,
                b"_text" => {
                    for word in tokens.words()? {
                        self.values(object.kind).category(object.path, word);
                    }
                    self.name_features(object.kind, b"");
                }
                [b'_', rest @ ..] if rest != b"id" => {
                    self.read_reserved_field(tokens, &key, object.depth, label)?
                }
                _ => {
                    let outer_length = self.scratch.path_name.len();
                    if self.keeps_names {
                        let dot = if outer_length == 0 { &b""[..] } else { b"." };
                        self.scratch.path_name.extend(dot.iter().chain(key.bytes()));
                    }
                    let path = match key.simple_word() {
                        Some(key) => object.path.simple_child(key),
                        None => object.path.child(key.bytes(), &mut self.scratch.word),
                    };
                    self.infer_value(tokens, object, path, label)?;
                    self.scratch.path_name.truncate(outer_length);
                }
            }
        }
        self.batch_for(object.kind).end_span(letter);
        Ok(())
    }

    /// Reads the value of the field at `path` in an `object`.
    #[inline]
    fn infer_value<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        object: Container,
        path: Path,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        let kind = object.kind;
        let token = tokens.value()?;
        let letter =
            if matches!(token, Token::Object | Token::Array) { path.letter() } else { path.namespace };
        let has_own_span = letter != object.path.letter();
        if has_own_span {
            self.batch_for(kind).end_span(object.path.letter());
        }
        match token {
            Token::Null => {}
            Token::Bool(is_true) => {
                self.values(kind).boolean(path, is_true);
                self.name_inferred(kind, |source| push_str(source, if is_true { "true" } else { "false" }));
            }
            Token::Number(number) => {
                self.values(kind).number(path, number, long_digits(tokens, number))?;
                self.name_inferred(kind, |source| push_json_number(source, number));
            }
            Token::Text(text) => {
                match text.simple_word() {
                    Some(word) => self.values(kind).simple_text(path, word),
                    None => self.values(kind).text(path, &text)?,
                }
                self.name_features(kind, &text);
            }
            Token::Object => self.infer_fields(tokens, object.enter(path)?, label)?,
            Token::Array => {
                let first = self.scratch.numbers.len();
                self.infer_items(tokens, object.enter(path)?, label)?;
                let mut numbers = core::mem::take(&mut self.scratch.numbers);
                self.values(kind).list(path, &numbers[first..]);
                numbers.truncate(first);
                self.scratch.numbers = numbers;
            }
        }
        self.name_features(kind, b"");
        if has_own_span {
            self.batch_for(kind).end_span(letter);
        }
        Ok(())
    }

    /// Reads an array, after its `[`. It leaves the numbers in the scratch space, with those of the arrays in it.
    fn infer_items<'a>(
        &mut self,
        tokens: &mut impl Tokenizer<'a>,
        array: Container,
        label: &mut RowLabel<'a>,
    ) -> Result<(), Box<Fault>> {
        let Container { kind, path, .. } = array;
        while tokens.has_item()? {
            match tokens.value()? {
                Token::Null => self.scratch.numbers.push(f64::NAN),
                Token::Bool(is_true) => self.scratch.numbers.push(is_true.into()),
                Token::Number(number) if number.abs() < MAX_EXACT_WHOLE => self.scratch.numbers.push(number),
                Token::Number(number) => match tokens.digits() {
                    [] if !is_usable(number as f32) => {
                        return Err(Fault::ValueOutOfRange(excerpt(path.name)).into());
                    }
                    digits => self.values(kind).code(path, number, digits),
                },
                Token::Text(text) => self.values(kind).category(path, &text),
                Token::Object => {
                    self.name_features(kind, b"");
                    self.infer_fields(tokens, array.enter(path)?, label)?;
                }
                Token::Array => self.infer_items(tokens, array.enter(path)?, label)?,
            }
        }
        Ok(())
    }

    /// Names the features that have been added since the last call by the path at hand, if names are kept. `text`
    /// is the string that they came from, if any.
    #[inline]
    fn name_features(&mut self, kind: RowKind, text: &[u8]) {
        if self.keeps_names {
            let name = FeatureName::within(self.name_limit, b"", &self.scratch.path_name, text);
            self.batch_for(kind).name_rest(name);
        }
    }

    /// [`Self::name_features`] for those of a number or a boolean, which `spell` writes.
    #[inline]
    fn name_inferred(&mut self, kind: RowKind, spell: impl FnOnce(&mut Vec<u8>)) {
        if self.keeps_names {
            let mut source = Vec::new();
            spell(&mut source);
            let name = FeatureName::inferred(self.name_limit, &self.scratch.path_name, &source);
            self.batch_for(kind).name_rest(name);
        }
    }
}

/// The digits of the `number` that has just been read, if it may have been rounded.
#[inline]
fn long_digits<'a>(tokens: &impl Tokenizer<'a>, number: f64) -> &'a [u8] {
    if number.abs() < MAX_EXACT_WHOLE { &[] } else { tokens.digits() }
}

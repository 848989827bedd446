//! What a `Bandit` is asked: a tape with a context, and then an array of actions.

use alloc::vec::Vec;

use serde::Serialize;

use super::features::is_separator;
use super::tape::{Tape, TapeTokenizer};
use super::tokens::{Token, Tokenizer};
use crate::util::error::Fault;
use crate::util::limits::MAX_NESTING;
use crate::util::number::{push_integer, push_str, round_trip_text};

impl Tape {
    /// Replaces the tape's content with a request. An action that is a string or a number stands for
    /// `{"id": it}`.
    #[doc(hidden)]
    pub fn record_request<C: Serialize + ?Sized, A: Serialize>(
        &mut self,
        context: &C,
        actions: &[A],
    ) -> Result<(), Fault> {
        self.record_context(context)?;
        self.append_actions(actions)
    }

    /// Replaces the tape's content with a request's context. No context is an empty one.
    #[doc(hidden)]
    pub fn record_context<C: Serialize + ?Sized>(&mut self, context: &C) -> Result<(), Fault> {
        self.record(context)?;
        if self.bytes == [Self::NULL] {
            self.bytes.splice(.., [Self::OBJECT, Self::END]);
        }
        Ok(())
    }

    /// Appends the array of a request's actions.
    #[doc(hidden)]
    pub fn append_actions<A: Serialize>(&mut self, actions: &[A]) -> Result<(), Fault> {
        self.bytes.push(Self::ARRAY);
        for action in actions {
            let start = self.bytes.len();
            self.append(action)?;
            self.wrap_bare_id(start);
        }
        self.bytes.push(Self::END);
        Ok(())
    }

    /// Makes `{"id": it}` of the last value, which begins at `start`, if that is a string or a number.
    #[doc(hidden)]
    pub fn wrap_bare_id(&mut self, start: usize) {
        if matches!(self.bytes.get(start), Some(&(Self::TEXT | Self::NUMBER | Self::INTEGER))) {
            let id_length = self.bytes.len() - start;
            self.bytes.push(Self::OBJECT);
            self.push_text("id");
            // This moves the id behind its key.
            self.bytes[start..].rotate_left(id_length);
            self.bytes.push(Self::END);
        }
    }

    /// Checks the outline of a request. Its rows are checked as they are read.
    pub(crate) fn check_request(&self) -> Result<(), Fault> {
        let mut tokens = TapeTokenizer::new(&self.bytes);
        tokens.skip(0)?;
        match (&self.bytes[..], tokens.rest) {
            ([Self::OBJECT, ..], [Self::ARRAY, ..]) => Ok(()),
            _ => Err(Fault::Structure("the context must be an object, and the actions an array")),
        }
    }

    /// Appends a request as the `c` of a DSJSON line, spelled so that Vowpal Wabbit reads the same features.
    pub(crate) fn write_request(&self, out: &mut Vec<u8>) -> Result<(), Fault> {
        let mut tokens = TapeTokenizer::new(&self.bytes);
        write_value(&mut tokens, Place::Other, 0, out)?;
        // The actions go inside the context's object.
        out.pop();
        push_str(out, if out.ends_with(b"{") { "\"_multi\":" } else { ",\"_multi\":" });
        write_value(&mut tokens, Place::Other, 0, out)?;
        out.push(b'}');
        Ok(())
    }
}

/// Where a value stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Vowpal Wabbit takes no string or boolean in an array of features, so there they are spelled another
    /// way.
    InArray,
    Other,
}

/// Appends the next value as JSON.
pub(super) fn write_value(
    tokens: &mut TapeTokenizer,
    place: Place,
    depth: usize,
    out: &mut Vec<u8>,
) -> Result<(), Fault> {
    let is_item = place == Place::InArray;
    match tokens.value()? {
        Token::Null => push_str(out, "null"),
        Token::Bool(is_true) if is_item => push_integer(out, is_true),
        Token::Bool(is_true) => push_str(out, if is_true { "true" } else { "false" }),
        Token::Number(number) => match tokens.digits() {
            [] => push_json_number(out, number),
            digits => out.extend_from_slice(digits),
        },
        Token::Text(text) if is_item && text.is_empty() => push_str(out, "{\"\":true}"),
        Token::Text(text) if is_item => {
            push_str(out, "{\"_text\":");
            push_string(out, text.iter().map(|&byte| if is_separator(byte) { b'_' } else { byte }));
            out.push(b'}');
        }
        Token::Text(text) => push_string(out, text.iter().copied()),
        // The mapper holds to the exact limit. This one only guards the stack.
        _ if depth > 2 * MAX_NESTING => return Err(Fault::TOO_DEEP),
        Token::Object => {
            out.push(b'{');
            while let Some(key) = tokens.key()? {
                push_comma(out);
                push_string(out, key.iter().copied());
                out.push(b':');
                write_value(tokens, Place::Other, depth + 1, out)?;
            }
            out.push(b'}');
        }
        Token::Array => {
            out.push(b'[');
            while tokens.has_item()? {
                push_comma(out);
                write_value(tokens, Place::InArray, depth + 1, out)?;
            }
            out.push(b']');
        }
    }
    Ok(())
}

/// Appends a number as JSON, without loss. One that an `f32` holds exactly has the digits of that `f32`.
pub(crate) fn push_json_number(out: &mut Vec<u8>, number: f64) {
    if (number.abs() as u64) as f64 == number.abs() {
        if number < 0.0 {
            out.push(b'-');
        }
        push_integer(out, number.abs() as u64);
    } else if !number.is_finite() {
        push_str(out, "null");
    } else if f64::from(number as f32) == number {
        push_str(out, &round_trip_text(number as f32));
    } else {
        push_str(out, zmij::Buffer::new().format_finite(number));
    }
}

/// Appends the comma before an entry, unless it is the first of its object or array.
fn push_comma(out: &mut Vec<u8>) {
    if !matches!(out.last(), None | Some(b'{' | b'[')) {
        out.push(b',');
    }
}

/// Appends a JSON string.
pub(crate) fn push_string(out: &mut Vec<u8>, text: impl Iterator<Item = u8>) {
    out.push(b'"');
    for byte in text {
        match byte {
            b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
            ..b' ' => {
                out.extend_from_slice(&[b'\\', b'u', b'0', b'0', hex_digit(byte >> 4), hex_digit(byte)])
            }
            _ => out.push(byte),
        }
    }
    out.push(b'"');
}

/// The hexadecimal digit for the low four of `bits`.
pub(crate) fn hex_digit(bits: u8) -> u8 {
    b"0123456789abcdef"[usize::from(bits & 15)]
}

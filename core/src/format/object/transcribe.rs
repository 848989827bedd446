//! JSON onto a tape. WebAssembly builds read it so, and then need only one copy of the mapping.

use alloc::{boxed::Box, vec::Vec};

use super::source::{Source, Token};
use super::tape::Tape;
use crate::util::error::Fault;
use crate::util::limits::MAX_NESTING;

/// Replaces the content of `tape` with the source's one value.
pub(super) fn transcribe<'a>(source: &mut impl Source<'a>, tape: &mut Vec<u8>) -> Result<(), Box<Fault>> {
    tape.clear();
    push_value(source, tape, 0)?;
    source.finish()
}

fn push_value<'a>(source: &mut impl Source<'a>, tape: &mut Vec<u8>, depth: usize) -> Result<(), Box<Fault>> {
    match source.value()? {
        Token::Null => tape.push(Tape::NULL),
        Token::Bool(is_true) => tape.push(if is_true { Tape::TRUE } else { Tape::FALSE }),
        Token::Number(number) => {
            tape.push(Tape::NUMBER);
            tape.extend_from_slice(&number.to_le_bytes());
        }
        Token::Text(text) => push_text(tape, &text),
        // The mapping holds to the exact limit. This one only guards the stack.
        _ if depth > 2 * MAX_NESTING => return Err(Fault::TOO_DEEP.into()),
        Token::Object => {
            tape.push(Tape::OBJECT);
            while let Some(key) = source.key()? {
                push_text(tape, &key);
                push_value(source, tape, depth + 1)?;
            }
            tape.push(Tape::END);
        }
        Token::Array => {
            tape.push(Tape::ARRAY);
            while source.has_item()? {
                push_value(source, tape, depth + 1)?;
            }
            tape.push(Tape::END);
        }
    }
    Ok(())
}

fn push_text(tape: &mut Vec<u8>, text: &[u8]) {
    let [a, b, c, d] = (text.len() as u32).to_le_bytes();
    tape.extend_from_slice(&[Tape::TEXT, a, b, c, d]);
    tape.extend_from_slice(text);
}

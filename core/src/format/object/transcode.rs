//! JSON text onto a [`Tape`], with its keys in their order.

use alloc::boxed::Box;

use super::escapes::Escapes;
use super::json::JsonTokenizer;
use super::tape::Tape;
use super::tokens::{Token, Tokenizer};
use crate::format::infer::MAX_EXACT_WHOLE;
use crate::util::error::Fault;
use crate::util::limits::MAX_NESTING;

impl Tape {
    /// Replaces the tape's content with a request, from the JSON of its context and of each action, each on one line.
    /// It is what [`Self::record_request`] makes of the same values.
    #[doc(hidden)]
    pub fn record_json_request(
        &mut self,
        context: &str,
        actions: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<(), Fault> {
        let escapes = &mut Escapes::default();
        self.bytes.clear();
        self.append_json(context, escapes)?;
        self.bytes.push(Self::ARRAY);
        for action in actions {
            let start = self.bytes.len();
            self.append_json(action.as_ref(), escapes)?;
            self.wrap_bare_id(start);
        }
        self.bytes.push(Self::END);
        Ok(())
    }

    fn append_json(&mut self, json: &str, escapes: &mut Escapes) -> Result<(), Box<Fault>> {
        let mut tokens = JsonTokenizer::new(json.as_bytes(), escapes)?;
        self.transcode(&mut tokens, 0)?;
        tokens.finish()
    }

    /// Appends the next value, which is inside `depth` objects and arrays.
    fn transcode(&mut self, tokens: &mut JsonTokenizer, depth: usize) -> Result<(), Box<Fault>> {
        match tokens.value()? {
            Token::Null => self.bytes.push(Self::NULL),
            Token::Bool(is_true) => self.bytes.push(if is_true { Self::TRUE } else { Self::FALSE }),
            Token::Number(number) if number.abs() >= MAX_EXACT_WHOLE && !tokens.digits().is_empty() => {
                self.push_string(Self::INTEGER, tokens.digits());
            }
            Token::Number(number) => self.push_number(number),
            Token::Text(text) => self.push_string(Self::TEXT, &text),
            _ if depth >= MAX_NESTING => return Err(Fault::TOO_DEEP.into()),
            Token::Object => {
                self.bytes.push(Self::OBJECT);
                while let Some(key) = tokens.key()? {
                    self.push_string(Self::TEXT, &key);
                    self.transcode(tokens, depth + 1)?;
                }
                self.bytes.push(Self::END);
            }
            Token::Array => {
                self.bytes.push(Self::ARRAY);
                while tokens.has_item()? {
                    self.transcode(tokens, depth + 1)?;
                }
                self.bytes.push(Self::END);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn json_gives_the_tape_of_its_values() {
        let context = r#"{"a": [1, -2.5e3, null, true], "b": {"c": "x\"\u00e9"}, "id": 9007199254740993}"#;
        let actions = [r#""first""#, "7", r#"{"id": "third", "is_new": false}"#];
        let mut recorded = Tape::default();
        let values = actions.map(|action| action.parse::<Value>().unwrap());
        recorded.record_request(&context.parse::<Value>().unwrap(), &values).unwrap();
        let mut transcoded = Tape::default();
        transcoded.record_json_request(context, actions).unwrap();
        assert_eq!(transcoded.bytes, recorded.bytes);
    }

    #[test]
    fn deep_nesting_is_refused() {
        assert_eq!(Tape::default().record_json_request("{}", ["[".repeat(100_000)]), Err(Fault::TOO_DEEP));
    }
}

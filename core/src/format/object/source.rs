//! A stream of JSON-like values that is read once, in order, without building a tree.

use alloc::borrow::Cow;

use crate::error::Fault;
use crate::limits::MAX_NESTING;

pub(in crate::format) type Text<'a> = Cow<'a, [u8]>;

/// A scalar, or the start of a container whose content follows.
pub(in crate::format) enum Token<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Text<'a>),
    Object,
    Array,
}

pub(in crate::format) trait Source<'a> {
    fn value(&mut self) -> Result<Token<'a>, Fault>;

    /// Inside an object: the key of the next value, or `None` at its end.
    fn key(&mut self) -> Result<Option<Text<'a>>, Fault>;

    /// Inside an array: whether another value follows.
    fn has_item(&mut self) -> Result<bool, Fault>;

    /// After the outermost value: checks that nothing follows.
    fn finish(&mut self) -> Result<(), Fault>;

    /// Passes over the next value, which is `depth` containers deep.
    fn skip(&mut self, depth: usize) -> Result<(), Fault> {
        match self.value()? {
            Token::Object | Token::Array if depth >= MAX_NESTING => return Err(Fault::TOO_DEEP),
            Token::Object => {
                while self.key()?.is_some() {
                    self.skip(depth + 1)?;
                }
            }
            Token::Array => {
                while self.has_item()? {
                    self.skip(depth + 1)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

//! Numbers to and from text.

mod parse;
mod print;

pub(crate) use parse::*;
pub(crate) use print::*;

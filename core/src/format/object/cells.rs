//! The cells of a table that are lists or objects, which mean what they would in an object.

use alloc::{boxed::Box, vec::Vec};

use super::label::RowLabel;
use super::mapper::ObjectMapper;
use super::request_rows::write_name;
use super::tape::{Tape, TapeTokenizer};
use super::tokens::{Token, Tokenizer};
use crate::data::Batch;
use crate::format::Parser;
use crate::format::label_builder::RowKind;
use crate::util::error::Fault;

/// The features of an action of a list, which [`Parser::parse_action_list`] has come to.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum ListItem {
    /// It is an object, whose features are in the open row.
    Object,
    /// It is only a name.
    Name,
}

impl Parser {
    /// Adds the fields of the object on a tape to the open row.
    pub(in crate::format) fn parse_fields(
        &mut self,
        tape: &Tape,
        batch: &mut Batch,
    ) -> Result<(), Box<Fault>> {
        let mut tokens = TapeTokenizer::new(&tape.bytes);
        tokens.value()?;
        let mut mapper = ObjectMapper::for_tape(self, batch);
        mapper.is_bare = true;
        mapper.read_row_fields(&mut tokens, &mut RowLabel::new(RowKind::Shared), 1)
    }

    /// Reads the array of actions on a tape. `end_row` gets each with its name, which for an object is its field
    /// `id_key`, and is empty if it has none. `name` is working memory.
    pub(in crate::format) fn parse_action_list(
        &mut self,
        tape: &Tape,
        id_key: Option<&str>,
        name: &mut Vec<u8>,
        batch: &mut Batch,
        mut end_row: impl FnMut(ListItem, &[u8], &mut Batch) -> Result<(), Fault>,
    ) -> Result<(), Box<Fault>> {
        let mut tokens = TapeTokenizer::new(&tape.bytes);
        tokens.value()?;
        let mut mapper = ObjectMapper::for_tape(self, batch);
        mapper.is_bare = true;
        while tokens.has_item()? {
            name.clear();
            let start = tokens;
            let item = match tokens.value()? {
                Token::Object => {
                    if let Some(id) = id_key.map(|key| find_field(tokens, key)).transpose()?.flatten() {
                        write_name(id, name);
                    }
                    mapper.read_row_features(&mut tokens, &mut RowLabel::new(RowKind::Shared), 2)?;
                    ListItem::Object
                }
                Token::Text(_) | Token::Number(_) => {
                    write_name(start, name);
                    ListItem::Name
                }
                _ => {
                    return Err(
                        Fault::Structure("each action must be an object, a string or a number").into()
                    );
                }
            };
            end_row(item, name.trim_ascii(), mapper.batch_for(RowKind::Shared))?;
        }
        Ok(())
    }
}

/// Inside an object, the tokens from the value of its field `key` on.
#[inline]
fn find_field<'a>(mut tokens: TapeTokenizer<'a>, key: &str) -> Result<Option<TapeTokenizer<'a>>, Box<Fault>> {
    while let Some(found) = tokens.key()? {
        if *found == *key.as_bytes() {
            return Ok(Some(tokens));
        }
        tokens.skip(2)?;
    }
    Ok(None)
}

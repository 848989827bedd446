//! A file of decisions or of rewards, a piece at a time.

use super::Line;
use crate::format::DecimalMark;
use crate::format::table::csv::RewardTable;
use crate::format::{EntryParser, check_event_size};
use crate::util::error::{Error, Fault};

/// Enough of a table to hold its titles, its header and its first rows.
const TABLE_START: usize = 128 << 10;

/// Reads decisions or rewards. Once it has [begun](Self::begin) on a text, its clones can work on pieces of that.
#[derive(Debug, Clone)]
pub struct LineReader {
    kind: Kind,
    parser: EntryParser,
}

#[derive(Debug, Clone)]
enum Kind {
    Decisions,
    /// JSON, unless the start shows a table.
    Rewards(Option<DecimalMark>),
    Table(RewardTable),
}

impl LineReader {
    /// For DSJSON.
    pub fn decisions() -> Self {
        Self { kind: Kind::Decisions, parser: EntryParser::default() }
    }

    /// For a JSON object on each line, or a table. Without a `decimal_mark`, a table's first rows show it.
    pub fn rewards(decimal_mark: Option<DecimalMark>) -> Self {
        Self { kind: Kind::Rewards(decimal_mark), parser: EntryParser::default() }
    }

    /// As [`Reader::begin`](crate::format::Reader::begin).
    pub fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        let Kind::Rewards(decimal_mark) = self.kind else { return Ok(Some(0)) };
        if !is_whole && start.len() < TABLE_START {
            return Ok(None);
        }
        if matches!(trim(start), [] | [b'{', ..]) {
            return Ok(Some(0));
        }
        let (table, header) = RewardTable::begin(start, is_whole, decimal_mark)?;
        self.kind = Kind::Table(table);
        Ok(Some(header))
    }

    /// As [`Reader::whole_events`](crate::format::Reader::whole_events).
    pub fn whole_lines(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        let whole = match &self.kind {
            Kind::Table(table) if crate::format::reader::is_search_due(text, searched) => {
                table.whole_rows(text)
            }
            Kind::Table(_) => 0,
            _ => memchr::memrchr(b'\n', &text[searched..]).map_or(0, |end| searched + end + 1),
        };
        if whole == 0 { Ok(check_event_size(text.len()).map(|()| 0)?) } else { Ok(whole) }
    }

    /// Calls `each` with every line of a piece, malformed or not. Lines count from the piece's start.
    pub fn read<E: From<Error>>(
        &mut self,
        piece: &[u8],
        mut each: impl FnMut(Line) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Kind::Table(table) = &self.kind {
            return table.read(piece, each);
        }
        let mut start = 0;
        for (end, number) in memchr::memchr_iter(b'\n', piece).chain([piece.len()]).zip(1..) {
            let text = trim(&piece[core::mem::replace(&mut start, end + 1)..end]);
            let entry = match self.kind {
                _ if text.is_empty() => continue,
                Kind::Decisions => self.parser.decision(text),
                _ => self.parser.reward(text),
            };
            each(Line { number, text, entry })?;
        }
        Ok(())
    }
}

/// Every file of a concatenated log may have a byte-order mark.
fn trim(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    text.strip_prefix("\u{feff}".as_bytes()).map_or(text, <[u8]>::trim_ascii)
}

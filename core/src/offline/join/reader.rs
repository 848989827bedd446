//! A file of decisions or of rewards, a piece at a time.

use super::ParsedLine;
use crate::format::reader::is_search_due;
use crate::format::table::csv::RewardTable;
use crate::format::{DecimalMark, EntryParser, check_event_size};
use crate::util::error::{Error, Fault};

/// This many bytes of a table are enough to hold its titles, its header and its first rows.
const TABLE_START: usize = 128 << 10;

/// Reads decisions or rewards. Once it has [begun](Self::begin) on a text, its clones can work on pieces of that.
#[derive(Debug, Clone)]
pub struct LineReader {
    content: Content,
    parser: EntryParser,
}

/// What the text holds.
#[derive(Debug, Clone)]
enum Content {
    Decisions,
    /// Rewards as JSON, unless the start of the text shows a table, for which this is the decimal mark.
    Rewards(Option<DecimalMark>),
    RewardTable(RewardTable),
}

impl LineReader {
    /// A reader of decisions, as DSJSON.
    pub fn decisions() -> Self {
        Self { content: Content::Decisions, parser: EntryParser::default() }
    }

    /// A reader of rewards, as a JSON object on each line or as a table. Without a `decimal_mark`, a table's first
    /// rows show it.
    pub fn rewards(decimal_mark: Option<DecimalMark>) -> Self {
        Self { content: Content::Rewards(decimal_mark), parser: EntryParser::default() }
    }

    /// Looks at the start of a text, and returns the length of its header. `None` asks for a longer start.
    pub fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        let Content::Rewards(decimal_mark) = self.content else { return Ok(Some(0)) };
        if !is_whole && start.len() < TABLE_START {
            return Ok(None);
        }
        if matches!(trim(start), [] | [b'{', ..]) {
            return Ok(Some(0));
        }
        let (table, header) = RewardTable::begin(start, is_whole, decimal_mark)?;
        self.content = Content::RewardTable(table);
        Ok(Some(header))
    }

    /// Whether the text is CSV, whose lines may also end in CR alone.
    #[doc(hidden)]
    pub fn is_csv(&self) -> bool {
        matches!(self.content, Content::RewardTable(_))
    }

    /// The length of the whole lines or rows in `text`. The first `searched` bytes are known to hold none.
    pub fn whole_lines(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        let whole = match &self.content {
            Content::RewardTable(table) if is_search_due(text, searched) => table.whole_rows(text),
            Content::RewardTable(_) => 0,
            _ => memchr::memrchr(b'\n', &text[searched..]).map_or(0, |end| searched + end + 1),
        };
        if whole == 0 {
            check_event_size(text.len())?;
        }
        Ok(whole)
    }

    /// Calls `each` with every line of a piece, malformed or not. Lines count from the piece's start.
    pub fn read<E: From<Error>>(
        &mut self,
        piece: &[u8],
        mut each: impl FnMut(ParsedLine) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Content::RewardTable(table) = &self.content {
            return table.read(piece, each);
        }
        let mut start = 0;
        for (end, number) in memchr::memchr_iter(b'\n', piece).chain([piece.len()]).zip(1..) {
            let text = trim(&piece[start..end]);
            start = end + 1;
            if text.is_empty() {
                continue;
            }
            let entry = match self.content {
                Content::Decisions => self.parser.decision(text),
                _ => self.parser.reward(text),
            };
            each(ParsedLine { number, text, entry })?;
        }
        Ok(())
    }
}

/// Takes off blanks, and the byte-order mark that every file of a concatenated log may have.
fn trim(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    text.strip_prefix("\u{feff}".as_bytes()).map_or(text, <[u8]>::trim_ascii)
}

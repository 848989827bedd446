//! A table's rows, in chunks that end between events.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arrow_array::RecordBatch;
use leveret_core::format::{ColumnReader, Heading, RowRange};
use leveret_core::limits::MAX_GROUP_SIZE;
use leveret_core::{Batch, Error, Fault, ParseStats};

use super::column::ArrowColumn;
use super::fields::Columns;
use super::part::{OpenPart, Part, RowGroup};
use crate::io::parsing::Shard;
use crate::io::pipeline::Chunks;

/// About how many values a chunk has, so that its batch fits in a core's own cache.
const CHUNK_VALUES: usize = 1 << 14;

/// Makes the reader for a part that has these headings.
pub(super) type NewReader = Box<dyn Fn(&[Heading]) -> Result<ColumnReader, Error> + Send>;

pub(super) struct TableChunks {
    parts: Arc<[Part]>,
    new_reader: NewReader,
    shard: Option<Shard>,
    /// The parser of the part at hand.
    parser: TableParser,
    part: CurrentPart,
    /// The row groups that have been begun or passed over, in all parts.
    row_groups: usize,
    /// The rows that have been decoded, and are in no chunk yet.
    rest: Option<Piece>,
    rows_per_chunk: usize,
    /// The rows of other nodes that have been passed over since the last chunk.
    skipped_rows: u64,
    is_started: bool,
    /// An estimate, from the share of the rows that have been read.
    pub bytes_read: Arc<AtomicU64>,
}

struct CurrentPart {
    position: usize,
    open: OpenPart,
    columns: Columns,
    next_row_group: usize,
    row_group: Option<RowGroup>,
    bytes_per_row: Option<f64>,
}

#[derive(Clone)]
pub(super) struct TableParser {
    pub reader: ColumnReader,
    /// How often the headings have changed before the part that it is for.
    generation: usize,
}

/// Some rows of one record batch.
#[derive(Clone)]
struct Piece {
    columns: Arc<[ArrowColumn]>,
    rows: Range<usize>,
}

/// Whole events, or else only rows to pass over. It has neither at the end of the table.
#[derive(Default)]
pub(super) struct TableChunk {
    pieces: Vec<Piece>,
    skipped_rows: u64,
}

impl TableChunks {
    /// Reads the headings of the first part.
    pub fn open(parts: Arc<[Part]>, new_reader: NewReader, shard: Option<Shard>) -> Result<Self, Error> {
        let mut part = CurrentPart::open(&parts, 0)?;
        let reader = new_reader(&part.columns.headings).map_err(|error| parts[0].locate(error))?;
        part.columns.keep_those_of(&reader);
        Ok(Self {
            parts,
            new_reader,
            shard,
            parser: TableParser { reader, generation: 0 },
            part,
            row_groups: 0,
            rest: None,
            rows_per_chunk: 1,
            skipped_rows: 0,
            is_started: false,
            bytes_read: Arc::default(),
        })
    }

    pub fn parser(&self) -> TableParser {
        self.parser.clone()
    }

    /// Adds to a chunk the rows that go on with its last group, if the table has groups.
    fn complete_group(&mut self, chunk: &mut TableChunk) -> Result<(), Error> {
        let Some(last) = chunk.pieces.last() else { return Ok(()) };
        let Some(key) = self.parser.reader.group_key(&last.columns, last.rows.end - 1) else { return Ok(()) };
        let generation = self.parser.generation;
        let mut added = 0;
        while self.decode()? && self.parser.generation == generation && self.skipped_rows == 0 {
            let Some(rest) = &self.rest else { break };
            let is_in_group =
                |row: &usize| self.parser.reader.group_key(&rest.columns, *row).as_ref() == Some(&key);
            let count = rest.rows.clone().take_while(is_in_group).count();
            if count == 0 {
                break;
            }
            chunk.pieces.extend(self.take_rows(count));
            added += count;
            if added > MAX_GROUP_SIZE {
                return Err(
                    Fault::TooLarge { what: "the group's rows and features", limit: MAX_GROUP_SIZE }.at(1)
                );
            }
        }
        Ok(())
    }

    fn take_rows(&mut self, count: usize) -> Option<Piece> {
        let mut piece = self.rest.take()?;
        let end = piece.rows.end.min(piece.rows.start + count);
        if end < piece.rows.end {
            self.rest = Some(Piece { columns: Arc::clone(&piece.columns), rows: end..piece.rows.end });
        }
        piece.rows.end = end;
        Some(piece)
    }

    /// Decodes more rows if none is left. Returns whether there are any.
    fn decode(&mut self) -> Result<bool, Error> {
        while self.rest.is_none() {
            let position = self.part.position;
            if !self.advance().map_err(|error| self.parts[position].locate(error))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Moves on to the next record batch, row group or part. Returns whether there was one.
    fn advance(&mut self) -> Result<bool, Error> {
        let part = &mut self.part;
        if let Some(row_group) = &mut part.row_group {
            match row_group.next()? {
                Some(batch) if batch.num_rows() > 0 => self.take_batch(&batch)?,
                Some(_) => {}
                None => part.row_group = None,
            }
        } else if part.next_row_group < part.open.row_groups() {
            if self.shard.is_none_or(|shard| self.row_groups % shard.count == shard.index) {
                part.row_group = Some(part.open.read(part.next_row_group, &part.columns.projection)?);
            } else {
                let rows = part.open.rows_in(part.next_row_group).unwrap_or(0);
                self.skipped_rows += rows;
                self.bytes_read.fetch_add((rows as f64 * part.bytes_per_row.unwrap_or(0.0)) as u64, Relaxed);
            }
            part.next_row_group += 1;
            self.row_groups += 1;
        } else if part.position + 1 < self.parts.len() {
            let position = part.position + 1;
            self.open_part(position).map_err(|error| self.parts[position].locate(error))?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn open_part(&mut self, position: usize) -> Result<(), Error> {
        let mut part = CurrentPart::open(&self.parts, position)?;
        if part.columns.headings != self.part.columns.headings {
            let reader = (self.new_reader)(&part.columns.headings)?;
            if reader.source_info() != self.parser.reader.source_info() {
                return Err(Fault::Structure(
                    "these events are of another kind than those of the first part",
                )
                .into());
            }
            self.parser = TableParser { reader, generation: self.parser.generation + 1 };
        }
        part.columns.keep_those_of(&self.parser.reader);
        self.part = part;
        Ok(())
    }

    fn take_batch(&mut self, batch: &RecordBatch) -> Result<(), Error> {
        let rows = batch.num_rows();
        let columns = self.part.columns.of(batch)?;
        if !std::mem::replace(&mut self.is_started, true) {
            self.parser.reader.check_start(&RowRange { columns: &columns, rows: 0..rows })?;
        }
        let values: usize = columns.iter().map(|column| column.count_values(rows)).sum();
        self.rows_per_chunk = (CHUNK_VALUES / (values / rows).max(4)).max(1);
        let bytes = self
            .part
            .bytes_per_row
            .map_or_else(|| batch.get_array_memory_size(), |bytes| (bytes * rows as f64) as usize);
        self.bytes_read.fetch_add(bytes.max(1) as u64, Relaxed);
        self.rest = Some(Piece { columns: columns.into(), rows: 0..rows });
        Ok(())
    }
}

impl CurrentPart {
    fn open(parts: &[Part], position: usize) -> Result<Self, Error> {
        let part = &parts[position];
        let open = part.open()?;
        let columns = Columns::new(&open.schema, &part.partitions).map_err(|error| part.locate(error))?;
        let rows: Option<u64> = (0..open.row_groups()).map(|row_group| open.rows_in(row_group)).sum();
        let bytes_per_row = rows.zip(part.length()).map(|(rows, bytes)| bytes as f64 / rows.max(1) as f64);
        Ok(Self { position, open, columns, next_row_group: 0, row_group: None, bytes_per_row })
    }
}

impl Chunks for TableChunks {
    type Parser = TableParser;
    type Buffer = TableChunk;
    type Chunk = TableChunk;

    fn length(&self) -> Option<u64> {
        self.parts.iter().map(Part::length).sum()
    }

    fn is_pipe(&self) -> bool {
        self.parts[0].is_pipe()
    }

    fn read<'b>(
        &mut self,
        parser: &mut TableParser,
        chunk: &'b mut TableChunk,
    ) -> Result<&'b TableChunk, Error> {
        chunk.pieces.clear();
        self.decode()?;
        chunk.skipped_rows = std::mem::take(&mut self.skipped_rows);
        if parser.generation != self.parser.generation {
            *parser = self.parser.clone();
        }
        if chunk.skipped_rows == 0 {
            chunk.pieces.extend(self.take_rows(self.rows_per_chunk));
            self.complete_group(chunk)?;
        }
        Ok(chunk)
    }

    fn parse(
        parser: &mut TableParser,
        chunk: &TableChunk,
        batch: &mut Batch,
    ) -> Result<Option<ParseStats>, Error> {
        if chunk.pieces.is_empty() && chunk.skipped_rows == 0 {
            return Ok(None);
        }
        let ranges: Vec<_> = chunk
            .pieces
            .iter()
            .map(|piece| RowRange { columns: &piece.columns, rows: piece.rows.clone() })
            .collect();
        let mut parsed = parser.reader.parse(&ranges, batch)?;
        parsed.lines += chunk.skipped_rows;
        Ok(Some(parsed))
    }
}

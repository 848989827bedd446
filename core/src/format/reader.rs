//! One reader for every text format.

use alloc::{boxed::Box, format, sync::Arc, vec::Vec};
use core::cmp::Reverse;

use fearless_simd::Level;

use super::label_adapter::LabelAdapter;
use super::table::columns::{ColumnReader, Heading};
use super::table::csv::{Csv, CsvReader};
use super::table::libsvm::LibsvmReader;
use super::table::multislot::{Schema, SlotRows};
use super::table::{TableOptions, Wanted, whole_lines};
use super::{Parser, check_event_size};
use crate::config::{Config, Task};
use crate::data::{Batch, Event, Label, ParseStats, Role, Roles, SourceInfo, TableSchema};
use crate::util::checksum::Crc32;
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_MODELS;

/// The bytes at the start of a text from which its kind of label is guessed.
const LABEL_SAMPLE: usize = 64 << 10;

/// What a text is written in.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub enum Format {
    /// Vowpal Wabbit's text, or its JSON under `--json` or `--dsjson`.
    #[default]
    Vw,
    /// `label[:weight] [qid:N] index[:value]...`
    Libsvm,
    /// A table under a header, with commas, tabs or semicolons.
    Csv(Box<Csv>),
    /// PaddlePaddle's MultiSlot text.
    MultiSlot(Arc<Schema>),
}

/// Turns a text of any [`Format`] into events.
///
/// Show it the start of the text with [`Self::begin`]. No call's result then depends on the calls before, so
/// its clones can work on pieces of that text.
#[derive(Debug, Clone)]
pub struct TextReader {
    format: Format,
    config: Arc<Config>,
    parser: Parser,
    /// Whether the events are for the learner of `config`.
    is_for_learner: bool,
    /// The reader of a format other than [`Format::Vw`], once it has been shown the start of the text.
    table: Option<TableReader>,
    /// What turns a table's labels into the learner's, if the events are for one.
    adapter: Option<LabelAdapter>,
    /// That of the tables which the learner has learned.
    schema: Option<Arc<TableSchema>>,
    /// The readers of [`Notes::other_readings`](crate::data::Notes::other_readings).
    others: Vec<Self>,
}

#[derive(Debug, Clone)]
enum TableReader {
    Libsvm(LibsvmReader),
    Csv(Box<CsvReader>),
    MultiSlot(SlotRows),
}

impl TextReader {
    /// A reader for a dataset, which keeps labels, zeros, ids and fields as the source has them. Unless
    /// `config` names a learner, the kind of label in Vowpal Wabbit's formats is taken from the first events.
    pub fn new(format: Format, config: &Config, level: Level) -> Self {
        let config = Arc::new(config.clone().completed());
        let parser = Parser::new(&config, level).keeping_fields(true);
        Self {
            format,
            config,
            parser,
            is_for_learner: false,
            table: None,
            adapter: None,
            schema: None,
            others: Vec::new(),
        }
    }

    /// A reader whose events a learner with this `config` can take as they are.
    pub fn for_learner(format: Format, config: &Config, level: Level) -> Self {
        Self {
            is_for_learner: true,
            ..Self::new(format, config, level).keeping_fields(config.needs_fields())
        }
    }

    /// Reads a table as those were read that have this `schema`. Call it before [`Self::begin`].
    #[must_use]
    pub(crate) fn following(self, schema: Option<Arc<TableSchema>>) -> Self {
        Self { schema, ..self }
    }

    /// Has `others` read each text too, into the notes of this one's batch. Call it before [`Self::begin`].
    #[must_use]
    pub(crate) fn along_with(self, others: Vec<Self>) -> Self {
        Self { others, ..self }
    }

    /// Keeps the features' names, at a large cost in speed.
    #[must_use]
    pub fn keeping_names(self) -> Self {
        Self { parser: self.parser.keeping_names(), ..self }
    }

    /// Sets whether the features' fields are kept, which only `--auto` needs. Call it before [`Self::begin`].
    #[doc(hidden)]
    #[must_use]
    pub fn keeping_fields(self, keeps_fields: bool) -> Self {
        Self { parser: self.parser.keeping_fields(keeps_fields), ..self }
    }

    /// Whether the features' fields are kept.
    #[doc(hidden)]
    pub fn keeps_fields(&self) -> bool {
        self.parser.keeps_fields
    }

    /// Reads what the start of a text says about the rest, and returns the length of its header, which is not
    /// to be parsed. `None` asks for a longer start, and is never the answer if the text `is_whole`.
    pub fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        let Some(header) = self.read_start(start, is_whole)? else {
            check_event_size(start.len()).map_err(|fault| fault.at(1))?;
            return Ok(None);
        };
        for other in &mut self.others {
            match other.begin(start, is_whole)? {
                None => return Ok(None),
                Some(length) if length != header => {
                    return Err(Fault::Structure("the header is not clear").into());
                }
                Some(_) => {}
            }
        }
        // An empty text has no shape that could be wrong.
        let is_empty = is_whole && is_blank(start);
        if self.is_for_learner && self.table.is_some() && !is_empty {
            self.adapter = Some(LabelAdapter::new(self.source_info(), &self.config)?);
        }
        Ok(Some(header))
    }

    /// Replaces the content of `batch` with the events of `text`, which ends where [`Self::whole_events`]
    /// says.
    #[inline]
    pub fn parse(&mut self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        batch.clear();
        for other in &mut self.others {
            let mut reading = Batch::default();
            other.parse(text, &mut reading)?;
            batch.notes.other_readings.push(reading);
        }
        let mut stats = match &mut self.table {
            None if self.format == Format::Vw || is_blank(text) => return self.parser.parse(text, batch),
            None => Err(Fault::Structure("the reader has not been shown the start of the text").into()),
            Some(TableReader::Libsvm(libsvm)) => libsvm.parse(text, batch),
            Some(TableReader::Csv(csv)) => csv.parse(text, batch),
            Some(TableReader::MultiSlot(rows)) => rows.parse(text, batch),
        }?;
        if let Some(adapter) = &mut self.adapter {
            adapter.apply(batch, &mut stats)?;
        }
        Ok(stats)
    }

    /// How much of `text`, the start of a longer input, is whole events. The first `searched` bytes are known
    /// to hold no whole event.
    pub fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        let whole = match &self.table {
            None => return self.parser.whole_events(text, searched),
            Some(_) if !is_search_due(text, searched) => 0,
            Some(TableReader::Libsvm(libsvm)) => libsvm.whole_groups(text),
            Some(TableReader::Csv(csv)) => csv.whole_groups(text),
            Some(TableReader::MultiSlot(_)) => whole_lines(text).len(),
        };
        if whole == 0 {
            check_event_size(text.len())?;
        }
        Ok(whole)
    }

    /// What the events are, once the reader has begun.
    pub fn source_info(&self) -> SourceInfo {
        if let Some(adapter) = &self.adapter {
            return adapter.source_info();
        }
        match &self.table {
            Some(TableReader::Libsvm(libsvm)) => libsvm.source_info(),
            Some(TableReader::Csv(csv)) => csv.source_info(),
            Some(TableReader::MultiSlot(rows)) => rows.source_info(),
            None => SourceInfo {
                shape: self.parser.labels.rules.shape(),
                is_table: false,
                hasher: Some(self.parser.hasher),
                chain_hash: self
                    .parser
                    .dialect
                    .filter(|_| !self.parser.infers_types)
                    .map(|_| self.config.chain_hash),
                is_inferred: self.parser.dialect.is_some() && self.parser.infers_types,
                affixes: self.config.affix_digest(),
            },
        }
    }

    /// A number that differs between readers that would read one text differently.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u32 {
        let mut checksum = Crc32::new_with_initial(self.parser.fingerprint());
        checksum.update(format!("{:?} {}", self.format, self.is_for_learner).as_bytes());
        if let (Some(schema), Format::Csv(csv)) = (&self.schema, &self.format) {
            checksum.update(schema.additions_to(&csv.roles).as_bytes());
        }
        checksum.finalize()
    }

    /// The likely reason why an input held no event.
    #[doc(hidden)]
    pub fn no_event_fault(&self, stats: &ParseStats) -> Fault {
        match self.format {
            Format::Libsvm | Format::Csv(_) if stats.malformed == 0 && stats.lines > 0 => {
                Fault::Empty("there is no row of data")
            }
            _ => self.parser.no_event_fault(stats),
        }
    }

    /// A reader of typed columns under these `headings`, which reads them as this one would a text of the same values.
    #[doc(hidden)]
    pub fn for_columns(&self, headings: &[Heading]) -> Result<ColumnReader, Error> {
        self.parser.check_needs_no_words()?;
        let roles = match &self.format {
            Format::Csv(csv) if csv.is_headerless || !csv.names.is_empty() => {
                return Err(Fault::Structure(
                    "the columns have names of their own, so --csv_header is not for them",
                )
                .into());
            }
            Format::Csv(csv) => &csv.roles,
            _ => &Roles::default(),
        };
        let mut reader = ColumnReader::new(headings, roles, self.wanted(), &self.config, &self.parser)?;
        if self.is_for_learner && !reader.reads_objects() {
            reader.adapter = Some(LabelAdapter::new(reader.source_info(), &self.config)?);
        }
        reader.others =
            self.others.iter().map(|other| other.for_columns(headings)).collect::<Result<_, _>>()?;
        if reader.others.iter().any(|other| other.reads_objects() != reader.reads_objects()) {
            return Err(
                Fault::Structure("not every model can read the table; evaluate them one at a time").into()
            );
        }
        Ok(reader)
    }

    /// Whether the text is CSV, whose lines may also end in CR alone.
    #[doc(hidden)]
    pub fn is_csv(&self) -> bool {
        matches!(self.format, Format::Csv(_))
    }

    /// Whether a table would be read in groups of rows.
    #[doc(hidden)]
    pub fn groups_rows(&self) -> bool {
        let given = if let Format::Csv(csv) = &self.format { Some(&csv.roles) } else { None };
        let learned = self.schema.as_ref().map(|schema| &schema.roles);
        given.into_iter().chain(learned).any(|roles| roles.column_of(Role::Group).is_some())
    }

    fn wanted(&self) -> Wanted<'_> {
        let needs_label = self.is_for_learner && !self.config.testonly;
        Wanted { needs_label, schema: self.schema.as_deref(), labels: Some(&self.parser.labels) }
    }

    /// Sets up the format's own reader. The result is that of [`Self::begin`].
    fn read_start(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        let options = TableOptions::like(&self.parser);
        match &self.format {
            Format::Vw if self.is_for_learner || self.config.task() != Task::Regression => {}
            Format::Vw => {
                let Some(sample) = label_sample(start, is_whole) else { return Ok(None) };
                self.guess_labels(sample);
            }
            Format::Libsvm => {
                let Some(libsvm) = LibsvmReader::begin(start, is_whole, options, self.parser.level) else {
                    return Ok(None);
                };
                self.table = Some(TableReader::Libsvm(libsvm));
            }
            // A shard with no row may lack its header too.
            Format::Csv(_) if is_whole && is_blank(start) && self.is_for_learner => {}
            Format::Csv(csv) => {
                let wanted = self.wanted();
                let Some((reader, header)) = CsvReader::begin(start, is_whole, csv, options, wanted)? else {
                    return Ok(None);
                };
                self.table = Some(TableReader::Csv(Box::new(reader)));
                return Ok(Some(header));
            }
            Format::MultiSlot(schema) => {
                let rows = SlotRows::with_options(Arc::clone(schema), options);
                self.table = Some(TableReader::MultiSlot(rows));
            }
        }
        Ok(Some(0))
    }

    /// Chooses the kind of label under which `sample` has the most labelled events. Ties go to the kind with
    /// the fewest malformed events, and then to the first.
    fn guess_labels(&mut self, sample: &[u8]) {
        let given = || Config::clone(&self.config);
        let candidates = [
            given(),
            Config { cb_adf: true, ..given() },
            Config { cb: Some(MAX_MODELS), ..given() },
            Config { slates: true, ..given() },
            Config { ccb_explore_adf: true, ..given() },
        ];
        let badness = |config: &&Config| {
            let mut parser = Parser { skip_malformed: true, ..Parser::new(config, self.parser.level) };
            let mut batch = Batch::default();
            let malformed = parser.parse(sample, &mut batch).map_or(0, |stats| stats.malformed);
            (Reverse(batch.events().filter(is_labelled).count()), malformed)
        };
        if let Some(best) = candidates.iter().min_by_key(badness) {
            let Parser { keeps_names, keeps_fields, level, .. } = self.parser;
            self.parser = Parser { keeps_names, keeps_fields, ..Parser::new(best, level) };
        }
    }
}

/// Whether to search a table's `text` for the end of a group, given that the first `searched` bytes had none.
///
/// Each search starts from the beginning, so past 1 MiB there is one only when the length has doubled.
pub(crate) fn is_search_due(text: &[u8], searched: usize) -> bool {
    searched < 1 << 20 || searched.ilog2() < text.len().ilog2()
}

/// The whole lines that cover the first [`LABEL_SAMPLE`] bytes of a text, or `None` if more must be read.
fn label_sample(start: &[u8], is_whole: bool) -> Option<&[u8]> {
    let lines = if is_whole && start.len() <= LABEL_SAMPLE { start } else { whole_lines(start) };
    if !is_whole && lines.len() < LABEL_SAMPLE {
        return None;
    }
    let newline = lines.iter().skip(LABEL_SAMPLE).position(|byte| *byte == b'\n');
    Some(newline.map_or(lines, |at| &lines[..LABEL_SAMPLE + at]))
}

fn is_labelled(event: &Event) -> bool {
    event.label != Label::None || event.slot_outcomes().any(|outcome| outcome.is_some())
}

fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

//! One reader for every text format.

use alloc::{boxed::Box, format, sync::Arc};

use fearless_simd::Level;

use super::label_adapter::LabelAdapter;
use super::table::csv::{Csv, CsvReader};
use super::table::libsvm::Libsvm;
use super::table::multislot::{Schema, SlotRows};
use super::table::{Settings, whole_lines};
use super::{ParseStats, Parser, check_event_size};
use crate::config::{Config, Task};
use crate::data::{Batch, Label, Shape, SourceInfo};
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_MODELS;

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
    table: Option<Table>,
    adapter: Option<LabelAdapter>,
}

#[derive(Debug, Clone)]
enum Table {
    Libsvm(Libsvm),
    Csv(Box<CsvReader>),
    MultiSlot(SlotRows),
}

impl TextReader {
    /// A reader for a dataset, which keeps labels, zeros and ids as the source has them. Unless `config` names a
    /// learner, the kind of label in Vowpal Wabbit's formats is taken from the first events.
    pub fn new(format: Format, config: &Config, level: Level) -> Self {
        let (parser, config) = (Parser::new(config, level), Arc::new(config.clone()));
        Self { format, config, parser, is_for_learner: false, table: None, adapter: None }
    }

    /// A reader whose events a learner with this `config` can take as they are.
    pub fn for_learner(format: Format, config: &Config, level: Level) -> Self {
        Self { is_for_learner: true, ..Self::new(format, config, level) }
    }

    /// Keeps the features' names, at a large cost in speed.
    #[must_use]
    pub fn keeping_names(self) -> Self {
        Self { parser: self.parser.keeping_names(), ..self }
    }

    /// Reads what the start of a text says about the rest, and returns the length of its header, which is not
    /// to be parsed. `None` asks for a longer start, and is never the answer if the text `is_whole`.
    pub fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        let settings = Settings::new(&self.config, self.parser.keeps_names);
        let begun = match &self.format {
            Format::Vw if self.is_for_learner || self.config.task() != Task::Regression => {
                return Ok(Some(0));
            }
            Format::Vw => self.find_labels(start, is_whole).map(|()| None),
            Format::Libsvm => Libsvm::begin(start, is_whole, settings, self.parser.level)
                .map(|it| Some((Table::Libsvm(it), 0))),
            Format::Csv(csv) => {
                let needs_label = self.is_for_learner && !self.config.testonly;
                let begun = CsvReader::begin(start, is_whole, csv, settings, needs_label)?;
                begun.map(|(reader, header)| Some((Table::Csv(Box::new(reader)), header)))
            }
            Format::MultiSlot(schema) => {
                let rows = SlotRows::with_settings(Arc::clone(schema), settings);
                Some(Some((Table::MultiSlot(rows), 0)))
            }
        };
        let (table, header) = match begun {
            None => return check_event_size(start.len()).map(|()| None).map_err(|fault| fault.at(1)),
            Some(begun) => begun.unzip(),
        };
        self.table = table;
        // An empty text has no shape that could be wrong.
        if self.is_for_learner && !(is_whole && start.trim_ascii().is_empty()) {
            self.adapter =
                Some(LabelAdapter::new(self.source_info(), &self.config).map_err(|fault| fault.at(1))?);
        }
        Ok(Some(header.unwrap_or(0)))
    }

    /// Replaces the content of `batch` with the events of `text`, which ends where [`Self::whole_events`] says.
    #[inline]
    pub fn parse(&mut self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        batch.clear();
        let mut stats = match &mut self.table {
            None if self.format == Format::Vw => return self.parser.parse(text, batch),
            None => Err(Fault::Structure("the reader has not been shown the start of the text").at(1)),
            Some(Table::Libsvm(libsvm)) => libsvm.parse(text, batch),
            Some(Table::Csv(csv)) => csv.parse(text, batch),
            Some(Table::MultiSlot(rows)) => rows.parse(text, batch),
        }?;
        self.adapter.as_mut().map_or(Ok(()), |adapter| adapter.apply(batch, &mut stats))?;
        Ok(stats)
    }

    /// How much of `text`, the start of a longer input, is whole events. The first `searched` bytes are known to
    /// hold no whole event.
    pub fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        let whole = match &self.table {
            None => return self.parser.whole_events(text, searched),
            Some(_) if !is_search_due(text, searched) => 0,
            Some(Table::Libsvm(libsvm)) => libsvm.whole_groups(text),
            Some(Table::Csv(csv)) => csv.whole_groups(text),
            Some(Table::MultiSlot(_)) => whole_lines(text).len(),
        };
        if whole == 0 { Ok(check_event_size(text.len()).map(|()| 0)?) } else { Ok(whole) }
    }

    /// What the events are, once the reader has begun.
    pub fn source_info(&self) -> SourceInfo {
        match (&self.adapter, &self.table) {
            (Some(adapter), _) => adapter.source_info(),
            (_, Some(Table::Libsvm(libsvm))) => libsvm.reading(),
            (_, Some(Table::Csv(csv))) => csv.reading(),
            (_, Some(Table::MultiSlot(rows))) => rows.reading(),
            (_, None) => SourceInfo {
                shape: match self.parser.task() {
                    Task::Regression | Task::Multiclass { .. } | Task::Simulated { .. } => Shape::Examples,
                    Task::Numbered { .. } => Shape::Numbered,
                    Task::Actions => Shape::Decisions,
                    Task::Slots => Shape::Slots,
                    Task::Slates => Shape::Slates,
                },
                is_table: false,
                hashing: Some((self.parser.hasher.seed, self.parser.hasher.hashes_numbers)),
                chain_hash: self.parser.dialect.map(|_| self.config.chain_hash),
            },
        }
    }

    /// A number that differs between readers that would read one text differently.
    pub fn fingerprint(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.parser.fingerprint());
        checksum.update(format!("{:?} {}", self.format, self.is_for_learner).as_bytes());
        checksum.finalize()
    }

    /// The likely reason why an input held no event.
    pub fn no_event_fault(&self, stats: &ParseStats) -> Fault {
        match self.format {
            Format::Libsvm | Format::Csv(_) if stats.malformed == 0 && stats.lines > 0 => {
                Fault::Empty("there is no row of data")
            }
            _ => self.parser.no_event_fault(stats),
        }
    }

    /// Settles on the kind of label under which the most of `start` can be read. `None` asks for more.
    fn find_labels(&mut self, start: &[u8], is_whole: bool) -> Option<()> {
        const SAMPLE: usize = 64 << 10;
        let sample = if is_whole && start.len() <= SAMPLE { start } else { whole_lines(start) };
        if !is_whole && sample.len() < SAMPLE {
            return None;
        }
        let end =
            sample.iter().skip(SAMPLE).position(|byte| *byte == b'\n').map_or(sample.len(), |at| SAMPLE + at);
        let learners: [fn(&mut Config); 5] = [
            |_| {},
            |config| config.cb_adf = true,
            |config| config.cb = Some(MAX_MODELS),
            |config| config.slates = true,
            |config| config.ccb_explore_adf = true,
        ];
        let parser_for = |learner: fn(&mut Config), skip_malformed| {
            let mut config = Config { skip_malformed, ..Config::clone(&self.config) };
            learner(&mut config);
            Parser { keeps_names: self.parser.keeps_names, ..Parser::new(&config, self.parser.level) }
        };
        let merit = |learner: &fn(&mut Config)| {
            let mut batch = Batch::default();
            let malformed =
                parser_for(*learner, true).parse(&sample[..end], &mut batch).map_or(0, |it| it.malformed);
            let labelled = batch.events().filter(|event| {
                event.label != Label::None || event.slot_outcomes().any(|outcome| outcome.is_some())
            });
            (labelled.count(), core::cmp::Reverse(malformed))
        };
        // Of equals, the first.
        let best = learners.into_iter().rev().max_by_key(merit)?;
        self.parser = parser_for(best, self.config.skip_malformed);
        Some(())
    }
}

/// A table is searched from its start, so a very long group is searched only when its length has doubled.
pub(crate) fn is_search_due(text: &[u8], searched: usize) -> bool {
    searched < 1 << 20 || searched.ilog2() < text.len().ilog2()
}

//! What kind of log a file is, and flags that suit it.

use alloc::{string::String, vec, vec::Vec};

use fearless_simd::Level;

use super::Settings;
use crate::config::{Config, Namespaces};
use crate::data::{Batch, Label};
use crate::format::Parser;
use crate::format::table::csv::Guess;
use crate::format::{Csv, Format, Reader};
use crate::util::limits::MAX_MODELS;
use crate::util::namespace::NamespaceSet;

/// How to read a bandit's log and learn from it, as far as its start shows.
///
/// ```
/// use leveret_core::{Level, data::Csv, estimate::Detected};
///
/// let log = b"plan;Action;Click;p\npro;red;1;0,5\nfree;blue;0;0,5\n";
/// let detected = Detected::of(log, true, &Csv::default(), Level::baseline());
/// assert_eq!(detected.auto.cb_explore, Some(2));
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Detected {
    /// The format, the flags for input, and a table's roles.
    pub settings: Settings,
    /// The names in a table's header.
    pub columns: Vec<String>,
    /// The recommended policy, for this log's kind of actions.
    pub auto: Config,
    /// A policy that Vowpal Wabbit has too, which crosses the context with the actions.
    pub linear: Config,
}

/// The logged decisions that one way of reading finds.
#[derive(Default)]
struct Found {
    events: usize,
    /// The highest number of an action, if they are numbered.
    actions: Option<u32>,
    shared: NamespaceSet,
    own: NamespaceSet,
}

impl Detected {
    /// How much of a log to show [`Self::of`].
    pub const SAMPLE: usize = 4 << 20;

    /// Never fails: a text that is no log is taken for the format that it is most like, whose reader then says what
    /// is wrong with it. A table's roles are guessed from its header, unless `csv` has some.
    pub fn of(start: &[u8], is_whole: bool, csv: &Csv, level: Level) -> Self {
        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
        let is_json = text.starts_with(b"{");
        let plain = Config { chain_hash: is_json, ..Config::default() };
        let mut settings = Settings::from(Config { dsjson: is_json, ..plain.clone() });
        let mut found = Found::in_text(start, &settings.config, level);
        if is_json && found.events == 0 {
            let json = Config { json: true, ..plain };
            let other = Found::in_text(start, &json, level);
            if other.events > 0 {
                (settings.config, found) = (json, other);
            }
        }
        let mut columns = Vec::new();
        if !is_json
            && found.events == 0
            && let Some(table) = Guess::of(start, is_whole, csv)
        {
            (settings.format, columns) = (Format::Csv(table.csv.into()), table.columns);
            found = Found { actions: table.actions, ..Found::in_table(start, is_whole, &settings, level) };
        }
        let actions = Config { cb_explore: found.actions, ..Config::default() };
        let linear = match found.actions {
            Some(_) => actions.clone(),
            None => Config { cb_explore_adf: true, quadratic: found.crosses(), ..Config::default() },
        };
        Self { settings, columns, auto: Config { auto: true, ..actions }, linear }
    }
}

impl Found {
    fn in_text(start: &[u8], input: &Config, level: Level) -> Self {
        let [listed, numbered] = [None, Some(MAX_MODELS)].map(|cb| {
            let config = Config { cb, cb_adf: cb.is_none(), skip_malformed: true, ..input.clone() };
            let mut batch = Batch::default();
            let parsed = Parser::new(&config, level).parse(start, &mut batch);
            parsed.map_or_else(|_| Self::default(), |_| Self::among(&batch, cb.is_some()))
        });
        // The labelled line of a decision that lists its actions may pass for a numbered one, but only one does.
        if numbered.events > 2 * listed.events { numbered } else { listed }
    }

    fn in_table(start: &[u8], is_whole: bool, settings: &Settings, level: Level) -> Self {
        let config = Config { skip_malformed: true, ..Config::default() };
        let (mut reader, mut batch) =
            (Reader::new(settings.format.clone(), &config, level), Batch::default());
        let parsed = match reader.begin(start, is_whole) {
            Ok(Some(header)) => reader.parse(&start[header..], &mut batch).ok(),
            _ => None,
        };
        parsed.map_or_else(Self::default, |_| Self::among(&batch, false))
    }

    fn among(batch: &Batch, is_numbered: bool) -> Self {
        let mut found = Self::default();
        for event in batch.events() {
            let Label::Outcome(outcome) = event.label else { continue };
            found.events += usize::from(is_numbered || event.actions.len() > 1);
            found.actions = found.actions.max(is_numbered.then_some(outcome.action + 1));
            found.shared = found.shared.union(event.shared.namespaces);
            found.own = found.own.union(event.actions.namespaces());
        }
        found
    }

    /// Where there is no shared row, the context is somewhere among each action's own features.
    fn crosses(&self) -> Vec<Namespaces> {
        let (has_context, is_alone) = (!self.shared.is_empty(), self.own.iter().count() == 1);
        let mut crosses = Vec::new();
        for left in if has_context { self.shared } else { self.own }.iter() {
            let rights = self.own.iter().filter(|right| has_context || is_alone || left < *right);
            crosses.extend(rights.map(|right| Namespaces(vec![left, right])));
        }
        crosses
    }
}

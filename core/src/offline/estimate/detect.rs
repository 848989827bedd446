//! What kind of log a file is, and flags that suit it.

use alloc::{string::String, vec, vec::Vec};

use fearless_simd::Level;

use super::Settings;
use crate::config::{Config, Namespaces};
use crate::data::{Batch, Label};
use crate::format::table::csv::TableGuess;
use crate::format::{Csv, Format, Parser, TextReader};
use crate::learner::Catalogue;
use crate::offline::fields::splitting_fields;
use crate::util::error::Error;
use crate::util::limits::MAX_MODELS;
use crate::util::namespace::NamespaceSet;

/// The bytes of a log that are read with their features' names, which is slow.
const NAMED_BYTES: usize = 1 << 20;

/// How to read a bandit's log and learn from it, as far as its start shows.
///
/// ```
/// use leveret_core::{Level, estimate::Detected, format::Csv};
///
/// let log = b"plan;Action;Click;p\npro;red;1;0,5\nfree;blue;0;0,5\n";
/// let detected = Detected::of(log, true, &Csv::default(), Level::baseline());
/// assert_eq!(detected.linear.to_string(), r"--cb_explore_adf --quadratic \x20A");
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Detected {
    /// The format, the flags for input, and a table's roles.
    pub settings: Settings,
    /// The names in a table's header.
    pub columns: Vec<String>,
    /// The actions that a table names in its first rows, in the order that they come.
    pub actions: Vec<String>,
    /// The fields of the context whose values vary and repeat, so that they suit [`Settings::by`].
    pub fields: Vec<String>,
    /// The recommended policy, for this log's kind of actions.
    pub auto: Config,
    /// A policy that Vowpal Wabbit has too, which crosses the context with the actions.
    pub linear: Config,
}

/// What the logged decisions at the start of a log are like, under one way of reading it.
#[derive(Default)]
struct Survey {
    decisions: usize,
    has_slots: bool,
    /// The highest number of an action, if they are numbered.
    numbered_actions: Option<u32>,
    named_actions: Catalogue,
    context_namespaces: NamespaceSet,
    action_namespaces: NamespaceSet,
}

/// How a log says which actions there were.
#[derive(Clone, Copy, PartialEq)]
enum ActionKind {
    /// Each has a row of features.
    Listed,
    /// They have only numbers.
    Numbered,
    /// Each has a row of features, and a decision fills several slots.
    InSlots,
}

impl Detected {
    /// The number of bytes of a log to show [`Self::of`].
    pub const SAMPLE: usize = 4 << 20;

    /// Examines the `start` of a log, which may be the whole of it. A table's roles are guessed from its header, unless
    /// `csv` has some.
    ///
    /// It never fails: a text that is no log is taken for the format that it is most like, whose reader then says what
    /// is wrong with it.
    pub fn of(start: &[u8], is_whole: bool, csv: &Csv, level: Level) -> Self {
        let is_json = starts_with_json(start);
        let mut settings =
            Settings::from(Config { dsjson: is_json, chain_hash: is_json, ..Config::default() });
        let mut survey = Survey::of_text(start, &settings.config, level);
        let mut columns = Vec::new();

        // Where DSJSON finds no decision, plain JSON may. Where Vowpal Wabbit's text finds none, a table may.
        if survey.decisions == 0 && is_json {
            let json = Config { json: true, chain_hash: true, ..Config::default() };
            let as_json = Survey::of_text(start, &json, level);
            if as_json.decisions > 0 {
                settings.config = json;
                survey = as_json;
            }
        } else if survey.decisions == 0
            && let Some(table) = TableGuess::of(start, is_whole, csv)
        {
            settings.format = Format::Csv(table.csv.into());
            columns = table.columns;
            survey = Survey::of_table(start, is_whole, &settings.format, level);
        }

        let task = Config {
            cb_explore: survey.numbered_actions,
            ccb_explore_adf: survey.has_slots,
            ..Config::default()
        };
        let auto = Config { auto: true, ..task.clone() };
        let linear = match survey.numbered_actions {
            Some(_) => task,
            None => Config { cb_explore_adf: !survey.has_slots, quadratic: survey.crosses(), ..task },
        };
        let actions =
            survey.named_actions.names().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
        let fields = context_fields(start, is_whole, &settings, &auto, level).unwrap_or_default();
        Self { settings, columns, actions, fields, auto, linear }
    }
}

/// Whether one of the first two lines is an object. The first may have been cut, as by `tail -c` or a log's rotation.
fn starts_with_json(start: &[u8]) -> bool {
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
    let second_line = memchr::memchr(b'\n', text).map_or(&[][..], |end| text[end..].trim_ascii_start());
    text.starts_with(b"{") || text.starts_with(b"[{") || second_line.starts_with(b"{\"")
}

/// The fields of the context that can split the log, as the policy `auto` reads its first events.
fn context_fields(
    start: &[u8],
    is_whole: bool,
    settings: &Settings,
    auto: &Config,
    level: Level,
) -> Result<Vec<String>, Error> {
    let &Config { json, dsjson, .. } = &settings.config;
    // Only the names matter, so either order of a date will do.
    let config = Config { json, dsjson, skip_malformed: true, day_first: true, ..auto.clone() };
    let mut reader = TextReader::for_learner(settings.format.clone(), &config, level).keeping_names();
    let rows = &start[reader.begin(start, is_whole)?.unwrap_or(start.len())..];
    let length = match rows.get(..NAMED_BYTES) {
        Some(first) => reader.whole_events(first, 0)?,
        None => rows.len(),
    };
    let mut batch = Batch::default();
    reader.parse(&rows[..length], &mut batch)?;
    Ok(splitting_fields(&batch))
}

impl Survey {
    /// Reads Vowpal Wabbit's text or JSON for each kind of action, and takes the kind that fits.
    fn of_text(start: &[u8], input: &Config, level: Level) -> Self {
        let read_as = |kind: ActionKind| {
            let mut config = Config { skip_malformed: true, ..input.clone() };
            match kind {
                ActionKind::Listed => config.cb_adf = true,
                ActionKind::Numbered => config.cb = Some(MAX_MODELS),
                ActionKind::InSlots => config.ccb_explore_adf = true,
            }
            let mut batch = Batch::default();
            match Parser::new(&config, level).parse(start, &mut batch) {
                Ok(_) => Self::of_batch(&batch, kind),
                Err(_) => Self::default(),
            }
        };
        let listed = read_as(ActionKind::Listed);
        let in_slots = read_as(ActionKind::InSlots);
        if in_slots.decisions > listed.decisions {
            return in_slots;
        }
        let numbered = read_as(ActionKind::Numbered);
        // The labelled line of a decision that lists its actions may pass for a numbered one, but only one does.
        if numbered.decisions > 2 * listed.decisions { numbered } else { listed }
    }

    fn of_table(start: &[u8], is_whole: bool, format: &Format, level: Level) -> Self {
        let config = Config { cb_adf: true, skip_malformed: true, ..Config::default() };
        let mut reader = TextReader::new(format.clone(), &config, level);
        let mut batch = Batch::default();
        if let Ok(Some(header)) = reader.begin(start, is_whole)
            && reader.parse(&start[header..], &mut batch).is_ok()
        {
            return Self::of_batch(&batch, ActionKind::Listed);
        }
        Self::default()
    }

    fn of_batch(batch: &Batch, kind: ActionKind) -> Self {
        let mut survey = Self { has_slots: kind == ActionKind::InSlots, ..Self::default() };
        for event in batch.events() {
            let outcome = match event.label {
                Label::Outcome(outcome) => Some(outcome),
                _ => event.slot_outcomes().next().flatten(),
            };
            let Some(outcome) = outcome else { continue };
            if kind == ActionKind::Numbered {
                survey.decisions += 1;
                survey.numbered_actions = survey.numbered_actions.max(Some(outcome.action + 1));
            } else if event.actions.len() > 1 {
                survey.decisions += 1;
            }
            if event.names_action {
                // The run itself refuses too many.
                let _ = survey.named_actions.add(&event.actions.get(0));
            }
            survey.context_namespaces = survey.context_namespaces.union(event.shared.namespaces);
            survey.action_namespaces = survey.action_namespaces.union(event.actions.namespaces());
        }
        survey
    }

    /// The pairs of namespaces that cross the context with the actions. Where there is no shared row, the context is
    /// somewhere among each action's own features, so those are crossed with each other.
    fn crosses(&self) -> Vec<Namespaces> {
        let has_context = !self.context_namespaces.is_empty();
        let has_one_namespace = self.action_namespaces.iter().count() == 1;
        let lefts = if has_context { self.context_namespaces } else { self.action_namespaces };
        let mut crosses = Vec::new();
        for left in lefts.iter() {
            for right in self.action_namespaces.iter() {
                if has_context || has_one_namespace || left < right {
                    crosses.push(Namespaces(vec![left, right]));
                }
            }
        }
        crosses
    }
}

//! Offline evaluation: what other policies would have earned on a log, and whether that can be trusted.
//!
//! An [`Evaluation`] takes batches, and an [`EvaluationStream`] takes bytes. Both read the log once, in memory that
//! does not grow with it. `docs/evaluation.md` has the methods.

mod candidate;
mod detect;
mod estimators;
mod factorization;
mod feed;
mod findings;
mod log;
mod moments;
mod order;
mod policy;
mod ranker;
mod reading;
mod recognition;
mod replay;
mod reward_model;
mod seen;
mod segments;
mod settings;
mod slots;
mod stream;
mod sums;
mod target;
mod verdict;

use alloc::string::ToString;
use alloc::{format, sync::Arc, vec, vec::Vec};

use fearless_simd::Level;

pub use candidate::Candidate;
pub use detect::Detected;
pub use findings::{Diagnostic, Estimate, Findings, PolicyFindings, PolicyKind, Segment, Verdict};
pub use ranker::Ranker;
pub use settings::Settings;
pub use stream::EvaluationStream;
pub use target::Target;

use super::explain::Sample;
use crate::config::Config;
use crate::data::{ParseStats, Role, TableSchema};
use crate::format::{Format, LabelAdapter, TextReader};
use crate::learner::{Catalogue, Learner};
use crate::util::error::{Error, Fault};
use estimators::z_for;
use log::LogSummary;
use order::DecisionOrder;
use policy::{Ending, TargetPolicy};
use reading::LogReading;
use reward_model::RewardModel;
use segments::Segments;

/// An evaluation under way. Parse the log with its [`Self::reader`], and [`Self::feed`] it each batch in order.
pub struct Evaluation {
    reader: TextReader,
    /// The options under which the log is read.
    config: Config,
    complete_log: bool,
    /// Made when the first events show what the log holds.
    label_adapter: Option<LabelAdapter>,
    /// The candidates, then the two baselines.
    policies: Vec<TargetPolicy>,
    reward_model: RewardModel,
    log: LogSummary,
    /// That of the log's slots, each as an event.
    slot_log: LogSummary,
    segments: Segments,
    /// For each reading, the events on which its models are explained. It is empty unless they are to be.
    samples: Vec<Sample>,
    /// The columns, if the log is a table.
    table: Option<Arc<TableSchema>>,
    input: ParseStats,
    /// The number of events that were left out for having no outcome.
    unlabelled: u64,
    seen: seen::SeenDecisions,
    order: DecisionOrder,
    /// The number of a bandit's last decisions that were left out, since their windows were still open.
    unfinished: usize,
    /// The first is that of the reader's batches, and the others are in their notes. If fields are looked up by name,
    /// those have one more.
    readings: Vec<LogReading>,
    /// The actions that the log has named so far.
    named_actions: Catalogue,
    /// The number of events from one running estimate to the next.
    estimate_interval: u64,
}

impl Evaluation {
    /// Starts an evaluation. It fails if the candidates are not bandits that can all take the same events.
    pub fn new(candidates: Vec<Candidate>, settings: &Settings, level: Level) -> Result<Self, Error> {
        let mut candidates: Vec<_> =
            candidates.into_iter().map(|candidate| candidate.load(level)).collect::<Result<_, _>>()?;
        let mut config = candidate::input_config(&candidates, &settings.config)?;
        settings.check(config.ccb_explore_adf)?;
        if !settings.explores && candidates.iter().any(|candidate| candidate.is_trained) {
            candidate::check_flags_for_models(&settings.config)?;
        }
        for candidate in &mut candidates {
            candidate.adopt_hashing(&config, level)?;
        }
        let table = if let Format::Csv(csv) = &settings.format { Some(csv) } else { None };
        // Otherwise, where no learner is named, the reader finds out what the log is, so that an error can say.
        config.cb_adf |= table.is_some() && config.cb.is_none() && !config.ccb_explore_adf;

        let needs_fields = candidates.iter().any(|candidate| candidate.learner.config().needs_fields());
        let first_schema =
            candidates.iter().find_map(|candidate| candidate.learner.conventions.table.clone());
        let mut readings = Vec::new();
        let mut policies = Vec::new();
        for mut candidate in candidates {
            let learner = &mut candidate.learner;
            let schema =
                learner.conventions.table.clone().or(first_schema.clone()).or(learner.table_schema());
            if let Some(actions) = &settings.actions {
                learner.set_actions(&**actions, table.and_then(|csv| csv.roles.column_of(Role::Action)))?;
            }
            let own = LogReading::new(learner.config(), schema, &config);
            let reading = readings.iter().position(|other| own.is_like(other, &settings.format));
            let number = reading.unwrap_or(readings.len());
            policies.push(match settings.explores {
                true => TargetPolicy::replaying(&candidate, number)?,
                false => TargetPolicy::of_candidate(candidate, number),
            });
            readings.extend(reading.is_none().then_some(own));
        }
        policies.extend(settings.targets.iter().map(TargetPolicy::of_target));
        policies.extend(TargetPolicy::baselines());
        if readings.is_empty() {
            readings.push(LogReading::new(&config, None, &config));
        }
        let reader_of = |reading: &LogReading| reading.reader(settings, needs_fields, level);
        let of_names = settings.fields().next().map(|_| readings[0].reader_of_names(settings, level));
        let reader =
            reader_of(&readings[0]).along_with(readings[1..].iter().map(reader_of).chain(of_names).collect());
        config.cb_adf = config.cb.is_none() && !config.ccb_explore_adf;
        Ok(Self {
            reader,
            config,
            complete_log: settings.complete_log,
            label_adapter: None,
            policies,
            reward_model: RewardModel::new(level),
            log: LogSummary::default(),
            slot_log: LogSummary::default(),
            segments: Segments::new(&settings.by),
            samples: vec![Sample::default(); if settings.explains { readings.len() } else { 0 }],
            table: None,
            input: ParseStats::default(),
            unlabelled: 0,
            seen: Default::default(),
            order: DecisionOrder::default(),
            unfinished: 0,
            readings,
            named_actions: Catalogue::default(),
            estimate_interval: 1,
        })
    }

    /// A reader that reads as the models do.
    pub fn reader(&self) -> TextReader {
        self.reader.clone()
    }

    /// What lets the threads that parse the log take on some of the work.
    pub fn ranker(&self) -> Ranker {
        Ranker::new(self.policies.iter().map(TargetPolicy::stateless_model))
    }

    /// The number of events with an outcome so far.
    pub fn events(&self) -> u64 {
        self.log.events
    }

    /// The progressive candidates in their order, as the log so far has taught them.
    pub fn learners(&self) -> impl Iterator<Item = &Learner> {
        self.policies.iter().filter_map(TargetPolicy::progressive_learner)
    }

    /// Judges the policies. It fails if no event had an outcome.
    pub fn finish(mut self) -> Result<Findings, Error> {
        self.end_log()?;
        if self.log.events == 0 && self.unlabelled > 0 {
            return Err(Fault::Empty("no decision has a reward; `leveret join` adds them").into());
        }
        if self.log.events == 0 {
            return Err(self.reader.no_event_fault(&self.input).into());
        }
        if !self.log.events.is_multiple_of(self.estimate_interval) {
            self.record_estimates();
        }
        let diagnostics = self.log.diagnostics(self.complete_log);
        let mut warnings: Vec<_> = diagnostics.iter().map(ToString::to_string).collect();
        let division = self.segments.finish()?;
        let candidates = self.policies.iter().filter(|policy| policy.kind().is_candidate()).count();
        let slots = self.policies[0].slots.0.len();
        let ending = Ending {
            log: &self.log,
            slot_log: &self.slot_log,
            readings: &self.readings,
            diagnostics: &diagnostics,
            division: &division,
            z: z_for(candidates),
            segment_z: z_for(candidates * (division.count() + slots)),
        };
        let mut policies = Vec::new();
        for policy in &self.policies {
            let explanation = match (self.samples.get(policy.reading), policy.learner(), policy.kind()) {
                (Some(sample), Some(model), _) => Some(sample.explain(model)?),
                (Some(sample), _, PolicyKind::Logging) => {
                    Some(sample.explain_logged(self.config.cb.is_some())?)
                }
                _ => None,
            };
            policies.push(PolicyFindings { explanation, ..policy.finish(&ending, &mut warnings) });
        }
        if self.unlabelled > 0 {
            warnings.push(format!(
                "events without a reward were left out: {}; if they earned nothing, the estimates are too high",
                self.unlabelled
            ));
        }
        if self.seen.repeats > 0 {
            warnings.push(format!("lines that repeat a decision were left out: {}", self.seen.repeats));
        }
        if self.unfinished > 0 {
            let cause = "the bandit had not yet logged the silences around them";
            warnings.push(format!(
                "the last {} rewarded decisions were left out, since {cause}",
                self.unfinished
            ));
        }
        if let Some(first) = &self.input.first_malformed {
            let count = self.input.malformed;
            warnings.push(format!("malformed events skipped: {count}; the first is on {first}"));
        }
        Ok(Findings { best: verdict::rank(&mut policies), policies, warnings, events: self.log.events })
    }
}

//! Offline evaluation: what other policies would have earned on a log, and whether that can be trusted.
//!
//! An [`Evaluation`] takes batches, and an [`EvaluationStream`] takes bytes. Both read the log once, in memory that
//! does not grow with it. `docs/evaluation.md` has the methods.

mod candidate;
mod detect;
mod estimators;
mod findings;
mod log;
mod moments;
mod policy;
mod reading;
mod recognition;
mod reward_model;
mod seen;
mod stream;
mod verdict;

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use fearless_simd::Level;

pub use candidate::Candidate;
pub use detect::Detected;
pub use findings::{Diagnostic, Estimate, Findings, PolicyFindings, PolicyKind, Verdict};
pub use stream::EvaluationStream;

use crate::config::Config;
use crate::data::{Batch, Event, Label, ParseStats, Role, Shape, SourceInfo};
use crate::format::{Format, LabelAdapter, TextReader};
use crate::learner::{Catalogue, Learner};
use crate::util::error::{Error, Fault};
use log::LogSummary;
use policy::TargetPolicy;
use reading::LogReading;
use reward_model::RewardModel;

/// When a policy has this many running estimates, every other one is dropped.
const MAX_RUNNING_ESTIMATES: usize = 128;

/// How to read a log.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The flags for input, such as `--dsjson` and `--skip_malformed`. With no candidate, a log of numbered actions
    /// also needs its `--cb N`.
    pub config: Config,
    /// What the log is written in.
    pub format: Format,
    /// Whether to trust a log in which every reward is above 0, because no decision was left out for having none.
    pub complete_log: bool,
    /// A CSV table with the features of the actions that the log names. See [`Learner::set_actions`].
    pub actions: Option<Vec<u8>>,
}

impl Settings {
    /// The flags of `config` that say how to learn, without those that say how to read.
    #[doc(hidden)]
    pub fn learner_flags(config: &Config) -> String {
        let learning = Config {
            json: false,
            dsjson: false,
            skip_malformed: false,
            chain_hash: false,
            hash: None,
            hash_seed: None,
            ..config.clone()
        };
        learning.to_string()
    }
}

impl From<Config> for Settings {
    fn from(config: Config) -> Self {
        Self { config, ..Self::default() }
    }
}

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
    input: ParseStats,
    /// The number of events that were left out for having no outcome.
    unlabelled: u64,
    seen: seen::SeenDecisions,
    /// The first is that of the reader's batches, and the others are in their notes.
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
        for candidate in &mut candidates {
            candidate.adopt_hashing(&config, level)?;
        }
        let table = if let Format::Csv(csv) = &settings.format { Some(csv) } else { None };
        // Otherwise, where no learner is named, the reader finds out what the log is, so that an error can say.
        config.cb_adf |= table.is_some() && config.cb.is_none();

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
                learner.set_actions(actions, table.and_then(|csv| csv.roles.column_of(Role::Action)))?;
            }
            let own = LogReading::new(learner.config(), schema, &config);
            let reading = readings.iter().position(|other| own.is_like(other, &settings.format));
            policies.push(TargetPolicy::of_candidate(candidate, reading.unwrap_or(readings.len())));
            readings.extend(reading.is_none().then_some(own));
        }
        policies.extend(TargetPolicy::baselines());
        if readings.is_empty() {
            readings.push(LogReading::new(&config, None, &config));
        }
        let reader_of = |reading: &LogReading| reading.reader(settings, needs_fields, level);
        let reader = reader_of(&readings[0]).along_with(readings[1..].iter().map(reader_of).collect());
        config.cb_adf = config.cb.is_none();
        Ok(Self {
            reader,
            config,
            complete_log: settings.complete_log,
            label_adapter: None,
            policies,
            reward_model: RewardModel::new(level)?,
            log: LogSummary::default(),
            input: ParseStats::default(),
            unlabelled: 0,
            seen: Default::default(),
            readings,
            named_actions: Catalogue::default(),
            estimate_interval: 1,
        })
    }

    /// A reader that reads as the models do.
    pub fn reader(&self) -> TextReader {
        self.reader.clone()
    }

    /// Takes the next batch of the log, with what its reader said of it. Errors count lines from the batch's start.
    pub fn feed(
        &mut self,
        batch: &mut Batch,
        source: SourceInfo,
        mut parsed: ParseStats,
    ) -> Result<(), Error> {
        let mut others = core::mem::take(&mut batch.notes.other_readings);
        let logged_decisions = core::mem::take(&mut batch.notes.logged_decisions);
        let mut logged_decisions = logged_decisions.iter().peekable();
        if !batch.is_empty() {
            let adapter = match &mut self.label_adapter {
                Some(adapter) => adapter,
                None => {
                    let adapter = label_adapter_for(source, &self.config, others.is_empty(), &self.policies)?;
                    self.label_adapter.insert(adapter)
                }
            };
            adapter.keeps_fields = self.reader.keeps_fields();
            adapter.apply(batch, &mut parsed)?;
        }
        others.iter_mut().for_each(Batch::drop_zeros);
        for policy in &mut self.policies {
            policy
                .look_at(policy.reading.checked_sub(1).and_then(|other| others.get(other)).unwrap_or(batch));
        }
        let mut others: Vec<_> = others.iter().map(|other| other.events().peekable()).collect();
        let mut readings = Vec::new();
        for event in batch.events() {
            while logged_decisions.next_if(|(line, _)| *line < event.line).is_some() {}
            let id = logged_decisions.next_if(|(line, _)| *line == event.line);
            if id.is_some_and(|(_, id)| event.label != Label::None && self.seen.is_repeat(*id)) {
                continue;
            }
            readings.clear();
            readings.push(event);
            // Under `--skip_malformed`, one reading may lack an event that another has.
            for other in &mut others {
                while other.next_if(|other| other.line < event.line).is_some() {}
                let same = other
                    .next_if(|other| other.line == event.line && other.actions.len() == event.actions.len());
                readings.extend(same.map(|same| Event { label: event.label, weight: event.weight, ..same }));
            }
            let added = if readings.len() > others.len() {
                self.add_event(&readings)
            } else {
                Err(Fault::Structure("not every model can read the event").at(event.line))
            };
            if let Err(error) = added {
                parsed.skip(error, self.config.skip_malformed)?;
            }
        }
        self.input.append(parsed);
        Ok(())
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
        let mut policies = Vec::new();
        for policy in self.policies {
            policies.push(policy.finish(&self.log, &self.readings, &diagnostics, &mut warnings));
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
        if let Some(first) = &self.input.first_malformed {
            let count = self.input.malformed;
            warnings.push(format!("malformed events skipped: {count}; the first is on {first}"));
        }
        Ok(Findings { policies, warnings, events: self.log.events })
    }

    /// Adds an event, given each reading of it. A `.lvd` file has only one.
    fn add_event(&mut self, readings: &[Event]) -> Result<(), Error> {
        let read_as = |reading: usize| readings.get(reading).unwrap_or(&readings[0]);
        let logged = &readings[0];
        if logged.label == Label::SaveRequest {
            return Ok(());
        }
        if logged.label == Label::None {
            self.unlabelled += 1;
            return Ok(());
        }
        if self.policies.iter().any(|policy| policy.kind() == PolicyKind::Trained) {
            for (number, reading) in self.readings.iter_mut().enumerate() {
                let Some(hashes) = reading.run.hashes(read_as(number)) else { continue };
                for (repeats, hash) in reading.repeats.iter_mut().zip(hashes) {
                    repeats.add(hash);
                }
                for policy in self.policies.iter_mut().filter(|policy| policy.reading == number) {
                    policy.look_up_in_sketch(hashes, self.input.lines + logged.line);
                }
            }
        }
        if logged.weight == 0.0 {
            return Ok(());
        }
        // All that can fail comes first, so that an event that is skipped counts for no policy.
        let is_new_action = self.named_actions.add_named(logged)?;
        for policy in &mut self.policies {
            policy.predict(read_as(policy.reading))?;
        }
        let mut decision = None;
        let event = self.named_actions.resolve(logged, &mut decision);
        let Label::Outcome(outcome) = event.label else { return Ok(()) };
        let predicted_rewards = self.reward_model.predict_then_learn(event, self.config.cb, outcome)?;
        for policy in &mut self.policies {
            policy.observe(event, outcome, is_new_action, predicted_rewards);
        }
        self.log.add(outcome, event.offered(predicted_rewards.len() as u32).len());
        if self.log.events.is_multiple_of(self.estimate_interval) {
            self.record_estimates();
        }
        Ok(())
    }

    fn record_estimates(&mut self) {
        for policy in &mut self.policies {
            policy.record_estimate(&self.log);
        }
        if self.log.events == self.estimate_interval * MAX_RUNNING_ESTIMATES as u64 {
            self.estimate_interval *= 2;
            for policy in &mut self.policies {
                policy.running_estimates.retain(|(events, _)| events.is_multiple_of(self.estimate_interval));
            }
        }
    }
}

/// Fails unless the source is a log of single decisions. If it `is_only_reading`, it must suit all the `policies`.
fn label_adapter_for(
    source: SourceInfo,
    config: &Config,
    is_only_reading: bool,
    policies: &[TargetPolicy],
) -> Result<LabelAdapter, Fault> {
    match source.shape {
        Shape::Decisions | Shape::Numbered | Shape::Named => {
            for learner in policies.iter().filter_map(TargetPolicy::learner).filter(|_| is_only_reading) {
                LabelAdapter::new(source, learner.config())?;
            }
            LabelAdapter::new(
                SourceInfo { hasher: None, chain_hash: None, is_inferred: false, affixes: 0, ..source },
                config,
            )
        }
        Shape::Slots | Shape::Slates => {
            Err(Fault::Structure("the log has slots, and only single decisions can be evaluated"))
        }
        Shape::Examples | Shape::Groups => Err(Fault::Structure(
            "this is not a log of actions, rewards and probabilities; a table needs flags such as --reward, and JSON needs --dsjson or --json",
        )),
    }
}

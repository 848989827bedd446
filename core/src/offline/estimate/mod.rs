//! Offline evaluation: what other policies would have earned on a log, and whether that can be trusted.
//!
//! An [`Evaluation`] takes batches, and an [`EvaluationStream`] takes bytes. Both read the log once, in memory that
//! does not grow with it. `docs/evaluation.md` has the methods.

mod candidate;
mod detect;
mod estimators;
mod factorization;
mod findings;
mod log;
mod moments;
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
use crate::data::{Batch, Event, Label, Outcome, ParseStats, Ranked, Role, Shape, SourceInfo, TableSchema};
use crate::format::{Format, LabelAdapter, TextReader};
use crate::learner::{Catalogue, Learner};
use crate::util::error::{Error, Fault};
use estimators::z_for;
use log::LogSummary;
use policy::{Ending, TargetPolicy};
use reading::LogReading;
use reward_model::RewardModel;
use segments::Segments;
use target::Naming;

/// When a policy has this many running estimates, every other one is dropped.
const MAX_RUNNING_ESTIMATES: usize = 128;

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
                    self.table.clone_from(&batch.notes.table);
                    let is_only_reading = others.is_empty() || self.readings.len() == 1;
                    let adapter = label_adapter_for(source, &self.config, is_only_reading, &self.policies)?;
                    self.label_adapter.insert(adapter)
                }
            };
            adapter.keeps_fields = self.reader.keeps_fields();
            adapter.apply(batch, &mut parsed)?;
        }
        self.log.relabelled += batch.notes.relabelled;
        others.iter_mut().take(self.readings.len() - 1).for_each(Batch::drop_zeros);
        for (reading, sample) in self.samples.iter_mut().enumerate() {
            sample.add(reading.checked_sub(1).and_then(|other| others.get(other)).unwrap_or(batch));
        }
        for policy in &mut self.policies {
            policy
                .look_at(policy.reading.checked_sub(1).and_then(|other| others.get(other)).unwrap_or(batch));
        }
        let mut others: Vec<_> = others.iter().map(|other| other.events().peekable()).collect();
        let mut readings = Vec::new();
        for (index, event) in batch.events().enumerate() {
            while logged_decisions.next_if(|(line, _)| *line < event.line).is_some() {}
            let id = logged_decisions.next_if(|(line, _)| *line == event.line);
            if id.is_some_and(|(_, id)| has_outcome(&event) && self.seen.is_repeat(*id)) {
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
                self.add_event(&readings, |policy| batch.notes.rankings.get(policy)?.get(index))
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
        if let Some(first) = &self.input.first_malformed {
            let count = self.input.malformed;
            warnings.push(format!("malformed events skipped: {count}; the first is on {first}"));
        }
        Ok(Findings { best: verdict::rank(&mut policies), policies, warnings, events: self.log.events })
    }

    /// Adds an event, given each reading of it. A `.lvd` file has only one. `ranking_of` gives the ranking that was made
    /// ahead for the policy at a position, if any.
    fn add_event<'a>(
        &mut self,
        readings: &[Event],
        ranking_of: impl Fn(usize) -> Option<&'a [Ranked]>,
    ) -> Result<(), Error> {
        let read_as = |reading: usize| readings.get(reading).unwrap_or(&readings[0]);
        let logged = &readings[0];
        if logged.label == Label::SaveRequest {
            return Ok(());
        }
        if !has_outcome(logged) {
            self.unlabelled += 1;
            return Ok(());
        }
        if matches!(logged.label, Label::Outcome(outcome) if !outcome.has_probability()) {
            return Err(Fault::NoProbability.at(logged.line));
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
        let with_names = read_as(self.readings.len());
        if let Label::Outcome(outcome) = logged.label {
            let naming =
                Naming { numbered: self.config.cb, named: &self.named_actions, table: self.table.as_deref() };
            self.policies
                .iter_mut()
                .try_for_each(|policy| policy.read_answer(with_names, outcome, naming))?;
        }
        for (position, policy) in self.policies.iter_mut().enumerate() {
            policy.predict(read_as(policy.reading), is_new_action, ranking_of(position))?;
        }
        let mut decision = None;
        let event = self.named_actions.resolve(logged, &mut decision);
        if let Label::Outcome(outcome) = event.label {
            let predicted_rewards = self
                .reward_model
                .predict_then_learn(event, self.config.cb, outcome)
                .map_err(|fault| fault.at(event.line))?;
            self.segments.add(with_names);
            for policy in &mut self.policies {
                policy.observe(event, outcome, is_new_action, predicted_rewards, &self.segments.latest);
            }
            self.log.add(outcome, event.offered(predicted_rewards.len() as u32).len());
        } else if has_outcome(event) {
            self.segments.add(with_names);
            for policy in &mut self.policies {
                policy.observe_slots(event, &self.segments.latest);
            }
            let outcomes: Vec<Outcome> = slots::outcomes(event).collect();
            self.log.add_page(&outcomes, event.actions.len(), &mut self.slot_log);
        } else {
            return Ok(());
        }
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

fn has_outcome(event: &Event) -> bool {
    event.label != Label::None || slots::outcomes(event).next().is_some()
}

/// Fails unless the source is a log of decisions. If it `is_only_reading`, it must suit all the `policies`.
fn label_adapter_for(
    source: SourceInfo,
    config: &Config,
    is_only_reading: bool,
    policies: &[TargetPolicy],
) -> Result<LabelAdapter, Fault> {
    let unhashed = SourceInfo { hasher: None, chain_hash: None, is_inferred: false, affixes: 0, ..source };
    match source.shape {
        Shape::Decisions | Shape::Numbered | Shape::Named => {
            for learner in policies.iter().filter_map(TargetPolicy::learner).filter(|_| is_only_reading) {
                LabelAdapter::new(source, learner.config())?;
            }
            LabelAdapter::new(unhashed, config)
        }
        Shape::Slots
            if config.ccb_explore_adf || policies.iter().all(|policy| !policy.kind().is_candidate()) =>
        {
            LabelAdapter::new(unhashed, &Config { ccb_explore_adf: true, cb_adf: false, ..config.clone() })
        }
        Shape::Slots => Err(Fault::Structure("the log has slots; add --ccb_explore_adf")),
        Shape::Slates => {
            Err(Fault::Structure("the log has slates, and only a reward for each slot can be evaluated"))
        }
        Shape::Examples | Shape::Groups => Err(Fault::Structure(
            "this is not a log of actions, rewards and probabilities; a table needs flags such as --reward, and JSON needs --dsjson or --json",
        )),
    }
}

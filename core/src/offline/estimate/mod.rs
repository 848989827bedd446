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
mod recognition;
mod reward_model;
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
use crate::data::{Batch, Event, Label, ParseStats, Shape, SourceInfo};
use crate::format::{Format, LabelAdapter, TextReader};
use crate::learner::Learner;
use crate::learner::sketch::{KINDS, Run};
use crate::util::error::{Error, Fault};
use log::LogSummary;
use policy::TargetPolicy;
use recognition::RepeatCounter;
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
    /// Hashes the events as a model's sketch does.
    run: Run,
    repeats: [RepeatCounter; KINDS],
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
        let needs_fields = candidates.iter().any(|candidate| candidate.learner.config().needs_fields());
        // Where no learner is named, the reader finds out what the log is, so that an error can say.
        let reader = TextReader::new(settings.format.clone(), &config, level).keeping_fields(needs_fields);
        config.cb_adf = config.cb.is_none();
        Ok(Self {
            reader,
            config,
            complete_log: settings.complete_log,
            label_adapter: None,
            policies: candidates
                .into_iter()
                .map(TargetPolicy::from)
                .chain(TargetPolicy::baselines())
                .collect(),
            reward_model: RewardModel::new(level)?,
            log: LogSummary::default(),
            input: ParseStats::default(),
            unlabelled: 0,
            run: Run::default(),
            repeats: Default::default(),
            estimate_interval: 1,
        })
    }

    /// A reader that hashes as the models do.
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
        if !batch.is_empty() {
            let adapter = match &mut self.label_adapter {
                Some(adapter) => adapter,
                None => self.label_adapter.insert(label_adapter_for(source, &self.config)?),
            };
            adapter.keeps_fields = self.reader.keeps_fields();
            adapter.apply(batch, &mut parsed)?;
        }
        for event in batch.events() {
            if let Err(error) = self.add_event(&event) {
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

    /// The progressive candidates in their order, as the log so far has taught them. `None` stands for one that cannot
    /// be used elsewhere: `--auto`, if a saved model had JSON read without `--chain_hash`.
    pub fn learners(&self) -> impl Iterator<Item = Option<&Learner>> {
        let learners = self.policies.iter().filter_map(TargetPolicy::progressive_learner);
        learners.map(|learner| candidate::hashes_alike(learner.config(), &self.config).then_some(learner))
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
            policies.push(policy.finish(&self.log, &self.repeats, &diagnostics, &mut warnings));
        }
        if self.unlabelled > 0 {
            warnings.push(format!(
                "events without a reward were left out: {}; if they earned nothing, the estimates are too high",
                self.unlabelled
            ));
        }
        if let Some(first) = &self.input.first_malformed {
            let count = self.input.malformed;
            warnings.push(format!("malformed events skipped: {count}; the first is on {first}"));
        }
        Ok(Findings { policies, warnings, events: self.log.events })
    }

    fn add_event(&mut self, event: &Event) -> Result<(), Error> {
        let Label::Outcome(outcome) = event.label else {
            self.unlabelled += 1;
            return Ok(());
        };
        if self.policies.iter().any(|policy| policy.kind() == PolicyKind::Trained) {
            self.look_up_in_sketches(event);
        }
        if event.weight == 0.0 {
            return Ok(());
        }
        // All that can fail comes first, so that an event that is skipped counts for no policy.
        for policy in &mut self.policies {
            policy.predict(event)?;
        }
        let predicted_rewards = self.reward_model.predict_then_learn(event, self.config.cb, outcome)?;
        for policy in &mut self.policies {
            policy.observe(event.weight, outcome, predicted_rewards);
        }
        self.log.add(outcome, predicted_rewards.len());
        if self.log.events.is_multiple_of(self.estimate_interval) {
            self.record_estimates();
        }
        Ok(())
    }

    fn look_up_in_sketches(&mut self, event: &Event) {
        let Some(hashes) = self.run.hashes(event) else { return };
        for (repeats, hash) in self.repeats.iter_mut().zip(hashes) {
            repeats.add(hash);
        }
        for policy in &mut self.policies {
            policy.look_up_in_sketch(hashes, self.input.lines + event.line);
        }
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

/// Fails unless the source is a log of single decisions.
fn label_adapter_for(source: SourceInfo, config: &Config) -> Result<LabelAdapter, Fault> {
    match source.shape {
        Shape::Decisions | Shape::Numbered => LabelAdapter::new(source, config),
        Shape::Slots | Shape::Slates => {
            Err(Fault::Structure("the log has slots, and only single decisions can be evaluated"))
        }
        Shape::Examples | Shape::Groups => Err(Fault::Structure(
            "this is not a log of actions, rewards and probabilities; a table needs flags such as --reward, and JSON needs --dsjson or --json",
        )),
    }
}

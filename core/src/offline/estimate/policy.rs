//! One policy's pass over the log.

use alloc::string::{String, ToString};
use alloc::{boxed::Box, format, sync::Arc, vec::Vec};

use super::candidate::LoadedCandidate;
use super::estimators::{Estimators, Z_95};
use super::findings::{Diagnostic, PolicyFindings, PolicyKind, Verdict};
use super::log::{LogSummary, reward_of};
use super::moments::Observation;
use super::reading::LogReading;
use super::recognition::SketchHits;
use super::replay::Replay;
use super::segments::{Division, judge_slots};
use super::slots::{self, Filling};
use super::sums::{Observed, Parts, Sums};
use super::target::{Answer, Naming, Target};
use super::verdict::{judge, judge_replay};
use crate::data::{Batch, Event, Outcome, Ranked, Row};
use crate::learner::sketch::KINDS;
use crate::learner::{Catalogue, Inspector, Learner, PredictState, Prediction, Scratch};
use crate::util::error::{Error, Fault};

const KNOWS_NO_FEATURE: &str = "it scores all actions alike, so it knows none of the log's features; if it learned from objects or text and the log is JSON, add --chain_hash";
const HAS_NO_SKETCH: &str =
    "the model has no record of what it learned from, so make sure that it was not this log";

/// A policy whose reward is being estimated, with all that it has gathered of the log.
pub(super) struct TargetPolicy {
    name: String,
    chooser: Chooser,
    /// The number of its [`LogReading`].
    pub reading: usize,
    /// The actions that the log has named so far, with the features that its learner has for them.
    named_actions: Catalogue,
    /// It holds the prediction for the latest event.
    scratch: Scratch,
    sums: Sums,
    /// For each field by which the log is split, the sums of its values.
    segments: Vec<Parts>,
    pub slots: Parts,
    /// The slots of the latest event.
    latest_slots: Vec<Observed>,
    /// The number of events in which it did not score all actions alike.
    events_with_preference: u64,
    /// Points of the log: a number of events, and the doubly robust estimate from those.
    pub running_estimates: Vec<(u64, f64)>,
}

/// What is known of the whole log once it has ended.
pub(super) struct Ending<'a> {
    pub log: &'a LogSummary,
    /// That of its slots, each as an event.
    pub slot_log: &'a LogSummary,
    pub readings: &'a [LogReading],
    pub diagnostics: &'a [Diagnostic],
    pub division: &'a Division,
    /// The standard errors that a candidate's gain must have for a verdict, and a segment's.
    pub z: f64,
    pub segment_z: f64,
}

/// What gives a policy's probabilities. There is a variant for each [`PolicyKind`].
enum Chooser {
    Trained {
        learner: Arc<Learner>,
        /// It stands in for the learner's own, since other threads share that.
        inspector: Box<Inspector>,
        state: PredictState,
        hits: SketchHits,
    },
    Progressive(Box<Learner>),
    Replayed(Box<Replay>),
    /// It has the answer for the latest event.
    Target(Target, Answer),
    Logging,
    Uniform,
}

impl Chooser {
    fn learner(&self) -> Option<&Learner> {
        match self {
            Self::Trained { learner, .. } => Some(learner),
            Self::Progressive(learner) => Some(learner),
            Self::Replayed(replay) => Some(replay.learner()),
            Self::Target(..) | Self::Logging | Self::Uniform => None,
        }
    }
}

impl TargetPolicy {
    pub fn of_candidate(
        LoadedCandidate { name, mut learner, is_trained }: LoadedCandidate,
        reading: usize,
    ) -> Self {
        learner.config.testonly = is_trained;
        let state = learner.predict_state();
        let chooser = if is_trained {
            let inspector = learner.inspector.clone().into();
            Chooser::Trained {
                hits: SketchHits::new(learner.sketch()),
                learner: learner.into(),
                inspector,
                state,
            }
        } else {
            Chooser::Progressive(learner)
        };
        Self { reading, ..Self::new(name, chooser) }
    }

    /// A candidate as it would have done live.
    pub fn replaying(candidate: &LoadedCandidate, reading: usize) -> Result<Self, Error> {
        let replay = Replay::new(|| candidate.copy())?;
        Ok(Self { reading, ..Self::new(candidate.name.clone(), Chooser::Replayed(replay.into())) })
    }

    pub fn of_target(target: &Target) -> Self {
        Self::new(target.field().into(), Chooser::Target(target.clone(), Answer::Action(None)))
    }

    /// The two policies that every evaluation reports.
    pub fn baselines() -> [Self; 2] {
        [Self::new("logging".into(), Chooser::Logging), Self::new("uniform".into(), Chooser::Uniform)]
    }

    fn new(name: String, chooser: Chooser) -> Self {
        Self {
            name,
            chooser,
            reading: 0,
            named_actions: Catalogue::default(),
            scratch: Scratch::default(),
            sums: Sums::default(),
            segments: Vec::new(),
            slots: Parts::default(),
            latest_slots: Vec::new(),
            events_with_preference: 0,
            running_estimates: Vec::new(),
        }
    }

    pub fn kind(&self) -> PolicyKind {
        match self.chooser {
            Chooser::Trained { .. } => PolicyKind::Trained,
            Chooser::Progressive(_) => PolicyKind::Progressive,
            Chooser::Replayed(_) => PolicyKind::Replayed,
            Chooser::Target(..) => PolicyKind::Target,
            Chooser::Logging => PolicyKind::Logging,
            Chooser::Uniform => PolicyKind::Uniform,
        }
    }

    pub fn learner(&self) -> Option<&Learner> {
        self.chooser.learner()
    }

    /// Its model, if that ranks each event of the first reading whatever came before.
    pub fn stateless_model(&self) -> Option<Arc<Learner>> {
        let Chooser::Trained { learner, .. } = &self.chooser else { return None };
        (self.reading == 0 && !learner.samples()).then(|| Arc::clone(learner))
    }

    /// See [`Learner::look_at`].
    pub fn look_at(&mut self, batch: &Batch) {
        match &mut self.chooser {
            Chooser::Trained { learner, inspector, .. } => inspector.look_at(learner, batch),
            Chooser::Progressive(learner) => learner.look_at(batch),
            Chooser::Replayed(replay) => replay.learners().for_each(|learner| learner.look_at(batch)),
            _ => {}
        }
    }

    /// The policy's learner, if that learns from the log.
    pub fn progressive_learner(&self) -> Option<&Learner> {
        match &self.chooser {
            Chooser::Progressive(learner) => Some(learner),
            _ => None,
        }
    }

    /// Reads a target's answer in an event that has its features' names.
    pub fn read_answer(&mut self, event: &Event, outcome: Outcome, naming: Naming) -> Result<(), Error> {
        if let Chooser::Target(target, answer) = &mut self.chooser {
            *answer = target.answer(event, outcome, naming).map_err(|fault| fault.at(event.line))?;
        }
        Ok(())
    }

    /// Works out the policy's probabilities for an event, without regard to its outcome. A policy that learns then does.
    ///
    /// An action that `is_new` is on offer only because it was logged, so no model is taken to have chosen it. `ranking` is
    /// the one that a [`Ranker`](super::Ranker) has made, if any.
    pub fn predict(&mut self, logged: &Event, is_new: bool, ranking: Option<&[Ranked]>) -> Result<(), Error> {
        if let Some(ranking) = ranking {
            self.scratch.set_ranking(ranking);
            return Ok(());
        }
        if logged.names_action {
            self.offer(&logged.actions.get(0)).map_err(|fault| fault.at(logged.line))?;
        }
        let mut decision = None;
        let event = self.named_actions.resolve(logged, &mut decision);
        match &mut self.chooser {
            Chooser::Trained { learner, state, .. } => {
                learner.predict(event, state, &mut self.scratch)?;
            }
            // Learning fills the slots as they were logged, so the policy's own page is drawn apart.
            Chooser::Progressive(learner) if !event.slots.rows.is_empty() => {
                let mut state = learner.state.split_off(event);
                learner.predict(event, &mut state, &mut self.scratch)?;
                let page = self.scratch.prediction().clone();
                learner.learn_unsketched(event, &mut self.scratch)?;
                self.scratch.set_prediction(page);
            }
            Chooser::Progressive(learner) => {
                learner.learn_unsketched(event, &mut self.scratch)?;
                learner.sketch.add(logged);
            }
            Chooser::Replayed(replay) if !is_new => replay.add(event)?,
            _ => {}
        }
        Ok(())
    }

    /// Adds the event that was last predicted to the sums. `predicted_rewards` has one for each of its actions, and
    /// `segments` its value of each field. For `is_new`, see [`Self::predict`].
    pub fn observe(
        &mut self,
        event: &Event,
        outcome: Outcome,
        is_new: bool,
        predicted_rewards: &[f64],
        segments: &[usize],
    ) {
        let propensity = f64::from(outcome.probability);
        let reward = reward_of(outcome);
        let ranking = self.scratch.prediction().ranking();
        let is_new = is_new && self.kind() != PolicyKind::Target;
        let mut observation = Observation::new(event.weight, reward, 0.0);
        let mut add_action = |action: u32, probability: f64| {
            let predicted = predicted_rewards[action as usize];
            observation.policy_prediction += probability * predicted;
            observation.max_probability = observation.max_probability.max(probability);
            if action == outcome.action && !is_new {
                observation.importance_weight = probability / propensity;
                observation.weighted_reward = observation.importance_weight * reward;
                observation.weighted_prediction = observation.importance_weight * predicted;
            }
        };
        match self.chooser {
            // The logged rewards are the logging policy's own, so it needs no reward model. A replay is compared with them.
            Chooser::Logging | Chooser::Replayed(_) => {
                observation = Observation::new(event.weight, reward, 1.0)
            }
            Chooser::Uniform => {
                let offered = event.offered(predicted_rewards.len() as u32);
                let probability = 1.0 / offered.len() as f64;
                offered.for_each(|action| add_action(action, probability));
            }
            Chooser::Trained { .. } | Chooser::Progressive(_) => {
                ranking.iter().for_each(|ranked| add_action(ranked.action, ranked.probability.into()));
            }
            Chooser::Target(_, Answer::Action(action)) => {
                action.into_iter().for_each(|action| add_action(action, 1.0))
            }
            // Its probabilities for the other actions are unknown, so the reward model cannot help.
            Chooser::Target(_, Answer::Probability(probability)) => {
                observation = Observation {
                    max_probability: 1.0,
                    ..Observation::new(event.weight, reward, probability / propensity)
                };
            }
        }
        self.add(&observation.into(), segments);
    }

    /// [`Self::observe`] for an event that has slots.
    pub fn observe_slots(&mut self, event: &Event, segments: &[usize]) {
        let filling = match (&self.chooser, self.scratch.prediction()) {
            (Chooser::Uniform, _) => Filling::Uniform,
            (_, Prediction::Slots(rankings)) => Filling::Drawn(rankings),
            _ => Filling::AsLogged,
        };
        let page = slots::observe(event, filling, &mut self.latest_slots);
        for (slot, observed) in self.latest_slots.iter().enumerate() {
            self.slots.add(slot, observed);
        }
        self.add(&page, segments);
    }

    /// Looks for the `hashes` of the event on `line` in the sketch of a trained model.
    pub fn look_up_in_sketch(&mut self, hashes: [u64; KINDS], line: u64) {
        if let Chooser::Trained { learner, hits, .. } = &mut self.chooser {
            hits.add(learner.sketch(), hashes, line);
        }
    }

    /// Adds a point to [`Self::running_estimates`].
    pub fn record_estimate(&mut self, log: &LogSummary) {
        let estimate = match &self.chooser {
            Chooser::Replayed(replay) => replay.reward(log, Z_95, 0.0),
            _ => Estimators::new(self.sums.best(log), log).doubly_robust(),
        };
        self.running_estimates.push((log.events, estimate.value));
    }

    /// Judges the policy. What concerns it alone, and not the whole log, is added to `warnings` under its name.
    pub fn finish(&self, ending: &Ending, warnings: &mut Vec<String>) -> PolicyFindings {
        let &Ending { log, slot_log, readings, diagnostics: log_diagnostics, division, z, segment_z } =
            ending;
        let mut diagnostics = log_diagnostics.to_vec();
        if let Chooser::Trained { learner, hits, .. } = &self.chooser {
            diagnostics.extend(hits.diagnostic(learner.sketch(), &readings[self.reading].repeats));
        }
        let is_trusted = diagnostics.is_empty();
        let name = self.name.clone();
        let moments = self.sums.best(log);
        let mut findings = match &self.chooser {
            Chooser::Replayed(replay) => judge_replay(name, replay, moments, log, diagnostics, z),
            Chooser::Logging | Chooser::Uniform => judge(name, self.kind(), moments, log, diagnostics, Z_95),
            _ => {
                let mut segments = division.judge(&self.segments, log, segment_z);
                segments.extend(judge_slots(&self.slots, slot_log, segment_z));
                for segment in segments.iter_mut().filter(|_| !is_trusted) {
                    segment.verdict = Verdict::Withheld;
                }
                PolicyFindings { segments, ..judge(name, self.kind(), moments, log, diagnostics, z) }
            }
        };
        findings.course.clone_from(&self.running_estimates);

        let mut own_warnings = self.learner_warnings(log);
        if self.kind().is_candidate() {
            own_warnings.extend(findings.doubts[log_diagnostics.len()..].iter().map(ToString::to_string));
        }
        warnings.extend(own_warnings.iter().map(|warning| format!("{}: {warning}", self.name)));
        findings
    }

    fn add(&mut self, observed: &Observed, segments: &[usize]) {
        let ranking = self.scratch.prediction().ranking();
        self.events_with_preference += u64::from(ranking.iter().any(|it| it.score != ranking[0].score));
        self.sums.add(observed);
        self.segments.resize_with(segments.len(), Parts::default);
        for (parts, &value) in self.segments.iter_mut().zip(segments) {
            parts.add(value, observed);
        }
    }

    /// Puts an action that the log names on offer, unless it is already.
    fn offer(&mut self, action: &Row) -> Result<(), Fault> {
        let learner = match &mut self.chooser {
            Chooser::Progressive(learner) => Some(&mut **learner),
            Chooser::Replayed(replay) => replay.learners().next(),
            _ => None,
        };
        if let Some(learner) = learner {
            learner.conventions.catalogue.add(action)?;
        }
        let Some(learner) = self.chooser.learner() else { return Ok(()) };
        let known = &learner.conventions.catalogue;
        let row = known.find(action.tag).and_then(|position| known.row(position));
        self.named_actions.add(row.as_ref().unwrap_or(action)).map(drop)
    }

    /// What looks wrong with the policy's learner, without being a reason to withhold its verdict.
    fn learner_warnings(&self, log: &LogSummary) -> Vec<String> {
        let Some(learner) = self.learner() else { return Vec::new() };
        let inspector = match &self.chooser {
            Chooser::Trained { inspector, .. } => inspector,
            _ => &learner.inspector,
        };
        let mut warnings: Vec<String> =
            learner.warnings_with(inspector).iter().map(ToString::to_string).collect();
        if self.kind() == PolicyKind::Trained {
            if self.events_with_preference == 0 && log.events_with_choice > 0 {
                warnings.push(KNOWS_NO_FEATURE.into());
            } else if learner.sketch().is_empty() {
                warnings.push(HAS_NO_SKETCH.into());
            }
        }
        warnings
    }
}

//! One policy's pass over the log.

use alloc::string::{String, ToString};
use alloc::{boxed::Box, format, vec::Vec};

use super::candidate::LoadedCandidate;
use super::estimators::Estimators;
use super::findings::{Diagnostic, PolicyFindings, PolicyKind};
use super::log::{LogSummary, reward_of};
use super::moments::{Moments, Observation};
use super::reading::LogReading;
use super::recognition::SketchHits;
use super::verdict::judge;
use crate::data::{Batch, Event, Outcome, Row};
use crate::learner::sketch::KINDS;
use crate::learner::{Catalogue, Learner, PredictState, Scratch};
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
    moments: Moments,
    /// The number of events in which it did not score all actions alike.
    events_with_preference: u64,
    /// Points of the log: a number of events, and the doubly robust estimate from those.
    pub running_estimates: Vec<(u64, f64)>,
}

/// What gives a policy's probabilities. There is a variant for each [`PolicyKind`].
enum Chooser {
    Trained { learner: Box<Learner>, state: PredictState, hits: SketchHits },
    Progressive(Box<Learner>),
    Logging,
    Uniform,
}

impl TargetPolicy {
    pub fn of_candidate(
        LoadedCandidate { name, mut learner, is_trained }: LoadedCandidate,
        reading: usize,
    ) -> Self {
        learner.config.testonly = is_trained;
        let state = learner.predict_state();
        let chooser = if is_trained {
            Chooser::Trained { hits: SketchHits::new(learner.sketch()), learner, state }
        } else {
            Chooser::Progressive(learner)
        };
        Self { reading, ..Self::new(name, chooser) }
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
            moments: Moments::default(),
            events_with_preference: 0,
            running_estimates: Vec::new(),
        }
    }

    pub fn kind(&self) -> PolicyKind {
        match self.chooser {
            Chooser::Trained { .. } => PolicyKind::Trained,
            Chooser::Progressive(_) => PolicyKind::Progressive,
            Chooser::Logging => PolicyKind::Logging,
            Chooser::Uniform => PolicyKind::Uniform,
        }
    }

    pub fn learner(&self) -> Option<&Learner> {
        match &self.chooser {
            Chooser::Trained { learner, .. } | Chooser::Progressive(learner) => Some(learner),
            Chooser::Logging | Chooser::Uniform => None,
        }
    }

    /// See [`Learner::look_at`].
    pub fn look_at(&mut self, batch: &Batch) {
        if let Chooser::Trained { learner, .. } | Chooser::Progressive(learner) = &mut self.chooser {
            learner.look_at(batch);
        }
    }

    /// The policy's learner, if that learns from the log.
    pub fn progressive_learner(&self) -> Option<&Learner> {
        match &self.chooser {
            Chooser::Progressive(learner) => Some(learner),
            _ => None,
        }
    }

    /// Works out the policy's probabilities for an event, without regard to its outcome. A progressive policy then
    /// learns the event.
    pub fn predict(&mut self, logged: &Event) -> Result<(), Error> {
        if logged.names_action {
            self.offer(&logged.actions.get(0)).map_err(|fault| fault.at(logged.line))?;
        }
        let mut decision = None;
        let event = self.named_actions.resolve(logged, &mut decision);
        match &mut self.chooser {
            Chooser::Trained { learner, state, .. } => {
                learner.predict(event, state, &mut self.scratch)?;
            }
            Chooser::Progressive(learner) => {
                learner.learn_unsketched(event, &mut self.scratch)?;
                learner.sketch.add(logged);
            }
            Chooser::Logging | Chooser::Uniform => {}
        }
        Ok(())
    }

    /// Adds the event that was last predicted to the moments. `predicted_rewards` has one for each of its actions.
    ///
    /// An action that `is_new` is on offer only because it was logged, so no other policy is taken to have chosen it.
    pub fn observe(&mut self, event: &Event, outcome: Outcome, is_new: bool, predicted_rewards: &[f64]) {
        let propensity = f64::from(outcome.probability);
        let ranking = self.scratch.prediction().ranking();
        let mut observation = Observation {
            event_weight: event.weight.into(),
            reward: reward_of(outcome),
            ..Default::default()
        };
        let mut add_action = |action: u32, probability: f64| {
            let predicted = predicted_rewards[action as usize];
            observation.policy_prediction += probability * predicted;
            observation.max_probability = observation.max_probability.max(probability);
            if action == outcome.action && !is_new {
                observation.importance_weight = probability / propensity;
                observation.action_prediction = predicted;
            }
        };
        match self.chooser {
            // The logged rewards are this policy's own, so it needs no reward model.
            Chooser::Logging => observation.importance_weight = 1.0,
            Chooser::Uniform => {
                let offered = event.offered(predicted_rewards.len() as u32);
                let probability = 1.0 / offered.len() as f64;
                offered.for_each(|action| add_action(action, probability));
            }
            Chooser::Trained { .. } | Chooser::Progressive(_) => {
                for ranked in ranking {
                    add_action(ranked.action, ranked.probability.into());
                }
            }
        }
        self.events_with_preference += u64::from(ranking.iter().any(|it| it.score != ranking[0].score));
        self.moments.add(observation);
    }

    /// Looks for the `hashes` of the event on `line` in the sketch of a trained model.
    pub fn look_up_in_sketch(&mut self, hashes: [u64; KINDS], line: u64) {
        if let Chooser::Trained { learner, hits, .. } = &mut self.chooser {
            hits.add(learner.sketch(), hashes, line);
        }
    }

    /// Adds a point to [`Self::running_estimates`].
    pub fn record_estimate(&mut self, log: &LogSummary) {
        let estimate = Estimators::new(&self.moments, log).doubly_robust();
        self.running_estimates.push((log.events, estimate.value));
    }

    /// Judges the policy. What concerns it alone, and not the whole log, is added to `warnings` under its name.
    pub fn finish(
        self,
        log: &LogSummary,
        readings: &[LogReading],
        log_diagnostics: &[Diagnostic],
        warnings: &mut Vec<String>,
    ) -> PolicyFindings {
        let mut diagnostics = log_diagnostics.to_vec();
        if let Chooser::Trained { learner, hits, .. } = &self.chooser {
            diagnostics.extend(hits.diagnostic(learner.sketch(), &readings[self.reading].repeats));
        }
        let findings = judge(self.name.clone(), self.kind(), &self.moments, log, diagnostics);

        let mut own_warnings = self.learner_warnings(log);
        if self.kind().is_candidate() {
            own_warnings.extend(findings.doubts[log_diagnostics.len()..].iter().map(ToString::to_string));
        }
        warnings.extend(own_warnings.iter().map(|warning| format!("{}: {warning}", self.name)));
        PolicyFindings { course: self.running_estimates, ..findings }
    }

    /// Puts an action that the log names on offer, unless it is already.
    fn offer(&mut self, action: &Row) -> Result<(), Fault> {
        let (Chooser::Trained { learner, .. } | Chooser::Progressive(learner)) = &mut self.chooser else {
            return Ok(());
        };
        let known = &mut learner.conventions.catalogue;
        if !learner.config.testonly {
            known.add(action)?;
        }
        let row = known.find(action.tag).and_then(|position| known.row(position));
        self.named_actions.add(row.as_ref().unwrap_or(action)).map(drop)
    }

    /// What looks wrong with the policy's learner, without being a reason to withhold its verdict.
    fn learner_warnings(&self, log: &LogSummary) -> Vec<String> {
        let Some(learner) = self.learner() else { return Vec::new() };
        let mut warnings: Vec<String> = learner.warnings().iter().map(ToString::to_string).collect();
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

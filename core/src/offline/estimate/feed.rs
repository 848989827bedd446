//! How an [`Evaluation`] takes each event: it is checked, put in its decision's order, and shown to every policy.

use alloc::{format, vec::Vec};

use super::order::HeldEvent;
use super::policy::TargetPolicy;
use super::target::Naming;
use super::{Evaluation, PolicyKind, slots};
use crate::config::Config;
use crate::data::{Batch, Event, Label, Outcome, ParseStats, Ranked, Shape, SourceInfo};
use crate::format::LabelAdapter;
use crate::util::error::{Error, Fault};

/// When a policy has this many running estimates, every other one is dropped.
const MAX_RUNNING_ESTIMATES: usize = 128;

impl Evaluation {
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
        let mut other_events: Vec<_> =
            others.iter().map(|other| other.events().enumerate().peekable()).collect();
        let mut readings = Vec::new();
        let mut positions = Vec::new();
        for (index, event) in batch.events().enumerate() {
            while logged_decisions.next_if(|(line, _)| *line < event.line).is_some() {}
            let logged = logged_decisions.next_if(|(line, _)| *line == event.line);
            let decision = logged.map(|(_, decision)| *decision).filter(|_| has_outcome(&event));
            if decision.is_some_and(|decision| self.seen.is_repeat(decision.nonce)) {
                continue;
            }
            readings.clear();
            readings.push(event);
            positions.clear();
            positions.push(index);
            // Under `--skip_malformed`, one reading may lack an event that another has.
            for other in &mut other_events {
                while other.next_if(|(_, other)| other.line < event.line).is_some() {}
                let is_same =
                    |other: &Event| other.line == event.line && other.actions.len() == event.actions.len();
                if let Some((position, same)) = other.next_if(|(_, other)| is_same(other)) {
                    readings.push(same);
                    positions.push(position);
                }
            }
            share_outcome(&mut readings);
            let admitted = if readings.len() > others.len() {
                self.admit(&readings)
            } else {
                Err(Fault::Structure("not every model can read the event").at(event.line))
            };
            match admitted {
                Ok(true) => {}
                Ok(false) => continue,
                Err(error) => {
                    parsed.skip(error, self.config.skip_malformed)?;
                    continue;
                }
            }
            let waiting = decision.filter(|decision| self.order.must_wait(*decision, &event));
            if let Some(decision) = waiting {
                let batches = core::iter::once(&*batch).chain(&others);
                self.order.hold(decision, HeldEvent::copy(batches.zip(&positions), self.input.lines));
            }
            self.judge_due_events()?;
            if waiting.is_none()
                && let Err(error) =
                    self.judge(&readings, |policy| batch.notes.rankings.get(policy)?.get(index))
            {
                parsed.skip(error, self.config.skip_malformed)?;
            }
        }
        self.input.append(parsed);
        Ok(())
    }

    /// Takes the events that were still held back.
    pub(super) fn end_log(&mut self) -> Result<(), Error> {
        self.unfinished += self.order.end();
        self.judge_due_events()
    }

    fn judge_due_events(&mut self) -> Result<(), Error> {
        while let Some(HeldEvent(batches)) = self.order.pop_due() {
            let mut readings: Vec<Event> = batches.iter().flat_map(Batch::events).collect();
            share_outcome(&mut readings);
            match self.judge(&readings, |_| None) {
                // Its line is not of the batch that is being fed, from whose start an error's line would count.
                Err(Error::Input { line, fault }) if !self.config.skip_malformed => {
                    return Err(
                        Fault::InRequest { place: format!("line {line}"), fault: fault.into() }.into()
                    );
                }
                Err(error) => self.input.skip(error, self.config.skip_malformed)?,
                Ok(()) => {}
            }
        }
        Ok(())
    }

    /// Checks an event, given each reading of it, and looks for it among those that the models have learned. It returns
    /// whether the event is to be judged. A `.lvd` file has only one reading.
    fn admit(&mut self, readings: &[Event]) -> Result<bool, Error> {
        let read_as = |reading: usize| readings.get(reading).unwrap_or(&readings[0]);
        let logged = &readings[0];
        if logged.label == Label::SaveRequest {
            return Ok(false);
        }
        if !has_outcome(logged) {
            self.unlabelled += 1;
            return Ok(false);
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
        Ok(logged.weight != 0.0)
    }

    /// Judges each policy on an event that was admitted. `ranking_of` gives the ranking that was made ahead for the policy at
    /// a position, if any.
    fn judge<'a>(
        &mut self,
        readings: &[Event],
        ranking_of: impl Fn(usize) -> Option<&'a [Ranked]>,
    ) -> Result<(), Error> {
        let read_as = |reading: usize| readings.get(reading).unwrap_or(&readings[0]);
        let logged = &readings[0];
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

    pub(super) fn record_estimates(&mut self) {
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

/// Gives every reading of an event the first one's label and weight, since only those have been adapted.
fn share_outcome(readings: &mut [Event]) {
    if let [first, others @ ..] = readings {
        for other in others {
            other.label = first.label;
            other.weight = first.weight;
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

//! Regression, binary classification, and multiclass by one head against all.

use alloc::{boxed::Box, vec::Vec};

use super::pipeline::{Access, Solver};
use super::{Buffers, PredictState, Prediction, Report};
use crate::config::Config;
use crate::data::{Event, Label};
use crate::features::ActionEncoding;
use crate::format::check_choice;
use crate::kernel::LANES;
use crate::model::loss::{self, Loss};
use crate::model::{HeadTarget, Model, Query, Target};
use crate::util::error::Fault;
use crate::util::math;

/// One number for each example, or under `--binary` its sign.
pub(super) struct Regression {
    encoding: ActionEncoding,
    /// For the labels that are not learned.
    loss: Box<dyn Loss>,
    binary: bool,
    /// Whether the prediction is made apart from the update, as in Vowpal Wabbit, and so before the label widens the
    /// range of predictions.
    predicts_apart: bool,
}

impl Regression {
    pub fn new(config: &Config, encoding: ActionEncoding) -> Self {
        Self {
            encoding,
            loss: loss::new(config),
            binary: config.binary,
            predicts_apart: !config.is_descent() && !config.binary || config.interact.is_some(),
        }
    }
}

impl Solver for Regression {
    fn solve(
        &self,
        mut learned: Access,
        event: &Event,
        _: &mut PredictState,
        buffers: &mut Buffers,
    ) -> Result<Report, Box<Fault>> {
        let mut query = Query::new(
            self.encoding.encode(event, buffers.model.audit.is_some(), &mut buffers.encoding)?,
            &mut buffers.model,
        );
        let (label, base) = match event.label {
            Label::Value { target, initial } => (Some(target), initial),
            _ => (None, 0.0),
        };
        let estimate;
        let mut value;
        let mut loss;
        if let (Some(label), Some(learned)) = (label, learned.get_mut()) {
            let before = self.predicts_apart.then(|| learned.model.predict(&mut query, 0, 0, base));
            let target = Target { base, ..Target::new(label, event.weight) };
            let fit = learned.model.predict_and_update(&mut query, 0, 0, target);
            estimate = fit.estimate;
            value = before.unwrap_or(estimate).linked;
            loss = Some(fit.loss * event.weight);
        } else {
            estimate = learned.get().model.predict(&mut query, 0, 0, base);
            value = estimate.linked;
            loss = label.map(|label| self.loss.value(estimate.clamped, label) * event.weight);
        }
        if self.binary {
            value = if value > 0.0 { 1.0 } else { -1.0 };
            loss = label.map(|label| if label == value { 0.0 } else { event.weight });
        }
        buffers.prediction = Prediction::Value(value);
        buffers.raw.clear();
        buffers.raw.push(estimate.raw);
        Ok(Report {
            loss,
            weight: event.weight,
            terms: estimate.terms,
            target: label.unwrap_or(0.0),
            log_loss: 0.0,
        })
    }
}

/// `--oaa`: each class has a head, which learns 1 for its own examples and -1 for the others.
pub(super) struct OneAgainstAll {
    encoding: ActionEncoding,
    classes: u32,
    probabilities: bool,
    /// Whether the prediction is each class's score or probability, and not only the best class.
    shows_scores: bool,
    /// Whether an update starts from the prediction, so that the score need not be worked out again.
    updates_from_prediction: bool,
    /// Whether it only predicts. Labels then do not show where the classes start, and 0 may stand for none.
    is_test: bool,
}

impl OneAgainstAll {
    pub fn new(config: &Config, classes: u32, encoding: ActionEncoding) -> Self {
        Self {
            encoding,
            classes,
            probabilities: config.probabilities,
            shows_scores: config.shows_class_scores(),
            updates_from_prediction: config.is_descent(),
            is_test: config.testonly,
        }
    }

    /// Replaces `scores` with each class's, after the link. Returns the number of the example's terms.
    fn score(&self, model: &dyn Model, query: &mut Query, first_class: u32, scores: &mut Vec<f32>) -> usize {
        scores.clear();
        let mut terms = 0;
        if query.is_audited() {
            for head in 0..self.classes {
                query.announce(first_class + head);
                terms = model.predict_heads(query, 0, head..head + 1, scores);
            }
        } else {
            terms = model.predict_heads(query, 0, 0..self.classes, scores);
        }
        model.link(scores);
        terms
    }

    /// Teaches each head whether it is the right one. `scores` are what the heads have just predicted.
    fn learn(
        &self,
        model: &mut dyn Model,
        query: &mut Query,
        scores: &[f32],
        right_head: u32,
        importance: f32,
    ) {
        for (scores, first_head) in scores.chunks(LANES).zip((0..).step_by(LANES)) {
            let mut targets = [HeadTarget::default(); LANES];
            for ((target, &prediction), head) in targets.iter_mut().zip(scores).zip(first_head..) {
                let label = if head == right_head { 1.0 } else { -1.0 };
                *target = HeadTarget { head, prediction, label, importance };
            }
            let targets = &targets[..scores.len()];
            if self.updates_from_prediction {
                model.update_heads(query, 0, targets);
                continue;
            }
            for target in targets {
                model.update(query, 0, target.head, Target::new(target.label, importance));
            }
        }
    }

    /// The event's class, unless it has none or a placeholder.
    fn label_of(&self, event: &Event, state: &PredictState) -> Option<u32> {
        let Label::Class(label) = event.label else { return None };
        let is_placeholder = self.is_test && label == 0 && state.first_class != Some(0);
        (!is_placeholder).then_some(label)
    }

    /// Where the classes start, given this event's label. Only class 0 and the last class can tell.
    fn first_class(&self, event: &Event, state: &PredictState) -> Result<Option<u32>, Box<Fault>> {
        let Some(label) = self.label_of(event, state) else { return Ok(state.first_class) };
        let known = state.first_class.or((label == 0).then_some(0)).or((label == self.classes).then_some(1));
        let first = known.unwrap_or(1);
        check_choice("class", label, first, first + self.classes - 1)?;
        Ok(known)
    }
}

impl Solver for OneAgainstAll {
    fn solve(
        &self,
        mut learned: Access,
        event: &Event,
        state: &mut PredictState,
        buffers: &mut Buffers,
    ) -> Result<Report, Box<Fault>> {
        let known_first_class = self.first_class(event, state)?;
        let mut query = Query::new(
            self.encoding.encode(event, buffers.model.audit.is_some(), &mut buffers.encoding)?,
            &mut buffers.model,
        );
        let first_before = state.first_class.unwrap_or(1);
        let first = known_first_class.unwrap_or(1);
        state.first_class = known_first_class;

        let raw = &mut buffers.raw;
        let terms = self.score(&*learned.get().model, &mut query, first_before, raw);
        let best =
            (1..raw.len()).fold(0, |best, next| if raw[next] > raw[best] { next } else { best }) as u32;
        // With a score for each class, Vowpal Wabbit picks the best once the label has shown the numbering.
        let class = best + if self.shows_scores { first } else { first_before };
        let mut scores = buffers.prediction.take_scores();
        scores.extend_from_slice(raw);
        if self.probabilities {
            make_probabilities(&mut scores);
        }

        let mut report = Report { weight: event.weight, terms, ..Report::default() };
        if let Some(label) = self.label_of(event, state) {
            let right_head = label - first;
            report.loss = Some(if label == class { 0.0 } else { event.weight });
            if self.probabilities {
                report.log_loss =
                    -math::logf(scores[right_head as usize].max(f32::MIN_POSITIVE)) * event.weight;
            }
            if let Some(learned) = learned.get_mut() {
                self.learn(&mut *learned.model, &mut query, raw, right_head, event.weight);
            }
        }
        buffers.prediction = Prediction::Class { class, scores };
        Ok(report)
    }

    fn check_label(&self, event: &Event, state: &mut PredictState) -> Result<(), Box<Fault>> {
        state.first_class = self.first_class(event, state)?;
        Ok(())
    }
}

/// Replaces scores with their sigmoids, scaled to add up to 1.
fn make_probabilities(scores: &mut [f32]) {
    for score in &mut *scores {
        *score = loss::sigmoid(*score);
    }
    let inverse_total = 1.0 / scores.iter().sum::<f32>();
    for probability in scores {
        *probability *= inverse_total;
    }
}

//! Regression, binary classification, and multiclass by one model against all.

use alloc::boxed::Box;

use super::{Access, Plan, PredictState, Prediction, Report, Space};
use crate::data::{Event, Label};
use crate::format::check_choice;
use crate::model::linear::{Engine, Target, Weights, sigmoid};
use crate::util::error::Fault;
use crate::util::math;

impl Plan {
    #[inline]
    pub(crate) fn regress(
        &self,
        mut model: Access,
        event: &Event,
        space: &mut Space,
    ) -> Result<Report, Box<Fault>> {
        let mut engine = Engine { regressor: &self.regressor, work: &mut space.linear };
        let decision = self.decision(event, false, &mut space.rows)?;
        let terms = engine.load(&decision.example(0));
        let mut report = Report { weight: event.weight, terms, ..Report::default() };
        let (label, initial) = match event.label {
            Label::Value { target, initial } => (Some(target), initial),
            _ => (None, 0.0),
        };
        let (shown, raw, loss) = match (label, model.get_mut()) {
            (Some(label), Some(model)) => {
                let predicts_apart = !self.is_descent && !self.binary || self.multiplies();
                let before = predicts_apart.then(|| engine.predict(&model.weights, 0, initial));
                let (estimate, loss) =
                    engine.fit(&mut model.weights, 0, Target { label, importance: event.weight, initial });
                (before.unwrap_or(estimate).clamped, estimate.raw, Some(loss))
            }
            _ => {
                let estimate = engine.predict(&model.get().weights, 0, initial);
                (
                    estimate.clamped,
                    estimate.raw,
                    label.map(|label| self.regressor.loss.value(estimate.clamped, label)),
                )
            }
        };
        let mut value = self.regressor.link(shown);
        (report.loss, report.target) = (loss.map(|loss| loss * event.weight), label.unwrap_or(0.0));
        if self.binary {
            value = if value > 0.0 { 1.0 } else { -1.0 };
            report.loss = label.map(|label| if label == value { 0.0 } else { event.weight });
        }
        space.prediction = Prediction::Value(value);
        space.raw.clear();
        space.raw.push(raw);
        Ok(report)
    }

    pub(crate) fn classify(
        &self,
        classes: u32,
        mut model: Access,
        event: &Event,
        state: &mut PredictState,
        space: &mut Space,
    ) -> Result<Report, Box<Fault>> {
        let known_first = first_class(event, classes, state)?;
        let mut engine = Engine { regressor: &self.regressor, work: &mut space.linear };
        let terms = engine.load(&self.decision(event, false, &mut space.rows)?.example(0));
        let (first, raw) = (state.first_class.unwrap_or(1), &mut space.raw);
        raw.clear();
        if engine.is_auditing() {
            for offset in 0..classes {
                engine.attend(first + offset);
                raw.push(engine.predict(&model.get().weights, offset, 0.0).raw);
            }
        } else {
            engine.predict_each(&model.get().weights, 0..classes, raw);
        }
        raw.iter_mut().for_each(|score| *score = self.regressor.link(model.get().weights.clamp(*score)));
        let best =
            (1..raw.len()).fold(0, |best, next| if raw[next] > raw[best] { next } else { best }) as u32;
        let mut scores = space.prediction.take_scores();
        scores.extend(raw.iter().map(|&score| if self.probabilities { sigmoid(score) } else { score }));
        if self.probabilities {
            let inverse_total = 1.0 / scores.iter().sum::<f32>();
            scores.iter_mut().for_each(|probability| *probability *= inverse_total);
        }

        state.first_class = known_first;
        // With a score for each class, Vowpal Wabbit picks the best once the label has shown the numbering.
        let class = best + if self.shows_scores { known_first.unwrap_or(1) } else { first };
        let mut report = Report { weight: event.weight, terms, ..Report::default() };
        if let Label::Class(label) = event.label {
            let right = label - known_first.unwrap_or(1);
            report.loss = Some(if label == class { 0.0 } else { event.weight });
            if self.probabilities {
                report.log_loss = -math::logf(scores[right as usize].max(f32::MIN_POSITIVE)) * event.weight;
            }
            if let Some(model) = model.get_mut() {
                self.learn_class(&mut engine, &mut model.weights, raw, right, event.weight);
            }
        }
        space.prediction = Prediction::Class { class, scores };
        Ok(report)
    }

    fn learn_class(
        &self,
        engine: &mut Engine,
        weights: &mut Weights,
        scores: &[f32],
        right: u32,
        importance: f32,
    ) {
        let target = |offset: u32| Target::new(if offset == right { 1.0 } else { -1.0 }, importance);
        for (offset, &score) in (0..).zip(scores) {
            if self.is_descent {
                engine.update(weights, offset, score, target(offset));
            } else {
                engine.fit(weights, offset, target(offset));
            }
        }
    }
}

/// Where the classes start, given this event's label. Only class 0 and the last class can tell.
pub(crate) fn first_class(
    event: &Event,
    classes: u32,
    state: &PredictState,
) -> Result<Option<u32>, Box<Fault>> {
    let Label::Class(label) = event.label else { return Ok(state.first_class) };
    let first = state.first_class.or((label == 0).then_some(0)).or((label == classes).then_some(1));
    check_choice("class", label, first.unwrap_or(1), first.unwrap_or(1) + classes - 1)?;
    Ok(first)
}

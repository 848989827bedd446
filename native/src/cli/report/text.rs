//! Labels and predictions as the progress table shows them.

use leveret::engine::ClassNames;
use leveret::{Event, Label, Outcome, Prediction, Ranked};

/// The figure that stands beside a bandit's best action.
#[derive(Clone, Copy)]
pub enum ActionFigure {
    Probability,
    Score,
}

pub fn label_text(event: &Event, names: Option<&ClassNames>) -> String {
    match event.label() {
        Label::Value { target, .. } => format!("{target:.4}"),
        Label::Class(class) => class_text(class, names),
        Label::Outcome(outcome) => {
            format!("{}:{}:{}", outcome.action, short(outcome.cost), short(outcome.probability))
        }
        _ if event.slot_outcomes().next().is_some() => {
            event.slot_outcomes().map(slot_label_text).collect::<Vec<_>>().join(",")
        }
        _ => "unknown".into(),
    }
}

pub fn prediction_text(prediction: &Prediction, figure: ActionFigure, names: Option<&ClassNames>) -> String {
    match prediction {
        Prediction::Value(value) => format!("{value:.4}"),
        Prediction::Class { class, .. } => class_text(*class, names),
        Prediction::Slots(slots) => {
            slots.iter().map(|ranking| slot_prediction_text(ranking)).collect::<Vec<_>>().join(",")
        }
        _ => match (prediction.ranking().first(), figure) {
            (Some(best), ActionFigure::Probability) => format!("{}:{}", best.action, short(best.probability)),
            (Some(best), ActionFigure::Score) => format!("{}:{}", best.action, short(best.score)),
            (None, _) => String::new(),
        },
    }
}

fn class_text(class: u32, names: Option<&ClassNames>) -> String {
    names.and_then(|names| names.name_of(class)).map_or_else(|| class.to_string(), Into::into)
}

fn slot_label_text(outcome: Option<Outcome>) -> String {
    match outcome {
        Some(outcome) => format!("{}:{}", outcome.action, short(outcome.cost)),
        None => "?".into(),
    }
}

fn slot_prediction_text(ranking: &[Ranked]) -> String {
    match ranking.first() {
        Some(best) => best.action.to_string(),
        None => "None".into(),
    }
}

/// Writes a number with two decimals at most.
fn short(value: f32) -> String {
    format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').into()
}

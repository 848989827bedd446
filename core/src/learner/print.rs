//! Predictions as Vowpal Wabbit's `-p` and `-r` write them.

use alloc::vec::Vec;

use super::{Learner, Prediction, Scratch};
use crate::config::{Exploration, Task};
use crate::data::Event;
use crate::explore::Ranked;
use crate::util::number::{
    push_general, push_integer, push_scalar, push_six_decimals, push_tag, push_up_to_six_decimals,
};

impl Learner {
    /// Appends the lines that `-p` has for the prediction of `event` that is in `scratch`.
    pub fn write_prediction(&self, event: &Event, scratch: &Scratch, out: &mut Vec<u8>) {
        let mut ending: &[u8] = b"\n";
        match scratch.prediction() {
            Prediction::Value(value) => push_scalar(out, *value),
            Prediction::Class { scores, .. } if self.config.shows_class_scores() => {
                self.push_class_scores(out, scores)
            }
            Prediction::Class { class, .. } => self.push_class(out, *class),
            Prediction::Ranking(ranking) if self.config.is_legacy() => self.push_legacy_ranking(out, ranking),
            Prediction::Ranking(ranking) => {
                if self.config.exploration() != Exploration::None {
                    push_ranking(out, ranking, |ranked| ranked.weight);
                } else if self.config.rank_all {
                    push_ranking(out, ranking, |ranked| ranked.score);
                } else {
                    push_integer(out, ranking[0].action);
                }
                ending = b"\n\n";
            }
            Prediction::Slots(slots) => return push_slots(out, slots, |ranked| ranked.weight),
        }
        push_tag(out, event.tag());
        out.extend_from_slice(ending);
    }

    /// Appends the lines that `-r` has: scores before any clamp, link or exploration.
    pub fn write_raw_prediction(&self, event: &Event, scratch: &Scratch, out: &mut Vec<u8>) {
        let buffers = &scratch.buffers;
        match &buffers.prediction {
            Prediction::Value(_) => push_scalar(out, scratch.raw_score()),
            Prediction::Class { .. } if matches!(self.task(), Task::Simulated { .. }) => {
                push_ranking(out, &buffers.ranking, |ranked| ranked.score);
            }
            Prediction::Class { .. } => {
                out.push(b' ');
                self.push_class_scores(out, &buffers.raw);
            }
            Prediction::Ranking(ranking) => push_ranking(out, ranking, |ranked| ranked.score),
            Prediction::Slots(slots) => return push_slots(out, slots, |ranked| ranked.score),
        }
        push_tag(out, event.tag());
        out.push(b'\n');
    }

    /// Appends the best action, counted from 1, or if the policy explores each action's probability in their own order.
    fn push_legacy_ranking(&self, out: &mut Vec<u8>, ranking: &[Ranked]) {
        if self.config.exploration() == Exploration::None {
            push_integer(out, ranking[0].action + 1);
            return;
        }
        // Only the best action has changed places, with action 0, so the ranking is its own inverse.
        for ranked in ranking {
            push_six_decimals(out, ranking[ranked.action as usize].weight);
            out.push(b' ');
        }
    }

    /// Appends a class's name, or else its number.
    fn push_class(&self, out: &mut Vec<u8>, class: u32) {
        match self.config.named_labels.as_ref().and_then(|names| names.name_of(class)) {
            Some(name) => out.extend_from_slice(name.as_bytes()),
            None => push_integer(out, class),
        }
    }

    fn push_class_scores(&self, out: &mut Vec<u8>, scores: &[f32]) {
        for (class, score) in (self.state.first_class.unwrap_or(1)..).zip(scores) {
            self.push_class(out, class);
            out.push(b':');
            push_general(out, (*score).into(), 6);
            out.push(b' ');
        }
        out.pop();
    }
}

fn push_slots(out: &mut Vec<u8>, slots: &[Vec<Ranked>], figure: impl Fn(&Ranked) -> f32) {
    for ranking in slots {
        push_ranking(out, ranking, &figure);
        out.push(b'\n');
    }
    out.push(b'\n');
}

/// Appends `action:figure` for each action, with commas between them.
fn push_ranking(out: &mut Vec<u8>, ranking: &[Ranked], figure: impl Fn(&Ranked) -> f32) {
    // Most actions have the same probability as the one before, whose text can then be copied.
    let mut previous = None;
    for (position, ranked) in ranking.iter().enumerate() {
        if position > 0 {
            out.push(b',');
        }
        push_integer(out, ranked.action);
        out.push(b':');
        let figure = figure(ranked);
        let start = out.len();
        match previous {
            Some((same, text)) if same == figure.to_bits() => out.extend_from_within(text),
            _ => push_up_to_six_decimals(out, figure),
        }
        previous = Some((figure.to_bits(), start..out.len()));
    }
}

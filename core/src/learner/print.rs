//! Predictions as Vowpal Wabbit's `-p` and `-r` write them.

use alloc::vec::Vec;

use super::{Learner, Prediction, Scratch};
use crate::config::{Exploration, Task};
use crate::data::Event;
use crate::explore::Ranked;
use crate::util::number::{push_fixed, push_general, push_integer, push_scalar, push_tag};

impl Learner {
    /// Appends the lines that `-p` has for the prediction of `event` that is in `scratch`.
    pub fn write_prediction(&self, event: &Event, scratch: &Scratch, out: &mut Vec<u8>) {
        let is_legacy = self.config.is_legacy();
        let explores = self.config.exploration() != Exploration::None;
        match scratch.prediction() {
            Prediction::Value(value) => push_scalar(out, *value),
            Prediction::Class { scores, .. } if self.config.shows_class_scores() => {
                self.push_class_scores(out, scores)
            }
            Prediction::Class { class, .. } => push_integer(out, *class),
            Prediction::Ranking(ranking) if is_legacy && explores => {
                // Only the best action is out of its place, having changed places with action 0.
                for position in (0..ranking.len()).map(|position| ranking[position].action as usize) {
                    push_fixed(out, ranking[position].weight, false);
                    out.push(b' ');
                }
            }
            Prediction::Ranking(ranking) if is_legacy => push_integer(out, ranking[0].action + 1),
            Prediction::Ranking(ranking) => {
                match (explores, self.config.rank_all) {
                    (true, _) => push_ranking(out, ranking, |ranked| ranked.weight),
                    (false, true) => push_ranking(out, ranking, |ranked| ranked.score),
                    (false, false) => push_integer(out, ranking[0].action),
                }
                push_tag(out, event.tag());
                return out.extend_from_slice(b"\n\n");
            }
            Prediction::Slots(slots) => return push_slots(out, slots, |ranked| ranked.weight),
        }
        push_tag(out, event.tag());
        out.push(b'\n');
    }

    /// Appends the lines that `-r` has: scores before any clamp, link or exploration.
    pub fn write_raw_prediction(&self, event: &Event, scratch: &Scratch, out: &mut Vec<u8>) {
        let space = &scratch.buffers;
        match &space.prediction {
            Prediction::Value(_) => space.raw.iter().for_each(|raw| push_scalar(out, *raw)),
            Prediction::Class { .. } if matches!(self.task(), Task::Simulated { .. }) => {
                push_ranking(out, &space.ranking, |ranked| ranked.score);
            }
            Prediction::Class { .. } => {
                out.push(b' ');
                self.push_class_scores(out, &space.raw);
            }
            Prediction::Ranking(ranking) => push_ranking(out, ranking, |ranked| ranked.score),
            Prediction::Slots(slots) => return push_slots(out, slots, |ranked| ranked.score),
        }
        push_tag(out, event.tag());
        out.push(b'\n');
    }

    fn push_class_scores(&self, out: &mut Vec<u8>, scores: &[f32]) {
        for (class, score) in (self.state.first_class.unwrap_or(1)..).zip(scores) {
            push_integer(out, class);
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

fn push_ranking(out: &mut Vec<u8>, ranking: &[Ranked], figure: impl Fn(&Ranked) -> f32) {
    // Most actions have the same probability as the one before, whose text can then be copied.
    let mut previous = None;
    for (position, ranked) in ranking.iter().enumerate() {
        if position > 0 {
            out.push(b',');
        }
        push_integer(out, ranked.action);
        out.push(b':');
        let (figure, start) = (figure(ranked), out.len());
        match previous {
            Some((same, text)) if same == figure.to_bits() => out.extend_from_within(text),
            _ => push_fixed(out, figure, true),
        }
        previous = Some((figure.to_bits(), start..out.len()));
    }
}

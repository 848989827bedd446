//! Writing models that Vowpal Wabbit 9.11 loads, and the same fields as its `--readable_model` text.

use alloc::vec::Vec;

use super::writer::{DIGITS, FieldWriter, Form};
use super::{Counters, WIDE_INDEX_BITS, WRITTEN_VERSION, header, stored_rounds, stored_state};
use crate::config::{Config, Exploration, Use};
use crate::explore::Learned;
use crate::learner::{Learner, PredictState, Totals};
use crate::model::linear::{LinearModel, for_each_used};
use crate::model::{Audit, Contents};
use crate::util::bytes::{Field, Sink};
use crate::util::error::ConfigError;
use crate::util::number::{push_general, push_integer, push_str};

/// The bytes that are gathered before the sink gets them.
const FLUSH_BYTES: usize = 1 << 16;

impl Learner {
    /// Writes the model in Vowpal Wabbit's format, with `state` in place of the learner's own.
    pub(in crate::persist) fn save_vw(&self, state: &PredictState, sink: Sink) -> Result<(), ConfigError> {
        self.config.check_use(Use::VwFormat)?;
        VwModel::new(self, state, None)?.write(&mut FieldWriter::new(Form::Binary, sink));
        Ok(())
    }

    /// Writes the text of `--readable_model`, or with the `names` that an audit gathered, of `--invert_hash`.
    pub fn save_readable(&self, names: Option<&Audit>, sink: Sink) -> Result<(), ConfigError> {
        self.config.check_use(if names.is_some() { Use::InvertHash } else { Use::ReadableModel })?;
        VwModel::new(self, &self.state, names)?.write(&mut FieldWriter::new(Form::Text, sink));
        Ok(())
    }
}

/// The parts of a learner that Vowpal Wabbit's format holds.
struct VwModel<'a> {
    config: &'a Config,
    state: &'a PredictState,
    learned: &'a Learned,
    table: &'a LinearModel,
    totals: &'a Totals,
    contents: Contents,
    /// The weights' names, under `--invert_hash`.
    names: Option<&'a Audit>,
}

impl<'a> VwModel<'a> {
    fn new(
        learner: &'a Learner,
        state: &'a PredictState,
        names: Option<&'a Audit>,
    ) -> Result<Self, ConfigError> {
        let Learner { config, learned, totals, .. } = learner;
        let contents = if config.predict_only_model { Contents::PredictOnly } else { Contents::Whole };
        Ok(Self { config, state, learned, table: learner.weight_table()?, totals, contents, names })
    }

    fn write(&self, out: &mut FieldWriter) {
        header::write(self.config, self.state, self.table.weights.bounds, out);
        self.write_counters(out);
        out.integer(":", u8::from(self.contents.has_optimizer()));
        if self.contents.has_optimizer() {
            self.write_optimizer(out);
        }
        self.write_weights(out);
        out.flush();
    }

    fn write_counters(&self, out: &mut FieldWriter) {
        let counters = Counters::of(self.config, WRITTEN_VERSION);
        if counters.has_slot_flag {
            let flag = self.state.numbers_slots;
            let text = if flag { "true" } else { "false" };
            out.field(&[flag.into()], &["CCB: has_seen_multi_slot_example = ", text, "\n"]);
        }
        if counters.has_rounds {
            let title = match self.config.exploration() {
                Exploration::First(_) => "cb first adf storing example counter:  = ",
                Exploration::Cover(_) => "cb cover adf storing example counter:  = ",
                Exploration::Greedy => "cb cover storing example counter:  = ",
                _ => "cb squarecb adf storing example counter:  = ",
            };
            out.integer(title, stored_rounds(self.config, self.learned.rounds));
        }
        if counters.has_logged {
            out.integer("event_sum ", self.learned.logged[0].events);
            out.integer("action_sum ", self.learned.logged[0].actions);
        }
    }

    /// Writes the optimizer's state that is not per weight, among the totals.
    fn write_optimizer(&self, out: &mut FieldWriter) {
        let weights = &self.table.weights;
        let totals = self.totals;
        out.float("initial_t ", self.config.start_time());
        out.float("norm normalizer ", weights.normalizers[0].squares);
        out.float("t ", weights.time + totals.unlabelled_weight);
        out.float("sum_loss ", totals.loss);
        out.float("sum_loss_since_last_dump ", 0f64);
        out.float("dump_interval ", 1f32);
        out.float("min_label ", weights.bounds.lowest);
        out.float("max_label ", weights.bounds.highest);
        out.float("weighted_labeled_examples ", totals.labelled_weight);
        out.float("weighted_labels ", totals.targets);
        out.float("weighted_unlabeled_examples ", totals.unlabelled_weight);
        out.integer("example_number ", totals.events);
        out.integer("total_features ", totals.terms);
        out.float("total_weight ", weights.normalizers[0].weight);
        out.float("sd::oec.weighted_labeled_examples ", totals.labelled_weight);
        out.integer("current_pass ", 1u64);
        out.float("l1_state ", weights.l1_penalty);
        out.float("l2_state ", weights.l2_scale);
    }

    /// Writes each slot that has a float other than 0.
    fn write_weights(&self, out: &mut FieldWriter) {
        let weights = &self.table.weights;
        let stored = stored_state(self.table, self.contents);
        for_each_used(weights, self.contents, &mut |slot, entry| {
            let weight =
                if self.contents.has_optimizer() { entry.weight } else { weights.penalize(entry.weight) };
            let state = &entry.state[stored.clone()];
            if weight == 0.0 && state.iter().all(|float| *float == 0.0) {
                return;
            }
            match out.form {
                Form::Binary => self.push_binary_weight(slot, weight, state, &mut out.bytes),
                Form::Text => self.push_text_weight(slot, weight, state, &mut out.bytes),
            }
            if out.bytes.len() >= FLUSH_BYTES {
                out.flush();
            }
        });
    }

    fn push_binary_weight(&self, slot: usize, weight: f32, state: &[f32], out: &mut Vec<u8>) {
        if self.table.weights.layout.bits < WIDE_INDEX_BITS {
            (slot as u32).put(out);
        } else {
            (slot as u64).put(out);
        }
        weight.put(out);
        for float in state {
            float.put(out);
        }
    }

    /// Appends the line `[name:]slot:weight[ state...]`.
    fn push_text_weight(&self, slot: usize, weight: f32, state: &[f32], out: &mut Vec<u8>) {
        if let Some(name) = self.shown_name(slot, weight) {
            push_str(out, name);
            out.push(b':');
        }
        push_integer(out, slot as u64);
        out.push(b':');
        push_general(out, weight.into(), DIGITS);
        for &float in state {
            out.push(b' ');
            push_general(out, float.into(), DIGITS);
        }
        out.push(b'\n');
    }

    /// The name that `--invert_hash` shows for a weight. As in Vowpal Wabbit, gradient descent does not name a weight
    /// of 0, and a weight of no known name has an empty one only in a model for predicting.
    fn shown_name(&self, slot: usize, weight: f32) -> Option<&str> {
        let names = self.names?;
        let is_named = weight != 0.0 || !self.config.is_descent();
        match names.weight_name(slot as u32) {
            Some(name) if is_named => Some(name),
            _ if self.contents.has_optimizer() => None,
            _ => Some(""),
        }
    }
}

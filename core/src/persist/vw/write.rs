//! Writing models that Vowpal Wabbit 9.11 loads, and the same fields as its `--readable_model` text.

use alloc::{string::String, vec::Vec};

use murmur3::murmur3_32_of_slice as murmur;

use super::{Counters, WIDE_INDEX_BITS, stored_rounds};
use crate::config::{Config, Entry, Exploration, Keep, Task, Use, push_flag};
use crate::explore::Learned;
use crate::learner::{Learner, PredictState, Totals};
use crate::model::linear::{LinearModel, for_each_used};
use crate::model::{Audit, Contents};
use crate::util::bytes::Field;
use crate::util::bytes::Sink;
use crate::util::error::ConfigError;
use crate::util::number::{push_general, push_integer, push_str};

const VERSION: &str = "9.11.0";

impl Learner {
    pub(in crate::persist) fn save_vw(&self, state: &PredictState, sink: Sink) -> Result<(), ConfigError> {
        self.config.check_use(Use::VwFormat)?;
        VwModel::of(self)?.write(state, Writer::new(false, sink), None);
        Ok(())
    }

    /// Writes the text of `--readable_model`, or with the `names` that an audit gathered, of `--invert_hash`.
    pub fn save_readable(&self, names: Option<&Audit>, sink: Sink) -> Result<(), ConfigError> {
        self.config.check_use(if names.is_some() { Use::InvertHash } else { Use::ReadableModel })?;
        VwModel::of(self)?.write(&self.state, Writer::new(true, sink), names);
        Ok(())
    }
}

/// The parts of a learner that Vowpal Wabbit's format holds.
struct VwModel<'a> {
    config: &'a Config,
    learned: &'a Learned,
    table: &'a LinearModel,
    totals: &'a Totals,
}

impl<'a> VwModel<'a> {
    fn of(learner: &'a Learner) -> Result<Self, ConfigError> {
        let Learner { config, learned, totals, .. } = learner;
        Ok(Self { config, learned, table: learner.weight_table()?, totals })
    }

    fn write(&self, state: &PredictState, mut out: Writer, names: Option<&Audit>) {
        let Self { config, learned: model, .. } = self;
        self.write_header(state, &mut out);
        let counters = Counters::of(config, [9, 11, 0]);
        if counters.slot_flag {
            let flag = if state.numbers_slots { "true" } else { "false" };
            out.piece(&[state.numbers_slots.into()], &["CCB: has_seen_multi_slot_example = ", flag, "\n"]);
        }
        if counters.rounds {
            let name = match config.exploration() {
                Exploration::First(_) => "cb first adf storing example counter:  = ",
                Exploration::Cover(_) => "cb cover adf storing example counter:  = ",
                Exploration::Greedy => "cb cover storing example counter:  = ",
                _ => "cb squarecb adf storing example counter:  = ",
            };
            out.integer(name, stored_rounds(config, model.rounds));
        }
        if counters.logged {
            out.integer("event_sum ", model.logged[0].events);
            out.integer("action_sum ", model.logged[0].actions);
        }
        out.integer(":", u8::from(!config.predict_only_model));
        if !config.predict_only_model {
            self.write_optimizer(&mut out);
        }
        self.write_weights(&mut out, names);
        (out.sink)(&out.bytes);
    }

    fn write_header(&self, state: &PredictState, out: &mut Writer) {
        let (config, weights) = (&self.config, &self.table.weights);
        out.text("Version ", VERSION);
        out.checksum = 0;
        out.text("Id ", config.id.as_deref().unwrap_or(""));
        out.piece(b"m", &[]);
        out.float("Min label:", weights.bounds.lowest);
        out.float("Max label:", weights.bounds.highest);
        out.integer("bits:", config.bits());
        out.integer("lda:", 0u32);
        let entries = config.entries();
        for (flag, title) in [("ngram", " ngram:"), ("skips", " skip:")] {
            let counts: Vec<&String> =
                entries.iter().filter(|entry| entry.name == flag).map(|entry| &entry.text).collect();
            out.piece(
                &(counts.len() as u32).to_le_bytes(),
                &[itoa::Buffer::new().format(counts.len()), title],
            );
            for count in counts {
                out.piece(&[0, 1, 2].map(|at| count.as_bytes().get(at).copied().unwrap_or(0)), &[count, " "]);
            }
            out.piece(&[], &["\n"]);
        }
        out.text("options:", &self.vw_flags(state));
        let checksum = out.checksum;
        out.piece(&4u32.to_le_bytes(), &[]);
        out.integer("Checksum: ", checksum);
    }

    /// The flags that Vowpal Wabbit would store, with those of the reductions that they bring in, in its order.
    fn vw_flags(&self, state: &PredictState) -> String {
        let mut config = Config {
            indexing: self.config.indexing.or(state.first_class.filter(|first| *first == 0)),
            ..self.config.clone()
        };
        let task = config.task();
        let reduction = |name, text: &str| Entry { name, keep: Keep::Fixed, text: text.into() };
        let mut reductions = Vec::new();
        if let Some(actions) = task.numbered_actions().filter(|_| config.is_legacy()) {
            config.cb_explore = config.cb_explore.or(config.cbify);
            config.cb = Some(actions);
            reductions.push(reduction("csoaa", itoa::Buffer::new().format(actions)));
        } else if task.is_bandit() {
            config.cb_explore_adf = config.exploration() != Exploration::None;
            (config.cb_adf, config.ccb_explore_adf) = (true, task.has_slots());
            config.cb_sample |= task.has_slots();
            reductions.extend([reduction("csoaa_ldf", "multiline"), reduction("csoaa_rank", "")]);
        }
        config.cb_type = task.is_bandit().then_some(self.config.cost_estimator());
        if matches!(task, Task::Simulated { .. }) {
            // Vowpal Wabbit sets these itself from --loss0 and --loss1, and refuses them twice.
            (config.cb_min_cost, config.cb_max_cost) = (None, None);
        }
        let mut entries = config.entries();
        entries.retain(|Entry { name, keep, .. }| match *name {
            "bit_precision" | "ngram" | "skips" => false,
            "sgd" | "adaptive" | "normalized" | "invariant" | "learning_rate" | "power_t" => {
                !config.predict_only_model
            }
            _ => matches!(keep, Keep::Fixed | Keep::Tunable),
        });
        entries.extend(reductions);
        entries
            .sort_by_key(|Entry { name, .. }| (matches!(*name, "ignore" | "ignore_linear" | "keep"), *name));
        let mut flags = String::new();
        entries.iter().for_each(|Entry { name, text, .. }| push_flag(&mut flags, name, text));
        if state.random.0 != 0 {
            push_flag(&mut flags, "random_seed", itoa::Buffer::new().format(state.random.0));
        }
        if flags.is_empty() { flags } else { String::from(" ") + &flags }
    }

    fn write_optimizer(&self, out: &mut Writer) {
        let (weights, totals) = (&self.table.weights, &self.totals);
        out.float("initial_t ", self.config.start_time());
        out.float("norm normalizer ", weights.norms[0].squares);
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
        out.float("total_weight ", weights.norms[0].weight);
        out.float("sd::oec.weighted_labeled_examples ", totals.labelled_weight);
        out.integer("current_pass ", 1u64);
        out.float("l1_state ", weights.gravity);
        out.float("l2_state ", weights.contraction);
    }

    fn write_weights(&self, out: &mut Writer, names: Option<&Audit>) {
        const FLUSH: usize = 1 << 16;
        let (weights, with_state) = (&self.table.weights, !self.config.predict_only_model);
        let stored = if with_state { self.table.regressor.optimizer.stored_state() } else { 0..0 };
        let contents = if with_state { Contents::Whole } else { Contents::PredictOnly };
        for_each_used(weights, contents, |slot| {
            let weight = if with_state { weights.table[slot] } else { weights.penalized(slot) };
            let floats =
                || [weight].into_iter().chain(weights.state_of(slot)[stored.clone()].iter().copied());
            if floats().all(|float| float == 0.0) {
                return;
            }
            let bytes = &mut out.bytes;
            if !out.is_text {
                bytes.extend_from_slice(
                    &(slot as u64).to_le_bytes()[..if weights.layout.bits < WIDE_INDEX_BITS { 4 } else { 8 }],
                );
                floats().for_each(|float| float.put(bytes));
            } else {
                // Vowpal Wabbit's two kinds of model show a weight of no known name differently.
                let name = names.and_then(|names| {
                    names.weight_name(slot as u32).filter(|_| weight != 0.0 || !self.config.is_descent())
                });
                if name.is_some() || names.is_some() && !with_state {
                    push_str(bytes, name.unwrap_or(""));
                    bytes.push(b':');
                }
                push_integer(bytes, slot as u64);
                for (position, float) in floats().enumerate() {
                    bytes.push(if position == 0 { b':' } else { b' ' });
                    push_general(bytes, float.into(), 6);
                }
                bytes.push(b'\n');
            }
            if bytes.len() >= FLUSH {
                (out.sink)(bytes);
                bytes.clear();
            }
        });
    }
}

/// Writes each field as bytes or as a line of text, and hashes it into the header's checksum.
struct Writer<'a> {
    is_text: bool,
    sink: Sink<'a>,
    bytes: Vec<u8>,
    checksum: u32,
}

impl<'a> Writer<'a> {
    fn new(is_text: bool, sink: Sink<'a>) -> Self {
        Self { is_text, sink, bytes: Vec::new(), checksum: 0 }
    }

    fn piece(&mut self, binary: &[u8], text: &[&str]) {
        let start = self.bytes.len();
        if self.is_text {
            text.iter().for_each(|text| push_str(&mut self.bytes, text));
        } else {
            self.bytes.extend_from_slice(binary);
        }
        if start < self.bytes.len() {
            self.checksum = murmur(&self.bytes[start..], self.checksum);
        }
    }

    fn integer<T: Field + itoa::Integer>(&mut self, name: &str, value: T) {
        let mut binary = Vec::new();
        value.put(&mut binary);
        self.piece(&binary, &[name, itoa::Buffer::new().format(value), "\n"]);
    }

    fn float<T: Field + Into<f64> + Copy>(&mut self, name: &str, value: T) {
        let (mut binary, mut text) = (Vec::new(), Vec::new());
        value.put(&mut binary);
        push_general(&mut text, value.into(), 6);
        self.piece(&binary, &[name, &String::from_utf8_lossy(&text), "\n"]);
    }

    /// A C string after its length.
    fn text(&mut self, name: &str, text: &str) {
        self.piece(&(text.len() as u32 + 1).to_le_bytes(), &[]);
        self.piece(&[text.as_bytes(), &[0]].concat(), &[name, text, "\n"]);
    }
}

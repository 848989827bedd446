//! The flags in a header, which name the reductions that the user's flags bring in as well as those flags.

use alloc::{string::String, vec::Vec};

use crate::config::{Config, Entry, Exploration, Keep, Task, push_flag};
use crate::learner::PredictState;
use crate::util::error::ConfigError;
use crate::util::number;

/// What a header's flags say.
pub(super) struct StoredFlags {
    pub config: Config,
    /// The pending L1 penalty, which version 8 keeps among the flags.
    pub l1_penalty: f32,
    /// The pending factor of the L2 penalty, which version 8 keeps there too.
    pub l2_scale: f32,
}

/// Reads a header's flags. A model that has `topics` is refused as one of `--lda`.
pub(super) fn parse(flags: &str, topics: u32) -> Result<StoredFlags, ConfigError> {
    let mut config = Config::default();
    let words: Vec<&str> = flags.split_ascii_whitespace().collect();
    let mut unknown = config.take_arguments(&words)?.into_iter().chain((topics > 0).then_some("--lda"));
    let float = |word: Option<&str>| number::parse(word?.as_bytes());
    let mut l1_penalty = None;
    let mut l2_scale = None;
    while let Some(flag) = unknown.next() {
        match flag {
            // These say how the weights were found, and not what they mean.
            "--bfgs" | "--conjugate_gradient" => {}
            "--csoaa_rank" if config.cb_adf => {}
            "--csoaa_ldf" if config.cb_adf && matches!(unknown.next(), Some("m" | "multiline")) => {}
            "--csoaa" if config.cb.is_some() && unknown.next().is_some() => {}
            "--l1_state" => l1_penalty = float(unknown.next()),
            "--l2_state" => l2_scale = float(unknown.next()),
            _ => return Err(ConfigError::unknown(flag)),
        }
    }
    Ok(StoredFlags { config, l1_penalty: l1_penalty.unwrap_or(0.0), l2_scale: l2_scale.unwrap_or(1.0) })
}

/// The flags that Vowpal Wabbit would store for a learner, in its order.
pub(super) fn format(config: &Config, state: &PredictState) -> String {
    let mut config = config.clone();
    config.indexing = config.indexing.or(state.first_class.filter(|first| *first == 0));
    let reductions = add_implied_flags(&mut config);
    let mut entries = config.entries();
    entries.retain(|Entry { name, keep, .. }| match *name {
        // These have fields of their own in the header.
        "bit_precision" | "ngram" | "skips" => false,
        "sgd" | "adaptive" | "normalized" | "invariant" | "learning_rate" | "power_t" => {
            !config.predict_only_model
        }
        _ => matches!(keep, Keep::Fixed | Keep::Tunable),
    });
    entries.extend(reductions);
    let comes_last = |name: &str| matches!(name, "ignore" | "ignore_linear" | "keep");
    entries.sort_by_key(|entry| (comes_last(entry.name), entry.name));

    let mut flags = String::new();
    for entry in &entries {
        push_flag(&mut flags, entry.name, &entry.text);
    }
    if state.random.0 != 0 {
        push_flag(&mut flags, "random_seed", itoa::Buffer::new().format(state.random.0));
    }
    if !flags.is_empty() {
        flags.insert(0, ' ');
    }
    flags
}

/// Sets the flags of the reductions that the task brings in. Returns those for which `Config` has no field.
fn add_implied_flags(config: &mut Config) -> Vec<Entry> {
    let task = config.task();
    let cost_estimator = config.cost_estimator();
    let reduction = |name, text: &str| Entry { name, keep: Keep::Fixed, text: text.into() };
    let mut reductions = Vec::new();
    if let Some(actions) = task.numbered_actions().filter(|_| config.is_legacy()) {
        config.cb_explore = config.cb_explore.or(config.cbify);
        config.cb = Some(actions);
        reductions.push(reduction("csoaa", itoa::Buffer::new().format(actions)));
    } else if task.is_bandit() {
        config.cb_explore_adf = config.exploration() != Exploration::None;
        config.cb_adf = true;
        config.ccb_explore_adf = task.has_slots();
        config.cb_sample |= task.has_slots();
        reductions.extend([reduction("csoaa_ldf", "multiline"), reduction("csoaa_rank", "")]);
    }
    config.cb_type = task.is_bandit().then_some(cost_estimator);
    if matches!(task, Task::Simulated { .. }) {
        // Vowpal Wabbit sets these itself from --loss0 and --loss1, and refuses them twice.
        config.cb_min_cost = None;
        config.cb_max_cost = None;
    }
    reductions
}

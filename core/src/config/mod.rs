//! A learner's options: one typed `Config`, its argument string, and the checks on it.

mod arguments;
mod compatibility;
mod features;
mod options;
mod ranges;
mod task;
mod update_rule;
mod value;
mod vw_flags;

use alloc::{string::String, vec::Vec};

pub(crate) use arguments::push_flag;
pub use compatibility::Use;
pub(crate) use features::Affix;
pub use options::Config;
use options::{HELP, SPECS};
pub(crate) use task::{Exploration, MIN_AUTO_EPSILON, ModelKind, Task};
pub(crate) use update_rule::DescentRule;
pub use value::{CbType, ClassNames, HashMode, Link, LossFunction, Namespaces, PerNamespace, ValueKind};
pub(crate) use value::{Setting, Value, choice};
pub(crate) use value::{is_word, spell_namespaces};

use crate::util::error::{ConfigError, excerpt};

/// Whether a model file stores an option, and what a different value means when it is loaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Stored. The weights depend on it, so a different value is refused.
    Fixed,
    /// Stored. A different value replaces it.
    Tunable,
    /// As `Tunable`, but Vowpal Wabbit's format does not store it among the flags.
    Local,
    /// Not stored: it concerns one run.
    Run,
}

/// One value of an option that is set.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub name: &'static str,
    pub keep: Keep,
    /// The value as an argument string spells it. It is empty for a switch.
    pub text: String,
}

/// An option's names, and how it is stored.
struct Spec {
    name: &'static str,
    /// One letter, or empty.
    short: &'static str,
    keep: Keep,
}

/// An option's place and line in `--help`.
struct Help {
    group: &'static str,
    text: &'static str,
}

/// An option's documentation.
#[derive(Debug, Clone, Copy)]
pub struct OptionInfo {
    /// The long flag without its dashes, which is also the field of [`Config`].
    pub name: &'static str,
    /// The short flag.
    pub short: Option<char>,
    /// What it takes.
    pub kind: ValueKind,
    /// The task under which it is listed.
    pub group: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
}

const CROSS_FLAGS: [&str; 3] = ["quadratic", "cubic", "interactions"];

impl Config {
    /// Every option, in the order of `--help`.
    pub fn options() -> Vec<OptionInfo> {
        let blank = Self::default();
        let mut options = Vec::new();
        for ((spec, help), setting) in SPECS.iter().zip(&HELP).zip(blank.settings()) {
            options.push(OptionInfo {
                name: spec.name,
                short: spec.short.chars().next(),
                kind: setting.kind(),
                group: help.group,
                help: help.text.trim_start(),
            });
        }
        options
    }

    /// Sets the option called `name`, or adds to it if it is a list. A switch takes the empty text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), ConfigError> {
        match SPECS.iter().position(|spec| spec.name == name) {
            Some(option) => self.set_at(option, text),
            None => Err(ConfigError::Unknown(excerpt(name.as_bytes()))),
        }
    }

    /// The options that are set, with an entry for each value of a list.
    pub(crate) fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (spec, setting) in SPECS.iter().zip(self.settings()) {
            for text in setting.spell() {
                entries.push(Entry { name: spec.name, keep: spec.keep, text });
            }
        }
        entries
    }

    /// A stored model's options, with those given now laid over them.
    pub(crate) fn overlaid_with(&self, given: &Self) -> Result<Self, ConfigError> {
        let mut merged = Self::default();
        // Crosses are one list under three flags, which is replaced as a whole.
        let has_new_crosses = given.crosses().next().is_some();
        for (option, spec) in SPECS.iter().enumerate() {
            let stored_texts = self.settings()[option].spell();
            let given_texts = given.settings()[option].spell();
            let is_given = !given_texts.is_empty() || has_new_crosses && CROSS_FLAGS.contains(&spec.name);
            if is_given && spec.keep == Keep::Fixed && !stored_texts.is_empty() && stored_texts != given_texts
            {
                return Err(ConfigError::DiffersFromModel(spec.name));
            }
            for text in if is_given { given_texts } else { stored_texts } {
                merged.set_at(option, &text)?;
            }
        }
        if given.day_first || given.month_first {
            merged.day_first = given.day_first;
            merged.month_first = given.month_first;
        }
        // The weights depend on the defaults of these just as much as on a given value.
        if merged.bits() != self.bits() {
            Err(ConfigError::DiffersFromModel("bit_precision"))
        } else if merged.hashes_numbers() != self.hashes_numbers() {
            Err(ConfigError::DiffersFromModel("hash"))
        } else if merged.hash_seed.unwrap_or(0) != self.hash_seed.unwrap_or(0) {
            Err(ConfigError::DiffersFromModel("hash_seed"))
        } else if merged.vw_features != self.vw_features {
            Err(ConfigError::DiffersFromModel("vw_features"))
        } else {
            Ok(merged)
        }
    }

    /// The `-b` in force.
    pub fn bits(&self) -> u32 {
        self.bit_precision.unwrap_or(18)
    }

    /// Whether `--oaa` predicts each class's score or probability, and not only the best class.
    pub(crate) fn shows_class_scores(&self) -> bool {
        self.probabilities || self.scores
    }

    /// Whether names that are whole numbers are hashed, and not used as indices.
    pub(crate) fn hashes_numbers(&self) -> bool {
        self.hash == Some(HashMode::All)
    }

    /// The namespaces of each cross, under whichever flag it was given.
    pub(crate) fn crosses(&self) -> impl Iterator<Item = &[u8]> {
        self.quadratic.iter().chain(&self.cubic).chain(&self.interactions).map(|cross| &cross.0[..])
    }

    fn set_at(&mut self, option: usize, text: &str) -> Result<(), ConfigError> {
        self.settings_mut()[option].set(text).map_err(|error| error.of_flag(SPECS[option].name, text))
    }
}

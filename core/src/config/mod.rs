//! A learner's options: one typed `Config`, its argument string, and the checks on it.

mod compatibility;
mod options;
mod ranges;
mod task;
mod update_rule;
mod value;

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

pub use compatibility::Use;
pub use options::Config;
use options::{HELP, SPECS};
pub(crate) use task::{Exploration, MIN_AUTO_EPSILON, ModelKind, Task};
pub(crate) use update_rule::DescentRule;
pub use value::{CbType, HashMode, Link, LossFunction, Namespaces, PerNamespace, ValueKind};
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

struct Spec {
    name: &'static str,
    short: &'static str,
    keep: Keep,
}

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
    /// Every option.
    pub fn options() -> Vec<OptionInfo> {
        let kinds = Self::default().settings().map(|setting| setting.kind());
        let info = |((spec, help), kind): ((&Spec, &Help), _)| OptionInfo {
            name: spec.name,
            short: spec.short.chars().next(),
            kind,
            group: help.group,
            help: help.text.trim_start(),
        };
        SPECS.iter().zip(&HELP).zip(kinds).map(info).collect()
    }

    /// Sets the option called `name`, or adds to it if it is a list. A switch takes the empty text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), ConfigError> {
        match SPECS.iter().position(|spec| spec.name == name) {
            Some(option) => self.set_at(option, text),
            None => Err(ConfigError::Unknown(excerpt(name.as_bytes()))),
        }
    }

    /// Takes the learner's flags from a command line, and returns the words that are left.
    pub fn take_arguments<'a>(&mut self, words: &[&'a str]) -> Result<Vec<&'a str>, ConfigError> {
        let mut rest = Vec::new();
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let Some((option, attached)) = find_flag(word) else {
                rest.push(word);
                continue;
            };
            let kind = self.settings()[option].kind();
            let text = match attached {
                Some(text) => text,
                None if kind == ValueKind::Switch => "",
                None => {
                    let text = words.next_if(|next| !next.starts_with("--"));
                    text.ok_or(ConfigError::MissingValue(SPECS[option].name))?
                }
            };
            self.set_at(option, text)?;
            while let Some(text) = words.next_if(|next| kind == ValueKind::List && !next.starts_with('-')) {
                self.set_at(option, text)?;
            }
        }
        Ok(rest)
    }

    /// Reads words that must all be learner flags.
    pub(crate) fn from_words(words: &[&str]) -> Result<Self, ConfigError> {
        let mut config = Self::default();
        match config.take_arguments(words)?.first() {
            Some(unknown) => Err(ConfigError::Unknown(excerpt(unknown.as_bytes()))),
            None => Ok(config),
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
        let new_crosses = given.crosses().next().is_some();
        for (option, (spec, setting)) in SPECS.iter().zip(given.settings()).enumerate() {
            let (texts, stored) = (setting.spell(), self.settings()[option].spell());
            let is_given = !texts.is_empty() || new_crosses && CROSS_FLAGS.contains(&spec.name);
            if is_given && spec.keep == Keep::Fixed && !stored.is_empty() && stored != texts {
                return Err(ConfigError::DiffersFromModel(spec.name));
            }
            let texts = if is_given { texts } else { stored };
            texts.iter().try_for_each(|text| merged.set_at(option, text))?;
        }
        // These have defaults that the weights depend on just as much.
        let differences = [
            ("bit_precision", merged.bits() != self.bits()),
            ("hash", merged.hashes_numbers() != self.hashes_numbers()),
            ("hash_seed", merged.hash_seed.unwrap_or(0) != self.hash_seed.unwrap_or(0)),
        ];
        match differences.into_iter().find(|(_, differs)| *differs) {
            Some((flag, _)) => Err(ConfigError::DiffersFromModel(flag)),
            None => Ok(merged),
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

    pub(crate) fn hashes_numbers(&self) -> bool {
        self.hash == Some(HashMode::All)
    }

    pub(crate) fn crosses(&self) -> impl Iterator<Item = &[u8]> {
        self.quadratic.iter().chain(&self.cubic).chain(&self.interactions).map(|cross| &cross.0[..])
    }

    fn set_at(&mut self, option: usize, text: &str) -> Result<(), ConfigError> {
        self.settings_mut()[option].set(text).map_err(|error| error.of_flag(SPECS[option].name, text))
    }
}

/// The option that `word` names, and the value in `--oaa=4` or `-q::`.
fn find_flag(word: &str) -> Option<(usize, Option<&str>)> {
    if let Some(long) = word.strip_prefix("--") {
        let (name, attached) = long
            .bytes()
            .position(|byte| byte == b'=')
            .map_or((long, None), |at| (&long[..at], long.get(at + 1..)));
        return Some((SPECS.iter().position(|spec| spec.name == name)?, attached));
    }
    let (letter, attached) = word.strip_prefix('-')?.split_at_checked(1)?;
    Some((
        SPECS.iter().position(|spec| spec.short == letter)?,
        Some(attached).filter(|text| !text.is_empty()),
    ))
}

/// Appends `--name text` to an argument string.
pub(crate) fn push_flag(arguments: &mut String, name: &str, text: &str) {
    let separator = match text.as_bytes() {
        [] => "",
        // As a word of its own, it would be read back as a quotation or a flag.
        [b'"' | b'\'', ..] | [b'-', b'-', ..] => "=",
        _ => " ",
    };
    arguments.extend([if arguments.is_empty() { "--" } else { " --" }, name, separator, text]);
}

impl FromStr for Config {
    type Err = ConfigError;

    /// Reads an argument string. Quotes keep spaces in a value, as in `-q "U "`.
    fn from_str(arguments: &str) -> Result<Self, ConfigError> {
        let mut words = Vec::new();
        let mut rest = arguments.trim_ascii_start();
        while let Some(first) = rest.bytes().next() {
            let quoted = usize::from(matches!(first, b'"' | b'\''));
            let ends = |byte: u8| if quoted == 1 { byte == first } else { byte.is_ascii_whitespace() };
            let length = match rest.bytes().skip(quoted).position(ends) {
                Some(length) => length,
                None if quoted == 1 => return Err(ConfigError::OpenQuote),
                None => rest.len(),
            };
            words.push(&rest[quoted..quoted + length]);
            rest = rest[2 * quoted + length..].trim_ascii_start();
        }
        // Argument strings written for Vowpal Wabbit's libraries often have these, which ask for what we do anyway.
        words.retain(|word| !matches!(*word, "--quiet" | "--no_stdin" | "--save_resume"));
        Self::from_words(&words)
    }
}

impl fmt::Display for Config {
    /// The argument string that reads back as these options.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut arguments = String::new();
        for entry in self.entries() {
            push_flag(&mut arguments, entry.name, &entry.text);
        }
        out.write_str(&arguments)
    }
}

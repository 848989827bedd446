//! Options as the words of a command line, and as one argument string.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use super::options::SPECS;
use super::vw_flags::count_idle_words;
use super::{Config, ValueKind};
use crate::util::error::ConfigError;

impl Config {
    /// Takes the learner's flags from a command line, and returns the words that are left.
    #[doc(hidden)]
    pub fn take_arguments<'a>(&mut self, words: &[&'a str]) -> Result<Vec<&'a str>, ConfigError> {
        let mut rest = Vec::new();
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let Some(Flag { option, attached_value }) = Flag::find(word) else {
                rest.push(word);
                continue;
            };
            let kind = self.settings()[option].kind();
            let text = match attached_value {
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
        Ok(self.without_idle_flags(&rest))
    }

    /// The `words` that are not among Vowpal Wabbit's flags which change no result.
    fn without_idle_flags<'a>(&self, mut words: &[&'a str]) -> Vec<&'a str> {
        let mut rest = Vec::new();
        while let Some(first) = words.first() {
            let idle = count_idle_words(words, self.task().is_multiline());
            rest.extend((idle == 0).then_some(first));
            words = &words[idle.max(1)..];
        }
        rest
    }
}

impl FromStr for Config {
    type Err = ConfigError;

    /// Reads an argument string. Quotes keep spaces in a value, as in `-q "U "`.
    fn from_str(arguments: &str) -> Result<Self, ConfigError> {
        let mut words = split_words(arguments)?;
        // Argument strings written for Vowpal Wabbit's libraries often have these, which ask for what we do anyway.
        words.retain(|word| !matches!(*word, "--quiet" | "--no_stdin" | "--driver_output_off"));
        let mut config = Self::default();
        match config.take_arguments(&words)?.first() {
            Some(unknown) => Err(ConfigError::unknown(unknown)),
            None => Ok(config),
        }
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

/// A word that names an option.
struct Flag<'a> {
    /// The option's position in [`SPECS`].
    option: usize,
    /// The value in `--oaa=4` or `-q::`.
    attached_value: Option<&'a str>,
}

impl<'a> Flag<'a> {
    fn find(word: &'a str) -> Option<Self> {
        if let Some(long) = word.strip_prefix("--") {
            let assignment = long.split_once('=');
            let name = assignment.map_or(long, |(name, _)| name);
            let option = SPECS.iter().position(|spec| spec.name == name)?;
            return Some(Self { option, attached_value: assignment.map(|(_, value)| value) });
        }
        let (letter, value) = word.strip_prefix('-')?.split_at_checked(1)?;
        let option = SPECS.iter().position(|spec| spec.short == letter)?;
        Some(Self { option, attached_value: Some(value).filter(|value| !value.is_empty()) })
    }
}

/// Splits at white space, except within a word that starts with a quote.
fn split_words(arguments: &str) -> Result<Vec<&str>, ConfigError> {
    let mut words = Vec::new();
    let mut rest = arguments.trim_ascii_start();
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            '"' | '\'' => {
                let quoted = rest.strip_prefix(first).and_then(|it| it.split_once(first));
                quoted.ok_or(ConfigError::OpenQuote)?
            }
            _ => rest.split_once(|next: char| next.is_ascii_whitespace()).unwrap_or((rest, "")),
        };
        words.push(word);
        rest = after.trim_ascii_start();
    }
    Ok(words)
}

//! The types of option values, and their spelling in an argument string.

use alloc::{string::String, vec, vec::Vec};

use crate::util::error::{ConfigError, excerpt};
use crate::util::namespace::NamespaceSet;
use crate::util::number;

/// What an option takes, for `--help` and for generated types.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    /// Nothing: it is on or off.
    Switch,
    /// A whole number.
    Integer,
    /// Any finite number.
    Number,
    /// A word.
    Text,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Any number of words.
    List,
}

/// Namespaces by their first bytes, as `UA` in `-q UA`. `\xNN` spells any byte.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Namespaces(pub Vec<u8>);

/// The words for classes 1, 2 and so on, with commas between them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassNames(pub String);

impl ClassNames {
    /// The word for a class, which counts from 1.
    pub fn name_of(&self, class: u32) -> Option<&str> {
        self.names().nth(class.checked_sub(1)? as usize)
    }

    /// The class that has this name.
    pub(crate) fn class_of(&self, name: &[u8]) -> Option<u32> {
        self.names().position(|own| own.as_bytes() == name).map(|position| position as u32 + 1)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.split(',')
    }
}

/// A count for one namespace or for all, as `t2` or `2` in `--ngram`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PerNamespace {
    /// `None` stands for all.
    pub namespace: Option<u8>,
    /// The count.
    pub count: u32,
}

/// One value of an option.
pub(crate) trait Value: Sized + PartialEq {
    const KIND: ValueKind;
    /// What an error says that the value should have been.
    const EXPECTED: &'static str;
    fn parse(text: &str) -> Option<Self>;
    fn spell(&self) -> String;
}

/// Why a value was refused.
pub(crate) enum SetError {
    /// It is not what this describes.
    Expected(&'static str),
    /// The option has another value already.
    Repeated,
}

impl SetError {
    pub fn of_flag(self, flag: &'static str, text: &str) -> ConfigError {
        match self {
            Self::Expected(expected) => {
                ConfigError::BadValue { flag, value: excerpt(text.as_bytes()), expected }
            }
            Self::Repeated => ConfigError::Repeated(flag),
        }
    }
}

/// A field of `Config`.
pub(crate) trait Setting {
    fn kind(&self) -> ValueKind;
    fn set(&mut self, text: &str) -> Result<(), SetError>;
    /// The texts that `set` would rebuild it from. A switch that is on has one, which is empty.
    fn spell(&self) -> Vec<String>;
}

fn parse<T: Value>(text: &str) -> Result<T, SetError> {
    T::parse(text).ok_or(SetError::Expected(T::EXPECTED))
}

impl Setting for bool {
    fn kind(&self) -> ValueKind {
        ValueKind::Switch
    }

    fn set(&mut self, text: &str) -> Result<(), SetError> {
        if !text.is_empty() {
            return Err(SetError::Expected("no value"));
        }
        *self = true;
        Ok(())
    }

    fn spell(&self) -> Vec<String> {
        if *self { vec![String::new()] } else { Vec::new() }
    }
}

impl<T: Value> Setting for Option<T> {
    fn kind(&self) -> ValueKind {
        T::KIND
    }

    fn set(&mut self, text: &str) -> Result<(), SetError> {
        let value = parse(text)?;
        if self.as_ref().is_some_and(|old| *old != value) {
            return Err(SetError::Repeated);
        }
        *self = Some(value);
        Ok(())
    }

    fn spell(&self) -> Vec<String> {
        self.as_ref().map_or_else(Vec::new, |value| vec![value.spell()])
    }
}

impl<T: Value> Setting for Vec<T> {
    fn kind(&self) -> ValueKind {
        ValueKind::List
    }

    fn set(&mut self, text: &str) -> Result<(), SetError> {
        self.push(parse(text)?);
        Ok(())
    }

    fn spell(&self) -> Vec<String> {
        self.iter().map(Value::spell).collect()
    }
}

impl Setting for NamespaceSet {
    fn kind(&self) -> ValueKind {
        ValueKind::List
    }

    fn set(&mut self, text: &str) -> Result<(), SetError> {
        for namespace in parse::<Namespaces>(text)?.0 {
            self.insert(namespace);
        }
        Ok(())
    }

    fn spell(&self) -> Vec<String> {
        if self.is_empty() { Vec::new() } else { vec![Namespaces(self.iter().collect()).spell()] }
    }
}

macro_rules! integer_values {
    ($($integer:ty),*) => {$(
        impl Value for $integer {
            const KIND: ValueKind = ValueKind::Integer;
            const EXPECTED: &'static str = "a whole number, 0 or more";

            fn parse(text: &str) -> Option<Self> {
                number::parse_integer(text.as_bytes())
            }

            fn spell(&self) -> String {
                itoa::Buffer::new().format(u64::from(*self)).into()
            }
        }
    )*};
}
integer_values!(u32, u64);

impl Value for f32 {
    const KIND: ValueKind = ValueKind::Number;
    const EXPECTED: &'static str = "a finite number";

    fn parse(text: &str) -> Option<Self> {
        number::parse(text.as_bytes())
    }

    fn spell(&self) -> String {
        number::round_trip_text(*self)
    }
}

/// Whether the text is one word that a model's header can hold.
pub(crate) fn is_word(text: &str) -> bool {
    (1..=500).contains(&text.len()) && text.bytes().all(|byte| byte > b' ')
}

impl Value for String {
    const KIND: ValueKind = ValueKind::Text;
    const EXPECTED: &'static str = "one word of at most 500 bytes";

    fn parse(text: &str) -> Option<Self> {
        is_word(text).then(|| text.into())
    }

    fn spell(&self) -> String {
        self.clone()
    }
}

impl Value for ClassNames {
    const KIND: ValueKind = ValueKind::Text;
    const EXPECTED: &'static str = "words with commas between them";

    fn parse(text: &str) -> Option<Self> {
        Some(Self(text.into()))
    }

    fn spell(&self) -> String {
        self.0.clone()
    }
}

impl Value for Namespaces {
    const KIND: ValueKind = ValueKind::Text;
    const EXPECTED: &'static str = "the first letters of namespaces";

    fn parse(text: &str) -> Option<Self> {
        let mut rest = text.as_bytes();
        let mut letters = Vec::new();
        loop {
            let (letter, after) = match rest {
                [] => return (!letters.is_empty()).then_some(Self(letters)),
                [b'\\', b'x', high, low, after @ ..] => {
                    let digit = |byte: &u8| char::from(*byte).to_digit(16);
                    ((digit(high)? * 16 + digit(low)?) as u8, after)
                }
                [letter, after @ ..] => (*letter, after),
            };
            letters.push(letter);
            rest = after;
        }
    }

    fn spell(&self) -> String {
        spell_namespaces(&self.0)
    }
}

/// Escapes the bytes that would not survive in an argument string.
pub(crate) fn spell_namespaces(letters: &[u8]) -> String {
    let mut text = String::new();
    for &letter in letters {
        if letter.is_ascii_graphic() && !b"\\-'\"".contains(&letter) {
            text.push(letter.into());
        } else {
            let digit = |value: u8| char::from(b"0123456789abcdef"[usize::from(value)]);
            text.extend(['\\', 'x', digit(letter / 16), digit(letter % 16)]);
        }
    }
    text
}

impl Value for PerNamespace {
    const KIND: ValueKind = ValueKind::Text;
    const EXPECTED: &'static str = "a count, or a namespace's first letter and a count";

    fn parse(text: &str) -> Option<Self> {
        let letters = Namespaces::parse(text)?.0;
        let namespace = letters.first().copied().filter(|first| !first.is_ascii_digit());
        let digits = if namespace.is_some() { &letters[1..] } else { &letters };
        Some(Self { namespace, count: number::parse_integer(digits)? })
    }

    fn spell(&self) -> String {
        spell_namespaces(self.namespace.as_slice()) + &self.count.spell()
    }
}

/// Declares an enum whose variants are spelled as words. A variant's first word is its own.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl Value for $name {
            const KIND: ValueKind = ValueKind::Choice(&[$($word),+]);
            const EXPECTED: &'static str = concat!("one of:", $(" ", $word),+);

            fn parse(text: &str) -> Option<Self> {
                match text {
                    $($word $(| $alias)* => Some(Self::$variant),)+
                    _ => None,
                }
            }

            fn spell(&self) -> String {
                match self { $(Self::$variant => $word,)+ }.into()
            }
        }
    };
}

pub(crate) use choice;

choice! {
    /// How a bandit turns one logged outcome into regression targets.
    CbType {
        /// Regresses on the logged action alone, weighted by its inverse probability.
        Mtr = "mtr",
        /// Cost over probability for the logged action, and 0 for the others.
        Ips = "ips",
        /// Doubly robust: a second model's estimates, corrected for the logged action.
        Dr = "dr",
        /// The cost for the logged action, and 0 for the others.
        Dm = "dm",
        /// The gradient of a softmax policy's expected cost.
        Sm = "sm",
    }
}

choice! {
    /// What the regression minimizes.
    LossFunction {
        /// Squared error.
        Squared = "squared",
        /// Squared error without the importance-invariant step.
        Classic = "classic",
        /// Log loss, for labels from -1 to 1.
        Logistic = "logistic",
        /// The support vector machine's loss, for labels -1 and 1.
        Hinge = "hinge",
        /// Pinball loss.
        Quantile = "quantile" | "pinball" | "absolute",
        /// Asymmetric squared error.
        Expectile = "expectile",
        /// Poisson deviance, for counts.
        Poisson = "poisson",
    }
}

choice! {
    /// What is applied to a score to make the prediction.
    Link {
        /// Nothing.
        Identity = "identity",
        /// The sigmoid, from 0 to 1.
        Logistic = "logistic",
        /// The sigmoid, from -1 to 1.
        Glf1 = "glf1",
        /// The exponential.
        Poisson = "poisson",
    }
}

choice! {
    /// Which feature names are hashed.
    HashMode {
        /// All but whole numbers, which are used as indices.
        Strings = "strings",
        /// All.
        All = "all",
    }
}

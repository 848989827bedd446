//! Every option of training and evaluation, declared once: for the argument string, `--help`, files and TypeScript.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use super::cutoff::{CutoffRule, Goal, RateBase};
use super::{Activation, Costs};
use crate::config::{OptionInfo, Setting, Value, ValueKind, choice, push_flag};
use crate::util::error::{ConfigError, excerpt};
use crate::util::number::parse_integer;

/// The flags that each say how the cutoff is chosen, and so exclude each other.
pub(super) const CUTOFF_FLAGS: [&str; 4] = ["fpr", "fnr", "crossover", "cutoff"];

/// Declares [`NetOptions`] from groups of documented fields, whose comments are also the help.
macro_rules! options {
    ($($group:literal { $($(#[doc = $doc:literal])+ $name:ident: $type:ty,)+ })+) => {
        /// How a net is trained and judged. Each field is the flag of that name; `None` is its default.
        ///
        /// ```
        /// use leveret_core::net::NetOptions;
        ///
        /// let options: NetOptions = "--dims 10,16,1 --fpr 0.01".parse()?;
        /// assert_eq!(options.fpr, Some(0.01));
        /// # Ok::<(), leveret_core::ConfigError>(())
        /// ```
        #[derive(Debug, Clone, Default, PartialEq)]
        #[non_exhaustive]
        pub struct NetOptions {
            $($($(#[doc = $doc])+ pub $name: $type,)+)+
        }

        const NAMES: &[&str] = &[$($(stringify!($name),)+)+];

        impl NetOptions {
            /// Describes every option, for `--help` and TypeScript.
            #[doc(hidden)]
            pub fn options() -> Vec<OptionInfo> {
                let none = Self::default();
                Vec::from([$($(OptionInfo {
                    name: stringify!($name),
                    short: (stringify!($name) == "learning_rate").then_some('l'),
                    kind: none.$name.kind(),
                    group: $group,
                    help: concat!($($doc),+).trim_start(),
                },)+)+])
            }

            fn settings(&self) -> [&dyn Setting; NAMES.len()] {
                [$($(&self.$name,)+)+]
            }

            fn settings_mut(&mut self) -> [&mut dyn Setting; NAMES.len()] {
                [$($(&mut self.$name,)+)+]
            }
        }
    };
}

options! {
    "Shape" {
        /// The inputs, each hidden layer's cells, and the outputs, as in 10,16,8,1 (default: hidden layers of 64 and 32)
        dims: Option<Sizes>,
        /// For all hidden layers, or with commas for each: sig, tanh, rslog, msig, swish, esig, emsig, bell, linear or
        /// relu. The cells of a layer take those of sig+tanh in turn (default swish)
        activation: Option<Mixes>,
        /// The same for the outputs (default rslog)
        output_activation: Option<Mixes>,
        /// The share of the edges into hidden layers that exist (default 1)
        density: Option<f32>,
        /// Seeds the weights, the split and the order of the rows (default 0)
        seed: Option<u64>,
    }
    "Cutoff" {
        /// Choose the cutoff with the fewest false negatives at this false-positive rate
        fpr: Option<f32>,
        /// Choose the cutoff with the fewest false positives at this false-negative rate
        fnr: Option<f32>,
        /// Choose the cutoff where the false-positive rate is this many times the false-negative rate (default 1)
        crossover: Option<f32>,
        /// Call a score positive from here up
        cutoff: Option<f32>,
        /// Take the rates of --fpr, --fnr and --crossover as shares of all rows, as BBTools does, and not of one class
        per_row: bool,
    }
    "Error" {
        /// Multiplies the error of a negative that scores above 0.5 less the spread (default 10.5)
        fp_cost: Option<f32>,
        /// Multiplies the error of a positive that scores below 0.5 plus the spread (default 10.5)
        fn_cost: Option<f32>,
        /// Is added to the error of such a negative first (default 0)
        fp_increment: Option<f32>,
        /// Is added to the error of such a positive first (default 0.01)
        fn_increment: Option<f32>,
        /// How far on the right side of 0.5 a score still counts as wrong (default 0.05)
        spread: Option<f32>,
        /// Multiplies the error of a score that is beyond its target, on the right side (default 0.2)
        overshoot_cost: Option<f32>,
    }
    "Sampling" {
        /// Train mostly on the hardest rows, or on all alike (default uniform, or with sgd priority)
        sampling: Option<Sampling>,
        /// Repeat the rarer class's training rows until it has this many for each of the other's (default 0.1, or
        /// with sgd 0.4)
        balance: Option<f32>,
        /// Rank the rows in subsets of at least this many (default 60000)
        subset_size: Option<u32>,
        /// The share of a subset that counts as its hard end (default 0.2, or with sgd 0.08)
        hard_fraction: Option<f32>,
        /// The share of positives, the very hardest, that is set aside for a while as unlearnable (default 0.0001)
        positive_triage: Option<f32>,
        /// The same for negatives (default 0.0005)
        negative_triage: Option<f32>,
    }
    "Update rule" {
        /// Adam, or plain gradient descent on BBTools' schedule (default adam)
        optimizer: Option<Optimizer>,
        /// The first step size (default 0.01, or with sgd 0.08)
        learning_rate: Option<f32>,
        /// Rows in a batch (default 128, or with sgd and priority sampling the whole hard end)
        batch_size: Option<u32>,
        /// With sgd, the noise that is added to the weights at first (default 0.003)
        anneal: Option<f32>,
        /// Train on the inputs as they are, and not scaled to a deviation of 1
        raw_inputs: bool,
    }
    "Stopping" {
        /// The share of each class that is kept for validation, unless there is data for that (default 0.1)
        validation_fraction: Option<f32>,
        /// Stop after this many validations with no gain; 0 never does (default 12, or with sgd 0)
        patience: Option<u32>,
        /// Stop when the run has this many batches, which with sgd is also the schedule's length (default 400000)
        batches: Option<u64>,
        /// Pause after this many more batches; a .lvr net can be resumed from there
        pause_after: Option<u64>,
        /// Keep the net with the lowest weighted error on the validation rows, or with the lowest rate of mistakes at
        /// its cutoff, which takes thousands of rows of each class to tell (default error)
        best_by: Option<BestBy>,
        /// Keep the last net, and not the best
        keep_last: bool,
    }
}

choice! {
    /// How the rows of a batch are chosen.
    Sampling {
        /// Mostly those with the largest error, of each class alike.
        Priority = "priority",
        /// All of them in turn, shuffled.
        Uniform = "uniform",
    }
}

choice! {
    /// The measure by which one net is better than another.
    BestBy {
        /// The weighted error, which every validation row has a part in.
        Error = "error",
        /// The rate that the rule for the cutoff leaves to be minimized.
        Rate = "rate",
    }
}

choice! {
    /// How a gradient changes the weights.
    Optimizer {
        /// Adam, with a step that halves when validation stalls, and a running average of the weights.
        Adam = "adam",
        /// Plain gradient descent on BBTools' schedule.
        Sgd = "sgd",
    }
}

/// The value of `--dims`: the size of each layer, as in `10,16,1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sizes(pub Vec<usize>);

/// The value of `--activation`: for each layer, the activations that its cells take in turn, as in `sig+tanh,swish`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mixes(pub Vec<Vec<Activation>>);

impl Value for Sizes {
    const KIND: ValueKind = ValueKind::Text;
    const EXPECTED: &'static str = "sizes of 1 or more with commas between them";

    fn parse(text: &str) -> Option<Self> {
        let size = |word: &str| parse_integer(word.trim().as_bytes()).filter(|size| *size > 0);
        text.split(',').map(size).collect::<Option<_>>().map(Self)
    }

    fn spell(&self) -> String {
        self.0.iter().map(|size| (*size as u64).spell()).collect::<Vec<_>>().join(",")
    }
}

impl Value for Mixes {
    const KIND: ValueKind = ValueKind::Text;
    const EXPECTED: &'static str = "names from: sig tanh rslog msig swish esig emsig bell linear relu";

    fn parse(text: &str) -> Option<Self> {
        let mix = |names: &str| {
            names.split('+').map(|name| Activation::from_name(name.trim().as_bytes())).collect()
        };
        text.split(',').map(mix).collect::<Option<_>>().map(Self)
    }

    fn spell(&self) -> String {
        let mix = |mix: &Vec<Activation>| {
            mix.iter().map(|activation| activation.name()).collect::<Vec<_>>().join("+")
        };
        self.0.iter().map(mix).collect::<Vec<_>>().join(",")
    }
}

impl NetOptions {
    /// Sets the option called `name`. A switch takes the empty text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), ConfigError> {
        let Some(index) = NAMES.iter().position(|known| *known == name) else {
            return Err(ConfigError::Unknown(excerpt(name.as_bytes())));
        };
        self.settings_mut()[index].set(text).map_err(|error| error.of_flag(NAMES[index], text))
    }

    /// Returns these options with those `given` laid over them. A given flag for the cutoff replaces all of them.
    pub(crate) fn overlaid_with(&self, given: &Self) -> Result<Self, ConfigError> {
        let given_names: Vec<_> = given.entries().into_iter().map(|(name, _)| name).collect();
        let has_new_cutoff = CUTOFF_FLAGS.iter().any(|flag| given_names.contains(flag));
        let mut merged = given.clone();
        for (name, text) in self.entries() {
            let concerns_cutoff = CUTOFF_FLAGS.contains(&name) || name == "per_row";
            let is_replaced = given_names.contains(&name) || (has_new_cutoff && concerns_cutoff);
            if !is_replaced {
                merged.set(name, &text)?;
            }
        }
        Ok(merged)
    }

    /// Returns the options of a new run, which spell out its sampling and its measure. A paused run that does not was
    /// stored by 0.1.0, and goes on with priority sampling and by rate.
    pub(crate) fn for_new_run(self) -> Self {
        let shares = [self.hard_fraction, self.positive_triage, self.negative_triage];
        let asks_for_priority = self.is_sgd() || shares.iter().any(Option::is_some);
        let sampling = if asks_for_priority { Sampling::Priority } else { Sampling::Uniform };
        Self {
            sampling: self.sampling.or(Some(sampling)),
            best_by: self.best_by.or(Some(BestBy::Error)),
            ..self
        }
    }

    pub(crate) fn is_sgd(&self) -> bool {
        self.optimizer == Some(Optimizer::Sgd)
    }

    pub(crate) fn has_priorities(&self) -> bool {
        self.sampling != Some(Sampling::Uniform)
    }

    /// Returns the number of batches at which the run ends.
    pub(crate) fn last_batch(&self) -> u64 {
        self.batches.unwrap_or(400_000)
    }

    pub(crate) fn costs(&self) -> Costs {
        Costs {
            fp_cost: self.fp_cost.unwrap_or(10.5),
            fn_cost: self.fn_cost.unwrap_or(10.5),
            fp_increment: self.fp_increment.unwrap_or(0.0),
            fn_increment: self.fn_increment.unwrap_or(0.01),
            overshoot_cost: self.overshoot_cost.unwrap_or(0.2),
            spread: self.spread.unwrap_or(0.05),
        }
    }

    /// Returns how the cutoff is to be chosen, if any option says.
    pub(crate) fn cutoff_rule(&self) -> Option<CutoffRule> {
        if let Some(cutoff) = self.cutoff {
            return Some(CutoffRule::Fixed(cutoff));
        }
        let goal = if let Some(rate) = self.fpr {
            Goal::FalsePositiveRate(rate)
        } else if let Some(rate) = self.fnr {
            Goal::FalseNegativeRate(rate)
        } else if self.crossover.is_some() || self.per_row {
            Goal::Crossover(self.crossover.unwrap_or(1.0))
        } else {
            return None;
        };
        Some(CutoffRule::Meet(goal, if self.per_row { RateBase::AllRows } else { RateBase::Class }))
    }

    /// Lists the name and the text of each option that is set.
    pub(super) fn entries(&self) -> Vec<(&'static str, String)> {
        let settings = NAMES.iter().zip(self.settings());
        settings.filter_map(|(name, setting)| Some((*name, setting.spell().pop()?))).collect()
    }
}

impl FromStr for NetOptions {
    type Err = ConfigError;

    fn from_str(arguments: &str) -> Result<Self, ConfigError> {
        let mut options = Self::default();
        let mut words = arguments.split_ascii_whitespace().peekable();
        while let Some(word) = words.next() {
            let flag = if word == "-l" { Some("learning_rate") } else { word.strip_prefix("--") };
            let flag = flag.ok_or_else(|| ConfigError::Unknown(excerpt(word.as_bytes())))?;
            let is_value = |next: &&str| !next.starts_with("--") && *next != "-l";
            match flag.split_once('=') {
                Some((name, text)) => options.set(name, text)?,
                None => options.set(flag, words.next_if(is_value).unwrap_or_default())?,
            }
        }
        Ok(options)
    }
}

impl fmt::Display for NetOptions {
    /// Writes the argument string that reads back as these options.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut arguments = String::new();
        for (name, text) in self.entries() {
            push_flag(&mut arguments, name, &text);
        }
        out.write_str(&arguments)
    }
}

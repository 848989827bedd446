//! Every option of training and evaluation, declared once: for the argument string, `--help`, files and TypeScript.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use super::Activation;
use super::costs::Costs;
use super::metrics::{Goal, Rule};
use crate::config::{OptionInfo, Setting, Value, ValueKind, choice, push_flag};
use crate::util::error::{ConfigError, excerpt};
use crate::util::number::parse_integer;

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
            /// Every option.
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
        /// Choose the cutoff and the net with the fewest false negatives at this false-positive rate
        fpr: Option<f32>,
        /// Choose the cutoff and the net with the fewest false positives at this false-negative rate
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
        /// Train mostly on the hardest rows, or on all alike (default priority)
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
    /// How a gradient changes the weights.
    Optimizer {
        /// Adam, with a step that halves when validation stalls, and a running average of the weights.
        Adam = "adam",
        /// Plain gradient descent on BBTools' schedule.
        Sgd = "sgd",
    }
}

/// Numbers of cells, as `10,16,1` in `--dims`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sizes(pub Vec<usize>);

/// For each layer, the activations that its cells take in turn, as `sig+tanh,swish`.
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
        let option = NAMES.iter().position(|known| *known == name);
        let option = option.ok_or_else(|| ConfigError::Unknown(excerpt(name.as_bytes())))?;
        self.settings_mut()[option].set(text).map_err(|error| error.of_flag(NAMES[option], text))
    }

    /// The inputs and the outputs, if `dims` says.
    pub fn ends(&self) -> Option<[usize; 2]> {
        let Sizes(dims) = self.dims.as_ref().filter(|dims| dims.0.len() >= 2)?;
        Some([dims[0], dims[dims.len() - 1]])
    }

    /// These options, with those `given` laid over them.
    pub(crate) fn overlaid_with(&self, given: &Self) -> Result<Self, ConfigError> {
        const RULES: [&str; 5] = ["fpr", "fnr", "crossover", "cutoff", "per_row"];
        let (mut merged, new) = (given.clone(), given.entries());
        for (name, text) in self.entries() {
            let is_replaced =
                |other: &str| other == name || RULES.contains(&name) && RULES[..4].contains(&other);
            if !new.iter().any(|(other, _)| is_replaced(other)) {
                merged.set(name, &text)?;
            }
        }
        Ok(merged)
    }

    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        let within = |value: Option<f32>, low, high| value.is_none_or(|value| (low..=high).contains(&value));
        let share = |value| (within(value, 0.0, 1.0), "from 0 to 1");
        let some = |value| (within(value, f32::MIN_POSITIVE, 1.0), "above 0 and at most 1");
        let size = |value| (within(value, 0.0, f32::MAX), "0 or more");
        let count = |value: Option<u32>| (value != Some(0), "1 or more");
        let mixes = |mixes: &Option<Mixes>, most| {
            mixes
                .as_ref()
                .is_none_or(|Mixes(all)| (1..=most).contains(&all.len()) && !all.contains(&Vec::new()))
        };
        let rules = [
            (
                "dims",
                (
                    self.dims.as_ref().is_none_or(|dims| dims.0.len() >= 2),
                    "the inputs, any hidden layers and the outputs",
                ),
            ),
            ("activation", (mixes(&self.activation, usize::MAX), "given a name")),
            ("output_activation", (mixes(&self.output_activation, 1), "for one layer")),
            ("density", some(self.density)),
            ("fpr", share(self.fpr)),
            ("fnr", share(self.fnr)),
            ("crossover", (within(self.crossover, f32::MIN_POSITIVE, f32::MAX), "above 0")),
            ("cutoff", (within(self.cutoff, f32::MIN, f32::MAX), "finite")),
            ("fp_cost", size(self.fp_cost)),
            ("fn_cost", size(self.fn_cost)),
            ("fp_increment", size(self.fp_increment)),
            ("fn_increment", size(self.fn_increment)),
            ("spread", share(self.spread)),
            ("overshoot_cost", size(self.overshoot_cost)),
            ("balance", share(self.balance)),
            ("subset_size", count(self.subset_size)),
            ("hard_fraction", some(self.hard_fraction)),
            ("positive_triage", share(self.positive_triage)),
            ("negative_triage", share(self.negative_triage)),
            ("learning_rate", size(self.learning_rate)),
            ("batch_size", count(self.batch_size)),
            ("anneal", size(self.anneal)),
            ("validation_fraction", (within(self.validation_fraction, 0.0, 0.9), "from 0 to 0.9")),
        ];
        if let Some((flag, (_, range))) = rules.into_iter().find(|(_, (holds, _))| !holds) {
            return Err(ConfigError::OutOfRange { flag, range });
        }
        let entries = self.entries();
        let is_set = |flag: &&str| entries.iter().any(|(name, _)| name == flag);
        for rivals in ["fpr fnr crossover cutoff", "cutoff per_row"] {
            if let [one, other, ..] = rivals.split(' ').filter(is_set).collect::<Vec<_>>()[..] {
                return Err(ConfigError::Conflict(one, other));
            }
        }
        let needs = [
            ("anneal", self.is_sgd(), "--optimizer sgd"),
            ("hard_fraction positive_triage negative_triage", self.has_priorities(), "--sampling priority"),
        ];
        let unmet = |(flags, is_met, needs): (&'static str, bool, _)| {
            flags.split(' ').find(is_set).filter(|_| !is_met).map(|flag| ConfigError::Needs { flag, needs })
        };
        needs.into_iter().find_map(unmet).map_or(Ok(()), Err)
    }

    pub(crate) fn is_sgd(&self) -> bool {
        self.optimizer == Some(Optimizer::Sgd)
    }

    pub(crate) fn has_priorities(&self) -> bool {
        self.sampling != Some(Sampling::Uniform)
    }

    pub(crate) fn last_batch(&self) -> u64 {
        self.batches.unwrap_or(400_000)
    }

    pub(crate) fn costs(&self) -> Costs {
        Costs {
            wrong_side: [self.fp_cost.unwrap_or(10.5), self.fn_cost.unwrap_or(10.5)],
            increments: [self.fp_increment.unwrap_or(0.0), self.fn_increment.unwrap_or(0.01)],
            overshoot: self.overshoot_cost.unwrap_or(0.2),
            spread: self.spread.unwrap_or(0.05),
        }
    }

    /// How the cutoff is to be chosen, if any option says.
    pub(crate) fn rule(&self) -> Option<Rule> {
        let goal = self.fpr.map(Goal::FalsePositives).or(self.fnr.map(Goal::FalseNegatives));
        let goal = goal.or(self.crossover.or(self.per_row.then_some(1.0)).map(Goal::Crossover));
        self.cutoff.map(Rule::At).or(goal.map(|goal| Rule::For { goal, per_row: self.per_row }))
    }

    fn entries(&self) -> Vec<(&'static str, String)> {
        let texts = NAMES.iter().zip(self.settings()).map(|(name, setting)| (*name, setting.spell().pop()));
        texts.filter_map(|(name, text)| Some((name, text?))).collect()
    }
}

impl FromStr for NetOptions {
    type Err = ConfigError;

    fn from_str(arguments: &str) -> Result<Self, ConfigError> {
        let (mut options, mut words) = (Self::default(), arguments.split_ascii_whitespace().peekable());
        while let Some(word) = words.next() {
            let flag = if word == "-l" { Some("learning_rate") } else { word.strip_prefix("--") };
            let flag = flag.ok_or_else(|| ConfigError::Unknown(excerpt(word.as_bytes())))?;
            let is_value = |next: &&str| !next.starts_with("--") && *next != "-l";
            let (name, text) =
                flag.split_once('=').unwrap_or_else(|| (flag, words.next_if(is_value).unwrap_or_default()));
            options.set(name, text)?;
        }
        Ok(options)
    }
}

impl fmt::Display for NetOptions {
    /// The argument string that reads back as these options.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut arguments = String::new();
        self.entries().iter().for_each(|(name, text)| push_flag(&mut arguments, name, text));
        out.write_str(&arguments)
    }
}

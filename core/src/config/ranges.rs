//! Refuses the values of flags that are out of range.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use murmur3::murmur3_32_of_slice as murmur;

use super::{Config, Entry, LossFunction, MIN_AUTO_EPSILON, Namespaces, PerNamespace, is_word};
use crate::util::error::ConfigError;
use crate::util::limits::{MAX_BITS, MAX_CROSS_ORDER, MAX_GRAM, MAX_MODELS};
use crate::util::number;
use crate::util::sort::sort_short;

/// Flags whose values must lie in one range.
struct Bound {
    flags: &'static [&'static str],
    range: RangeInclusive<f32>,
    /// Completes "--FLAG must be".
    text: &'static str,
}

const BOUNDS: &[Bound] = &[
    Bound { flags: &["epsilon", "clip_p", "quantile_tau"], range: 0.0..=1.0, text: "from 0 to 1" },
    Bound {
        flags: &["learning_rate", "decay_learning_rate", "power_t", "initial_t", "l1", "l2"],
        range: 0.0..=f32::MAX,
        text: "0 or more",
    },
    Bound {
        flags: &["ftrl_beta", "gamma_scale", "gamma_exponent", "mellowness"],
        range: 0.0..=f32::MAX,
        text: "0 or more",
    },
    Bound { flags: &["ftrl_alpha"], range: f32::MIN_POSITIVE..=f32::MAX, text: "above 0" },
    Bound {
        flags: &["oaa", "cb", "cb_explore", "cbify", "bag", "cover"],
        range: 1.0..=MAX_MODELS as f32,
        text: "from 1 to 1048576",
    },
    Bound {
        flags: &[
            "logistic_min",
            "logistic_max",
            "cb_min_cost",
            "cb_max_cost",
            "min_prediction",
            "max_prediction",
        ],
        range: f32::MIN..=f32::MAX,
        text: "finite",
    },
    Bound { flags: &["indexing"], range: 0.0..=1.0, text: "0 or 1" },
    Bound { flags: &["passes"], range: 1.0..=f32::MAX, text: "1 or more" },
    Bound { flags: &["holdout_period"], range: 2.0..=f32::MAX, text: "2 or more" },
    Bound { flags: &["half_life"], range: 100.0..=f32::MAX, text: "100 or more" },
];

impl Config {
    /// `entries` are the options that are set.
    pub(super) fn check_ranges(&self, entries: &[Entry]) -> Result<(), ConfigError> {
        if !(1..=MAX_BITS).contains(&self.bits()) {
            return Err(ConfigError::Bits);
        }
        for entry in entries {
            if let Some(bound) = BOUNDS.iter().find(|bound| bound.flags.contains(&entry.name)) {
                let value = number::parse(entry.text.as_bytes());
                require(value.is_some_and(|value| bound.range.contains(&value)), entry.name, bound.text)?;
            }
        }
        self.check_feature_ranges()?;
        self.check_related_ranges()
    }

    fn check_feature_ranges(&self) -> Result<(), ConfigError> {
        let have_lengths = |crosses: &[Namespaces], lengths: RangeInclusive<usize>| {
            crosses.iter().all(|cross| lengths.contains(&cross.0.len()))
        };
        require(have_lengths(&self.quadratic, 2..=2), "quadratic", "the first letters of two namespaces")?;
        require(have_lengths(&self.cubic, 3..=3), "cubic", "the first letters of three namespaces")?;
        require(
            have_lengths(&self.interactions, 2..=MAX_CROSS_ORDER),
            "interactions",
            "the first letters of 2 to 16 namespaces",
        )?;
        let is_pair = self.interact.as_ref().is_none_or(|pair| matches!(pair.0[..], [a, b] if a != b));
        require(is_pair, "interact", "the first letters of two different namespaces")?;
        let are_short = |counts: &[PerNamespace]| counts.iter().all(|gram| gram.count <= MAX_GRAM);
        require(are_short(&self.ngram), "ngram", "at most 16")?;
        require(are_short(&self.skips), "skips", "at most 16")?;
        require(
            self.is_redefine_valid(),
            "redefine",
            "a namespace, `:=` and those to move into it, as N:=ab",
        )?;
        require(self.given_affixes().is_some(), "affix", "up to 16 lengths from 1 to 7, as +2a,-3b,+1")?;
        require(self.id.as_deref().is_none_or(is_word), "id", "one word of at most 500 bytes")
    }

    /// The ranges that depend on another flag.
    fn check_related_ranges(&self) -> Result<(), ConfigError> {
        let has_expectile = match self.expectile_q {
            Some(q) => q > 0.0 && q <= 0.5,
            None => self.loss_function != Some(LossFunction::Expectile),
        };
        require(has_expectile, "expectile_q", "given with expectile loss, above 0 and at most 0.5")?;
        let logistic_labels = self.logistic_min.unwrap_or(-1.0)..self.logistic_max.unwrap_or(1.0);
        require(!logistic_labels.is_empty(), "logistic_min", "below --logistic_max")?;
        let costs = self.cb_min_cost.unwrap_or(0.0)..=self.cb_max_cost.unwrap_or(1.0);
        require(!costs.is_empty(), "cb_min_cost", "at most --cb_max_cost")?;
        let predictions = self.min_prediction.unwrap_or(f32::MIN)..=self.max_prediction.unwrap_or(f32::MAX);
        require(!predictions.is_empty(), "min_prediction", "at most --max_prediction")?;
        require(
            self.names_each_class(),
            "named_labels",
            "a different word for each class of --oaa or --cbify",
        )?;
        let is_allowed = |epsilon: f32| epsilon >= MIN_AUTO_EPSILON || epsilon == 0.0 && self.testonly;
        require(
            !self.auto || self.epsilon.is_none_or(is_allowed),
            "epsilon",
            "0.01 or more under --auto, or 0 under -t",
        )?;
        let suits_net = self.net.is_none() || self.learning_rate.is_none_or(|rate| rate <= 0.1);
        require(suits_net, "learning_rate", "at most 0.1 with --net")
    }

    fn names_each_class(&self) -> bool {
        let Some(names) = &self.named_labels else { return true };
        let hash = |name: &[u8]| u64::from(murmur(name, 0)) << 32 | u64::from(murmur(name, 1));
        let mut hashes: Vec<u64> = names.names().map(str::as_bytes).map(hash).collect();
        sort_short(&mut hashes);
        names.names().all(is_word)
            && hashes.windows(2).all(|pair| pair[0] != pair[1])
            && self.oaa.or(self.cbify) == Some(hashes.len() as u32)
            && self.indexing != Some(0)
    }
}

fn require(holds: bool, flag: &'static str, range: &'static str) -> Result<(), ConfigError> {
    if holds { Ok(()) } else { Err(ConfigError::OutOfRange { flag, range }) }
}

//! Refusing a net's options that are out of range, at odds with each other or without effect.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::options::CUTOFF_FLAGS;
use super::{Mixes, NetOptions, Sizes};
use crate::util::error::ConfigError;

/// The values that an option may have, and how an error describes them.
struct AllowedRange {
    range: RangeInclusive<f32>,
    description: &'static str,
}

const SHARE: AllowedRange = AllowedRange { range: 0.0..=1.0, description: "from 0 to 1" };
const POSITIVE_SHARE: AllowedRange =
    AllowedRange { range: f32::MIN_POSITIVE..=1.0, description: "above 0 and at most 1" };
const VALIDATION_SHARE: AllowedRange = AllowedRange { range: 0.0..=0.9, description: "from 0 to 0.9" };
const NOT_NEGATIVE: AllowedRange = AllowedRange { range: 0.0..=f32::MAX, description: "0 or more" };
const POSITIVE: AllowedRange = AllowedRange { range: f32::MIN_POSITIVE..=f32::MAX, description: "above 0" };
const FINITE: AllowedRange = AllowedRange { range: f32::MIN..=f32::MAX, description: "finite" };

impl NetOptions {
    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        self.check_layers()?;
        self.check_numbers()?;
        self.check_combinations()
    }

    fn check_layers(&self) -> Result<(), ConfigError> {
        let are_named = |Mixes(layers): &Mixes| !layers.is_empty() && !layers.iter().any(Vec::is_empty);
        if let Some(Sizes(dims)) = &self.dims {
            require("dims", dims.len() >= 2, "the inputs, any hidden layers and the outputs")?;
        }
        if let Some(mixes) = &self.activation {
            require("activation", are_named(mixes), "given a name")?;
        }
        if let Some(mixes) = &self.output_activation {
            require("output_activation", are_named(mixes) && mixes.0.len() == 1, "for one layer")?;
        }
        Ok(())
    }

    fn check_numbers(&self) -> Result<(), ConfigError> {
        POSITIVE_SHARE.check("density", self.density)?;
        SHARE.check("fpr", self.fpr)?;
        SHARE.check("fnr", self.fnr)?;
        POSITIVE.check("crossover", self.crossover)?;
        FINITE.check("cutoff", self.cutoff)?;
        NOT_NEGATIVE.check("fp_cost", self.fp_cost)?;
        NOT_NEGATIVE.check("fn_cost", self.fn_cost)?;
        NOT_NEGATIVE.check("fp_increment", self.fp_increment)?;
        NOT_NEGATIVE.check("fn_increment", self.fn_increment)?;
        SHARE.check("spread", self.spread)?;
        NOT_NEGATIVE.check("overshoot_cost", self.overshoot_cost)?;
        SHARE.check("balance", self.balance)?;
        require("subset_size", self.subset_size != Some(0), "1 or more")?;
        POSITIVE_SHARE.check("hard_fraction", self.hard_fraction)?;
        SHARE.check("positive_triage", self.positive_triage)?;
        SHARE.check("negative_triage", self.negative_triage)?;
        NOT_NEGATIVE.check("learning_rate", self.learning_rate)?;
        require("batch_size", self.batch_size != Some(0), "1 or more")?;
        NOT_NEGATIVE.check("anneal", self.anneal)?;
        VALIDATION_SHARE.check("validation_fraction", self.validation_fraction)
    }

    fn check_combinations(&self) -> Result<(), ConfigError> {
        let entries = self.entries();
        let is_set = |flag: &&str| entries.iter().any(|(name, _)| name == flag);
        let cutoff_flags: Vec<_> = CUTOFF_FLAGS.into_iter().filter(is_set).collect();
        if let [one, other, ..] = cutoff_flags[..] {
            return Err(ConfigError::Conflict(one, other));
        }
        if self.cutoff.is_some() && self.per_row {
            return Err(ConfigError::Conflict("cutoff", "per_row"));
        }
        if self.anneal.is_some() && !self.is_sgd() {
            return Err(ConfigError::Needs { flag: "anneal", needs: "--optimizer sgd" });
        }
        if !self.has_priorities()
            && let Some(flag) =
                ["hard_fraction", "positive_triage", "negative_triage"].into_iter().find(is_set)
        {
            return Err(ConfigError::Needs { flag, needs: "--sampling priority" });
        }
        Ok(())
    }
}

impl AllowedRange {
    fn check(&self, flag: &'static str, value: Option<f32>) -> Result<(), ConfigError> {
        require(flag, value.is_none_or(|value| self.range.contains(&value)), self.description)
    }
}

fn require(flag: &'static str, holds: bool, range: &'static str) -> Result<(), ConfigError> {
    if holds { Ok(()) } else { Err(ConfigError::OutOfRange { flag, range }) }
}

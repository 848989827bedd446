//! Refuses flags that are out of range, at odds with each other, or without effect.

use alloc::string::String;

use super::{CbType, Config, Exploration, Keep, LossFunction, Task};
use crate::util::error::ConfigError;
use crate::util::limits::{MAX_BITS, MAX_CROSS_ORDER, MAX_GRAM, MAX_MODELS};
use crate::util::number;

/// The options that are set.
pub(super) type Entries = [(&'static str, Keep, String)];
type Texts = (&'static str, &'static str);

/// Conditions, and beside them their texts. Those are then data, which takes less room than code to lay them out.
macro_rules! rules {
    ($($condition:expr => $texts:expr,)+) => { ([$($condition),+], const { &[$($texts),+] }) };
}

impl Config {
    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        let entries = self.entries();
        self.check_ranges(&entries)?;
        self.check_auto(&entries)?;
        match &self.net {
            Some(sizes) => self.check_net(sizes)?,
            None => {}
        }
        self.check_conflicts(&entries)?;
        self.check_effects(&entries)
    }

    fn check_ranges(&self, entries: &Entries) -> Result<(), ConfigError> {
        const BOUNDS: &[(&str, f32, f32, &str)] = &[
            ("epsilon clip_p quantile_tau", 0.0, 1.0, "from 0 to 1"),
            ("learning_rate decay_learning_rate power_t initial_t l1 l2", 0.0, f32::MAX, "0 or more"),
            ("ftrl_beta gamma_scale gamma_exponent mellowness", 0.0, f32::MAX, "0 or more"),
            ("ftrl_alpha", f32::MIN_POSITIVE, f32::MAX, "above 0"),
            ("oaa cb cb_explore cbify bag cover", 1.0, MAX_MODELS as f32, "from 1 to 1048576"),
            ("logistic_min logistic_max cb_min_cost cb_max_cost", f32::MIN, f32::MAX, "finite"),
            ("min_prediction max_prediction", f32::MIN, f32::MAX, "finite"),
            ("indexing", 0.0, 1.0, "0 or 1"),
            ("passes", 1.0, f32::MAX, "1 or more"),
            ("holdout_period", 2.0, f32::MAX, "2 or more"),
            ("half_life", 100.0, f32::MAX, "100 or more"),
        ];
        if !(1..=MAX_BITS).contains(&self.bits()) {
            return Err(ConfigError::Bits);
        }
        for (flag, _, text) in entries {
            for &(flags, low, high, range) in BOUNDS {
                if is_among(flag, flags)
                    && !number::parse(text.as_bytes()).is_some_and(|value| (low..=high).contains(&value))
                {
                    return Err(ConfigError::OutOfRange { flag, range });
                }
            }
        }
        let letters = |crosses: &[super::Namespaces], low, high| {
            crosses.iter().any(|cross| !(low..=high).contains(&cross.0.len()))
        };
        let grams = |counts: &[super::PerNamespace]| counts.iter().any(|n| n.count > MAX_GRAM);
        let expectile = self
            .expectile_q
            .map_or(self.loss_function != Some(LossFunction::Expectile), |q| q > 0.0 && q <= 0.5);
        let same_pair = self.interact.as_ref().is_some_and(|pair| !matches!(pair.0[..], [a, b] if a != b));
        let (are_wrong, ranges) = rules! {
            !expectile => ("expectile_q", "given with expectile loss, above 0 and at most 0.5"),
            letters(&self.quadratic, 2, 2) => ("quadratic", "the first letters of two namespaces"),
            letters(&self.cubic, 3, 3) => ("cubic", "the first letters of three namespaces"),
            letters(&self.interactions, 2, MAX_CROSS_ORDER) => ("interactions", "the first letters of 2 to 16 namespaces"),
            self.id.as_ref().is_some_and(|id| !super::is_word(id)) => ("id", "one word of at most 500 bytes"),
            same_pair => ("interact", "the first letters of two different namespaces"),
            grams(&self.ngram) => ("ngram", "at most 16"),
            grams(&self.skips) => ("skips", "at most 16"),
            self.logistic_min.unwrap_or(-1.0) >= self.logistic_max.unwrap_or(1.0) => ("logistic_min", "below --logistic_max"),
            self.cb_min_cost.unwrap_or(0.0) > self.cb_max_cost.unwrap_or(1.0) => ("cb_min_cost", "at most --cb_max_cost"),
            self.min_prediction > Some(self.max_prediction.unwrap_or(f32::MAX)) => ("min_prediction", "at most --max_prediction"),
        };
        first_that_holds(&are_wrong, ranges)
            .map_or(Ok(()), |(flag, range)| Err(ConfigError::OutOfRange { flag, range }))
    }

    fn check_conflicts(&self, entries: &Entries) -> Result<(), ConfigError> {
        /// No two flags of a group go together.
        const RIVALS: &[&str] = &[
            "softmax squarecb regcb first bag cover",
            "softmax squarecb regcbopt first bag cover",
            "oaa binary cb_adf",
            "oaa binary cb_explore_adf",
            "oaa binary cb ccb_explore_adf",
            "oaa binary cb_explore slates",
            "oaa binary cbify ccb_explore_adf",
            "cb slates",
            "cbify slates",
            "cb_explore ccb_explore_adf",
            "ftrl coin sgd",
            "ftrl coin adaptive",
            "ftrl coin normalized",
            "ftrl coin invariant",
            "ftrl coin constant",
            "coin initial_weight",
            "coin l1",
            "coin l2",
            "json dsjson",
        ];
        for group in RIVALS {
            let mut given =
                group.split_ascii_whitespace().filter(|flag| entries.iter().any(|(name, ..)| name == flag));
            if let (Some(one), Some(other)) = (given.next(), given.next()) {
                return Err(ConfigError::Conflict(one, other));
            }
        }
        let (exploration, estimator, task) = (self.exploration(), self.cost_estimator(), self.task());
        let (is_legacy, is_greedy) =
            (self.is_legacy(), matches!(exploration, Exploration::None | Exploration::Greedy));
        let has_several_models = self.models() > 1 || task.numbered_actions().is_some();
        let is_crowded = self.models() > u64::from(MAX_MODELS).min(1 << self.bits());
        let interacts_with_cross =
            self.interact.as_ref().is_some_and(|pair| self.crosses().any(|cross| cross.contains(&pair.0[1])));
        let (are_at_odds, pairs) = rules! {
            exploration == Exploration::SquareCb && estimator != CbType::Mtr => ("squarecb", "cb_type other than mtr"),
            exploration == Exploration::RegCb && estimator != CbType::Mtr => ("regcb", "cb_type other than mtr"),
            self.cover.is_some() && matches!(estimator, CbType::Dm | CbType::Sm) => ("cover", "cb_type dm or sm"),
            !self.is_descent() && self.elim => ("elim", "ftrl or --coin"),
            !self.is_descent() && exploration == Exploration::RegCb => ("regcb", "ftrl or --coin"),
            self.cb.is_some() && self.cb_explore_adf && self.cb_explore.or(self.cbify).is_none() => ("cb", "cb_explore_adf"),
            is_legacy && matches!(estimator, CbType::Mtr | CbType::Sm) => ("cb_force_legacy", "cb_type mtr or sm"),
            is_legacy && !is_greedy => ("cb_force_legacy", "bag, --cover or --first"),
            is_legacy && self.cb_sample => ("cb_force_legacy", "cb_sample"),
            self.constant.is_some() && has_several_models => ("constant", "oaa or another learner of several models"),
            is_crowded => ("bit_precision", "this many classes, actions or models"),
            self.interact.is_some() && task.is_bandit() && task != Task::Actions => ("interact", "slots or numbered actions"),
            interacts_with_cross => ("interact", "quadratic or another cross of its second namespace"),
        };
        first_that_holds(&are_at_odds, pairs)
            .map_or(Ok(()), |(one, other)| Err(ConfigError::Conflict(one, other)))
    }

    fn check_effects(&self, entries: &Entries) -> Result<(), ConfigError> {
        let (task, exploration, loss) = (self.task(), self.exploration(), self.loss_function);
        let (are_met, needs) = rules! {
            task.is_bandit() => ("rank_all cb_type clip_p", "a bandit, such as --cb_explore_adf"),
            exploration != Exploration::None => (
                "epsilon first_only softmax squarecb regcb regcbopt first bag cover cb_sample",
                "a bandit that explores, such as --cb_explore_adf",
            ),
            self.auto => ("half_life", "--auto"),
            self.softmax => ("lambda", "--softmax"),
            self.squarecb => ("gamma_scale gamma_exponent elim", "--squarecb"),
            self.squarecb || exploration == Exploration::RegCb => ("mellowness cb_min_cost cb_max_cost", "--regcb or --squarecb"),
            self.bag.is_some() => ("greedify", "--bag"),
            self.cover.is_some() => ("psi nounif", "--cover"),
            self.cbify.is_some() => ("loss0 loss1", "--cbify"),
            task.has_slots() => ("all_slots_loss", "--ccb_explore_adf"),
            self.oaa.is_some() => ("probabilities scores indexing", "--oaa"),
            loss == Some(LossFunction::Quantile) => ("quantile_tau", "--loss_function quantile"),
            loss == Some(LossFunction::Expectile) => ("expectile_q", "--loss_function expectile"),
            loss == Some(LossFunction::Logistic) => ("logistic_min logistic_max", "--loss_function logistic"),
            !self.is_descent() => ("ftrl_alpha ftrl_beta", "--ftrl or --coin"),
            !self.ngram.is_empty() => ("skips", "--ngram"),
        };
        for (flag, ..) in entries {
            for (is_met, &(flags, needs)) in are_met.iter().zip(needs) {
                if !is_met && is_among(flag, flags) {
                    return Err(ConfigError::Needs { flag, needs });
                }
            }
        }
        Ok(())
    }
}

/// Whether the flag is one of the words of `flags`.
pub(super) fn is_among(flag: &str, flags: &str) -> bool {
    flags.split_ascii_whitespace().any(|word| word == flag)
}

fn first_that_holds(conditions: &[bool], texts: &'static [Texts]) -> Option<Texts> {
    conditions.iter().zip(texts).find(|(holds, _)| **holds).map(|(_, texts)| *texts)
}

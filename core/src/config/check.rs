//! Refuses flags that are out of range, at odds with each other, or without effect.

use super::{CbType, Config, Exploration, LossFunction, Task};
use crate::error::ConfigError;
use crate::limits::{MAX_BITS, MAX_CROSS_ORDER, MAX_GRAM, MAX_MODELS};

impl Config {
    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        self.check_ranges()?;
        self.check_auto()?;
        match &self.net {
            #[cfg(feature = "net")]
            Some(sizes) => self.check_net(sizes)?,
            #[cfg(not(feature = "net"))]
            Some(_) => {
                return Err(ConfigError::OutOfRange { flag: "net", range: "used through leveret/net" });
            }
            None => {}
        }
        self.check_conflicts()?;
        self.check_effects()
    }

    fn check_ranges(&self) -> Result<(), ConfigError> {
        if !(1..=MAX_BITS).contains(&self.bits()) {
            return Err(ConfigError::Bits);
        }
        let within = |value: Option<f32>, low, high| value.is_none_or(|value| (low..=high).contains(&value));
        let share = |value| (within(value, 0.0, 1.0), "from 0 to 1");
        let not_negative = |value| (within(value, 0.0, f32::MAX), "0 or more");
        let models =
            |count: Option<u32>| (count.is_none_or(|n| (1..=MAX_MODELS).contains(&n)), "from 1 to 1048576");
        let letters = |crosses: &[super::Namespaces], low, high| {
            crosses.iter().all(|cross| (low..=high).contains(&cross.0.len()))
        };
        let grams =
            |counts: &[super::PerNamespace]| (counts.iter().all(|n| n.count <= MAX_GRAM), "at most 16");
        let expectile = self
            .expectile_q
            .map_or(self.loss_function != Some(LossFunction::Expectile), |q| q > 0.0 && q <= 0.5);
        let distinct_pair = self.interact.as_ref().is_none_or(|pair| matches!(pair.0[..], [a, b] if a != b));
        let rules = [
            ("epsilon", share(self.epsilon)),
            ("clip_p", share(self.clip_p)),
            ("quantile_tau", share(self.quantile_tau)),
            ("expectile_q", (expectile, "given with expectile loss, above 0 and at most 0.5")),
            ("learning_rate", not_negative(self.learning_rate)),
            ("decay_learning_rate", not_negative(self.decay_learning_rate)),
            ("power_t", not_negative(self.power_t)),
            ("initial_t", not_negative(self.initial_t)),
            ("l1", not_negative(self.l1)),
            ("l2", not_negative(self.l2)),
            ("ftrl_alpha", (within(self.ftrl_alpha, f32::MIN_POSITIVE, f32::MAX), "above 0")),
            ("ftrl_beta", not_negative(self.ftrl_beta)),
            ("gamma_scale", not_negative(self.gamma_scale)),
            ("gamma_exponent", not_negative(self.gamma_exponent)),
            ("mellowness", not_negative(self.mellowness)),
            ("oaa", models(self.oaa)),
            ("cb", models(self.cb)),
            ("cb_explore", models(self.cb_explore)),
            ("cbify", models(self.cbify)),
            ("bag", models(self.bag)),
            ("cover", models(self.cover)),
            ("indexing", (self.indexing.is_none_or(|first| first <= 1), "0 or 1")),
            ("passes", (self.passes != Some(0), "1 or more")),
            ("holdout_period", (self.holdout_period.is_none_or(|period| period >= 2), "2 or more")),
            ("quadratic", (letters(&self.quadratic, 2, 2), "the first letters of two namespaces")),
            ("cubic", (letters(&self.cubic, 3, 3), "the first letters of three namespaces")),
            (
                "interactions",
                (letters(&self.interactions, 2, MAX_CROSS_ORDER), "the first letters of 2 to 16 namespaces"),
            ),
            ("interact", (distinct_pair, "the first letters of two different namespaces")),
            ("ngram", grams(&self.ngram)),
            ("skips", grams(&self.skips)),
            (
                "logistic_min",
                (
                    self.logistic_min.unwrap_or(-1.0) < self.logistic_max.unwrap_or(1.0),
                    "below --logistic_max",
                ),
            ),
            (
                "cb_min_cost",
                (self.cb_min_cost.unwrap_or(0.0) <= self.cb_max_cost.unwrap_or(1.0), "at most --cb_max_cost"),
            ),
            (
                "min_prediction",
                (
                    within(self.min_prediction, f32::MIN, self.max_prediction.unwrap_or(f32::MAX)),
                    "at most --max_prediction",
                ),
            ),
        ];
        match rules.into_iter().find(|(_, (holds, _))| !holds) {
            Some((flag, (_, range))) => Err(ConfigError::OutOfRange { flag, range }),
            None => Ok(()),
        }
    }

    fn check_conflicts(&self) -> Result<(), ConfigError> {
        let entries = self.entries();
        let is_set = |flag: &&str| entries.iter().any(|(name, ..)| name == flag);
        // No two flags of a group go together.
        let rivals = [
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
        for group in rivals {
            let mut given = group.split(' ').filter(is_set);
            if let (Some(one), Some(other)) = (given.next(), given.next()) {
                return Err(ConfigError::Conflict(one, other));
            }
        }
        let exploration = self.exploration();
        let (estimator, task) = (self.cost_estimator(), self.task());
        let interacts_with_cross =
            self.interact.as_ref().is_some_and(|pair| self.crosses().any(|cross| cross.contains(&pair.0[1])));
        let conflicts = [
            (
                exploration == Exploration::SquareCb && estimator != CbType::Mtr,
                "squarecb",
                "cb_type other than mtr",
            ),
            (
                exploration == Exploration::RegCb && estimator != CbType::Mtr,
                "regcb",
                "cb_type other than mtr",
            ),
            (
                self.cover.is_some() && matches!(estimator, CbType::Dm | CbType::Sm),
                "cover",
                "cb_type dm or sm",
            ),
            ((self.ftrl || self.coin) && self.elim, "elim", "ftrl or --coin"),
            ((self.ftrl || self.coin) && exploration == Exploration::RegCb, "regcb", "ftrl or --coin"),
            (
                self.cb.is_some() && self.cb_explore_adf && self.cb_explore.or(self.cbify).is_none(),
                "cb",
                "cb_explore_adf",
            ),
            (
                self.is_legacy() && matches!(estimator, CbType::Mtr | CbType::Sm),
                "cb_force_legacy",
                "cb_type mtr or sm",
            ),
            (
                self.is_legacy() && !matches!(exploration, Exploration::None | Exploration::Greedy),
                "cb_force_legacy",
                "bag, --cover or --first",
            ),
            (self.is_legacy() && self.cb_sample, "cb_force_legacy", "cb_sample"),
            (
                self.constant.is_some() && (self.models() > 1 || task.numbered_actions().is_some()),
                "constant",
                "oaa or another learner of several models",
            ),
            (
                self.models() > u64::from(MAX_MODELS).min(1 << self.bits()),
                "bit_precision",
                "this many classes, actions or models",
            ),
            (
                self.interact.is_some() && task.is_bandit() && task != Task::Actions,
                "interact",
                "slots or numbered actions",
            ),
            (interacts_with_cross, "interact", "quadratic or another cross of its second namespace"),
        ];
        match conflicts.into_iter().find(|(conflict, ..)| *conflict) {
            Some((_, one, other)) => Err(ConfigError::Conflict(one, other)),
            None => Ok(()),
        }
    }

    fn check_effects(&self) -> Result<(), ConfigError> {
        let (task, exploration, loss) = (self.task(), self.exploration(), self.loss_function);
        let needs = [
            ("rank_all cb_type clip_p", task.is_bandit(), "a bandit, such as --cb_explore_adf"),
            (
                "epsilon first_only softmax squarecb regcb regcbopt first bag cover cb_sample",
                exploration != Exploration::None,
                "a bandit that explores, such as --cb_explore_adf",
            ),
            ("half_life", self.auto, "--auto"),
            ("lambda", self.softmax, "--softmax"),
            ("gamma_scale gamma_exponent elim", self.squarecb, "--squarecb"),
            (
                "mellowness cb_min_cost cb_max_cost",
                self.squarecb || exploration == Exploration::RegCb,
                "--regcb or --squarecb",
            ),
            ("greedify", self.bag.is_some(), "--bag"),
            ("psi nounif", self.cover.is_some(), "--cover"),
            ("loss0 loss1", self.cbify.is_some(), "--cbify"),
            ("all_slots_loss", task.has_slots(), "--ccb_explore_adf"),
            ("probabilities scores indexing", self.oaa.is_some(), "--oaa"),
            ("quantile_tau", loss == Some(LossFunction::Quantile), "--loss_function quantile"),
            ("expectile_q", loss == Some(LossFunction::Expectile), "--loss_function expectile"),
            ("logistic_min logistic_max", loss == Some(LossFunction::Logistic), "--loss_function logistic"),
            ("ftrl_alpha ftrl_beta", self.ftrl || self.coin, "--ftrl or --coin"),
            ("skips", !self.ngram.is_empty(), "--ngram"),
        ];
        for (flag, ..) in self.entries() {
            let unmet =
                needs.iter().find(|(flags, met, _)| !met && flags.split(' ').any(|name| name == flag));
            if let Some(&(_, _, needs)) = unmet {
                return Err(ConfigError::Needs { flag, needs });
            }
        }
        Ok(())
    }
}

//! Every learner option, declared once: for the argument string, `--help`, model files and TypeScript.

use alloc::{string::String, vec::Vec};

use super::value::{CbType, ClassNames, HashMode, Link, LossFunction, Namespaces, PerNamespace, Setting};
use super::{Help, Keep, Spec};
use crate::util::namespace::NamespaceSet;

macro_rules! options {
    ($($group:literal { $($(#[doc = $doc:literal])+ $name:ident $(-$short:ident)? : $type:ty = $keep:ident,)+ })+) => {
        /// A learner's options. Each field is the Vowpal Wabbit flag of that name; `None` is its default.
        ///
        /// ```
        /// use leveret_core::Config;
        ///
        /// let config: Config = "--cb_explore_adf --epsilon 0.1 -q UA".parse()?;
        /// assert_eq!(config.epsilon, Some(0.1));
        /// assert_eq!(config.to_string(), "--cb_explore_adf --epsilon 0.1 --quadratic UA");
        /// # Ok::<(), leveret_core::ConfigError>(())
        /// ```
        #[derive(Debug, Clone, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Config {
            $($($(#[doc = $doc])+ pub $name: $type,)+)+
        }

        pub(super) const COUNT: usize = [$($(stringify!($name),)+)+].len();

        pub(super) static SPECS: [Spec; COUNT] = [$($(Spec {
            name: stringify!($name),
            short: concat!("", $(stringify!($short))?),
            keep: Keep::$keep,
        },)+)+];

        // Apart from `SPECS`, so that a build that prints no help does not carry it.
        pub(super) static HELP: [Help; COUNT] = [$($(Help { group: $group, text: concat!($($doc),+) },)+)+];

        impl Config {
            /// The fields, in the order of `SPECS`.
            pub(super) fn settings(&self) -> [&dyn Setting; COUNT] {
                [$($(&self.$name,)+)+]
            }

            pub(super) fn settings_mut(&mut self) -> [&mut dyn Setting; COUNT] {
                [$($(&mut self.$name,)+)+]
            }
        }
    };
}

options! {
    "Bandits" {
        /// The recommended policy, which needs no other flag; also with --cbify or --cb_explore
        auto: bool = Fixed,
        /// With --auto, let an event count half as much after this many more (default: never forget)
        half_life: Option<u32> = Tunable,
        /// Choose among actions that have features, with a probability for each
        cb_explore_adf: bool = Fixed,
        /// Choose the best of actions that have features, without exploring
        cb_adf: bool = Fixed,
        /// With --cb_adf, predict every action's score and not only the best action
        rank_all: bool = Tunable,
        /// Choose among this many numbered actions, with a probability for each
        cb_explore: Option<u32> = Fixed,
        /// Choose the best of this many numbered actions, without exploring
        cb: Option<u32> = Fixed,
        /// Play a bandit on multiclass data with this many classes
        cbify: Option<u32> = Fixed,
        /// With --cbify, the cost of the right class (default 0)
        loss0: Option<f32> = Local,
        /// With --cbify, the cost of a wrong class (default 1)
        loss1: Option<f32> = Local,
        /// Fill several slots with distinct actions, each slot with its own cost
        ccb_explore_adf: bool = Fixed,
        /// With --ccb_explore_adf, report the loss of all slots and not only the first
        all_slots_loss: bool = Run,
        /// Fill several slots, each from its own actions, with one cost for them all
        slates: bool = Fixed,
        /// How a logged cost becomes regression targets (default mtr)
        cb_type: Option<CbType> = Fixed,
        /// Raise logged probabilities to at least this when weighting
        clip_p: Option<f32> = Tunable,
        /// Give --cb, --cb_explore and --cbify a model for each action, as Vowpal Wabbit 8 did
        cb_force_legacy: bool = Fixed,
        /// With --cb, estimate the loss of the action that each label starts with
        eval: bool = Fixed,
        /// Model the costs with a net that has these hidden layers, such as 64,32
        net: Option<String> = Fixed,
    }
    "Exploration" {
        /// The share of probability that is spread over all actions (default 0.05; 0.01 under --auto; 0 beside another policy)
        epsilon: Option<f32> = Tunable,
        /// Give a tie to the first of the best actions
        first_only: bool = Tunable,
        /// Make probabilities a softmax of the scores
        softmax: bool = Fixed,
        /// With --softmax, the inverse temperature (default 1)
        lambda: Option<f32> = Tunable,
        /// Make probabilities fall with each action's gap to the best (SquareCB)
        squarecb: bool = Fixed,
        /// With --squarecb, how greedy it is (default 10)
        gamma_scale: Option<f32> = Tunable,
        /// With --squarecb, the power of the event count by which greed grows (default 0.5)
        gamma_exponent: Option<f32> = Tunable,
        /// With --squarecb, drop the actions that cannot be the best
        elim: bool = Tunable,
        /// Choose evenly among the actions that may be the best (RegCB)
        regcb: bool = Fixed,
        /// Choose the action whose cost may be the lowest (optimistic RegCB)
        regcbopt: bool = Fixed,
        /// How wide the cost ranges of --regcb (default 0.1) and --elim (default 0.001) are
        mellowness: Option<f32> = Tunable,
        /// The lowest possible cost, for --regcb and --elim (default 0)
        cb_min_cost: Option<f32> = Tunable,
        /// The highest possible cost, for --regcb and --elim (default 1)
        cb_max_cost: Option<f32> = Tunable,
        /// Choose evenly for this many events, then greedily
        first: Option<u64> = Fixed,
        /// Let this many bootstrapped models vote
        bag: Option<u32> = Fixed,
        /// With --bag, train the first model on every event once
        greedify: bool = Tunable,
        /// Let this many models vote, each trained to differ from those before it
        cover: Option<u32> = Fixed,
        /// With --cover, the reward for differing (default 1)
        psi: Option<f32> = Tunable,
        /// With --cover, give nothing to the actions that no model votes for
        nounif: bool = Tunable,
        /// Draw an action by its probability, and list it first
        cb_sample: bool = Tunable,
        /// Seeds sampling and bagging (default 0)
        random_seed: Option<u64> = Local,
    }
    "Regression and classification" {
        /// What to minimize (default squared)
        loss_function: Option<LossFunction> = Local,
        /// With quantile loss, the quantile (default 0.5)
        quantile_tau: Option<f32> = Local,
        /// With expectile loss, the expectile, above 0 and at most 0.5
        expectile_q: Option<f32> = Local,
        /// With logistic loss, the label of a sure negative (default -1)
        logistic_min: Option<f32> = Local,
        /// With logistic loss, the label of a sure positive (default 1)
        logistic_max: Option<f32> = Local,
        /// What turns a score into the prediction (default identity)
        link: Option<Link> = Tunable,
        /// Predict -1 or 1, and report the error rate
        binary: bool = Tunable,
        /// Predict one of this many classes, one against all
        oaa: Option<u32> = Fixed,
        /// With --oaa, predict each class's probability
        probabilities: bool = Local,
        /// With --oaa, predict each class's score
        scores: bool = Local,
        /// With --oaa, the first class, 0 or 1 (default: found from the labels)
        indexing: Option<u32> = Fixed,
        /// With --oaa or --cbify, the words that stand for the classes, such as cat,dog,hare
        named_labels: Option<ClassNames> = Fixed,
        /// The lowest score (default: the lowest label so far)
        min_prediction: Option<f32> = Local,
        /// The highest score (default: the highest label so far)
        max_prediction: Option<f32> = Local,
    }
    "Features" {
        /// Use a table of 2^N weights (default 18)
        bit_precision -b: Option<u32> = Fixed,
        /// Cross two namespaces, named by their first letters; `:` stands for any
        quadratic -q: Vec<Namespaces> = Tunable,
        /// Cross three namespaces
        cubic: Vec<Namespaces> = Tunable,
        /// Cross any number of namespaces
        interactions: Vec<Namespaces> = Tunable,
        /// Cross a namespace with itself in both orders
        permutations: bool = Local,
        /// Keep crosses that differ only in the order of their namespaces
        leave_duplicate_interactions: bool = Local,
        /// Replace two namespaces, each a vector behind an anchor of 1, with their element-wise product
        interact: Option<Namespaces> = Fixed,
        /// Leave out the bias feature
        noconstant: bool = Tunable,
        /// Leave out these namespaces
        ignore: NamespaceSet = Tunable,
        /// Use these namespaces in crosses only
        ignore_linear: NamespaceSet = Tunable,
        /// Leave out all namespaces but these
        keep: NamespaceSet = Tunable,
        /// Move namespaces into another, as N:=ab; `:` stands for all but the default one
        redefine: Vec<Namespaces> = Fixed,
        /// Add the starts and ends of a text's words: +2a,-3 is two bytes from each start in a, and three from each end in the default namespace
        affix: Option<String> = Fixed,
        /// Add runs of up to N features, in all namespaces (N) or in one (aN)
        ngram: Vec<PerNamespace> = Fixed,
        /// Let n-grams skip up to N features, in all namespaces (N) or in one (aN)
        skips: Vec<PerNamespace> = Fixed,
        /// Whether names that are whole numbers are hashed too (default strings: they are not)
        hash: Option<HashMode> = Fixed,
        /// Seeds the hash (default 0)
        hash_seed: Option<u32> = Fixed,
    }
    "Update rule" {
        /// The step size (default 0.5, or 10 for a rule that is not both adaptive and normalized)
        learning_rate -l: Option<f32> = Tunable,
        /// The power by which steps shrink (default 0.5)
        power_t: Option<f32> = Tunable,
        /// Shrink steps as if this much had been learned already
        initial_t: Option<f32> = Local,
        /// Multiply the step size by this after each pass (default 1)
        decay_learning_rate: Option<f32> = Run,
        /// Plain gradient descent, to which the next three flags add (default: all three)
        sgd: bool = Fixed,
        /// Give each weight its own shrinking step
        adaptive: bool = Fixed,
        /// Make steps independent of each feature's scale
        normalized: bool = Fixed,
        /// Never step past the label, however large the importance weight
        invariant: bool = Fixed,
        /// Follow the regularized leader (FTRL-Proximal)
        ftrl: bool = Fixed,
        /// Coin betting, which needs no step size
        coin: bool = Fixed,
        /// The step size of --ftrl (default 0.5), or the first stake of --coin (default 4)
        ftrl_alpha: Option<f32> = Local,
        /// Damps the early steps of --ftrl and --coin (default 1)
        ftrl_beta: Option<f32> = Local,
        /// The L1 penalty, which drives weights to 0
        l1: Option<f32> = Local,
        /// The L2 penalty
        l2: Option<f32> = Local,
        /// Start every weight at this
        initial_weight: Option<f32> = Local,
        /// Start the bias at this
        constant -C: Option<f32> = Local,
    }
    "Passes" {
        /// Predict and report the loss, but do not learn
        testonly -t: bool = Run,
        /// Go through the data this many times (default 1)
        passes: Option<u32> = Run,
        /// With several passes, learn from every event and hold none out
        holdout_off: bool = Run,
        /// With several passes, hold out one event in this many (default 10)
        holdout_period: Option<u64> = Run,
        /// Hold out all events after this many
        holdout_after: Option<u64> = Run,
        /// Stop after this many passes with no better holdout loss, and keep the best model (default 3)
        early_terminate: Option<u32> = Run,
        /// Count loss and events on from the loaded model's totals
        preserve_performance_counters: bool = Run,
    }
    "Input" {
        /// Read Vowpal Wabbit's JSON, an object a line
        json: bool = Run,
        /// Read decision logs in DSJSON, as Azure Personalizer wrote them
        dsjson: bool = Run,
        /// Hash JSON's {"k": "v"} as the text k:v, and not as kv
        chain_hash: bool = Fixed,
        /// With --auto, read objects, JSON and tables as Vowpal Wabbit does, and infer no types
        vw_features: bool = Fixed,
        /// With --auto, read 01/02/2024 as the first of February
        day_first: bool = Local,
        /// With --auto, read 01/02/2024 as the second of January
        month_first: bool = Local,
        /// Skip and count malformed events instead of stopping at the first
        skip_malformed: bool = Run,
    }
    "Models" {
        /// Save the weights without what further training needs
        predict_only_model: bool = Run,
        /// A name to store in the model
        id: Option<String> = Local,
    }
}

//! The table of what goes with what. The first row that is broken gives the error.

use super::Condition::{self, Flag, Using, When};
use super::Rule::{self, AllowsOnly, AtMostOne, Excludes, Need};
use super::Use;
use crate::config::{CbType, Config, Exploration, LossFunction, ModelKind, Task};
use crate::util::limits::MAX_MODELS;

/// The rows about a learner's own flags.
#[rustfmt::skip]
pub(super) const FLAGS: &[Rule] = &[
    // `--auto` settles the rest by itself.
    AllowsOnly("auto", &[
        "half_life", "cb_explore_adf", "cb_explore", "cbify", "loss0", "loss1", "epsilon", "cb_sample", "random_seed",
        "bit_precision", "ignore", "keep", "ngram", "skips", "hash", "hash_seed", "chain_hash", "vw_features",
        "day_first", "month_first", "named_labels", "id", "ccb_explore_adf", "all_slots_loss",
    ]),
    // A second pass would count each reward twice, and make the model surer than it has reason to be.
    Excludes(When("passes", |config| config.passes.unwrap_or(1) > 1), &[Flag("auto")]),

    // A net has one head, and none of a linear model's losses and update rules.
    Need(&[Flag("net")], BANDIT),
    Excludes(Flag("net"), &[
        Flag("clip_p"), Flag("cb_force_legacy"), Flag("eval"), Flag("elim"), Flag("regcb"), Flag("regcbopt"), Flag("bag"),
        Flag("cover"), Flag("loss_function"), Flag("link"), Flag("min_prediction"), Flag("max_prediction"),
        Flag("interact"), Flag("noconstant"), Flag("power_t"), Flag("initial_t"), Flag("decay_learning_rate"),
        Flag("sgd"), Flag("adaptive"), Flag("normalized"), Flag("invariant"), Flag("ftrl"), Flag("coin"), Flag("l1"),
        Flag("l2"), Flag("initial_weight"), Flag("constant"), NOT_MTR,
    ]),

    // One policy, one task, one update rule and one input format.
    AtMostOne(&["softmax", "squarecb", "regcb", "first", "bag", "cover"]),
    AtMostOne(&["softmax", "squarecb", "regcbopt", "first", "bag", "cover"]),
    AtMostOne(&["oaa", "binary", "cb_adf"]),
    AtMostOne(&["oaa", "binary", "cb_explore_adf"]),
    AtMostOne(&["oaa", "binary", "cb", "ccb_explore_adf"]),
    AtMostOne(&["oaa", "binary", "cb_explore", "slates"]),
    AtMostOne(&["oaa", "binary", "cbify", "ccb_explore_adf"]),
    Excludes(Flag("cb"), &[Flag("slates")]),
    Excludes(Flag("cbify"), &[Flag("slates")]),
    Excludes(Flag("cb_explore"), &[Flag("ccb_explore_adf")]),
    Excludes(Flag("ftrl"), &[
        Flag("coin"), Flag("sgd"), Flag("adaptive"), Flag("normalized"), Flag("invariant"), Flag("constant"),
    ]),
    Excludes(Flag("coin"), &[
        Flag("sgd"), Flag("adaptive"), Flag("normalized"), Flag("invariant"), Flag("constant"), Flag("initial_weight"),
        Flag("l1"), Flag("l2"),
    ]),
    AtMostOne(&["json", "dsjson", "affix"]),
    AtMostOne(&["day_first", "month_first", "vw_features"]),

    // What each policy can learn with.
    Excludes(When("squarecb", |config| config.exploration() == Exploration::SquareCb), &[NOT_MTR]),
    Excludes(When("regcb", |config| config.exploration() == Exploration::RegCb), &[NOT_MTR, NOT_DESCENT]),
    Excludes(Flag("elim"), &[NOT_DESCENT]),
    Excludes(Flag("cover"), &[
        When("cb_type dm or sm", |config| matches!(config.cost_estimator(), CbType::Dm | CbType::Sm)),
    ]),
    // Vowpal Wabbit's models of `--cb_explore` and `--cbify` list both of these flags.
    Excludes(Flag("cb"), &[
        When("cb_explore_adf", |config| config.cb_explore_adf && config.cb_explore.or(config.cbify).is_none()),
    ]),
    Excludes(LEGACY, &[
        When("cb_type mtr or sm", |config| matches!(config.cost_estimator(), CbType::Mtr | CbType::Sm)),
        When("bag, --cover or --first", |config| !matches!(config.exploration(), Exploration::None | Exploration::Greedy)),
        Flag("cb_sample"),
    ]),

    Need(&[Flag("eval")], When("--cb, and --cb_type ips or dr; `leveret eval` judges other policies", can_evaluate)),

    // The table of weights, and the features in it.
    Excludes(Flag("constant"), &[When("oaa or another learner of several models", has_several_biases)]),
    Excludes(When("bit_precision", has_too_many_heads), &[When("this many classes, actions or models", |_| true)]),
    Excludes(Flag("interact"), &[
        When("slots or numbered actions", |config| config.task().is_bandit() && config.task() != Task::Actions),
        When("quadratic or another cross of its second namespace", crosses_interacted_namespace),
    ]),

    // Flags that would have no effect.
    Need(&[Flag("rank_all"), Flag("cb_type"), Flag("clip_p")], BANDIT),
    Need(
        &[
            Flag("epsilon"), Flag("first_only"), Flag("softmax"), Flag("squarecb"), Flag("regcb"), Flag("regcbopt"),
            Flag("first"), Flag("bag"), Flag("cover"), Flag("cb_sample"),
        ],
        When("a bandit that explores, such as --cb_explore_adf", |config| config.exploration() != Exploration::None),
    ),
    Need(
        &[Flag("half_life"), Flag("vw_features"), Flag("day_first"), Flag("month_first")],
        When("--auto", |config| config.auto),
    ),
    Need(&[Flag("lambda")], When("--softmax", |config| config.softmax)),
    Need(&[Flag("gamma_scale"), Flag("gamma_exponent"), Flag("elim")], When("--squarecb", |config| config.squarecb)),
    Need(
        &[Flag("mellowness"), Flag("cb_min_cost"), Flag("cb_max_cost")],
        When("--regcb or --squarecb", |config| config.squarecb || config.exploration() == Exploration::RegCb),
    ),
    Need(&[Flag("greedify")], When("--bag", |config| config.bag.is_some())),
    Need(&[Flag("psi"), Flag("nounif")], When("--cover", |config| config.cover.is_some())),
    Need(&[Flag("loss0"), Flag("loss1")], When("--cbify", |config| config.cbify.is_some())),
    Need(&[Flag("all_slots_loss")], When("--ccb_explore_adf", |config| config.task().has_slots())),
    Need(&[Flag("probabilities"), Flag("scores"), Flag("indexing")], When("--oaa", |config| config.oaa.is_some())),
    Need(
        &[Flag("quantile_tau")],
        When("--loss_function quantile", |config| config.loss_function == Some(LossFunction::Quantile)),
    ),
    Need(
        &[Flag("expectile_q")],
        When("--loss_function expectile", |config| config.loss_function == Some(LossFunction::Expectile)),
    ),
    Need(
        &[Flag("logistic_min"), Flag("logistic_max")],
        When("--loss_function logistic", |config| config.loss_function == Some(LossFunction::Logistic)),
    ),
    Need(&[Flag("ftrl_alpha"), Flag("ftrl_beta")], When("--ftrl or --coin", |config| !config.is_descent())),
    Need(&[Flag("skips")], When("--ngram", |config| !config.ngram.is_empty())),
];

/// The rows about what is done with a learner.
#[rustfmt::skip]
pub(super) const USES: &[Rule] = &[
    Need(
        &[Using(Use::Bandit)],
        When("a learner that explores among actions, such as --auto or --cb_explore_adf", |config| {
            config.task() == Task::Actions && config.exploration() != Exploration::None
                || config.task() == Task::Slots && config.auto
        }),
    ),

    Excludes(Using(Use::Bandit), &[Flag("affix")]),

    // What lists the weights by name.
    Excludes(Using(Use::Audit), UNNAMED_WEIGHTS),
    Excludes(Using(Use::ReadableModel), UNNAMED_WEIGHTS),
    Excludes(Using(Use::InvertHash), UNNAMED_WEIGHTS),
    Excludes(Using(Use::VwFormat), &[
        Flag("auto"),
        Flag("net"),
        When("ngram or --skips for a namespace that is not a plain letter", has_escaped_gram),
    ]),

    // Several learners.
    Excludes(Using(Use::Averaging), &[Flag("net")]),
    Excludes(Using(Use::Replicas), &[Using(Use::Audit), Using(Use::InvertHash)]),
    Excludes(Using(Use::Checkpoint), &[Using(Use::Predictions), Using(Use::Audit), Using(Use::InvertHash)]),

    // Many examples at once.
    Excludes(Using(Use::Minibatch), NOT_ONE_REGRESSION),
    Excludes(Using(Use::Minibatch), &[
        Flag("testonly"),
        Flag("coin"),
        Flag("invariant"),
        When("normalized, unless --adaptive is given too", |config| config.normalized && !config.adaptive),
        When("power_t, except under --sgd", |config| {
            config.descent_rule().adaptive && config.power_t.is_some_and(|power| power != 0.5)
        }),
    ]),
    Excludes(Using(Use::Minibatch), EVENT_BY_EVENT),
    // L-BFGS needs a loss that is a smooth, fixed function of the weights.
    Excludes(Using(Use::Bfgs), &[
        When("cb_explore_adf or another bandit", |config| config.task().is_bandit()),
        When("l1", |config| config.l1.unwrap_or(0.0) > 0.0),
        NOT_DESCENT,
        Flag("testonly"),
        Using(Use::Minibatch),
    ]),
    Excludes(Using(Use::Gpu), NOT_ONE_REGRESSION),
    Excludes(Using(Use::Gpu), EVENT_BY_EVENT),
    Need(
        &[Using(Use::DeviceColumns)],
        When("a regression with no --ngram, --ignore, --keep, --redefine or --interact", |config| {
            let rewrites = !config.ngram.is_empty() || !config.ignore.is_empty() || !config.keep.is_empty();
            config.task() == Task::Regression && !rewrites && config.redefine.is_empty() && config.interact.is_none()
        }),
    ),
    Need(
        &[Using(Use::Top)],
        When("--cb_adf or --cb_explore_adf, and one linear model with no --interact", |config| {
            let is_one_table = config.model_kind() == ModelKind::Linear && config.heads() == 1;
            config.task() == Task::Actions && is_one_table && config.interact.is_none()
        }),
    ),
];

const BANDIT: Condition = When("a bandit, such as --cb_explore_adf", |config| config.task().is_bandit());
const LEGACY: Condition = When("cb_force_legacy", Config::is_legacy);
const NOT_DESCENT: Condition = When("ftrl or --coin", |config| !config.is_descent());
const NOT_MTR: Condition = When("cb_type other than mtr", |config| config.cost_estimator() != CbType::Mtr);

/// The models whose scores cannot be listed as terms.
const UNNAMED_WEIGHTS: &[Condition] = &[
    When("auto, whose estimates are not sums of named weights", |config| config.auto),
    When("net, whose scores are not sums of named weights", |config| config.net.is_some()),
];

/// Every learner but one linear regression and the bandits that fit one.
const NOT_ONE_REGRESSION: &[Condition] = &[
    Flag("auto"),
    Flag("net"),
    Flag("oaa"),
    Flag("cbify"),
    When("ccb_explore_adf or --slates", |config| config.task().has_slots()),
    LEGACY,
    NOT_MTR,
    When("bag or --cover", |config| config.heads() > 1),
];

/// What needs each event's own prediction, the model after each pass, or several learners.
const EVENT_BY_EVENT: &[Condition] = &[
    Using(Use::Predictions),
    Using(Use::Audit),
    Using(Use::InvertHash),
    Using(Use::SavePerPass),
    Using(Use::Replicas),
    Using(Use::Cluster),
];

fn can_evaluate(config: &Config) -> bool {
    config.is_legacy() && config.exploration() == Exploration::None && config.cost_estimator() != CbType::Dm
}

fn has_several_biases(config: &Config) -> bool {
    config.heads() > 1 || config.task().numbered_actions().is_some()
}

fn has_too_many_heads(config: &Config) -> bool {
    config.heads() > u64::from(MAX_MODELS).min(1 << config.bits())
}

fn crosses_interacted_namespace(config: &Config) -> bool {
    config.interact.as_ref().is_some_and(|pair| config.crosses().any(|cross| cross.contains(&pair.0[1])))
}

/// Vowpal Wabbit's header has three bytes for each value of `--ngram` and `--skips`.
fn has_escaped_gram(config: &Config) -> bool {
    config.entries().iter().any(|entry| matches!(entry.name, "ngram" | "skips") && entry.text.len() > 3)
}

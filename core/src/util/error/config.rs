//! What can be wrong with flags.

use alloc::string::String;

use crate::util::limits;

/// What is wrong with a set of flags. Flags are named without their dashes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ConfigError {
    #[error("`{0}` is not a flag that Leveret supports")]
    Unknown(String),
    #[error("`{flag}` is a flag of Vowpal Wabbit's that is not built; {advice}")]
    NotBuilt { flag: String, advice: &'static str },
    #[error("--{0} needs a value")]
    MissingValue(&'static str),
    #[error("--{flag} {value}: expected {expected}")]
    BadValue { flag: &'static str, value: String, expected: &'static str },
    #[error("--{flag} must be {range}")]
    OutOfRange { flag: &'static str, range: &'static str },
    #[error("-b must be from 1 to {}", limits::MAX_BITS)]
    Bits,
    #[error("--{0} is given twice with different values")]
    Repeated(&'static str),
    #[error("--{0} cannot be used with --{1}")]
    Conflict(&'static str, &'static str),
    #[error("--{flag} has no effect without {needs}")]
    Needs { flag: &'static str, needs: &'static str },
    #[error("--{0} differs from what the model was trained with")]
    DiffersFromModel(&'static str),
    #[error("--{0}, or a flag like it, differs from the first model's, so the two cannot be averaged")]
    DiffersFromFirst(&'static str),
    #[error("the model is of another kind of learner or update rule than the first")]
    OtherThanFirst,
    #[error("the model did not start from the one that is given as the base")]
    NotFromBase,
    #[error(
        "the model still rests on an --auto model of release 0.1.0; give that one as the base, or train anew"
    )]
    OwnPredecessor,
    #[error("some of the data counts classes from 0, and some from 1")]
    ClassNumbering,
    #[error("these flags ask for another kind of learner than the model holds")]
    OtherLearner,
    #[error("a quote in the arguments is never closed")]
    OpenQuote,
    #[error("Vowpal Wabbit's model format cannot hold --{0}; use a name that ends in .lvr")]
    NotForVw(&'static str),
    #[error("a Bandit needs {0}")]
    NotForBandit(&'static str),
    #[error("this needs a linear model, whose weights are one table")]
    NoWeightTable,
    #[error(
        "this build has only the default policy, --auto; Vowpal Wabbit's learners are in the full package"
    )]
    OnlyAuto,
    #[error("no context of the log has the field `{field}`; the first has {known}")]
    NoSuchField { field: String, known: String },
    #[error("--{0} changes only how a model learns, and the models of -i learn nothing here")]
    OnlyForLearning(&'static str),
    #[error("{name} cannot be evaluated: {why}")]
    Candidate { name: String, why: &'static str },
}

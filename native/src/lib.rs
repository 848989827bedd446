//! Contextual bandits and online learning, with Vowpal Wabbit's flags, data and models.
//!
//! ```
//! use leveret::{Learner, Outcome};
//! use serde_json::json;
//!
//! let mut learner = Learner::new("--cb_explore_adf -q UA")?;
//! let fan = json!({ "User": { "likes": "sport" } });
//! let articles = learner.prepare(&json!([{ "Article": { "topic": "music" } }, { "Article": { "topic": "sport" } }]))?;
//!
//! // The second article was shown, with probability 0.5, and clicked. A reward is a negative cost.
//! learner.learn_outcome(&fan, &articles, Outcome { action: 1, cost: -1.0, probability: 0.5 })?;
//!
//! let best = learner.rank(&fan, &articles)?.ranking()[0];
//! assert_eq!((best.action, best.probability), (1, 0.97499996));
//! # Ok::<(), leveret::Error>(())
//! ```
//!
//! [`Bandit`] runs the whole loop of choosing and rewarding. [`Learner`] is any learner by its flags, and
//! [`Learner::fit`] trains it on data of any size. Every call that can fail returns the one [`Error`].

// The layers, of which each imports only those before it.
mod util;

pub mod parallel;

mod io;

pub mod data;

mod learner;

mod join;

mod train;

pub mod net;

mod bandit;

mod offline;

#[cfg(feature = "server")]
pub mod server;

#[cfg(feature = "cli")]
#[doc(hidden)]
#[allow(rustdoc::bare_urls, reason = "its comments are the text of --help")]
pub mod cli;

#[cfg(feature = "cli")]
extern crate self as leveret;

// The API. `tests/api/public.txt` lists all that it reaches.

// Choosing and rewarding.
pub use bandit::{Bandit, BanditBuilder, Catalogue, Decision, Offer, Slot};
pub use leveret_core::{
    ActionReport, BanditReport, Counts, FieldImportance, Lift, Receipt, RewardEstimate, RewardRule, Traffic,
};

// Any learner, by its flags.
pub use learner::{Learner, Predictor};
pub use leveret_core::ranking::Scored;
pub use leveret_core::{
    Actions, Config, Contribution, ModelFormat, Outcome, Prediction, Ranked, Totals, Warning,
};

// Training.
pub use io::InputSpec;
pub use leveret_core::{
    Callback, Event, EventInfo, Label, ParseStats, PassInfo, PredictionFormats, PredictionText, ProgressInfo,
    Training,
};
#[cfg(feature = "parquet")]
pub use train::Predictions;
pub use train::replicas::ThreadedLearner;
pub use train::{DataSource, FitOptions, Method, Parallelism, minibatch, replicas};

// The dense net.
pub use net::Net;

// Judging models on logs.
pub use offline::eval::{self, evaluate};
pub use offline::explain;
#[cfg(feature = "page")]
#[doc(hidden)]
pub use offline::page;

// The error, and its causes.
/// The error of a [`Bandit`], which is that of the whole crate.
pub use leveret_core::Error as BanditError;
pub use leveret_core::net::NetError;
pub use leveret_core::parallel::JobError;
pub use leveret_core::{ConfigError, Error, Fault, FileError, GpuError, IoError};

/// Logs, rewards and outputs as files.
pub mod files {
    pub use leveret_core::Error;
    pub use leveret_core::join::Refusal;

    #[cfg(feature = "parquet")]
    #[doc(hidden)]
    pub use crate::io::table::ParquetPredictions;
    pub use crate::io::{Output, matching};
    #[doc(hidden)]
    pub use crate::io::{
        format_for, is_stored_dataset, is_typed_table, load_model, name_of, open_actions, read_text,
    };
    #[doc(hidden)]
    pub use crate::join::is_unsorted_bandit_log;
    pub use crate::join::{JoinCounts, RewardJoin};
    #[doc(hidden)]
    pub use crate::train::sorts_bandit_logs;
    pub use crate::train::train;
}

// The crates below this one.
pub use leveret_core as engine;
#[cfg(feature = "gpu")]
pub use leveret_gpu as gpu;
pub use util::best_level;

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
//! [`Bandit`] runs the whole loop of choosing and rewarding, and [`Learner`] is any learner by its flags.
//! [`files`] trains on logs of any size, [`data`] reads other
//! formats, and [`engine`] has the parts that they are made of.

// The layers, of which each imports only those before it.
mod util;

pub mod parallel;

mod io;

pub mod data;

mod learner;

mod train;

pub mod net;

mod bandit;

mod offline;

pub mod files;

pub use bandit::{Bandit, BanditBuilder, Decision};
pub use learner::{Learner, Predictor};
pub use leveret_core as engine;
pub use leveret_core::Error as BanditError;
pub use leveret_core::{
    Actions, Config, ConfigError, Contribution, Counts, Error, Fault, FileError, GpuError, IoError,
    ModelFormat, Outcome, Prediction, Ranked, Receipt, Totals, Training, Warning,
};
#[cfg(feature = "gpu")]
pub use leveret_gpu as gpu;
pub use net::Net;
pub use offline::eval::{self, evaluate};
#[cfg(feature = "page")]
pub use offline::page;
pub use replicas::ThreadedLearner;
pub use train::{minibatch, replicas};

/// The best instruction set that this processor has. All of them give the same results.
pub fn best_level() -> engine::Level {
    engine::Level::new()
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;

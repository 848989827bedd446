//! Training on logs of any size, and models and predictions as files.

pub use leveret_core::Error;

pub use crate::io::{
    InputSpec, Output, format_for, is_stored_dataset, load_model, matching, merge_models, name_of, save_model,
};
pub use crate::offline::join::{JoinCounts, RewardJoin};
pub use crate::train::online::{Listener, Silent, train};

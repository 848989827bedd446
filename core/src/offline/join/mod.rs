//! Joining rewards to decisions that were logged apart from them.
//!
//! A [`LineReader`] reads either kind of file. Once the lines of one id have been brought together, a
//! [`RewardMatcher`] says what becomes of each, and [`write_decision`] writes the decision with its reward.

mod matcher;
mod reader;

use alloc::vec::Vec;

pub use matcher::{Ending, EntrySummary, Refusal, Refused, RewardMatcher};
pub use reader::LineReader;

use crate::format::unjoined::push_json_field;
pub use crate::format::unjoined::{Entry, EntryKind, ParsedLine, Time};

/// Appends a decision as DSJSON, from its [`Entry::fields`].
pub fn write_decision(fields: &[u8], reward: Option<f32>, out: &mut Vec<u8>) {
    out.push(b'{');
    if let Some(reward) = reward {
        push_json_field("_label_cost", -f64::from(reward), out);
    }
    out.extend_from_slice(fields);
}

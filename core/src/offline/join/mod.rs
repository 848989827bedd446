//! Joining rewards to decisions that were logged apart from them.
//!
//! A [`LineReader`] reads either kind of file. Once the lines of one id have been brought together, a
//! [`RewardMatcher`] says what becomes of each, and [`write_decision`] writes the decision with its reward.

mod matcher;
mod reader;
mod refusal;

use alloc::vec::Vec;

pub use matcher::{Ending, EntrySummary, Refused, RewardMatcher};
pub use reader::LineReader;
pub use refusal::Refusal;

use crate::format::unjoined::push_json_field;
pub use crate::format::unjoined::{Entry, EntryKind, ParsedLine, Time};

/// Appends a decision as DSJSON, from its [`Entry::fields`] and [`Entry::outcomes`]. `reward_of` gives the reward to write for
/// a slot, if any.
pub fn write_decision(
    fields: &[u8],
    outcomes: &[u32],
    reward_of: impl Fn(usize) -> Option<f32>,
    out: &mut Vec<u8>,
) {
    out.push(b'{');
    let mut written = 0;
    for (slot, &start) in (if outcomes.is_empty() { &[0] } else { outcomes }).iter().enumerate() {
        out.extend_from_slice(&fields[written..start as usize]);
        written = start as usize;
        if let Some(reward) = reward_of(slot) {
            push_json_field("_label_cost", -f64::from(reward), out);
        }
    }
    out.extend_from_slice(&fields[written..]);
}

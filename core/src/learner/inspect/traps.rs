//! Values of objects and tables that a learner may not read as their author meant.

use super::path_of;
use crate::config::Config;
use crate::data::{FeatureName, Row};
use crate::format::{is_ambiguous_date, is_id_name, is_sure_timestamp};
use crate::learner::Warning;
use crate::util::number::parse_integer;

/// The most features of a row that are looked at.
const MAX_FEATURES: usize = 256;

/// Calls `warn` with each trap in a row that has its features' names.
pub(super) fn find(row: &Row, config: &Config, warn: &mut dyn FnMut(Warning)) {
    let names = &row.names[..row.names.len().min(MAX_FEATURES)];
    for (at, (name, &value)) in names.iter().zip(row.values).enumerate() {
        let word = name.text_value.as_bytes();
        let is_same_field =
            |other: &FeatureName| other.namespace == name.namespace && other.name == name.name;
        let trap = match word {
            _ if config.infers_types() => {
                if config.day_first || config.month_first || !is_ambiguous_date(word) {
                    continue;
                }
                "has dates in which either number may be the month; add --day_first or --month_first"
            }
            [] if value != 1.0 && is_id_name(name.name.as_bytes()) => {
                "is read as a quantity; make it a string, or name its column in --categorical"
            }
            [] if is_sure_timestamp(value.into()) => "is read as a quantity; if it is a time, give its hour",
            [] => continue,
            [b'0'..=b'9', _, _, _, b'-', _, _, b'-', _, _, b'T' | b'_', ..] => {
                "is a time, which is read as a category; give its hour and its weekday"
            }
            _ if !config.hashes_numbers() && is_ambiguous_number(word) => {
                "has digits that are read as a 32-bit number, so that `007` is `7`; add --hash all"
            }
            _ if names[..at].iter().any(is_same_field) => {
                "comes twice and is read as one field, since only an object's own key names its namespace"
            }
            _ => continue,
        };
        warn(Warning::Trap { field: path_of(name), trap });
    }
}

/// Whether a word of digits has the index of another.
fn is_ambiguous_number(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_digit)
        && (matches!(word, [b'0', _, ..]) || parse_integer::<u32>(word).is_none())
}

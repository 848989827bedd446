//! A decision as a line of a DSJSON log. Every SDK logs through this.

use alloc::vec::Vec;

use super::record::Record;
use crate::data::Outcome;
use crate::format::{push_json_number, push_string};
use crate::util::number::{push_integer, push_str};

impl Record {
    /// Appends the decision's DSJSON line, without a line break. A slot that has had no reward gets the `default_reward`.
    /// Without one, the line has no cost at all.
    pub fn write_line(&self, default_reward: Option<f32>, out: &mut Vec<u8>) {
        let has_slots = self.slots.len() > 1;
        out.push(b'{');
        if !has_slots {
            let outcome = self.push_cost(0, default_reward, out);
            push_number_field(out, "_label_probability", outcome.probability.into());
            push_number_field(out, "_label_Action", f64::from(outcome.action) + 1.0);
            push_number_field(out, "_labelIndex", outcome.action.into());
        }
        push_str(out, "\"EventId\":");
        let spelled = self.id.spell();
        push_string(out, self.own_id.as_deref().unwrap_or(spelled.as_bytes()).iter().copied());
        push_str(out, ",\"Timestamp\":\"");
        push_time(out, self.time);
        out.push(b'"');
        if self.own_id.is_some() || self.id.time() != self.time {
            push_str(out, ",\"DecisionId\":");
            push_string(out, spelled.bytes());
        }
        if self.is_holdout {
            push_str(out, ",\"Holdout\":true,\"_skipLearn\":true");
        } else if self.by_default_policy {
            push_str(out, ",\"Policy\":\"auto\"");
        }
        if !has_slots {
            push_str(out, ",\"a\":");
            push_list(out, self.ranking.iter().map(|ranked| f64::from(ranked.action) + 1.0));
        }
        push_str(out, ",\"c\":");
        // Only a damaged request fails, and this one was read whole before it was recorded.
        let _ = self.request.write_request(out);
        if has_slots {
            self.insert_slots(out);
            self.push_outcomes(default_reward, out);
        } else {
            push_str(out, ",\"p\":");
            push_list(out, self.ranking.iter().map(|ranked| ranked.probability.into()));
        }
        push_str(out, ",\"VWState\":{\"m\":");
        push_string(out, self.origin.spell().bytes());
        push_str(out, "}}");
    }

    /// Adds the slots, each with the actions that it allows, to the object with which `out` ends.
    fn insert_slots(&self, out: &mut Vec<u8>) {
        out.pop();
        push_str(out, ",\"_slots\":[");
        for slot in 0..self.slots.len() {
            push_str(out, if slot == 0 { "{" } else { ",{" });
            let allowed = self.allowed_in(slot);
            if !allowed.is_empty() {
                push_str(out, "\"_inc\":");
                push_list(out, allowed.iter().map(|&action| f64::from(action)));
            }
            out.push(b'}');
        }
        push_str(out, "]}");
    }

    /// Appends each slot's action, which counts from 0, with its probability.
    fn push_outcomes(&self, default_reward: Option<f32>, out: &mut Vec<u8>) {
        push_str(out, ",\"_outcomes\":[");
        for slot in 0..self.slots.len() {
            push_str(out, if slot == 0 { "{" } else { ",{" });
            let outcome = self.push_cost(slot, default_reward, out);
            push_str(out, "\"_a\":[");
            push_integer(out, outcome.action);
            push_str(out, "],\"_p\":[");
            push_json_number(out, outcome.probability.into());
            push_str(out, "]}");
        }
        out.push(b']');
    }

    /// Appends a slot's cost, if the line has costs, and returns its outcome.
    fn push_cost(&self, slot: usize, default_reward: Option<f32>, out: &mut Vec<u8>) -> Outcome {
        let outcome = self.outcome(slot, default_reward.unwrap_or(0.0));
        if default_reward.is_some() {
            push_number_field(out, "_label_cost", outcome.cost.into());
        }
        outcome
    }
}

/// Appends `"key":number,`.
fn push_number_field(out: &mut Vec<u8>, key: &str, number: f64) {
    out.push(b'"');
    push_str(out, key);
    push_str(out, "\":");
    push_json_number(out, number);
    out.push(b',');
}

fn push_list(out: &mut Vec<u8>, numbers: impl Iterator<Item = f64>) {
    // Most actions have the same probability as the one before, whose text can then be copied.
    let mut previous = f64::NAN;
    let mut previous_text = 0..0;
    out.push(b'[');
    for (position, number) in numbers.enumerate() {
        if position > 0 {
            out.push(b',');
        }
        let start = out.len();
        if number == previous {
            out.extend_from_within(previous_text);
        } else {
            push_json_number(out, number);
        }
        previous = number;
        previous_text = start..out.len();
    }
    out.push(b']');
}

/// Appends milliseconds since 1970 as an ISO 8601 time in UTC.
fn push_time(out: &mut Vec<u8>, time: u64) {
    const DAY: u64 = 86_400_000;
    // The format has four digits for the year.
    const END_OF_9999: u64 = 253_402_300_799_999;
    let time = time.min(END_OF_9999);
    let date = Date::after_1970((time / DAY) as u32);
    let milliseconds = (time % DAY) as u32;
    push_padded(out, date.year, 4, b'-');
    push_padded(out, date.month, 2, b'-');
    push_padded(out, date.day, 2, b'T');
    push_padded(out, milliseconds / 3_600_000, 2, b':');
    push_padded(out, milliseconds / 60_000 % 60, 2, b':');
    push_padded(out, milliseconds / 1000 % 60, 2, b'.');
    push_padded(out, milliseconds % 1000, 3, b'Z');
}

/// Appends a number with leading zeros, and then a separator.
fn push_padded(out: &mut Vec<u8>, value: u32, digits: u32, separator: u8) {
    for power in 1..digits {
        if value < 10u32.pow(power) {
            out.push(b'0');
        }
    }
    push_integer(out, value);
    out.push(separator);
}

/// A day of the Gregorian calendar. Months and days count from 1.
struct Date {
    year: u32,
    month: u32,
    day: u32,
}

impl Date {
    /// Counts in years that start in March, so that a leap day comes last. Four centuries then have 146,097 days, four
    /// years 1,461, and five months 153.
    fn after_1970(days: u32) -> Self {
        const DAYS_FROM_MARCH_OF_YEAR_0: u32 = 719_468;
        let quarter_days = 4 * (days + DAYS_FROM_MARCH_OF_YEAR_0) + 3;
        let century = quarter_days / 146_097;
        let quarter_days_of_century = (quarter_days % 146_097) | 3;
        let year = 100 * century + quarter_days_of_century / 1461;
        let day_of_year = quarter_days_of_century % 1461 / 4;
        let months_after_march = (5 * day_of_year + 2) / 153;
        Self {
            year: year + u32::from(months_after_march >= 10),
            month: (months_after_march + 2) % 12 + 1,
            day: (5 * day_of_year + 2) % 153 / 5 + 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_those_of_the_calendar() {
        // From `date -u -d @SECONDS`.
        let cases = [
            (0, "1970-01-01T00:00:00.000Z"),
            (951_868_799_999, "2000-02-29T23:59:59.999Z"),
            (1_798_761_599_007, "2026-12-31T23:59:59.007Z"),
            (4_107_542_400_000, "2100-03-01T00:00:00.000Z"),
            (u64::MAX, "9999-12-31T23:59:59.999Z"),
        ];
        for (time, expected) in cases {
            let mut text = Vec::new();
            push_time(&mut text, time);
            assert_eq!(text, expected.as_bytes());
        }
    }
}

//! The numbers of an array, which are a vector, a bag of ids, or perhaps either.

use super::{Path, ValueWriter, is_id_name, is_whole};
use crate::data::MAX_CODE_QUANTITY;

/// Up to this many small whole numbers are read both ways.
const SHORT_LIST: usize = 32;
/// A longer list is a bag if at most one in ten of its first numbers is a repeat. Those of a vector of bytes or of
/// counts repeat more often.
const SAMPLED_NUMBERS: usize = 128;
const NUMBERS_PER_REPEAT: usize = 10;

impl ValueWriter<'_> {
    /// Adds the numbers of an array, all of which are usable. NaN stands for `null`.
    pub fn list(&mut self, path: Path, numbers: &[f64]) {
        let present = || numbers.iter().copied().filter(|number| !number.is_nan());
        let are_whole = present().all(is_whole);
        let is_short = numbers.len() <= SHORT_LIST;
        let are_ids = is_id_name(path.name)
            || are_whole && present().any(|number| number >= f64::from(MAX_CODE_QUANTITY))
            || are_whole && !is_short && seldom_repeat(numbers);
        if are_ids || are_whole && is_short {
            for number in present() {
                self.code(path, number, &[]);
            }
        }
        if !are_ids {
            for (position, number) in (0..).zip(numbers).filter(|(_, number)| !number.is_nan()) {
                self.element(path.hash, position, *number as f32);
            }
        }
    }
}

fn seldom_repeat(numbers: &[f64]) -> bool {
    let sample = &numbers[..numbers.len().min(SAMPLED_NUMBERS)];
    let repeats = || (0..sample.len()).filter(|at| sample[..*at].contains(&sample[*at])).count();
    !sample.iter().any(|number| *number < 0.0) && repeats() * NUMBERS_PER_REPEAT <= sample.len()
}

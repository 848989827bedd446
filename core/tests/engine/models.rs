//! Stored models: a damaged one is refused, and a whole one keeps what it was trained with.

use leveret_core::{ConfigError, Error, Learner};

use crate::logs::{Kind, Log};
use crate::{reload, save_vw, trained};

fn bandit(flags: &str) -> Learner {
    trained(&format!("--cb_explore_adf -q UA -b 5 {flags}"), &Log::new(Kind::Actions, 20).text())
}

#[test]
fn every_cut_of_an_lvr_file_is_refused() {
    let file = bandit("").save();
    for length in 0..file.len() {
        assert!(
            matches!(reload(&file[..length], ""), Err(Error::File(_))),
            "{length} of {} bytes",
            file.len()
        );
    }
}

#[test]
fn every_flipped_bit_of_an_lvr_file_is_refused() {
    let file = bandit("").save();
    for bit in 0..file.len() * 8 {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(matches!(reload(&damaged, ""), Err(Error::File(_))), "bit {bit}");
    }
}

#[test]
fn a_cut_vowpal_wabbit_file_is_refused_unless_the_cut_is_between_weights() {
    let learner = bandit("");
    let file = save_vw(&learner);
    /// The bytes of an index, a weight, and the two floats of its state.
    const ENTRY_BYTES: usize = 16;
    let first_entry = file.len() - learner.weights_in_use() * ENTRY_BYTES;
    for length in 0..file.len() {
        let is_between = length >= first_entry && (length - first_entry).is_multiple_of(ENTRY_BYTES);
        assert_eq!(reload(&file[..length], "").is_ok(), is_between, "{length} of {} bytes", file.len());
    }
}

#[test]
fn flags_may_tune_a_model_but_not_change_what_its_weights_mean() {
    let file = bandit("--epsilon 0.1").save();
    assert_eq!(reload(&file, "--epsilon 0.3").unwrap().config().epsilon, Some(0.3));
    for flags in ["-b 6", "--hash_seed 1", "--ftrl", "--bag 2"] {
        let refusal = reload(&file, flags).unwrap_err();
        assert!(
            matches!(refusal, Error::Config(ConfigError::DiffersFromModel(_) | ConfigError::OtherLearner)),
            "{flags}: {refusal}"
        );
    }
}

#[test]
fn a_model_loads_whatever_its_flags_values_look_like() {
    for flags in ["--id='x", "--id=--quiet", "--quadratic=\"a", "--ignore=--"] {
        let learner = crate::learner(&format!("{flags} -b 5"));
        assert_eq!(reload(&learner.save(), "").unwrap().config(), learner.config());
    }
    for id in ["", "two words"] {
        let mut config = leveret_core::Config::default();
        config.id = Some(id.into());
        assert!(matches!(Learner::new(config, leveret_core::Level::new()), Err(Error::Config(_))));
    }
}

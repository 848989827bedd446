//! Flags: their spellings, the ones that are refused, and the warnings about ones that do not fit the data.

use leveret_core::{Config, Error, Learner, Level, Warning};

use crate::logs::{Kind, Log};
use crate::trained;

#[test]
fn every_spelling_of_a_flag_means_the_same() {
    let expected: Config = "--oaa 4 --quadratic :: --bit_precision 20 --learning_rate 0.1".parse().unwrap();
    for flags in [
        "--oaa=4 -q:: -b20 -l.1",
        "--oaa 4 -q '::' -b 20 -l 1e-1",
        "--oaa 4 --oaa=4 --quadratic=:: -b 20 -l 0.1",
    ] {
        assert_eq!(flags.parse(), Ok(expected.clone()), "{flags}");
    }
}

#[test]
fn a_bad_flag_is_refused_by_name() {
    for (flags, named) in [
        ("--lda 5", "--lda"),
        ("--cb_explore_adf --epsilon 2", "--epsilon"),
        ("--cb_explore_adf --epsilon", "--epsilon"),
        ("--loss_function huber", "huber"),
        ("-b 99", "-b"),
        ("-q abc", "--quadratic"),
        ("--cb_explore_adf --softmax --bag 3", "--bag"),
        ("--coin --initial_weight 2", "--initial_weight"),
        ("--lambda 2", "--softmax"),
    ] {
        let refusal = flags
            .parse()
            .map_err(Error::from)
            .and_then(|config| Learner::new(config, Level::new()))
            .unwrap_err();
        assert!(refusal.to_string().contains(named), "{flags}: {refusal}");
    }
}

fn warnings(flags: &str) -> Vec<Warning> {
    trained(flags, &Log::new(Kind::Actions, 3).text()).warnings()
}

#[test]
fn a_cross_that_matches_nothing_draws_a_warning_with_the_flag_to_use() {
    let warning = &warnings("--cb_explore_adf -q uA")[0];
    assert!(
        matches!(warning, Warning::EmptyCross { .. }) && warning.to_string().ends_with("-q UA"),
        "{warning}"
    );
}

#[test]
fn a_context_that_no_cross_uses_draws_a_warning() {
    assert!(warnings("--cb_explore_adf")[0].to_string().ends_with("add -q UA"));
    for flags in ["-q UA", "-q AU", "-q ::", "--cubic UAA"] {
        assert_eq!(warnings(&format!("--cb_explore_adf {flags}")), [], "{flags}");
    }
}

#[test]
fn a_blank_line_inside_an_event_draws_a_warning() {
    for text in ["shared |U u\n|A a\n\n0:1:0.5 |A b", "shared |U u\n0:1:0.5 |A a\n\n|A b"] {
        assert_eq!(trained("--cb_explore_adf -q UA", text).warnings(), [Warning::SplitEvent]);
    }
    assert_eq!(trained("--cb_explore_adf -q UA", "shared |U u\n0:1:0.5 |A a\n\n0:1:0.5 |A b").warnings(), []);
}

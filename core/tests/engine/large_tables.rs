//! A large table keeps only the weights in use. One that is spread over all its slots is its plain twin.

use leveret_core::Learner;

use crate::logs::{Kind, Log};
use crate::{learn, learner, parse, play, predict, reload, save_vw};

/// Asserts that both forms of the table predict, learn and store `text` alike. Returns the learner that started compact.
fn check(flags: &str, text: &str) -> Learner {
    let mut compact = learner(flags);
    let mut spread = learner(flags);
    spread.spread_weights();
    let batch = parse(&compact, text);
    assert!(play(&mut compact, &batch) == play(&mut spread, &batch), "{flags}");
    assert_eq!(compact.weights_in_use(), spread.weights_in_use(), "{flags}");
    let saved = compact.save();
    assert!(saved == spread.save() && reload(&saved, "").unwrap().save() == saved, "{flags}");
    assert!(save_vw(&compact) == save_vw(&spread), "{flags}");
    compact
}

/// Examples that have the features with these numbers, a thousand each.
fn numbered(features: impl Iterator<Item = u32>) -> String {
    let words: Vec<String> = features.map(|number| number.to_string()).collect();
    let line = |(at, words): (usize, &[String])| format!("{} | {}\n", 1 + at % 3, words.join(" "));
    words.chunks(1000).enumerate().map(line).collect()
}

#[test]
fn a_compact_table_gives_the_bits_of_a_spread_one() {
    for (kind, flags) in [
        (Kind::Counts, "--constant 2"),
        (Kind::Counts, "--sgd -l 0.0001"),
        (Kind::Counts, "--l1 0.001 --l2 0.01"),
        (Kind::Counts, "--ftrl"),
        (Kind::Counts, "--coin"),
        (Kind::Classes, "--oaa 9"),
        (Kind::Numbered, "--cb_explore 4 --bag 2"),
        (Kind::Actions, "--cb_explore_adf -q :: --cubic UUA"),
        (Kind::Actions, "--cb_explore_adf --regcb"),
        (Kind::Actions, "--cb_explore_adf --bag 5 --cb_type dr"),
        (Kind::Slots, "--ccb_explore_adf"),
    ] {
        let flags = format!("{flags} -q UA -b 22");
        let log = Log::new(kind, 60);
        let compact = check(&flags, &log.text());
        // A bandit's table of this size is spread when it is loaded.
        let loaded = reload(&compact.save(), "").unwrap();
        assert_eq!(predict(&loaded, &log.texts[0]), predict(&compact, &log.texts[0]), "{flags}");
    }
}

#[test]
fn a_table_is_spread_once_many_of_its_slots_are_in_use() {
    let scattered = |count: u32| numbered((0..count).map(|at| at.wrapping_mul(at) ^ at << 7));
    assert!(check("-b 22", &scattered(100_000)).compact_tables().is_some());
    assert!(check("-b 22", &scattered(400_000)).compact_tables().is_none());
}

#[test]
fn a_table_is_spread_if_its_slots_crowd_into_one_bucket() {
    let crowded = (0..1u32 << 22).filter(|slot| slot.wrapping_mul(0x9e37_79b1) >> 20 == 0);
    assert!(check("-b 22", &numbered(crowded)).compact_tables().is_none());
}

#[test]
fn a_bandit_goes_on_alike_after_its_table_is_spread() {
    let words =
        |name: &str, event: usize| (0..40).map(|at| format!(" {name}{}", event + at)).collect::<String>();
    let event = |at| {
        let others = format!("|A{}\n", words("b", at)).repeat(20);
        format!("shared |U{}\n0:-1:0.5 |A{}\n{others}\n", words("u", at), words("a", at))
    };
    check("--cb_explore_adf -q UA -b 22", &(0..80).map(event).collect::<String>());
}

#[test]
fn the_weights_in_use_fill_the_start_of_a_huge_table() {
    let mut learner = learner("-b 26 --noconstant");
    learn(&mut learner, "1 | a b c").unwrap();
    assert_eq!(learner.tables()[0][..8].iter().filter(|weight| **weight != 0.0).count(), 3);
}

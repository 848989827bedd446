//! A malformed event is an error that names its line and cause, and the call that held it teaches nothing.

use leveret_core::Error;
use serde_json::json;

use crate::logs::{Kind, Log};
use crate::{learn, learner, trained};

const ADF: &str = "--cb_explore_adf";

#[track_caller]
fn assert_refused(flags: &str, text: &str, expected_line: u64, cause: &str) {
    let mut learner = learner(flags);
    let before = learner.save();
    match learn(&mut learner, text) {
        Err(Error::Input { line, fault }) => {
            assert!(
                line == expected_line && fault.to_string().contains(cause),
                "{text:?}: line {line}: {fault}"
            )
        }
        other => panic!("{flags} on {text:?}: {other:?}"),
    }
    assert!(learner.save() == before, "{text:?} changed the model");
}

#[test]
fn malformed_features() {
    for (line, cause) in [
        ("1 a b", "no `|`"),
        ("1 | a:", "a:"),
        ("1 | a:1,5", "1,5"),
        ("1 | a:nan", "NaN"),
        ("1 | a:-inf", "infinite"),
        ("1 | a:2e19", "too large"),
        ("1 |n:1e10 a:1e10", "too large"),
        ("1 |n:x a", "x"),
        ("1 | a\0b", "not text"),
    ] {
        assert_refused("", &format!("1 | fine\n{line}\n"), 2, cause);
    }
}

#[test]
fn labels_of_the_wrong_kind() {
    for (flags, line, cause) in [
        ("", "0:1:0.5 | a", "--cb_explore_adf"),
        ("", "nan | a", "nan"),
        ("", "1 -2 | a", "weight"),
        ("", "shared | a", "label"),
        ("--binary", "0 | a", "-1 and 1"),
        ("--loss_function logistic", "2 | a", "logistic"),
        ("--loss_function poisson", "-1 | a", "oisson"),
        ("--oaa 3", "4 | a", "class 4"),
        ("--oaa 3", "1.5 | a", "1.5"),
        ("--cbify 3", "0 | a", "class 0"),
        ("--cb 3", "4:1:0.5 | a", "action 4"),
        (ADF, "1 0.5 | a", "bandit label"),
        (ADF, "0:1 | a", "probability"),
    ] {
        assert_refused(flags, &format!("| fine\n{line}\n"), 2, cause);
    }
}

#[test]
fn malformed_decisions() {
    for (event, line, cause) in [
        ("0:1:0 | a\n| b", 1, "probability"),
        ("| a\n0:1:1.5 | b", 2, "probability"),
        ("0:nan:0.5 | a", 1, "nan"),
        ("0:1:0.5 | a\n0:1:0.5 | b", 2, "second action has a label"),
        ("shared | u", 1, "no action"),
        ("| a\nshared | u", 2, "shared"),
    ] {
        assert_refused(ADF, &format!("0:1:0.5 | fine\n\n{event}\n"), line + 2, cause);
    }
}

#[test]
fn numbered_actions_may_have_several_costs() {
    assert_eq!(trained("--cb 3", "1:2:0.5 2:1:0.5 | a").totals().events, 1);
}

#[test]
fn input_with_no_example() {
    // Line 0 stands for no line.
    assert_refused("", "", 0, "no example");
    assert_refused(ADF, "\n\n", 0, "no example");
    assert_refused("", r#"{"_label": 1, "a": 2}"#, 1, "--json");
}

#[test]
fn malformed_json() {
    let deep = format!("{}1{}", r#"{"a":"#.repeat(100), "}".repeat(100));
    for (line, cause) in [
        (r#"{"_label": 1, "a": "#, "invalid JSON"),
        (r#"{"_label": 1} x"#, "invalid JSON"),
        (r#"{"_label": 1, "a": 1e30}"#, "too large"),
        (r#"{"_label": [1]}"#, "_label"),
        ("{}\r{}", "CR alone"),
        (&deep, "nesting"),
    ] {
        assert_refused("--json", &format!("{{\"_label\": 1}}\n{line}\n"), 2, cause);
    }
}

#[test]
fn a_logged_label_that_contradicts_its_ranking() {
    let good = json!({
        "_label_cost": -1, "_label_probability": 0.8, "_label_Action": 2, "_labelIndex": 1,
        "a": [2, 1], "c": { "_multi": [{ "x": 1 }, { "y": 1 }] }, "p": [0.8, 0.2],
    });
    for (field, value) in
        [("_labelIndex", json!(0)), ("_label_Action", json!(1)), ("_label_probability", json!(0.2))]
    {
        let mut bad = good.clone();
        bad[field] = value;
        assert_refused("--cb_explore_adf --dsjson", &format!("{good}\n{bad}\n"), 2, field);
    }
}

#[test]
fn a_cross_too_large_to_hold() {
    let features: String = (0..500).map(|feature| format!(" f{feature}")).collect();
    assert_refused("--interactions aaaa", &format!("1 |a{features}"), 1, "over the limit");
}

#[test]
fn skipping_counts_the_bad_events_and_learns_the_rest() {
    let log = Log::new(Kind::Actions, 10);
    let damaged = log.texts.join("shared | u\n0:1:7 | a\n| b\n\n");
    let mut skipping = learner("--cb_explore_adf -q UA --skip_malformed");
    assert_eq!(learn(&mut skipping, &damaged).unwrap().input.malformed, 9);
    assert!(skipping.save() == trained("--cb_explore_adf -q UA", &log.text()).save());
}

#[test]
fn an_edited_log_is_learned_or_refused_and_leaves_finite_weights() {
    let cases = [
        (Kind::Counts, "-q UA"),
        (Kind::Actions, "--cb_explore_adf --cb_type dr -q ::"),
        (Kind::Actions, "--cb_explore_adf --json"),
        (Kind::Slots, "--ccb_explore_adf"),
        (Kind::Slots, "--ccb_explore_adf --dsjson"),
        (Kind::Slates, "--slates"),
        (Kind::Slates, "--slates --dsjson"),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (kind, flags) in cases {
        let mut learner = learner(&format!("{flags} -b 8"));
        let log = Log::new(kind, 1);
        let text = if flags.contains("json") { log.json() } else { log.text() };
        for _ in 0..500 {
            let mut edited = text.clone();
            let at = random.usize(..text.len());
            let end = text.len().min(at + random.usize(..3));
            edited.replace_range(
                at..end,
                random.choice(["", "\n", "|", ":", " ", "9", "e18", "-", "\"", "[", ","]).unwrap(),
            );
            let outcome = learn(&mut learner, &edited);
            assert!(matches!(outcome, Ok(_) | Err(Error::Input { .. })), "{edited}");
            assert!(learner.tables()[0].iter().all(|weight| weight.is_finite()), "{edited}");
        }
    }
}

use leveret::data::Schema;
use leveret::engine::Label;

use crate::{SCHEMA, assert_learns_as, assert_refused, multislot, parse};

#[test]
fn slots_are_namespaces() {
    let lines = "1 e1 1 x 3 11 0 12 2 0 0.5 2 0 2 1 1\r\n\n1 e2  1 x 1 0 0 2 0 0 1 0\n";
    let dataset = parse(lines, &multislot(SCHEMA)).unwrap();
    assert_learns_as(&dataset, "-q uf", "1 |u 11 12 |f 0:0.5 |d 1:2\n0 |");
    assert_eq!(dataset.batch().event(1).tag(), b"e2");
}

#[test]
fn slots_that_share_a_letter_keep_their_ids() {
    let schema = r#"{"slots": [{"name": "user", "type": "uint64"}, {"name": "ad", "type": "uint64"},
        {"name": "y", "type": "uint64", "role": "label"}, {"name": "url", "type": "uint64"}]}"#;
    let wide = parse("1 18446744073709551615 1 2 1 1 1 3", &multislot(schema)).unwrap();
    assert_eq!(wide.batch().ids().collect::<Vec<_>>(), [u64::MAX, 3, 2]);
    assert_learns_as(
        &parse("1 1 1 2 1 1 1 3", &multislot(schema)).unwrap(),
        "-q ua",
        "1 |user 1 |ad 2 |url 3",
    );
}

#[test]
fn a_label_of_zero_is_a_label_and_a_count_of_zero_is_none() {
    let dataset = parse("1 a 1 x 1 5 1 0 2 0 0 1 0\n1 b 1 x 1 5 1 0 2 0 0 0", &multislot(SCHEMA)).unwrap();
    let labels: Vec<_> = dataset.batch().labels().map(|(label, _)| label).collect();
    assert_eq!(labels, [Label::Value { target: 0.0, initial: 0.0 }, Label::None]);
}

#[test]
fn roles_make_a_bandit_log() {
    let schema = r#"{"slots": [{"name": "u", "type": "uint64"}, {"name": "a", "type": "uint64", "role": "action"},
        {"name": "r", "type": "float", "role": "reward"}, {"name": "p", "type": "float", "role": "probability"}]}"#;
    let dataset = parse("1 5 1 2 1 1 1 0.5\n1 6 1 1 1 0 1 0.5", &multislot(schema)).unwrap();
    assert_learns_as(&dataset, "--cb_explore 2", "2:-1:0.5 |u 5\n1:0:0.5 |u 6");
}

#[test]
fn what_aborts_or_misleads_paddle_is_refused_by_line() {
    for (line, cause) in [
        ("1 e 1 x 2 11", "`u` must be on the line, which ends too soon"),
        ("1 e 1 x 18446744073709551615 1", "ends too soon"),
        ("1 e 1 x 1 5 1 0 2 0 0 1 0 1 9", "`1 9` is not in the schema"),
        ("2 e 1 x 1 5 1 0 2 0 0 1 0", "instance id"),
        ("1 e 1 x 1 -5 1 0 2 0 0 1 0", "slot `u`: `-5`"),
        ("1 e 1 x 1 5 1 0,5 2 0 0 1 0", "decimal mark"),
        ("1 e 1 x 1 5 1 nan 2 0 0 1 0", "slot `f`: `nan`"),
        ("1 e 1 x 1 5 1 0 1 0 1 0", "slot `d`: `1`"),
        ("1 e 1 x 1 5 1 0 2 0 0 2 1 1", "slot `click`: `2`"),
    ] {
        assert_refused(&format!("1 e 1 x 1 5 1 0 2 0 0 1 0\n{line}\n"), &multislot(SCHEMA), 2, cause);
    }
}

#[test]
fn bad_schemas_are_refused() {
    for (slots, cause) in [
        ("", "no slot"),
        (r#"{"name": "a", "type": "text"}"#, "unknown variant"),
        (r#"{"name": "a", "type": "float", "lable": true}"#, "unknown field"),
        (r#"{"name": "a", "type": "float"}, {"name": "a", "type": "float"}"#, "only one slot"),
        (r#"{"name": "a", "type": "float", "role": "reward"}"#, "a bandit log has"),
        (r#"{"name": "a", "type": "float", "role": "group"}"#, "role is"),
    ] {
        let error = serde_json::from_str::<Schema>(&format!(r#"{{"slots": [{slots}]}}"#)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

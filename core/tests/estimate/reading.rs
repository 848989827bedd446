//! What an evaluation takes, and what it refuses.

use fastrand::Rng;
use leveret_core::estimate::{Candidate, Evaluation, EvaluationStream, Settings};
use leveret_core::format::{Format, Role, Roles};
use leveret_core::{Config, Level};

use crate::site::{Site, text};
use crate::{candidate, evaluate, trained};

const DECISION: &str = "shared |User fan\n|Article music\n0:-1:0.5 |Article sport\n\n";

fn flags(flags: &str) -> Vec<Candidate> {
    flags.split(',').filter(|it| !it.is_empty()).map(|it| Candidate::progressive(it).unwrap()).collect()
}

fn settings(flags: &str) -> Settings {
    flags.parse::<Config>().unwrap().into()
}

#[test]
fn a_table_in_pieces_gives_what_the_text_gives() {
    let mut rng = Rng::with_seed(1);
    let visits = Site::new(&mut rng, 4, 3, 0.2, 0.6).visits(&mut rng, 20_000);
    let expected =
        evaluate(&text(&visits).replace("kind", "kind:k"), flags("--cb 3"), &settings("")).unwrap();

    let rows = visits
        .iter()
        .map(|it| format!("k{};{};{};{}\r\n", it.kind, it.action + 1, it.reward, it.probability));
    let table = format!("Visits\r\nkind;a;r;p\r\n{}", rows.collect::<String>());
    let roles = Roles::default().with(Role::Action, "a").with(Role::Reward, "r").with(Role::Probability, "p");
    let mut settings = settings("");
    settings.format = Format::Csv(Box::new(roles.into()));
    let mut stream =
        EvaluationStream::from(Evaluation::new(flags("--cb 3"), &settings, Level::fallback()).unwrap());
    for piece in table.as_bytes().chunks(777) {
        stream.push(piece).unwrap();
    }
    assert_eq!(stream.finish().unwrap(), expected);

    let error = evaluate(&(table + "k0;4;0;0.5\r\n"), flags("--cb 3"), &settings).unwrap_err();
    assert_eq!(error.to_string(), "line 20003: action 4 is not between 1 and 3");
}

#[test]
fn an_event_that_stands_for_dropped_ones_counts_for_more() {
    let line = |cost, pdrop| {
        format!(
            r#"{{"_label_cost":{cost},"_label_probability":0.5,"_labelIndex":0,"pdrop":{pdrop},"c":{{"_multi":[{{"a":1}},{{"b":1}}]}}}}"#
        )
    };
    let findings =
        evaluate(&[line(-1, 0.0), line(0, 0.75)].join("\n"), vec![], &settings("--dsjson")).unwrap();
    assert!(findings.policies.iter().all(|policy| policy.ips.value == 0.2), "{findings:?}");
}

#[test]
fn what_was_left_out_or_cannot_be_checked_is_reported() {
    let log =
        [DECISION, "|Article music\n\n", "0:1:7 |Article music\n\n", &DECISION.replace("-1", "0")].concat();
    let stranger = trained("--cb_adf --noconstant", "0:-1:0.5 |Other feature\n");
    let findings = evaluate(&log, vec![candidate(&stranger)], &settings("--skip_malformed")).unwrap();
    for expected in
        ["knows none of the log's features", "without a reward were left out: 1", "the first is on line 7"]
    {
        assert!(
            findings.warnings.iter().any(|warning| warning.contains(expected)),
            "{:?}",
            findings.warnings
        );
    }
}

#[test]
fn what_cannot_be_evaluated_is_refused_with_the_cause() {
    let cases = [
        (DECISION, "--oaa 3", "not a bandit"),
        (DECISION, "--ccb_explore_adf", "`ccb shared`"),
        (DECISION, "--cb_adf,--cb 3", "--cb 3 cannot be evaluated: its actions"),
        (DECISION, "--cb_adf --passes 2", "one pass"),
        ("", "", "the input is empty"),
        ("|Article music\n", "--cb_adf", "no decision has a reward"),
        ("1 | rooms:4\n", "", "not a log of actions"),
        ("2:-1:0.5 | fan\n1:0:0.5 | fan\n", "", "need --cb N"),
    ];
    for (log, policies, expected) in cases {
        let error = evaluate(log, flags(policies), &settings("")).unwrap_err().to_string();
        assert!(error.contains(expected), "{policies}: {error}");
    }
}

#[test]
fn models_that_hash_differently_are_evaluated_together() {
    let models = ["--cb_adf", "--cb_adf --hash_seed 1"].map(|flags| candidate(&trained(flags, DECISION)));
    let findings = evaluate(DECISION, models.into(), &settings("")).unwrap();
    assert_eq!([findings.policies[0].ips.value, findings.policies[1].ips.value], [2.0; 2]);
}

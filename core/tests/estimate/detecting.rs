//! Finding out what a log is, and keeping the models that it teaches.

use leveret_core::estimate::{Candidate, Detected, Evaluation, EvaluationStream, Settings};
use leveret_core::format::{Csv, Format, Role, Roles};
use leveret_core::{Config, Error, Level};

use crate::{candidate, trained};

const TEXT: &str = "shared |User fan |Visit late\n|Article music\n1:-1:0.5 |Article sport\n\n";
const DSJSON: &str = r#"{"_label_cost":-1,"_label_probability":0.5,"_labelIndex":1,"c":{"U":{"plan":"pro"},"_multi":[{"A":{"id":"a"}},{"A":{"id":"b"}}]}}"#;

fn detect(log: &str) -> Detected {
    Detected::of(log.as_bytes(), true, &Csv::default(), Level::new())
}

fn roles(detected: &Detected) -> &Roles {
    let Format::Csv(csv) = &detected.settings.format else { panic!("{detected:?}") };
    &csv.roles
}

fn run(log: &str, candidates: Vec<Candidate>, settings: &Settings) -> Result<Evaluation, Error> {
    let mut stream = EvaluationStream::from(Evaluation::new(candidates, settings, Level::new())?);
    stream.push(log.as_bytes())?;
    stream.end()
}

fn run_detected(log: &str) -> Result<u64, Error> {
    let Detected { settings, auto, linear, .. } = detect(log);
    let candidates = [auto, linear].map(|config| Candidate::progressive_with("", config));
    Ok(run(log, candidates.into(), &settings)?.finish()?.events)
}

#[test]
fn each_kind_of_log_gets_flags_that_read_it() {
    let json = r#"{"U":{"fan":1},"_multi":[{"A":{"a":1},"_label":"0:-1:0.5"},{"A":{"b":1}}]}"#;
    let cases = [
        (&TEXT.repeat(2)[..], "", "--cb_explore_adf -q UA -q VA", 2),
        ("|U fan |A music\n0:-1:0.5 |U fan |A sport\n", "", "--cb_explore_adf -q AU", 1),
        ("3:-1:0.5 | fan\n1:0:0.5 | fan\n", "", "--cb_explore 3", 2),
        (
            "ccb shared |U fan\nccb action |A a\nccb action |A b\nccb slot 1:-1:0.5 |\nccb slot 0:0:1 |\n",
            "",
            "--ccb_explore_adf -q UA",
            1,
        ),
        ("3:-1:0.5 | fan\n\n1:0:0.5 | fan\n", "", "--cb_explore 3", 2),
        (&format!("\u{feff}\r\n{DSJSON}\r\n"), "--dsjson --chain_hash", "--cb_explore_adf -q UA", 1),
        (json, "--json --chain_hash", "--cb_explore_adf -q UA", 1),
        ("age,action,reward,probability\n18-24,0,1,0.5\n65+,2,0,0.5\n", "", r"--cb_explore_adf -q \x20A", 2),
        (
            "Visits\nItem ID;Click;p\n70012;1;0,5\n9;0,0;0,5\nItem ID;Click;p\n",
            "",
            "--cb_explore_adf -q AA",
            2,
        ),
        ("arm|click|p\nRed|1|0.5\nred|0|0.5\nblue|0|0.5", "", "--cb_explore_adf -q AA", 3),
        ("event,U|plan,A|item,click,p\n1,pro,a,1,0.5\n1,pro,b,,\n", "", "--cb_explore_adf -q AU", 1),
    ];
    for (log, input, linear, events) in cases {
        let detected = detect(log);
        let expected = [input, linear].map(|flags| flags.parse::<Config>().unwrap().to_string());
        assert_eq!([detected.settings.config, detected.linear].map(|it| it.to_string()), expected, "{log}");
        assert_eq!(run_detected(log), Ok(events), "{log}");
    }
}

#[test]
fn a_tables_actions_are_those_that_it_names_wherever_they_first_come() {
    let row = |(number, action): (usize, &str)| {
        format!("{},{action},{},0.25\n", number % 2, u8::from(action == "5"))
    };
    let rows: String = ["0", "5", "10"].into_iter().cycle().take(3000).enumerate().map(row).collect();
    let start = format!("plan,action,reward,probability\n{rows}");
    let Detected { settings, auto, .. } =
        Detected::of(start.as_bytes(), false, &Csv::default(), Level::new());
    let log = format!("{start}1,-,0,0.25\n");
    let evaluation = run(&log, vec![Candidate::progressive_with("", auto)], &settings).unwrap();
    assert!(evaluation.learners().next().unwrap().action_names().eq(["0", "5", "10", "-"]));

    let findings = evaluation.finish().unwrap();
    let [learned, _, uniform] = &findings.policies[..] else { panic!("{findings:?}") };
    assert!(learned.snips.value > 0.95 && (uniform.snips.value - 1.0 / 3.0).abs() < 0.01, "{findings:?}");
}

#[test]
fn columns_that_would_give_the_answer_away_are_left_out() {
    let detected = detect("event_id,plan,item,arm,conversion,click,p\n7,pro,a,1,0,1,0.5\n");
    assert_eq!(roles(&detected).ignored, ["event_id", "item", "conversion"]);
}

#[test]
fn roles_that_are_given_stand() {
    let given = Roles::default().with(Role::Action, "x").with(Role::Reward, "y").with(Role::Probability, "z");
    let log = b"action,x,y,z\n9,1,1,0.5\n9,2,0,0.5\n9,7";
    let detected = Detected::of(log, false, &given.clone().into(), Level::new());
    assert_eq!((roles(&detected), detected.auto.cb_explore), (&given, None));
}

#[test]
fn what_is_no_log_gets_its_readers_error() {
    let cases = [
        ("", "the input is empty"),
        ("{\"c\": 1", "line 1"),
        ("Dear reader\n", "has no `|`"),
        ("x,y,z\n1,2,3\n", "not a log of actions"),
        ("arm,click,p\n1,0,0.5\n2,0,0.5\n1,oops,0.5\n", "line 4"),
        (&[TEXT, "0:1:7 |Article music\n"].concat(), "line 5"),
    ];
    for (log, expected) in cases {
        let error = run_detected(log).unwrap_err().to_string();
        assert!(error.contains(expected), "{log}: {error}");
    }
}

#[test]
fn a_policy_learns_the_model_that_training_would() {
    let log = [DSJSON; 9].join("\n");
    let settings = Settings::from("--dsjson".parse::<Config>().unwrap());
    let flags = ["--cb_explore_adf -q UA", "--auto"];
    let policies = || flags.map(|it| Candidate::progressive(it).unwrap());
    let evaluation = run(&log, policies().into(), &settings).unwrap();
    let models: Vec<_> = evaluation.learners().map(|learner| learner.save()).collect();
    assert!(models == flags.map(|it| trained(&format!("{it} --dsjson --chain_hash"), &log).save()));

    let unchained = candidate(&trained("--cb_adf --dsjson", DSJSON));
    let evaluation = run(&log, policies().into_iter().chain([unchained]).collect(), &settings).unwrap();
    let models: Vec<_> = evaluation.learners().map(|learner| learner.save()).collect();
    assert!(models == flags.map(|it| trained(&format!("{it} --dsjson"), &log).save()));
}

#[test]
fn the_header_is_the_last_row_of_names() {
    let rows = "pro,red,1,0.5\nfree,blue,0,0.5\n";
    for titles in [
        "",
        "Report\nAll,of,last,week\n",
        "Visitor,Action,Reward,\n",
        "All,of,last,week\n\nBy,plan,and,banner\n",
    ] {
        let detected = detect(&format!("{titles}plan,banner,sales,odds\n{rows}"));
        assert_eq!(detected.columns, ["plan", "banner", "sales", "odds"], "{titles}");
    }
    let units = detect(&format!("plan,action,reward,p\n,,EUR,share\n{rows}"));
    assert_eq!(units.columns, ["plan", "action", "reward", "p"]);
}

#[test]
fn dsjson_is_known_although_its_first_line_is_cut() {
    let log = format!("{}\n{DSJSON}\n", &DSJSON[20..]);
    assert!(detect(&log).settings.config.dsjson);
    assert!(run_detected(&log).unwrap_err().to_string().starts_with("line 1: invalid JSON"));
}

#[test]
fn a_bad_cell_has_its_line_whatever_ends_the_lines() {
    // It spans several pieces, and one of the paddings cuts each between a CR and its LF.
    for ending in ["\n", "\r\n", "\r"] {
        for row in ["a,1,0.5", "\"a\",1,0.5"] {
            for padding in 0..11 {
                let title = "T".repeat(1 + padding);
                let mut lines = vec![&title[..], "", "arm,click,p"];
                lines.extend([row; 20_000]);
                lines.push("a,oops,0.5");
                let mut settings = detect("arm,click,p\n").settings;
                settings.config.cb_adf = true;
                let error = run(&lines.join(ending), Vec::new(), &settings).err().unwrap().to_string();
                assert!(error.starts_with("line 20004:"), "{ending:?} {row} {padding}: {error}");
            }
        }
    }
}

#[test]
fn the_fields_that_it_finds_can_split_the_log() {
    let forms: [fn(usize, &str) -> String; 3] = [
        |at, plan| {
            let header = if at == 0 { "plan,age,visit,site,item,click,p\n" } else { "" };
            format!("{header}{plan},{},v{at},shop,i{},{},0.5\n", 20 + at % 50, at % 2, at % 3 / 2)
        },
        |at, plan| {
            let context = format!("plan={plan} age:{} visit=v{at} site=shop", 20 + at % 50);
            format!("shared |User {context}\n0:-{}:0.5 |Item a\n|Item b\n\n", at % 3 / 2)
        },
        |at, plan| {
            let context =
                format!(r#"{{"plan":"{plan}","age":{},"visit":"v{at}","site":"shop"}}"#, 20 + at % 50);
            DSJSON.replace(r#"{"plan":"pro"}"#, &context) + "\n"
        },
    ];
    for form in forms {
        let log: String = (0..300).map(|at| form(at, ["free", "pro", "team"][at % 3])).collect();
        let Detected { mut settings, fields, auto, .. } = detect(&log);
        let own_names: Vec<_> = fields.iter().map(|field| field.trim_start_matches("U.")).collect();
        assert_eq!(own_names, ["plan", "age"], "{}", &log[..200]);
        settings.by = fields;
        let evaluation = run(&log, vec![Candidate::progressive_with("", auto)], &settings).unwrap();
        assert_eq!(evaluation.finish().unwrap().policies[0].segments.len(), 3 + 5);
    }
}

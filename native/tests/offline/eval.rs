//! The command's outputs and exit status. The estimates themselves are tested in the core.

use fastrand::Rng;
use serde_json::Value;

use crate::Folder;

/// Visitors who like the first topic or the second, and a `model.lvr` that learned `past` and not `log`.
fn site() -> Folder {
    let folder = Folder::empty();
    let mut rng = Rng::with_seed(1);
    let mut event = || {
        let taste = rng.usize(..2);
        let shown = rng.usize(..2);
        let cost = -i8::from(rng.f32() < if taste == shown { 0.4 } else { 0.1 });
        let label = |topic| if topic == shown { format!("0:{cost}:0.5 ") } else { String::new() };
        format!("shared |User t{taste}\n{}|Article t0\n{}|Article t1\n\n", label(0), label(1))
    };
    for name in ["past", "log"] {
        folder.write(name, std::iter::repeat_with(&mut event).take(6000).collect::<String>());
    }
    folder.run("--cb_explore_adf -q UA -l 0.05 -d past -f model.lvr");
    folder
}

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("eval {arguments} --format json"))).unwrap()
}

#[test]
fn the_gate_opens_only_for_a_model_that_is_shown_to_be_better() {
    let folder = site();
    let status = |arguments: &str| {
        folder.command(&format!("eval --require_better {arguments}")).output().unwrap().status.code().unwrap()
    };
    assert_eq!(status("-d log -i model.lvr"), 0);
    assert_eq!(status("-d past -i model.lvr"), 3);
    assert_eq!(status("-d log -i model.lvr --epsilon 1"), 3);
    assert_eq!(status("-d log -i model.lvr --policy --cb_explore_adf"), 3);
    assert_eq!([status("-d log"), status("-d absent -i model.lvr")], [1, 1]);
}

#[test]
fn every_form_of_a_log_and_any_number_of_threads_give_the_same_findings() {
    let folder = site();
    let expected = json(&folder, "-d log -i model.lvr --threads 1");
    let names: Vec<_> = expected["policies"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["model.lvr", "logging", "uniform"]);
    assert_eq!(expected["warnings"], serde_json::json!([]));

    folder.run("convert -d log -o log.lvd");
    for arguments in ["-d log --threads 3", "-d log.lvd"] {
        assert_eq!(json(&folder, &format!("{arguments} -i model.lvr")), expected);
    }
    let candidate = leveret::eval::Candidate::trained(
        "model.lvr",
        leveret::Learner::open(folder.path("model.lvr")).unwrap(),
    );
    let findings = leveret::evaluate(folder.read("log"), [candidate], &Default::default()).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&serde_json::to_string(&findings).unwrap()).unwrap(), expected);
}

#[test]
fn flags_are_judged_as_a_learning_run_reports_them() {
    let folder = site();
    let report = folder.run("--cb_explore_adf -q UA -d log");
    let loss: f64 =
        report.lines().find_map(|line| line.strip_prefix("average loss = ")).unwrap().parse().unwrap();
    let mut command = folder.command("eval -d log --format json");
    let given: Value = serde_json::from_slice(
        &command.args(["--policy", "-q UA --cb_explore_adf"]).output().unwrap().stdout,
    )
    .unwrap();
    for found in [given, json(&folder, "-d log --cb_explore_adf -q UA")] {
        assert!((found["policies"][0]["ips"]["value"].as_f64().unwrap() + loss).abs() < 1e-6, "{found}");
    }
}

#[test]
fn a_model_in_vowpal_wabbits_format_cannot_say_what_it_learned() {
    let folder = site();
    folder.run("convert -i model.lvr -f model.vw");
    assert!(folder.run("eval -d log -i model.vw").contains("warning: model.vw: the model has no record"));
}

#[test]
fn the_report_is_one_file_in_which_names_stay_text() {
    let folder = site();
    folder.write("<b>.lvr", folder.read("model.lvr"));
    let said = folder.run("eval -d log -i <b>.lvr --report page.html");
    let verdict = said.lines().find_map(|line| line.strip_prefix("<b>.lvr: ")).unwrap();
    let page = folder.text("page.html");
    assert!(verdict.starts_with("better than the logging policy") && page.contains(verdict));
    assert_eq!(
        ["<b>", "<svg", "<script", "src=", "href="].map(|it| page.matches(it).count()),
        [0, 2, 0, 0, 0]
    );

    assert!(folder.fail("eval -d log -i model.lvr --report log").contains("name the same file"));
    folder.write("bad", folder.text("log") + "0:1:7 |Article t0\n");
    assert!(folder.fail("eval -d bad -i model.lvr --report page.html").contains("bad: line 24001: "));
    assert_eq!(folder.text("page.html"), page);
}

#[test]
fn an_average_of_models_knows_what_each_of_them_learned() {
    let folder = Folder::empty();
    for part in ["a", "b", "c"] {
        let event = |at: usize| {
            format!("{}:{}:0.5 | visitor={part}{at}\n", 1 + at % 2, -i8::from(at.is_multiple_of(3)))
        };
        folder.write(part, (0..2000).map(event).collect::<String>());
        folder.run(&format!("--cb_explore 2 -d {part} -f {part}.lvr"));
    }
    folder.run("merge a.lvr b.lvr -f merged.lvr");
    folder.run("--cb_explore 2 -d a --replicas 4 --sync_every 100 -f dealt.lvr");
    let knows = |model: &str| {
        ["a", "b", "c"].map(|log| folder.run(&format!("eval -d {log} -i {model}")).contains("was trained on"))
    };
    assert_eq!([knows("merged.lvr"), knows("dealt.lvr")], [[true, true, false], [true, false, false]]);
}

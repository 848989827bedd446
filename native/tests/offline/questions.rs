//! Segments, policies that are not ours, several candidates, and explanations, on a table.

use fastrand::Rng;
use serde_json::Value;

use crate::Folder;

const ROLES: &str = "--action item --reward click --probability p";

/// A uniform log in which `pro` visitors like boots, and `free` ones like all alike. `rule` always shows boots, and
/// `rule_p` is its probability for the logged item. `model.lvr` has learned `past.csv`.
fn shop() -> Folder {
    let folder = Folder::empty();
    let mut rng = Rng::with_seed(1);
    for name in ["past.csv", "log.csv"] {
        let row = |_| {
            let plan = ["free", "pro"][rng.usize(..2)];
            let item = ["boots", "socks"][rng.usize(..2)];
            let click = u8::from(rng.f32() < if (plan, item) == ("pro", "boots") { 0.5 } else { 0.1 });
            format!("{plan},c{},{item},{click},0.5,boots,{}\n", rng.u8(..3), u8::from(item == "boots"))
        };
        let rows: String = (0..6000).map(row).collect();
        folder.write(name, format!("plan,colour,item,click,p,rule,rule_p\n{rows}"));
    }
    folder.run(&format!("--auto -d past.csv {ROLES} --ignore_columns rule,rule_p -f model.lvr"));
    folder
}

fn findings(folder: &Folder, flags: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("eval -d log.csv {flags} --format json"))).unwrap()
}

#[test]
fn the_gain_is_given_for_each_value_of_a_field() {
    let folder = shop();
    let found = findings(&folder, "-i model.lvr --by plan");
    let mut verdicts: Vec<_> = (found["policies"][0]["segments"].as_array().unwrap().iter())
        .map(|segment| format!("{} {}", segment["value"], segment["verdict"]).replace('"', ""))
        .collect();
    verdicts.sort();
    assert_eq!(verdicts, ["free cannot_tell", "pro better"]);
    assert_eq!(found["policies"][0]["gain"], findings(&folder, "-i model.lvr")["policies"][0]["gain"]);
    let said = folder.fail("eval -d log.csv -i model.lvr --by plans");
    assert!(said.contains("`plans` must be the name of a column"), "{said}");
}

#[test]
fn a_segment_of_objects_is_named_by_its_value_even_if_that_is_0_or_false() {
    let folder = Folder::empty();
    let event = |at: usize| {
        let context =
            format!(r#""member":{},"children":{},"shop_id":{}"#, at % 5 < 2, at % 3, 70 + at % 7 / 5);
        let label =
            format!(r#""_label_cost":-{},"_label_probability":0.5,"_labelIndex":{}"#, at % 11 / 9, at % 2);
        format!(r#"{{{context},{label},"_multi":[{{"id":"a"}},{{"id":"b"}}]}}"#) + "\n"
    };
    folder.write("log", (0..500).map(event).collect::<String>());
    let found = folder.run("eval -d log --json --auto --by member,children,shop_id --format json");
    let found: Value = serde_json::from_str(&found).unwrap();
    let segments = found["policies"][0]["segments"].as_array().unwrap();
    let values: Vec<_> = segments.iter().map(|segment| &segment["value"]).collect();
    assert_eq!(values, ["false", "true", "0", "1", "2", "70", "71"]);
}

#[test]
fn a_policy_that_is_not_ours_is_judged_by_its_action_or_its_probability() {
    let folder = shop();
    let found = findings(&folder, &format!("{ROLES} --target_action rule --target_probability rule_p"));
    let clicks_on_boots = folder.text("log.csv").matches(",boots,1,0.5").count();
    for policy in &found["policies"].as_array().unwrap()[..2] {
        assert_eq!((&policy["kind"], &policy["verdict"]), (&"target".into(), &"better".into()));
        assert!((policy["ips"]["value"].as_f64().unwrap() - clicks_on_boots as f64 / 3000.0).abs() < 1e-6);
    }
    let said = folder.fail(&format!("eval -d log.csv {ROLES} --target_probability colour"));
    assert!(said.contains("line 2") && said.contains("colour") && said.contains("from 0 to 1"), "{said}");
}

#[test]
fn several_candidates_are_ranked_and_the_best_is_named() {
    let folder = shop();
    folder.write(
        "socks.csv",
        "plan,item,click,p\n".to_owned() + &"pro,boots,0,0.5\npro,socks,1,0.5\n".repeat(99),
    );
    folder.run(&format!("--auto -d socks.csv {ROLES} -f socks.lvr"));
    let said = folder.run("eval -d log.csv -i socks.lvr model.lvr");
    assert!(said.find("model.lvr") < said.find("socks.lvr"), "{said}");
    assert!(said.contains("best: model.lvr. The verdicts allow for 2 candidates."), "{said}");
}

#[test]
fn each_output_says_whether_flags_were_taught_by_the_log_or_replayed() {
    let folder = shop();
    let flags =
        format!("eval -d log.csv {ROLES} --ignore_columns rule,rule_p --policy --auto --report page.html");
    for (more, phrase) in [("", "model that this log teaches"), ("--explore_eval", "would have earned live")]
    {
        let outputs = [
            folder.run(&format!("{flags} {more}")),
            folder.run(&format!("{flags} {more} --format json")),
            folder.text("page.html"),
        ];
        assert!(outputs.iter().all(|output| output.contains(phrase)), "{outputs:?}");
    }
}

#[test]
fn a_flag_that_would_change_nothing_is_refused() {
    let said = shop().fail("eval -d log.csv -i model.lvr --clip_p 0.1");
    assert!(said.contains("--clip_p"), "{said}");
}

#[test]
fn explain_and_the_report_name_the_field_that_matters_and_whom_an_action_is_for() {
    let folder = shop();
    let explained: Value =
        serde_json::from_str(&folder.run("explain -i model.lvr -d log.csv --format json")).unwrap();
    let fields: Vec<_> = explained["fields"].as_array().unwrap().iter().map(|field| &field["name"]).collect();
    let place = |name: &str| fields.iter().position(|field| *field == name).unwrap_or(fields.len());
    assert!(place("plan") < place("colour"), "{fields:?}");
    let preferences = explained["preferences"].as_array().unwrap();
    let of_pro = preferences.iter().find(|preference| preference["value"] == "pro").unwrap();
    assert_eq!(of_pro["actions"][0]["name"], "boots");

    folder.run("eval -d log.csv -i model.lvr --by plan --report page.html");
    let page = folder.text("page.html");
    let lift = page.find('%').unwrap();
    for later in ["boots", "plan: pro", "Importance"] {
        assert!(page.find(later).is_some_and(|at| at > lift), "{later}");
    }
}

//! A `Bandit` says why it may not be learning, and serves a model as it was trained.

use leveret_core::{
    Bandit, BanditModel, BanditOptions, Chosen, Input, Learner, Level, ModelFormat, ModelOptions,
    OwnedLearner, Tape, Waiting, Workspace,
};
use serde_json::{Value, json};

use crate::{MINUTE, bandit, choose};

type Subject = Bandit<OwnedLearner, ()>;

const LINEAR: &str = "--cb_explore_adf -q ::";

fn decide(bandit: &mut Subject, context: &Value, actions: &[Value]) -> Chosen {
    let mut request = Tape::default();
    request.record_request(context, actions).unwrap();
    bandit.choose(request.into(), 0).unwrap()
}

fn warnings(bandit: &Subject) -> Vec<String> {
    bandit.warnings().iter().map(ToString::to_string).collect()
}

/// The warnings after 300 decisions that each get a reward. `context` makes one from the decision's number.
fn warnings_after(mut bandit: Subject, context: impl Fn(u64) -> Value, actions: Value) -> Vec<String> {
    for number in 0..300 {
        let chosen = decide(&mut bandit, &context(number), actions.as_array().unwrap());
        bandit.reward(&chosen.id.spell(), 0, (number % 3) as f32, 0).unwrap();
    }
    warnings(&bandit)
}

#[track_caller]
fn assert_says(warnings: &[String], parts: &[&str]) {
    assert_eq!(warnings.len(), parts.len(), "{warnings:?}");
    assert!(parts.iter().all(|part| warnings.iter().any(|warning| warning.contains(part))), "{warnings:?}");
}

fn new(flags: &str) -> Subject {
    bandit(flags, Waiting::default())
}

fn loaded(file: &[u8]) -> Subject {
    let options = ModelOptions { load: Learner::load_any, ..ModelOptions::default() };
    Bandit::new(BanditModel::load(file, options).unwrap(), BanditOptions::with_seed(1), ()).unwrap()
}

#[test]
fn a_healthy_bandit_has_no_warning() {
    let context = |number: u64| json!({ "user_id": number % 150, "at": 1_706_706_300_000 + 60_000 * number, "title": format!("boots {number}"), "cents": 20_000_000 + number });
    assert_says(&warnings_after(new(""), context, json!([{ "_id": "a" }, { "_id": "b" }])), &[]);
    assert_says(&warnings_after(new(LINEAR), |number| json!({ "age": number }), json!(["a", "b"])), &[]);
}

#[test]
fn it_names_actions_that_are_alike_and_fields_that_never_repeat() {
    for flags in ["", LINEAR] {
        let context = |number: u64| json!({ "plan": "pro", "trace": { "request": format!("r{number}") } });
        let actions = json!([{ "_name": "a", "size": 2 }, { "_name": "b", "size": 2 }]);
        assert_says(
            &warnings_after(new(flags), context, actions),
            &["cannot be told apart", "no value of `trace.request` "],
        );
    }
}

#[test]
fn it_names_a_field_that_has_two_spellings_of_a_value_unless_it_is_an_id_or_a_text() {
    let context = |number: u64| {
        let value = ["Mobile", "mobile"][number as usize % 2];
        json!({ "device": { "kind": value }, "video_id": value, "title": format!("{value} phones") })
    };
    assert_says(
        &warnings_after(new(""), context, json!(["a", "A"])),
        &["some values of `device.kind` differ"],
    );
}

#[test]
fn vowpal_wabbits_policies_warn_of_their_traps() {
    let address = json!({ "address": { "country": "CH" } });
    let context = json!({ "zip": 94110, "agent": "007", "billing": address, "shipping": address, "at": "2024-01-31T13:05:00Z" });
    let found = warnings_after(new(LINEAR), |_| context.clone(), json!([17, 18]));
    assert_says(
        &found,
        &[
            "`zip` is read as a quantity",
            "`id` is read as",
            "`agent` has digits",
            "`address.country` comes twice",
            "`at` is a time",
        ],
    );
}

#[test]
fn it_asks_which_part_of_a_date_is_the_month() {
    let context = |_| json!({ "day": "01/02/2024" });
    assert_says(&warnings_after(new(""), context, json!(["a", "b"])), &["`day` has dates"]);
    assert_says(&warnings_after(new("--day_first"), context, json!(["a", "b"])), &[]);
}

#[test]
fn it_tells_of_rewards_that_are_lost() {
    let mut bandit = bandit("", Waiting { max_pending: 1200, ..Waiting::default() });
    let mut ids: Vec<String> = (0..999).map(|_| choose(&mut bandit, &["a", "b"], 0).id.spell()).collect();
    assert_says(&warnings(&bandit), &[]);
    ids.extend((0..301).map(|_| choose(&mut bandit, &["a", "b"], 0).id.spell()));
    assert_says(
        &warnings(&bandit),
        &["none of 1300 decisions", "100 decisions got the default reward early"],
    );

    bandit.reward(&ids[1299], 0, 1.0, MINUTE).unwrap();
    bandit.reward(&ids[1298], 0, 1.0, 60 * MINUTE).unwrap();
    bandit.reward("another bandit's", 0, 1.0, 60 * MINUTE).unwrap();
    assert_says(
        &warnings(&bandit),
        &["1 of 3 rewards came after", "1 of 3 rewards had an id", "100 decisions got"],
    );
}

/// A learner of a log in which each plan likes the article of its own name.
fn trained(flags: &str) -> Learner {
    let line = |number: usize| {
        let (plan, action) = (number % 2, number / 2 % 2);
        let context = json!({ "U": { "plan": (["a", "b"][plan]), "town": "Bern" }, "_multi": articles() });
        let cost = -i32::from(plan == action);
        format!(
            "{}\n",
            json!({ "_label_cost": cost, "_label_probability": 0.5, "_labelIndex": action, "c": context })
        )
    };
    let mut learner = Learner::new(format!("--dsjson {flags}").parse().unwrap(), Level::new()).unwrap();
    let log: String = (0..400).map(line).collect();
    Workspace::new(&learner).learn(&mut learner, Input::Text(log.as_bytes())).unwrap();
    learner
}

fn articles() -> [Value; 2] {
    ["a", "b"].map(|id| json!({ "A": { "id": id } }))
}

#[test]
fn a_model_is_served_with_strings_as_it_learned_them() {
    for flags in ["--cb_explore_adf -q UA", "--cb_explore_adf -q UA --chain_hash"] {
        let learner = trained(flags);
        for format in [ModelFormat::Lvr, ModelFormat::VowpalWabbit] {
            let mut file = Vec::new();
            learner.save_as(format, &learner.predict_state(), &mut |bytes| file.extend(bytes)).unwrap();
            let served = Learner::load_any(&file, &Default::default(), Level::new()).unwrap();
            let mut workspace = Workspace::new(&served);
            let mut tape = Tape::default();
            tape.record(&json!([{ "A": { "size": 1 } }])).unwrap();
            let without_strings = workspace.prepare(&served, Input::Values(&tape)).unwrap();
            tape.record(&json!({ "U": { "plan": "a" } })).unwrap();
            workspace
                .rank(&served, Input::Values(&tape), &without_strings, |_| served.predict_state())
                .unwrap();

            let mut bandit = loaded(&file);
            for (plan, best) in [("a", 0), ("b", 1)].repeat(10) {
                let ranking = decide(&mut bandit, &json!({ "U": { "plan": plan } }), &articles()).ranking;
                let score = |action| ranking.iter().find(|ranked| ranked.action == action).unwrap().score;
                assert!(score(best) < score(1 - best) - 0.9, "{flags} {format:?}");
            }
            assert_says(&warnings(&bandit), &[]);
        }
    }
}

#[test]
fn a_loaded_model_names_the_fields_that_it_has_never_seen() {
    for flags in ["--auto", "--cb_explore_adf -q UA --chain_hash"] {
        let file = trained(flags).save();
        let known = |_| json!({ "U": { "plan": "a", "town": "Sion" } });
        assert_says(&warnings_after(loaded(&file), known, json!(articles())), &[]);

        let mut bandit = loaded(&file);
        for _ in 0..10 {
            decide(&mut bandit, &json!({ "U": { "tier": "a", "city": "Bern", "age": 30 } }), &articles());
        }
        assert_says(&warnings(&bandit), &["`U.age`, `U.city`, `U.tier`"]);
    }
}

//! `leveret::Learner`.

use std::collections::{BTreeMap, HashMap};
use std::thread;

use leveret::{Learner, Outcome};
use serde_json::json;

use crate::{BANDIT, Folder, SAMPLE};

#[test]
fn the_crate_and_the_command_line_teach_the_same_model() {
    let folder = Folder::new();
    let mut whole = Learner::new(BANDIT).unwrap();
    whole.learn(SAMPLE).unwrap();
    let mut by_event = Learner::new(BANDIT).unwrap();
    for event in SAMPLE.split_terminator("\n\n") {
        by_event.learn(event).unwrap();
    }
    let mut from_file = Learner::new(BANDIT).unwrap();
    from_file.learn_file(folder.path("log")).unwrap();
    let expected = folder.model(&format!("{BANDIT} -d log"));
    assert!([whole, by_event, from_file].iter().all(|learner| learner.save() == expected));
}

#[test]
fn a_saved_file_opens_in_either_format() {
    let folder = Folder::new();
    let mut learner = Learner::new(BANDIT).unwrap();
    learner.learn(SAMPLE).unwrap();
    let event = SAMPLE.split("\n\n").next().unwrap();
    for name in ["model.lvr", "model.vw"] {
        learner.save_to(folder.path(name)).unwrap();
        assert_eq!(Learner::open(folder.path(name)).unwrap().predict(event), learner.predict(event));
    }
}

#[test]
fn threads_share_a_learner() {
    let mut learner = Learner::new(BANDIT).unwrap();
    learner.learn(SAMPLE).unwrap();
    let predict_all =
        || SAMPLE.split_terminator("\n\n").map(|event| learner.predict(event).unwrap()).collect::<Vec<_>>();
    let expected = predict_all();
    thread::scope(|scope| {
        for worker in [(); 4].map(|()| scope.spawn(predict_all)) {
            assert!(worker.join().unwrap() == expected);
        }
    });
    assert!(thread::spawn(move || learner.totals().events).join().unwrap() > 0);
}

#[test]
fn a_hash_map_s_order_changes_nothing() {
    let fields = || (0..50).map(|at| (format!("f{at}"), at as f32 / 7.0)).chain([("_label".into(), 1.0)]);
    let mut hashed = Learner::new("-q ::").unwrap();
    let mut sorted = Learner::new("-q ::").unwrap();
    for _ in 0..3 {
        hashed.learn_value(&fields().collect::<HashMap<_, _>>()).unwrap();
        sorted.learn_value(&fields().collect::<BTreeMap<_, _>>()).unwrap();
    }
    assert!(hashed.save() == sorted.save());
}

#[test]
fn prepared_actions_equal_whole_events() {
    let user = json!({ "User": { "age": 3 } });
    let articles = json!([{ "Article": { "id": "a" } }, { "Article": { "id": "b" } }]);
    let mut prepared = Learner::new(BANDIT).unwrap();
    let mut whole = Learner::new(BANDIT).unwrap();
    let actions = prepared.prepare(&articles).unwrap();
    prepared.learn_outcome(&user, &actions, Outcome { action: 1, cost: -1.0, probability: 0.5 }).unwrap();
    whole.learn("shared |User age:3\n|Article id:a\n0:-1:0.5 |Article id:b").unwrap();
    assert!(prepared.save() == whole.save());
    let event = json!({ "User": user["User"], "_multi": articles });
    assert_eq!(prepared.rank(&user, &actions), whole.predict_value(&event));
    let terms = whole.explain_value(&event, 1).unwrap();
    let score: f32 = terms.iter().map(|term| term.effect()).sum();
    assert!((score - whole.predict_value(&event).unwrap().ranking()[0].score).abs() < 1e-6);

    for (action, cost, probability) in [(2, 0.0, 0.5), (0, f32::NAN, 0.5), (0, 0.0, 0.0)] {
        assert!(prepared.learn_outcome(&user, &actions, Outcome { action, cost, probability }).is_err());
    }
    assert!(prepared.save() == whole.save());
}

#[test]
fn sampling_follows_the_probabilities() {
    let mut learner = Learner::new("--cb_explore_adf --cb_sample --epsilon 0.5").unwrap();
    learner.learn("0:-1:0.5 | a\n| b").unwrap();
    let best = (0..4000).filter(|_| learner.predict("| a\n| b").unwrap().ranking()[0].action == 0).count();
    assert!((2850..3150).contains(&best), "{best}");
}

#[test]
fn a_warm_predictor_allocates_nothing() {
    #[derive(serde::Serialize)]
    struct Topic(&'static str);
    #[derive(serde::Serialize)]
    struct Row<T> {
        about: [Topic; 1],
        _multi: T,
    }
    let action = |topic| BTreeMap::from([("topic", topic)]);
    let request = Row { about: [Topic("fan")], _multi: [action("news"), action("sport")] };
    let text = "shared |about fan\n| topic:news\n0:-1:0.5 | topic:sport";
    let mut learner = Learner::new("--cb_explore_adf -q ::").unwrap();
    let mut rounds = |count| {
        for _ in 0..count {
            learner.learn(text).unwrap();
            assert_eq!(learner.predictor().predict(text).unwrap().ranking().len(), 2);
            assert_eq!(learner.predictor().predict_value(&request).unwrap().ranking().len(), 2);
        }
        crate::counting::ALLOCATIONS.get()
    };
    assert_eq!(rounds(500), rounds(500));
}

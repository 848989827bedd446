//! The default policy on threads and nodes, and merged.

use fastrand::Rng;
use leveret::Learner;
use serde_json::{Value, json};

use crate::Folder;
use crate::replicas::threaded;

const KINDS: usize = 12;
const ITEMS: usize = 8;

/// Each kind of visitor likes one item.
fn rate(kind: usize, item: usize) -> f32 {
    if item == kind * 3 % ITEMS { 0.3 } else { 0.1 }
}

fn context(kind: usize, age: u8) -> Value {
    let items: Vec<Value> = (0..ITEMS).map(|item| json!({ "Item": { "id": format!("i{item}") } })).collect();
    json!({ "User": { "kind": format!("k{kind}"), "age": age }, "_multi": items })
}

/// A uniform log.
fn decisions(seed: u64, count: usize) -> Vec<Value> {
    let mut rng = Rng::with_seed(seed);
    let decision = |_| {
        let kind = rng.usize(..KINDS);
        let item = rng.usize(..ITEMS);
        let mut decision = context(kind, rng.u8(18..80));
        decision["_label_cost"] = (-i8::from(rng.f32() < rate(kind, item))).into();
        decision["_label_probability"] = 0.125.into();
        decision["_labelIndex"] = item.into();
        decision
    };
    (0..count).map(decision).collect()
}

fn lines(decisions: &[Value]) -> Vec<String> {
    decisions.iter().map(|decision| format!("{decision}\n")).collect()
}

/// A model's share of the possible gain over choosing at random.
fn score(model: &[u8]) -> f32 {
    let model = Learner::load(model).unwrap();
    let reward = |kind| -> f32 {
        let prediction = model.predict_value(&context(kind, 40)).unwrap();
        prediction.ranking().iter().map(|it| it.probability * rate(kind, it.action as usize)).sum()
    };
    ((0..KINDS).map(reward).sum::<f32>() / KINDS as f32 - 0.125) / (0.3 - 0.125)
}

#[test]
fn sockets_text_and_structs_give_one_model_that_is_as_good_as_one_learners() {
    const FLAGS: &str = "--auto --json";
    let decisions = decisions(1, 10_000);
    let texts = lines(&decisions);
    let folder = Folder::new();
    folder.deal(&texts, 1);
    let alone = score(&folder.model(&format!("{FLAGS} -d all")));
    for ranks in [2, 3, 8] {
        folder.deal(&texts, ranks);
        let (model, summary) = folder.cluster(ranks, FLAGS);
        assert!(folder.replicas(ranks, FLAGS) == (model.clone(), summary), "{ranks}");

        let from_text = threaded(FLAGS, ranks, 0);
        let from_structs = threaded(FLAGS, ranks, 0);
        for (text, decision) in texts.iter().zip(&decisions) {
            from_text.learn(text).unwrap();
            from_structs.learn_value(decision).unwrap();
        }
        for threaded in [from_text, from_structs] {
            assert!(threaded.finish().unwrap().0.save() == model, "{ranks}");
        }
        assert!(score(&model) > alone - 0.05, "{ranks}: {} and {alone}", score(&model));
    }
}

#[test]
fn merged_models_know_what_all_of_them_learned() {
    let folder = Folder::new();
    folder.deal(&lines(&decisions(2, 10_000)), 8);
    let alone = score(&folder.model("--auto --json -d all"));
    for part in 0..8 {
        folder.run(&format!("--auto --json -d part{part} -f m{part}.lvr"));
    }
    let models: String = (0..8).map(|part| format!(" m{part}.lvr")).collect();
    folder.run(&format!("merge {models} -f merged.lvr"));
    let merged = score(&folder.read("merged.lvr"));
    let of_one = score(&folder.read("m0.lvr"));
    assert!(merged > alone - 0.15 && merged > of_one + 0.1, "{of_one}, {merged}, {alone}");
}

#[test]
fn what_devices_share_with_their_base_counts_once() {
    let folder = Folder::new();
    folder.write("first", lines(&decisions(3, 1000)).concat());
    folder.run("--auto --json -d first -f base.lvr");
    folder.deal(&lines(&decisions(4, 8000)), 8);
    for part in 0..8 {
        folder.run(&format!("-i base.lvr --json -d part{part} -f m{part}.lvr"));
    }
    let models: String = (0..8).map(|part| format!(" m{part}.lvr")).collect();
    folder.run(&format!("merge {models} --base base.lvr -f merged.lvr"));
    let merged = folder.read("merged.lvr");
    assert_eq!(Learner::load(&merged).unwrap().totals().events, 9000);
    let alone = score(&folder.model("-i base.lvr --json -d all"));
    assert!(score(&merged) > alone - 0.1, "{} and {alone}", score(&merged));

    // Devices that have learned nothing leave the base as it was.
    folder.run("merge base.lvr base.lvr base.lvr --base base.lvr -f same.lvr");
    assert!((score(&folder.read("same.lvr")) - score(&folder.read("base.lvr"))).abs() < 0.01);

    folder.run("--auto --json -d part0 -f stranger.lvr");
    let said = folder.fail("merge m0.lvr stranger.lvr --base base.lvr -f never.lvr");
    assert!(said.contains("stranger.lvr") && said.contains("base"), "{said}");
}

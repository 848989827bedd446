use leveret::Learner;

use crate::{Folder, examples, sample_events};

fn load(folder: &Folder, name: &str) -> Learner {
    Learner::open(folder.path(name)).unwrap()
}

#[test]
fn a_weight_is_averaged_by_each_models_history_of_it() {
    let folder = Folder::new();
    let weights = |name: &str| -> Vec<Vec<f64>> {
        folder.run(&format!("-i {name} --no_stdin --readable_model text"));
        let text = folder.text("text");
        text.lines()
            .filter_map(|line| line.split([':', ' ']).map(|word| word.parse().ok()).collect())
            .collect()
    };
    folder.write("a", "1 | 1 2\n2 | 1\n");
    folder.write("b", "-3 | 1:2 3\n");
    for name in ["a", "b"] {
        folder.run(&format!("--noconstant -d {name} -f {name}.lvr"));
    }
    folder.run("merge a.lvr b.lvr -f both.lvr");
    let [a, b, both] = ["a.lvr", "b.lvr", "both.lvr"].map(weights);
    assert_eq!((&both[1], &both[2]), (&a[1], &b[1]));
    for float in 1..4 {
        let expected = (a[0][float] * a[0][2] + b[0][float] * b[0][2]) / (a[0][2] + b[0][2]);
        assert!((both[0][float] / expected - 1.0).abs() < 1e-4, "{both:?}");
    }
}

#[test]
fn merging_is_what_nodes_do_and_keeps_what_squarecb_has_counted() {
    let folder = Folder::new();
    let events = sample_events();
    let flags = "--cb_explore_adf --squarecb -q UA";
    folder.deal(&events, 3);
    for part in 0..3 {
        folder.run(&format!("{flags} -d part{part} -f m{part}.lvr"));
    }
    folder.run("merge m0.lvr m1.lvr m2.lvr -f merged.lvr");
    let merged = load(&folder, "merged.lvr");
    let averaged = Learner::load(&folder.cluster(3, flags).0).unwrap();
    let ranking = merged.predict(&events[0]).unwrap();
    assert_eq!((&ranking, merged.totals()), (&averaged.predict(&events[0]).unwrap(), averaged.totals()));
    assert!(ranking.ranking()[0].probability > 2.0 / ranking.ranking().len() as f32);
}

#[test]
fn what_models_have_in_common_counts_once() {
    let folder = Folder::new();
    folder.deal(&examples(110, |score| score.to_string()), 11);
    folder.run("-d all -f base.lvr");
    let mut expected = 110;
    for base in ["--base base.lvr", "", ""] {
        for part in 0..11 {
            folder.run(&format!("-i base.lvr -d part{part} -f m{part}.lvr"));
        }
        let models: String = (0..11).map(|part| format!(" m{part}.lvr")).collect();
        folder.run(&format!("merge {models} {base} -f base.lvr"));
        expected += 110;
        assert_eq!(load(&folder, "base.lvr").totals().events, expected);
    }
}

#[test]
fn models_without_state_or_in_either_format_merge() {
    let folder = Folder::new();
    folder.write("a", "1 | a both\n".repeat(50));
    folder.write("b", "-1 | b both\n".repeat(50));
    for flags in ["", "--predict_only_model", "--sgd -l 0.1", "--ftrl", "--coin"] {
        let first = if flags == "--predict_only_model" { "a.vw" } else { "a.lvr" };
        folder.run(&format!("{flags} -d a -f {first}"));
        folder.run(&format!("{flags} -d b -f b.vw"));
        folder.run(&format!("merge {first} b.vw -f both.lvr"));
        let value = |event| load(&folder, "both.lvr").predict(event).unwrap().value().unwrap();
        assert!(value("| a") > 0.1 && value("| b") < -0.1 && value("| both").abs() < 0.01, "{flags}");
    }
}

#[test]
fn models_whose_weights_mean_other_things_are_refused() {
    let folder = Folder::new();
    let first = folder.model("--cb_explore_adf -q UA -d log");
    folder.write("first.lvr", &first);
    for (flags, cause) in [
        ("-q UA -b 17", "bit_precision"),
        ("", "quadratic"),
        ("-q UA --predict_only_model", "predict_only_model"),
        ("-q UA --bag 2", "another kind"),
        ("-q UA --ftrl", "update rule"),
    ] {
        folder.run(&format!("--cb_explore_adf {flags} -d log -f other.lvr"));
        let said = folder.fail("merge first.lvr other.lvr -f both.lvr");
        assert!(said.contains("other.lvr: ") && said.contains(cause), "{said}");
    }
    assert!(!folder.path("both.lvr").exists());
}

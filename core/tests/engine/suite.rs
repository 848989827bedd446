//! What holds for every policy, loss and optimizer. A new one joins by adding a line to `LEARNERS`.

use leveret_core::{Batch, Input, Learner, Level, Prediction, Ranked, Tape, Workspace};

use crate::logs::{Kind, Log};
use crate::{learn, learner, parse, play, reload, save_vw, trained};

const EVENTS: usize = 60;

const LEARNERS: &[(Kind, &str)] = &[
    (Kind::Actions, "--auto"),
    (Kind::Actions, "--auto --half_life 100 --epsilon 0.2 --cb_sample"),
    (Kind::Numbered, "--auto --cb_explore 4"),
    (Kind::Classes, "--auto --cbify 4"),
    (Kind::Actions, "--cb_adf --rank_all"),
    (Kind::Actions, "--cb_adf --cb_type dr"),
    (Kind::Actions, "--cb_explore_adf"),
    (Kind::Actions, "--cb_explore_adf -q :: --ignore_linear A --l1 0.00001"),
    (Kind::Actions, "--cb_explore_adf --cb_type ips --clip_p 0.5 --first_only"),
    (Kind::Actions, "--cb_explore_adf --cb_type dr --cb_sample"),
    (Kind::Actions, "--cb_explore_adf --cb_type dm --cubic UUA"),
    (Kind::Actions, "--cb_explore_adf --cb_type sm"),
    (Kind::Actions, "--cb_explore_adf --softmax --lambda 4 --epsilon 0.1"),
    (Kind::Actions, "--cb_explore_adf --squarecb"),
    (Kind::Actions, "--cb_explore_adf --squarecb --elim"),
    (Kind::Actions, "--cb_explore_adf --regcb"),
    (Kind::Actions, "--cb_explore_adf --regcbopt"),
    (Kind::Actions, "--cb_explore_adf --first 40"),
    (Kind::Actions, "--cb_explore_adf --bag 3 --greedify"),
    (Kind::Actions, "--cb_explore_adf --bag 5 --cb_type dr --epsilon 0.1"),
    (Kind::Actions, "--cb_explore_adf --cover 1 -q ::"),
    (Kind::Actions, "--cb_explore_adf --cover 3"),
    (Kind::Actions, "--cb_explore_adf --cover 9 --nounif --cb_type ips"),
    (Kind::Actions, "--cb_explore_adf --coin"),
    (Kind::Actions, "--cb_explore_adf --net 12,5 --squarecb --cubic UUA"),
    (Kind::Slots, "--ccb_explore_adf --net 8"),
    (Kind::Classes, "--cbify 4 --net 8"),
    (Kind::Slots, "--ccb_explore_adf"),
    (Kind::Slates, "--slates --softmax"),
    (Kind::Numbered, "--cb 4"),
    (Kind::Numbered, "--cb_explore 4 --bag 2"),
    (Kind::Numbered, "--cb_explore 4 --cb_force_legacy"),
    (Kind::Classes, "--cbify 4 --epsilon 0.3"),
    (Kind::Classes, "--oaa 4"),
    (Kind::Classes, "--oaa 9 --probabilities --loss_function logistic"),
    (Kind::Counts, ""),
    (Kind::Counts, "--loss_function classic -l 0.01"),
    (Kind::Counts, "--loss_function quantile --quantile_tau 0.2"),
    (Kind::Counts, "--loss_function expectile --expectile_q 0.3"),
    (Kind::Counts, "--loss_function poisson --link poisson"),
    (Kind::Signs, "--loss_function logistic --link logistic"),
    (Kind::Signs, "--loss_function hinge --binary"),
    (Kind::Counts, "--sgd -l 0.0001"),
    (Kind::Counts, "--adaptive -l 0.01 --power_t 0.3"),
    (Kind::Counts, "--normalized --invariant"),
    (Kind::Counts, "--l1 0.001 --l2 0.01"),
    (Kind::Counts, "--ftrl --ftrl_alpha 0.01 --l1 0.1"),
    (Kind::Counts, "--coin"),
    (Kind::Counts, "--ngram 2 --skips 1 --ignore_linear U --hash all --hash_seed 3"),
];

/// Gives `check` each learner's flags and a log for it. The table is small, so that terms often share a weight.
fn for_each_learner(mut check: impl FnMut(&str, &Log)) {
    for (kind, flags) in LEARNERS {
        let cross = if flags.contains("--auto") { "" } else { "-q UA" };
        check(&format!("{flags} {cross} -b 12 --chain_hash"), &Log::new(*kind, EVENTS));
    }
}

#[test]
fn saving_and_resuming_equals_one_run() {
    for_each_learner(|flags, log| {
        let (early, late) = log.texts.split_at(EVENTS / 2);
        let mut resumed = reload(&trained(flags, &early.concat()).save(), "").unwrap();
        learn(&mut resumed, &late.concat()).unwrap();
        assert!(resumed.weights_in_use() > 0, "{flags}");
        assert!(resumed.save() == trained(flags, &log.text()).save(), "{flags}");
    });
}

/// A run that nobody observes ranks the actions only where the loss depends on it.
#[test]
fn an_unobserved_run_ends_as_one_that_predicts_every_event() {
    for_each_learner(|flags, log| {
        let mut observed = learner(flags);
        let batch = parse(&observed, &log.text());
        play(&mut observed, &batch);
        let unobserved = trained(flags, &log.text());
        assert_eq!(unobserved.totals(), observed.totals(), "{flags}");
        assert!(unobserved.save() == observed.save(), "{flags}");
    });
}

#[test]
fn text_json_and_objects_teach_the_same_model() {
    for_each_learner(|flags, log| {
        // Inferred types give more features than the text has.
        let flags = &flags.replace("--auto", "--auto --vw_features");
        let expected = trained(flags, &log.text()).save();
        let format = if log.objects[0].get("c").is_some() { "--dsjson" } else { "--json" };
        assert!(trained(&format!("{flags} {format}"), &log.json()).save() == expected, "{flags} {format}");

        let mut learner = learner(flags);
        let mut tape = Tape::default();
        let mut workspace = Workspace::new(&learner);
        for object in &log.objects {
            tape.record(object).unwrap();
            workspace.learn(&mut learner, Input::Values(&tape)).unwrap();
        }
        assert!(learner.save() == expected, "{flags}, from objects");
    });
}

#[test]
fn the_scalar_path_gives_the_same_bits() {
    for_each_learner(|flags, log| {
        let [scalar, best] = [Level::fallback(), Level::new()].map(|level| {
            let mut learner = Learner::new(flags.parse().unwrap(), level).unwrap();
            let batch = parse(&learner, &log.text());
            (play(&mut learner, &batch), learner.save())
        });
        assert!(scalar == best, "{flags}");
    });
}

#[test]
fn probabilities_add_up_to_one() {
    let shares = |ranking: &[Ranked]| ranking.iter().map(|ranked| ranked.probability).collect();
    let mut checked = 0;
    for_each_learner(|flags, log| {
        let mut learner = learner(flags);
        let batch = parse(&learner, &log.text());
        for prediction in play(&mut learner, &batch) {
            let distributions: Vec<Vec<f32>> = match prediction {
                Prediction::Ranking(ranking) => vec![shares(&ranking)],
                Prediction::Slots(slots) => slots.iter().map(|ranking| shares(ranking)).collect(),
                Prediction::Class { scores, .. }
                    if flags.contains("--probabilities") || flags.contains("--cbify") =>
                {
                    vec![scores]
                }
                _ => vec![],
            };
            for shares in distributions {
                let is_whole = (shares.iter().sum::<f32>() - 1.0).abs() < 1e-5;
                assert!(is_whole && shares.iter().all(|share| *share >= 0.0), "{flags}: {shares:?}");
                checked += 1;
            }
        }
    });
    assert!(checked > 20 * EVENTS);
}

/// What a model predicts for each event, from a fixed state of its draws.
fn predicted_scores(model: &[u8], flags: &str, batch: &Batch) -> Vec<f32> {
    let mut learner =
        reload(model, &format!("{flags} -t")).unwrap_or_else(|error| panic!("{flags}: {error}"));
    learner.predict_state_mut().reseed(1);
    let scores = |prediction: Prediction| match prediction {
        Prediction::Class { scores, .. } => scores,
        Prediction::Value(value) => vec![value],
        _ => prediction.ranking().iter().map(|ranked| ranked.score).collect(),
    };
    play(&mut learner, batch).into_iter().flat_map(scores).collect()
}

#[test]
fn smaller_and_foreign_files_predict_as_the_model_does() {
    for_each_learner(|flags, log| {
        // `--auto` predicts from all that it knows, and Vowpal Wabbit's format refuses it.
        if flags.contains("--auto") {
            return;
        }
        let full = trained(flags, &log.text());
        let batch = parse(&full, &log.text());
        let expected = predicted_scores(&full.save(), flags, &batch);
        let small = reload(&full.save(), "--predict_only_model").unwrap().save();
        assert!(
            small.len() < full.save().len() || flags.contains("--regcb") || flags.contains("--elim"),
            "{flags}"
        );
        if flags.contains("--net") {
            // Vowpal Wabbit's format refuses a net too.
            assert_eq!(predicted_scores(&small, flags, &batch), expected, "{flags}");
            return;
        }
        for (name, file) in [("predict-only", small), ("Vowpal Wabbit's", save_vw(&full))] {
            let actual = predicted_scores(&file, flags, &batch);
            let agree = actual.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= 1e-5 * b.abs().max(1.0));
            assert!(agree && actual.len() == expected.len(), "{flags}, as {name}");
        }
    });
}

#[test]
fn a_log_saved_on_windows_teaches_the_same_model() {
    for_each_learner(|flags, log| {
        let saved = format!("\u{feff}\r\n{}\r\n", log.text().replace('\n', "\r\n"));
        assert!(trained(flags, &saved).save() == trained(flags, &log.text()).save(), "{flags}");
    });
}

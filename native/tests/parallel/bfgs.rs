use leveret::Learner;

use crate::{Folder, examples, figure};

const TO_THE_END: &str = "--bfgs --passes 200 --termination 0 --holdout_off";

#[test]
fn it_finds_the_ridge_solution() {
    let folder = Folder::new();
    folder.write("all", "3 | a\n1 2 | a\n-4 | b:2\n".repeat(10));
    for team in ["", "--replicas 4"] {
        let learner =
            Learner::load(&folder.model(&format!("{TO_THE_END} --l2 20 --noconstant -d all {team}")))
                .unwrap();
        // Each weight is the sum of importance * x * y, over that of importance * x * x plus half of --l2.
        for (event, expected) in [("| a", 50.0 / 40.0), ("| b", -80.0 / 50.0)] {
            assert!((learner.predict(event).unwrap().value().unwrap() - expected).abs() < 1e-3);
        }
    }
}

#[test]
fn it_gets_below_online_learning_for_each_loss() {
    let folder = Folder::new();
    let sign = |score: f32| score.signum().to_string();
    let count = |score: f32| (score.abs() as u8 + 1).to_string();
    let cases = [
        ("", examples(2000, |score| (100.0 * score).to_string())),
        ("--loss_function logistic", examples(2000, sign)),
        ("--loss_function hinge", examples(2000, sign)),
        ("--loss_function quantile", examples(2000, count)),
        ("--loss_function poisson", examples(2000, count)),
        ("--oaa 3 --loss_function logistic", examples(2000, count)),
    ];
    for (flags, events) in cases {
        folder.deal(&events, 0);
        let loss = |how: &str| {
            folder.run(&format!("{flags} {how} -d all -f model.lvr"));
            figure(&folder.run("-t -i model.lvr -d all"), "average loss")
        };
        assert!(loss(TO_THE_END) < loss("--passes 3 --holdout_off"), "{flags}");
    }
}

#[test]
fn it_goes_on_from_a_model_whose_labels_had_another_range() {
    let folder = Folder::new();
    folder.write("old", "0.1 | a\n");
    folder.write("all", "5 | a\n-7 | b\n".repeat(10));
    folder.run("-d old -f old.lvr");
    let learner =
        Learner::load(&folder.model(&format!("{TO_THE_END} -i old.lvr --replicas 2 -d all"))).unwrap();
    assert_eq!(
        ["| a", "| b"].map(|event| learner.predict(event).unwrap().value().unwrap().round()),
        [5.0, -7.0]
    );
}

#[test]
fn it_keeps_the_pass_that_is_best_on_held_out_events() {
    let folder = Folder::new();
    folder.deal(&examples(1000, |score| score.to_string()), 10);
    let report = folder.run("--bfgs --passes 100 -q ab -d all -f model.lvr");
    assert!(figure(&report, "passes used") < 100.0);
    assert_eq!(
        figure(&report, "average loss"),
        figure(&folder.run("-t -i model.lvr -d part9"), "average loss")
    );
}

#[test]
fn it_refuses_what_it_cannot_minimize() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("", "--passes"),
        ("--passes 2 --cb_adf", "bandit"),
        ("--passes 2 --l1 1", "--l1"),
        ("--passes 2 --mem 0", "--mem"),
    ] {
        assert!(folder.fail(&format!("--bfgs -d log {flags}")).contains(cause), "{flags}");
    }
}

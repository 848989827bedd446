//! `--net`.

use leveret::{Bandit, Learner};
use serde_json::json;

use crate::support::Folder;

/// Plays for 6,000 rounds, and returns the mean chance of a click in the last 2,000. A click is likeliest for an
/// action at one distance from the user, which no cross of the two can express.
fn clicks(flags: &str) -> f32 {
    let bandit = Bandit::builder().flags(flags).seed(1).build().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut round = || {
        let [user, items @ ..] = [(); 6].map(|()| [random.f32(), random.f32()].map(|unit| 2.0 * unit - 1.0));
        let actions = items.map(|item| json!({ "Action": item }));
        let decision = bandit.choose(&json!({ "User": user }), &actions).unwrap();
        let distance = (user[0] - items[decision.index][0]).hypot(user[1] - items[decision.index][1]);
        let chance = (-((distance - 1.0) / 0.25).powi(2)).exp();
        bandit.reward(&decision.id, f32::from(random.f32() < chance)).unwrap();
        chance
    };
    (0..6000).map(|_| round()).collect::<Vec<_>>()[4000..].iter().sum::<f32>() / 2000.0
}

#[test]
fn the_net_beats_the_linear_model_where_the_reward_is_not_linear() {
    let [net, linear] = ["--net 32,16", "-q ::"].map(|model| clicks(&format!("--cb_explore_adf {model}")));
    assert!(net > 1.5 * linear, "{net} against {linear}");
}

#[test]
fn replaying_rare_rewards_leaves_the_scores_unbiased_in_any_unit() {
    for unit in [1.0, 1e4] {
        let mut learner = Learner::new("--cb_explore_adf --net 16").unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut mean_rewards = [0.0; 2];
        for event in 0..12_000 {
            let cost = -unit * f32::from(random.f32() < [0.05, 0.2][event % 2]);
            learner.learn(format!("0:{cost}:0.5 | action{}:{unit}", event % 2)).unwrap();
            if event >= 6000 {
                let prediction = learner.predict(format!("| action0:{unit}\n| action1:{unit}")).unwrap();
                for ranked in prediction.ranking() {
                    mean_rewards[ranked.action as usize] -= ranked.score / unit / 6000.0;
                }
            }
        }
        assert!(
            (mean_rewards[0] - 0.05).abs() < 0.015 && (mean_rewards[1] - 0.2).abs() < 0.02,
            "{mean_rewards:?}"
        );
    }
}

#[test]
fn only_a_checkpoint_holds_past_events() {
    let bandit = Bandit::builder().flags("--cb_explore_adf --net 8").build().unwrap();
    let has_replay = |file: &[u8]| file.windows(4).any(|tag| tag == b"RPLY");
    let actions = [json!({ "id": "a" }), json!({ "id": "b" })];
    bandit.reward(&bandit.choose(&json!({ "age": 41 }), &actions).unwrap().id, 1.0).unwrap();
    assert!(!has_replay(&bandit.save()) && has_replay(&bandit.checkpoint().unwrap()));
    assert_eq!(Bandit::load(&bandit.save()).unwrap().totals().events, 1);
}

#[test]
fn what_needs_a_linear_model_is_refused_by_name() {
    let folder = Folder::empty();
    folder.run("--cb_explore_adf --no_stdin -f linear.lvr");
    let cases = [
        ("--cb_explore_adf --bag 2", "--net cannot be used with --bag"),
        ("--cb_explore_adf --cb_type dr", "cb_type other than mtr"),
        ("--cb_explore_adf --audit", "--audit cannot be used with --net"),
        ("--cb_explore_adf -f model.vw", "cannot hold --net"),
        ("--auto", "--net cannot be used with --auto"),
        ("--oaa 3", "without a bandit"),
        ("-i linear.lvr", "another kind of learner"),
    ];
    for (flags, cause) in cases {
        let said = folder.fail(&format!("--net 8 --no_stdin {flags}"));
        assert!(said.contains(cause), "{flags}: {said}");
    }
    folder.write("log", "0:-1:0.5 | a\n| b\n");
    folder.run("--cb_explore_adf --net 8 -d log -f net.lvr");
    for averaging in ["merge net.lvr net.lvr", "--cb_explore_adf --net 8 -d log --replicas 2"] {
        let said = folder.fail(&format!("{averaging} -f mean.lvr"));
        assert!(said.contains("--net"), "{averaging}: {said}");
    }
}

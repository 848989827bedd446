//! What the learners decide, and why.

use leveret_core::{Input, Workspace};

use crate::logs::{Kind, Log};
use crate::{learn, learner, predict, trained};

/// A log in which each user likes the article with their own number, and is shown one of three at random. The articles
/// are listed in this `order`.
fn tastes(order: [usize; 3]) -> String {
    let mut random = fastrand::Rng::with_seed(3);
    let event = |_| {
        let user = random.usize(0..3);
        let shown = random.usize(0..3);
        let probability = 0.2 + random.f32() / 4.0;
        let label = format!("0:{}:{probability} ", u8::from(user != shown));
        let line = |action| format!("{}|Article a{action}\n", if action == shown { &label } else { "" });
        format!("shared |User u{user}\n{}\n", order.map(line).concat())
    };
    (0..600).map(event).collect()
}

#[test]
fn every_policy_finds_what_each_user_likes() {
    for policy in [
        "",
        "--softmax",
        "--squarecb",
        "--regcb",
        "--first 5",
        "--bag 3",
        "--cover 3",
        "--cb_type dr",
        "--cb_type ips",
    ] {
        let learner = trained(&format!("--cb_explore_adf -q UA {policy}"), &tastes([0, 1, 2]));
        for user in 0..3 {
            let prediction =
                predict(&learner, &format!("shared |User u{user}\n|Article a0\n|Article a1\n|Article a2"));
            assert_eq!(prediction.ranking()[0].action, user, "{policy}");
        }
    }
}

#[test]
fn the_order_of_the_actions_does_not_change_squarecb_or_regcb() {
    for policy in ["--squarecb", "--squarecb --elim", "--regcb", "--regcbopt"] {
        let [one, other] = [[0, 1, 2], [2, 0, 1]]
            .map(|order| trained(&format!("--cb_explore_adf -q UA {policy}"), &tastes(order)));
        assert!(one.tables() == other.tables(), "{policy}");
    }
}

#[test]
fn an_explanation_adds_up_to_the_score_with_the_largest_effect_first() {
    let log = Log::new(Kind::Actions, 40);
    let learner = trained("--cb_explore_adf -q UA --cubic UAA", &log.text());
    for ranked in predict(&learner, &log.texts[0]).ranking() {
        let reasons = Workspace::new(&learner)
            .explain(&learner, Input::Text(log.texts[0].as_bytes()), ranked.action)
            .unwrap();
        assert!((reasons.iter().map(|reason| reason.effect()).sum::<f32>() - ranked.score).abs() < 1e-4);
        assert!(reasons.is_sorted_by(|a, b| a.effect().abs() >= b.effect().abs()));
        assert!(reasons.iter().any(|reason| reason.name == "User^size*Article^size"));
    }
}

#[test]
fn held_out_events_are_not_learned() {
    // As in Vowpal Wabbit, `--holdout_after` counts events of several lines from 0.
    for (kind, flags, learned) in [(Kind::Counts, "", 20), (Kind::Actions, "--cb_explore_adf -q UA", 21)] {
        let log = Log::new(kind, 30);
        let held = trained(&format!("{flags} --passes 2 --holdout_after 20"), &log.text());
        // The model that is kept is that of the better pass.
        let plain = [1, 2].map(|passes| trained(flags, &log.texts[..learned].concat().repeat(passes)));
        assert!(plain.iter().any(|plain| plain.tables() == held.tables()), "{flags}");
    }
}

#[test]
fn passes_stop_once_the_holdout_loss_stops_falling() {
    let mut learner = learner("-q UA --passes 100 --early_terminate 2");
    let training = learn(&mut learner, &Log::new(Kind::Counts, 200).text()).unwrap();
    assert!((3..100).contains(&training.passes), "{} passes", training.passes);
}

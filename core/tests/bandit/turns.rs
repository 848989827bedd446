//! The moment at which a decision is learned, for each way of rewarding.

use leveret_core::{Bandit, Input, Learner, Level, Outcome, OwnedLearner, Receipt, Tape, Waiting, Workspace};

use crate::{HOUR, MINUTE, SECOND, WEEK, bandit, choose, model};

const LINEAR: &str = "--cb_explore_adf -b 6";

type Plain = Bandit<OwnedLearner, ()>;

/// Decides among one action, so that the loss is the sum of the costs that were learned. Returns the id.
fn decide(bandit: &mut Plain, now: u64) -> String {
    choose(bandit, &["only"], now).id.spell()
}

fn reward(bandit: &mut Plain, id: &str, reward: f32, now: u64) {
    assert_eq!(bandit.reward(id, 0, reward, now), Ok(Receipt::Learned));
}

/// Has a plain learner learn what came of a decision without a context.
fn learn(learner: &mut Learner, ids: &[&str], outcome: Outcome) {
    let [mut context, mut actions] = [Tape::default(), Tape::default()];
    context.record_context(&()).unwrap();
    actions.append_actions(ids).unwrap();
    let mut workspace = Workspace::new(learner);
    let actions = workspace.prepare(learner, Input::Values(&actions)).unwrap();
    workspace.learn_outcome(learner, Input::Values(&context), &actions, outcome).unwrap();
}

/// The number of decisions that were learned, and the sum of their rewards.
fn learned(bandit: &Plain) -> (u64, f64) {
    let totals = bandit.model().totals();
    (totals.events, -totals.loss)
}

#[test]
fn rewards_at_once_give_the_bytes_of_a_learner() {
    for flags in [LINEAR, "--cb_explore_adf --squarecb -b 6"] {
        let mut bandit = bandit(flags, Waiting::default());
        let mut learner = Learner::new(bandit.model().config(), Level::new()).unwrap();
        for visit in 0..100 {
            let now = visit * SECOND;
            let chosen = choose(&mut bandit, &["a", "b"], now);
            let drawn = chosen.ranking[0];
            let value = f32::from(visit % 3 == 2 && drawn.action == 1);
            reward(&mut bandit, &chosen.id.spell(), value, now);
            let outcome = Outcome { action: drawn.action, cost: 0.0 - value, probability: drawn.probability };
            learn(&mut learner, &["a", "b"], outcome);
            assert!(bandit.model().save() == learner.save(), "{flags} at {visit}");
        }
    }
}

#[test]
fn rewarding_every_other_decision_at_once_learns_them_all_under_any_clock() {
    for interval in [0, 1, 10 * SECOND] {
        let mut bandit = bandit(LINEAR, Waiting::default());
        for pair in 1..=50 {
            decide(&mut bandit, 2 * pair * interval);
            let now = (2 * pair + 1) * interval;
            let id = decide(&mut bandit, now);
            reward(&mut bandit, &id, 1.0, now);
            assert_eq!(learned(&bandit), (2 * pair, pair as f64));
        }
    }
}

#[test]
fn zeros_at_once_wait_for_the_clicks_of_earlier_decisions() {
    for interval in [0, 100] {
        let mut bandit = bandit(LINEAR, Waiting::default());
        let mut ids: Vec<String> = Vec::new();
        for visit in 0..500 {
            let now = visit as u64 * interval;
            ids.push(decide(&mut bandit, now));
            if visit % 10 != 0 {
                reward(&mut bandit, &ids[visit], 0.0, now);
            } else if visit >= 50 {
                reward(&mut bandit, &ids[visit - 50], 1.0, now);
            }
            let clicks = (visit as u64 / 10).saturating_sub(4);
            assert_eq!(learned(&bandit), (10 * clicks, clicks as f64));
        }
    }
}

#[test]
fn silence_waits_for_the_window_until_a_reward_has_come() {
    let mut bandit = bandit(LINEAR, Waiting::default());
    decide(&mut bandit, 0);
    let id = decide(&mut bandit, 0);
    reward(&mut bandit, &id, 0.0, 0);
    bandit.expire(10 * MINUTE - 1);
    assert_eq!(learned(&bandit), (0, 0.0));
    bandit.expire(10 * MINUTE);
    assert_eq!(learned(&bandit), (2, 0.0));
}

#[test]
fn a_batch_is_learned_when_its_clicks_have_come_although_no_decision_follows() {
    let mut bandit = bandit(LINEAR, Waiting { window: WEEK, ..Waiting::default() });
    let ids: Vec<_> = (0..3000).map(|_| decide(&mut bandit, 0)).collect();
    for (click, id) in (1..).zip(ids.iter().rev().step_by(3)) {
        reward(&mut bandit, id, 1.0, click * HOUR / 1000);
    }
    bandit.expire(90 * MINUTE);
    assert_eq!(learned(&bandit), (3000, 1000.0));
    assert_eq!(bandit.counts().pending, 2000);
}

/// A bandit that has learned one reward, and the silences of the two decisions whose ids are returned.
fn with_learned_silences() -> (Plain, [String; 2]) {
    let mut bandit = bandit(LINEAR, Waiting::default());
    let [first, second, rewarded] = [(); 3].map(|()| decide(&mut bandit, 0));
    reward(&mut bandit, &rewarded, 1.0, 0);
    assert_eq!(learned(&bandit), (3, 1.0));
    (bandit, [first, second])
}

#[test]
fn a_reward_corrects_the_silence_that_was_learned() {
    let (mut bandit, [id, _]) = with_learned_silences();
    reward(&mut bandit, &id, 2.0, MINUTE);
    assert_eq!(learned(&bandit), (3, 3.0));
    assert_eq!(bandit.reward(&id, 0, 2.0, MINUTE), Ok(Receipt::Repeated));
}

#[test]
fn a_model_that_is_swapped_in_learns_late_rewards_whole_and_no_silence_again() {
    let (mut bandit, [id, _]) = with_learned_silences();
    bandit.swap(bandit.model().load_replacement(&model(LINEAR).save()).unwrap());
    bandit.restore(&bandit.checkpoint().unwrap()).unwrap();
    reward(&mut bandit, &id, 2.0, MINUTE);
    assert_eq!(learned(&bandit), (1, 2.0));
    bandit.finish();
    assert_eq!(learned(&bandit), (1, 2.0));
}

#[test]
fn held_rewards_take_room_and_are_learned_before_anything_is_evicted() {
    let mut bandit = bandit(LINEAR, Waiting { max_pending: 10, ..Waiting::default() });
    let mut waiting = Vec::new();
    for visit in 1..=60 {
        let id = decide(&mut bandit, 0);
        if visit % 20 == 1 {
            waiting.push(id);
        } else {
            reward(&mut bandit, &id, 0.0, 0);
        }
        assert!(visit - learned(&bandit).0 <= 10);
    }
    for id in &waiting {
        reward(&mut bandit, id, 1.0, 0);
    }
    assert_eq!(learned(&bandit), (60, 3.0));
}

/// Most rewards come at once, so each of the slow action's comes after its silence was learned.
#[test]
fn a_linear_model_does_not_underrate_an_action_whose_rewards_are_slow() {
    let mut bandit = bandit(&format!("{LINEAR} -l 0.1"), Waiting::default());
    for _ in 0..300 {
        let slow = choose(&mut bandit, &["slow"], 0).id.spell();
        for _ in 0..9 {
            let fast = choose(&mut bandit, &["fast"], 0).id.spell();
            reward(&mut bandit, &fast, 0.7, 0);
        }
        reward(&mut bandit, &slow, 1.0, 0);
    }
    let score = choose(&mut bandit, &["slow"], 0).ranking[0].score;
    assert!((score + 1.0).abs() < 0.05, "{score}");
}

/// An evaluation knows a log of few contexts only by its runs of events.
#[test]
fn the_sketch_has_the_decisions_in_the_order_of_the_log() {
    let mut bandit = bandit(LINEAR, Waiting::default());
    let mut learner = Learner::new(bandit.model().config(), Level::new()).unwrap();
    let ids: Vec<_> = (0..200).map(|visit| decide(&mut bandit, visit)).collect();
    let mut costs = Vec::new();
    for visit in [150, 199, 198, 197, 196, 195, 3, 194] {
        reward(&mut bandit, &ids[visit], visit as f32, 200);
        costs.push(-(visit as f32));
    }
    bandit.finish();
    costs.resize(ids.len(), 0.0);
    for cost in costs {
        let outcome = Outcome { action: 0, cost, probability: 1.0 };
        learn(&mut learner, &["only"], outcome);
    }
    let saved = Learner::load(&bandit.model().save(), &Default::default(), Level::new()).unwrap();
    assert_eq!(saved.sketch(), learner.sketch());
}

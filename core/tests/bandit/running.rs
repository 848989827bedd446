//! What a bandit meets as it runs: quiet spells, clocks that step, heavy traffic, and one visitor's odd value.

use leveret_core::{Bandit, BanditObserver, BanditOptions, OwnedLearner, Receipt, Record, Waiting};
use serde_json::{Value, json};

use crate::{HOUR, MINUTE, bandit, choose, model, model_from, request_for};

const LINEAR: &str = "--cb_explore_adf -b 6";
const START: u64 = 1000 * HOUR;

#[test]
fn after_a_quiet_spell_each_call_does_a_bounded_part_and_all_gets_done() {
    let mut bandit = bandit(LINEAR, Waiting::default());
    (0..20_000).for_each(|_| drop(choose(&mut bandit, &["a", "b"], START)));
    let mut calls = 0;
    while bandit.counts().expired < 20_000 {
        let before = bandit.counts().expired + bandit.model().totals().events;
        choose(&mut bandit, &["a", "b"], START + HOUR);
        assert!((1..=130).contains(&(bandit.counts().expired + bandit.model().totals().events - before)));
        calls += 1;
    }
    assert!(calls < 400 && bandit.model().totals().events == 20_000);
}

#[test]
fn the_default_policy_s_loss_is_that_of_its_own_decisions_however_late_they_are_learned() {
    let mut bandit = bandit("-b 11", Waiting::default());
    let chosen: Vec<_> = (0..300).map(|visit| choose(&mut bandit, &["a", "b"], START + visit)).collect();
    let clicked: Vec<_> = chosen.iter().filter(|chosen| chosen.slots[0].action == 1).collect();
    for chosen in &clicked {
        bandit.reward(&chosen.id.spell(), 0, 2.0, START + MINUTE).unwrap();
    }
    bandit.finish();
    assert!(clicked.len() > 100);
    assert!((bandit.model().totals().loss + 2.0 * clicked.len() as f64).abs() < 1e-3);
}

#[test]
fn clicks_are_learned_after_the_clock_steps_back_with_the_queue_full() {
    let mut bandit = bandit(LINEAR, Waiting { max_pending: 100, ..Waiting::default() });
    (0..200).for_each(|visit| drop(choose(&mut bandit, &["a", "b"], START + visit)));
    let ids: Vec<_> =
        (0..50).map(|visit| choose(&mut bandit, &["a", "b"], START - HOUR + visit).id.spell()).collect();
    for id in &ids {
        assert_eq!(bandit.reward(id, 0, 1.0, START - HOUR + MINUTE), Ok(Receipt::Learned));
    }
    // The decisions from before the step do not wait out the extra hour.
    bandit.expire(START - HOUR + 11 * MINUTE);
    assert_eq!((bandit.counts().pending, bandit.model().totals().events), (0, 250));
}

#[test]
fn a_clock_that_is_an_hour_ahead_for_one_call_loses_little() {
    let mut bandit = bandit(LINEAR, Waiting::default());
    let mut ids: Vec<_> =
        (0..1000).map(|visit| choose(&mut bandit, &["a", "b"], START + visit).id.spell()).collect();
    ids.push(choose(&mut bandit, &["a", "b"], START + HOUR).id.spell());
    ids.push(choose(&mut bandit, &["a", "b"], START + MINUTE).id.spell());
    let learned = ids.iter().filter(|id| bandit.reward(id, 0, 1.0, START + MINUTE) == Ok(Receipt::Learned));
    assert!(learned.count() >= 990);
    assert_eq!(bandit.model().totals().events, 1002);
}

#[test]
fn a_thousand_decisions_a_second_wait_for_clicks_that_take_two_minutes() {
    let mut bandit = bandit(LINEAR, Waiting::default());
    let ids: Vec<_> = (0..125_000).map(|now| choose(&mut bandit, &["a", "b", "c"], now).id).collect();
    assert_eq!(bandit.reward(&ids[0].spell(), 0, 1.0, 125_000), Ok(Receipt::Learned));
    assert_eq!(bandit.counts().evicted, 0);
}

/// Keeps the last line.
#[derive(Default)]
struct LastLine(Vec<u8>);

impl BanditObserver for LastLine {
    fn settled(&mut self, record: &Record, default_reward: f32) {
        self.0.clear();
        record.write_line(Some(default_reward), &mut self.0);
    }

    fn needs_all_actions(&self) -> bool {
        true
    }
}

fn embedded(id: usize) -> Value {
    json!({ "id": id, "vector": (0..384).map(|at| ((id * 31 + at) % 17) as f32).collect::<Vec<_>>() })
}

/// Whole, 24 of these decisions would fit.
#[test]
fn actions_that_come_again_are_held_once_and_logged_whole() {
    let options = BanditOptions {
        waiting: Waiting { max_pending_bytes: 4 << 20, ..Waiting::default() },
        ..BanditOptions::with_seed(1)
    };
    let new_bandit = || Bandit::<OwnedLearner, _>::new(model("-b 10"), options, LastLine::default()).unwrap();
    let mut bandit = new_bandit();
    let actions: Vec<Value> = (0..50).map(embedded).collect();
    let request = request_for(&json!({ "plan": "pro" }), &actions);
    let ids: Vec<_> =
        (0..500).map(|_| bandit.choose(request.clone().into(), 0).unwrap().id.spell()).collect();
    assert_eq!(bandit.counts().evicted, 0);

    let checkpoint = bandit.checkpoint().unwrap();
    assert!(checkpoint.len() < 1 << 21 && checkpoint.capacity() < checkpoint.len() * 2);
    let mut resumed = new_bandit();
    resumed.restore(&checkpoint).unwrap();
    assert_eq!(resumed.reward(&ids[400], 0, 1.0, 0), Ok(Receipt::Learned));
    let line: Value = serde_json::from_slice(&resumed.observer_mut().0).unwrap();
    assert_eq!(line["c"]["_multi"][49]["vector"][383].as_f64(), actions[49]["vector"][383].as_f64());
}

#[test]
fn without_a_log_a_crowded_bandit_holds_only_what_was_shown() {
    let mut bandit = bandit("-b 10", Waiting { max_pending_bytes: 4 << 20, ..Waiting::default() });
    let mut ids = Vec::new();
    for visit in 0..300 {
        let actions: Vec<Value> = (20 * visit..20 * (visit + 1)).map(embedded).collect();
        ids.push(bandit.choose(request_for(&json!({}), &actions).into(), 0).unwrap().id.spell());
    }
    assert!(ids.iter().all(|id| bandit.reward(id, 0, 1.0, 0) == Ok(Receipt::Learned)));
    assert_eq!((bandit.counts().evicted, bandit.model().totals().events), (0, 300));
}

#[test]
fn no_single_visitor_s_number_is_in_a_saved_model() {
    const INCOME: f32 = 83_217.5;
    let odd = json!({ "income": INCOME, "taste": vec![INCOME; 64] });
    let usual = |visit: u32| json!({ "income": 20_000.25 + (visit * 7919 % 30_000) as f32 });
    // The visitor is the only one, comes again and again, or is the first or the last of a few or of many.
    for (before, visits, after) in
        [(0, 1, 0), (0, 12, 0), (0, 1, 1), (1, 1, 0), (2, 1, 1), (0, 1, 300), (300, 1, 0)]
    {
        let mut bandit = bandit("", Waiting::default());
        let contexts = (0..before).map(usual).chain(vec![odd.clone(); visits]).chain((0..after).map(usual));
        for (visit, context) in contexts.enumerate() {
            let chosen = bandit.choose(request_for(&context, &[json!("a"), json!("b")]).into(), 0).unwrap();
            bandit.reward(&chosen.id.spell(), 0, (visit % 2) as f32, 0).unwrap();
        }
        let saved = bandit.model().save();
        let mut numbers = saved.windows(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()));
        assert!(!numbers.any(|number| (number - INCOME).abs() < 1.0), "{before} {visits} {after}");
        let probe = request_for(&odd, &[json!("a"), json!("b")]);
        assert_eq!(model_from(&saved).estimate(&probe), bandit.model().estimate(&probe));
    }
}

#[test]
fn an_error_names_the_place_of_a_bad_value() {
    let mut bandit = bandit("", Waiting::default());
    let cases = [
        (json!({}), json!({ "rating": 1e30 }), "`actions[1].rating`: the value"),
        (
            json!({}),
            json!({ "_skipped": 1e30, "sizes": [{ "cm": 1 }, { "cm": 1e30 }] }),
            "`actions[1].sizes[1].cm`: ",
        ),
        (json!({ "user": { "age": 1e30 } }), json!({}), "`context.user.age`: "),
        (json!({}), json!({ "_label_cost": 1 }), "`actions[1]`: a context or an action takes no label"),
    ];
    for (context, action, start) in cases {
        let error =
            bandit.choose(request_for(&context, &[json!("fine"), action]).into(), 0).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
    assert!(bandit.reward("any", 0, f32::NAN, 0).unwrap_err().to_string().starts_with("`reward` must be"));
}

//! Slots, own ids, several rewards, deferred decisions, the holdout, estimates, explanations and `rebase`.

use fastrand::Rng;
use leveret_core::{
    Bandit, BanditOptions, Chosen, Contribution, Offer, OwnedLearner, Receipt, RewardRule, Waiting,
};
use serde_json::{Value, json};

use crate::{MINUTE, bandit, model, model_from, request, request_for};

type Plain = Bandit<OwnedLearner, ()>;

const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

fn shown(chosen: &Chosen) -> Vec<u32> {
    chosen.slots.iter().map(|slot| slot.action).collect()
}

fn with_holdout(holdout: f32, seed: u64) -> Plain {
    Bandit::new(model("-b 12"), BanditOptions { holdout, ..BanditOptions::with_seed(seed) }, ()).unwrap()
}

#[test]
fn slots_get_the_best_actions_in_order_although_later_places_are_seen_less() {
    for flags in ["--auto", "--cb_explore_adf --squarecb --gamma_scale 30 -l 0.05"] {
        let mut bandit = bandit(flags, Waiting::default());
        let mut rng = Rng::with_seed(1);
        let chances = [0.05, 0.6, 0.05, 0.05, 0.25, 0.05, 0.05, 0.4];
        let mut perfect = 0;
        for visit in 0..6000 {
            let page = bandit.choose(Offer { count: 3, ..request(&LETTERS).into() }, 0).unwrap();
            assert!(page.ranking.iter().zip(&page.slots).all(|(ranked, slot)| ranked.action == slot.action));
            for ((slot, action), seen) in (0..).zip(shown(&page)).zip([1.0, 0.5, 0.25]) {
                if rng.f64() < seen * chances[action as usize] {
                    assert_eq!(bandit.reward(&page.id.spell(), slot, 1.0, 0), Ok(Receipt::Learned));
                }
            }
            perfect += u32::from(visit >= 5000 && shown(&page) == [1, 7, 4]);
        }
        assert!(perfect > if flags == "--auto" { 850 } else { 600 }, "{flags}: {perfect}");
        // The third action was seldom in the first place, and its interval is for that place all the same.
        let estimate = bandit.model().estimate(&request(&LETTERS)).unwrap()[4];
        assert!(flags != "--auto" || estimate.reward > 0.12 && estimate.high > 0.25, "{estimate:?}");
    }
}

#[test]
fn each_slot_s_probability_is_that_of_its_draw() {
    let mut bandit = bandit("--epsilon 0.3", Waiting { window: u64::MAX, ..Waiting::default() });
    for _ in 0..200 {
        let chosen = bandit.choose(request(&LETTERS[..4]).into(), 0).unwrap();
        bandit.reward(&chosen.id.spell(), 0, chosen.slots[0].action as f32, 0).unwrap();
    }
    let mut frozen =
        Bandit::new(model_from(&bandit.model().save()), BanditOptions::with_seed(2), ()).unwrap();
    // The inverse of a page's probability has the mean 1 for each page that there is.
    let mut sums = [[0.0; 4]; 4];
    for _ in 0..40_000 {
        let page =
            frozen.choose(Offer { count: 2, is_deferred: true, ..request(&LETTERS[..4]).into() }, 0).unwrap();
        let [first, second] = [page.slots[0], page.slots[1]];
        sums[first.action as usize][second.action as usize] +=
            1.0 / (first.probability * second.probability) / 40_000.0;
    }
    for (first, second) in (0..4).flat_map(|first| (0..4).map(move |second| (first, second))) {
        assert!((sums[first][second] - f32::from(first != second)).abs() < 0.25, "{sums:?}");
    }
}

#[test]
fn there_are_no_more_slots_than_actions_and_no_reward_for_another() {
    let mut bandit = bandit("", Waiting::default());
    let page = bandit.choose(Offer { count: usize::MAX, ..request(&["a", "b"]).into() }, 0).unwrap();
    assert_eq!((page.slots.len(), page.slots[1].probability), (2, 1.0));
    let id = page.id.spell();
    assert!(bandit.reward(&id, 2, 1.0, 0).unwrap_err().to_string().contains("slot 2"));
    let receipts = [1, 1, 0, 0].map(|slot| bandit.reward(&id, slot, 1.0, 0).unwrap());
    assert_eq!(receipts, [Receipt::Learned, Receipt::Repeated, Receipt::Learned, Receipt::Repeated]);
    assert!(bandit.choose(Offer { count: 0, ..request(&["a"]).into() }, 0).is_err());
}

#[test]
fn an_own_id_gives_its_decision_again_until_its_window_ends() {
    let mut bandit = bandit("", Waiting::default());
    let ask = |bandit: &mut Plain, actions: &[&str], now| {
        bandit.choose(Offer { id: Some("visitor"), count: 2, ..request(actions).into() }, now).unwrap()
    };
    let first = ask(&mut bandit, &LETTERS, 0);
    for slot in 0..2 {
        assert_eq!(bandit.reward("visitor", slot, 1.0, 1), Ok(Receipt::Learned));
    }
    bandit.restore(&bandit.checkpoint().unwrap()).unwrap();
    assert_eq!(ask(&mut bandit, &LETTERS, 2), first);
    assert_eq!(bandit.reward("visitor", 0, 1.0, 2), Ok(Receipt::Repeated));

    let mut reversed = LETTERS;
    reversed.reverse();
    let moved = ask(&mut bandit, &reversed, 3);
    assert_eq!(
        (moved.id, shown(&moved)),
        (first.id, shown(&first).iter().map(|action| 7 - action).collect())
    );
    let mut ranked: Vec<u32> = moved.ranking.iter().map(|ranked| ranked.action).collect();
    ranked.sort();
    assert_eq!((ranked, bandit.report().decisions), ((0..8).collect(), 1));

    let later = ask(&mut bandit, &LETTERS, 10 * MINUTE);
    let sold_out = ask(&mut bandit, &["x", "y", "z"], 10 * MINUTE);
    assert!(first.id < later.id && later.id < sold_out.id);
    assert_eq!(bandit.reward("visitor", 0, 1.0, 10 * MINUTE), Ok(Receipt::Learned));
    assert_eq!(bandit.reward(&sold_out.id.spell(), 0, 1.0, 10 * MINUTE), Ok(Receipt::Repeated));
}

#[test]
fn a_sum_finds_the_action_that_sells_although_the_purchases_come_late() {
    let mut bandit = bandit("", Waiting { rewards: RewardRule::Sum, ..Waiting::default() });
    let mut rng = Rng::with_seed(1);
    let mut purchases = std::collections::VecDeque::new();
    let mut selling = 0;
    for visit in 0..8000 {
        let chosen = bandit.choose(request(&["bait", "goods"]).into(), 1000 * visit).unwrap();
        let [clicking, buying] = [[0.4, 0.02], [0.2, 0.15]][chosen.slots[0].action as usize];
        if rng.f64() < clicking {
            bandit.reward(&chosen.id.spell(), 0, 1.0, 1000 * visit).unwrap();
            purchases.extend((rng.f64() < buying).then_some((visit + 200, chosen.id)));
        }
        while let Some((_, id)) = purchases.pop_front_if(|(due, _)| *due <= visit) {
            assert_eq!(bandit.reward(&id.spell(), 0, 50.0, 1000 * visit), Ok(Receipt::Learned));
        }
        selling += u32::from(visit >= 6000 && chosen.slots[0].action == 1);
    }
    assert!(selling > 1800, "{selling}");
    let estimate = bandit.model().estimate(&request(&["bait", "goods"])).unwrap()[1];
    assert!((1.0..2.4).contains(&estimate.reward), "{estimate:?}");
}

#[test]
fn very_many_rewards_add_up_in_little_room() {
    let mut bandit = bandit("", Waiting { rewards: RewardRule::Sum, ..Waiting::default() });
    let id = bandit.choose(request(&["a"]).into(), 0).unwrap().id.spell();
    for _ in 0..5000 {
        bandit.reward(&id, 0, 0.5, 0).unwrap();
    }
    assert_eq!((bandit.report().reward, bandit.counts().rewarded), (2500.0, 1));
    assert!(bandit.checkpoint().unwrap().len() < bandit.model().save().len() + 12_000);
}

#[test]
fn a_deferred_decision_teaches_nothing_unless_it_is_activated_and_holds_up_no_other() {
    let mut bandit = bandit("", Waiting::default());
    let [never, later] = [(); 2].map(|()| {
        bandit.choose(Offer { is_deferred: true, ..request(&["a", "b"]).into() }, 0).unwrap().id.spell()
    });
    let plain = bandit.choose(request(&["a", "b"]).into(), 0).unwrap().id.spell();
    for id in [&never, &later, &plain] {
        assert_eq!(bandit.reward(id, 0, 1.0, 0), Ok(Receipt::Learned));
    }
    assert_eq!(bandit.model().totals().events, 1);
    let receipts = [&*later, &later, "another"].map(|id| bandit.activate(id, 0));
    assert_eq!(receipts, [Receipt::Learned, Receipt::Repeated, Receipt::Unknown]);
    assert_eq!(bandit.activate(&never, 10 * MINUTE), Receipt::Late);
    let report = bandit.report();
    assert_eq!(
        (bandit.model().totals().events, report.decisions, report.inactive, report.reward),
        (2, 2, 1, 1.0)
    );
}

#[test]
fn the_holdout_keeps_its_subjects_and_shows_the_lift() {
    let mut bandit = with_holdout(0.2, 1);
    let mut copy = with_holdout(0.2, 2);
    let mut rng = Rng::with_seed(1);
    assert_eq!(bandit.report().lift, None);
    for visit in 0..6000 {
        let subject = format!("user {}", visit % 2000);
        let offer = Offer { subject: Some(&subject), ..request(&["a", "b", "c"]).into() };
        let chosen = bandit.choose(offer.clone(), 0).unwrap();
        let page = copy.choose(Offer { count: 2, ..offer }, 0).unwrap();
        assert_eq!(page.is_holdout, chosen.is_holdout);
        assert!(!page.is_holdout || shown(&page) == [0, 1] && page.slots[1].probability == 1.0);
        let is_clicked = rng.f64() < [0.1, 0.3, 0.1][chosen.slots[0].action as usize];
        bandit.reward(&chosen.id.spell(), 0, is_clicked.into(), 0).unwrap();
    }
    let report = bandit.report();
    let lift = report.lift.unwrap();
    assert!((1050..1350).contains(&report.holdout.decisions));
    assert!(0.1 < lift.low && lift.low < 0.19 && 0.2 < lift.high && lift.high < 0.3, "{lift:?}");
    assert_eq!(bandit.model().totals().events, report.policy.decisions);
    let best = &report.actions[0];
    assert!(best.name == "b" && best.share > 0.9 && (best.reward - 0.3).abs() < 0.03, "{best:?}");
    assert_eq!(report.actions.iter().map(|action| action.shown).sum::<u64>(), report.policy.decisions);
}

/// `./dev bench --product holdout` has a thousand runs of several kinds.
#[test]
fn subjects_who_differ_and_come_back_show_no_false_lift() {
    let shows_lift = |seed: &u64| {
        let mut bandit = with_holdout(0.3, *seed);
        let mut rng = Rng::with_seed(*seed);
        (1..=4000).any(|visit| {
            let person = rng.u32(..200);
            let subject = format!("{seed} {person}");
            let chosen =
                bandit.choose(Offer { subject: Some(&subject), ..request(&["a"]).into() }, 0).unwrap();
            bandit.reward(&chosen.id.spell(), 0, (person.is_multiple_of(5) && rng.bool()).into(), 0).unwrap();
            visit % 100 == 0 && bandit.report().lift.is_some_and(|lift| lift.low > 0.0 || lift.high < 0.0)
        })
    };
    assert!((0..40).filter(shows_lift).count() <= 2);
}

/// Those on the plan `pro` like the topic `sport`, and others `music`. Nothing else matters.
fn trained_on_plans(flags: &str) -> (Plain, Vec<Value>) {
    let mut bandit = bandit(flags, Waiting::default());
    let mut rng = Rng::with_seed(1);
    let actions: Vec<Value> = ["sport", "music"].iter().map(|topic| json!({ "topic": topic })).collect();
    for _ in 0..3000 {
        let is_pro = rng.bool();
        let context = json!({ "user": { "plan": if is_pro { "pro" } else { "free" }, "age": rng.f32() }, "browser": format!("b{}", rng.u8(..4)) });
        let chosen = bandit.choose(request_for(&context, &actions).into(), 0).unwrap();
        let chance = if is_pro == (chosen.slots[0].action == 0) { 0.5 } else { 0.1 };
        bandit.reward(&chosen.id.spell(), 0, (rng.f64() < chance).into(), 0).unwrap();
    }
    (bandit, actions)
}

#[test]
fn estimates_explanations_and_the_report_name_what_matters() {
    let (bandit, actions) = trained_on_plans("");
    let request = request_for(&json!({ "user": { "plan": "pro", "age": 0.5 }, "browser": "b1" }), &actions);
    let estimates = bandit.model().estimate(&request).unwrap();
    for (estimate, truth) in estimates.iter().zip([0.5, 0.1]) {
        assert!(
            estimate.low < truth && truth < estimate.high && estimate.high - estimate.low < 0.6,
            "{estimate:?}"
        );
    }
    let [liked, disliked] = [0, 1].map(|action| bandit.model().explain(&request, action).unwrap());
    for (terms, estimate) in [&liked, &disliked].into_iter().zip(estimates) {
        assert!((terms.iter().map(|term| term.effect()).sum::<f32>() + estimate.reward).abs() < 1e-5);
    }
    let effect = |terms: &[Contribution], name| terms.iter().find(|it| it.name == name).unwrap().effect();
    let gain = |name| effect(&disliked, name) - effect(&liked, name);
    assert!(
        gain("user.plan^pro") > 0.1 && gain("browser^b1").abs() < 0.04 && gain("user.age").abs() < 0.04,
        "{liked:?} {disliked:?}"
    );
    assert!(effect(&liked, "action.topic^sport") < 0.0);

    let fields = bandit.report().fields;
    assert_eq!(
        [&*fields[0].name, &fields[1].name].map(|name| ["user.plan", "action.topic"].contains(&name)),
        [true; 2]
    );
    assert!(fields[2..].iter().all(|field| field.importance < 0.2 * fields[1].importance), "{fields:?}");
}

#[test]
fn other_policies_estimate_without_an_interval_and_explain_too() {
    for flags in ["--cb_explore_adf -q :: --epsilon 0.5 -l 0.05", "--cb_explore_adf --net 16 --epsilon 0.5"] {
        let (bandit, actions) = trained_on_plans(flags);
        let request =
            request_for(&json!({ "user": { "plan": "pro", "age": 0.5 }, "browser": "b1" }), &actions);
        let estimate = bandit.model().estimate(&request).unwrap()[0];
        assert!(
            (0.3..0.7).contains(&estimate.reward) && estimate.high == f32::INFINITY,
            "{flags}: {estimate:?}"
        );
        let terms = bandit.model().explain(&request, 0).unwrap();
        assert!(
            (terms.iter().map(|term| term.effect()).sum::<f32>() + estimate.reward).abs() < 1e-4,
            "{flags}"
        );
        assert!(bandit.report().fields[..2].iter().any(|field| field.name.contains("plan")), "{flags}");
    }
}

/// Plays visits, and returns the share of them that got the `favourite`.
fn play(bandit: &mut Plain, actions: &[&str], favourite: &str, visits: u32) -> f32 {
    let mut rng = Rng::with_seed(visits.into());
    let mut hits = 0;
    for _ in 0..visits {
        let chosen = bandit.choose(request(actions).into(), 0).unwrap();
        let is_hit = actions[chosen.slots[0].action as usize] == favourite;
        if rng.f64() < if is_hit { 0.6 } else { 0.1 } {
            bandit.reward(&chosen.id.spell(), 0, 1.0, 0).unwrap();
        }
        hits += u32::from(is_hit);
    }
    hits as f32 / visits as f32
}

#[test]
fn a_rebased_bandit_knows_both_its_own_user_and_the_newer_model() {
    let mut crowd = bandit("", Waiting::default());
    play(&mut crowd, &["a", "b", "c"], "a", 3000);
    let older = crowd.model().save();
    play(&mut crowd, &["x", "y", "z"], "y", 3000);
    let newer = crowd.model().save();

    let mut own = Bandit::new(model_from(&older), BanditOptions::with_seed(1), ()).unwrap();
    play(&mut own, &["a", "b", "c"], "c", 1000);
    let checkpoint = own.checkpoint().unwrap();
    let mut own = Bandit::new(model_from(&checkpoint), BanditOptions::with_seed(2), ()).unwrap();
    own.restore(&checkpoint).unwrap();
    assert!(!own.rebase(own.model().load_replacement(&older).unwrap()));
    let learned_here = own.model().totals().events - model_from(&older).totals().events;
    assert!(own.rebase(own.model().load_replacement(&newer).unwrap()));
    assert_eq!(own.model().totals().events, crowd.model().totals().events + learned_here);
    assert_eq!(own.model().id(), model_from(&newer).id());
    assert!(play(&mut own, &["a", "b", "c"], "c", 20) > 0.8);
    assert!(play(&mut own, &["x", "y", "z"], "y", 20) > 0.8);

    own.swap(own.model().load_replacement(&older).unwrap());
    assert!(play(&mut own, &["a", "b", "c"], "c", 10) < 0.3);
}

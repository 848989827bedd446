//! A `Bandit` with no options, on traffic that real products have. Every outcome is told at once.

use std::ops::Range;

use fastrand::Rng;
use leveret_core::{Bandit, BanditOptions, Offer, OwnedLearner, Tape};
use serde_json::{Value, json};

use crate::{model, model_from, request_for};

/// A bandit, and the luck of its visitors.
struct Site {
    bandit: Bandit<OwnedLearner, ()>,
    rng: Rng,
}

struct Visit {
    context: Value,
    actions: Vec<Value>,
    /// Each action's chance of a click.
    chances: Vec<f64>,
}

impl Site {
    fn new(seed: u64) -> Self {
        let bandit = Bandit::new(model(""), BanditOptions::with_seed(seed), ()).unwrap();
        Self { bandit, rng: Rng::with_seed(seed) }
    }

    /// Makes one decision, rewards it with what `reward` makes of the action, and returns the action.
    fn decide(
        &mut self,
        context: &Value,
        actions: &[Value],
        reward: impl FnOnce(&mut Rng, usize) -> f32,
    ) -> usize {
        let mut request = Tape::default();
        request.record_request(context, actions).unwrap();
        let chosen = self.bandit.choose(request.into(), 0).unwrap();
        let action = chosen.ranking[0].action as usize;
        self.bandit.reward(&chosen.id.spell(), 0, reward(&mut self.rng, action), 0).unwrap();
        action
    }

    /// Plays some visits, and returns the share of the possible gain that it earned: 0 is choosing at random, and 1 is
    /// knowing every chance.
    fn gain(&mut self, visits: Range<usize>, visit: impl Fn(&mut Rng, usize) -> Visit) -> f64 {
        let mut earned = 0.0;
        let mut possible = 0.0;
        for number in visits {
            let Visit { context, actions, chances } = visit(&mut self.rng, number);
            let action = self.decide(&context, &actions, |rng, action| (rng.f64() < chances[action]).into());
            let usual = chances.iter().sum::<f64>() / chances.len() as f64;
            earned += chances[action] - usual;
            possible += chances.iter().copied().fold(0.0, f64::max) - usual;
        }
        earned / possible
    }

    /// The share of some visits with no context that got the action `best`.
    fn share_of(&mut self, best: usize, visits: usize, reward: impl Fn(&mut Rng, usize) -> f32) -> f64 {
        let actions = ids(3);
        (0..visits).filter(|_| self.decide(&json!({}), &actions, &reward) == best).count() as f64
            / visits as f64
    }
}

fn ids(count: usize) -> Vec<Value> {
    (0..count).map(|id| json!({ "id": format!("a{id}") })).collect()
}

/// Of `count` actions, the one that is `best` has the chance `high`.
fn one_best(context: Value, count: usize, best: usize, [low, high]: [f64; 2]) -> Visit {
    Visit {
        context,
        actions: ids(count),
        chances: (0..count).map(|at| if at == best { high } else { low }).collect(),
    }
}

fn by_segment(rng: &mut Rng, _: usize) -> Visit {
    let segment = rng.usize(..4);
    one_best(json!({ "segment": format!("s{segment}") }), 4, segment, [0.1, 0.3])
}

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
}

fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn mean_over_seeds(seeds: u64, play: impl Fn(Site) -> f64) -> f64 {
    let mean = (1..=seeds).map(Site::new).map(play).sum::<f64>() / seeds as f64;
    println!("{mean:.3}");
    mean
}

#[test]
fn actions_that_always_pay_the_same_are_each_tried_early() {
    for mut pays in [[0.2, 0.4, 0.6, 0.9], [0.0, 0.2, 0.3, 0.9], [-9.0, -6.0, -4.0, -2.0]] {
        let best = pays[3];
        for seed in 1..=40 {
            let mut site = Site::new(seed);
            site.rng.shuffle(&mut pays);
            let earned: Vec<f32> =
                (0..100).map(|_| pays[site.decide(&json!({}), &ids(4), |_, at| pays[at])]).collect();
            assert!(pays.iter().all(|pay| earned[..30].contains(pay)), "{pays:?}: {earned:?}");
            assert!(earned[50..].iter().filter(|pay| **pay == best).count() > 40, "{pays:?}: {earned:?}");
        }
    }
}

#[test]
fn one_absurd_reward_does_no_lasting_harm() {
    for absurd in [1e6, -1e6] {
        for when in [0, 5, 1000] {
            let gain = mean_over_seeds(16, |mut site| {
                site.gain(0..when, by_segment);
                site.decide(&json!({ "segment": "s0" }), &ids(4), |_, _| absurd);
                site.gain(when..2000, by_segment);
                site.gain(2000..3000, by_segment)
            });
            assert!(gain > 0.95, "{absurd} after {when}: {gain}");
        }
    }
}

#[test]
fn a_long_tail_of_revenue_counts() {
    // The last action's usual basket is the smallest, and its mean is over half as large again as the others'.
    let revenue = |rng: &mut Rng, action: usize| {
        let (median, spread) = if action == 2 { (10.0, 1.5) } else { (18.0, 0.3) };
        if rng.f64() < 0.3 { (median * (spread * normal(rng)).exp()) as f32 } else { 0.0 }
    };
    let share = mean_over_seeds(4, |mut site| {
        site.share_of(2, 10_000, revenue);
        site.share_of(2, 2000, revenue)
    });
    assert!(share > 0.7, "{share}");
}

#[test]
fn rare_losses_count_against_frequent_gains() {
    let reward = |rng: &mut Rng, action: usize| match (action, rng.f64()) {
        (0, ..0.04) => -10.0,
        (0, ..0.44) | (1, ..0.25) | (2, ..0.1) => 1.0,
        _ => 0.0,
    };
    let share = mean_over_seeds(4, |mut site| {
        site.share_of(1, 4000, reward);
        site.share_of(1, 1000, reward)
    });
    assert!(share > 0.85, "{share}");
}

#[test]
fn an_absurd_age_among_the_first_does_no_lasting_harm() {
    for when in [0, 5] {
        let visit = |rng: &mut Rng, number| {
            let age = rng.u32(18..78);
            let claimed = if number == when { 1_000_000 } else { age };
            one_best(json!({ "age": claimed }), 3, (age as usize - 18) / 20, [0.1, 0.3])
        };
        let gain = mean_over_seeds(3, |mut site| {
            site.gain(0..4000, visit);
            site.gain(4000..5000, visit)
        });
        assert!(gain > 0.75, "{gain}");
    }
}

/// Two people read one of seven topics at each of two times of day, and half way they change their tastes.
#[test]
fn it_follows_a_change_of_taste() {
    let visit = |rng: &mut Rng, number: usize| {
        let [user, time] = [rng.usize(..2), rng.usize(..2)];
        let topics = if number < 5000 { [[0, 2], [1, 0]] } else { [[0, 1], [1, 1]] };
        let context = json!({ "user": format!("u{user}"), "time": format!("t{time}") });
        one_best(context, 7, topics[user][time], [0.0, 1.0])
    };
    let gain = mean_over_seeds(3, |mut site| {
        site.gain(0..5000, visit);
        site.gain(5000..10_000, visit)
    });
    assert!(gain > 0.9, "{gain}");
}

#[test]
fn irrelevant_fields_cost_under_a_quarter_of_the_gain_where_clicks_are_rare() {
    let gain_with = |fields: usize| {
        mean_over_seeds(10, |mut site| {
            let chances: Vec<f64> = (0..80).map(|_| sigmoid(-5.5 + 0.7 * normal(&mut site.rng))).collect();
            let actions = ids(80);
            site.gain(0..40_000, |rng, _| {
                let field = |(at, values): (usize, &u32)| {
                    (format!("f{at}"), json!(format!("v{}", rng.u32(..values))))
                };
                let context = [3, 7, 24, 50][..fields].iter().enumerate().map(field).collect();
                Visit { context, actions: actions.clone(), chances: chances.clone() }
            })
        })
    };
    let [plain, noisy] = [0, 4].map(gain_with);
    assert!(plain > 0.3 && noisy > 0.75 * plain, "{noisy} against {plain}");
}

/// Each click is the first of many rare words and ids, which must not make all their fields seem to matter.
#[test]
fn sixty_irrelevant_fields_of_rare_values_cost_little() {
    let gain_with = |fields: usize| {
        mean_over_seeds(4, |mut site| {
            site.gain(0..6000, |rng, _| {
                let field = |at: usize| {
                    let words = (0..=at % 5).map(|_| format!("w{}", rng.u32(..2000)));
                    (format!("f{at}"), json!(words.collect::<Vec<_>>().join(" ")))
                };
                one_best((0..fields).map(field).collect(), 4, 2, [0.03, 0.09])
            })
        })
    };
    let [plain, noisy] = [0, 60].map(gain_with);
    assert!(plain > 0.7 && noisy > plain - 0.05, "{noisy} against {plain}");
}

#[test]
fn more_data_never_hurts_where_few_of_many_items_are_on_offer() {
    let mut site = Site::new(1);
    let items: Vec<(usize, f64)> =
        (0..2000).map(|_| (site.rng.usize(..8), 0.2 * normal(&mut site.rng))).collect();
    let visit = |rng: &mut Rng, _| {
        let taste = rng.usize(..8);
        let offered = [(); 4].map(|()| rng.usize(..items.len()));
        let action = |id: usize| json!({ "id": format!("i{id}"), "kind": format!("k{}", items[id].0) });
        let chance = |id: usize| sigmoid(items[id].1 + if items[id].0 == taste { -0.5 } else { -2.5 });
        let context = json!({ "taste": format!("t{taste}"), "page": format!("p{}", rng.u32(..100)) });
        Visit { context, actions: offered.map(action).into(), chances: offered.map(chance).into() }
    };
    let gains =
        [0..5000, 5000..15_000, 15_000..40_000, 40_000..100_000].map(|visits| site.gain(visits, visit));
    assert!(gains[3] > 0.85 && gains.windows(2).all(|pair| pair[1] > pair[0] - 0.01), "{gains:?}");
}

#[test]
fn a_shipped_model_adapts_to_one_person() {
    let favouring = |best| move |_: &mut Rng, _| one_best(json!({ "page": "home" }), 5, best, [0.05, 0.4]);
    let mut crowd = Site::new(9);
    crowd.gain(0..20_000, favouring(0));
    let shipped = crowd.bandit.model().save();
    let gain = mean_over_seeds(10, |mut site| {
        site.bandit =
            Bandit::new(model_from(&shipped), BanditOptions::with_seed(site.rng.u64(..)), ()).unwrap();
        site.gain(0..300, favouring(3));
        site.gain(300..500, favouring(3))
    });
    assert!(gain > 0.8, "{gain}");
}

#[test]
fn wide_embeddings_of_the_visitor_and_the_items_are_matched() {
    const WIDTH: usize = 1536;
    const RANK: usize = 6;
    let gain = mean_over_seeds(4, |mut site| {
        let mut draw_axes = || -> Vec<[f64; RANK]> {
            (0..WIDTH).map(|_| [(); RANK].map(|()| normal(&mut site.rng))).collect()
        };
        // The two sides have spaces of their own, so their cosine says nothing.
        let [user_axes, item_axes] = [draw_axes(), draw_axes()];
        let dot =
            |left: &[f64; RANK], right: &[f64; RANK]| left.iter().zip(right).map(|(a, b)| a * b).sum::<f64>();
        let embed = |axes: &[[f64; RANK]], rng: &mut Rng| {
            let hidden = [(); RANK].map(|()| normal(rng));
            (hidden, axes.iter().map(|axis| 3.0 + dot(axis, &hidden) + rng.f64()).collect::<Vec<f64>>())
        };
        let visit = |rng: &mut Rng, _| {
            let (taste, user) = embed(&user_axes, rng);
            let items = [(); 3].map(|()| embed(&item_axes, rng));
            let chances = items.iter().map(|(hidden, _)| sigmoid(dot(&taste, hidden) - 1.0)).collect();
            Visit {
                context: json!({ "user": user }),
                actions: items.map(|(_, item)| json!({ "item": item })).into(),
                chances,
            }
        };
        site.gain(0..2000, visit);
        site.gain(2000..2500, visit)
    });
    assert!(gain > 0.75, "{gain}");
}

#[test]
fn a_few_clicks_on_one_topic_carry_over_to_articles_that_were_never_shown() {
    let articles: Vec<Value> =
        (0..48).map(|id| json!({ "id": id, "topic": format!("t{}", id % 6) })).collect();
    for count in [1, 6] {
        let mut liked_first = 0;
        for seed in 0..10 {
            let mut rng = Rng::with_seed(seed);
            let mut bandit = Bandit::new(model(""), BanditOptions::with_seed(seed), ()).unwrap();
            for visit in 0..24 {
                let offered = rng.choose_multiple(&articles, 18);
                let page = bandit.choose(Offer { count, ..request_for(&(), &offered).into() }, 0).unwrap();
                let liked = page.slots.iter().position(|slot| offered[slot.action as usize]["topic"] == "t3");
                for slot in 0..count {
                    bandit.reward(&page.id.spell(), slot as u32, f32::from(liked == Some(slot)), 0).unwrap();
                }
                liked_first += u32::from(visit >= 14 && liked == Some(0));
            }
        }
        assert!(liked_first > 75, "{count}: {liked_first} of 100");
    }
}

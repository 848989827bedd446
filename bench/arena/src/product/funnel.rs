//! Offers that are clicked, put in the cart and bought, ever more rarely and ever later.

use std::time::Duration;

use leveret::{Error, RewardRule};
use leveret_arena::{Object, Random, sites};

use crate::timeline::{Reward, Timeline};

const VISITS: usize = 100_000;
const SHOPS: u64 = 16;
const OFFERS: usize = 8;
const SEGMENTS: usize = 3;
/// The share of carts that are bought, and their mean value.
const BUYING: f64 = 0.5;
const BASKET: f64 = 40.0;

pub fn run(seed: u64) -> Result<(), Error> {
    println!(
        "\nRevenue a visit, over {VISITS} visits to each of {SHOPS} shops. A click is worth 0.1, and a cart 1."
    );
    println!("clicks and revenue   clicks alone   rewards: sum   ratio   the best possible");
    for (name, agree) in [("disagree", false), ("agree", true)] {
        let mut revenues = [0.0; 2];
        let mut best = 0.0;
        for shop in seed..seed + SHOPS {
            for (revenue, sums) in revenues.iter_mut().zip([false, true]) {
                let [earned, possible] = play(agree, sums, shop)?;
                *revenue += earned / SHOPS as f64;
                best += possible / (2 * SHOPS) as f64;
            }
        }
        let [of_clicks, of_sum] = revenues;
        println!("{name:18} {of_clicks:14.3} {of_sum:14.3} {:7.2} {best:19.3}", of_sum / of_clicks);
    }
    Ok(())
}

/// The revenue of a visit that is to be expected of the choices, and of the best ones. Where clicks and revenue disagree,
/// what is clicked more is put in the cart much less.
fn play(agree: bool, sums: bool, seed: u64) -> Result<[f64; 2], Error> {
    let mut random = Random::new(seed);
    let appeals = random.matrix(SEGMENTS, OFFERS, 0.4);
    let clicking = |appeal: f64| 0.06 * appeal.exp();
    let carting = |appeal: f64| if agree { 0.2 } else { (0.2 * (-2.0 * appeal).exp()).min(0.9) };
    let revenue = |appeal: f64| clicking(appeal) * carting(appeal) * BUYING * BASKET;
    let mut luck = Random::new(!seed);
    let mut timeline = Timeline::default();
    let rule = if sums { RewardRule::Sum } else { RewardRule::First };
    let bandit = timeline.builder(seed).rewards(rule).window(Duration::from_secs(3600)).build()?;
    let offers = sites::ids(OFFERS);
    let [mut earned, mut possible] = [0.0; 2];
    for _ in 0..VISITS {
        timeline.advance(1000, &bandit)?;
        let segment = random.below(SEGMENTS);
        let context = Object::default().category("segment", segment).category("country", random.skewed(40));
        let decision = bandit.choose(&context, &offers)?;
        let appeal = appeals[segment][decision.index];
        earned += revenue(appeal);
        possible += appeals[segment].iter().copied().map(revenue).fold(0.0, f64::max);

        // Each step has its chance, its mean delay and its reward.
        let basket = BASKET * (luck.normal(0.8) - 0.32).exp();
        let steps = [(clicking(appeal), 10.0, 0.1), (carting(appeal), 60.0, 1.0), (BUYING, 300.0, basket)];
        let mut seconds = 0.0;
        for (chance, delay, value) in steps.into_iter().take(if sums { 3 } else { 1 }) {
            if !luck.chance(chance) {
                break;
            }
            seconds += luck.exponential(delay);
            timeline.send(Reward { id: decision.id.clone(), slot: 0, value: value as f32 }, seconds);
        }
    }
    Ok([earned, possible].map(|sum| sum / VISITS as f64))
}

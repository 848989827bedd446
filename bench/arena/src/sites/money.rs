//! Rewards that are amounts: long-tailed, negative, or on a scale.

use std::rc::Rc;

use super::{Visitor, ids, sigmoid};
use crate::{Object, Random, Site, Traffic, Visit};

/// The mean value of a basket.
const BASKET: f64 = 60.0;

/// Five layouts. A few visitors buy, minutes later, and baskets have a long tail.
pub fn revenue(random: &mut Random) -> Site {
    let actions = ids(5);
    let lift = random.matrix(Visitor::DEVICES, 5, 0.4);
    let site = Site::new(Traffic::new(100_000, 1.0, 120.0), move |_, random| {
        let Visitor { device, context, .. } = Visitor::draw(random);
        let means = lift[device].iter().map(|lift| BASKET * sigmoid(-3.5 + lift)).collect();
        Visit { context, actions: actions.clone(), means }
    });
    let reward = |visit: &Visit, action: usize, luck: &mut Random| {
        luck.chance(visit.means[action] / BASKET).then(|| BASKET * lognormal(luck, 1.2))
    };
    Site { reward, ..site }
}

/// Twelve prices, known only by their number.
pub fn prices(random: &mut Random) -> Site {
    const PRICES: usize = 12;
    fn price(action: usize) -> f64 {
        5.0 + 3.0 * action as f64
    }
    let actions: Vec<_> =
        (0..PRICES).map(|action| Rc::new(Object::default().number("price", price(action)))).collect();
    let worth: Vec<f64> = (0..Visitor::SOURCES).map(|_| random.uniform(8.0, 34.0)).collect();
    let site = Site::new(Traffic::new(30_000, 0.2, 60.0), move |_, random| {
        let Visitor { source, context, .. } = Visitor::draw(random);
        let means = (0..PRICES).map(price).map(|price| price * 0.3 * sigmoid((worth[source] - price) / 4.0));
        Visit { context, actions: actions.clone(), means: means.collect() }
    });
    let reward = |visit: &Visit, action: usize, luck: &mut Random| {
        luck.chance(visit.means[action] / price(action)).then_some(price(action))
    };
    Site { reward, ..site }
}

/// Six notifications. An open is worth 1, and the pushier ones are also more often switched off, which costs 10.
pub fn refunds(random: &mut Random) -> Site {
    const COST: f64 = 10.0;
    fn opt_out_rate(action: usize) -> f64 {
        0.002 * (action + 1) as f64
    }
    let actions = ids(6);
    let lift = random.matrix(Visitor::SOURCES, 6, 0.4);
    let site = Site::new(Traffic::new(80_000, 1.0, 40.0), move |_, random| {
        let Visitor { source, context, .. } = Visitor::draw(random);
        let open_rate = |action: usize| sigmoid(-2.4 + 0.15 * action as f64 + lift[source][action]);
        let means = (0..6).map(|action| open_rate(action) - COST * opt_out_rate(action)).collect();
        Visit { context, actions: actions.clone(), means }
    });
    let reward = |visit: &Visit, action: usize, luck: &mut Random| {
        let opt_out_rate = opt_out_rate(action);
        let open_rate = visit.means[action] + COST * opt_out_rate;
        match luck.uniform(0.0, 1.0) {
            draw if draw < opt_out_rate => Some(-COST),
            draw if draw < opt_out_rate + open_rate => Some(1.0),
            _ => None,
        }
    };
    Site { reward, ..site }
}

/// Four offers in a game. Each is three times the price of the one before and sells less often, so the one that earns
/// most is told by the amounts and not by the number of sales.
pub fn whales(random: &mut Random) -> Site {
    fn amount(action: usize) -> f64 {
        2.0 * 3f64.powi(action as i32)
    }
    let actions = ids(4);
    let lift = random.normals(4, 0.4);
    let means: Vec<f64> =
        (0..4).map(|action| amount(action) * 0.1 * (lift[action] - action as f64).exp()).collect();
    let site = Site::new(Traffic::new(80_000, 2.0, 30.0), move |_, random| Visit {
        context: Visitor::draw(random).context,
        actions: actions.clone(),
        means: means.clone(),
    });
    let reward = |visit: &Visit, action: usize, luck: &mut Random| {
        luck.chance(visit.means[action] / amount(action)).then(|| amount(action) * lognormal(luck, 0.8))
    };
    Site { reward, ..site }
}

/// Ten answers of a help desk, each rated with one to five stars a little later.
pub fn ratings(random: &mut Random) -> Site {
    const INTENTS: usize = 25;
    let actions = ids(10);
    let quality = random.normals(10, 0.3);
    let fit = random.matrix(INTENTS, 10, 0.5);
    let site = Site::new(Traffic::new(8000, 0.05, 40.0), move |_, random| {
        let intent = random.skewed(INTENTS);
        let means =
            (0..10).map(|answer| 1.0 + 4.0 * sigmoid(0.8 + quality[answer] + fit[intent][answer])).collect();
        Visit {
            context: Visitor::draw(random).context.category("intent", intent),
            actions: actions.clone(),
            means,
        }
    });
    let reward = |visit: &Visit, action: usize, luck: &mut Random| {
        let further_stars = (0..4).filter(|_| luck.chance((visit.means[action] - 1.0) / 4.0)).count();
        Some(1.0 + further_stars as f64)
    };
    Site { reward, ..site }
}

/// A draw with a mean of 1, whose logarithm has this deviation.
fn lognormal(luck: &mut Random, deviation: f64) -> f64 {
    (luck.normal(deviation) - deviation * deviation / 2.0).exp()
}

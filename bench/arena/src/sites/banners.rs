//! A few fixed actions, which are clicked or not.

use std::f64::consts::TAU;

use super::{Visitor, ids, sigmoid};
use crate::{Random, Site, Traffic, Visit};

/// Six banners, whose appeal depends on two of the visitor's six fields.
pub fn quiet(random: &mut Random) -> Site {
    banners(random, Traffic::new(40_000, 0.05, 20.0), 1)
}

/// The same in its first hour on a busy page, where 30,000 decisions wait for their window to end.
pub fn busy(random: &mut Random) -> Site {
    banners(random, Traffic::new(150_000, 50.0, 20.0), 1)
}

/// The same, with tastes that change twice.
pub fn drift(random: &mut Random) -> Site {
    banners(random, Traffic::new(150_000, 1.0, 20.0), 3)
}

/// The same as subject lines of mail that is sent over a month, opened hours later, and waited for a week.
pub fn email(random: &mut Random) -> Site {
    const HOUR: f64 = 3600.0;
    banners(random, Traffic { window: 168.0 * HOUR, ..Traffic::new(60_000, 0.023, 8.0 * HOUR) }, 1)
}

/// Four headlines that differ a little, and a context that does not matter.
pub fn split(random: &mut Random) -> Site {
    let actions = ids(4);
    let means = random.shuffled([0.03, 0.032, 0.034, 0.042]);
    Site::new(Traffic::new(100_000, 2.0, 20.0), move |_, random| Visit {
        context: Visitor::draw(random).context,
        actions: actions.clone(),
        means: means.clone(),
    })
}

/// All click rates rise and fall fourfold over the day, which the context does not show.
pub fn daily(random: &mut Random) -> Site {
    const VISITS_A_DAY: f64 = 21_600.0;
    let actions = ids(5);
    let appeal = random.shuffled([0.8, 0.9, 1.0, 1.1, 1.4]);
    let phase = random.uniform(0.0, TAU);
    Site::new(Traffic::new(100_000, 0.25, 20.0), move |number, random| {
        let rate = 0.05 * (phase + TAU * number as f64 / VISITS_A_DAY).sin().exp2();
        let means = appeal.iter().map(|appeal| appeal * rate).collect();
        Visit { context: Visitor::draw(random).context, actions: actions.clone(), means }
    })
}

/// Five offers, each liked by one band of ages. One visitor in 2,000 claims an absurd age.
pub fn ages(random: &mut Random) -> Site {
    let actions = ids(5);
    let favourite_ages: Vec<f64> = (0..5).map(|_| random.uniform(20.0, 75.0)).collect();
    Site::new(Traffic::new(40_000, 1.0, 10.0), move |_, random| {
        let age = random.uniform(18.0, 80.0).floor();
        let claimed = if random.chance(0.0005) { 1e6 } else { age };
        let appeal = |favourite: &f64| 0.02 + 0.08 * (-((age - favourite) / 8.0).powi(2)).exp();
        Visit {
            context: Visitor::draw(random).context.number("age", claimed),
            actions: actions.clone(),
            means: favourite_ages.iter().map(appeal).collect(),
        }
    })
}

/// Eight banners, whose appeal for each device wanders slowly, while the share of phones grows.
pub fn seasons(random: &mut Random) -> Site {
    const VISITS: usize = 120_000;
    const KEPT_EACH_VISIT: f64 = 1.0 - 1.0 / 40_000.0;
    let actions = ids(8);
    let mut appeal = random.matrix(2, 8, 0.5);
    Site::new(Traffic::new(VISITS, 0.5, 45.0), move |number, random| {
        for log_odds in appeal.iter_mut().flatten() {
            *log_odds =
                KEPT_EACH_VISIT * *log_odds + random.normal(0.5 * (1.0 - KEPT_EACH_VISIT.powi(2)).sqrt());
        }
        let screen = usize::from(random.chance(0.2 + 0.6 * number as f64 / VISITS as f64));
        Visit {
            context: Visitor::draw(random).context.category("screen", screen),
            actions: actions.clone(),
            means: appeal[screen].iter().map(|log_odds| sigmoid(-2.8 - screen as f64 + log_odds)).collect(),
        }
    })
}

/// What one era's visitors think of each banner, in log odds.
struct Tastes {
    by_source: Vec<Vec<f64>>,
    by_device: Vec<Vec<f64>>,
}

fn banners(random: &mut Random, traffic: Traffic, eras: usize) -> Site {
    const BANNERS: usize = 6;
    let actions = ids(BANNERS);
    let draw_tastes = |_| Tastes {
        by_source: random.matrix(Visitor::SOURCES, BANNERS, 0.5),
        by_device: random.matrix(Visitor::DEVICES, BANNERS, 0.3),
    };
    let tastes: Vec<Tastes> = (0..eras).map(draw_tastes).collect();
    Site::new(traffic, move |number, random| {
        let Visitor { source, device, context } = Visitor::draw(random);
        let Tastes { by_source, by_device } = &tastes[number * eras / traffic.visits];
        let means =
            (0..BANNERS).map(|banner| sigmoid(-3.2 + by_source[source][banner] + by_device[device][banner]));
        Visit { context, actions: actions.clone(), means: means.collect() }
    })
}

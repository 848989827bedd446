//! How often the intervals hold the truth, and how wide they are.
//!
//! `LEVERET_LOGS=1000 cargo test -p leveret-core --test estimate coverage -- --nocapture` prints the manual's table.

use fastrand::Rng;
use leveret_core::estimate::{Estimate, Verdict};

use crate::judge;
use crate::site::{Matrix, Site, Visit, greedy, text};

struct Case {
    name: &'static str,
    events: usize,
    is_easy: bool,
    /// The site, and the favourites of the policy to evaluate.
    make: fn(&mut Rng) -> (Site, Vec<usize>),
}

const fn case(name: &'static str, events: usize, make: fn(&mut Rng) -> (Site, Vec<usize>)) -> Case {
    Case { name, events, is_easy: false, make }
}

const CASES: [Case; 12] = [
    Case { is_easy: true, ..case("uniform log", 2000, |rng| best(Site::new(rng, 4, 4, 0.3, 1.0))) },
    Case { is_easy: true, ..case("epsilon 0.3", 3000, |rng| best(Site::new(rng, 4, 3, 0.2, 0.3))) },
    Case { is_easy: true, ..case("the logged favourites", 2000, |rng| same(Site::new(rng, 4, 5, 0.1, 0.1))) },
    case("100 events", 100, |rng| best(Site::new(rng, 4, 4, 0.2, 1.0))),
    case("rewards 1 in 200", 2000, |rng| best(Site::new(rng, 4, 5, 0.005, 1.0))),
    case("probability 0.005", 2000, |rng| best(Site::new(rng, 4, 10, 0.3, 0.05))),
    case("both", 3000, |rng| best(Site::new(rng, 4, 10, 0.01, 0.05))),
    case("probability 0.0005", 2000, |rng| best(Site::new(rng, 4, 20, 0.1, 0.01))),
    case("rewards 19 in 20", 1000, |rng| {
        let mut site = Site::new(rng, 4, 5, 0.05, 0.2);
        for rate in site.rates.iter_mut().flatten() {
            *rate = 1.0 - *rate;
        }
        best(site)
    }),
    case("log-normal revenue", 3000, |rng| {
        best(Site { size: |rng| (normal(rng) - 0.5).exp(), ..Site::new(rng, 4, 4, 0.03, 0.4) })
    }),
    case("rewards of either sign", 1000, |rng| {
        best(Site { size: |rng| 1.0 + 3.0 * normal(rng), ..Site::new(rng, 4, 4, 0.4, 0.2) })
    }),
    case("a jackpot that is seldom tried", 2000, |rng| {
        let (mut site, mut favourites) = same(Site::new(rng, 20, 5, 0.02, 0.02));
        favourites[0] = (favourites[0] + 1) % 5;
        site.rates[0][favourites[0]] = 0.9;
        (site, favourites)
    }),
];

/// The site, with a policy that favours the best actions.
fn best(site: Site) -> (Site, Vec<usize>) {
    let favourites = site.best_actions();
    (site, favourites)
}

/// The site, with a policy that favours what the logging policy does.
fn same(site: Site) -> (Site, Vec<usize>) {
    let favourites = site.favourites();
    (site, favourites)
}

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
}

/// How many logs of each kind to simulate.
pub fn logs() -> usize {
    std::env::var("LEVERET_LOGS").map_or(100, |logs| logs.parse().unwrap())
}

pub fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

/// IPS and SNIPS with their textbook intervals.
fn textbook(visits: &[Visit], policy: &Matrix) -> [Estimate; 2] {
    let weight = |visit: &Visit| policy[visit.kind][visit.action] / visit.probability;
    let mean_of = |term: &dyn Fn(&Visit) -> f64| mean(&visits.iter().map(term).collect::<Vec<_>>());
    let around = |value: f64, deviation: &dyn Fn(&Visit) -> f64| {
        let margin = 1.96 * (mean_of(&|visit| deviation(visit).powi(2)) / visits.len() as f64).sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    };
    let ips = mean_of(&|visit| weight(visit) * visit.reward);
    let scale = mean_of(&weight);
    [
        around(ips, &|visit| weight(visit) * visit.reward - ips),
        around(ips / scale, &|visit| weight(visit) * (visit.reward - ips / scale) / scale),
    ]
}

#[test]
fn intervals_hold_the_truth_and_on_easy_logs_are_narrow() {
    println!("| Logs | Events | Normal | IPS | SNIPS | DR | Gain | Width |");
    let mut failures = Vec::new();
    for (seed, case) in (0..).zip(CASES) {
        let mut rng = Rng::with_seed(seed);
        // How many intervals held the truth, for each column of the table from Normal to Gain.
        let mut held = [0; 5];
        // For IPS, SNIPS and DR, the width of each interval over that of the textbook's.
        let mut widths = [const { Vec::new() }; 3];
        for _ in 0..logs() {
            let (site, favourites) = (case.make)(&mut rng);
            let (model, policy) = site.model(&favourites, [0.0, 0.05][rng.usize(..2)]);
            let visits = site.visits(&mut rng, case.events);
            let found = judge(&text(&visits), &model);
            let [ips, snips] = textbook(&visits, &policy);
            for (ours, plain) in [(found.ips, ips), (found.snips, snips)] {
                assert!(
                    (ours.value - plain.value).abs() < 1e-5 || plain.value.is_nan(),
                    "{ours:?} {plain:?}"
                );
            }
            let truth = site.value(&policy);
            let gain = (found.gain.unwrap(), truth - site.value(&site.logging));
            let checks = [(ips, truth), (found.ips, truth), (found.snips, truth), (found.dr, truth), gain];
            for (held, (estimate, truth)) in held.iter_mut().zip(checks) {
                *held += usize::from((estimate.low..=estimate.high).contains(&truth));
            }
            for (widths, (ours, plain)) in
                widths.iter_mut().zip([(found.ips, ips), (found.snips, snips), (found.dr, snips)])
            {
                widths.push(ours.width() / plain.width());
            }
        }
        let shares = held.map(|held| 100.0 * held as f64 / logs() as f64);
        let widths = widths.map(|widths| mean(&widths));
        let cells = shares.map(|share| format!("{share:.1}")).join(" | ");
        let width = if case.is_easy {
            format!("{:.2}", widths.into_iter().fold(0.0, f64::max))
        } else {
            String::new()
        };
        println!("| {} | {} | {cells} | {width} |", case.name, case.events);
        // A hundred logs measure a share only to within 2 or 3 points.
        let least = if logs() < 1000 { 90.0 } else { 93.0 };
        if shares[1..].iter().any(|share| *share < least) || case.is_easy && widths.iter().any(|it| *it > 1.3)
        {
            failures.push(case.name);
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn a_policy_that_is_no_better_is_seldom_called_better_or_worse() {
    let mut rng = Rng::with_seed(1);
    let mut wrong = 0;
    for _ in 0..2 * logs() {
        let mut site = Site::new(&mut rng, 4, 4, 0.1, 0.5);
        let (model, _) = site.model(&site.best_actions(), 0.0);
        for rates in &mut site.rates {
            *rates = vec![rates[0]; 4];
        }
        wrong += usize::from(judge(&site.log(&mut rng, 1000), &model).verdict != Some(Verdict::CannotTell));
    }
    println!("wrong verdicts: {wrong} of {}", 2 * logs());
    assert!(wrong <= 2 * logs() / 20, "{wrong}");
}

#[test]
fn the_events_that_it_asks_for_settle_the_matter() {
    let rates = vec![vec![0.10, 0.14]];
    let site = Site { rates, logging: greedy(&[0], 2, 1.0), size: |_| 1.0, ids: 1 };
    let mut rng = Rng::with_seed(2);
    let (model, _) = site.model(&[1], 0.0);
    // Of the logs whose estimate was about right, since a guess from a wrong one cannot be.
    let asked = std::iter::repeat_with(|| judge(&site.log(&mut rng, 500), &model))
        .filter(|found| (found.gain.unwrap().value - 0.02).abs() < 0.002)
        .find_map(|found| found.more_events);
    let events = 500 + asked.unwrap() as usize;
    let settled =
        (0..50).filter(|_| judge(&site.log(&mut rng, events), &model).verdict == Some(Verdict::Better));
    assert!((35..50).contains(&settled.count()), "{events}");
}

#[test]
fn the_reward_model_narrows_the_interval_where_contexts_differ() {
    let mut rng = Rng::with_seed(3);
    let mut site = Site::new(&mut rng, 6, 4, 0.05, 1.0);
    for rate in site.rates.iter_mut().step_by(2).flatten() {
        *rate += 0.85;
    }
    let found = judge(&site.log(&mut rng, 5000), &site.model(&site.best_actions(), 0.0).0);
    assert!(found.dr.width() < 0.8 * found.snips.width(), "{found:?}");
}

#[test]
fn the_reward_model_learns_nothing_from_an_events_own_reward_or_place() {
    let mut rng = Rng::with_seed(4);
    // With an id for each event, a model that had seen the event would know its reward.
    let site = Site { ids: u32::MAX, ..Site::new(&mut rng, 4, 4, 0.3, 1.0) };
    let (model, policy) = site.model(&site.best_actions(), 0.0);
    for is_sorted in [false, true] {
        let mut error = |_| {
            let mut visits = site.visits(&mut rng, 2000);
            visits.sort_by_key(|visit| is_sorted && visit.reward == 0.0);
            let found = judge(&text(&visits), &model);
            found.dr.value - found.snips.value
        };
        let bias = mean(&(0..20).map(&mut error).collect::<Vec<_>>());
        // Either leak would leave the estimate near the logging policy's value.
        assert!(bias.abs() < 0.06 * (site.value(&policy) - site.value(&site.logging)), "{is_sorted}: {bias}");
    }
}

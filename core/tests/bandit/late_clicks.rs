//! Clicks that come late, and silence for the rest, earn about as much as being told every outcome at once.

use std::collections::BTreeMap;

use fastrand::Rng;
use leveret_core::Waiting;

use crate::{HOUR, MINUTE, SECOND, WEEK, bandit, choose};

const ACTIONS: [&str; 5] = ["a", "b", "c", "d", "e"];
const CLICK_RATES: [f64; 5] = [0.05, 0.1, 0.3, 0.15, 0.05];
const BEST: usize = 2;
const POLICIES: [&str; 2] = ["--auto -b 10", "--cb_explore_adf --squarecb --gamma_scale 10 -l 0.1 -b 10"];

/// Times are in milliseconds.
#[derive(Debug, Clone, Copy)]
struct Site {
    visits: u64,
    /// The time from one visit to the next.
    interval: u64,
    /// The mean time from a visit to its click.
    delay: u64,
    /// Whether delays are exponential, and not all the same.
    delays_vary: bool,
    window: u64,
}

impl Site {
    /// The share of visits that got the best action, in each third of them.
    fn play(self, flags: &str, is_prompt: bool, seed: u64) -> [f64; 3] {
        let mut bandit = bandit(flags, Waiting { window: self.window, ..Waiting::default() });
        let mut rng = Rng::with_seed(seed);
        let mut clicks: BTreeMap<u64, Vec<String>> = BTreeMap::new();
        let mut shares = [0.0; 3];
        for visit in 0..self.visits {
            let now = visit * self.interval;
            for id in clicks.remove(&visit).unwrap_or_default() {
                bandit.reward(&id, 0, 1.0, now).unwrap();
            }
            let chosen = choose(&mut bandit, &ACTIONS, now);
            let action = chosen.ranking[0].action as usize;
            let is_clicked = rng.f64() < CLICK_RATES[action];
            let stretch = if self.delays_vary { -(1.0 - rng.f64()).ln() } else { 1.0 };
            if is_prompt {
                bandit.reward(&chosen.id.spell(), 0, is_clicked.into(), now).unwrap();
            } else if is_clicked {
                let visits_later = (stretch * self.delay as f64 / self.interval as f64).ceil() as u64;
                clicks.entry(visit + visits_later).or_default().push(chosen.id.spell());
            }
            if action == BEST {
                shares[(3 * visit / self.visits) as usize] += 3.0 / self.visits as f64;
            }
        }
        shares
    }

    /// Nothing can be learned until clicks have had time to come, which is given a fifth of the first third.
    fn check(self) {
        // A short run is steady only as the mean of several.
        let seeds = 90_000 / self.visits;
        for flags in POLICIES {
            let [late, prompt] = [false, true].map(|is_prompt| {
                let plays: Vec<_> = (1..=seeds).map(|seed| self.play(flags, is_prompt, seed)).collect();
                [0, 1, 2].map(|third| plays.iter().map(|shares| shares[third]).sum::<f64>() / seeds as f64)
            });
            println!("{self:?} {flags}: {late:.3?} against {prompt:.3?}");
            for (third, allowance) in [0.25, 0.05, 0.05].into_iter().enumerate() {
                assert!(late[third] > prompt[third] - allowance, "{flags}: {late:?} against {prompt:?}");
            }
        }
    }
}

#[test]
fn at_a_hundred_visits_a_second_in_the_first_window_and_after() {
    Site { visits: 90_000, interval: 10, delay: 5 * SECOND, delays_vary: false, window: 10 * MINUTE }.check();
}

#[test]
fn in_a_window_of_a_second() {
    Site { visits: 9000, interval: 2, delay: 200, delays_vary: true, window: SECOND }.check();
}

#[test]
fn in_a_window_of_a_week_with_clicks_after_hours() {
    Site { visits: 18_000, interval: 2 * MINUTE, delay: 4 * HOUR, delays_vary: true, window: WEEK }.check();
}

#[test]
fn in_a_window_of_a_week_with_clicks_after_seconds() {
    Site { visits: 18_000, interval: 40, delay: 5 * SECOND, delays_vary: true, window: WEEK }.check();
}

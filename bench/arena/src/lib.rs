//! Simulated products, with a clock, rewards that come late, and silence.
//!
//! A [`Player`] meets a [`Site`]'s visits one by one. Its score is the share of the possible gain that it earned: 0 is
//! choosing at random, and 1 is knowing every taste. It counts expected rewards, so only the player's own luck moves it.

mod clutter;
mod object;
pub mod players;
mod random;
pub mod sites;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use clutter::Clutter;
pub use object::{Object, Value};
pub use random::Random;

/// When the first visit comes, in milliseconds since 1970.
const START: u64 = 1_800_000_000_000;

/// One product, whose hidden tastes have been drawn.
pub struct Site {
    /// How many visits it has, and how fast they and their rewards come.
    pub traffic: Traffic,
    /// Makes its visits.
    pub visit: Box<MakeVisit>,
    /// Draws the reward of one of a visit's actions, or `None` for silence.
    pub reward: fn(&Visit, usize, &mut Random) -> Option<f64>,
}

/// Makes the visit of this number. It is called for each in turn.
pub type MakeVisit = dyn FnMut(usize, &mut Random) -> Visit;

/// The size and pace of a [`Site`].
#[derive(Debug, Clone, Copy)]
pub struct Traffic {
    /// The number of visits.
    pub visits: usize,
    /// The visits in a second.
    pub per_second: f64,
    /// The mean of the exponential delay of a reward, in seconds.
    pub delay: f64,
    /// How long a decision waits for its reward, in seconds.
    pub window: f64,
}

/// One decision to make.
pub struct Visit {
    /// What the player is told of the visitor.
    pub context: Object,
    /// What it is told of each action.
    pub actions: Vec<Rc<Object>>,
    /// Each action's expected reward, which it is not told.
    pub means: Vec<f64>,
}

/// Something that chooses actions and is told of rewards. Times are milliseconds since 1970.
pub trait Player {
    /// The position of the action to take. Decisions are numbered from 0, in the order of these calls.
    fn choose(&mut self, context: &Object, actions: &[Rc<Object>], now: u64) -> usize;

    /// Tells it the reward of an earlier decision.
    fn reward(&mut self, decision: usize, reward: f64, now: u64);
}

/// When a site tells the player of a decision's outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reporting {
    /// A reward when it happens, and nothing of silence.
    AsTheyCome,
    /// Every outcome at once, with silence as 0. It shows what the delays cost.
    AtOnce,
    /// A reward just before its window ends, as Azure Personalizer learned it.
    AtWindowEnd,
}

impl Site {
    /// A site whose reward is a click, of 1.
    pub fn new(traffic: Traffic, visit: impl FnMut(usize, &mut Random) -> Visit + 'static) -> Self {
        let click =
            |visit: &Visit, action: usize, luck: &mut Random| luck.chance(visit.means[action]).then_some(1.0);
        Self { traffic, visit: Box::new(visit), reward: click }
    }

    /// Plays all the visits, and returns the player's score.
    pub fn play(mut self, player: &mut dyn Player, reporting: Reporting, seed: u64) -> f64 {
        let Traffic { visits, per_second, delay, window } = self.traffic;
        // Apart, so that every player meets the same visits.
        let mut visitors = Random::new(seed ^ 1 << 40);
        let mut luck = Random::new(seed ^ 2 << 40);
        // The rewards on their way, by the visit before which they arrive.
        let mut due: BTreeMap<usize, Vec<PendingReward>> = BTreeMap::new();
        let mut earned = 0.0;
        let mut possible = 0.0;
        for number in 0..visits {
            let now = START + (1000.0 * number as f64 / per_second).round() as u64;
            for PendingReward { decision, reward } in due.remove(&number).unwrap_or_default() {
                player.reward(decision, reward, now);
            }
            let visit = (self.visit)(number, &mut visitors);
            let action = player.choose(&visit.context, &visit.actions, now);
            let reward = (self.reward)(&visit, action, &mut luck);
            if reporting == Reporting::AtOnce {
                player.reward(number, reward.unwrap_or(0.0), now);
            } else if let Some(reward) = reward {
                let mut visits_later = (luck.exponential(delay) * per_second).ceil().max(1.0);
                if reporting == Reporting::AtWindowEnd {
                    visits_later = visits_later.max(((window - 1.0) * per_second).floor());
                }
                let pending = PendingReward { decision: number, reward };
                due.entry(number + visits_later as usize).or_default().push(pending);
            }
            let chance = visit.means.iter().sum::<f64>() / visit.means.len() as f64;
            earned += visit.means[action] - chance;
            possible += visit.means.iter().copied().fold(f64::MIN, f64::max) - chance;
        }
        earned / possible
    }
}

impl Traffic {
    /// Traffic under the default window of ten minutes.
    pub fn new(visits: usize, per_second: f64, delay: f64) -> Self {
        Self { visits, per_second, delay, window: 600.0 }
    }
}

struct PendingReward {
    decision: usize,
    reward: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Always takes one action, and notes how long each reward took.
    struct Stubborn {
        action: usize,
        decided: Vec<u64>,
        delays: Vec<u64>,
    }

    impl Player for Stubborn {
        fn choose(&mut self, _: &Object, _: &[Rc<Object>], now: u64) -> usize {
            self.decided.push(now);
            self.action
        }

        fn reward(&mut self, decision: usize, _: f64, now: u64) {
            self.delays.push(now - self.decided[decision]);
        }
    }

    /// The score and the delays, in milliseconds, on three actions that are clicked 10%, 20% and 30% of the time.
    fn play(action: usize, reporting: Reporting) -> (f64, Vec<u64>) {
        let site = Site::new(Traffic::new(20_000, 10.0, 5.0), |_, _| Visit {
            context: Object::default(),
            actions: sites::ids(3),
            means: vec![0.1, 0.2, 0.3],
        });
        let mut player = Stubborn { action, decided: Vec::new(), delays: Vec::new() };
        (site.play(&mut player, reporting, 1), player.delays)
    }

    #[test]
    fn the_best_action_scores_one_and_an_average_one_nothing() {
        for (action, expected) in [(0, -1.0), (1, 0.0), (2, 1.0)] {
            assert!((play(action, Reporting::AsTheyCome).0 - expected).abs() < 1e-9);
        }
    }

    #[test]
    fn rewards_come_when_the_reporting_says() {
        let clicks = play(2, Reporting::AsTheyCome).1;
        assert!((5_700..6_300).contains(&clicks.len()));
        assert!((4_800..5_300).contains(&(clicks.iter().sum::<u64>() / clicks.len() as u64)));
        assert_eq!(play(2, Reporting::AtOnce).1, [0; 20_000]);
        let held = play(2, Reporting::AtWindowEnd).1;
        assert!(!held.is_empty() && held.iter().all(|delay| *delay == 599_000));
    }
}

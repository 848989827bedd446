//! The log that some policy makes of a site, and the visits that follow it.

use clap::ValueEnum;
use leveret::{Error, Learner};
use leveret_arena::sites::Kind;
use leveret_arena::{Random, Site, Visit};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The share of a site's visits that follow the log, and the most that do.
const LATER_SHARE: usize = 4;
const MAX_LATER: usize = 800;
/// The share of a logger's traffic that is spread over all actions.
const EPSILON: f64 = 0.2;
/// The share of visitors who are eager, and how many times more often their rewards come than the others'.
const EAGER_SHARE: f64 = 0.3;
const EAGERNESS: f64 = 3.0;

/// The first three make clean logs, and the others confounded ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Logger {
    /// It chooses at random.
    Uniform,
    /// It favours the first action, as a product does that has no bandit.
    Fixed,
    /// It is Vowpal Wabbit's epsilon-greedy policy, which learns as it goes.
    Learning,
    /// Half way, rewards become three times as common, and it moves from the best action to the worst.
    Season,
    /// It knows who is eager, which the log does not say, and shows those the last action and the others the first.
    Eager,
    /// It knows the same, and shows those their worst action and the others their best.
    Perverse,
}

pub struct Log {
    pub events: Vec<Event>,
    later: Vec<Event>,
}

/// A visit, as an object in Vowpal Wabbit's JSON form.
pub struct Event {
    visit: Visit,
    outcome: Option<Outcome>,
}

/// An event that says of every action that it was chosen at random.
pub struct Unweighted<'a>(pub &'a Event);

#[derive(Clone, Copy)]
struct Outcome {
    action: usize,
    reward: f64,
    probability: f64,
}

impl Log {
    pub fn record(kind: Kind, logger: Logger, seed: u64) -> Result<Self, Error> {
        let Site { traffic, visit: mut make_visit, reward } = (kind.draw)(&mut Random::new(seed));
        let mut visitors = Random::new(seed ^ 1 << 40);
        let mut luck = Random::new(seed ^ 2 << 40);
        let mut visits = (0..traffic.visits)
            .map(|number| Event { visit: make_visit(number, &mut visitors), outcome: None });
        let length = traffic.visits - (traffic.visits / LATER_SHARE).min(MAX_LATER);
        let mut learner = Learner::new("--cb_explore_adf -q :: --clip_p 1 -l 0.1")?;
        let mut events = Vec::new();
        for (number, mut event) in visits.by_ref().take(length).enumerate() {
            let means = &event.visit.means;
            let count = means.len();
            let by_mean = |one: &usize, other: &usize| means[*one].total_cmp(&means[*other]);
            let is_eager = match logger {
                Logger::Uniform | Logger::Fixed | Logger::Learning => true,
                Logger::Season => 2 * number > length,
                Logger::Eager | Logger::Perverse => luck.chance(EAGER_SHARE),
            };
            let favourite = match logger {
                Logger::Uniform => None,
                Logger::Fixed => Some(0),
                Logger::Learning => Some(learner.predict_value(&event)?.ranking()[0].action as usize),
                Logger::Eager => Some(if is_eager { count - 1 } else { 0 }),
                Logger::Season | Logger::Perverse if is_eager => (0..count).min_by(by_mean),
                Logger::Season | Logger::Perverse => (0..count).max_by(by_mean),
            };
            let epsilon = if favourite.is_some() { EPSILON } else { 1.0 };
            let action = favourite.filter(|_| !luck.chance(epsilon)).unwrap_or_else(|| luck.below(count));
            let probability = epsilon / count as f64 + (1.0 - epsilon) * f64::from(favourite == Some(action));
            let may_reward = is_eager || luck.chance(1.0 / EAGERNESS);
            let reward = reward(&event.visit, action, &mut luck).filter(|_| may_reward).unwrap_or(0.0);
            event.outcome = Some(Outcome { action, reward, probability });
            if logger == Logger::Learning {
                learner.learn_value(&event)?;
            }
            events.push(event);
        }
        Ok(Self { events, later: visits.collect() })
    }

    /// The share of the possible gain that a model earns on the later visits, with all its exploration.
    pub fn score(&self, model: &Learner) -> Result<f64, Error> {
        let mut earned = 0.0;
        let mut possible = 0.0;
        for event in &self.later {
            let means = &event.visit.means;
            let chance = means.iter().sum::<f64>() / means.len() as f64;
            for ranked in model.predict_value(event)?.ranking() {
                earned += f64::from(ranked.probability) * (means[ranked.action as usize] - chance);
            }
            possible += means.iter().copied().fold(f64::MIN, f64::max) - chance;
        }
        Ok(earned / possible)
    }
}

impl Event {
    fn serialize_with<S: Serializer>(
        &self,
        outcome: Option<Outcome>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(Outcome { action, reward, probability }) = outcome {
            map.serialize_entry("_label_cost", &-reward)?;
            map.serialize_entry("_label_probability", &probability)?;
            map.serialize_entry("_label_Action", &(action + 1))?;
            map.serialize_entry("_labelIndex", &action)?;
        }
        for (name, value) in &self.visit.context.0 {
            map.serialize_entry(name, value)?;
        }
        map.serialize_entry("_multi", &self.visit.actions)?;
        map.end()
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(self.outcome, serializer)
    }
}

impl Serialize for Unweighted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let probability = 1.0 / self.0.visit.actions.len() as f64;
        self.0.serialize_with(self.0.outcome.map(|outcome| Outcome { probability, ..outcome }), serializer)
    }
}

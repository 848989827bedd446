//! What a log shows of itself, whatever policy is evaluated on it.

use super::findings::Doubt;
use super::intervals::BEYOND_CHANCE;
use crate::data::Outcome;

#[derive(Debug, Clone)]
pub(super) struct LogSummary {
    pub events: u64,
    /// The events that offered more than one action.
    pub choices: u64,
    pub least_probability: f64,
    lowest: f64,
    highest: f64,
    /// The choices that fell on another action than a favourite, and at least how many should have, to judge by
    /// the favourites' probabilities.
    explored: f64,
    promised: f64,
}

impl Default for LogSummary {
    fn default() -> Self {
        let (lowest, highest) = (f64::INFINITY, f64::NEG_INFINITY);
        Self { events: 0, choices: 0, least_probability: 1.0, lowest, highest, explored: 0.0, promised: 0.0 }
    }
}

impl LogSummary {
    pub fn add(&mut self, outcome: Outcome, actions: usize) {
        let (reward, probability) = (0.0 - f64::from(outcome.cost), f64::from(outcome.probability));
        self.events += 1;
        self.choices += u64::from(actions > 1);
        self.least_probability = self.least_probability.min(probability);
        (self.lowest, self.highest) = (self.lowest.min(reward), self.highest.max(reward));
        if probability > 0.5 {
            self.promised += (1.0 - probability) / probability;
        } else {
            self.explored += 1.0;
        }
    }

    /// What any reward is taken to lie between. A log that has none yet is taken to be of clicks.
    pub fn reward_range(&self) -> [f64; 2] {
        match self.lowest {
            lowest if lowest < self.highest => [lowest, self.highest],
            0.0 => [0.0, 1.0],
            only => [only.min(0.0), only.max(0.0)],
        }
    }

    /// Why no policy can be judged on this log. One that `is_complete` has its unrewarded decisions, if any.
    pub fn doubts(&self, is_complete: bool) -> impl Iterator<Item = Doubt> + use<> {
        let is_rewarded = self.lowest > 0.0 && !is_complete;
        let shortfall = self.promised - self.explored;
        let is_unsampled =
            shortfall > (BEYOND_CHANCE * libm::sqrt(2.0 * self.promised)).max(self.promised / 2.0);
        let doubts = [
            (self.least_probability > 0.9999, Doubt::NoExploration),
            (
                is_unsampled,
                Doubt::NotSampled { explored: self.explored as u64, promised: self.promised as u64 },
            ),
            (is_rewarded, Doubt::OnlyRewarded),
            (!is_rewarded && self.lowest == self.highest, Doubt::ConstantReward),
        ];
        doubts.into_iter().filter_map(|(applies, doubt)| applies.then_some(doubt))
    }
}

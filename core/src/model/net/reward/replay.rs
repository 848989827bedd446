//! Prioritized experience replay: past events, of which the hardest are learned again most often.

use alloc::vec::Vec;

use super::embeddings::Inputs;
use crate::model::net::lists::{MISFIT, get_list, put_list};
use crate::model::net::rng::CounterRng;
use crate::util::bytes::{ByteReader, Field};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;

/// Once the buffer has this many events or this many features, each new event replaces the oldest.
const MAX_EVENTS: usize = 1 << 14;
const MAX_FEATURES: usize = 1 << 21;
/// The events that are looked at for each one that is sampled.
const CANDIDATES_PER_SAMPLE: usize = 4;
/// The events in one section of a file.
const SECTION_EVENTS: usize = 8;

/// A ring of past events.
#[derive(Debug, Clone, Default)]
pub(super) struct ReplayBuffer {
    pub events: Vec<PastEvent>,
    /// The position of the next event.
    next: usize,
    /// The number of features in all the events.
    features: usize,
}

/// The features of an action that was taken, and what came of it.
#[derive(Debug, Clone, Default)]
pub(super) struct PastEvent {
    pub inputs: Inputs,
    pub cost: f32,
    pub weight: f32,
    /// How far off the net was when it last learned this, in standard deviations of the costs.
    pub error: f32,
}

/// An event that is learned in a step.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    /// Its position in [`ReplayBuffer::events`].
    pub position: usize,
    /// The factor for its weight that makes up for how likely it was to be sampled.
    pub correction: f32,
}

impl ReplayBuffer {
    /// Adds an event, which the net has not learned yet.
    pub fn add(&mut self, inputs: &Inputs, cost: f32, weight: f32) {
        if self.next == self.events.len() && (self.next >= MAX_EVENTS || self.features >= MAX_FEATURES) {
            self.next = 0;
        }
        if self.next == self.events.len() {
            self.events.push(PastEvent::default());
        }
        let event = &mut self.events[self.next];
        self.features = self.features + inputs.rows.len() - event.inputs.rows.len();
        event.inputs.rows.clone_from(&inputs.rows);
        event.inputs.values.clone_from(&inputs.values);
        event.cost = cost;
        event.weight = weight;
        event.error = 1.0;
        self.next += 1;
    }

    /// Replaces `samples` with `count` events that are drawn by priority, and then the `newest` ones.
    ///
    /// A rare reward is a hard event, so sampling by error alone would inflate the scores. Each correction is the mean
    /// priority over the event's own, which leaves the expected gradient that of a uniform sample.
    pub fn sample(&self, newest: usize, count: usize, rng: &mut CounterRng, samples: &mut Vec<Sample>) {
        let stored = self.events.len();
        // The candidates are drawn uniformly, and wait at the front of `samples`.
        let candidates = CANDIDATES_PER_SAMPLE * count;
        samples.clear();
        samples.extend((0..candidates).map(|_| Sample { position: rng.below(stored), correction: 1.0 }));
        // An event's priority is its error plus the mean error, so no correction is over 2.
        let error_of = |sample: &Sample| self.events[sample.position].error;
        let floor = samples.iter().map(error_of).sum::<f32>() / candidates as f32 + 1e-6;
        let total_priority: f32 = samples.iter().map(|sample| error_of(sample) + floor).sum();
        let mean_priority = total_priority / candidates as f32;

        // Systematic sampling: evenly spaced marks fall on the candidates' priorities, laid end to end.
        let spacing = total_priority / count as f32;
        let mut to_next_mark = rng.uniform() * spacing;
        for at in 0..candidates {
            let candidate = samples[at];
            let priority = error_of(&candidate) + floor;
            to_next_mark -= priority;
            while to_next_mark < 0.0 && samples.len() < candidates + count {
                samples.push(Sample { correction: mean_priority / priority, ..candidate });
                to_next_mark += spacing;
            }
        }
        samples.drain(..candidates);
        for age in 1..=newest.min(stored) {
            samples.push(Sample { position: (self.next + stored - age) % stored, correction: 1.0 });
        }
    }

    /// Appends the events, in as many sections as they need.
    pub fn write(&self, file: &mut SectionWriter, tag: Tag) {
        for events in self.events.chunks(SECTION_EVENTS) {
            file.write_section(tag, |out| {
                (self.next as u32).put(out);
                for PastEvent { inputs, cost, weight, error } in events {
                    cost.put(out);
                    weight.put(out);
                    error.put(out);
                    put_list(out, inputs.rows.iter().copied());
                    put_list(out, inputs.values.iter().copied());
                }
            });
        }
    }

    /// Adds the events of the next section.
    pub fn read(&mut self, section: &mut ByteReader) -> Result<(), FileError> {
        self.next = section.get::<u32>()? as usize;
        while !section.rest.is_empty() {
            let event = PastEvent {
                cost: section.get()?,
                weight: section.get()?,
                error: section.get()?,
                inputs: Inputs { rows: get_list(section)?, values: get_list(section)? },
            };
            self.features += event.inputs.rows.len();
            self.events.push(event);
        }
        Ok(())
    }

    /// Checks what was read, once all sections are.
    pub fn check(&self, is_valid: impl Fn(&Inputs) -> bool) -> Result<(), FileError> {
        let fits = self.next <= self.events.len() && self.events.iter().all(|event| is_valid(&event.inputs));
        if fits { Ok(()) } else { Err(MISFIT) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::net::rng::Stream;

    #[test]
    fn hard_events_are_sampled_more_often_and_weigh_the_same() {
        const HARD: usize = 100;
        let mut replay = ReplayBuffer::default();
        for position in 0..1000 {
            replay.add(&Inputs::default(), 0.0, 1.0);
            replay.events[position].error = if position < HARD { 3.0 } else { 0.1 };
        }
        let mut rng = CounterRng::new(1, Stream::Replay, 0);
        let mut samples = Vec::new();
        let mut hard = Vec::new();
        for _ in 0..1000 {
            replay.sample(0, 28, &mut rng, &mut samples);
            hard.extend(
                samples.iter().filter(|sample| sample.position < HARD).map(|sample| sample.correction),
            );
        }
        assert!(hard.len() > 28_000 * 4 / 10);
        assert!((hard.iter().sum::<f32>() / 28_000.0 - 0.1).abs() < 0.005);
    }
}

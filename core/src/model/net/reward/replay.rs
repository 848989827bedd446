//! Past events, of which the hardest are learned again most often.

use alloc::vec::Vec;

use super::features::Inputs;
use crate::model::net::draws::Draws;
use crate::model::net::lists::{MISFIT, get_list, put_list};
use crate::util::bytes::{ByteReader, Field};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;

/// Once it has this many events or this many features, each new event replaces the oldest.
const EVENTS: usize = 1 << 14;
const FEATURES: usize = 1 << 21;
/// The events that are looked at for each one that is picked.
const CANDIDATES: usize = 4;

#[derive(Debug, Clone, Default)]
pub(super) struct Memory {
    pub inputs: Inputs,
    pub cost: f32,
    pub weight: f32,
    /// How far off the net was when it last learned this, in deviations of the costs.
    pub miss: f32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Replay {
    pub memories: Vec<Memory>,
    /// Where the next event goes.
    next: usize,
    features: usize,
}

impl Replay {
    pub fn add(&mut self, inputs: &Inputs, cost: f32, weight: f32) {
        if self.next == self.memories.len() && (self.next >= EVENTS || self.features >= FEATURES) {
            self.next = 0;
        }
        self.memories.resize(self.memories.len().max(self.next + 1), Memory::default());
        let memory = &mut self.memories[self.next];
        self.features = self.features + inputs.rows.len() - memory.inputs.rows.len();
        memory.inputs.rows.clone_from(&inputs.rows);
        memory.inputs.values.clone_from(&inputs.values);
        (memory.cost, memory.weight, memory.miss) = (cost, weight, 1.0);
        self.next += 1;
    }

    /// Replaces `picks` with the `newest` events and `count` others, each with a factor for its weight.
    ///
    /// A rare reward is a hard event, so picking by hardness alone would inflate the scores. Each factor is the
    /// inverse of its event's odds, which leaves the expected gradient that of a uniform pick.
    pub fn pick(&self, newest: usize, count: usize, draws: &mut Draws, picks: &mut Vec<(usize, f32)>) {
        let stored = self.memories.len();
        picks.clear();
        picks.extend(
            (0..CANDIDATES * count).map(|_| draws.below(stored)).map(|at| (at, self.memories[at].miss)),
        );
        // Half of the odds are spread evenly, so no factor is over 2.
        let candidates = picks.len();
        let floor = picks.iter().map(|(_, miss)| miss).sum::<f32>() / candidates as f32 + 1e-6;
        let total: f32 = picks.iter().map(|(_, miss)| miss + floor).sum();
        let (gap, mean) = (total / count as f32, total / candidates as f32);
        let mut ahead = draws.uniform() * gap;
        for candidate in 0..candidates {
            let (at, odds) = (picks[candidate].0, picks[candidate].1 + floor);
            ahead -= odds;
            while ahead < 0.0 && picks.len() < candidates + count {
                picks.push((at, mean / odds));
                ahead += gap;
            }
        }
        picks.drain(..candidates);
        picks.extend((1..=newest.min(stored)).map(|age| ((self.next + stored - age) % stored, 1.0)));
    }

    pub fn write(&self, file: &mut SectionWriter, tag: Tag) {
        for memories in self.memories.chunks(8) {
            file.section(tag, &mut |out| {
                (self.next as u32).put(out);
                for Memory { inputs, cost, weight, miss } in memories {
                    [cost, weight, miss].into_iter().for_each(|float| float.put(out));
                    put_list(out, inputs.rows.iter().copied());
                    put_list(out, inputs.values.iter().copied());
                }
            });
        }
    }

    /// Adds the next piece.
    pub fn read(&mut self, piece: &mut ByteReader) -> Result<(), FileError> {
        self.next = piece.get::<u32>()? as usize;
        while !piece.rest.is_empty() {
            let (cost, weight, miss) = (piece.get()?, piece.get()?, piece.get()?);
            let inputs = Inputs { rows: get_list(piece)?, values: get_list(piece)? };
            self.features += inputs.rows.len();
            self.memories.push(Memory { inputs, cost, weight, miss });
        }
        Ok(())
    }

    /// Call it once all pieces are read.
    pub fn check(&self, is_valid: impl Fn(&Inputs) -> bool) -> Result<(), FileError> {
        let fits =
            self.next <= self.memories.len() && self.memories.iter().all(|memory| is_valid(&memory.inputs));
        if fits { Ok(()) } else { Err(MISFIT) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::net::draws::Purpose;

    #[test]
    fn hard_events_are_picked_more_often_and_weigh_the_same() {
        let mut replay = Replay::default();
        (0..1000).for_each(|_| replay.add(&Inputs::default(), 0.0, 1.0));
        replay
            .memories
            .iter_mut()
            .enumerate()
            .for_each(|(at, memory)| memory.miss = if at < 100 { 3.0 } else { 0.1 });
        let (mut draws, mut picks, mut hard) = (Draws::new(1, Purpose::Replay, 0), Vec::new(), Vec::new());
        for _ in 0..1000 {
            replay.pick(0, 28, &mut draws, &mut picks);
            hard.extend(picks.iter().filter(|(at, _)| *at < 100).map(|(_, factor)| *factor));
        }
        assert!(hard.len() > 28_000 * 4 / 10);
        assert!((hard.iter().sum::<f32>() / 28_000.0 - 0.1).abs() < 0.005);
    }
}

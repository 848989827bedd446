//! The model as lists of 32-bit words, for a file. `docs/models.md` specifies them.

use alloc::vec::Vec;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::Auto;
use super::basis::{MOST_COORDINATES, MOST_VECTORS};
use super::curves::{Curve, MOST_CURVES};
use super::rewards::Rewards;
use crate::util::bytes::{ByteReader, Field};
use crate::util::error::FileError;

pub(super) const TAG: crate::util::container::Tag = *b"AUTO";
/// The words of one section, so that a `u16` can count them.
const BLOCK: usize = 1 << 15;
const DAMAGED: FileError = FileError::Damaged("the state of --auto does not fit its flags");

impl Auto {
    /// Hands over the content of each section in turn.
    pub fn write(&self, section: &mut dyn FnMut(&[u8])) {
        let mut bytes = Vec::new();
        let mut put = |words: &[u32]| {
            for block in words.chunks(BLOCK) {
                bytes.clear();
                put_runs(block, &mut bytes);
                section(&bytes);
            }
        };
        let Rewards { origin, weight, mean, spread, lowest, highest, base, noise, agreement, difference } =
            self.rewards;
        let [contexts, actions] = self.census.rows;
        put(&[self.curves.clock, self.basis.keys.len() as u32, self.curves.curves.len() as u32]);
        put(cast_slice(&[
            origin, weight, mean, spread, lowest, highest, base, noise, agreement, difference, contexts,
            actions,
        ]));
        put(cast_slice(self.census.classes.evidence.as_flattened().as_flattened()));
        put(&self.basis.keys);
        put(self.census.entries.as_flattened());
        put(cast_slice(self.crosses.cells.as_flattened()));
        put(&self.curves.offers);
        for curve in &self.curves.curves {
            let vectors = curve.fits[0].len() as u32;
            put(&[
                curve.identity,
                curve.last_offered,
                curve.turn,
                curve.plays.to_bits(),
                curve.earned.to_bits(),
                vectors,
            ]);
            for floats in [&curve.fits[0], &curve.fits[1], &curve.root] {
                put(cast_slice(floats.as_flattened()));
            }
        }
    }

    /// Fills a model that knows nothing yet from the sections that [`Self::write`] made.
    pub fn read(&mut self, sections: &mut dyn Iterator<Item = ByteReader>) -> Result<(), FileError> {
        let mut take = |words: &mut [u32]| {
            words
                .chunks_mut(BLOCK)
                .try_for_each(|block| take_runs(&mut sections.next().ok_or(DAMAGED)?, block))
        };
        let (mut counts, mut floats, mut keys) = ([0; 3], [0; 12], [0; MOST_COORDINATES]);
        take(&mut counts)?;
        take(&mut floats)?;
        let [
            origin,
            weight,
            mean,
            spread,
            lowest,
            highest,
            base,
            noise,
            agreement,
            difference,
            contexts,
            actions,
        ] = cast(floats);
        self.rewards =
            Rewards { origin, weight, mean, spread, lowest, highest, base, noise, agreement, difference };
        (self.census.rows, self.curves.clock) = ([contexts, actions], counts[0]);
        let keys = keys
            .get_mut(..counts[1] as usize)
            .filter(|_| counts[2] as usize <= MOST_CURVES)
            .ok_or(DAMAGED)?;
        take(cast_slice_mut(self.census.classes.evidence.as_flattened_mut().as_flattened_mut()))?;
        take(keys)?;
        keys.iter().for_each(|key| self.basis.push(*key));
        take(self.census.entries.as_flattened_mut())?;
        take(cast_slice_mut(self.crosses.cells.as_flattened_mut()))?;
        take(&mut self.curves.offers)?;
        for _ in 0..counts[2] {
            let mut head = [0; 6];
            take(&mut head)?;
            let [identity, last_offered, turn, plays, earned, vectors] = head;
            if vectors as usize > MOST_VECTORS {
                return Err(DAMAGED);
            }
            let (plays, earned) = (f32::from_bits(plays), f32::from_bits(earned));
            let mut curve = Curve { identity, last_offered, turn, plays, earned, ..Curve::default() };
            curve.grow(vectors as usize);
            let [rewards, ones] = &mut curve.fits;
            for floats in [rewards, ones, &mut curve.root] {
                take(cast_slice_mut(floats.as_flattened_mut()))?;
            }
            self.curves.curves.push(curve);
        }
        Ok(())
    }
}

/// Writes runs: how many zeros, how many other words, and those words.
fn put_runs(mut words: &[u32], out: &mut Vec<u8>) {
    while !words.is_empty() {
        let zeros = words.iter().take_while(|word| **word == 0).count();
        let others = words[zeros..].iter().take_while(|word| **word != 0).count();
        (zeros as u16).put(out);
        (others as u16).put(out);
        words[zeros..zeros + others].iter().for_each(|word| word.put(out));
        words = &words[zeros + others..];
    }
}

fn take_runs(section: &mut ByteReader, mut words: &mut [u32]) -> Result<(), FileError> {
    while !words.is_empty() {
        let (zeros, others) = (usize::from(section.get::<u16>()?), usize::from(section.get::<u16>()?));
        let run;
        (run, words) = words.split_at_mut_checked(zeros + others).ok_or(DAMAGED)?;
        for (at, word) in run.iter_mut().enumerate() {
            if at >= zeros {
                *word = section.get()?;
            } else if *word != 0 {
                // Writing every zero would touch pages that are never used.
                *word = 0;
            }
        }
    }
    Ok(())
}

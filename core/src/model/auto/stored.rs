//! The model as lists of 32-bit words, in sections of `.lvr`. `docs/models.md` specifies them.

use alloc::{vec, vec::Vec};
use core::slice;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::Auto;
use super::basis::{MAX_COORDINATES, MAX_VECTORS};
use super::feature_stats::RowCounts;
use super::regression::ActionRegression;
use super::regression_pool::MAX_REGRESSIONS;
use super::rewards::RewardStats;
use crate::util::bytes::{ByteReader, Field, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;

pub(super) const TAG: Tag = *b"AUTO";
/// The most words in one section, so that a `u16` can count them.
const SECTION_WORDS: usize = 1 << 15;
const DAMAGED: FileError = FileError::Damaged("the state of --auto does not fit its flags");

/// The first list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Counts {
    clock: u32,
    coordinates: u32,
    regressions: u32,
}

/// The second list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Totals {
    rewards: RewardStats,
    rows: RowCounts,
}

/// The first list of each [`ActionRegression`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RegressionHeader {
    identity: u32,
    last_offered: u32,
    forgetting_at: u32,
    plays: f32,
    total_reward: f32,
    vectors: u32,
}

/// Appends the model's sections to `file`, and hands each to `sink` as soon as it is whole.
pub(super) fn write(model: &Auto, file: &mut SectionWriter, sink: Sink) {
    let mut put = |words: &[u32]| {
        for words in words.chunks(SECTION_WORDS) {
            file.write_section(TAG, |out| put_runs(words, out));
            sink(&file.bytes);
            file.bytes.clear();
        }
    };
    let Auto { stats, crosses, basis, regressions, rewards, .. } = model;
    put(cast_slice(&[Counts {
        clock: regressions.clock,
        coordinates: basis.keys.len() as u32,
        regressions: regressions.members.len() as u32,
    }]));
    put(cast_slice(&[Totals { rewards: *rewards, rows: stats.rows }]));
    put(cast_slice(&[stats.classes]));
    put(&basis.keys);
    put(cast_slice(&stats.entries));
    put(cast_slice(&crosses.table));
    put(&regressions.offers);
    for regression in &regressions.members {
        let &ActionRegression { identity, last_offered, forgetting_at, plays, total_reward, .. } = regression;
        let vectors = regression.vectors() as u32;
        put(cast_slice(&[RegressionHeader {
            identity,
            last_offered,
            forgetting_at,
            plays,
            total_reward,
            vectors,
        }]));
        put(cast_slice(&regression.reward_weights));
        put(cast_slice(&regression.constant_weights));
        put(cast_slice(&regression.covariance_root));
    }
}

/// Fills a model that has learned nothing from all the sections of a file.
pub(super) fn read(model: &mut Auto, sections: &[(Tag, ByteReader)]) -> Result<(), FileError> {
    let mut lists = ListReader { sections: sections.iter() };
    let counts: Counts = lists.get()?;
    let totals: Totals = lists.get()?;
    if counts.coordinates as usize > MAX_COORDINATES || counts.regressions as usize > MAX_REGRESSIONS {
        return Err(DAMAGED);
    }
    model.rewards = totals.rewards;
    model.stats.rows = totals.rows;
    model.regressions.clock = counts.clock;
    model.stats.classes = lists.get()?;
    let mut keys = vec![0; counts.coordinates as usize];
    lists.fill(&mut keys)?;
    for key in keys {
        model.basis.push(key);
    }
    lists.fill(cast_slice_mut(&mut model.stats.entries))?;
    lists.fill(cast_slice_mut(&mut model.crosses.table))?;
    lists.fill(&mut model.regressions.offers)?;
    for _ in 0..counts.regressions {
        model.regressions.members.push(read_regression(&mut lists)?);
    }
    Ok(())
}

fn read_regression(lists: &mut ListReader) -> Result<ActionRegression, FileError> {
    let RegressionHeader { identity, last_offered, forgetting_at, plays, total_reward, vectors } =
        lists.get()?;
    if vectors as usize > MAX_VECTORS {
        return Err(DAMAGED);
    }
    let mut regression = ActionRegression {
        identity,
        last_offered,
        forgetting_at,
        plays,
        total_reward,
        ..ActionRegression::default()
    };
    regression.grow(vectors as usize);
    lists.fill(cast_slice_mut(&mut regression.reward_weights))?;
    lists.fill(cast_slice_mut(&mut regression.constant_weights))?;
    lists.fill(cast_slice_mut(&mut regression.covariance_root))?;
    Ok(regression)
}

/// Reads one list after another from the sections that have the model's tag.
struct ListReader<'a, 'file> {
    sections: slice::Iter<'a, (Tag, ByteReader<'file>)>,
}

impl ListReader<'_, '_> {
    /// Reads a list that is one value.
    fn get<T: Pod>(&mut self) -> Result<T, FileError> {
        let mut value = T::zeroed();
        self.fill(cast_slice_mut(slice::from_mut(&mut value)))?;
        Ok(value)
    }

    /// Reads a list that is as long as `words`.
    fn fill(&mut self, words: &mut [u32]) -> Result<(), FileError> {
        for words in words.chunks_mut(SECTION_WORDS) {
            let &(_, mut section) = self.sections.find(|(tag, _)| *tag == TAG).ok_or(DAMAGED)?;
            take_runs(&mut section, words)?;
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
        for word in &words[zeros..zeros + others] {
            word.put(out);
        }
        words = &words[zeros + others..];
    }
}

/// The inverse of [`put_runs`].
fn take_runs(section: &mut ByteReader, mut words: &mut [u32]) -> Result<(), FileError> {
    while !words.is_empty() {
        let zeros = usize::from(section.get::<u16>()?);
        let others = usize::from(section.get::<u16>()?);
        let run;
        (run, words) = words.split_at_mut_checked(zeros + others).ok_or(DAMAGED)?;
        for word in &mut run[..zeros] {
            // Writing every zero would touch pages that are never used.
            if *word != 0 {
                *word = 0;
            }
        }
        for word in &mut run[zeros..] {
            *word = section.get()?;
        }
    }
    Ok(())
}

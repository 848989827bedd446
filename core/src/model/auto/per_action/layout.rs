//! The order of a context's vectors. The [basis](super::basis) gains vectors of both kinds as features come, and each
//! new one goes last, so that what a regression has learned keeps its place.

use alloc::vec::Vec;

use crate::kernel::{LANES, Lanes};
use crate::util::error::FileError;
use crate::util::word_lists::{ListReader, ListWriter};

/// What one vector holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Block {
    /// Coordinates, or the bias and coordinates.
    Linear = 0,
    Fourier = 1,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Layout(Vec<Block>);

impl Layout {
    /// Adds vectors of a kind, until it has `count` of those.
    pub fn grow(&mut self, kind: Block, count: usize) {
        self.0.resize(self.0.len() + count.saturating_sub(self.count(kind)), kind);
    }

    /// The dimensions of a kind, in their order.
    pub fn dimensions(&self, kind: Block) -> impl Iterator<Item = usize> {
        (0..self.0.len() * LANES).filter(move |dimension| self.0[dimension / LANES] == kind)
    }

    /// Appends the vectors of both kinds to `out`.
    #[inline(always)]
    pub fn arrange(&self, linear: &[Lanes], fourier: &[Lanes], out: &mut Vec<Lanes>) {
        let mut sources = [linear.iter(), fourier.iter()];
        out.extend(self.0.iter().filter_map(|kind| sources[*kind as usize].next()));
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put_all(&self.0.iter().map(|kind| *kind as u32).collect::<Vec<_>>());
    }

    /// Reads one that must have so many vectors of each kind.
    pub fn read(lists: &mut ListReader, linear: usize, fourier: usize) -> Result<Self, FileError> {
        let kinds: Vec<u32> = lists.take(linear + fourier)?;
        let layout =
            Self(kinds.iter().map(|kind| if *kind == 0 { Block::Linear } else { Block::Fourier }).collect());
        if layout.count(Block::Linear) == linear { Ok(layout) } else { Err(ListReader::DAMAGED) }
    }

    fn count(&self, kind: Block) -> usize {
        self.0.iter().filter(|other| **other == kind).count()
    }
}

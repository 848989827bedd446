//! A stretch of a table on its way to being combined with others, without the slots that nothing has touched.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};

/// How two rows become one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rule {
    /// A row starts with its say, by which the rest are weighted.
    Mean,
    /// As `Mean` for a row's second float. The later ones are maximums.
    MeanThenLargest,
    Sum,
}

/// A row of floats for each of [`Self::SLOTS`] slots, most of which may have one and the same.
///
/// Its words are its number, its rule, the floats in a row, a bit for each slot that has a row of its own, the row
/// of all other slots, and then those rows. They are sent as they are.
#[derive(Debug, Clone, Default)]
pub struct Block {
    words: Vec<u32>,
}

const HEAD: usize = 3;
const MASKS: usize = Block::SLOTS / 32;
const ROWS: usize = HEAD + MASKS;

impl Block {
    /// Few enough that a full block stays in a core's own cache.
    pub const SLOTS: usize = 1 << 14;
    /// The most bytes that one takes.
    pub const LARGEST: usize = 4 * (ROWS + 7 * (Self::SLOTS + 1));

    /// Writes over the block. `mask` says which of the 32 slots from its argument on have a `row` of their own.
    #[inline(always)]
    pub(crate) fn fill<const K: usize>(
        &mut self,
        (number, rule): (usize, Rule),
        usual: [f32; K],
        mut mask: impl FnMut(usize) -> u32,
        mut row: impl FnMut(usize) -> [f32; K],
    ) {
        let first = number * Self::SLOTS;
        self.words.resize(self.words.len().max(ROWS), 0);
        self.words[..HEAD].copy_from_slice(&[number as u32, rule as u32, K as u32]);
        for (at, bits) in self.words[HEAD..ROWS].iter_mut().enumerate() {
            *bits = mask(first + 32 * at);
        }
        self.words.resize(ROWS + K * (count(self.masks()) + 1), 0);
        let (masks, rows) = self.words[HEAD..].split_at_mut(MASKS);
        let rows = cast_slice_mut::<_, f32>(rows).as_chunks_mut().0;
        rows[0] = usual;
        let mut next = 1;
        for_each_slot(
            masks,
            first,
            #[inline(always)]
            |slot| {
                rows[next] = row(slot);
                next += 1;
            },
        );
    }

    /// The same slots as `other` has, with other rows.
    pub(crate) fn fill_like<const K: usize>(&mut self, other: &Self, row: impl FnMut(usize) -> [f32; K]) {
        let mask = |slot: usize| other.masks()[slot % Self::SLOTS / 32];
        self.fill((other.words[0] as usize, Rule::Sum), [0.0; K], mask, row);
    }

    /// Shows `visit` each slot that has a row of its own, in order, if the rows have `K` floats.
    #[inline(always)]
    pub(crate) fn visit<const K: usize>(&self, mut visit: impl FnMut(usize, &[f32; K])) {
        let mut rows = self.rows::<K>().iter();
        for_each_slot(
            self.masks(),
            self.words[0] as usize * Self::SLOTS,
            #[inline(always)]
            |slot| {
                rows.next().into_iter().for_each(|row| visit(slot, row));
            },
        );
    }

    /// Those of the slots that have their own, or none unless they have `K` floats.
    pub(crate) fn rows<const K: usize>(&self) -> &[[f32; K]] {
        if self.words[2] as usize == K {
            cast_slice::<_, f32>(&self.words[ROWS + K..]).as_chunks().0
        } else {
            &[]
        }
    }

    /// Adds the same stretch of another table.
    pub fn combine(&mut self, other: &Self) {
        const MEAN: u32 = Rule::Mean as u32;
        const SUM: u32 = Rule::Sum as u32;
        match self.words[..HEAD] {
            // Only a faulty peer sends another block than was asked for.
            _ if self.words[..HEAD] != other.words[..HEAD] => {}
            [_, MEAN, 2] => self.join(other, mean::<2>),
            [_, MEAN, 4] => self.join(other, mean::<4>),
            [_, MEAN, 7] => self.join(other, mean::<7>),
            [_, SUM, 2] => self.join(other, sum::<2>),
            [_, SUM, 3] => self.join(other, sum::<3>),
            [_, _, 4] => self.join(other, |[say, weight, a, b], [other_say, other_weight, c, d]| {
                let [say, weight] = mean([say, weight], [other_say, other_weight]);
                [say, weight, a.max(c), b.max(d)]
            }),
            _ => {}
        }
    }

    /// Where the slots differ, it goes from the last row back, so that none is written over before it is read.
    #[inline(always)]
    fn join<const K: usize>(&mut self, other: &Self, join: impl Fn([f32; K], [f32; K]) -> [f32; K]) {
        if self.masks() == other.masks() {
            let rows = cast_slice_mut::<_, f32>(&mut self.words[ROWS..]).as_chunks_mut().0.iter_mut();
            let others = cast_slice::<_, f32>(&other.words[ROWS..]).as_chunks().0;
            return rows.zip(others).for_each(|(own, other)| *own = join(*own, *other));
        }
        let (mut own_at, mut other_at) = (count(self.masks()), count(other.masks()));
        let both = self.masks().iter().zip(other.masks());
        let mut to = both.map(|(own, other)| (own | other).count_ones() as usize).sum::<usize>();
        self.words.resize(ROWS + K * (to + 1), 0);
        let (masks, rows) = self.words[HEAD..].split_at_mut(MASKS);
        let rows: &mut [[f32; K]] = cast_slice_mut::<_, f32>(rows).as_chunks_mut().0;
        let other_rows: &[[f32; K]] = cast_slice::<_, f32>(&other.words[ROWS..]).as_chunks().0;
        for (mask, &other_mask) in masks.iter_mut().zip(other.masks()).rev() {
            let (own_bits, other_bits) = (mask.reverse_bits(), other_mask.reverse_bits());
            *mask |= other_mask;
            let mut left = own_bits | other_bits;
            while left != 0 {
                let bit = left & left.wrapping_neg();
                // A side with no row for the slot gives its row 0.
                let (has_own, has_other) =
                    (usize::from(own_bits & bit != 0), usize::from(other_bits & bit != 0));
                rows[to] = join(rows[own_at * has_own], other_rows[other_at * has_other]);
                (to, own_at, other_at, left) = (to - 1, own_at - has_own, other_at - has_other, left ^ bit);
            }
        }
        rows[0] = join(rows[0], other_rows[0]);
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        cast_slice(&self.words)
    }

    /// Writes over the block, unless the bytes are not one.
    pub(crate) fn read(&mut self, bytes: &[u8]) -> Option<()> {
        self.words.resize(bytes.len() / 4, 0);
        (bytes.len() == 4 * self.words.len() && self.words.len() > ROWS).then_some(())?;
        cast_slice_mut(&mut self.words).copy_from_slice(bytes);
        let floats = (self.words[2] as usize).checked_mul(count(self.masks()) + 1)?;
        (self.words.len() - ROWS == floats).then_some(())
    }

    fn masks(&self) -> &[u32] {
        &self.words[HEAD..ROWS]
    }
}

#[inline(always)]
fn count(masks: &[u32]) -> usize {
    masks.iter().map(|mask| mask.count_ones() as usize).sum()
}

#[inline(always)]
fn for_each_slot(masks: &[u32], first: usize, mut visit: impl FnMut(usize)) {
    for (&(mut mask), start) in masks.iter().zip((first..).step_by(32)) {
        if mask == u32::MAX {
            for slot in start..start + 32 {
                visit(slot);
            }
            continue;
        }
        while mask != 0 {
            visit(start + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    }
}

/// Means of means, unlike sums of products, cannot overflow. What both sides agree on keeps its bits.
#[inline(always)]
fn mean<const K: usize>(own: [f32; K], other: [f32; K]) -> [f32; K] {
    let total = own[0] + other[0];
    let part = other[0] / (total + f32::MIN_POSITIVE);
    core::array::from_fn(|at| if at == 0 { total } else { own[at] + (other[at] - own[at]) * part })
}

#[inline(always)]
fn sum<const K: usize>(own: [f32; K], other: [f32; K]) -> [f32; K] {
    core::array::from_fn(|at| own[at] + other[at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_combine_as_whole_tables_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for densities in [[0.0, 0.0], [0.0, 0.3], [0.02, 0.0], [0.5, 0.5], [1.0, 0.1], [1.0, 1.0]] {
            let [(mut block, table), (other, other_table)] = densities.map(|density| {
                let usual = [1.0, random.f32()];
                let mut row =
                    || if random.f32() < density { [random.f32(), 2.0 + random.f32()] } else { usual };
                let table: Vec<[f32; 2]> = (0..Block::SLOTS).map(|_| row()).collect();
                let mask =
                    |slot: usize| (0..32).map(|bit| u32::from(table[slot + bit] != usual) << bit).sum();
                let (mut block, mut copy) = (Block::default(), Block::default());
                block.fill((0, Rule::Mean), usual, mask, |slot| table[slot]);
                assert_eq!(copy.read(&block.bytes()[..block.bytes().len() - 4]), None);
                copy.read(block.bytes()).unwrap();
                (copy, table)
            });
            block.combine(&other);
            let mut combined = vec![*cast_slice(&block.words[ROWS..]).first_chunk().unwrap(); Block::SLOTS];
            block.visit(|slot, row| combined[slot] = *row);
            assert!(combined.into_iter().eq(table.into_iter().zip(other_table).map(|(a, b)| mean(a, b))));
        }
    }
}

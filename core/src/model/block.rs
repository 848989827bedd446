//! A stretch of a table on its way to being combined with others, without the slots that nothing has touched.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// The slots that one word of a block's mask covers.
pub(crate) const MASK_SLOTS: usize = u32::BITS as usize;

const HEADER_WORDS: usize = size_of::<Header>() / size_of::<u32>();
const MASK_WORDS: usize = Block::SLOTS / MASK_SLOTS;
/// The word at which the rows start.
const ROWS_START: usize = HEADER_WORDS + MASK_WORDS;
/// The most floats in a row.
const MAX_WIDTH: usize = 7;

/// How two rows become one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CombineRule {
    /// A row's first float is its merge weight. Those add up, and the other floats become means weighted by them.
    Mean,
    /// As `Mean` for a row's first two floats. Of the later ones, the larger stays.
    MeanAndMax,
    /// Each float becomes the sum of the two.
    Sum,
}

/// A row of floats for each of [`Self::SLOTS`] slots. Only some slots are listed with a row of their own, and all the
/// others have one default row.
///
/// Its words are a header, a mask with a bit for each listed slot, the default row, and the listed rows in order.
/// They are sent as they are.
#[derive(Debug, Clone, Default)]
pub struct Block {
    words: Vec<u32>,
}

/// The first words of a [`Block`].
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// Which stretch of the table it is.
    number: u32,
    /// A [`CombineRule`].
    rule: u32,
    /// The floats in a row.
    width: u32,
}

impl Block {
    /// The slots in a block. They are few enough that a full block stays in a core's own cache.
    pub const SLOTS: usize = 1 << 14;
    /// The most bytes that a block takes.
    pub const LARGEST: usize = size_of::<u32>() * (ROWS_START + MAX_WIDTH * (Self::SLOTS + 1));

    /// Writes over the block. `mask_at` says which of the 32 slots from its argument on are listed, and `row_of` gives
    /// the row of each of those.
    #[inline(always)]
    pub(crate) fn write<const WIDTH: usize>(
        &mut self,
        number: usize,
        rule: CombineRule,
        default_row: [f32; WIDTH],
        mut mask_at: impl FnMut(usize) -> u32,
        mut row_of: impl FnMut(usize) -> [f32; WIDTH],
    ) {
        let first_slot = number * Self::SLOTS;
        let header = Header { number: number as u32, rule: rule as u32, width: WIDTH as u32 };
        self.words.resize(self.words.len().max(ROWS_START), 0);
        self.words[..HEADER_WORDS].copy_from_slice(cast_slice(&[header]));
        for (at, bits) in self.words[HEADER_WORDS..ROWS_START].iter_mut().enumerate() {
            *bits = mask_at(first_slot + MASK_SLOTS * at);
        }
        self.words.resize(ROWS_START + WIDTH * (count_ones(self.mask()) + 1), 0);
        let (mask, rows) = self.words[HEADER_WORDS..].split_at_mut(MASK_WORDS);
        let rows = as_rows_mut(rows);
        rows[0] = default_row;
        let mut next = 1;
        for_each_listed(
            mask,
            first_slot,
            #[inline(always)]
            |slot| {
                rows[next] = row_of(slot);
                next += 1;
            },
        );
    }

    /// Writes over the block with one that lists the same slots as `other`, and is combined by summing.
    pub(crate) fn fill_like<const WIDTH: usize>(
        &mut self,
        other: &Self,
        row_of: impl FnMut(usize) -> [f32; WIDTH],
    ) {
        let mask_at = |slot: usize| other.mask()[slot % Self::SLOTS / MASK_SLOTS];
        self.write(other.header().number as usize, CombineRule::Sum, [0.0; WIDTH], mask_at, row_of);
    }

    /// Shows `visit` each listed slot with its row, in order. It shows none unless the rows have `WIDTH` floats.
    #[inline(always)]
    pub(crate) fn visit<const WIDTH: usize>(&self, mut visit: impl FnMut(usize, &[f32; WIDTH])) {
        let mut rows = self.rows::<WIDTH>().iter();
        for_each_listed(
            self.mask(),
            self.header().number as usize * Self::SLOTS,
            #[inline(always)]
            |slot| {
                if let Some(row) = rows.next() {
                    visit(slot, row);
                }
            },
        );
    }

    /// The rows of the listed slots, or none unless they have `WIDTH` floats.
    pub(crate) fn rows<const WIDTH: usize>(&self) -> &[[f32; WIDTH]] {
        if self.header().width as usize == WIDTH { as_rows(&self.words[ROWS_START + WIDTH..]) } else { &[] }
    }

    /// Combines it with the same stretch of another table.
    pub fn combine(&mut self, other: &Self) {
        const MEAN: u32 = CombineRule::Mean as u32;
        const SUM: u32 = CombineRule::Sum as u32;
        let header = self.header();
        // Only a faulty peer sends another block than was asked for.
        if header != other.header() {
            return;
        }
        match (header.rule, header.width) {
            (MEAN, 2) => self.combine_rows(other, mean::<2>),
            (MEAN, 4) => self.combine_rows(other, mean::<4>),
            (MEAN, 7) => self.combine_rows(other, mean::<7>),
            (SUM, 2) => self.combine_rows(other, sum::<2>),
            (SUM, 3) => self.combine_rows(other, sum::<3>),
            (_, 4) => self.combine_rows(other, mean_and_max),
            _ => {}
        }
    }

    /// The block as it is sent.
    pub(crate) fn bytes(&self) -> &[u8] {
        cast_slice(&self.words)
    }

    /// Writes over the block with what [`Self::bytes`] gave. Returns `None` if the bytes are not a block.
    pub(crate) fn read(&mut self, bytes: &[u8]) -> Option<()> {
        self.words.resize(bytes.len() / size_of::<u32>(), 0);
        if !bytes.len().is_multiple_of(size_of::<u32>()) || self.words.len() <= ROWS_START {
            return None;
        }
        cast_slice_mut(&mut self.words).copy_from_slice(bytes);
        let floats = (self.header().width as usize).checked_mul(count_ones(self.mask()) + 1)?;
        (self.words.len() - ROWS_START == floats).then_some(())
    }

    #[inline(always)]
    fn combine_rows<const WIDTH: usize>(
        &mut self,
        other: &Self,
        combine: impl Fn([f32; WIDTH], [f32; WIDTH]) -> [f32; WIDTH],
    ) {
        let other_rows = as_rows(&other.words[ROWS_START..]);
        if self.mask() == other.mask() {
            for (own, other) in as_rows_mut(&mut self.words[ROWS_START..]).iter_mut().zip(other_rows) {
                *own = combine(*own, *other);
            }
            return;
        }
        // The rows are merged in place from the last one back, so that none is written over before it is read.
        let mut own_at = count_ones(self.mask());
        let mut other_at = count_ones(other.mask());
        let unions = self.mask().iter().zip(other.mask()).map(|(own, other)| own | other);
        let mut to: usize = unions.map(|bits| bits.count_ones() as usize).sum();
        self.words.resize(ROWS_START + WIDTH * (to + 1), 0);
        let (mask, rows) = self.words[HEADER_WORDS..].split_at_mut(MASK_WORDS);
        let rows = as_rows_mut(rows);
        for (own_word, &other_word) in mask.iter_mut().zip(other.mask()).rev() {
            let own_bits = own_word.reverse_bits();
            let other_bits = other_word.reverse_bits();
            *own_word |= other_word;
            let mut remaining = own_bits | other_bits;
            while remaining != 0 {
                let lowest_bit = remaining & remaining.wrapping_neg();
                // A block that does not list the slot gives its default row, which is row 0.
                let has_own = usize::from(own_bits & lowest_bit != 0);
                let has_other = usize::from(other_bits & lowest_bit != 0);
                rows[to] = combine(rows[own_at * has_own], other_rows[other_at * has_other]);
                to -= 1;
                own_at -= has_own;
                other_at -= has_other;
                remaining ^= lowest_bit;
            }
        }
        rows[0] = combine(rows[0], other_rows[0]);
    }

    fn header(&self) -> Header {
        cast_slice(&self.words[..HEADER_WORDS])[0]
    }

    fn mask(&self) -> &[u32] {
        &self.words[HEADER_WORDS..ROWS_START]
    }
}

#[inline(always)]
fn as_rows<const WIDTH: usize>(words: &[u32]) -> &[[f32; WIDTH]] {
    cast_slice::<_, f32>(words).as_chunks().0
}

#[inline(always)]
fn as_rows_mut<const WIDTH: usize>(words: &mut [u32]) -> &mut [[f32; WIDTH]] {
    cast_slice_mut::<_, f32>(words).as_chunks_mut().0
}

#[inline(always)]
fn count_ones(mask: &[u32]) -> usize {
    mask.iter().map(|bits| bits.count_ones() as usize).sum()
}

/// Visits the slots whose bits are set in `mask`, in order. Its first bit is that of `first_slot`.
#[inline(always)]
fn for_each_listed(mask: &[u32], first_slot: usize, mut visit: impl FnMut(usize)) {
    for (&(mut bits), start) in mask.iter().zip((first_slot..).step_by(MASK_SLOTS)) {
        if bits == u32::MAX {
            for slot in start..start + MASK_SLOTS {
                visit(slot);
            }
            continue;
        }
        while bits != 0 {
            visit(start + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// See [`CombineRule::Mean`]. Means of means, unlike sums of products, cannot overflow, and a float that both rows
/// agree on keeps its bits.
#[inline(always)]
fn mean<const WIDTH: usize>(own: [f32; WIDTH], other: [f32; WIDTH]) -> [f32; WIDTH] {
    let total = own[0] + other[0];
    let other_share = other[0] / (total + f32::MIN_POSITIVE);
    core::array::from_fn(|at| if at == 0 { total } else { own[at] + (other[at] - own[at]) * other_share })
}

/// See [`CombineRule::MeanAndMax`].
#[inline(always)]
fn mean_and_max(own: [f32; 4], other: [f32; 4]) -> [f32; 4] {
    let [total, weight] = mean([own[0], own[1]], [other[0], other[1]]);
    [total, weight, own[2].max(other[2]), own[3].max(other[3])]
}

#[inline(always)]
fn sum<const WIDTH: usize>(own: [f32; WIDTH], other: [f32; WIDTH]) -> [f32; WIDTH] {
    core::array::from_fn(|at| own[at] + other[at])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A table in which this share of the slots has a row of its own, and its block after a trip through bytes.
    fn random_table(density: f32, random: &mut fastrand::Rng) -> (Vec<[f32; 2]>, Block) {
        let default_row = [1.0, random.f32()];
        let mut row =
            || if random.f32() < density { [random.f32(), 2.0 + random.f32()] } else { default_row };
        let table: Vec<[f32; 2]> = (0..Block::SLOTS).map(|_| row()).collect();
        let mask_at =
            |slot: usize| (0..32).map(|bit| u32::from(table[slot + bit] != default_row) << bit).sum();
        let mut sent = Block::default();
        sent.write(0, CombineRule::Mean, default_row, mask_at, |slot| table[slot]);
        let mut received = Block::default();
        assert_eq!(received.read(&sent.bytes()[..sent.bytes().len() - 4]), None);
        received.read(sent.bytes()).unwrap();
        (table, received)
    }

    #[test]
    fn blocks_combine_as_whole_tables_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for [density, other_density] in
            [[0.0, 0.0], [0.0, 0.3], [0.02, 0.0], [0.5, 0.5], [1.0, 0.1], [1.0, 1.0]]
        {
            let (table, mut block) = random_table(density, &mut random);
            let (other_table, other) = random_table(other_density, &mut random);
            block.combine(&other);
            let default_row = as_rows(&block.words[ROWS_START..])[0];
            let mut combined = vec![default_row; Block::SLOTS];
            block.visit(|slot, row| combined[slot] = *row);
            assert!(combined.into_iter().eq(table.into_iter().zip(other_table).map(|(a, b)| mean(a, b))));
        }
    }
}

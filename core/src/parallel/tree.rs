//! The one binary tree over the ranks. A rank's value is its own, reduced with each child's in turn.

use core::ops::Range;

/// Returns the parent of `rank`. Rank 0 is the root, and has none.
pub fn parent(rank: usize) -> Option<usize> {
    rank.checked_sub(1).map(|before| before / 2)
}

/// Returns the children of `rank`, among `size` ranks.
pub fn children(rank: usize, size: usize) -> Range<usize> {
    (2 * rank + 1).min(size)..(2 * rank + 3).min(size)
}

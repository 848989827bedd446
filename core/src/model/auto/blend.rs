//! How far to go from one model's estimate toward another's, by how well each has predicted.

use bytemuck::{Pod, Zeroable};

use super::merge::Discount;

/// The evidence that a blend starts with.
const PRIOR_SQUARES: f32 = 20.0;
/// Past this much evidence the oldest fades, so that the share has a standard error of about 0.06.
const MAX_SQUARES: f32 = 150.0;

/// A least squares fit of `y` on `x`, where `x` is how far the other model's estimate lay above the first one's, and
/// `y` how far the reward did. Both are in standard deviations of the rewards.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Blend {
    products: f32,
    squares: f32,
}

impl Default for Blend {
    /// A blend in which the other model has all the say at first.
    fn default() -> Self {
        Self { products: PRIOR_SQUARES, squares: PRIOR_SQUARES }
    }
}

impl Blend {
    /// A blend in which it has none at first.
    pub const NONE: Self = Self { products: 0.0, squares: PRIOR_SQUARES };

    /// The other model's share in an estimate, which is the slope.
    pub fn share(&self) -> f32 {
        (self.products / self.squares).clamp(0.0, 1.0)
    }

    /// Whether the share rests on as much evidence as it ever does.
    pub fn is_sure(&self) -> bool {
        self.squares >= MAX_SQUARES
    }

    /// Counts an event.
    pub fn add(&mut self, x: f32, y: f32) {
        self.correct(x, y);
        self.squares += (x * x).min(1e6);
        if self.squares > MAX_SQUARES {
            self.products *= MAX_SQUARES / self.squares;
            self.squares = MAX_SQUARES;
        }
    }

    /// Raises the `y` of an earlier event by `change`.
    pub fn correct(&mut self, x: f32, change: f32) {
        self.products += x.clamp(-1e3, 1e3) * change.clamp(-1e3, 1e3);
    }

    pub fn discount(&mut self, base: &Self, discount: Discount) {
        // Once evidence has begun to fade, there is no telling how much is the base's.
        let inherited = if self.squares < MAX_SQUARES { *base } else { *self };
        self.products -= discount.share * inherited.products;
        self.squares -= discount.share * inherited.squares.min(self.squares);
    }

    pub fn absorb(&mut self, other: &Self) {
        self.products += other.products;
        self.squares += other.squares;
    }
}

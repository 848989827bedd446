//! What the processor and a GPU have in common as places to train.

use alloc::vec::Vec;

use super::examples::{Examples, Extent};
use super::schedule::Step;
use super::table::Cell;
use crate::train::tally::Split;
use crate::util::error::Error;

/// A place where examples are put to be learned.
#[allow(async_fn_in_trait, reason = "in a browser, no future of a device is `Send`")]
pub trait Store {
    /// Examples that have been put there.
    type Loaded;

    /// The bytes of examples, as [`Examples::bytes`] counts them, that may stay from pass to pass.
    #[doc(hidden)]
    fn room(&self) -> usize;

    /// Takes in the examples, and may leave any others in their place. `spare` is memory to use again.
    #[doc(hidden)]
    async fn load(
        &mut self,
        examples: &mut Examples,
        extents: &[Extent],
        spare: Option<Self::Loaded>,
    ) -> Result<Self::Loaded, Error>;

    /// Whether the error only means that there is no room for more.
    #[doc(hidden)]
    fn is_full(_error: &Error) -> bool {
        false
    }
}

/// The place where a copy of the weights is while it is trained.
#[allow(async_fn_in_trait, reason = "in a browser, no future of a device is `Send`")]
pub trait Backend: Store {
    /// Takes a step for each of the extents that `loaded` was loaded with. It need not wait for them.
    #[doc(hidden)]
    fn learn(&mut self, loaded: &Self::Loaded, steps: &[Step]) -> Result<(), Error>;

    /// For each call of [`Self::learn`] since the last of this one, the weighted loss of the examples that were
    /// learned, and of those held out.
    #[doc(hidden)]
    async fn losses(&mut self) -> Result<Vec<Split<f64>>, Error>;

    /// Shows `visit` every cell, a run at a time, with the slot of the run's first.
    #[doc(hidden)]
    async fn read(&mut self, visit: &mut dyn FnMut(usize, &[Cell])) -> Result<(), Error>;
}

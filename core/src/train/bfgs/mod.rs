//! L-BFGS: the weights that minimize the loss over all the data, by passes that each work out its gradient.
//!
//! A [`Gradient`] goes with each part of the data. Their sums go to one [`Search`], which says where to look next.
//! Both deal only in the weights that the data touches. The function that is minimized is
//!
//! ```text
//! f(w) = sum over events of importance * loss(w . x, label) + l2 / 2 * |w|^2
//! ```
//!
//! Beside its gradient `g`, a pass sums the diagonal `h` of its Hessian, whose inverse is the preconditioner.

mod gradient;
mod line_search;
mod minimizer;
mod search;
mod settings;

#[doc(hidden)]
pub use gradient::{Gradient, PassKind, PassLoss};
#[doc(hidden)]
pub use line_search::LineSearch;
pub use search::Search;
pub use settings::Bfgs;

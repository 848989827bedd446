//! The bindings under the npm package. Its API is the TypeScript in `ts/`, which gives each learner an
//! instance of this module to itself.

#[cfg(feature = "leveret")]
mod engine;
mod host;
mod options;
#[cfg(feature = "leveret")]
mod reply;
#[cfg(feature = "vw")]
mod vw;

#[cfg(feature = "leveret")]
pub use engine::{Catalogue, Engine, Run};
pub use host::{Failure, Pieces};
pub use options::Options;
#[cfg(feature = "vw")]
pub use vw::{from_vw, to_vw};

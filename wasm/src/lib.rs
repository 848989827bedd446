//! The bindings under the npm package, which only move values between JavaScript and the engine. The package's API is
//! the TypeScript in `ts/`, which gives each learner an instance of a module to itself.
//!
//! Each module of the package is this crate with one feature. Whatever it does not export, the linker leaves out.

#[cfg(target_arch = "wasm32")]
mod allocator;
pub mod js;

#[cfg(feature = "bandit")]
pub mod bandit;
#[cfg(feature = "data")]
pub mod data;
#[cfg(feature = "eval")]
pub mod eval;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(feature = "leveret")]
pub mod learner;
#[cfg(any(feature = "gpu", feature = "net"))]
pub mod net;
#[cfg(feature = "vw")]
pub mod vw;

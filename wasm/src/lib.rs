//! The bindings under the npm package. Its API is the TypeScript in `ts/`, which gives each learner an
//! instance of this module to itself.

#[cfg(target_arch = "wasm32")]
mod allocator;
#[cfg(any(feature = "data", feature = "eval"))]
mod csv;
#[cfg(feature = "data")]
mod data;
#[cfg(feature = "leveret")]
mod engine;
#[cfg(feature = "eval")]
mod eval;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "gpu")]
mod gpu_jobs;
mod host;
#[cfg(feature = "leveret")]
mod live;
#[cfg(any(feature = "gpu", feature = "net"))]
mod net;
mod options;
#[cfg(any(feature = "data", feature = "leveret"))]
#[cfg_attr(not(feature = "leveret"), allow(dead_code, reason = "datasets need only the reply to training"))]
mod reply;
#[cfg(feature = "vw")]
mod vw;

#[cfg(feature = "data")]
pub use data::{Source, Table};
#[cfg(feature = "leveret")]
pub use engine::{Catalogue, Engine, Run};
#[cfg(feature = "eval")]
pub use eval::{Plan, Trial};
#[cfg(feature = "gpu")]
pub use gpu::{Coach, DeviceFailure, Encoding, Resident};
#[cfg(feature = "gpu")]
pub use gpu_jobs::{Descent, Mean, Ranker, minimize};
pub use host::{Failure, Pieces};
#[cfg(feature = "leveret")]
pub use live::Live;
#[cfg(any(feature = "gpu", feature = "net"))]
pub use net::{Course, NetSettings, Network, Sheet};
pub use options::Options;
#[cfg(feature = "vw")]
pub use vw::{Models, from_vw, to_vw};

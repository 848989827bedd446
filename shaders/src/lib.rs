//! Leveret on a GPU: one set of WGSL kernels and one async driver, natively and in browsers.
//!
//! Moving weights costs far more than updating them, so everything here keeps its weights, its optimizer's state and
//! its data on the device until it is asked for them. Each kernel has a twin in `leveret-core`, which the tests
//! hold it to. Start at [`Gpu`].
//!
//! ```
//! use leveret_core::dense::{Method, UpdateRule};
//! use leveret_gpu::{Gpu, Optimizer, Vector};
//!
//! # pollster::block_on(async {
//! let gpu = Gpu::new().await?;
//! let weights = Vector::upload(&gpu, &[1.0, 2.0]).await?;
//! let gradient = Vector::upload(&gpu, &[0.5, -4.0]).await?;
//! Optimizer::new(&gpu, UpdateRule::new(Method::Sgd, 0.5), 2).await?.step(&weights, &gradient)?;
//! assert_eq!(weights.read().await?, [0.75, 4.0]);
//! # Ok::<(), leveret_gpu::Error>(())
//! # }).unwrap();
//! ```

/// Gives the source of a WGSL module: `common.wgsl`, and then these files.
macro_rules! wgsl {
    ($($name:literal),+) => {
        concat!(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/wgsl/common.wgsl")),
            $(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/wgsl/", $name, ".wgsl"))),+
        )
    };
}

mod bfgs;
mod choice;
mod columns;
mod dense;
mod device;
mod linear;
mod net;
mod ranking;

use std::ops::Range;

pub use bfgs::minimize;
#[doc(hidden)]
pub use choice::{AnyBackend, AnyExamples, DeviceChoice, Race, RaceTimes};
pub use columns::{DeviceBatch, DeviceColumn, SparseRows};
pub use dense::{Average, Optimizer};
pub use device::{Adapter, Gpu, Limits, Vector};
pub use leveret_core::{Error, GpuError};
pub use linear::{DeviceExamples, Table};
pub use net::DeviceNet;
pub use ranking::Catalogue;
pub use wgpu;

/// Splits a range into consecutive ones of `length`, of which the last may be shorter.
fn split(whole: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    let end = whole.end;
    whole.step_by(length).map(move |start| start..end.min(start.saturating_add(length)))
}

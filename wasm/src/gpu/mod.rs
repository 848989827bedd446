//! Training and scoring on WebGPU. Each job opens a device of its own, and `ts/gpu/queue.ts` gives it one call at a
//! time. Each `close` destroys the device, whose memory a browser would otherwise keep until it collects garbage.

mod bfgs;
mod catalogue;
mod dense;
mod events;
mod trainer;

use leveret_core::{Config, Error, Learner, Level};

pub use bfgs::minimize;
pub use catalogue::GpuCatalogue;
pub use dense::{GpuAverage, GpuOptimizer};
pub use events::EventsEncoding;
pub use trainer::{GpuTrainer, PreparedEvents};

/// Loads a `.lvr` model, or makes a new learner if there is none.
fn open_learner(model: Option<Vec<u8>>, config: Config) -> Result<Learner, Error> {
    match model {
        Some(model) => Learner::load(&model, &config, Level::baseline()),
        None => Learner::new(config, Level::baseline()),
    }
}

/// A count from JavaScript. What is not a whole number becomes 0, which the engine refuses as out of range.
fn count_or_zero(number: f64) -> usize {
    if number.fract() == 0.0 { number as usize } else { 0 }
}

//! Datasets as files: streamed, preloaded, merged by id and written.

mod instances;
mod loader;
mod readers;
mod stream;
mod writer;

pub use instances::{Instances, MergeCounts};
pub use loader::{Loader, Preload, load_schema};
pub(super) use readers::{Chunk, read_all};
pub use stream::DataStream;
pub use writer::{DataWriter, save_dataset};

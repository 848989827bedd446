//! What can go wrong on a GPU.

use alloc::string::String;

/// Why a call on a GPU failed. The model on the host is as it was when it was last brought up to date.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// There is no GPU, or it cannot be used.
    #[error("no GPU adapter was found: {0}")]
    NoAdapter(String),
    /// The device has no room. It can still be used.
    #[error("the GPU has no memory left for {0}")]
    OutOfMemory(&'static str),
    /// Something that cannot be split is larger than the device can take.
    #[error("{what} is too large for this GPU, which takes {limit}")]
    TooLarge {
        /// What it is.
        what: &'static str,
        /// The most, in bytes unless `what` counts something else.
        limit: u64,
    },
    /// The device was reset or removed, or has failed. Every later call on it fails too.
    #[error("the GPU was lost: {0}")]
    Lost(String),
}

impl GpuError {
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::NoAdapter(_) | Self::Lost(_) => "unavailable",
            Self::OutOfMemory(_) | Self::TooLarge { .. } => "out_of_memory",
        }
    }
}

//! What can go wrong on a device.

/// Why a call failed. The model on the host is as it was when it was last brought up to date.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The flags or the data are at fault.
    #[error(transparent)]
    Engine(#[from] leveret_core::Error),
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

impl Error {
    /// A name for the kind of error that stays the same from release to release.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Engine(error) => error.code(),
            Self::NoAdapter(_) | Self::Lost(_) => "unavailable",
            Self::OutOfMemory(_) | Self::TooLarge { .. } => "out_of_memory",
        }
    }
}

impl From<leveret_core::ConfigError> for Error {
    fn from(error: leveret_core::ConfigError) -> Self {
        Self::Engine(error.into())
    }
}

impl From<Error> for leveret_core::Error {
    fn from(error: Error) -> Self {
        use leveret_core::GpuError;
        match error {
            Error::Engine(error) => error,
            Error::NoAdapter(cause) => GpuError::NoAdapter(cause).into(),
            Error::OutOfMemory(what) => GpuError::OutOfMemory(what).into(),
            Error::TooLarge { what, limit } => GpuError::TooLarge { what, limit }.into(),
            Error::Lost(cause) => GpuError::Lost(cause).into(),
        }
    }
}

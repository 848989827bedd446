//! The one error type, with an enum for each kind of cause.

mod config;
mod fault;
mod file;
mod gpu;
mod job;
mod net;
#[cfg(feature = "std")]
mod system;

use alloc::boxed::Box;
use core::fmt;

pub use config::ConfigError;
pub use fault::Fault;
pub(crate) use fault::excerpt;
pub use file::FileError;
pub use gpu::GpuError;
pub use job::JobError;
pub use net::NetError;
#[cfg(feature = "std")]
pub use system::IoError;

/// Why a call failed. [`Self::code`] names the kind of cause.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The flags are unknown, malformed or at odds with each other or with the model.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// An event, a value or a whole input is malformed.
    #[error("{}{fault}", LinePrefix(if matches!(fault, Fault::InRequest { .. }) { 0 } else { *line }))]
    Input {
        /// The line, counted from 1, or for typed values the position of the value in the call. It is 0 if the
        /// fault has no such place.
        line: u64,
        /// What is wrong there.
        fault: Fault,
    },
    /// A model or dataset file is damaged or of another kind.
    #[error(transparent)]
    File(#[from] FileError),
    /// The weight table does not fit in memory.
    #[error("not enough memory for the weights at -b {bits}")]
    OutOfMemory {
        /// The `-b` that was asked for.
        bits: u32,
    },
    /// A net, its file or its data is at fault.
    #[error(transparent)]
    Net(#[from] NetError),
    /// A thread or another node is at fault.
    #[error(transparent)]
    Job(#[from] JobError),
    /// The GPU is missing, full or lost.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// What a file holds is at fault.
    #[cfg(feature = "std")]
    #[error("{}: {error}", path.display())]
    Content {
        /// The file.
        path: std::path::PathBuf,
        /// What is wrong with it.
        error: Box<Error>,
    },
    /// A file could not be read or written.
    #[cfg(feature = "std")]
    #[error("{}: {error}", path.display())]
    Io {
        /// The file.
        path: std::path::PathBuf,
        /// What the system said.
        error: IoError,
    },
    /// A bandit's log could not be written. Its lines wait, and are offered again.
    #[cfg(feature = "std")]
    #[error("the bandit's log could not be written: {0}")]
    Log(IoError),
    /// A bandit's store or its server cannot be reached, or has refused the call.
    #[cfg(feature = "std")]
    #[error("{0}")]
    Unavailable(Box<str>),
    /// An error of the system that names no file. It is what `?` makes of an `io::Error`.
    #[cfg(feature = "std")]
    #[error(transparent)]
    System(IoError),
}

impl Error {
    /// A name for the kind of error that stays the same from release to release: `invalid_options`,
    /// `invalid_input`, `invalid_file`, `out_of_memory`, `unavailable` or `io`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Config(_) => "invalid_options",
            Self::Input { .. } => "invalid_input",
            Self::File(_) => "invalid_file",
            Self::OutOfMemory { .. } => "out_of_memory",
            Self::Net(error) => error.code(),
            Self::Job(_) => "unavailable",
            Self::Gpu(error) => error.code(),
            #[cfg(feature = "std")]
            Self::Content { error, .. } => error.code(),
            #[cfg(feature = "std")]
            Self::Unavailable(_) => "unavailable",
            #[cfg(feature = "std")]
            Self::Io { .. } | Self::Log(_) | Self::System(_) => "io",
        }
    }

    /// The same error in a text that has `lines` more lines before it.
    #[doc(hidden)]
    #[must_use]
    pub fn after_lines(mut self, lines: u64) -> Self {
        if let Self::Input { line: line @ 1.., .. } = &mut self {
            *line += lines;
        }
        self
    }
}

impl From<Fault> for Error {
    /// The error for a fault that has no line.
    fn from(fault: Fault) -> Self {
        Self::Input { line: 0, fault }
    }
}

impl From<Box<Fault>> for Error {
    fn from(fault: Box<Fault>) -> Self {
        Self::from(*fault)
    }
}

impl From<Box<Self>> for Error {
    fn from(error: Box<Self>) -> Self {
        *error
    }
}

/// Shows `line N: `, or nothing for line 0.
struct LinePrefix(u64);

impl fmt::Display for LinePrefix {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            0 => Ok(()),
            line => write!(out, "line {line}: "),
        }
    }
}

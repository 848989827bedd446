//! Errors that name a file or come from the operating system. The engine never raises them: they are here so that
//! the crates which do I/O need no error type of their own.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::ops::Deref;
use std::io;
use std::path::Path;

use super::Error;

/// An [`io::Error`] that can be cloned. Two are equal if they are of one kind and have one message.
#[derive(Debug, Clone, thiserror::Error)]
#[error(transparent)]
pub struct IoError(Arc<io::Error>);

impl From<io::Error> for IoError {
    fn from(error: io::Error) -> Self {
        Self(Arc::new(error))
    }
}

impl Deref for IoError {
    type Target = io::Error;

    fn deref(&self) -> &io::Error {
        &self.0
    }
}

impl PartialEq for IoError {
    fn eq(&self, other: &Self) -> bool {
        use alloc::string::ToString;
        self.kind() == other.kind() && self.to_string() == other.to_string()
    }
}

impl Eq for IoError {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::System(error.into())
    }
}

impl Error {
    /// A function for `map_err`, which makes the error for a file that could not be read or written.
    #[doc(hidden)]
    pub fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io { path: path.into(), error: error.into() }
    }

    /// The error for a file whose content is at fault.
    #[doc(hidden)]
    pub fn content(path: &Path, error: impl Into<Self>) -> Self {
        Self::Content { path: path.into(), error: Box::new(error.into()) }
    }

    /// Names `path` as the place of a fault in input or in a stored file. Any other error stays as it is.
    #[doc(hidden)]
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        match self {
            Self::Input { .. } | Self::File(_) => Self::content(path, self),
            other => other,
        }
    }
}

//! Why a call was not stored.

use leveret_core::Error;

use super::database::DatabaseError;

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("there is no such bandit")]
    NoBandit,
    #[error("a bandit's name has 1 to 64 lower-case letters, digits, `-` and `_`")]
    BadName,
    #[error("the store holds {0} bandits, which is the limit")]
    TooManyBandits(usize),
    #[error("more calls wait than can be stored; try again")]
    Busy,
    /// The database has failed, and with it the whole transaction.
    #[error("the store has failed: {0}")]
    Failed(String),
    /// Only one bandit is at fault.
    #[error("the stored bandit cannot be read: {0}")]
    Unreadable(String),
}

impl StoreError {
    pub(super) fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl From<DatabaseError> for StoreError {
    fn from(error: DatabaseError) -> Self {
        Self::Failed(error.0)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Unavailable(error.to_string().into())
    }
}

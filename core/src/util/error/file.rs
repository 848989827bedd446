//! What can be wrong with the content of a stored file.

use alloc::string::String;

use super::ConfigError;

/// What is wrong with a stored model or dataset.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FileError {
    #[error("this is not {0}")]
    OtherKind(&'static str),
    #[error("the file is cut short")]
    Truncated,
    #[error("the file is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
    #[error("the table is damaged or cut short: {0}")]
    Table(String),
    #[error("the file needs a later release of Leveret")]
    TooNew,
    #[error("models of Vowpal Wabbit {0} cannot be read, only those of versions 8 and 9")]
    VwVersion(String),
    #[error("the model was trained with flags that cannot be used: {0}")]
    Flags(ConfigError),
}

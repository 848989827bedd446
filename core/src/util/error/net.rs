//! What can be wrong with a net, its file or its data, apart from a fault in one row.

use alloc::string::String;

use crate::util::limits::{MAX_NET_LAYERS, MAX_NET_WEIGHTS};

/// Why a net cannot be made, read, written or used with some data.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum NetError {
    #[error("{0}")]
    Shape(&'static str),
    #[error("the net is over the limit of {MAX_NET_LAYERS} layers or {MAX_NET_WEIGHTS} weights")]
    TooLarge,
    #[error("wrong number of columns: the data has {data} {what}, and the net takes {net}")]
    Width { what: &'static str, data: usize, net: usize },
    #[error("wrong columns: the one that is the net's input {0} is missing, renamed or empty in every row")]
    MissingColumn(u32),
    #[error("the data has a single class: every target is {0}, and both classes are needed")]
    SingleClass(&'static str),
    #[error("{0}")]
    Data(&'static str),
    #[error("line {line}: the net file is damaged: {why}")]
    Damaged { line: u64, why: String },
    #[error(".bbnet cannot hold {0}; use a name that ends in .lvr")]
    NotForBbnet(&'static str),
    #[error(transparent)]
    Job(super::JobError),
}

impl NetError {
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::Shape(_) | Self::TooLarge | Self::NotForBbnet(_) => "invalid_options",
            Self::Width { .. } | Self::MissingColumn(_) | Self::SingleClass(_) | Self::Data(_) => {
                "invalid_input"
            }
            Self::Damaged { .. } => "invalid_file",
            Self::Job(_) => "unavailable",
        }
    }

    pub(crate) fn check_width(what: &'static str, data: usize, net: usize) -> Result<(), Self> {
        if data == net { Ok(()) } else { Err(Self::Width { what, data, net }) }
    }
}

//! The models.

pub(crate) mod auto;
pub(crate) mod linear;
pub(crate) mod net;

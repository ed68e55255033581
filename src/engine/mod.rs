//! Exact evaluation.

pub(crate) mod loopy;
pub(crate) mod misere;
pub(crate) mod search;
pub(crate) mod table;

//! Exact evaluation.

pub(crate) mod board;
pub(crate) mod compiled;
pub(crate) mod loopy;
pub(crate) mod misere;
pub(crate) mod partitions;
pub(crate) mod refutation;
pub(crate) mod search;
pub(crate) mod table;
#[cfg(test)]
mod tests;

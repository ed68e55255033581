//! Sets of tuples of natural numbers, as finite automata over their digits. Nothing here knows of games.
//!
//! A tuple is read with the most significant digits first, one digit of each number at a time, after any number of
//! leading zeros. First-order statements about linear arithmetic and such sets are decided by building their automata.

mod arithmetic;
pub(crate) mod binary;
mod counting;
mod dfa;
mod linear;
mod logic;
pub(crate) mod metallic;
mod minimise;
mod numeration;
mod operations;
#[cfg(test)]
mod tests;
mod walnut;
mod witness;

pub(crate) use dfa::{Alphabet, DEAD, Dfa, State, Track};
pub(crate) use linear::Linear;
pub(crate) use logic::{Decider, Logic};
pub(crate) use numeration::Numeration;
pub(crate) use walnut::{WalnutScript, walnut_automaton, walnut_system};
pub(crate) use witness::Tuple;

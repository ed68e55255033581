//! Proving or refuting a law against a rule.
//!
//! A rule of linear arithmetic is a first-order statement about a position and what its moves leave. If every play
//! ends, a law is right exactly when it agrees at each position with what it says of the options. Automata decide that.

mod abstraction;
mod certificate;
mod equivalence;
mod finite;
mod hexadecimal;
mod lists;
mod measure;
mod model;
mod options;
mod quotient;
mod residues;
mod rising;
mod tally;
mod theory;
mod translate;
mod truth;
mod walnut;

pub(crate) use abstraction::{AbstractModel, Question};
pub(crate) use certificate::{
    Abstraction, Argument, Certificate, CertifiedGame, Induction, ItemArgument, OtherGame, Proof, WrittenLaw,
    WrittenMeasure,
};
pub(crate) use equivalence::{Equivalence, gives_zeros_of};
pub(crate) use finite::sides_of;
pub(crate) use hexadecimal::has_arithmetic_period;
pub(crate) use lists::{Ending, ItemGame, ListQuestion, longest_proved};
pub(crate) use measure::{Component, Measure};
pub(crate) use model::{Model, Theorems, has_position};
pub(crate) use options::Options;
pub(crate) use quotient::{Draft, ProvedQuotient, WrittenQuotient, period_of_row};
pub(crate) use rising::{has_no_error, rising_limit};
pub(crate) use tally::Tally;
pub(crate) use theory::{Theory, Verdict};
pub(crate) use translate::Amounts;

use crate::automata::Track;
use crate::base::{Cause, Error, Message};

/// The axes are the tracks from 0 on, and the value is the next. All others are numbered from here.
const FIRST_FREE_TRACK: Track = 32;
const MOST_AXES: usize = 16;

fn beyond_method(why: impl Into<Message>) -> Error {
    Error::new(Cause::Method, why)
}

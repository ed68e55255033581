//! Finding laws: guess from tables, test each guess, and take it to the prover. Also testing a user's own formula.
//! Exact values come through [`Values`], and only `proof` can make a law proved.

mod candidates;
mod check;
mod conclusion;
mod constants;
mod explanation;
mod findings;
mod fitting;
mod glimpse;
mod guess;
mod induction;
mod inverse;
mod knowledge;
mod lines;
pub(crate) mod lists;
mod mending;
mod natural;
mod origin;
mod outline;
mod pace;
mod points;
mod probe;
mod prover;
mod proving;
pub(crate) mod quotient;
mod report;
mod sample;
mod scope;
mod search;
mod second_try;
mod sifting;
mod stages;
mod stated;
mod subject;
mod values;
mod vetting;
mod wording;

pub(crate) use check::ShownOptions;
pub use check::{Check, Counterexample, Hypothesis};
pub(crate) use constants::Constants;
pub(crate) use findings::{Decided, Finding, Findings};
pub(crate) use guess::period::fitted as fitted_period;
pub(crate) use knowledge::Knowledge;
pub(crate) use natural::Natural;

pub(crate) use points::scattered_points;
pub(crate) use probe::{LongLine, Probe, probe};
pub use report::{Glimpse, Law, Laws};
pub(crate) use sample::Sample;
pub(crate) use search::{Effort, find_laws, find_proved_outcomes};
pub(crate) use stages::Stages;
pub(crate) use stated::Thesis;
pub(crate) use subject::{Point, Subject, arguments_at};
pub(crate) use values::{Look, PeriodSearch, ProvedPeriod, Values};

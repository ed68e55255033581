//! The integration tests: a module for each topic, in one binary so that they are linked once.
//!
//! Those that run the command need the feature `cli`. The others pass with `--no-default-features` too.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "some serve only the command's tests"))]

mod common;

mod boards;
#[cfg(feature = "cli")]
mod certificates;
mod checkpoints;
mod chinese;
#[cfg(feature = "cli")]
mod chinese_commands;
mod classics;
#[cfg(feature = "cli")]
mod commands;
mod cycles;
#[cfg(feature = "cli")]
mod explanations;
mod exports;
mod faces;
mod fixed_lists;
mod formulas_with_cases;
mod game_trait;
mod graph_files;
mod graphs;
mod hackenbush;
mod instant;
mod judges;
mod language;
mod laws;
mod layout;
mod lessons;
mod limits;
mod lines;
mod list_laws;
mod list_proofs;
mod list_tables;
#[cfg(feature = "cli")]
mod manual;
mod misere;
mod native;
mod parameter_proofs;
mod periods;
mod pictures;
mod play;
mod problems;
mod programs;
mod proofs;
mod protocol;
mod quotients;
mod reach;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod shell;
#[cfg(feature = "cli")]
mod stress;
mod subtraction;
#[cfg(feature = "cli")]
mod surveys;
mod take_and_break;
mod trust;
mod tuples;
mod wording;

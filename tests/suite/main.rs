//! The integration tests: a module for each topic, in one binary so that they are linked once.

mod common;

mod certificates;
mod checkpoints;
mod classics;
mod commands;
mod cycles;
mod explanations;
mod exports;
mod faces;
mod game_trait;
mod graph_files;
mod graphs;
mod hackenbush;
mod instant;
mod judges;
mod language;
mod laws;
mod limits;
mod lines;
mod manual;
mod misere;
mod native;
mod periods;
mod pictures;
mod play;
mod proofs;
mod protocol;
mod server;
mod stress;
mod subtraction;
mod surveys;
mod take_and_break;
mod trust;
mod tuples;

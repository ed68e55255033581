//! A solver for impartial games. Write the rules in a few lines, and get the Sprague-Grundy values,
//! the winner and the winning moves, each with what it rests on.
//!
//! ```
//! use sprague::{Nimber, Region, Rules, Solver, Winner};
//!
//! let rules = Rules::parse("game squares(n):\n    squares(n - k * k) for 1 <= k <= isqrt(n)")?;
//! let mut solver = Solver::new(rules);
//!
//! let answer = solver.solve("squares(29) + wythoff(3, 5) + 1e18 * nim(7)")?;
//! assert_eq!(answer.winner, Winner::First);
//! assert_eq!(answer.winning_moves.listed[0].to, "squares(20)");
//!
//! let table = solver.table(&Region::new("squares(n)").upto(1000))?;
//! assert_eq!(table.get(&[29]), Some(Nimber::from(5)));
//! # Ok::<(), sprague::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | load rules | [`Rules`] |
//! | solve a position, or tabulate a region | [`Solver`], [`Position`], [`Region`] |
//! | find, check, export and verify laws | [`Laws`], [`Domain`], [`Hypothesis`], [`Verification`] |
//! | find a misère quotient | [`Solver::quotient`] |
//! | draw a table | [`Plot`] |
//! | play move by move | [`Solver::options`], [`Solver::turn`], [`Solver::best_turn`] |
//! | play tokens or Hackenbush on a graph | [`Graph`] |
//! | ask one question of a family of games | [`Survey`] |
//! | read a proof, or the working of an answer | [`Topic`], [`Solver::working`], [`Block`], [`Tongue`] |
//! | answer a contest problem's input, write a program for it, or test one | [`Problem`], [`Judge`], [`Stress`] |
//! | answer the workbench's page | [`Workbench`] |
//! | solve a game written in Rust | [`Game`], [`Search`] |
//! | set limits, watch progress, cancel | [`Budget`] |
//!
//! Three cargo features are on by default. `jit` compiles rules to machine code, `threads` uses several cores, and
//! `cli` builds the command and turns on both. Without them the values are the same and take longer, so a limit is
//! met sooner.

mod answer;
mod automata;
mod base;
mod classics;
mod discover;
mod engine;
mod explain;
mod graph;
mod jit;
mod judge;
mod law;
mod proof;
mod protocol;
mod render;
mod rules;
mod shape;
mod solver;
mod survey;

pub use answer::{
    Answer, Axis, Classified, Count, Heap, Losing, Move, Options, Piece, Quotient, Summary, Table, Turn, WinningMoves,
};
pub use base::{
    Basis, Budget, Error, ErrorKind, Face, Instructions, Integer, Nimber, Progress, Result, Source, Tongue, Warning,
    Winner,
};
pub use classics::GameInfo;
pub use discover::{Check, Counterexample, Glimpse, Hypothesis, Law, Laws};
pub use engine::search::{Game, Moves, Search};
pub use explain::{Block, Topic};
pub use graph::Graph;
pub use judge::{Ending, Failure, Judge, Judgement, Problem, Reply, Stress, Submission};
pub use law::{AutomatonFormat, Language};
pub use protocol::Workbench;
pub use render::Plot;
pub use rules::{Argument, Position, Rules};
pub use solver::laws::Verification;
pub use solver::{Domain, Region, Solver};
pub use survey::{Census, Family, Ledger, Question, Survey};

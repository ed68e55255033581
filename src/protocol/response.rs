//! What the page is told. The names of the fields are those in the JSON, which released pages read.

use serde::Serialize;

use super::boards::Boards;
use crate::base::{Basis, Warning, Winner};
use crate::{Answer, Block, Check, Error, Glimpse, Law, Options, Quotient, Submission, Topic, Turn};

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Response {
    Table {
        /// The position that was tabulated.
        view: String,
        axes: Vec<Extent>,
        warnings: Vec<Warning>,
        /// `None` lies outside the game.
        cells: Vec<Option<Cell>>,
        /// Whether a larger one was asked for, which took too much work.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        partial: bool,
    },
    /// In place of a table, where an axis is a list.
    Lists {
        view: String,
        /// The axes.
        names: Vec<String>,
        warnings: Vec<Warning>,
        /// The first positions inside the game.
        listed: Vec<Listed>,
    },
    /// No game of the rules has a table, and `view` is null.
    NoTable {
        view: (),
    },
    Plot {
        /// In base 64.
        file: String,
    },
    Cell {
        symbol: Option<String>,
        answer: Answer,
        options: Vec<RatedTurn>,
        complete: bool,
        /// How many options were found, of which only some may be listed.
        count: usize,
        /// The cells that options lead to.
        marked: Vec<usize>,
        #[serde(skip_serializing_if = "Boards::is_empty")]
        boards: Boards,
    },
    Law {
        values: Option<Box<ExportedLaw>>,
        outcomes: Option<Box<ExportedLaw>>,
        searched: String,
        glimpse: Vec<Glimpse>,
        tried: Vec<String>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
    Proof {
        explanation: Option<String>,
    },
    Check {
        check: Box<Check>,
        /// If it was only tested, on which positions.
        searched: Option<String>,
    },
    Program {
        program: Submission,
    },
    Judge {
        output: String,
        basis: Basis,
    },
    Quotient {
        quotient: Box<Quotient>,
    },
    Solve {
        working: Vec<Block>,
        symbol: Option<String>,
        answer: Answer,
        #[serde(skip_serializing_if = "Boards::is_empty")]
        boards: Boards,
    },
    Options {
        options: Options,
        #[serde(skip_serializing_if = "Boards::is_empty")]
        boards: Boards,
    },
    Turn {
        /// Those after the turn.
        options: Options,
        turn: Turn,
        #[serde(skip_serializing_if = "Boards::is_empty")]
        boards: Boards,
    },
    Best {
        winner: Winner,
        basis: Basis,
        turn: Option<Turn>,
        /// Those after the turn.
        options: Option<Options>,
        #[serde(skip_serializing_if = "Boards::is_empty")]
        boards: Boards,
    },
    Explain {
        topics: Vec<Topic>,
        blocks: Vec<Block>,
    },
}

/// In place of any other response.
#[derive(Serialize)]
pub(super) struct Failure {
    #[serde(flatten)]
    pub error: Error,
    /// If not, something in the request is wrong.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_limit: bool,
}

#[derive(Serialize)]
pub(super) struct Extent {
    pub name: String,
    pub length: usize,
}

#[derive(Serialize)]
pub(super) struct Listed {
    /// Each axis, as the rule language writes it.
    pub at: Vec<String>,
    pub symbol: String,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Cell {
    Number(u64),
    /// What is no value, or too large for a number in JavaScript.
    Symbol(String),
}

/// A move, with the winner and the value of what it leaves.
#[derive(Serialize)]
pub(super) struct RatedTurn {
    pub turn: Turn,
    pub winner: Winner,
    pub symbol: Option<String>,
    /// Its index in the table, if it is there.
    pub cell: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct ExportedLaw {
    #[serde(flatten)]
    pub law: Law,
    pub code: Listings,
}

/// `None` where the law cannot be written in that language.
#[derive(Serialize)]
pub(super) struct Listings {
    #[serde(rename = "C++")]
    pub cpp: Option<String>,
    #[serde(rename = "Python")]
    pub python: Option<String>,
    #[serde(rename = "Rust")]
    pub rust: Option<String>,
}

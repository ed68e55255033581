//! What the page is told. The names of the fields are those in the JSON, which released pages read.

use serde::Serialize;

use crate::base::{Basis, Warning, Winner};
use crate::{Answer, Block, Glimpse, Law, Options, Topic, Turn};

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
    },
    Law {
        values: Option<Box<ExportedLaw>>,
        outcomes: Option<Box<ExportedLaw>>,
        searched: String,
        glimpse: Vec<Glimpse>,
        tried: Vec<String>,
    },
    Solve {
        working: Vec<Block>,
        symbol: Option<String>,
        answer: Answer,
    },
    Options {
        options: Options,
    },
    Turn {
        /// Those after the turn.
        options: Options,
        turn: Turn,
    },
    Best {
        winner: Winner,
        basis: Basis,
        turn: Option<Turn>,
        /// Those after the turn.
        options: Option<Options>,
    },
    Explain {
        topics: Vec<Topic>,
        blocks: Vec<Block>,
    },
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

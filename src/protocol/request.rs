//! What the page may ask.

use serde::Deserialize;

use crate::{Language, Position, Tongue};

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    pub question: Question,
    #[serde(default)]
    pub rules: String,
    /// With free variables, for the questions about a table or a law.
    #[serde(default)]
    pub position: String,
    #[serde(default)]
    pub misere: bool,
    #[serde(default)]
    pub lang: Tongue,
    /// These two say which positions a law, a claim or a problem speaks of.
    #[serde(default)]
    pub ranges: Vec<Range>,
    /// Blank for none.
    #[serde(default, rename = "where")]
    pub condition: String,
    /// In a game, the position that it began with.
    pub start: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "question", rename_all = "lowercase")]
pub(super) enum Question {
    /// As much of it as can be had. Without a position, it is that of the first game in the rules.
    Table {
        upto: u32,
        /// Whether it gets only a moment's work.
        #[serde(default, rename = "hasty")]
        is_hasty: bool,
        /// A position whose game is tabulated if the rules have none.
        #[serde(default)]
        near: String,
    },
    /// The table as a file to save.
    Plot(Picture),
    /// One cell of the table, with its options.
    Cell {
        at: Vec<u32>,
        /// The end of the table in which the options are marked.
        #[serde(default)]
        upto: u32,
    },
    /// The laws of values and of outcomes.
    Law,
    /// The proof of a law, as a tutorial would give it.
    Proof,
    /// The user's own formula.
    Check { claim: Claim },
    /// A whole program for a problem.
    Program { task: Task, language: Target },
    /// The answers to one input of a problem.
    Judge { task: Task, input: String },
    /// The misère quotient, of all heaps unless there is a last one.
    Quotient { upto: Option<u32> },
    /// The answer, with its working.
    Solve,
    /// The start of a game against the solver.
    Options,
    /// A move that the user has typed.
    Turn { text: String },
    /// The solver's move, which is also its hint.
    Best,
    /// The page of a topic.
    Explain { topic: String },
}

/// The ends are expressions, and either may be blank.
#[derive(Deserialize)]
pub(super) struct Range {
    pub axis: String,
    pub from: String,
    pub to: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Claim {
    Value(String),
    Loses(String),
}

/// The input of a problem, and the words of its output.
#[derive(Deserialize)]
pub(super) struct Task {
    pub layout: String,
    pub first: String,
    pub second: String,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Target {
    #[serde(rename = "C++")]
    Cpp,
    Python,
    Rust,
}

#[derive(Deserialize)]
pub(super) struct Picture {
    pub upto: u32,
    /// The length of a row, for a table of one axis.
    pub wrap: Option<usize>,
    /// Whether to show only who wins.
    pub outcomes: bool,
    /// If not, it is a PNG.
    pub svg: bool,
}

impl Request {
    pub fn played(&self, text: &str) -> Position {
        Position::played(text, self.misere)
    }
}

impl Target {
    pub fn language(self) -> Language {
        match self {
            Target::Cpp => Language::Cpp,
            Target::Python => Language::Python,
            Target::Rust => Language::Rust,
        }
    }
}

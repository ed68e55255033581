//! What the page may ask.

use serde::Deserialize;

use crate::{Position, Tongue};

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
}

#[derive(Deserialize)]
#[serde(tag = "question", rename_all = "lowercase")]
pub(super) enum Question {
    /// Without a position, it is that of the first game in the rules.
    Table { upto: u32 },
    /// The table as a file to save.
    Plot(Picture),
    /// One cell of the table, with its options.
    Cell { at: Vec<u32> },
    /// The laws of values and of outcomes.
    Law {
        #[serde(default)]
        ranges: Vec<Range>,
        /// Blank for none.
        #[serde(default, rename = "where")]
        condition: String,
    },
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

impl Question {
    pub fn is_for_a_table(&self) -> bool {
        matches!(self, Question::Table { .. } | Question::Plot(_))
    }
}

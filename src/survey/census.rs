//! What a survey came to.

use serde::{Deserialize, Serialize};

use crate::base::{Basis, Integer};

/// The totals stay a few lines long; the file names every open game.
const MOST_NAMED: usize = 20;

/// How many games of a [`Survey`](crate::Survey) have each status.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The games that have a line.
    pub games: usize,
    /// Those whose answer is proved.
    pub proved: usize,
    /// Those whose answer is exact, and rests on no theorem.
    pub computed: usize,
    /// Those with anything in their answer that is only conjectured.
    pub conjectured: usize,
    /// Those for which nothing was found, or a limit was met.
    pub open: usize,
    /// Those that are no valid position, or whose rule fails.
    pub errors: usize,
    /// The games whose line was in the file already.
    pub resumed: usize,
    /// The first 20 open games.
    pub first_open: Vec<String>,
    /// The first game with an error, and that error.
    pub first_error: Option<(String, String)>,
    /// The first game with the longest proved period, and that period.
    pub longest_period: Option<(String, Integer)>,
}

/// How a game came out. Survey files hold these names.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Proved,
    Computed,
    Conjectured,
    Open,
    Error,
}

impl Status {
    /// `None` is the basis where nothing was found.
    pub fn of(basis: Option<Basis>) -> Status {
        match basis {
            Some(Basis::Proved) => Status::Proved,
            Some(Basis::Computed) => Status::Computed,
            Some(Basis::Conjectured) => Status::Conjectured,
            None => Status::Open,
        }
    }
}

/// What is read back from a line.
#[derive(Deserialize)]
pub(super) struct Entry {
    pub game: String,
    pub status: Status,
    pub survey: String,
    pub format: u64,
    period: Option<String>,
    error: Option<String>,
    limit: Option<String>,
}

impl Entry {
    /// Whether the question ran to its end, without a limit or an error.
    pub fn is_answer(&self) -> bool {
        self.limit.is_none() && self.status != Status::Error
    }

    /// Whether a retry has nothing to improve.
    pub fn is_exact(&self) -> bool {
        matches!(self.status, Status::Proved | Status::Computed)
    }
}

impl Census {
    pub(super) fn add(&mut self, Entry { game, status, period, error, .. }: Entry) {
        self.games += 1;
        match status {
            Status::Proved => self.proved += 1,
            Status::Computed => self.computed += 1,
            Status::Conjectured => self.conjectured += 1,
            Status::Open => self.open += 1,
            Status::Error => self.errors += 1,
        }
        let period: Option<Integer> =
            period.filter(|_| status == Status::Proved).and_then(|period| period.parse().ok());
        if period.as_ref() > self.longest_period.as_ref().map(|(_, longest)| longest) {
            self.longest_period = period.map(|period| (game, period));
        } else if status == Status::Open && self.first_open.len() < MOST_NAMED {
            self.first_open.push(game);
        } else if self.first_error.is_none() {
            self.first_error = error.map(|error| (game, error));
        }
    }
}

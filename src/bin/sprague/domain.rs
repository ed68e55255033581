//! `--range` and `--where`, which say what positions a law, a claim or a problem speaks of.

use clap::Args;
use sprague::{Domain, Error, Position, Solver};

use crate::arguments::Subject;
use crate::words::GeneralText;

#[derive(Args)]
pub struct Restricted {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    restrictions: Restrictions,
}

#[derive(Args)]
pub struct Restrictions {
    /// Speak only of this range of an axis; play may leave it, and TO may be left out (repeatable)
    #[arg(long, value_name = "AXIS=FROM..TO")]
    range: Vec<String>,
    /// Speak only of the positions that meet this condition (repeatable)
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    conditions: Vec<String>,
}

/// The text of `--range AXIS=FROM..TO`.
pub struct RangeText<'a> {
    pub axis: &'a str,
    pub from: &'a str,
    pub to: &'a str,
}

impl RangeText<'_> {
    pub fn read(range: &str) -> sprague::Result<RangeText<'_>> {
        let Some((axis, ends)) = range.split_once(['=', '＝']) else {
            return Err(Error::input(GeneralText::RangeWithoutAxis { range: &range }));
        };
        let (from, to) = ends.split_once("..=").or(ends.split_once("..")).unwrap_or((ends, ends));
        Ok(RangeText { axis: axis.trim(), from, to })
    }
}

impl Restricted {
    pub fn position(&self) -> Position {
        self.subject.position()
    }

    pub fn domain(&self, solver: &Solver) -> sprague::Result<Domain> {
        self.restrictions.on(self.position(), solver)
    }
}

impl Restrictions {
    pub fn is_empty(&self) -> bool {
        self.range.is_empty() && self.conditions.is_empty()
    }

    pub fn on(&self, position: Position, solver: &Solver) -> sprague::Result<Domain> {
        let mut domain = Domain::new(position);
        for range in &self.range {
            let RangeText { axis, from, to } = RangeText::read(range)?;
            let is_open = |end: &str| end.trim().is_empty();
            let from = if is_open(from) && !is_open(to) { 0.into() } else { solver.number(from)? };
            domain =
                if is_open(to) { domain.range_from(axis, from) } else { domain.range(axis, from, solver.number(to)?) };
        }
        Ok(self.conditions.iter().fold(domain, |domain, condition| domain.such_that(condition)))
    }
}

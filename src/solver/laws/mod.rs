//! Laws: statements that give the values or the outcomes of all positions.

use serde::Serialize;

use super::Solver;
use super::region::Region;
use crate::base::{Basis, Cause, Error, Integer, Result};
use crate::table::Period;

/// What was found of a game's values and of its outcomes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Laws {
    /// A law that gives each value.
    pub values: Option<Law>,
    /// A law that says who wins.
    pub outcomes: Option<Law>,
    /// How far the search looked, in words.
    pub searched: String,
}

/// One law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Law {
    /// The kind of law, such as `period`.
    pub kind: String,
    /// The law, in words.
    pub statement: String,
    /// Whether it is proved or conjectured.
    pub basis: Basis,
    /// The proof, or the range on which it was checked, in words.
    pub reason: String,
    /// For values that are periodic on one axis: the least period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<Integer>,
    /// The least n from which g(n + period) = g(n) + saltus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<Integer>,
    /// What each period adds to the values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saltus: Option<Integer>,
}

impl Solver {
    /// Looks for a period of a game on one heap, for a few seconds or for as long as a timeout that was set allows.
    pub fn law(&mut self, position: impl Into<crate::Position>) -> Result<Laws> {
        let region = Region::new(position).upto(1);
        self.ask(|evaluator, budget| {
            let grid = region.resolve(&evaluator.rules, budget)?;
            let not_one_heap = || Error::new(Cause::Method, "periods are found only for one game on one heap");
            let (slice, _) = evaluator
                .slice_of(&grid, budget)?
                .filter(|(slice, _)| slice.axes().count() == 1)
                .ok_or_else(not_one_heap)?;
            let laws = evaluator.with_table(&slice, budget, |table, context| {
                table.extend_patiently(context)?;
                let sequence = table.sequence();
                let law = sequence.and_then(|sequence| Some((sequence.period?, sequence.proof()?))).map(
                    |(Period { start, length, .. }, reason)| Law {
                        kind: "period".to_owned(),
                        statement: format!("g(n + {length}) = g(n) for n >= {start}"),
                        basis: Basis::Proved,
                        reason,
                        period: Some(length.into()),
                        preperiod: Some(start.into()),
                        saltus: Some(Integer::ZERO),
                    },
                );
                Ok(Laws {
                    values: law,
                    outcomes: None,
                    searched: format!("{} heaps", sequence.map_or(0, |sequence| sequence.len())),
                })
            })?;
            laws.ok_or_else(not_one_heap)
        })
    }
}

//! What the search for laws needs of exact evaluation.

use std::ops::Range;

use super::Subject;
use crate::base::{Budget, Integer, Message, Result};
use crate::law::{About, Period};
use crate::proof::Argument;
use crate::rules::Parts;

/// Exact values. None of them may come from a law.
pub(crate) trait Values {
    /// The subject's cells with each axis in a range that is not empty, in row-major order.
    fn block(&mut self, subject: &Subject, ranges: &[Range<usize>], budget: &Budget) -> Result<Vec<u32>>;

    /// Those with each axis from its least value to below `side`.
    fn cube(&mut self, subject: &Subject, side: usize, budget: &Budget) -> Result<Vec<u32>> {
        self.block(subject, &subject.from.iter().map(|&from| from..side).collect::<Vec<_>>(), budget)
    }

    /// The value of one of the subject's positions, or of an option, in the subject's way of play.
    fn value(&mut self, subject: &Subject, parts: &Parts, budget: &Budget) -> Result<Integer>;

    /// Whether a theorem could prove a period of the subject from a long enough table.
    fn may_have_period(&mut self, subject: &Subject, budget: &Budget) -> Result<bool>;

    /// Extends that table until it proves a period, or the budget runs out.
    fn period(&mut self, subject: &Subject, look: Look, budget: &Budget) -> Result<PeriodSearch>;
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    Brief,
    /// The same, where a period of the outcomes would do.
    AtOutcomes,
    /// The one table that is worth a checkpoint.
    Long,
}

#[derive(Default)]
pub(crate) struct PeriodSearch {
    pub proved: Option<ProvedPeriod>,
    /// How many heaps are computed.
    pub heaps: usize,
}

pub(crate) struct ProvedPeriod {
    /// In misère play, it may be of the outcomes alone.
    pub about: About,
    pub period: Period,
    pub proof: Message,
    pub argument: Argument,
}

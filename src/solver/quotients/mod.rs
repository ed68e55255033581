//! Misère quotients in the solver: the question about one, and those that other answers rest on.

mod book;
mod heaps;
mod report;
mod subject;

pub(super) use self::book::{Quotients, Wanted};
pub(super) use self::heaps::{heap_game, misere_period, verified_period};
pub(super) use self::report::verified;

use self::subject::{Reached, Subject};
use super::Solver;
use crate::answer::Quotient;
use crate::base::message::{LawText, QuotientText};
use crate::base::{Error, Integer, Result, Setting};
use crate::discover::quotient::Growth;
use crate::proof::ProvedQuotient;
use crate::rules::{Position, Writer, abridged};

/// The check of a large quotient takes about as long as the search for it.
const PERCENT_TO_SEARCH: u64 = 50;
/// The check and the presentation get this much, and a multiple of what the search took.
const STEPS_TO_FINISH: u64 = 400_000_000;
/// A level that was given up with fewer elements says nothing of an infinite quotient.
const LEAST_TELLING_ORDER: usize = 500;

impl Solver {
    /// The misère quotient of all that play reaches from a position, or from each value of its one free variable up to
    /// `last`. A quotient may be infinite, so the search does a few seconds' worth of work at most, or as much as a timeout
    /// that was set stands for. With a free variable it then gives the last partial quotient, and its
    /// [`limit`](Quotient::limit).
    ///
    /// ```
    /// let kayles = sprague::Solver::default().quotient("kayles(n)", None)?;
    /// assert_eq!((kayles.order, kayles.period), (40.into(), Some(12.into())));
    /// assert_eq!(kayles.relations[..2], ["a^2 = 1", "b^3 = b"]);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn quotient(&mut self, position: impl Into<Position>, last: Option<Integer>) -> Result<Quotient> {
        let position = position.into().misere();
        if last.as_ref().is_some_and(Integer::is_negative) {
            return Err(Error::invalid(LawText::NegativeRange));
        }
        self.ask(|evaluator, budget| {
            let subject = Subject::new(&evaluator.rules, &position, budget)?;
            if last.is_some() && subject.axis().is_none() {
                return Err(Error::invalid(QuotientText::UptoNeedsAxis { upto: Setting::Upto }));
            }
            let end = last.as_ref().map_or(usize::MAX, |last| (last + 1).clamped(usize::MAX));
            let (mut growth, mut reached) = (Growth::new(subject.closure(budget), 1, budget), Reached::default());
            let limit = match subject.grow(&mut growth, end, &mut reached, &budget.patient().share(PERCENT_TO_SEARCH)) {
                Ok(()) => None,
                Err(error) if error.is_out_of_reach() && !error.is_in_rule() => {
                    Some(stopped(error, &growth, subject.query.writer(subject.rules)))
                }
                Err(error) => return Err(error),
            };
            if !reached.has_position {
                return Err(limit.unwrap_or_else(|| match last {
                    Some(_) => Error::invalid(LawText::AllHeapsOutside { heaps: end }),
                    None => Error::invalid(LawText::NoPosition { position: abridged(subject.text.clone()) }),
                }));
            }
            let finishing = budget.to_finish(STEPS_TO_FINISH + 4 * budget.steps_spent());
            let (closure, draft) = growth.into_draft(reached.atoms, &finishing)?;
            let proved = ProvedQuotient::new(closure, draft, &finishing)?;
            log::info!("the search took {} steps, and the check {}", budget.steps_spent(), finishing.steps_spent());
            report::written(&subject, &proved, reached.end, limit, &finishing)
        })
    }
}

/// Says where a quotient met a limit.
fn stopped(error: Error, growth: &Growth, writer: Writer) -> Error {
    let position = match growth.covered() {
        atom if atom < growth.closure.len() => growth.closure.brief(atom, writer),
        _ => return error.meaning(QuotientText::NoFurther),
    };
    error.meaning(match growth.least_order() {
        least @ LEAST_TELLING_ORDER.. => QuotientText::StoppedGrowing { position, least },
        _ if growth.bound() > 1 => QuotientText::StoppedWithValues { position },
        _ => QuotientText::StoppedAt { position },
    })
}

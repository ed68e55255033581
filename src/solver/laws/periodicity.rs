//! What a fixed number of heaps shows of a period.

use serde::Serialize;

use super::exact::{heap_slice, with_exact_values};
use crate::base::message::LawText;
use crate::base::{Basis, Error, Integer, Message, Result};
use crate::discover::{Stages, fitted_period};
use crate::engine::table::PeriodProof;
use crate::law::Cycle;
use crate::rules::Position;
use crate::solver::Solver;

#[derive(Default, Serialize)]
pub(crate) struct Periodicity {
    /// `None` if no period shows.
    #[serde(skip)]
    pub basis: Option<Basis>,
    period: Option<Integer>,
    preperiod: Option<Integer>,
    saltus: Option<Integer>,
    /// Of all values if the period is proved, and otherwise of the table.
    max: Option<Integer>,
    reason: String,
}

impl Periodicity {
    fn with(self, basis: Basis, cycle: Cycle, saltus: Option<u32>, reason: impl Into<Message>) -> Periodicity {
        Periodicity {
            basis: Some(basis),
            period: Some(cycle.length.into()),
            preperiod: Some(cycle.start.into()),
            saltus: saltus.map(Integer::from),
            reason: reason.into().in_english(),
            ..self
        }
    }
}

impl Solver {
    pub(crate) fn periodicity(&mut self, position: &Position, last: &Integer) -> Result<Periodicity> {
        let heaps = last.clamped(usize::MAX - 2) + 1;
        self.ask_about(position, |evaluator, budget| {
            let subject = super::subject(&evaluator.rules, position, budget)?;
            if subject.axes.len() != 1 {
                return Err(Error::invalid(LawText::PeriodNeedsOneAxis));
            }
            let mut proved = None;
            if let Some(slice) = heap_slice(&subject, budget)? {
                proved =
                    evaluator.with_table(&slice, budget, |table, context| table.period_from(heaps, context))?.flatten();
            }
            let mut stages = Stages::new(subject, budget);
            let side = proved.as_ref().map_or(heaps, |proof| proof.period.start + proof.period.length);
            with_exact_values(evaluator, |values| stages.grow_to(side, values, budget))?;
            let Some(max) = stages.values.inside().map(|(_, value)| value).max() else {
                return Err(Error::invalid(LawText::AllHeapsOutside { heaps }));
            };
            let reason = Message::from(LawText::NoPeriodShows { heaps }).in_english();
            let open = Periodicity { max: Some(max.into()), reason, ..Periodicity::default() };
            if let Some(PeriodProof { period, reason }) = proved {
                return Ok(open.with(
                    Basis::Proved,
                    Cycle { start: period.start, length: period.length },
                    Some(0),
                    reason,
                ));
            }
            Ok(match fitted_period(&stages.values, budget)?.and_then(|period| period.on_one_axis()) {
                Some((cycle, saltus)) => open.with(Basis::Conjectured, cycle, saltus, LawText::FitsHeaps { heaps }),
                None => open,
            })
        })
    }
}

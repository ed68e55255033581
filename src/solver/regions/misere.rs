//! Counting in misère play, by the quotient of a take-and-break game on one heap.

use std::sync::Arc;

use super::Grid;
use super::tally::{Formulas, Subtotal};
use super::tuples::{reduced, require_room_for_power};
use crate::base::message::QuotientText;
use crate::base::{Budget, Cause, Error, Integer, Meter, Result, unless_out_of_reach};
use crate::engine::misere::{Element, IDENTITY, Monoid};
use crate::law::About;
use crate::proof::{Draft, ProvedQuotient};
use crate::rules::Interpreter;
use crate::solver::evaluator::Evaluator;
use crate::solver::progression::{Progression, cut_by_period};
use crate::solver::quotients::Wanted;

/// Smaller heaps are searched in a moment, and no search reaches those from the second size on.
const LEAST_WORTH_A_QUOTIENT: usize = 48;
const LEAST_PAST_SEARCH: usize = 1 << 22;

/// The heaps of a region, in their quotient.
pub(super) struct Heaps<'g> {
    grid: &'g Grid,
    pub quotient: Arc<ProvedQuotient>,
}

impl<'g> Heaps<'g> {
    /// `None` also in normal play, and where a search may do better.
    pub fn if_worthwhile(
        evaluator: &mut Evaluator,
        grid: &'g Grid,
        about: About,
        budget: &Budget,
    ) -> Result<Option<Heaps<'g>>> {
        match grid.axes.first().filter(|_| grid.query.is_misere).map_or(0, |axis| axis.to.clamped(usize::MAX)) {
            ..LEAST_WORTH_A_QUOTIENT => Ok(None),
            LEAST_PAST_SEARCH.. => Heaps::of(evaluator, grid, about, budget),
            _ => Ok(unless_out_of_reach(Heaps::of(evaluator, grid, about, budget))?.flatten()),
        }
    }

    /// `None` unless the region is of such a game.
    fn of(evaluator: &mut Evaluator, grid: &'g Grid, about: About, budget: &Budget) -> Result<Option<Heaps<'g>>> {
        let slice = if grid.has_lists() { None } else { evaluator.heap_game_without_theorem(&grid.query, budget)? };
        let Some(slice) = slice else { return Ok(None) };
        let end = (&grid.axes[0].to + 1).max(Integer::ONE).clamped(usize::MAX);
        let bound = if about == About::Values { Draft::ALL_VALUES } else { 1 };
        let quotient =
            evaluator.quotient(&Wanted { bound, ..Wanted::heaps(slice, end) }, &budget.patient().share(50))?;
        evaluator.cite_quotient(&quotient);
        Ok(Some(Heaps { grid, quotient }))
    }

    /// Visits progressions that cover the heaps inside the game, each with its element.
    pub fn each(&self, visit: &mut dyn FnMut(Progression, Element) -> Result<()>) -> Result<()> {
        let axis = &self.grid.axes[0];
        let from = axis.from.clone().max(self.quotient.closure.rows[0].code.least_heap.into());
        let (start, period) = self.quotient.periods[0].map_or((&axis.to + 1, 1), |own| (own.start.into(), own.length));
        cut_by_period(&from..=&axis.to, &start, period, &mut |heaps| match self.quotient.of_heap(0, &heaps.first) {
            Some(element) => visit(heaps, element),
            None => Ok(()),
        })
    }
}

/// The numbers of lost and of won sums of so many heaps in order.
pub(super) fn count_tuples(
    evaluator: &mut Evaluator,
    (grid, formulas): (&Grid, Formulas),
    parts: &Integer,
    modulus: Option<&Integer>,
    budget: &Budget,
) -> Result<[Integer; 2]> {
    let heaps = Heaps::of(evaluator, grid, About::Outcomes, budget)?;
    let heaps = heaps.ok_or_else(|| Error::new(Cause::Method, QuotientText::TuplesNeedHeapGame))?;
    let (monoid, mut interpreter) = (&heaps.quotient.monoid, Interpreter::new(&evaluator.rules, budget));
    let mut singles: Vec<Subtotal> = monoid.elements().map(|_| Subtotal::default()).collect();
    heaps.each(&mut |own, element| singles[usize::from(element)].add_progression(own, formulas, &mut interpreter))?;
    let singles: Vec<Integer> = singles.into_iter().map(|own| own.count).collect();
    if modulus.is_none() {
        require_room_for_power(&singles.iter().fold(Integer::ZERO, |all, own| all + own), parts, budget)?;
    }
    let mut counts: Vec<Integer> = monoid.elements().map(|element| u32::from(element == IDENTITY).into()).collect();
    let meter = &mut Meter::new(budget);
    for bit in (0..parts.bit_length()).rev() {
        counts = of_pairs(monoid, [&counts, &counts], modulus, meter)?;
        if parts.bit(bit) {
            counts = of_pairs(monoid, [&counts, &singles], modulus, meter)?;
        }
    }
    Ok([true, false].map(|is_lost| {
        let alike = monoid.elements().zip(&counts).filter(|(element, _)| monoid.is_lost(*element) == is_lost);
        reduced(alike.fold(Integer::ZERO, |all, (_, own)| all + own), modulus)
    }))
}

/// From how many sums of two kinds have each element, how many pairs of them do.
fn of_pairs(
    monoid: &Monoid,
    [first, second]: [&[Integer]; 2],
    modulus: Option<&Integer>,
    meter: &mut Meter,
) -> Result<Vec<Integer>> {
    let mut pairs = vec![Integer::ZERO; monoid.order()];
    for (element, count) in monoid.elements().zip(first).filter(|(_, count)| !count.is_zero()) {
        meter.tick(monoid.order() * (2 + count.heap_bytes()))?;
        for (&product, other) in monoid.row(element).iter().zip(second) {
            let product = usize::from(product);
            pairs[product] = reduced(&pairs[product] + count * other, modulus);
        }
    }
    Ok(pairs)
}

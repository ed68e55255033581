//! Values that repeat along each axis, perhaps with a gain in each period that may differ between residues.

use super::statement::listed;
use super::{About, Claim, Closed, Code, Kind, Naming, Pattern, Statement, in_language};
use crate::base::message::LawText;
use crate::base::{Budget, Integer, Joint, Message, OUTSIDE, Result, shorten_repeating};
use crate::rules::program::{Comparison, Expr, Operator};
use crate::rules::{Interpreter, Value};

/// Automata take too long over a formula with more cases.
const MOST_CLAIMED_CELLS: usize = 1024;
const MOST_WRITTEN_CELLS: usize = 4096;
/// With a case for each of more values, a list of the first ones is shorter.
const MOST_EXCEPTIONAL_VALUES: usize = 12;
/// A larger formula is not printed, and neither is a longer one for values, whose period says more.
const LARGEST_STATED_SIZE: usize = 200;
const LONGEST_STATED_FORMULA: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cycle {
    pub start: usize,
    pub length: usize,
}

#[derive(Clone)]
pub(crate) struct Period {
    about: About,
    cycles: Vec<Cycle>,
    /// The cells up to the end of the first period of each axis, in row-major order. Only those before the period of
    /// a single axis may be `OUTSIDE`.
    cells: Vec<u32>,
    /// For each axis, what a period adds to each of those cells. Empty if it adds nothing to any.
    gains: Vec<Vec<u32>>,
}

impl Period {
    /// A cell that repeats gets a value even if it lies outside the game, since its later copies may not. So there is
    /// one function, and a proof reads the same one that is stated.
    pub fn new(about: About, cycles: Vec<Cycle>, mut cells: Vec<u32>, mut gains: Vec<Vec<u32>>) -> Period {
        let first_repeating = if let [cycle] = cycles[..] { cycle.start } else { 0 };
        let (holes, others): (Vec<usize>, Vec<usize>) =
            (first_repeating..cells.len()).partition(|&cell| cells[cell] == OUTSIDE);
        holes.iter().for_each(|&hole| cells[hole] = 0);
        if let ([gains], Some(&first)) = (&mut gains[..], others.first())
            && !gains.is_empty()
            && others.iter().all(|&cell| gains[cell] == gains[first])
        {
            holes.iter().for_each(|&hole| gains[hole] = gains[first]);
        }
        Period { about, cycles, cells, gains }
    }

    /// Values on one axis whose last `length` repeat for ever, each time greater by `saltus`.
    pub fn of_values(values: Vec<u32>, length: usize, saltus: u32) -> Period {
        let cycle = Cycle { start: values.len() - length, length };
        let gain = |at: usize| if at < cycle.start { 0 } else { saltus };
        let gains = vec![if saltus == 0 { Vec::new() } else { (0..values.len()).map(gain).collect() }];
        Period::new(About::Values, vec![cycle], values, gains)
    }

    /// The cycle of a single axis, and its saltus if all residues have the same.
    pub fn on_one_axis(&self) -> Option<(Cycle, Option<u32>)> {
        let [cycle] = self.cycles[..] else { return None };
        let mut gains = (cycle.start..cycle.end()).map(|at| self.gain(0, at));
        let first = gains.next().unwrap_or(0);
        Some((cycle, gains.all(|gain| gain == first).then_some(first)))
    }

    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    fn gain(&self, axis: usize, cell: usize) -> u32 {
        self.gains[axis].get(cell).copied().unwrap_or(0)
    }

    /// Where values on one axis are 0, with the least period and start. It needs a proof of its own.
    pub fn outcomes(&self) -> Option<Period> {
        let (Cycle { start, length }, _) = self.on_one_axis()?;
        let outcome = |value: u32| if value == OUTSIDE { OUTSIDE } else { u32::from(value == 0) };
        let later = (start..start + length).map(|at| outcome(self.cells[at].saturating_add(self.gain(0, at))));
        let mut cells: Vec<u32> = self.cells.iter().map(|&value| outcome(value)).chain(later).collect();
        let start = shorten_repeating(&mut cells, start + length);
        let length = cells.len() - start;
        Some(Period { about: About::Outcomes, cycles: vec![Cycle { start, length }], cells, gains: vec![Vec::new()] })
    }

    /// The entry of `cells` at an index, as an expression.
    fn entry(&self, index: Expr, cells: &[i64]) -> Expr {
        let lost: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] == 1).collect();
        match (self.about, &lost[..]) {
            (About::Values, _) if cells.iter().all(|&cell| cell == cells[0]) => Expr::literal(cells[0]),
            (About::Values, _) if cells.iter().copied().eq(0..cells.len() as i64) => index,
            (About::Values, _) => index.picking(cells.iter().copied()),
            (_, _) if lost.is_empty() || lost.len() == cells.len() => Expr::truth(!lost.is_empty()),
            (_, &[only]) => index.equals(only),
            _ => index.among(lost),
        }
    }

    /// The formula has some number for an early cell outside the game, and nothing reads it.
    fn value(&self, cell: usize) -> i64 {
        if self.cells[cell] == OUTSIDE { 0 } else { self.cells[cell].into() }
    }

    /// In terms of the residue and the quotient of the axis itself, as a person would write it.
    fn on_residues(&self, axis: Expr, Cycle { start, length }: Cycle) -> Expr {
        let cells = (0..length).map(|residue| start + (residue + length - start % length) % length);
        let gains: Vec<i64> = cells.clone().map(|cell| self.gain(0, cell).into()).collect();
        let at_zero = |(cell, gain): (usize, &i64)| self.value(cell) - gain * (cell / length) as i64;
        let residue = axis.clone().by(Operator::Remainder, length);
        let mut repeating = self.entry(residue.clone(), &cells.zip(&gains).map(at_zero).collect::<Vec<_>>());
        if !self.gains[0].is_empty() {
            let rounds = axis.clone().by(Operator::Divide, length);
            repeating = self.entry(residue, &gains).with(Operator::Multiply, rounds).with(Operator::Add, repeating);
        }
        if self.cells[..start].iter().all(|&cell| cell == OUTSIDE) {
            return repeating;
        }
        let early = self.entry(axis.clone(), &(0..start).map(|cell| self.value(cell)).collect::<Vec<_>>());
        let is_early = if start == 1 { axis.equals(0) } else { axis.compared(Comparison::Less, Expr::literal(start)) };
        match (early.constant(), repeating.constant()) {
            (None, Some(Value::Bool(false))) => early,
            _ => is_early.choosing(early, repeating),
        }
    }

    /// The same function of `axes`, in the rule language.
    pub fn expression(&self, axes: &[Expr]) -> Expr {
        if let ([axis], [cycle]) = (axes, &self.cycles[..]) {
            return self.on_residues(axis.clone(), *cycle);
        }
        let past = |axis: &Expr, cycle: &Cycle| axis.clone().by(Operator::Subtract, cycle.start);
        let index = axes.iter().zip(&self.cycles).fold(Expr::literal(0), |index, (axis, cycle)| {
            let folded = past(axis, cycle).by(Operator::Remainder, cycle.length).by(Operator::Add, cycle.start);
            let is_early = axis.clone().compared(Comparison::Less, Expr::literal(cycle.start));
            let own = match (cycle.start, cycle.length) {
                (0, 1) => Expr::literal(0),
                (start, 1) => axis.clone().by(Operator::Min, start),
                (0, _) => folded,
                _ => is_early.choosing(axis.clone(), folded),
            };
            if index.small() == Some(0) {
                own
            } else {
                index.by(Operator::Multiply, cycle.end()).with(Operator::Add, own)
            }
        });
        let first = self.entry(index.clone(), &(0..self.cells.len()).map(|cell| self.value(cell)).collect::<Vec<_>>());
        let gaining = axes.iter().zip(&self.cycles).zip(&self.gains).filter(|(_, gains)| !gains.is_empty());
        gaining.fold(first, |sum, ((axis, cycle), gains)| {
            let gain = self.entry(index.clone(), &gains.iter().map(|&gain| gain.into()).collect::<Vec<_>>());
            sum.with(Operator::Add, gain.with(Operator::Multiply, past(axis, cycle).by(Operator::Divide, cycle.length)))
        })
    }

    /// `None` if it would be too long to be of use as text.
    pub fn formula(&self) -> Option<Expr> {
        (self.cells.len() <= MOST_WRITTEN_CELLS).then(|| self.closed().expression().clone())
    }

    /// On one axis, the repeating part after the heaps at which it is wrong, grouped by what those give.
    pub fn with_exceptions(&self) -> Option<Expr> {
        let ([cycle], [gains]) = (&self.cycles[..], &self.gains[..]) else { return None };
        let heap = Expr::local(0);
        let (early, later) = self.cells.split_at(cycle.start);
        let repeating = Period { cells: [&vec![OUTSIDE; cycle.start], later].concat(), ..self.clone() };
        let mut exceptions = std::collections::BTreeMap::<u32, Vec<usize>>::new();
        for (at, &value) in early.iter().enumerate().filter(|&(_, &value)| value != OUTSIDE) {
            let rounds = (cycle.start - at).div_ceil(cycle.length);
            let copy = at + rounds * cycle.length;
            let gained = gains.get(copy).map_or(0, |&gain| i64::from(gain) * rounds as i64);
            if i64::from(value) != self.value(copy) - gained {
                exceptions.entry(value).or_default().push(at);
            }
        }
        let given =
            |value: u32| if self.about == About::Values { Expr::literal(value) } else { Expr::truth(value == 1) };
        let case = |rest: Expr, (value, heaps): (u32, Vec<usize>)| match (self.about, value) {
            (About::Outcomes, 0) => heap.clone().among(heaps).negated().and(rest),
            _ => heap.clone().among(heaps).choosing(given(value), rest),
        };
        (self.cells.len() <= MOST_CLAIMED_CELLS && exceptions.len() <= MOST_EXCEPTIONAL_VALUES)
            .then(|| exceptions.into_iter().fold(repeating.on_residues(heap.clone(), *cycle), case))
    }

    fn closed(&self) -> Closed {
        Closed::new(self.expression(&(0..self.cycles.len()).map(Expr::local).collect::<Vec<_>>()))
    }

    fn repetition(&self, axis: usize, naming: Naming) -> Message {
        let (Cycle { start, length }, name) = (self.cycles[axis], naming.axes[axis].clone());
        let mut shifted = naming.axes.to_vec();
        shifted[axis] = format!("{name} + {length}");
        let (left, right) = (format!("g({})", shifted.join(", ")), naming.call());
        let repeats = match self.on_one_axis() {
            _ if self.about == About::Outcomes => LawText::OutcomeRepeats { length, axis: name.clone() },
            _ if self.gains[axis].is_empty() => LawText::Equation { left, right },
            Some((_, Some(saltus))) => LawText::Equation { left, right: format!("{right} + {saltus}") },
            _ => LawText::GainsByResidue { left, right },
        };
        if start == 0 { repeats } else { LawText::From { law: repeats.into(), axis: name, start } }.into()
    }
}

impl Cycle {
    pub fn end(&self) -> usize {
        self.start + self.length
    }

    /// The first number that stands at the same place in the cycle.
    pub fn folded(&self, number: usize) -> usize {
        if number < self.start { number } else { self.start + (number - self.start) % self.length }
    }
}

impl Pattern for Period {
    fn kind(&self) -> Kind {
        Kind::Period
    }

    fn size(&self) -> usize {
        if self.cells.len() > MOST_CLAIMED_CELLS {
            return self.cells.iter().filter(|&&cell| self.about == About::Values || cell == 1).count()
                + self.cells.len().ilog2() as usize;
        }
        // On one axis the period says it all, and the cases of the formula need not be counted.
        let brief = self.on_one_axis().filter(|(_, saltus)| saltus.is_some()).map(|_| self.cells.len() + 4);
        brief.unwrap_or(usize::MAX).min(self.closed().size())
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        interpreter.meter.tick(4 * point.len()).ok()?;
        let place = |(at, cycle): (&Integer, &Cycle)| match at - cycle.start as i64 {
            past if past.is_negative() => (at.clamped(cycle.start), Integer::ZERO),
            past => {
                let (rounds, rest) = past.div_rem_floor(&cycle.length.into());
                (cycle.start + rest.clamped(cycle.length), rounds)
            }
        };
        let places = || point.iter().zip(&self.cycles).map(place);
        let cell = places().zip(&self.cycles).fold(0, |cell, ((at, _), cycle)| cell * cycle.end() + at);
        let first = Integer::from(Some(self.cells[cell]).filter(|&value| value != OUTSIDE)?);
        Some(
            places()
                .enumerate()
                .fold(first, |sum, (axis, (_, rounds))| sum + rounds * i64::from(self.gain(axis, cell))),
        )
    }

    fn statement(&self, naming: Naming) -> Statement {
        let repeats = (0..self.cycles.len()).map(|axis| self.repetition(axis, naming));
        let repeats = Statement::new(Message::joined(repeats, Joint::Semicolon));
        let is_short = self.size() < LARGEST_STATED_SIZE;
        let formula = is_short.then(|| in_language(self.closed().expression(), naming.axes)).flatten();
        match (self.about, formula, self.on_one_axis()) {
            (About::Outcomes, Some(formula), _) => Statement::new(naming.stating(formula)),
            (About::Values, Some(formula), _) if formula.len() < LONGEST_STATED_FORMULA => {
                repeats.and(naming.stating(formula))
            }
            (About::Values, _, Some((cycle, _))) => {
                let values = listed((cycle.start..cycle.end()).map(|cell| self.value(cell)));
                repeats.and(LawText::ValuesFrom { start: cycle.start, values })
            }
            _ => repeats,
        }
    }

    fn claim(&self, budget: &Budget) -> Result<Option<Claim>> {
        if self.cells.len() > MOST_CLAIMED_CELLS { Ok(None) } else { self.closed().claim(budget) }
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        self.closed().write(code)
    }

    fn as_period(&self) -> Option<&Period> {
        Some(self)
    }
}

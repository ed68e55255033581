//! Values that repeat along each axis, perhaps with a gain in each period that may differ between residues.

use super::{About, Claim, Closed, Code, Naming, Pattern, Sample, Shared, in_language, listed, shared};
use crate::base::{Budget, Integer, OUTSIDE, Result};
use crate::rules::program::{Comparison, Expr, Operator};
use crate::rules::{Interpreter, Value};

/// A period must be seen this many times.
const LEAST_REPEATS: usize = 4;
/// Long runs make every length look like a period for a while, so the search has a limit for each cell.
const STEPS_PER_CELL: usize = 64;
const MOST_CLAIMED_CELLS: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cycle {
    pub start: usize,
    pub length: usize,
}

#[derive(Clone)]
pub(crate) struct Period {
    about: About,
    cycles: Vec<Cycle>,
    /// The cells up to the end of the first period of each axis, in row-major order.
    cells: Vec<u32>,
    /// For each axis, what a period adds to each of those cells. Empty if it adds nothing to any.
    gains: Vec<Vec<u32>>,
}

pub(super) fn guess(sample: &Sample, _: &Budget) -> Result<Vec<Shared>> {
    Ok(Period::fitted(sample).map(shared).into_iter().collect())
}

/// The least length whose second differences along an axis vanish in the far half of the table.
fn cycle_along(sample: &Sample, axis: usize) -> Option<Cycle> {
    let (side, stride) = (sample.side, sample.stride(axis));
    let lines = sample.indices(&(0..sample.axes).map(|own| if own == axis { 1 } else { side }).collect::<Vec<_>>());
    let mut steps = STEPS_PER_CELL * sample.cells.len();
    for length in 1..=side / LEAST_REPEATS {
        let mut is_steady = |at: usize| {
            lines.iter().rev().all(|line| {
                steps = steps.saturating_sub(1);
                let [a, b, c] = [0, 1, 2].map(|round| i64::from(sample.cells[line + (at + round * length) * stride]));
                b - a == c - b && (b == a || b > a && sample.about == About::Values)
            })
        };
        let start = (0..side - 2 * length).rfind(|&at| !is_steady(at)).map_or(0, |at| at + 1);
        if start <= side / 2 && start + LEAST_REPEATS * length <= side {
            return Some(Cycle { start, length });
        }
        if steps == 0 {
            break;
        }
    }
    None
}

impl Period {
    pub fn fitted(sample: &Sample) -> Option<Period> {
        let cycles: Vec<Cycle> = (0..sample.axes).map(|axis| cycle_along(sample, axis)).collect::<Option<_>>()?;
        let indices = sample.indices(&cycles.iter().map(Cycle::end).collect::<Vec<_>>());
        let gains = |(axis, cycle): (usize, &Cycle)| {
            let gain = |&index: &usize| match index / sample.stride(axis) % sample.side >= cycle.start {
                true => sample.cells[index + cycle.length * sample.stride(axis)] - sample.cells[index],
                false => 0,
            };
            Some(indices.iter().map(gain).collect::<Vec<_>>()).filter(|gains| gains.iter().any(|&gain| gain > 0))
        };
        let gains = cycles.iter().enumerate().map(gains).map(Option::unwrap_or_default).collect();
        let cells = indices.iter().map(|&index| sample.cells[index]).collect();
        Some(Period { about: sample.about, cycles, cells, gains })
    }

    /// Values on one axis whose last `length` repeat for ever, each time greater by `saltus`.
    pub fn of_values(values: Vec<u32>, length: usize, saltus: u32) -> Period {
        let cycle = Cycle { start: values.len() - length, length };
        let gain = |at: usize| if at < cycle.start { 0 } else { saltus };
        let gains = vec![if saltus == 0 { Vec::new() } else { (0..values.len()).map(gain).collect() }];
        Period { about: About::Values, cycles: vec![cycle], cells: values, gains }
    }

    /// The cycle of a single axis, and its saltus if all residues have the same.
    pub fn on_one_axis(&self) -> Option<(Cycle, Option<u32>)> {
        let [cycle] = self.cycles[..] else { return None };
        let mut gains = (cycle.start..cycle.end()).filter(|&at| self.cells[at] != OUTSIDE).map(|at| self.gain(0, at));
        let first = gains.next().unwrap_or(0);
        Some((cycle, gains.all(|gain| gain == first).then_some(first)))
    }

    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    fn gain(&self, axis: usize, cell: usize) -> u32 {
        self.gains[axis].get(cell).copied().unwrap_or(0)
    }

    /// Where values on one axis are 0, with the least period and start.
    pub(super) fn outcomes(&self) -> Option<Period> {
        let (Cycle { start, length }, _) = self.on_one_axis()?;
        let outcome = |value: u32| if value == OUTSIDE { OUTSIDE } else { u32::from(value == 0) };
        let later = (start..start + length).map(|at| outcome(self.cells[at].saturating_add(self.gain(0, at))));
        let mut cells: Vec<u32> = self.cells.iter().map(|&value| outcome(value)).chain(later).collect();
        let last = &cells[start + length..];
        let length = (1..=length).find(|&least| length % least == 0 && last[least..] == last[..length - least])?;
        let start = (0..cells.len() - length).rfind(|&at| cells[at] != cells[at + length]).map_or(0, |at| at + 1);
        cells.truncate(start + length);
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
            let own = if cycle.start == 0 { folded } else { is_early.choosing(axis.clone(), folded) };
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

    fn closed(&self) -> Closed {
        Closed::new(self.expression(&(0..self.cycles.len()).map(Expr::local).collect::<Vec<_>>()))
    }

    fn repetition(&self, axis: usize, naming: Naming) -> String {
        let (Cycle { start, length }, name) = (self.cycles[axis], &naming.axes[axis]);
        let from = if start == 0 { String::new() } else { format!(" for {name} >= {start}") };
        if self.about == About::Outcomes {
            return format!("the outcome has period {length} in {name}{from}");
        }
        let mut shifted = naming.axes.to_vec();
        shifted[axis] = format!("{name} + {length}");
        let gain = match self.on_one_axis() {
            _ if self.gains[axis].is_empty() => String::new(),
            Some((_, Some(saltus))) => format!(" + {saltus}"),
            _ => " + a constant of the residue".to_owned(),
        };
        format!("g({}) = {}{gain}{from}", shifted.join(", "), naming.call())
    }
}

impl Cycle {
    pub fn end(&self) -> usize {
        self.start + self.length
    }
}

impl Pattern for Period {
    fn kind(&self) -> &'static str {
        "period"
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

    fn at(&self, point: &[Integer], _: &mut Interpreter) -> Option<Integer> {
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

    fn statement(&self, naming: Naming) -> String {
        let repeats: Vec<String> = (0..self.cycles.len()).map(|axis| self.repetition(axis, naming)).collect();
        let repeats = repeats.join(", and ");
        let formula = (self.size() < 200).then(|| in_language(self.closed().expression(), naming.axes)).flatten();
        match (self.about, formula, self.on_one_axis()) {
            (About::Outcomes, Some(formula), _) => format!("lost exactly when {formula}"),
            (About::Values, Some(formula), _) if formula.len() < 160 => {
                format!("{repeats}\n{} = {formula}", naming.call())
            }
            (About::Values, _, Some((cycle, _))) => {
                let values = listed((cycle.start..cycle.end()).map(|cell| self.value(cell)));
                format!("{repeats}\nfrom g({}) on, the values are {values}", cycle.start)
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

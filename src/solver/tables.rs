//! The results of tabulating: all the values, their summary, or the lost positions.

use foldhash::HashMap;
use serde::Serialize;

use super::Solver;
use super::grounds::Grounds;
use super::region::{Axis, Grid, Region};
use super::sweep::Run;
use crate::base::{Basis, Budget, Cause, Error, Integer, Nimber, Result};
use crate::engine::table::{Cells, OUTSIDE, volume};

/// The values of a [`Region`].
///
/// ```
/// use sprague::{Nimber, Region, Solver};
///
/// let table = Solver::default().table(&Region::new("ed(a, b)").upto(9))?;
/// assert_eq!(table.get(&[2, 5]), Some(Nimber::from(1)));
/// assert_eq!(table.get(&[0, 5]), None); // outside the game
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// The axes; the last one varies fastest.
    pub axes: Vec<Axis>,
    /// What the values rest on.
    pub basis: Basis,
    /// The kernels, theorems and laws that were used, in words.
    pub reasons: Vec<String>,
    cells: Cells,
    /// The values that are too large for `cells`, by index.
    large: HashMap<usize, Integer>,
    /// What is shown in place of a value, by index.
    pub(super) symbols: HashMap<usize, String>,
}

impl Table {
    /// A table of a game that was solved elsewhere, for a [`Plot`](crate::Plot). Each axis is a name and its first and
    /// last value, and the cells are as [`Table::symbols`] gives them.
    pub fn from_symbols(axes: &[(&str, Integer, Integer)], cells: &[Option<String>]) -> Result<Table> {
        let axis = |(name, from, to): &(&str, Integer, Integer)| Axis {
            name: (*name).to_owned(),
            from: from.clone(),
            to: to.clone(),
        };
        let axes: Vec<Axis> = axes.iter().map(axis).collect();
        let fills =
            axes.iter().try_fold(1usize, |count, axis| count.checked_mul(axis.size().to_usize()?)) == Some(cells.len());
        if axes.is_empty() || cells.is_empty() || !fills {
            return Err(Error::input("a table needs an axis, and one cell for each point of its axes"));
        }
        let mut symbols = HashMap::default();
        let table = Table::gather_on(axes, &Budget::default(), |visit| {
            cells.iter().enumerate().try_for_each(|(index, cell)| match cell.as_deref().map(str::parse::<Integer>) {
                Some(Ok(value)) if !value.is_negative() => Run::visit(&value, visit),
                _ => {
                    symbols.extend(cell.clone().map(|symbol| (index, symbol)));
                    visit(Run::Words(&[OUTSIDE]))
                }
            })
        })?;
        Ok(Table { symbols, ..table })
    }

    /// The value at the given offset from the start of each axis. `None` outside the game or the table.
    pub fn get(&self, offsets: &[usize]) -> Option<Nimber> {
        let step =
            |index: usize, (&at, axis): (&usize, &Axis)| (at < axis.length()).then(|| index * axis.length() + at);
        self.at(offsets.iter().zip(&self.axes).try_fold(0, step).filter(|_| offsets.len() == self.axes.len())?)
    }

    /// All the cells in row-major order, with `None` for those outside the game.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<Nimber>> {
        (0..self.cells.len()).map(|index| self.at(index))
    }

    /// Whether some cells have more to show than their values: a genus, `∞(...)` or `win`.
    pub fn has_symbols(&self) -> bool {
        !self.symbols.is_empty()
    }

    /// The text of each cell in row-major order: its symbol if it has one, and otherwise its value.
    pub fn symbols(&self) -> impl ExactSizeIterator<Item = Option<String>> {
        let text = |index| self.symbols.get(&index).cloned().or_else(|| self.at(index).map(|value| value.to_string()));
        (0..self.cells.len()).map(text)
    }

    /// `fill` gives the cells in order.
    pub(super) fn gather(
        grid: &Grid,
        budget: &Budget,
        fill: impl FnOnce(&mut dyn FnMut(Run) -> Result<()>) -> Result<()>,
    ) -> Result<Table> {
        Table::gather_on(grid.axes.clone(), budget, fill)
    }

    fn gather_on(
        axes: Vec<Axis>,
        budget: &Budget,
        fill: impl FnOnce(&mut dyn FnMut(Run) -> Result<()>) -> Result<()>,
    ) -> Result<Table> {
        let (mut cells, mut large, mut lease) = (Cells::default(), HashMap::default(), budget.lease());
        cells.reserve(volume(&axes.iter().map(Axis::length).collect::<Vec<_>>()), &mut lease)?;
        fill(&mut |run| match run {
            Run::Words(words) => cells.extend(words, &mut lease),
            Run::Large(value) => {
                lease.grow(64 + value.heap_bytes())?;
                large.insert(cells.len(), value.clone());
                cells.extend(&[OUTSIDE], &mut lease)
            }
        })?;
        let (reasons, symbols) = Default::default();
        Ok(Table { axes, basis: Basis::Computed, reasons, cells, large, symbols })
    }

    pub(super) fn resting_on(self, grounds: &Grounds) -> Table {
        Table { basis: grounds.basis, reasons: grounds.reasons(), ..self }
    }

    pub(crate) fn symbol_at(&self, index: usize) -> Option<&str> {
        self.symbols.get(&index).map(String::as_str)
    }

    pub(crate) fn at(&self, index: usize) -> Option<Nimber> {
        match self.cells.get(index) {
            OUTSIDE => self.large.get(&index).cloned().map(Nimber),
            word => Some(Nimber(word.into())),
        }
    }
}

/// Totals over the cells of a [`Region`] that lie inside the game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many there are.
    pub cells: Integer,
    /// How many have the value 0.
    pub zeros: Integer,
    /// The greatest value; `None` if there are no cells.
    pub max: Option<Integer>,
    /// The sum of the values.
    pub sum: Integer,
    /// What the values rest on.
    pub basis: Basis,
    /// The kernels, theorems and laws that were used, in words.
    pub reasons: Vec<String>,
}

impl Summary {
    fn add(&mut self, run: Run) {
        let (cells, zeros, max, sum): (usize, usize, Integer, Integer) = match run {
            Run::Large(value) => (1, 0, value.clone(), value.clone()),
            Run::Words(words) => {
                // Adding 1 turns OUTSIDE into 0, which leaves loops that the compiler vectorises.
                let shifted = || words.iter().map(|word| word.wrapping_add(1));
                let count = |wanted| shifted().map(|word| u32::from(word == wanted)).sum::<u32>() as usize;
                let cells = words.len() - count(0);
                let max = shifted().fold(0, |max, word| max | word);
                let max = if Some(Integer::from(max) - 1) <= self.max { 0 } else { shifted().max().unwrap_or(0) };
                (cells, count(1), Integer::from(max) - 1, (shifted().map(u64::from).sum::<u64>() - cells as u64).into())
            }
        };
        self.include([cells.into(), zeros.into(), max, sum]);
    }

    fn include(&mut self, [cells, zeros, max, sum]: [Integer; 4]) {
        self.max = self.max.take().max((!cells.is_zero()).then_some(max));
        self.cells = &self.cells + cells;
        self.zeros = &self.zeros + zeros;
        self.sum = &self.sum + sum;
    }
}

impl Solver {
    /// The value of every position in a region. One with an infinite value or an instant win has a symbol instead.
    pub fn table(&mut self, region: &Region) -> Result<Table> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.resolve(&evaluator.rules, budget)?;
            let mut table = match Table::gather(&grid, budget, |visit| evaluator.sweep(&grid, budget, visit)) {
                Err(cycle) if cycle.cause() == Cause::Cycle => evaluator.table_with_cycles(&grid, cycle, budget),
                table => table,
            }?;
            evaluator.mark_instant_wins(&grid, &mut table, budget)?;
            Ok(table.resting_on(&evaluator.grounds))
        })
    }

    /// Totals over a region. No table is kept where the method needs none.
    pub fn summary(&mut self, region: &Region) -> Result<Summary> {
        self.ask_about(&region.position, |evaluator, budget| {
            let grid = region.resolve(&evaluator.rules, budget)?;
            let (cells, zeros, max, sum, reasons) = Default::default();
            let mut summary = Summary { cells, zeros, max, sum, basis: Basis::Computed, reasons };
            let is_periodic = evaluator.progressions(&grid, budget, &mut |heaps, value| {
                let zeros = if value == 0 { heaps.count.clone() } else { Integer::ZERO };
                summary.include([heaps.count.clone(), zeros, value.into(), heaps.count * i64::from(value)]);
                Ok(())
            })?;
            if !is_periodic {
                evaluator.sweep(&grid, budget, &mut |run| {
                    summary.add(run);
                    Ok(())
                })?;
            }
            Ok(Summary { basis: evaluator.grounds.basis, reasons: evaluator.grounds.reasons(), ..summary })
        })
    }
}

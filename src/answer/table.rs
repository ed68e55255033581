//! The values of a region, in as little memory as they allow.

use foldhash::HashMap;

use super::{Axis, Symbol, Worth, cell_count, point};
use crate::base::cells::Cells;
use crate::base::message::{LawText, SolverText};
use crate::base::{Basis, Budget, Error, Integer, Joint, Message, Nimber, OUTSIDE, Result, Voice, Winner};
use crate::rules::Value;

/// What an entry of a hash map takes, beside the digits of its value.
const BYTES_PER_LARGE_VALUE: usize = 64;

/// The values of a [`Region`](crate::Region).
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
    /// That of the reasons, which a plot has too.
    pub(crate) voice: Voice,
    cells: Cells,
    /// The values that are too large for `cells`, by index.
    large: HashMap<usize, Integer>,
    /// What is shown in place of a value, by index.
    symbols: HashMap<usize, Symbol>,
}

/// The next cells of a region, in row-major order.
pub(crate) enum Run<'a> {
    /// With [`OUTSIDE`] for a cell outside the game.
    Words(&'a [u32]),
    /// One cell, whose value fits no word.
    Large(&'a Integer),
}

/// Takes the cells of a region, run by run.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Run) -> Result<()>;

impl Run<'_> {
    /// One cell without a value.
    pub const NO_VALUE: Run<'static> = Run::Words(&[OUTSIDE]);

    /// Visits one cell.
    pub fn visit(value: &Integer, visit: Visit) -> Result<()> {
        match value.to_usize().filter(|&small| small < OUTSIDE as usize) {
            Some(small) => visit(Run::Words(&[small as u32])),
            None => visit(Run::Large(value)),
        }
    }

    /// The cells, with 1 in place of a large value.
    pub fn words(&self) -> &[u32] {
        match self {
            Run::Words(words) => words,
            Run::Large(_) => &[1],
        }
    }
}

impl Table {
    /// A table of a game that was solved elsewhere, for a [`Plot`](crate::Plot). Each axis is a name and its first and
    /// last value, and the cells are as [`Table::symbols`] gives them.
    pub fn from_symbols(axes: &[(&str, Integer, Integer)], cells: &[Option<String>]) -> Result<Table> {
        let axis = |(name, from, to): &(&str, Integer, Integer)| Axis::of_integers(name, from.clone(), to.clone());
        let axes: Vec<Axis> = axes.iter().map(axis).collect();
        let points = axes.iter().try_fold(1usize, |count, axis| count.checked_mul(axis.size().to_usize()?));
        if axes.is_empty() || cells.is_empty() || points != Some(cells.len()) {
            return Err(Error::invalid(SolverText::CellsMisfitAxes));
        }
        let mut symbols = HashMap::default();
        let table = Table::gather(&axes, &Budget::default(), |visit| {
            for (index, cell) in cells.iter().enumerate() {
                let Some(text) = cell else {
                    visit(Run::NO_VALUE)?;
                    continue;
                };
                match text.parse::<Integer>() {
                    Ok(value) if !value.is_negative() => Run::visit(&value, visit)?,
                    _ => {
                        symbols.insert(index, Symbol::parse(text));
                        visit(Run::NO_VALUE)?;
                    }
                }
            }
            Ok(())
        })?;
        Ok(Table { symbols, ..table })
    }

    /// The value at the given offset from the start of each axis. `None` outside the game or the table.
    pub fn get(&self, offsets: &[usize]) -> Option<Nimber> {
        if offsets.len() != self.axes.len() {
            return None;
        }
        let mut index = 0;
        for (&offset, axis) in offsets.iter().zip(&self.axes) {
            if offset >= axis.length() {
                return None;
            }
            index = index * axis.length() + offset;
        }
        self.at(index)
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
        (0..self.cells.len()).map(|index| match self.symbol_at(index) {
            Some(symbol) => Some(symbol.to_string()),
            None => self.at(index).map(|value| value.to_string()),
        })
    }

    /// A table without symbols or reasons. `fill` gives the cells in order.
    pub(crate) fn gather(axes: &[Axis], budget: &Budget, fill: impl FnOnce(Visit) -> Result<()>) -> Result<Table> {
        let mut cells = Cells::default();
        let mut large = HashMap::default();
        let mut lease = budget.lease();
        cells.reserve(cell_count(axes), &mut lease)?;
        fill(&mut |run| match run {
            Run::Words(words) => cells.extend(words, &mut lease),
            Run::Large(value) => {
                lease.grow(BYTES_PER_LARGE_VALUE + value.heap_bytes())?;
                large.insert(cells.len(), value.clone());
                cells.extend(&[OUTSIDE], &mut lease)
            }
        })?;
        let symbols = HashMap::default();
        Ok(Table {
            axes: axes.to_vec(),
            basis: Basis::Computed,
            reasons: Vec::new(),
            voice: Voice::default(),
            cells,
            large,
            symbols,
        })
    }

    pub(crate) fn set_symbol(&mut self, index: usize, symbol: Symbol) {
        self.symbols.insert(index, symbol);
    }

    pub(crate) fn symbol_at(&self, index: usize) -> Option<&Symbol> {
        self.symbols.get(&index)
    }

    /// `None` outside the game.
    pub(crate) fn winner_at(&self, index: usize) -> Option<Winner> {
        match self.symbol_at(index) {
            Some(Symbol::InstantWin) => Some(Winner::First),
            Some(Symbol::Infinite(exits)) => Some(Worth::Infinite(exits.clone()).winner()),
            _ => self.at(index).map(|value| Winner::of(value.is_zero())),
        }
    }

    /// Of the cells inside the game, with their indices.
    pub(crate) fn winners(&self) -> impl Iterator<Item = (usize, Winner)> {
        (0..self.cells.len()).filter_map(|index| Some((index, self.winner_at(index)?)))
    }

    /// The values of the axes at a cell.
    pub(crate) fn point(&self, index: usize) -> Vec<Value> {
        point(&self.axes, index).zip(&self.axes).map(|(number, axis)| axis.value(number)).collect()
    }

    /// The axes in words.
    pub(crate) fn extent(&self) -> Message {
        let in_words = |axis: &Axis| match axis.is_list() {
            true => LawText::FirstLists { axis: axis.name.clone(), count: axis.size() },
            false => LawText::AxisBetween { axis: axis.name.clone(), from: axis.from.clone(), to: axis.to.clone() },
        };
        Message::joined(self.axes.iter().map(in_words), Joint::Comma)
    }

    pub(crate) fn at(&self, index: usize) -> Option<Nimber> {
        match self.cells.get(index) {
            OUTSIDE => self.large.get(&index).cloned().map(Nimber),
            word => Some(Nimber(word.into())),
        }
    }
}

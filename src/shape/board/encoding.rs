//! How the arguments of a game stand for a set of free cells.
//!
//! Whatever move is possible later is possible at the start. So the cells are what the first moves change: a bit, an
//! item of a list, or whether a list still has an item.

use super::{CellSet, MOST_CELLS};
use crate::base::{Integer, Result};
use crate::rules::Value;
use crate::shape::symbolic::{Item, Logic, Number, Symbol, Test};

enum Part {
    Fixed(Value),
    /// With the bits that each cell flips when it is taken.
    Number {
        start: Integer,
        cells: Vec<(usize, Integer)>,
    },
    /// A truth value, with the cell that flips it.
    Flag {
        start: bool,
        cell: usize,
    },
    Items(Vec<Part>),
    /// With the cell of each item that can go.
    Sublist(Vec<(Value, Option<usize>)>),
}

/// Where a cell is written: in which of the integers, counted through all lists, and in which bit.
#[derive(Clone, Copy)]
struct Spot {
    integer: usize,
    bit: usize,
}

pub(super) struct Encoding {
    arguments: Vec<Part>,
    spots: Vec<Spot>,
    integers: usize,
    /// Whether some integer holds several cells.
    has_bits: bool,
}

impl Encoding {
    /// All cells are free at the start. `None` if the options are not written like it, or have too many cells.
    pub fn new(start: &[Value], options: &[Vec<Value>]) -> Option<Encoding> {
        let mut encoding = Encoding { arguments: Vec::new(), spots: Vec::new(), integers: 0, has_bits: false };
        for (slot, argument) in start.iter().enumerate() {
            let changed: Vec<&Value> =
                options.iter().map(|option| &option[slot]).filter(|own| *own != argument).collect();
            let part =
                if changed.is_empty() { Part::Fixed(argument.clone()) } else { encoding.part(argument, changed)? };
            encoding.arguments.push(part);
        }
        Some(encoding).filter(|encoding| !encoding.spots.is_empty())
    }

    fn part(&mut self, start: &Value, mut changed: Vec<&Value>) -> Option<Part> {
        changed.retain(|own| *own != start);
        let Value::List(items) = start else { return self.number(start, &changed) };
        let lists: Vec<&[Value]> = changed.iter().map(|own| Some(&own.list().ok()?[..])).collect::<Option<_>>()?;
        if lists.iter().any(|list| list.len() != items.len()) {
            return self.sublist(items, &lists);
        }
        let part = |(at, item): (usize, &Value)| self.part(item, lists.iter().map(|list| &list[at]).collect());
        items.iter().enumerate().map(part).collect::<Option<_>>().map(Part::Items)
    }

    fn number(&mut self, start: &Value, changed: &[&Value]) -> Option<Part> {
        let integer = self.integers;
        self.integers += 1;
        if changed.is_empty() {
            return Some(Part::Fixed(start.clone()));
        }
        if let Value::Bool(start) = *start {
            return Some(Part::Flag { start, cell: self.cell(Spot { integer, bit: 0 })? });
        }
        let start = start.integer().ok()?.clone();
        let flips: Vec<Integer> =
            changed.iter().map(|own| Some(own.integer().ok()? ^ &start)).collect::<Option<_>>()?;
        let mut all = flips.iter().fold(Integer::ZERO, |all, own| all | own);
        let is_one_cell = flips.iter().all(|own| *own == all);
        self.has_bits |= !is_one_cell;
        let mut cells = Vec::new();
        while let Some(bit) = all.trailing_zeros() {
            let flipped = if is_one_cell { all.clone() } else { &Integer::ONE << bit };
            all = all ^ &flipped;
            cells.push((self.cell(Spot { integer, bit })?, flipped));
        }
        Some(Part::Number { start, cells })
    }

    fn sublist(&mut self, items: &[Value], lists: &[&[Value]]) -> Option<Part> {
        let kept: Vec<Vec<bool>> = lists.iter().map(|list| kept(items.iter(), list)).collect::<Option<_>>()?;
        let (first, mut cells) = (self.integers, Vec::new());
        for (at, (item, place)) in items.iter().zip(places_named_by(items)).enumerate() {
            let can_go = kept.iter().any(|kept| !kept[at]);
            cells.push((
                item.clone(),
                if can_go { Some(self.cell(Spot { integer: first + place, bit: 0 })?) } else { None },
            ));
            self.integers = self.integers.max(first + place + 1);
        }
        Some(Part::Sublist(cells))
    }

    fn cell(&mut self, spot: Spot) -> Option<usize> {
        self.spots.push(spot);
        Some(self.spots.len() - 1).filter(|&cell| cell < MOST_CELLS)
    }

    pub fn cells(&self) -> CellSet {
        (0..self.spots.len()).collect()
    }

    /// The cells as a person would number them, with gaps where the board has holes.
    pub fn places(&self) -> Vec<usize> {
        let bits = self.spots.iter().map(|spot| spot.bit + 1).max().unwrap_or(1);
        self.spots
            .iter()
            .map(|spot| if self.has_bits { spot.integer * bits + spot.bit } else { spot.integer })
            .collect()
    }

    /// The free cells of a position, if it is one of this board.
    pub fn read(&self, arguments: &[Value]) -> Option<CellSet> {
        read_all(&self.arguments, arguments)
    }

    /// The position in which these cells are taken, and each other is free if its unknown is set.
    pub fn written(&self, taken: CellSet, logic: &mut Logic) -> Result<Vec<Symbol>> {
        self.arguments.iter().map(|part| part.written(taken, logic)).collect()
    }
}

/// Which of the items a list has, if it has only those, in their order.
fn kept<'v>(items: impl Iterator<Item = &'v Value>, list: &[Value]) -> Option<Vec<bool>> {
    let mut list = list.iter().peekable();
    let kept = items.map(|item| list.next_if_eq(&item).is_some()).collect();
    list.next().is_none().then_some(kept)
}

/// Small numbers, or pairs of a row and a column, name places. Other items have only their order.
fn places_named_by(items: &[Value]) -> Vec<usize> {
    let small = |value: &Value| value.integer().ok()?.to_usize().filter(|&number| number < 4 * MOST_CELLS);
    let point = |item: &Value| match item.items() {
        [row, column] => Some((small(row)?, small(column)?)),
        _ => Some((0, small(item)?)),
    };
    let Some(points) = items.iter().map(point).collect::<Option<Vec<_>>>() else { return (0..items.len()).collect() };
    let width = points.iter().map(|(_, column)| column + 1).max().unwrap_or(1);
    points.into_iter().map(|(row, column)| row * width + column).collect()
}

fn read_all(parts: &[Part], values: &[Value]) -> Option<CellSet> {
    let read = |free, (part, value): (&Part, &Value)| Some(free | part.read(value)?);
    parts.iter().zip(values).try_fold(CellSet::EMPTY, read).filter(|_| parts.len() == values.len())
}

impl Part {
    fn read(&self, value: &Value) -> Option<CellSet> {
        match self {
            Part::Fixed(own) => (own == value).then_some(CellSet::EMPTY),
            Part::Number { start, cells } => {
                let flipped = value.integer().ok()? ^ start;
                let (free, taken): (Vec<_>, Vec<_>) = cells.iter().partition(|(_, bits)| (bits & &flipped).is_zero());
                let is_exact = taken.iter().fold(Integer::ZERO, |all, (_, bits)| all | bits) == flipped;
                is_exact.then(|| free.into_iter().map(|&(cell, _)| cell).collect())
            }
            Part::Flag { start, cell } => match value {
                Value::Bool(own) => Some(if own == start { CellSet::only(*cell) } else { CellSet::EMPTY }),
                _ => None,
            },
            Part::Items(parts) => read_all(parts, value.list().ok()?),
            Part::Sublist(items) => {
                let kept = kept(items.iter().map(|(item, _)| item), value.list().ok()?)?;
                let cells = items.iter().map(|&(_, cell)| cell).zip(kept);
                let is_exact = cells.clone().all(|(cell, is_kept)| is_kept || cell.is_some());
                is_exact.then(|| cells.filter_map(|(cell, is_kept)| cell.filter(|_| is_kept)).collect())
            }
        }
    }

    fn written(&self, taken: CellSet, logic: &mut Logic) -> Result<Symbol> {
        logic.meter.tick(4)?;
        let is_free =
            |cell: usize, logic: &mut Logic| if taken.contains(cell) { Test::FALSE } else { logic.unknown(cell) };
        Ok(match self {
            Part::Fixed(value) => Symbol::Known(value.clone()),
            Part::Number { start, cells } => {
                let length = cells.iter().map(|(_, bits)| bits.bit_length()).fold(start.bit_length(), usize::max);
                let mut bits: Vec<Test> = (0..length).map(|place| start.bit(place).into()).collect();
                for (cell, flipped) in cells {
                    let is_free = is_free(*cell, logic);
                    let places = flipped.trailing_zeros().unwrap_or(0)..flipped.bit_length();
                    for place in places.filter(|&place| flipped.bit(place)) {
                        bits[place] = if start.bit(place) { is_free } else { logic.not(is_free)? };
                    }
                }
                logic.meter.tick(length)?;
                Number::natural(bits).into()
            }
            Part::Flag { start, cell } => {
                let is_free = is_free(*cell, logic);
                if *start { is_free } else { logic.not(is_free)? }.into()
            }
            Part::Items(parts) => Symbol::list(
                parts.iter().map(|part| part.written(taken, logic).map(Item::from)).collect::<Result<_>>()?,
            ),
            Part::Sublist(items) => {
                let item = |(value, cell): &(Value, Option<usize>)| Item {
                    is_present: cell.map_or(Test::TRUE, |cell| is_free(cell, logic)),
                    symbol: Symbol::Known(value.clone()),
                };
                Symbol::list(items.iter().map(item).collect())
            }
        })
    }
}

//! Games like Chomp: a position is a sorted list, and a move cuts all its items from some place on down to some size.
//!
//! Drawn as rows of cells, longest first, that takes a cell with all those below it and to its right. As for a board, the
//! first moves suggest the shape, and the rule is then followed for all the lists at once.

use super::symbolic::{Follower, Item, Logic, Number, Symbol, SymbolicMove, Test, attempt, not_followed, options_of};
use crate::base::{Budget, Integer, Result};
use crate::rules::program::GameId;
use crate::rules::{Rules, State, Value};

const STEPS_TO_LIST: u64 = 2_000_000;
const STEPS_TO_RECOGNISE: u64 = 30_000_000;
/// Then every value fits a cell of the table.
const MOST_CELLS: usize = 1 << 12;

pub(crate) struct Diagram {
    /// The rows of the start, longest first. Every position lies within them.
    pub rows: Vec<usize>,
    /// For each row, whether a move may take the cell in each column.
    pub is_move: Vec<Vec<bool>>,
    start: State,
    /// The argument that is the list.
    slot: usize,
    is_ascending: bool,
    drops_empty_rows: bool,
}

impl Diagram {
    /// The position must lie inside its game.
    pub fn recognise(rules: &Rules, start: &State, budget: &Budget) -> Result<Option<Diagram>> {
        let Some(options) = attempt(budget, STEPS_TO_LIST, |trial| options_of(rules, start, trial))? else {
            return Ok(None);
        };
        let Some(diagram) = Diagram::suggested_by(start, &options) else { return Ok(None) };
        let lengths = if diagram.drops_empty_rows { 0 } else { diagram.rows.len() }..=diagram.rows.len();
        let is_confirmed = attempt(budget, STEPS_TO_RECOGNISE, |trial| {
            let mut follower = Follower::new(rules, trial);
            lengths.into_iter().try_for_each(|length| diagram.confirm(length, &mut follower))
        })?;
        Ok(is_confirmed.map(|()| diagram))
    }

    fn suggested_by(start: &State, options: &[Vec<Value>]) -> Option<Diagram> {
        let slot = start.arguments.iter().zip(options.first()?).position(|(before, after)| before != after)?;
        let mut rows = sizes(&start.arguments[slot])?;
        let is_ascending = rows.first() < rows.last()
            || options.iter().any(|option| option[slot].items().first() < option[slot].items().last());
        rows.sort_unstable_by_key(|&row| std::cmp::Reverse(row));
        if rows.iter().sum::<usize>() > MOST_CELLS {
            return None;
        }
        let mut diagram = Diagram {
            is_move: rows.iter().map(|&row| vec![false; row]).collect(),
            drops_empty_rows: options.iter().any(|option| option[slot].items().len() < rows.len()),
            rows,
            start: start.clone(),
            slot,
            is_ascending,
        };
        diagram.rows_of(start.game, &start.arguments)?;
        for option in options {
            let (row, column) = cut_between(&diagram.rows, &diagram.rows_of(start.game, option)?)?;
            diagram.is_move[row][column] = true;
        }
        Some(diagram)
    }

    /// The rows of a position inside the game, as many as the start has, if it is one of this diagram.
    pub fn rows_of(&self, game: GameId, arguments: &[Value]) -> Option<Vec<usize>> {
        let mut others = arguments.iter().zip(&self.start.arguments).enumerate();
        if game != self.start.game || others.any(|(slot, (own, fixed))| slot != self.slot && own != fixed) {
            return None;
        }
        let mut rows = sizes(&arguments[self.slot])?;
        if self.is_ascending {
            rows.reverse();
        }
        let is_written_so = match self.drops_empty_rows {
            true => rows.len() <= self.rows.len() && !rows.contains(&0),
            false => rows.len() == self.rows.len(),
        };
        rows.resize(self.rows.len(), 0);
        let fits = rows.iter().zip(&self.rows).all(|(row, most)| row <= most);
        (is_written_so && fits && rows.is_sorted_by(|a, b| a >= b)).then_some(rows)
    }

    fn written(&self, mut rows: Vec<Number>) -> Vec<Symbol> {
        rows.retain(|row| !self.drops_empty_rows || row.known() != Some(Integer::ZERO));
        if self.is_ascending {
            rows.reverse();
        }
        let mut arguments: Vec<Symbol> = self.start.arguments.iter().cloned().map(Symbol::Known).collect();
        arguments[self.slot] = Symbol::list(rows.into_iter().map(|row| Item::from(Symbol::from(row))).collect());
        arguments
    }

    /// Fails unless each list of this length has exactly the moves of the diagram.
    fn confirm(&self, length: usize, follower: &mut Follower) -> Result<()> {
        let lists = UnknownRows::new(&self.rows[..length], self.drops_empty_rows.into(), &mut follower.logic)?;
        let before = self.written(lists.rows.clone());
        let is_admitted = follower.admits(self.start.game, &before)?;
        let is_inside = follower.logic.and(is_admitted, lists.are_sorted_and_fit)?;
        if is_inside == Test::FALSE {
            return Ok(());
        }
        let mut is_move: Vec<Vec<bool>> = self.rows[..length].iter().map(|&row| vec![false; row]).collect();
        for own in follower.moves(self.start.game, &before)? {
            let logic = &mut follower.logic;
            if logic.holds(own.is_legal, &|bit| lists.largest[bit]) {
                let (row, column) = self.confirmed_cut(&own, &lists, is_inside, logic)?;
                is_move[row][column] = true;
            } else if !logic.are_at_odds(&[own.is_legal, is_inside])? {
                return Err(not_followed());
            }
        }
        if is_move == self.is_move[..length] { Ok(()) } else { Err(not_followed()) }
    }

    /// The cell that a move takes, if the move is legal exactly while that cell is there.
    fn confirmed_cut(
        &self,
        own: &SymbolicMove,
        lists: &UnknownRows,
        is_inside: Test,
        logic: &mut Logic,
    ) -> Result<(usize, usize)> {
        let after: Vec<Value> =
            own.arguments.iter().map(|argument| logic.value(argument, &|bit| lists.largest[bit])).collect();
        let after = self.rows_of(self.start.game, &after).ok_or_else(not_followed)?;
        let (row, column) = cut_between(&self.rows[..lists.rows.len()], &after).ok_or_else(not_followed)?;
        let (size, mut expected) = (Number::of(&column.into()), lists.rows.clone());
        for own in &mut expected[row..] {
            *own = logic.is_less(&size, own).and_then(|is_longer| logic.choose_number(is_longer, &size, own))?;
        }
        let has_cell = logic.is_less(&size, &lists.rows[row])?;
        let differ = logic.differ(has_cell, own.is_legal)?;
        let mut is_exact = logic.are_at_odds(&[differ, is_inside])?;
        for (argument, expected) in own.arguments.iter().zip(self.written(expected)) {
            is_exact &= logic.are_same(argument, &expected, [own.is_legal, is_inside])?;
        }
        if is_exact { Ok((row, column)) } else { Err(not_followed()) }
    }
}

struct UnknownRows {
    rows: Vec<Number>,
    are_sorted_and_fit: Test,
    /// The unknowns of the list that fills the bounds.
    largest: Vec<bool>,
}

impl UnknownRows {
    /// A row is `least` plus unknown bits, so that the rule sees at once whether it can be empty.
    fn new(bounds: &[usize], least: usize, logic: &mut Logic) -> Result<UnknownRows> {
        let mut all = UnknownRows { rows: Vec::new(), are_sorted_and_fit: Test::TRUE, largest: Vec::new() };
        for &bound in bounds {
            let (excess, first) = (Integer::from(bound - least), all.largest.len());
            all.largest.extend((0..excess.bit_length()).rev().map(|place| excess.bit(place)));
            let bits = Number::natural((first..all.largest.len()).rev().map(|bit| logic.unknown(bit)));
            all.rows.push(logic.sum(&bits, &Number::of(&least.into()))?);
        }
        for (at, row) in all.rows.iter().enumerate().rev() {
            for most in [Number::of(&bounds[at].into()), all.rows[at.saturating_sub(1)].clone()] {
                let is_too_long = logic.is_less(&most, row)?;
                all.are_sorted_and_fit = logic.unless(all.are_sorted_and_fit, is_too_long)?;
            }
        }
        Ok(all)
    }
}

fn sizes(list: &Value) -> Option<Vec<usize>> {
    let size = |item: &Value| item.integer().ok()?.to_usize().filter(|&size| size <= MOST_CELLS);
    list.list().ok()?.iter().map(size).collect()
}

/// The row and the column of the cell that is taken, if one move leads from one list to the other.
fn cut_between(before: &[usize], after: &[usize]) -> Option<(usize, usize)> {
    let row = before.iter().zip(after).position(|(before, after)| before != after)?;
    let mut later = before.iter().zip(after).skip(row);
    later.all(|(&before, &own)| own == before.min(after[row])).then_some((row, after[row]))
}

//! A checked region: its cells, and the slice of a game that holds them.

use crate::answer::{Axis, cell_count, point};
use crate::base::message::TitleText;
use crate::base::{Budget, Result, Setting, Source, unit};
use crate::rules::program::{ExprKind, Form, Play};
use crate::rules::{Formula, Interpreter, Parts, Query, Rules, Type, Value, Variable};
use crate::shape::{Slice, unchanging_arguments};

/// What it costs to turn a cell into a position.
pub(super) const STEPS_PER_POSITION: usize = 8;
/// No position is built and evaluated in fewer steps.
const LEAST_STEPS_PER_CELL: f64 = 16.0;
/// A report takes a lock, which would show beside the cheapest cells.
const CELLS_PER_REPORT: usize = 64;

/// A checked region.
pub(in crate::solver) struct Grid {
    pub query: Query,
    pub axes: Vec<Axis>,
}

impl Grid {
    /// The number of cells, or `usize::MAX` if there are more.
    pub fn cells(&self) -> usize {
        cell_count(&self.axes)
    }

    /// The values of the axes at a cell, by its index in row-major order.
    pub fn point(&self, index: usize, values: &mut Vec<Value>) {
        values.clear();
        values.extend(point(&self.axes, index).zip(&self.axes).map(|(number, axis)| axis.value(number)));
    }

    pub fn has_lists(&self) -> bool {
        self.axes.iter().any(Axis::is_list)
    }

    /// An expression in the axes, if one was given for a setting.
    pub fn formula(
        &self,
        rules: &Rules,
        setting: Setting,
        text: Option<&str>,
        kind: &Type,
        budget: &Budget,
    ) -> Result<Option<Formula>> {
        text.map(|text| formula_in_axes(rules, &self.axes, TitleText::Given { setting }, text, kind, budget))
            .transpose()
    }

    /// Visits the cells from the one with the index `first` on, with `None` for those outside the game.
    pub fn each_position(
        &self,
        rules: &Rules,
        first: usize,
        budget: &Budget,
        mut visit: impl FnMut(Option<Parts>) -> Result<()>,
    ) -> Result<()> {
        let cells = self.cells();
        budget.afford((cells - first) as f64 * LEAST_STEPS_PER_CELL)?;
        let whole = self.query.whole();
        let mut interpreter = Interpreter::new(rules, budget);
        let mut point = Vec::new();
        for index in first..cells {
            interpreter.meter.tick(STEPS_PER_POSITION)?;
            if index.is_multiple_of(CELLS_PER_REPORT) {
                budget.report(unit::CELLS, index as u64, Some(cells as u64));
            }
            self.point(index, &mut point);
            interpreter.enter(&point, self.query.slots);
            visit(interpreter.parts(&whole)?.ok())?;
        }
        Ok(())
    }
}

/// `title` is what an error calls the text.
pub(in crate::solver) fn formula_in_axes(
    rules: &Rules,
    axes: &[Axis],
    title: TitleText,
    text: &str,
    kind: &Type,
    budget: &Budget,
) -> Result<Formula> {
    let variable = |axis: &Axis| Variable {
        span: Source::titled(TitleText::Position, &axis.name).whole(),
        kind: Type::of_parameter(axis.is_list()),
    };
    rules.formula_in(&Source::titled(title, text).whole(), &axes.iter().map(variable).collect::<Vec<_>>(), kind, budget)
}

/// A region that lies in one slice of one game.
pub(in crate::solver) struct InSlice {
    pub slice: Slice,
    /// The game's arguments at the first cell.
    pub first: Vec<Value>,
    /// Those at the last cell.
    pub last: Vec<Value>,
}

/// The slice that holds a region. There is one if each argument is a constant or the next axis, as in `f(a, 3, b)`.
pub(in crate::solver) fn slice_of(rules: &Rules, grid: &Grid, budget: &Budget) -> Result<Option<InSlice>> {
    let [Form::Game(game, arguments, _)] = &grid.query.terms[..] else { return Ok(None) };
    if grid.query.is_misere || grid.has_lists() || matches!(rules.game(*game).play, Play::Alias(_)) {
        return Ok(None);
    }
    let mut interpreter = Interpreter::new(rules, budget);
    interpreter.enter(&[], grid.query.slots);
    let mut axes = grid.axes.iter().enumerate();
    let (mut first, mut last) = (Vec::<Value>::new(), Vec::new());
    for argument in arguments {
        if argument.free_slots().is_empty() {
            let value = interpreter.value(argument)?;
            first.push(value.clone());
            last.push(value);
        } else if let Some((slot, axis)) = axes.next()
            && matches!(argument.kind, ExprKind::Local(own) if own == slot)
        {
            first.push(axis.from.clone().into());
            last.push(axis.to.clone().into());
        } else {
            return Ok(None);
        }
    }
    let varies: Vec<bool> = first.iter().zip(&last).map(|(from, to)| from != to).collect();
    let unchanging = unchanging_arguments(rules, *game, &varies);
    let fixed = first.iter().zip(unchanging).map(|(value, is_fixed)| is_fixed.then(|| value.clone())).collect();
    Ok(Some(InSlice { slice: Slice { game: *game, fixed }, first, last }))
}
